//! The GLB container: lists of JSON, and one buffer.

use crate::Result;
use crate::formats::check_size;
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
pub struct Glb {
    /// Each list's entries as text, which takes a tenth of the memory of a `Value`, and their number.
    lists: BTreeMap<&'static str, (String, usize)>,
    binary: Vec<u8>,
    used: BTreeSet<&'static str>,
    pub required: BTreeSet<&'static str>,
}

impl Glb {
    /// Appends to a list, and gives the index.
    pub fn add(&mut self, list: &'static str, entry: Value) -> usize {
        let (text, count) = self.lists.entry(list).or_default();
        text.extend([if *count == 0 { "" } else { "," }, &entry.to_string()]);
        *count += 1;
        *count - 1
    }

    /// Gives `owner` an extension, and declares it.
    pub fn extend(&mut self, owner: &mut Value, extension: &'static str, contents: Value) {
        self.set(owner, &["extensions", extension], contents);
    }

    /// Puts `value` where `keys` lead, and declares the extension on the way, if there is one.
    pub fn set(&mut self, owner: &mut Value, keys: &[&'static str], value: Value) {
        if let ["extensions", extension, ..] = *keys {
            self.used.insert(extension);
        }
        *keys.iter().fold(owner, |owner, key| &mut owner[key]) = value;
    }

    /// Stores bytes, for the GPU buffer `target` if they are not an image, and gives the view's index.
    pub fn view(&mut self, bytes: &[u8], target: Option<u32>) -> usize {
        let mut view = json!({ "buffer": 0, "byteOffset": self.binary.len(), "byteLength": bytes.len() });
        if let Some(target) = target {
            view["target"] = target.into();
        }
        self.binary.extend_from_slice(bytes);
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        self.add("bufferViews", view)
    }

    pub fn finish(mut self, mut root: Value) -> Result<Vec<u8>> {
        if !self.binary.is_empty() {
            self.add("buffers", json!({ "byteLength": self.binary.len() }));
        }
        for (key, extensions) in [("extensionsUsed", &self.used), ("extensionsRequired", &self.required)] {
            if !extensions.is_empty() {
                root[key] = json!(extensions);
            }
        }
        let mut json = root.to_string();
        json.pop();
        for (list, (entries, _)) in &self.lists {
            json += &match *list {
                "lights" => format!(r#","extensions":{{"KHR_lights_punctual":{{"lights":[{entries}]}}}}"#),
                _ => format!(r#","{list}":[{entries}]"#),
            };
        }
        json.push('}');
        json += &" ".repeat(json.len().next_multiple_of(4) - json.len());

        let chunks = [(b"JSON", json.as_bytes()), (b"BIN\0", &self.binary)];
        let chunks = chunks.iter().filter(|(_, bytes)| !bytes.is_empty());
        let length = 12 + chunks.clone().map(|(_, bytes)| 8 + bytes.len() as u64).sum::<u64>();
        check_size(length)?;
        let mut glb = Vec::with_capacity(length as usize);
        glb.extend([*b"glTF", 2u32.to_le_bytes(), (length as u32).to_le_bytes()].as_flattened());
        for (kind, bytes) in chunks {
            glb.extend([(bytes.len() as u32).to_le_bytes(), **kind].as_flattened());
            glb.extend_from_slice(bytes);
        }
        Ok(glb)
    }
}

//! Finds, among many paths, the one that agrees best with a path that a model gives.

use percent_encoding::{percent_decode_str, percent_encode_byte};
use std::borrow::Cow;
use std::collections::HashMap;

pub(super) fn name_of(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or_default()
}

/// With its percent-encoding undone.
pub(super) fn decoded(path: &str) -> String {
    lossless(&Vec::from_iter(percent_decode_str(path))).into()
}

/// Decoded, and then as it stands.
pub(super) fn spellings(path: &str) -> [String; 2] {
    [decoded(path), path.into()]
}

/// Text in which each byte that is not UTF-8 is percent-encoded. So the same bytes give the same name wherever they
/// stand, and other bytes another.
pub(super) fn lossless(bytes: &[u8]) -> Cow<'_, str> {
    let piece = |chunk: std::str::Utf8Chunk| {
        chunk.valid().to_owned() + &String::from_iter(chunk.invalid().iter().map(|&byte| percent_encode_byte(byte)))
    };
    str::from_utf8(bytes).map_or_else(|_| bytes.utf8_chunks().map(piece).collect(), Cow::Borrowed)
}

/// Whether [`lossless`] made it of bytes that are not UTF-8.
pub(super) fn is_not_utf8(name: &str) -> bool {
    percent_decode_str(name).decode_utf8().is_err()
}

/// The same whatever the letter case, and whether accents stand apart, as on macOS, or not.
#[cfg(not(target_arch = "wasm32"))]
pub(super) fn folded(name: &str) -> String {
    unicode_normalization::UnicodeNormalization::nfd(name).flat_map(char::to_lowercase).collect()
}

/// By the browser's tables, as our own would be a fifth of the importer's wasm.
#[cfg(target_arch = "wasm32")]
pub(super) fn folded(name: &str) -> String {
    js_sys::JsString::from(name).normalize("NFD").to_lower_case().into()
}

/// The folders and the name of what the file `from` means by `reference`.
pub(super) fn steps<'a>(from: &'a str, reference: &'a str) -> Vec<&'a str> {
    let (folder, mut path) = (&from[..from.len() - name_of(from).len()], Vec::new());
    for step in folder.split(['/', '\\']).chain(reference.split(['/', '\\'])) {
        match step {
            "" | "." => {}
            ".." => drop(path.pop()),
            _ => path.push(step),
        }
    }
    path
}

/// A trie of paths, read backwards from their names.
#[derive(Default)]
pub(super) struct Paths {
    /// Each path's steps, joined by slashes.
    paths: Vec<String>,
    /// From an ending, or none, and the folded step before it, to the longer ending.
    longer: HashMap<(Option<usize>, String), usize>,
    /// For each ending, the paths that have it, in the order of their text.
    endings: Vec<Vec<usize>>,
}

impl Paths {
    pub fn new<'a>(paths: impl Iterator<Item = &'a str>) -> Self {
        let paths: Vec<_> = paths.map(|path| steps("", path).join("/")).collect();
        let (mut this, mut order) = (Self::default(), std::collections::BinaryHeap::new());
        order.extend(paths.iter().enumerate().map(|(index, path)| (path, index)));
        for (path, index) in order.into_sorted_vec() {
            for name in spellings(name_of(path)) {
                let mut ending = None;
                for step in [&*name].into_iter().chain(path.rsplit('/').skip(1)) {
                    let next = *this.longer.entry((ending, folded(step))).or_insert(this.endings.len());
                    this.endings.resize(this.endings.len().max(next + 1), Vec::new());
                    if this.endings[next].last() != Some(&index) {
                        this.endings[next].push(index);
                    }
                    ending = Some(next);
                }
            }
        }
        Self { paths, ..this }
    }

    /// Of the paths that share the longest ending with `wanted`, the one that also shares the longest start.
    pub fn best(&self, wanted: &[&str]) -> Option<usize> {
        let mut ending = None;
        for step in wanted.iter().rev() {
            let Some(&longer) = self.longer.get(&(ending, folded(step))) else { break };
            ending = Some(longer);
        }
        let (namesakes, text) = (&self.endings[ending?], wanted.join("/"));
        // In sorted text, the longest common start is that of a neighbour.
        let place = namesakes.partition_point(|&index| self.paths[index] <= text);
        let agreement = |&index: &usize| {
            let path = &self.paths[index];
            (*path == text, path.split('/').zip(wanted).take_while(|(step, wanted)| step == *wanted).count())
        };
        namesakes[place.saturating_sub(1)..namesakes.len().min(place + 1)].iter().copied().max_by_key(agreement)
    }
}

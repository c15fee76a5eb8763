//! `manylights/formats`. Scenes cross to and from the core's wasm in their packed form.

use crate::formats::{self, Codec, File, Source};
use crate::{Document, Error, Result, Scene};
use serde_json::json;
use wasm_bindgen::prelude::*;

// A slice reaches JavaScript as a view of this module's memory, which spares a copy of every mesh.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "{
        draco?: (request: Uint32Array, bytes: Uint8Array) => Uint8Array,
        meshopt?: (request: Uint32Array, bytes: Uint8Array) => Uint8Array,
        take(packed: Uint8Array, summary: string): void,
    }")]
    pub type Host;

    #[wasm_bindgen(method, catch)]
    fn draco(this: &Host, request: &[u32], bytes: &[u8]) -> Result<Vec<u8>, js_sys::Error>;
    #[wasm_bindgen(method, catch)]
    fn meshopt(this: &Host, request: &[u32], bytes: &[u8]) -> Result<Vec<u8>, js_sys::Error>;
    #[wasm_bindgen(method, catch)]
    fn take(this: &Host, packed: &[u8], summary: &str) -> Result<(), JsValue>;
}

/// Files on their way in.
#[wasm_bindgen]
pub struct Files(Vec<File>);

#[wasm_bindgen]
impl Files {
    /// Refuses files of this many `bytes` before any is read.
    #[wasm_bindgen(constructor)]
    pub fn new(bytes: f64) -> Result<Self> {
        console_error_panic_hook::set_once();
        formats::check_size(bytes as u64).map(|()| Self(Vec::new()))
    }

    pub fn start(&mut self, path: String, size: usize) {
        self.0.push(File { path, bytes: Vec::with_capacity(size) });
    }

    /// Adds to the file that was started last.
    pub fn append(&mut self, chunk: &js_sys::Uint8Array) {
        if let Some(File { bytes, .. }) = self.0.last_mut() {
            let start = bytes.len();
            bytes.resize(start + chunk.length() as usize, 0);
            chunk.copy_to(&mut bytes[start..]);
        }
    }

    pub fn open(&mut self) -> Result<Models> {
        Source::open(std::mem::take(&mut self.0)).map(|source| Models(Some(source)))
    }
}

/// Empty once it has been imported.
#[wasm_bindgen]
pub struct Models(Option<Source>);

#[wasm_bindgen]
impl Models {
    pub fn needs_draco(&self) -> bool {
        self.0.as_ref().is_some_and(|source| source.needs(Codec::Draco))
    }

    pub fn needs_meshopt(&self) -> bool {
        self.0.as_ref().is_some_and(|source| source.needs(Codec::Meshopt))
    }

    pub fn import(&mut self, host: &Host) -> Result<(), JsValue> {
        let Some(source) = self.0.take() else { return Ok(()) };
        let decode = |codec, request: &[u32], bytes: &[u8]| {
            let answer = if codec == Codec::Draco { host.draco(request, bytes) } else { host.meshopt(request, bytes) };
            answer.map_err(|thrown| Error::invalid(thrown.message()))
        };
        let import = source.import(&decode, &mut |_| {})?;
        let summary = json!({
            "triangles": import.triangles,
            "lights": import.lights,
            "warnings": import.warnings,
            "camera": import.camera,
            "environment": import.environment(),
        });
        let packed = import.document.to_packed();
        drop(import);
        host.take(&packed, &summary.to_string())
    }
}

#[wasm_bindgen]
pub fn export_glb(packed: Vec<u8>, notes: &js_sys::Array) -> Result<Vec<u8>> {
    let document = Document::from_packed(&packed)?;
    drop(packed);
    let export = formats::export_glb(&document)?;
    export.notes.iter().for_each(|note| _ = notes.push(&note.into()));
    Ok(export.bytes)
}

/// A document with nothing but the rig's lights.
#[wasm_bindgen]
pub fn rig_for(packed: &[u8]) -> Result<String> {
    let scene = Scene::from_document(Document::from_packed(packed)?)?;
    Ok(Document { lights: scene.three_point_rig(scene.bounds()).into(), ..Document::default() }.to_json())
}

/// The environment, once it is exposed.
#[wasm_bindgen]
pub fn exposed(packed: &[u8]) -> Result<String> {
    let mut scene = Scene::from_document(Document::from_packed(packed)?)?;
    scene.expose()?;
    Ok(json!(scene.environment()).to_string())
}

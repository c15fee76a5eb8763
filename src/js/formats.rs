//! `manylights/formats`. Scenes cross to and from the core's wasm in their packed form.

use crate::formats::bytes::{Bytes, Store};
use crate::formats::{self, Codec, Input, Source, export, images::gltf_media_type};
use crate::{Document, Error, Result};
use js_sys::Uint8Array;
use serde_json::json;
use std::cell::{OnceCell, RefCell};
use wasm_bindgen::prelude::*;

// A slice reaches JavaScript as a view of this module's memory, which spares a copy of every mesh.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "{
        decode(codec: number, request: Uint32Array, bytes: Uint8Array): Uint8Array,
        lend(piece: Uint8Array): void,
        take(summary: string): void,
    }")]
    pub type Host;

    #[wasm_bindgen(method, catch, js_name = decode)]
    fn try_decode(this: &Host, codec: usize, request: &[u32], bytes: &[u8]) -> Result<Vec<u8>, js_sys::Error>;
    #[wasm_bindgen(method)]
    fn lend(this: &Host, piece: &[u8]);
    #[wasm_bindgen(method, catch)]
    fn take(this: &Host, summary: &str) -> Result<(), JsValue>;
}

/// JavaScript knows each by its place here.
const CODECS: [Codec; 3] = [Codec::Draco, Codec::Meshopt, Codec::Image];

impl Host {
    /// Nothing is allocated between the calls, so the memory does not grow and the views hold.
    fn hand_over(&self, pieces: &[&[u8]], summary: &str) -> Result<(), JsValue> {
        pieces.iter().for_each(|piece| self.lend(piece));
        self.take(summary)
    }

    fn decode(&self, codec: Codec, request: &[u32], bytes: &[u8]) -> Result<Vec<u8>> {
        self.try_decode(codec as usize, request, bytes).map_err(|thrown| Error::invalid(thrown.message()))
    }
}

/// A file's bytes. They stay in JavaScript unless they are needed whole.
struct Outside {
    array: RefCell<Uint8Array>,
    inside: OnceCell<Vec<u8>>,
}

impl Store for Outside {
    fn copy(&self, start: usize, out: &mut [u8]) {
        match self.inside.get() {
            Some(inside) => inside.copy(start, out),
            None => self.array.borrow().subarray(start as u32, (start + out.len()) as u32).copy_to(out),
        }
    }

    fn at_hand(&self) -> Option<&[u8]> {
        self.inside.get().map(Vec::as_slice)
    }

    fn whole(&self) -> &[u8] {
        self.inside.get_or_init(|| self.array.take().to_vec())
    }
}

/// Files on their way in.
#[wasm_bindgen]
pub struct Files(Vec<Input>);

#[wasm_bindgen]
impl Files {
    /// Refuses files of this many `bytes`.
    #[wasm_bindgen(constructor)]
    pub fn new(bytes: f64) -> Result<Self> {
        console_error_panic_hook::set_once();
        formats::check_size(bytes as u64).map(|()| Self(Vec::new()))
    }

    pub fn add(&mut self, path: String, array: Uint8Array) {
        let length = array.length() as usize;
        self.0
            .push(Input { path, bytes: Bytes::new(length, Outside { array: array.into(), inside: OnceCell::new() }) });
    }

    pub fn open(&mut self) -> Result<Import> {
        Source::of(std::mem::take(&mut self.0)).map(|source| Import(Some(source)))
    }
}

/// Empty once it has run.
#[wasm_bindgen]
pub struct Import(Option<Source>);

#[wasm_bindgen]
impl Import {
    pub fn needs(&self, codec: usize) -> bool {
        self.0.as_ref().is_some_and(|source| source.needs(CODECS[codec]))
    }

    /// Hands `host` the packed scene.
    pub fn run(&mut self, host: &Host) -> Result<(), JsValue> {
        let Some(source) = self.0.take() else { return Ok(()) };
        let import = source.import(&|codec, request, bytes| host.decode(codec, request, bytes), &mut |_| {})?;
        let summary = json!({
            "triangles": import.triangles,
            "lights": import.lights,
            "warnings": import.warnings,
            "camera": import.camera,
            "environment": import.environment(),
        });
        import.document.pack(|pieces| host.hand_over(pieces, &summary.to_string()))
    }
}

#[wasm_bindgen]
pub struct Export(Document);

#[wasm_bindgen]
impl Export {
    #[wasm_bindgen(constructor)]
    pub fn new(packed: &[u8]) -> Result<Self> {
        Document::from_packed(packed).map(Self)
    }

    pub fn needs(&self, codec: usize) -> bool {
        CODECS[codec] == Codec::Image && self.0.images.values().any(|image| gltf_media_type(image).is_none())
    }

    /// Hands `host` the GLB and the notes.
    pub fn run(&self, host: &Host) -> Result<(), JsValue> {
        let export = export::write(&self.0, &|codec, request, bytes| host.decode(codec, request, bytes))?;
        host.hand_over(&[&export.bytes], &json!(export.notes).to_string())
    }
}

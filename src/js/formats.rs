//! `manylights/formats`. Scenes cross to and from the core's wasm in their packed form.
//!
//! It is built twice: with `js-gltf` it reads loose glTF and GLB, and `js-formats` adds OBJ, zip and the export.

use crate::formats::bytes::{Bytes, Store};
use crate::formats::input::Input;
use crate::formats::source::OtherFormats;
use crate::formats::{self, Codec, Companion, Source};
use crate::scene::{Environment, json};
use crate::{Camera, Code, Error, Result, limits};
use js_sys::Uint8Array;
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
    fn try_decode(this: &Host, codec: usize, request: &[u32], bytes: &[u8]) -> Result<Vec<u8>, Thrown>;
    #[wasm_bindgen(method)]
    fn lend(this: &Host, piece: &[u8]);
    #[wasm_bindgen(method, catch)]
    fn take(this: &Host, summary: &str) -> Result<(), JsValue>;

    type Thrown;

    #[wasm_bindgen(method, getter)]
    fn code(this: &Thrown) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    fn message(this: &Thrown) -> String;
}

/// JavaScript knows each by its place here.
const CODECS: [Codec; 4] = [Codec::Draco, Codec::Meshopt, Codec::Image, Codec::Ktx2];

impl Host {
    /// Nothing is allocated between the calls, so the memory does not grow and the views hold.
    fn hand_over(&self, pieces: &[&[u8]], summary: &str) -> Result<(), JsValue> {
        pieces.iter().for_each(|piece| self.lend(piece));
        self.take(summary)
    }

    fn decode(&self, codec: Codec, request: &[u32], bytes: &[u8]) -> Result<Vec<u8>> {
        self.try_decode(codec as usize, request, bytes).map_err(|thrown| {
            let is_limit = thrown.code().is_some_and(|code| code == Code::Limit.as_str());
            Error::new(if is_limit { Code::Limit } else { Code::Invalid }, thrown.message())
        })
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

    fn whole(&self) -> Result<&[u8]> {
        if self.inside.get().is_none() {
            limits::check_memory(self.array.borrow().length() as usize)?;
        }
        Ok(self.inside.get_or_init(|| self.array.take().to_vec()))
    }
}

impl From<Uint8Array> for Bytes {
    fn from(array: Uint8Array) -> Self {
        Self::new(array.length() as usize, Outside { array: array.into(), inside: OnceCell::new() })
    }
}

/// Refuses files of this many `bytes`.
#[wasm_bindgen(js_name = checkSize)]
pub fn check_size(bytes: f64) -> Result<()> {
    formats::check_size(bytes as u64)
}

#[derive(serde::Serialize)]
#[serde(rename_all = "camelCase")]
struct Summary<'a> {
    triangles: u64,
    lights: usize,
    warnings: &'a [String],
    camera: &'a Option<Camera>,
    origin: [f64; 3],
    environment: Option<Environment>,
    /// If the sky's image is raw pixels.
    sky_size: Option<[u32; 2]>,
}

/// Files on their way in: add them, open them, supply what they want, and run.
#[wasm_bindgen]
#[derive(Default)]
pub struct Import {
    files: Vec<Input>,
    source: Option<Source>,
    wanted: Vec<Companion>,
}

#[wasm_bindgen]
impl Import {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        console_error_panic_hook::set_once();
        Self::default()
    }

    pub fn add(&mut self, path: String, array: Uint8Array) {
        self.files.push(Input::new(path, array.into()));
    }

    pub fn open(&mut self) -> Result<()> {
        let others = if cfg!(feature = "js-formats") { Some(OtherFormats::ALL) } else { None };
        self.source = Some(Source::of(std::mem::take(&mut self.files), others)?);
        Ok(())
    }

    /// As JSON: for each companion, the path of the file that names it, its URI, and the path that it will have.
    pub fn wanted(&mut self) -> String {
        self.wanted = self.source.as_ref().map_or(Vec::new(), Source::wanted);
        json::write(&Vec::from_iter(self.wanted.iter().map(|it| [it.from.clone(), it.uri.clone(), it.path_or_uri()])))
    }

    /// Answers for one of those that were last wanted, with its bytes or else with the reason why there are none.
    pub fn supply(&mut self, index: usize, array: Option<Uint8Array>, reason: &str) -> Result<()> {
        let Some(source) = &mut self.source else { return Ok(()) };
        let bytes = array.map(Bytes::from).ok_or_else(|| Error::new(Code::NotFound, reason));
        source.supply_bytes(self.wanted[index].clone(), bytes)
    }

    pub fn needs(&self, codec: usize) -> bool {
        self.source.as_ref().is_some_and(|source| source.needs(CODECS[codec]))
    }

    /// Hands `host` the packed scene, and then the sky's image or an empty piece.
    pub fn run(&mut self, host: &Host) -> Result<(), JsValue> {
        let Some(source) = self.source.take() else { return Ok(()) };
        let mut import = source.import(&|codec, request, bytes| host.decode(codec, request, bytes), &mut |_| {})?;
        let environment = import.environment();
        let sky = formats::take_sky_image(&mut import.document).map(|(_, image)| image).unwrap_or_default();
        let formats::Import { triangles, lights, ref warnings, ref camera, origin, .. } = import;
        let summary =
            json::write(&Summary { triangles, lights, warnings, camera, origin, environment, sky_size: sky.size });
        import.document.pack(|pieces| host.hand_over(&[pieces, &[&sky.data]].concat(), &summary))
    }
}

#[cfg(feature = "js-formats")]
#[wasm_bindgen]
pub struct Export(crate::Document);

#[cfg(feature = "js-formats")]
#[wasm_bindgen]
impl Export {
    #[wasm_bindgen(constructor)]
    pub fn new(packed: Uint8Array) -> Result<Self> {
        console_error_panic_hook::set_once();
        crate::Document::from_packed(&Bytes::from(packed).read()?).map(Self)
    }

    pub fn needs(&self, codec: usize) -> bool {
        let maps = self.0.materials.values().flat_map(|material| material.maps());
        let mut images = maps.filter_map(|(_, map)| self.0.images.get(&map.image));
        CODECS[codec] == Codec::Image && images.any(|image| formats::images::gltf_media_type(image).is_none())
    }

    /// Hands `host` the GLB and the notes.
    pub fn run(&self, host: &Host) -> Result<(), JsValue> {
        let export = formats::export::write(&self.0, &|codec, request, bytes| host.decode(codec, request, bytes))?;
        host.hand_over(&[&export.bytes], &json::write(&export.notes))
    }
}

//! The decoders that `manylights/formats` fetches when a file needs one. Each is a wasm file of its own.

use crate::Result;
use crate::formats::Codec;
use wasm_bindgen::prelude::*;

#[cfg(feature = "js-draco")]
#[wasm_bindgen]
pub fn draco(request: &[u32], bytes: &[u8]) -> Result<Vec<u8>> {
    Codec::Draco.decode(request, bytes)
}

#[cfg(feature = "js-meshopt")]
#[wasm_bindgen]
pub fn meshopt(request: &[u32], bytes: &[u8]) -> Result<Vec<u8>> {
    Codec::Meshopt.decode(request, bytes)
}

#[cfg(feature = "js-images")]
#[wasm_bindgen]
pub fn images(request: &[u32], bytes: &[u8]) -> Result<Vec<u8>> {
    Codec::Image.decode(request, bytes)
}

#[cfg(feature = "js-ktx2")]
#[wasm_bindgen]
pub fn ktx2(request: &[u32], bytes: &[u8]) -> Result<Vec<u8>> {
    Codec::Ktx2.decode(request, bytes)
}

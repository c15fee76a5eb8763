//! A scene in a link: `#scene=`, then its JSON, deflated, in URL-safe base64. One that is too large for
//! that may still fit as `#preset=`, then its [`patch`] in the same form.

use super::browser::blob;
use super::{Outcome, act, later, notice};
use crate::dom::{listen, window};
use crate::presets::patch;
use crate::record::{cause, field};
use crate::studio::Identity;
use base64ct::{Base64UrlUnpadded, Encoding};
use js_sys::Uint8Array;
use manylights::scene::Id;
use manylights::{Document, Scene, limits};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{ReadableStream, ReadableStreamDefaultReader};

const WHOLE: &str = "#scene=";
const PATCH: &str = "#preset=";
/// Deflated bytes, which make 32,000 letters. Many programs cut a longer link short.
const LONGEST: usize = 24_000;
/// Bytes of JSON.
const UNPACKED: usize = 4 << 20;

#[wasm_bindgen]
extern "C" {
    type CompressionStream;
    #[wasm_bindgen(constructor)]
    fn new(format: &str) -> CompressionStream;

    type DecompressionStream;
    #[wasm_bindgen(constructor)]
    fn new(format: &str) -> DecompressionStream;

    type Source;
    #[wasm_bindgen(method, js_name = pipeThrough)]
    fn pipe_through(this: &Source, transform: &JsValue) -> ReadableStream;
}

/// Opens the scene in the address, now and whenever it changes.
pub fn wire() {
    listen(&window(), "hashchange", |_| later(follow()));
    later(follow());
}

async fn follow() -> Outcome {
    let location = window().location();
    let fragment = location.hash()?;
    let Some(letters) = fragment.strip_prefix(WHOLE).or(fragment.strip_prefix(PATCH)) else { return Ok(()) };
    notice::clear("error");
    // Or a reload would open the link again, over the work done since.
    window().history()?.replace_state_with_url(
        &JsValue::NULL,
        "",
        Some(&(location.pathname()? + &location.search()?)),
    )?;
    let identity = Identity::brought(Id::fresh(), "From a link", letters.as_bytes());
    let parse = if fragment.starts_with(PATCH) { patch::read } else { Document::from_json };
    let scene =
        read(letters, parse).await.map_err(|error| format!("The link could not be opened: {}", cause(&error)))?;
    act(|app| app.begin(scene, identity).map(drop));
    Ok(())
}

async fn read(letters: &str, parse: fn(&str) -> manylights::Result<Document>) -> Outcome<Scene> {
    let damaged = "it is damaged or cut short";
    let deflated = Base64UrlUnpadded::decode_vec(letters).map_err(|_| damaged)?;
    // The browser may inflate all of it before it hands any on, a thousandfold at worst.
    limits::check(deflated.len(), LONGEST, "packed bytes")?;
    let json = pipe(&deflated, &DecompressionStream::new("deflate"), UNPACKED).await.map_err(|_| damaged)?;
    let json = json.ok_or(format!("its scene is past the limit of {} MiB", UNPACKED >> 20))?;
    Ok(Scene::from_document(parse(str::from_utf8(&json).map_err(|_| damaged)?)?)?)
}

/// `None` if the scene is too large for a link.
pub async fn write(document: &Document) -> Outcome<Option<String>> {
    if let Some(link) = write_as(WHOLE, String::new(), document).await? {
        return Ok(Some(link));
    }
    match patch::write(document) {
        Some((head, rest)) => write_as(PATCH, head, &rest).await,
        None => Ok(None),
    }
}

async fn write_as(prefix: &str, head: String, document: &Document) -> Outcome<Option<String>> {
    // No number or image byte takes less than a byte of JSON, so a large model is refused without being written.
    let numbers: usize = document.meshes.values().map(|mesh| mesh.positions.len()).sum();
    let bytes: usize = document.images.values().map(|image| image.data.len()).sum();
    let json = (numbers + bytes + 50 * document.lights.len() < UNPACKED).then(|| head + &document.to_json());
    let Some(json) = json.filter(|json| json.len() <= UNPACKED) else { return Ok(None) };
    let deflated = pipe(json.as_bytes(), &CompressionStream::new("deflate"), LONGEST).await?;
    let location = window().location();
    let page = location.origin()? + &location.pathname()?;
    Ok(deflated.map(|deflated| page + prefix + &Base64UrlUnpadded::encode_string(&deflated)))
}

/// Gives up, with `None`, as soon as more than `limit` bytes have come out.
async fn pipe(bytes: &[u8], transform: &JsValue, limit: usize) -> Outcome<Option<Vec<u8>>> {
    let mut output = Vec::new();
    let source = blob(&Uint8Array::from(bytes))?.stream();
    let reader = ReadableStreamDefaultReader::new(&source.unchecked_ref::<Source>().pipe_through(transform))?;
    while let Ok(piece) = field(&JsFuture::from(reader.read()).await?, "value").dyn_into::<Uint8Array>() {
        if output.len() + piece.length() as usize > limit {
            let _ = JsFuture::from(reader.cancel()).await;
            return Ok(None);
        }
        output.extend(piece.to_vec());
    }
    Ok(Some(output))
}

//! A scene in a link: `#scene=`, then its JSON, deflated, in URL-safe base64. One that is too large for
//! that may still fit as `#preset=`, then its patch in the same form.

use super::browser::blob;
use super::{Outcome, act, later, notice, worker};
use crate::dom::{listen, window};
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
    let scene = read(letters, fragment.starts_with(PATCH)).await;
    let scene = scene.map_err(|error| format!("The link could not be opened: {}", cause(&error)))?;
    if let Some(scene) = scene {
        act(|app| app.begin(scene, identity).map(drop));
    }
    Ok(())
}

/// `None` if the user cancels it.
async fn read(letters: &str, is_patch: bool) -> Outcome<Option<Scene>> {
    let damaged = "it is damaged or cut short";
    let deflated = Base64UrlUnpadded::decode_vec(letters).map_err(|_| damaged)?;
    // The browser may inflate all of it before it hands any on, a thousandfold at worst.
    limits::check(deflated.len(), LONGEST, "packed bytes")?;
    let json = pipe(&deflated, &DecompressionStream::new("deflate"), UNPACKED).await.map_err(|_| damaged)?;
    let json = json.ok_or(format!("its scene is past the limit of {} MiB", UNPACKED >> 20))?;
    let text = str::from_utf8(&json).map_err(|_| damaged)?;
    let document = if is_patch {
        let Some(reply) = worker::run("Opening the link", "read patch", &text.into()).await? else { return Ok(None) };
        reply.document()?
    } else {
        Document::from_json(text)?
    };
    Ok(Some(Scene::from_document(document)?))
}

pub enum Link {
    Written(String),
    TooLarge,
    Cancelled,
}

pub async fn write(document: &Document) -> Outcome<Link> {
    // A large model is refused without being written. No preset comes near this.
    if document.asset_bytes() + 50 * document.lights.len() > UNPACKED {
        return Ok(Link::TooLarge);
    }
    if let Some(link) = write_as(WHOLE, document.to_json().as_bytes()).await? {
        return Ok(Link::Written(link));
    }
    let packed = Uint8Array::from(&*document.to_packed());
    let Some(reply) = worker::run("Writing a link", "write patch", &packed).await? else { return Ok(Link::Cancelled) };
    Ok(write_as(PATCH, &reply.bytes.to_vec()).await?.map_or(Link::TooLarge, Link::Written))
}

async fn write_as(prefix: &str, text: &[u8]) -> Outcome<Option<String>> {
    if !(1..=UNPACKED).contains(&text.len()) {
        return Ok(None);
    }
    let deflated = pipe(text, &CompressionStream::new("deflate"), LONGEST).await?;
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

//! Takes the pixels of a canvas, a video or a bitmap.

use crate::{Code, Error, Image, Result, limits};
use js_sys::{Object, Reflect};
use wasm_bindgen::prelude::*;
use web_sys::{OffscreenCanvas, OffscreenCanvasRenderingContext2d};

impl Image {
    /// What a canvas, an `OffscreenCanvas`, a video, an image element or an `ImageBitmap` shows now. Set it again
    /// under the same name for each frame, and the texture is updated in place.
    pub fn capture(source: &JsValue) -> Result<Self> {
        let side = |keys: [&str; 4]| {
            keys.into_iter().find_map(|key| Reflect::get(source, &key.into()).ok()?.as_f64()).unwrap_or_default() as u32
        };
        let width = side(["videoWidth", "naturalWidth", "displayWidth", "width"]);
        let height = side(["videoHeight", "naturalHeight", "displayHeight", "height"]);
        if width == 0 || height == 0 {
            return Err(Error::new(Code::Image, "the source has no picture yet: wait until it has loaded"));
        }
        Self::check_size(width, height)?;
        Ok(Self::pixels(width, height, read_pixels(source, [width, height])?))
    }
}

/// RGBA bytes of the source, scaled to this size.
pub(super) fn read_pixels(source: &JsValue, [width, height]: [u32; 2]) -> Result<Vec<u8>> {
    limits::check_memory(4 * (width * height) as usize)?;
    draw_and_read(source, width, height).map_err(|thrown| {
        let cause = thrown.unchecked_into::<js_sys::Error>().message();
        Error::new(Code::Image, format!("the source cannot be read: {}", String::from(cause)))
    })
}

fn draw_and_read(source: &JsValue, width: u32, height: u32) -> Result<Vec<u8>, JsValue> {
    let options = Object::new();
    Reflect::set(&options, &"willReadFrequently".into(), &true.into())?;
    let context = OffscreenCanvas::new(width, height)?.get_context_with_context_options("2d", &options)?;
    let context: OffscreenCanvasRenderingContext2d = JsValue::from(context).unchecked_into();
    // Every sort of source goes to the same `drawImage`.
    context.draw_image_with_image_bitmap_and_dw_and_dh(
        source.unchecked_ref(),
        0.0,
        0.0,
        width.into(),
        height.into(),
    )?;
    Ok(context.get_image_data(0.0, 0.0, width.into(), height.into())?.data().0)
}

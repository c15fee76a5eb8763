//! Decodes the scene's images in the background. Bitmaps outlive a lost context, so textures come back at once.

use crate::frame::address;
use crate::scene::Table;
use crate::{Code, Error, Image, Result, Scene};
use js_sys::{Array, Promise, Uint8Array};
use std::cell::{Cell, OnceCell};
use std::rc::Rc;
use std::sync::Arc;
use wasm_bindgen::{Clamped, prelude::*};
use web_sys::{Blob, ColorSpaceConversion, ImageBitmap, ImageBitmapOptions, ImageData, PremultiplyAlpha};

/// Closed when dropped: the garbage collector does not see how large it is.
pub(super) struct Bitmap(pub ImageBitmap);

impl Drop for Bitmap {
    fn drop(&mut self) {
        self.0.close();
    }
}

#[derive(Clone)]
struct Decoding {
    /// Held so that its address stays its own.
    _image: Arc<Image>,
    bitmap: Rc<OnceCell<Bitmap>>,
    done: Promise,
}

pub(super) struct Images {
    /// By address.
    decodings: Table<usize, Decoding>,
    revision: u64,
    /// The longest side that the GPU takes.
    largest_side: u32,
    /// Set when a bitmap arrives.
    pub arrived: Rc<Cell<bool>>,
    on_arrival: Rc<dyn Fn()>,
}

impl Images {
    pub fn new(largest_side: u32, on_arrival: Rc<dyn Fn()>) -> Self {
        Self { decodings: Table::default(), revision: 0, largest_side, arrived: Rc::default(), on_arrival }
    }

    /// Starts on the scene's new images, and lets go of those that it no longer has.
    pub fn follow(&mut self, scene: &Scene) {
        if std::mem::replace(&mut self.revision, scene.revisions().objects) == self.revision {
            return;
        }
        let old = std::mem::take(&mut self.decodings);
        for (name, image) in scene.images().iter() {
            if self.raw_size(image).is_none() {
                let decoding = old.get(&address(image)).cloned().unwrap_or_else(|| self.start(name, image));
                self.decodings.insert(address(image), decoding);
            }
        }
    }

    /// The size of an image that can go to the GPU as it is.
    pub fn raw_size(&self, image: &Image) -> Option<[u32; 2]> {
        image.size.filter(|[width, height]| *width.max(height) <= self.largest_side)
    }

    pub fn bitmap(&self, image: &Arc<Image>) -> Option<&Bitmap> {
        self.decodings.get(&address(image))?.bitmap.get()
    }

    /// Resolves, when all are done, to a list with `undefined` for each image and a message for each failure.
    pub fn outcomes(&self) -> Promise {
        Promise::all(&self.decodings.values().map(|decoding| &decoding.done).collect::<Array>())
    }

    fn start(&self, name: &str, image: &Arc<Image>) -> Decoding {
        let bitmap = Rc::new(OnceCell::new());
        let (name, slot) = (name.to_owned(), Rc::downgrade(&bitmap));
        let (arrived, on_arrival) = (self.arrived.clone(), self.on_arrival.clone());
        // A failure is a value, not a rejection, since nobody need ever ask for it.
        let finish = Box::new(move |decoded: Result<Bitmap>| {
            match (decoded, slot.upgrade()) {
                (Err(error), _) => return format!("the image \"{name}\" cannot be used: {error}").into(),
                (Ok(decoded), Some(slot)) => {
                    slot.get_or_init(|| decoded);
                    arrived.set(true);
                    on_arrival();
                }
                (Ok(_), None) => {}
            }
            JsValue::UNDEFINED
        });
        let source = match image.size {
            Some([width, _]) => ImageData::new_with_u8_clamped_array(Clamped(&image.data), width).map(JsValue::from),
            None => Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(&*image.data))).map(JsValue::from),
        };
        let options = ImageBitmapOptions::new();
        options.set_premultiply_alpha(PremultiplyAlpha::None);
        options.set_color_space_conversion(ColorSpaceConversion::None);
        let done = decode(&source.unwrap_or_default(), options, self.largest_side, finish);
        Decoding { _image: image.clone(), bitmap, done }
    }
}

/// The first failure in what [`Images::outcomes`] resolves to.
pub(crate) fn first_failure(outcomes: JsValue) -> Result<()> {
    let failure = outcomes.unchecked_into::<Array>().iter().find_map(|outcome| outcome.as_string());
    failure.map_or(Ok(()), |cause| Err(Error::new(Code::Image, cause)))
}

#[wasm_bindgen]
extern "C" {
    type Pending;

    // web-sys has a method for each sort of source, and on `Window` only.
    #[wasm_bindgen(js_name = createImageBitmap)]
    fn create_image_bitmap(source: &JsValue, options: &ImageBitmapOptions) -> Pending;

    // Promises are chained by hand because an executor for `async` would add three kilobytes to every download.
    #[wasm_bindgen(method)]
    fn then(this: &Pending, resolved: &JsValue, rejected: &JsValue) -> Promise;
}

/// Resolves to what `finish` returns. A bitmap that is too large for the GPU is scaled down first.
fn decode(
    source: &JsValue,
    options: ImageBitmapOptions,
    largest_side: u32,
    finish: Box<dyn FnOnce(Result<Bitmap>) -> JsValue>,
) -> Promise {
    let pending = create_image_bitmap(source, &options);
    let settled = Closure::once_into_js(move |outcome: JsValue| {
        let Ok(bitmap) = outcome.dyn_into().map(Bitmap) else {
            return finish(Err(Error::invalid("it is damaged, or of a type that this browser cannot read")));
        };
        let (width, height) = (bitmap.0.width(), bitmap.0.height());
        match Image::check_size(width, height) {
            Ok(()) if width.max(height) > largest_side => {
                options.set_resize_width(width.min(largest_side));
                options.set_resize_height(height.min(largest_side));
                decode(&bitmap.0, options, largest_side, finish).into()
            }
            checked => finish(checked.map(|()| bitmap)),
        }
    });
    pending.then(&settled, &settled)
}

//! Decodes the scene's images in the background. Bitmaps outlive a lost context, so textures come back at once.

use crate::scene::{Cursor, Entry, Handle, Touched};
use crate::{Code, Error, Image, Result, Scene};
use js_sys::{Array, Promise, Uint8Array};
use slotmap::SecondaryMap;
use std::cell::{Cell, Ref, RefCell};
use std::rc::Rc;
use std::sync::Arc;
use wasm_bindgen::{Clamped, prelude::*};
use wasm_bindgen_futures::{JsFuture, future_to_promise};
use web_sys::{Blob, ColorSpaceConversion, ImageBitmap, ImageBitmapOptions, ImageData, PremultiplyAlpha};

/// Closed when dropped: the garbage collector does not see how large it is.
pub(super) struct Bitmap(pub ImageBitmap);

impl Drop for Bitmap {
    fn drop(&mut self) {
        self.0.close();
    }
}

/// An image in a form that a texture takes.
#[derive(Default)]
pub(super) enum Picture {
    /// None is decoded yet, or it cannot be.
    #[default]
    Missing,
    Pixels(Arc<Image>, [u32; 2]),
    Bitmap(Bitmap),
    /// A file that only the sky takes as it is.
    Radiance(Arc<Image>),
}

/// The newest picture that there is of an image. It stays while a newer version is decoded.
#[derive(Default)]
pub(super) struct Ready {
    pub version: u64,
    pub picture: Picture,
}

#[derive(Default)]
struct Slot {
    /// The version that the scene has.
    version: u64,
    ready: Rc<RefCell<Ready>>,
    /// Resolves to the message of a failure, or to nothing: nobody need ever ask for it.
    decoding: Option<Promise>,
}

/// What the decodings share.
struct Progress {
    unfinished: Cell<usize>,
    decoded: RefCell<Vec<Handle>>,
    on_all_finished: Rc<dyn Fn()>,
}

pub(super) struct Images {
    slots: SecondaryMap<Handle, Slot>,
    /// The scene's.
    identity: u64,
    cursor: Cursor,
    /// The longest side that the GPU takes.
    largest_side: u32,
    progress: Rc<Progress>,
    /// Counts the times that images have gone.
    pub removals: u64,
}

impl Images {
    /// `on_all_finished` is called when no image is left to decode, so that many images cost one frame.
    pub fn new(largest_side: u32, on_all_finished: Rc<dyn Fn()>) -> Self {
        let progress = Rc::new(Progress { unfinished: Cell::new(0), decoded: RefCell::default(), on_all_finished });
        Self { slots: SecondaryMap::new(), identity: 0, cursor: Cursor::default(), largest_side, progress, removals: 0 }
    }

    /// Starts on the scene's new images, and lets go of those that it no longer has.
    pub fn follow(&mut self, scene: &Scene) {
        let images = scene.images();
        if std::mem::replace(&mut self.identity, scene.identity()) != self.identity {
            // Another scene's handle may mean another image.
            self.slots.retain(|handle, slot| images.entry(handle).is_some_and(|entry| entry.version == slot.version));
            (self.cursor, self.removals) = (Cursor::default(), self.removals + 1);
        }
        let touched = match images.touched_since(&mut self.cursor) {
            Touched::Some(handles) => handles,
            Touched::All => self.slots.keys().chain(images.handles()).collect(),
        };
        for handle in touched {
            match images.entry(handle) {
                Some(entry) => self.start(handle, entry),
                None => self.removals += u64::from(self.slots.remove(handle).is_some()),
            }
        }
    }

    fn start(&mut self, handle: Handle, Entry { key: name, value: image, version }: &Entry<String, Arc<Image>>) {
        let Some(slot) = self.slots.entry(handle).map(|entry| entry.or_default()) else { return };
        let (version, largest_side) = (*version, self.largest_side);
        if std::mem::replace(&mut slot.version, version) == version {
            return;
        }
        let size = image.size.filter(|[width, height]| *width.max(height) <= largest_side);
        let radiance = image.is_radiance().then(|| Picture::Radiance(image.clone()));
        if let Some(picture) = size.map(|size| Picture::Pixels(image.clone(), size)).or(radiance) {
            slot.ready.replace(Ready { version, picture });
            slot.decoding = None;
            return;
        }
        let (name, source) = (name.clone(), source_of(image));
        let (ready, progress) = (Rc::downgrade(&slot.ready), self.progress.clone());
        progress.unfinished.update(|count| count + 1);
        slot.decoding = Some(future_to_promise(async move {
            let (picture, failure) = match decode(&source, largest_side).await {
                Ok(bitmap) => (Picture::Bitmap(bitmap), None),
                Err(error) => (Picture::Missing, Some(format!("the image \"{name}\" cannot be used: {error}"))),
            };
            if let Some(ready) = ready.upgrade().filter(|ready| ready.borrow().version < version) {
                ready.replace(Ready { version, picture });
                progress.decoded.borrow_mut().push(handle);
            }
            progress.unfinished.update(|count| count - 1);
            if progress.unfinished.get() == 0 && !progress.decoded.borrow().is_empty() {
                (progress.on_all_finished)();
            }
            Ok(failure.into())
        }));
    }

    /// The images that were decoded since the last call.
    pub fn take_decoded(&self) -> Vec<Handle> {
        self.progress.decoded.take()
    }

    /// `None` if the scene has no such image.
    pub fn ready(&self, handle: Handle) -> Option<Ref<'_, Ready>> {
        self.slots.get(handle).map(|slot| slot.ready.borrow())
    }

    /// Resolves when all are decoded, or fails with the first that cannot be.
    pub fn all_decoded(&self) -> impl Future<Output = Result<()>> + use<> {
        let all = Promise::all(&self.slots.values().filter_map(|slot| slot.decoding.as_ref()).collect::<Array>());
        async {
            let outcomes: Array = JsFuture::from(all).await.unwrap_or_default().unchecked_into();
            let failure = outcomes.iter().find_map(|outcome| outcome.as_string());
            failure.map_or(Ok(()), |cause| Err(Error::new(Code::Image, cause)))
        }
    }
}

fn source_of(image: &Image) -> JsValue {
    let source = match image.size {
        Some([width, _]) => ImageData::new_with_u8_clamped_array(Clamped(&image.data), width).map(JsValue::from),
        None => Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(&*image.data))).map(JsValue::from),
    };
    source.unwrap_or_default()
}

/// A bitmap that is too large for the GPU is scaled down.
async fn decode(source: &JsValue, largest_side: u32) -> Result<Bitmap> {
    let options = ImageBitmapOptions::new();
    options.set_premultiply_alpha(PremultiplyAlpha::None);
    options.set_color_space_conversion(ColorSpaceConversion::None);
    let bitmap = bitmap_of(source, &options).await?;
    let (width, height) = (bitmap.0.width(), bitmap.0.height());
    Image::check_size(width, height)?;
    if width.max(height) <= largest_side {
        return Ok(bitmap);
    }
    options.set_resize_width(width.min(largest_side));
    options.set_resize_height(height.min(largest_side));
    bitmap_of(&bitmap.0, &options).await
}

async fn bitmap_of(source: &JsValue, options: &ImageBitmapOptions) -> Result<Bitmap> {
    #[wasm_bindgen]
    extern "C" {
        // web-sys has a method for each sort of source, and none that serves both a page and a worker.
        #[wasm_bindgen(js_name = createImageBitmap)]
        fn create_image_bitmap(source: &JsValue, options: &ImageBitmapOptions) -> Promise;
    }
    let bitmap = JsFuture::from(create_image_bitmap(source, options)).await;
    let bitmap = bitmap.map_err(|_| Error::invalid("it is damaged, or of a type that this browser cannot read"))?;
    Ok(Bitmap(bitmap.unchecked_into()))
}

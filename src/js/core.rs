//! What `npm/renderer.js` and `npm/scene.js` call. Structured values come in as they are and go out as JSON.

use super::value::Value;
use crate::scene::json::{self, Source};
use crate::scene::{Change, Id, Orbit, Profile};
use crate::{Document, Image, Mesh, Options, Renderer, Result, Scene, limits};
use wasm_bindgen::prelude::*;
use web_sys::OffscreenCanvas;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "() => void")]
    pub type Callback;

    #[wasm_bindgen(method)]
    fn call(this: &Callback);

    /// The bytes of a packed scene. `fill` gives the next ones.
    #[wasm_bindgen(typescript_type = "{ length: number, fill(out: Uint8Array): void }")]
    pub type Packed;

    #[wasm_bindgen(method, getter)]
    fn length(this: &Packed) -> usize;
    #[wasm_bindgen(method)]
    fn fill(this: &Packed, out: &mut [u8]);

    /// Is lent the pieces of a packed scene, as views of this module's memory.
    #[wasm_bindgen(typescript_type = "{ start(length: number): void, append(piece: Uint8Array): void }")]
    pub type Sink;

    #[wasm_bindgen(method)]
    fn start(this: &Sink, length: usize);
    #[wasm_bindgen(method)]
    fn append(this: &Sink, piece: &[u8]);
}

#[wasm_bindgen]
pub struct Core {
    pub(super) scene: Scene,
    pub(super) renderer: Renderer,
    orbit: Orbit,
}

#[wasm_bindgen]
impl Core {
    #[wasm_bindgen(constructor)]
    pub fn new(canvas: &JsValue, antialias: bool, pixel_ratio: Option<f32>, on_stale: Callback) -> Result<Core> {
        console_error_panic_hook::set_once();
        let options = Options { antialias, pixel_ratio };
        let mut renderer = match canvas.dyn_ref::<OffscreenCanvas>() {
            Some(canvas) => Renderer::offscreen(canvas, options),
            None => Renderer::new(canvas.unchecked_ref(), options),
        }?;
        renderer.on_stale(move || on_stale.call());
        Ok(Self { scene: Scene::default(), renderer, orbit: Orbit::default() })
    }

    pub fn render(&mut self) -> Result<()> {
        self.renderer.render(&self.scene)
    }

    pub fn is_resized(&self) -> bool {
        self.renderer.is_resized()
    }

    pub fn ready(&mut self) -> js_sys::Promise {
        let ready = self.renderer.ready(&self.scene);
        wasm_bindgen_futures::future_to_promise(async { Ok(ready.await.map(|()| JsValue::UNDEFINED)?) })
    }

    /// Call it before handing over this many bytes: the copy on the way in cannot fail safely.
    pub fn check_memory(bytes: f64) -> Result<()> {
        limits::check_memory(bytes as usize)
    }

    pub fn warm_up(&mut self) -> Result<()> {
        self.renderer.warm_up()
    }

    pub fn prepare(&mut self) -> Result<()> {
        self.renderer.prepare(&self.scene)
    }

    pub fn stats(&self) -> String {
        json::write(self.renderer.stats())
    }

    pub fn set_chunks(&mut self, chunks: &Value) -> Result<()> {
        self.renderer.set_chunks(chunks.read()?)
    }

    pub fn set_view(&mut self, view: &Value) -> Result<()> {
        view.read().map(|view| self.renderer.display.view = view)
    }

    pub fn set_markers(&mut self, markers: bool, selected: Option<f64>) {
        self.renderer.display.markers = markers;
        self.renderer.display.selected = selected.map(|id| Id::from_number(id as u64));
    }

    pub fn set_params(&mut self, x: f32, y: f32, z: f32, w: f32) {
        self.renderer.display.params = [x, y, z, w];
    }

    /// Takes the packed form if there is one, or else the document. Gives the name of the first group that it merged.
    pub fn take(&mut self, replace: bool, document: &Value, packed: Option<Packed>) -> Result<Option<String>> {
        let document = match packed {
            Some(packed) => Document::unpack(packed.length(), &mut |out| packed.fill(out), |json| {
                Document::read(&Value::parse(json)?)
            }),
            None => Document::read(document),
        }?;
        let undo = if replace { self.scene.load(document) } else { self.scene.merge(document) }?;
        Ok(undo
            .0
            .into_iter()
            .rev()
            .find_map(|change| if let Change::Group(name, _) = change { Some(name) } else { None }))
    }

    pub fn json(&self) -> Result<String> {
        let document = self.scene.to_document();
        // A float of four bytes takes about ten as text.
        limits::check_memory(document.asset_bytes().saturating_mul(3))?;
        Ok(document.to_json())
    }

    pub fn pack(&self, sink: &Sink) {
        self.scene.to_document().pack(|pieces| {
            sink.start(pieces.iter().map(|piece| piece.len()).sum());
            pieces.iter().for_each(|piece| sink.append(piece));
        });
    }

    pub fn copy_group(&mut self, name: &str) -> Result<String> {
        self.scene.copy_group(name).map(|(copy, _)| copy)
    }

    pub fn add_rig(&mut self) -> Result<()> {
        self.scene.add_rig(self.scene.bounds()).map(drop)
    }

    pub fn expose(&mut self) -> Result<()> {
        self.scene.expose().map(drop)
    }

    #[expect(clippy::too_many_arguments, reason = "one for each typed array")]
    pub fn set_mesh(
        &mut self,
        name: String,
        positions: Vec<f32>,
        normals: Vec<f32>,
        uvs: Vec<f32>,
        uvs1: Vec<f32>,
        colors: Vec<f32>,
        tangents: Vec<f32>,
        indices: Vec<u32>,
        faces: Vec<u32>,
    ) -> Result<()> {
        self.scene.set_mesh(name, Mesh { positions, normals, uvs, uvs1, colors, tangents, indices, faces }).map(drop)
    }

    pub fn set_image(&mut self, name: String, data: Vec<u8>, width: Option<u32>, height: Option<u32>) -> Result<()> {
        self.scene.set_image(name, Image { data, size: width.zip(height).map(Into::into) }).map(drop)
    }

    /// Gives its peak candela.
    pub fn set_profile(&mut self, name: String, text: &str) -> Result<f32> {
        let profile = Profile::from_ies(text).map_err(|error| error.at(&name).at("profiles"))?;
        let candela = profile.peak_candela();
        self.scene.set_profile(name, profile).map(|_| candela)
    }

    pub fn capture_image(&mut self, name: String, source: &JsValue) -> Result<()> {
        let image = Image::capture(source).map_err(|error| error.at(&name).at("images"))?;
        self.scene.set_image(name, image).map(drop)
    }

    pub fn set_light_positions(&mut self, xyz: &[f32], first: Option<usize>) -> Result<()> {
        match first {
            Some(first) => self.scene.set_light_positions_from(first, xyz),
            None => self.scene.set_light_positions(xyz),
        }
    }

    pub fn set_light_colors(&mut self, rgb: &[f32], first: Option<usize>) -> Result<()> {
        match first {
            Some(first) => self.scene.set_light_colors_from(first, rgb),
            None => self.scene.set_light_colors(rgb),
        }
    }

    pub fn set_light_intensities(&mut self, intensities: &[f32], first: Option<usize>) -> Result<()> {
        match first {
            Some(first) => self.scene.set_light_intensities_from(first, intensities),
            None => self.scene.set_light_intensities(intensities),
        }
    }

    pub fn set_object_transforms(&mut self, transforms: &[f32], first: Option<usize>) -> Result<()> {
        match first {
            Some(first) => self.scene.set_object_transforms_from(first, transforms),
            None => self.scene.set_object_transforms(transforms),
        }
    }

    pub fn press(&mut self, pointer: i32, x: f32, y: f32, pans: bool) {
        self.orbit.press(pointer, x, y, pans);
    }

    pub fn release(&mut self, pointer: i32) {
        self.orbit.release(pointer);
    }

    /// Returns whether the camera moved. A move out of the legal range is no move.
    pub fn drag(&mut self, pointer: i32, x: f32, y: f32) -> bool {
        self.orbit.drag(self.scene.camera(), pointer, x, y).is_some_and(|camera| self.scene.set_camera(camera).is_ok())
    }

    /// Returns whether the camera moved.
    pub fn wheel(&mut self, delta: f32, mode: u32) -> bool {
        self.scene.set_camera(Orbit::wheel(self.scene.camera(), delta, mode)).is_ok()
    }
}

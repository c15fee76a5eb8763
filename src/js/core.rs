//! What `npm/renderer.js` and `npm/scene.js` call. Structured values come in as they are and go out as JSON.

use super::value::Value;
use crate::scene::json::{self, Source};
use crate::scene::{Change, Id, Orbit};
use crate::{Document, Image, Mesh, Options, Renderer, Result, Scene};
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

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
}

#[wasm_bindgen]
pub struct Core {
    pub(super) scene: Scene,
    renderer: Renderer,
    orbit: Orbit,
}

#[wasm_bindgen]
impl Core {
    #[wasm_bindgen(constructor)]
    pub fn new(
        canvas: &HtmlCanvasElement,
        antialias: bool,
        pixel_ratio: Option<f32>,
        on_stale: Callback,
    ) -> Result<Core> {
        let mut renderer = Renderer::new(canvas, Options { antialias, pixel_ratio })?;
        renderer.on_stale(move || on_stale.call());
        Ok(Self { scene: Scene::default(), renderer, orbit: Orbit::default() })
    }

    pub fn render(&mut self) -> Result<()> {
        self.renderer.render(&self.scene)
    }

    pub fn image_outcomes(&mut self) -> js_sys::Promise {
        self.renderer.image_outcomes(&self.scene)
    }

    pub fn check_outcomes(outcomes: JsValue) -> Result<()> {
        crate::renderer::first_failure(outcomes)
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
            .iter()
            .rev()
            .find_map(|change| if let Change::Group(name, _) = change { Some(name.clone()) } else { None }))
    }

    pub fn json(&self) -> String {
        self.scene.to_document().to_json()
    }

    pub fn packed(&self) -> Vec<u8> {
        self.scene.to_document().to_packed()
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
        indices: Vec<u32>,
        faces: Vec<u32>,
    ) -> Result<()> {
        self.scene.set_mesh(name, Mesh { positions, normals, uvs, uvs1, colors, indices, faces }).map(drop)
    }

    pub fn set_image(&mut self, name: String, data: Vec<u8>, width: Option<u32>, height: Option<u32>) -> Result<()> {
        self.scene.set_image(name, Image { data, size: width.zip(height).map(Into::into) }).map(drop)
    }

    pub fn set_light_positions(&mut self, xyz: &[f32]) -> Result<()> {
        self.scene.set_light_positions(xyz)
    }

    pub fn set_light_colors(&mut self, rgb: &[f32]) -> Result<()> {
        self.scene.set_light_colors(rgb)
    }

    pub fn set_object_transforms(&mut self, transforms: &[f32]) -> Result<()> {
        self.scene.set_object_transforms(transforms)
    }

    pub fn frame(&mut self, aspect: f32) -> Result<()> {
        self.scene.set_camera(self.scene.camera().framing(self.scene.bounds(), aspect)).map(drop)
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

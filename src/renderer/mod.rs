//! Draws scenes on a canvas.

mod canvas;
mod gpu;
mod images;
mod light_data;
mod maps;
mod meshes;
mod programs;

pub(crate) use images::first_failure;

use crate::blocks::LightProps;
use crate::frame::{Display, Planner, Stats};
use crate::gl::{Gl, limit};
use crate::scene::Legal;
use crate::shader::{Chunks, Lighting, ShaderKey, ShaderSource};
use crate::{Result, Scene};
use gpu::Gpu;
use std::cell::RefCell;
use std::rc::Rc;
use web_sys::HtmlCanvasElement;

/// What is fixed when a [`Renderer`] is made.
#[derive(Clone, Debug)]
pub struct Options {
    /// Smooths the edges of triangles. On by default.
    pub antialias: bool,
    /// Pixels for each CSS pixel. Unset, it follows the screen.
    pub pixel_ratio: Option<f32>,
}

impl Default for Options {
    fn default() -> Self {
        Self { antialias: true, pixel_ratio: None }
    }
}

type Listener = Rc<RefCell<Option<Rc<dyn Fn()>>>>;

/// Draws scenes on one canvas. Dropping it frees all that it holds on the GPU.
///
/// The GPU only caches the scene. While the context is lost [`Renderer::render`] does nothing, and the first call
/// after it is restored rebuilds everything.
pub struct Renderer {
    /// Markers, views and the like.
    pub display: Display,
    /// Made by the first frame after a start or a loss.
    gpu: Option<(Gpu, Planner)>,
    canvas: canvas::Canvas,
    images: images::Images,
    chunks: Chunks,
    pixel_ratio: Option<f32>,
    stats: Stats,
    on_stale: Listener,
}

impl Renderer {
    /// Takes the canvas's WebGL2 context, or says why there is none.
    pub fn new(canvas: &HtmlCanvasElement, options: Options) -> Result<Self> {
        Legal::POSITIVE.check("pixelRatio", options.pixel_ratio.as_slice())?;
        let on_stale = Listener::default();
        let listener = on_stale.clone();
        let notify: Rc<dyn Fn()> = Rc::new(move || {
            // Cloned out first, so that the listener may replace itself or drop the renderer.
            let listener = listener.borrow().clone();
            listener.into_iter().for_each(|listener| listener());
        });
        let canvas = canvas::Canvas::new(canvas, options.antialias, notify.clone())?;
        let images = images::Images::new(limit(&canvas.gl, Gl::MAX_TEXTURE_SIZE, 2048), notify);
        let (display, gpu, chunks, stats) = Default::default();
        Ok(Self { display, gpu, canvas, images, chunks, pixel_ratio: options.pixel_ratio, stats, on_stale })
    }

    /// Fits the canvas to its size on the page and draws now, with any shader that the scene needs.
    pub fn render(&mut self, scene: &Scene) -> Result<()> {
        self.images.follow(scene);
        if !self.has_context() {
            return Ok(());
        }
        let drawn = self.draw(scene);
        if drawn.is_err() {
            // The plan was not carried out, so what the planner thinks the GPU holds is wrong.
            self.gpu = None;
        }
        drawn.or_else(|error| if self.has_context() { Err(error) } else { Ok(()) })
    }

    fn draw(&mut self, scene: &Scene) -> Result<()> {
        let (gpu, planner) = started(&mut self.gpu, &mut self.canvas, &self.chunks)?;
        let viewport = self.canvas.fit(self.pixel_ratio);
        if self.images.arrived.take() {
            planner.images_arrived();
        }
        let plan = planner.plan(scene, viewport, &self.display);
        self.stats.clone_from(plan.stats);
        gpu.draw(&plan, viewport, &self.images)
    }

    /// Lets go of the GL objects if the context is lost, or was since the last look.
    fn has_context(&mut self) -> bool {
        let lost = self.canvas.gl.is_context_lost();
        if self.canvas.interrupted.take() || lost {
            self.gpu = None;
        }
        !lost
    }

    /// Resolves when all of the scene's images are decoded, or fails with the name of one that cannot be.
    /// Until then, a surface is drawn without the map.
    pub fn ready(&mut self, scene: &Scene) -> impl Future<Output = Result<()>> + use<> {
        let outcomes = wasm_bindgen_futures::JsFuture::from(self.image_outcomes(scene));
        async { first_failure(outcomes.await.unwrap_or_default()) }
    }

    /// Resolves to what [`first_failure`] reads.
    pub(crate) fn image_outcomes(&mut self, scene: &Scene) -> js_sys::Promise {
        self.images.follow(scene);
        self.images.outcomes()
    }

    /// Calls `listener` when the picture is out of date through no change of the caller's: an image was decoded,
    /// or the context was restored.
    pub fn on_stale(&mut self, listener: impl Fn() + 'static) {
        self.on_stale.replace(Some(Rc::new(listener)));
    }

    /// Adds the caller's own GLSL to every material. If it does not compile, the error names the chunk and the
    /// line, and the chunks from before stay.
    pub fn set_chunks(&mut self, chunks: Chunks) -> Result<()> {
        if self.has_context() {
            let mut programs = programs::Programs::new(&self.canvas.gl, &chunks);
            programs.activate(ShaderKey { lighting: Lighting::Few, ..ShaderKey::default() })?;
            self.gpu.iter_mut().for_each(|(gpu, _)| std::mem::swap(&mut gpu.programs, &mut programs));
        }
        self.chunks = chunks;
        Ok(())
    }

    /// Has the driver start on the programs that the last frame would need with any other number of lights.
    /// It does not wait for them. Call it when idle, and no later count of lights will stall a frame.
    pub fn warm_up(&mut self) -> Result<()> {
        if !self.has_context() {
            return Ok(());
        }
        let Some((gpu, planner)) = &mut self.gpu else { return Ok(()) };
        for key in planner.keys().filter(|key| key.lighting != Lighting::Unlit) {
            Lighting::LIT.into_iter().try_for_each(|lighting| gpu.programs.request(ShaderKey { lighting, ..key }))?;
        }
        Ok(())
    }

    /// Before the first frame, has the driver start its compiler, on the plainest program for the scene's lights.
    /// It does not wait. Call it before loading a model, and the first frame comes sooner.
    pub fn prepare(&mut self, scene: &Scene) -> Result<()> {
        if self.has_context() && self.gpu.is_none() {
            let key = ShaderKey { lighting: Lighting::for_count(scene.lights().len()), ..ShaderKey::default() };
            started(&mut self.gpu, &mut self.canvas, &self.chunks)?.0.programs.request(key)?;
            self.canvas.gl.flush();
        }
        Ok(())
    }

    /// What the last frame took.
    pub fn stats(&self) -> &Stats {
        &self.stats
    }

    /// The lights that are on, in scene order: the very bytes that were last uploaded.
    pub fn light_props(&self) -> &[LightProps] {
        self.gpu.as_ref().map_or(&[], |(_, planner)| planner.lights())
    }

    /// The shaders of the last frame's first lit draw.
    pub fn shader_source(&self) -> Option<ShaderSource> {
        let key = self.gpu.as_ref()?.1.keys().find(|key| key.lighting != Lighting::Unlit)?;
        Some(key.source(&self.chunks))
    }
}

/// What `slot` holds, made first if it is empty.
fn started<'a>(
    slot: &'a mut Option<(Gpu, Planner)>,
    canvas: &mut canvas::Canvas,
    chunks: &Chunks,
) -> Result<&'a mut (Gpu, Planner)> {
    match slot {
        Some(both) => Ok(both),
        none => {
            canvas.read_limits();
            let gpu = Gpu::new(&canvas.gl, chunks)?;
            let planner = Planner::new(gpu.ring.alignment());
            Ok(none.insert((gpu, planner)))
        }
    }
}

impl Drop for Renderer {
    fn drop(&mut self) {
        self.on_stale.take();
    }
}

//! Draws scenes on a canvas.

mod canvas;
mod capture;
mod compiling;
mod fit;
mod gpu;
mod images;
mod light_data;
mod meshes;
mod patterns;
mod programs;
mod sky;
mod tailorings;
mod targets;
mod textures;

pub use compiling::Compiling;

use crate::blocks::LightProps;
use crate::frame::{Display, Planner, ProgramKey, Stats};
use crate::gl::{Gl, limit};
use crate::scene::Legal;
use crate::shader::{Chunks, Lighting, ShaderKey, ShaderSource};
use crate::{Hit, Result, Scene};
use glam::{Vec2, Vec3A};
use gpu::Gpu;
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::{HtmlCanvasElement, OffscreenCanvas};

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
    lighting: Lighting,
    on_stale: Listener,
}

impl Renderer {
    /// Takes the canvas's WebGL2 context, or says why there is none.
    pub fn new(canvas: &HtmlCanvasElement, options: Options) -> Result<Self> {
        Self::on(canvas, false, options)
    }

    /// The same for a canvas that is in no page, as in a worker. It keeps the size that it is given.
    pub fn offscreen(canvas: &OffscreenCanvas, options: Options) -> Result<Self> {
        Self::on(canvas.unchecked_ref(), true, options)
    }

    fn on(canvas: &HtmlCanvasElement, is_offscreen: bool, options: Options) -> Result<Self> {
        Legal::POSITIVE.check("pixelRatio", options.pixel_ratio.as_slice())?;
        let on_stale = Listener::default();
        let listener = on_stale.clone();
        let notify: Rc<dyn Fn()> = Rc::new(move || {
            // Cloned out first, so that the listener may replace itself or drop the renderer.
            let listener = listener.borrow().clone();
            listener.into_iter().for_each(|listener| listener());
        });
        let canvas = canvas::Canvas::new(canvas, is_offscreen, options.antialias, notify.clone())?;
        let images = images::Images::new(limit(&canvas.gl, Gl::MAX_TEXTURE_SIZE, 2048), notify);
        let (display, gpu, chunks, stats, lighting) = Default::default();
        Ok(Self { display, gpu, canvas, images, chunks, pixel_ratio: options.pixel_ratio, stats, lighting, on_stale })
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
        self.unless_lost(drawn)
    }

    /// A failure that came of losing the context is none.
    fn unless_lost(&mut self, outcome: Result<()>) -> Result<()> {
        outcome.or_else(|error| if self.has_context() { Err(error) } else { Ok(()) })
    }

    fn draw(&mut self, scene: &Scene) -> Result<()> {
        let (gpu, planner) = started(&mut self.gpu, &mut self.canvas, &self.chunks)?;
        let viewport = self.canvas.fit(self.pixel_ratio);
        let frame = planner.plan(scene, &self.images.take_decoded(), viewport, &self.display, gpu.programs.options());
        self.stats.clone_from(frame.stats);
        self.lighting = frame.lighting;
        gpu.draw(&frame, scene, &self.images)?;
        if gpu.targets.lack_floats() {
            self.stats.degraded = Some("no float targets: haze has 8 bits, and bloom stops growing at twice white");
        }
        Ok(())
    }

    /// The surface that shows at a place on the canvas, in CSS pixels from its top left. See [`Scene::raycast`].
    pub fn pick(&self, scene: &Scene, x: f32, y: f32) -> Result<Option<Hit>> {
        let picture = self.canvas.content_box();
        scene.pick(Vec2::new(x, y) - picture.corner.as_vec2(), picture.size.as_vec2())
    }

    /// Where a point in the world shows on the canvas, in CSS pixels from its top left. `None` behind the eye.
    pub fn project(&self, scene: &Scene, point: impl Into<Vec3A>) -> Option<[f32; 2]> {
        let picture = self.canvas.content_box();
        Some((scene.camera().project(point.into(), picture.size.as_vec2())? + picture.corner.as_vec2()).into())
    }

    /// Whether the canvas has another size on the page than at the last frame.
    pub fn is_resized(&self) -> bool {
        self.canvas.is_resized()
    }

    /// The picture's width over its height, for [`Scene::frame`].
    pub fn aspect(&self) -> f32 {
        let size = self.canvas.content_box().size;
        (size.x / size.y) as f32
    }

    /// Lets go of the GL objects if the context is lost, or was since the last look.
    fn has_context(&mut self) -> bool {
        let lost = self.canvas.gl.is_context_lost();
        if self.canvas.interrupted.take() || lost {
            self.gpu = None;
        }
        !lost
    }

    /// Calls `listener` when the picture is out of date through no change of the caller's: the last image was
    /// decoded, or the context was restored.
    pub fn on_stale(&mut self, listener: impl Fn() + 'static) {
        self.on_stale.replace(Some(Rc::new(listener)));
    }

    /// Adds the caller's own GLSL to every material. If it does not compile, the error names the chunk and the
    /// line, and the chunks from before stay.
    pub fn set_chunks(&mut self, chunks: Chunks) -> Result<()> {
        if self.has_context() {
            let (gpu, _) = started(&mut self.gpu, &mut self.canvas, &self.chunks)?;
            let mut programs = gpu.programs.with_chunks(&chunks);
            let plain = ShaderKey { lighting: Lighting::Few, ..ShaderKey::default() };
            let trial = ProgramKey::Surface(programs.options().quirks.program_for(plain));
            programs.request(trial)?;
            programs.activate(trial)?;
            gpu.programs = programs;
        }
        self.chunks = chunks;
        Ok(())
    }

    /// What the last frame took.
    pub fn stats(&self) -> &Stats {
        &self.stats
    }

    /// How the last frame's programs found their lights.
    pub fn lighting(&self) -> Lighting {
        self.lighting
    }

    /// The lights that are on, in scene order: the very bytes that were last uploaded.
    pub fn light_props(&self) -> &[LightProps] {
        self.gpu.as_ref().map_or(&[], |(_, planner)| planner.lights())
    }

    /// The shaders of the last frame's first lit draw.
    pub fn shader_source(&self) -> Option<ShaderSource> {
        let (gpu, planner) = self.gpu.as_ref()?;
        Some(gpu.programs.source(ProgramKey::Surface(planner.lit_programs().next()?)))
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

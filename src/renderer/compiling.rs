//! The ways to have programs compiled before a frame needs them, so that nobody waits for the compiler.

use super::{Renderer, started};
use crate::frame::ProgramKey;
use crate::{Result, Scene};

/// What a frame would still have to wait for. See [`Renderer::compiling`].
#[derive(Clone, Debug, PartialEq)]
pub struct Compiling {
    /// What the first of the programs draws, in words such as "surfaces with soft shadows".
    pub purpose: &'static str,
    /// How many programs there are.
    pub programs: usize,
}

impl Renderer {
    /// Resolves when the scene's images are decoded and the programs that it needs are compiled, so that the next frame
    /// is whole and does not stall. It fails with the name of an image that cannot be decoded.
    pub fn ready(&mut self, scene: &Scene) -> impl Future<Output = Result<()>> + use<> {
        let images = self.images_decoded(scene);
        let programs = self.missing_programs(scene).and_then(|keys| {
            self.request(&keys)?;
            Ok(self.gpu.as_ref().map(|(gpu, _)| gpu.programs.finished(&keys)))
        });
        async {
            if let Some(programs) = programs? {
                programs.await;
            }
            images.await
        }
    }

    /// The part of [`Renderer::ready`] that waits for the images. Until then, a surface is drawn with the image that
    /// had the name before, or else without the map.
    pub fn images_decoded(&mut self, scene: &Scene) -> impl Future<Output = Result<()>> + use<> {
        self.images.follow(scene);
        self.images.all_decoded()
    }

    /// Whether the driver compiles while the page runs on. Firefox's does not.
    pub fn compiles_in_background(&self) -> bool {
        self.gpu.as_ref().is_some_and(|(gpu, _)| gpu.programs.compile_in_background)
    }

    /// What a frame of this scene would wait for, if anything. This call never waits. A driver that compiles in the
    /// background starts on all of it, and any other needs [`Renderer::compile_next`].
    pub fn compiling(&mut self, scene: &Scene) -> Result<Option<Compiling>> {
        let missing = self.missing_programs(scene)?;
        if self.compiles_in_background() {
            self.request(&missing)?;
        }
        Ok(missing.first().map(|first| Compiling { purpose: first.recipe().purpose(), programs: missing.len() }))
    }

    /// Compiles the first of the programs that [`Renderer::compiling`] tells of, and waits for it.
    pub fn compile_next(&mut self, scene: &Scene) -> Result<()> {
        let (Some(&key), Some((gpu, _))) = (self.missing_programs(scene)?.first(), &mut self.gpu) else {
            return Ok(());
        };
        let compiled = gpu.programs.request(key).and_then(|_| gpu.programs.activate_exactly(key));
        self.unless_lost(compiled)
    }

    /// Has the driver start on the programs that the last frame would need with any other number and types of lights.
    /// Call it when idle. It does not wait for a driver that compiles in the background.
    pub fn warm_up(&mut self) -> Result<()> {
        let Some((gpu, planner)) = &self.gpu else { return Ok(()) };
        self.request(&planner.programs_for_other_lights(gpu.programs.options().quirks))
    }

    /// Before the first frame, has the driver start its compiler, on the program that a plain glTF model takes in this
    /// scene. It does not wait. Call it before loading a model, and the first frame comes sooner.
    pub fn prepare(&mut self, scene: &Scene) -> Result<()> {
        if !self.has_context() || self.gpu.is_some() {
            return Ok(());
        }
        let (gpu, planner) = started(&mut self.gpu, &mut self.canvas, &self.chunks)?;
        let key = planner.program_for_model(scene, gpu.programs.options());
        self.request(&[key])
    }

    /// None while the context is lost, since a frame then does nothing.
    fn missing_programs(&mut self, scene: &Scene) -> Result<Vec<ProgramKey>> {
        if !self.has_context() {
            return Ok(Vec::new());
        }
        let (gpu, planner) = started(&mut self.gpu, &mut self.canvas, &self.chunks)?;
        let mut keys = planner.programs(scene, &self.display, gpu.programs.options());
        keys.retain(|&key| !gpu.programs.is_finished(key));
        // The surfaces' take longest, so they start first.
        keys.sort_by_key(|key| key.lit_surface().is_none());
        Ok(keys)
    }

    fn request(&mut self, keys: &[ProgramKey]) -> Result<()> {
        let (true, Some((gpu, _))) = (self.has_context(), &mut self.gpu) else { return Ok(()) };
        let requested = keys.iter().try_for_each(|&key| gpu.programs.request(key).map(drop));
        self.canvas.gl.flush();
        self.unless_lost(requested)
    }
}

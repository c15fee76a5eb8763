//! The targets of the haze's and the bloom's passes. Each is made when a pass first draws into it.

use crate::Result;
use crate::blocks::Sampler;
use crate::frame::{Pass, Target};
use crate::gl::{Format, Gl, Layers, Owned, Texture};
use web_sys::WebGlFramebuffer;

/// The layers of [`Sampler::Air`]: see `shaders/air.glsl`.
const AIR_LAYERS: u32 = 4;

#[derive(Default)]
pub(super) struct AirTargets {
    /// Of the picture that they were made for.
    picture: Option<[u32; 2]>,
    /// Each under the first target that lies in it.
    textures: Vec<(Target, Texture)>,
    /// The bloom's source has the only depth buffer.
    depth: Option<Texture>,
    framebuffers: Vec<(Target, Owned<WebGlFramebuffer>)>,
}

impl AirTargets {
    /// `picture` is the size of one that has haze or bloom. The targets for any other go.
    pub fn start_frame(&mut self, picture: Option<[u32; 2]>) {
        if picture != self.picture {
            *self = Self { picture, ..Self::default() };
        }
        self.bind(Target::Haze, Sampler::Air);
    }

    pub fn bind(&self, target: Target, sampler: Sampler) {
        self.texture(target).inspect(|texture| texture.bind(sampler.unit()));
    }

    fn texture(&self, target: Target) -> Option<&Texture> {
        self.textures.iter().find(|(its, _)| *its == target).map(|(_, texture)| texture)
    }

    /// `colors` is the format for light.
    pub fn framebuffer(&mut self, gl: &Gl, pass: &Pass, colors: Format) -> Result<&WebGlFramebuffer> {
        let place = self.framebuffers.iter().take_while(|(its, _)| *its != pass.target).count();
        if place == self.framebuffers.len() {
            let framebuffer = self.make(gl, pass, colors)?;
            self.framebuffers.push((pass.target, framebuffer));
        }
        Ok(&self.framebuffers[place].1)
    }

    fn make(
        &mut self,
        gl: &Gl,
        &Pass { target, viewport, .. }: &Pass,
        colors: Format,
    ) -> Result<Owned<WebGlFramebuffer>> {
        let (owner, format, count, layers) = match target {
            Target::HazeDepths { layer } => (Target::HazeDepths { layer: 0 }, Format::DEPTH, 2, layer..layer + 1),
            Target::HazeBounds => (target, Format::RGBA32UI, 1, 0..1),
            Target::Haze => (Target::Haze, colors, AIR_LAYERS, 0..2),
            Target::HazeWithGlass => (Target::Haze, colors, AIR_LAYERS, 0..3),
            Target::Glow => (Target::Haze, colors, AIR_LAYERS, 3..4),
            _ => (target, colors, 1, 0..1),
        };
        let make = |format, count| {
            Texture::layers(gl, format, Layers { width: viewport.width, height: viewport.height, count, levels: 1 })
        };
        gl.active_texture(Gl::TEXTURE0 + Sampler::Input.unit());
        if self.texture(owner).is_none() {
            self.textures.push((owner, make(format, count)?));
            self.bind(Target::Haze, Sampler::Air);
        }
        let framebuffer = Texture::framebuffer(gl)?;
        self.texture(owner).inspect(|texture| texture.attach_layers(layers));
        if target == Target::GlowLevel(0) {
            gl.active_texture(Gl::TEXTURE0 + Sampler::Input.unit());
            self.depth.insert(make(Format::DEPTH, 1)?).attach_layers(0..1);
        }
        Ok(framebuffer)
    }
}

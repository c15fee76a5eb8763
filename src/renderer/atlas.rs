//! The shadow atlas, as a texture to read and as targets to draw into.

use crate::Result;
use crate::blocks::Sampler;
use crate::gl::{Gl, Owned, Texture};
use crate::lighting::shadows::ATLAS_SIDE;
use web_sys::{WebGlFramebuffer, WebGlSampler};

#[derive(Default)]
pub(super) struct Atlas {
    texture: Option<Texture>,
    layers: Vec<Owned<WebGlFramebuffer>>,
    plain_sampler: Option<Owned<WebGlSampler>>,
}

impl Atlas {
    /// Binds an atlas of this many layers. If it had another number, it is empty.
    pub fn bind(&mut self, gl: &Gl, layers: u32) -> Result<()> {
        if self.layers.len() != layers as usize {
            *self = Self::default();
            if layers > 0 {
                gl.active_texture(Gl::TEXTURE0 + Sampler::Shadows.unit());
                let texture = Texture::depth_layers(gl, ATLAS_SIDE, layers)?;
                self.layers = (0..layers)
                    .map(|layer| Texture::framebuffer(gl).inspect(|_| texture.attach_layers(layer..layer + 1)))
                    .collect::<Result<_>>()?;
                self.texture = Some(texture);
            }
        }
        if let Some(texture) = &self.texture {
            texture.bind(Sampler::Shadows.unit());
        }
        Ok(())
    }

    /// Binds it again, for soft shadows, with a sampler that compares nothing.
    pub fn bind_depths(&mut self, gl: &Gl) -> Result<()> {
        let Some(texture) = &self.texture else { return Ok(()) };
        if self.plain_sampler.is_none() {
            let sampler = self.plain_sampler.insert(Owned::new(gl, gl.create_sampler())?);
            gl.sampler_parameteri(sampler, Gl::TEXTURE_MIN_FILTER, Gl::NEAREST as i32);
            gl.sampler_parameteri(sampler, Gl::TEXTURE_MAG_FILTER, Gl::NEAREST as i32);
        }
        texture.bind(Sampler::ShadowDepths.unit());
        gl.bind_sampler(Sampler::ShadowDepths.unit(), self.plain_sampler.as_deref());
        Ok(())
    }

    pub fn framebuffer(&self, layer: u32) -> &WebGlFramebuffer {
        &self.layers[layer as usize]
    }
}

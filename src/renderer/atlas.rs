//! The shadow atlas, as a texture to read and as targets to draw into.

use crate::Result;
use crate::blocks::Sampler;
use crate::gl::{Gl, Owned, Texture};
use crate::lighting::shadows::ATLAS_SIDE;
use web_sys::WebGlFramebuffer;

#[derive(Default)]
pub(super) struct Atlas {
    texture: Option<Texture>,
    layers: Vec<Owned<WebGlFramebuffer>>,
}

impl Atlas {
    /// Binds an atlas of this many layers. If it had another number, it is empty.
    pub fn bind(&mut self, gl: &Gl, layers: u32) -> Result<()> {
        if self.layers.len() != layers as usize {
            *self = Self::default();
            if layers > 0 {
                gl.active_texture(Gl::TEXTURE0 + Sampler::Shadows.unit());
                let texture = Texture::depth_layers(gl, ATLAS_SIDE, layers)?;
                self.layers = (0..layers).map(|layer| texture.depth_target(layer)).collect::<Result<_>>()?;
                self.texture = Some(texture);
            }
        }
        if let Some(texture) = &self.texture {
            texture.bind(Sampler::Shadows.unit());
        }
        Ok(())
    }

    pub fn framebuffer(&self, layer: u32) -> &WebGlFramebuffer {
        &self.layers[layer as usize]
    }
}

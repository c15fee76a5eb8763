//! The light buffer, and the textures that clusters are made of.

use crate::Result;
use crate::blocks::{Block, GATHERED_TEXELS, LIGHTS_PER_ROW, LightProps, MAX_LIGHTS, Sampler, TEXELS_PER_LIGHT};
use crate::frame::Frame;
use crate::gl::{Buffer, Format, Gl, Owned, Texture};
use crate::lighting::clusters::ROW;
use crate::shader::Lighting;
use web_sys::WebGlFramebuffer;

pub(super) struct LightData {
    buffer: Buffer,
    buffer_copy: Growing,
    /// Whether the copy is up to date.
    is_copied: bool,
    bricks: Growing,
    lists: Growing,
    /// The two that passes draw into.
    pub masks: Growing,
    pub gathered: Growing,
}

impl LightData {
    pub fn new(gl: &Gl) -> Result<Self> {
        let growing = |sampler, format, width| Growing { sampler, format, width, texture: None, framebuffer: None };
        Ok(Self {
            buffer: Buffer::uniform(gl)?,
            buffer_copy: growing(Sampler::BufferCopy, Format::RGBA32UI, LIGHTS_PER_ROW * TEXELS_PER_LIGHT),
            is_copied: false,
            bricks: growing(Sampler::Bricks, Format::RGBA32UI, ROW),
            lists: growing(Sampler::Lists, Format::R16UI, ROW),
            masks: growing(Sampler::Masks, Format::RGBA32UI, ROW),
            gathered: growing(Sampler::Lights, Format::RGBA32UI, LIGHTS_PER_ROW * GATHERED_TEXELS),
        })
    }

    /// Sends what changed, and binds it all.
    pub fn update(&mut self, gl: &Gl, frame: &Frame) -> Result<()> {
        if let Some(lights) = frame.uploads.lights {
            // The one upload.
            self.buffer.upload(bytemuck::cast_slice(lights));
        }
        if frame.lighting == Lighting::Texture {
            // No program reads the block, and Metal would repack the whole buffer for one that is bound.
            gl.bind_buffer_base(Gl::UNIFORM_BUFFER, Block::Lights as u32, None);
        } else {
            self.buffer.bind_range(Block::Lights as u32, 0, MAX_LIGHTS * size_of::<LightProps>());
        }
        self.is_copied &= frame.uploads.lights.is_none();
        if frame.reads_buffer_copy {
            let texels = self.buffer.size() / size_of::<LightProps>() * TEXELS_PER_LIGHT;
            let copy = self.buffer_copy.bind(gl, texels)?;
            if !std::mem::replace(&mut self.is_copied, true) {
                copy.copy(texels, &self.buffer);
            }
        }
        let Some(clusters) = frame.clusters else { return Ok(()) };

        let bricks: &[[u32; 4]] = bytemuck::cast_slice(&clusters.bricks);
        let texture = self.bricks.bind(gl, bricks.len())?;
        if frame.uploads.clusters {
            texture.write(bricks.len(), bytemuck::cast_slice(bricks));
        }
        let texture = self.lists.bind(gl, clusters.lists.len())?;
        if frame.uploads.clusters {
            texture.write(clusters.lists.len(), bytemuck::cast_slice(&clusters.lists));
        }
        self.masks.bind(gl, clusters.mask_size()[1] * ROW)?;
        if frame.lighting == Lighting::Texture {
            self.gathered.bind(gl, clusters.candidates * GATHERED_TEXELS)?;
        }
        Ok(())
    }
}

/// A texture of data that is made anew, and empty, when it needs more rows.
pub(super) struct Growing {
    sampler: Sampler,
    format: Format,
    width: usize,
    texture: Option<Texture>,
    framebuffer: Option<Owned<WebGlFramebuffer>>,
}

impl Growing {
    /// To its sampler's unit, with room for this many texels.
    fn bind(&mut self, gl: &Gl, texels: usize) -> Result<&Texture> {
        gl.active_texture(Gl::TEXTURE0 + self.sampler.unit());
        let rows = texels.div_ceil(self.width);
        let texture = match self.texture.take().filter(|texture| texture.height as usize >= rows) {
            Some(texture) => texture,
            None => {
                self.framebuffer = None;
                Texture::data(gl, self.format, self.width as u32, rows.next_power_of_two() as u32)?
            }
        };
        texture.bind_here();
        Ok(self.texture.insert(texture))
    }

    /// One that draws into it.
    pub fn framebuffer(&mut self) -> Result<Option<&WebGlFramebuffer>> {
        if self.framebuffer.is_none() {
            self.framebuffer = self.texture.as_ref().map(|texture| texture.color_target(0)).transpose()?;
        }
        Ok(self.framebuffer.as_deref())
    }
}

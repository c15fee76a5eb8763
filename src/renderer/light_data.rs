//! The light buffer on the GPU, and its copy in a texture.

use crate::Result;
use crate::blocks::{Block, LIGHTS_PER_ROW, LightProps, MAX_LIGHTS, Sampler, TEXELS_PER_LIGHT};
use crate::frame::Frame;
use crate::gl::{Buffer, Format, Gl, Texture};
use crate::shader::Lighting;

pub(super) struct LightData {
    buffer: Buffer,
    copy: Option<Texture>,
    /// Whether the copy is up to date.
    is_copied: bool,
}

impl LightData {
    pub fn new(gl: &Gl) -> Result<Self> {
        Ok(Self { buffer: Buffer::uniform(gl)?, copy: None, is_copied: false })
    }

    /// Sends the lights if they changed, and binds them.
    pub fn update(&mut self, gl: &Gl, frame: &Frame) -> Result<()> {
        if let Some(lights) = frame.uploads.lights {
            // The one upload.
            self.buffer.upload(bytemuck::cast_slice(lights));
            self.is_copied = false;
        }
        if frame.lighting == Lighting::Texture {
            // No program reads the block, and Metal would repack the whole buffer for one that is bound.
            gl.bind_buffer_base(Gl::UNIFORM_BUFFER, Block::Lights as u32, None);
        } else {
            self.buffer.bind_range(Block::Lights as u32, 0, MAX_LIGHTS * size_of::<LightProps>());
        }
        if frame.list.reads_buffer_copy { self.bind_copy(gl) } else { Ok(()) }
    }

    /// The GPU fills it from the buffer, with no second upload.
    fn bind_copy(&mut self, gl: &Gl) -> Result<()> {
        let lights = self.buffer.size() / size_of::<LightProps>();
        let (width, rows) = ((LIGHTS_PER_ROW * TEXELS_PER_LIGHT) as u32, lights.div_ceil(LIGHTS_PER_ROW) as u32);
        gl.active_texture(Gl::TEXTURE0 + Sampler::BufferCopy.unit());
        let copy = match self.copy.take().filter(|copy| copy.height >= rows) {
            Some(copy) => copy,
            None => Texture::plain(gl, Format::RGBA32UI, width, rows.next_power_of_two())?,
        };
        copy.bind_here();
        if !std::mem::replace(&mut self.is_copied, true) {
            copy.copy(lights * TEXELS_PER_LIGHT, &self.buffer);
        }
        self.copy = Some(copy);
        Ok(())
    }
}

//! The light buffer, its texture copy, and the cells' textures.

use crate::Result;
use crate::blocks::{Block, LIGHTS_PER_ROW, LightProps, MAX_LIGHTS, Sampler};
use crate::frame::Frame;
use crate::gl::{Buffer, Format, Gl, Texture};
use crate::lighting::clusters;
use crate::shader::Lighting;
use crate::std140::ROW;

const TEXELS_PER_LIGHT: usize = size_of::<LightProps>() / ROW;

pub(super) struct LightData {
    buffer: Buffer,
    copy: Option<Texture>,
    cells: Option<Texture>,
    lists: Option<Texture>,
}

impl LightData {
    pub fn new(gl: &Gl) -> Result<Self> {
        Ok(Self { buffer: Buffer::uniform(gl)?, copy: None, cells: None, lists: None })
    }

    /// Sends what changed, and binds it all.
    pub fn update(&mut self, gl: &Gl, frame: &Frame) -> Result<()> {
        if let Some(lights) = frame.uploads.lights {
            // The one upload.
            self.buffer.upload(bytemuck::cast_slice(lights));
            if frame.lighting == Lighting::Texture {
                let (width, rows) = (LIGHTS_PER_ROW * TEXELS_PER_LIGHT, lights.len().div_ceil(LIGHTS_PER_ROW));
                let copy = with_room(&mut self.copy, gl, Format::RGBA32UI, width, rows)?;
                copy.copy((lights.len() * TEXELS_PER_LIGHT) as u32, &self.buffer);
            }
        }
        if let Some((cells, lists)) = frame.uploads.cells {
            let rows = cells.len() / clusters::ROW;
            with_room(&mut self.cells, gl, Format::RGBA32UI, clusters::ROW, rows)?
                .write(rows as u32, bytemuck::cast_slice(cells));
            let rows = lists.len() / (clusters::ENTRIES_PER_TEXEL * clusters::ROW);
            with_room(&mut self.lists, gl, Format::RGBA16UI, clusters::ROW, rows)?
                .write(rows as u32, bytemuck::cast_slice(lists));
        }
        if frame.lighting == Lighting::Texture {
            // No program reads the block, and Metal would repack the whole buffer for one that is bound.
            gl.bind_buffer_base(Gl::UNIFORM_BUFFER, Block::Lights as u32, None);
        } else {
            self.buffer.bind_range(Block::Lights as u32, 0, MAX_LIGHTS * size_of::<LightProps>());
        }
        for (texture, sampler) in
            [(&self.copy, Sampler::Lights), (&self.cells, Sampler::Cells), (&self.lists, Sampler::Lists)]
        {
            texture.iter().for_each(|texture| texture.bind(sampler.unit()));
        }
        Ok(())
    }
}

/// The texture in `slot`, made anew if it has fewer than `rows`.
fn with_room<'a>(
    slot: &'a mut Option<Texture>,
    gl: &Gl,
    format: Format,
    width: usize,
    rows: usize,
) -> Result<&'a Texture> {
    let texture = match slot.take().filter(|texture| texture.height as usize >= rows) {
        Some(texture) => texture,
        None => Texture::data(gl, format, width as u32, rows.next_power_of_two() as u32)?,
    };
    Ok(slot.insert(texture))
}

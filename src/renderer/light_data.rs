//! The light buffer, its texture copy, and the cells' textures.

use crate::blocks::{Block, LightProps, MAX_LIGHTS, Sampler};
use crate::frame::FramePlan;
use crate::gl::{Buffer, Format, Gl, Texture};
use crate::shader::{LIGHTS_PER_ROW, Lighting};
use crate::std140::ROW;
use crate::{Result, cull};

pub(super) struct LightData {
    pub buffer: Buffer,
    copy: Option<Texture>,
    cells: Option<Texture>,
    lists: Option<Texture>,
}

impl LightData {
    pub fn new(gl: &Gl) -> Result<Self> {
        Ok(Self { buffer: Buffer::uniform(gl)?, copy: None, cells: None, lists: None })
    }

    /// Sends what changed, and binds it all.
    pub fn update(&mut self, gl: &Gl, plan: &FramePlan) -> Result<()> {
        if let Some(lights) = plan.lights {
            // The one upload.
            self.buffer.upload(bytemuck::cast_slice(lights));
            if plan.lighting == Lighting::Texture {
                let (width, rows) = (LIGHTS_PER_ROW * size_of::<LightProps>() / ROW, lights.len() / LIGHTS_PER_ROW);
                with_room(&mut self.copy, gl, Format::RGBA32UI, width, rows)?.copy(rows as u32, &self.buffer);
            }
        }
        if let Some((cells, lists)) = plan.cells {
            let rows = cells.len() / cull::ROW;
            with_room(&mut self.cells, gl, Format::RGBA32UI, cull::ROW, rows)?
                .write(rows as u32, bytemuck::cast_slice(cells));
            let rows = lists.len() / (cull::ENTRIES_PER_TEXEL * cull::ROW);
            with_room(&mut self.lists, gl, Format::RGBA16UI, cull::ROW, rows)?
                .write(rows as u32, bytemuck::cast_slice(lists));
        }
        self.buffer.bind_range(Block::Lights as u32, 0, MAX_LIGHTS * size_of::<LightProps>());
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

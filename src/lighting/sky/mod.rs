//! Light from all round, as an equirectangular panorama whose mipmaps are blurred for ever rougher surfaces.
//!
//! It is filtered here, not on the GPU: that needs no float target and no program to compile. `shaders/sky.glsl` is
//! the reader.

mod blur;
mod resize;
mod studio;
#[cfg(test)]
mod tests;

use crate::scene::radiance;
use crate::{Color, Result, limits};
use glam::Vec4;
use resize::Resizer;

/// The rows of the last mipmap, which is for a roughness of 1. Twice the rows are for half the roughness.
pub(crate) const LEAST_ROWS: usize = 16;
/// With more rows than these, a texel is as wide as the highlight, and needs no blur.
const MOST_BLURRED_ROWS: usize = 128;
/// The widest texture that WebGL2 promises has this many.
const MOST_ROWS: usize = 1024;
/// About the largest half float.
const BRIGHTEST: f32 = 65_000.0;

/// Linear RGB, row by row from the top, twice as wide as it is high. The fourth lane sums the weights of a filter,
/// and is 1 between filters.
pub(crate) struct Panorama {
    pub rows: usize,
    pub texels: Vec<Vec4>,
}

impl Panorama {
    fn black(rows: usize) -> Self {
        Self { rows, texels: vec![Vec4::ZERO; 2 * rows * rows] }
    }

    /// From a Radiance file.
    pub fn from_radiance(file: &[u8]) -> Result<Self> {
        let mut reader = radiance::Reader::new(file)?;
        Self::from_rows(reader.size, &mut |_, row| reader.next_row(row))
    }

    /// From sRGB bytes with alpha, which is ignored.
    pub fn from_pixels(size @ [width, _]: [u32; 2], pixels: &[u8]) -> Result<Self> {
        let linear: [f32; 256] = std::array::from_fn(|byte| Color::srgb(byte as u32).0[2]);
        Self::from_rows(size, &mut |number, row| {
            for (texel, &[red, green, blue, _]) in
                row.iter_mut().zip(pixels[4 * width as usize * number..].as_chunks().0)
            {
                *texel = Vec4::new(linear[red as usize], linear[green as usize], linear[blue as usize], 1.0);
            }
            Ok(())
        })
    }

    /// A row at a time, so that a large picture is never held whole.
    fn from_rows(size: [u32; 2], read: &mut dyn FnMut(usize, &mut [Vec4]) -> Result<()>) -> Result<Self> {
        let [width, height] = size.map(|side| side as usize);
        let rows = (width / 2).next_power_of_two().clamp(2 * MOST_BLURRED_ROWS, MOST_ROWS);
        limits::check_memory(3 * rows * rows * size_of::<Vec4>())?;
        let (mut resizer, mut row) = (Resizer::new(height, rows), vec![Vec4::ZERO; width]);
        for number in 0..height {
            read(number, &mut row)?;
            resizer.add_row(number, &row);
        }
        Ok(resizer.finish())
    }

    fn row(&self, number: usize) -> &[Vec4] {
        &self.texels[2 * self.rows * number..][..2 * self.rows]
    }

    fn normalized(mut self) -> Self {
        self.texels.iter_mut().for_each(|texel| *texel /= texel.w);
        self
    }

    fn halved(&self) -> Self {
        let mut resizer = Resizer::new(self.rows, self.rows / 2);
        (0..self.rows).for_each(|number| resizer.add_row(number, self.row(number)));
        resizer.finish()
    }

    /// Itself, and then each mipmap down to [`LEAST_ROWS`], ready for half floats.
    pub fn prefiltered(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |sharp| (sharp.rows > LEAST_ROWS).then(|| sharp.halved())).map(|sharp| {
            let roughness = LEAST_ROWS as f32 / sharp.rows as f32;
            let mut level = if sharp.rows > MOST_BLURRED_ROWS { sharp } else { sharp.blurred(roughness) };
            level.texels.iter_mut().for_each(|texel| *texel = texel.min(Vec4::splat(BRIGHTEST)));
            level
        })
    }
}

/// The sine and cosine of an angle in turns.
fn sin_cos(turns: f32) -> (f32, f32) {
    crate::angle::sin_cos(360.0 * turns)
}

//! Sorts lights into cells, so that a pixel walks only those that can reach it.
//!
//! ```text
//! grid    one for each kind of surface: flat along X, along Y, along Z, or bulky
//!  brick   a few lights wide; shrunk to the visible, lit surfaces in it; skipped if there are none
//!   cell    as fine as the brick's size on screen repays; lists its point lights, then its spots
//! ```
//!
//! Flat surfaces have grids of their own so that a floor's cells stay flat when things stand on it.
//! No list is ever cut short: when memory runs low, cells grow. `shaders/cell_lights.glsl` is the reader.

mod bricks;
mod cells;
mod runs;
#[cfg(test)]
mod tests;

use super::surfaces::BULKY;
use super::{Reach, Surfaces, View, lanes, lattice, reach};
use crate::LightKind;
use crate::blocks::{GRIDS, LightProps};
use crate::geometry::Bounds;
use bricks::Bricks;
use glam::Vec3A;

/// Texels in a row of the cell and list textures: the widest that WebGL2 promises.
pub(crate) const ROW: usize = 2048;
/// In the list texture: one for each channel, so it is no number to tune.
pub(crate) const ENTRIES_PER_TEXEL: usize = 4;
/// Texels in the cell texture, and entries in the lists.
const MOST_TEXELS: usize = ROW * ROW;

/// A brick's side in light radii: along a flat surface, through it, and for bulky ones.
const BRICK_SIDES: (f32, f32, f32) = (16.0, 1.0, 4.0);
/// List entries to aim for at most, beyond those that the lights need in any case.
const ENTRY_BUDGET: f32 = 400_000.0;

/// The textures and numbers that the shader reads, and the memory that they are made in.
#[derive(Default)]
pub(crate) struct Clusters {
    /// An empty cell, an empty brick, and then each grid's bricks and cells, in whole rows.
    ///
    /// ```text
    /// brick  corner.xyz, first cell | cells per metre.xyz, cells a side in ten bits each
    /// cell   first point light, first spot, end, -
    /// ```
    pub texels: Vec<[u32; 4]>,
    /// Places in the light buffer: the directional lights, then each cell's, in whole rows.
    pub lists: Vec<u16>,
    pub suns: usize,
    /// For [`FrameBlock::grids`](crate::blocks::FrameBlock::grids).
    pub grids: [[f32; 4]; 3 * GRIDS],
    reaches: Vec<Reach>,
    /// The place in the light buffer of each of `reaches`.
    indices: Vec<u16>,
    bricks: [Bricks; GRIDS],
    filler: cells::CellFiller,
}

const EMPTY_BRICK: [[u32; 4]; 2] = [[0; 4], [0, 0, 0, 1 | 1 << 10 | 1 << 20]];

impl Clusters {
    /// What the textures take.
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.texels) + size_of_val(&*self.lists)
    }

    pub fn build(&mut self, lights: &[LightProps], surfaces: &Surfaces, view: &View) {
        let (lit, radius) = self.gather(lights, view);
        let (along, through, bulky) = BRICK_SIDES;
        for (grid, (bricks, surfaces)) in self.bricks.iter_mut().zip(&surfaces.by_grid).enumerate() {
            let side = |axis| {
                if grid == BULKY {
                    bulky
                } else if grid == axis {
                    through
                } else {
                    along
                }
            };
            bricks.build(surfaces, &self.reaches, lit, Vec3A::new(side(0), side(1), side(2)) * radius, view);
        }

        let (mut wanted, mut needed) = (0.0, 0.0);
        for brick in self.bricks.iter_mut().flat_map(|bricks| &mut bricks.bricks).filter(|brick| brick.count > 0) {
            brick.wish = brick.cells(view, 1.0);
            wanted += brick.wish.len() as f32 * (brick.overlap + 2.0);
            needed += brick.count as f32;
        }
        let mut detail = ((ENTRY_BUDGET + 4.0 * needed) / wanted).min(1.0);
        // With one cell a brick everything fits, so this ends.
        let end = loop {
            match self.fill(view, detail) {
                Some(end) => break end,
                None => detail /= 4.0,
            }
        };
        self.texels.resize(self.texels.len().next_multiple_of(ROW), [0; 4]);
        self.lists.resize(end.max(1).next_multiple_of(ENTRIES_PER_TEXEL * ROW), 0);
    }

    /// Lists the suns and finds the other lights in view. Returns the box around those, and their typical radius.
    #[inline(never)]
    fn gather(&mut self, lights: &[LightProps], view: &View) -> (Bounds, f32) {
        self.reaches.clear();
        self.indices.clear();
        // The lists keep their length, and what they held, so that the next frame need not zero them.
        self.lists.resize(self.lists.len().max(lights.len()), 0);
        let (mut suns, mut lit, mut exponents) = (0, Bounds::EMPTY, 0);
        for kind in [LightKind::Directional, LightKind::Point, LightKind::Spot] {
            for (index, light) in lights.iter().enumerate() {
                if light.kind != kind as i32 {
                    continue;
                }
                if kind == LightKind::Directional {
                    self.lists[suns] = index as u16;
                    suns += 1;
                    continue;
                }
                let reach = Reach::new(light);
                if view.frustum.may_see(&reach.bounds) {
                    lit = lit.union(reach.bounds);
                    exponents += u64::from(reach.radius().to_bits());
                    self.reaches.push(reach);
                    self.indices.push(index as u16);
                }
            }
        }
        self.suns = suns;
        // A float's bits are close to its logarithm, so this is a geometric mean, which outliers barely move.
        (lit, f32::from_bits((exponents / self.reaches.len().max(1) as u64) as u32))
    }

    /// Writes both textures, and returns where the lists end, unless they would be too large.
    fn fill(&mut self, view: &View, detail: f32) -> Option<usize> {
        let mut end = self.suns;
        self.texels.clear();
        self.texels.extend([[0; 4], EMPTY_BRICK[0], EMPTY_BRICK[1]]);
        for (bricks, rows) in self.bricks.iter().zip(self.grids.as_chunks_mut::<3>().0) {
            let (grid, first) = (&bricks.lattice, self.texels.len());
            let size = if bricks.bricks.is_empty() { Vec3A::ONE.extend(1.0) } else { grid.counts.extend(first as f32) };
            *rows = [grid.corner.extend(0.0), grid.per_metre.extend(0.0), size].map(Into::into);
            bricks.bricks.iter().for_each(|_| self.texels.extend_from_slice(&EMPTY_BRICK));
            for (number, brick) in bricks.bricks.iter().enumerate().filter(|(_, brick)| brick.count > 0) {
                let cells = if detail < 1.0 { brick.cells(view, detail) } else { brick.wish };
                let row = |xyz: Vec3A, w: u32| [xyz.x.to_bits(), xyz.y.to_bits(), xyz.z.to_bits(), w];
                let counts = cells.counts.as_uvec3();
                self.texels[first + 2 * number] = row(cells.corner, self.texels.len() as u32);
                self.texels[first + 2 * number + 1] = row(cells.per_metre, counts.x | counts.y << 10 | counts.z << 20);
                let lights = (bricks.lights_of(brick), &self.reaches[..], &self.indices[..]);
                end = self.filler.fill(&cells, lights, &mut self.texels, (&mut self.lists, end), MOST_TEXELS)?;
            }
        }
        (self.texels.len() <= MOST_TEXELS).then_some(end)
    }
}

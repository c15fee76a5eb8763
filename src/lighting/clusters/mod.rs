//! Clustered forward lighting: sorts lights into cells, so that a pixel walks only those that can reach it.
//!
//! ```text
//! grid    one for each kind of surface: flat along X, along Y, along Z, or bulky
//!  brick   a few lights wide, and shrunk to the surfaces in it. The CPU lists its candidates: points, then spots
//!   cell    as fine as the brick's size on screen repays. The GPU gives it a bit for each candidate that reaches it
//! ```
//!
//! The CPU's work grows with the lights and not with the pixels. Flat surfaces have grids of their own so that a
//! floor's cells stay flat when things stand on it. Nothing is ever cut short: when memory runs low, bricks and cells
//! grow. `shaders/mark_cells.frag` fills the cells, and `shaders/cell_masks.glsl` reads them.

mod cells;
mod grid;
mod in_view;
#[cfg(test)]
mod tests;
#[cfg(any(test, feature = "js-three"))]
pub(crate) mod volume;

use super::lattice::Lattice;
use super::surfaces::BULKY;
use super::{Reach, Surfaces, View};
use crate::blocks::{GATHERED_TEXELS, GRIDS, GridRows, LightProps};
use glam::Vec3A;
use grid::{Brick, Grid};
use in_view::LightsInView;

/// Texels in a row of the clusters' textures, and the most rows: the largest side that WebGL2 promises.
pub(crate) const ROW: usize = 2048;
/// A page is a square of mask texels that belong to one brick, so that neighbouring fragments do the same work.
pub(crate) const PAGE_SIDE: usize = 4;
const PAGE: usize = PAGE_SIDE * PAGE_SIDE;
/// A mask texel has a word for each of four cells in a row, and a word a bit for each of 32 candidates.
const CELLS_PER_TEXEL: usize = 4;
const CANDIDATES_PER_WORD: usize = 32;
const TEXELS_PER_BRICK: usize = size_of::<BrickTexels>() / size_of::<[u32; 4]>();
/// The rows that may be lost where the masks, the bricks and the gathered lights each end within a row.
const SPARE_ROWS: usize = 12;

/// A brick's side in light radii. Smaller ones cost the CPU more, and larger ones the GPU.
const BRICK_SIDE: f32 = 2.0;
/// The same through a flat surface, where a thin brick keeps two storeys apart.
const BRICK_DEPTH: f32 = 1.0;

/// The three texels that tell the shaders of a brick. `shaders/bricks.glsl` is the reader.
#[repr(C)]
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
pub(crate) struct BrickTexels {
    corner: [f32; 3],
    first_mask_texel: u32,
    cells_per_metre: [f32; 3],
    /// The last cell along X, Y and Z, in ten bits each.
    last_cell: u32,
    first_candidate: u32,
    points: u32,
    spots: u32,
    /// The texels that hold one word of every cell.
    texels_per_word: u32,
}

/// How the clusters are to lie in the one texture from which a surface reads them.
///
/// ```text
/// rows from 0                 masks
///      from `brick_row`       bricks
///      from `gathered_row`    gathered lights
/// ```
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Packing {
    /// The rows that they may take.
    pub rows: usize,
    /// Whether a mask has a bit for each light in the buffer. Otherwise it has one for each of its brick's candidates.
    pub bit_per_light: bool,
}

impl Default for Packing {
    fn default() -> Self {
        Self { rows: ROW, bit_per_light: false }
    }
}

/// At most the texels that so many bricks and candidates take, with one cell in each brick.
fn texels_needed(bricks: usize, candidates: usize) -> usize {
    // Each of the two types may end within a word. The few lights of the block come nowhere near any limit.
    let pages = 2 * bricks + candidates.div_ceil(CANDIDATES_PER_WORD);
    bricks * TEXELS_PER_BRICK + candidates * GATHERED_TEXELS + pages * PAGE
}

#[derive(Default)]
pub(crate) struct Clusters {
    pub packing: Packing,
    /// An empty one, and then each grid's.
    pub bricks: Vec<BrickTexels>,
    /// Places in the light buffer: the suns, and then each brick's candidates. After them, each page's brick.
    pub lists: Vec<u16>,
    pub suns: usize,
    /// The suns included.
    pub candidates: usize,
    /// Of masks.
    pub pages: usize,
    pub grid_rows: GridRows,
    in_view: LightsInView,
    grids: [Grid; GRIDS],
}

impl Clusters {
    /// What the bricks, the lists and the masks take.
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.bricks) + size_of_val(&*self.lists) + self.pages * PAGE * size_of::<[u32; 4]>()
    }

    /// The texels across and up that the masks take. Pages fill the texture from left to right, and then upwards.
    pub fn mask_size(&self) -> [usize; 2] {
        [(self.pages * PAGE_SIDE).min(ROW), self.pages.div_ceil(ROW / PAGE_SIDE) * PAGE_SIDE]
    }

    /// A brick takes three texels, so only every third row starts with one.
    pub fn brick_row(&self) -> usize {
        self.mask_size()[1].next_multiple_of(TEXELS_PER_BRICK)
    }

    /// The number that the first brick has in the texture, as if all the rows before it held bricks too.
    pub fn first_brick(&self) -> usize {
        self.brick_row() / TEXELS_PER_BRICK * ROW
    }

    pub fn gathered_row(&self) -> usize {
        self.brick_row() + (self.bricks.len() * TEXELS_PER_BRICK).div_ceil(ROW)
    }

    /// The rows that they take in all.
    pub fn rows(&self) -> usize {
        self.gathered_row() + (self.candidates * GATHERED_TEXELS).div_ceil(ROW)
    }

    pub fn build(&mut self, lights: &[LightProps], surfaces: &Surfaces, view: &View, packing: Packing) {
        self.packing = packing;
        self.lists.clear();
        self.in_view.gather(lights.iter().enumerate(), view, &mut self.lists);
        self.lay_out_bricks(surfaces, view);
        self.fit_cells(lights, view, 1.0);
    }

    /// Whether a light that has moved, with its type unchanged, is already a candidate wherever it now needs to be.
    /// Being one elsewhere too does no harm, since the GPU tests each against each cell.
    pub fn hold(&self, lights: &[LightProps], index: u16, surfaces: &Surfaces, view: &View) -> bool {
        let reach = Reach::new(&lights[usize::from(index)]);
        let mut grids = self.grids.iter().zip(&surfaces.by_grid);
        !view.frustum.may_see(&reach.bounds)
            || grids.all(|(grid, surfaces)| grid.holds(&reach, index, &self.lists, surfaces))
    }

    /// Sorts the lights in view into bricks.
    fn lay_out_bricks(&mut self, surfaces: &Surfaces, view: &View) {
        self.suns = self.lists.len();

        // Among very many lights each is small on screen, and is not worth a place in many bricks.
        let crowding = (self.in_view.lights.len() as f32 / 4096.0).max(1.0).sqrt().sqrt();
        let grids_in_use = surfaces.by_grid.iter().filter(|boxes| !boxes.is_empty()).count();
        let most_texels = (self.room() - texels_needed(1, self.suns)) / grids_in_use.max(1);
        for (number, (grid, surfaces)) in self.grids.iter_mut().zip(&surfaces.by_grid).enumerate() {
            let mut size = Vec3A::splat(BRICK_SIDE * crowding);
            if number != BULKY {
                size[number] = BRICK_DEPTH;
            }
            grid.build(surfaces, &self.in_view, size * self.in_view.typical_radius, view, most_texels);
            grid.list_candidates(&mut self.lists);
        }
        self.candidates = self.lists.len();
    }

    /// The texels that they may take.
    fn room(&self) -> usize {
        (self.packing.rows - SPARE_ROWS) * ROW
    }

    /// Lays out cells at this detail, or at less if those would not fit beside the bricks and their candidates.
    fn fit_cells(&mut self, lights: &[LightProps], view: &View, mut detail: f32) {
        let bricks = 1 + self.grids.iter().map(|grid| grid.bricks.len()).sum::<usize>();
        let most_pages = (self.room() - bricks * TEXELS_PER_BRICK - self.candidates * GATHERED_TEXELS) / PAGE;
        // With one cell a brick everything fits, so this ends.
        while !self.lay_out_cells(lights, view, detail, most_pages) {
            detail /= 4.0;
        }
        // The last row of pages is drawn whole, and its spare ones belong to the empty brick.
        let [width, height] = self.mask_size();
        self.lists.resize(self.candidates + width * height / PAGE, 0);
    }

    /// Cuts each brick into cells, about the share `detail` of those that it would like, and gives it its pages.
    /// Returns whether they fit.
    fn lay_out_cells(&mut self, lights: &[LightProps], view: &View, detail: f32, most_pages: usize) -> bool {
        self.lists.truncate(self.candidates);
        self.bricks.clear();
        self.bricks.push(BrickTexels::default());
        self.pages = 0;
        for (number, grid) in self.grids.iter().enumerate() {
            let first_brick = if grid.bricks.is_empty() { 0 } else { self.bricks.len() };
            self.grid_rows.set(number, &grid.lattice, first_brick);
            for brick in &grid.bricks {
                if brick.candidates().is_empty() {
                    self.bricks.push(BrickTexels::default());
                    continue;
                }
                let cells = cells::lay_out(brick, &self.lists[brick.candidates()], lights, view, detail);
                let texels = BrickTexels::new(brick, &cells, self.pages);
                self.pages += texels.pages(self.packing.bit_per_light.then_some(lights.len()));
                if self.pages > most_pages {
                    return false;
                }
                self.lists.resize(self.candidates + self.pages, self.bricks.len() as u16);
                self.bricks.push(texels);
            }
        }
        true
    }
}

impl GridRows {
    fn set(&mut self, grid: usize, bricks: &Lattice, first_brick: usize) {
        self.corners[grid] = bricks.corner.extend(0.0).into();
        self.bricks_per_metre[grid] = bricks.per_metre.extend(0.0).into();
        let counts = if first_brick == 0 { Vec3A::ONE } else { bricks.counts };
        self.sizes[grid] = counts.extend(first_brick as f32).into();
    }
}

impl BrickTexels {
    fn new(brick: &Brick, cells: &Lattice, first_page: usize) -> Self {
        let [x, y, z] = cells.counts.as_uvec3().to_array();
        // Rows run along the longer of X and Z.
        let texels = x.max(z).div_ceil(CELLS_PER_TEXEL as u32) * x.min(z) * y;
        Self {
            corner: cells.corner.into(),
            first_mask_texel: (first_page * PAGE) as u32,
            cells_per_metre: cells.per_metre.into(),
            last_cell: (x - 1) | (y - 1) << 10 | (z - 1) << 20,
            first_candidate: brick.first_candidate,
            points: brick.points,
            spots: brick.spots,
            texels_per_word: texels.next_multiple_of(PAGE as u32),
        }
    }

    /// With `lights`, each type that the brick has takes a bit for each of that many, as in the shaders' `wordsFor`.
    fn pages(&self, lights: Option<usize>) -> usize {
        let bits = |candidates: u32| lights.filter(|_| candidates > 0).unwrap_or(candidates as usize);
        let words = |candidates: u32| bits(candidates).div_ceil(CANDIDATES_PER_WORD);
        (words(self.points) + words(self.spots)) * (self.texels_per_word as usize / PAGE)
    }
}

//! The coarse level: which bricks hold a visible surface, and which lights reach that surface.

use super::lattice::Lattice;
use super::{Reach, View};
use crate::geometry::Bounds;
use glam::{Vec3A, Vec3Swizzles};

/// Bricks in one grid.
const MOST_BRICKS: f32 = 32_768.0;
/// Bricks that a light or a surface may overlap, on average, before bricks are made larger.
const OVERLAPS_EACH: f32 = 8.0;
/// What a cell costs the CPU, in pixels that walk twice the lights they need. Found by timing.
const CELL_COST: f32 = 7.0;
/// Cells finer than this share of a light's radius would shorten lists by next to nothing.
const FINEST_CELL: f32 = 0.07;
/// A row of cells costs far more than a cell, so cells are short along the rows and long across them.
const CELL_PROPORTIONS: Vec3A = Vec3A::new(0.8, 1.25, 1.25);
/// In one brick.
const MOST_CELLS: f32 = 1_000_000.0;
/// What ten bits can count.
const MOST_CELLS_A_SIDE: f32 = 1023.0;

#[derive(Clone, Copy)]
pub(super) struct Brick {
    /// Its part of the grid, with a margin for rounding.
    space: Bounds,
    /// Around the surfaces in it. Empty if there are none, or none in view.
    surface: Bounds,
    /// Around its lights.
    lit: Bounds,
    /// The area of its surfaces' boxes, seen along each axis.
    areas: Vec3A,
    /// Its lights' places in [`Bricks::lights`].
    first: u32,
    pub count: u32,
    /// The sum of its lights' shares of its surface: about how many a cell will list.
    pub overlap: f32,
    /// The same sum, with each share over that light's radius.
    edges: f32,
    /// One over the size of `surface`.
    per_size: Vec3A,
    /// Its cells where memory is no object.
    pub wish: Lattice,
}

impl Brick {
    /// What its cells must cover.
    fn bounds(&self) -> Bounds {
        self.surface.intersection(self.lit)
    }

    /// Its cells, with their number cut to about the share `detail` of what it would like.
    ///
    /// The CPU pays for each cell, and the GPU for each pixel in proportion to a cell's side over a light's radius.
    /// This is the side at which their sum is least, for a brick that is a line, a sheet or a solid.
    pub fn cells(&self, view: &View, detail: f32) -> Lattice {
        let (bounds, light_radius) = (self.bounds(), self.overlap / self.edges);
        let longest = bounds.size().max_element().max(f32::MIN_POSITIVE);
        let shape = bounds.size() / longest;
        let pixels = self.pixels(view) * detail;
        let cost = CELL_COST * light_radius / longest / (pixels * detail.sqrt());
        let sheet = (cost * (shape * shape.yzx()).max_element()).powf(1.0 / 3.0);
        let solid = (cost * shape.element_product()).sqrt().sqrt();
        let mut side = (cost.sqrt().max(sheet).max(solid) * longest)
            .max(FINEST_CELL * light_radius)
            .max(longest / MOST_CELLS_A_SIDE);
        let proportions = if shape.z > shape.x { CELL_PROPORTIONS.zyx() } else { CELL_PROPORTIONS };
        loop {
            let cells = Lattice::new(bounds, proportions * side, MOST_CELLS_A_SIDE);
            // Lights that are smaller than a pixel would ask for cells that are too.
            let count = cells.counts.element_product();
            if count == 1.0 || count <= (pixels / 4.0).min(MOST_CELLS) {
                return cells;
            }
            side *= 1.25;
        }
    }

    /// Roughly how many pixels its surfaces cover.
    fn pixels(&self, view: &View) -> f32 {
        let bounds = self.bounds();
        let offset = bounds.centre() - view.eye;
        // Between the nearest point and the middle, since the near part of a large brick counts for most.
        let distance_squared = (bounds.distance_squared(view.eye) * offset.length_squared()).sqrt();
        let area =
            self.areas.min(bounds.size().yzx() * bounds.size().zxy() * 2.0).dot(offset.normalize_or(Vec3A::ONE).abs());
        (area * view.focal_length * view.focal_length / distance_squared).min(view.width * view.height)
    }
}

pub(super) struct Bricks {
    pub lattice: Lattice,
    pub bricks: Vec<Brick>,
    /// Places in the list of reaches, brick by brick.
    lights: Vec<u16>,
    pairs: Vec<(u16, u16)>,
}

impl Default for Bricks {
    fn default() -> Self {
        let lattice = Lattice::new(Bounds::around(Vec3A::ZERO, Vec3A::ONE), Vec3A::ONE, 1.0);
        Self { lattice, bricks: Vec::new(), lights: Vec::new(), pairs: Vec::new() }
    }
}

impl Bricks {
    /// Sorts `reaches`, which all lie in `lit`, into bricks of about `size` around `surfaces`.
    pub fn build(&mut self, surfaces: &[Bounds], reaches: &[Reach], lit: Bounds, size: Vec3A, view: &View) {
        self.bricks.clear();
        let all = surfaces.iter().fold(Bounds::EMPTY, |all, &surface| all.union(surface));
        // The GPU works out positions with its own rounding, so every box grows by more than that.
        let rounding = all.intersection(lit).min.abs().max(all.intersection(lit).max.abs()).max(view.eye.abs());
        let margin = Vec3A::splat(
            rounding.max_element() * 1e-6 + size.min(all.size().max_element() * Vec3A::ONE).max_element() * 1e-3,
        );
        let grown = |bounds: Bounds| Bounds { min: bounds.min - margin, max: bounds.max + margin };
        let region = grown(all).intersection(lit);
        if surfaces.is_empty() || region.is_empty() {
            return;
        }
        self.lattice = fit(region, size, surfaces, reaches);
        self.bricks.extend((0..self.lattice.len()).map(|number| Brick {
            space: grown(self.lattice.bounds_of(number)),
            surface: Bounds::EMPTY,
            lit: Bounds::EMPTY,
            areas: Vec3A::ZERO,
            first: 0,
            count: 0,
            overlap: 0.0,
            edges: 0.0,
            per_size: Vec3A::ZERO,
            wish: self.lattice,
        }));
        surfaces.iter().for_each(|&surface| self.add_surface(grown(surface)));
        for brick in &mut self.bricks {
            if !brick.surface.is_empty() && !view.frustum.may_see(&brick.surface) {
                brick.surface = Bounds::EMPTY;
            }
            brick.per_size = brick.surface.size().recip();
        }
        self.add_lights(reaches);
    }

    pub fn lights_of(&self, brick: &Brick) -> &[u16] {
        &self.lights[brick.first as usize..][..brick.count as usize]
    }

    fn add_surface(&mut self, surface: Bounds) {
        self.lattice.for_each_in(&surface, |number| {
            let brick = &mut self.bricks[number];
            let inside = surface.intersection(brick.space);
            if !inside.is_empty() {
                brick.surface = brick.surface.union(inside);
                brick.areas += inside.size().yzx() * inside.size().zxy();
            }
        });
    }

    #[inline(never)]
    fn add_lights(&mut self, reaches: &[Reach]) {
        self.pairs.clear();
        let bricks = &mut self.bricks[..];
        for (light, reach) in reaches.iter().enumerate() {
            self.lattice.for_each_in(&reach.bounds, |number| {
                let brick = &mut bricks[number];
                if reach.may_touch(&brick.surface) {
                    let shares = (reach.bounds.intersection(brick.surface).size() * brick.per_size).min(Vec3A::ONE);
                    let share = shares.element_product() + 1e-9;
                    brick.lit = brick.lit.union(reach.bounds);
                    brick.count += 1;
                    brick.overlap += share;
                    brick.edges += share / reach.radius();
                    self.pairs.push((number as u16, light as u16));
                }
            });
        }
        // A counting sort, filled from each brick's end.
        let mut end = 0;
        for brick in &mut *bricks {
            end += brick.count;
            brick.first = end;
        }
        self.lights.resize(self.pairs.len(), 0);
        let lights = &mut self.lights[..];
        for &(number, light) in self.pairs.iter().rev() {
            let brick = &mut bricks[number as usize];
            brick.first -= 1;
            lights[brick.first as usize] = light;
        }
    }
}

/// Bricks of about `size`, or larger ones where those would be too many or too much work.
fn fit(region: Bounds, mut size: Vec3A, surfaces: &[Bounds], reaches: &[Reach]) -> Lattice {
    size = size.max(region.size() / MOST_BRICKS).max(Vec3A::splat(f32::MIN_POSITIVE));
    loop {
        let lattice = Lattice::new(region, size, MOST_BRICKS);
        let affordable = |overlaps: f32, things: usize| overlaps <= OVERLAPS_EACH * things as f32 + 4096.0;
        let bricks = lattice.counts.element_product();
        if bricks <= MOST_BRICKS.min(OVERLAPS_EACH * reaches.len() as f32 + 256.0)
            && affordable(reaches.iter().map(|reach| lattice.overlapped(&reach.bounds)).sum(), reaches.len())
            && affordable(
                surfaces.iter().map(|surface| lattice.overlapped(surface)).sum(),
                surfaces.len() + reaches.len(),
            )
        {
            return lattice;
        }
        size *= 1.5;
    }
}

//! The fine level: how small a brick's cells should be.

use super::grid::Brick;
use crate::blocks::LightProps;
use crate::geometry::Bounds;
use crate::lighting::lattice::Lattice;
use crate::lighting::{Reach, View};
use glam::{Vec3A, Vec3Swizzles};

/// What testing one candidate against one cell costs the GPU, in lights shaded at one pixel. Found by timing.
const TEST_COST: f32 = 0.7;
/// Cells finer than this share of a light's radius would spare a pixel next to nothing.
const FINEST_CELL: f32 = 0.03;
/// In one brick.
const MOST_CELLS: f32 = 1_000_000.0;
/// What ten bits can count.
const MOST_CELLS_A_SIDE: f32 = 1024.0;

/// A brick's cells, with their number cut to about the share `detail` of what it would like.
///
/// Each cell costs a test of every candidate. Each pixel shades too many lights by about a cell's side over their
/// radius. This is the side at which the sum is least, for a brick that is a line, a sheet or a solid.
pub(super) fn lay_out(brick: &Brick, candidates: &[u16], lights: &[LightProps], view: &View, detail: f32) -> Lattice {
    let bounds = brick.bounds();
    let longest = bounds.size().max_element().max(f32::MIN_POSITIVE);
    let shape = bounds.size() / longest;
    let pixels = pixels(brick, view) * detail;
    let Typical { share, radius } = Typical::of(candidates, lights, bounds);
    // Less detail counts fewer pixels, and makes tests dearer too, so that even a solid's cells grow quickly.
    let cost = TEST_COST / share * radius / longest / (pixels * detail.sqrt());
    // With the longest side as 1, cells of side s in d dimensions take `cost * size / s^d` in tests, and waste `s`.
    // The sum is least near s = (cost * size)^(1 / (d + 1)).
    let line = cost.sqrt();
    let sheet = (cost * (shape * shape.yzx()).max_element()).powf(1.0 / 3.0);
    let solid = (cost * shape.element_product()).sqrt().sqrt();
    let mut side = (line.max(sheet).max(solid) * longest).max(FINEST_CELL * radius).max(longest / MOST_CELLS_A_SIDE);
    loop {
        let cells = Lattice::new(bounds, Vec3A::splat(side), MOST_CELLS_A_SIDE);
        // Lights that are smaller than a pixel would ask for cells that are too.
        if cells.count() == 1.0 || cells.count() <= (pixels / 2.0).min(MOST_CELLS) {
            return cells;
        }
        side *= 1.25;
    }
}

/// Of a brick's candidates.
struct Typical {
    /// How much of the brick one reaches.
    share: f32,
    /// Those that reach more of it count for more.
    radius: f32,
}

impl Typical {
    fn of(candidates: &[u16], lights: &[LightProps], brick: Bounds) -> Self {
        const SAMPLES: usize = 6;
        let (per_size, samples) = (brick.size().recip(), candidates.len().min(SAMPLES));
        let (mut shares, mut shares_over_radii) = (0.0, 0.0);
        for sample in 0..samples {
            let reach = Reach::new(&lights[usize::from(candidates[sample * candidates.len() / samples])]);
            let share = (reach.bounds.intersection(brick).size() * per_size).min(Vec3A::ONE).element_product() + 1e-9;
            shares += share;
            shares_over_radii += share / reach.radius();
        }
        Self { share: shares / samples as f32, radius: shares / shares_over_radii }
    }
}

/// Roughly how many pixels a brick's surfaces cover.
pub(super) fn pixels(brick: &Brick, view: &View) -> f32 {
    let bounds = brick.bounds();
    let offset = bounds.centre() - view.eye;
    // Between the nearest point and the middle, since the near part of a large brick counts for most.
    let distance_squared = (bounds.distance_squared(view.eye) * offset.length_squared()).sqrt();
    let areas = brick.areas.min(bounds.size().yzx() * bounds.size().zxy() * 2.0);
    let facing_area = areas.dot(offset.normalize_or(Vec3A::ONE).abs());
    (facing_area * view.focal_length * view.focal_length / distance_squared).min(view.width * view.height)
}

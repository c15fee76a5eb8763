//! Where there is something to light, as boxes. Clusters are laid only there.

use super::lattice::Lattice;
use crate::blocks::GRIDS;
use crate::geometry::Bounds;
use glam::Vec3A;

/// The grid for surfaces that are not flat.
pub(super) const BULKY: usize = GRIDS - 1;
/// With more boxes than this in a grid, neighbours share one, so that clustering does not grow with the objects.
const MOST_BOXES: usize = 2048;

/// The grid that a surface within `bounds` belongs to: the axis that it is flat along, or [`BULKY`].
#[inline]
pub(crate) fn grid_for(bounds: &Bounds) -> usize {
    let size = bounds.size();
    let middle = size.element_sum() - size.min_element() - size.max_element();
    if 16.0 * size.min_element() < middle { size.min_position() } else { BULKY }
}

#[derive(Default)]
pub(crate) struct Surfaces {
    pub(super) by_grid: [Vec<Bounds>; GRIDS],
}

impl Surfaces {
    pub fn clear(&mut self) {
        self.by_grid.iter_mut().for_each(Vec::clear);
    }

    /// Call [`Surfaces::merge_crowds`] after the last.
    #[inline]
    pub fn add(&mut self, grid: usize, bounds: Bounds) {
        self.by_grid[grid].push(bounds);
    }

    /// Makes sure that a surface that has moved lies in a box. Returns whether that took a new one.
    pub fn cover(&mut self, grid: usize, bounds: Bounds) -> bool {
        let is_covered = self.by_grid[grid].iter().any(|known| known.contains(&bounds));
        if !is_covered {
            // What has moved is likely to move on, and a roomy box spares the next frames a new one.
            self.add(grid, Bounds::around(bounds.centre(), bounds.size() * 1.5).union(bounds));
        }
        !is_covered
    }

    /// Where a grid has too many boxes, puts one box round the small ones that lie close together.
    pub fn merge_crowds(&mut self) {
        for boxes in self.by_grid.iter_mut().filter(|boxes| boxes.len() > MOST_BOXES) {
            let bins = bins_for(boxes.iter().fold(Bounds::EMPTY, |all, &bounds| all.union(bounds)));
            let mut merged = vec![Bounds::EMPTY; bins.count() as usize];
            let small = bins.step.max_element();
            boxes.retain(|bounds| {
                let is_small = bounds.size().max_element() <= small;
                if is_small {
                    let bin = &mut merged[bins.number_at(bounds.centre())];
                    *bin = bin.union(*bounds);
                }
                !is_small
            });
            boxes.extend(merged.into_iter().filter(|bounds| !bounds.is_empty()));
        }
    }
}

/// Cubes, at most half as many as [`MOST_BOXES`].
fn bins_for(region: Bounds) -> Lattice {
    let most = (MOST_BOXES / 2) as f32;
    let mut side = (region.size().max_element() / most).max(f32::MIN_POSITIVE);
    loop {
        let bins = Lattice::new(region, Vec3A::splat(side), most);
        if bins.count() <= most {
            return bins;
        }
        side *= 1.25;
    }
}

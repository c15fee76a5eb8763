//! The fine level: one brick's cells, and the list of lights in each.

use super::Reach;
use super::lattice::Lattice;
use crate::geometry::Bounds;
use glam::{Vec3A, Vec3Swizzles};

/// Cells along one side of a brick: what ten bits can count.
const MOST_CELLS_A_SIDE: f32 = 1023.0;

/// Cuts `bounds` into at most about `count` cubes, none smaller than `finest`. A thin side is not cut.
pub(super) fn divide(bounds: Bounds, count: f32, finest: f32) -> Lattice {
    let size = bounds.size();
    let (longest, count) = (size.max_element().max(f32::MIN_POSITIVE), count.max(1.0));
    let shape = size / longest;
    let widest_face = (shape * shape.yzx()).max_element();
    let share = (1.0 / count).max((widest_face / count).sqrt()).max((shape.element_product() / count).powf(1.0 / 3.0));
    let counts = (size / (share * longest).max(finest)).round();
    Lattice::new(bounds, counts.max(Vec3A::ONE).min(Vec3A::splat(MOST_CELLS_A_SIDE)))
}

/// The cells of one row that one light reaches. A sphere and a cone are convex, so there are no gaps.
#[derive(Clone, Copy)]
struct Run {
    first: u32,
    length: u16,
    light: u16,
}

#[derive(Default)]
pub(super) struct CellFiller {
    runs: Vec<Run>,
    /// For each cell: first the change in its count from the cell before, then where its next entry goes.
    points: Vec<u32>,
    spots: Vec<u32>,
}

impl CellFiller {
    /// Appends the cells to `cells` and their lights to `lists`, unless that would take `lists` past `limit`.
    /// `lights` are places in `reaches`, with all point lights before any spot.
    pub fn fill(
        &mut self,
        lattice: &Lattice,
        (lights, reaches): (&[u16], &[Reach]),
        cells: &mut Vec<[u32; 4]>,
        lists: &mut Vec<u16>,
        limit: usize,
    ) -> bool {
        // Long rows are less work, so they run along the longer of X and Z.
        let mirror = lattice.counts.z > lattice.counts.x;
        let turn = |vector: Vec3A| if mirror { vector.zyx() } else { vector };
        let Lattice { corner, counts, step, per_metre } = *lattice;
        let lattice =
            Lattice { corner: turn(corner), counts: turn(counts), step: turn(step), per_metre: turn(per_metre) };

        self.runs.clear();
        let mut point_runs = 0;
        for reach in lights.iter().map(|&light| &reaches[light as usize]) {
            self.add_runs(&lattice, &if mirror { reach.mirrored() } else { *reach });
            point_runs = if reach.is_spot { point_runs } else { self.runs.len() };
        }
        let (point_runs, spot_runs) = self.runs.split_at(point_runs);
        let entries =
            count(point_runs, &mut self.points, lattice.len()) + count(spot_runs, &mut self.spots, lattice.len());
        if lists.len() as u64 + entries > limit as u64 {
            return false;
        }

        let (mut end, mut points, mut spots) = (lists.len() as u32, 0u32, 0u32);
        cells.extend(self.points.iter_mut().zip(&mut self.spots).take(lattice.len()).map(|(point, spot)| {
            (points, spots) = (points.wrapping_add(*point), spots.wrapping_add(*spot));
            (*point, *spot) = (end, end + points);
            end += points + spots;
            [*point, *spot, end, 0]
        }));
        lists.resize(end as usize, 0);
        scatter(point_runs, &mut self.points, lists);
        scatter(spot_runs, &mut self.spots, lists);
        true
    }

    fn add_runs(&mut self, lattice: &Lattice, reach: &Reach) {
        let (first, last) = (lattice.box_at(reach.bounds.min), lattice.box_at(reach.bounds.max));
        let (centre, step) = (reach.position - lattice.corner, lattice.step);
        let (wide, deep) = (lattice.counts.x as u32, lattice.counts.z as u32);
        let (centre_x, cell_radius) = (centre.x * lattice.per_metre.x, step.length() * 0.5);
        let gap = |cell: u32, centre: f32, step: f32| {
            let gap = (centre - (cell as f32 + 0.5) * step).abs() - 0.5 * step;
            if gap > 0.0 { gap } else { 0.0 }
        };
        for y in first.y as u32..last.y as u32 + 1 {
            let left = reach.range * reach.range - gap(y, centre.y, step.y).powi(2);
            for z in first.z as u32..last.z as u32 + 1 {
                let half_squared = left - gap(z, centre.z, step.z).powi(2);
                if half_squared < 0.0 {
                    continue;
                }
                let half = half_squared.sqrt() * lattice.per_metre.x;
                let mut start = ((centre_x - half) as u32).max(first.x as u32);
                let mut end = ((centre_x + half + 1.0) as u32).min(last.x as u32 + 1);
                if reach.is_spot {
                    let middle = |x: u32| lattice.corner + (Vec3A::new(x as f32, y as f32, z as f32) + 0.5) * step;
                    while start < end && !reach.cone_touches(middle(start), cell_radius) {
                        start += 1;
                    }
                    while start + 1 < end && !reach.cone_touches(middle(end - 1), cell_radius) {
                        end -= 1;
                    }
                }
                if start < end {
                    let first = (y * deep + z) * wide + start;
                    self.runs.push(Run { first, length: (end - start) as u16, light: reach.index });
                }
            }
        }
    }
}

/// Notes where each run starts and stops, and returns their total length.
fn count(runs: &[Run], changes: &mut Vec<u32>, cells: usize) -> u64 {
    changes.clear();
    changes.resize(cells + 1, 0);
    runs.iter().fold(0, |total, &Run { first, length, .. }| {
        let (first, end) = (first as usize, first as usize + length as usize);
        changes[first] = changes[first].wrapping_add(1);
        changes[end] = changes[end].wrapping_sub(1);
        total + u64::from(length)
    })
}

fn scatter(runs: &[Run], next: &mut [u32], lists: &mut [u16]) {
    for run in runs {
        for next in &mut next[run.first as usize..][..run.length as usize] {
            lists[*next as usize] = run.light;
            *next += 1;
        }
    }
}

//! The fine level: one brick's cells, and the list of lights in each.
//!
//! This is the main thread's hottest code, and the npm package is optimised for size, so its loops are plain.

use super::lattice::{Lattice, whole_numbers, within};
use super::{ENTRIES_PER_TEXEL, Reach};
use glam::{Vec3A, Vec3Swizzles, Vec4};

/// The cells of one row that one light reaches. A sphere and a cone are convex, so there are no gaps.
#[derive(Clone, Copy, Default)]
struct Run {
    first: u32,
    length: u16,
    light: u16,
}

#[derive(Default)]
pub(super) struct CellFiller {
    /// Only those before `run_count` are this brick's.
    runs: Vec<Run>,
    run_count: usize,
    /// For each cell, for its point lights and its spots: first the change in their count from the cell before,
    /// then where their next entry goes.
    tallies: Vec<[u32; 2]>,
}

impl CellFiller {
    /// Appends the cells to `cells`, and writes their lights to `lists` from `start`. Returns where they end, or
    /// `None` if that is past `limit`. `lights` are places in `reaches`, with all point lights before any spot.
    pub fn fill(
        &mut self,
        lattice: &Lattice,
        (lights, reaches): (&[u16], &[Reach]),
        cells: &mut Vec<[u32; 4]>,
        (lists, start): (&mut Vec<u16>, usize),
        limit: usize,
    ) -> Option<usize> {
        // Long rows are less work, so they run along the longer of X and Z.
        let mirror = lattice.counts.z > lattice.counts.x;
        let turn = |vector: Vec3A| if mirror { vector.zyx() } else { vector };
        let Lattice { corner, counts, step, per_metre } = *lattice;
        let lattice =
            Lattice { corner: turn(corner), counts: turn(counts), step: turn(step), per_metre: turn(per_metre) };

        self.tallies.clear();
        self.tallies.resize(lattice.len() + 1, [0; 2]);
        self.run_count = 0;
        let mut point_runs = 0;
        for &light in lights {
            let reach = &reaches[light as usize];
            if mirror {
                self.add_runs(&lattice, &reach.mirrored())
            } else {
                self.add_runs(&lattice, reach)
            }
            point_runs = if reach.is_spot { point_runs } else { self.run_count };
        }

        let (mut end, mut points, mut spots) = (start as u32, 0u32, 0u32);
        cells.reserve(lattice.len());
        for tally in &mut self.tallies[..lattice.len()] {
            (points, spots) = (points.wrapping_add(tally[0]), spots.wrapping_add(tally[1]));
            // The shader takes a texel of point lights at a time.
            end = end.next_multiple_of(ENTRIES_PER_TEXEL as u32);
            *tally = [end, end + points];
            end += points + spots;
            cells.push([tally[0], tally[1], end, 0]);
            if end as usize > limit {
                return None;
            }
        }
        if lists.len() < end as usize {
            lists.resize(end as usize, 0);
        }
        let (point_runs, spot_runs) = self.runs[..self.run_count].split_at(point_runs);
        scatter::<0>(point_runs, &mut self.tallies, lists);
        scatter::<1>(spot_runs, &mut self.tallies, lists);
        Some(end as usize)
    }

    #[inline(never)]
    fn add_runs(&mut self, lattice: &Lattice, reach: &Reach) {
        let Lattice { corner, counts, step, per_metre } = *lattice;
        let range = reach.range_within(corner, step * counts);
        let first = lattice.box_at(reach.bounds.min.max(reach.position - range));
        let end = lattice.box_at(reach.bounds.max.min(reach.position + range)) + 1.0;
        let room = self.run_count + (end - first).max(Vec3A::ZERO).yz().element_product() as usize + 4;
        if self.runs.len() < room {
            self.runs.resize(2 * room, Run::default());
        }
        let (runs, tallies, mut count) = (&mut self.runs[..], &mut self.tallies[..], self.run_count);
        // In cells, from the middle of the first.
        let centre = (reach.position - corner) * per_metre - 0.5;
        let gap_squared = |cell: Vec4, centre: f32, step: f32| {
            let gap = ((cell - centre).abs() - 0.5).max(Vec4::ZERO) * step;
            gap * gap
        };
        let (kind, cell_radius) = (usize::from(reach.is_spot), step.length() * 0.5);

        let mut y = first.y;
        while y < end.y {
            let left = range * range - gap_squared(Vec4::splat(y), centre.y, step.y);
            // Four rows at a time.
            let mut z = first.z + Vec4::new(0.0, 1.0, 2.0, 3.0);
            while z.x < end.z {
                let half_squared = left - gap_squared(z, centre.z, step.z);
                let half = half_squared.max(Vec4::ZERO).sqrt() * per_metre.x;
                let mut from = within((centre.x + 0.5 - half).floor(), Vec4::splat(first.x), Vec4::splat(end.x));
                let to = within((centre.x + 1.5 + half).floor(), from, Vec4::splat(end.x));
                let mut to = Vec4::select(half_squared.cmpge(Vec4::ZERO) & z.cmplt(Vec4::splat(end.z)), to, from);
                if reach.is_spot {
                    let (off_y, off_z) = (Vec4::splat((y - centre.y) * step.y), (z - centre.z) * step.z);
                    loop {
                        let head = reach.cone_misses((from - centre.x) * step.x, off_y, off_z, cell_radius);
                        let tail = reach.cone_misses((to - 1.0 - centre.x) * step.x, off_y, off_z, cell_radius);
                        let (head, tail) = (head & from.cmplt(to), tail & from.cmplt(to - 1.0));
                        if !(head | tail).any() {
                            break;
                        }
                        (from, to) = (Vec4::select(head, from + 1.0, from), Vec4::select(tail, to - 1.0, to));
                    }
                }
                let row = (y * counts.z + z.min(Vec4::splat(end.z - 1.0))) * counts.x;
                let (from, to) = (whole_numbers(row + from), whole_numbers(row + to));
                // An empty run is written over by the next, since a branch here could not be predicted.
                let mut lane = 0;
                while lane < 4 {
                    let (from, to) = (from[lane], to[lane]);
                    tallies[from as usize][kind] = tallies[from as usize][kind].wrapping_add(1);
                    tallies[to as usize][kind] = tallies[to as usize][kind].wrapping_sub(1);
                    runs[count] = Run { first: from, length: (to - from) as u16, light: reach.index };
                    count += usize::from(from < to);
                    lane += 1;
                }
                z += 4.0;
            }
            y += 1.0;
        }
        self.run_count = count;
    }
}

#[inline(never)]
fn scatter<const KIND: usize>(runs: &[Run], next: &mut [[u32; 2]], lists: &mut [u16]) {
    for run in runs {
        for next in &mut next[run.first as usize..run.first as usize + run.length as usize] {
            let next = &mut next[KIND];
            lists[*next as usize] = run.light;
            *next += 1;
        }
    }
}

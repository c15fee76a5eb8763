//! Finds the cells that lights reach, a row of each of four lights at a time.
//!
//! This is the main thread's hottest code, and the npm package is optimised for size, so its loops are plain.

use super::Reach;
use super::lanes::{roots, side_by_side, whole_numbers, within};
use super::lattice::Lattice;
use super::reach::Cones;
use glam::{Vec3A, Vec3Swizzles, Vec4};

/// The cells of one row that one light reaches. A sphere and a cone are convex, so there are no gaps.
#[derive(Clone, Copy, Default)]
pub(super) struct Run {
    /// A spot's cells are numbered from `spots_from`.
    pub first: u32,
    pub length: u16,
    pub light: u16,
}

#[derive(Default)]
pub(super) struct RunFinder {
    /// Only those before `count` are this brick's.
    runs: Vec<Run>,
    count: usize,
    /// Four lights, one by one. As locals, they would be cleared through a slow call.
    centres: [Vec4; 4],
    firsts: [Vec4; 4],
    ends: [Vec4; 4],
    axes: [Vec4; 4],
}

impl RunFinder {
    /// The runs of `lights`, which are places in `reaches`.
    pub fn find(
        &mut self,
        lattice: &Lattice,
        lights: &[u16],
        reaches: (&[Reach], &[u16]),
        spots_from: usize,
    ) -> &[Run] {
        self.count = 0;
        for four in lights.chunks(4) {
            self.add(lattice, four, reaches, spots_from as f32);
        }
        &self.runs[..self.count]
    }

    #[inline(never)]
    fn add(&mut self, lattice: &Lattice, four: &[u16], (reaches, indices): (&[Reach], &[u16]), spots_from: f32) {
        let Lattice { corner, counts, step, per_metre } = *lattice;
        let Self { centres, firsts, ends, axes, .. } = self;
        let (mut lights, mut lane) = ([0; 4], 0);
        while lane < four.len().min(4) {
            let reach = &reaches[four[lane] as usize];
            let range = reach.range_within(corner, step * counts);
            let first = lattice.box_at(reach.bounds.min.max(reach.position - range));
            let end = lattice.box_at(reach.bounds.max.min(reach.position + range)) + 1.0;
            // In cells, from the middle of the first.
            centres[lane] = ((reach.position - corner) * per_metre - 0.5).extend(range * range);
            firsts[lane] = first.extend(if reach.is_spot { spots_from } else { 0.0 });
            (ends[lane], axes[lane]) = (end.extend(reach.sin), reach.axis.extend(reach.cos));
            lights[lane] = indices[four[lane] as usize];
            lane += 1;
        }

        // Long rows are less work, so they run along the longer of X and Z.
        let mirror = counts.z > counts.x;
        let turn = |vector: Vec3A| if mirror { vector.zyx() } else { vector };
        let (counts, step, per_metre) = (turn(counts), turn(step), turn(per_metre));
        let [centre_x, centre_y, centre_z, range_squared] = side_by_side(centres, mirror);
        let [first_x, mut y, first_z, numbered_from] = side_by_side(firsts, mirror);
        let [end_x, end_y, end_z, sin] = side_by_side(ends, mirror);
        // A lane with no light has no rows.
        let end_y = Vec4::select(Vec4::new(0.0, 1.0, 2.0, 3.0).cmplt(Vec4::splat(lane as f32)), end_y, y);
        let [axis_x, axis_y, axis_z, cos] = side_by_side(axes, mirror);
        let cones = Cones { axis_x, axis_y, axis_z, cos, sin };
        let (any_spots, cell_radius) = (numbered_from.cmpgt(Vec4::ZERO).any(), step.length() * 0.5);
        let gap_squared = |cells: Vec4, step: f32| {
            let gap = (cells.abs() - 0.5).max(Vec4::ZERO) * step;
            gap * gap
        };

        let rows = (end_y - y).max(Vec4::ZERO) * (end_z - first_z).max(Vec4::ONE);
        let room = self.count + rows.element_sum() as usize + 4;
        if self.runs.len() < room {
            self.runs.resize(2 * room, Run::default());
        }
        let (runs, mut count, mut z) = (&mut self.runs[..], self.count, first_z);
        while y.cmplt(end_y).any() {
            let (off_y, off_z) = (y - centre_y, z - centre_z);
            let half_squared = range_squared - gap_squared(off_y, step.y) - gap_squared(off_z, step.z);
            let half = roots(half_squared.max(Vec4::ZERO)) * per_metre.x;
            let mut from = within((centre_x + 0.5 - half).floor(), first_x, end_x);
            let to = within((centre_x + 1.5 + half).floor(), from, end_x);
            let mut to = Vec4::select(half_squared.cmpge(Vec4::ZERO) & y.cmplt(end_y), to, from);
            if any_spots {
                let (off_y, off_z) = (off_y * step.y, off_z * step.z);
                loop {
                    let head = cones.miss((from - centre_x) * step.x, off_y, off_z, cell_radius) & from.cmplt(to);
                    let last = to - 1.0;
                    let tail = cones.miss((last - centre_x) * step.x, off_y, off_z, cell_radius) & from.cmplt(last);
                    if !(head | tail).any() {
                        break;
                    }
                    (from, to) = (Vec4::select(head, from + 1.0, from), Vec4::select(tail, last, to));
                }
            }
            let first = whole_numbers((y * counts.z + z) * counts.x + numbered_from + from);
            let length = whole_numbers(to - from);
            // An empty run is written over by the next, since a branch here could not be predicted.
            let room = &mut runs[count..count + 4];
            let mut kept = 0;
            macro_rules! keep {
                ($($lane:literal)*) => {$(
                    room[kept] = Run { first: first[$lane], length: length[$lane] as u16, light: lights[$lane] };
                    kept += usize::from(length[$lane] > 0);
                )*};
            }
            keep!(0 1 2 3);
            count += kept;
            let more = (z + 1.0).cmplt(end_z);
            (z, y) = (Vec4::select(more, z + 1.0, first_z), Vec4::select(more, y, y + 1.0));
        }
        self.count = count;
    }
}

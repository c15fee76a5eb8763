//! The fine level: one brick's cells, and the list of lights in each.

use super::lattice::Lattice;
use super::runs::{Run, RunFinder};
use super::{ENTRIES_PER_TEXEL, Reach};
use bytemuck::cast;
use wide::i32x4;

#[derive(Default)]
pub(super) struct CellFiller {
    runs: RunFinder,
    /// For each cell's point lights, and then for each cell's spots: first the change in their count from the cell
    /// before, then where their next entry goes.
    tallies: Vec<u32>,
}

impl CellFiller {
    /// Appends the cells to `cells`, and writes their lights to `lists` from `start`. Returns where they end, or
    /// `None` if that is past `limit`. `lights` are places in `reaches`.
    pub fn fill(
        &mut self,
        lattice: &Lattice,
        (lights, reaches, indices): (&[u16], &[Reach], &[u16]),
        cells: &mut Vec<[u32; 4]>,
        (lists, start): (&mut Vec<u16>, usize),
        limit: usize,
    ) -> Option<usize> {
        let (count, first_cell) = (lattice.len(), cells.len());
        let runs = self.runs.find(lattice, lights, (reaches, indices), count + 1);
        self.tallies.clear();
        // With room for `scatter` to read past the last cell.
        self.tallies.resize(2 * (count + 1) + 4, 0);
        tally(runs, &mut self.tallies);
        cells.resize(first_cell + count, [0; 4]);
        let end = allot(&mut self.tallies, &mut cells[first_cell..], start as u32, limit as u32)? as usize;
        if lists.len() <= end {
            lists.resize(end + 1, 0);
        }
        scatter(runs, &mut self.tallies, lists);
        Some(end)
    }
}

#[inline(never)]
fn tally(runs: &[Run], changes: &mut [u32]) {
    for run in runs {
        let (first, end) = (run.first as usize, run.first as usize + run.length as usize);
        changes[first] = changes[first].wrapping_add(1);
        changes[end] = changes[end].wrapping_sub(1);
    }
}

/// Gives each cell its stretch of the lists.
#[inline(never)]
fn allot(tallies: &mut [u32], cells: &mut [[u32; 4]], mut end: u32, limit: u32) -> Option<u32> {
    let (of_points, of_spots) = tallies.split_at_mut(cells.len() + 1);
    let (mut points, mut spots, mut cell) = (0u32, 0u32, 0);
    while cell < cells.len() && end <= limit {
        (points, spots) = (points.wrapping_add(of_points[cell]), spots.wrapping_add(of_spots[cell]));
        // The shader takes a texel of point lights at a time.
        let start = end.next_multiple_of(ENTRIES_PER_TEXEL as u32);
        end = start + points + spots;
        (of_points[cell], of_spots[cell], cells[cell]) = (start, start + points, [start, start + points, end, 0]);
        cell += 1;
    }
    (end <= limit).then_some(end)
}

/// Four cells at a time. Those past a run's end write to the last entry, which is in no list.
#[inline(never)]
fn scatter(runs: &[Run], next: &mut [u32], lists: &mut [u16]) {
    // `i32x4::splat` stays a call in a build for size.
    let all = |number: usize| i32x4::new([number as i32, number as i32, number as i32, number as i32]);
    let (spare, lanes) = (all(lists.len() - 1), i32x4::new([0, 1, 2, 3]));
    for &Run { first, length, light } in runs {
        let (mut cell, end) = (first as usize, first as usize + length as usize);
        while cell < end {
            let Some(four) = next[cell..].first_chunk_mut::<4>() else { return };
            let (places, inside): (i32x4, _) = (cast(*four), all(end - cell).simd_gt(lanes));
            // True is -1.
            *four = cast(places - inside);
            let [a, b, c, d]: [u32; 4] = cast(inside.bitselect(places, spare));
            (lists[a as usize], lists[b as usize], lists[c as usize], lists[d as usize]) = (light, light, light, light);
            cell += 4;
        }
    }
}

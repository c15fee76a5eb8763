//! A bounding volume hierarchy with no pointers: things in a row, a box round every eight, and so on upwards.
//!
//! ```text
//! levels[1]   |               0               |       1       |
//! levels[0]   | 0 | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 |10 |11 |
//! things      0   8   16  ...
//! ```
//!
//! It is right for any order of the things, and quick when neighbours in the row are neighbours in space.

use super::Bounds;
use std::ops::Range;

/// Boxes or things under one box. A power of two, so that [`spatial_order`] cuts where the boxes do.
const FAN_OUT: usize = 8;

#[derive(Clone, Debug, Default)]
pub(super) struct Bvh {
    count: usize,
    /// The last has one box, or none if there are no things.
    levels: Vec<Vec<Bounds>>,
}

/// Gives the box around the thing at a place in the row.
type BoundsAt<'a> = &'a dyn Fn(usize) -> Bounds;

impl Bvh {
    pub fn new(count: usize, bounds_at: BoundsAt) -> Self {
        let mut bvh = Self { count, levels: Vec::new() };
        while bvh.levels.last().is_none_or(|top| top.len() > 1) {
            let level = bvh.levels.len();
            let nodes = 0..bvh.width_below(level).div_ceil(FAN_OUT);
            bvh.levels.push(nodes.map(|node| bvh.measure(level, node, bounds_at)).collect());
        }
        bvh
    }

    pub fn len(&self) -> usize {
        self.count
    }

    /// Around everything.
    pub fn bounds(&self) -> Bounds {
        self.levels.last().and_then(|top| top.first().copied()).unwrap_or(Bounds::EMPTY)
    }

    /// The summed sizes of the lowest boxes. It grows as neighbours in the row drift apart.
    pub fn looseness(&self) -> f32 {
        let leaves = self.levels.first().into_iter().flatten().filter(|leaf| !leaf.is_empty());
        leaves.map(|leaf| leaf.size().element_sum()).sum()
    }

    /// Fits the boxes above a thing that has moved.
    pub fn refit(&mut self, place: usize, bounds_at: BoundsAt) {
        let mut node = place;
        for level in 0..self.levels.len() {
            node /= FAN_OUT;
            self.levels[level][node] = self.measure(level, node, bounds_at);
        }
    }

    /// Calls `visit` with the place of each thing whose boxes all pass `test`.
    pub fn search(&self, test: &dyn Fn(&Bounds) -> bool, visit: &mut dyn FnMut(usize)) {
        if self.count > 0 {
            self.search_under(self.levels.len() - 1, 0, test, visit);
        }
    }

    fn search_under(&self, level: usize, node: usize, test: &dyn Fn(&Bounds) -> bool, visit: &mut dyn FnMut(usize)) {
        let bounds = &self.levels[level][node];
        if bounds.is_empty() || !test(bounds) {
            return;
        }
        for child in self.children(level, node) {
            if level == 0 { visit(child) } else { self.search_under(level - 1, child, test, visit) }
        }
    }

    fn measure(&self, level: usize, node: usize, bounds_at: BoundsAt) -> Bounds {
        let mut bounds = Bounds::EMPTY;
        for child in self.children(level, node) {
            bounds = bounds.union(if level == 0 { bounds_at(child) } else { self.levels[level - 1][child] });
        }
        bounds
    }

    fn children(&self, level: usize, node: usize) -> Range<usize> {
        node * FAN_OUT..self.width_below(level).min((node + 1) * FAN_OUT)
    }

    fn width_below(&self, level: usize) -> usize {
        if level == 0 { self.count } else { self.levels[level - 1].len() }
    }
}

#[derive(Clone, Copy)]
struct Centre {
    at: [f32; 3],
    number: u32,
}

/// The numbers of `count` things, in an order that makes a quick [`Bvh`].
pub(super) fn spatial_order(count: usize, bounds_of: BoundsAt) -> Vec<u32> {
    let centre = |number| Centre { at: bounds_of(number).centre().into(), number: number as u32 };
    let mut centres: Vec<_> = (0..count).map(centre).collect();
    cut_in_two(&mut centres);
    centres.iter().map(|centre| centre.number).collect()
}

/// Across the longest axis, again and again. Going by rank, not by distance, keeps a far outlier from mattering.
fn cut_in_two(centres: &mut [Centre]) {
    if centres.len() <= FAN_OUT {
        return;
    }
    // A sample finds the longest axis well enough.
    let sample = centres.iter().step_by(centres.len().div_ceil(32));
    let spread = sample.fold(Bounds::EMPTY, |spread, centre| spread.union(Bounds::point(centre.at.into())));
    let (axis, cut) = (spread.size().max_position(), centres.len().next_power_of_two() / 2);
    centres.select_nth_unstable_by(cut, |a, b| a.at[axis].total_cmp(&b.at[axis]));
    let (low, high) = centres.split_at_mut(cut);
    cut_in_two(low);
    cut_in_two(high);
}

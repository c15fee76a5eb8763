//! A spatial index of boxes that come, move and go.

use super::Bounds;
use super::bvh::{Bvh, spatial_order};

/// Boxes by number. Set any of them, call [`BoxIndex::settle`], and then search.
#[derive(Default)]
pub(crate) struct BoxIndex {
    /// In the tree's order, each with its number. One that is gone is empty, and keeps its place.
    row: Vec<(Bounds, u32)>,
    /// Each number's place in `row`.
    places: Vec<u32>,
    tree: Bvh,
    /// The places whose boxes were set since the tree was fitted.
    unfitted: Vec<usize>,
    /// How many were set since the order was last judged.
    moves: usize,
    /// That of the tree when it was last sorted.
    best_looseness: f32,
}

impl BoxIndex {
    /// Adds or moves a box, or removes it if `bounds` is empty. Numbers should be small: each up to it takes room.
    pub fn set(&mut self, number: usize, bounds: Bounds) {
        // In long steps, since the tree is made anew for each.
        if number >= self.places.len() {
            let numbers = self.places.len() as u32..(number + 1 + number / 4) as u32;
            self.row.extend(numbers.clone().map(|number| (Bounds::EMPTY, number)));
            self.places.extend(numbers);
        }
        let place = self.places[number] as usize;
        self.row[place].0 = bounds;
        self.unfitted.push(place);
    }

    /// Brings the tree up to date. Its order stays until the boxes have drifted far from it.
    pub fn settle(&mut self) {
        /// Past one in this many, fitting the whole tree is quicker than fitting the boxes above each.
        const FEW: usize = 32;
        if self.unfitted.is_empty() {
            return;
        }
        let bounds_at = &|place: usize| self.row[place].0;
        if self.tree.len() != self.row.len() || self.unfitted.len() * FEW > self.row.len() {
            self.tree = Bvh::new(self.row.len(), bounds_at);
        } else {
            self.unfitted.iter().for_each(|&place| self.tree.refit(place, bounds_at));
        }
        self.moves += self.unfitted.len();
        self.unfitted.clear();
        if self.moves * 4 > self.row.len() {
            self.moves = 0;
            if self.tree.looseness() > 2.0 * self.best_looseness {
                self.sort();
            }
        }
    }

    fn sort(&mut self) {
        let (present, gone): (Vec<_>, Vec<_>) = self.row.iter().copied().partition(|(bounds, _)| !bounds.is_empty());
        let order = spatial_order(present.len(), &|at| present[at].0);
        self.row = order.iter().map(|&at| present[at as usize]).chain(gone).collect();
        for (place, &(_, number)) in (0..).zip(&self.row) {
            self.places[number as usize] = place;
        }
        self.tree = Bvh::new(self.row.len(), &|place| self.row[place].0);
        self.best_looseness = self.tree.looseness();
    }

    /// Around all the boxes.
    pub fn bounds(&self) -> Bounds {
        self.tree.bounds()
    }

    /// Calls `visit` with the number of each box that passes `test`, which must also pass any box around such a one.
    pub fn search(&self, test: &dyn Fn(&Bounds) -> bool, visit: &mut dyn FnMut(usize, &Bounds)) {
        self.tree.search(test, &mut |place| {
            let (bounds, number) = &self.row[place];
            if !bounds.is_empty() && test(bounds) {
                visit(*number as usize, bounds);
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::Vec3A;

    #[test]
    fn a_search_finds_what_a_scan_does_however_boxes_come_move_and_go() {
        let random = &mut fastrand::Rng::with_seed(1);
        let some_box = |random: &mut fastrand::Rng, size: f32| {
            let mut vector = || Vec3A::new(random.f32(), random.f32(), random.f32());
            Bounds::around(vector() * 100.0, vector() * size)
        };
        let (mut index, mut boxes, mut found_in_all) = (BoxIndex::default(), vec![Bounds::EMPTY; 3000], 0);
        for round in 0..300 {
            for _ in 0..[1, 3, 40, 900][random.usize(..4)] {
                let number = random.usize(..10 * (round + 1));
                boxes[number] = if random.u8(..5) == 0 { Bounds::EMPTY } else { some_box(random, 3.0) };
                index.set(number, boxes[number]);
            }
            index.settle();
            let region = some_box(random, 30.0);
            let touches = |bounds: &Bounds| !bounds.intersection(region).is_empty();
            let mut found = Vec::new();
            index.search(&touches, &mut |number, _| found.push(number));
            found.sort_unstable();
            assert_eq!(found, Vec::from_iter((0..boxes.len()).filter(|&number| touches(&boxes[number]))));
            assert_eq!(index.bounds(), boxes.iter().copied().fold(Bounds::EMPTY, Bounds::union));
            found_in_all += found.len();
        }
        assert!(found_in_all > 3000);
    }
}

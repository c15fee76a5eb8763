//! The coarse level: which bricks hold a surface in view, and which lights may reach that surface.

use super::in_view::LightsInView;
use crate::geometry::Bounds;
use crate::lighting::lattice::Lattice;
use crate::lighting::{Reach, View};
use glam::{Vec3A, Vec3Swizzles};
use std::ops::Range;

/// In one grid, so that all grids' can be numbered in 16 bits.
const MOST_BRICKS: f32 = 16_000.0;
/// Bricks that a light or a surface may overlap, on average, before bricks are made larger.
const OVERLAPS_EACH: usize = 12;
/// Overlaps that are affordable however few lights and surfaces there are.
const FREE_OVERLAPS: usize = 4096;

#[derive(Clone, Copy, Default)]
pub(super) struct Brick {
    /// Around the surfaces in it. Empty if there are none, or none in view.
    surface: Bounds,
    /// Around its candidates.
    lit: Bounds,
    /// The area of its surfaces' boxes, seen along each axis.
    pub areas: Vec3A,
    /// In the lists.
    pub first_candidate: u32,
    pub points: u32,
    pub spots: u32,
}

impl Brick {
    /// What its cells must cover.
    pub fn bounds(&self) -> Bounds {
        self.surface.intersection(self.lit)
    }

    /// In the lists.
    pub fn candidates(&self) -> Range<usize> {
        self.first_candidate as usize..(self.first_candidate + self.points + self.spots) as usize
    }
}

/// A light that may reach a brick.
#[derive(Clone, Copy, Default)]
struct Pair {
    /// Twice the brick's number, plus one for a spot.
    list: u16,
    light: u16,
}

#[derive(Default)]
pub(super) struct Grid {
    /// Those at its sides go on outwards without end.
    pub lattice: Lattice,
    /// None if nothing is lit.
    pub bricks: Vec<Brick>,
    /// Only the first `pair_count` are in use. The rest stay, so that the next frame need not fill them.
    pairs: Vec<Pair>,
    pair_count: usize,
    /// For each brick, where its next point light goes and where its next spot does.
    cursors: Vec<u32>,
}

impl Grid {
    /// Sorts the lights into bricks around `surfaces`. They are of about `size`, or larger where those would be too
    /// many, or would need more than `most_texels`.
    pub fn build(&mut self, surfaces: &[Bounds], lights: &LightsInView, size: Vec3A, view: &View, most_texels: usize) {
        self.bricks.clear();
        self.pair_count = 0;
        let all = surfaces.iter().fold(Bounds::EMPTY, |all, &surface| all.union(surface));
        // The GPU works out positions with its own rounding, so every box grows by more than that.
        let lit = all.intersection(lights.bounds);
        let largest_coordinate = lit.min.abs().max(lit.max.abs()).max(view.eye.abs()).max_element();
        let margin = largest_coordinate * 1e-6 + size.max_element().min(all.size().max_element()) * 1e-3;
        let mut region = all.grown(margin).intersection(lights.bounds);
        if surfaces.is_empty() || region.is_empty() {
            return;
        }

        let most_bricks = MOST_BRICKS.min((4 * lights.lights.len() + 256) as f32);
        let mut size = size.max(Vec3A::splat(f32::MIN_POSITIVE));
        if Lattice::new(region, size, f32::MAX).count() > most_bricks {
            // One far-reaching light over a vast ground must not cost all the others their small bricks.
            region = Some(region.intersection(lights.core())).filter(|core| !core.is_empty()).unwrap_or(region);
            size = size.max(region.size() / most_bricks);
        }
        let most_overlaps = OVERLAPS_EACH * lights.lights.len() + FREE_OVERLAPS;
        loop {
            self.lattice = Lattice::new(region, size, most_bricks);
            let fits = self.lattice.count() <= most_bricks
                && self.add_surfaces(surfaces, margin, view, most_overlaps + OVERLAPS_EACH * surfaces.len())
                && self.add_lights(lights, most_overlaps)
                && super::texels_needed(self.bricks.len(), self.pair_count) <= most_texels;
            if fits {
                return;
            }
            size *= 1.5;
        }
    }

    /// Starts the bricks afresh. Gives up, and returns false, past `most_overlaps`.
    fn add_surfaces(&mut self, surfaces: &[Bounds], margin: f32, view: &View, most_overlaps: usize) -> bool {
        self.bricks.clear();
        self.bricks.resize(self.lattice.count() as usize, Brick::default());
        let mut overlaps = 0;
        for surface in surfaces.iter().map(|surface| surface.grown(margin)) {
            overlaps += self.lattice.for_each_in(&surface, |number| {
                let inside = surface.intersection(self.lattice.space_of(number).grown(margin));
                if !inside.is_empty() {
                    let brick = &mut self.bricks[number];
                    brick.surface = brick.surface.union(inside);
                    brick.areas += inside.size().yzx() * inside.size().zxy();
                }
            });
            if overlaps > most_overlaps {
                return false;
            }
        }
        for brick in &mut self.bricks {
            if !brick.surface.is_empty() && !view.frustum.may_see(&brick.surface) {
                brick.surface = Bounds::EMPTY;
            }
        }
        true
    }

    /// The main thread's hottest loop. Gives up, and returns false, past `most_overlaps`.
    #[inline(never)]
    fn add_lights(&mut self, lights: &LightsInView, most_overlaps: usize) -> bool {
        // Room for one light more than may be, so that the loop need never ask for any.
        self.pairs.resize(self.pairs.len().max(most_overlaps + self.bricks.len()), Pair::default());
        let (bricks, pairs, lattice) = (&mut self.bricks[..], &mut self.pairs[..], self.lattice);
        let (mut overlaps, mut kept) = (0, 0);
        for light in &lights.lights {
            let reach = &light.reach;
            overlaps += lattice.for_each_in(&reach.bounds, |number| {
                let brick = &mut bricks[number];
                if reach.may_touch(&brick.surface) {
                    brick.lit = brick.lit.union(reach.bounds);
                    brick.points += u32::from(!reach.is_spot);
                    brick.spots += u32::from(reach.is_spot);
                    pairs[kept] = Pair { list: 2 * number as u16 + u16::from(reach.is_spot), light: light.index };
                    kept += 1;
                }
            });
            if overlaps > most_overlaps {
                return false;
            }
        }
        self.pair_count = kept;
        true
    }

    /// Whether each brick that `reach` may touch lists this light, and has cells wherever it shines there.
    pub fn holds(&self, reach: &Reach, light: u16, lists: &[u16], surfaces: &[Bounds]) -> bool {
        if self.bricks.is_empty() {
            return !surfaces.iter().any(|surface| reach.may_touch(surface));
        }
        let mut holds = true;
        self.lattice.for_each_in(&reach.bounds, |number| {
            let brick = &self.bricks[number];
            holds &= !reach.may_touch(&brick.surface)
                || brick.lit.contains(&brick.surface.intersection(reach.bounds))
                    && lists[brick.candidates()].contains(&light);
        });
        holds
    }

    /// Appends each brick's candidates, by a counting sort.
    #[inline(never)]
    pub fn list_candidates(&mut self, lists: &mut Vec<u16>) {
        let mut end = lists.len() as u32;
        self.cursors.clear();
        for brick in &mut self.bricks {
            brick.first_candidate = end;
            self.cursors.push(end);
            self.cursors.push(end + brick.points);
            end += brick.points + brick.spots;
        }
        lists.resize(end as usize, 0);
        let (lists, cursors) = (&mut lists[..], &mut self.cursors[..]);
        for pair in &self.pairs[..self.pair_count] {
            let cursor = &mut cursors[usize::from(pair.list)];
            lists[*cursor as usize] = pair.light;
            *cursor += 1;
        }
    }
}

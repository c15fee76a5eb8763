//! Finds what the camera sees, and the order to draw it in.

use super::batches::{Batches, Instance};
use crate::Camera;
use crate::blocks::GRIDS;
use crate::cull::Sight;
use crate::geometry::Bounds;
use crate::scene::AlphaMode;
use std::ops::Range;

/// Instances of one batch that lie side by side in an instance buffer.
#[derive(Clone)]
pub(super) struct Run {
    pub batch: u32,
    pub instances: Range<usize>,
}

/// Bits of a sort key that hold a place in a list.
const PLACE_BITS: u32 = 24;

pub(super) fn sort_key(rank: u64, place: usize) -> u64 {
    rank << PLACE_BITS | place as u64
}

fn place_of(key: u64) -> usize {
    (key & ((1 << PLACE_BITS) - 1)) as usize
}

/// Sorts `keys`, and appends the instances that they name, with a run for each stretch of one batch.
pub(super) fn append_sorted(keys: &mut [u64], batches: &Batches, instances: &mut Vec<Instance>, runs: &mut Vec<Run>) {
    keys.sort_unstable();
    let first = runs.len();
    for placed in keys.iter().map(|&key| &batches.placed[place_of(key)]) {
        match runs[first..].last_mut() {
            Some(run) if run.batch == placed.batch => run.instances.end += 1,
            _ => runs.push(Run { batch: placed.batch, instances: instances.len()..instances.len() + 1 }),
        }
        instances.push(placed.instance);
    }
}

#[derive(Default)]
pub(super) struct Visible {
    pub instances: Vec<Instance>,
    /// Solid ones by program and then front to back; after them, blended ones back to front.
    pub runs: Vec<Run>,
    /// The boxes around lit surfaces, for each grid.
    pub surfaces: [Vec<Bounds>; GRIDS],
    /// Of the nearest and furthest lit surface.
    pub depths: (f32, f32),
    solid: Vec<u64>,
    blended: Vec<u64>,
    unordered: Vec<Run>,
    /// For each batch, how deep its frontmost instance ends.
    fronts: Vec<f32>,
}

impl Visible {
    pub fn rebuild(&mut self, batches: &Batches, camera: &Camera, aspect: f32, sight: &Sight) {
        self.surfaces.iter_mut().for_each(Vec::clear);
        self.solid.clear();
        self.blended.clear();
        self.fronts.clear();
        self.fronts.resize(batches.batches.len(), f32::MAX);
        let forward = -camera.axes().z_axis;
        let (eye_depth, corner_cosine) =
            (sight.eye.dot(forward), (1.0 + camera.half_height().powi(2) * (1.0 + aspect * aspect)).sqrt().recip());
        let (mut nearest, mut furthest) = (camera.far, camera.near);
        for (place, placed) in
            batches.placed.iter().enumerate().filter(|(_, placed)| sight.frustum.may_see(&placed.bounds))
        {
            let (front, back) = placed.bounds.along(forward);
            let (front, back) = (front - eye_depth, (back - eye_depth).max(0.0));
            let material = &batches.batches[placed.batch as usize].material;
            if !material.unlit {
                nearest = nearest.min(front.max(placed.bounds.distance_squared(sight.eye).sqrt() * corner_cosine));
                furthest = furthest.max(back);
                self.surfaces[placed.instance.grid as usize].push(placed.bounds);
            }
            // A positive float's bits sort as it does. Going by an object's back puts floors and walls last.
            if material.alpha_mode == AlphaMode::Blend {
                self.blended.push(sort_key((!((front + back) / 2.0).max(0.0).to_bits()).into(), place));
            } else {
                self.solid.push(sort_key(u64::from(placed.batch) << 16 | u64::from(back.to_bits() >> 15), place));
                self.fronts[placed.batch as usize] = self.fronts[placed.batch as usize].min(back);
            }
        }
        self.depths = (nearest.max(camera.near), furthest.min(camera.far));

        self.instances.clear();
        self.unordered.clear();
        append_sorted(&mut self.solid, batches, &mut self.instances, &mut self.unordered);
        self.order_solid_runs(batches);
        append_sorted(&mut self.blended, batches, &mut self.instances, &mut self.runs);
    }

    fn order_solid_runs(&mut self, batches: &Batches) {
        self.solid.clear();
        self.solid.extend(self.unordered.iter().enumerate().map(|(place, run)| {
            let batch = &batches.batches[run.batch as usize];
            let flags = [batch.material.alpha_mode == AlphaMode::Mask, batch.material.unlit, batch.key.vertex_colors];
            let program =
                flags.into_iter().fold(0, |bits, flag| bits << 1 | u64::from(flag)) << 8 | u64::from(batch.key.maps);
            sort_key(program << 24 | u64::from(self.fronts[run.batch as usize].to_bits() >> 8), place)
        }));
        self.solid.sort_unstable();
        self.runs.clear();
        self.runs.extend(self.solid.iter().map(|&key| self.unordered[place_of(key)].clone()));
    }
}

//! The point and spot lights that may shine on what the camera sees.

use crate::LightKind;
use crate::blocks::LightProps;
use crate::geometry::Bounds;
use crate::lighting::{Reach, View};
use crate::rank::Rank;

pub(super) struct LightInView {
    pub reach: Reach,
    /// Its place in the light buffer.
    pub index: u16,
}

#[derive(Default)]
pub(super) struct LightsInView {
    pub lights: Vec<LightInView>,
    /// Around all that they reach.
    pub bounds: Bounds,
    pub typical_radius: f32,
}

impl LightsInView {
    /// Takes each light with its place in the buffer. Appends the places of the directional ones to `suns`.
    #[inline(never)]
    pub fn gather<'a>(
        &mut self,
        lights: impl Iterator<Item = (usize, &'a LightProps)>,
        view: &View,
        suns: &mut Vec<u16>,
    ) {
        self.lights.clear();
        let (mut bounds, mut summed_bits) = (Bounds::EMPTY, 0);
        for (index, light) in lights {
            if light.kind == LightKind::Directional as i32 {
                suns.push(index as u16);
                continue;
            }
            let reach = Reach::new(light);
            if view.frustum.may_see(&reach.bounds) {
                bounds = bounds.union(reach.bounds);
                summed_bits += u64::from(reach.radius().to_bits());
                self.lights.push(LightInView { reach, index: index as u16 });
            }
        }
        self.bounds = bounds;
        // A float's bits are close to its logarithm, so this is a geometric mean, which outliers barely move.
        self.typical_radius = f32::from_bits((summed_bits / self.lights.len().max(1) as u64) as u32);
    }

    /// A roomy box around all but the few lights that are much larger than the rest, or lie far from them.
    pub fn core(&self) -> Bounds {
        const SAMPLES: usize = 128;
        let sample = || self.lights.iter().step_by(self.lights.len().div_ceil(SAMPLES)).map(|light| light.reach.bounds);
        let middle = sample().map(|bounds| bounds.centre()).sum::<glam::Vec3A>() / sample().count() as f32;
        let by_distance =
            |(at, bounds): (usize, Bounds)| Rank::lowest_first(bounds.union(Bounds::point(middle)).radius(), 0, at);
        let mut ranks: Vec<_> = sample().enumerate().map(by_distance).collect();
        Rank::sort(&mut ranks);
        let nearest =
            ranks[..ranks.len() - ranks.len() / 16].iter().filter_map(|rank| sample().nth(rank.item as usize));
        let core = nearest.fold(Bounds::EMPTY, Bounds::union);
        Bounds::around(core.centre(), core.size())
    }
}

//! Gives lights their place in the shadow atlas, and says which maps must be drawn again.

mod atlas;
mod slots;
mod views;

pub(crate) use atlas::{ATLAS_SIDE, Slot, Tile};
pub(crate) use views::MapView;

use crate::blocks::{CASCADES, LightProps, SunBlock};
use crate::cull::{Reach, Sight};
use crate::geometry::{Bounds, Frustum};
use crate::scene::{Id, Table};
use crate::{Camera, Light, LightKind};
use slots::Claim;
use std::ops::Range;
use views::Cascades;

/// Texels round the edge of a tile that only the filter reads, so that no seam shows and nothing bleeds in.
pub(crate) const MARGIN: u32 = 2;
/// The cosine of the widest spot that gets one map, just over 60 degrees. A wider one gets six.
pub(crate) const WIDEST_SPOT: f32 = 0.499;
/// The square of the sine of the narrowest view that a spot's map takes.
pub(crate) const NARROWEST_SPOT: f32 = 0.0001;
/// A lamp's reach over its near plane: four millimetres to a kilometre.
pub(crate) const DEPTH_RATIO: u32 = 1 << 18;

/// Something that blocks light.
#[derive(Clone, Copy)]
pub(crate) struct Caster {
    pub bounds: Bounds,
    /// Changes when its shadow would.
    pub stamp: u64,
    /// The caller's number for it.
    pub number: u32,
}

/// All that shadows depend on, but the lights.
pub(crate) struct Stage<'a> {
    pub casters: &'a [Caster],
    /// Around the casters.
    pub bounds: Bounds,
    /// Changes when any caster does.
    pub revision: u64,
    pub camera: &'a Camera,
    pub sight: &'a Sight,
    pub aspect: f32,
    /// Of the nearest and furthest surface in view.
    pub depths: (f32, f32),
}

/// A map that must be drawn.
pub(crate) struct StaleMap {
    pub tile: Tile,
    pub view: MapView,
    /// In [`Shadows::casters`].
    pub casters: Range<usize>,
}

pub(crate) struct Shadows {
    /// The layers that the atlas needs. It only grows, and is empty again when it does.
    pub layers: u32,
    pub suns: SunBlock,
    pub stale: Vec<StaleMap>,
    /// The numbers of the stale maps' casters.
    pub casters: Vec<u32>,
    claims: Table<Id<Light>, Claim>,
    near: Vec<Caster>,
}

impl Default for Shadows {
    fn default() -> Self {
        let (stale, casters, claims, near) = Default::default();
        Self { layers: 0, suns: bytemuck::Zeroable::zeroed(), stale, casters, claims, near }
    }
}

/// Folds `words` into a running hash.
pub(crate) fn stamp(seed: u64, words: &[u32]) -> u64 {
    words.iter().fold(seed, |hash, &word| (hash ^ u64::from(word)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29))
}

impl Shadows {
    /// Writes the shadow fields of the `asking` lights, given with their places in `lights`, and finds the stale maps.
    pub fn plan(&mut self, asking: &[(Id<Light>, usize)], lights: &mut [LightProps], stage: &Stage) {
        let mut claims = Vec::new();
        for &(id, index) in asking {
            (lights[index].shadow_slot, lights[index].shadow_near) = (0, 0.0);
            claims.extend(claim(id, index, &mut lights[index], stage));
        }
        slots::assign(&mut claims, &self.claims);
        let last_layers = claims.iter().filter_map(|claim| claim.slot).map(|slot| slot.tile(slot.count - 1).layer);
        let layers = last_layers.max().unwrap_or(0) + 1;
        let emptied = layers > self.layers;
        self.layers = self.layers.max(layers);

        let mut suns = 0;
        for claim in &mut claims {
            if emptied {
                (claim.checked, claim.shown) = (0, [0; 6]);
            }
            let Some(slot) = claim.slot else { continue };
            let light = &mut lights[claim.index];
            light.shadow_slot = slot.packed(if claim.is_sun { suns } else { 0 });
            if claim.is_sun {
                let cascades = Cascades::new(light, slot, stage.bounds, stage.camera, stage.aspect, stage.depths);
                self.suns.maps[suns * (CASCADES + 1)..][..=CASCADES].copy_from_slice(&cascades.rows(stage.sight.eye));
                suns += 1;
                self.check(claim, slot, None, stage, &|face| cascades.view(face as usize));
            } else {
                let reach = Reach::new(claim.index, light);
                self.check(claim, slot, Some(reach), stage, &|face| Some(views::lamp_view(light, slot, face)));
            }
        }
        self.remember(&claims);
    }

    /// Whether a light is in view, but found no room.
    pub fn refused(&self, id: Id<Light>) -> bool {
        self.claims.get(&id).is_some_and(|claim| claim.slot.is_none())
    }

    /// Makes every map stale.
    pub fn forget(&mut self) {
        self.claims.values_mut().for_each(|claim| (claim.checked, claim.shown) = (0, [0; 6]));
    }

    fn remember(&mut self, claims: &[Claim]) {
        // In the order of the buffer, which is that of the ids, so that each lands at the table's end.
        let mut order: Vec<u64> =
            (0..).zip(claims).map(|(number, claim)| (claim.index as u64) << 32 | number).collect();
        order.sort_unstable();
        self.claims = Table::default();
        for claim in order.iter().map(|&key| claims[key as u32 as usize]) {
            self.claims.insert(claim.id, claim);
        }
    }

    /// Notes each of a light's maps that no longer shows what it should.
    fn check(
        &mut self,
        claim: &mut Claim,
        slot: Slot,
        reach: Option<Reach>,
        stage: &Stage,
        view: &dyn Fn(u32) -> Option<MapView>,
    ) {
        let view_stamp = |seed, view: MapView| {
            let seed = stamp(seed, bytemuck::cast_slice(&view.eye.to_array()));
            stamp(seed, bytemuck::cast_slice(view.clip_from_offset.as_ref()))
        };
        let lit = reach.map_or([0.0; 5], |reach| [reach.range, reach.cos, reach.axis.x, reach.axis.y, reach.axis.z]);
        let checked =
            (0..slot.count).filter_map(view).fold(stamp(stage.revision, bytemuck::cast_slice(&lit)), view_stamp);
        if std::mem::replace(&mut claim.checked, checked) == checked {
            return;
        }
        self.near.clear();
        self.near
            .extend(stage.casters.iter().filter(|caster| reach.is_none_or(|reach| reach.may_touch(&caster.bounds))));
        for face in 0..slot.count {
            let Some(view) = view(face) else { continue };
            let (frustum, first) = (Frustum::new(view.eye, &view.clip_from_offset), self.casters.len());
            let mut shown = 1u64;
            for caster in self.near.iter().filter(|caster| frustum.may_see(&caster.bounds)) {
                shown = shown.wrapping_add(caster.stamp);
                self.casters.push(caster.number);
            }
            // An empty map is the same from anywhere.
            let shown = if self.casters.len() > first { view_stamp(shown, view) } else { shown };
            if std::mem::replace(&mut claim.shown[face as usize], shown) == shown {
                self.casters.truncate(first);
            } else {
                self.stale.push(StaleMap { tile: slot.tile(face), view, casters: first..self.casters.len() });
            }
        }
    }
}

/// What a light asks of the atlas, unless nothing of its shadow could show. Also sets its near plane.
fn claim(id: Id<Light>, index: usize, light: &mut LightProps, stage: &Stage) -> Option<Claim> {
    let (sight, faces) = (stage.sight, views::faces(light));
    let (height, brightness) =
        ((sight.pixels / stage.aspect).sqrt(), glam::Vec3A::from(light.color).max_element() * light.intensity);
    if stage.casters.is_empty() {
        return None;
    }
    if light.kind == LightKind::Directional as i32 {
        // Above any lamp, since it reaches every pixel.
        return Some(Claim::new(
            id,
            index,
            true,
            faces,
            (1.2 * height).max(1024.0),
            1e30 + 1e20 * brightness.min(1e17),
        ));
    }
    let reach = Reach::new(index, light);
    let blocked = reach.bounds.intersection(stage.bounds);
    if !sight.frustum.may_see(&reach.bounds) || blocked.is_empty() {
        return None;
    }
    let furthest = (blocked.min - reach.position).abs().max((blocked.max - reach.position).abs()).length();
    light.shadow_near = views::round_up(furthest.min(reach.range), 1.0) / DEPTH_RATIO as f32;
    let radius = reach.radius();
    let pixels =
        (2.0 * radius * sight.focal_length / reach.bounds.centre().distance(sight.eye).max(radius)).min(4.0 * height);
    let [constant, linear, quadratic] = light.attenuation;
    let halfway = brightness / (constant + (linear + quadratic * reach.range / 2.0) * reach.range / 2.0).max(0.0001);
    Some(Claim::new(id, index, false, faces, pixels, pixels * pixels * halfway.min(1.0)))
}

//! Shadow maps for all lights, in one atlas. A frame takes three steps:
//!
//! 1. `claims`: each light in view says how large a map it could use, and how much it matters.
//! 2. `slots`: the atlas is shared out among them.
//! 3. `maps`: each map is drawn again as far as it is out of date.
//!
//! `shaders/shadow_maps.glsl` is the reader.

mod atlas;
mod claims;
mod maps;
mod projection;
mod slots;

pub(crate) use atlas::{ATLAS_SIDE, Rect};
pub(crate) use maps::{Casters, Redraws};
pub(crate) use projection::{DEPTH_RATIO, MARGIN, MapView, NARROWEST_SPOT, WIDEST_SPOT};

use super::{DepthRange, LightBuffer, View};
use crate::blocks::SunBlock;
use crate::geometry::Bounds;
use claims::Claim;
use maps::Maps;
use projection::{Cascades, Lamp, Projection};
use rustc_hash::FxHashMap;

/// All that decides the lights' slots and projections, but the lights.
#[derive(Clone, Copy, PartialEq)]
struct Setting {
    view: View,
    /// Of the lit surfaces in view.
    receivers: DepthRange,
    /// Around the casters.
    casters: Bounds,
}

#[derive(Default)]
pub(crate) struct Shadows {
    /// The layers that the atlas needs. It only grows, and is empty again when it does.
    pub layers: u32,
    pub suns: Option<SunBlock>,
    /// What this frame must draw.
    pub redraws: Redraws,
    /// The ids of the lights in view that found no room, in the order of the buffer.
    pub refused: Vec<u64>,
    /// The last ones, by the light's id.
    claims: FxHashMap<u64, Claim>,
    /// Of each light that has a slot.
    maps: Vec<Maps>,
    setting: Option<Setting>,
}

impl Shadows {
    /// Tells the lights where their maps lie, and finds what must be drawn.
    pub fn update(&mut self, lights: &mut LightBuffer, casters: &Casters, view: &View, receivers: DepthRange) {
        let setting = Setting { view: *view, receivers, casters: casters.index.bounds() };
        if lights.changes.bytes || lights.changes.requests || self.setting != Some(setting) {
            self.share_out(lights, &setting);
            self.setting = Some(setting);
        }
        self.redraws.clear();
        for maps in &mut self.maps {
            maps.refresh(casters, &mut self.redraws);
        }
    }

    /// Has every map drawn again, and nothing held on to.
    pub fn forget(&mut self) {
        *self = Self { layers: self.layers, ..Self::default() };
    }

    fn share_out(&mut self, lights: &mut LightBuffer, setting: &Setting) {
        let claim = |request| Claim::new(request, &lights.lights()[request.index], setting.casters, &setting.view);
        let mut claims: Vec<_> = lights.requests().iter().copied().filter_map(claim).collect();
        slots::assign(&mut claims, &self.claims);

        let layers = claims.iter().filter_map(|claim| claim.slot).map(|slot| slot.last_layer() + 1).max();
        if layers.unwrap_or(1) > self.layers {
            self.layers = layers.unwrap_or(1);
            self.maps.clear();
        }
        let (old_claims, old_maps) = (std::mem::take(&mut self.claims), std::mem::take(&mut self.maps));
        self.claims.extend(claims.iter().map(|claim| (claim.request.id, *claim)));
        self.refused.clear();

        let (mut sun_block, mut suns) = (bytemuck::Zeroable::zeroed(), 0);
        for place in 0..lights.requests().len() {
            let request = lights.requests()[place];
            let claim = self.claims.get_mut(&request.id);
            let is_in_view = claim.is_some();
            let Some((slot, claim)) = claim.and_then(|claim| Some((claim.slot?, claim))) else {
                self.refused.extend(is_in_view.then_some(request.id));
                lights.set_shadow(request.index, 0, 0.0);
                continue;
            };
            let light = lights.lights()[request.index];
            let projection = if claim.is_sun {
                let cascades = Cascades::new(&light, slot, setting.casters, &setting.view, setting.receivers);
                cascades.write(&mut sun_block, suns, setting.view.eye);
                lights.set_shadow(request.index, slot.packed(suns), 0.0);
                suns += 1;
                Projection::Sun(cascades)
            } else {
                lights.set_shadow(request.index, slot.packed(0), claim.near);
                Projection::Lamp(Lamp::new(&light, claim.near, slot))
            };
            let old = old_claims.get(&request.id).and_then(|old| old_maps.get(old.maps?));
            claim.maps = Some(self.maps.len());
            self.maps.push(Maps::new(slot, projection, old));
        }
        self.suns = Some(sun_block);
    }
}

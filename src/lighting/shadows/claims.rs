//! What a light asks of the atlas.

use super::atlas::{ATLAS_SIDE, SMALLEST_LEVEL, Slot};
use super::projection::{DEPTH_RATIO, face_count, round_up};
use crate::LightKind;
use crate::blocks::LightProps;
use crate::geometry::Bounds;
use crate::lighting::buffer::ShadowRequest;
use crate::lighting::{Reach, View};
use glam::Vec3A;

/// The smallest tile that a light asks for, 128 texels a side. Only a full atlas gives it less.
pub(super) const SMALLEST_ASKED: u32 = SMALLEST_LEVEL - 1;

/// A light in view that asks for a shadow, and what it was given.
#[derive(Clone, Copy)]
pub(super) struct Claim {
    pub request: ShadowRequest,
    pub is_sun: bool,
    /// The tiles that it needs.
    pub faces: u32,
    /// A lamp's near plane.
    pub near: f32,
    /// The level whose texels would be the size of pixels. It need not be whole.
    pub ideal_level: f32,
    /// From the eye, in doublings of a metre. `None` for a sun.
    pub distance: Option<f32>,
    /// The level that it is to get.
    pub level: u32,
    /// Its level in the last frame, if little has changed since.
    pub steady_level: Option<u32>,
    /// The higher, the later it loses its shadow.
    pub importance: f32,
    pub slot: Option<Slot>,
    /// With a slot, its place in the list of maps.
    pub maps: Option<usize>,
}

impl Claim {
    /// `None` if nothing of its shadow could show. `casters` is the box around all of them.
    pub fn new(request: ShadowRequest, light: &LightProps, casters: Bounds, view: &View) -> Option<Self> {
        let is_sun = light.kind == LightKind::Directional as i32;
        let Need { texels, importance, near } = match is_sun {
            _ if casters.is_empty() => return None,
            true => Need::of_sun(light, view),
            false => Need::of_lamp(light, casters, view)?,
        };
        let faces = face_count(light);
        // Six whole layers would be the whole atlas.
        let largest_level = if faces == 6 { 1.0 } else { 0.0 };
        let ideal_level = (ATLAS_SIDE as f32 / texels).log2().max(largest_level).min(SMALLEST_ASKED as f32);
        let distance = (!is_sun).then(|| view.eye.distance(light.position.into()).max(view.near).log2());
        let (level, steady_level, slot, maps) = Default::default();
        Some(Self { request, is_sun, faces, near, ideal_level, distance, level, steady_level, importance, slot, maps })
    }
}

struct Need {
    /// How many a side it could use.
    texels: f32,
    importance: f32,
    near: f32,
}

impl Need {
    fn of_sun(sun: &LightProps, view: &View) -> Self {
        // Above any lamp, since it reaches every pixel.
        let importance = 1e30 + 1e20 * brightness(sun).min(1e17);
        Self { texels: (1.2 * view.height).max(1024.0), importance, near: 0.0 }
    }

    fn of_lamp(lamp: &LightProps, casters: Bounds, view: &View) -> Option<Self> {
        let reach = Reach::new(lamp);
        let in_reach = reach.bounds.intersection(casters);
        if !view.frustum.may_see(&reach.bounds) || in_reach.is_empty() {
            return None;
        }
        let furthest = (in_reach.min - reach.position).abs().max((in_reach.max - reach.position).abs()).length();
        let near = round_up(furthest.min(reach.range), 1.0) / DEPTH_RATIO as f32;

        let distance = reach.bounds.centre().distance(view.eye).max(reach.radius());
        let pixels_across = (2.0 * reach.radius() * view.focal_length / distance).min(4.0 * view.height);
        let ([constant, linear, quadratic], halfway) = (lamp.attenuation, reach.range / 2.0);
        let light_halfway = brightness(lamp) / (constant + (linear + quadratic * halfway) * halfway).max(0.0001);
        Some(Self { texels: pixels_across, importance: pixels_across * pixels_across * light_halfway.min(1.0), near })
    }
}

fn brightness(light: &LightProps) -> f32 {
    Vec3A::from(light.color).max_element() * light.intensity
}

//! What each shadow map looks at. `shaders/shadow.glsl` reads the maps with the same projections.

use super::{DEPTH_RATIO, MARGIN, NARROWEST_SPOT, Slot, WIDEST_SPOT};
use crate::blocks::{CASCADES, LightProps};
use crate::geometry::Bounds;
use crate::{Camera, LightKind};
use glam::{Mat3A, Mat4, Vec3A, Vec4};

/// The view of one map.
#[derive(Clone, Copy)]
pub(crate) struct MapView {
    pub eye: Vec3A,
    pub clip_from_offset: Mat4,
    /// One over the distance that a lamp's depths run to. 0 for a sun.
    pub over_reach: f32,
}

/// The tiles that a light needs.
pub(super) fn faces(light: &LightProps) -> u32 {
    match light.kind {
        kind if kind == LightKind::Directional as i32 => CASCADES as u32,
        kind if kind == LightKind::Spot as i32 && light.outer_cutoff > WIDEST_SPOT => 1,
        _ => 6,
    }
}

/// Two unit vectors across `axis`, and the axis.
fn frame_along(axis: Vec3A) -> Mat3A {
    let right = if axis.y.abs() < 0.9 { Vec3A::new(axis.z, 0.0, -axis.x) } else { Vec3A::new(0.0, -axis.z, axis.y) };
    Mat3A::from_cols(right.normalize(), axis.cross(right.normalize()), axis)
}

/// The share of a tile that lies within its margin.
fn inside(slot: Slot) -> f32 {
    1.0 - 2.0 * MARGIN as f32 / slot.side() as f32
}

/// Rounds up to one of `steps` values per doubling, so that small changes change nothing.
pub(super) fn round_up(value: f32, steps: f32) -> f32 {
    ((value.max(1e-20).log2() * steps).ceil() / steps).exp2()
}

/// One face of a point or spot light, with no far plane.
pub(super) fn lamp_view(light: &LightProps, slot: Slot, face: u32) -> MapView {
    let (frame, zoom) = if slot.count == 1 {
        let cos = light.outer_cutoff;
        (frame_along(light.normed_cone_direction.into()), cos / (1.0 - cos * cos).max(NARROWEST_SPOT).sqrt())
    } else {
        let axis = |turns: u32| Vec3A::AXES[((face / 2 + turns) % 3) as usize];
        (Mat3A::from_cols(axis(1), axis(2), axis(0) * if face.is_multiple_of(2) { 1.0 } else { -1.0 }), 1.0)
    };
    let zoom = zoom * inside(slot);
    let clip_from_frame =
        Mat4::from_cols(Vec4::X * zoom, Vec4::Y * zoom, Vec4::Z + Vec4::W, Vec4::Z * (-2.0 * light.shadow_near));
    let over_reach = 1.0 / (light.shadow_near * DEPTH_RATIO as f32);
    MapView {
        eye: light.position.into(),
        over_reach,
        clip_from_offset: clip_from_frame * Mat4::from_mat3a(frame.transpose()),
    }
}

/// A sun's maps: squares round ever longer slices of the view. Their sizes move in steps and their centres by
/// whole texels, so that edges do not shimmer.
pub(super) struct Cascades {
    frame: Mat3A,
    maps: [Cascade; CASCADES],
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Cascade {
    /// The middle of the map's near plane.
    eye: Vec3A,
    /// One over half its width, and one over its depth.
    zoom: f32,
    per_depth: f32,
}

impl Cascades {
    /// `depths` are those of the nearest and furthest surface in view.
    pub fn new(sun: &LightProps, slot: Slot, world: Bounds, camera: &Camera, aspect: f32, depths: (f32, f32)) -> Self {
        let frame = frame_along(sun.normed_direction.into());
        let casters = world.transformed(&glam::Affine3A { matrix3: frame.transpose(), translation: Vec3A::ZERO });
        let whole = round_up(casters.size().truncate().max_element() / 2.0, 4.0);
        let far = round_up(depths.1, 2.0);
        let near = round_up(depths.0.max(far / 65_536.0), 1.0).min(far) / 2.0;
        let split = |cascade: usize| near * (far / near).powf(cascade as f32 / CASCADES as f32);
        let spread = camera.half_height().powi(2) * (1.0 + aspect * aspect);

        let mut maps = [Cascade::default(); CASCADES];
        for (cascade, map) in maps.iter_mut().enumerate() {
            let (from, to) = (split(cascade), split(cascade + 1));
            let middle = ((from + to) / 2.0 * (1.0 + spread)).min(to);
            let radius = ((to - middle).powi(2) + to * to * spread).sqrt();
            let centre = frame.transpose() * (Vec3A::from(camera.position) - camera.axes().z_axis * middle);
            let (centre, radius) = if radius < whole { (centre, radius) } else { (casters.centre(), whole) };
            // Three margins: for the filter, for the lift off the surface, and for the step to a whole texel.
            let half_width = radius / (3.0 * inside(slot) - 2.0);
            let texel = 2.0 * half_width / slot.side() as f32;
            let centre = (centre / texel).round() * texel;
            // Depths span only where the map's column runs through the casters, which keeps them fine on a vast ground.
            let (through, way) = (frame * centre.with_z(0.0), frame.z_axis + 1e-20);
            let margin = 1.5 * half_width;
            let (low, high) = ((world.min - margin - through) / way, (world.max + margin - through) / way);
            let first = low.min(high).max_element().max(casters.min.z).min(casters.max.z);
            let last = low.max(high).min_element().min(casters.max.z);
            // No finer than the far corners of a caster are rounded.
            let span = round_up((last - first).max(radius).max(whole / 8.0), 1.0);
            let eye = frame * centre.with_z(((first / span).floor() - 1.0) * span);
            *map = Cascade { eye, zoom: 1.0 / half_width, per_depth: 0.25 / span };
        }
        Self { frame, maps }
    }

    /// As [`SunBlock`](crate::blocks::SunBlock) holds them.
    pub fn rows(&self, camera: Vec3A) -> [[f32; 4]; CASCADES + 1] {
        const { assert!(CASCADES <= 4, "their depths share one row") };
        let mut rows = [[0.0; 4]; CASCADES + 1];
        for (cascade, map) in self.maps.iter().enumerate() {
            rows[cascade] = (self.frame.transpose() * (map.eye - camera)).extend(map.zoom).into();
            rows[CASCADES][cascade] = map.per_depth;
        }
        rows
    }

    /// `None` for a cascade that is the same as the one before, and so is never read.
    pub fn view(&self, cascade: usize) -> Option<MapView> {
        let map @ Cascade { eye, zoom, per_depth } = self.maps[cascade];
        if cascade > 0 && self.maps[cascade - 1] == map {
            return None;
        }
        let clip_from_frame =
            Mat4::from_cols(Vec4::X * zoom, Vec4::Y * zoom, Vec4::Z * 2.0 * per_depth, Vec4::W - Vec4::Z);
        let clip_from_offset = clip_from_frame * Mat4::from_mat3a(self.frame.transpose());
        Some(MapView { eye, clip_from_offset, over_reach: 0.0 })
    }
}

//! Readies a scene for a picture: frames it, lights it, and meters the light.

mod exposure;
mod framing;
mod illuminance;
mod rig;
mod surfaces;

use super::{Light, LightKind, Scene};
use glam::Vec3A;

impl Scene {
    /// The exposure, unless it is 0 and so cannot be made up for.
    fn usable_exposure(&self) -> f32 {
        if self.environment.exposure > 0.0 { self.environment.exposure } else { 1.0 }
    }
}

/// How much of a surface shows from `way`: its normal's length times the cosine, or 0 for a back that is not drawn.
fn facing(normal: Vec3A, way: Vec3A, both_sides: bool) -> f32 {
    if both_sides { normal.dot(way).abs() } else { normal.dot(way).max(0.0) }
}

/// What reaches a point from a light, shadows aside.
struct Arrival {
    /// On a surface that faces the light.
    light: Vec3A,
    towards_light: Vec3A,
    distance: f32,
}

impl Light {
    /// As if from a point, and with no cookie.
    fn arrival(&self, scene: &Scene, point: Vec3A) -> Arrival {
        let axis = self.direction();
        let (way, distance) = match self.kind {
            LightKind::Directional => (axis, f32::MAX),
            _ => (point - Vec3A::from(self.position)).normalize_and_length(),
        };
        let mut share = self.falloff(distance) * self.cone(way.dot(axis));
        let profile = self.profile.as_ref().filter(|_| self.kind != LightKind::Directional);
        if let Some(profile) = profile.and_then(|name| scene.profiles.get(name)) {
            let vertical = way.cross(axis).length().atan2(way.dot(axis));
            let right = if self.mirrored { -self.right() } else { self.right() };
            let horizontal = way.dot(self.right().cross(axis)).atan2(way.dot(right));
            share *= profile.candela(vertical.to_degrees(), horizontal.to_degrees()) / profile.peak_candela();
            share *= profile.tilt_factor(self.tilt());
        }
        Arrival { light: Vec3A::from(self.color.0) * (self.intensity * share), towards_light: -way, distance }
    }
}

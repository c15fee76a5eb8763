//! The lines that show a light's direction, range and cone.

use crate::{Light, LightKind};
use glam::Vec3A;
use std::f32::consts::TAU;

/// Appends pairs of points.
pub(super) fn outline(light: &Light, lines: &mut Vec<[f32; 3]>) {
    let (position, target, axis) = (Vec3A::from(light.position), Vec3A::from(light.target), light.direction());
    // A circle round `axis`, with a line from each of `spokes` of its points to where `far_end` puts it.
    let mut circle = |centre: Vec3A, axis: Vec3A, radius: f32, spokes: u32, far_end: &dyn Fn(Vec3A) -> Vec3A| {
        const STEPS: u32 = 64;
        let (right, up) = axis.any_orthonormal_pair();
        let point = |step: u32| {
            let (sin, cos) = (TAU * step as f32 / STEPS as f32).sin_cos();
            centre + (right * cos + up * sin) * radius
        };
        let mut line = |from: Vec3A, to: Vec3A| lines.extend_from_slice(&[from.into(), to.into()]);
        (0..STEPS).for_each(|step| line(point(step), point(step + 1)));
        (0..spokes).map(|spoke| point(spoke * STEPS / spokes)).for_each(|point| line(point, far_end(point)));
    };
    match light.kind {
        LightKind::Point => Vec3A::AXES.into_iter().for_each(|axis| circle(position, axis, light.range, 0, &|end| end)),
        LightKind::Directional => {
            circle(position, axis, position.distance(target) / 16.0, 4, &|point| {
                point.lerp(point + target - position, 0.3)
            });
        }
        LightKind::Spot => {
            // At the target, where the pool of light is, and again where the light ends.
            let to_target = position.distance(target) / light.cutoffs().1.max(1e-3);
            for (angle, length, spokes) in [
                (light.outer_angle, light.range, 4),
                (light.outer_angle, to_target.min(light.range), 0),
                (light.inner_angle(), to_target.min(light.range), 0),
            ] {
                let (sin, cos) = angle.to_radians().sin_cos();
                circle(position + axis * (cos * length), axis, sin * length, spokes, &|_| position);
            }
        }
    }
    if light.kind != LightKind::Point {
        lines.extend_from_slice(&[light.position, light.target]);
    }
}

//! A dot for each light, and the lines that show one light's direction, range and cone.

use super::Display;
use super::stream::Stream;
use crate::angle::sin_cos;
use crate::blocks::{LightProps, MarkerVertex};
use crate::{Light, LightKind, Scene};
use glam::Vec3A;

#[derive(Default)]
pub(super) struct Markers {
    /// A copy of what the light buffer says: D3D11 stalls when a uniform buffer is read as vertices.
    pub dots: Stream<MarkerVertex>,
    pub outline: Stream<MarkerVertex>,
}

impl Markers {
    pub fn update(&mut self, scene: &Scene, lights: &[LightProps], lights_changed: bool, display: &Display) {
        let dotted = if display.markers { lights } else { &[] };
        if lights_changed || dotted.len() != self.dots.len() {
            self.dots.clear();
            dotted
                .iter()
                .for_each(|light| self.dots.push(MarkerVertex { position: light.position, color: light.color }));
        }
        self.outline.clear();
        if let Some(light) = display.selected.and_then(|id| scene.lights().get(&id)) {
            outline(&scene.placement(light.group.as_deref()).light(light), &mut self.outline);
        }
    }
}

/// Appends pairs of points.
fn outline(light: &Light, lines: &mut Stream<MarkerVertex>) {
    let mut line = |from: Vec3A, to: Vec3A| {
        lines.push(MarkerVertex { position: from.into(), color: light.color.0 });
        lines.push(MarkerVertex { position: to.into(), color: light.color.0 });
    };
    let (position, target, axis) = (Vec3A::from(light.position), Vec3A::from(light.target), light.direction());
    // A circle round `axis`, with a line from each of `spokes` of its points to where `far_end` puts it.
    let mut circle = |centre: Vec3A, axis: Vec3A, radius: f32, spokes: u32, far_end: &dyn Fn(Vec3A) -> Vec3A| {
        const STEPS: u32 = 64;
        let (right, up) = axis.any_orthonormal_pair();
        let point = |step: u32| {
            let (sin, cos) = sin_cos(360.0 * step as f32 / STEPS as f32);
            centre + (right * cos + up * sin) * radius
        };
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
                let (sin, cos) = sin_cos(angle);
                circle(position + axis * (cos * length), axis, sin * length, spokes, &|_| position);
            }
        }
    }
    if light.kind != LightKind::Point {
        line(position, target);
    }
}

//! Lights a model that brings no lights, and exposes one that does.

use super::{Edit, Light, LightKind, Scene};
use crate::geometry::{Bounds, Geometry};
use crate::{Color, Result};
use glam::{Vec2, Vec3A};

impl Scene {
    /// Key, fill and rim spots for what lies in `bounds`, placed for the scene's camera and exposure.
    pub fn three_point_rig(&self, bounds: Bounds) -> [Light; 3] {
        let radius = if !bounds.is_empty() && bounds.radius() > 0.0 { bounds.radius() } else { 1.0 };
        let exposure = if self.environment.exposure > 0.0 { self.environment.exposure } else { 1.0 };
        let spot = |name: &str, in_view: [f32; 3], color, intensity: f32| Light {
            kind: LightKind::Spot,
            name: name.into(),
            color: Color(color),
            intensity: intensity / exposure,
            position: (bounds.centre() + self.camera.axes() * Vec3A::from(in_view) * radius).into(),
            target: bounds.centre().into(),
            // Each stands three radii away: at a quarter of its range, where half of it arrives.
            range: 12.0 * radius,
            ..Light::default()
        };
        [
            Light { shadow: true, ..spot("Key", [-1.7, 1.4, 2.0], [1.0, 0.95, 0.88], 1.7) },
            spot("Fill", [2.1, -0.5, 2.1], [0.85, 0.92, 1.0], 0.6),
            spot("Rim", [1.4, 1.4, -2.2], [1.0; 3], 1.1),
        ]
    }

    /// The exposure at which all but the brightest fiftieth of the lit surface stays below white. `None` if no
    /// light shines.
    pub fn suited_exposure(&self) -> Option<f32> {
        // The top bits of a float are its logarithm: eight bins to each doubling.
        const BIN_SHIFT: u32 = 20;
        let mut bins = vec![0u32; 1 << (31 - BIN_SHIFT)];
        let lights: Vec<_> = self.lights_in_world().filter(|light| light.enabled).collect();
        let mut lit = 0;
        let mut meter = |point, normal, both_sides| {
            let light = light_at(&lights, point, normal, both_sides);
            if light > 1e-12 {
                bins[(light.min(1e12).to_bits() >> BIN_SHIFT) as usize] += 1;
                lit += 1;
            }
            lit
        };
        let count = ((1 << 21) / self.lights.len().max(1)).clamp(64, 1 << 14);
        let mut found = 0;
        self.sample_surfaces(count, &mut |point, normal, both_sides| found = meter(point, normal, both_sides));
        if found == 0 {
            // A narrow spot on a wide floor can fall between the samples.
            for light in lights.iter().take(count) {
                meter(light.target.into(), -light.direction(), false);
            }
        }
        let mut brighter = 0;
        let bin = bins.iter().rposition(|samples| {
            brighter += samples;
            brighter * 50 > lit
        })?;
        Some(1.0 / f32::from_bits((bin as u32 + 1) << BIN_SHIFT))
    }

    /// Sets [`Scene::suited_exposure`]. The ambient light is scaled so that it looks as it did.
    pub fn expose(&mut self) -> Result<Edit> {
        let Some(exposure) = self.suited_exposure() else { return Ok(Edit::default()) };
        self.update_environment(|environment| {
            environment.ambient.0 = environment.ambient.0.map(|channel| channel * environment.exposure / exposure);
            environment.exposure = exposure;
        })
    }

    /// Visits about `count` points, spread evenly by area, each with its normal and whether it has two sides.
    fn sample_surfaces(&self, count: usize, visit: &mut dyn FnMut(Vec3A, Vec3A, bool)) {
        let mut area = 0.0;
        self.some_triangles(&mut |_, normal, _| area += f64::from(normal.length()));
        let (mut due, mut share) = (0.0, Vec2::ZERO);
        self.some_triangles(&mut |[a, b, c], normal, both_sides| {
            due += f64::from(normal.length()) / area * count as f64;
            while due >= 1.0 {
                due -= 1.0;
                // Steps that never repeat, and so cover the square evenly. Its far half is folded back.
                share = (share + Vec2::new(0.754_877_7, 0.569_840_3)).fract();
                let Vec2 { x, y } = if share.x + share.y > 1.0 { 1.0 - share } else { share };
                visit(a + (b - a) * x + (c - a) * y, normal.normalize_or_zero(), both_sides);
            }
        });
    }

    /// Visits the visible triangles, or an even share of very many, each with a normal twice as long as its area.
    fn some_triangles(&self, visit: &mut dyn FnMut([Vec3A; 3], Vec3A, bool)) {
        let total: u64 = self.objects_in_world().map(|(_, geometry, _)| geometry.mesh.triangle_count() as u64).sum();
        let (step, mut next) = ((total >> 18).min(1 << 30) as usize | 1, 0);
        for (object, Geometry { mesh, .. }, world_from_mesh) in self.objects_in_world() {
            let outwards = world_from_mesh.matrix3.determinant().signum();
            let material = object.material_of_face(0).and_then(|name| self.materials.get(name));
            while next < mesh.triangle_count() {
                let [a, b, c] = mesh.triangle(next).map(|at| world_from_mesh.transform_point3a(mesh.position(at)));
                visit([a, b, c], (b - a).cross(c - a) * outwards, material.is_some_and(|it| it.double_sided));
                next += step;
            }
            next -= mesh.triangle_count();
        }
    }
}

/// What a white, matte surface gives back in its brightest channel, shadows aside.
fn light_at(lights: &[Light], point: Vec3A, normal: Vec3A, both_sides: bool) -> f32 {
    let mut sum = Vec3A::ZERO;
    for light in lights {
        let axis = light.direction();
        let way = if light.kind == LightKind::Directional { axis } else { point - Vec3A::from(light.position) };
        let (way, distance) = way.normalize_and_length();
        let facing = if both_sides { way.dot(normal).abs() } else { (-way.dot(normal)).max(0.0) };
        let arriving = light.intensity * light.falloff(distance) * light.cone(way.dot(axis));
        sum += Vec3A::from(light.color.0) * (arriving * facing);
    }
    sum.max_element()
}

//! Even samples of the surfaces that show.

use crate::Scene;
use crate::geometry::{Bounds, Geometry};
use glam::{Vec2, Vec3A};

impl Scene {
    /// Visits about `count` points, spread evenly by area, each with its normal and whether it has two sides.
    pub(super) fn sample_surfaces(&self, count: usize, visit: &mut dyn FnMut(Vec3A, Vec3A, bool)) {
        const TRIANGLES: u64 = 1 << 18;
        let mut area = 0.0;
        self.some_triangles(None, TRIANGLES, &mut |_, normal, _| area += f64::from(normal.length()));
        let (mut due, mut share) = (0.0, Vec2::ZERO);
        self.some_triangles(None, TRIANGLES, &mut |[a, b, c], normal, both_sides| {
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

    /// Visits the triangles of the objects that lie `within` a box, or about `count` of very many. Each comes with a
    /// normal twice as long as its area, and whether it has two sides.
    pub(super) fn some_triangles(
        &self,
        within: Option<Bounds>,
        count: u64,
        visit: &mut dyn FnMut([Vec3A; 3], Vec3A, bool),
    ) {
        let objects = || {
            let all = self.objects_in_world();
            all.filter(|(_, geometry, matrix)| within.is_none_or(|it| it.contains(&geometry.bounds_in(matrix))))
        };
        let total: u64 = objects().map(|(_, geometry, _)| geometry.mesh.triangle_count() as u64).sum();
        let (step, mut next) = ((total / count).min(1 << 30) as usize | 1, 0);
        for (object, Geometry { mesh, .. }, world_from_mesh) in objects() {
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

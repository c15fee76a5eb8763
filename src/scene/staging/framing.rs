//! Finds a view from which something shows.

use crate::geometry::Bounds;
use crate::{Camera, Scene};
use glam::Vec3A;

/// Enough to tell whether a model is flat.
const TRIANGLES: u64 = 1 << 10;

impl Scene {
    /// The camera, moved along its line of sight to where `bounds` just shows. If what lies there is flat, and would
    /// be seen on its edge or from a side that is not drawn, the camera swings round to its face.
    pub fn framing(&self, bounds: Bounds, aspect: f32) -> Camera {
        let (back, radius) = (self.camera.axes().z_axis, bounds.radius());
        // Areas in units of the radius, which neither overflow nor vanish when they are squared.
        let (mut across, mut front, mut seen) = (Vec3A::ZERO, Vec3A::ZERO, 0.0);
        self.some_triangles(Some(bounds), TRIANGLES, &mut |_, normal, both_sides| {
            let normal = normal / (radius * radius);
            across += normal * normal.dot(across).signum();
            front += if both_sides { Vec3A::ZERO } else { normal };
            seen += super::facing(normal, back, both_sides);
        });
        let (across, area) = across.normalize_and_length();
        let mut swings = seen < 0.1 * area;
        if swings {
            let (mut low, mut high) = (f32::MAX, f32::MIN);
            self.some_triangles(Some(bounds), TRIANGLES, &mut |corners, _, _| {
                for height in corners.map(|corner| (corner - bounds.centre()).dot(across)) {
                    (low, high) = (low.min(height), high.max(height));
                }
            });
            swings = high - low < 0.03 * radius;
        }
        if !swings {
            return self.camera.framing(bounds, aspect);
        }
        // Where either side would do, the upper or the nearer one.
        let face = across * (front + (back + Vec3A::Y) * (0.1 * area)).dot(across).signum();
        let position = (back - face * back.dot(face) + face).into();
        Camera { position, target: [0.0; 3], ..self.camera }.framing(bounds, aspect)
    }
}

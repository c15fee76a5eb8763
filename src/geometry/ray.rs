//! Where a ray meets boxes and triangles.

use super::Bounds;
use glam::Vec3A;

/// A ray from the origin. Measuring everything from where it starts keeps far-off scenes precise.
pub(crate) struct Ray {
    /// At unit length.
    pub direction: Vec3A,
    per_direction: Vec3A,
}

#[derive(Clone, Copy)]
pub(crate) struct TriangleHit {
    pub distance: f32,
    /// Each corner's share in the point.
    pub weights: Vec3A,
    /// Whether the corners run anticlockwise as the ray sees them.
    pub is_anticlockwise: bool,
}

impl Ray {
    pub fn new(direction: Vec3A) -> Self {
        // Not infinity, which times zero is NaN.
        Self { direction, per_direction: direction.recip().clamp(Vec3A::splat(-1e20), Vec3A::splat(1e20)) }
    }

    /// How far along it enters a box; 0 from inside, and `None` if it passes by.
    #[inline]
    pub fn enters(&self, bounds: &Bounds) -> Option<f32> {
        // Grown by more than its rounding, so that a ray along a side or through a flat box is not lost.
        let margin = bounds.min.abs().max(bounds.max.abs()).max_element() * 1e-6;
        let (a, b) = ((bounds.min - margin) * self.per_direction, (bounds.max + margin) * self.per_direction);
        let (enter, leave) = (a.min(b).max_element().max(0.0), a.max(b).min_element());
        (enter <= leave).then_some(enter)
    }

    /// Two triangles that share an edge work out the very same number for it, so no ray slips between them.
    pub fn meets(&self, corners: [Vec3A; 3]) -> Option<TriangleHit> {
        let ([a, b, c], direction) = (corners.map(|corner| corner.as_dvec3()), self.direction.as_dvec3());
        let sides = glam::DVec3::new(direction.dot(b.cross(c)), direction.dot(c.cross(a)), direction.dot(a.cross(b)));
        let weights = sides / sides.element_sum();
        let distance = (a * weights.x + b * weights.y + c * weights.z).dot(direction);
        let is_inside = weights.cmpge(glam::DVec3::ZERO).all() && weights.is_finite();
        (is_inside && distance > 0.0).then(|| TriangleHit {
            distance: distance as f32,
            weights: weights.as_vec3a(),
            is_anticlockwise: sides.element_sum() < 0.0,
        })
    }
}

use crate::LightKind;
use crate::blocks::LightProps;
use crate::geometry::Bounds;
use glam::{BVec4A, Vec3, Vec3A, Vec3Swizzles, Vec4};

/// The space that a point or spot light shines into.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reach {
    pub bounds: Bounds,
    pub position: Vec3A,
    pub axis: Vec3A,
    pub range: f32,
    /// Of a spot's outer angle.
    pub cos: f32,
    pub sin: f32,
    /// Its place in the light buffer.
    pub index: u16,
    pub is_spot: bool,
}

impl Reach {
    #[inline]
    pub fn new(index: usize, light: &LightProps) -> Self {
        let (position, axis) = (Vec3A::from(light.position), Vec3A::from(light.normed_cone_direction));
        // A little more, so that the GPU's rounding cannot carry light further than ours.
        let (range, cos) = (1.0001 / light.inverse_range, light.outer_cutoff - 1e-6);
        let (is_spot, sin) = (light.kind == LightKind::Spot as i32, (1.0 - cos * cos).sqrt());
        let mut bounds = Bounds::around(position, Vec3A::splat(range));
        if is_spot {
            // Along each axis: the whole range if the cone holds that axis, or else as far as its rim or tip goes.
            let rim = (Vec3A::ONE - axis * axis).max(Vec3A::ZERO).sqrt() * sin;
            let furthest = |axis: Vec3A| {
                Vec3A::select(axis.cmpge(Vec3A::splat(cos)), Vec3A::ONE, (axis * cos + rim).max(Vec3A::ZERO)) * range
            };
            bounds = Bounds { min: position - furthest(-axis), max: position + furthest(axis) };
        }
        Self { bounds, position, axis, range, cos, sin, index: index as u16, is_spot }
    }

    /// How fine a cell must be to follow its edge: the radius of its pool of light.
    #[inline]
    pub fn radius(&self) -> f32 {
        if self.is_spot { self.range * self.sin } else { self.range }
    }

    /// False only if it lights nothing in `bounds`.
    #[inline(always)]
    pub fn may_touch(&self, bounds: &Bounds) -> bool {
        let shared = bounds.intersection(self.bounds);
        if shared.is_empty() || shared.distance_squared(self.position) > self.range * self.range {
            return false;
        }
        let Vec3 { x, y, z } = (shared.centre() - self.position).into();
        !self.is_spot || !self.cone_misses(Vec4::splat(x), Vec4::splat(y), Vec4::splat(z), shared.radius()).any()
    }

    /// For four spheres at these offsets from it: whether its cone, with no end, passes them by.
    #[inline(always)]
    pub fn cone_misses(&self, x: Vec4, y: Vec4, z: Vec4, radius: f32) -> BVec4A {
        let along = x * self.axis.x + y * self.axis.y + z * self.axis.z;
        let (x, y, z) = (x - along * self.axis.x, y - along * self.axis.y, z - along * self.axis.z);
        ((x * x + y * y + z * z).sqrt() * self.cos - along * self.sin).cmpgt(Vec4::splat(radius))
    }

    /// How far its light gets inside a box. A spot that shines at a floor stops there, well short of its range.
    #[inline(always)]
    pub fn range_within(&self, corner: Vec3A, size: Vec3A) -> f32 {
        if !self.is_spot {
            return self.range;
        }
        let deepest = ((corner - self.position) * self.axis + (size * self.axis).max(Vec3A::ZERO)).element_sum();
        let slant = 1.001 * deepest.abs() / self.cos.abs();
        if slant < self.range && self.cos > 0.0 { slant } else { self.range }
    }

    /// With X and Z swapped.
    #[inline]
    pub fn mirrored(&self) -> Self {
        let bounds = Bounds { min: self.bounds.min.zyx(), max: self.bounds.max.zyx() };
        Self { bounds, position: self.position.zyx(), axis: self.axis.zyx(), ..*self }
    }
}

use super::lanes::roots;
use crate::LightKind;
use crate::blocks::LightProps;
use crate::geometry::Bounds;
use glam::{BVec4A, Vec3A, Vec4};

/// The space that a point or spot light shines into.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Reach {
    pub bounds: Bounds,
    pub position: Vec3A,
    pub axis: Vec3A,
    pub range: f32,
    /// Of a spot's outer angle.
    pub cos: f32,
    pub sin: f32,
    pub is_spot: bool,
}

impl Reach {
    #[inline(always)]
    pub fn new(light: &LightProps) -> Self {
        let (position, axis) = (Vec3A::from(light.position), Vec3A::from(light.normed_cone_direction));
        // A little more, so that the GPU's rounding cannot carry light further than ours.
        let (range, cos) = (1.0001 / light.inverse_range, light.outer_cutoff - 1e-6);
        let (is_spot, sin) = (light.kind == LightKind::Spot as i32, (1.0 - cos * cos).sqrt());
        let mut bounds = Bounds::around(position, Vec3A::splat(range));
        if is_spot {
            // Along each axis: the whole range if the cone holds that axis, or else as far as its rim or tip goes.
            let rim = Vec3A::from_vec4(roots((Vec3A::ONE - axis * axis).max(Vec3A::ZERO).extend(0.0))) * sin;
            let furthest = |axis: Vec3A| {
                Vec3A::select(axis.cmpge(Vec3A::splat(cos)), Vec3A::ONE, (axis * cos + rim).max(Vec3A::ZERO)) * range
            };
            bounds = Bounds { min: position - furthest(-axis), max: position + furthest(axis) };
        }
        Self { bounds, position, axis, range, cos, sin, is_spot }
    }

    /// How fine a cell must be to follow its edge: the radius of its pool of light.
    #[inline(always)]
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
        if !self.is_spot {
            return true;
        }
        let (offset, Self { axis, cos, sin, .. }, all) = (shared.centre() - self.position, *self, Vec4::splat);
        let cones =
            Cones { axis_x: all(axis.x), axis_y: all(axis.y), axis_z: all(axis.z), cos: all(cos), sin: all(sin) };
        !cones.miss(all(offset.x), all(offset.y), all(offset.z), shared.radius()).any()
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
}

/// The cones of four lights, with no end. A point light's axis and cutoff are packed as 0, so it misses nothing.
pub(super) struct Cones {
    pub axis_x: Vec4,
    pub axis_y: Vec4,
    pub axis_z: Vec4,
    pub cos: Vec4,
    pub sin: Vec4,
}

impl Cones {
    /// Whether each passes by a sphere at an offset from its tip.
    #[inline(always)]
    pub fn miss(&self, x: Vec4, y: Vec4, z: Vec4, radius: f32) -> BVec4A {
        let along = x * self.axis_x + y * self.axis_y + z * self.axis_z;
        let (x, y, z) = (x - along * self.axis_x, y - along * self.axis_y, z - along * self.axis_z);
        (roots(x * x + y * y + z * z) * self.cos - along * self.sin).cmpgt(Vec4::splat(radius))
    }
}

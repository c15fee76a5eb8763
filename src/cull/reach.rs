use crate::LightKind;
use crate::blocks::LightProps;
use crate::geometry::Bounds;
use glam::{Vec3A, Vec3Swizzles};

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
    #[inline]
    pub fn may_touch(&self, bounds: &Bounds) -> bool {
        let shared = bounds.intersection(self.bounds);
        !shared.is_empty()
            && shared.distance_squared(self.position) <= self.range * self.range
            && (!self.is_spot || self.cone_touches(shared.centre(), shared.radius()))
    }

    /// Whether its cone, with no end, meets a sphere.
    #[inline]
    pub fn cone_touches(&self, centre: Vec3A, radius: f32) -> bool {
        let offset = centre - self.position;
        let along = offset.dot(self.axis);
        (offset - self.axis * along).length() * self.cos - along * self.sin <= radius
    }

    /// With X and Z swapped.
    #[inline]
    pub fn mirrored(&self) -> Self {
        let bounds = Bounds { min: self.bounds.min.zyx(), max: self.bounds.max.zyx() };
        Self { bounds, position: self.position.zyx(), axis: self.axis.zyx(), ..*self }
    }
}

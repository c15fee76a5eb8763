use crate::LightKind;
use crate::blocks::LightProps;
use crate::geometry::Bounds;
use glam::Vec3A;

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
        let (range, cos) = (1.0001 / light.inverse_range + 1.0001 * light.half_length, light.outer_cutoff - 1e-6);
        let (is_spot, sin) = (light.kind == LightKind::Spot as i32, (1.0 - cos * cos).sqrt());
        let mut bounds = Bounds::around(position, Vec3A::splat(range));
        if is_spot {
            // Along each axis: the whole range if the cone holds that axis, or else as far as its rim or tip goes.
            let rim = roots((Vec3A::ONE - axis * axis).max(Vec3A::ZERO)) * sin;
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
        // The cone against the sphere round what they share.
        let offset = shared.centre() - self.position;
        let along = offset.dot(self.axis);
        let outside_cone = (offset - self.axis * along).length() * self.cos - along * self.sin;
        outside_cone.partial_cmp(&shared.radius()) != Some(std::cmp::Ordering::Greater)
    }
}

/// glam takes them one by one.
#[inline(always)]
fn roots(numbers: Vec3A) -> Vec3A {
    bytemuck::cast(bytemuck::cast::<_, wide::f32x4>(numbers).sqrt())
}

use super::lanes::{whole_numbers, within};
use crate::geometry::Bounds;
use glam::{Vec3A, Vec4};

/// A box cut into equal boxes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lattice {
    pub corner: Vec3A,
    /// Boxes a side, as whole numbers.
    pub counts: Vec3A,
    pub step: Vec3A,
    pub per_metre: Vec3A,
}

impl Lattice {
    /// Boxes of about `size`, and at most `most` along a side.
    pub fn new(bounds: Bounds, size: Vec3A, most: f32) -> Self {
        let counts = Vec3A::from_vec4(within((bounds.size() / size).extend(1.0).round(), Vec4::ONE, Vec4::splat(most)));
        let step = bounds.size().max(Vec3A::splat(1e-20)) / counts;
        Self { corner: bounds.min, counts, step, per_metre: step.recip() }
    }

    pub fn len(&self) -> usize {
        self.counts.element_product() as usize
    }

    /// The box that holds `point`, or the nearest one.
    #[inline(always)]
    pub fn box_at(&self, point: Vec3A) -> Vec3A {
        let at = ((point - self.corner) * self.per_metre).extend(0.0);
        Vec3A::from_vec4(within(at, Vec4::ZERO, self.counts.extend(1.0) - 1.0).floor())
    }

    /// The number of the box that holds `point`, or of the nearest one.
    #[inline(always)]
    pub fn number_at(&self, point: Vec3A) -> usize {
        let at = self.box_at(point);
        ((at.y * self.counts.z + at.z) * self.counts.x + at.x) as usize
    }

    /// How many boxes `bounds` overlaps.
    #[inline(always)]
    pub fn overlapped(&self, bounds: &Bounds) -> f32 {
        (self.box_at(bounds.max) - self.box_at(bounds.min) + 1.0).element_product()
    }

    /// Calls `visit` with the number of each box that `bounds` overlaps. X runs fastest, then Z.
    #[inline(always)]
    pub fn for_each_in(&self, bounds: &Bounds, mut visit: impl FnMut(usize)) {
        let [left, mut y, front, _] = whole_numbers(self.box_at(bounds.min).extend(0.0));
        let [right, top, back, _] = whole_numbers(self.box_at(bounds.max).extend(0.0));
        let [wide, _, deep, _] = whole_numbers(self.counts.extend(0.0));
        let (mut x, mut z) = (left, front);
        // One loop, not three: most boxes overlap one or two.
        while y <= top {
            visit(((y * deep + z) * wide + x) as usize);
            (x, z) = if x < right { (x + 1, z) } else { (left, z + 1) };
            (z, y) = if z <= back { (z, y) } else { (front, y + 1) };
        }
    }

    pub fn bounds_of(&self, number: usize) -> Bounds {
        let (wide, deep) = (self.counts.x as usize, self.counts.z as usize);
        let at = Vec3A::new((number % wide) as f32, (number / (wide * deep)) as f32, (number / wide % deep) as f32);
        Bounds { min: self.corner + at * self.step, max: self.corner + (at + 1.0) * self.step }
    }
}

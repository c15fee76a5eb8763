use crate::geometry::Bounds;
use glam::{Vec3A, Vec4};

/// A box cut into equal boxes. They are numbered with X running fastest, then Z, then Y.
#[derive(Clone, Copy, Debug, Default)]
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
        let counts = within((bounds.size() / size).round(), Vec3A::ONE, Vec3A::splat(most));
        let step = bounds.size().max(Vec3A::splat(1e-20)) / counts;
        Self { corner: bounds.min, counts, step, per_metre: step.recip() }
    }

    pub fn count(&self) -> f32 {
        self.counts.element_product()
    }

    /// The box that holds `point`, or the nearest one.
    #[inline(always)]
    fn box_at(&self, point: Vec3A) -> [u32; 4] {
        whole_numbers(within((point - self.corner) * self.per_metre, Vec3A::ZERO, self.counts - 1.0).floor())
    }

    /// The number of the box that holds `point`, or of the nearest one.
    #[inline(always)]
    pub fn number_at(&self, point: Vec3A) -> usize {
        let ([x, y, z, _], [wide, _, deep, _]) = (self.box_at(point), whole_numbers(self.counts));
        ((y * deep + z) * wide + x) as usize
    }

    /// Calls `visit` with the number of each box that `bounds` overlaps, and returns how many they were.
    #[inline(always)]
    pub fn for_each_in(&self, bounds: &Bounds, mut visit: impl FnMut(usize)) -> usize {
        let ([left, mut y, front, _], [right, top, back, _]) = (self.box_at(bounds.min), self.box_at(bounds.max));
        let [wide, _, deep, _] = whole_numbers(self.counts);
        let (mut x, mut z, mut visited) = (left, front, 0);
        // One loop, not three: most overlap so few boxes that the end of each loop would be mispredicted.
        while y <= top {
            visit(((y * deep + z) * wide + x) as usize);
            visited += 1;
            (x, z) = if x < right { (x + 1, z) } else { (left, z + 1) };
            (z, y) = if z <= back { (z, y) } else { (front, y + 1) };
        }
        visited
    }

    /// All the points whose nearest box is this one.
    pub fn space_of(&self, number: usize) -> Bounds {
        let (wide, deep) = (self.counts.x as usize, self.counts.z as usize);
        let at = Vec3A::new((number % wide) as f32, (number / (wide * deep)) as f32, (number / wide % deep) as f32);
        Bounds {
            min: Vec3A::select(at.cmpeq(Vec3A::ZERO), Vec3A::MIN, self.corner + at * self.step),
            max: Vec3A::select((at + 1.0).cmpeq(self.counts), Vec3A::MAX, self.corner + (at + 1.0) * self.step),
        }
    }
}

/// Converts whole numbers below 2^23 by one addition, where `as` would take a branch for each.
#[inline(always)]
fn whole_numbers(numbers: Vec3A) -> [u32; 4] {
    const SHIFT: f32 = (1 << 23) as f32;
    let [x, y, z, _]: [u32; 4] = bytemuck::cast(Vec4::from((numbers + SHIFT, 0.0)));
    [x ^ SHIFT.to_bits(), y ^ SHIFT.to_bits(), z ^ SHIFT.to_bits(), 0]
}

/// Clamps, and takes NaN for `low`, which `min` and `max` do on some targets only. Extreme scenes overflow into NaN.
#[inline(always)]
fn within(numbers: Vec3A, low: Vec3A, high: Vec3A) -> Vec3A {
    Vec3A::select(numbers.cmpgt(low), numbers, low).min(high)
}

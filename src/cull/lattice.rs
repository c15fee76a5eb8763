use crate::geometry::Bounds;
use glam::Vec3A;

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
    pub fn new(bounds: Bounds, counts: Vec3A) -> Self {
        let step = bounds.size().max(Vec3A::splat(1e-20)) / counts;
        Self { corner: bounds.min, counts, step, per_metre: step.recip() }
    }

    pub fn len(&self) -> usize {
        self.counts.element_product() as usize
    }

    /// The box that holds `point`, or the nearest one.
    #[inline]
    pub fn box_at(&self, point: Vec3A) -> Vec3A {
        ((point - self.corner) * self.per_metre).max(Vec3A::ZERO).min(self.counts - 1.0).floor()
    }

    /// How many boxes `bounds` overlaps.
    #[inline]
    pub fn overlapped(&self, bounds: &Bounds) -> f32 {
        (self.box_at(bounds.max) - self.box_at(bounds.min) + 1.0).element_product()
    }

    /// Calls `visit` with the number of each box that `bounds` overlaps. X runs fastest, then Z.
    #[inline]
    pub fn for_each_in(&self, bounds: &Bounds, mut visit: impl FnMut(usize)) {
        let (first, last, counts) =
            (self.box_at(bounds.min).as_uvec3(), self.box_at(bounds.max).as_uvec3(), self.counts.as_uvec3());
        for y in first.y..last.y + 1 {
            for z in first.z..last.z + 1 {
                let row = (y * counts.z + z) * counts.x;
                (row + first.x..row + last.x + 1).for_each(|number| visit(number as usize));
            }
        }
    }

    pub fn bounds_of(&self, number: usize) -> Bounds {
        let (wide, deep) = (self.counts.x as usize, self.counts.z as usize);
        let at = Vec3A::new((number % wide) as f32, (number / (wide * deep)) as f32, (number / wide % deep) as f32);
        Bounds { min: self.corner + at * self.step, max: self.corner + (at + 1.0) * self.step }
    }
}

//! A scene holds 32-bit floats, which at map coordinates come in steps of half a metre. So a model that lies so far
//! off is measured from a point of its own, in 64 bits, before anything is rounded.

use glam::{DAffine3, DVec3};

/// Whether 32-bit floats would visibly misplace the parts of something of this `size`.
pub(super) fn is_far(distance: f64, size: f64) -> bool {
    distance > (1e4 * size).clamp(1e3, 65_536.0).max(4.0 * size)
}

/// A box along the axes.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub low: DVec3,
    pub high: DVec3,
}

impl Extent {
    pub const EMPTY: Self = Self { low: DVec3::MAX, high: DVec3::MIN };

    pub fn is_empty(self) -> bool {
        !self.low.cmple(self.high).all()
    }

    pub fn union(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub fn centre(self) -> DVec3 {
        (self.low + self.high) / 2.0
    }

    pub fn size(self) -> DVec3 {
        self.high - self.low
    }

    pub fn transformed(self, transform: DAffine3) -> Self {
        let (centre, reach) = (transform.transform_point3(self.centre()), transform.matrix3.abs() * self.size() / 2.0);
        if self.is_empty() { self } else { Self { low: centre - reach, high: centre + reach } }
    }

    /// A point near its middle, in round numbers, if it is far. Otherwise zero.
    pub fn origin(self) -> DVec3 {
        let (centre, size) = (self.centre(), self.size().length());
        // Nothing lies further off than a scene can say, unless the file is damaged.
        if self.is_empty() || !is_far(centre.length(), size) || centre.length() > 1e12 {
            return DVec3::ZERO;
        }
        let step = 10f64.powi((size as u64 / 2).max(1).ilog10() as i32);
        (centre / step).round().as_i64vec3().as_dvec3() * step
    }
}

use glam::{Affine3A, Mat4, Vec3A, Vec4};

/// A box along the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The lowest corner.
    pub min: Vec3A,
    /// The highest corner.
    pub max: Vec3A,
}

impl Default for Bounds {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl Bounds {
    /// Holds nothing, and leaves a union as it was.
    pub const EMPTY: Self = Self { min: Vec3A::splat(f32::MAX), max: Vec3A::splat(f32::MIN) };

    /// The box that reaches `half_size` from `centre`.
    #[inline]
    pub fn around(centre: Vec3A, half_size: Vec3A) -> Self {
        Self { min: centre - half_size, max: centre + half_size }
    }

    /// The box that holds one point.
    #[inline]
    pub fn point(point: Vec3A) -> Self {
        Self { min: point, max: point }
    }

    /// Whether all of `other` lies in it.
    #[inline]
    pub fn contains(&self, other: &Self) -> bool {
        (self.min.cmple(other.min) & self.max.cmpge(other.max)).all()
    }

    /// Whether it holds no point at all. A flat box is not empty.
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.min.cmpgt(self.max).any()
    }

    /// The smallest box around both.
    #[inline(always)]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// What lies in both.
    #[inline(always)]
    pub fn intersection(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    /// Larger by `margin` on every side.
    #[inline]
    pub fn grown(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// Its middle.
    #[inline(always)]
    pub fn centre(&self) -> Vec3A {
        (self.min + self.max) * 0.5
    }

    /// Its width, height and depth.
    #[inline(always)]
    pub fn size(&self) -> Vec3A {
        self.max - self.min
    }

    /// The radius of the sphere through its corners.
    #[inline]
    pub fn radius(&self) -> f32 {
        self.size().length() * 0.5
    }

    /// The square of the distance to `point`; 0 inside.
    #[inline(always)]
    pub fn distance_squared(&self, point: Vec3A) -> f32 {
        point.distance_squared(point.max(self.min).min(self.max))
    }

    /// The lowest and highest dot product of `direction` with a point in the box.
    #[inline]
    pub fn along(&self, direction: Vec3A) -> (f32, f32) {
        let (middle, reach) = (self.centre().dot(direction), self.size().dot(direction.abs()) * 0.5);
        (middle - reach, middle + reach)
    }

    /// The box around this one after `transform`.
    pub fn transformed(&self, transform: &Affine3A) -> Self {
        Self::around(transform.transform_point3a(self.centre()), transform.matrix3.abs() * (self.size() * 0.5))
    }
}

/// The six planes around what a projection sees.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Frustum {
    origin: Vec3A,
    /// The left, right, bottom and top planes, and then the near and far ones, each four at a time: the x, y and z
    /// of their inward normals, and their distances from `origin`.
    planes: [Mat4; 2],
}

impl Frustum {
    /// `clip_from_offset` projects a point's offset from `origin`, which keeps far-off scenes precise.
    pub fn new(origin: Vec3A, clip_from_offset: &Mat4) -> Self {
        let Mat4 { x_axis: x, y_axis: y, z_axis: z, w_axis: w } = clip_from_offset.transpose();
        let planes = [Mat4::from_cols(w + x, w - x, w + y, w - y), Mat4::from_cols(w + z, w - z, w, w)];
        Self { origin, planes: planes.map(|planes| planes.transpose()) }
    }

    /// False only if nothing in `bounds` can be seen.
    pub fn may_see(&self, bounds: &Bounds) -> bool {
        let (min, max) = (bounds.min - self.origin, bounds.max - self.origin);
        let mut nearest = Vec4::ZERO;
        for Mat4 { x_axis: x, y_axis: y, z_axis: z, w_axis: distance } in &self.planes {
            let furthest = (x * min.x).max(x * max.x) + (y * min.y).max(y * max.y) + (z * min.z).max(z * max.z);
            nearest = nearest.min(furthest + distance);
        }
        !nearest.cmplt(Vec4::ZERO).any()
    }
}

use glam::{Affine3A, Mat4, Vec3A, Vec4};

/// A box along the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The lowest corner.
    pub min: Vec3A,
    /// The highest corner.
    pub max: Vec3A,
}

impl Bounds {
    /// Holds nothing, and leaves a union as it was.
    pub const EMPTY: Self = Self { min: Vec3A::splat(f32::MAX), max: Vec3A::splat(f32::MIN) };

    /// The box that reaches `half_size` from `centre`.
    #[inline]
    pub fn around(centre: Vec3A, half_size: Vec3A) -> Self {
        Self { min: centre - half_size, max: centre + half_size }
    }

    /// Whether it holds no point at all. A flat box is not empty.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.min.cmpgt(self.max).any()
    }

    /// The smallest box around both.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// What lies in both.
    #[inline]
    pub fn intersection(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    /// Its middle.
    #[inline]
    pub fn centre(&self) -> Vec3A {
        (self.min + self.max) * 0.5
    }

    /// Its width, height and depth.
    #[inline]
    pub fn size(&self) -> Vec3A {
        self.max - self.min
    }

    /// The radius of the sphere through its corners.
    #[inline]
    pub fn radius(&self) -> f32 {
        self.size().length() * 0.5
    }

    /// The square of the distance to `point`; 0 inside.
    #[inline]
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
#[derive(Clone, Copy)]
pub(crate) struct Frustum {
    origin: Vec3A,
    /// Unit normals that point inwards, with each plane's distance from `origin`.
    planes: [(Vec3A, f32); 6],
}

impl Frustum {
    /// `clip_from_offset` projects a point's offset from `origin`, which keeps far-off scenes precise.
    pub fn new(origin: Vec3A, clip_from_offset: &Mat4) -> Self {
        let rows = clip_from_offset.transpose();
        let planes = std::array::from_fn(|side| {
            let plane: Vec4 = rows.w_axis + rows.col(side / 2) * if side % 2 == 0 { 1.0 } else { -1.0 };
            let plane = plane / plane.truncate().length().max(f32::MIN_POSITIVE);
            (Vec3A::from_vec4(plane), plane.w)
        });
        Self { origin, planes }
    }

    /// False only if nothing in `bounds` can be seen.
    #[inline]
    pub fn may_see(&self, bounds: &Bounds) -> bool {
        let (centre, half_size) = (bounds.centre() - self.origin, bounds.size() * 0.5);
        self.planes
            .iter()
            .all(|(normal, distance)| (centre * *normal + half_size * normal.abs()).element_sum() + distance >= 0.0)
    }
}

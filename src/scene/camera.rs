use super::json::shown;
use super::light::{aim, check_aim};
use super::property::{Legal, Vector, check_properties, record};
use crate::angle::sin_cos;
use crate::geometry::Bounds;
use crate::{Error, Result};
use glam::{Mat3A, Mat4, Vec2, Vec3A};

record! {
    /// A perspective view with Y up. Its width follows the canvas.
    pub struct Camera {
        /// Where the eye is.
        pub position: Vector = [0.0, 4.0, 8.0] => ("position", "m", Legal::ANY, -20.0..=20.0),
        /// What it looks at, and orbits round.
        pub target: Vector = [0.0; 3] => ("target", "m", Legal::ANY, -10.0..=10.0),
        /// Degrees from the top of the picture to the bottom.
        pub fov_y: f32 = 50.0 => ("fovY", "°", Legal::between(0.01, 179.0), 10.0..=120.0),
        /// Nothing nearer is drawn.
        pub near: f32 = 0.1 => ("near", "m", Legal::POSITIVE, 0.01..=5.0),
        /// Nothing further is drawn.
        pub far: f32 = 1000.0 => ("far", "m", Legal::POSITIVE, 10.0..=1000.0),
    }
}

impl Camera {
    /// The camera's right, up and back, as columns. Looking straight down, up is -Z.
    pub fn axes(&self) -> Mat3A {
        let back = aim(self.target, self.position).unwrap_or(Vec3A::Z);
        let right = Vec3A::Y.cross(back).normalize_or(Vec3A::X);
        Mat3A::from_cols(right, back.cross(right), back)
    }

    /// Half the height of what it sees, one metre away.
    pub fn half_height(&self) -> f32 {
        let (sin, cos) = sin_cos(self.fov_y / 2.0);
        sin / cos
    }

    /// Projects a point's offset from the eye, on a canvas `aspect` times as wide as it is high.
    pub fn clip_from_offset(&self, aspect: f32) -> Mat4 {
        let (y, near) = (self.half_height() * self.near, self.near);
        let clip_from_view = glam::camera::rh::proj::opengl::frustum(-y * aspect, y * aspect, -y, y, near, self.far);
        clip_from_view * Mat4::from_mat3a(self.axes().transpose())
    }

    /// How far in front of the eye a point lies, along the line of sight.
    pub fn depth_of(&self, point: Vec3A) -> f32 {
        (Vec3A::from(self.position) - point).dot(self.axes().z_axis)
    }

    /// Where a point shows in a picture of this `size`, from the top left. `None` if it is behind the eye.
    pub fn project(&self, point: Vec3A, size: Vec2) -> Option<Vec2> {
        let in_view = self.axes().transpose() * (point - Vec3A::from(self.position));
        let metres_per_pixel = -in_view.z * 2.0 * self.half_height() / size.y;
        let place = size / 2.0 + Vec2::new(in_view.x, -in_view.y) / metres_per_pixel;
        (metres_per_pixel > 0.0 && place.is_finite()).then_some(place)
    }

    /// The way from the eye through a place in a picture of this `size`, as far as a depth of one metre.
    pub fn direction_at(&self, place: Vec2, size: Vec2) -> Vec3A {
        let across = (place - size / 2.0) * (2.0 * self.half_height() / size.y);
        self.axes() * Vec3A::new(across.x, -across.y, -1.0)
    }

    /// The same view direction, from where all of `bounds` just shows.
    pub fn framing(&self, bounds: Bounds, aspect: f32) -> Self {
        if bounds.is_empty() {
            return self.clone();
        }
        let radius = if bounds.radius() > 0.0 { bounds.radius() } else { 1.0 };
        let slope = self.half_height() * aspect.min(1.0);
        let distance = radius * (1.0 + slope * slope).sqrt() / slope;
        Self {
            position: (bounds.centre() + self.axes().z_axis * distance).into(),
            target: bounds.centre().into(),
            near: distance / 100.0,
            far: distance * 100.0,
            ..*self
        }
    }

    pub(super) fn check(&self) -> Result<()> {
        check_properties(self)?;
        if self.far <= self.near {
            return Err(
                Error::invalid(format!("must be above near ({}), got {}", shown(self.near), shown(self.far))).at("far")
            );
        }
        check_aim(self.position, self.target)
    }
}

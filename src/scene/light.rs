use super::json::shown;
use super::property::{Legal, Vector, check_properties, choice, record};
use crate::angle::{sin_cos, sines_cosines};
use crate::{Color, Error, Result};
use glam::{Vec3A, Vec4};

choice! {
    /// The three sorts of light. The numbers are those in `LightProps.type`.
    pub enum LightKind {
        /// Parallel rays from far away, like the sun's.
        Directional = 0,
        /// Shines all ways from one point.
        Point = 1,
        /// Shines in a cone from one point.
        Spot = 2,
    }
}

record! {
    /// A light of any type. It keeps the fields that its type does not use, so a change of type loses nothing.
    pub struct Light {
        required {
            /// Directional, point or spot.
            kind as "type": LightKind = LightKind::Point
        }
        /// A label for people. It need not be unique.
        #[serde(skip_serializing_if = "String::is_empty")]
        pub name: String = String::new(),
        /// A light that is off stays in the scene, but not in the buffer.
        pub enabled: bool = true,
        /// The light's colour.
        pub color: Color = Color::WHITE => ("color", "", Legal::FROM_ZERO, 0.0..=1.0),
        /// Multiplies the colour.
        pub intensity: f32 = 1.0 => ("intensity", "", Legal::FROM_ZERO, 0.0..=10.0),
        /// Where it is, in its group's space. For a directional light, only the way from here to the target counts.
        pub position: Vector = [0.0, 3.0, 0.0] => ("position", "m", Legal::ANY, -10.0..=10.0),
        /// What a spot or directional light shines at, in its group's space.
        pub target: Vector = [0.0; 3] => ("target", "m", Legal::ANY, -10.0..=10.0),
        /// Where a point or spot light has faded to nothing.
        pub range: f32 = 10.0 => ("range", "m", Legal::POSITIVE, 0.1..=30.0),
        /// The constant, linear and quadratic terms. Unset, the light is half as bright at a quarter of its range.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub attenuation: Option<Vector> = None => ("attenuation", "", Legal::FROM_ZERO, 0.0..=2.0),
        /// Degrees from a spot's axis to where it starts to fade. Unset, it is two thirds of the outer angle.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub inner_angle: Option<f32> = None => ("innerAngle", "°", Legal::between(0.0, 90.0), 0.0..=90.0),
        /// Degrees from a spot's axis to its edge.
        pub outer_angle: f32 = 30.0 => ("outerAngle", "°", Legal::between(0.0, 90.0), 0.0..=90.0),
        /// The size of the source, which widens its highlights and softens its shadow. For a directional light, it is
        /// a half-angle in degrees.
        #[serde(skip_serializing_if = "is_default")]
        pub radius: f32 = 0.0 => ("radius", "m", Legal::FROM_ZERO, 0.0..=1.0),
        /// Makes a point light a tube, which lies along the way to its target with its middle at its position.
        #[serde(skip_serializing_if = "is_default")]
        pub length: f32 = 0.0 => ("length", "m", Legal::FROM_ZERO, 0.0..=5.0),
        /// Whether a point or spot light shows, as a bulb of its own size and colour.
        #[serde(skip_serializing_if = "is_default")]
        pub bulb: bool = false,
        /// The name of an image that a spot projects across its outer cone.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub cookie: Option<String> = None,
        /// The name of one of the scene's profiles, which shapes a point or spot light round the way to its target.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub profile: Option<String> = None,
        /// Degrees by which its cookie and its profile turn, anticlockwise as seen from behind it.
        #[serde(skip_serializing_if = "is_default")]
        pub roll: f32 = 0.0 => ("roll", "°", Legal::ANY, -180.0..=180.0),
        /// Whether its cookie and its profile are flipped from left to right, before they turn.
        #[serde(skip_serializing_if = "is_default")]
        pub mirrored: bool = false,
        /// Whether objects block it.
        pub shadow: bool = false,
        /// The name of the group that it is in.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub group: Option<String> = None,
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Light {
    /// The way that it shines, at unit length. Down, for a point light that sits on its target.
    #[inline]
    pub fn direction(&self) -> Vec3A {
        aim(self.position, self.target).unwrap_or(Vec3A::NEG_Y)
    }

    /// The right of its cookie, and where its profile's horizontal angles start, unless it is mirrored. With no roll,
    /// it is a camera's.
    pub fn right(&self) -> Vec3A {
        let (level, (sin, cos)) = (self.direction().cross(Vec3A::Y).normalize_or(Vec3A::X), sin_cos(self.roll));
        level * cos + level.cross(self.direction()) * sin
    }

    /// The degrees between the way that it shines and straight down.
    pub fn tilt(&self) -> f32 {
        let way = self.direction();
        way.with_y(0.0).length().atan2(-way.y).to_degrees()
    }

    /// The attenuation in force.
    #[inline]
    pub fn attenuation(&self) -> Vector {
        self.attenuation.unwrap_or_else(|| [1.0, 0.0, (16.0 / (self.range * self.range)).min(f32::MAX)])
    }

    /// The inner angle in force.
    pub fn inner_angle(&self) -> f32 {
        self.inner_angle.unwrap_or(self.outer_angle * 2.0 / 3.0)
    }

    /// A copy with the values in force written into its unset fields.
    pub fn resolved(&self) -> Self {
        Self { attenuation: Some(self.attenuation()), inner_angle: Some(self.inner_angle()), ..self.clone() }
    }

    /// The cosines of the inner and outer angles.
    pub(crate) fn cutoffs(&self) -> (f32, f32) {
        let (_, cosines) = sines_cosines(Vec4::new(self.inner_angle(), self.outer_angle, 0.0, 0.0));
        (cosines.x, cosines.y.max(0.0))
    }

    /// The share of its intensity that arrives `distance` away, as the shader works it out.
    pub fn falloff(&self, distance: f32) -> f32 {
        if self.kind == LightKind::Directional {
            return 1.0;
        }
        let [constant, linear, quadratic] = self.attenuation();
        let window = (1.0 - (distance / self.range).powi(4)).max(0.0);
        let distance = distance.max(self.radius);
        window * window / (constant + (linear + quadratic * distance) * distance).max(0.0001)
    }

    /// The share of its intensity that leaves at an angle with this `cosine` to its axis.
    pub fn cone(&self, cosine: f32) -> f32 {
        if self.kind != LightKind::Spot {
            return 1.0;
        }
        let (inner, outer) = self.cutoffs();
        ((cosine - outer) / (inner - outer).max(0.001)).clamp(0.0, 1.0).powi(2)
    }

    pub(super) fn check(&self) -> Result<()> {
        check_properties(self)?;
        if self.kind == LightKind::Spot && self.inner_angle() > self.outer_angle {
            let cause =
                format!("must be at most outerAngle ({}), got {}", shown(self.outer_angle), shown(self.inner_angle()));
            return Err(Error::invalid(cause).at("innerAngle"));
        }
        self.check_placing(self.position, self.target)
    }

    /// Whether the light could stand at `position` and shine at `target`.
    #[inline(always)]
    pub(super) fn check_placing(&self, position: Vector, target: Vector) -> Result<()> {
        if !(Legal::allows_any(position) && Legal::allows_any(target)) {
            Legal::ANY.check("position", &position)?;
            Legal::ANY.check("target", &target)?;
        }
        match self.kind {
            LightKind::Point => Ok(()),
            _ => check_aim(position, target),
        }
    }
}

#[inline]
pub(super) fn aim(position: Vector, target: Vector) -> Option<Vec3A> {
    (Vec3A::from(target) - Vec3A::from(position)).try_normalize()
}

pub(super) fn check_aim(position: Vector, target: Vector) -> Result<()> {
    aim(position, target).map(drop).ok_or_else(|| Error::invalid("must differ from position").at("target"))
}

/// A view of [`Light`] with only the fields that one type uses, and the same defaults.
macro_rules! light_class {
    ($(#[$meta:meta])* $name:ident, $kind:ident, $($field:ident: $ty:ty),*) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $name {
            $(#[doc = concat!("See [`Light::", stringify!($field), "`](Light#structfield.", stringify!($field), ").")]
            pub $field: $ty,)*
        }

        impl Default for $name {
            fn default() -> Self {
                let Light { $($field,)* .. } = Light::default();
                Self { $($field,)* }
            }
        }

        impl From<$name> for Light {
            fn from($name { $($field,)* }: $name) -> Self {
                Self { kind: LightKind::$kind, $($field,)* ..Self::default() }
            }
        }
    };
}

light_class! {
    /// Parallel rays, along the way from `position` to `target`.
    DirectionalLight, Directional, name: String, color: Color, intensity: f32, position: Vector, target: Vector,
    radius: f32, shadow: bool
}

light_class! {
    /// Shines all ways from `position`, as far as `range`.
    PointLight, Point, name: String, color: Color, intensity: f32, position: Vector, target: Vector, range: f32,
    attenuation: Option<Vector>, radius: f32, length: f32, bulb: bool, profile: Option<String>, roll: f32, shadow: bool
}

light_class! {
    /// Shines in a cone from `position` at `target`, as far as `range`.
    SpotLight, Spot, name: String, color: Color, intensity: f32, position: Vector, target: Vector, range: f32,
    attenuation: Option<Vector>, inner_angle: Option<f32>, outer_angle: f32, radius: f32, bulb: bool,
    cookie: Option<String>, profile: Option<String>, roll: f32, shadow: bool
}

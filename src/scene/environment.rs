use super::property::{Legal, Vector, check_properties, choice, record};
use crate::{Color, Error, Result};

choice! {
    /// What happens to light above 1.
    #[derive(Default, PartialOrd, Ord)]
    pub enum ToneMapping {
        /// It is clipped.
        #[default]
        None,
        /// It rolls off towards white. Light below 0.6 is left as it is.
        Soft,
        /// Khronos PBR Neutral, which keeps base colours as they are.
        Neutral,
        /// AgX, Blender's default, which fades bright colours as film does.
        Agx,
    }
}

record! {
    /// Light from all round.
    pub struct Sky {
        /// The name of one of the scene's images: an equirectangular panorama, Radiance or ordinary. Without one, it
        /// is a photographer's studio.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub image: Option<String> = None,
        /// Multiplies its light.
        pub intensity: f32 = 1.0 => ("intensity", "", Legal::FROM_ZERO, 0.0..=4.0),
        /// Degrees by which it turns round the Y axis, anticlockwise from above.
        pub rotation: f32 = 0.0 => ("rotation", "°", Legal::ANY, -180.0..=180.0),
        /// Whether it shows in place of the background.
        pub visible: bool = false,
    }
}

record! {
    /// Hides what lies on the side that its normal points to. What is hidden still casts its shadow.
    pub struct ClipPlane {
        /// Points at the hidden side.
        pub normal: Vector = [0.0, 1.0, 0.0] => ("normal", "", Legal::ANY, -1.0..=1.0),
        /// From the origin to the plane, along the normal.
        pub distance: f32 = 0.0 => ("distance", "m", Legal::ANY, -10.0..=10.0),
    }
}

record! {
    /// Fills the air, so that every light shows in it and what is far off fades into the background.
    pub struct Haze {
        /// The share of light that each metre takes.
        pub density: f32 = 0.05 => ("density", "/m", Legal::FROM_ZERO, 0.0..=0.3),
        /// Multiplies the light that it scatters.
        pub color: Color = Color::WHITE => ("color", "", Legal::FROM_ZERO, 0.0..=1.0),
        /// Above 0, it scatters onwards, so a beam is brightest seen from ahead. At 0, it scatters all ways alike.
        pub anisotropy: f32 = 0.3 => ("anisotropy", "", Legal::between(-0.9, 0.9), -0.9..=0.9),
    }
}

record! {
    /// The glow round what is brighter than white.
    pub struct Bloom {
        /// The share of the excess light that is spread round it.
        pub strength: f32 = 0.3 => ("strength", "", Legal::between(0.0, 1000.0), 0.0..=2.0),
        /// Light above this glows, after the exposure. White is 1.
        pub threshold: f32 = 1.0 => ("threshold", "", Legal::FROM_ZERO, 0.0..=4.0),
    }
}

record! {
    /// What holds for the whole picture. In a document, these keys stand at the top level.
    pub struct Environment {
        /// Shown as it is, whatever the exposure. Null lets the page show through.
        pub background: Option<Color> = Some(Color::BLACK) => ("background", "", Legal::FROM_ZERO, 0.0..=1.0),
        /// Light that reaches every surface.
        pub ambient: Color = Color::grey(0.02) => ("ambient", "", Legal::FROM_ZERO, 0.0..=1.0),
        /// Multiplies all light.
        pub exposure: f32 = 1.0 => ("exposure", "", Legal::FROM_ZERO, 0.0..=4.0),
        /// What happens to light above 1.
        pub tone_mapping: ToneMapping = ToneMapping::None,
        /// Cuts the scene open.
        pub clip_plane: Option<ClipPlane> = None,
        /// Light from all round.
        pub sky: Option<Sky> = None,
        /// Light seen in the air.
        pub haze: Option<Haze> = None,
        /// The glow round what is brighter than white.
        pub bloom: Option<Bloom> = None,
    }
}

impl Environment {
    pub(super) fn check(&self) -> Result<()> {
        check_properties(self)?;
        self.sky.iter().try_for_each(check_properties).map_err(|error| error.at("sky"))?;
        self.haze.iter().try_for_each(check_properties).map_err(|error| error.at("haze"))?;
        self.bloom.iter().try_for_each(check_properties).map_err(|error| error.at("bloom"))?;
        let Some(plane) = &self.clip_plane else { return Ok(()) };
        check_properties(plane).map_err(|error| error.at("clipPlane"))?;
        let normal = glam::Vec3A::from(plane.normal).try_normalize();
        normal.map(drop).ok_or_else(|| Error::invalid("must not be zero").at("clipPlane.normal"))
    }
}

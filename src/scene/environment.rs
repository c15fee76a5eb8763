use super::property::{Legal, Vector, check_properties, choice, record};
use crate::{Color, Error, Result};

choice! {
    /// What happens to light above 1.
    pub enum ToneMapping {
        /// It is clipped.
        None,
        /// It rolls off towards white. Light below 0.6 is left as it is.
        Soft,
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
    }
}

impl Environment {
    pub(super) fn check(&self) -> Result<()> {
        check_properties(self)?;
        let Some(plane) = &self.clip_plane else { return Ok(()) };
        check_properties(plane).map_err(|error| error.at("clipPlane"))?;
        let normal = glam::Vec3A::from(plane.normal).try_normalize();
        normal.map(drop).ok_or_else(|| Error::invalid("must not be zero").at("clipPlane.normal"))
    }
}

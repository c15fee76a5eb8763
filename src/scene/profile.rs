//! How a real luminaire spreads its light.

use crate::Result;
use crate::angle::sin_cos;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// The distribution in an IES file. A document holds the file's text.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Profile {
    pub(super) text: String,
    pub(super) vertical: Vec<f32>,
    pub(super) horizontal: Vec<f32>,
    /// For each horizontal angle, at each vertical one.
    pub(super) candela: Vec<f32>,
    pub(super) peak: f32,
    pub(super) tilt_angles: Vec<f32>,
    pub(super) tilt_factors: Vec<f32>,
}

impl Profile {
    /// Reads the text of an LM-63 file with type C photometry.
    pub fn from_ies(text: &str) -> Result<Self> {
        super::ies::read(text)
    }

    /// The file that it was read from.
    pub fn ies(&self) -> &str {
        &self.text
    }

    /// The candela in its brightest direction. A light gives its own intensity there, and so gives the file's candela
    /// with this over π as its intensity, and the inverse square as its attenuation.
    pub fn peak_candela(&self) -> f32 {
        self.peak
    }

    /// At these degrees from its axis, and anticlockwise round it as seen from behind. Its tilt is left out.
    pub fn candela(&self, vertical: f32, horizontal: f32) -> f32 {
        let ([lowest, .., highest] | [lowest @ highest]) = self.vertical[..] else { return 0.0 };
        let ([first, .., last] | [first @ last]) = self.horizontal[..] else { return 0.0 };
        if vertical < lowest || vertical > highest {
            return 0.0;
        }
        let plane = |number: usize| {
            interpolate(&self.vertical, vertical, &|at| self.candela[number * self.vertical.len() + at])
        };
        // A quarter or a half of the way round stands for its mirror images too.
        let span = last - first;
        let period = if span == 90.0 { 180.0 } else { 360.0 };
        let turned = horizontal - first - period * ((horizontal - first) / period).floor();
        let turned = if span == 90.0 || span == 180.0 { turned.min(period - turned) } else { turned };
        if turned <= span {
            return interpolate(&self.horizontal, first + turned, &plane);
        }
        interpolate(&[span, 360.0], turned, &|at| plane((1 - at) * (self.horizontal.len() - 1)))
    }

    /// All of its light.
    pub fn lumens(&self) -> f32 {
        let ring = |step: u16| {
            let vertical = (f32::from(step) + 0.5) / 4.0;
            (0..144u8).map(|step| self.candela(vertical, 2.5 * f32::from(step))).sum::<f32>() * sin_cos(vertical).0
        };
        (0..720).map(ring).sum::<f32>() * 0.25f32.to_radians() * 2.5f32.to_radians()
    }

    /// What multiplies its light when its axis is this many degrees from straight down.
    pub fn tilt_factor(&self, tilt: f32) -> f32 {
        if self.tilt_angles.is_empty() {
            1.0
        } else {
            interpolate(&self.tilt_angles, tilt, &|at| self.tilt_factors[at].clamp(0.0, 1e3))
        }
    }
}

/// Between the values at the two nearest of `angles`, or the value at the end.
fn interpolate(angles: &[f32], angle: f32, value: &dyn Fn(usize) -> f32) -> f32 {
    let above = angles.partition_point(|&it| it < angle);
    if above == 0 || above == angles.len() {
        return value(above.saturating_sub(1));
    }
    let share = (angle - angles[above - 1]) / (angles[above] - angles[above - 1]);
    value(above - 1) * (1.0 - share) + value(above) * share
}

impl Serialize for Profile {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.text)
    }
}

impl<'de> Deserialize<'de> for Profile {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_ies(&String::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}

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
        self.candela_between(self.vertical_place(vertical), self.horizontal_place(horizontal))
    }

    /// `None` past the angles that were measured, where there is no light.
    pub(crate) fn vertical_place(&self, angle: f32) -> Option<Between> {
        (self.vertical.first()?..=self.vertical.last()?).contains(&&angle).then(|| Between::of(&self.vertical, angle))
    }

    pub(crate) fn horizontal_place(&self, angle: f32) -> Between {
        let ([first, .., last] | [first @ last]) = self.horizontal[..] else { return Between::default() };
        // A quarter or a half of the way round stands for its mirror images too.
        let span = last - first;
        let period = if span == 90.0 { 180.0 } else { 360.0 };
        let turned = angle - first - period * ((angle - first) / period).floor();
        let turned = if span == 90.0 || span == 180.0 { turned.min(period - turned) } else { turned };
        if turned <= span {
            return Between::of(&self.horizontal, first + turned);
        }
        Between { from: self.horizontal.len() - 1, to: 0, ..Between::of(&[span, 360.0], turned) }
    }

    #[inline(always)]
    pub(crate) fn candela_between(&self, vertical: Option<Between>, horizontal: Between) -> f32 {
        let Some(vertical) = vertical else { return 0.0 };
        horizontal.mix(|plane| vertical.mix(|at| self.candela[plane * self.vertical.len() + at]))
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
            Between::of(&self.tilt_angles, tilt).mix(|at| self.tilt_factors[at].clamp(0.0, 1e3))
        }
    }
}

/// A place in a list of angles: this `share` of the way from one to another.
#[derive(Clone, Copy, Default)]
pub(crate) struct Between {
    from: usize,
    to: usize,
    share: f32,
}

impl Between {
    /// The two nearest, or the one at the end.
    fn of(angles: &[f32], angle: f32) -> Self {
        let to = angles.partition_point(|&it| it < angle);
        let from = to.saturating_sub(1);
        if to == 0 || to == angles.len() {
            return Self { from, to: from, share: 0.0 };
        }
        Self { from, to, share: (angle - angles[from]) / (angles[to] - angles[from]) }
    }

    #[inline(always)]
    fn mix(self, value: impl Fn(usize) -> f32) -> f32 {
        value(self.from) * (1.0 - self.share) + value(self.to) * self.share
    }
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

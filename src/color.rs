//! Linear RGB, and its sRGB forms.

use crate::{Error, Result};
use serde::de::{self, Deserialize, Deserializer, SeqAccess, Visitor};
use std::fmt;

/// Linear RGB. Documents give it as `[r, g, b]`, or in sRGB as `"#ffaa55"` or `0xffaa55`.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "string | number | readonly number[]"))]
pub struct Color(pub [f32; 3]);

impl Color {
    /// No light.
    pub const BLACK: Self = Self::grey(0.0);
    /// Full light.
    pub const WHITE: Self = Self::grey(1.0);

    /// The same linear value in each channel.
    pub const fn grey(value: f32) -> Self {
        Self([value; 3])
    }

    /// From sRGB written as `0xffaa55`.
    pub fn srgb(rgb: u32) -> Self {
        Self::from_srgb([16, 8, 0].map(|shift| (rgb >> shift & 0xff) as f32 / 255.0))
    }

    /// From sRGB channels between 0 and 1.
    pub fn from_srgb(channels: [f32; 3]) -> Self {
        Self(channels.map(|c| if c <= 0.04045 { c / 12.92 } else { ((c + 0.055) / 1.055).powf(2.4) }))
    }

    /// From `#ffaa55` or `#fa5`.
    pub fn from_hex(text: &str) -> Result<Self> {
        let digits = text.strip_prefix('#').unwrap_or_default();
        let rgb = digits.chars().try_fold(0u32, |rgb, digit| match digits.len() {
            3 => Some(rgb << 8 | (digit.to_digit(16)? * 0x11)),
            6 => Some(rgb << 4 | digit.to_digit(16)?),
            _ => None,
        });
        let refusal = || Error::invalid(format!("must be a colour such as \"#ffaa55\", got \"{text}\""));
        rgb.filter(|_| !digits.is_empty()).map(Self::srgb).ok_or_else(refusal)
    }

    /// The sRGB channels, clipped to lie between 0 and 1.
    pub fn to_srgb(self) -> [f32; 3] {
        self.0.map(|c| if c <= 0.003_130_8 { 12.92 * c } else { 1.055 * c.powf(1.0 / 2.4) - 0.055 }.clamp(0.0, 1.0))
    }

    /// The nearest `#rrggbb`.
    pub fn to_hex(self) -> String {
        let [r, g, b] = self.to_srgb().map(|c| (c * 255.0).round() as u8);
        format!("#{r:02x}{g:02x}{b:02x}")
    }
}

impl<'de> Deserialize<'de> for Color {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AnyForm)
    }
}

struct AnyForm;

impl<'de> Visitor<'de> for AnyForm {
    type Value = Color;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a colour such as \"#ffaa55\", 0xffaa55 or [1, 0.4, 0.1]")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Color, E> {
        Color::from_hex(text).map_err(E::custom)
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Color, E> {
        let rgb = Some(number as u32).filter(|&rgb| rgb <= 0xff_ffff && f64::from(rgb) == number);
        rgb.map(Color::srgb).ok_or_else(|| E::custom("as a number, a colour must be a whole one up to 0xffffff"))
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Color, E> {
        self.visit_f64(number as f64)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut channels: A) -> Result<Color, A::Error> {
        match [channels.next_element()?, channels.next_element()?, channels.next_element()?, channels.next_element()?] {
            [Some(red), Some(green), Some(blue), None] => Ok(Color([red, green, blue])),
            _ => Err(de::Error::custom("must have three channels")),
        }
    }
}

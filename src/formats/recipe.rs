//! How a scene's image is made from a model's files. Most are taken as they are; some hold what a material has no
//! slot for.

use super::bytes::Bytes;
use super::{Decode, images};
use crate::scene::AlphaMode;
use crate::{Image, Result};
use glam::Vec3;
use image::{ImageFormat, Pixel, Rgba, RgbaImage};

/// A `channel` is red, green, blue or alpha, from 0. Without one, the luminance counts. A share runs to 255.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Method {
    Plain,
    /// A normal map. A bump map holds heights by the specification, and normals when Blender wrote it.
    Bumps {
        channel: Option<usize>,
    },
    /// The colours, with this as their alpha.
    Alpha {
        channel: Option<usize>,
    },
    /// The colours, whose alpha is lowered by up to `clearness` where the red of this says that light passes.
    Glass {
        clearness: u8,
        keeps_alpha: bool,
    },
    /// A metallic-roughness map, from the glossiness in this one's alpha.
    Roughness {
        glossiness: u8,
    },
}

pub(super) struct Recipe {
    pub method: Method,
    pub file: Bytes,
    /// The colours that get an alpha. Without them it is white.
    pub colors: Option<Bytes>,
}

impl Recipe {
    /// As far as the files' headers tell.
    pub fn pixel_count(&self) -> u64 {
        images::pixel_count(&self.file).max(self.colors.as_ref().map_or(0, images::pixel_count))
    }

    /// With the alpha mode that suits it, if it is an alpha map.
    pub fn make(&self, decode: Decode) -> Result<(Image, AlphaMode)> {
        let (file, mut mode) = (self.file.read()?, AlphaMode::Opaque);
        let white = || RgbaImage::from_pixel(1, 1, Rgba([255; 4]));
        let colors = || self.colors.as_ref().map_or_else(|| Ok(white()), |it| images::pixels(&it.read()?, decode));
        let pixels = match self.method {
            Method::Plain => return Ok((images::for_browsers(file, decode)?, mode)),
            Method::Bumps { channel } => match images::pixels(&file, decode)? {
                pixels if holds_normals(&pixels) => return Ok((images::for_browsers(file, decode)?, mode)),
                heights => slopes(&heights, channel),
            },
            Method::Alpha { channel } => {
                let mut pixels = images::pixels(&file, decode)?;
                if channel.is_some() || self.colors.as_ref().is_none_or(|colors| colors.place() != self.file.place()) {
                    let channel = channel.or_else(|| pixels.pixels().any(|pixel| pixel[3] < 255).then_some(3));
                    pixels = with_alpha(&colors()?, &pixels, &|_, mask| level(mask, channel));
                }
                let partly_clear = pixels.pixels().filter(|pixel| (32..224).contains(&pixel[3])).count();
                mode = if partly_clear > pixels.pixels().len() / 8 { AlphaMode::Blend } else { AlphaMode::Mask };
                pixels
            }
            Method::Glass { clearness, keeps_alpha } => {
                with_alpha(&colors()?, &images::pixels(&file, decode)?, &|own, glass| {
                    times(if keeps_alpha { own } else { 255 }, 255 - times(clearness, glass[0]))
                })
            }
            Method::Roughness { glossiness } => {
                let has_no_alpha = images::format_of(&file).is_ok_and(|format| format == ImageFormat::Jpeg);
                let mut pixels = if has_no_alpha { white() } else { images::pixels(&file, decode)? };
                for Rgba(pixel) in pixels.pixels_mut() {
                    *pixel = [255, 255 - times(glossiness, pixel[3]), 255, 255];
                }
                pixels
            }
        };
        Ok((images::as_png(&pixels, decode)?, mode))
    }
}

/// The product of two shares.
fn times(a: u8, b: u8) -> u8 {
    ((u16::from(a) * u16::from(b) + 127) / 255) as u8
}

/// `color`, with each alpha made from its own and from the pixel of `mask` there. It has the size of the larger.
fn with_alpha(color: &RgbaImage, mask: &RgbaImage, alpha: &dyn Fn(u8, &Rgba<u8>) -> u8) -> RgbaImage {
    let (width, height) = if mask.len() > color.len() { mask } else { color }.dimensions();
    let scaled = |at: u32, from: u32, to: u32| (u64::from(at) * u64::from(to) / u64::from(from)) as u32;
    RgbaImage::from_fn(width, height, |x, y| {
        let at = |image: &RgbaImage| image[(scaled(x, width, image.width()), scaled(y, height, image.height()))];
        let Rgba([red, green, blue, own]) = at(color);
        Rgba([red, green, blue, alpha(own, &at(mask))])
    })
}

/// Normals point out of the surface, which makes them blue.
fn holds_normals(pixels: &RgbaImage) -> bool {
    let blue = pixels
        .pixels()
        .filter(|Rgba([red, green, blue, _])| u16::from(*blue) > (u16::from(*red) + u16::from(*green)) / 2 + 48);
    blue.count() > pixels.pixels().len() / 4
}

/// One channel of a pixel, or else its luminance.
fn level(pixel: &Rgba<u8>, channel: Option<usize>) -> u8 {
    channel.map_or_else(|| pixel.to_luma()[0], |channel| pixel[channel])
}

/// The normal map of a height map in which white stands two pixels above black.
fn slopes(heights: &RgbaImage, channel: Option<usize>) -> RgbaImage {
    let (width, height) = heights.dimensions();
    let at = |x: u32, y: u32| f32::from(level(heights.get_pixel(x % width, y % height), channel)) / 255.0;
    RgbaImage::from_fn(width, height, |x, y| {
        let normal = Vec3::new(at(x + width - 1, y) - at(x + 1, y), at(x, y + 1) - at(x, y + height - 1), 1.0);
        Rgba((normal.normalize() * 127.5 + 128.0).extend(255.0).to_array().map(|channel| channel as u8))
    })
}

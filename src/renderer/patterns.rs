//! The texture that holds every cookie and profile in use, a layer each. `shaders/patterns.glsl` is the reader.

use super::capture::read_pixels;
use super::images::{Images, Picture};
use crate::blocks::{PROFILE_ROWS, Sampler};
use crate::frame::Pattern;
use crate::gl::{Format, Gl, Layers, Texture, limit};
use crate::scene::Profile;
use crate::{Color, Result, Scene, limits};
use std::borrow::Cow;

/// Up to this many layers have 512 texels a side, and more have 256.
const FEW: u32 = 32;

#[derive(Default)]
pub(super) struct PatternTexture {
    texture: Option<Texture>,
    /// For each layer, the version of what it shows. Equal versions mean equal contents.
    versions: Vec<Option<u64>>,
}

impl PatternTexture {
    /// Gives it its unit, and fills first the layers that are out of date.
    pub fn bind(&mut self, gl: &Gl, patterns: &[Option<Pattern>], scene: &Scene, images: &Images) -> Result<()> {
        if patterns.is_empty() {
            return Ok(());
        }
        gl.active_texture(Gl::TEXTURE0 + Sampler::Patterns.unit());
        let count = patterns.len().next_power_of_two() as u32;
        let side = if count <= FEW { 512 } else { 256 };
        let texture = match self.texture.take().filter(|it| it.width == side && self.versions.len() >= patterns.len()) {
            Some(texture) => texture,
            None => {
                let most = limit(gl, Gl::MAX_ARRAY_TEXTURE_LAYERS, 256).min(limits::PATTERNS as u32);
                limits::check(patterns.len(), most as usize, "different cookies and profiles")?;
                let count = count.min(most);
                self.versions = vec![None; count as usize];
                Texture::layers(
                    gl,
                    Format::rgba8(true),
                    Layers { width: side, height: side, count, levels: side.ilog2() + 1 },
                )?
            }
        };
        let (texture, mut needs_mipmaps) = (self.texture.insert(texture), false);
        texture.bind_here();
        for ((layer, &pattern), held) in (0..).zip(patterns).zip(&mut self.versions) {
            let Some(pattern) = pattern else { continue };
            let version = match pattern {
                Pattern::Cookie(image) => images.ready(image).map(|ready| ready.version),
                Pattern::Profile(profile) => scene.profiles().entry(profile).map(|entry| entry.version),
            };
            if std::mem::replace(held, version) == version {
                continue;
            }
            needs_mipmaps |= matches!(pattern, Pattern::Cookie(_));
            match pattern {
                Pattern::Cookie(image) => {
                    match images.ready(image).map_or(Ok(None), |ready| cookie(gl, &ready.picture))? {
                        Some(picture) => texture.scale_into_layer(layer, &picture)?,
                        // Until its image is decoded, a cookie lets nothing through.
                        None => texture.write_layer(layer, &vec![[0, 0, 0, 255]; (side * side) as usize]),
                    }
                }
                Pattern::Profile(profile) => {
                    scene
                        .profiles()
                        .entry(profile)
                        .inspect(|entry| texture.write_layer(layer, &table(&entry.value, side)));
                }
            }
        }
        if needs_mipmaps {
            texture.make_mipmaps();
        }
        Ok(())
    }
}

/// A picture over white, with mipmaps. Were it filtered first, the colours of its clear texels would show.
fn cookie(gl: &Gl, picture: &Picture) -> Result<Option<Texture>> {
    let ([width, height], mut pixels) = match picture {
        Picture::Missing | Picture::Radiance(_) => return Ok(None),
        Picture::Pixels(image, size) => (*size, Cow::Borrowed(&image.data[..])),
        Picture::Bitmap(bitmap) => {
            let size = [bitmap.0.width(), bitmap.0.height()].map(|side| side.min(2048));
            (size, read_pixels(&bitmap.0, size)?.into())
        }
    };
    if pixels.as_chunks().0.iter().any(|&[_, _, _, alpha]| alpha < 255) {
        let srgb = SrgbBytes::new();
        let linear: [f32; 256] = std::array::from_fn(|byte| Color::srgb(byte as u32).0[2]);
        for [color @ .., alpha] in pixels.to_mut().as_chunks_mut::<4>().0 {
            let over_white = |byte: u8| 1.0 - (1.0 - linear[usize::from(byte)]) * f32::from(*alpha) / 255.0;
            color.iter_mut().for_each(|byte| *byte = srgb.of_root(over_white(*byte).sqrt()));
        }
    }
    let texture = Texture::picture(gl, Format::rgba8(true), width, height)?;
    texture.write((width * height) as usize, &pixels);
    texture.make_mipmaps();
    Ok(Some(texture))
}

/// Looks up sRGB by the square root of a linear value, which spares a power for each texel.
struct SrgbBytes([u8; 1024]);

impl SrgbBytes {
    fn new() -> Self {
        Self(std::array::from_fn(|root| (255.0 * Color::grey((root as f32 / 1023.0).powi(2)).to_srgb()[0] + 0.5) as u8))
    }

    #[inline(always)]
    fn of_root(&self, root: f32) -> u8 {
        self.0[((1023.0 * root + 0.5) as usize).min(1023)]
    }
}

/// A row for each horizontal angle, from 0° to 360°. Along it runs the root of the vertical angle, so that a narrow
/// beam has many texels. Red is the share of the peak. Green is 8 times that and blue 64 times, so that the faint
/// parts show no rings.
fn table(profile: &Profile, side: u32) -> Vec<[u8; 4]> {
    let srgb = SrgbBytes::new();
    let vertical = |column| profile.vertical_place(180.0 * (column as f32 / (side - 1) as f32).powi(2));
    let (columns, mut texels) = (Vec::from_iter((0..side).map(vertical)), Vec::new());
    for row in 0..PROFILE_ROWS {
        let horizontal = profile.horizontal_place(360.0 * row as f32 / (PROFILE_ROWS - 1) as f32);
        for &vertical in &columns {
            let root = (profile.candela_between(vertical, horizontal) / profile.peak_candela()).sqrt();
            texels.push([srgb.of_root(root), srgb.of_root(8f32.sqrt() * root), srgb.of_root(8.0 * root), 255]);
        }
    }
    texels
}

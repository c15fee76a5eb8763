//! The texture that holds every cookie and profile in use, a layer each. `shaders/patterns.glsl` is the reader.

use super::images::Images;
use super::textures::Textures;
use crate::blocks::{PROFILE_ROWS, Sampler};
use crate::frame::Pattern;
use crate::gl::{Format, Gl, Layers, Texture, limit};
use crate::scene::Profile;
use crate::{Color, Result, Scene, limits};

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
    pub fn bind(
        &mut self,
        gl: &Gl,
        patterns: &[Pattern],
        scene: &Scene,
        images: &Images,
        textures: &mut Textures,
    ) -> Result<()> {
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
        let (texture, mut has_changed) = (self.texture.insert(texture), false);
        texture.bind_here();
        for ((layer, &pattern), held) in (0..).zip(patterns).zip(&mut self.versions) {
            let version = match pattern {
                Pattern::Cookie(image) => images.ready(image).map(|ready| ready.version),
                Pattern::Profile(profile) => scene.profiles().entry(profile).map(|entry| entry.version),
            };
            if std::mem::replace(held, version) == version {
                continue;
            }
            has_changed = true;
            match pattern {
                Pattern::Cookie(image) => match textures.of_image(gl, image, true, images)? {
                    Some(picture) => texture.scale_into_layer(layer, picture)?,
                    // Until its image is decoded, a cookie lets nothing through.
                    None => texture.write_layer(layer, &vec![[0, 0, 0, 255]; (side * side) as usize]),
                },
                Pattern::Profile(profile) => {
                    scene
                        .profiles()
                        .entry(profile)
                        .inspect(|entry| texture.write_layer(layer, &table(&entry.value, side)));
                }
            }
        }
        if has_changed {
            texture.make_mipmaps();
        }
        Ok(())
    }
}

/// A row for each horizontal angle, from 0° to 360°. Along it runs the root of the vertical angle, so that a narrow
/// beam has many texels. Red is the share of the peak. Green is 8 times that and blue 64 times, so that the faint
/// parts show no rings.
fn table(profile: &Profile, side: u32) -> Vec<[u8; 4]> {
    let texel = |at: u32| {
        let (along, round) = ((at % side) as f32 / (side - 1) as f32, (at / side) as f32 / (PROFILE_ROWS - 1) as f32);
        let share = profile.candela(180.0 * along * along, 360.0 * round) / profile.peak_candela();
        let [red, green, blue] =
            Color([share, 8.0 * share, 64.0 * share]).to_srgb().map(|channel| (255.0 * channel + 0.5) as u8);
        [red, green, blue, 255]
    };
    (0..side * PROFILE_ROWS).map(texel).collect()
}

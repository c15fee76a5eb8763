//! The GPU's copy of the sky.

use super::capture::read_pixels;
use super::images::{Images, Picture};
use crate::blocks::Sampler;
use crate::gl::{Gl, Texture};
use crate::lighting::sky::{LEAST_ROWS, Panorama};
use crate::{Result, Scene};

/// It stays while the sky is off, or while its next image is decoded.
#[derive(Default)]
pub(super) struct SkyTexture {
    texture: Option<Texture>,
    /// Of the image that it shows: 0 for the studio, and `None` for black.
    version: Option<u64>,
}

impl SkyTexture {
    /// Gives it its unit, and filters it first if it is out of date.
    pub fn bind(&mut self, gl: &Gl, scene: &Scene, images: &Images) -> Result<()> {
        let Some(sky) = &scene.environment().sky else { return Ok(()) };
        let ready = sky.image.as_ref().and_then(|name| images.ready(scene.images().handle(name)?));
        let version = Some(ready.as_ref().map_or(0, |ready| ready.version));
        let panorama = match ready.as_ref().map(|ready| &ready.picture) {
            _ if version == self.version => None,
            None => Some(Panorama::studio()),
            Some(Picture::Missing) => None,
            Some(Picture::Radiance(image)) => Some(Panorama::from_radiance(&image.data)?),
            Some(Picture::Pixels(image, size)) => Some(Panorama::from_pixels(*size, &image.data)?),
            Some(Picture::Bitmap(bitmap)) => {
                // No wider than the panorama keeps: the browser scales a large photograph quicker.
                let size = [bitmap.0.width().min(4096), bitmap.0.height().min(2048)];
                Some(Panorama::from_pixels(size, &read_pixels(&bitmap.0, size)?)?)
            }
        };
        gl.active_texture(Gl::TEXTURE0 + Sampler::Sky.unit());
        match (panorama, &self.texture) {
            (None, Some(texture)) => texture.bind_here(),
            (None, None) => self.texture = Some(Texture::panorama(gl, 1, 1)?),
            (Some(panorama), _) => {
                let texture = Texture::panorama(gl, panorama.rows as u32, (panorama.rows / LEAST_ROWS).ilog2() + 1)?;
                for (level, Panorama { texels, .. }) in (0..).zip(panorama.prefiltered()) {
                    texture.write_level(level, bytemuck::cast_slice(&texels));
                }
                *self = Self { texture: Some(texture), version };
            }
        }
        Ok(())
    }
}

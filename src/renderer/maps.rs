//! The GPU's copies of the materials' images, and the samplers that read them.

use super::images::Images;
use crate::frame::{Batch, address};
use crate::gl::{Format, Gl, Owned, Texture};
use crate::scene::{Filter, Table, Wrap};
use crate::{Image, Material, Result, TextureMap};
use std::sync::Arc;
use web_sys::WebGlSampler;

#[derive(Default)]
pub(super) struct Maps {
    /// By [`texture_key`]. The image is held so that its address stays its own.
    textures: Table<usize, (Texture, Option<Arc<Image>>)>,
    /// By [`sampler_key`].
    samplers: Table<usize, Owned<WebGlSampler>>,
}

/// An image used both as colour and as data needs two textures. Addresses are even, so the last bit is free.
/// `None` stands for the stand-in that shows until an image is decoded.
fn texture_key(image: Option<&Arc<Image>>, slot: usize) -> usize {
    image.map_or(0, address) | usize::from(Material::MAPS[slot].srgb)
}

fn sampler_key(map: &TextureMap) -> usize {
    (map.wrap[0] as usize) << 4 | (map.wrap[1] as usize) << 2 | map.filter as usize
}

impl Maps {
    /// Uploads what the batches need, as far as it is decoded, and deletes the textures that none of them uses.
    pub fn follow(&mut self, gl: &Gl, batches: &[Batch], images: &Images) -> Result<()> {
        let mut old = std::mem::take(&mut self.textures);
        for batch in batches {
            for (slot, map) in batch.material.maps() {
                let decoded = |image: &&Arc<Image>| images.raw_size(image).is_some() || images.bitmap(image).is_some();
                let image = batch.images[slot].as_ref().filter(decoded);
                let key = texture_key(image, slot);
                if self.textures.get(&key).is_none() {
                    let upload = || {
                        upload(gl, image, Material::MAPS[slot].srgb, images).map(|texture| (texture, image.cloned()))
                    };
                    self.textures.insert(key, old.remove(&key).map_or_else(upload, Ok)?);
                }
                if self.samplers.get(&sampler_key(map)).is_none() {
                    self.samplers.insert(sampler_key(map), sampler(gl, map)?);
                }
            }
        }
        if self.textures.is_empty() {
            self.samplers = Table::default();
        }
        Ok(())
    }

    pub fn bind(&self, gl: &Gl, batch: &Batch) {
        for (slot, map) in batch.material.maps() {
            let texture = |image| self.textures.get(&texture_key(image, slot));
            if let Some((texture, _)) = texture(batch.images[slot].as_ref()).or_else(|| texture(None)) {
                texture.bind(slot as u32);
            }
            gl.bind_sampler(slot as u32, self.samplers.get(&sampler_key(map)).map(|sampler| &**sampler));
        }
    }
}

fn upload(gl: &Gl, image: Option<&Arc<Image>>, srgb: bool, images: &Images) -> Result<Texture> {
    let format = Format::rgba8(srgb);
    let texture = if let Some(bitmap) = image.and_then(|image| images.bitmap(image)) {
        let texture = Texture::picture(gl, format, bitmap.0.width(), bitmap.0.height())?;
        texture.write_bitmap(&bitmap.0);
        texture
    } else {
        // The stand-in changes nothing: it is white, or a normal that points straight out.
        let neutral: &[u8] = if srgb { &[255; 4] } else { &[128, 128, 255, 255] };
        let [width, height] = image.and_then(|image| image.size).unwrap_or([1; 2]);
        let texture = Texture::picture(gl, format, width, height)?;
        texture.write(height, image.map_or(neutral, |image| &image.data));
        texture
    };
    texture.make_mipmaps();
    Ok(texture)
}

fn sampler(gl: &Gl, map: &TextureMap) -> Result<Owned<WebGlSampler>> {
    let sampler = Owned::new(gl, gl.create_sampler())?;
    let [across, down] = map.wrap.map(|wrap| match wrap {
        Wrap::Repeat => Gl::REPEAT,
        Wrap::Clamp => Gl::CLAMP_TO_EDGE,
        Wrap::Mirror => Gl::MIRRORED_REPEAT,
    });
    let (near, far) = match map.filter {
        Filter::Linear => (Gl::LINEAR, Gl::LINEAR_MIPMAP_LINEAR),
        Filter::Nearest => (Gl::NEAREST, Gl::NEAREST_MIPMAP_LINEAR),
    };
    for (name, value) in [
        (Gl::TEXTURE_WRAP_S, across),
        (Gl::TEXTURE_WRAP_T, down),
        (Gl::TEXTURE_MAG_FILTER, near),
        (Gl::TEXTURE_MIN_FILTER, far),
    ] {
        gl.sampler_parameteri(&sampler, name, value as i32);
    }
    Ok(sampler)
}

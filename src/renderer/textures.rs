//! The GPU's copies of the images, and the samplers that read them.

use super::images::{Images, Picture};
use crate::gl::{Format, Gl, Owned, Texture};
use crate::scene::{Filter, Handle, MapSlot, Wrap};
use crate::{Material, Result, Scene, TextureMap};
use slotmap::SecondaryMap;
use web_sys::WebGlSampler;

struct GpuImage {
    version: u64,
    texture: Texture,
}

/// An image that is used both as colour and as data needs two textures.
#[derive(Default)]
struct Encodings {
    srgb: Option<GpuImage>,
    linear: Option<GpuImage>,
}

/// A texture is made when a draw first needs it, and stays for as long as the scene has its image.
#[derive(Default)]
pub(super) struct Textures {
    by_image: SecondaryMap<Handle, Encodings>,
    /// For each of [`Material::MAPS`], what shows in place of an image that is missing or not yet decoded.
    neutral: [Option<Texture>; Material::MAPS.len()],
    samplers: Vec<(Sampling, Owned<WebGlSampler>)>,
    removals: u64,
}

type Sampling = ([Wrap; 2], Filter);

impl Textures {
    /// Deletes the textures of images that have gone.
    pub fn follow(&mut self, images: &Images) {
        if std::mem::replace(&mut self.removals, images.removals) != self.removals {
            self.by_image.retain(|handle, _| images.ready(handle).is_some());
        }
    }

    /// Gives each of the maps that a program samples its unit, and uploads first what is out of date.
    pub fn bind(&mut self, gl: &Gl, scene: &Scene, material: &Material, maps: u8, images: &Images) -> Result<()> {
        for (unit, slot) in Material::MAPS.iter().enumerate().filter(|(unit, _)| maps >> unit & 1 != 0) {
            gl.active_texture(Gl::TEXTURE0 + unit as u32);
            let map = (slot.get)(material).as_ref();
            let image = map.and_then(|map| scene.images().handle(&map.image));
            match image.map_or(Ok(None), |image| self.of_image(gl, image, slot.srgb, images))? {
                Some(texture) => texture.bind_here(),
                None => match &self.neutral[unit] {
                    Some(neutral) => neutral.bind_here(),
                    None => self.neutral[unit] = Some(one_texel(gl, slot)?),
                },
            }
            if let Some(map) = map {
                gl.bind_sampler(unit as u32, Some(self.sampler(gl, map)?));
            }
        }
        Ok(())
    }

    /// Uploaded first, by way of the active unit, if it is out of date. `None` if there is no picture of it.
    fn of_image(&mut self, gl: &Gl, image: Handle, srgb: bool, images: &Images) -> Result<Option<&Texture>> {
        let (Some(ready), Some(entry)) = (images.ready(image), self.by_image.entry(image)) else { return Ok(None) };
        let encodings = entry.or_default();
        let held = if srgb { &mut encodings.srgb } else { &mut encodings.linear };
        if held.as_ref().is_some_and(|held| held.version == ready.version) {
            return Ok(held.as_ref().map(|held| &held.texture));
        }
        let [width, height] = match &ready.picture {
            Picture::Missing | Picture::Radiance(_) => return Ok(None),
            Picture::Pixels(_, size) => *size,
            Picture::Bitmap(bitmap) => [bitmap.0.width(), bitmap.0.height()],
        };
        let texture = match held.take() {
            Some(GpuImage { texture, .. }) if (texture.width, texture.height) == (width, height) => texture,
            _ => Texture::picture(gl, Format::rgba8(srgb), width, height)?,
        };
        texture.bind_here();
        match &ready.picture {
            Picture::Missing | Picture::Radiance(_) => {}
            Picture::Pixels(image, _) => texture.write((width * height) as usize, &image.data),
            Picture::Bitmap(bitmap) => texture.write_bitmap(&bitmap.0),
        }
        texture.make_mipmaps();
        Ok(Some(&held.insert(GpuImage { version: ready.version, texture }).texture))
    }

    fn sampler(&mut self, gl: &Gl, map: &TextureMap) -> Result<&WebGlSampler> {
        let sampling = (map.wrap, map.filter);
        let place = self.samplers.iter().take_while(|(its, _)| *its != sampling).count();
        if place == self.samplers.len() {
            self.samplers.push((sampling, sampler(gl, map)?));
        }
        Ok(&self.samplers[place].1)
    }
}

fn one_texel(gl: &Gl, slot: &MapSlot) -> Result<Texture> {
    let texture = Texture::picture(gl, Format::rgba8(slot.srgb), 1, 1)?;
    texture.write(1, &slot.neutral);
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

//! glTF textures into maps, and their images.

use super::Reader;
use super::buffers::{Buffers, file_in};
use super::schema::{self, TextureInfo, Whole};
use crate::formats::paths;
use crate::formats::recipe::{Method, Recipe};
use crate::scene::{Filter, Wrap};
use crate::{Error, Result, TextureMap};

/// What a map is made of.
pub struct Texture {
    pub method: Method,
    pub info: TextureInfo,
    /// The base colour, if this is its alpha.
    pub colors: Option<TextureInfo>,
}

impl Texture {
    /// The texture that says where the map lies.
    pub fn placing(&self) -> &TextureInfo {
        self.colors.as_ref().unwrap_or(&self.info)
    }

    /// The name for its image, and how to make that. An error here is the file's; one in the recipe, the image's.
    pub fn recipe(&self, buffers: &Buffers) -> Result<(String, Result<Recipe>)> {
        let Some(source) = buffers.root.source(&self.info)? else {
            return Ok((format!("{}", self.info.index.0), Err(Error::invalid("it has no image of a known kind"))));
        };
        let json = source.of(&buffers.root.images, "images")?;
        let mut name = match file_in(&json.uri) {
            Some(uri) => paths::decoded(paths::name_of(uri)),
            None if json.name.is_empty() => format!("image {}", source.0),
            None => json.name.clone(),
        };
        name += match self.method {
            Method::Glass { .. } => " transmission",
            Method::Roughness { .. } => " roughness",
            _ => "",
        };
        let colors = self.colors.as_ref().map(|info| buffers.root.source(info)).transpose()?.flatten();
        let recipe = || {
            if self.placing().place() != self.info.place() {
                return Err(Error::invalid("it does not lie where the base colour texture does"));
            }
            let colors = colors.map(|source| buffers.image(source)).transpose()?;
            Ok(Recipe { method: self.method, file: buffers.image(source)?, colors })
        };
        Ok((name, recipe()))
    }
}

impl TextureInfo {
    pub fn uv_set(&self) -> usize {
        self.extensions.transform.tex_coord.unwrap_or(self.tex_coord).0
    }

    fn place(&self) -> impl PartialEq {
        let schema::UvTransform { offset, rotation, scale, .. } = self.extensions.transform;
        (self.uv_set(), offset, rotation, scale)
    }
}

impl schema::Root {
    /// The texture's image.
    pub(super) fn source(&self, info: &TextureInfo) -> Result<Option<Whole>> {
        let schema::Texture { source, extensions, .. } = info.index.of(&self.textures, "textures")?;
        Ok(extensions.webp.source.or(*source).or(extensions.avif.source).or(extensions.ktx2.source))
    }

    /// Whether the texture or its image says that the image is KTX2.
    pub(super) fn is_ktx2(&self, info: &TextureInfo) -> bool {
        let Ok(Some(source)) = self.source(info) else { return false };
        self.textures[info.index.0].extensions.ktx2.source == Some(source)
            || self.images.get(source.0).is_some_and(|image| image.mime_type == "image/ktx2")
    }
}

impl Reader<'_, '_> {
    pub(super) fn map(&mut self, texture: &Texture) -> Result<Option<TextureMap>> {
        let (placing, (name, recipe)) = (self.placing(texture.placing())?, texture.recipe(&self.buffers)?);
        Ok(self.builder.make_image(&name, recipe)?.map(|(image, _)| TextureMap { image, ..placing }))
    }

    /// The map without its image.
    fn placing(&self, info: &TextureInfo) -> Result<TextureMap> {
        let (root, plain) = (self.root, schema::Sampler::default());
        let (texture, transform) = (info.index.of(&root.textures, "textures")?, &info.extensions.transform);
        let sampler = texture.sampler.map_or(Ok(&plain), |sampler| sampler.of(&root.samplers, "samplers"))?;
        Ok(TextureMap {
            wrap: [sampler.wrap_s, sampler.wrap_t].map(|wrap| match wrap.0 {
                33071 => Wrap::Clamp,
                33648 => Wrap::Mirror,
                _ => Wrap::Repeat,
            }),
            filter: if sampler.mag_filter.0 == 9728 { Filter::Nearest } else { Filter::Linear },
            offset: transform.offset,
            rotation: transform.rotation.to_degrees() as f32,
            scale: transform.scale,
            ..TextureMap::default()
        })
    }
}

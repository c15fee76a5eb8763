//! glTF textures into maps, and their images.

use super::Reader;
use super::buffers::file_in;
use super::material::clearness;
use super::schema::{self, TextureInfo, Whole};
use crate::formats::{images, paths};
use crate::scene::{Filter, Wrap};
use crate::{Error, Image, Result, TextureMap};

impl TextureInfo {
    pub fn uv_set(&self) -> usize {
        self.extensions.transform.tex_coord.unwrap_or(self.tex_coord).0
    }
}

impl schema::Root {
    /// The texture's image.
    pub(super) fn source(&self, info: &TextureInfo) -> Result<Option<Whole>> {
        let schema::Texture { source, extensions, .. } = info.index.of(&self.textures, "textures")?;
        Ok(extensions.webp.source.or(*source).or(extensions.avif.source).or(extensions.ktx2.source))
    }
}

impl Reader<'_, '_> {
    pub(super) fn map(&mut self, info: &TextureInfo) -> Result<Option<TextureMap>> {
        let Some(source) = self.root.source(info)? else {
            self.builder.warn(format!("Texture {} was left out: it has no image of a known kind.", info.index.0));
            return Ok(None);
        };
        let placing = self.placing(info)?;
        Ok(self.image(source)?.map(|image| TextureMap { image, ..placing }))
    }

    /// The `base` colour texture, or white, whose alpha is lowered where `glass` says that light passes.
    pub(super) fn glass_map(
        &mut self,
        json: &schema::Material,
        base: Option<&TextureInfo>,
        glass: &TextureInfo,
    ) -> Result<Option<TextureMap>> {
        let image = self.glass_image(json, base, glass);
        let image = self.builder.add_image(format!("{} transmission", json.name).trim_start(), image)?;
        image.map(|image| Ok(TextureMap { image, ..self.placing(base.unwrap_or(glass))? })).transpose()
    }

    fn glass_image(&self, json: &schema::Material, base: Option<&TextureInfo>, glass: &TextureInfo) -> Result<Image> {
        let place = |info: &TextureInfo| {
            let schema::UvTransform { offset, rotation, scale, .. } = info.extensions.transform;
            (info.uv_set(), offset, rotation, scale)
        };
        if base.is_some_and(|base| place(base) != place(glass)) {
            return Err(Error::invalid("it does not lie where the base colour texture does"));
        }
        let decode = self.builder.decode;
        let pixels = |info: Option<&TextureInfo>| {
            let source = info.map(|info| self.root.source(info)).transpose()?.flatten();
            let bytes = source.map(|source| self.buffers.image(source)).transpose()?;
            images::pixels_or_white(bytes.as_ref().map(|bytes| bytes.read()).transpose()?.as_deref(), decode)
        };
        let (clear, has_alpha) = (clearness(json), json.has_alpha());
        let joined = images::with_alpha(&pixels(base)?, &pixels(Some(glass))?, |own, glass| {
            (f32::from(if has_alpha { own } else { 255 }) * (1.0 - clear * f32::from(glass[0]) / 255.0)).round() as u8
        });
        images::as_png(&joined, decode)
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

    fn image(&mut self, index: Whole) -> Result<Option<String>> {
        if let Some(name) = self.images.get(&index.0) {
            return Ok(name.clone());
        }
        let json = index.of(&self.root.images, "images")?;
        let image =
            self.buffers.image(index).and_then(|bytes| images::for_browsers(&bytes.read()?, self.builder.decode));
        let name = match file_in(&json.uri) {
            Some(uri) => percent_encoding::percent_decode_str(paths::name_of(uri)).decode_utf8_lossy().into(),
            None if json.name.is_empty() => format!("image {}", index.0),
            None => json.name.clone(),
        };
        let name = self.builder.add_image(&name, image)?;
        self.images.insert(index.0, name.clone());
        Ok(name)
    }
}

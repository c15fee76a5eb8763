//! An MTL file's maps: their options, and the images that must be remade because a material has no slot for them.

use super::words::Words;
use crate::formats::builder::Builder;
use crate::formats::images;
use crate::formats::input::Input;
use crate::formats::paths::name_of;
use crate::scene::{AlphaMode, Wrap};
use crate::{Image, Result, TextureMap};
use glam::Vec3;
use image::{Pixel, Rgba, RgbaImage};
use std::collections::{BTreeSet, HashMap};

const OPTIONS: [&str; 14] = [
    "-s",
    "-o",
    "-t",
    "-bm",
    "-mm",
    "-boost",
    "-texres",
    "-clamp",
    "-blendu",
    "-blendv",
    "-cc",
    "-imfchan",
    "-type",
    "-colorspace",
];

pub struct Map<'a> {
    /// The MTL file, and the path that it gives.
    pub from: &'a Input,
    pub path: String,
    placing: TextureMap,
    pub strength: f32,
    /// For a bump or an alpha map, the one that holds its values: red, green, blue or alpha.
    channel: Option<usize>,
}

impl<'a> Map<'a> {
    pub fn parse(words: &mut Words, from: &'a Input, left_out: &mut BTreeSet<String>) -> Self {
        let (mut scale, mut offset, mut wrap, mut strength) = ([1.0; 2], [0.0; 2], Wrap::Repeat, 1.0);
        let mut channel = None;
        while let Some(option) = words.one_of(&OPTIONS) {
            let mut numbers =
                |default| [(); 3].map(|()| words.number().map_or(default, |it| it.clamp(-1e6, 1e6) as f32));
            match option {
                "-s" => [scale[0], scale[1], _] = numbers(1.0),
                "-o" => [offset[0], offset[1], _] = numbers(0.0),
                "-bm" => strength = numbers(1.0)[0],
                "-mm" | "-t" => {
                    let (default, idle) = if option == "-mm" { (1.0, [0.0, 1.0]) } else { (0.0, [0.0, 0.0]) };
                    if numbers(default)[..2] != idle {
                        left_out.insert(format!("Texture options of the kind {option}"));
                    }
                }
                "-boost" | "-texres" => _ = numbers(0.0),
                "-clamp" if words.one_of(&["on"]).is_some() => wrap = Wrap::Clamp,
                "-imfchan" => {
                    let letter = words.word();
                    channel = [b"r", b"g", b"b", b"m"].iter().position(|known| letter.eq_ignore_ascii_case(*known));
                }
                _ => _ = words.word(),
            }
        }
        // The options count v from the bottom of the image.
        let offset = [offset[0], 1.0 - scale[1] - offset[1]];
        let placing = TextureMap { scale, offset, wrap: [wrap; 2], ..TextureMap::default() };
        // Some exporters put the strength after the name.
        let path = words.name();
        let (path, late) = path.split_once(" -bm ").unwrap_or((&path, ""));
        Self {
            from,
            path: path.into(),
            placing,
            channel,
            strength: late.trim().parse().ok().filter(|it: &f32| it.abs() < 1e6).unwrap_or(strength),
        }
    }

    fn bytes<'b>(&self, builder: &Builder<'b>) -> Result<&'b [u8]> {
        builder.files.find(self.from, &self.path)?.whole()
    }

    pub fn key(&self) -> String {
        format!("{}\n{}\n{:?}", self.from.path, self.path, self.channel)
    }
}

/// The images that are in the scene, so that each is made once.
#[derive(Default)]
pub struct Textures(HashMap<String, Option<(String, AlphaMode)>>);

impl Textures {
    fn add(
        &mut self,
        key: String,
        named_after: &Map,
        builder: &mut Builder,
        make: &dyn Fn(&Builder) -> Result<(Image, AlphaMode)>,
    ) -> Result<Option<(String, AlphaMode)>> {
        if let Some(added) = self.0.get(&key) {
            return Ok(added.clone());
        }
        let made = make(builder);
        let mode = made.as_ref().map_or(AlphaMode::Opaque, |(_, mode)| *mode);
        let name = builder.add_image(name_of(&named_after.path), made.map(|(image, _)| image))?;
        Ok(self.0.entry(key).or_insert(name.map(|name| (name, mode))).clone())
    }

    pub fn plain(&mut self, map: &Map, builder: &mut Builder) -> Result<Option<TextureMap>> {
        let make =
            |builder: &Builder| Ok((images::for_browsers(map.bytes(builder)?, builder.decode)?, AlphaMode::Opaque));
        Ok(self.add(map.key(), map, builder, &make)?.map(|(image, _)| TextureMap { image, ..map.placing.clone() }))
    }

    /// A bump map holds heights by the specification, and normals when Blender wrote it. Only its pixels tell.
    pub fn bumps(&mut self, map: &Map, builder: &mut Builder) -> Result<Option<TextureMap>> {
        let make = |builder: &Builder| {
            let bytes = map.bytes(builder)?;
            let pixels = images::pixels(bytes, builder.decode)?;
            let image = if holds_normals(&pixels) {
                images::for_browsers(bytes, builder.decode)
            } else {
                images::as_png(&slopes(&pixels, map.channel), builder.decode)
            };
            Ok((image?, AlphaMode::Opaque))
        };
        Ok(self
            .add(map.key() + "bumps", map, builder, &make)?
            .map(|(image, _)| TextureMap { image, ..map.placing.clone() }))
    }

    /// The diffuse map, or white, with `alpha` as its alpha, and whether that cuts holes or blends.
    pub fn with_alpha(
        &mut self,
        color: Option<&Map>,
        alpha: &Map,
        builder: &mut Builder,
    ) -> Result<Option<(TextureMap, AlphaMode)>> {
        let make = |builder: &Builder| {
            let mask = images::pixels(alpha.bytes(builder)?, builder.decode)?;
            let color = color.and_then(|color| color.bytes(builder).ok());
            let is_same_file = color.is_some_and(|color| alpha.bytes(builder).is_ok_and(|it| std::ptr::eq(color, it)));
            let mut pixels = images::pixels_or_white(color, builder.decode)?;
            if !is_same_file || alpha.channel.is_some() {
                let own_alpha = || mask.pixels().any(|pixel| pixel[3] < 255).then_some(3);
                let channel = alpha.channel.or_else(own_alpha);
                pixels = images::with_alpha(&pixels, &mask, |_, mask| level(mask, channel));
            }
            let partly_clear = pixels.pixels().filter(|pixel| (32..224).contains(&pixel[3])).count();
            let mode = if partly_clear > pixels.pixels().len() / 8 { AlphaMode::Blend } else { AlphaMode::Mask };
            Ok((images::as_png(&pixels, builder.decode)?, mode))
        };
        if let Some(color) = color.filter(|color| color.bytes(builder).is_err()) {
            self.plain(color, builder)?;
        }
        let key = alpha.key() + "alpha" + &color.map(Map::key).unwrap_or_default();
        let added = self.add(key, alpha, builder, &make)?;
        Ok(added.map(|(image, mode)| (TextureMap { image, ..color.unwrap_or(alpha).placing.clone() }, mode)))
    }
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

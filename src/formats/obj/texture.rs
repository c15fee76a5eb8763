//! An MTL file's maps, with their options.

use super::words::Words;
use crate::formats::builder::Builder;
use crate::formats::bytes::Bytes;
use crate::formats::files::Files;
use crate::formats::input::Input;
use crate::formats::paths::name_of;
use crate::formats::recipe::{Method, Recipe};
use crate::scene::{AlphaMode, Wrap};
use crate::{Result, TextureMap};
use std::collections::BTreeSet;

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
    pub fn parse(words: &mut Words, from: &'a Input, left_out: &mut BTreeSet<String>) -> Result<Self> {
        let (mut scale, mut offset, mut wrap, mut strength) = ([1.0; 2], [0.0; 2], Wrap::Repeat, 1.0);
        let mut channel = None;
        while let Some(option) = words.one_of(&OPTIONS) {
            let mut numbers = |default| {
                words
                    .some_numbers()
                    .map(|numbers| numbers.map(|it| it.map_or(default, |it| it.clamp(-1e6, 1e6) as f32)))
            };
            match option {
                "-s" => [scale[0], scale[1], _] = numbers(1.0)?,
                "-o" => [offset[0], offset[1], _] = numbers(0.0)?,
                "-bm" => strength = numbers(1.0)?[0],
                "-mm" | "-t" => {
                    let (default, idle) = if option == "-mm" { (1.0, [0.0, 1.0]) } else { (0.0, [0.0, 0.0]) };
                    if numbers(default)?[..2] != idle {
                        left_out.insert(format!("Texture options of the kind {option}"));
                    }
                }
                "-boost" | "-texres" => _ = numbers(0.0)?,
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
        if !late.is_empty() {
            let refusal =
                || words.fault_at(words.offset(), &format!("expected a number after -bm, got \"{late:.40}\""));
            strength = late.trim().parse().ok().filter(|it: &f32| it.abs() < 1e6).ok_or_else(refusal)?;
        }
        Ok(Self { from, path: path.into(), placing, channel, strength })
    }

    fn bytes(&self, files: &Files) -> Result<Bytes> {
        files.find(self.from, &self.path)?.bytes().cloned()
    }
}

/// A map, and what is to be made of it.
pub struct Use<'a> {
    map: &'a Map<'a>,
    method: Method,
    /// The diffuse map, if this is its alpha.
    colors: Option<&'a Map<'a>>,
}

impl<'a> Use<'a> {
    pub fn plain(map: &'a Map) -> Self {
        Self { map, method: Method::Plain, colors: None }
    }

    pub fn bumps(map: &'a Map) -> Self {
        Self { map, method: Method::Bumps { channel: map.channel }, colors: None }
    }

    pub fn alpha(map: &'a Map, colors: Option<&'a Map>) -> Self {
        Self { map, method: Method::Alpha { channel: map.channel }, colors }
    }

    fn recipe(&self, files: &Files) -> Result<Recipe> {
        let colors = self.colors.and_then(|colors| colors.bytes(files).ok());
        Ok(Recipe { method: self.method, file: self.map.bytes(files)?, colors })
    }

    pub fn expect(&self, builder: &mut Builder) -> Result<()> {
        let name = name_of(&self.map.path);
        self.recipe(builder.files).map_or(Ok(()), |recipe| builder.expect_image(name, &recipe).map(drop))
    }

    /// With the alpha mode that suits it.
    pub fn make(&self, builder: &mut Builder) -> Result<Option<(TextureMap, AlphaMode)>> {
        if let Some(lost) = self.colors.filter(|colors| colors.bytes(builder.files).is_err()) {
            Use::plain(lost).make(builder)?;
        }
        let made = builder.make_image(name_of(&self.map.path), self.recipe(builder.files))?;
        Ok(made.map(|(image, mode)| (TextureMap { image, ..self.colors.unwrap_or(self.map).placing.clone() }, mode)))
    }
}

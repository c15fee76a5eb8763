//! MTL files. Their model is Blinn-Phong already.

use super::texture::{Map, Use};
use super::words::Words;
use crate::formats::builder::Builder;
use crate::formats::files::Files;
use crate::formats::input::Input;
use crate::scene::AlphaMode;
use crate::{Code, Color, Material, Result, limits};
use std::collections::{BTreeSet, HashMap};

/// Statements that cannot be read, before the rest of their file is given up.
const FAULTS: usize = 50;
/// Below this exponent a highlight covers the whole surface. Exporters write such ones for what is matte, and leave
/// `Ks` as it was, so it fades out with the exponent.
const BROADEST_HIGHLIGHT: f32 = 10.0;

/// One `newmtl`, as the file gives it.
#[derive(Default)]
struct Entry<'a> {
    diffuse: Option<Color>,
    specular: Option<Color>,
    emissive: Option<Color>,
    shininess: Option<f32>,
    dissolve: Option<f32>,
    transparency: Option<f32>,
    /// The colour of the light that passes through.
    filter: Option<Color>,
    illumination: Option<f32>,
    diffuse_map: Option<Map<'a>>,
    specular_map: Option<Map<'a>>,
    emissive_map: Option<Map<'a>>,
    normal_map: Option<Map<'a>>,
    bump_map: Option<Map<'a>>,
    alpha_map: Option<Map<'a>>,
    /// What it asks for that has no place here, in the plural.
    left_out: BTreeSet<String>,
}

#[derive(Default)]
pub struct Library<'a> {
    entries: HashMap<String, Entry<'a>>,
    /// If one is, it is the cause of every missing material.
    a_file_is_missing: bool,
    /// The name in the scene of each that is in use.
    added: HashMap<(String, bool, bool), String>,
}

impl<'a> Library<'a> {
    pub fn read(obj: &Input, references: &[String], files: &'a Files, warn: &mut dyn FnMut(String)) -> Result<Self> {
        let mut library = Self::default();
        let names = references.iter().flat_map(|reference| file_names(reference));
        let mut found: Vec<_> = names.map(|name| files.find(obj, name)).collect();
        // People rename an OBJ and its MTL together, and the OBJ goes on naming the old one.
        if found.iter().all(Result::is_err)
            && let Ok(namesake) = files.find(obj, &format!("{}.mtl", obj.stem()))
        {
            found = vec![Ok(namesake)];
        }
        // The first file to have a material wins, so it is read last.
        for file in found.into_iter().rev() {
            if let Err(error) = file.and_then(|file| library.parse(file, warn).map_err(|error| file.blame(&error))) {
                if error.code() == Code::Limit {
                    return Err(error);
                }
                library.a_file_is_missing = true;
                warn(format!("Materials were left out: {error}."));
            }
        }
        limits::check(library.entries.len(), limits::NAMES, "materials").map(|()| library)
    }

    fn parse(&mut self, file: &'a Input, warn: &mut dyn FnMut(String)) -> Result<()> {
        let (words, mut current, mut faults) = (&mut Words::new(file.whole()?)?, None, 0);
        while let Some(keyword) = words.keyword() {
            words.check_blanks(keyword)?;
            let keyword = String::from_utf8_lossy(keyword);
            if keyword.eq_ignore_ascii_case("newmtl") {
                limits::check(self.entries.len(), limits::NAMES, "materials")?;
                current = Some(self.entries.entry(words.name()).insert_entry(Entry::default()).into_mut());
            } else if let Some(entry) = &mut current
                && let Err(error) = entry.statement(&keyword, words, file)
            {
                faults += 1;
                if faults > FAULTS {
                    return Err(error);
                }
                warn(format!("A statement was left out: {}.", file.blame(&error)));
            }
            words.skip_line();
        }
        Ok(())
    }

    /// The maps of the material that faces call `name`.
    pub fn maps(&self, name: &str) -> impl Iterator<Item = &Map<'a>> {
        entry(&self.entries, name).into_iter().flat_map(|entry| {
            let Entry { diffuse_map, specular_map, emissive_map, normal_map, bump_map, alpha_map, .. } = entry;
            [diffuse_map, specular_map, emissive_map, normal_map, bump_map, alpha_map].into_iter().flatten()
        })
    }

    pub fn expect_images<'b>(&self, materials: impl Iterator<Item = &'b str>, builder: &mut Builder) -> Result<()> {
        let entries = BTreeSet::from_iter(materials).into_iter().filter_map(|name| entry(&self.entries, name));
        entries.flat_map(Entry::uses).flatten().try_for_each(|map| map.expect(builder))
    }

    /// The name in the scene of the material that faces call `name`. `plain` has what it leaves unsaid.
    pub fn material(
        &mut self,
        name: &str,
        has_vertex_colors: bool,
        plain: Material,
        builder: &mut Builder,
    ) -> Result<String> {
        let entry = entry(&self.entries, name);
        let key = (name.to_owned(), has_vertex_colors && entry.is_none(), plain.double_sided);
        if let Some(added) = self.added.get(&key) {
            return Ok(added.clone());
        }
        let material = match entry {
            Some(entry) => entry.convert(plain, builder)?,
            None if has_vertex_colors => Material { diffuse: Color::WHITE, ..plain },
            None => plain,
        };
        if entry.is_none() && !name.is_empty() && !self.a_file_is_missing {
            builder.warn(format!("No MTL file has the material \"{name}\", so it is plain."));
        }
        let added = builder.add_material(name, material)?;
        Ok(self.added.entry(key).or_insert(added).clone())
    }
}

fn entry<'a, 'b>(entries: &'b HashMap<String, Entry<'a>>, name: &str) -> Option<&'b Entry<'a>> {
    let in_any_case = || entries.iter().filter(|(other, _)| other.eq_ignore_ascii_case(name)).min_by_key(|it| it.0);
    entries.get(name).or_else(|| Some(in_any_case()?.1))
}

/// The files after one `mtllib`. Their names may hold blanks, so only the extension tells where each ends.
pub fn file_names(line: &str) -> Vec<&str> {
    let (lower, mut start) = (line.to_ascii_lowercase().replace('"', " "), 0);
    let ends = lower.match_indices(".mtl ").map(|(at, _)| at + ".mtl".len()).chain([line.len()]);
    let names = ends.map(|end| line[std::mem::replace(&mut start, end)..end].trim_matches([' ', '"']));
    names.filter(|name| !name.is_empty()).collect()
}

fn number(words: &mut Words) -> Result<f32> {
    words.number().map(|number| number.clamp(0.0, 1e4) as f32).ok_or_else(|| words.expected("a number such as 0.5"))
}

/// In sRGB. One number stands for a grey. The `spectral` and `xyz` forms are refused, and so get a warning.
fn color(words: &mut Words) -> Result<Color> {
    let red = number(words)?;
    Ok(Color::from_srgb(if words.at_end() { [red; 3] } else { [red, number(words)?, number(words)?] }))
}

impl<'a> Entry<'a> {
    fn statement(&mut self, keyword: &str, words: &mut Words, file: &'a Input) -> Result<()> {
        if words.at_end() {
            return Ok(());
        }
        match &*keyword.to_ascii_lowercase() {
            "kd" => self.diffuse = Some(color(words)?),
            "ks" => self.specular = Some(color(words)?),
            "ke" => self.emissive = Some(color(words)?),
            "ns" => self.shininess = Some(number(words)?),
            "d" => {
                words.one_of(&["-halo"]);
                self.dissolve = Some(number(words)?);
            }
            "tr" => self.transparency = Some(number(words)?),
            "tf" | "kt" => self.filter = Some(color(words)?),
            "illum" => self.illumination = Some(number(words)?),
            "map_kd" => self.diffuse_map = Some(Map::parse(words, file, &mut self.left_out)?),
            "map_ks" => self.specular_map = Some(Map::parse(words, file, &mut self.left_out)?),
            "map_ke" => self.emissive_map = Some(Map::parse(words, file, &mut self.left_out)?),
            "map_d" => self.alpha_map = Some(Map::parse(words, file, &mut self.left_out)?),
            "norm" | "map_kn" | "map_normal" => self.normal_map = Some(Map::parse(words, file, &mut self.left_out)?),
            "bump" | "map_bump" => self.bump_map = Some(Map::parse(words, file, &mut self.left_out)?),
            other if other.starts_with("map_") || matches!(other, "disp" | "decal" | "refl") => {
                self.left_out.insert(format!("Textures of the kind {keyword}"));
            }
            "pr" | "pm" | "ps" | "pc" | "aniso" if number(words)? > 0.0 => {
                self.left_out.insert(format!("Physically based values of the kind {keyword}"));
            }
            _ => {}
        }
        Ok(())
    }

    fn opacity(&self) -> f32 {
        // A `Tr` of 1 would hide the faces. The exporters that write it mean opacity.
        let opacity = self.dissolve.or(self.transparency.filter(|&clear| clear < 1.0).map(|clear| 1.0 - clear));
        opacity.unwrap_or(1.0).min(1.0)
    }

    fn name_what_is_left_out(&self, builder: &mut Builder) {
        for kind in &self.left_out {
            builder.warn(format!("{kind} were left out."));
        }
        // Exporters write white or black for no filter, or repeat the opacity there, either way round.
        let idle = [0.0, 1.0, self.opacity(), 1.0 - self.opacity()];
        let is_idle =
            |filter: Color| idle.iter().any(|grey| filter.to_srgb().iter().all(|it| (it - grey).abs() < 0.01));
        if !self.filter.is_none_or(is_idle) {
            builder.warn("Transmission filters (Tf) were left out.");
        }
        // By the specification it is unlit, but many exporters write it for every material.
        if self.illumination == Some(0.0) {
            builder.warn("Materials that ask for no lighting (illum 0) are lit all the same, without highlights.");
        }
    }

    /// What its diffuse, specular, emissive and normal maps are made of.
    fn uses(&self) -> [Option<Use<'_>>; 4] {
        let [diffuse, specular, emissive, normals] =
            [&self.diffuse_map, &self.specular_map, &self.emissive_map, &self.normal_map]
                .map(|map| map.as_ref().map(Use::plain));
        let cut_out = self.alpha_map.as_ref().map(|alpha| Use::alpha(alpha, self.diffuse_map.as_ref()));
        [cut_out.or(diffuse), specular, emissive, normals.or(self.bump_map.as_ref().map(Use::bumps))]
    }

    fn convert(&self, plain: Material, builder: &mut Builder) -> Result<Material> {
        self.name_what_is_left_out(builder);
        let mut make = |choices: [Option<Use>; 2]| {
            choices.into_iter().flatten().find_map(|map| map.make(builder).transpose()).transpose()
        };
        let [diffuse, specular, emissive, normals] = self.uses();
        let (diffuse_map, alpha_mode) = make([diffuse, self.diffuse_map.as_ref().map(Use::plain)])?.unzip();
        let (specular_map, _) = make([specular, None])?.unzip();
        let (emissive_map, _) = make([emissive, None])?.unzip();
        let (normal_map, _) = make([normals, self.bump_map.as_ref().map(Use::bumps)])?.unzip();
        // Exporters leave a colour out, or black, where a map takes its place.
        let under = |color: Option<Color>, has_map: bool, default| match color {
            None | Some(Color::BLACK) if has_map => Color::WHITE,
            color => color.unwrap_or(default),
        };
        // Under a map the colour is usually white, which without the map would light up the whole surface.
        let emissive = self.emissive.filter(|_| self.emissive_map.is_some() == emissive_map.is_some());
        let specular = under(self.specular, specular_map.is_some(), Color::BLACK);
        let (shininess, opacity) = (self.shininess.unwrap_or(plain.shininess), self.opacity());
        let is_matte = self.illumination.is_some_and(|model| model < 2.0);
        let gloss = if is_matte { 0.0 } else { (shininess / BROADEST_HIGHLIGHT).min(1.0).powi(2) };
        Ok(Material {
            diffuse: under(self.diffuse, self.diffuse_map.is_some(), plain.diffuse),
            specular: Color(specular.0.map(|channel| channel * gloss)),
            emissive: under(emissive, emissive_map.is_some(), Color::BLACK),
            shininess,
            opacity,
            alpha_mode: if opacity < 1.0 { AlphaMode::Blend } else { alpha_mode.unwrap_or(plain.alpha_mode) },
            normal_scale: self.normal_map.as_ref().or(self.bump_map.as_ref()).map_or(1.0, |map| map.strength),
            diffuse_map,
            specular_map,
            emissive_map,
            normal_map,
            ..plain
        })
    }
}

//! The models among the files, and what they need before they can be read.

use super::builder::Builder;
use super::bytes::Bytes;
use super::files::{Companion, Files, Total, check_count};
use super::input::{File, Input};
use super::paths::folded;
use super::{Codec, Decode, Import, gltf, images, listed, obj, zip};
use crate::{Code, Error, Result};
use std::collections::{HashMap, HashSet};

/// The formats of models. Of namesakes, the first wins.
const FORMATS: [&str; 3] = ["glb", "gltf", "obj"];

/// A model that has been found, and is yet to be read.
pub(super) trait Model {
    /// The companions that it is known to use. More may follow once these are here.
    fn companions(&self, file: &Input, files: &Files) -> Vec<Companion>;
    fn needs(&self, codec: Codec) -> bool;
    fn read(&self, file: &Input, builder: &mut Builder, progress: &mut dyn FnMut(f32)) -> Result<()>;
}

/// What is read besides glTF. A build that never names [`OtherFormats::ALL`] links none of it.
pub(crate) struct OtherFormats {
    open_zips: fn(Vec<Input>, &Total) -> Result<Vec<Input>>,
    obj: fn() -> Box<dyn Model>,
}

impl OtherFormats {
    pub const ALL: Self = Self { open_zips: zip::open, obj: || Box::new(obj::Wavefront) };
}

/// [`import`](super::import) in two steps, between which a program can fetch the companions and the decoders that
/// the files need.
pub struct Source {
    files: Files,
    /// Each with its place in `files`.
    models: Vec<(usize, Box<dyn Model>)>,
    warnings: Vec<String>,
}

impl Source {
    /// Finds the models, in zips too. A lone file whose name tells nothing is known by its contents.
    pub fn open(files: Vec<File>) -> Result<Self> {
        Self::of(files.into_iter().map(Input::from).collect(), Some(OtherFormats::ALL))
    }

    pub(crate) fn of(mut files: Vec<Input>, others: Option<OtherFormats>) -> Result<Self> {
        let total = Total::default();
        check_count(files.len())?;
        total.add(files.iter().map(|file| file.loose_size).sum())?;
        if let [file] = &mut files[..]
            && !FORMATS.contains(&&*file.format())
            && let Some(format) = file.format_by_content().filter(|format| *format != file.format())
        {
            file.path = format!("{}.{format}", file.path);
        }
        if let Some(others) = &others {
            files = (others.open_zips)(files, &total)?;
        }
        files.retain(|file| !file.is_clutter());
        let files = Files::new(files, total);
        let (mut models, mut warnings, mut firsts) = (Vec::new(), Vec::new(), HashMap::new());
        for (rank, format) in FORMATS.into_iter().enumerate() {
            for (index, file) in files.iter().enumerate().filter(|(_, file)| file.format() == format) {
                // A download often holds one model in several formats.
                let first = FORMATS[*firsts.entry(folded(file.stem())).or_insert(rank)];
                if first != format {
                    warnings.push(format!("\"{}\" was left out for the .{first} of the same name.", file.name()));
                } else if format == "obj" {
                    models.extend(others.as_ref().map(|others| (index, (others.obj)())));
                } else {
                    let root = file.bytes().and_then(gltf::open).map_err(|error| file.blame(&error))?;
                    models.push((index, Box::new(root) as Box<dyn Model>));
                }
            }
        }
        if models.is_empty() {
            let names = listed(files.iter().map(Input::name));
            let cause = format!("a model must be a .glb, .gltf or .obj file, or a .zip with one; got {names}");
            return Err(Error::new(Code::Unsupported, cause));
        }
        Ok(Self { files, models, warnings })
    }

    /// The companions that are not among the files. [`Source::supply`] each, and ask again until there are none:
    /// an MTL file names textures of its own.
    pub fn wanted(&self) -> Vec<Companion> {
        let mut seen = HashSet::new();
        let all = self.models.iter().flat_map(|(index, model)| model.companions(self.files.get(*index), &self.files));
        all.filter(|it| self.files.lacks(it) && seen.insert(format!("{}\n{}", it.from, it.reference))).collect()
    }

    /// Gives a companion's bytes, or the reason why there are none, which the warning or the error will quote.
    pub fn supply(&mut self, companion: Companion, bytes: Result<Vec<u8>>) -> Result<()> {
        self.supply_bytes(companion, bytes.map(Bytes::from))
    }

    pub(crate) fn supply_bytes(&mut self, companion: Companion, bytes: Result<Bytes>) -> Result<()> {
        let path = companion.path_or_uri();
        self.files.supply(companion, bytes.map(|bytes| Input::new(path, bytes)))
    }

    /// Whether [`Source::import`] will ask for this decoder.
    pub fn needs(&self, codec: Codec) -> bool {
        let is_remade = |file: &Input| images::is_tga(&file.head) || obj::remakes_images(file);
        (codec == Codec::Image && self.files.iter().any(is_remade))
            || self.models.iter().any(|(_, model)| model.needs(codec))
    }

    /// Reads the models. `decode` does the work of [`Codec::decode`], wherever that lives.
    pub fn import(self, decode: Decode, progress: &mut dyn FnMut(f32)) -> Result<Import> {
        let name = self.files.get(self.models[0].0).stem();
        let mut builder = Builder::new(&self.files, decode, name, self.models.len() == 1)?;
        self.warnings.into_iter().for_each(|warning| builder.warn(warning));
        for (done, (index, model)) in self.models.iter().enumerate() {
            let file = self.files.get(*index);
            let progress = &mut |share: f32| progress((done as f32 + share) / self.models.len() as f32);
            model.read(file, &mut builder, progress).map_err(|error| file.blame(&error))?;
        }
        progress(1.0);
        builder.finish()
    }
}

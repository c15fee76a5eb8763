//! The models among the files, and what they need before they can be read.

use super::builder::Builder;
use super::bytes::Bytes;
use super::files::{Companion, Files, Total, check_count};
use super::input::{File, Input};
use super::paths::folded;
use super::{Codec, Decode, Import, gltf, images, listed, obj, scene_file, zip};
use crate::{Code, Error, Result};
use std::collections::{HashMap, HashSet};

/// The formats of models. Of namesakes, the first wins.
const FORMATS: [&str; 4] = ["glb", "gltf", "obj", "json"];
/// What tells apart the folders of a download that holds one model in several formats.
const FORMAT_WORDS: [&str; 12] =
    ["glb", "gltf", "obj", "zip", "binary", "draco", "embedded", "wavefront", "format", "files", "source", "export"];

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
    is_scene: fn(&Input) -> bool,
    open_scene: fn(&Input) -> Result<Box<dyn Model>>,
}

impl OtherFormats {
    pub const ALL: Self = Self {
        open_zips: zip::open,
        obj: || Box::new(obj::Wavefront),
        is_scene: scene_file::is_one,
        open_scene: scene_file::open,
    };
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
            && !FORMATS[..3].contains(&&*file.format())
            && let Some(format) = file.format_by_content()
        {
            let format = if format == "gltf" && is_scene(file, others.as_ref()) { "json" } else { format };
            if format != file.format() {
                file.path = format!("{}.{format}", file.path);
            }
        }
        if let Some(others) = &others {
            files = (others.open_zips)(files, &total)?;
        }
        files.retain(|file| !file.is_clutter());
        Self::find_models(Files::new(files, total), others.as_ref())
    }

    fn find_models(files: Files, others: Option<&OtherFormats>) -> Result<Self> {
        let (mut models, mut warnings, mut firsts) = (Vec::new(), Vec::new(), HashMap::new());
        for format in FORMATS {
            // Beside a model, other JSON is common, and is not unpacked unless it starts as a scene file does.
            let is_alone = models.is_empty();
            let may_be_scene = |file: &Input| is_alone || file.head.windows(9).any(|key| key == b"\"version\"");
            for (index, file) in files.iter().enumerate().filter(|(_, file)| file.format() == format) {
                if format == "json" && !(may_be_scene(file) && is_scene(file, others)) {
                    continue;
                }
                let first = *firsts.entry(identity(file)).or_insert(format);
                if first != format {
                    warnings.push(format!("\"{}\" was left out for the .{first} of the same name.", file.name()));
                    continue;
                }
                let model = match (format, others) {
                    ("obj", Some(others)) => Ok((others.obj)()),
                    ("json", Some(others)) => (others.open_scene)(file),
                    _ => file.bytes().and_then(gltf::open).map(|root| Box::new(root) as _),
                };
                match model.map_err(|error| file.blame(&error)) {
                    // Notes on a model may look like a scene at first sight.
                    Err(error) if format == "json" && !is_alone => {
                        warnings.push(format!("A file was left out: {error}."))
                    }
                    model => models.push((index, model?)),
                }
            }
        }
        if models.is_empty() {
            let names = listed(files.iter().map(Input::name));
            let cause =
                format!("a model must be a .glb, .gltf, .obj or scene .json file, or a .zip with one; got {names}");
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
        let calls_for_it = |file: &Input| match codec {
            Codec::Image => images::is_tga(&file.head) || obj::remakes_images(file),
            Codec::Ktx2 => images::is_ktx2(&file.head),
            Codec::Draco | Codec::Meshopt => false,
        };
        self.files.iter().any(calls_for_it) || self.models.iter().any(|(_, model)| model.needs(codec))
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

fn is_scene(file: &Input, others: Option<&OtherFormats>) -> bool {
    others.is_some_and(|others| (others.is_scene)(file))
}

/// The same for one model in several formats: its name, and what its folders say besides that and the format.
fn identity(file: &Input) -> String {
    let (folders, stem) = (folded(&file.path[..file.path.len() - file.name().len()]), folded(file.stem()));
    let is_gap = |letter: char| letter.is_ascii() && !letter.is_ascii_alphanumeric();
    let mut said = HashSet::<String>::from_iter(stem.split(is_gap).chain(FORMAT_WORDS).map(String::from));
    let words = folders.split(is_gap).filter(|word| !word.is_empty() && said.insert((*word).into()));
    String::from_iter(words.flat_map(|word| [word, "/"])) + &stem
}

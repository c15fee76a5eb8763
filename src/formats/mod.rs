//! Reads glTF, GLB and OBJ, loose or zipped, and writes GLB. Nothing here touches the disk, the network or the GPU.
//!
//! ```
//! use manylights::formats::{File, export_glb, import};
//!
//! let file = File { path: "roof.obj".into(), bytes: b"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3".to_vec() };
//! let model = import(vec![file], &mut |_| {})?;
//! assert_eq!((model.triangles, model.lights), (1, 0));
//!
//! let mut scene = manylights::Scene::default();
//! model.add_to(&mut scene)?;
//! scene.set_camera(scene.camera().framing(scene.bounds(), 16.0 / 9.0))?;
//! for light in scene.three_point_rig(scene.bounds()) {
//!     scene.add_light(light)?;
//! }
//! assert!(export_glb(&scene.to_document())?.bytes.starts_with(b"glTF"));
//! # Ok::<(), manylights::Error>(())
//! ```

mod builder;
pub(crate) mod bytes;
mod codecs;
pub(crate) mod export;
mod files;
mod gltf;
pub(crate) mod images;
mod names;
mod obj;
mod pbr;
mod zip;

pub use codecs::{Codec, Decode};
pub use export::{Export, export_glb};
pub use files::{BYTES, File, check_size};

use crate::scene::{Change, Edit, Environment};
use crate::{Camera, Code, Document, Error, Result, Scene};
use builder::Builder;
use files::Files;
pub(crate) use files::Input;

/// What the files held.
#[derive(Clone, Debug)]
pub struct Import {
    /// The objects, lights and groups, all in one top-level group that is named after the file.
    pub document: Document,
    /// `n - 2` for each face of `n` corners, once for each instance.
    pub triangles: u64,
    /// The number of lights, hidden ones too.
    pub lights: usize,
    /// What was left out or changed, a sentence each.
    pub warnings: Vec<String>,
    /// The file's first camera.
    pub camera: Option<Camera>,
    /// Whether [`export_glb`] wrote the file. If so, `document` also has the camera and environment that it had.
    pub whole_scene: bool,
}

impl Import {
    /// The background, ambient light, exposure and the like of a whole scene.
    pub fn environment(&self) -> Option<Environment> {
        let Document { background, ambient, exposure, tone_mapping, ref clip_plane, .. } = self.document;
        let environment = Environment { background, ambient, exposure, tone_mapping, clip_plane: clip_plane.clone() };
        self.whole_scene.then_some(environment)
    }

    /// Adds the objects and lights. A whole scene that arrives in an empty one brings its camera and environment too.
    pub fn add_to(self, scene: &mut Scene) -> Result<Edit> {
        let mut undo = Edit::default();
        if let Some(environment) =
            self.environment().filter(|_| scene.objects().is_empty() && scene.lights().is_empty())
        {
            undo = scene
                .apply(Edit(vec![Change::Camera(self.document.camera.clone()), Change::Environment(environment)]))?;
        }
        match scene.merge(self.document) {
            Ok(unmerge) => Ok(unmerge.then(undo)),
            Err(error) => scene.apply(undo).and(Err(error)),
        }
    }
}

/// Reads every model among `files`, with its companions. `progress` is told the share done, from 0 to 1.
///
/// This links every [`Codec`]. To load them only when they are needed, use [`Source`].
pub fn import(files: Vec<File>, progress: &mut dyn FnMut(f32)) -> Result<Import> {
    Source::open(files)?.import(&Codec::decode, progress)
}

/// [`import`] in two steps, between which a program can fetch the decoders that the files need.
pub struct Source {
    files: Files,
    /// Each with its place in `files`.
    models: Vec<(usize, Model)>,
    warnings: Vec<String>,
}

enum Model {
    Gltf(Box<gltf::Root>),
    Obj,
}

impl Source {
    /// Unpacks any zips, and finds the models.
    pub fn open(files: Vec<File>) -> Result<Self> {
        Self::of(files.into_iter().map(Input::from).collect())
    }

    pub(crate) fn of(files: Vec<Input>) -> Result<Self> {
        let files = Files::new(zip::unpack(files)?);
        let (mut models, mut warnings) = (Vec::new(), Vec::new());
        let mut formats = std::collections::HashMap::new();
        for format in ["glb", "gltf", "obj"] {
            for (index, file) in files.iter().enumerate().filter(|(_, file)| file.format() == format) {
                // A download often holds one model in several formats.
                let first = *formats.entry(file.stem().to_lowercase()).or_insert(format);
                if first != format {
                    warnings.push(format!("\"{}\" was left out for the .{first} of the same name.", file.name()));
                } else if format == "obj" {
                    models.push((index, Model::Obj));
                } else {
                    let root = gltf::open(&file.bytes).map_err(|error| file.blame(&error))?;
                    models.push((index, Model::Gltf(Box::new(root))));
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

    /// Whether [`Source::import`] will ask for this decoder.
    pub fn needs(&self, codec: Codec) -> bool {
        let is_remade = |file: &Input| images::is_tga(&file.bytes.head(32)) || obj::remakes_images(file);
        let mut models = self.models.iter();
        (codec == Codec::Image && self.files.iter().any(is_remade))
            || models.any(|(_, model)| matches!(model, Model::Gltf(root) if root.needs(codec)))
    }

    /// Reads the models. `decode` does the work of [`Codec::decode`], wherever that lives.
    pub fn import(self, decode: Decode, progress: &mut dyn FnMut(f32)) -> Result<Import> {
        let name = self.files.get(self.models[0].0).stem();
        let mut builder = Builder::new(&self.files, decode, name, self.models.len() == 1)?;
        self.warnings.into_iter().for_each(|warning| builder.warn(warning));
        for (done, (index, model)) in self.models.iter().enumerate() {
            let file = self.files.get(*index);
            let progress = &mut |share: f32| progress((done as f32 + share) / self.models.len() as f32);
            match model {
                Model::Gltf(root) => gltf::read(root, file, &mut builder, progress),
                Model::Obj => obj::read(file, &mut builder, progress),
            }
            .map_err(|error| file.blame(&error))?;
        }
        progress(1.0);
        Ok(builder.finish())
    }
}

/// The first few names in quotes, and how many more there are.
fn listed<'a>(names: impl Iterator<Item = &'a str>) -> String {
    let mut names = names.fuse();
    let first: Vec<_> = names.by_ref().take(5).map(|name| format!("\"{name}\"")).collect();
    match names.count() {
        _ if first.is_empty() => "nothing".into(),
        0 => first.join(", "),
        more => format!("{} and {more} more", first.join(", ")),
    }
}

//! Reads glTF, GLB, OBJ and scene files, loose or zipped, and writes GLB. Nothing here touches the disk, the network
//! or the GPU.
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
//! scene.frame(manylights::Subject::Scene, 16.0 / 9.0)?;
//! scene.add_rig(scene.bounds())?;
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
pub(crate) mod input;
mod ktx2;
mod made_images;
mod names;
mod obj;
mod origin;
mod paths;
mod recipe;
mod scene_file;
pub(crate) mod source;
mod zip;

pub use codecs::{Codec, Decode};
pub use export::{Export, export_glb};
pub use files::{BYTES, Companion, check_size};
pub use input::File;
pub use source::Source;

use crate::scene::{Change, Edit, Environment};
use crate::{Camera, Document, Image, Result, Scene};
use std::sync::Arc;

/// glTF's matte term is divided by π, and a scene's is not.
const CANDELA_PER_INTENSITY: f32 = std::f32::consts::PI;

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
    /// The place in the file that became the scene's origin. It is zero unless the model lay at map coordinates.
    pub origin: [f64; 3],
    /// Whether it was a scene file, or [`export_glb`] wrote it. If so, `document` has its camera and environment too.
    pub whole_scene: bool,
}

impl Import {
    /// The background, ambient light, exposure and the like of a whole scene.
    pub fn environment(&self) -> Option<Environment> {
        self.whole_scene.then(|| self.document.environment())
    }

    /// Adds the objects and lights. A whole scene that arrives in an empty one brings its camera and environment too.
    pub fn add_to(mut self, scene: &mut Scene) -> Result<Edit> {
        let environment = self.environment().filter(|_| scene.objects().is_empty() && scene.lights().is_empty());
        let sky_image = take_sky_image(&mut self.document).map(|(name, image)| Change::Image(name, Some(image)));
        let camera = Change::Camera(self.document.camera.clone());
        let unmerge = scene.merge(self.document)?;
        let Some(environment) = environment else { return Ok(unmerge) };
        match scene.apply(sky_image.into_iter().chain([camera, Change::Environment(environment)]).collect::<Edit>()) {
            Ok(undo) => Ok(undo.then(unmerge)),
            Err(error) => scene.apply(unmerge).and(Err(error)),
        }
    }
}

/// Parts the sky's image from a document. A merge would bring it along, though it leaves the sky behind.
pub(crate) fn take_sky_image(document: &mut Document) -> Option<(String, Arc<Image>)> {
    let Document { sky, materials, images, lights, .. } = document;
    let name = sky.take()?.image?;
    let is_a_map = materials.values().any(|material| material.maps().any(|(_, map)| map.image == name));
    let is_a_cookie = lights.iter().any(|light| light.cookie.as_ref() == Some(&name));
    let image = if is_a_map || is_a_cookie { images.get(&name).cloned() } else { images.remove(&name) };
    Some((name, image?))
}

/// Reads every model among `files`, with its companions. `progress` is told the share done, from 0 to 1.
///
/// This links every [`Codec`]. To load them only when they are needed, use [`Source`].
pub fn import(files: Vec<File>, progress: &mut dyn FnMut(f32)) -> Result<Import> {
    Source::open(files)?.import(&Codec::decode, progress)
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

//! The autosave's form: a scene cut into packed documents, so that a small edit writes little.
//!
//! | Part | Holds |
//! |---|---|
//! | `assets` | meshes, images and profiles |
//! | `head` | camera, environment, materials and groups |
//! | `lights/0000`, `objects/0000`, ... | up to [`CHUNK`] of each, in scene order |

use manylights::scene::Named;
use manylights::{Document, Error, Light, Object, Result, Scene};
use std::rc::Rc;
use std::sync::Arc;

const CHUNK: usize = 1024;

/// Chunks that are packed in one go while there is no hurry: about ten milliseconds' work.
const AT_ONCE: usize = 3;

/// A part's name with its new bytes, or with `None` if it is to go.
pub type Part = (String, Option<Rc<Vec<u8>>>);

/// A scene's parts as they were last packed.
#[derive(Default)]
pub struct Packed {
    /// As last given out.
    assets: Option<Document>,
    lights: Chunks<Light>,
    objects: Chunks<Object>,
}

/// The things of one sort. Each chunk has a copy of them, which tells whether they have changed.
#[derive(Default)]
struct Chunks<T> {
    contents: Vec<Vec<T>>,
    bytes: Vec<Rc<Vec<u8>>>,
    given: Vec<Rc<Vec<u8>>>,
}

impl Packed {
    /// Says whether all is packed now.
    pub fn pack_some(&mut self, scene: &Scene) -> bool {
        self.pack(scene, AT_ONCE)
    }

    fn pack(&mut self, scene: &Scene, mut most: usize) -> bool {
        let (lights, objects): (Vec<_>, Vec<_>) =
            (scene.lights().values().collect(), scene.objects().values().collect());
        self.lights.pack(&lights, |lights| Document { lights, ..Document::default() }, &mut most);
        self.objects.pack(&objects, |objects| Document { objects, ..Document::default() }, &mut most);
        most > 0
    }

    /// The writes that bring storage up to `scene`: from the last that were given out, or if `whole` from nothing.
    pub fn catch_up(&mut self, scene: &Scene, whole: bool) -> Vec<Part> {
        self.pack(scene, usize::MAX);
        let mut writes = vec![("head".into(), Some(head(scene).to_packed().into()))];
        let meshes = scene.meshes().to_named(|geometry| geometry.mesh().clone());
        let (images, profiles) = (scene.images().to_named(Arc::clone), scene.profiles().to_named(Arc::clone));
        let assets = Document { meshes, images, profiles, ..Document::default() };
        let is_same = |old: &Document| {
            same(&old.images, &assets.images)
                && same(&old.meshes, &assets.meshes)
                && same(&old.profiles, &assets.profiles)
        };
        if whole || !self.assets.as_ref().is_some_and(is_same) {
            writes.push(("assets".into(), Some(self.assets.insert(assets).to_packed().into())));
        }
        give("lights", &self.lights.bytes, &mut self.lights.given, whole, &mut writes);
        give("objects", &self.objects.bytes, &mut self.objects.given, whole, &mut writes);
        writes
    }
}

impl<T: Clone + PartialEq> Chunks<T> {
    /// Packs the chunks that have changed, and counts `most` down for each.
    fn pack(&mut self, now: &[&T], wrap: fn(Vec<T>) -> Document, most: &mut usize) {
        self.contents.resize(now.len().div_ceil(CHUNK), Vec::new());
        self.bytes.resize(self.contents.len(), Rc::default());
        for ((now, contents), bytes) in now.chunks(CHUNK).zip(&mut self.contents).zip(&mut self.bytes) {
            if *most > 0 && !now.iter().copied().eq(contents.iter()) {
                *contents = now.iter().copied().cloned().collect();
                *bytes = wrap(contents.clone()).to_packed().into();
                *most -= 1;
            }
        }
    }
}

fn give(sort: &str, now: &[Rc<Vec<u8>>], given: &mut Vec<Rc<Vec<u8>>>, whole: bool, writes: &mut Vec<Part>) {
    let before = std::mem::replace(given, now.to_vec());
    for index in 0..now.len().max(before.len()) {
        if whole || now.get(index).map(Rc::as_ptr) != before.get(index).map(Rc::as_ptr) {
            writes.push((format!("{sort}/{index:04}"), now.get(index).cloned()));
        }
    }
}

fn head(scene: &Scene) -> Document {
    let (materials, groups) = (scene.materials().to_named(Arc::clone), scene.groups().to_named(Arc::clone));
    Document { camera: scene.camera().clone(), materials, groups, ..Document::default() }
        .with_environment(scene.environment().clone())
}

/// By identity: comparing the contents would take as long as writing them.
fn same<T>(old: &Named<T>, new: &Named<T>) -> bool {
    old.len() == new.len() && old.iter().zip(new.iter()).all(|(old, new)| old.0 == new.0 && Arc::ptr_eq(old.1, new.1))
}

/// Puts the parts together again. They come in the order of their names. An older save is migrated only once it
/// is whole, since the groups are in one part and their members in others.
pub fn assemble(parts: &mut dyn Iterator<Item = Vec<u8>>) -> Result<Scene> {
    let mut parts = parts.map(|bytes| Document::from_packed(&bytes));
    let mut next = || parts.next().unwrap_or_else(|| Err(Error::invalid("a part of the save is missing")));
    let Document { meshes, images, profiles, .. } = next()?;
    let mut document = Document { meshes, images, profiles, ..next()? };
    for part in parts {
        let part = part?;
        document.lights.extend(part.lights);
        document.objects.extend(part.objects);
    }
    Scene::from_document(document)
}

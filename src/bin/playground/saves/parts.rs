//! The autosave's form: a scene cut into packed documents, so that a small edit writes little.
//!
//! | Part | Holds |
//! |---|---|
//! | `assets` | meshes and images |
//! | `head` | camera, environment, materials and groups |
//! | `lights/0000`, `objects/0000`, ... | up to [`CHUNK`] of each, in scene order |

use manylights::scene::Named;
use manylights::{Document, Error, Light, Object, Result, Scene};
use std::sync::Arc;

const CHUNK: usize = 1024;

/// A part's name with its new bytes, or with `None` if it is to go.
pub type Part = (String, Option<Vec<u8>>);

/// What storage holds already.
#[derive(Default)]
pub struct Stored {
    assets: Option<Document>,
    lights: Vec<Vec<Light>>,
    objects: Vec<Vec<Object>>,
}

impl Stored {
    /// The writes that bring storage up to `scene`. They count as made from here on.
    pub fn catch_up(&mut self, scene: &Scene) -> Vec<Part> {
        let mut writes = vec![("head".into(), Some(head(scene).to_packed()))];
        let meshes = scene.meshes().to_named(|geometry| geometry.mesh().clone());
        let assets = Document { meshes, images: scene.images().to_named(Arc::clone), ..Document::default() };
        if !self
            .assets
            .as_ref()
            .is_some_and(|old| same(&old.images, &assets.images) && same(&old.meshes, &assets.meshes))
        {
            writes.push(("assets".into(), Some(self.assets.insert(assets).to_packed())));
        }
        let lights: Vec<_> = scene.lights().values().collect();
        chunks("lights", &lights, &mut self.lights, |lights| Document { lights, ..Document::default() }, &mut writes);
        let objects: Vec<_> = scene.objects().values().collect();
        chunks(
            "objects",
            &objects,
            &mut self.objects,
            |objects| Document { objects, ..Document::default() },
            &mut writes,
        );
        writes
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

fn chunks<T: Clone + PartialEq>(
    sort: &str,
    now: &[&T],
    stored: &mut Vec<Vec<T>>,
    wrap: fn(Vec<T>) -> Document,
    writes: &mut Vec<Part>,
) {
    let (name, count) = (|index: usize| format!("{sort}/{index:04}"), now.len().div_ceil(CHUNK));
    writes.extend((count..stored.len()).map(|index| (name(index), None)));
    stored.resize(count, Vec::new());
    for (index, (now, stored)) in now.chunks(CHUNK).zip(stored).enumerate() {
        if !now.iter().copied().eq(stored.iter()) {
            *stored = now.iter().copied().cloned().collect();
            writes.push((name(index), Some(wrap(stored.clone()).to_packed())));
        }
    }
}

/// Puts the parts together again. They come in the order of their names. An older save is migrated only once it
/// is whole, since the groups are in one part and their members in others.
pub fn assemble(parts: &mut dyn Iterator<Item = Vec<u8>>) -> Result<Scene> {
    let mut parts = parts.map(|bytes| Document::from_packed(&bytes));
    let mut next = || parts.next().unwrap_or_else(|| Err(Error::invalid("a part of the save is missing")));
    let Document { meshes, images, .. } = next()?;
    let mut document = Document { meshes, images, ..next()? };
    for part in parts {
        let part = part?;
        document.lights.extend(part.lights);
        document.objects.extend(part.objects);
    }
    Scene::from_document(document)
}

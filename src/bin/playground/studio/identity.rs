//! Which scene is which, and what goes with it.

use super::{Item, Selection};
use manylights::Scene;
use manylights::scene::Id;
use std::hash::{DefaultHasher, Hasher};

/// What tells a scene from all others, however it is edited. It goes with the scene through undo and redo.
#[derive(Clone)]
pub struct Identity {
    /// Made when the scene is asked for, so ids are in the order of the requests.
    pub id: Id<Scene>,
    /// What the scene is called in storage and in file names.
    pub title: String,
    /// Whether it is the user's work, as a preset is once it is edited.
    pub worked: bool,
    /// A hash of the link or the file that it came from, until it is edited. Scenes that share one are copies.
    pub source: String,
    /// A small picture of it as a data URL, once one has been taken.
    pub thumbnail: String,
}

impl Identity {
    pub fn new(title: &str) -> Self {
        Self { id: Id::fresh(), title: title.into(), worked: false, source: String::new(), thumbnail: String::new() }
    }

    /// For what the user brings, which is kept as it is.
    pub fn brought(id: Id<Scene>, title: &str, content: &[u8]) -> Self {
        let mut hasher = DefaultHasher::new();
        [title.as_bytes(), content].into_iter().for_each(|bytes| hasher.write(bytes));
        Self { id, worked: true, source: format!("{:x}", hasher.finish()), ..Self::new(title) }
    }
}

/// A scene as it is worked on and saved, whether it is open or an undo away.
#[derive(Clone)]
pub struct Work {
    pub scene: Scene,
    pub identity: Identity,
    pub selection: Selection,
    /// Counts edits, undos and redos. The scene's own revisions also move with the camera and with animation.
    pub version: u64,
}

impl Work {
    /// With its first light selected.
    pub(super) fn new(scene: Scene, identity: Identity) -> Self {
        let first = scene.lights().key_at(0).map(|&id| Item::Light(id));
        Self { scene, identity, selection: Selection::of(Vec::from_iter(first)), version: 0 }
    }
}

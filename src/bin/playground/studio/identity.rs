//! Which scene is which, and the scenes that are not open.

use super::Item;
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

/// A scene that is not the open one.
#[derive(Clone)]
pub struct Closed {
    pub(super) scene: Scene,
    pub(super) identity: Identity,
    pub(super) selected: Option<Item>,
    pub(super) version: u64,
}

/// What is saved of a scene, open or closed.
pub struct Snapshot<'a> {
    pub scene: &'a Scene,
    pub identity: &'a Identity,
    pub selected: Option<&'a Item>,
    pub version: u64,
}

impl Closed {
    pub fn snapshot(&self) -> Snapshot<'_> {
        Snapshot {
            scene: &self.scene,
            identity: &self.identity,
            selected: self.selected.as_ref(),
            version: self.version,
        }
    }
}

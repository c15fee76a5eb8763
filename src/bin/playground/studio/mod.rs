//! The scene being worked on, and all that can be done to it. Nothing here knows of the DOM.

mod actions;
pub mod arrival;
pub mod code;
pub mod fields;
pub mod gizmo;
mod history;
mod identity;
pub mod listing;
pub mod pick;
pub mod plot;
pub mod scatter;
mod settings;
pub mod show;
mod space;
#[cfg(test)]
mod tests;

pub use identity::{Closed, Identity, Snapshot};

use history::History;
use manylights::scene::Id;
use manylights::{Camera, Light, Object, Scene};
use std::rc::Rc;

/// Something that can be selected.
#[derive(Clone, Debug, PartialEq)]
pub enum Item {
    Light(Id<Light>),
    Object(Id<Object>),
    Group(String),
}

impl Item {
    fn is_in(&self, scene: &Scene) -> bool {
        match self {
            Self::Light(id) => scene.light(*id).is_ok(),
            Self::Object(id) => scene.object(*id).is_ok(),
            Self::Group(name) => scene.groups().get(name).is_some(),
        }
    }
}

/// What a gesture acts on: a scene, or a face of something in it.
#[derive(PartialEq)]
pub struct Subject(Id<Scene>, Option<(Item, usize)>);

pub struct Studio {
    scene: Scene,
    identity: Identity,
    /// The scenes that were closed since the autosave last asked.
    closed: Vec<Rc<Closed>>,
    history: History,
    pub selected: Option<Item>,
    /// The face of the selected object whose material is shown.
    pub face: usize,
    /// Counts edits, undos and redos. The scene's own revisions also move with the camera and with animation.
    version: u64,
    /// Counts those that may have added, removed or renamed something. Sliders and handles leave it alone.
    roster: u64,
}

impl Studio {
    pub fn new(scene: Scene, identity: Identity) -> Self {
        let (selected, history) = (first_item(&scene), History::default());
        Self { scene, identity, closed: Vec::new(), history, selected, face: 0, version: 0, roster: 0 }
    }

    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    pub fn identity(&self) -> &Identity {
        &self.identity
    }

    pub fn set_worked(&mut self, worked: bool) {
        self.identity.worked = worked;
    }

    pub fn snapshot(&self) -> Snapshot<'_> {
        Snapshot {
            scene: &self.scene,
            identity: &self.identity,
            selected: self.selected.as_ref(),
            version: self.version,
        }
    }

    pub fn take_closed(&mut self) -> Vec<Rc<Closed>> {
        std::mem::take(&mut self.closed)
    }

    pub fn scene_subject(&self) -> Subject {
        Subject(self.identity.id, None)
    }

    pub fn selection_subject(&self) -> Subject {
        Subject(self.identity.id, self.selected.clone().map(|item| (item, self.face)))
    }

    pub fn version(&self) -> u64 {
        self.version
    }

    pub fn select(&mut self, item: Option<Item>) {
        self.end_gesture();
        (self.selected, self.face) = (item, 0);
    }

    pub fn light(&self) -> Option<(Id<Light>, &Light)> {
        let Some(Item::Light(id)) = self.selected else { return None };
        Some((id, self.scene.light(id).ok()?))
    }

    pub fn object(&self) -> Option<(Id<Object>, &Object)> {
        let Some(Item::Object(id)) = self.selected else { return None };
        Some((id, self.scene.object(id).ok()?))
    }

    /// Moves the camera, which is no undo step. A move past the edge of the world is left out.
    pub fn look(&mut self, camera: Camera) {
        let _ = self.scene.set_camera(camera);
    }
}

fn first_item(scene: &Scene) -> Option<Item> {
    scene.lights().iter().next().map(|(&id, _)| Item::Light(id))
}

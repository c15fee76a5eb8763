//! The scene being worked on, and all that can be done to it. Nothing here knows of the DOM.

mod actions;
mod aim;
pub mod arrival;
pub mod code;
pub mod fields;
pub mod gizmo;
mod grouping;
mod history;
mod identity;
pub mod labels;
pub mod listing;
mod materials;
pub mod mixed;
pub mod pick;
pub mod plot;
mod repeat;
pub mod scatter;
mod selection;
mod settings;
pub mod show;
mod sky;
mod space;
#[cfg(test)]
mod tests;
mod units;
mod update;
mod values;

pub use identity::{Closed, Identity, Snapshot};
pub use selection::{Item, Selection};

use history::History;
use labels::Numbers;
use manylights::scene::Id;
use manylights::{Camera, Scene};
use std::rc::Rc;
use units::Unit;

/// What a gesture acts on: a scene, or a face of what is selected in it.
#[derive(PartialEq)]
pub struct Subject(Id<Scene>, Option<(Id<Selection>, usize)>);

pub struct Studio {
    scene: Scene,
    identity: Identity,
    /// The scenes that were closed since the autosave last asked.
    closed: Vec<Rc<Closed>>,
    history: History,
    selection: Selection,
    /// The face of the selected object whose material is shown.
    pub face: usize,
    numbers: Numbers,
    /// The unit of brightness that the user last chose.
    unit: Option<Unit>,
    /// Counts edits, undos and redos. The scene's own revisions also move with the camera and with animation.
    version: u64,
    /// Counts those that added, removed or regrouped something.
    roster: u64,
}

impl Studio {
    pub fn new(scene: Scene, identity: Identity) -> Self {
        let selection = Selection::of(Vec::from_iter(first_item(&scene)));
        let (closed, history, mut numbers, face, unit, version, roster) = Default::default();
        Numbers::follow(&mut numbers, &scene);
        Self { scene, identity, closed, history, selection, face, numbers, unit, version, roster }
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

    /// That is saved, but is no undo step.
    pub fn set_thumbnail(&mut self, thumbnail: String) {
        self.version += u64::from(self.identity.thumbnail != thumbnail);
        self.identity.thumbnail = thumbnail;
    }

    pub fn snapshot(&self) -> Snapshot<'_> {
        Snapshot { scene: &self.scene, identity: &self.identity, selected: self.active(), version: self.version }
    }

    pub fn take_closed(&mut self) -> Vec<Rc<Closed>> {
        std::mem::take(&mut self.closed)
    }

    pub fn scene_subject(&self) -> Subject {
        Subject(self.identity.id, None)
    }

    pub fn selection_subject(&self) -> Subject {
        Subject(self.identity.id, Some((self.selection.id, self.face)))
    }

    pub fn version(&self) -> u64 {
        self.version
    }

    /// Moves the camera, which is no undo step. A move past the edge of the world is left out.
    pub fn look(&mut self, camera: Camera) {
        let _ = self.scene.set_camera(camera);
    }
}

fn first_item(scene: &Scene) -> Option<Item> {
    scene.lights().iter().next().map(|(&id, _)| Item::Light(id))
}

/// What new lights are made to suit. An exposure of 0 is a blackout that will end, so it counts as 1.
fn usable(exposure: f32) -> f32 {
    if exposure > 0.0 { exposure } else { 1.0 }
}

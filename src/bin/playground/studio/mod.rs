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
mod luminaire;
mod materials;
pub mod mixed;
pub mod patterns;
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

pub use identity::{Identity, Work};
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
    work: Work,
    /// The scenes that were closed since the autosave last asked.
    closed: Vec<Rc<Work>>,
    history: History,
    /// The face of the selected object whose material is shown.
    pub face: usize,
    numbers: Numbers,
    /// The unit of brightness that the user last chose.
    unit: Option<Unit>,
    /// Counts the edits that added, removed or regrouped something.
    roster: u64,
}

impl Studio {
    pub fn new(scene: Scene, identity: Identity) -> Self {
        let (closed, history, mut numbers, face, unit, roster) = Default::default();
        Numbers::follow(&mut numbers, &scene);
        Self { work: Work::new(scene, identity), closed, history, face, numbers, unit, roster }
    }

    pub fn scene(&self) -> &Scene {
        &self.work.scene
    }

    pub fn identity(&self) -> &Identity {
        &self.work.identity
    }

    pub fn set_worked(&mut self, worked: bool) {
        self.work.identity.worked = worked;
    }

    /// That is saved, but is no undo step.
    pub fn set_thumbnail(&mut self, thumbnail: String) {
        self.work.version += u64::from(self.work.identity.thumbnail != thumbnail);
        self.work.identity.thumbnail = thumbnail;
    }

    pub fn work(&self) -> &Work {
        &self.work
    }

    pub fn take_closed(&mut self) -> Vec<Rc<Work>> {
        std::mem::take(&mut self.closed)
    }

    pub fn scene_subject(&self) -> Subject {
        Subject(self.work.identity.id, None)
    }

    pub fn selection_subject(&self) -> Subject {
        Subject(self.work.identity.id, Some((self.work.selection.id, self.face)))
    }

    pub fn version(&self) -> u64 {
        self.work.version
    }

    /// Moves the camera, which is no undo step. A move past the edge of the world is left out.
    pub fn look(&mut self, camera: Camera) {
        let _ = self.work.scene.set_camera(camera);
    }
}

/// What new lights are made to suit. An exposure of 0 is a blackout that will end, so it counts as 1.
fn usable(exposure: f32) -> f32 {
    if exposure > 0.0 { exposure } else { 1.0 }
}

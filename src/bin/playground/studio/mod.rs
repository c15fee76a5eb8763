//! The scene being worked on, and all that can be done to it. Nothing here knows of the DOM.

mod actions;
pub mod arrival;
pub mod code;
pub mod fields;
pub mod gizmo;
mod history;
pub mod listing;
pub mod parts;
pub mod pick;
pub mod plot;
pub mod scatter;
mod settings;
pub mod show;
#[cfg(test)]
mod tests;

use history::History;
use manylights::scene::{Change, Id};
use manylights::{Camera, Light, Object, Result, Scene};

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

#[derive(Default)]
pub struct Studio {
    scene: Scene,
    history: History,
    pub selected: Option<Item>,
    /// What the scene is called in storage and in file names.
    pub title: String,
    /// The face of the selected object whose material is shown.
    pub face: usize,
    /// Counts edits, undos and redos. The scene's own revisions also move with the camera and with animation.
    version: u64,
    /// Counts those that may have added, removed or renamed something. Sliders and handles leave it alone.
    roster: u64,
}

impl Studio {
    pub fn new(scene: Scene, title: &str) -> Self {
        Self { selected: first_item(&scene), title: title.into(), scene, ..Self::default() }
    }

    pub fn scene(&self) -> &Scene {
        &self.scene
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

    /// Swaps the whole scene, as one undo step.
    pub fn replace(&mut self, scene: Scene, title: &str) -> Result<()> {
        let scene = std::cell::Cell::new(scene);
        self.edit(None, &|old| old.apply(Change::Scene(Box::new(scene.take()))))?;
        self.select(first_item(&self.scene));
        self.title = title.into();
        Ok(())
    }
}

fn first_item(scene: &Scene) -> Option<Item> {
    scene.lights().iter().next().map(|(&id, _)| Item::Light(id))
}

//! The scenes that the page starts from. The HTML has a button for each, and `www/playground/thumbnails` a picture.
//!
//! The page makes only the two that its first screen and the tour need. The worker makes the rest, and patches, which
//! keeps them out of the first load.

// Each of the two uses a part.
#![allow(dead_code)]

pub mod cookies;
mod fireflies;
mod kit;
pub mod patch;
mod portrait;
mod room;
mod stage;
mod still_life;
mod town;

use manylights::{Document, Error, Result, Scene};

pub const OPENING: &str = "still-life";
pub const TOUR: &str = "one-of-each";
/// The group whose lights drift. Being in the document, it brings the motion along in files and links.
pub const MOVING: &str = "Moving lights";

type Preset = (&'static str, fn() -> Document);

pub const IN_PAGE: [Preset; 2] = [(OPENING, still_life::still_life), (TOUR, still_life::one_of_each)];

pub const ALL: [Preset; 7] = [
    IN_PAGE[0],
    IN_PAGE[1],
    ("portrait", portrait::portrait),
    ("stage", stage::stage),
    ("room", room::room),
    ("town", town::town),
    ("fireflies", fireflies::fireflies),
];

pub fn make(name: &str, among: &[Preset]) -> Result<Document> {
    let preset = among.iter().find(|preset| preset.0 == name);
    preset.map(|(_, make)| make()).ok_or_else(|| Error::invalid("there is no such preset"))
}

/// On a canvas narrower than they were composed for, the camera steps back.
pub fn framed(preset: Document, aspect: f32) -> Result<Scene> {
    let camera = preset.camera.zoomed((1.2 / aspect).clamp(1.0, 2.0));
    Scene::from_document(Document { camera, ..preset })
}

//! The scenes that the page starts from. The HTML has a button for each, and `www/thumbnails` a picture.

mod fireflies;
mod kit;
pub mod patch;
mod portrait;
mod stage;
mod still_life;
mod town;

use manylights::{Document, Error, Result, Scene};

pub const OPENING: &str = "still-life";

type Make = fn() -> Document;

pub const ALL: [(&str, Make); 6] = [
    (OPENING, still_life::still_life),
    ("one-of-each", still_life::one_of_each),
    ("portrait", portrait::portrait),
    ("stage", stage::stage),
    ("town", town::town),
    ("fireflies", fireflies::fireflies),
];

fn document(name: &str) -> Result<Document> {
    let preset = ALL.iter().find(|preset| preset.0 == name);
    preset.map(|(_, make)| make()).ok_or_else(|| Error::invalid("there is no such preset"))
}

/// On a canvas narrower than they were composed for, the camera steps back.
pub fn make(name: &str, aspect: f32) -> Result<Scene> {
    let document = document(name)?;
    let camera = document.camera.zoomed((1.2 / aspect).clamp(1.0, 2.0));
    Scene::from_document(Document { camera, ..document })
}

//! The scene, its edits and its document, through the public API.

#![cfg(not(target_arch = "wasm32"))]

#[path = "../support/allocation.rs"]
mod allocation;
mod camera;
mod damage;
mod document;
mod edits;
mod groups;
mod migration;
mod profiles;
mod rays;
mod shapes;

use manylights::{Document, Result, Scene};

const SAMPLE: &str = include_str!("sample.json");

fn load(json: &str) -> Result<Scene> {
    Scene::from_document(Document::from_json(json)?)
}

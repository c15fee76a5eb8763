//! The importers and the exporter, without a browser.
#![cfg(all(feature = "formats", not(target_arch = "wasm32")))]

#[path = "../support/allocation.rs"]
mod allocation;
mod companions;
mod export;
mod far;
mod files;
mod fuzz;
mod gltf;
mod gltf_materials;
mod ktx2;
mod limits;
mod obj;
mod samples;
mod staging;
mod support;
mod tree;

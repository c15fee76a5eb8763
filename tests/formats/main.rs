//! The importers and the exporter, without a browser.
#![cfg(all(feature = "formats", not(target_arch = "wasm32")))]

mod export;
mod files;
mod fuzz;
mod gltf;
mod gltf_materials;
mod obj;
mod samples;
mod staging;
mod support;
mod tree;

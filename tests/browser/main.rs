//! Tests against a real driver, held to WebGL2's smallest limits.

#![cfg(target_arch = "wasm32")]

mod air;
mod bloom;
mod buffers;
mod compiling;
#[path = "../support/keys.rs"]
mod keys;
mod lighting;
mod many_lights;
mod materials;
mod pools;
mod reference;
mod rig;
mod shaders;
mod shadows;
mod shaped;
mod stress;
mod surfaces;

wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_browser);

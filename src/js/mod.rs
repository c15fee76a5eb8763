//! The bindings behind the npm package, one module and one wasm file for each entry.

#[cfg(any(feature = "js-draco", feature = "js-meshopt", feature = "js-images", feature = "js-ktx2"))]
mod codecs;
#[cfg(feature = "js")]
mod core;
#[cfg(feature = "js-gltf")]
mod formats;
#[cfg(feature = "js")]
mod parts;
#[cfg(feature = "js")]
mod queries;
#[cfg(feature = "js-std140")]
mod std140;
#[cfg(feature = "js-three")]
mod three;
#[cfg(feature = "js")]
mod value;

/// Smaller and quicker than the standard one.
#[cfg(any(feature = "js", feature = "js-three"))]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

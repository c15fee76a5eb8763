//! The playground. `studio`, `saves` and `presets` are pure; `page` ties them to the HTML in `www`.

// Natively there is no page, and the rest is built for its tests.
#![cfg_attr(not(target_arch = "wasm32"), allow(dead_code))]

#[cfg(target_arch = "wasm32")]
#[path = "../dom/core_fields.rs"]
mod core_fields;
#[cfg(target_arch = "wasm32")]
#[path = "../dom/mod.rs"]
mod dom;
#[cfg(target_arch = "wasm32")]
mod page;
#[path = "../presets/mod.rs"]
mod presets;
#[cfg(target_arch = "wasm32")]
#[path = "../dom/record.rs"]
mod record;
mod saves;
mod studio;

/// Smaller than the standard one. With the feature `js`, the library has set it already.
#[cfg(all(target_arch = "wasm32", not(feature = "js")))]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

fn main() {
    #[cfg(target_arch = "wasm32")]
    page::start();
}

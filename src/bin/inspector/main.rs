//! The std140 inspector's page. Its structure and style are in `www/inspector`.

#[cfg(target_arch = "wasm32")]
#[path = "../dom/core_fields.rs"]
mod core_fields;
#[cfg(target_arch = "wasm32")]
#[path = "../dom/mod.rs"]
mod dom;
#[cfg(target_arch = "wasm32")]
mod page;

fn main() {
    #[cfg(target_arch = "wasm32")]
    page::start();
}

//! The playground. `studio`, `saves` and `presets` are pure; `page` ties them to the HTML in `www`.

// Natively there is no page, and the rest is built for its tests.
#![cfg_attr(not(target_arch = "wasm32"), allow(dead_code))]

#[cfg(target_arch = "wasm32")]
#[path = "../dom/mod.rs"]
mod dom;
#[cfg(target_arch = "wasm32")]
mod page;
mod presets;
#[cfg(target_arch = "wasm32")]
#[path = "../dom/record.rs"]
mod record;
mod saves;
mod studio;

fn main() {
    #[cfg(target_arch = "wasm32")]
    page::start();
}

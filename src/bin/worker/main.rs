//! Reads and writes models, and makes presets, off the playground's main thread. The page starts one for each job.
//!
//! It says `{ ready }`, takes `{ task, input }`, may say `{ progress }`, and ends on `{ bytes, notes }` or `{ error }`.

#[cfg(target_arch = "wasm32")]
mod job;
#[cfg(target_arch = "wasm32")]
#[path = "../presets/mod.rs"]
mod presets;
#[cfg(target_arch = "wasm32")]
#[path = "../dom/record.rs"]
mod record;

fn main() {
    #[cfg(target_arch = "wasm32")]
    job::start();
}

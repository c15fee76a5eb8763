//! Reads and writes models off the playground's main thread. The page starts one for each job.
//!
//! It says `{ ready }`, takes `{ paths, files }` or `{ packed }`, may say `{ progress }`, and ends on
//! `{ bytes, notes }` or `{ error }`.

#[cfg(target_arch = "wasm32")]
mod job;
#[cfg(target_arch = "wasm32")]
#[path = "../dom/record.rs"]
mod record;

fn main() {
    #[cfg(target_arch = "wasm32")]
    job::start();
}

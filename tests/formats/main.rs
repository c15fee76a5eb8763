//! The importers and the exporter, without a browser.
#![cfg(all(feature = "formats", not(target_arch = "wasm32")))]

mod samples;
mod support;

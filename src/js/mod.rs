//! The bindings behind the npm package, one module and one wasm file for each entry.

#[cfg(feature = "js")]
mod core;
#[cfg(feature = "js")]
mod parts;
#[cfg(feature = "js-std140")]
mod std140;

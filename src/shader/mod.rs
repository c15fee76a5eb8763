//! Makes a matching vertex and fragment shader from a key.
//!
//! The maths is GLSL in `shaders/`. The structs, blocks and constants around it are written from their Rust
//! definitions, so the two cannot drift apart.
//!
//! ```
//! use manylights::shader::{Chunks, Lighting, ShaderKey};
//!
//! let key = ShaderKey { lighting: Lighting::Few, ..ShaderKey::default() };
//! assert!(key.source(&Chunks::default()).fragment.contains("#define MAX_LIGHTS 50"));
//! ```

mod builder;
mod chunks;
mod declarations;
mod depth;
mod factory;
mod finish;
mod key;
pub(crate) mod light_reads;
pub(crate) mod minify;
mod mix;
mod names;
mod quirks;
mod tailoring;
#[cfg(feature = "js-three")]
pub(crate) mod three;

pub use crate::blocks::Attribute;
pub use builder::ShaderSource;
pub(crate) use builder::{Options, Recipe, ShaderBuilder};
pub use chunks::Chunks;
pub(crate) use depth::DepthKey;
pub(crate) use finish::Finish;
pub(crate) use key::{LightFeatures, SOLID_OPACITY};
pub use key::{Lighting, ShaderKey, View};
pub(crate) use minify::glsl;
pub use mix::Mix;
pub use quirks::Quirks;
pub(crate) use tailoring::Tailoring;

//! Makes a matching vertex and fragment shader from a key.
//!
//! The maths is GLSL in `shaders/`. The structs, blocks and constants around it are written from their Rust
//! definitions, so the two cannot drift apart.
//!
//! ```
//! use manylights::shader::{Chunks, Lighting, ShaderKey};
//!
//! let key = ShaderKey { lighting: Lighting::Few, ..ShaderKey::default() };
//! assert!(key.source(&Chunks::default()).fragment.contains("#define MAX_LIGHTS 146"));
//! ```

mod builder;
mod chunks;
mod factory;
mod key;
mod light_reads;
mod minify;
mod mix;
mod names;
mod quirks;
#[cfg(feature = "js-three")]
pub(crate) mod three;

pub use crate::blocks::Attribute;
pub use chunks::Chunks;
pub use factory::ShaderSource;
pub(crate) use key::SOLID_OPACITY;
pub use key::{Lighting, Purpose, ShaderKey, View};
pub use mix::Mix;
pub use quirks::Quirks;

//! Thousands of Blinn-Phong lights in WebGL2, from one std140 uniform buffer.

// `std140_struct!` names this crate, here as in others.
extern crate self as manylights;

pub mod blocks;
mod error;
pub mod std140;

#[doc(hidden)]
pub use bytemuck;
pub use error::{Code, Error, Result};

//! Thousands of Blinn-Phong lights in WebGL2, from one std140 uniform buffer.

// `std140_struct!` names this crate, here as in others.
extern crate self as manylights;

pub mod blocks;
mod color;
mod error;
pub mod geometry;
#[cfg(feature = "inspect")]
pub mod inspect;
#[cfg(target_arch = "wasm32")]
mod js;
pub mod limits;
pub mod scene;
pub mod std140;

#[doc(hidden)]
pub use bytemuck;
pub use color::Color;
pub use error::{Code, Error, Result};
pub use geometry::Mesh;
pub use glam;
pub use scene::{
    Camera, DirectionalLight, Document, Image, Light, LightKind, Material, Object, PointLight, Scene, Shape, SpotLight,
    TextureMap,
};

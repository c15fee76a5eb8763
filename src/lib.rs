//! Thousands of Blinn-Phong lights in WebGL2, from one std140 uniform buffer.
//!
//! Build a [`Scene`], which needs no browser, and hand it to a `Renderer`, which exists on wasm32 only.
//!
//! ```
//! use manylights::{Color, Object, PointLight, Scene, Shape};
//!
//! let mut scene = Scene::default();
//! scene.add_object(Object { shape: Shape::sphere(1.0), ..Default::default() })?;
//! let lamp = scene.add_light(PointLight { color: Color::srgb(0xffaa55), ..Default::default() })?;
//! let undo = scene.update_light(lamp, |light| light.intensity = 2.0)?;
//! scene.apply(undo)?;
//! # Ok::<(), manylights::Error>(())
//! ```
//!
//! [`std140`], [`blocks`], [`shader`] and, on wasm32, `gl` also serve on their own, for those who write their own
//! WebGL2.

// Only the renderer carries out a frame's plan. Natively the planner is built for its tests.
#![cfg_attr(not(target_arch = "wasm32"), allow(dead_code, unused_imports))]

// `std140_struct!` names this crate, here as in others.
extern crate self as manylights;

mod angle;
pub mod blocks;
mod color;
mod error;
mod fields;
#[cfg(feature = "formats")]
pub mod formats;
mod frame;
pub mod geometry;
#[cfg(target_arch = "wasm32")]
pub mod gl;
#[cfg(feature = "inspect")]
pub mod inspect;
#[cfg(target_arch = "wasm32")]
mod js;
mod lighting;
pub mod limits;
mod rank;
#[cfg(target_arch = "wasm32")]
mod renderer;
pub mod scene;
pub mod shader;
pub mod std140;
mod world;

#[doc(hidden)]
pub use bytemuck;
pub use color::Color;
pub use error::{Code, Error, Result};
pub use frame::{Display, Stats, shaders_for};
pub use geometry::Mesh;
pub use glam;
#[cfg(target_arch = "wasm32")]
pub use renderer::{Compiling, Options, Renderer};
pub use scene::{
    Camera, DirectionalLight, Document, Group, Image, Light, LightKind, Material, Object, PointLight, Scene, Shape,
    SpotLight, Subject, TextureMap,
};
pub use world::Hit;

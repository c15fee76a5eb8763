//! Meshes, the built-in shapes, and the boxes around them.

mod bounds;
mod mesh;
pub(crate) mod scan;
mod unit_shape;

pub use bounds::Bounds;
pub(crate) use bounds::Frustum;
pub use mesh::{Geometry, Mesh};
pub(crate) use unit_shape::UnitShape;

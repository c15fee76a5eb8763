//! Meshes, the built-in shapes, the boxes around them, and rays.

mod bounds;
mod box_index;
mod bvh;
mod measured;
mod mesh;
mod ray;
pub(crate) mod scan;
mod unit_shape;

pub use bounds::Bounds;
pub(crate) use bounds::Frustum;
pub(crate) use box_index::BoxIndex;
pub use measured::Geometry;
pub use mesh::Mesh;
pub(crate) use ray::{Ray, TriangleHit};
pub(crate) use unit_shape::UnitShape;

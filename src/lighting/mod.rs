//! From lights to bytes, to clusters and to shadow maps. It takes lights, boxes and a view, and knows no scene.

mod buffer;
pub(crate) mod clusters;
mod lattice;
mod reach;
pub(crate) mod shadows;
pub(crate) mod sky;
mod surfaces;
mod view;

pub(crate) use buffer::LightBuffer;
pub(crate) use clusters::Clusters;
use reach::Reach;
pub(crate) use shadows::Shadows;
pub(crate) use surfaces::{Surfaces, grid_for};
pub(crate) use view::{DepthRange, View};

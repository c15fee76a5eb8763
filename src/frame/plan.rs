//! What goes into a frame's plan, and what comes out.

use super::{Batch, Instance};
use crate::Light;
use crate::blocks::{BlockList, BlockRange, LightProps};
use crate::scene::Id;
use crate::shader::{Lighting, ShaderKey, View};
use crate::shadow::Tile;
use std::ops::Range;

/// How a scene is shown. None of this is part of the scene.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Display {
    /// The lit scene, or one part of the work.
    pub view: View,
    /// Whether each light shows as a dot.
    pub markers: bool,
    /// The light whose direction, range and cone are drawn.
    pub selected: Option<Id<Light>>,
    /// Four numbers for the caller's own GLSL, which reads them as `uParams`.
    pub params: [f32; 4],
}

/// What the last frame took.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Stats {
    /// Lights that are on. Every one of them shines.
    pub lights: usize,
    /// Draw calls for the picture's meshes.
    pub draws: usize,
    /// Triangles in those draws.
    pub triangles: usize,
    /// `bufferData` calls for the lights: 1 if their bytes changed, or else 0.
    pub uploads: usize,
    /// Bytes of cells and light lists in use.
    pub cell_bytes: usize,
    /// Shadow maps that were drawn again.
    pub shadow_maps: usize,
    /// Lights in view that found no room in the shadow atlas, by name or as `lights[7]`. They still shine.
    pub without_shadow: Vec<String>,
}

/// Which sides of its triangles a draw shows.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Sides {
    Front,
    Back,
    Both,
}

/// One instanced draw call.
pub(crate) struct Draw {
    /// A place in [`FramePlan::batches`].
    pub batch: usize,
    pub key: ShaderKey,
    pub sides: Sides,
    pub block: BlockRange,
    pub instances: Range<usize>,
}

/// One shadow map to clear and draw.
pub(crate) struct ShadowPass {
    pub tile: Tile,
    pub camera: BlockRange,
    /// In [`FramePlan::shadow_draws`].
    pub draws: Range<usize>,
}

/// All that the renderer must do for one frame. Data is `None` where the GPU has it already.
pub(crate) struct FramePlan<'a> {
    /// Premultiplied sRGB.
    pub clear_color: [f32; 4],
    pub lighting: Lighting,
    pub lights: Option<&'a [LightProps]>,
    pub cells: Option<(&'a [[u32; 4]], &'a [u16])>,
    pub instances: Option<&'a [Instance]>,
    pub blocks: &'a BlockList,
    pub camera: BlockRange,
    pub frame: BlockRange,
    pub suns: Option<BlockRange>,
    pub batches: &'a [Batch],
    pub batches_changed: bool,
    pub draws: &'a [Draw],
    /// 0 if no light asks for a shadow.
    pub atlas_layers: u32,
    pub shadow_passes: &'a [ShadowPass],
    pub shadow_draws: &'a [Draw],
    pub shadow_instances: &'a [Instance],
    /// How many lights get a dot.
    pub sprites: usize,
    /// Pairs of points, and their colour.
    pub lines: (&'a [[f32; 3]], [f32; 3]),
    pub stats: &'a Stats,
}

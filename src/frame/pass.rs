//! A frame, as the renderer gets it: data to upload, and then a list of passes.

use super::Stats;
use super::materials::MaterialBinding;
use super::stream::{StreamId, StreamUpload};
use crate::blocks::{BlockList, BlockRange, LightProps};
use crate::lighting::shadows::Rect;
use crate::scene::MeshHandle;
use crate::shader::{Lighting, ShaderKey};
use std::ops::Range;

pub(crate) struct Frame<'a> {
    pub uploads: Uploads<'a>,
    /// Where the programs find their lights.
    pub lighting: Lighting,
    /// 0 if no light asks for a shadow.
    pub atlas_layers: u32,
    pub frame_block: BlockRange,
    pub sun_block: Option<BlockRange>,
    pub passes: &'a [Pass],
    pub draws: &'a [Draw],
    pub stats: &'a Stats,
}

/// Data is `None` where the GPU has it already.
pub(crate) struct Uploads<'a> {
    pub lights: Option<&'a [LightProps]>,
    pub cells: Option<(&'a [[u32; 4]], &'a [u16])>,
    pub streams: [StreamUpload<'a>; StreamId::COUNT],
    pub blocks: &'a BlockList,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Target {
    Canvas,
    ShadowAtlas { layer: u32 },
}

/// Clears a part of a target, and draws into it from one point of view.
pub(crate) struct Pass {
    pub target: Target,
    pub viewport: Rect,
    /// Nothing outside it is touched.
    pub scissor: Option<Rect>,
    /// Premultiplied sRGB. Depth is always cleared.
    pub clear_color: Option<[f32; 4]>,
    pub camera_block: BlockRange,
    /// In [`Frame::draws`].
    pub draws: Range<usize>,
}

/// Which sides of its triangles a draw shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Sides {
    Front,
    Back,
    Both,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct DrawState {
    /// What blends writes no depth.
    pub blends: bool,
    pub sides: Sides,
    /// Whether front faces run clockwise.
    pub mirrored: bool,
}

#[derive(Clone)]
pub(crate) struct Draw {
    pub program: ShaderKey,
    pub state: DrawState,
    pub stream: StreamId,
    /// The stream's instances or vertices that it takes.
    pub items: Range<usize>,
    pub primitives: Primitives,
}

#[derive(Clone)]
pub(crate) enum Primitives {
    /// Some triangles of a mesh, once for each instance. A solid caster has no material.
    Mesh {
        mesh: MeshHandle,
        triangles: Range<usize>,
        material: Option<MaterialBinding>,
    },
    Points,
    Lines,
}

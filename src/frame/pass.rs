//! A frame, as the renderer gets it: data to upload, and then a list of passes.

use super::Stats;
use super::materials::MaterialBinding;
use super::patterns::Pattern;
use super::stream::{StreamId, StreamUpload};
use crate::blocks::{BlockList, BlockRange, LightProps};
use crate::lighting::Clusters;
use crate::lighting::shadows::Rect;
use crate::scene::MeshHandle;
use crate::shader::{Lighting, Mix, ShaderKey};
use std::ops::Range;

pub(crate) struct Frame<'a> {
    pub uploads: Uploads<'a>,
    /// Where the programs find their lights.
    pub lighting: Lighting,
    /// Of the lights, if they are few.
    pub mix: Option<Mix>,
    /// Unless they are few.
    pub clusters: Option<&'a Clusters>,
    /// 0 if no light asks for a shadow.
    pub atlas_layers: u32,
    /// By layer.
    pub patterns: &'a [Option<Pattern>],
    /// The picture's size, if it has haze or bloom.
    pub air: Option<[u32; 2]>,
    /// Whether a program reads the lights from the buffer's copy.
    pub reads_buffer_copy: bool,
    pub frame_block: BlockRange,
    pub sun_block: Option<BlockRange>,
    pub passes: &'a [Pass],
    pub draws: &'a [Draw],
    pub stats: &'a Stats,
}

/// Data is `None` where the GPU has it already.
pub(crate) struct Uploads<'a> {
    pub lights: Option<&'a [LightProps]>,
    /// Whether [`Frame::clusters`] are new.
    pub clusters: bool,
    pub streams: [StreamUpload<'a>; StreamId::COUNT],
    pub blocks: &'a BlockList,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Target {
    Canvas,
    ShadowAtlas {
        layer: u32,
    },
    Masks,
    GatheredLights,
    /// The opaque surfaces' in layer 0, and the blended ones' in layer 1.
    HazeDepths {
        layer: u32,
    },
    HazeBounds,
    Haze,
    /// The same, and a layer for what lies before the nearest blended surface.
    HazeWithGlass,
    /// Of the bloom's pyramid.
    GlowLevel(u32),
    Glow,
}

/// What a pass starts from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Clear {
    Nothing,
    Depth,
    /// The colour is premultiplied sRGB.
    ColorAndDepth([f32; 4]),
}

/// Draws into a part of a target.
pub(crate) struct Pass {
    pub target: Target,
    /// What it reads as `uInput`.
    pub input: Option<Target>,
    pub viewport: Rect,
    /// Nothing outside it is touched.
    pub scissor: Option<Rect>,
    pub clear: Clear,
    /// Its point of view, if it has one.
    pub camera_block: Option<BlockRange>,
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
pub(crate) enum Writes {
    ColorAndDepth,
    DepthOnly,
    /// Over what is there, and no depth.
    BlendedColor,
    /// Added to what is there, but for alpha, which replaces it. No depth.
    AddedColor,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct DrawState {
    pub writes: Writes,
    pub sides: Sides,
    /// Whether front faces run clockwise.
    pub mirrored: bool,
}

#[derive(Clone)]
pub(crate) struct Draw {
    pub program: ShaderKey,
    pub state: DrawState,
    pub primitives: Primitives,
}

#[derive(Clone)]
pub(crate) enum Primitives {
    Mesh(MeshDraw),
    /// The first vertices of a stream.
    Points(StreamId, usize),
    Lines(StreamId, usize),
    /// One triangle over the whole viewport.
    Cover,
    /// A prism round each of this many lights.
    LightVolumes(usize),
}

impl Draw {
    pub fn cover(program: ShaderKey, writes: Writes) -> Self {
        // The sides of most of the picture, which then need not change them.
        let state = DrawState { writes, sides: Sides::Front, mirrored: false };
        Self { program: program.trimmed(), state, primitives: Primitives::Cover }
    }

    pub fn light_volumes(program: ShaderKey, writes: Writes, lights: usize) -> Self {
        // The far side still shows from inside one.
        let state = DrawState { writes, sides: Sides::Back, mirrored: false };
        Self { program: program.trimmed(), state, primitives: Primitives::LightVolumes(lights) }
    }
}

/// Some triangles of a mesh, once for each of some instances.
#[derive(Clone)]
pub(crate) struct MeshDraw {
    pub mesh: MeshHandle,
    pub triangles: Range<usize>,
    /// `None` where only a solid mesh's depth is drawn.
    pub material: Option<MaterialBinding>,
    pub stream: StreamId,
    pub instances: Range<usize>,
}

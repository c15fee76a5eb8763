//! A frame, as the renderer gets it: data to upload, and then a list of passes.

use super::Stats;
use super::materials::MaterialBinding;
use super::passes::ProgramKey;
use super::patterns::Pattern;
use super::stream::{StreamId, StreamUpload};
use super::target::{Layer, Target, TargetId};
use crate::blocks::{BlockList, BlockRange, LightProps, Sampler};
use crate::lighting::shadows::Rect;
use crate::scene::MeshHandle;
use crate::shader::{Lighting, Tailoring};
use smallvec::SmallVec;
use std::ops::Range;

pub(crate) struct Frame<'a> {
    pub uploads: Uploads<'a>,
    /// Where the programs find their lights.
    pub lighting: Lighting,
    /// What a program that serves only these lights would need.
    pub tailoring: Tailoring,
    /// By layer.
    pub patterns: &'a [Option<Pattern>],
    pub list: &'a PassList,
    pub stats: &'a Stats,
}

/// What the GPU does not have yet.
pub(crate) struct Uploads<'a> {
    pub lights: Option<&'a [LightProps]>,
    pub texels: Vec<TexelUpload<'a>>,
    pub streams: [StreamUpload<'a>; StreamId::COUNT],
}

/// Fills a flat target from left to right and then upwards, from the start of a row.
pub(crate) struct TexelUpload<'a> {
    pub target: TargetId,
    pub first_row: usize,
    pub texels: usize,
    pub bytes: &'a [u8],
}

/// The passes in their order, and all that they name.
pub(crate) struct PassList {
    pub targets: Vec<Target>,
    pub passes: Vec<Pass>,
    pub draws: Vec<Draw>,
    /// The draws that make the picture itself.
    pub picture_draws: Range<usize>,
    pub blocks: BlockList,
    pub frame_block: BlockRange,
    pub sun_block: Option<BlockRange>,
    /// Whether a program reads [`Sampler::BufferCopy`].
    pub reads_buffer_copy: bool,
    /// Whether a mesh in the picture has any.
    pub has_vertex_colors: bool,
}

impl PassList {
    /// `alignment` is the driver's, for ranges of a uniform buffer.
    pub fn new(alignment: usize) -> Self {
        Self {
            targets: Vec::new(),
            passes: Vec::new(),
            draws: Vec::new(),
            picture_draws: 0..0,
            blocks: BlockList::new(alignment),
            frame_block: BlockRange::default(),
            sun_block: None,
            reads_buffer_copy: false,
            has_vertex_colors: false,
        }
    }

    /// Empties it for the next frame, and keeps its memory.
    pub fn clear(&mut self) {
        self.targets.clear();
        self.passes.clear();
        self.draws.clear();
        self.blocks.clear();
        (self.picture_draws, self.sun_block) = (0..0, None);
        (self.reads_buffer_copy, self.has_vertex_colors) = (false, false);
    }

    pub fn add_target(&mut self, target: Target) -> TargetId {
        self.targets.push(target);
        TargetId(self.targets.len() - 1)
    }

    /// The program of each draw. Neighbours that share one name it once.
    pub fn programs(&self) -> impl Iterator<Item = ProgramKey> {
        self.draws.chunk_by(|a, b| a.program == b.program).map(|draws| draws[0].program)
    }
}

/// What a pass draws into.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Output {
    Canvas,
    /// The colours go in the order of the shader's outputs. One of them may be a depth.
    Layers(SmallVec<[Layer; 3]>),
}

impl Output {
    pub fn layers(layers: &[Layer]) -> Self {
        Self::Layers(layers.into())
    }
}

/// What a pass starts from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Clear {
    Nothing,
    Depth,
    /// The colour is premultiplied, and is for the first output. Any others start as zeros.
    ColorAndDepth([f32; 4]),
}

/// Draws into a part of its output.
pub(crate) struct Pass {
    pub output: Output,
    /// The targets that its programs read.
    pub inputs: SmallVec<[(Sampler, TargetId); 3]>,
    pub viewport: Rect,
    /// Nothing outside it is touched.
    pub scissor: Option<Rect>,
    pub clear: Clear,
    /// Its point of view, if it has one.
    pub camera_block: Option<BlockRange>,
    /// The block whose fields its own module gives.
    pub own_block: Option<BlockRange>,
    /// In [`PassList::draws`].
    pub draws: Range<usize>,
}

impl Pass {
    /// Over the whole of an output of this size, with no inputs and no draws yet.
    pub fn new(output: Output, [width, height]: [u32; 2]) -> Self {
        Self {
            output,
            inputs: SmallVec::new(),
            viewport: Rect { x: 0, y: 0, width, height },
            scissor: None,
            clear: Clear::Nothing,
            camera_block: None,
            own_block: None,
            draws: 0..0,
        }
    }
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
    /// In place of what is there, and no depth.
    Color,
    DepthOnly,
    /// A depth a little behind the surface, whose colour another program draws later. Direct3D ignores `invariant`, so
    /// the two may round differently, and the colour must not fail against its own depth.
    DepthBehind,
    /// Over what is there, and no depth.
    BlendedColor,
    /// Added to what is there, but for alpha, which replaces it. No depth.
    AddedColor,
}

impl Writes {
    pub fn has_color(self) -> bool {
        !matches!(self, Self::DepthOnly | Self::DepthBehind)
    }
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
    pub program: ProgramKey,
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
    FullScreen,
    /// A prism round each of this many lights.
    LightVolumes(usize),
}

impl Draw {
    pub fn full_screen(program: ProgramKey, writes: Writes) -> Self {
        // The sides of most of the picture, which then need not change them.
        let state = DrawState { writes, sides: Sides::Front, mirrored: false };
        Self { program, state, primitives: Primitives::FullScreen }
    }

    pub fn light_volumes(program: ProgramKey, writes: Writes, lights: usize) -> Self {
        // The far side still shows from inside one.
        let state = DrawState { writes, sides: Sides::Back, mirrored: false };
        Self { program, state, primitives: Primitives::LightVolumes(lights) }
    }
}

/// Some triangles of a mesh, once for each of some instances.
#[derive(Clone)]
pub(crate) struct MeshDraw {
    pub mesh: MeshHandle,
    pub triangles: Range<usize>,
    /// `None` where only a solid mesh's depth is drawn.
    pub material: Option<MaterialBinding>,
    /// A bit for each of the material's maps that the program samples.
    pub maps: u8,
    pub stream: StreamId,
    pub instances: Range<usize>,
}

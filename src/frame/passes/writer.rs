//! What the effects plan their passes from, and what they add them to.

use super::cells;
use crate::Scene;
use crate::blocks::{BlockRange, FrameBlock, Instance, Sampler};
use crate::frame::draws::DrawWriter;
use crate::frame::instances::Run;
use crate::frame::materials::Materials;
use crate::frame::stream::Stream;
use crate::frame::{Display, Draw, Pass, PassList, Target, TargetId, Viewport, uniforms};
use crate::lighting::{Clusters, Shadows};
use crate::shader::{Options, ShaderKey};
use crate::world::World;
use smallvec::SmallVec;

/// What decides which effects a frame has.
#[derive(Clone, Copy)]
pub(in crate::frame) struct Setting<'a> {
    pub scene: &'a Scene,
    pub viewport: Viewport,
    pub display: &'a Display,
    pub shader_options: Options<'a>,
    /// The part of a surface's key that the scene gives.
    pub scene_key: ShaderKey,
}

/// What there is to draw.
pub(in crate::frame) struct Contents<'a> {
    /// From front to back.
    pub opaque: &'a [Run],
    /// From back to front.
    pub blended: &'a [Run],
    /// The opaque runs that are worth a depth pre-pass.
    pub occluders: &'a [Run],
    /// The depth at which the meshes and bulbs in view start.
    pub nearest: f32,
    /// The lights that are on.
    pub lights: usize,
    pub has_bulbs: bool,
    /// Unless the lights are few.
    pub clusters: Option<&'a Clusters>,
    /// Whether the gathered lights are out of date, and whether the cells' masks are.
    pub must_gather: bool,
    pub must_mark: bool,
    pub shadows: &'a Shadows,
    /// The vertices of the markers.
    pub dots: usize,
    pub outline: usize,
}

pub(in crate::frame) struct PassWriter<'a> {
    pub setting: Setting<'a>,
    pub contents: Contents<'a>,
    pub world: &'a World,
    pub materials: &'a mut Materials,
    pub caster_instances: &'a mut Stream<Instance>,
    pub list: &'a mut PassList,
    /// Each effect fills in its own fields.
    pub frame_block: FrameBlock,
    pub cell_targets: cells::Targets,
    /// The first row of the light texture that is not taken yet.
    pub free_row: usize,
    /// What a program with shadows reads, once their passes are added.
    pub shadow_inputs: SmallVec<[(Sampler, TargetId); 3]>,
}

impl<'a> PassWriter<'a> {
    /// Empties `list` and `caster_instances`, which the passes then fill.
    pub fn new(
        setting: Setting<'a>,
        contents: Contents<'a>,
        world: &'a World,
        materials: &'a mut Materials,
        caster_instances: &'a mut Stream<Instance>,
        list: &'a mut PassList,
        heights: cells::Heights,
    ) -> Self {
        list.clear();
        caster_instances.clear();
        materials.start_frame();
        let frame_block = uniforms::frame_block(setting.scene, setting.viewport, setting.display, contents.lights);
        let (cell_targets, free_row, shadow_inputs) = (heights.add_targets(list), 0, SmallVec::new());
        Self {
            setting,
            contents,
            world,
            materials,
            caster_instances,
            list,
            frame_block,
            cell_targets,
            free_row,
            shadow_inputs,
        }
    }

    pub fn add_target(&mut self, target: Target) -> TargetId {
        self.list.add_target(target)
    }

    pub fn add_draw(&mut self, draw: Draw) {
        self.list.draws.push(draw);
    }

    /// Adds a pass, and gives it the draws that were added since the last one.
    pub fn add_pass(&mut self, pass: Pass) {
        let first = self.list.passes.last().map_or(0, |last| last.draws.end);
        self.list.passes.push(Pass { draws: first..self.list.draws.len(), ..pass });
    }

    pub fn add_block(&mut self, block: &impl bytemuck::Pod) -> Option<BlockRange> {
        Some(self.list.blocks.push(block))
    }

    /// The camera's block, for an output of this size.
    pub fn add_camera_block(&mut self, size: [u32; 2]) -> Option<BlockRange> {
        let Setting { scene, viewport, .. } = self.setting;
        self.add_block(&uniforms::camera_block(scene, viewport, size, self.contents.nearest))
    }

    /// Adds the draws of meshes.
    pub fn meshes(&mut self) -> DrawWriter<'_> {
        DrawWriter { scene: self.setting.scene, world: self.world, materials: self.materials, list: self.list }
    }
}

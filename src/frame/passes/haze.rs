//! Haze. For each texel of a small picture, the passes find the light that the haze sends to the eye from before the
//! nearest surface there, and from before the furthest. A pixel of the picture mixes the two by its own depth, which
//! keeps edges sharp. Blended surfaces have a nearest of their own.

use super::light_texture::{add_soft_layer, soft_size};
use super::{PassWriter, ProgramKey, Setting};
use crate::Scene;
use crate::blocks::{Block, Sampler};
use crate::frame::stream::StreamId;
use crate::frame::{Clear, Display, Draw, Output, Pass, Target, TargetId, Texel, Writes};
use crate::scene::Haze;
use crate::shader::{LightFeatures, Options, Recipe, ShaderBuilder, View, glsl, light_reads};
use crate::std140::Std140Struct;
use crate::std140_struct;

/// The layers that `shaders/haze.frag` draws.
const BEFORE_NEAREST: i32 = 0;
const BEFORE_FURTHEST: i32 = 1;
const BEFORE_GLASS: i32 = 2;

/// The haze that shows. A view of one part of the work shows none.
pub(in crate::frame) fn of<'a>(scene: &'a Scene, display: &Display) -> Option<&'a Haze> {
    scene.environment().haze.as_ref().filter(|haze| haze.density > 0.0 && display.view == View::Lit)
}

pub(super) fn soft_layers(setting: &Setting) -> usize {
    if of(setting.scene, setting.display).is_some() { 2 } else { 0 }
}

pub(super) fn add_passes(writer: &mut PassWriter) {
    let Some(haze) = of(writer.setting.scene, writer.setting.display) else { return };
    let size = soft_size(writer.setting.viewport);
    let depths = add_depth_passes(writer, size.map(|side| 2 * side));
    let bounds = add_bounds_pass(writer, depths, size);
    let scattered = add_scattering_pass(writer, bounds, size);

    writer.frame_block.haze_density = haze.density;
    writer.frame_block.haze_color = haze.color.0;
    writer.frame_block.haze_anisotropy = haze.anisotropy;
    writer.frame_block.haze_texel = add_soft_layer(writer, scattered, [BEFORE_NEAREST, BEFORE_FURTHEST]);
    if !writer.contents.blended.is_empty() {
        writer.frame_block.glass_haze_texel = add_soft_layer(writer, scattered, [BEFORE_GLASS, BEFORE_FURTHEST]);
    }
}

/// The opaque surfaces' depths go in layer 0, and any blended ones' in layer 1.
fn add_depth_passes(writer: &mut PassWriter, size: [u32; 2]) -> TargetId {
    let depths = writer.add_target(Target::array("haze depths", Texel::Depth, size, 2));
    let (camera_block, has_clip_plane) = (writer.add_camera_block(size), writer.setting.scene_key.discards);
    let layers = [(0, writer.contents.opaque, StreamId::Opaque), (1, writer.contents.blended, StreamId::Blended)];
    for (layer, runs, stream) in layers {
        if layer == 0 || !runs.is_empty() {
            writer.meshes().depths(runs, stream, has_clip_plane, Writes::DepthOnly);
            let pass = Pass::new(Output::layers(&[depths.layer(layer)]), size);
            writer.add_pass(Pass { clear: Clear::Depth, camera_block, ..pass });
        }
    }
    depths
}

std140_struct! {
    struct BoundsBlock {
        has_glass: i32 = "uHasGlass",
        padding: [i32; 3],
    }
}

fn add_bounds_pass(writer: &mut PassWriter, depths: TargetId, size: [u32; 2]) -> TargetId {
    let bounds = writer.add_target(Target::flat("haze bounds", Texel::Words, size));
    let mut pass = Pass::new(Output::layers(&[bounds.layer(0)]), size);
    pass.inputs.push((Sampler::Input0, depths));
    pass.camera_block = writer.add_camera_block(size);
    let has_glass = !writer.contents.blended.is_empty();
    pass.own_block = writer.add_block(&BoundsBlock { has_glass: has_glass.into(), padding: [0; 3] });
    writer.add_draw(Draw::full_screen(ProgramKey::Haze(Program::Bounds), Writes::Color));
    writer.add_pass(pass);
    bounds
}

fn add_scattering_pass(writer: &mut PassWriter, bounds: TargetId, size: [u32; 2]) -> TargetId {
    let scattered = writer.add_target(Target::array("haze", Texel::Light, size, 3));
    // The shader's output for glass is dropped where there is none.
    let outputs = if writer.contents.blended.is_empty() { 2 } else { 3 };
    let mut pass = Pass::new(Output::Layers((0..outputs).map(|layer| scattered.layer(layer)).collect()), size);
    pass.inputs.clone_from(&writer.shadow_inputs);
    pass.inputs.push((Sampler::Input0, bounds));
    pass.camera_block = writer.add_camera_block(size);
    pass.clear = Clear::ColorAndDepth([0.0; 4]);
    let program = ProgramKey::Haze(Program::Scattering(writer.setting.scene_key.light_features()));
    writer.add_draw(Draw::light_volumes(program, Writes::AddedColor, writer.contents.lights));
    writer.add_pass(pass);
    writer.list.reads_buffer_copy = true;
    scattered
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Program {
    Bounds,
    Scattering(LightFeatures),
}

impl Recipe for Program {
    fn purpose(&self) -> &'static str {
        "haze"
    }

    fn write(&self, options: Options) -> [ShaderBuilder; 2] {
        match *self {
            Self::Bounds => {
                let [vertex, mut fragment] = options.start_full_screen(&[], &[Block::Camera]);
                fragment.pass_block(BoundsBlock::FIELDS);
                fragment.input(Sampler::Input0, "sampler2DArray", "uDepths");
                fragment.file(glsl!("haze_bounds.frag"), &[]);
                [vertex, fragment]
            }
            Self::Scattering(features) => {
                let [mut vertex, mut fragment] = options.start(&features.flags(), &[Block::Camera, Block::Frame]);
                vertex.light_volume();
                fragment.input(Sampler::Input0, "usampler2D", "uBounds");
                fragment.light_functions(features);
                fragment.file(glsl!("haze.frag"), &[("light_fields", light_reads::from_varyings())]);
                [vertex, fragment]
            }
        }
    }
}

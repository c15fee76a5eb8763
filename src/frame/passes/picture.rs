//! The picture itself: opaque surfaces, the background, bulbs and then blended surfaces.
//!
//! Each program tone-maps its own pixels. So antialiasing and blending work on what is shown, with or without bloom,
//! and the edge of a very bright thing stays smooth.

use super::{PassWriter, ProgramKey, Setting, bloom, haze};
use crate::blocks::{Block, Sampler};
use crate::frame::stream::StreamId;
use crate::frame::{Clear, Draw, Output, Pass, Writes, uniforms};
use crate::lighting::shadows::Rect;
use crate::scene::Shading;
use crate::shader::{Finish, LightFeatures, Options, Recipe, ShaderBuilder, View, glsl, light_reads};

pub(super) fn add_passes(writer: &mut PassWriter, output: Output) {
    let Setting { scene, viewport, display, .. } = writer.setting;
    let (width, height) = (viewport.width, viewport.height);
    let last_third = Rect { x: width - width / 3, y: 0, width: width / 3, height };
    // The views that compare shading models give every material the same one.
    let parts: &[_] = match display.view {
        View::Phong => &[(None, Some(Shading::BlinnPhong))],
        View::Models => &[(None, Some(Shading::BlinnPhong)), (Some(last_third), Some(Shading::MetallicRoughness))],
        View::Lit | View::Diffuse | View::Specular | View::Normals | View::Lights | View::Culling | View::Lux => {
            &[(None, None)]
        }
    };
    let first_draw = writer.list.draws.len();
    for &(scissor, shading) in parts {
        add_draws(writer, shading);
        let mut pass = Pass { scissor, ..Pass::new(output.clone(), viewport.size()) };
        pass.inputs.clone_from(&writer.shadow_inputs);
        pass.inputs.push((Sampler::Lights, writer.cell_targets.light_texture));
        pass.clear = Clear::ColorAndDepth(uniforms::clear_color(scene));
        pass.camera_block = writer.add_camera_block(viewport.size());
        writer.add_pass(pass);
    }
    writer.list.picture_draws = first_draw..writer.list.draws.len();
}

fn add_draws(writer: &mut PassWriter, shading: Option<Shading>) {
    let key = writer.setting.scene_key;
    let super::Contents { opaque, blended, occluders, lights, has_bulbs, .. } = writer.contents;
    // Few lights are not worth a pre-pass, and its depths would close what a clip plane opens.
    if key.lighting.has_cells() && !key.discards {
        writer.meshes().depths(occluders, StreamId::Occluders, false, Writes::DepthBehind);
    }
    writer.meshes().opaque(opaque, key, shading);
    if background_is_drawn(&writer.setting) {
        writer.add_draw(Draw::full_screen(ProgramKey::Picture(Program::Background(key.finish())), Writes::Color));
    }
    if has_bulbs && !key.diagnostic {
        writer.list.reads_buffer_copy = true;
        for (program, writes) in
            [(Program::BulbDepths, Writes::DepthOnly), (Program::Bulbs(key.finish()), Writes::BlendedColor)]
        {
            writer.add_draw(Draw::light_volumes(ProgramKey::Picture(program), writes, lights));
        }
    }
    writer.meshes().blended(blended, key, shading);
}

/// Otherwise the colour that the pass starts from is the background.
fn background_is_drawn(setting: &Setting) -> bool {
    let environment = setting.scene.environment();
    environment.sky.as_ref().is_some_and(|sky| sky.visible)
        || haze::of(setting.scene, setting.display).is_some()
        || bloom::needs_background(setting)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Program {
    Background(Finish),
    /// The depth of the bulbs' solid middles.
    BulbDepths,
    Bulbs(Finish),
}

impl Recipe for Program {
    fn purpose(&self) -> &'static str {
        match self {
            Self::Background(_) => "the background",
            Self::BulbDepths | Self::Bulbs(_) => "bulbs",
        }
    }

    fn write(&self, options: Options) -> [ShaderBuilder; 2] {
        let finish = match *self {
            Self::Background(finish) | Self::Bulbs(finish) => finish,
            Self::BulbDepths => Finish::default(),
        };
        let flags = [("BLOOM", true), ("BULBS", true), ("SOLID_PARTS", *self == Self::BulbDepths)];
        let [mut vertex, mut fragment] = options.start(&flags, &[Block::Camera, Block::Frame]);
        if finish.reads_light_texture(options.chunks) {
            fragment.light_texture();
        }
        fragment.finish_functions(finish, options.chunks);
        match self {
            Self::Background(_) => {
                vertex.file(glsl!("rays.glsl"), &[]);
                vertex.file(glsl!("background.vert"), &[]);
                fragment.file(glsl!("background.frag"), &[]);
            }
            Self::BulbDepths | Self::Bulbs(_) => {
                vertex.light_volume();
                fragment.light_functions(LightFeatures::default());
                fragment.file(glsl!("bulb.frag"), &[("light_fields", light_reads::from_varyings())]);
            }
        }
        [vertex, fragment]
    }
}

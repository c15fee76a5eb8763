//! Draws the lights' markers over the finished picture, where they neither glow nor take any glow.

use super::{PassWriter, ProgramKey};
use crate::blocks::{Block, Sampler};
use crate::frame::stream::StreamId;
use crate::frame::{Draw, DrawState, Output, Pass, Primitives, Sides, TargetId, Writes};
use crate::shader::{Options, Recipe, ShaderBuilder, glsl};

/// `depths` are the picture's, if the canvas does not have them.
pub(super) fn add_passes(writer: &mut PassWriter, depths: Option<TargetId>) {
    let (outline, dots, size) = (writer.contents.outline, writer.contents.dots, writer.setting.viewport.size());
    if outline + dots == 0 {
        return;
    }
    let mut pass = Pass { camera_block: writer.add_camera_block(size), ..Pass::new(Output::Canvas, size) };
    if let Some(depths) = depths {
        pass.inputs.push((Sampler::Input0, depths));
        writer.add_draw(Draw::full_screen(ProgramKey::Markers(Program::CopyDepth), Writes::DepthOnly));
    }
    let state = DrawState { writes: Writes::BlendedColor, sides: Sides::Both, mirrored: false };
    for (vertices, program, primitives) in [
        (outline, Program::Lines, Primitives::Lines(StreamId::Outline, outline)),
        (dots, Program::Dots, Primitives::Points(StreamId::Dots, dots)),
    ] {
        if vertices > 0 {
            writer.add_draw(Draw { program: ProgramKey::Markers(program), state, primitives });
        }
    }
    writer.add_pass(pass);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Program {
    CopyDepth,
    Lines,
    Dots,
}

impl Recipe for Program {
    fn purpose(&self) -> &'static str {
        "markers"
    }

    fn write(&self, options: Options) -> [ShaderBuilder; 2] {
        match self {
            Self::CopyDepth => {
                let [vertex, mut fragment] = options.start_full_screen(&[], &[]);
                fragment.input(Sampler::Input0, "sampler2D", "uDepths");
                fragment.file(glsl!("copy_depth.frag"), &[]);
                [vertex, fragment]
            }
            Self::Lines | Self::Dots => {
                let flags = [("SPRITES", *self == Self::Dots)];
                let blocks: &[_] = if *self == Self::Dots { &[Block::Camera, Block::Frame] } else { &[Block::Camera] };
                let [mut vertex, mut fragment] = options.start(&flags, blocks);
                vertex.attributes();
                vertex.file(glsl!("marker.vert"), &[]);
                fragment.file(glsl!("marker.frag"), &[]);
                [vertex, fragment]
            }
        }
    }
}

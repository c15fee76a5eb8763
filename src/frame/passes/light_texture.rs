//! The one texture from which a surface reads what the passes have worked out of its light. So a lit program takes one
//! texture unit for all of it.
//!
//! ```text
//! | the cells' masks | bricks | gathered lights | soft layers | spare rows |
//! ```
//!
//! A soft layer is a small picture of haze or glow, laid out row after row. `shaders/soft_layer.glsl` is its reader.

use super::{PassWriter, ProgramKey};
use crate::blocks::Sampler;
use crate::frame::{Draw, Output, Pass, Target, TargetId, Texel, Viewport, Writes};
use crate::lighting::clusters::ROW;
use crate::lighting::shadows::Rect;
use crate::shader::{Options, Recipe, ShaderBuilder, glsl};
use crate::std140::Std140Struct;
use crate::std140_struct;

/// Haze and glow are soft, so about this many rows serve a picture of any size.
const SOFT_ROWS: u32 = 270;

/// The size of a soft layer.
pub(in crate::frame) fn soft_size(viewport: Viewport) -> [u32; 2] {
    // The haze's depths take twice the width, and WebGL2 promises only 2048.
    let divisor = ((viewport.height + SOFT_ROWS / 2) / SOFT_ROWS).max(viewport.width.div_ceil(1024));
    viewport.size().map(|side| side.div_ceil(divisor))
}

/// The rows of the light texture that one soft layer takes.
pub(in crate::frame) fn soft_layer_rows(viewport: Viewport) -> usize {
    let [width, height] = soft_size(viewport);
    ((width * height) as usize).div_ceil(ROW)
}

/// The height of a texture of data. It grows ahead of need, since a new texture must be filled again.
#[derive(Clone, Copy, Default, PartialEq)]
pub(in crate::frame) struct Rows(usize);

impl Rows {
    pub fn grown_to(self, needed: usize) -> Self {
        if needed <= self.0 { self } else { Self((needed + needed / 2).min(ROW)) }
    }

    /// With no rows it is one texel, since a program that declares a texture must be given one.
    pub fn target(self, name: &'static str, texel: Texel) -> Target {
        Target::flat(name, texel, if self.0 == 0 { [1, 1] } else { [ROW as u32, self.0 as u32] })
    }
}

std140_struct! {
    struct PackBlock {
        first_row: i32 = "uFirstRow",
        first_layer: i32 = "uFirstLayer",
        second_layer: i32 = "uSecondLayer",
        padding: i32,
    }
}

/// Lays two layers of `source`, which has the soft size, in the light texture as one soft layer. Gives its first texel.
pub(super) fn add_soft_layer(writer: &mut PassWriter, source: TargetId, [first_layer, second_layer]: [i32; 2]) -> i32 {
    let (first_row, rows) = (writer.free_row, soft_layer_rows(writer.setting.viewport));
    writer.free_row += rows;
    let own_block = writer.add_block(&PackBlock { first_row: first_row as i32, first_layer, second_layer, padding: 0 });
    writer.add_draw(Draw::full_screen(ProgramKey::PackLayer(PackProgram), Writes::Color));
    let mut pass = Pass { own_block, ..pass_over_rows(writer, first_row, [ROW, rows]) };
    pass.inputs.push((Sampler::Input0, source));
    writer.add_pass(pass);
    (first_row * ROW) as i32
}

/// A pass over this many texels of the light texture, across and up from the start of a row.
pub(super) fn pass_over_rows(writer: &PassWriter, first_row: usize, size: [usize; 2]) -> Pass {
    let pass = Pass::new(Output::layers(&[writer.cell_targets.light_texture.layer(0)]), size.map(|side| side as u32));
    Pass { viewport: Rect { y: first_row as u32, ..pass.viewport }, ..pass }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct PackProgram;

impl Recipe for PackProgram {
    fn purpose(&self) -> &'static str {
        "haze and glow"
    }

    fn write(&self, options: Options) -> [ShaderBuilder; 2] {
        let [vertex, mut fragment] = options.start_full_screen(&[], &[]);
        fragment.pass_block(PackBlock::FIELDS);
        fragment.input(Sampler::Input0, "sampler2DArray", "uSource");
        fragment.define("ROW", &ROW);
        fragment.file(glsl!("pack_layer.frag"), &[]);
        [vertex, fragment]
    }
}

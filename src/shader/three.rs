//! The GLSL of the three.js plug-in: two passes that fill its texture, and two pieces for three.js's materials.

use super::{ShaderBuilder, glsl, light_reads};
use crate::blocks::Sampler;

pub(crate) fn cover() -> String {
    let mut glsl = ShaderBuilder::new();
    glsl.file(glsl!("full_screen.vert"), &[]);
    glsl.finish()
}

pub(crate) fn gather() -> String {
    let mut glsl = pass();
    glsl.light_constants();
    glsl.define("DECAY", &"attenuation.x");
    glsl.file(glsl!("three/gather.frag"), &[("light_fields", light_reads::from_buffer_copy())]);
    glsl.finish()
}

/// It cannot read the gathered lights, which lie in the texture that it draws into.
pub(crate) fn mark() -> String {
    // The cone test is for half-angles up to 90 degrees. Without an axis, it passes every cell.
    const WIDE_CONES: &str = "  if (outerCutoff < 0.0) normedConeDirection = vec3(0.0);\n";
    let mut glsl = pass();
    glsl.line("uniform int uPageTable;\n#define END_OF_TURN(isLast) if (isLast) break;");
    let fields = light_reads::from_buffer_copy() + WIDE_CONES;
    glsl.data_sampler(Sampler::Bricks);
    glsl.file(glsl!("bricks.glsl"), &[]);
    glsl.file(glsl!("mark_cells.frag"), &[("light_fields", fields)]);
    glsl.finish()
}

/// Goes before a material's own fragment shader.
pub(crate) fn declarations() -> String {
    let mut glsl = ShaderBuilder::default();
    glsl.data_sampler(Sampler::Bricks);
    glsl.texels();
    glsl.file(glsl!("bricks.glsl"), &[]);
    glsl.file(glsl!("cell_masks.glsl"), &[]);
    glsl.file(glsl!("three/declarations.glsl"), &[]);
    glsl.finish()
}

pub(crate) fn walk() -> String {
    glsl!("three/walk.glsl").to_owned()
}

fn pass() -> ShaderBuilder {
    let mut glsl = ShaderBuilder::new();
    glsl.candidates();
    glsl.data_sampler(Sampler::BufferCopy);
    glsl
}

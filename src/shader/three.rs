//! The GLSL of the three.js plug-in: two passes that fill its texture, and two pieces for three.js's materials.

use super::builder::ShaderBuilder;
use super::factory::{declare_bricks, declare_sampler, define_light_constants};
use super::light_reads;
use super::minify::glsl;
use crate::blocks::Sampler;

pub(crate) fn cover() -> String {
    let mut glsl = ShaderBuilder::new();
    glsl.file(glsl!("cover.vert"), &[]);
    glsl.finish()
}

pub(crate) fn gather() -> String {
    let mut glsl = pass();
    define_light_constants(&mut glsl);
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
    let fields = format!("  index = listed(index);\n{}{WIDE_CONES}", light_reads::from_buffer_copy());
    glsl.file(glsl!("mark_cells.frag"), &[("light_fields", fields)]);
    glsl.finish()
}

/// Goes before a material's own fragment shader.
pub(crate) fn declarations() -> String {
    let mut glsl = ShaderBuilder::default();
    glsl.line("#define uMasks uBricks");
    declare_bricks(&mut glsl);
    glsl.file(glsl!("cell_masks.glsl"), &[]);
    glsl.file(glsl!("three/declarations.glsl"), &[]);
    glsl.finish()
}

pub(crate) fn walk() -> String {
    glsl!("three/walk.glsl").to_owned()
}

fn pass() -> ShaderBuilder {
    let mut glsl = ShaderBuilder::new();
    declare_bricks(&mut glsl);
    declare_sampler(&mut glsl, Sampler::BufferCopy);
    glsl
}

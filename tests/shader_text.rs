//! Rules for drivers that cannot be run here, held by looking at the generated source.

use manylights::blocks::{Block, CameraBlock, DrawBlock, FrameBlock, MAX_LIGHTS, SunBlock};
use manylights::shader::{Chunks, Lighting, ShaderKey};
use manylights::std140::Std140Struct;

/// Each legal key, with its two shaders less their comments.
fn shaders() -> impl Iterator<Item = (ShaderKey, String, String)> {
    let code = |glsl: String| glsl.lines().map(|line| line.split("//").next().unwrap()).collect::<Vec<_>>().join("\n");
    ShaderKey::all().into_iter().map(move |key| {
        let source = key.source(&Chunks::default());
        (key, code(source.vertex), code(source.fragment))
    })
}

fn lit() -> impl Iterator<Item = String> {
    shaders().filter(|(key, ..)| key.lighting != Lighting::Unlit).map(|(.., fragment)| fragment)
}

#[test]
fn every_shader_fits_the_smallest_limits() {
    let declared = |glsl: &str, word: &str| {
        glsl.lines().filter(|line| line.ends_with(';') && line.split(' ').any(|it| it == word)).count()
    };
    for (key, vertex, fragment) in shaders() {
        // Each takes one slot, and those in every branch of the preprocessor are counted.
        assert!((1..=16).contains(&declared(&vertex, "in")), "attributes of {key:?}");
        assert!((1..=15).contains(&declared(&vertex, "out")), "varyings of {key:?}");
        assert!(fragment.matches("sampler2D").count() <= 16, "samplers of {key:?}");
    }
}

#[test]
fn d3d_gets_a_light_block_that_is_one_long_array() {
    const { assert!(MAX_LIGHTS >= 50 && MAX_LIGHTS * 112 <= 16_384) };
    for fragment in lit() {
        assert!(fragment.contains("layout(std140) uniform uLightBlock { LightProps uLights[MAX_LIGHTS]; };"));
        assert!(fragment.contains(&format!("#define MAX_LIGHTS {MAX_LIGHTS}\n")));
    }
}

#[test]
fn d3d_gets_no_gradients_inside_the_light_loop() {
    for fragment in lit() {
        let (_, lighting) = fragment.split_once(&Block::Lights.glsl()).unwrap();
        assert!(!["texture(", "dFdx(", "dFdy(", "fwidth("].iter().any(|call| lighting.contains(call)));
        assert!(lighting.find("  readSurface();").unwrap() < lighting.find("  addLights();").unwrap());
    }
}

#[test]
fn metal_gets_ring_blocks_of_whole_rows() {
    for field in [CameraBlock::FIELDS, FrameBlock::FIELDS, DrawBlock::FIELDS, SunBlock::FIELDS].concat() {
        assert!(["vec4", "ivec4", "mat4"].contains(&&*field.basic.to_string()), "{}", field.name);
    }
}

#[test]
fn adreno_gets_no_struct_variables() {
    for fragment in lit() {
        // The struct's declaration, and the block's.
        assert_eq!((fragment.matches("LightProps").count(), fragment.matches("struct").count()), (2, 1));
        assert_eq!(fragment.matches("uLights[").count(), fragment.matches("uLights[index].").count() + 1);
    }
}

#[test]
fn precision_is_high_in_both_stages() {
    for glsl in shaders().flat_map(|(_, vertex, fragment)| [vertex, fragment]) {
        assert!(glsl.starts_with("#version 300 es\nprecision highp float;\nprecision highp int;"));
        assert!(glsl.lines().filter(|line| line.contains("sampler2D")).all(|line| line.starts_with("uniform highp ")));
    }
}

#[test]
fn pow_never_gets_a_base_of_zero_and_meshes_use_no_smoothstep() {
    for fragment in lit() {
        let guarded = fragment.matches("pow(clamp(squared, 1e-30, 1.0)").count()
            + fragment.matches("clamp(linear, 1e-9, 1.0)").count();
        assert_eq!(fragment.matches("pow(").count(), guarded);
        assert!(!fragment.contains("smoothstep"));
    }
}

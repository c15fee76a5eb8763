//! Rules for drivers that cannot be run here, held by looking at the generated source.

#[path = "support/keys.rs"]
mod keys;

use manylights::blocks::{Block, CameraBlock, DrawBlock, FrameBlock, MAX_LIGHTS, Sampler, SunBlock};
use manylights::scene::Shading;
use manylights::shader::{Chunks, Lighting, Purpose, ShaderKey};
use manylights::std140::Std140Struct;
use std::sync::LazyLock;

/// What the compiler sees of a shader: no comments, and no lines that an `#ifdef` turns off.
fn compiled(glsl: &str) -> String {
    let (mut defined, mut branches, mut code) = (Vec::new(), Vec::new(), String::new());
    for line in glsl.lines().map(|line| line.split("//").next().unwrap().trim_end()) {
        match line.split(' ').collect::<Vec<_>>()[..] {
            [test @ ("#ifdef" | "#ifndef"), name] => branches.push(defined.contains(&name) == (test == "#ifdef")),
            ["#else"] => *branches.last_mut().unwrap() ^= true,
            ["#endif"] => drop(branches.pop().unwrap()),
            _ if branches.contains(&false) => {}
            ref words => {
                defined.extend(words.get(1).copied().filter(|_| words[0] == "#define"));
                code = code + line + "\n";
            }
        }
    }
    code
}

/// Keys that cover every two features, each with its two plain shaders.
fn shaders() -> impl Iterator<Item = (ShaderKey, String, String)> {
    static KEYS: LazyLock<Vec<(ShaderKey, bool)>> = LazyLock::new(keys::pairwise);
    let everything = ShaderKey {
        lighting: Lighting::Texture,
        shading: Shading::MetallicRoughness,
        maps: u8::MAX,
        vertex_colors: true,
        tints: true,
        sky: true,
        shadows: true,
        sizes: true,
        patterns: true,
        haze: true,
        bloom: true,
        ..ShaderKey::default()
    };
    KEYS.iter().map(|&(key, _)| key).chain([everything]).map(move |key| {
        let source = key.source(&Chunks::default());
        (key, compiled(&source.vertex), compiled(&source.fragment))
    })
}

fn lit() -> impl Iterator<Item = String> {
    shaders()
        .filter(|(key, ..)| key.purpose == Purpose::Color && key.lighting != Lighting::Unlit)
        .map(|(.., fragment)| fragment)
}

#[test]
fn metal_gets_no_block_that_is_not_read() {
    let names = |fields: &[manylights::std140::FlatField]| fields.iter().map(|field| field.name).collect::<Vec<_>>();
    let blocks = [
        (Block::Lights, vec!["uLights"]),
        (Block::Camera, names(CameraBlock::FIELDS)),
        (Block::Frame, names(FrameBlock::FIELDS)),
        (Block::Draw, names(DrawBlock::FIELDS)),
        (Block::Suns, names(SunBlock::FIELDS)),
    ];
    for (key, vertex, fragment) in shaders() {
        let both = vertex + &fragment;
        for (block, fields) in &blocks {
            let rest = both.replace(&compiled(&block.glsl()), "");
            let is_read = fields.iter().any(|field| rest.contains(field));
            assert_eq!(rest.len() < both.len(), is_read, "{block:?} in {key:?}");
        }
    }
}

#[test]
fn a_driver_with_no_fault_gets_no_work_around() {
    use manylights::shader::Quirks;
    for name in
        ["Apple GPU", "ANGLE (NVIDIA, NVIDIA GeForce RTX 3060 Direct3D11 vs_5_0 ps_5_0, D3D11)", "Adreno (TM) 650"]
    {
        assert_eq!(Quirks::of_driver(name), Quirks::default());
    }
    assert!(shaders().all(|(_, vertex, fragment)| !(vertex + &fragment).contains("QUIRK")));
}

#[test]
fn every_shader_fits_the_smallest_limits() {
    let declared = |glsl: &str, word: &str| {
        glsl.lines().filter(|line| line.ends_with(';') && line.split(' ').any(|it| it == word)).count()
    };
    for (key, vertex, fragment) in shaders() {
        // Each takes one slot. A mesh has some, which shows that they are counted.
        let least = usize::from(key.purpose == Purpose::Color);
        assert!((least..=16).contains(&declared(&vertex, "in")), "attributes of {key:?}");
        assert!((least..=15).contains(&declared(&vertex, "out")), "varyings of {key:?}");
        assert!(
            Sampler::ALL.iter().all(|sampler| sampler.unit() < 16) && fragment.matches("uniform highp ").count() <= 16,
            "samplers of {key:?}"
        );
        let both = vertex + &fragment;
        let read = Vec::from_iter(Sampler::ALL.iter().filter(|it| both.contains(it.name())).map(|it| it.unit()));
        assert!(read.iter().all(|unit| read.iter().filter(|&it| it == unit).count() == 1), "units of {key:?}");
    }
}

#[test]
fn d3d_gets_a_light_block_that_is_one_long_array() {
    const { assert!(MAX_LIGHTS >= 50 && MAX_LIGHTS * 112 <= 16_384) };
    for (.., fragment) in shaders().filter(|(key, ..)| matches!(key.lighting, Lighting::Few | Lighting::Block)) {
        assert!(fragment.contains("layout(std140) uniform uLightBlock { LightProps uLights[MAX_LIGHTS]; };"));
        assert!(fragment.contains(&format!("#define MAX_LIGHTS {MAX_LIGHTS}\n")));
    }
}

#[test]
fn d3d_gets_no_gradients_inside_the_light_loop() {
    for fragment in lit() {
        let (_, lighting) = fragment.split_once("struct LightProps").unwrap();
        assert!(!["texture(", "dFdx(", "dFdy(", "fwidth("].iter().any(|call| lighting.contains(call)));
        assert!(lighting.rfind("readSurface(").unwrap() < lighting.rfind("addLights(").unwrap());
    }
}

#[test]
fn metal_gets_ring_blocks_of_whole_rows() {
    for glsl in [Block::Camera, Block::Frame, Block::Draw, Block::Suns].map(Block::glsl) {
        let members: Vec<_> = glsl.lines().filter(|line| line.starts_with("  ")).collect();
        let is_whole = |member: &&str| ["  vec4 ", "  ivec4 ", "  mat4 "].iter().any(|it| member.starts_with(it));
        assert!(!members.is_empty() && members.iter().all(is_whole), "{glsl}");
    }
}

#[test]
fn adreno_gets_no_struct_variables() {
    for fragment in lit() {
        // The struct's declaration, and the block's if there is one.
        let blocks = fragment.matches("uLightBlock").count();
        assert_eq!((fragment.matches("LightProps").count(), fragment.matches("struct").count()), (1 + blocks, 1));
        assert_eq!(fragment.matches("uLights[").count(), fragment.matches("uLights[index].").count() + blocks);
    }
}

#[test]
fn precision_is_high_in_both_stages() {
    for glsl in shaders().flat_map(|(_, vertex, fragment)| [vertex, fragment]) {
        assert!(glsl.starts_with("#version 300 es\nprecision highp float;\nprecision highp int;"));
        assert!(glsl.lines().filter(|line| line.contains("sampler2D")).all(|line| line.contains("highp ")));
    }
}

#[test]
fn pow_never_gets_a_base_of_zero_and_meshes_use_no_smoothstep() {
    for fragment in lit() {
        let mut bases = fragment.split("pow(").skip(1);
        assert!(bases.all(|base| base.starts_with("max(") || base.starts_with("clamp(")));
        assert!(!fragment.contains("smoothstep"));
    }
}

//! Rules for drivers that cannot be run here, held by looking at the generated source.

#[path = "support/keys.rs"]
mod keys;

use manylights::blocks::{Block, CameraBlock, DrawBlock, FrameBlock, MAX_LIGHTS, Sampler, SunBlock};
use manylights::scene::Shading;
use manylights::shader::{Chunks, Lighting, Quirks, ShaderKey};
use manylights::std140::Std140Struct;
use std::collections::HashMap;
use std::sync::LazyLock;

/// What the compiler sees of a shader: no comments, and no lines that an `#ifdef` turns off.
fn compiled(glsl: &str) -> String {
    let (mut defined, mut branches, mut code) = (Vec::new(), Vec::new(), String::new());
    for line in glsl.lines().map(|line| line.split("//").next().unwrap().trim_end()) {
        match line.split(' ').collect::<Vec<_>>()[..] {
            [test @ ("#ifdef" | "#ifndef"), name] => branches.push(defined.contains(&name) == (test == "#ifdef")),
            // Only the drivers' work-arounds have these, and no rule here is about them.
            ["#if", ..] => branches.push(false),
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

/// Surfaces' keys that cover every two features, and one with them all.
fn surface_keys() -> impl Iterator<Item = ShaderKey> {
    static KEYS: LazyLock<Vec<(ShaderKey, bool)>> = LazyLock::new(keys::pairwise);
    let everything = ShaderKey {
        lighting: Lighting::Texture,
        shading: Shading::MetallicRoughness,
        maps: u8::MAX,
        sky: true,
        shadows: true,
        sizes: true,
        patterns: true,
        vertex_colors: true,
        bloom: true,
        haze: true,
        tone_mapping: manylights::scene::ToneMapping::Agx,
        ..ShaderKey::default()
    };
    KEYS.iter().map(|&(key, _)| key).chain([everything, ShaderKey { tangents: true, ..everything }])
}

/// The two plain shaders of those keys and of every pass, after the key in words.
fn shaders() -> impl Iterator<Item = (String, String, String)> {
    let surfaces = surface_keys().map(|key| (format!("{key:?}"), key.source(&Chunks::default())));
    let all = surfaces.chain(keys::of_passes(&Chunks::default(), Quirks::default()));
    all.map(|(key, source)| (key, compiled(&source.vertex), compiled(&source.fragment)))
}

fn fragment_of(key: ShaderKey) -> String {
    compiled(&key.source(&Chunks::default()).fragment)
}

fn lit() -> impl Iterator<Item = String> {
    surface_keys().filter(|key| key.lighting != Lighting::Unlit).map(fragment_of)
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
            assert_eq!(rest.len() < both.len(), is_read, "{block:?} in {key}");
        }
    }
}

#[test]
fn a_driver_with_no_fault_gets_no_work_around() {
    for name in
        ["Apple GPU", "ANGLE (NVIDIA, NVIDIA GeForce RTX 3060 Direct3D11 vs_5_0 ps_5_0, D3D11)", "Adreno (TM) 650"]
    {
        assert_eq!(Quirks::of_driver(name), Quirks::default());
    }
    assert!(shaders().all(|(_, vertex, fragment)| !(vertex + &fragment).contains("QUIRK")));
}

/// The rows of four numbers that a shader's `in` or `out` variables take, with none packed together.
fn slots(glsl: &str, direction: &str) -> usize {
    let declarations = glsl.lines().filter(|line| !line.starts_with(' ')).filter_map(|line| {
        let words = line.strip_suffix(';')?.split(' ');
        let mut declared = words.skip_while(|&word| word != direction).skip(1);
        Some((declared.next()?, declared.collect::<String>()))
    });
    let count = |(glsl_type, names): (&str, String)| {
        let columns = glsl_type.strip_prefix("mat").map_or(1, |size| size[..1].parse().unwrap());
        let length = |name: &str| name.split(['[', ']']).nth(1).map_or(1, |length| length.parse().unwrap());
        columns * names.split(',').map(length).sum::<usize>()
    };
    declarations.map(count).sum()
}

#[test]
fn slots_are_counted_by_type() {
    let glsl = "flat out uvec4 rows[7];\nout mat3 frame;\ncentroid out float a, b[2];\nin vec3 other;\n";
    assert_eq!((slots(glsl, "out"), slots(glsl, "in")), (13, 1));
}

#[test]
fn every_shader_fits_the_smallest_limits_and_leaves_four_texture_units_free() {
    assert!(Sampler::ALL.iter().all(|sampler| sampler.unit() < 12));
    for (key, vertex, fragment) in shaders() {
        assert!(slots(&vertex, "in") <= 16 && slots(&vertex, "out") <= 15, "attributes or varyings of {key}");
        assert!(fragment.matches("uniform highp ").count() <= 12, "samplers of {key}");
        let both = vertex + &fragment;
        let is_declared = |sampler: &&Sampler| both.contains(&format!(" {};", sampler.name()));
        let read = Vec::from_iter(Sampler::ALL.iter().filter(is_declared).map(|it| it.unit()));
        assert!(read.iter().all(|unit| read.iter().filter(|&it| it == unit).count() == 1), "units of {key}");
    }
}

#[test]
fn d3d_gets_a_light_block_that_is_one_long_array() {
    const { assert!(MAX_LIGHTS >= 50 && MAX_LIGHTS * 112 <= 16_384) };
    for fragment in
        surface_keys().filter(|key| matches!(key.lighting, Lighting::Few | Lighting::Block)).map(fragment_of)
    {
        assert!(fragment.contains("layout(std140) uniform uLightBlock { LightProps uLights[MAX_LIGHTS]; };"));
        assert!(fragment.contains(&format!("#define MAX_LIGHTS {MAX_LIGHTS}\n")));
    }
}

#[test]
fn d3d_gets_no_gradients_inside_the_light_loop() {
    for fragment in lit() {
        let (_, lighting) = fragment.split_once("struct LightProps").unwrap();
        assert!(!["texture(", "dFdx(", "dFdy(", "fwidth("].iter().any(|call| lighting.contains(call)));
        assert!(lighting.rfind("readSurface(").unwrap() < lighting.rfind("shadeSurface(").unwrap());
        let (_, from_shade_surface) = lighting.split_once("void shadeSurface(").unwrap();
        let (body, after) = from_shade_surface.split_once("\n}").unwrap();
        assert!(body.contains("addLights(") && !after.contains("addLights("));
    }
}

/// What a function comes to once the compiler has inlined every call.
#[derive(Clone, Copy, Debug, Default)]
struct Inlined {
    loop_depth: usize,
    copies_of_add_light: usize,
    /// Of the places that look a point up in the shadow atlas.
    shadow_lookups: usize,
    statements: usize,
}

/// Each function of our shaders starts and ends at the margin, and comes before those that call it.
fn inlined_main(glsl: &str) -> Inlined {
    let (mut functions, mut current, mut loop_indents) = (HashMap::<&str, Inlined>::new(), None, Vec::new());
    let is_in_word = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
    for line in glsl.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let indent = line.len() - line.trim_start().len();
        let calls = line.split('(').rev().skip(1).filter_map(|before| before.rsplit(|it| !is_in_word(it)).next());
        if indent == 0 {
            current = calls.last().filter(|_| line.ends_with(['{', ',']));
            functions.extend(current.map(|name| (name, Inlined::default())));
            continue;
        }
        let Some(name) = current else { continue };
        loop_indents.retain(|&its| its < indent);
        if ["for ", "while ", "do "].iter().any(|word| line.trim_start().starts_with(word)) {
            loop_indents.push(indent);
        }
        let mut sum = functions[name];
        sum.statements += usize::from(line.ends_with(';'));
        sum.loop_depth = sum.loop_depth.max(loop_indents.len());
        for (called, body) in calls.filter_map(|called| Some((called, functions.get(called)?))) {
            sum.loop_depth = sum.loop_depth.max(loop_indents.len() + body.loop_depth);
            sum.copies_of_add_light += body.copies_of_add_light + usize::from(called == "addLight");
            sum.shadow_lookups += body.shadow_lookups + usize::from(called == "inAtlas");
            sum.statements += body.statements;
        }
        functions.insert(name, sum);
    }
    functions["main"]
}

/// Direct3D's time follows the depth of the loops, the copies of what is in them, and the square of the size. Before you
/// raise a figure here, run `./dev bench direct3d`.
#[test]
fn d3d_gets_one_flat_loop_over_the_lights_in_a_program_of_modest_size() {
    for key in surface_keys().filter(|key| key.lighting != Lighting::Unlit && key.mix.is_none()) {
        let main = inlined_main(&fragment_of(key));
        assert_eq!(main.copies_of_add_light, 1, "{key:?}");
        assert_eq!(main.loop_depth, if key.shadows || key.sizes { 2 } else { 1 }, "{key:?}");
        assert_eq!(main.shadow_lookups, usize::from(key.shadows) * if key.sizes { 3 } else { 1 }, "{key:?}");
        assert!(main.statements <= if key.sizes { 560 } else { 400 }, "{main:?} for {key:?}");
    }
    for (key, _, fragment) in shaders() {
        assert!(inlined_main(&fragment).loop_depth <= 2, "{key}");
    }
    let by_type = ShaderKey { lighting: Lighting::Texture, shadows: true, ..ShaderKey::default() };
    let main = inlined_main(&compiled(
        &by_type.source_for(&Chunks::default(), Quirks { branches_run_both_ways: true, ..Quirks::default() }).fragment,
    ));
    assert_eq!((main.copies_of_add_light, main.loop_depth), (3, 3), "the software rasterizers' form would not pass");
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

use crate::rig::*;
use manylights::blocks::{CameraBlock, DrawBlock, FrameBlock, LightProps, MAX_LIGHTS, SunBlock};
use manylights::gl::Program;
use manylights::shader::{Chunks, Lighting, Quirks, ShaderKey};
use manylights::std140::Std140Struct;
use serde_json::json;
use wasm_bindgen_test::wasm_bindgen_test;

#[wasm_bindgen_test]
fn the_driver_agrees_on_every_offset() {
    let rig = Rig::new(1, 1);
    let key = ShaderKey { lighting: Lighting::Block, shadows: true, ..ShaderKey::default() };
    let source = key.source(&Chunks::default());
    let program = Program::new(&rig.gl(), &source.vertex, &source.fragment).unwrap();
    program.check().unwrap();
    let offset = |name: &str| rig.spy.offset(program.raw(), name) as usize;
    for (light, field) in
        [0, 1, MAX_LIGHTS - 1].into_iter().flat_map(|light| LightProps::FIELDS.iter().map(move |field| (light, field)))
    {
        assert_eq!(offset(&format!("uLights[{light}].{}", field.name)), 112 * light + field.offset, "{}", field.name);
    }
    for field in [CameraBlock::FIELDS, FrameBlock::FIELDS, DrawBlock::FIELDS, SunBlock::FIELDS].concat() {
        // A lane is defined as a part of its row.
        let lane = source.fragment.lines().find_map(|line| line.strip_prefix(&format!("#define {} ", field.name)));
        let (row, lanes) = lane.and_then(|lane| lane.split_once('.')).unwrap_or((field.name, "x"));
        let first = if field.length.is_some() { "[0]" } else { "" };
        let in_row = 4 * "xyzw".find(lanes).unwrap();
        assert_eq!(offset(&format!("{row}{first}")) + in_row, field.offset, "{}", field.name);
    }
}

#[wasm_bindgen_test]
fn every_two_features_compile_together_with_and_without_quirks() {
    let rig = Rig::new(1, 1);
    let all_quirks = Quirks::of_driver("llvmpipe SwiftShader");
    let keys = crate::keys::pairwise();
    assert!(keys.len() > 30);
    for (key, has_quirks) in keys {
        let source = key.source_for(&Chunks::default(), if has_quirks { all_quirks } else { Quirks::default() });
        let outcome = Program::new(&rig.gl(), &source.vertex, &source.fragment).unwrap().check();
        assert_eq!(outcome, Ok(()), "{key:?}, quirks: {has_quirks}");
    }
    let output_chunk = Chunks { output: "pixel.r = 0.0;".into(), ..Chunks::default() };
    for (chunks, quirks) in [(Chunks::default(), Quirks::default()), (output_chunk, all_quirks)] {
        for (key, source) in crate::keys::of_passes(&chunks, quirks) {
            assert_eq!(Program::new(&rig.gl(), &source.vertex, &source.fragment).unwrap().check(), Ok(()), "{key}");
        }
    }
}

#[wasm_bindgen_test]
fn the_plain_shaders_and_each_drivers_own_draw_the_same() {
    for (name, has_quirks) in [("A GPU with no fault", false), ("llvmpipe", true), ("SwiftShader", true)] {
        let mut rig = Rig::new(96, 72);
        rig.spy.set_driver_name(name);
        for count in [3, 30, 300] {
            let mut lights = swarm(count, 14.0, 1);
            lights[0]["shadow"] = true.into();
            // Off round numbers, which would put a vertex in the eye's plane.
            rig.check(&with(stage(lights), json!({ "camera": camera([0.3, 4.1, 8.9], [0.0; 3]) })));
            assert_eq!(rig.renderer.shader_source().unwrap().fragment.contains("#define QUIRK"), has_quirks);
        }
    }
}

#[wasm_bindgen_test]
fn a_chunk_reads_the_uvs_and_the_params_on_a_material_with_no_map() {
    let mut rig = Rig::new(33, 33);
    rig.renderer.display.params = [0.0, 0.0, 0.2, 0.0];
    let output = "pixel.rgb = vec3(uv, uParams.z);".into();
    rig.renderer.set_chunks(Chunks { output, ..Chunks::default() }).unwrap();
    for unlit in [false, true] {
        let from_above = json!({ "camera": camera([0.25, 2.0, -0.25], [0.25, 0.0, -0.25]), "objects": [floor(1.0)] });
        let mut document = with(stage(vec![]), from_above);
        document["materials"]["m"]["unlit"] = unlit.into();
        assert_eq!(rig.shoot(&document).centre(), [191, 64, 51, 255]);
    }
}

#[wasm_bindgen_test]
fn chunks_run_at_their_points_and_a_bad_one_is_named() {
    let mut rig = Rig::new(48, 36);
    let document = stage(swarm(200, 14.0, 1));
    rig.shoot(&document);
    rig.renderer.display.params = [0.5, 0.0, 0.0, 0.0];
    let chunks = Chunks {
        declarations: "float gain() { return uParams.x; } // no line break".into(),
        surface: "diffuse = diffuse.bgr;".into(),
        light: "light *= gain();".into(),
        output: "pixel.rgb = pixel.bgr;".into(),
    };
    rig.renderer.set_chunks(chunks.clone()).unwrap();
    let error =
        rig.renderer.set_chunks(Chunks { light: "light *= 2.0;\nlight = nothing;".into(), ..chunks }).unwrap_err();
    assert!(error.to_string().starts_with("chunk \"light\", line 2: 'nothing'"), "{error}");

    let mut expected = document.clone();
    let reverse = |color: &mut serde_json::Value| color.as_array_mut().unwrap().reverse();
    reverse(&mut expected["ambient"]);
    for light in expected["lights"].as_array_mut().unwrap() {
        light["intensity"] = (light["intensity"].as_f64().unwrap() / 2.0).into();
        reverse(&mut light["color"]);
    }
    crate::reference::Reference::new(&expected).assert_matches(&rig.shoot(&document), 0.5);
}

#[wasm_bindgen_test]
fn a_chunk_may_declare_any_name_that_a_later_feature_uses() {
    let mut rig = Rig::new(9, 9);
    let chunks = Chunks {
        declarations: "const float f0 = 0.2, roughness = 0.4, x = 0.0; vec3 albedo, uv; float agx() { return 0.6; }"
            .into(),
        output: "pixel.rgb = vec3(f0, roughness, agx()) + x * P.x;".into(),
        ..Chunks::default()
    };
    rig.renderer.set_chunks(chunks.clone()).unwrap();
    let physical =
        serde_json::json!({ "materials": { "m": { "shading": "metallic-roughness" } }, "toneMapping": "agx" });
    assert_eq!(rig.shoot(&with(stage(vec![]), physical)).centre(), [51, 102, 153, 255]);
    let error = rig.renderer.set_chunks(Chunks { output: "agx(1);".into(), ..chunks }).unwrap_err();
    assert!(error.to_string().starts_with("chunk \"output\", line 1: 'agx' "), "{error}");
}

#[wasm_bindgen_test]
fn metal_and_d3d_get_flat_varyings_from_the_first_vertex() {
    let mut rig = Rig::new(8, 8);
    rig.shoot(&stage(swarm(40, 14.0, 1)));
    assert_eq!(rig.spy.take("provoking vertex 8e4d"), 1);
}

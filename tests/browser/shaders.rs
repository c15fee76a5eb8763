use crate::rig::*;
use manylights::blocks::{CameraBlock, DrawBlock, FrameBlock, LightProps, SunBlock};
use manylights::gl::Program;
use manylights::shader::{Chunks, Lighting, ShaderKey};
use manylights::std140::Std140Struct;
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
        [0, 1, 145].into_iter().flat_map(|light| LightProps::FIELDS.iter().map(move |field| (light, field)))
    {
        assert_eq!(offset(&format!("uLights[{light}].{}", field.name)), 112 * light + field.offset, "{}", field.name);
    }
    for field in [CameraBlock::FIELDS, FrameBlock::FIELDS, DrawBlock::FIELDS, SunBlock::FIELDS].concat() {
        let first = if field.length.is_some() { "[0]" } else { "" };
        assert_eq!(offset(&format!("{}{first}", field.name)), field.offset, "{}", field.name);
    }
}

#[wasm_bindgen_test]
fn every_legal_shader_compiles() {
    let (rig, mut failures) = (Rig::new(1, 1), Vec::new());
    for keys in ShaderKey::all().chunks(16) {
        let sources = keys.iter().map(|key| key.source(&Chunks::default()));
        let programs: Vec<_> = sources.map(|it| Program::new(&rig.gl(), &it.vertex, &it.fragment).unwrap()).collect();
        failures.extend(keys.iter().zip(&programs).filter_map(|(key, program)| Some((*key, program.check().err()?))));
    }
    assert!(failures.is_empty(), "{failures:#?}");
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
fn metal_and_d3d_get_flat_varyings_from_the_first_vertex() {
    let mut rig = Rig::new(8, 8);
    rig.shoot(&stage(swarm(40, 14.0, 1)));
    assert_eq!(rig.spy.take("provoking vertex 8e4d"), 1);
}

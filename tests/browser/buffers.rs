use crate::rig::*;
use manylights::blocks::{BlockList, MAX_LIGHTS};
use manylights::gl::{Buffer, Gl, Ring};
use manylights::{LightKind, PointLight};
use serde_json::json;
use wasm_bindgen_test::wasm_bindgen_test;

#[wasm_bindgen_test]
fn lights_are_uploaded_once_when_their_bytes_change_and_never_otherwise() {
    for count in [3, MAX_LIGHTS, MAX_LIGHTS + 1, 1000] {
        let mut rig = Rig::new(32, 24);
        let mut scene = scene(&stage(swarm(count, 14.0, 1)));
        let lamp = *scene.lights().iter().nth(1).unwrap().0;
        let mut uploads = |scene: &manylights::Scene| {
            rig.draw(scene);
            let bytes: &[u8] = bytemuck::cast_slice(rig.renderer.light_props());
            assert_eq!((bytes.len(), &rig.spy.light_bytes(bytes.len())[..]), (112 * count, bytes));
            // Metal repacks a bound block, so there is none where the lights are read from their texture.
            assert_eq!(rig.spy.lights_are_bound(), count <= MAX_LIGHTS);
            let uploads = rig.spy.take("light upload");
            assert_eq!(rig.renderer.stats().uploads, uploads);
            uploads
        };
        assert_eq!(uploads(&scene), 1);
        assert_eq!(uploads(&scene), 0);
        scene.set_camera(scene.camera().orbited(0.3, 0.1)).unwrap();
        scene.update_environment(|environment| environment.exposure = 2.0).unwrap();
        scene.update_light(lamp, |light| light.name = "renamed".into()).unwrap();
        assert_eq!(uploads(&scene), 0);
        scene.update_light(lamp, |light| light.intensity = 7.0).unwrap();
        scene.set_light_colors(&vec![0.5; 3 * count]).unwrap();
        assert_eq!(uploads(&scene), 1);
        assert_eq!(rig.spy.light_bytes(224)[112 + 28..][..4], 7f32.to_le_bytes());
    }
}

#[wasm_bindgen_test]
fn after_warming_up_no_change_of_the_lights_compiles_anything() {
    let mut rig = Rig::new(16, 12);
    let mut scene = scene(&stage(vec![]));
    rig.draw(&scene);
    rig.renderer.warm_up().unwrap();
    // At most five lit programs, three that cluster the lights, and the depth pre-pass's.
    assert!((7..=9).contains(&rig.spy.take("linkProgram")));
    let mut random = fastrand::Rng::with_seed(2);
    for round in 0..100 {
        let ids: Vec<_> = scene.lights().iter().map(|(&id, _)| id).collect();
        let wanted = [0, 2, 30, 146, 300, 0, 5][round % 7];
        ids.iter().skip(wanted).for_each(|&id| drop(scene.remove_light(id).unwrap()));
        for &id in ids.iter().take(wanted) {
            let kind = [LightKind::Directional, LightKind::Point, LightKind::Spot][random.usize(..3)];
            scene.update_light(id, |light| (light.kind, light.enabled) = (kind, random.u8(..8) > 0)).unwrap();
        }
        (ids.len()..wanted).for_each(|_| _ = scene.add_light(PointLight::default()).unwrap());
        rig.draw(&scene);
    }
    assert_eq!(rig.spy.take("linkProgram"), 0);
}

#[wasm_bindgen_test]
fn after_warming_up_a_light_with_a_shadow_may_change_its_type() {
    let (mut rig, mut scene) = (Rig::new(16, 12), scene(&stage(vec![])));
    let id = scene.add_light(PointLight::default()).unwrap();
    scene.update_light(id, |light| (light.kind, light.shadow) = (LightKind::Directional, true)).unwrap();
    rig.draw(&scene);
    rig.renderer.warm_up().unwrap();
    rig.spy.take("linkProgram");
    scene.update_light(id, |light| light.kind = LightKind::Point).unwrap();
    rig.draw(&scene);
    assert!(rig.renderer.stats().shadow_maps > 0);
    assert_eq!(rig.spy.take("linkProgram"), 0);
}

#[wasm_bindgen_test]
fn a_first_frame_with_many_lights_that_are_all_off_has_its_buffer() {
    let (mut rig, mut lights) = (Rig::new(16, 12), swarm(200, 14.0, 1));
    lights.iter_mut().for_each(|light| light["enabled"] = false.into());
    rig.draw(&scene(&stage(lights)));
    assert_eq!(rig.spy.take("light upload"), 1);
}

#[wasm_bindgen_test]
fn a_prepared_renderer_draws_its_first_frame_with_the_program_that_it_has() {
    let (mut rig, mut document) = (Rig::new(32, 24), stage(swarm(3, 14.0, 1)));
    document["materials"]["m"]["shading"] = "metallic-roughness".into();
    rig.renderer.prepare(&scene(&document)).unwrap();
    assert_eq!(rig.spy.take("linkProgram"), 1);
    assert!(rig.shoot(&document).lit() > 0.1);
    assert_eq!(rig.spy.take("linkProgram"), 0);
}

#[wasm_bindgen_test]
fn a_few_lights_that_stay_the_same_for_a_second_get_their_own_program_and_few_such_are_kept() {
    let (mut rig, mut live) = (Rig::new(48, 36), Vec::new());
    let all = [vec![sun([1.0, 2.0, 3.0], 0.3)], swarm(7, 14.0, 1)].concat();
    rig.shoot(&stage(vec![]));
    rig.spy.take("linkProgram");
    for count in 1..=8 {
        let document = stage(all[..count].into());
        let general = rig.check(&document);
        rig.spy.pass_time(999.0);
        rig.shoot(&document);
        assert_eq!(rig.spy.take("linkProgram"), 0);
        rig.spy.pass_time(1.0);
        assert_eq!(rig.shoot(&document).differing(&general, 1), 0);
        assert!(rig.spy.program_source().contains("#define EXACT_MIX"));
        assert_eq!(rig.spy.take("linkProgram"), 1);
        live.push(rig.spy.live());
    }
    assert!(live[3] > live[0] && live[7] == live[3], "{live:?}");
}

#[wasm_bindgen_test]
fn no_frame_waits_for_an_exact_program_that_the_driver_compiles_in_the_background() {
    let (mut rig, document) = (Rig::new(16, 12), stage(swarm(3, 14.0, 1)));
    rig.spy.compile_in_background();
    rig.shoot(&document);
    rig.spy.pass_time(1000.0);
    rig.shoot(&document);
    assert!(rig.spy.take("linkProgram") == 2 && !rig.spy.program_source().contains("#define EXACT_MIX"));
    rig.spy.finish_compiling();
    rig.check(&document);
    assert!(rig.spy.program_source().contains("#define EXACT_MIX"));
}

#[wasm_bindgen_test]
fn a_frame_with_many_materials_grows_the_ring_and_uploads_it_once() {
    let mut rig = Rig::new(250, 4);
    rig.shoot(&stage(vec![]));
    let mut document = with(
        stage(vec![]),
        json!({ "objects": [], "camera": { "position": [0, 0, 1000], "fovY": 0.22918, "far": 2000, "near": 500 } }),
    );
    for grey in 0..250u8 {
        document["materials"][grey.to_string()] = json!({ "unlit": true, "diffuse": format!("#{grey:02x}0000") });
        let bar = block([f64::from(grey) - 124.5, 0.0, 0.0], [1.0, 9.0, 0.01]);
        document["objects"].as_array_mut().unwrap().push(with(bar, json!({ "material": grey.to_string() })));
    }
    let scene = scene(&document);
    for frame in 0..4 {
        rig.spy.take("bufferSubData");
        let picture = rig.draw(&scene);
        assert!((0..250).all(|x| usize::from(picture.at(x, 2)[0]) == x));
        assert!(frame == 0 || rig.spy.take("bufferSubData") == 1);
    }
}

#[wasm_bindgen_test]
fn the_wrappers_serve_on_their_own() {
    let rig = Rig::new(1, 1);
    let gl = rig.gl();
    let mut buffer = Buffer::uniform(&gl).unwrap();
    buffer.upload(&[1; 32]);
    buffer.update(16, &[2; 4]).unwrap();
    assert!(buffer.update(30, &[3; 4]).is_err());
    buffer.bind_range(0, 0, 32);
    assert!(rig.spy.lights_are_bound());
    assert_eq!(rig.spy.light_bytes(32), [&[1; 16][..], &[2; 4], &[1; 12]].concat());
    let bound = |name| gl.get_indexed_parameter(name, 5).unwrap();
    buffer.bind_base(5);
    assert!(bound(Gl::UNIFORM_BUFFER_BINDING).is_object());

    let mut ring = Ring::new(&gl).unwrap();
    let mut blocks = BlockList::new(ring.alignment());
    let ranges = [blocks.push(&[1f32; 4]), blocks.push(&[2f32; 4])];
    let starts = [(); 4].map(|()| {
        ring.upload(&blocks).unwrap();
        ring.bind(5, ranges[1]);
        bound(Gl::UNIFORM_BUFFER_START).as_f64().unwrap()
    });
    assert!(starts[0] != starts[1] && starts[1] != starts[2] && starts[0] != starts[2] && starts[0] == starts[3]);
    drop((buffer, ring));
    assert_eq!(rig.spy.live(), 0);
}

#[wasm_bindgen_test]
async fn a_renderer_that_starts_on_a_lost_context_draws_once_it_is_restored() {
    let (mut rig, document) = (Rig::new(32, 24), stage(swarm(200, 14.0, 1)));
    rig.spy.set_lost(true).await;
    rig.renderer = manylights::Renderer::new(&rig.spy.canvas(), Default::default()).unwrap();
    rig.renderer.prepare(&scene(&document)).unwrap();
    rig.renderer.render(&scene(&document)).unwrap();
    rig.spy.set_lost(false).await;
    assert!(rig.check(&document).lit() > 0.3);
}

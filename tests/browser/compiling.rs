//! Which programs are compiled, when, and who waits for them.

use crate::rig::*;
use manylights::{Color, Image, LightKind, Mesh, Object, PointLight, Shape};
use serde_json::{Value, json};
use std::cell::Cell;
use std::rc::Rc;
use wasm_bindgen_test::wasm_bindgen_test;

/// Every pass has something to do, and the fence and the glass lie behind the camera.
fn every_feature(lights: usize) -> Value {
    let lamp = json!({ "shadow": true, "radius": 0.1, "bulb": true, "cookie": "dot" });
    let shaped = [
        with(spot([0.0, 4.0, 1.0], [0.0; 3], 20.0, 40.0), lamp),
        with(sun([1.0, 2.0, 3.0], 0.2), json!({ "shadow": true })),
    ];
    let mut document = stage([&shaped[..], &swarm(lights, 14.0, 1)].concat());
    document["materials"]["fence"] = json!({ "alphaMode": "mask", "diffuseMap": { "image": "dot" } });
    document["materials"]["glass"] = json!({ "alphaMode": "blend", "shading": "metallic-roughness" });
    for material in ["fence", "glass"] {
        let behind = with(block([0.0, 1.0, 12.0], [1.0; 3]), json!({ "material": material }));
        document["objects"].as_array_mut().unwrap().push(behind);
    }
    let images = json!({ "dot": Image::pixels(1, 1, vec![255; 4]) });
    with(document, json!({ "images": images, "haze": {}, "bloom": {}, "sky": { "intensity": 0.1 } }))
}

#[wasm_bindgen_test]
async fn ready_waits_for_a_slow_compiler_without_blocking_and_then_no_frame_of_the_scene_does() {
    for lights in [2, 200] {
        let (mut rig, mut scene) = (Rig::new(32, 24), scene(&every_feature(lights)));
        rig.spy.compile_in_background();
        rig.renderer.display.markers = true;
        let (ready, is_ready) = (rig.renderer.ready(&scene), Rc::new(Cell::new(false)));
        let flag = is_ready.clone();
        wasm_bindgen_futures::spawn_local(async move { flag.set(ready.await.is_ok()) });
        rig.spy.sleep(50).await;
        assert!(!is_ready.get() && rig.spy.take("linkProgram") > 10);
        assert_eq!(rig.renderer.compiling(&scene).unwrap().unwrap().purpose, "surfaces with soft shadows");
        assert_eq!(rig.spy.take("wait for the compiler"), 0);

        rig.spy.finish_compiling();
        while !is_ready.get() {
            rig.spy.sleep(10).await;
        }
        assert_eq!(rig.renderer.compiling(&scene), Ok(None));
        let first = rig.draw(&scene);
        assert_eq!(rig.spy.take("light upload"), 1);
        let mut fresh = Rig::new(32, 24);
        fresh.renderer.display.markers = true;
        assert_eq!(first.differing(&fresh.draw(&scene), 0), 0, "`render` alone draws the same");
        for _ in 0..6 {
            scene.set_camera(scene.camera().orbited(1.0, 0.0).zoomed(1.2)).unwrap();
            rig.draw(&scene);
        }
        assert_eq!(rig.spy.take("linkProgram"), 0);
    }
}

#[wasm_bindgen_test]
async fn ready_ends_when_its_renderer_is_dropped_and_holds_nothing() {
    let mut rig = Rig::new(8, 8);
    rig.spy.compile_in_background();
    let ready = rig.renderer.ready(&scene(&stage(vec![])));
    rig.renderer = manylights::Renderer::new(&rig.spy.canvas(), Default::default()).unwrap();
    assert_eq!((rig.spy.live(), ready.await), (0, Ok(())));
}

#[wasm_bindgen_test]
fn a_driver_that_blocks_is_given_one_program_at_a_time_and_only_when_asked() {
    let (mut rig, scene) = (Rig::new(16, 12), scene(&every_feature(2)));
    let all = rig.renderer.compiling(&scene).unwrap().unwrap().programs;
    for left in (1..=all).rev() {
        assert_eq!((rig.renderer.compiling(&scene).unwrap().unwrap().programs, rig.spy.take("linkProgram")), (left, 0));
        rig.renderer.compile_next(&scene).unwrap();
        assert_eq!(rig.spy.take("linkProgram"), 1);
    }
    // With shadows, a program for the exact mix of the lights would be slow to compile.
    for _ in 0..2 {
        rig.draw(&scene);
        rig.spy.pass_time(1000.0);
    }
    assert_eq!((rig.renderer.compiling(&scene), rig.spy.take("linkProgram")), (Ok(None), 0));
}

#[wasm_bindgen_test]
fn switching_off_the_only_lamp_with_a_feature_compiles_nothing_and_draws_as_if_it_were_gone() {
    // The second and the third would otherwise cross to another way of finding lights.
    for others in [2, 8, manylights::blocks::MAX_LIGHTS] {
        let lamp = json!({ "shadow": true, "radius": 0.1, "cookie": "dot", "bulb": true });
        let lamp = with(spot([0.0, 4.0, 1.0], [0.0; 3], 20.0, 40.0), lamp);
        let effects = json!({ "images": { "dot": Image::pixels(1, 1, vec![255; 4]) }, "haze": {}, "bloom": {} });
        let document = |lights: &[Value]| with(stage([lights, &swarm(others, 14.0, 1)].concat()), effects.clone());
        let (mut rig, mut scene) = (Rig::new(48, 36), scene(&document(&[lamp])));
        rig.spy.compile_in_background();
        let on = rig.draw(&scene);
        rig.spy.take("linkProgram");
        let id = *scene.lights().key_at(0).unwrap();
        for (enabled, expected) in [(false, &Rig::new(48, 36).shoot(&document(&[]))), (true, &on)] {
            scene.update_light(id, |light| light.enabled = enabled).unwrap();
            rig.draw(&scene);
            rig.spy.pass_time(if enabled { 0.0 } else { 5000.0 });
            assert_eq!(rig.draw(&scene).differing(expected, 1), 0, "{others} others, on: {enabled}");
        }
        assert_eq!(rig.spy.take("linkProgram"), 0, "{others} others");
    }
}

#[wasm_bindgen_test]
fn when_the_last_shadow_goes_its_program_draws_on_until_a_leaner_one_is_ready() {
    let lights = swarm(20, 14.0, 1);
    let shadowed = with(point([0.0, 4.0, 1.0], 9.0, 5.0), json!({ "shadow": true, "radius": 0.1 }));
    let (mut rig, mut scene) = (Rig::new(48, 36), scene(&stage([&[shadowed], &lights[..]].concat())));
    rig.spy.compile_in_background();
    rig.draw(&scene);
    scene.remove_light(*scene.lights().key_at(0).unwrap()).unwrap();
    rig.spy.take("wait for the compiler");
    let has_shadows = |rig: &mut Rig| {
        crate::reference::Reference::new(&stage(lights.clone())).assert_matches(&rig.draw(&scene), 0.5);
        rig.spy.pass_time(1000.0);
        rig.spy.program_source().contains("#define SHADOWS")
    };
    assert!(has_shadows(&mut rig) && has_shadows(&mut rig));
    rig.spy.finish_compiling();
    assert!(!has_shadows(&mut rig) && rig.spy.take("wait for the compiler") == 0);
}

#[wasm_bindgen_test]
fn no_tint_vertex_colour_or_bloom_makes_another_program_for_a_material() {
    let (mut rig, mut scene) = (Rig::new(16, 12), scene(&stage(swarm(20, 14.0, 1))));
    rig.draw(&scene);
    let source = rig.renderer.shader_source();
    rig.spy.take("linkProgram");
    scene.update_object(*scene.objects().key_at(0).unwrap(), |object| object.tint = Color::grey(0.5)).unwrap();
    let positions = vec![0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0];
    scene.set_mesh("painted", Mesh { positions, colors: vec![0.5; 12], ..Mesh::default() }).unwrap();
    scene.add_object(Object { shape: Shape::mesh("painted"), ..Object::default() }).unwrap();
    rig.draw(&scene);
    assert_eq!((rig.renderer.stats().draws, rig.spy.take("linkProgram")), (4, 0));
    scene.update_environment(|environment| environment.bloom = Some(Default::default())).unwrap();
    rig.draw(&scene);
    assert!(rig.renderer.shader_source() == source);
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

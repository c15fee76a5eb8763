use crate::rig::*;
use manylights::blocks::MAX_LIGHTS;
use serde_json::{Value, json};
use wasm_bindgen_test::wasm_bindgen_test;

#[wasm_bindgen_test]
fn every_light_shines_on_both_sides_of_each_capacity() {
    let mut rig = Rig::new(96, 72);
    for count in [8, 9, 32, 33, MAX_LIGHTS, MAX_LIGHTS + 1, 2000] {
        let mut lights = swarm(count - 1, 14.0, count as u64);
        // The last is the one most likely to be lost, so it is made plain to see.
        lights.push(point([1.0, 1.0, 3.0], 3.0, 1.0));
        assert!(rig.check(&stage(lights)).lit() > 0.3);
        assert_eq!(rig.renderer.stats().lights, count);
    }
}

#[wasm_bindgen_test]
fn lights_at_one_point_add_up() {
    let mut rig = Rig::new(16, 12);
    let whole = rig.check(&stage(vec![point([0.0, 3.0, 3.0], 9.0, 6.0)]));
    for count in [31, 32, 33, MAX_LIGHTS, MAX_LIGHTS + 1, 255, 256, 257, 1000, 63_000] {
        let picture = rig.shoot(&stage(vec![point([0.0, 3.0, 3.0], 9.0, 6.0 / count as f64); count]));
        // llvmpipe ends a shader's loops after 65,535 turns in all, which are 33 for every 32 lights.
        assert_eq!(picture.differing(&whole, 1), 0, "{count} lights");
    }
}

#[wasm_bindgen_test]
fn no_cell_edges_show_on_an_odd_canvas_or_after_a_resize() {
    let mut rig = Rig::new(1001, 333);
    let document = stage(swarm(500, 14.0, 1));
    let scene = scene(&document);
    let reference = crate::reference::Reference::new(&document);
    reference.assert_matches(&rig.draw(&scene), 0.5);
    rig.spy.canvas().set_width(133);
    rig.spy.canvas().set_height(71);
    reference.assert_matches(&rig.draw(&scene), 0.5);
}

#[wasm_bindgen_test]
fn antialiased_edges_keep_their_lights() {
    let mut rig = Rig::on(Spy::new(120, 90, true));
    let mut lights = vec![point([0.0, 3.0, 3.0], 6.0, 5.0), spot([3.0, 3.0, 0.0], [0.0; 3], 10.0, 30.0)];
    // The floor runs behind the camera, so the edges of its clipped triangles cross the picture.
    let stage = |lights| {
        with(
            stage(lights),
            json!({ "objects": [floor(60.0), sphere([-1.0, 1.0, 0.0], 1.0), block([2.0, 0.5, 1.0], [1.0; 3])] }),
        )
    };
    let without_cells = rig.shoot(&stage(lights.clone()));
    lights.extend(swarm(200, 14.0, 2).into_iter().map(|light| with(light, json!({ "intensity": 0 }))));
    assert_eq!(rig.shoot(&stage(lights)).differing(&without_cells, 1), 0);
}

#[wasm_bindgen_test]
fn a_wall_stays_lit_from_close_by_with_the_light_before_or_behind_the_camera() {
    let mut rig = Rig::new(64, 48);
    for z in [0.03, 2.0] {
        let mut lights = swarm(40, 30.0, 3);
        lights.push(point([0.0, 1.0, z], 3.0, 0.5 * z * z));
        let close = json!({ "camera": camera([0.0, 1.0, 0.05], [0.0, 1.0, 0.0]), "objects": [block([0.0, 1.0, -0.05], [20.0, 6.0, 0.1])] });
        assert_eq!(rig.check(&with(stage(lights), close)).lit(), 1.0);
    }
}

#[wasm_bindgen_test]
fn the_widest_spots_do_not_pop_in_a_narrow_canvas() {
    let mut rig = Rig::new(20, 160);
    let mut lights = swarm(8, 14.0, 4);
    lights.extend([
        spot([1.0, 2.5, 0.0], [1.0, 0.0, 0.0], 60.0, 89.0),
        spot([-3.0, 1.0, 2.0], [0.0, 1.0, 0.0], 60.0, 90.0),
    ]);
    for step in 0..12 {
        let (sin, cos) = (f64::from(step) * 0.53).sin_cos();
        rig.check(&with(stage(lights.clone()), json!({ "camera": camera([6.0 * sin, 2.0, 6.0 * cos], [0.0; 3]) })));
    }
}

#[wasm_bindgen_test]
fn a_scene_far_from_the_origin_looks_the_same() {
    fn shift(value: &mut Value, by: f64) {
        for key in ["position", "target"] {
            // On a grid that single precision still has out there, so that both are the same scene.
            let moved = |number: &mut Value| *number = json!((number.as_f64().unwrap() * 1024.0).round() / 1024.0 + by);
            value.get_mut(key).into_iter().for_each(|point| point.as_array_mut().unwrap().iter_mut().for_each(moved));
        }
    }
    let mut rig = Rig::new(160, 120);
    let [near, far] = [0.0, 5000.0].map(|by| {
        let mut document = with(stage(swarm(2000, 40.0, 5)), json!({ "objects": [floor(40.0)] }));
        shift(&mut document["camera"], by);
        for list in ["objects", "lights"] {
            document[list].as_array_mut().unwrap().iter_mut().for_each(|part| shift(part, by));
        }
        rig.shoot(&document)
    });
    assert!(near.lit() > 0.5);
    assert_eq!(far.differing(&near, 3), 0);
}

#[wasm_bindgen_test]
fn uneven_scenes_match_from_any_camera() {
    let mut rig = Rig::new(64, 48);
    let mut random = fastrand::Rng::with_seed(6);
    for seed in 0..12 {
        let mut between = |low: f64, high: f64| low + (high - low) * random.f64();
        let mut objects = vec![floor(60.0)];
        objects.extend((0..12).map(|index| {
            let size = std::array::from_fn(|axis| if axis == index % 4 { 0.05 } else { between(1.0, 5.0) });
            block([between(-7.0, 7.0), between(0.0, 3.0), between(-7.0, 4.0)], size)
        }));
        let lights = [swarm(3, 60.0, seed), swarm(40, 14.0, seed), swarm(200, 3.0, seed)].concat();
        let camera = camera([between(-9.0, 9.0), between(0.3, 9.0), between(7.0, 12.0)], [0.0; 3]);
        rig.check(&with(stage(lights), json!({ "objects": objects, "camera": camera })));
    }
}

/// Its pictures count lights, for [`walked_and_reached`].
fn counting_rig(width: usize, height: usize) -> Rig {
    let mut rig = Rig::new(width, height);
    let output = "pixel = vec4(lightsWalked, lightsReached, 0, 255) / 255.0;".into();
    rig.renderer.set_chunks(manylights::shader::Chunks { output, ..Default::default() }).unwrap();
    rig
}

/// The sums over the picture of the lights that each pixel walked, and of those that reached it.
fn walked_and_reached(rig: &mut Rig, document: &Value) -> [usize; 2] {
    let picture = rig.shoot(document);
    [0, 1].map(|channel| picture.bytes.iter().skip(channel).step_by(4).map(|&count| usize::from(count)).sum())
}

#[wasm_bindgen_test]
fn a_pixel_walks_few_lights_that_do_not_reach_it() {
    let mut rig = counting_rig(480, 360);
    for count in [20, 256] {
        let [walked, reached] = walked_and_reached(&mut rig, &stage(swarm(count, 14.0, 1)));
        assert!(reached > 300_000 && walked * 10 < reached * 14, "{walked} walked for {reached} of {count}");
    }
}

#[wasm_bindgen_test]
fn the_cells_lose_no_light_that_a_walk_over_all_would_find() {
    let (mut rig, mut random) = (counting_rig(64, 48), fastrand::Rng::with_seed(8));
    for _ in 0..12 {
        let scale = 10f64.powi(random.i32(-2..3));
        let origin = if random.bool() { 1000.0 * scale } else { 0.0 };
        let mut between = |low: f64, high: f64| low + (high - low) * random.f64();
        let mut place = |size: f64| [(); 3].map(|()| origin + scale * between(-size, size));
        let objects: Vec<_> = [[9.0, 0.0, 9.0], [0.0, 6.0, 9.0], [9.0, 6.0, 0.0], [3.0; 3]]
            .map(|size| block(place(2.0), size.map(|side: f64| scale * side.max(0.01))))
            .into();
        let view =
            with(camera([origin + 7.0 * scale; 3], place(1.0)), json!({ "near": 0.1 * scale, "far": 99.0 * scale }));
        let mut light = |index: usize| {
            let angle = [0.7, 8.0, 45.0, 90.0][index % 4];
            let light =
                with(spot(place(4.0), place(2.0), 0.0, angle), json!({ "range": scale * (1 + index % 7) as f64 }));
            if index.is_multiple_of(3) { with(light, json!({ "type": "point" })) } else { light }
        };
        let lights: Vec<_> = (0..48).map(&mut light).collect();
        let mut reached = |lights: &[Value]| {
            let document = with(stage(lights.into()), json!({ "objects": objects, "camera": view }));
            walked_and_reached(&mut rig, &document)[1]
        };
        // Eight at a time are walked with no cells, 24 are read from the block, and 48 from a texture.
        let [by_eight, by_24, all] = [8, 24, 48].map(|count| lights.chunks(count).map(&mut reached).sum::<usize>());
        assert!(
            by_eight > 500 && by_eight.abs_diff(by_24) <= 2 && by_eight.abs_diff(all) <= 2,
            "{by_eight}, {by_24}, {all}"
        );
    }
}

#[wasm_bindgen_test]
fn one_light_that_wanders_among_still_ones_shines_wherever_it_goes() {
    for count in [20, 200] {
        let mut scene = scene(&stage(swarm(count, 14.0, 3)));
        let (mut rig, mut fresh, mut list_uploads) = (Rig::new(64, 48), Rig::new(64, 48), Vec::new());
        for step in 0..40u8 {
            let spot_and_point = Vec::from_iter(scene.lights().iter().take(2).map(|(&id, _)| id));
            let place = |light: &mut manylights::Light| light.position = [f32::from(step) / 10.0 - 2.0, 0.5, 3.0];
            scene.update_light(spot_and_point[usize::from(step % 2)], place).unwrap();
            let picture = rig.draw(&scene);
            list_uploads.push(rig.spy.take("texSubImage2D"));
            let copy = manylights::Scene::from_document(scene.to_document()).unwrap();
            assert_eq!(picture.differing(&fresh.draw(&copy), 1), 0, "{count} lights, step {step}");
        }
        assert!(list_uploads[5..].iter().any(|&uploads| uploads < 2), "the bricks were never kept");
    }
}

use crate::reference::Reference;
use crate::rig::*;
use serde_json::{Value, json};
use wasm_bindgen_test::wasm_bindgen_test;

fn shadowed(lights: impl IntoIterator<Item = Value>) -> Vec<Value> {
    lights.into_iter().map(|light| with(light, json!({ "shadow": true }))).collect()
}

fn lamps() -> [Value; 4] {
    let wide = spot([3.0, 2.5, -1.0], [0.0; 3], 50.0, 80.0);
    [sun([3.0, 4.0, 2.0], 0.6), point([0.6, 1.6, 2.0], 9.0, 4.0), spot([-3.0, 5.0, 2.0], [0.0; 3], 20.0, 40.0), wide]
}

#[wasm_bindgen_test]
fn each_kind_of_light_casts_what_a_ray_would() {
    let mut rig = Rig::new(320, 240);
    for light in lamps() {
        let plain = rig.shoot(&stage(vec![light.clone()]));
        assert!(rig.check(&stage(shadowed([light]))).differing(&plain, 20) > 200);
    }
    rig.check(&stage([shadowed(lamps()), swarm(200, 14.0, 1)].concat()));
}

#[wasm_bindgen_test]
fn shadows_look_the_same_at_any_scale() {
    fn scale(value: &mut Value, key: &str, by: f64) {
        match value {
            Value::Object(map) => map.iter_mut().for_each(|(key, value)| scale(value, key, by)),
            Value::Array(list) if key == "attenuation" => list[2] = json!(1.0 / (by * by)),
            Value::Array(list) => list.iter_mut().for_each(|value| scale(value, key, by)),
            _ if ["position", "target", "range", "near", "far", "size", "radius", "width", "depth"].contains(&key) => {
                *value = json!(value.as_f64().unwrap() * by);
            }
            _ => {}
        }
    }
    let mut rig = Rig::new(320, 240);
    for by in [0.01, 100.0] {
        let mut document = stage(shadowed(lamps()));
        scale(&mut document, "", by);
        rig.check(&document);
    }
}

#[wasm_bindgen_test]
fn no_light_passes_a_thin_wall() {
    let mut rig = Rig::new(160, 120);
    let room = json!({
        "ambient": [0, 0, 0],
        "camera": camera([2.0, 1.5, 2.0], [0.0, 0.3, 0.0]),
        "objects": [floor(30.0), block([0.0, 5.0, 0.0], [0.1, 10.0, 30.0])],
    });
    for light in [
        point([-1.0, 1.0, 0.0], 12.0, 30.0),
        point([-0.1, 0.2, 1.0], 12.0, 30.0),
        spot([-3.0, 2.0, 0.0], [0.0; 3], 40.0, 55.0),
        sun([-3.0, 1.0, 0.5], 3.0),
    ] {
        assert!(rig.shoot(&with(stage(vec![light.clone()]), room.clone())).lit() > 0.1);
        assert_eq!(rig.shoot(&with(stage(shadowed([light])), room.clone())).lit(), 0.0);
    }
}

#[wasm_bindgen_test]
fn planes_mirrored_and_unseen_objects_cast_unless_they_opt_out() {
    let mut rig = Rig::new(240, 180);
    let objects = [
        floor(14.0),
        with(floor(1.5), json!({ "position": [-2, 1, 1] })),
        with(block([0.5, 1.0, 2.0], [1.0, 1.0, 0.02]), json!({ "scale": [-1, 1, 1] })),
        with(block([2.5, 1.0, 1.0], [1.0; 3]), json!({ "castShadow": false })),
        block([3.0, 9.0, -1.0], [1.0; 3]),
    ];
    for light in [sun([1.0, 4.0, 0.5], 0.8), point([4.0, 14.0, 0.0], 30.0, 150.0)] {
        rig.check(&with(stage(shadowed([light])), json!({ "objects": objects })));
    }
}

#[wasm_bindgen_test]
fn a_floor_that_casts_nothing_is_lit_beyond_the_casters() {
    let mut rig = Rig::new(160, 120);
    let objects = [with(floor(14.0), json!({ "castShadow": false })), block([0.0, 2.0, 0.5], [0.3; 3])];
    for light in
        [point([0.2, 2.6, 0.5], 12.0, 6.0), spot([0.2, 2.6, 0.5], [0.0; 3], 40.0, 55.0), sun([1.0, 4.0, 0.5], 0.8)]
    {
        rig.check(&with(stage(shadowed([light])), json!({ "objects": objects })));
    }
}

#[wasm_bindgen_test]
fn a_distant_horizon_leaves_the_shadows_nearby() {
    let objects =
        [floor(14.0), with(floor(20_000.0), json!({ "position": [0, -1, 0] })), block([0.0, 0.15, 0.0], [0.3; 3])];
    let view = with(camera([0.0, 1.0, 3.0], [0.0; 3]), json!({ "near": 0.1, "far": 10_000 }));
    let lit = with(stage(vec![sun([3.0, 2.0, -1.0], 1.0)]), json!({ "objects": objects, "camera": view }));
    let shaded = with(lit.clone(), json!({ "lights": shadowed([sun([3.0, 2.0, -1.0], 1.0)]) }));
    let near = with(shaded.clone(), json!({ "camera": with(view, json!({ "far": 20 })) }));
    let mut rig = Rig::new(320, 240);
    let lit_near = with(lit.clone(), json!({ "camera": near["camera"] }));
    let [far, near] = [(lit, shaded), (lit_near, near)].map(|(a, b)| rig.shoot(&a).differing(&rig.shoot(&b), 40));
    assert!(near > 200 && far * 10 > near * 7, "{far} pixels of shadow, against {near}");
}

#[wasm_bindgen_test]
fn a_low_sun_is_sharp_nearby_in_a_large_scene() {
    let post = |index: u32| block([1.0 - f64::from(index % 3), 0.5, -f64::from(index * index) / 2.0], [0.2, 1.0, 0.2]);
    let objects: Vec<_> = (0..6).map(post).chain([floor(200.0)]).collect();
    let view = json!({ "objects": objects, "camera": camera([0.0, 1.7, 4.0], [0.0, 0.5, 0.0]) });
    Rig::new(320, 240).check(&with(stage(shadowed([sun([5.0, 1.5, -1.0], 2.0)])), view));
}

#[wasm_bindgen_test]
fn a_sun_is_as_exact_far_from_the_origin_and_on_a_vast_ground() {
    let mut rig = Rig::new(240, 180);
    for (x, side) in [(100_000.0, 14.0), (0.0, 20_000.0)] {
        // The floor in view is small, since SwiftShader interpolates badly across a vast triangle.
        let [near, vast] = [(14.0, 0), (side, -1)].map(|(side, y)| with(floor(side), json!({ "position": [x, y, 0] })));
        let objects = [near, vast, block([x, 0.125, 0.0], [0.25; 3]), block([x + 0.5, 0.025, 0.0], [0.25, 0.05, 0.25])];
        let view = with(camera([x, 1.0, -1.0], [x, 0.0, 0.0]), json!({ "near": 0.1, "far": 10 }));
        rig.check(&with(stage(shadowed([sun([3.0, 2.0, 2.0], 1.0)])), json!({ "objects": objects, "camera": view })));
    }
}

/// Lights over a floor, each above a small block of its own.
fn grid_of(count: u32, light: impl Fn([f64; 3]) -> Value) -> Value {
    let side = f64::from(count).sqrt().ceil() as u32;
    let place = |index: u32, y| {
        [f64::from(index % side * 2) - f64::from(side), y, f64::from(index / side * 2) - f64::from(side)]
    };
    let blocks = (0..count).map(|index| block(place(index, 0.5), [0.4, 0.05, 0.4]));
    let view = camera([0.0, 2.6 * f64::from(side), 0.1], [0.0; 3]);
    let changes = json!({ "objects": blocks.chain([floor(99.0)]).collect::<Vec<_>>(), "camera": view });
    with(
        stage(shadowed(
            (0..count).map(|index| with(light(place(index, 1.0)), json!({ "range": 1.6, "intensity": 1 }))),
        )),
        changes,
    )
}

#[wasm_bindgen_test]
fn the_atlas_holds_256_spots_or_64_points() {
    let mut rig = Rig::new(300, 300);
    for document in
        [grid_of(256, |[x, y, z]| spot([x, y, z], [x, 0.0, z], 50.0, 60.0)), grid_of(64, |at| point(at, 0.0, 0.0))]
    {
        Reference::new(&document).assert_matches(&rig.shoot(&document), 0.5);
        assert_eq!(rig.renderer.stats().without_shadow, [""; 0]);
    }
}

#[wasm_bindgen_test]
fn past_capacity_the_dimmest_lose_their_shadow_but_shine_and_are_named() {
    let mut rig = Rig::new(200, 200);
    let mut document = grid_of(260, |at| point(at, 0.0, 0.0));
    document["lights"][3]["name"] = json!("night light");
    for index in [3, 50, 100, 259] {
        document["lights"][index]["intensity"] = json!(0.1);
    }
    let picture = rig.shoot(&document);
    assert_eq!(rig.renderer.stats().without_shadow, ["night light", "lights[50]", "lights[100]", "lights[259]"]);
    [3, 50, 100, 259].into_iter().for_each(|index| document["lights"][index]["shadow"] = json!(false));
    Reference::new(&document).assert_matches(&picture, 0.5);
}

#[wasm_bindgen_test]
fn a_map_is_drawn_again_only_when_it_would_change() {
    let mut rig = Rig::new(64, 48);
    let over = |x: f64| with(spot([x, 4.0, 0.5], [x, 0.0, 0.5], 10.0, 15.0), json!({ "range": 6 }));
    let mut scene = scene(&stage(shadowed([over(-1.0), over(2.0)])));
    let (left, cube) = (*scene.lights().iter().next().unwrap().0, *scene.objects().iter().last().unwrap().0);
    let mut drawn = |scene: &manylights::Scene| {
        rig.draw(scene);
        assert_eq!(rig.spy.take("scissor"), rig.renderer.stats().shadow_maps);
        rig.renderer.stats().shadow_maps
    };
    assert_eq!(drawn(&scene), 2);
    scene.set_camera(scene.camera().orbited(0.01, 0.0)).unwrap();
    scene.update_light(left, |light| light.intensity = 3.0).unwrap();
    scene.set_material("m", manylights::Material::default()).unwrap();
    assert_eq!(drawn(&scene), 0);
    scene.update_light(left, |light| light.position[0] += 0.01).unwrap();
    assert_eq!(drawn(&scene), 1);
    scene.update_object(cube, |object| object.rotation[1] = 10.0).unwrap();
    assert_eq!(drawn(&scene), 1);
}

#[wasm_bindgen_test]
fn a_far_reaching_lamp_is_blocked_by_its_shade_and_leaves_a_vast_floor_clean() {
    let mut rig = Rig::on(Spy::new(160, 120, true));
    let lamp = point([-2.0, 1.0, 1.0], 1000.0, 3.0);
    let open = with(stage(vec![lamp.clone()]), json!({ "objects": [floor(1000.0)], "ambient": [0, 0, 0] }));
    let shadowed = with(open.clone(), json!({ "lights": shadowed([lamp]) }));
    assert_eq!(rig.shoot(&shadowed).differing(&rig.shoot(&open), 3), 0);
    let shaded = with(shadowed, json!({ "objects": [floor(1000.0), block([-2.0, 1.0, 1.0], [0.1; 3])] }));
    assert_eq!(rig.shoot(&shaded).lit(), 0.0);
}

#[wasm_bindgen_test]
fn maps_that_are_drawn_again_in_part_show_what_whole_ones_do() {
    let (mut rig, mut random) = (Rig::new(160, 120), fastrand::Rng::with_seed(4));
    let mut place = || [random.f64() * 8.0 - 4.0, 0.1 + random.f64(), random.f64() * 8.0 - 4.0];
    // The two tall posts fix the box round the casters, and with it the maps' views.
    let posts = [block([6.0, 1.0, 6.0], [0.1, 2.0, 0.1]), block([-6.0, 1.0, -6.0], [0.1, 2.0, 0.1])];
    let objects: Vec<_> = (0..200).map(|_| block(place(), [0.2; 3])).chain(posts).chain([floor(14.0)]).collect();
    let mut scene =
        scene(&with(stage([shadowed(lamps()), swarm(40, 14.0, 1)].concat()), json!({ "objects": objects })));
    let first = rig.draw(&scene);
    for step in 0..20 {
        let id = *scene.objects().key_at(step).unwrap();
        match step % 4 {
            0 => scene.remove_object(id),
            _ => scene.update_object(id, |object| object.position = place().map(|it| it as f32)),
        }
        .unwrap();
        rig.renderer.render(&scene).unwrap();
    }
    let last = rig.draw(&scene);
    assert!(last.differing(&first, 20) > 100);
    assert_eq!(last.differing(&Rig::new(160, 120).draw(&scene), 3), 0);
}

/// An upright sheet along Z, from the floor up, that shows from both sides.
fn sheet(x: f64) -> Value {
    with(floor(8.0), json!({ "position": [x, 4, 0], "rotation": [0, 0, 90], "material": "sheet" }))
}

#[wasm_bindgen_test]
fn a_wall_with_no_thickness_lets_no_light_under_it_and_its_lit_corner_has_no_seam() {
    let mut rig = Rig::new(320, 240);
    for light in [
        point([-1.0, 2.0, 0.0], 12.0, 4.0),
        point([-2.0, 0.5, 1.0], 12.0, 4.0),
        point([-0.5, 2.5, -1.0], 12.0, 4.0),
        spot([-2.0, 3.0, 0.0], [0.0; 3], 40.0, 55.0),
        sun([-3.0, 3.0, 0.2], 1.0),
    ] {
        for eye in [[2.0, 1.5, 0.5], [1.0, 0.6, 0.8], [-2.0, 1.5, 0.5], [-1.0, 1.2, -0.6]] {
            let room =
                json!({ "ambient": [0, 0, 0], "camera": camera(eye, [0.0; 3]), "objects": [floor(7.0), sheet(0.0)] });
            let mut open = with(stage(vec![light.clone()]), room);
            (open["materials"]["sheet"], open["camera"]["fovY"]) = (json!({ "doubleSided": true }), json!(35));
            let picture = rig.shoot(&with(open.clone(), json!({ "lights": shadowed([light.clone()]) })));
            if eye[0] > 0.0 {
                assert_eq!(picture.lit(), 0.0, "{light} from {eye:?}");
            } else {
                assert_eq!(picture.differing(&rig.shoot(&open), 3), 0, "{light} from {eye:?}");
            }
        }
    }
}

#[wasm_bindgen_test]
fn a_posts_shadow_does_not_pop_as_the_camera_leaves_it_over_a_terrain() {
    let mut rig = Rig::new(320, 240);
    // Flat but for one far peak, which lifts its box over the camera.
    let positions = [-200, 0, -200, -200, 0, 200, 200, 0, 200, 200, 0, -200, -190, 30, 200];
    let land = json!({ "shape": { "type": "mesh", "mesh": "land" }, "material": "m" });
    let normals = [0, 1, 0].repeat(5);
    let setting = json!({
        "meshes": { "land": { "positions": positions, "normals": normals, "indices": [0, 1, 2, 0, 2, 3, 1, 4, 2] } },
        "objects": [land, block([0.0, 1.0, 0.0], [0.15, 2.0, 0.15])],
    });
    let areas = Vec::from_iter((8..40).map(|half_metres| {
        let distance = f64::from(half_metres) / 2.0;
        let view = with(camera([1.0, 0.3 * distance, distance], [1.0, 0.0, 0.0]), json!({ "near": 0.1 }));
        let lit = with(with(stage(vec![sun([-3.0, 3.0, -2.0], 1.0)]), setting.clone()), json!({ "camera": view }));
        let shaded = with(lit.clone(), json!({ "lights": shadowed([sun([-3.0, 3.0, -2.0], 1.0)]) }));
        rig.shoot(&lit).differing(&rig.shoot(&shaded), 12) as f64 * distance * distance
    }));
    assert!(areas.windows(2).all(|pair| (0.8..1.25).contains(&(pair[1] / pair[0]))), "{areas:.0?}");
}

#[wasm_bindgen_test]
fn the_lamps_of_other_rooms_leave_this_rooms_shadow_sharp() {
    let mut rig = Rig::new(320, 240);
    let objects = [floor(200.0), block([0.0, 0.4, 0.0], [0.3, 0.8, 0.3]), block([0.0, 5.0, -3.0], [200.0, 10.0, 0.2])];
    let room = json!({ "objects": objects, "camera": camera([0.5, 2.0, 3.0], [0.0; 3]) });
    let own = point([-1.0, 1.5, 1.0], 8.0, 3.0);
    let others =
        (0..255).map(|at| point([f64::from(at % 15 - 7) * 2.0, 2.0, f64::from(at / 15) * -2.0 - 5.0], 8.0, 3.0));
    let alone = rig.shoot(&with(stage(shadowed([own.clone()])), room.clone()));
    let among = rig.shoot(&with(stage(shadowed(others.chain([own]))), room));
    assert_eq!((alone.differing(&among, 3), rig.renderer.stats().without_shadow.len()), (0, 0));
}

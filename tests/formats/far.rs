//! Models at map coordinates.

use crate::support::*;
use manylights::formats::{Import, export_glb};
use manylights::glam::{DVec3, Vec3A};
use serde_json::{Value, json};

const EAST: f64 = 5_400_000.0;

fn with_nodes(nodes: Value, x: f32) -> Gltf {
    let extensions = json!({ "KHR_lights_punctual": { "lights": [{ "type": "point" }] } });
    let cameras = json!([{ "perspective": { "yfov": 1, "znear": 0.1 } }]);
    let mut gltf =
        Gltf::triangle().with(json!({ "scenes": [], "nodes": nodes, "extensions": extensions, "cameras": cameras }));
    gltf.attribute("POSITION", "VEC3", &[x, 0.0, 0.0, x + 1.0, 0.0, 0.0, x, 1.0, 0.0]);
    (gltf.0["accessors"][1]["min"], gltf.0["accessors"][1]["max"]) = (json!([x, 0, 0]), json!([x + 1.0, 1, 0]));
    gltf
}

/// Each triangle starts at one of these places in the file, and lies near the scene's origin.
#[track_caller]
fn assert_starts(model: &Import, places: &[[f64; 3]], within: f32) {
    let scene = scene_of(model);
    let starts = Vec::from_iter(triangles(&scene).into_iter().map(|[start, ..]| start));
    assert_eq!(starts.len(), places.len());
    for (start, &place) in starts.into_iter().zip(places) {
        assert_near(start, (DVec3::from(place) - DVec3::from(model.origin)).as_vec3a(), within);
    }
    assert!(scene.bounds().centre().length() < 2.0 * scene.bounds().radius());
}

#[test]
fn a_gltf_model_keeps_its_shape_wherever_the_large_numbers_stand() {
    let part = |x: f64| json!({ "mesh": 0, "translation": [x, 0, 0] });
    let parent = |x: f64| json!({ "translation": [x, 0, 0], "children": [1, 2] });
    for (nodes, in_vertices, origin) in [
        (json!([parent(EAST), part(0.1), part(3.2)]), 0.0, EAST),
        (json!([parent(0.0), part(EAST + 0.1), part(EAST + 3.2)]), 0.0, EAST),
        (json!([parent(0.0), part(0.1), part(3.2)]), EAST, EAST),
        (json!([parent(-EAST), part(EAST + 0.1), part(EAST + 3.2)]), 0.0, 0.0),
        (json!([parent(-EAST), part(0.1), part(3.2)]), EAST, 0.0),
    ] {
        let model = with_nodes(nodes, in_vertices as f32).import().unwrap();
        assert_starts(&model, &[[origin + 0.1, 0.0, 0.0], [origin + 3.2, 0.0, 0.0]], 1e-6);
        assert_eq!(model.warnings.iter().any(|warning| warning.contains("moved by -5400002, -1, 0")), origin != 0.0);
    }
}

#[test]
fn a_town_that_was_turned_upright_comes_with_its_lamp_and_its_camera() {
    let upright = json!({ "rotation": [-1, 0, 0, 1], "children": [1, 2, 3] });
    let house = |east: f64| json!({ "mesh": 0, "translation": [500_000.1 + east, EAST + 0.2, 0] });
    let lamp = json!({ "camera": 0, "extensions": { "KHR_lights_punctual": { "light": 0 } }, "translation": [500_000.3, EAST, 9] });
    let model = with_nodes(json!([upright, house(0.0), house(9000.0), lamp]), 0.0).import().unwrap();
    assert_starts(&model, &[[500_000.1, 0.0, -EAST - 0.2], [509_000.1, 0.0, -EAST - 0.2]], 2e-3);
    let wanted = (DVec3::new(500_000.3, 9.0, -EAST) - DVec3::from(model.origin)).as_vec3a();
    assert_near(scene_of(&model).lights_in_world().next().unwrap().position, wanted, 2e-3);
    assert_near(model.camera.unwrap().position, wanted, 2e-3);
}

#[test]
fn obj_tiles_are_moved_as_one_whatever_their_size_and_their_unused_vertices() {
    let tile = |name: &str, x: f64, side: f64| {
        file(name, format!("v 0 0 0\nv {x} 0 0\nv {} 0 0\nv {x} {side} 0\nf 2 3 4", x + side))
    };
    for side in [1.0, 9000.0] {
        let model = import([tile("a.obj", EAST + 0.1, side), tile("b.obj", EAST + 0.3, side)]).unwrap();
        assert_starts(&model, &[[EAST + 0.1, 0.0, 0.0], [EAST + 0.3, 0.0, 0.0]], 1e-3);
    }
}

#[test]
fn a_scene_that_was_put_there_comes_back_there() {
    let mut scene = Gltf::triangle().scene();
    scene.update_group("model", |model| model.position = [EAST as f32, 0.0, 0.0]).unwrap();
    let model = import([file("a.glb", export_glb(&scene.to_document()).unwrap().bytes)]).unwrap();
    assert_eq!((triangles(&scene_of(&model))[0][0], model.origin), (Vec3A::X * EAST as f32, [0.0; 3]));
}

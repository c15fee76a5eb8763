//! glTF's tree of nodes as groups.

use crate::support::*;
use manylights::glam::{Mat4, Quat, Vec3, Vec3A};
use manylights::{Scene, limits};
use serde_json::{Value, json};

/// Every node that has no parent is in the scene. Light 0 is a spot.
fn with_nodes(nodes: impl Into<Value>) -> Gltf {
    let lights = json!([{ "type": "spot", "range": 7, "intensity": 5 }]);
    let extensions = json!({ "KHR_lights_punctual": { "lights": lights } });
    Gltf::triangle().with(json!({ "scenes": [], "nodes": nodes.into(), "extensions": extensions }))
}

fn lit() -> Value {
    json!({ "KHR_lights_punctual": { "light": 0 } })
}

/// Such as `model/car/wheel`.
fn path(scene: &Scene, group: &Option<String>, name: &str) -> String {
    scene.ancestors(group.as_deref()).fold(name.into(), |path, (name, _)| format!("{name}/{path}"))
}

#[test]
fn nodes_with_children_are_groups_and_repeated_names_get_numbers() {
    let scene = with_nodes(json!([
        { "name": "car", "mesh": 0, "children": [1, 3, 5], "translation": [0, 0, -1], "scale": [2, -2, 2] },
        { "name": "axle", "children": [2], "translation": [1, 0, 0] },
        { "name": "wheel", "mesh": 0, "translation": [0, 0, 0.5], "children": [7] },
        { "name": "axle", "children": [4] },
        { "name": "wheel", "mesh": 0, "extensions": lit() },
        { "name": "joint", "children": [6] },
        { "name": "tip" },
        { "name": "marker" },
    ]))
    .scene();
    let objects = scene.objects().values().map(|it| (path(&scene, &it.group, &it.name), it.position));
    let wanted = [
        ("model/car/car", [0.0; 3]),
        ("model/car/axle/wheel", [0.0, 0.0, 0.5]),
        ("model/car/axle 2/wheel 2", [0.0; 3]),
    ];
    assert_eq!(Vec::from_iter(objects), wanted.map(|(path, position)| (path.to_owned(), position)));
    assert_eq!(
        Vec::from_iter(scene.lights().values().map(|it| path(&scene, &it.group, &it.name))),
        ["model/car/axle 2/wheel"]
    );
    assert_eq!((scene.groups().len(), scene.group("car").unwrap().scale), (4, [2.0, -2.0, 2.0]));
    assert_eq!(scene.group("axle").unwrap().position, [1.0, 0.0, 0.0]);
}

#[test]
fn a_hidden_node_is_a_hidden_group_that_can_be_shown() {
    let hidden = json!({ "KHR_node_visibility": { "visible": false } });
    let mut scene = with_nodes(json!([
        { "name": "attic", "children": [1, 2], "extensions": hidden },
        { "mesh": 0, "extensions": lit() },
        { "mesh": 0, "extensions": hidden },
    ]))
    .scene();
    let showing =
        |scene: &Scene| (scene.objects_in_world().count(), scene.lights_in_world().filter(|it| it.enabled).count());
    assert_eq!(showing(&scene), (0, 0));
    scene.update_group("attic", |attic| attic.visible = true).unwrap();
    assert_eq!(showing(&scene), (1, 1));
}

#[test]
fn meshes_skins_and_lights_land_where_gltf_says_under_any_parent() {
    let turn = Quat::from_rotation_y(0.5) * Quat::from_rotation_x(1.0);
    let shear = Mat4::from_scale(Vec3::new(1.0, 3.0, 1.0)) * Mat4::from_quat(turn);
    let scales = [[5.0; 3], [1e-3; 3], [1e-9; 3], [4.0, 0.5, -2.0], [1.0, 0.0, 1.0], [0.0; 3]].map(Vec3::from);
    let scaled = scales.map(|scale| {
        let node = json!({ "scale": scale.to_array(), "rotation": turn.to_array(), "translation": [0, 1, 0] });
        (node, Mat4::from_scale_rotation_translation(scale, turn, Vec3::Y))
    });
    for (mut parent, outer) in scaled.into_iter().chain([(json!({ "matrix": shear.to_cols_array() }), shear)]) {
        (parent["name"], parent["children"]) = ("parent".into(), json!([1, 2]));
        let child = json!({ "mesh": 0, "extensions": lit(), "translation": [1, 2, 3], "rotation": turn.to_array() });
        let mut gltf = with_nodes(json!([parent, child, { "mesh": 0, "skin": 0 }, { "translation": [0, 0, 2] }]))
            .with(json!({ "skins": [{ "joints": [3] }] }));
        gltf.attribute("JOINTS_0", "VEC4", &[0.0; 12]);
        gltf.attribute("WEIGHTS_0", "VEC4", &[0.25; 12]);
        let (scene, matrix) = (gltf.scene(), outer * Mat4::from_rotation_translation(turn, Vec3::new(1.0, 2.0, 3.0)));
        assert!(scene.objects().values().all(|object| object.group.as_deref() == Some("parent")));
        let corners = [Vec3A::ZERO, Vec3A::X, Vec3A::Y];
        let [placed, skinned] = triangles(&scene)[..] else { panic!("there are two triangles") };
        for corner in corners {
            assert!(placed.iter().any(|got| got.abs_diff_eq(matrix.transform_point3a(corner), 1e-4)), "{outer}");
            assert!(skinned.iter().any(|got| got.abs_diff_eq(corner + 2.0 * Vec3A::Z, 1e-4)), "{outer}");
        }
        assert_near(normal(skinned), Vec3A::Z / 2.0, 1e-3);
        let light = scene.lights_in_world().next().unwrap();
        assert_near(light.position, matrix.transform_point3a(Vec3A::ZERO), 1e-4);
        assert_near(light.direction(), matrix.transform_vector3a(Vec3A::NEG_Z).normalize_or(Vec3A::NEG_Z), 1e-3);
        assert_near(
            [light.range, light.attenuation()[2], light.intensity * std::f32::consts::PI],
            [7.0, 1.0, 5.0],
            1e-4,
        );
    }
}

#[test]
fn a_tree_that_is_too_deep_or_too_large_is_folded() {
    let depth = limits::GROUP_DEPTH + 44;
    let mut chain = Vec::from_iter((0..depth).map(|at| json!({ "children": [at + 1], "translation": [0, 0, 1] })));
    chain[depth - 1]["extensions"] = json!({ "KHR_node_visibility": { "visible": false } });
    chain.push(json!({ "mesh": 0 }));
    let model = with_nodes(chain).import().unwrap();
    assert_warned(&model, "folded");
    assert_eq!((model.document.groups.len(), model.document.objects[0].visible), (limits::GROUP_DEPTH, false));
    assert_eq!(extent(&scene_of(&model))[0].z, depth as f32);

    let pair = |at: usize| [json!({ "children": [2 * at + 1], "translation": [0, 0, at] }), json!({ "mesh": 0 })];
    let model = with_nodes(Vec::from_iter((0..=limits::NAMES).flat_map(pair))).import().unwrap();
    let mut scene = Gltf::triangle().scene();
    model.add_to(&mut scene).unwrap();
    assert_eq!((scene.objects().len(), scene.bounds().max.z), (limits::NAMES + 2, limits::NAMES as f32));
}

#[test]
fn a_model_away_from_its_origin_turns_about_its_middle() {
    let part = |x: f64| json!({ "mesh": 0, "translation": [500.0 + x, 0, 0] });
    let lamp = json!({ "extensions": lit(), "translation": [500, 0, 3] });
    let scene = with_nodes(json!([part(0.0), part(3.0), lamp])).scene();
    assert_eq!(scene.group("model").unwrap().position, [502.0, 0.5, 0.0]);
    assert_eq!(scene.lights_in_world().next().unwrap().position, [500.0, 0.0, 3.0]);
    assert_eq!(triangles(&scene)[1][0].x, 503.0);
}

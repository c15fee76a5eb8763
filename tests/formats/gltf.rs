//! glTF's nodes, meshes, lights and cameras.

use crate::support::*;
use manylights::glam::{Mat4, Quat, Vec3, Vec3A};
use manylights::{Code, Color};
use serde_json::json;
use std::f32::consts::{FRAC_PI_2, PI};

#[test]
fn any_chain_of_transforms_lands_where_its_matrices_say() {
    let mut random = fastrand::Rng::with_seed(6);
    let mut vector = || Vec3::from([(); 3].map(|()| random.f32() * 4.0 - 2.0));
    for round in 0..200 {
        let [parent, child] = [(); 2].map(|()| (vector(), Quat::from_scaled_axis(vector()), vector()));
        // An uneven scale above a turn shears.
        let parent = if round % 2 == 0 { parent } else { (Vec3::splat(parent.0.x), parent.1, parent.2) };
        let [outer, inner] = [parent, child].map(|(s, r, t)| Mat4::from_scale_rotation_translation(s, r, t));
        let mut gltf = Gltf::triangle().with(json!({ "nodes": [
            { "children": [1], "matrix": outer.to_cols_array() },
            { "mesh": 0, "scale": child.0.to_array(), "rotation": child.1.to_array(), "translation": child.2.to_array() },
        ] }));
        gltf.attribute("NORMAL", "VEC3", &[0.0, 0.0, 1.0].repeat(3));
        let (scene, matrix) = (gltf.scene(), outer * inner);
        let triangle = triangles(&scene)[0];
        for corner in [Vec3A::ZERO, Vec3A::X, Vec3A::Y].map(|corner| matrix.transform_point3a(corner)) {
            assert!(triangle.iter().any(|got| got.abs_diff_eq(corner, 1e-3)), "{corner} is not in {triangle:?}");
        }
        let front = matrix.inverse().transpose().transform_vector3a(Vec3A::Z).normalize();
        assert_near(normal(triangle).normalize(), front, 1e-2);
        let object = scene.objects().values().next().unwrap();
        let stored = Vec3A::from_slice(&scene.geometry(object).unwrap().mesh().normals);
        assert_near((scene.world_from_mesh(object).matrix3.inverse().transpose() * stored).normalize(), front, 1e-2);
    }
}

#[test]
fn morphs_and_skins_arrive_in_their_default_pose() {
    let mut gltf = Gltf::triangle();
    gltf.primitive()["targets"] = json!([{ "POSITION": gltf.accessor("VEC3", &[0.0, 0.0, 4.0].repeat(3)) }]);
    gltf.0["meshes"][0]["weights"] = json!([0.25]);
    assert_eq!(extent(&gltf.scene())[1], Vec3A::ONE);
    gltf.0["nodes"][0]["weights"] = json!([0.5]);
    assert_eq!(extent(&gltf.scene())[1].z, 2.0);

    let mut gltf = Gltf::triangle();
    gltf.attribute("JOINTS_0", "VEC4", &[0.0, 1.0, 0.0, 0.0].repeat(3));
    gltf.attribute("WEIGHTS_0", "VEC4", &[1.0, 0.0, 0.0, 0.0, 0.5, 0.5, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0]);
    let inverses = [Mat4::IDENTITY, Mat4::from_translation(-Vec3::Y)].map(|matrix| matrix.to_cols_array());
    let inverses = gltf.accessor("MAT4", inverses.as_flattened());
    let gltf = gltf.with(json!({
        "skins": [{ "joints": [1, 2], "inverseBindMatrices": inverses }],
        "nodes": [{ "mesh": 0, "skin": 0, "translation": [9, 9, 9] }, { "children": [2] }, { "translation": [0, 1, 2] }],
    }));
    assert_eq!(triangles(&gltf.scene()), [[[0.0, 0.0, 0.0], [1.0, 0.0, 1.0], [0.0, 1.0, 2.0]].map(Vec3A::from)]);
}

#[test]
fn strips_and_fans_face_one_way_and_are_flat() {
    for (mode, corners) in
        [(5, [0.0, 0.0, 1.0, 0.0, 0.0, 1.0, 1.0, 1.0]), (6, [0.0, 0.0, 1.0, 0.0, 1.0, 1.0, 0.0, 1.0])]
    {
        let mut gltf = Gltf::triangle();
        gltf.attribute(
            "POSITION",
            "VEC3",
            &corners.as_chunks().0.iter().flat_map(|&[x, y]| [x, y, 0.0]).collect::<Vec<_>>(),
        );
        gltf.primitive()["mode"] = mode.into();
        let scene = gltf.scene();
        assert_eq!(triangles(&scene).into_iter().map(normal).collect::<Vec<_>>(), [Vec3A::Z / 2.0; 2]);
        assert_eq!(scene.meshes().values().next().unwrap().mesh().vertex_count(), 6, "no vertex is shared");
    }
}

#[test]
fn meshes_take_only_their_own_part_of_a_shared_list_of_vertices() {
    let mut gltf = Gltf::triangle();
    gltf.attribute("POSITION", "VEC3", &(0..3000).map(|at| at as f32).collect::<Vec<_>>());
    gltf.attribute("NORMAL", "VEC3", &[0.0, 0.0, 1.0].repeat(1000));
    gltf.primitive()["indices"] = gltf.accessor("SCALAR", &[10.0, 20.0, 15.0]).into();
    let mut scene = gltf.scene();
    assert_eq!(scene.meshes().values().next().unwrap().mesh().vertex_count(), 3);
    assert_eq!(triangles(&scene)[0].map(|corner| corner.x), [30.0, 60.0, 45.0]);
    scene.remove_group("model").unwrap();
    assert_eq!((scene.objects().len(), scene.meshes().len(), scene.materials().len()), (0, 0, 0));
}

#[test]
fn an_endless_light_ends_where_it_cannot_be_seen_and_ignores_its_nodes_scale() {
    for candela in [0.001, 1.0, 10_000.0] {
        let mut scene = Gltf::triangle()
            .with(json!({
                "scenes": [{ "nodes": [0, 1] }],
                "nodes": [{ "mesh": 0 }, {
                    "translation": [0.25, 0.25, 3], "scale": [5, 5, 5], "extensions": { "KHR_lights_punctual": { "light": 0 } },
                }],
                "extensions": { "KHR_lights_punctual": { "lights": [{ "type": "spot", "intensity": candela }] } },
            }))
            .scene();
        scene.expose().unwrap();
        let (light, exposure) = (scene.lights().values().next().unwrap(), scene.environment().exposure);
        assert_near(light.target, [0.25, 0.25, 0.0], 1e-5);
        assert_eq!((light.inner_angle(), light.outer_angle), (0.0, 45.0));
        let on_model = light.intensity * light.falloff(3.0);
        assert!((on_model / (candela / PI / 9.0) - 1.0).abs() < 1e-3);
        assert!((0.8..=1.01).contains(&(on_model * exposure)));
        let lost = exposure * candela / PI / light.range.powi(2);
        assert!(Color::grey(lost).to_srgb()[0] * 255.0 < 0.51);
    }
}

#[test]
fn a_camera_is_handed_over_but_leaves_the_scenes_own_alone() {
    let model = Gltf::triangle().with(json!({
        "scenes": [{ "nodes": [0, 1] }],
        "nodes": [{ "mesh": 0 }, { "camera": 0, "translation": [5, 0.5, 0], "rotation": Quat::from_rotation_y(FRAC_PI_2).to_array() }],
        "cameras": [{ "type": "perspective", "perspective": { "yfov": FRAC_PI_2, "znear": 0.5 } }],
    }));
    let model = model.import().unwrap();
    let camera = model.camera.as_ref().unwrap();
    assert_eq!((camera.position, camera.fov_y, camera.near), ([5.0, 0.5, 0.0], 90.0, 0.5));
    assert_near(camera.axes().z_axis, Vec3A::X, 1e-5);
    assert_eq!(scene_of(&model).camera(), &manylights::Camera::default());
}

#[test]
fn what_is_left_out_is_named() {
    let model = Gltf::triangle().with(json!({
        "extensionsUsed": ["KHR_materials_sheen"], "animations": [{}], "scenes": [{ "nodes": [0] }, {}],
        "nodes": [{ "mesh": 0, "camera": 0 }], "cameras": [{ "type": "orthographic" }], "meshes": [{ "primitives": [{ "mode": 1 }] }],
    }));
    let model = model.import().unwrap();
    for words in ["KHR_materials_sheen", "animation", "2 scenes", "Orthographic", "lines", "no triangles"] {
        assert_warned(&model, words);
    }
}

#[test]
fn a_broken_file_is_refused_with_its_cause() {
    let accessor = |count: u32| json!([{ "bufferView": 0, "componentType": 5126, "type": "VEC3", "count": count }]);
    for (keys, words) in [
        (json!({ "extensionsRequired": ["ACME_magic"] }), "model.gltf: requires \"ACME_magic\""),
        (json!({ "asset": { "version": "1.0" }, "nodes": {} }), "is glTF 1.0"),
        (json!({ "asset": { "version": "2.1", "minVersion": "2.1" } }), "requires glTF 2.1"),
        (json!({ "asset": {} }), "is not glTF"),
        (json!({ "nodes": [{ "children": [0] }] }), "nodes[0]: has two parents"),
        (json!({ "nodes": [{ "mesh": 7 }] }), "nodes[0]: refers to meshes[7]"),
        (json!({ "nodes": [{ "mesh": "cube" }] }), "nodes[0].mesh: invalid type"),
        (json!({ "accessors": accessor(4_000_000_000) }), "accessors[0]: its 4000000000 elements reach past"),
        (json!({ "accessors": [{ "componentType": 5126, "type": "VEC3", "count": 9_000_000 }] }), "and no data"),
        (json!({ "buffers": [{ "uri": "My%20Model.bin" }] }), "\"My Model.bin\" is not among the files"),
        (json!({ "buffers": [{ "uri": "https://example.com/a.bin" }] }), "nothing is fetched"),
        (json!({ "buffers": [{ "uri": "data:;base64,AAAA" }] }), "buffers[0]: it is cut short"),
    ] {
        assert_refused(Gltf::triangle().with(keys).import(), words);
    }
    let mut gltf = Gltf::triangle();
    gltf.primitive()["indices"] = gltf.accessor("SCALAR", &[0.0, 1.0, 3.0]).into();
    assert_refused(gltf.import(), "meshes[0]: the index 3 is past its 3 vertices");

    let glb = manylights::formats::export_glb(&Gltf::triangle().scene().to_document()).unwrap().bytes;
    (4..glb.len()).step_by(7).for_each(|length| assert_refused(import([file("a.glb", &glb[..length])]), "cut short"));
    assert_eq!(import([file("notes.txt", "hello")]).unwrap_err().code(), Code::Unsupported);
}

#[test]
fn json_as_people_save_it_reads_like_clean_json() {
    let gltf = Gltf::triangle().with(json!({ "scene": 0.0, "nodes": [{ "mesh": 0.0, "name": "Théière" }] }));
    let text = format!("\u{feff}{:#}\n", gltf.0).replace('\n', "\r\n").replace("  ", "\t");
    assert_eq!(import([file("MODEL.GLTF", text)]).unwrap().document.objects[0].name, "Théière");
}

#[test]
fn blanks_around_a_uri_and_line_breaks_within_it_are_ignored() {
    let mut gltf = Gltf::triangle();
    let (uri, wanted) = (gltf.0["buffers"][0]["uri"].as_str().unwrap().to_owned(), triangles(&gltf.scene()));
    gltf.0["buffers"][0]["uri"] = format!(" {}\r\n{}\n", &uri[..60], &uri[60..]).into();
    assert_eq!(triangles(&gltf.scene()), wanted);
    gltf.0["buffers"][0]["uri"] = "a.bin ".into();
    assert_eq!(import([gltf.file(), file("a.bin", [0; 36])]).unwrap().triangles, 1);
}

#[test]
fn a_message_never_quotes_a_data_uri() {
    assert_refused(
        Gltf::triangle().with(json!({ "buffers": [{ "uri": " data:;base64,AAAA" }] })).import(),
        "it is cut short",
    );
}

#[test]
fn of_a_key_that_comes_twice_the_last_counts() {
    let text = Gltf::triangle().0.to_string().replace(r#""mesh":0"#, r#""name":"old","mesh":0,"name":"new""#);
    assert_eq!(import([file("a.gltf", text)]).unwrap().document.objects[0].name, "new");
}

#[test]
fn nodes_that_pose_a_mesh_alike_share_it() {
    let node = |weight: f32, depth: f32, x: f32| json!({ "mesh": 0, "weights": [weight], "scale": [1, 1, depth], "translation": [x, 0, 0] });
    let nodes = [(1.0, 1.0), (0.5, 1.0), (1.0, 0.0)].map(|(weight, depth)| [0.0, 9.0].map(|x| node(weight, depth, x)));
    let mut gltf = Gltf::triangle().with(json!({ "scenes": [], "nodes": nodes.as_flattened() }));
    gltf.primitive()["targets"] = json!([{ "POSITION": gltf.accessor("VEC3", &[0.0, 0.0, 4.0].repeat(3)) }]);
    let scene = gltf.scene();
    assert_eq!(Vec::from_iter(triangles(&scene).iter().map(|it| it[0].z)), [4.0, 4.0, 2.0, 2.0, 0.0, 0.0]);
    assert_eq!(scene.meshes().len(), 2);
}

#[test]
fn the_colours_of_instances_are_tints() {
    let instancing = json!({ "EXT_mesh_gpu_instancing": { "attributes": { "TRANSLATION": 0, "_COLOR_0": 0 } } });
    let model = Gltf::triangle().with(json!({ "nodes": [{ "mesh": 0, "extensions": instancing }] })).import().unwrap();
    let corners = [[0.0; 3], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]];
    assert_eq!(
        Vec::from_iter(model.document.objects.iter().map(|it| (it.position, it.tint.0))),
        corners.map(|it| (it, it))
    );
    assert_eq!((model.triangles, model.document.meshes.len(), model.warnings), (3, 1, vec![]));
}

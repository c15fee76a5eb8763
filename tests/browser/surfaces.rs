use crate::rig::*;
use manylights::Image;
use manylights::scene::Change;
use serde_json::{Value, json};
use wasm_bindgen_test::wasm_bindgen_test;

/// A floor seen from straight above, under a sun of strength 1.
fn swatch(material: Value) -> Value {
    json!({
        "version": 1,
        "camera": camera([0.0, 2.0, 0.0], [0.0; 3]),
        "ambient": [0, 0, 0],
        "materials": { "m": with(json!({ "diffuse": "#ffffff", "specular": "#000000" }), material) },
        "objects": [floor(2.0)],
        "lights": [{ "type": "directional" }],
    })
}

/// Faces up, and covers the middle of a swatch.
const TRIANGLE: [i32; 9] = [-1, 0, 1, 1, 0, 1, 0, 0, -1];

/// A white swatch with `mesh` in the place of its floor.
fn swatch_of(mesh: Value) -> Value {
    let object = json!({ "shape": { "type": "mesh", "mesh": "own" }, "material": "m" });
    with(swatch(json!({})), json!({ "meshes": { "own": mesh }, "objects": [object] }))
}

fn solid(rgba: [u8; 4]) -> Value {
    serde_json::to_value(Image::pixels(1, 1, rgba.into())).unwrap()
}

#[wasm_bindgen_test]
async fn a_grey_texture_reads_as_the_grey_colour() {
    const GREY_PNG: &str =
        "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNoAAAAggCBd81ytgAAAABJRU5ErkJggg==";
    // With a gamma of 1, by which a browser would show it as 188.
    const PROFILED_PNG: &str = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAABGdBTUEAAYagMeiWXwAAAAxJREFUeJxjaGhoAAADBAGBS9PSEAAAAABJRU5ErkJggg==";
    let mut rig = Rig::new(16, 16);
    assert_eq!(rig.shoot(&swatch(json!({ "diffuse": "#808080" }))).centre(), [128, 128, 128, 255]);
    // The last is wider than the GPU takes.
    let wide = serde_json::to_value(Image::pixels(3000, 1, [128, 128, 128, 255].repeat(3000))).unwrap();
    for image in [solid([128, 128, 128, 255]), json!({ "data": GREY_PNG }), json!({ "data": PROFILED_PNG }), wide] {
        let scene =
            scene(&with(swatch(json!({ "diffuseMap": { "image": "i" } })), json!({ "images": { "i": image } })));
        rig.draw(&scene);
        rig.renderer.ready(&scene).await.unwrap();
        assert_eq!(rig.draw(&scene).centre(), [128, 128, 128, 255]);
    }
}

#[wasm_bindgen_test]
fn a_glow_map_is_srgb_and_vertex_colours_are_linear() {
    let mut rig = Rig::new(16, 16);
    let glowing = swatch(json!({ "diffuse": "#000", "emissive": "#fff", "emissiveMap": { "image": "i" } }));
    let images = json!({ "images": { "i": solid([128, 128, 128, 255]) } });
    assert_eq!(rig.shoot(&with(glowing, images)).centre(), [128, 128, 128, 255]);
    let mesh = json!({ "positions": TRIANGLE, "colors": ([0.2159, 0.0, 1.0, 1.0].repeat(3)) });
    assert_eq!(rig.shoot(&swatch_of(mesh)).centre(), [128, 0, 255, 255]);
}

#[wasm_bindgen_test]
fn the_largest_index_of_a_byte_or_a_short_is_a_corner_like_any_other() {
    let mut rig = Rig::new(16, 16);
    for last in [255, 65_535] {
        let positions = [&vec![0; 3 * (last - 2)], &TRIANGLE[..]].concat();
        let mesh = json!({ "positions": positions, "indices": [last - 2, last - 1, last] });
        assert_eq!(rig.shoot(&swatch_of(mesh)).centre(), [255; 4]);
    }
}

#[wasm_bindgen_test]
fn an_image_uploads_after_the_lights_were_copied_to_their_texture() {
    let (mut rig, lights) = (Rig::new(16, 16), vec![json!({ "type": "directional", "intensity": 0.005 }); 200]);
    rig.shoot(&with(swatch(json!({})), json!({ "lights": lights })));
    let changes = json!({ "lights": lights, "images": { "i": solid([0, 128, 0, 255]) } });
    assert_eq!(rig.shoot(&with(swatch(json!({ "diffuseMap": { "image": "i" } })), changes)).centre(), [0, 128, 0, 255]);
}

#[wasm_bindgen_test]
async fn an_image_that_cannot_be_decoded_is_named() {
    let mut rig = Rig::new(16, 16);
    let scene = scene(&with(
        swatch(json!({ "diffuseMap": { "image": "bad" } })),
        json!({ "images": { "bad": { "data": "AAAA" } } }),
    ));
    assert!(rig.renderer.ready(&scene).await.unwrap_err().to_string().contains("\"bad\""));
    assert_eq!(rig.draw(&scene).centre(), [255; 4]);
}

#[wasm_bindgen_test]
fn an_image_lies_upright_and_a_normal_map_has_green_up() {
    let mut rig = Rig::new(32, 32);
    let corners = Image::pixels(2, 2, [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [0, 0, 0, 255]].concat());
    let images =
        json!({ "images": { "i": corners, "up": solid([128, 218, 218, 255]), "right": solid([218, 128, 218, 255]) } });
    let picture =
        rig.shoot(&with(swatch(json!({ "diffuseMap": { "image": "i", "filter": "nearest" } })), images.clone()));
    assert_eq!(
        [picture.at(8, 24), picture.at(24, 24), picture.at(8, 8)],
        [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255]]
    );
    for (image, towards) in [("up", [0, 1, -1]), ("right", [1, 1, 0])] {
        let mut document = with(swatch(json!({ "normalMap": { "image": image } })), images.clone());
        document["lights"][0]["position"] = json!(towards);
        assert!(rig.shoot(&document).centre()[0] >= 254);
    }
}

#[wasm_bindgen_test]
fn antialiasing_leaves_no_seams_in_a_normal_map() {
    let (side, mut mesh) = (9, manylights::Mesh::default());
    for cell in 0..side * side {
        for (right, down) in [(0, 0), (0, 1), (1, 0), (1, 0), (0, 1), (1, 1)] {
            let [u, v] = [cell % side + right, cell / side + down].map(|step| step as f32 / side as f32);
            mesh.positions.extend([4.0 * u - 2.0, 0.0, 4.0 * v - 2.0]);
            mesh.uvs.extend([u, v]);
        }
    }
    let tiles = json!({ "shape": { "type": "mesh", "mesh": "tiles" }, "material": "m", "rotation": [0, 20, 0] });
    let changes = json!({
        "images": { "i": solid([218, 128, 218, 255]) },
        "meshes": { "tiles": mesh },
        "objects": [tiles],
        "lights": [{ "type": "directional", "position": [0, 1, 1] }],
    });
    let document = with(swatch(json!({ "normalMap": { "image": "i" } })), changes);
    let [plain, smooth] = [false, true].map(|antialias| Rig::on(Spy::new(64, 64, antialias)).shoot(&document));
    assert_eq!((plain.lit(), smooth.differing(&plain, 2)), (1.0, 0));
}

#[wasm_bindgen_test]
fn each_face_takes_its_own_material_and_is_lit() {
    let mut rig = Rig::new(16, 16);
    let mut document = with(swatch(json!({})), json!({ "images": { "i": solid([0, 255, 0, 255]) } }));
    document["materials"]["green"] = json!({ "diffuse": "#fff", "specular": "#000", "diffuseMap": { "image": "i" } });
    document["objects"] = json!([{ "material": "m", "faceMaterials": ["m", "m", "green"] }]);
    document["lights"][0]["intensity"] = json!(0.2159);
    assert_eq!(rig.shoot(&document).centre(), [0, 128, 0, 255]);
    document["objects"][0]["rotation"] = json!([180, 0, 0]);
    assert_eq!(rig.shoot(&document).centre(), [128, 128, 128, 255]);
}

#[wasm_bindgen_test]
fn sides_masks_blending_and_the_clip_plane() {
    let mut rig = Rig::new(16, 16);
    let mut centre = |material: Value, changes: Value| {
        rig.shoot(&with(with(swatch(material), json!({ "background": null })), changes)).centre()
    };
    let flipped = json!({ "objects": [with(floor(2.0), json!({ "rotation": [180, 0, 0] }))] });
    assert_eq!(centre(json!({}), flipped.clone()), [0; 4]);
    assert_eq!(centre(json!({ "doubleSided": true }), flipped), [255; 4]);
    assert_eq!(centre(json!({ "opacity": 0.4 }), json!({})), [255; 4]);
    assert_eq!(centre(json!({ "opacity": 0.4, "alphaMode": "mask" }), json!({})), [0; 4]);
    assert_eq!(centre(json!({ "opacity": 0.4, "alphaMode": "blend" }), json!({})), [102; 4]);
    assert_eq!(centre(json!({ "unlit": true }), json!({ "lights": [] })), [255; 4]);
    assert_eq!(centre(json!({}), json!({ "clipPlane": { "distance": -0.1 } })), [0; 4]);
    assert_eq!(centre(json!({}), json!({ "clipPlane": { "distance": 0.1 } })), [255; 4]);
}

#[wasm_bindgen_test]
fn an_unevenly_scaled_instance_is_shaded_like_a_baked_copy() {
    let mut rig = Rig::new(120, 120);
    let ball = with(sphere([0.0; 3], 1.0), json!({ "scale": [1, 4, 0.25], "rotation": [0, 30, 20] }));
    let mut scene = scene(&with(stage(vec![point([3.0, 2.0, 4.0], 20.0, 15.0)]), json!({ "objects": [ball] })));
    let instanced = rig.draw(&scene);

    let (&id, object) = scene.objects().iter().next().unwrap();
    let mut mesh = (**scene.geometry(object).unwrap().mesh()).clone();
    for (position, normal) in mesh.positions.chunks_mut(3).zip(mesh.normals.chunks_mut(3)) {
        (position[1], position[2], normal[1], normal[2]) =
            (position[1] * 4.0, position[2] / 4.0, normal[1] / 4.0, normal[2] * 4.0);
    }
    scene.apply(Change::Mesh("baked".into(), Some(mesh.into()))).unwrap();
    scene
        .update_object(id, |object| (object.shape, object.scale) = (manylights::Shape::mesh("baked"), [1.0; 3]))
        .unwrap();
    assert!(instanced.lit() > 0.05 && rig.draw(&scene).differing(&instanced, 2) <= 2);
}

#[wasm_bindgen_test]
fn mirrored_instances_show_their_outside() {
    let scales = [[1, 1, 1], [-1, 1, 1], [-1, -1, -1], [-1, -1, 1]].into_iter().zip([-3.0, -1.0, 1.0, 3.0]);
    let balls: Vec<_> = scales.map(|(scale, x)| with(sphere([x, 0.0, 0.0], 0.9), json!({ "scale": scale }))).collect();
    Rig::new(160, 120).check(&with(stage(vec![sun([2.0, 3.0, 4.0], 1.0)]), json!({ "objects": balls })));
}

#[wasm_bindgen_test]
fn ten_thousand_instances_take_one_draw() {
    let mut rig = Rig::new(64, 64);
    let cubes: Vec<_> =
        (0..10_000).map(|i| block([f64::from(i % 100) / 50.0, 0.0, f64::from(i / 100) / 50.0], [0.02; 3])).collect();
    assert!(rig.shoot(&with(stage(vec![sun([1.0; 3], 1.0)]), json!({ "objects": cubes }))).lit() > 0.01);
    assert_eq!((rig.spy.take("drawElementsInstanced"), rig.renderer.stats().triangles), (1, 120_000));
}

#[wasm_bindgen_test]
fn a_corner_in_the_plane_of_the_eye_leaves_the_picture_right() {
    // The floor's near corners lie at a depth of exactly 0.
    let objects = [floor(20.0), sphere([0.0, 1.0, 0.0], 1.0)];
    Rig::new(200, 150).check(&with(stage(vec![point([2.0, 3.0, 2.0], 12.0, 8.0)]), json!({ "objects": objects })));
}

#[wasm_bindgen_test]
fn the_near_side_of_glass_lies_over_its_far_side() {
    let mut rig = Rig::new(16, 16);
    let mut document = swatch(json!({ "unlit": true, "doubleSided": true, "alphaMode": "blend", "opacity": 0.5 }));
    // A red triangle above a blue one, both facing outwards.
    let positions =
        [[-1.0, 0.1, 1.0, 1.0, 0.1, 1.0, 0.0, 0.1, -1.0], [1.0, -0.1, 1.0, -1.0, -0.1, 1.0, 0.0, -0.1, -1.0]];
    let colors = [[1, 0, 0, 1].repeat(3), [0, 0, 1, 1].repeat(3)].concat();
    document["meshes"] = json!({ "pair": { "positions": positions.concat(), "colors": colors } });
    let pair = |y: f64, turn: u32| json!({ "shape": { "type": "mesh", "mesh": "pair" }, "material": "m", "position": [0, y, 0], "rotation": [turn, 0, 0] });
    for (objects, expected) in [
        (vec![pair(0.0, 0)], [128, 0, 64]),
        (vec![pair(0.0, 180)], [64, 0, 128]),
        (vec![pair(0.0, 0), pair(-0.5, 0)], [159, 0, 80]),
    ] {
        let drawn = rig.shoot(&with(document.clone(), json!({ "objects": objects }))).centre();
        assert!(drawn.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 1), "{drawn:?} is not {expected:?}");
    }
}

#[wasm_bindgen_test]
fn the_last_of_ten_million_triangles_is_drawn() {
    let mut scene = scene(&swatch_of(json!({ "positions": TRIANGLE })));
    let mut indices = vec![0; 3 * 10_000_000];
    indices.extend([0, 1, 2]);
    let (positions, normals) = (TRIANGLE.map(|it| it as f32).into(), [0.0, 1.0, 0.0].repeat(3));
    scene.set_mesh("own", manylights::Mesh { positions, normals, indices, ..Default::default() }).unwrap();
    assert_eq!(Rig::new(4, 4).draw(&scene).centre(), [255; 4]);
}

#[wasm_bindgen_test]
fn a_mesh_with_a_depth_pre_pass_looks_like_one_without() {
    let solid = scene(&stage(vec![]));
    let cube = solid.geometry(solid.objects().values().nth(2).unwrap()).unwrap().mesh();
    let own = json!({ "shape": { "type": "mesh", "mesh": "cube" }, "scale": [5, 3, -4], "rotation": [0, 30, 10], "material": "m" });
    let built_in = with(own.clone(), json!({ "shape": { "type": "box" } }));
    for (antialias, rounds_apart) in [(false, false), (true, false), (false, true), (true, true)] {
        let mut rig = Rig::on(Spy::new(96, 72, antialias));
        rig.spy.set_rounds_depths_apart(rounds_apart);
        let [(with_it, draws), (without, fewer)] = [&own, &built_in].map(|object| {
            let changes = json!({ "meshes": { "cube": cube }, "objects": [floor(14.0), object] });
            (rig.shoot(&with(stage(swarm(60, 14.0, 1)), changes)), rig.spy.take("drawElementsInstanced"))
        });
        assert_eq!((with_it.differing(&without, 0), draws), (0, fewer + 1));
    }
}

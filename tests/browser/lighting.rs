use crate::rig::*;
use manylights::scene::ToneMapping;
use manylights::shader::View;
use manylights::{DirectionalLight, Light, Object, PointLight, Scene, SpotLight};
use serde_json::json;
use wasm_bindgen_test::wasm_bindgen_test;

fn three_kinds() -> Vec<serde_json::Value> {
    let lamp = with(point([-2.0, 2.0, 2.5], 8.0, 4.0), json!({ "color": [1, 0.4, 0.1], "attenuation": [1, 0.3, 0.5] }));
    vec![sun([3.0, 5.0, 2.0], 0.3), lamp, spot([1.0, 5.0, 0.0], [0.0; 3], 15.0, 30.0)]
}

#[wasm_bindgen_test]
fn each_kind_of_light_follows_the_formula() {
    let mut rig = Rig::new(160, 120);
    for light in three_kinds() {
        assert!(rig.check(&stage(vec![light])).lit() > 0.3);
    }
    let mut all = with(stage(three_kinds()), json!({ "exposure": 0.6 }));
    all["materials"]["m"]["emissive"] = json!([0.05, 0.0, 0.1]);
    rig.check(&all);
}

#[wasm_bindgen_test]
fn with_no_lights_only_ambient_shows() {
    assert!(Rig::new(64, 48).check(&stage(vec![])).lit() > 0.3);
}

#[wasm_bindgen_test]
fn a_default_light_lights_a_default_object() {
    let mut rig = Rig::new(64, 48);
    for light in [Light::from(PointLight::default()), SpotLight::default().into(), DirectionalLight::default().into()] {
        let mut scene = Scene::default();
        scene.add_object(Object::default()).unwrap();
        scene.add_light(light).unwrap();
        assert!(rig.draw(&scene).bytes.chunks(4).any(|pixel| pixel[0] > 150));
    }
}

#[wasm_bindgen_test]
fn equal_cone_angles_give_a_disc_and_zero_gives_nothing() {
    let mut rig = Rig::new(160, 120);
    let dark = rig.shoot(&stage(vec![]));
    let cone =
        |angle| stage(vec![with(spot([0.0, 6.0, 3.0], [0.0, 0.0, 3.0], angle, angle), json!({ "intensity": 4 }))]);
    let disc = rig.shoot(&cone(10.0));
    crate::reference::Reference::new(&cone(10.0)).assert_matches(&disc, 0.5);
    assert!(disc.differing(&dark, 20) > 300);
    assert_eq!(rig.shoot(&cone(0.0)).differing(&dark, 0), 0);
}

#[wasm_bindgen_test]
fn lights_aim_straight_down_and_straight_up_with_shadows_and_markers() {
    let mut rig = Rig::new(160, 120);
    for up in [1.0, -1.0] {
        let lights = [sun([0.0, up, 0.0], 0.4), spot([0.0, 4.0 * up, 0.0], [0.0; 3], 20.0, 40.0)];
        let document = with(
            stage(lights.map(|light| with(light, json!({ "shadow": true }))).into()),
            json!({
                "camera": camera([0.0, 5.0 * up, 7.0], [0.0; 3]),
                "objects": [block([0.0; 3], [9.0, 0.1, 9.0]), block([0.5, 1.5 * up, 0.0], [1.0, 0.5, 2.0])],
            }),
        );
        let (plain, scene) = (rig.check(&document), scene(&document));
        for (&id, _) in scene.lights().iter() {
            rig.renderer.display.selected = Some(id);
            assert!(rig.draw(&scene).differing(&plain, 10) > 5);
        }
        rig.renderer.display.selected = None;
    }
}

#[wasm_bindgen_test]
fn no_highlight_shows_where_a_surface_faces_away() {
    let mut document = stage(vec![point([-1.0, 1.0, -3.0], 20.0, 20.0)]);
    document["materials"]["m"] = json!({ "diffuse": [0, 0, 0], "specular": [1, 1, 1], "shininess": 2 });
    document["objects"] = json!([sphere([0.0; 3], 1.5)]);
    assert_eq!(Rig::new(160, 120).check(&document).centre(), [0, 0, 0, 255]);
}

#[wasm_bindgen_test]
fn degenerate_input_stays_finite() {
    let mut rig = Rig::new(121, 91);
    let mut document = stage(vec![sun([1.0, 2.0, -3.0], 0.5), point([0.0; 3], 3.0, 0.2)]);
    document["materials"]["m"]["shininess"] = json!(0);
    document["objects"] = json!([floor(14.0)]);
    // A lamp that lies on the floor lights none of it. At the lamp itself, rounding decides.
    let on_floor = rig.shoot(&document);
    document["lights"].as_array_mut().unwrap().pop();
    let sun_only = rig.check(&document);
    assert!(on_floor.differing(&sun_only, 1) <= 1 && on_floor.centre()[0] >= sun_only.centre()[0] - 1);

    let positions = [-7, 0, 7, 7, 0, 7, 7, 0, -7, -7, 0, -7];
    document["meshes"] =
        json!({ "quad": { "positions": positions, "normals": vec![0; 12], "indices": [0, 1, 2, 0, 2, 3] } });
    document["objects"][0]["shape"] = json!({ "type": "mesh", "mesh": "quad" });
    assert_eq!(rig.shoot(&document).differing(&sun_only, 1), 0);
}

#[wasm_bindgen_test]
fn soft_tone_mapping_leaves_dim_light_alone_and_keeps_bright_light_apart() {
    let mut rig = Rig::new(8, 8);
    let mut red = |exposure: f32, tone_mapping| {
        let mut scene = scene(&with(stage(vec![]), json!({ "ambient": [1, 1, 1], "objects": [floor(99.0)] })));
        scene.update_environment(|it| (it.exposure, it.tone_mapping) = (exposure, tone_mapping)).unwrap();
        rig.draw(&scene).centre()[0]
    };
    assert_eq!(red(0.5, ToneMapping::Soft), red(0.5, ToneMapping::None));
    assert_eq!(red(2.0, ToneMapping::None), 255);
    assert!(red(2.0, ToneMapping::Soft) < red(4.0, ToneMapping::Soft) && red(4.0, ToneMapping::Soft) < 255);
}

#[wasm_bindgen_test]
fn each_view_shows_its_part() {
    let mut rig = Rig::new(160, 120);
    let document = with(stage(three_kinds()), json!({ "ambient": [0, 0, 0] }));
    let lit = rig.shoot(&document);
    for (view, left_out) in [(View::Diffuse, "specular"), (View::Specular, "diffuse")] {
        rig.renderer.display.view = view;
        let mut part = document.clone();
        part["materials"]["m"][left_out] = json!([0, 0, 0]);
        crate::reference::Reference::new(&part).assert_matches(&rig.shoot(&document), 0.5);
    }
    rig.renderer.display.view = View::Normals;
    let [x, y, z, _] = rig.shoot(&document).at(80, 5);
    assert!(x.abs_diff(128) <= 1 && y == 255 && z.abs_diff(128) <= 1);
    rig.renderer.display.view = View::Phong;
    let split = rig.shoot(&document);
    let changed = |columns: std::ops::Range<usize>| {
        columns
            .flat_map(|x| (0..120).map(move |y| (x, y)))
            .any(|(x, y)| split.at(x, y)[0].abs_diff(lit.at(x, y)[0]) > 1)
    };
    assert!(changed(0..80) && !changed(80..160));
}

#[wasm_bindgen_test]
fn a_marker_is_round_and_shrinks_with_distance() {
    let mut rig = Rig::new(64, 64);
    let mut area = |z: f64| {
        let document = with(
            stage(vec![point([0.0, 0.0, z], 1.0, 1.0)]),
            json!({ "objects": [], "camera": camera([0.0, 0.0, 8.0], [0.0; 3]) }),
        );
        rig.renderer.display.markers = false;
        assert_eq!(rig.shoot(&document).lit(), 0.0);
        rig.renderer.display.markers = true;
        let picture = rig.shoot(&document);
        let width = (0..64).filter(|&x| picture.at(x, 32)[0] > 8).count() as f64;
        let area = picture.lit() * 64.0 * 64.0;
        assert!(area < 0.95 * width * width && area > 0.6 * width * width, "{area} pixels, {width} wide");
        area
    };
    assert!(area(3.0) > 2.0 * area(-1.0));
}

//! glTF's shading model, the sky and the tone mappers.

use crate::reference::Reference;
use crate::rig::*;
use manylights::glam::DVec3;
use manylights::shader::View;
use manylights::{Image, Material};
use serde_json::{Value, json};
use std::f64::consts::PI;
use wasm_bindgen_test::wasm_bindgen_test;

fn physical(fields: Value) -> Value {
    with(
        json!({ "shading": "metallic-roughness", "diffuse": [0.9, 0.6, 0.3], "metallic": 0, "roughness": 0.5 }),
        fields,
    )
}

/// A floor under no lamp and no ambient light, seen from `eye`.
fn swatch(material: Value, eye: [f64; 3], settings: Value) -> Value {
    let setting = json!({ "ambient": [0, 0, 0], "camera": camera(eye, [0.0; 3]), "objects": [floor(9.0)] });
    with(with(stage(vec![]), setting), with(settings, json!({ "materials": { "m": material } })))
}

fn linear(byte: u8) -> f64 {
    manylights::Color::srgb(byte.into()).0[2].into()
}

/// Each texel's colour comes from its way, as three.js lays a panorama.
fn panorama(color: impl Fn(DVec3) -> [u8; 3]) -> Value {
    let texel = |at: u32| {
        let (round, down) = ((f64::from(at % 256) + 0.5) * PI / 128.0 - PI, (f64::from(at / 256) + 0.5) * PI / 128.0);
        let [red, green, blue] = color(DVec3::new(down.sin() * round.cos(), down.cos(), down.sin() * round.sin()));
        [red, green, blue, 255]
    };
    json!({ "sky": Image::pixels(256, 128, (0..256 * 128).flat_map(texel).collect()) })
}

#[wasm_bindgen_test]
fn metallic_roughness_follows_gltfs_formula_under_any_number_of_lights() {
    let mut rig = Rig::new(96, 72);
    for (fields, count) in [
        (json!({}), 3),
        (json!({ "roughness": 0.25, "ior": 2.2, "specularColor": [1, 0.5, 0.2], "specularIntensity": 0.7 }), 20),
        (json!({ "metallic": 1, "roughness": 0.35 }), 100),
        (json!({ "metallic": 0.5, "roughness": 0.8 }), 100),
    ] {
        // Flat shapes only: a curved one's highlight is widened against sparkle.
        let objects = [floor(14.0), block([1.0, 0.5, 1.0], [1.0; 3])];
        let setting = json!({ "ambient": [0, 0, 0], "objects": objects, "materials": { "m": physical(fields) } });
        assert!(rig.check(&with(stage(swarm(count, 14.0, 2)), setting)).lit() > 0.3);
    }
}

#[wasm_bindgen_test]
fn a_white_surface_vanishes_in_an_even_sky() {
    let mut rig = Rig::new(48, 48);
    let sky = json!({ "images": panorama(|_| [188; 3]), "sky": { "image": "sky", "visible": true } });
    for (metallic, roughness) in [(0.0, 0.0), (0.0, 1.0), (1.0, 0.1), (1.0, 0.6), (1.0, 1.0)] {
        let white = physical(json!({ "diffuse": [1, 1, 1], "metallic": metallic, "roughness": roughness }));
        let ball = with(sky.clone(), json!({ "objects": [sphere([0.0; 3], 1.0)] }));
        let picture = rig.shoot(&swatch(white, [0.0, 1.0, 3.0], ball));
        assert!(picture.bytes.chunks(4).all(|pixel| pixel[0].abs_diff(188) <= 1), "{metallic}, {roughness}");
    }
}

#[wasm_bindgen_test]
fn the_sky_lies_as_in_three_js_and_turns_anticlockwise() {
    let mut rig = Rig::new(9, 9);
    let images = panorama(|way| way.to_array().map(|axis| (128.0 + 100.0 * axis) as u8));
    for (rotation, way, seen) in [
        (0, [1.0, 0.0, 0.0], [228, 128, 128]),
        (0, [0.0, 0.6, -0.8], [128, 188, 48]),
        (0, [-1.0, 0.0, 0.0], [28, 128, 128]),
        (90, [0.0, 0.0, -1.0], [228, 128, 128]),
    ] {
        let sky = json!({ "image": "sky", "visible": true, "rotation": rotation });
        let view = json!({ "camera": camera([0.0; 3], way), "objects": [], "images": images, "sky": sky });
        let centre = rig.shoot(&with(stage(vec![]), view)).centre();
        assert!((0..3).all(|channel| centre[channel].abs_diff(seen[channel]) <= 2), "{centre:?} towards {way:?}");
    }
}

#[wasm_bindgen_test]
fn a_matte_floor_gathers_the_sky_by_the_cosine_and_only_occlusion_dims_it() {
    let mut rig = Rig::new(9, 9);
    // A cap of 45° gives half of what the whole would.
    let mut images = panorama(|way| [if way.y > 0.5f64.sqrt() { 255 } else { 0 }; 3]);
    images["crevice"] = json!(Image::pixels(1, 1, vec![51, 0, 0, 255]));
    let sky = json!({ "images": images, "sky": { "image": "sky", "intensity": 0.8 } });
    let crevice = json!({ "occlusionMap": { "image": "crevice" }, "occlusionStrength": 0.5 });
    for matte in [json!({ "specular": [0, 0, 0] }), physical(json!({ "specularIntensity": 0 }))] {
        let matte = with(matte, json!({ "diffuse": [1, 1, 1] }));
        let mut light = |material, setting| linear(rig.shoot(&swatch(material, [0.0, 2.0, 1.0], setting)).centre()[0]);
        assert!((light(matte.clone(), sky.clone()) - 0.4).abs() < 0.015);
        assert!((light(with(matte.clone(), crevice.clone()), sky.clone()) - 0.24).abs() < 0.01);
        let sunny = json!({ "images": images, "lights": [sun([0.0, 1.0, 0.0], 0.5)] });
        assert!((light(with(matte, crevice.clone()), sunny) - 0.5).abs() < 0.01);
    }
}

#[wasm_bindgen_test]
fn a_reflection_is_as_blurred_as_the_surface_is_rough() {
    let mut rig = Rig::new(65, 9);
    let sky = json!({ "images": panorama(|way| [if way.x > 0.0 { 255 } else { 0 }; 3]), "sky": { "image": "sky" } });
    let chrome = |shininess| json!({ "diffuse": [0, 0, 0], "specular": [1, 1, 1], "shininess": shininess });
    let metal = |roughness| physical(json!({ "diffuse": [1, 1, 1], "metallic": 1, "roughness": roughness }));
    for materials in [[0.0, 0.3, 0.6].map(metal), [1e6, 250.0, 13.0].map(chrome)] {
        let [sharp, soft, rough] = materials.map(|material| {
            let picture = rig.shoot(&swatch(material, [0.0, 1.0, 0.1], sky.clone()));
            linear(picture.at(34, 4)[0]) - linear(picture.at(30, 4)[0])
        });
        assert!(
            sharp > 0.97 && (0.55..0.92).contains(&soft) && (0.15..0.45).contains(&rough),
            "{sharp} {soft} {rough}"
        );
    }
}

#[wasm_bindgen_test]
async fn the_sky_is_filtered_once_and_comes_back_with_the_context() {
    let mut rig = Rig::new(32, 24);
    let mut scene = scene(&swatch(physical(json!({ "metallic": 1 })), [0.0, 2.0, 3.0], json!({ "sky": {} })));
    let first = rig.draw(&scene);
    assert!(first.lit() > 0.5);
    rig.spy.take("texSubImage2D");
    scene.update_environment(|it| it.sky.as_mut().unwrap().rotation = 360.0).unwrap();
    assert_eq!((rig.draw(&scene).differing(&first, 0), rig.spy.take("texSubImage2D")), (0, 0));
    rig.spy.set_lost(true).await;
    rig.renderer.render(&scene).unwrap();
    rig.spy.set_lost(false).await;
    assert_eq!(rig.draw(&scene).differing(&first, 0), 0);
}

#[wasm_bindgen_test]
fn a_models_materials_share_a_few_programs_and_look_as_they_would_with_their_own() {
    let mut rig = Rig::new(128, 128);
    let images =
        Material::MAPS.iter().map(|slot| (slot.name.to_owned(), json!(Image::pixels(1, 1, slot.neutral.into()))));
    let mut document = with(stage(vec![sun([1.0, 2.0, 1.0], 1.0)]), json!({ "images": Value::from_iter(images) }));
    let place = |subset: u32| json!([f64::from(subset % 16) / 2.0 - 4.0, 0, f64::from(subset / 16) / 2.0]);
    document["objects"] =
        (0..128).map(|it| with(floor(0.4), json!({ "position": place(it), "material": it.to_string() }))).collect();
    (0..128).for_each(|subset| document["materials"][subset.to_string()] = physical(json!({})));
    let bare = rig.shoot(&document);
    for (subset, (bit, slot)) in
        (0..128).flat_map(|subset| Material::MAPS.iter().enumerate().map(move |it| (subset, it)))
    {
        if subset >> bit & 1 != 0 {
            document["materials"][subset.to_string()][slot.name] = json!({ "image": slot.name });
        }
    }
    assert_eq!(rig.shoot(&document).differing(&bare, 1), 0);
    assert_eq!(rig.spy.take("linkProgram"), 1 + Material::MAPS.len());
}

#[wasm_bindgen_test]
fn a_normal_map_follows_the_meshs_own_tangents_also_in_a_mirror() {
    let mut rig = Rig::new(9, 9);
    // The map leans 30° towards its right, or its top. The UVs say nothing.
    for (texel, tangent, scale, leans) in [
        ([191, 128, 238], [0, 0, 1, 1], 1, [128, 238, 191]),
        ([128, 191, 238], [0, 0, 1, 1], 1, [191, 238, 128]),
        ([128, 191, 238], [0, 0, 1, -1], 1, [64, 238, 128]),
        ([128, 191, 238], [0, 0, 1, 1], -1, [64, 238, 128]),
    ] {
        let setting = json!({
            "meshes": { "own": { "positions": [-1, 0, 1, 1, 0, 1, 0, 0, -1], "tangents": tangent.repeat(3) } },
            "objects": [{ "shape": { "type": "mesh", "mesh": "own" }, "material": "m", "scale": [scale, 1, 1] }],
            "images": { "bumps": Image::pixels(1, 1, [&texel[..], &[255]].concat()) },
        });
        rig.renderer.display.view = View::Normals;
        let normal =
            rig.shoot(&swatch(json!({ "normalMap": { "image": "bumps" } }), [0.0, 2.0, 0.1], setting)).centre();
        assert!((0..3).all(|axis| normal[axis].abs_diff(leans[axis]) <= 2), "{normal:?} for {leans:?}");
    }
}

#[wasm_bindgen_test]
fn three_models_show_side_by_side_and_lux_as_colours() {
    let mut rig = Rig::new(96, 48);
    let document = with(
        stage([-3.0, 0.0, 3.0].map(|x| point([x, 1.5, 1.0], 9.0, 2.0)).into()),
        json!({ "ambient": [0, 0, 0], "objects": [floor(14.0)] }),
    );
    let mut switched = document.clone();
    switched["materials"]["m"] =
        physical(json!({ "diffuse": [0.7, 0.6, 0.5], "roughness": (2.0f64 / 18.0).powf(0.25) }));
    let [blinn_phong, physical] = [&document, &switched].map(|document| rig.check(document));
    rig.renderer.display.view = View::Phong;
    let phong = rig.shoot(&document);
    rig.renderer.display.view = View::Models;
    let columns = rig.shoot(&document);
    assert!(
        phong.differing(&blinn_phong, 3) > 50 && physical.differing(&blinn_phong, 3) > 50,
        "{}",
        phong.differing(&blinn_phong, 3)
    );
    for (x, y) in (0..96).flat_map(|x| (0..48).map(move |y| (x, y))) {
        assert!(columns.at(x, y)[0].abs_diff([&phong, &blinn_phong, &physical][x / 32].at(x, y)[0]) <= 1);
    }
    // 126 candela at 2 m give 31.6 lux, the middle of the scale.
    rig.renderer.display.view = View::Lux;
    let lamp = json!({ "lights": [point([0.0, 2.0, 0.0], 1000.0, 4.0 * 31.62 / PI)] });
    let [red, green, blue, _] = rig.shoot(&swatch(json!({}), [0.0, 2.0, 0.1], lamp)).centre();
    assert!(red.abs_diff(102) <= 6 && green == 255 && blue.abs_diff(153) <= 6, "{red} {green} {blue}");
}

#[wasm_bindgen_test]
fn a_dim_gradient_is_dithered_to_its_true_mean_and_the_background_is_not() {
    let mut rig = Rig::new(64, 64);
    for level in [20.1, 20.5, 20.8] {
        let glow = manylights::Color::from_srgb([level / 255.0; 3]);
        let setting = json!({ "background": glow, "objects": [with(floor(9.0), json!({ "position": [4.5, 0, 0] }))] });
        let picture = rig.shoot(&swatch(json!({ "emissive": glow }), [0.0, 2.0, 0.1], setting));
        let patch = |left| Vec::from_iter((0..256).map(|at| picture.at(left + at % 16, at / 16)[0]));
        assert!((patch(40).iter().map(|&it| f32::from(it)).sum::<f32>() / 256.0 - level).abs() < 0.05);
        assert!(patch(40).iter().all(|it| [20, 21].contains(it)) && patch(0).windows(2).all(|pair| pair[0] == pair[1]));
    }
}

#[wasm_bindgen_test]
fn a_cut_out_covers_as_much_from_afar_and_an_even_alpha_stays_cut() {
    let mut rig = Rig::new(64, 64);
    for (bar, gap, cover) in [(255, 0, 0.25), (0, 255, 0.75), (100, 100, 0.0), (160, 160, 1.0)] {
        let texels = (0..64 * 64).flat_map(|at| [255, 255, 255, if at % 8 < 2 { bar } else { gap }]).collect();
        for repeats in [1, 8, 50] {
            let fence =
                json!({ "unlit": true, "alphaMode": "mask", "diffuseMap": { "image": "bars", "scale": repeats } });
            let picture = rig.shoot(&swatch(
                fence,
                [0.0, 9.0, 0.01],
                json!({ "images": { "bars": Image::pixels(64, 64, Vec::clone(&texels)) } }),
            ));
            assert!((picture.lit() - cover).abs() < 0.04, "{} for {cover} at {repeats}", picture.lit());
        }
    }
}

#[wasm_bindgen_test]
fn a_blended_meshs_solid_faces_hide_its_far_ones() {
    let mut rig = Rig::new(9, 9);
    let triangle = |y: i32| [-1, y, 1, 1, y, 1, 0, y, -1];
    let colors = [[1, 0, 0, 1].repeat(3), [0, 1, 0, 1].repeat(3)].concat();
    let setting = json!({
        "meshes": { "own": { "positions": ([triangle(1), triangle(0)].concat()), "colors": colors } },
        "objects": [{ "shape": { "type": "mesh", "mesh": "own" }, "material": "m" }],
    });
    let document =
        swatch(json!({ "unlit": true, "diffuse": [1, 1, 1], "alphaMode": "blend" }), [0.0, 4.0, 0.01], setting);
    assert_eq!(rig.shoot(&document).centre(), [255, 0, 0, 255]);
    // What a chunk makes clear hides nothing.
    let surface = "opacity = diffuse.g;".into();
    rig.renderer.set_chunks(manylights::shader::Chunks { surface, ..Default::default() }).unwrap();
    assert_eq!(rig.shoot(&document).centre(), [0, 255, 0, 255]);
}

#[wasm_bindgen_test]
fn layers_stay_apart_far_beyond_a_close_near_plane_and_a_marker_before_them_shows() {
    let mut rig = Rig::new(64, 48);
    let view = with(camera([600.0, 1400.0, 0.0], [0.0; 3]), json!({ "far": 1e6 }));
    let objects =
        [with(floor(600.0), json!({ "position": [0, 1, 0] })), with(floor(600.0), json!({ "tint": [0, 0, 0] }))];
    let layers = with(stage(vec![sun([0.0, 1.0, 0.0], 1.0)]), json!({ "camera": view, "objects": objects }));
    let picture = rig.shoot(&layers);
    Reference::new(&layers).assert_matches(&picture, 0.5);
    rig.renderer.display.markers = true;
    let lights = [sun([0.0, 1.0, 0.0], 1.0), point([599.0, 1399.0, 0.0], 1.0, 1.0)];
    let (one, two) = (rig.shoot(&layers), rig.shoot(&with(layers.clone(), json!({ "lights": lights }))));
    assert!(two.differing(&one, 30) > 20);
}

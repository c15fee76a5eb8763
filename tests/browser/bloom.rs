//! Bloom: its glow, and all that it must leave alone.

use crate::air::glowing;
use crate::rig::*;
use manylights::Color;
use manylights::shader::Chunks;
use serde_json::json;
use wasm_bindgen_test::wasm_bindgen_test;

fn linear(byte: u8) -> f64 {
    Color::srgb(byte.into()).0[2].into()
}

#[wasm_bindgen_test]
fn bloom_spreads_its_share_of_what_is_above_white_and_nothing_else() {
    let mut rig = Rig::on(Spy::new(128, 128, true));
    let plain = rig.shoot(&glowing([0.9, 0.5, 0.0], json!(null)));
    assert_eq!(rig.shoot(&glowing([0.9, 0.5, 0.0], json!({}))).differing(&plain, 0), 0);
    let area = plain.lit() * 128.0 * 128.0;
    // Blue stays below white inside the block too, so all of its glow can be summed.
    let picture = rig.shoot(&glowing([9.0, 0.0, 0.45], json!({ "strength": 0.5 })));
    let blue = |picture: &Picture| picture.bytes.chunks(4).map(|it| linear(it[2])).sum::<f64>();
    let spread = blue(&picture) - blue(&rig.shoot(&glowing([9.0, 0.0, 0.45], json!(null))));
    assert!((spread / (0.5 * 0.4 * area) - 1.0).abs() < 0.2, "{spread} over {area}");
    assert!((76..127).all(|x| picture.at(x, 64)[0] + 1 >= picture.at(x + 1, 64)[0]) && picture.at(90, 64)[0] > 20);
}

#[wasm_bindgen_test]
fn the_glow_of_a_small_bright_thing_is_round() {
    let speck = json!({ "objects": [block([0.0; 3], [0.2; 3])] });
    let picture = Rig::new(256, 256).shoot(&with(glowing([900.0, 0.0, 0.0], json!({})), speck));
    // As far from the middle straight across as aslant.
    for (straight, x, y) in [(17, 12, 12), (29, 20, 21), (41, 29, 29), (58, 40, 42), (82, 58, 58)] {
        let (across, aslant) = (picture.at(128 + straight, 128)[0], picture.at(128 + x, 128 + y)[0]);
        assert!(across > 20 && across.abs_diff(aslant) <= 3, "{across} and {aslant} at {straight}");
    }
}

#[wasm_bindgen_test]
fn the_output_chunk_comes_after_the_glow_and_the_page_shows_round_it() {
    let mut rig = Rig::new(64, 64);
    rig.renderer.set_chunks(Chunks { output: "pixel.rgb = vec3(0.0, 0.2, 0.0);".into(), ..Chunks::default() }).unwrap();
    let picture = rig.shoot(&with(glowing([4.0, 0.0, 0.0], json!({})), json!({ "background": null })));
    let [red, green, _, alpha] = picture.at(40, 32);
    assert_eq!((picture.centre(), green, alpha), ([0, 51, 0, 255], 0, red));
    assert!(red > 20 && picture.at(0, 0)[3] < red / 3, "{red} {:?}", picture.at(0, 0));
}

#[wasm_bindgen_test]
fn bloom_with_nothing_to_spread_changes_no_byte_and_draws_each_mesh_once() {
    let bulb = with(point([0.5, 2.0, 2.0], 9.0, 80.0), json!({ "bulb": true, "radius": 0.3 }));
    let mut document = stage(vec![bulb, point([-3.0, 0.5, 3.0], 9.0, 1.0), point([-1.0, 1.0, -3.0], 9.0, 1.0)]);
    for (x, (name, material)) in (-3..).zip([
        ("unlit", json!({ "unlit": true, "diffuse": "#4080c0" })),
        ("neon", json!({ "emissive": [100, 100, 100] })),
        ("pane", json!({ "alphaMode": "blend", "opacity": 0.4, "doubleSided": true })),
    ]) {
        document["materials"][name] = material;
        let object =
            with(block([f64::from(x), 2.5, 1.0], [0.8; 3]), json!({ "material": name, "rotation": [10, 20, 30] }));
        document["objects"].as_array_mut().unwrap().push(object);
    }
    // Under bloom, markers hide behind one depth for each pixel. So with them, only unsmoothed edges are the same.
    let [mut smooth, mut marked] = [true, false].map(|antialias| Rig::on(Spy::new(97, 73, antialias)));
    marked.renderer.display.markers = true;
    for setting in [
        json!({ "background": "#336699", "toneMapping": "agx" }),
        json!({ "background": null, "toneMapping": "none" }),
        json!({ "background": null, "haze": { "density": 0.05 } }),
        json!({ "sky": { "visible": true }, "haze": { "density": 0.05 }, "toneMapping": "neutral" }),
    ] {
        for rig in [&mut smooth, &mut marked] {
            let plain = with(document.clone(), setting.clone());
            let (without, draws) = (rig.shoot(&plain), rig.spy.take("drawElementsInstanced"));
            let picture = rig.shoot(&with(plain, json!({ "bloom": { "threshold": 1e6 } })));
            assert_eq!(
                (picture.differing(&without, 0), rig.spy.take("drawElementsInstanced")),
                (0, draws),
                "{setting}"
            );
        }
    }
}

#[wasm_bindgen_test]
fn the_glow_is_added_before_each_tone_mapper_as_where_the_output_chunk_makes_surfaces_add_it() {
    let mut document =
        with(stage(vec![point([0.0, 3.0, 3.0], 20.0, 9.0)]), json!({ "bloom": {}, "background": "#203040" }));
    document["materials"]["neon"] = json!({ "emissive": [30, 10, 3] });
    document["materials"]["unlit"] = json!({ "unlit": true, "diffuse": "#4080c0" });
    for (x, material) in [(0.5, "neon"), (1.5, "unlit")] {
        let object = with(block([x, 1.5, 1.0], [0.7; 3]), json!({ "material": material }));
        document["objects"].as_array_mut().unwrap().push(object);
    }
    for driver in ["A GPU with no fault", "llvmpipe"] {
        let [mut once, mut twice] = [(); 2].map(|()| Rig::new(192, 144));
        once.spy.set_driver_name(driver);
        twice.renderer.set_chunks(Chunks { output: "pixel.a *= 1.0;".into(), ..Chunks::default() }).unwrap();
        for tone_mapping in ["none", "soft", "neutral", "agx"] {
            let document = with(document.clone(), json!({ "toneMapping": tone_mapping }));
            let (picture, plain) =
                (once.shoot(&document), once.shoot(&with(document.clone(), json!({ "bloom": null }))));
            assert!(picture.differing(&plain, 20) > 300, "{tone_mapping}");
            // The two differ beside the neon, since their last blurs have different sizes.
            let expected = twice.shoot(&document);
            let (off_a_little, far_off) = (picture.differing(&expected, 2), picture.differing(&expected, 8));
            assert!(
                off_a_little < 192 * 144 / 100 && far_off == 0,
                "{tone_mapping} on {driver}: {off_a_little}, {far_off}"
            );
        }
    }
}

#[wasm_bindgen_test]
fn the_glow_of_a_thin_strip_or_a_glint_is_steady_as_the_camera_creeps() {
    let pixel = 16.0 * 25f64.to_radians().tan() / 128.0;
    let strip = |pixels: f64| {
        with(
            glowing([12.0, 4.0, 1.0], json!({})),
            json!({ "objects": [block([0.0; 3], [3.0, pixels * pixel, 0.001])] }),
        )
    };
    let glint = json!({
        "materials": { "m": { "diffuse": [0, 0, 0], "specular": [1, 1, 1], "shininess": 40 } },
        "objects": [sphere([0.0; 3], 0.3)],
        "lights": [sun([0.0, 0.0, 1.0], 60.0)],
    });
    let mut rig = Rig::on(Spy::new(128, 128, true));
    for document in [strip(0.5), strip(1.0), strip(3.0), with(glowing([0.0; 3], json!({})), glint)] {
        let glows = [0.1, 0.35, 0.6, 1.1, 1.6].map(|pixels| {
            let camera = camera([0.0, pixels * pixel, 8.0], [0.0, pixels * pixel, 0.0]);
            let picture = rig.shoot(&with(document.clone(), json!({ "camera": camera })));
            let far_rows = picture.bytes.chunks(4 * 128).enumerate().filter(|(row, _)| row.abs_diff(64) > 8);
            far_rows.flat_map(|(_, row)| row.chunks(4)).map(|pixel| linear(pixel[0])).sum::<f64>()
        });
        let (least, most) = (glows.into_iter().fold(f64::MAX, f64::min), glows.into_iter().fold(0.0, f64::max));
        assert!(least > 1.0 && least > 0.85 * most, "{glows:?}");
    }
}

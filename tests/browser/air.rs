//! Haze and bulbs.

use crate::reference::Reference;
use crate::rig::*;
use manylights::Image;
use serde_json::{Value, json};
use wasm_bindgen_test::wasm_bindgen_test;

fn hazy(lights: Vec<Value>) -> Value {
    with(stage(lights), json!({ "haze": { "density": 0.08, "anisotropy": 0.3 } }))
}

fn beam() -> Value {
    with(spot([-2.5, 4.0, -1.0], [-0.5, 0.0, 0.5], 15.0, 25.0), json!({ "intensity": 60 }))
}

#[wasm_bindgen_test]
fn haze_is_what_a_fine_march_finds() {
    let mut rig = Rig::new(80, 60);
    let shadowed = |light| with(light, json!({ "shadow": true }));
    let mut report = Vec::new();
    for (lights, eye) in [
        (vec![beam(), point([2.0, 2.0, -2.0], 7.0, 5.0)], [0.0, 3.0, 8.0]),
        (vec![with(beam(), json!({ "outerAngle": 85 }))], [0.0, 3.0, 8.0]),
        // From inside the beam, along it and then against it.
        (vec![beam()], [-2.2, 3.5, -0.8]),
        (vec![with(spot([0.0, 2.5, -5.0], [0.0, 3.0, 8.0], 10.0, 20.0), json!({ "range": 20 }))], [0.3, 3.0, 8.0]),
        (vec![shadowed(beam()), shadowed(point([2.0, 0.4, -0.5], 7.0, 5.0))], [0.0, 3.0, 8.0]),
        (vec![shadowed(sun([-1.0, 2.0, -3.0], 1.0))], [0.0, 3.0, 8.0]),
        (swarm(120, 14.0, 1), [0.0, 3.0, 8.0]),
    ] {
        let document = with(hazy(lights), json!({ "camera": camera(eye, [0.0, 1.0, 0.0]) }));
        let clear = rig.shoot(&with(document.clone(), json!({ "haze": null })));
        let reference = Reference::new(&document);
        report.push((reference.gaps(&rig.shoot(&document)), reference.gaps(&clear).mean));
    }
    assert!(report.iter().all(|(gaps, clear)| gaps.mean < 1.5 && gaps.worst < 20.0 && *clear > 3.0), "{report:.1?}");
}

#[wasm_bindgen_test]
fn in_a_large_picture_a_dark_post_before_a_beam_keeps_its_edges_and_glass_dims_only_what_is_behind() {
    let mut rig = Rig::new(240, 1080);
    let beam = |z: f64| with(spot([0.0, 6.0, z], [0.0, 0.0, z], 12.0, 14.0), json!({ "intensity": 200 }));
    let setting = json!({ "ambient": [0, 0, 0], "camera": camera([0.0, 2.0, 8.0], [0.0, 2.0, 0.0]), "objects": [] });
    let mut shoot = |z: f64, objects: Value| {
        let mut document = with(with(hazy(vec![beam(z)]), setting.clone()), json!({ "objects": objects }));
        document["materials"]["glass"] =
            json!({ "unlit": true, "diffuse": [0, 0, 0], "alphaMode": "blend", "opacity": 0.5 });
        let picture = rig.shoot(&document);
        Vec::from_iter((90..150).map(|x| picture.at(x, 540)[0]))
    };
    let (behind, before) = (shoot(-2.0, json!([])), shoot(3.0, json!([])));
    assert!(behind.iter().chain(&before).all(|&it| it > 60));
    let past_post = shoot(-2.0, json!([block([0.013, 2.0, 2.0], [0.04, 3.0, 0.01])]));
    assert!(past_post.iter().zip(&behind).all(|(&it, &open)| it <= 1 || it.abs_diff(open) <= 2), "{past_post:?}");
    assert!((7..=8).contains(&past_post.iter().filter(|&&it| it <= 1).count()));

    let pane =
        json!([with(floor(9.0), json!({ "rotation": [90, 0, 0], "position": [0, 2, 0.5], "material": "glass" }))]);
    assert!(shoot(-2.0, pane.clone()).iter().zip(&behind).all(|(&it, &open)| it.abs_diff(open / 2) <= 2));
    assert!(shoot(3.0, pane).iter().zip(&before).all(|(&it, &open)| it.abs_diff(open) <= 2));
}

#[wasm_bindgen_test]
fn clear_glass_changes_nothing_of_the_haze_behind_it() {
    let mut rig = Rig::new(160, 120);
    let mut document = with(
        hazy(vec![with(beam(), json!({ "intensity": 300 }))]),
        json!({ "camera": camera([0.0, 2.0, 8.0], [0.0, 1.0, 0.0]) }),
    );
    let open = rig.shoot(&document);
    document["materials"]["glass"] = json!({ "alphaMode": "blend", "opacity": 0 });
    let pane = with(floor(9.0), json!({ "rotation": [90, 0, 0], "position": [0, 2, 5], "material": "glass" }));
    document["objects"].as_array_mut().unwrap().push(pane);
    assert_eq!(rig.shoot(&document).differing(&open, 1), 0);
}

#[wasm_bindgen_test]
fn a_beam_carries_its_cookie_and_a_tube_glows_along_its_length() {
    let mut rig = Rig::new(65, 49);
    let setting = json!({ "camera": camera([0.0, 2.0, 8.0], [0.0, 2.0, 0.0]), "objects": [] });
    let lamp = with(spot([0.0, 6.0, 0.0], [0.0; 3], 25.0, 30.0), json!({ "intensity": 99, "cookie": "it" }));
    let image = Image::pixels(8, 1, [[255, 0, 0, 255].repeat(4), [0, 0, 255, 255].repeat(4)].concat());
    let picture = rig.shoot(&with(with(hazy(vec![lamp]), setting.clone()), json!({ "images": { "it": image } })));
    assert!(matches!((picture.at(24, 24), picture.at(40, 24)), ([60..=255, 0, 0, _], [0, 0, 60..=255, _])));

    let lamp = |x: f64, share: f64| point([x, 2.0, 0.0], 5.0, 9.0 * share);
    let tube = with(lamp(0.0, 1.0), json!({ "length": 6, "target": [1, 2, 0] }));
    let row = with(hazy((0..60).map(|at| lamp((f64::from(at) - 29.5) / 10.0, 1.0 / 60.0)).collect()), setting.clone());
    let gaps = Reference::new(&row).gaps(&rig.shoot(&with(hazy(vec![tube]), setting)));
    assert!(gaps.mean < 2.0, "{gaps:?}");
}

#[wasm_bindgen_test]
fn what_is_far_off_fades_into_the_background_and_a_beam_shows_over_the_page() {
    let mut rig = Rig::new(33, 33);
    let black = json!({ "materials": { "m": { "unlit": true, "diffuse": [0, 0, 0] } }, "objects": [block([0.0, 0.0, -10.5], [1.0; 3])] });
    let view = json!({ "camera": camera([0.0; 3], [0.0, 0.0, -1.0]), "background": [1, 1, 1] });
    let far_block = with(with(hazy(vec![]), black), view);
    let over_the_page = rig.shoot(&with(far_block.clone(), json!({ "background": null }))).centre();
    assert!(over_the_page[..3] == [0; 3] && (f32::from(over_the_page[3]) - 255.0 * (-0.8f32).exp()).abs() <= 1.0);
    let picture = rig.shoot(&far_block);
    let faded = manylights::Color::grey(1.0 - (-0.8f32).exp()).to_srgb()[0] * 255.0;
    assert!((f32::from(picture.centre()[0]) - faded).abs() <= 1.0 && picture.at(0, 0) == [255; 4]);
    let picture = rig.shoot(&with(hazy(vec![beam()]), json!({ "background": null, "objects": [] })));
    assert!(picture.at(32, 32) == [0; 4] && picture.bytes.chunks(4).any(|it| it[3] > 80));
    assert!(picture.bytes.chunks(4).all(|it| it[3] == it[0].max(it[1]).max(it[2])));
}

pub fn glowing(emissive: [f64; 3], bloom: Value) -> Value {
    let setting = json!({
        "camera": camera([0.0, 0.0, 8.0], [0.0; 3]),
        "materials": { "m": { "diffuse": [0, 0, 0], "emissive": emissive } },
        "objects": [with(block([0.0; 3], [1.0; 3]), json!({ "rotation": [0, 0, 20] }))],
    });
    with(with(stage(vec![]), setting), json!({ "bloom": bloom }))
}

#[wasm_bindgen_test]
fn a_bulb_has_its_lamps_size_and_colour_and_hides_behind_things() {
    let mut rig = Rig::new(128, 128);
    let lamp = with(
        point([0.0; 3], 9.0, 50.0),
        json!({ "bulb": true, "radius": 0.5, "color": [1, 0.216, 0], "target": [1, 0, 0] }),
    );
    let setting = with(glowing([0.0; 3], json!(null)), json!({ "objects": [], "lights": [lamp] }));
    let (ball, per_metre) = (rig.shoot(&setting), 64.0 / (8.0 * 25f64.to_radians().tan()));
    let area = |picture: &Picture| {
        picture.bytes.chunks(4).map(|it| f64::from(it[0]) / 255.0).sum::<f64>() / per_metre / per_metre
    };
    assert!(ball.centre() == [255, 128, 0, 255] && (area(&ball) - 0.785).abs() < 0.04, "{}", area(&ball));
    let tube = rig.shoot(&with(setting.clone(), json!({ "lights": [with(lamp, json!({ "length": 3 }))] })));
    assert!((area(&tube) - 3.785).abs() < 0.2, "{}", area(&tube));
    assert_eq!(rig.shoot(&with(setting, json!({ "objects": [block([0.0, 0.0, 2.0], [2.0, 2.0, 0.1])] }))).lit(), 0.0);
}

#[wasm_bindgen_test]
fn a_bulb_lies_at_its_true_depth_and_stays_bright_in_haze() {
    let mut rig = Rig::new(33, 33);
    let bulb =
        |z: f64, color| with(point([0.0, 0.0, z], 9.0, 50.0), json!({ "bulb": true, "radius": 0.5, "color": color }));
    let (red, green) = (bulb(4.0, [1, 0, 0]), bulb(0.0, [0, 1, 0]));
    let glass = json!({ "m": { "unlit": true, "diffuse": [0, 0, 1], "alphaMode": "blend", "opacity": 0.9 } });
    for changes in [
        json!({ "lights": [red, green] }),
        json!({ "lights": [green, red] }),
        json!({ "lights": [red], "materials": glass, "objects": [block([0.0; 3], [9.0, 9.0, 0.1])] }),
        json!({ "lights": [bulb(-20.0, [1, 0, 0])], "haze": { "density": 0.05, "color": [0, 0, 0] } }),
    ] {
        let empty = with(glowing([0.0; 3], json!(null)), json!({ "objects": [] }));
        assert_eq!(rig.shoot(&with(empty, changes.clone())).centre(), [255, 0, 0, 255], "{changes}");
    }
    let wall = json!({ "objects": [block([0.0, 0.0, 4.53], [30.0, 30.0, 0.02])], "lights": [red], "camera": camera([3.0, 0.0, 7.0], [0.0, 0.0, 4.0]) });
    assert_eq!(rig.shoot(&with(glowing([0.0; 3], json!(null)), wall)).lit(), 0.0);
}

#[wasm_bindgen_test]
fn without_float_targets_the_picture_is_much_the_same_and_the_stats_say_so() {
    let document = with(
        hazy(vec![beam(), point([2.0, 2.0, -2.0], 7.0, 5.0)]),
        json!({ "bloom": {}, "sky": { "intensity": 0.05 } }),
    );
    let (mut full, mut poor) = (Rig::new(96, 72), Rig::new(96, 72));
    poor.spy.set_has_float_targets(false);
    assert!(poor.shoot(&document).differing(&full.shoot(&document), 12) < 200);
    assert!(
        full.renderer.stats().degraded.is_none()
            && poor.renderer.stats().degraded.is_some_and(|it| it.contains("float"))
    );
}

#[wasm_bindgen_test]
fn switching_haze_and_bloom_off_frees_their_targets_and_no_light_compiles_anything() {
    let mut rig = Rig::new(32, 24);
    let air = |lights| with(hazy(lights), json!({ "bloom": {} }));
    rig.shoot(&air(swarm(3, 14.0, 1)));
    rig.renderer.warm_up().unwrap();
    rig.spy.take("linkProgram");
    [0, 20, 200].into_iter().for_each(|count| drop(rig.shoot(&air(swarm(count, 14.0, 1)))));
    assert_eq!(rig.spy.take("linkProgram"), 0);
    rig.check(&stage(swarm(200, 14.0, 1)));
    let live = rig.spy.live();
    rig.shoot(&air(swarm(200, 14.0, 1)));
    assert!(rig.spy.live() > live);
    rig.check(&stage(swarm(200, 14.0, 1)));
    assert_eq!(rig.spy.live(), live);
}

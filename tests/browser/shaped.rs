//! Lights with a size, a cookie or a profile.

use crate::reference::Reference;
use crate::rig::*;
use manylights::Image;
use manylights::glam::DVec3;
use serde_json::{Value, json};
use wasm_bindgen_test::wasm_bindgen_test;

/// Points that share a sized light's intensity, spread evenly over its surface.
fn as_points(light: &Value, count: u32) -> Vec<Value> {
    let vector =
        |key: &str| DVec3::from_array(std::array::from_fn(|axis| light[key][axis].as_f64().unwrap_or_default()));
    let number = |key: &str| light[key].as_f64().unwrap_or_default();
    let (position, axis) = (vector("position"), (vector("target") - vector("position")).normalize());
    let is_sun = light["type"] == "directional";
    let radius = if is_sun { number("radius").to_radians().tan() * position.length() } else { number("radius") };
    let point = |at: u32| {
        let (share, turn) = ((f64::from(at) + 0.5) / f64::from(count), f64::from(at) * 2.399_963);
        // A glowing ball looks like an even disc, here the one that faces the origin.
        let (right, up) = position.normalize().any_orthonormal_pair();
        let aside = (right * turn.cos() + up * turn.sin()) * radius * (f64::from(at) * 0.754_878).fract().sqrt();
        let position = position + aside + axis * number("length") * (share - 0.5);
        with(
            light.clone(),
            json!({ "position": position.to_array(), "intensity": number("intensity") / f64::from(count) }),
        )
    };
    (0..count).map(point).collect()
}

fn sized_lights() -> [Value; 4] {
    [
        with(point([-2.0, 3.0, -3.0], 20.0, 9.0), json!({ "radius": 0.7 })),
        with(point([0.0, 2.5, -3.0], 20.0, 7.0), json!({ "length": 3, "radius": 0.03, "target": [9, 2.5, -3] })),
        with(
            point([0.5, 0.2, 2.5], 6.0, 1.0),
            json!({ "length": 5, "target": [9, 0.2, 0], "attenuation": [1, 0, 0.5] }),
        ),
        with(sun([-2.0, 3.0, -3.0], 0.8), json!({ "radius": 5 })),
    ]
}

#[wasm_bindgen_test]
fn a_sized_light_is_near_the_mean_of_many_points() {
    let mut rig = Rig::new(80, 60);
    let glossy =
        json!({ "diffuse": [0.3, 0.3, 0.3], "specular": [0.8, 0.8, 0.8], "shininess": 600, "emissive": [0, 0, 0] });
    let physical =
        json!({ "shading": "metallic-roughness", "diffuse": [0.3, 0.3, 0.3], "metallic": 0, "roughness": 0.25 });
    let mut report = Vec::new();
    for (light, material) in sized_lights().iter().flat_map(|light| [(light, &glossy), (light, &physical)]) {
        let setting = json!({ "ambient": [0, 0, 0], "objects": [floor(14.0)], "materials": { "m": material } });
        let points = with(stage(as_points(light, 200)), setting.clone());
        let [sized, bare] = [light.clone(), with(light.clone(), json!({ "radius": 0, "length": 0 }))]
            .map(|light| Reference::new(&points).gaps(&rig.shoot(&with(stage(vec![light]), setting.clone()))));
        report.push((sized, bare));
    }
    assert!(
        report.iter().all(|(sized, bare)| sized.mean < 2.0 && sized.worst < 20.0 && sized.mean < bare.mean + 0.05),
        "{report:.1?}"
    );
}

#[wasm_bindgen_test]
fn a_sized_lights_shadow_is_near_that_of_many_points() {
    let mut rig = Rig::new(120, 90);
    let objects = [floor(14.0), block([0.0, 0.75, 0.0], [0.6, 1.5, 0.6]), block([2.5, 1.2, 0.0], [1.2, 0.05, 1.2])];
    let setting = json!({ "objects": objects, "camera": camera([1.0, 7.0, 5.0], [1.0, 0.0, 1.2]) });
    let mut report = Vec::new();
    for light in sized_lights().into_iter().filter(|light| light["position"][1] != 0.2) {
        let light = with(light, json!({ "shadow": true }));
        let points = with(stage(as_points(&light, 100)), setting.clone());
        let [soft, hard] = [light.clone(), with(light, json!({ "radius": 0, "length": 0 }))]
            .map(|light| Reference::new(&points).gaps(&rig.shoot(&with(stage(vec![light]), setting.clone()))));
        report.push((soft, hard));
    }
    assert!(report.iter().all(|(soft, hard)| soft.mean < 0.7 * hard.mean && soft.mean < 2.0), "{report:.1?}");
}

#[wasm_bindgen_test]
fn a_thick_caster_close_to_a_large_lamp_keeps_its_full_shadow() {
    let mut rig = Rig::new(80, 60);
    let setting = json!({ "objects": [floor(14.0), sphere([0.0, 1.0, 0.0], 1.0)], "camera": camera([0.0, 4.0, 6.0], [0.0, 0.0, 0.8]) });
    for size in [json!({ "length": 1.5 }), json!({ "length": 4 }), json!({ "radius": 0.7 })] {
        let light =
            with(with(point([0.0, 3.0, -1.0], 20.0, 7.0), json!({ "target": [1, 3, -1], "shadow": true })), size);
        let picture = rig.shoot(&with(stage(vec![light.clone()]), setting.clone()));
        let gaps = Reference::new(&with(stage(as_points(&light, 60)), setting.clone())).gaps(&picture);
        assert!(picture.centre()[0] < 30 && gaps.mean < 4.0, "{light}: {:?}, {gaps:?}", picture.centre());
    }
}

#[wasm_bindgen_test]
fn a_lamp_stays_finite_up_close_and_its_own_fitting_does_not_block_it() {
    let mut rig = Rig::new(48, 36);
    let lamp = with(point([0.0, 0.001, 0.0], 9.0, 0.02), json!({ "radius": 0.2 }));
    let close = json!({ "objects": [floor(9.0)], "camera": camera([0.0, 0.5, 0.1], [0.0; 3]) });
    assert!((40..230).contains(&rig.shoot(&with(stage(vec![lamp]), close)).centre()[0]));
    for (size, fitting) in
        [(json!({ "radius": 0.2 }), [0.2; 3]), (json!({ "radius": 0.1, "length": 2 }), [2.0, 0.1, 0.1])]
    {
        let lamp = with(with(point([0.0, 9.0, 0.0], 30.0, 40.0), json!({ "target": [1, 9, 0] })), size);
        let open = with(stage(vec![lamp.clone()]), json!({ "objects": [floor(9.0), block([0.0, 9.0, 0.0], fitting)] }));
        let shadowed = with(open.clone(), json!({ "lights": [with(lamp, json!({ "shadow": true }))] }));
        assert_eq!(rig.shoot(&shadowed).differing(&rig.shoot(&open), 2), 0);
    }
}

#[wasm_bindgen_test]
fn culling_drops_no_part_of_a_tube() {
    let mut rig = Rig::new(96, 72);
    let tube = |x: f64| with(point([x, 0.3, 0.0], 1.0, 0.5), json!({ "length": 9, "target": [x + 1.0, 0.3, 3] }));
    let tubes = [-3.0, 0.0, 3.0].map(tube);
    let few = rig.shoot(&stage(tubes.into()));
    for count in [20, 200] {
        let dark = swarm(count, 14.0, 1).into_iter().map(|light| with(light, json!({ "intensity": 0 })));
        assert_eq!(rig.shoot(&stage(dark.chain([-3.0, 0.0, 3.0].map(tube)).collect())).differing(&few, 1), 0);
    }
}

/// A white wall at z = 0, whose square of 2 m fills the picture.
fn wall(lights: Vec<Value>, assets: Value) -> Value {
    let setting = json!({
        "camera": with(camera([0.0, 0.0, 1.0], [0.0; 3]), json!({ "fovY": 90 })),
        "ambient": [0, 0, 0],
        "materials": { "m": { "diffuse": [1, 1, 1], "specular": [0, 0, 0] } },
        "objects": [with(floor(9.0), json!({ "rotation": [90, 0, 0] }))],
    });
    with(with(stage(lights), setting), assets)
}

#[wasm_bindgen_test]
fn a_cookie_is_thrown_upright_across_the_outer_cone_and_turns_and_mirrors_with_its_group() {
    let mut rig = Rig::new(32, 32);
    let quarters = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [0, 0, 0, 0]];
    let image =
        Image::pixels(1200, 600, (0..720_000).flat_map(|at| quarters[at / 360_000 * 2 + at % 1200 / 600]).collect());
    let turned = json!({ "rotation": [0, 0, 90] });
    for (own, group, from_top_left) in [
        (json!({}), json!({}), [0, 1, 2, 3]),
        (json!({ "roll": 90 }), json!({}), [1, 3, 0, 2]),
        (json!({}), turned.clone(), [1, 3, 0, 2]),
        (json!({ "roll": 90 }), turned, [3, 2, 1, 0]),
        (json!({ "mirrored": true }), json!({}), [1, 0, 3, 2]),
        (json!({}), json!({ "scale": [-1, 1, 1] }), [1, 0, 3, 2]),
        (json!({ "roll": 90 }), json!({ "scale": [1, -1, 1] }), [0, 2, 1, 3]),
    ] {
        let lamp = with(spot([0.0, 0.0, 1.0], [0.0; 3], 44.0, 45.0), json!({ "cookie": "it", "group": "g" }));
        let picture = rig.shoot(&wall(
            vec![with(lamp, own.clone())],
            json!({ "images": { "it": image }, "groups": { "g": group } }),
        ));
        let seen = [(7, 24), (24, 24), (7, 7), (24, 7)].map(|(x, y)| picture.at(x, y));
        // What is transparent lets all light through.
        assert_eq!(
            seen,
            from_top_left.map(|quarter| if quarter == 3 { [255; 4] } else { quarters[quarter] }),
            "{own}, {group}"
        );
    }
}

#[wasm_bindgen_test]
fn the_colour_of_a_cookies_clear_parts_never_shows() {
    let stripes = Image::pixels(1024, 1, [255, 255, 0, 255, 0, 0, 0, 0].repeat(512));
    let lamp = with(spot([0.0, 0.0, 1.0], [0.0; 3], 44.0, 45.0), json!({ "cookie": "it", "intensity": 1 }));
    let [red, green, blue, _] =
        Rig::new(33, 33).shoot(&wall(vec![lamp], json!({ "images": { "it": stripes } }))).centre();
    // Half of the blue, in sRGB.
    assert!(red >= 254 && green >= 254 && blue.abs_diff(188) <= 2, "{red} {green} {blue}");
}

#[wasm_bindgen_test]
fn each_of_256_spots_throws_its_own_image_and_a_new_one_shows() {
    let mut rig = Rig::new(64, 64);
    let color = |number: usize| [(number % 16 * 17) as u8, (number / 16 * 17) as u8, 99, 255];
    let spot = |number: usize| {
        let [x, y] = [number % 16, number / 16].map(|step| (step as f64 + 0.375) / 8.0 - 1.0);
        with(spot([x, y, 1.0], [x, y, 0.0], 2.0, 3.0), json!({ "cookie": number.to_string(), "intensity": 1 }))
    };
    let images = Value::from_iter((0..256).map(|it| (it.to_string(), json!(Image::pixels(1, 1, color(it).into())))));
    let mut scene = scene(&wall((0..256).map(spot).collect(), json!({ "images": images })));
    let picture = rig.draw(&scene);
    for number in 0..256 {
        let seen = picture.at(number % 16 * 4 + 1, number / 16 * 4 + 1);
        assert!((0..3).all(|channel| seen[channel].abs_diff(color(number)[channel]) <= 1), "{seen:?} for {number}");
    }
    scene.set_image("0", Image::pixels(1, 1, vec![255; 4])).unwrap();
    let changed = rig.draw(&scene);
    assert_eq!((changed.at(1, 1), changed.at(5, 1)), ([255; 4], picture.at(5, 1)));
}

#[wasm_bindgen_test]
fn the_candela_on_a_wall_are_the_files() {
    // A narrow beam with a faint, lopsided skirt, dimmed to 0.8 when it is turned on its side.
    let candela = |vertical: f64, horizontal: f64| {
        900.0 * (-vertical * vertical / 90.0).exp() + vertical * (1.5 + horizontal.to_radians().sin()) / 9.0
    };
    let (verticals, horizontals) = ((0..=180).map(|it| f64::from(it) / 2.0), (0..=36).map(|it| f64::from(it) * 10.0));
    let values = horizontals.clone().flat_map(|round| verticals.clone().map(move |down| candela(down, round)));
    let table: Vec<_> = verticals.clone().chain(horizontals).chain(values).map(|it| it.to_string()).collect();
    let ies =
        format!("IESNA:LM-63-2002\nTILT=INCLUDE\n1 2 0 180 1 0.6\n1 -1 1 181 37 1 2 0 0 0\n1 1 9\n{}", table.join(" "));
    let mut rig = Rig::new(64, 64);
    let lamp = with(
        point([0.0, 0.0, 1.0], 1000.0, 900.0 / std::f64::consts::PI),
        json!({ "target": [0, 0, 0], "profile": "it" }),
    );
    let mut checked = 0;
    for exposure in [0.004, 0.06, 1.0] {
        let picture = rig.shoot(&wall(vec![lamp.clone()], json!({ "profiles": { "it": ies }, "exposure": exposure })));
        for (x, y) in (0..64)
            .flat_map(|x| (0..64).map(move |y| (x, y)))
            .filter(|&(x, y)| (90..255).contains(&picture.at(x, y)[0]))
        {
            let to_wall = DVec3::new((x as f64 + 0.5) / 32.0 - 1.0, (y as f64 + 0.5) / 32.0 - 1.0, -1.0);
            let lux =
                std::f64::consts::PI * f64::from(manylights::Color::srgb(picture.at(x, y)[0].into()).0[2]) / exposure;
            let wanted = 0.8
                * candela(to_wall.angle_between(DVec3::NEG_Z).to_degrees(), to_wall.y.atan2(to_wall.x).to_degrees());
            assert!((lux * to_wall.length().powi(3) / wanted - 1.0).abs() < 0.05, "at {x}, {y}");
            checked += 1;
        }
    }
    assert!(checked > 2900, "only {checked} pixels were in range");
}

//! A designer's units, held to sums done by hand.

use super::{field, opening, studio};
use crate::studio::Studio;
use crate::studio::fields::as_typed;
use manylights::Color;

/// Over a floor, and `height` above it. The group doubles what is in it.
fn lamp(kind: &str, height: f32) -> Studio {
    let light =
        format!(r##"{{"type":"{kind}","position":[0,{},0],"range":4,"color":"#ffc080","group":"G"}}"##, height / 2.0);
    studio(&format!(r#"{{"version":2,"groups":{{"G":{{"scale":2}}}},"lights":[{light}]}}"#))
}

fn enter(studio: &mut Studio, key: &str, value: f32) {
    studio.enter(&field(key), [value; 3]).unwrap();
    assert_eq!(studio.read(&field(key)), Some([value; 3]), "{key} reads as it was typed");
}

fn assert_lux(studio: &Studio, x: f32, expected: f32) {
    let lux = studio.scene().illuminance([x, 0.0, 0.0], [0.0, 1.0, 0.0]);
    assert!((lux / expected - 1.0).abs() < 0.005, "{lux} lx, not {expected}");
}

#[test]
fn candela_and_lumens_give_the_lux_of_the_inverse_square() {
    let mut studio = lamp("point", 2.0);
    let before = studio.scene().illuminance([0.0; 3], [0.0, 1.0, 0.0]);
    studio.set("light.unit", "1").unwrap();
    assert_lux(&studio, 0.0, before);
    enter(&mut studio, "light.candela", 1000.0);
    assert_lux(&studio, 0.0, 1000.0 / 4.0);
    // 2.5 m away, at a slant whose cosine is 0.8.
    assert_lux(&studio, 1.5, 1000.0 * 0.8 / 6.25);
    enter(&mut studio, "light.temperature", 2700.0);
    assert_lux(&studio, 0.0, 250.0);

    studio.set("light.unit", "2").unwrap();
    assert_eq!(studio.read(&field("light.lumens")), Some([12_566.0; 3]), "4π steradians");
    studio.set("light.type", "2").unwrap();
    enter(&mut studio, "light.outerAngle", 60.0);
    enter(&mut studio, "light.innerAngle", 60.0);
    enter(&mut studio, "light.lumens", 3141.6);
    assert_lux(&studio, 0.0, 250.0);
}

#[test]
fn a_spots_lumens_are_all_the_light_that_lands() {
    let mut studio = lamp("spot", 2.0);
    studio.set("light.unit", "2").unwrap();
    enter(&mut studio, "light.lumens", 800.0);
    let ring =
        |radius: f32| studio.scene().illuminance([radius, 0.0, 0.0], [0.0, 1.0, 0.0]) * std::f32::consts::TAU * radius;
    let landed: f32 = (0..200u8).map(|step| ring((f32::from(step) + 0.5) / 100.0) / 100.0).sum();
    assert!((landed - 800.0).abs() < 4.0, "{landed}");
}

#[test]
fn a_sun_is_in_lux_and_exposure_in_stops() {
    let mut studio = lamp("directional", 2.0);
    studio.set("light.sunUnit", "3").unwrap();
    enter(&mut studio, "light.lux", 100_000.0);
    assert_lux(&studio, 5.0, 100_000.0);
    enter(&mut studio, "environment.stops", -2.0);
    assert_eq!(studio.scene().environment().exposure, 0.25);
    enter(&mut studio, "environment.stops", -13.3);
}

#[test]
fn kelvin_gives_the_colours_of_a_hot_body() {
    let mut studio = opening();
    // Illuminant A, at x = 0.4476 and y = 0.4074, and a little pinker than sRGB's white.
    for (kelvin, expected) in [(2856.0, [1.0, 0.448, 0.127]), (6504.0, [1.0, 0.945, 0.993])] {
        enter(&mut studio, "light.temperature", kelvin);
        let Color(color) = studio.light().unwrap().1.color;
        assert!((0..3).all(|channel| (color[channel] - expected[channel]).abs() < 0.01), "{color:?}");
    }
    [1000.0, 1700.0, 15_000.0].into_iter().for_each(|kelvin| enter(&mut studio, "light.temperature", kelvin));
    studio.enter(&field("light.color"), [1.0; 3]).unwrap();
    assert!((6300.0..7000.0).contains(&studio.read(&field("light.temperature")).unwrap()[0]));
    studio.enter(&field("light.color"), [0.0, 1.0, 0.0]).unwrap();
    assert!(studio.read(&field("light.temperature")).unwrap()[0].is_nan());
    assert!(studio.enter(&field("light.temperature"), [20.0; 3]).is_err());
}

#[test]
fn a_typed_number_stays_and_a_dragged_one_is_rounded() {
    assert_eq!([1.125, 1234.56, 0.000_125, 1.234_567_9].map(as_typed), [1.125, 1234.56, 0.000_125, 1.23]);
}

#[test]
fn a_blackout_does_not_make_new_lights_blinding() {
    let mut studio = opening();
    enter(&mut studio, "environment.exposure", 0.0);
    studio.scatter(20).unwrap();
    assert!(studio.scene().lights().values().all(|light| light.intensity < 10.0));
}

//! A town at night, with thousands of lamps.

use super::kit::{Dice, Dress, paint, point, set, spot, sun, thing};
use manylights::glam::Vec3;
use manylights::{Color, Document, Image, Light, Material, Object, Shape, TextureMap};

const BLOCKS: i32 = 24;
/// From one street to the next.
const PITCH: f32 = 10.0;
const STOREYS: [u32; 5] = [2, 3, 5, 8, 13];
const WINDOWS: u32 = 16;
/// Signs, trees and cars are only on the blocks this near the middle, where they can be seen.
const DETAILED: f32 = 42.0;
const PARK: Vec3 = Vec3::new(-10.0, 0.0, 10.0);

pub fn town() -> Document {
    let mut scene = set([1.6, 10.5, 29.0], [-3.0, 2.6, 0.0], 42.0, 0x080c16, 0x20242f);
    scene.air(0.016, 0.5);
    scene.images.insert("Windows".into(), windows(&mut Dice(7)).into());
    scene.material("Asphalt", paint(0x606066, 0.25, 40.0));
    scene.material("Paving", paint(0xa09c96, 0.02, 10.0));
    scene.material("Roof", paint(0x8088a0, 0.1, 16.0));
    scene.material("Lacquer", paint(0xffffff, 0.8, 90.0));
    for storeys in STOREYS {
        let scale = [4.0, storeys as f32].map(|windows| windows / WINDOWS as f32);
        let offset = [storeys as f32 * 3.0 / WINDOWS as f32, 0.0];
        let map = |image| Some(TextureMap { scale, offset, ..TextureMap::new(image) });
        let (emissive, emissive_map, diffuse_map) = (Color::grey(1.5), map("Windows"), map("Wall"));
        let wall = Material { emissive, emissive_map, diffuse_map, ..paint(0xc0b8b0, 0.05, 10.0) };
        scene.material(&format!("{storeys} storeys"), wall);
    }
    scene.images.insert("Wall".into(), facade(&|_| [60, 70, 85], [255; 3]).into());
    scene.put(thing("Ground", Shape::plane(600.0, 600.0), "Asphalt", [0.0; 3]));
    scene.lights.push(sun("Moon", 0x9ab4ff, 0.19, [45.0, 32.0, 14.0]));
    for (from, to) in [([-24.0, 0.5, -20.0], [-12.0, 40.0, -26.0]), ([0.0, 0.5, -30.0], [-14.0, 40.0, -34.0])] {
        let searchlight = spot("Searchlight", 0xcfe4ff, 90.0, from, to, 2.6);
        scene.moving(Light { shadow: false, ..searchlight });
    }
    for number in 0..BLOCKS * BLOCKS {
        let [column, row] = [number % BLOCKS, number / BLOCKS].map(|step| step - BLOCKS / 2);
        block(&mut scene, &mut Dice(977 * number as u32), Vec3::new(column as f32, 0.0, row as f32 - 6.0) * PITCH);
    }
    scene
}

/// From the crossing at its `corner`.
fn block(scene: &mut Document, dice: &mut Dice, corner: Vec3) {
    let at = |x: f32, y: f32, z: f32| corner + Vec3::new(x, y, z);
    let downtown = (-corner.distance_squared(Vec3::new(-14.0, 0.0, -22.0)) / 700.0).exp();
    let is_near = corner.length() < DETAILED;
    scene.block("", "Paving", [7.8, 0.1, 7.8], at(5.0, 0.0, 5.0).into());
    for (x, z) in [(3.4, 3.4), (6.6, 3.4), (3.4, 6.6), (6.6, 6.6)] {
        let class = dice.roll().powi(2) * (2.2 + 3.6 * downtown) + downtown;
        // The houses before the camera are low.
        let class = if corner.z >= 0.0 { class.min(1.0) } else { class };
        if dice.roll() > 0.14 && corner != PARK {
            house(scene, dice, STOREYS[(class as usize).min(4)], at(x, 0.0, z), is_near);
        } else if is_near {
            tree(scene, dice, at(x, 0.0, z));
        }
    }
    // Three on each street, on alternate sides, and one over the crossing.
    for (x, z) in [(0.0, 0.0), (2.5, 0.9), (5.0, -0.9), (7.5, 0.9), (0.9, 2.5), (-0.9, 5.0), (0.9, 7.5)] {
        let (top, color) = (at(x, 1.35, z), if x == z { 0xd8e8ff } else { 0xffb060 });
        let lamp = spot("Street lamp", color, 17.0, top.into(), top.with_y(0.0).into(), 80.0);
        scene.lights.push(Light { shadow: false, inner_angle: Some(0.0), radius: 0.06, bulb: true, ..lamp });
        if is_near && x != z {
            let kerb = at(x, 0.0, z) + Vec3::new(x % 2.5, 0.0, z % 2.5) * 0.25;
            scene.block("", "Roof", [0.04, 1.4, 0.04], kerb.with_y(0.7).into());
        }
    }
    if is_near {
        for along in [2.0, 3.5, 5.0, 6.5, 8.0] {
            scene.block("", "Lacquer", [0.05, 0.01, 0.6], at(0.0, 0.0, along).into());
            scene.block("", "Lacquer", [0.6, 0.01, 0.05], at(along, 0.0, 0.0).into());
        }
        for way in [Vec3::X, Vec3::Z, Vec3::NEG_Z] {
            let place = corner + way.abs() * (2.0 + 6.0 * dice.roll()) + way.cross(Vec3::Y) * 0.45;
            car(scene, dice, place, way);
        }
    }
}

fn house(scene: &mut Document, dice: &mut Dice, storeys: u32, foot: Vec3, is_near: bool) {
    let (height, wall) = (storeys as f32 * 0.85, format!("{storeys} storeys"));
    let walls = scene.block("", &wall, [2.9, height, 2.9], foot.with_y(height / 2.0).into());
    walls.face_materials = [&wall, &wall, "Roof"].map(Into::into).into();
    walls.rotation[1] = dice.among(&[0.0, 180.0]);
    walls.tint = Color::srgb(dice.among(&[0xffffff, 0xffe0c8, 0xf0c8b0, 0xd8e0f0]));
    if !is_near {
        return;
    }
    if storeys == STOREYS[0] {
        let gable = scene.block("", "Paving", [2.14, 2.14, 2.88], foot.with_y(height).into());
        (gable.rotation, gable.tint) = ([0.0, 0.0, 45.0], Color::srgb(dice.among(&[0xffb098, 0xe09888, 0xb0b8c8])));
        scene.block("", "Paving", [0.25, 1.0, 0.4], (foot + Vec3::new(0.5, height + 1.1, 0.6)).into());
        return;
    }
    scene.block("", "Roof", [3.04, 0.12, 3.04], foot.with_y(height).into());
    for size in [[0.9, 0.7, 0.7], [0.4, 0.4, 0.6]] {
        let place = foot + Vec3::new(1.6 * dice.roll() - 0.8, height + 0.1, 1.6 * dice.roll() - 0.8);
        scene.block("", "Roof", size, place.into());
    }
    if dice.roll() < 0.07 * storeys as f32 - 0.14 {
        let (place, length) = (foot + Vec3::new(1.6, 0.62 * height, 1.6), 0.5 * height);
        let sign = point("Neon", [0xff2f92, 0x19d3ff, 0xff6a30][scene.lights.len() % 3], 7.0, place.into(), 3.0);
        scene.lights.push(Light { target: place.with_y(0.0).into(), length, radius: 0.04, bulb: true, ..sign });
    }
}

fn tree(scene: &mut Document, dice: &mut Dice, foot: Vec3) {
    scene.block("", "Paving", [2.8, 0.16, 2.8], foot.into()).tint = Color::srgb(0x70a058);
    scene.rod("", "Asphalt", 0.07, foot, foot.with_y(1.2));
    scene.lights.push(point("Uplight", 0xfff0c0, 4.0, (foot + Vec3::new(0.6, 0.6, 0.9)).into(), 2.4));
    for _ in 0..70 {
        let way = Vec3::new(dice.roll(), dice.roll(), dice.roll()) - 0.5;
        let place = foot.with_y(1.3) + way.normalize_or_zero() * (0.3 + 0.5 * dice.roll());
        let crown = Shape::Sphere { radius: 0.1 + 0.13 * dice.roll(), segments: 5, rings: 3 };
        scene.put(Object { tint: Color::srgb(0x78b068), ..thing("", crown, "Paving", place.into()) });
    }
}

fn car(scene: &mut Document, dice: &mut Dice, place: Vec3, way: Vec3) {
    let color = dice.among(&[0xc02820, 0xe8e8e8, 0x2858a8, 0xf0b820]);
    for (color, length, y) in [(color, 1.0, 0.16), (0x202830, 0.5, 0.3)] {
        let size = (way.abs() * (length - 0.42) + 0.42).with_y(0.18);
        scene.block("", "Lacquer", size.into(), place.with_y(y).into()).tint = Color::srgb(color);
    }
    let (nose, tail) = (place.with_y(0.18) + way * 0.52, place.with_y(0.2) - way * 0.52);
    let beam = spot("Headlights", 0xfff4e0, 14.0, nose.into(), (place + way * 2.5).into(), 26.0);
    scene.lights.push(Light { shadow: false, radius: 0.04, bulb: true, ..beam });
    scene.lights.push(Light { radius: 0.04, bulb: true, ..point("Tail light", 0xff1808, 2.0, tail.into(), 0.9) });
}

fn windows(dice: &mut Dice) -> Image {
    let lights = [
        [255, 205, 130],
        [255, 226, 180],
        [150, 190, 235],
        [120, 85, 50],
        [0; 3],
        [0; 3],
        [0; 3],
        [0; 3],
        [0; 3],
        [0; 3],
    ];
    let panes: Vec<[u8; 3]> = (0..WINDOWS * WINDOWS).map(|_| dice.among(&lights)).collect();
    facade(&|window| panes[window], [0; 3])
}

/// Sixteen pixels by sixteen for each window and the wall round it.
fn facade(pane: &dyn Fn(usize) -> [u8; 3], wall: [u8; 3]) -> Image {
    let side = 16 * WINDOWS;
    let pixel = |at: u32| {
        let (x, y) = (at % side, at / side);
        let is_glass = matches!((x % 16, y % 16), (4..=7 | 9..=12, 4..=6 | 8..=11));
        let [r, g, b] = if is_glass { pane((y / 16 * WINDOWS + x / 16) as usize) } else { wall };
        [r, g, b, 255]
    };
    Image::pixels(side, side, (0..side * side).flat_map(pixel).collect())
}

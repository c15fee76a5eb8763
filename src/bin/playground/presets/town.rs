//! A town at night, with thousands of lamps.

use super::kit::{Dice, Dress, paint, point, set, sun, thing};
use manylights::scene::Filter;
use manylights::{Color, Document, Image, Light, Material, Object, Shape, TextureMap};

const BLOCKS: i32 = 24;
/// From one street to the next.
const PITCH: f32 = 10.0;
const STOREYS: [u32; 5] = [2, 3, 5, 9, 15];
const WINDOWS: u32 = 16;

pub fn town() -> Document {
    let mut scene = set([12.0, 27.0, 46.0], [-4.0, 0.0, 0.0], 46.0, 0x070a14, 0x141828);
    let dice = &mut Dice(7);
    scene.images.insert("Windows".into(), windows(dice).into());
    scene.material("Asphalt", paint(0x85858a, 0.1, 30.0));
    scene.material("Roof", paint(0x6b7284, 0.05, 10.0));
    for storeys in STOREYS {
        let scale = [4.0, storeys as f32].map(|windows| windows / WINDOWS as f32);
        let offset = [storeys as f32 * 3.0 / WINDOWS as f32, 0.0];
        let emissive_map = Some(TextureMap { scale, offset, filter: Filter::Nearest, ..TextureMap::new("Windows") });
        let wall = Material { emissive: Color::grey(0.8), emissive_map, ..paint(0xa9a49e, 0.05, 10.0) };
        scene.material(&format!("{storeys} storeys"), wall);
    }
    scene.objects.push(thing("Ground", Shape::plane(260.0, 260.0), "Asphalt", [0.0; 3]));
    scene.lights.push(Light { shadow: false, ..sun("Moon", 0x7d96ff, 0.13, [-30.0, 45.0, 12.0]) });
    for block in 0..BLOCKS * BLOCKS {
        let [column, row] = [block % BLOCKS, block / BLOCKS].map(|step| step - BLOCKS / 2);
        let (x, z) = (column as f32 * PITCH, row as f32 * PITCH);
        let downtown = (-((x + 12.0).powi(2) + (z + 14.0).powi(2)) / 900.0).exp();
        for (dx, dz) in [(3.4, 3.4), (6.6, 3.4), (3.4, 6.6), (6.6, 6.6)] {
            let class = dice.roll().powi(2) * (2.2 + 3.6 * downtown);
            if dice.roll() > 0.12 {
                scene.objects.push(house(STOREYS[(class as usize).min(4)], x + dx, z + dz));
            }
        }
        let mut lamp = |line: i32, position| {
            let neon = dice.roll() < 0.45 * downtown + 0.02;
            let street = if line % 4 == 0 { 0xbfe0ff } else { 0xffad52 };
            let color = if neon { dice.among(&[0xff2f92, 0x19d3ff, 0x9a5cff]) } else { street };
            scene.lights.push(point("", color, 6.5, position, 2.5));
        };
        for along in [0.0, 2.5, 5.0, 7.5] {
            lamp(row, [x + along, 0.7, z]);
            if along > 0.0 {
                lamp(column, [x, 0.7, z + along]);
            }
        }
    }
    scene
}

fn house(storeys: u32, x: f32, z: f32) -> Object {
    let (height, wall) = (storeys as f32 * 0.85, format!("{storeys} storeys"));
    let face_materials = [&wall, &wall, "Roof"].map(Into::into).into();
    Object { face_materials, ..thing("", Shape::Box { size: [2.9, height, 2.9] }, &wall, [x, height / 2.0, z]) }
}

/// Four pixels by four for each window and its frame.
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
    let side = 4 * WINDOWS;
    let pixel = |at: u32| {
        let (x, y) = (at % side, at / side);
        let glass = matches!((x % 4, y % 4), (1 | 2, 1 | 2));
        let [r, g, b] = if glass { panes[(y / 4 * WINDOWS + x / 4) as usize] } else { [0; 3] };
        [r, g, b, 255]
    };
    Image::pixels(side, side, (0..side * side).flat_map(pixel).collect())
}

//! Ten thousand columns in one draw, among fireflies.

use super::kit::{Dice, Dress, paint, point, set, sun, thing};
use manylights::{Document, Light, Shape};

const SIDE: usize = 100;
const PITCH: f32 = 0.5;

pub fn fireflies() -> Document {
    let mut scene = set([8.5, 8.0, 15.5], [0.0, 0.6, 3.0], 40.0, 0x04080c, 0x101c26);
    let dice = &mut Dice(3);
    let hill = |x: f32, z: f32| 1.1 * (x * 0.33 + 1.2 * (z * 0.21).sin()).sin() + 0.8 * (z * 0.37 - x * 0.12).cos();
    scene.material("Basalt", paint(0x9aa6a8, 0.3, 50.0));
    for column in 0..SIDE * SIDE {
        let [x, z] = [column % SIDE, column / SIDE].map(|step| step as f32 * PITCH - 32.0);
        let y = ((hill(x, z) + 0.3 * dice.roll()) * 100.0).round() / 100.0 - 2.0;
        scene.objects.push(thing("", Shape::Box { size: [0.44, 4.0, 0.44] }, "Basalt", [x, y, z]));
    }
    scene.lights.push(Light { shadow: false, ..sun("Moon", 0x4f86d8, 0.13, [-6.0, 7.0, -3.0]) });
    for _ in 0..500 {
        let [x, z] = [dice.roll(), dice.roll()].map(|share| share * 48.0 - 31.0);
        let color = dice.among(&[0xffc23c, 0xffa028, 0xffe9a0, 0xffd870, 0x30e0c0]);
        scene.moving(point("", color, 2.5 + 3.5 * dice.roll(), [x, hill(x, z) + 0.65 + 0.3 * dice.roll(), z], 1.9));
    }
    scene
}

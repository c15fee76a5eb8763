//! A carved head under key, fill and rim.

use super::kit::{Dress, around, drum, paint, set, sheet, spot, thing};
use manylights::glam::{Vec2, Vec3};
use manylights::{Document, Light, Object, Shape};
use std::f32::consts::{PI, TAU};

/// The face, as mounds and hollows on both halves of an egg: where each is, how wide and tall, and how deep.
const FEATURES: [([f32; 2], [f32; 2], f32); 11] = [
    ([0.0, 0.0], [0.075, 0.24], 0.11),     // bridge
    ([0.0, -0.21], [0.09, 0.1], 0.15),     // tip of the nose
    ([0.1, -0.26], [0.06, 0.05], 0.05),    // nostril
    ([0.27, 0.1], [0.2, 0.13], -0.11),     // socket
    ([0.28, 0.07], [0.125, 0.055], 0.075), // closed lid
    ([0.28, 0.25], [0.24, 0.06], 0.035),   // brow
    ([0.4, -0.18], [0.2, 0.17], 0.05),     // cheek
    ([0.04, -0.44], [0.13, 0.04], 0.06),   // upper lip
    ([0.0, -0.485], [0.2, 0.016], -0.025), // mouth
    ([0.0, -0.54], [0.12, 0.042], 0.07),   // lower lip
    ([0.0, -0.8], [0.2, 0.14], 0.15),      // chin
];

pub fn portrait() -> Document {
    let mut scene = set([0.0, 2.9, 9.6], [0.0, 2.55, 0.0], 30.0, 0x090a0e, 0x15161c);
    scene.meshes.insert("Head".into(), sheet(128, 112, &head).into());
    scene.meshes.insert("Shoulders".into(), sheet(64, 40, &shoulders).into());
    scene.material("Marble", paint(0xe9dfd2, 0.22, 46.0));
    scene.material("Basalt", paint(0x2c2c33, 0.4, 80.0));
    scene.material("Paper", paint(0x80858f, 0.0, 1.0));
    let wall = thing("Backdrop", Shape::plane(40.0, 24.0), "Paper", [0.0, 4.0, -4.0]);
    scene.objects.extend([
        Object { rotation: [4.0, -20.0, 0.0], ..thing("Head", Shape::mesh("Head"), "Marble", [0.0, 3.15, 0.1]) },
        Object { rotation: [0.0, 8.0, 0.0], ..thing("Shoulders", Shape::mesh("Shoulders"), "Marble", [0.0; 3]) },
        thing("Plinth", drum(0.85, 3.0), "Basalt", [0.0, -0.85, 0.0]),
        Object { rotation: [90.0, 0.0, 0.0], cast_shadow: false, ..wall },
    ]);
    let face = [0.0, 2.8, 0.0];
    scene.lights.extend([
        Light { range: 7.5, ..spot("Key", 0xffe2c2, 4.6, [-1.9, 3.9, 2.3], face, 32.0) },
        Light { shadow: false, range: 12.0, ..spot("Fill", 0x9db8ff, 0.55, [2.1, 2.6, 2.8], face, 50.0) },
        spot("Rim", 0x7fd4ff, 9.0, [2.5, 4.4, -2.2], face, 36.0),
        Light {
            shadow: false,
            inner_angle: Some(0.0),
            ..spot("Backdrop", 0xff7a45, 7.5, [0.0, 1.2, -1.2], [0.0, 2.5, -4.0], 58.0)
        },
    ]);
    scene
}

fn head(across: f32, down: f32) -> Vec3 {
    // The columns crowd towards the face.
    let ring = around(across + 0.1 * (across * TAU).sin()) * (down * PI).sin().max(0.0).powf(0.85);
    let y = (down * PI).cos();
    let x = ring.x * 0.7 * (1.0 + 0.14 * y);
    let relief: f32 = FEATURES
        .iter()
        .map(|&(centre, size, depth)| {
            depth * (-((Vec2::new(x.abs(), y) - Vec2::from(centre)) / Vec2::from(size)).length_squared()).exp()
        })
        .sum();
    let jaw = 0.2 * y.min(0.0).powi(2);
    Vec3::new(x, y, ring.y * 0.8 * (1.0 + 0.1 * y) + jaw + relief * (ring.y * 3.0).clamp(0.0, 1.0))
}

fn shoulders(across: f32, down: f32) -> Vec3 {
    let ease = |from: f32, to: f32| {
        let share = ((down - from) / (to - from)).clamp(0.0, 1.0);
        share * share * (3.0 - 2.0 * share)
    };
    let (spread, cut) = (ease(0.3, 0.6), ease(0.55, 1.25));
    let ring = around(across) * Vec2::new(0.34 + 1.1 * spread - 1.3 * cut, 0.36 + 0.28 * ease(0.3, 0.8) - 0.25 * cut);
    Vec3::new(ring.x, 2.75 - 2.1 * down, ring.y - 0.05)
}

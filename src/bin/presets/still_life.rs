//! Two small scenes on a tiled floor.

use super::kit::{Dress, around, ball, drum, paint, point, set, sheet, spot, sun, thing};
use manylights::glam::Vec3Swizzles;
use manylights::scene::Haze;
use manylights::{Document, Image, Light, Material, Object, Shape, TextureMap};

pub fn still_life() -> Document {
    let mut scene = set([0.6, 4.1, 10.2], [0.0, 1.5, 0.0], 37.0, 0x0a0c14, 0x2b2f42);
    scene.haze = Some(Haze { density: 0.038, anisotropy: 0.0, ..Haze::default() });
    tiled_floor(&mut scene);
    scene.material("Plaster", paint(0xd9d2c7, 0.05, 20.0));
    scene.material("Porcelain", paint(0xf0ebe2, 0.9, 180.0));
    scene.material("Silver", paint(0xcfcac6, 1.3, 44.0));
    scene.material("Coral", paint(0xff7f66, 0.45, 90.0));
    scene.material("Teal", paint(0x3fb4d0, 0.4, 70.0));
    scene.material("Ink", paint(0x232c4d, 1.0, 220.0));
    let ring = Shape::Torus { radius: 1.25, tube: 0.17, segments: 96, rings: 24 };
    let faces = ["Plaster", "Plaster", "Coral", "Coral", "Teal", "Teal"].map(Into::into).into();
    scene.objects.extend([
        thing("Dais", drum(2.9, 0.2), "Plaster", [0.0, 0.1, 0.0]),
        thing("Pearl", ball(0.85), "Porcelain", [0.1, 1.05, 0.55]),
        Object { rotation: [90.0, 0.0, 18.0], ..thing("Ring", ring, "Silver", [0.55, 1.62, -1.15]) },
        thing("Column", drum(0.48, 1.5), "Plaster", [-1.65, 0.95, -0.55]),
        thing("Orange", ball(0.42), "Coral", [-1.65, 2.12, -0.55]),
        Object {
            rotation: [0.0, -32.0, 0.0],
            face_materials: faces,
            ..thing("Block", Shape::cube(0.85), "Teal", [1.8, 0.625, 0.75])
        },
        thing("Marble", ball(0.3), "Ink", [-1.1, 0.5, 1.55]),
    ]);
    scene.lights.push(Light {
        range: 9.0,
        inner_angle: Some(22.0),
        // Steeper than usual, so that its beam is bright.
        attenuation: Some([0.02, 0.0, 0.14]),
        ..spot("Key", 0xffe2bd, 7.5, [-2.2, 3.9, 2.9], [-0.1, 1.1, 0.0], 28.0)
    });
    scene.lights.push(sun("Moon", 0x7f9cff, 0.12, [3.9, 4.0, -1.6]));
    scene.moving(point("Rose", 0xff3d81, 4.4, [3.2, 1.1, -0.5], 3.8));
    scene.moving(point("Aqua", 0x19c8ff, 3.6, [-3.2, 0.9, -0.2], 3.6));
    scene.moving(point("Amber", 0xff9430, 2.6, [2.2, 0.7, 2.7], 3.0));
    scene
}

pub fn one_of_each() -> Document {
    let mut scene = set([0.0, 4.6, 12.4], [0.0, 1.6, 0.0], 38.0, 0x0a0c14, 0x161924);
    tiled_floor(&mut scene);
    scene.material("Porcelain", paint(0xf0ebe2, 0.7, 120.0));
    scene.material("Plaster", paint(0xd9d2c7, 0.05, 20.0));
    for x in [-2.5, 0.0, 2.5] {
        scene.objects.push(thing("Plinth", drum(0.6, 0.4), "Plaster", [x, 0.2, 0.0]));
        scene.objects.push(thing("Sphere", ball(0.75), "Porcelain", [x, 1.15, 0.0]));
    }
    scene.lights.extend([
        Light { range: 7.0, ..spot("Spot", 0x2effb0, 11.0, [3.0, 4.0, 1.7], [2.4, 0.0, -0.1], 25.0) },
        Light { shadow: true, ..point("Point", 0xff8a24, 12.0, [-3.3, 1.6, 1.4], 3.6) },
        sun("Directional", 0xa9bcff, 0.8, [-1.4, 3.4, 2.4]),
    ]);
    scene
}

fn tiled_floor(scene: &mut Document) {
    const SIDE: usize = 64;
    let grey = |x: usize, y: usize| match (x % 32, y % 32) {
        (0, _) | (_, 0) => 150,
        _ if x / 32 == y / 32 => 255,
        _ => 232,
    };
    let pixels = (0..SIDE * SIDE).map(|at| grey(at % SIDE, at / SIDE)).flat_map(|grey| [grey, grey, grey, 255]);
    scene.images.insert("Tiles".into(), Image::pixels(SIDE as u32, SIDE as u32, pixels.collect()).into());
    let map = TextureMap { rotation: 45.0, ..TextureMap::new("Tiles") };
    // It darkens towards its rim, where only a glow in the background's colour is left, so it has no horizon.
    let emissive = scene.background.unwrap_or_default();
    scene.material("Tiles", Material { diffuse_map: Some(map), emissive, ..paint(0x84868e, 0.0, 1.0) });
    let mut floor = sheet(24, 8, &|across, down| (around(across) * 15.0 * down).extend(0.0).xzy());
    for &[x, _, z] in floor.positions.as_chunks().0 {
        let fade = (100.0 * (1.0 - (x * x + z * z) / 225.0).powi(4)).round() / 100.0;
        floor.uvs.extend([x / 2.0, z / 2.0]);
        floor.colors.extend([fade, fade, fade, 1.0]);
    }
    scene.meshes.insert("Floor".into(), floor.into());
    scene.objects.push(Object { cast_shadow: false, ..thing("Floor", Shape::mesh("Floor"), "Tiles", [0.0; 3]) });
}

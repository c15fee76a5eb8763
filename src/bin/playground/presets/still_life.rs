//! Two small scenes on a tiled floor.

use super::kit::{Dress, ball, drum, paint, point, set, spot, sun, thing};
use manylights::{Document, Image, Light, Material, Object, Shape, TextureMap};

pub fn still_life() -> Document {
    let mut scene = set([0.6, 4.4, 10.4], [0.0, 1.35, 0.0], 38.0, 0x0a0c14, 0x1e2232);
    tiled_floor(&mut scene);
    scene.material("Plaster", paint(0xd9d2c7, 0.05, 20.0));
    scene.material("Porcelain", paint(0xf0ebe2, 0.9, 180.0));
    scene.material("Brass", Material { specular: manylights::Color([1.6, 1.05, 0.4]), ..paint(0xb9822f, 0.0, 48.0) });
    scene.material("Coral", paint(0xe2593f, 0.45, 90.0));
    scene.material("Teal", paint(0x2a9d9a, 0.4, 70.0));
    scene.material("Ink", paint(0x232c4d, 1.0, 220.0));
    let ring = Shape::Torus { radius: 1.25, tube: 0.17, segments: 96, rings: 24 };
    let faces = ["Plaster", "Plaster", "Coral", "Coral", "Teal", "Teal"].map(Into::into).into();
    scene.objects.extend([
        thing("Dais", drum(2.9, 0.2), "Plaster", [0.0, 0.1, 0.0]),
        thing("Pearl", ball(0.85), "Porcelain", [0.1, 1.05, 0.55]),
        Object { rotation: [90.0, 0.0, 18.0], ..thing("Ring", ring, "Brass", [0.55, 1.62, -1.15]) },
        thing("Column", drum(0.48, 1.5), "Plaster", [-1.65, 0.95, -0.55]),
        thing("Orange", ball(0.42), "Coral", [-1.65, 2.12, -0.55]),
        Object {
            rotation: [0.0, -32.0, 0.0],
            face_materials: faces,
            ..thing("Block", Shape::cube(0.85), "Teal", [1.8, 0.625, 0.75])
        },
        thing("Marble", ball(0.3), "Ink", [-1.1, 0.5, 1.55]),
    ]);
    scene.lights.push(Light { range: 10.0, ..spot("Key", 0xffdcb0, 5.5, [-2.6, 4.1, 2.0], [0.1, 0.2, 0.1], 33.0) });
    scene.lights.push(sun("Moon", 0x6f8cff, 0.3, [3.6, 3.7, -3.0]));
    scene.moving(point("Rose", 0xff3d81, 4.0, [3.2, 1.1, -1.4], 5.5));
    scene.moving(point("Aqua", 0x19c8ff, 3.6, [-3.3, 0.9, -1.6], 5.5));
    scene.moving(point("Amber", 0xff9430, 1.8, [2.4, 0.6, 3.0], 3.4));
    scene
}

pub fn one_of_each() -> Document {
    let mut scene = set([0.0, 5.4, 12.6], [0.0, 1.2, 0.0], 38.0, 0x0a0c14, 0x161924);
    tiled_floor(&mut scene);
    scene.material("Porcelain", paint(0xf0ebe2, 0.7, 120.0));
    scene.material("Plaster", paint(0xd9d2c7, 0.05, 20.0));
    for x in [-3.0, 0.0, 3.0] {
        scene.objects.push(thing("Plinth", drum(0.6, 0.4), "Plaster", [x, 0.2, 0.0]));
        scene.objects.push(thing("Sphere", ball(0.75), "Porcelain", [x, 1.15, 0.0]));
    }
    scene.lights.extend([
        Light { range: 7.0, ..spot("Spot", 0x5cffc8, 6.0, [2.2, 4.2, 1.2], [3.0, 0.0, 0.0], 24.0) },
        Light { shadow: true, ..point("Point", 0xff9440, 6.0, [-2.0, 1.9, 1.3], 4.2) },
        sun("Directional", 0x86a0ff, 0.55, [-2.5, 3.6, -3.5]),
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
    let map = TextureMap { scale: [40.0; 2], rotation: 45.0, ..TextureMap::new("Tiles") };
    scene.material("Tiles", Material { diffuse_map: Some(map), ..paint(0x777a82, 0.14, 60.0) });
    scene.objects.push(Object { cast_shadow: false, ..thing("Floor", Shape::plane(80.0, 80.0), "Tiles", [0.0; 3]) });
}

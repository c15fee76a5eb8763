//! Three players before a curtain, under coloured spots.

use super::kit::{Dress, around, ball, drum, paint, point, set, sheet, spot, thing};
use manylights::glam::{Vec3, Vec3Swizzles};
use manylights::{Document, Light, Object, Shape};

pub fn stage() -> Document {
    let mut scene = set([0.0, 4.6, 14.5], [0.0, 2.2, 0.0], 38.0, 0x060508, 0x26202e);
    let curtain = |across: f32, down: f32| {
        let fold = (across * 210.0 + 2.0 * (across * 47.0).sin()).sin();
        Vec3::new(across * 24.0 - 12.0, 10.0 - 10.0 * down, fold * (0.1 + 0.1 * down))
    };
    let gown =
        |across: f32, down: f32| (around(across) * (0.03 + 0.62 * down.powf(1.25))).extend(1.7 - 1.7 * down).xzy();
    scene.meshes.insert("Curtain".into(), sheet(360, 1, &curtain).into());
    scene.meshes.insert("Gown".into(), sheet(32, 6, &gown).into());
    scene.material("Velvet", paint(0xa3182e, 0.04, 8.0));
    scene.material("Ivory", paint(0xeee8de, 0.5, 80.0));
    let woods = [("Oak", 0xa8998a), ("Ash", 0xb3a596), ("Elm", 0x9f9082)];
    woods.into_iter().for_each(|(name, color)| scene.material(name, paint(color, 0.25, 60.0)));

    scene.objects.push(thing("Curtain", Shape::mesh("Curtain"), "Velvet", [0.0, 0.0, -3.6]));
    scene.objects.push(thing("Podium", drum(1.15, 0.4), "Ivory", [0.0, 0.2, -0.2]));
    for (x, y, z, size) in [(0.0, 0.4, -0.2, 1.2), (-3.0, 0.0, 0.9, 0.95), (3.0, 0.0, 0.9, 0.95)] {
        scene.objects.push(Object { scale: [size; 3], ..thing("Gown", Shape::mesh("Gown"), "Ivory", [x, y, z]) });
        scene.objects.push(thing("Head", ball(0.3 * size), "Ivory", [x, y + 1.9 * size, z]));
    }
    for board in 0..40 {
        let (shape, x) = (Shape::Box { size: [0.585, 0.5, 12.0] }, board as f32 * 0.6 - 11.7);
        scene.objects.push(Object {
            cast_shadow: false,
            ..thing("Board", shape, woods[board * board / 3 % 3].0, [x, -0.25, 2.0])
        });
    }

    let star = spot("Follow spot", 0xfff0d8, 7.0, [0.0, 5.5, 4.6], [0.0, 1.3, -0.2], 17.0);
    scene.lights.push(Light { inner_angle: Some(15.0), ..star });
    for (name, color, position, target) in [
        ("Magenta", 0xff2fa0, [-5.2, 6.2, 2.5], [-2.6, 0.0, 0.8]),
        ("Cyan", 0x18c8ff, [5.2, 6.2, 2.5], [2.6, 0.0, 0.8]),
        ("Blue", 0x3d5bff, [-1.8, 6.4, -2.6], [-3.4, 0.0, 1.7]),
        ("Gold", 0xffa51f, [1.8, 6.4, -2.6], [3.4, 0.0, 1.7]),
    ] {
        scene.moving(spot(name, color, 9.0, position, target, 19.0));
    }
    for x in [-7.5, -4.5, 4.5, 7.5] {
        scene.lights.push(point("Footlight", 0xff8a4a, 4.0, [x, 0.3, -2.7], 5.0));
    }
    scene
}

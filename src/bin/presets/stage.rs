//! Three dancers under a truss of beams.

use super::cookies::LEAVES;
use super::kit::{Dice, Dress, ball, drum, finish, point, set, sheet, spot, thing, turned};
use manylights::glam::Vec3;
use manylights::scene::Vector;
use manylights::{Color, Document, Light, Object, Shape};

const TRUSS: f32 = 6.6;

pub fn stage() -> Document {
    let mut scene = set([0.0, 3.2, 16.0], [0.0, 3.0, 0.0], 35.0, 0x020204, 0x16141e);
    scene.air(0.028, 0.16);
    scene.material("Black", finish(0x303036, 0.0, 0.45));
    scene.material("Steel", finish(0xc8ccd4, 0.6, 0.4));
    scene.material("Porcelain", finish(0xf2ece4, 0.0, 0.45));
    scene.grained("Boards", finish(0x8a7a6a, 0.0, 0.34), [0.4, 0.2]);
    house(&mut scene);
    scene.put(thing("Podium", drum(1.25, 0.3), "Black", [0.0, 0.15, 0.4]));
    dancer(&mut scene, "Soloist", [0.0, 0.3, 0.4], 1.3, [2.45, 2.3]);
    dancer(&mut scene, "Left dancer", [-2.9, 0.0, 0.9], 1.15, [2.2, 1.0]);
    dancer(&mut scene, "Right dancer", [2.9, 0.0, 0.9], 1.15, [1.0, 2.2]);

    let first = scene.objects.len();
    let star = beam(&mut scene, "Follow spot", 0xffe6c4, 260.0, [-3.0, 8.4, 5.0], [0.0, 1.4, 0.4], 11.0);
    scene.lights.push(star);
    let dapple = beam(&mut scene, "Leaves", 0xffb868, 170.0, [0.0, TRUSS, -2.4], [0.0, 0.0, 1.6], 24.0);
    let cookie = scene.cookie(LEAVES);
    scene.lights.push(Light { cookie, ..dapple });
    for side in [-1.0, 1.0] {
        for (name, color, intensity, from, to) in [
            ("Blue", 0x4080ff, 460.0, 1.7, [3.0, 0.0, 1.4]),
            ("Magenta", 0xff50b0, 260.0, 3.4, [4.9, 0.0, 0.6]),
            ("Cyan", 0x60d0ff, 200.0, 5.1, [2.4, 0.0, 0.9]),
        ] {
            let target = [side * to[0], to[1], to[2]];
            let light = beam(&mut scene, name, color, intensity, [side * from, TRUSS, -2.4], target, 9.0);
            scene.moving(light);
        }
    }
    truss(&mut scene, -2.4);
    scene.gather("Rigging", first);

    for x in [-6.4, -4.4, -2.4, 2.4, 4.4, 6.4] {
        let tube = point("Tube", 0x8a78ff, 3.5, [x, 1.4, -3.2], 3.0);
        scene.lights.push(Light { target: [x, 0.0, -3.2], length: 2.8, radius: 0.022, bulb: true, ..tube });
    }
    for step in -6..=6i8 {
        let lamp = point("Footlight", 0xffb468, 2.4, [f32::from(step) * 0.95, 0.07, 4.85], 1.3);
        scene.lights.push(Light { radius: 0.04, bulb: true, ..lamp });
    }
    for side in [-1.0, 1.0] {
        let front = spot("Front light", 0xffc8d8, 3.0, [side * 0.5, 4.5, 7.0], [side * 2.9, 1.2, 0.9], 12.0);
        scene.lights.push(Light { shadow: false, inner_angle: Some(0.0), ..front });
        let wash = spot("Curtain warmer", 0xffc8a0, 8.0, [side * 5.6, 0.4, 7.2], [side * 5.9, 3.2, 3.8], 40.0);
        scene.lights.push(Light { shadow: false, inner_angle: Some(0.0), ..wash });
    }
    let toner = point("Truss toner", 0xa0b0ff, 12.0, [0.0, TRUSS + 0.65, -1.9], 1.3);
    scene.lights.push(Light { target: [1.0, TRUSS + 0.65, -1.9], length: 14.0, ..toner });
    scene
}

/// A spot, with the can that it shines from.
fn beam(scene: &mut Document, name: &str, color: u32, intensity: f32, from: Vector, to: Vector, angle: f32) -> Light {
    let (lens, way) = (Vec3::from(from), (Vec3::from(to) - Vec3::from(from)).normalize());
    scene.rod("Can", "Black", 0.15, lens - way * 0.5, lens - way * 0.1).cast_shadow = false;
    // By nearly the inverse square, so that it is brightest at the lens.
    let (attenuation, inner_angle) = (Some([0.1, 0.0, 1.0]), Some(angle / 2.0));
    Light { attenuation, inner_angle, radius: 0.07, bulb: true, ..spot(name, color, intensity, from, to, angle) }
}

fn truss(scene: &mut Document, z: f32) {
    let [low, high] = [TRUSS + 0.45, TRUSS + 0.85];
    for y in [low, high] {
        scene.rod("Chord", "Steel", 0.035, Vec3::new(-8.0, y, z), Vec3::new(8.0, y, z));
    }
    let joint = |step: u8| Vec3::new(f32::from(step) * 0.4 - 8.0, [low, high][usize::from(step % 2)], z);
    for step in 0..40 {
        scene.rod("Brace", "Steel", 0.016, joint(step), joint(step + 1));
    }
}

/// The boards and the curtains.
fn house(scene: &mut Document) {
    let (first, dice) = (scene.objects.len(), &mut Dice(5));
    for board in 0..64u8 {
        let board = scene.block("Board", "Boards", [0.29, 0.9, 9.0], [f32::from(board) * 0.3 - 9.45, -0.45, 0.5]);
        (board.cast_shadow, board.tint) = (false, Color::grey(0.7 + 0.3 * dice.roll()));
    }
    scene.block("Apron", "Black", [19.0, 0.9, 0.05], [0.0, -0.449, 5.0]);
    scene.gather("Floor", first);

    let fold = |across: f32| (across * 150.0 + 2.0 * (across * 37.0).sin()).sin();
    let backdrop =
        |across: f32, down: f32| Vec3::new(across * 22.0 - 11.0, 10.0 - 10.0 * down, 0.13 * fold(across * 1.6));
    // It is tied back two thirds of the way down.
    let drape = |across: f32, down: f32| {
        let hanging = 5.6 - 0.7 * (down - 0.7);
        let edge = ((3.4 + 4.4 * down * down).powi(-30) + hanging.powi(-30)).powf(-1.0 / 30.0);
        Vec3::new(edge + (9.0 - edge) * across, 8.5 - 8.5 * down, 0.06 * fold(across * 0.7))
    };
    scene.meshes.insert("Backdrop".into(), sheet(360, 1, &backdrop).into());
    scene.meshes.insert("Drape".into(), sheet(200, 36, &drape).into());
    scene.material("Serge", finish(0x484860, 0.0, 1.0));
    scene.material("Velvet", finish(0x8c101e, 0.0, 0.9));
    scene.put(thing("Backdrop", Shape::mesh("Backdrop"), "Serge", [0.0, 0.0, -3.8]));
    for side in [-1.0, 1.0] {
        scene.put(thing("Drape", Shape::mesh("Drape"), "Velvet", [0.0, 0.0, 3.8])).scale[0] = side;
    }
}

/// Her arms are `raised` by these radians from hanging.
fn dancer(scene: &mut Document, name: &str, position: Vector, size: f32, raised: [f32; 2]) {
    let gown =
        [[0.03, 1.56], [0.04, 1.46], [0.15, 1.4], [0.135, 1.28], [0.085, 1.1], [0.2, 0.92], [0.4, 0.5], [0.56, 0.0]];
    scene.meshes.insert("Gown".into(), turned(&gown, 0.1).into());
    let (first, at) = (scene.objects.len(), |offset: Vec3| Vec3::from(position) + offset * size);
    scene.put(Object { scale: [size; 3], ..thing("Gown", Shape::mesh("Gown"), "Porcelain", position) });
    scene.put(thing("Head", ball(0.085 * size), "Porcelain", at(Vec3::Y * 1.63).into())).scale[1] = 1.25;
    scene.put(thing("Bun", ball(0.045 * size), "Porcelain", at(Vec3::new(0.0, 1.75, -0.03)).into()));
    for (side, raised) in [-1.0, 1.0].into_iter().zip(raised) {
        let mut joint = Vec3::new(side * 0.135, 1.39, 0.0);
        for (bend, radius) in [(0.9, 0.03), (1.1, 0.026), (1.3, 0.022), (1.5, 0.017)] {
            let end = joint + Vec3::new(side * (raised * bend).sin(), -(raised * bend).cos(), 0.15) * 0.155;
            scene.put(thing(
                "Joint",
                Shape::Sphere { radius: radius * size, segments: 12, rings: 6 },
                "Porcelain",
                at(joint).into(),
            ));
            scene.rod("Arm", "Porcelain", radius * size, at(joint), at(end));
            joint = end;
        }
    }
    scene.gather(name, first);
}

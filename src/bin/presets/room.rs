//! A room at night under IES downlights, in real candela.

use super::cookies::BLINDS;
use super::kit::{Dice, Dress, around, ball, drum, finish, paint, point, set, sheet, spot, thing, turned};
use manylights::glam::{Quat, Vec2, Vec3};
use manylights::scene::{Profile, Vector, degrees_from_quat};
use manylights::{Color, Document, Light, Material, Object, Shape};
use std::f32::consts::PI;

const CEILING: f32 = 2.8;
const BACK: f32 = -2.0;
const LEFT: f32 = -3.0;
const WARM: u32 = 0xffe6c8;

/// At every 5° from straight down. The rings are what draw the scallops on a wall.
const CANDELA: [u16; 13] = [1150, 1120, 980, 720, 470, 330, 340, 150, 95, 105, 30, 6, 0];

pub fn room() -> Document {
    let mut scene = set([2.3, 1.3, 4.3], [-0.65, 1.25, BACK], 43.0, 0x050506, 0);
    (scene.exposure, scene.ambient) = ((-5.8f32).exp2(), Color([1.5, 1.3, 1.15]));
    walls(&mut scene);
    furniture(&mut scene);

    let angles: String = (0..CANDELA.len()).map(|step| format!("{} ", 5 * step)).collect();
    let candela: String = CANDELA.iter().map(|candela| format!("{candela} ")).collect();
    let header = "IESNA:LM-63-2002\n[LUMINAIRE] Recessed downlight\nTILT=NONE\n1 -1 1 13 1 1 2 0 0 0\n1 1 12";
    let profile = Profile::from_ies(&format!("{header}\n{angles}\n0\n{candela}\n"));
    scene.profiles.insert("Downlight".into(), profile.unwrap_or_default().into());
    let first = scene.objects.len();
    let wall = BACK + 0.3;
    for [x, z] in [[-2.1, wall], [-0.9, wall], [0.3, wall], [1.5, wall], [2.7, wall], [-0.3, 0.2]] {
        let light = spot("Downlight", WARM, f32::from(CANDELA[0]) / PI, [x, CEILING - 0.002, z], [x, 0.0, z], 60.0);
        let profile = Some("Downlight".into());
        scene.lights.push(Light { profile, inner_angle: Some(60.0), bulb: true, ..real(light, 0.035) });
        scene.put(thing("Trim", Shape::torus(0.055, 0.012), "Brass", [x, CEILING, z])).cast_shadow = false;
    }
    scene.gather("Fittings", first);

    let lamp = point("Floor lamp", 0xffc080, 26.0, [-2.45, 1.5, -0.95], 0.0);
    scene.lights.push(Light { shadow: true, ..real(lamp, 0.04) });
    let cookie = scene.cookie(BLINDS);
    let street = spot("Moonlight", 0xa8c0ff, 800.0, [3.5, 2.3, 2.2], [LEFT, 1.55, 0.1], 9.0);
    scene.lights.push(Light { cookie, roll: -6.0, inner_angle: Some(6.0), ..real(street, 0.03) });
    // It stands for the light that the floor and the walls give back.
    scene.lights.push(Light { shadow: true, ..real(point("Bounce", 0xffe0c8, 58.0, [-0.1, 1.4, 2.8], 0.0), 0.9) });
    scene
}

fn real(light: Light, radius: f32) -> Light {
    Light { attenuation: Some([0.0, 0.0, 1.0]), range: 20.0, radius, ..light }
}

fn walls(scene: &mut Document) {
    scene.material("Plaster", finish(0xdcd6cc, 0.0, 1.0));
    scene.material("Brass", finish(0xd8b070, 0.7, 0.35));
    scene.grained("Oak", finish(0xb08a60, 0.0, 0.42), [0.05, 0.5]);
    let dice = &mut Dice(11);
    for (row, column) in (0..44u8).flat_map(|row| (0..6u8).map(move |column| (row, column))) {
        let x = LEFT - 0.5 + 1.6 * f32::from(column) + 0.4 * f32::from(row * 3 % 4);
        let plank = scene.block("Plank", "Oak", [1.597, 0.04, 0.156], [x, -0.02, BACK + 0.16 * f32::from(row)]);
        (plank.cast_shadow, plank.tint) = (false, Color::grey(0.65 + 0.35 * dice.roll()));
    }
    scene.gather("Floor", 0);
    let first = scene.objects.len();
    scene.block("Back wall", "Plaster", [9.0, CEILING, 0.2], [LEFT + 4.5, CEILING / 2.0, BACK - 0.1]);
    scene.block("Side wall", "Plaster", [0.2, CEILING, 7.0], [LEFT - 0.1, CEILING / 2.0, BACK + 3.5]);
    scene.block("Skirting", "Plaster", [9.0, 0.1, 0.03], [LEFT + 4.5, 0.05, BACK]);
    scene.block("Skirting", "Plaster", [0.03, 0.1, 7.0], [LEFT, 0.05, BACK + 3.5]);
    // It has one side, so that a camera above it sees in.
    let ceiling = thing("Ceiling", Shape::plane(9.0, 7.0), "Plaster", [LEFT + 4.5, CEILING, BACK + 3.5]);
    scene.put(Object { rotation: [180.0, 0.0, 0.0], cast_shadow: false, ..ceiling });
    scene.gather("Walls", first);
}

fn furniture(scene: &mut Document) {
    scene.grained("Linen", finish(0x47747a, 0.0, 0.9), [5.0, 2.0]);
    scene.grained("Wool", finish(0xd0c6b4, 0.0, 1.0), [5.0, 4.0]);
    scene.grained("Walnut", finish(0x6a4630, 0.0, 0.35), [0.05, 0.8]);
    scene.material("Glaze", finish(0xffffff, 0.0, 0.25));
    scene.material("Shade", Material { unlit: true, double_sided: true, ..paint(0xffffff, 0.0, 1.0) });
    // A box with soft edges.
    let soft = |number: f32| number.signum() * number.abs().powf(0.25);
    let cushion = |across: f32, down: f32| {
        let ring = around(across).map(soft) * soft((down * PI).sin());
        Vec3::new(ring.x, soft((down * PI).cos()), ring.y) / 2.0
    };
    let mut mesh = sheet(48, 24, &cushion);
    mesh.uvs = mesh.positions.as_chunks().0.iter().flat_map(|[x, y, z]| [x + z, y + z]).collect();
    scene.meshes.insert("Cushion".into(), mesh.into());
    scene.meshes.insert("Vase".into(), turned(&[[0.04, 0.36], [0.03, 0.28], [0.1, 0.16], [0.06, 0.0]], 0.0).into());
    let mut shade = turned(&[[0.16, 0.15], [0.19, 0.0], [0.22, -0.15]], 0.0);
    for &[x, y, z] in shade.positions.as_chunks().0 {
        // Brightest where the bulb lies behind it, as the camera first sees it.
        let glow = (1.0 - 26.0 * y * y) * (0.7 + 1.5 * (x + z).max(0.0));
        shade.colors.extend([0.25 + 0.7 * glow, 0.05 + 0.65 * glow * glow.sqrt(), 0.02 + 0.3 * glow * glow, 1.0]);
    }
    scene.meshes.insert("Shade".into(), shade.into());

    let first = scene.objects.len();
    let mut pad = |material: &str, scale: Vector, position: Vector, lean: f32| {
        let pad = thing("Cushion", Shape::mesh("Cushion"), material, position);
        scene.put(Object { scale, rotation: [lean, 0.0, 0.0], ..pad });
    };
    pad("Linen", [2.3, 0.18, 0.9], [-0.9, 0.23, -1.4], 0.0);
    for side in [-1.0, 1.0] {
        pad("Linen", [1.02, 0.18, 0.8], [-0.9 + 0.5 * side, 0.39, -1.32], 0.0);
        pad("Linen", [1.04, 0.54, 0.22], [-0.9 + 0.5 * side, 0.65, -1.74], -10.0);
        pad("Linen", [0.18, 0.5, 0.92], [-0.9 + 1.1 * side, 0.39, -1.4], 0.0);
        pad("Wool", [0.4, 0.38, 0.13], [-0.9 + 0.74 * side, 0.64, -1.52], -24.0);
    }
    legs(scene, [-0.9, 0.16, -1.4], [1.05, 0.36]);
    scene.gather("Sofa", first);

    let first = scene.objects.len();
    scene.block("Rug", "Wool", [2.7, 0.02, 1.8], [-0.6, 0.01, 0.1]);
    scene.put(thing("Table", drum(0.5, 0.03), "Walnut", [-0.4, 0.4, 0.1]));
    legs(scene, [-0.4, 0.39, 0.1], [0.27, 0.27]);
    scene.block("Sideboard", "Walnut", [1.6, 0.48, 0.42], [1.6, 0.44, -1.76]);
    for x in [1.08, 1.6, 2.12] {
        scene.block("Door", "Oak", [0.5, 0.42, 0.02], [x, 0.44, -1.55]);
        scene.put(thing("Knob", ball(0.014), "Brass", [x, 0.59, -1.53]));
    }
    legs(scene, [1.6, 0.2, -1.76], [0.7, 0.15]);
    for (color, size, position) in [
        (0xe8e2d6, 1.2, [1.35, 0.68, -1.76]),
        (0xb4552e, 0.8, [1.62, 0.68, -1.7]),
        (0x284048, 0.6, [-0.28, 0.415, 0.05]),
    ] {
        let vase = thing("Vase", Shape::mesh("Vase"), "Glaze", position);
        scene.put(Object { tint: Color::srgb(color), scale: [size; 3], ..vase });
    }
    scene.put(thing("Ball", ball(0.08), "Brass", [2.1, 0.76, -1.74]));
    for (color, y, turn) in [(0xa03a2a, 0.43, 20.0), (0xe0d8c4, 0.458, 34.0)] {
        let book = scene.block("Book", "Plaster", [0.26, 0.028, 0.19], [-0.58, y, 0.2]);
        (book.tint, book.rotation[1]) = (Color::srgb(color), turn);
    }
    for (color, size, y) in [
        (0x201c1a, [0.74, 0.84, 0.05], 1.62),
        (0xffffff, [0.7, 0.8, 0.054], 1.62),
        (0xc8502c, [0.46, 0.34, 0.058], 1.73),
        (0x2c4058, [0.46, 0.19, 0.058], 1.44),
    ] {
        scene.block("Picture", "Wool", size, [-0.9, y, BACK]).tint = Color::srgb(color);
    }
    let foot = Vec3::new(-2.45, 0.0, -0.95);
    scene.put(thing("Shade", Shape::mesh("Shade"), "Shade", foot.with_y(1.5).into()));
    scene.rod("Stem", "Brass", 0.01, foot, foot.with_y(1.46)).cast_shadow = false;
    scene.put(thing("Foot", drum(0.15, 0.04), "Brass", foot.into()));
    scene.gather("Furniture", first);
    plant(scene, Vec3::new(0.48, 0.0, -1.62));
}

fn plant(scene: &mut Document, foot: Vec3) {
    let (first, dice) = (scene.objects.len(), &mut Dice(2));
    scene.material("Leaf", finish(0x3c6a34, 0.0, 0.4));
    scene.put(thing("Pot", drum(0.14, 0.32), "Glaze", foot.with_y(0.16).into()));
    for stem in 0..4u8 {
        let lean = around(f32::from(stem) / 4.0 + 0.1) * 0.13;
        let top = foot + Vec3::new(lean.x, 1.0 + 0.17 * f32::from(stem), lean.y);
        scene.rod("Stem", "Walnut", 0.006, foot, top);
        for leaf in 0..11u8 {
            let (turn, node) = (2.4 * f32::from(leaf + stem), foot.lerp(top, 0.5 + 0.05 * f32::from(leaf)));
            let pose = Quat::from_rotation_y(turn) * Quat::from_rotation_z(0.9 * dice.roll() - 0.2);
            let blade = thing(
                "Leaf",
                Shape::Sphere { radius: 0.1, segments: 12, rings: 6 },
                "Leaf",
                (node + pose * Vec3::X * 0.1).into(),
            );
            scene.put(Object { rotation: degrees_from_quat(pose), scale: [1.0, 0.06, 0.45], ..blade });
        }
    }
    scene.gather("Plant", first);
}

/// Four that splay a little, under the corners of a rectangle round `top`.
fn legs(scene: &mut Document, top: Vector, half: [f32; 2]) {
    for corner in [[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]] {
        let Vec2 { x, y: z } = Vec2::from(corner) * Vec2::from(half);
        let (top, out) = (Vec3::from(top), Vec3::new(x, 0.0, z));
        scene.rod("Leg", "Walnut", 0.018, top + out, top.with_y(0.0) + out + out.normalize() * 0.15 * top.y);
    }
}

//! Short words for writing presets.

use crate::studio::show::MOVING;
use manylights::glam::{Vec2, Vec3};
use manylights::scene::{Group, ToneMapping, Vector};
use manylights::{Camera, Color, Document, Light, LightKind, Material, Mesh, Object, Shape};
use std::f32::consts::TAU;

pub fn set(position: Vector, target: Vector, fov_y: f32, background: u32, ambient: u32) -> Document {
    Document {
        camera: Camera { position, target, fov_y, ..Camera::default() },
        background: Some(Color::srgb(background)),
        ambient: Color::srgb(ambient),
        tone_mapping: ToneMapping::Soft,
        ..Document::default()
    }
}

pub fn paint(diffuse: u32, specular: f32, shininess: f32) -> Material {
    Material { diffuse: Color::srgb(diffuse), specular: Color::grey(specular), shininess, ..Material::default() }
}

pub fn thing(name: &str, shape: Shape, material: &str, position: Vector) -> Object {
    Object { name: name.into(), shape, material: Some(material.into()), position, ..Object::default() }
}

pub fn ball(radius: f32) -> Shape {
    Shape::Sphere { radius, segments: 64, rings: 32 }
}

pub fn drum(radius: f32, height: f32) -> Shape {
    Shape::Cylinder { radius, height, segments: 96 }
}

pub fn point(name: &str, color: u32, intensity: f32, position: Vector, range: f32) -> Light {
    Light { name: name.into(), color: Color::srgb(color), intensity, position, range, ..Light::default() }
}

/// With a shadow, and a range of twice the way to its target.
pub fn spot(name: &str, color: u32, intensity: f32, position: Vector, target: Vector, outer_angle: f32) -> Light {
    let range = (2.0 * Vec3::from(position).distance(target.into())).round();
    Light { kind: LightKind::Spot, target, outer_angle, shadow: true, ..point(name, color, intensity, position, range) }
}

pub fn sun(name: &str, color: u32, intensity: f32, position: Vector) -> Light {
    Light { kind: LightKind::Directional, shadow: true, ..point(name, color, intensity, position, 10.0) }
}

pub trait Dress {
    fn material(&mut self, name: &str, material: Material);
    fn moving(&mut self, light: Light);
}

impl Dress for Document {
    fn material(&mut self, name: &str, material: Material) {
        self.materials.insert(name.into(), material.into());
    }

    fn moving(&mut self, light: Light) {
        self.groups.insert(MOVING.into(), Group::default().into());
        self.lights.push(Light { group: Some(MOVING.into()), ..light });
    }
}

/// A smooth surface through `point(across, down)`, each from 0 to 1 as seen from the front.
pub fn sheet(columns: u32, rows: u32, point: &dyn Fn(f32, f32) -> Vec3) -> Mesh {
    let mut mesh = Mesh::default();
    for (row, column) in (0..=rows).flat_map(|row| (0..=columns).map(move |column| (row, column))) {
        let point = point(column as f32 / columns as f32, row as f32 / rows as f32);
        mesh.positions.extend(point.to_array().map(|number| (number * 1e4).round() / 1e4));
        if row < rows && column < columns {
            let (top, bottom) = (row * (columns + 1) + column, (row + 1) * (columns + 1) + column);
            mesh.indices.extend([top, bottom, top + 1, top + 1, bottom, bottom + 1]);
        }
    }
    mesh
}

/// A point on the unit circle, starting at the back.
pub fn around(across: f32) -> Vec2 {
    -Vec2::from(((across * TAU).sin(), (across * TAU).cos()))
}

/// The same numbers from 0 to 1 on every run.
pub struct Dice(pub u32);

impl Dice {
    pub fn roll(&mut self) -> f32 {
        self.0 = self.0.wrapping_mul(747_796_405).wrapping_add(2_891_336_453);
        let mixed = ((self.0 >> ((self.0 >> 28) + 4)) ^ self.0).wrapping_mul(277_803_737);
        ((mixed ^ mixed >> 22) % 1000) as f32 / 1000.0
    }

    pub fn among<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[(self.roll() * choices.len() as f32) as usize]
    }
}

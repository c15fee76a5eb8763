//! Short words for writing presets.

use super::MOVING;
use super::cookies;
use manylights::glam::{Quat, Vec2, Vec3};
use manylights::scene::{Bloom, Group, Haze, Shading, ToneMapping, Vector, degrees_from_quat};
use manylights::{Camera, Color, Document, Image, Light, LightKind, Material, Mesh, Object, Shape, TextureMap};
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

/// In glTF's model, which gleams where light grazes it.
pub fn finish(diffuse: u32, metallic: f32, roughness: f32) -> Material {
    Material { shading: Shading::MetallicRoughness, metallic, roughness, ..paint(diffuse, 0.2, 32.0) }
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
    /// Haze and bloom.
    fn air(&mut self, density: f32, strength: f32);
    /// A box, which the caller may change further.
    fn block(&mut self, name: &str, material: &str, size: Vector, position: Vector) -> &mut Object;
    fn rod(&mut self, name: &str, material: &str, radius: f32, from: Vec3, to: Vec3) -> &mut Object;
    fn put(&mut self, object: Object) -> &mut Object;
    /// Gathers the objects from the `first` on, so that the list stays short.
    fn gather(&mut self, group: &str, first: usize);
    fn cookie(&mut self, name: &str) -> Option<String>;
    /// A material with speckles, which repeat `scale` times each way.
    fn grained(&mut self, name: &str, material: Material, scale: [f32; 2]);
    fn material(&mut self, name: &str, material: Material);
    fn moving(&mut self, light: Light);
}

impl Dress for Document {
    fn air(&mut self, density: f32, strength: f32) {
        self.haze = Some(Haze { density, ..Haze::default() });
        self.bloom = Some(Bloom { strength, ..Bloom::default() });
    }

    fn block(&mut self, name: &str, material: &str, size: Vector, position: Vector) -> &mut Object {
        self.put(thing(name, Shape::Box { size }, material, position))
    }

    fn rod(&mut self, name: &str, material: &str, radius: f32, from: Vec3, to: Vec3) -> &mut Object {
        let (way, height) = (to - from).normalize_and_length();
        let rod = thing(name, Shape::Cylinder { radius, height, segments: 16 }, material, from.midpoint(to).into());
        self.put(Object { rotation: degrees_from_quat(Quat::from_rotation_arc(Vec3::Y, way)), ..rod })
    }

    fn put(&mut self, object: Object) -> &mut Object {
        let place = self.objects.len();
        self.objects.push(object);
        &mut self.objects[place]
    }

    fn gather(&mut self, group: &str, first: usize) {
        self.groups.insert(group.into(), Group::default().into());
        self.objects[first..].iter_mut().for_each(|object| object.group = Some(group.into()));
    }

    fn cookie(&mut self, name: &str) -> Option<String> {
        self.images.insert(name.into(), cookies::make(name)?.into());
        Some(name.into())
    }

    fn grained(&mut self, name: &str, material: Material, scale: [f32; 2]) {
        let dice = &mut Dice(1);
        let pixels = (0..64 * 64).map(|_| 255 - (50.0 * dice.roll()) as u8).flat_map(|grey| [grey, grey, grey, 255]);
        self.images.insert("Grain".into(), Image::pixels(64, 64, pixels.collect()).into());
        self.material(
            name,
            Material { diffuse_map: Some(TextureMap { scale, ..TextureMap::new("Grain") }), ..material },
        );
    }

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

/// Turned on a lathe, through points of a radius and a height from the top down. `pleats` is how deep its folds are.
pub fn turned(outline: &[[f32; 2]], pleats: f32) -> Mesh {
    let last = outline.len() - 1;
    sheet(72, 4 * last as u32, &|across, down| {
        // Catmull-Rom.
        let (step, share) = ((down * last as f32) as usize, (down * last as f32).fract());
        let [a, b, c, d] = [0, 1, 2, 3].map(|ahead| Vec2::from(outline[(step + ahead).saturating_sub(1).min(last)]));
        let curve = 2.0 * a - 5.0 * b + 4.0 * c - d + share * (3.0 * (b - c) + d - a);
        let point = b + 0.5 * share * (c - a + share * curve);
        let ring = around(across) * point.x * (1.0 + pleats * down.powi(4) * (across * 12.0 * TAU).sin());
        Vec3::new(ring.x, point.y, ring.y)
    })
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

//! The numbers that the panel shows. They come from the property tables, so a new one appears by itself.

use super::{Item, Studio};
use manylights::scene::{AlphaMode, ClipPlane, Environment, Group, Properties, PropertyKind, Vector};
use manylights::{Camera, Light, LightKind, Material, Object, Result};
use std::ops::RangeInclusive;

/// A group's `scale` has two controls. The one of that name is a single number, and this one has all three.
const AXIS_SCALE: &str = "axisScale";

/// What a field belongs to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    Light,
    Object,
    Material,
    Group,
    Environment,
    ClipPlane,
    Camera,
}

#[derive(Clone)]
pub struct Field {
    pub part: Part,
    pub name: &'static str,
    pub unit: &'static str,
    pub kind: PropertyKind,
    slider: RangeInclusive<f32>,
}

impl Part {
    /// As the HTML names it.
    pub fn key(self) -> &'static str {
        ["light", "object", "material", "group", "environment", "clipPlane", "camera"][self as usize]
    }
}

impl Field {
    pub fn all() -> Vec<Self> {
        fn of<T: Properties>(part: Part) -> Vec<Field> {
            let fields = T::PROPERTIES.iter();
            fields
                .map(|it| Field { part, name: it.name, unit: it.unit, kind: it.kind, slider: it.slider.clone() })
                .collect()
        }
        let mut group = of::<Group>(Part::Group);
        if let Some(scale) = group.iter_mut().find(|field| field.name == "scale") {
            let by_axis = Field { name: AXIS_SCALE, ..scale.clone() };
            scale.kind = PropertyKind::Number;
            group.push(by_axis);
        }
        [
            of::<Light>(Part::Light),
            of::<Object>(Part::Object),
            of::<Material>(Part::Material),
            group,
            of::<Environment>(Part::Environment),
            of::<ClipPlane>(Part::ClipPlane),
            of::<Camera>(Part::Camera),
        ]
        .concat()
    }

    /// Such as `light.innerAngle`.
    pub fn key(&self) -> String {
        format!("{}.{}", self.part.key(), self.name)
    }

    /// Such as "Inner angle".
    pub fn label(&self) -> String {
        let mut label = words(self.name, ' ').replace("color", "colour").replace("fov y", "field of view");
        label[..1].make_ascii_uppercase();
        label
    }

    /// What its three numbers are called.
    pub fn axes(&self) -> [&'static str; 3] {
        if self.name == "attenuation" { ["constant", "linear", "quadratic"] } else { ["X", "Y", "Z"] }
    }

    fn get<T: Properties>(&self, record: &T) -> Option<Vector> {
        (T::property(self.name)?.get)(record)
    }

    fn put<T: Properties>(&self, record: &mut T, numbers: Vector) {
        T::property(self.name).into_iter().for_each(|property| (property.set)(record, numbers));
    }

    fn matters_to(&self, light: &Light) -> bool {
        match self.name {
            "target" => light.kind != LightKind::Point,
            "range" | "attenuation" => light.kind != LightKind::Directional,
            "innerAngle" | "outerAngle" => light.kind == LightKind::Spot,
            _ => true,
        }
    }

    fn shows_on(&self, material: &Material) -> bool {
        match self.name {
            "opacity" => material.alpha_mode != AlphaMode::Opaque,
            "alphaCutoff" => material.alpha_mode == AlphaMode::Mask,
            "normalScale" => material.normal_map.is_some(),
            _ => true,
        }
    }
}

/// `innerAngle` as `inner angle` or `inner_angle`.
pub fn words(name: &str, gap: char) -> String {
    let letters =
        name.chars().map(|letter| [letter.is_ascii_uppercase().then_some(gap), Some(letter.to_ascii_lowercase())]);
    letters.flatten().flatten().collect()
}

/// Rounded for people: two decimals, or three digits of a small number.
pub fn rounded(value: f32) -> f32 {
    let digits = if value.abs() < 1e-20 { 0.0 } else { (2.0 - value.abs().log10().floor()).max(2.0) };
    let scale = 10f64.powi(digits as i32);
    ((f64::from(value) * scale).round() / scale) as f32 + 0.0
}

/// The axis that is scaled the most, with its sign.
fn largest(scale: Vector) -> f32 {
    scale.into_iter().fold(0.0, |largest, axis| if axis.abs() > largest.abs() { axis } else { largest })
}

/// The same proportions, with `size` as the largest.
fn resized(scale: Vector, size: f32) -> Vector {
    match largest(scale) {
        0.0 => [size; 3],
        largest => scale.map(|axis| axis / largest * size),
    }
}

impl Studio {
    /// The value in force, or `None` where the selection has no use for the field.
    pub fn read(&self, field: &Field) -> Option<Vector> {
        match field.part {
            Part::Light => field.get(&self.claimed_light().filter(|light| field.matters_to(light))?.resolved()),
            Part::Object => field.get(self.object()?.1),
            Part::Material => field.get(&self.material().filter(|material| field.shows_on(material))?),
            Part::Group => match field.name {
                "scale" => Some([largest(self.group()?.1.scale); 3]),
                AXIS_SCALE => Some(self.group()?.1.scale),
                _ => field.get(self.group()?.1),
            },
            // A see-through background has no colour, but can be given one.
            Part::Environment => field.get(self.scene.environment()).or(Some([0.0; 3])),
            Part::ClipPlane => field.get(self.scene.environment().clip_plane.as_ref()?),
            Part::Camera => field.get(self.scene.camera()),
        }
    }

    /// Sets a field, as part of a gesture on it.
    pub fn write(&mut self, field: &Field, numbers: Vector) -> Result<()> {
        let key = field.key();
        let gesture = Some(key.as_str());
        match field.part {
            Part::Light => self.update_light(gesture, &|light| {
                field.put(light, numbers);
                if field.name == "innerAngle" {
                    light.outer_angle = light.outer_angle.max(numbers[0]);
                }
            }),
            Part::Object => self.update_object(gesture, &|object| field.put(object, numbers)),
            Part::Material => self.update_material(gesture, &|material| field.put(material, numbers)),
            Part::Group => self.update_group(gesture, &|group| match field.name {
                "scale" => group.scale = resized(group.scale, numbers[0]),
                AXIS_SCALE => group.scale = numbers,
                _ => field.put(group, numbers),
            }),
            Part::Environment => self.update_environment(gesture, &|environment| field.put(environment, numbers)),
            Part::ClipPlane => self.update_environment(gesture, &|environment| {
                environment.clip_plane.iter_mut().for_each(|plane| field.put(plane, numbers));
            }),
            Part::Camera => self.edit(gesture, &|scene| {
                let mut camera = scene.camera().clone();
                field.put(&mut camera, numbers);
                scene.set_camera(camera)
            }),
        }
    }

    /// The least, the most and the step of a slider at `value`. The tables suit a room; this suits the scene at hand.
    pub fn span(&self, field: &Field, value: f32) -> [f32; 3] {
        // Within a factor of three of the usual, a slider keeps its usual ends.
        let decade = |ratio: f32| 10f32.powi(ratio.clamp(1e-9, 1e9).log10().round() as i32);
        let exposure = Some(self.scene.environment().exposure).filter(|&exposure| exposure > 0.0).unwrap_or(1.0);
        let scale = match (field.name, field.unit) {
            (_, "m") if matches!(field.part, Part::Light | Part::Object | Part::Group) => {
                decade(self.unit() / Some(self.space().growth).filter(|&growth| growth > 0.0).unwrap_or(1.0))
            }
            (_, "m") => decade(self.unit()),
            ("intensity", _) if exposure < 0.1 => decade(1.0 / exposure),
            ("exposure", _) if exposure < 0.03 => decade(exposure),
            _ => 1.0,
        };
        let (mut least, mut most) = (field.slider.start() * scale, field.slider.end() * scale);
        if value < least || value > most {
            let room = (most - least) / 2.0;
            (least, most) =
                if least < 0.0 { (value - room, value + room) } else { (least.min(value), most.max(2.0 * value)) };
        }
        let step = 10f32.powi(((most - least) / 150.0).max(1e-12).log10().floor() as i32);
        [rounded((least / step).round() * step), rounded(most), rounded(step)]
    }

    pub(super) fn group(&self) -> Option<(&str, &Group)> {
        let Some(Item::Group(name)) = &self.selected else { return None };
        Some((name, self.scene.groups().get(name)?))
    }
}

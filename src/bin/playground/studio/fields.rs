//! The numbers that the panel shows. Most come from the property tables, so a new one appears by itself.

use super::units::KELVIN;
use manylights::scene::{Bloom, ClipPlane, Environment, Group, Haze, Properties, PropertyKind, Sky, Vector};
use manylights::{Camera, Error, Light, Material, Object, Result};
use std::ops::RangeInclusive;

/// What a field belongs to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    Light,
    Object,
    Material,
    Group,
    Repeat,
    Environment,
    Sky,
    Haze,
    Bloom,
    ClipPlane,
    Camera,
}

#[derive(Clone)]
pub struct Field {
    pub part: Part,
    pub name: &'static str,
    pub unit: &'static str,
    pub kind: PropertyKind,
    pub(super) slider: RangeInclusive<f32>,
    /// What it may be, unless the scene is the judge of that.
    legal: Option<[f32; 2]>,
}

const FROM_ZERO: [f32; 2] = [0.0, 1e12];

/// Part, name, unit, slider and legal values.
type Derived = (Part, &'static str, &'static str, RangeInclusive<f32>, [f32; 2]);

/// The numbers that no table has.
#[rustfmt::skip]
const DERIVED: [Derived; 11] = [
    (Part::Light, "temperature", "K", 1500.0..=12_000.0, KELVIN),
    (Part::Light, "candela", "cd", 0.0..=300.0, FROM_ZERO),
    (Part::Light, "lumens", "lm", 0.0..=1000.0, FROM_ZERO),
    (Part::Light, "lux", "lx", 0.0..=10.0, FROM_ZERO),
    (Part::Light, "angularRadius", "°", 0.0..=10.0, FROM_ZERO),
    (Part::Environment, "stops", "stops", -12.0..=4.0, [-39.0, 39.0]),
    (Part::Repeat, "count", "", 2.0..=24.0, [1.0, 65_536.0]),
    (Part::Repeat, "rows", "", 1.0..=24.0, [1.0, 65_536.0]),
    (Part::Repeat, "spacing", "m", 0.0..=4.0, FROM_ZERO),
    (Part::Repeat, "radius", "m", 0.0..=10.0, FROM_ZERO),
    (Part::Repeat, "turn", "°", -180.0..=180.0, [-360.0, 360.0]),
];

impl Part {
    /// As the HTML names it.
    pub fn key(self) -> &'static str {
        ["light", "object", "material", "group", "repeat", "environment", "sky", "haze", "bloom", "clipPlane", "camera"]
            [self as usize]
    }
}

impl Field {
    pub fn all() -> Vec<Self> {
        fn add<T: Properties>(all: &mut Vec<Field>, part: Part) {
            for it in T::PROPERTIES {
                all.push(Field {
                    part,
                    name: it.name,
                    unit: it.unit,
                    kind: it.kind,
                    slider: it.slider.clone(),
                    legal: None,
                });
            }
        }
        let mut all = Vec::new();
        add::<Light>(&mut all, Part::Light);
        add::<Object>(&mut all, Part::Object);
        add::<Material>(&mut all, Part::Material);
        add::<Group>(&mut all, Part::Group);
        // A group's scale has two controls. The one of that name is a single number, and the other has all three.
        if let Some(scale) = all.iter_mut().rfind(|field| field.name == "scale") {
            let by_axis = Field { name: "axisScale", ..scale.clone() };
            scale.kind = PropertyKind::Number;
            all.push(by_axis);
        }
        add::<Environment>(&mut all, Part::Environment);
        add::<Sky>(&mut all, Part::Sky);
        add::<Haze>(&mut all, Part::Haze);
        add::<Bloom>(&mut all, Part::Bloom);
        add::<ClipPlane>(&mut all, Part::ClipPlane);
        add::<Camera>(&mut all, Part::Camera);
        for (part, name, unit, slider, legal) in DERIVED {
            all.push(Field { part, name, unit, kind: PropertyKind::Number, slider, legal: Some(legal) });
        }
        all
    }

    /// Such as `light.innerAngle`.
    pub fn key(&self) -> String {
        format!("{}.{}", self.part.key(), self.name)
    }

    /// Such as "Inner angle".
    pub fn label(&self) -> String {
        let mut label = match (self.part, self.name) {
            (Part::Light, "candela" | "lumens" | "lux") => "brightness".into(),
            (Part::Sky, "intensity") => "sky light".into(),
            (Part::Sky, "rotation") => "sky turn".into(),
            (Part::Haze, "color") => "haze colour".into(),
            (Part::Bloom, "threshold") => "bloom above".into(),
            (Part::Light, "length") => "tube length".into(),
            (_, "angularRadius") => "radius".into(),
            (_, "stops") => "exposure".into(),
            (_, "exposure") => "multiplier".into(),
            (_, "fovY") => "field of view".into(),
            (_, "ior") => "IOR".into(),
            (_, "specularIntensity") => "reflection".into(),
            (_, "specularColor") => "reflection tint".into(),
            (_, "occlusionStrength") => "occlusion".into(),
            (_, name) => words(name, ' ').replace("color", "colour"),
        };
        label[..1].make_ascii_uppercase();
        label
    }

    /// What its three numbers are called.
    pub fn axes(&self) -> [&'static str; 3] {
        if self.name == "attenuation" { ["constant", "linear", "quadratic"] } else { ["X", "Y", "Z"] }
    }

    pub(super) fn get<T: Properties>(&self, record: &T) -> Option<Vector> {
        (T::property(self.name)?.get)(record)
    }

    pub(super) fn check(&self, value: f32) -> Result<()> {
        match self.legal {
            _ if value.is_nan() => Err(Error::invalid("must be a number")),
            Some([least, _]) if value < least => Err(Error::invalid(format!("must be at least {least}"))),
            Some([_, most]) if value > most => Err(Error::invalid(format!("must be at most {most}"))),
            _ => Ok(()),
        }
    }
}

/// `innerAngle` as `inner angle` or `inner_angle`.
pub fn words(name: &str, gap: char) -> String {
    let letters =
        name.chars().map(|letter| [letter.is_ascii_uppercase().then_some(gap), Some(letter.to_ascii_lowercase())]);
    letters.flatten().flatten().collect()
}

fn to_decimals(value: f32, decimals: i32) -> f32 {
    let scale = 10f64.powi(decimals);
    ((f64::from(value) * scale).round() / scale) as f32 + 0.0
}

/// The place of the first digit: 0 for ones, -1 for tenths.
fn magnitude(value: f32) -> i32 {
    value.abs().max(1e-20).log10().floor() as i32
}

pub fn significant(value: f32, digits: i32) -> f32 {
    to_decimals(value, digits - 1 - magnitude(value))
}

/// Rounded for people: two decimals, or three digits of a small number.
pub fn rounded(value: f32) -> f32 {
    to_decimals(value, (2 - magnitude(value)).max(2))
}

/// A number that is short enough to have been typed stays as it is. One that a drag left is rounded.
pub fn as_typed(value: f32) -> f32 {
    if significant(value, 6) == value { value } else { rounded(value) }
}

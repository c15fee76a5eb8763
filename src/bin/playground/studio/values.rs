//! Reads and writes the panel's numbers, and suits its sliders to the scene.

use super::fields::{Field, Part, rounded, significant};
use super::patterns::{cookie_of, profile_of};
use super::scatter::claim;
use super::space::{has_axis, move_to};
use super::units::{Unit, kelvin_of, set_kelvin};
use super::{Item, Studio, usable};
use manylights::scene::{AlphaMode, Properties, Shading, Vector};
use manylights::{Error, Light, LightKind, Material, Result};

/// A field's new numbers. One that is `None` stays as each selected thing has it.
pub type Numbers = [Option<f32>; 3];

impl Studio {
    /// The value in force, or `None` where the selection has no use for the field. NaN where it has no value.
    pub fn read(&self, field: &Field) -> Option<Vector> {
        self.read_of(self.active(), field)
    }

    pub(super) fn read_of(&self, item: Option<&Item>, field: &Field) -> Option<Vector> {
        let environment = self.work.scene.environment();
        match (field.part, item) {
            (Part::Light, Some(Item::Light(id))) => {
                self.read_light(&claim(&self.work.scene, self.work.scene.light(*id).ok()?), field)
            }
            (Part::Object, Some(Item::Object(id))) => field.get(self.work.scene.object(*id).ok()?),
            (Part::Material, Some(Item::Object(id))) => {
                field.get(&Some(self.material_of(self.work.scene.object(*id).ok()?)).filter(|it| shows_on(field, it))?)
            }
            (Part::Group, Some(Item::Group(name))) => {
                let group = self.work.scene.group(name).ok()?;
                match field.name {
                    "scale" => Some([largest(group.scale); 3]),
                    "axisScale" => Some(group.scale),
                    _ => field.get(group),
                }
            }
            (Part::Repeat, _) => Some([*self.work.selection.plan.as_deref()?.clone().number(field.name)?; 3]),
            (Part::Environment, _) if field.name == "stops" => {
                let stops = (environment.exposure.log2() * 1e4).round() / 1e4 + 0.0;
                Some([if stops.is_finite() { stops } else { f32::NAN }; 3])
            }
            // A see-through background has no colour, but can be given one.
            (Part::Environment, _) => field.get(environment).or(Some([0.0; 3])),
            (Part::Sky, _) => field.get(environment.sky.as_ref()?),
            (Part::Haze, _) => field.get(environment.haze.as_ref()?),
            (Part::Bloom, _) => field.get(environment.bloom.as_ref()?),
            (Part::ClipPlane, _) => field.get(environment.clip_plane.as_ref()?),
            (Part::Camera, _) => field.get(self.work.scene.camera()),
            _ => None,
        }
    }

    fn read_light(&self, light: &Light, field: &Field) -> Option<Vector> {
        match (field.name, Unit::of_field(field.name)) {
            (_, Some(unit)) if unit != self.unit_of(light) => None,
            (_, Some(Unit::Relative)) => Some([light.intensity; 3]),
            (_, Some(unit)) => {
                let space = self.work.scene.placement(light.group.as_deref());
                Some([significant(light.intensity * unit.per_intensity(light, &space), 5); 3])
            }
            ("temperature", _) => Some([kelvin_of(light.color.0); 3]),
            ("target", _) if !has_axis(light) => None,
            ("angularRadius", _) => (light.kind == LightKind::Directional).then_some([light.radius; 3]),
            ("length", _) if light.kind != LightKind::Point => None,
            ("roll", _) if cookie_of(light).is_none() && profile_of(light).is_none() => None,
            ("range" | "attenuation" | "radius", _) if light.kind == LightKind::Directional => None,
            ("innerAngle" | "outerAngle", _) if light.kind != LightKind::Spot => None,
            _ => field.get(&light.resolved()),
        }
    }

    /// Puts a refusal in the panel's words: `lights[0].outerAngle` is the Outer angle of Key.
    pub(super) fn explain(&self, refusal: Error) -> Error {
        let (owner, name) = refusal.path().rsplit_once('.').unwrap_or(("environment", refusal.path()));
        let (sort, which) = owner.trim_end_matches(']').split_once(['[', '.']).unwrap_or((owner, ""));
        let (index, scene) = (which.parse().unwrap_or(usize::MAX), &self.work.scene);
        let owner = match sort {
            "lights" => scene.lights().key_at(index).map(|&id| self.label(&Item::Light(id))),
            "objects" => scene.objects().key_at(index).map(|&id| self.label(&Item::Object(id))),
            _ => Some(which.to_owned()).filter(|name| !name.is_empty()),
        };
        let is_meant = |field: &Field| field.name == name && sort.starts_with(field.part.key());
        match Field::all().into_iter().find(is_meant) {
            Some(field) => self.refuse(owner, &field, &refusal),
            None => refusal,
        }
    }

    fn refuse(&self, owner: Option<String>, field: &Field, refusal: &Error) -> Error {
        let owner = owner.unwrap_or_else(|| match field.part {
            Part::Light | Part::Object | Part::Material | Part::Group | Part::Repeat => self.selection_label(),
            Part::Camera => "Camera".into(),
            _ => "Scene".into(),
        });
        Error::new(refusal.code(), format!("{owner}: {} {}.", field.label(), refusal.cause()))
    }

    /// Sets a field on all that is selected, as part of a gesture on it.
    pub fn write(&mut self, field: &Field, numbers: Numbers) -> Result<()> {
        for number in numbers.into_iter().flatten() {
            field.check(number).map_err(|refusal| self.refuse(None, field, &refusal))?;
        }
        let (key, number) = (field.key(), numbers[0].unwrap_or_default());
        let gesture = Some(key.as_str());
        match field.part {
            Part::Light => {
                self.update_lights(gesture, &|light, space| match (field.name, Unit::of_field(field.name)) {
                    (_, Some(unit)) => unit.set(light, space, number),
                    ("temperature", _) => set_kelvin(light, number),
                    // One is in degrees, and the other in metres.
                    ("angularRadius" | "radius", _) => {
                        if (field.name == "radius") != (light.kind == LightKind::Directional) {
                            light.radius = number
                        }
                    }
                    ("position", _) => move_to(light, over(light.position, numbers)),
                    ("attenuation", _) => light.attenuation = Some(over(light.attenuation(), numbers)),
                    ("innerAngle", _) => {
                        (light.inner_angle, light.outer_angle) = (Some(number), light.outer_angle.max(number))
                    }
                    _ => set(light, field, numbers),
                })
            }
            Part::Object => self.update_objects(gesture, &|object| set(object, field, numbers)),
            Part::Material => self.update_materials(gesture, &|material| set(material, field, numbers)),
            Part::Group => self.update_groups(gesture, &|group| match field.name {
                "scale" => group.scale = resized(group.scale, number),
                "axisScale" => group.scale = over(group.scale, numbers),
                _ => set(group, field, numbers),
            }),
            Part::Repeat => {
                self.update_plan(&key, &|plan| plan.number(field.name).into_iter().for_each(|it| *it = number))
            }
            Part::Environment => self.update_environment(gesture, &|environment| match field.name {
                "stops" => environment.exposure = number.exp2(),
                _ => set(environment, field, numbers),
            }),
            Part::Sky => self.update_environment(gesture, &|it| set_if_on(&mut it.sky, field, numbers)),
            Part::Haze => self.update_environment(gesture, &|it| set_if_on(&mut it.haze, field, numbers)),
            Part::Bloom => self.update_environment(gesture, &|it| set_if_on(&mut it.bloom, field, numbers)),
            Part::ClipPlane => self.update_environment(gesture, &|it| set_if_on(&mut it.clip_plane, field, numbers)),
            Part::Camera => self.edit(gesture, &|scene| {
                let mut camera = scene.camera().clone();
                set(&mut camera, field, numbers);
                scene.set_camera(camera)
            }),
        }
    }

    /// The least, the most and the step of a slider at `value`. The tables suit a room; this suits the scene at hand.
    pub fn span(&self, field: &Field, value: f32) -> [f32; 3] {
        // Within a factor of three of the usual, a slider keeps its usual ends.
        let decade = |ratio: f32| 10f32.powi(ratio.clamp(1e-9, 1e9).log10().round() as i32);
        let exposure = usable(self.work.scene.environment().exposure);
        let scale = match (field.name, field.unit) {
            (_, "m") if matches!(field.part, Part::Camera | Part::ClipPlane) => decade(self.unit()),
            (_, "m") => decade(self.unit_in_space()),
            (_, "/m") => 1.0 / decade(self.unit()),
            (_, "cd" | "lm") => decade(self.unit().powi(2) / exposure),
            ("intensity" | "lux", _) if exposure < 0.1 => decade(1.0 / exposure),
            ("exposure", _) if exposure < 0.03 => decade(exposure),
            _ => 1.0,
        };
        let (mut least, mut most) = (field.slider.start() * scale, field.slider.end() * scale);
        if value < least || value > most {
            let room = (most - least) / 2.0;
            (least, most) =
                if least < 0.0 { (value - room, value + room) } else { (least.min(value), most.max(2.0 * value)) };
        }
        let step = match field.name {
            "count" | "rows" => 1.0,
            "temperature" => 100.0,
            _ => 10f32.powi(((most - least) / 150.0).max(1e-12).log10().floor() as i32),
        };
        let most = if field.name == "temperature" { most.min(super::units::KELVIN[1]) } else { most };
        [rounded((least / step).round() * step), rounded(most), rounded(step)]
    }
}

fn shows_on(field: &Field, material: &Material) -> bool {
    match field.name {
        "opacity" => material.alpha_mode != AlphaMode::Opaque,
        "alphaCutoff" => material.alpha_mode == AlphaMode::Mask,
        "normalScale" => material.normal_map.is_some(),
        "occlusionStrength" => material.occlusion_map.is_some(),
        "specular" | "shininess" => material.shading == Shading::BlinnPhong,
        "metallic" | "roughness" | "ior" | "specularIntensity" | "specularColor" => {
            material.shading == Shading::MetallicRoughness
        }
        _ => true,
    }
}

fn over(old: Vector, numbers: Numbers) -> Vector {
    [0, 1, 2].map(|axis| numbers[axis].unwrap_or(old[axis]))
}

fn set<T: Properties>(record: &mut T, field: &Field, numbers: Numbers) {
    let value = over(field.get(record).unwrap_or_default(), numbers);
    T::property(field.name).into_iter().for_each(|property| (property.set)(record, value));
}

fn set_if_on<T: Properties>(record: &mut Option<T>, field: &Field, numbers: Numbers) {
    record.iter_mut().for_each(|record| set(record, field, numbers));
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

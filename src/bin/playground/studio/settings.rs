//! The panel's switches, choices and names. The HTML holds their keys.

use super::actions::thin_haze;
use super::fields::significant;
use super::materials::cover;
use super::patterns::{cookie_of, profile_of};
use super::repeat::Pattern;
use super::scatter::claim;
use super::space::part_from_target;
use super::units::Unit;
use super::{Item, Studio};
use manylights::scene::{AlphaMode, Bloom, ClipPlane, Shading, ToneMapping};
use manylights::{Light, LightKind, Result};

/// In the order of their numbers, which are the values of the choices.
const PATTERNS: [Pattern; 3] = [Pattern::Line, Pattern::Ring, Pattern::Grid];

impl Studio {
    /// A setting as its control holds it: text, the number of a choice, or 0 or 1. `None` if it does not apply.
    pub fn setting(&self, key: &str) -> Option<String> {
        self.setting_of(self.active(), key)
    }

    pub(super) fn setting_of(&self, item: Option<&Item>, key: &str) -> Option<String> {
        let (scene, environment, plan) =
            (&self.work.scene, self.work.scene.environment(), self.work.selection.plan.as_deref());
        let light = || if let Some(Item::Light(id)) = item { scene.light(*id).ok() } else { None };
        let object = || if let Some(Item::Object(id)) = item { scene.object(*id).ok() } else { None };
        let group = || if let Some(Item::Group(name)) = item { Some(name) } else { None };
        let material = || Some(self.material_of(object()?));
        let is_sun = |light: &&Light| light.kind == LightKind::Directional;
        let number = match key {
            _ if key.ends_with(".name") && self.work.selection.items.len() > 1 => return None,
            "light.name" => return Some(light()?.name.clone()),
            "object.name" => return Some(object()?.name.clone()),
            "group.name" => return group().cloned(),
            "object.material" => return Some(object()?.material_of_face(self.face).unwrap_or("").into()),
            "light.cookie" => {
                return Some(light().filter(|it| it.kind == LightKind::Spot)?.cookie.clone().unwrap_or_default());
            }
            "light.profile" => return Some(light().filter(|it| !is_sun(it))?.profile.clone().unwrap_or_default()),
            "parent" => return Some(item?.parent(scene).unwrap_or("").into()),
            "light.type" => light()?.kind as u8,
            "light.enabled" => claim(scene, light()?).enabled.into(),
            "light.shadow" => light()?.shadow.into(),
            "light.bulb" => light().filter(|light| !is_sun(light))?.bulb.into(),
            "light.mirrored" => {
                light().filter(|light| cookie_of(light).or(profile_of(light)).is_some())?.mirrored.into()
            }
            "light.unit" => self.unit_of(light().filter(|light| !is_sun(light))?) as u8,
            "light.sunUnit" => self.unit_of(light().filter(is_sun)?) as u8,
            "object.visible" => object()?.visible.into(),
            "object.castShadow" => object()?.cast_shadow.into(),
            "group.visible" => scene.group(group()?).ok()?.visible.into(),
            "material.shading" => material()?.shading as u8,
            "material.alphaMode" => material()?.alpha_mode as u8,
            "material.doubleSided" => material()?.double_sided.into(),
            "material.unlit" => material()?.unlit.into(),
            "repeat.pattern" => plan?.pattern as u8,
            "repeat.aim" => plan.filter(|plan| plan.is_aimed())?.converges.into(),
            "environment.toneMapping" => environment.tone_mapping as u8,
            "environment.clipPlane" => environment.clip_plane.is_some().into(),
            "environment.haze" => environment.haze.is_some().into(),
            "environment.bloom" => environment.bloom.is_some().into(),
            "environment.sky" => environment.sky.as_ref().map_or(0, |sky| 1 + u8::from(sky.image.is_some())),
            "sky.visible" => environment.sky.as_ref()?.visible.into(),
            _ => return None,
        };
        Some(number.to_string())
    }

    pub fn set(&mut self, key: &str, text: &str) -> Result<()> {
        let (on, face, height) = (text == "1", self.face, self.work.scene.camera().target[1]);
        let unit = self.unit();
        let choice = |count: usize| text.parse().unwrap_or(0).min(count - 1);
        match key {
            "light.name" => self.update_lights(Some(key), &|light, _| light.name = text.into()),
            "object.name" => self.update_objects(Some(key), &|object| object.name = text.into()),
            "group.name" => self.rename_group(text),
            "parent" => self.move_into(Some(text).filter(|name| !name.is_empty())),
            "light.type" => self.update_lights(None, &|light, _| retype(light, LightKind::ALL[choice(3)])),
            "light.enabled" => self.update_lights(None, &|light, _| light.enabled = on),
            "light.shadow" => self.update_lights(None, &|light, _| light.shadow = on),
            "light.bulb" => self.update_lights(None, &|light, space| show_bulb(light, on, unit / space.growth)),
            "light.mirrored" => self.update_lights(None, &|light, _| light.mirrored = on),
            "light.cookie" => self.choose_cookie(text),
            "light.profile" => self.choose_profile(text),
            "light.unit" | "light.sunUnit" => self.set_unit(Unit::ALL[choice(4)]),
            "object.material" => self.update_objects(None, &|object| cover(object, face, text)),
            "object.visible" => self.update_objects(None, &|object| object.visible = on),
            "object.castShadow" => self.update_objects(None, &|object| object.cast_shadow = on),
            "group.visible" => self.update_groups(None, &|group| group.visible = on),
            "material.shading" => {
                self.update_materials(None, &|it| *it = it.with_shading(Shading::ALL[choice(Shading::ALL.len())]))
            }
            "material.alphaMode" => self.update_materials(None, &|it| it.alpha_mode = AlphaMode::ALL[choice(3)]),
            "material.doubleSided" => self.update_materials(None, &|material| material.double_sided = on),
            "material.unlit" => self.update_materials(None, &|material| material.unlit = on),
            "repeat.pattern" => self.update_plan(key, &|plan| plan.pattern = PATTERNS[choice(3)]),
            "repeat.aim" => self.update_plan(key, &|plan| plan.converges = on),
            "environment.toneMapping" => {
                self.update_environment(None, &|it| it.tone_mapping = ToneMapping::ALL[choice(ToneMapping::ALL.len())])
            }
            "environment.clipPlane" => self.update_environment(None, &|environment| {
                environment.clip_plane = on.then(|| ClipPlane { distance: height, ..ClipPlane::default() });
            }),
            "environment.haze" => self.update_environment(None, &|it| it.haze = on.then(|| thin_haze(unit))),
            "environment.bloom" => self.update_environment(None, &|it| it.bloom = on.then(Bloom::default)),
            "environment.sky" => self.set_studio_sky(on),
            "sky.visible" => self.update_environment(None, &|it| it.sky.iter_mut().for_each(|sky| sky.visible = on)),
            _ => Ok(()),
        }
    }
}

/// A point light may hold a target and angles that another type would refuse.
fn retype(light: &mut Light, kind: LightKind) {
    light.kind = kind;
    light.inner_angle = light.inner_angle.map(|inner| inner.min(light.outer_angle));
    part_from_target(light);
}

/// A bulb with no size would be one pixel.
fn show_bulb(light: &mut Light, on: bool, unit: f32) {
    light.bulb = on;
    if on && light.radius == 0.0 && light.kind != LightKind::Directional {
        light.radius = significant(0.06 * unit, 1);
    }
}

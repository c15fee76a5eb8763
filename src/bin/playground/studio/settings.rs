//! Changes to the selection, and the panel's switches, choices and names. The HTML holds their keys.

use super::Studio;
use super::actions::free_material_name;
use super::scatter::claim;
use super::space::part_from_target;
use manylights::scene::{AlphaMode, Change, ClipPlane, Edit, Environment, Group, Id, ToneMapping};
use manylights::{Light, LightKind, Material, Object, Result, Scene};

/// In the order of their numbers, which are the values of the choices.
const KINDS: [LightKind; 3] = [LightKind::Directional, LightKind::Point, LightKind::Spot];
const ALPHA_MODES: [AlphaMode; 3] = [AlphaMode::Opaque, AlphaMode::Mask, AlphaMode::Blend];

impl Studio {
    /// A setting as its control holds it: text, the number of a choice, or 0 or 1.
    pub fn setting(&self, key: &str) -> Option<String> {
        let environment = self.scene.environment();
        let number = match key {
            "light.name" => return Some(self.light()?.1.name.clone()),
            "object.name" => return Some(self.object()?.1.name.clone()),
            "object.material" => return Some(self.object()?.1.material_of_face(self.face).unwrap_or("").into()),
            "group.name" => return Some(self.group()?.0.into()),
            "light.type" => self.light()?.1.kind as u8,
            "light.enabled" => self.claimed_light()?.enabled.into(),
            "light.shadow" => self.light()?.1.shadow.into(),
            "object.visible" => self.object()?.1.visible.into(),
            "object.castShadow" => self.object()?.1.cast_shadow.into(),
            "group.visible" => self.group()?.1.visible.into(),
            "material.alphaMode" => self.material()?.alpha_mode as u8,
            "material.doubleSided" => self.material()?.double_sided.into(),
            "material.unlit" => self.material()?.unlit.into(),
            "environment.toneMapping" => (environment.tone_mapping == ToneMapping::Soft).into(),
            "environment.clipPlane" => environment.clip_plane.is_some().into(),
            _ => return None,
        };
        Some(number.to_string())
    }

    pub fn set(&mut self, key: &str, text: &str) -> Result<()> {
        let (on, choice) = (text == "1", text.parse().unwrap_or(0).min(2));
        let (face, height) = (self.face, self.scene.camera().target[1]);
        match key {
            "light.name" => self.update_light(Some(key), &|light| light.name = text.into()),
            "light.type" => self.update_light(None, &|light| retype(light, KINDS[choice])),
            "light.enabled" => self.update_light(None, &|light| light.enabled = on),
            "light.shadow" => self.update_light(None, &|light| light.shadow = on),
            "object.name" => self.update_object(Some(key), &|object| object.name = text.into()),
            "object.material" => self.update_object(None, &|object| cover(object, face, text)),
            "object.visible" => self.update_object(None, &|object| object.visible = on),
            "object.castShadow" => self.update_object(None, &|object| object.cast_shadow = on),
            "group.visible" => self.update_group(None, &|group| group.visible = on),
            "material.alphaMode" => self.update_material(None, &|material| material.alpha_mode = ALPHA_MODES[choice]),
            "material.doubleSided" => self.update_material(None, &|material| material.double_sided = on),
            "material.unlit" => self.update_material(None, &|material| material.unlit = on),
            "environment.toneMapping" => self.update_environment(None, &|environment| {
                environment.tone_mapping = if on { ToneMapping::Soft } else { ToneMapping::None };
            }),
            "environment.clipPlane" => self.update_environment(None, &|environment| {
                environment.clip_plane = on.then(|| ClipPlane { distance: height, ..ClipPlane::default() });
            }),
            _ => Ok(()),
        }
    }

    /// That of the selected object's clicked face.
    pub(super) fn material(&self) -> Option<Material> {
        let named = self.object()?.1.material_of_face(self.face).and_then(|name| self.scene.materials().get(name));
        Some(named.map(|material| Material::clone(material)).unwrap_or_default())
    }

    pub(super) fn update_light(&mut self, gesture: Option<&str>, update: &dyn Fn(&mut Light)) -> Result<()> {
        let Some((id, _)) = self.light() else { return Ok(()) };
        self.edit(gesture, &|scene| change_light(scene, id, update))
    }

    pub(super) fn update_object(&mut self, gesture: Option<&str>, update: &dyn Fn(&mut Object)) -> Result<()> {
        let Some((id, _)) = self.object() else { return Ok(()) };
        self.edit(gesture, &|scene| scene.update_object(id, update))
    }

    /// An object that has no material gets one.
    pub(super) fn update_material(&mut self, gesture: Option<&str>, update: &dyn Fn(&mut Material)) -> Result<()> {
        let (Some((id, _)), Some(mut material), face) = (self.object(), self.material(), self.face) else {
            return Ok(());
        };
        update(&mut material);
        self.edit(gesture, &|scene| {
            let mut object = scene.object(id)?.clone();
            let name = object.material_of_face(face).map_or_else(|| free_material_name(scene, "Material"), Into::into);
            cover(&mut object, face, &name);
            scene.apply(Edit(vec![
                Change::Material(name, Some(material.clone().into())),
                Change::Object(id, Some(object)),
            ]))
        })
    }

    pub(super) fn update_group(&mut self, gesture: Option<&str>, update: &dyn Fn(&mut Group)) -> Result<()> {
        let Some(name) = self.group().map(|(name, _)| name.to_owned()) else { return Ok(()) };
        self.edit(gesture, &|scene| scene.update_group(&name, update))
    }

    pub(super) fn update_environment(
        &mut self,
        gesture: Option<&str>,
        update: &dyn Fn(&mut Environment),
    ) -> Result<()> {
        self.edit(gesture, &|scene| scene.update_environment(update))
    }
}

/// Every change that the user makes to a light comes through here.
pub(super) fn change_light(scene: &mut Scene, id: Id<Light>, update: &dyn Fn(&mut Light)) -> Result<Edit> {
    let mut light = claim(scene, scene.light(id)?);
    update(&mut light);
    scene.update_light(id, |old| *old = light)
}

/// A point light may hold a target and angles that another type would refuse.
fn retype(light: &mut Light, kind: LightKind) {
    light.kind = kind;
    light.inner_angle = light.inner_angle.map(|inner| inner.min(light.outer_angle));
    part_from_target(light);
}

fn cover(object: &mut Object, face: usize, material: &str) {
    match object.face_materials.get_mut(face) {
        Some(name) if !material.is_empty() => *name = material.into(),
        Some(_) => (object.material, object.face_materials) = (None, Vec::new()),
        None => object.material = (!material.is_empty()).then(|| material.into()),
    }
}

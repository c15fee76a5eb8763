//! Adding, copying, removing and framing.

use super::settings::change_light;
use super::space::carried;
use super::{Item, Studio};
use manylights::geometry::Bounds;
use manylights::glam::Vec3A;
use manylights::scene::{Change, Edit, Id};
use manylights::{Color, Light, LightKind, Material, Object, Result, Scene, Shape, Subject};
use std::cell::Cell;

impl Studio {
    /// About a tenth of what the camera takes in: the size of new things.
    pub fn unit(&self) -> f32 {
        let camera = self.scene.camera();
        Vec3A::from(camera.position).distance(camera.target.into()) * camera.half_height() / 4.0
    }

    /// `offset` units from what the camera looks at, or nearer the eye where a surface would hide that place.
    fn in_sight(&self, offset: Vec3A) -> Result<[f32; 3]> {
        let (camera, unit) = (self.scene.camera(), self.unit());
        let origin = Vec3A::from(camera.position);
        let (direction, wanted) = (Vec3A::from(camera.target) + offset * unit - origin).normalize_and_length();
        let free = self.scene.raycast(origin, direction)?.map_or(f32::MAX, |hit| hit.distance);
        Ok((origin + direction * wanted.min((free - unit).max(free / 2.0))).into())
    }

    /// Adds a light above what the camera looks at, bright enough to see.
    pub fn add_light(&mut self, kind: LightKind) -> Result<()> {
        let (camera, unit) = (self.scene.camera(), self.unit());
        let height = if kind == LightKind::Point { 1.5 } else { 3.0 };
        let offset = Vec3A::Y * height + camera.axes() * Vec3A::new(0.8, 0.0, 1.5);
        let exposure = Some(self.scene.environment().exposure).filter(|&exposure| exposure > 0.0).unwrap_or(1.0);
        let light = Light {
            kind,
            position: self.in_sight(offset)?,
            target: camera.target,
            range: unit * if kind == LightKind::Point { 6.0 } else { 10.0 },
            intensity: if kind == LightKind::Directional { 0.5 } else { 2.0 } / exposure,
            ..Light::default()
        };
        let id = Id::fresh();
        self.add(Change::Light(id, Some(light)).into(), Item::Light(id))
    }

    /// Adds a shape with a material of its own, in front of what the camera looks at.
    pub fn add_shape(&mut self, name: &str, shape: Shape) -> Result<()> {
        let position = self.in_sight(self.scene.camera().axes().z_axis * 2.0)?;
        let object = Object { name: name.into(), shape, position, scale: [self.unit(); 3], ..Object::default() };
        self.add_object(object, Material::default())
    }

    /// Adds a wide matte plane under everything, for shadows to fall on.
    pub fn add_floor(&mut self) -> Result<()> {
        let in_view = Bounds::around(self.scene.camera().target.into(), Vec3A::splat(self.unit()));
        let bounds = Some(self.scene.bounds()).filter(|all| !all.is_empty() && all.radius() > 0.0).unwrap_or(in_view);
        let position = bounds.centre().with_y(bounds.min.y - gap(bounds)).into();
        let (shape, scale) = (Shape::plane(12.0, 12.0), [bounds.radius(); 3]);
        let matte = Material { diffuse: Color::grey(0.5), specular: Color::grey(0.0), ..Material::default() };
        self.add_object(Object { name: "Floor".into(), shape, position, scale, ..Object::default() }, matte)
    }

    fn add_object(&mut self, object: Object, material: Material) -> Result<()> {
        let (id, name) = (Id::fresh(), free_material_name(&self.scene, &object.name));
        let object = Object { material: Some(name.clone()), ..object };
        let material = Change::Material(name, Some(material.into()));
        self.add(Edit(vec![material, Change::Object(id, Some(object))]), Item::Object(id))
    }

    /// Copies the selection, a little to the right.
    pub fn duplicate(&mut self) -> Result<()> {
        let step = self.scene.camera().axes().x_axis * self.unit();
        let space = self.space();
        let beside = |position| carried(&space, position, step);
        let named = |name: &str| if name.is_empty() { String::new() } else { format!("{name} copy") };
        if let Some(light) = self.claimed_light() {
            let (position, target, id) = (beside(light.position), beside(light.target), Id::fresh());
            let copy = Light { name: named(&light.name), position, target, ..light };
            self.add(Change::Light(id, Some(copy)).into(), Item::Light(id))?;
        } else if let Some((_, object)) = self.object() {
            let (position, id) = (beside(object.position), Id::fresh());
            let copy = Object { name: named(&object.name), position, ..object.clone() };
            self.add(Change::Object(id, Some(copy)).into(), Item::Object(id))?;
        } else if let Some(Item::Group(name)) = self.selected.clone() {
            let copied = Cell::new(None);
            self.edit(None, &|scene| {
                let (copy, undo) = scene.copy_group(&name)?;
                // Only the edge of the world refuses the step, and the copy then stays on its original.
                let back = scene.update_group(&copy, |group| group.position = beside(group.position));
                copied.set(Some(Item::Group(copy)));
                Ok(back.unwrap_or_default().then(undo))
            })?;
            self.select(copied.take());
        }
        Ok(())
    }

    fn add(&mut self, edit: Edit, item: Item) -> Result<()> {
        self.edit(None, &|scene| scene.apply(edit.clone()))?;
        self.select(Some(item));
        Ok(())
    }

    pub fn delete(&mut self) -> Result<()> {
        let Some(item) = self.selected.clone() else { return Ok(()) };
        self.edit(None, &|scene| match &item {
            Item::Light(id) => scene.remove_light(*id),
            Item::Object(id) => scene.remove_object(*id),
            Item::Group(name) => scene.remove_group(name),
        })
    }

    /// Turns a light on or off, or shows or hides an object or a group.
    pub fn toggle(&mut self, item: &Item) -> Result<()> {
        self.edit(None, &|scene| match item {
            Item::Light(id) => change_light(scene, *id, &|light| light.enabled ^= true),
            Item::Object(id) => scene.update_object(*id, |object| object.visible ^= true),
            Item::Group(name) => scene.update_group(name, |group| group.visible ^= true),
        })
    }

    /// Fills the view with the selection, or with everything.
    pub fn frame(&mut self, aspect: f32) -> Result<()> {
        let subject = match &self.selected {
            None => Subject::Scene,
            Some(Item::Object(id)) => Subject::Object(*id),
            Some(Item::Group(name)) if !self.scene.bounds_around(Subject::Group(name))?.is_empty() => {
                Subject::Group(name)
            }
            Some(lights) => {
                let camera = self.scene.camera().framing(bounds_of_lights(&self.scene, lights), aspect);
                return self.scene.set_camera(camera).map(drop);
            }
        };
        self.scene.frame(subject, aspect).map(drop)
    }
}

/// Enough to keep two floors from flickering through each other.
pub(super) fn gap(bounds: Bounds) -> f32 {
    bounds.radius() / 500.0
}

/// Around what a light shines on, or the lights in a group. To the library they take up no room.
pub(super) fn bounds_of_lights(scene: &Scene, item: &Item) -> Bounds {
    let is_meant = |(id, light): (&Id<Light>, &Light)| match item {
        Item::Group(name) => scene.ancestors(light.group.as_deref()).any(|(ancestor, _)| ancestor == name),
        _ => *item == Item::Light(*id),
    };
    let around = |light: Light| match light.kind {
        LightKind::Point => Bounds::around(light.position.into(), Vec3A::splat(light.range / 2.0)),
        _ => Bounds::point(light.position.into()).union(Bounds::point(light.target.into())),
    };
    let lights = scene.lights().iter().zip(scene.lights_in_world()).filter(|&(entry, _)| is_meant(entry));
    lights.map(|(_, light)| around(light)).fold(Bounds::EMPTY, Bounds::union)
}

pub(super) fn free_material_name(scene: &Scene, stem: &str) -> String {
    let mut names = (1..=scene.materials().len() + 1).map(|number| format!("{stem} {number}"));
    names.find(|name| scene.materials().get(name).is_none()).unwrap_or_default()
}

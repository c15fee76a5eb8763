//! Adding, copying, removing and framing.

use super::fields::significant;
use super::materials::free_material_name;
use super::patterns::replace_light;
use super::scatter::claim;
use super::space::carried;
use super::update::change_light;
use super::{Item, Studio, usable};
use manylights::geometry::Bounds;
use manylights::glam::{Vec2, Vec3A};
use manylights::scene::{Change, Edit, Haze, Id};
use manylights::{Color, Light, LightKind, Material, Object, Result, Scene, Shape, Subject};
use std::cell::RefCell;

impl Studio {
    /// About a tenth of what the camera takes in: the size of new things.
    pub fn unit(&self) -> f32 {
        let camera = self.work.scene.camera();
        Vec3A::from(camera.position).distance(camera.target.into()) * camera.half_height() / 4.0
    }

    /// `offset` units from what the camera looks at, or nearer the eye where a surface would hide that place.
    fn in_sight(&self, offset: Vec3A) -> Result<[f32; 3]> {
        let (camera, unit) = (self.work.scene.camera(), self.unit());
        let origin = Vec3A::from(camera.position);
        let (direction, wanted) = (Vec3A::from(camera.target) + offset * unit - origin).normalize_and_length();
        let free = self.work.scene.raycast(origin, direction)?.map_or(f32::MAX, |hit| hit.distance);
        Ok((origin + direction * wanted.min((free - unit).max(free / 2.0))).into())
    }

    /// The first such place on a spiral round `offset` that is in the picture and clear of the `taken` ones.
    fn free_place(&self, offset: Vec3A, taken: &[Vec3A]) -> Result<[f32; 3]> {
        let (camera, room) = (self.work.scene.camera(), self.unit() / 2.0);
        let mut roomiest = (-1.0, [0.0; 3]);
        for step in 0..40u8 {
            let aside = Vec2::from_angle(f32::from(step) * 2.4) * f32::from(step).sqrt() * Vec2::new(0.7, 0.3);
            let place = self.in_sight(offset + camera.axes() * Vec3A::from(aside.extend(0.0)))?;
            let shows = camera.project(place.into(), Vec2::ONE).is_some_and(|it| (it - 0.5).abs().max_element() < 0.4);
            let gap = taken.iter().map(|other| other.distance(place.into())).fold(room, f32::min);
            let score = if shows { gap } else { 0.0 };
            if score > roomiest.0 {
                roomiest = (score, place);
            }
            if score == room {
                break;
            }
        }
        Ok(roomiest.1)
    }

    pub fn add_light(&mut self, kind: LightKind) -> Result<()> {
        let (id, light) = (Id::fresh(), self.new_light(kind, &[])?);
        self.add(Change::Light(id, Some(light)).into(), Item::Light(id))
    }

    /// Adds a narrow spot from high on one side, and haze to show it if there is none.
    pub fn add_beam(&mut self) -> Result<()> {
        let (scene, unit) = (&self.work.scene, self.unit());
        let position = self.free_place(scene.camera().axes() * Vec3A::new(2.6, 3.0, -0.5), &[])?;
        let throw = Vec3A::from(position).distance(scene.camera().target.into());
        let beam = Light {
            name: "Beam".into(),
            position,
            outer_angle: 14.0,
            // Nearly the inverse square, so that it is brightest at its lens.
            attenuation: Some([0.002, 0.0, throw.powi(-2)]),
            intensity: 5.0 / usable(scene.environment().exposure),
            range: 3.0 * throw,
            shadow: true,
            ..self.new_light(LightKind::Spot, &[])?
        };
        let (id, mut environment) = (Id::fresh(), scene.environment().clone());
        environment.haze.get_or_insert_with(|| thin_haze(unit));
        self.add(Edit(vec![Change::Environment(environment), Change::Light(id, Some(beam))]), Item::Light(id))
    }

    /// A light above what the camera looks at, bright enough to see, and clear of the scene's and the `others`.
    pub(super) fn new_light(&self, kind: LightKind, others: &[Vec3A]) -> Result<Light> {
        let (camera, unit) = (self.work.scene.camera(), self.unit());
        let height = if kind == LightKind::Point { 1.5 } else { 2.4 };
        let offset = Vec3A::Y * height + camera.axes() * Vec3A::new(0.8, 0.0, 1.5);
        let exposure = usable(self.work.scene.environment().exposure);
        let mut taken = others.to_vec();
        taken.extend(self.work.scene.lights_in_world().map(|light| Vec3A::from(light.position)));
        Ok(Light {
            kind,
            position: self.free_place(offset, &taken)?,
            target: camera.target,
            range: unit * if kind == LightKind::Point { 6.0 } else { 10.0 },
            intensity: if kind == LightKind::Directional { 0.5 } else { 2.0 } / exposure,
            ..Light::default()
        })
    }

    /// Adds a shape with a material of its own, in front of what the camera looks at.
    pub fn add_shape(&mut self, name: &str, shape: Shape) -> Result<()> {
        let taken: Vec<_> =
            self.work.scene.objects_in_world().map(|(.., world_from_mesh)| world_from_mesh.translation).collect();
        let position = self.free_place(self.work.scene.camera().axes().z_axis * 2.0, &taken)?;
        let object = Object { name: name.into(), shape, position, scale: [self.unit(); 3], ..Object::default() };
        self.add_object(object, Material::default())
    }

    /// Adds a wide matte plane under everything, for shadows to fall on.
    pub fn add_floor(&mut self) -> Result<()> {
        let in_view = Bounds::around(self.work.scene.camera().target.into(), Vec3A::splat(self.unit()));
        let bounds =
            Some(self.work.scene.bounds()).filter(|all| !all.is_empty() && all.radius() > 0.0).unwrap_or(in_view);
        let position = bounds.centre().with_y(bounds.min.y - gap(bounds)).into();
        let (shape, scale) = (Shape::plane(12.0, 12.0), [bounds.radius(); 3]);
        let matte = Material { diffuse: Color::grey(0.5), specular: Color::grey(0.0), ..Material::default() };
        self.add_object(Object { name: "Floor".into(), shape, position, scale, ..Object::default() }, matte)
    }

    fn add_object(&mut self, object: Object, material: Material) -> Result<()> {
        let (id, name) = (Id::fresh(), free_material_name(&self.work.scene, &object.name));
        let object = Object { material: Some(name.clone()), ..object };
        let material = Change::Material(name, Some(material.into()));
        self.add(Edit(vec![material, Change::Object(id, Some(object))]), Item::Object(id))
    }

    /// Copies the selection, a little to the right, and selects the copies.
    pub fn duplicate(&mut self) -> Result<()> {
        let step = self.work.scene.camera().axes().x_axis * self.unit();
        let named = |name: &str| if name.is_empty() { String::new() } else { format!("{name} copy") };
        let copies = RefCell::new(Vec::new());
        self.edit_each(None, &self.roots(), &|scene, item| {
            let space = scene.placement(item.parent(scene));
            let (copy, undo) = match item {
                Item::Light(id) => {
                    let (light, id) = (claim(scene, scene.light(*id)?), Id::fresh());
                    let space = scene.placement(light.group.as_deref());
                    let [position, target] = [light.position, light.target].map(|point| carried(&space, point, step));
                    let copy = Light { name: named(&light.name), position, target, ..light };
                    (Item::Light(id), scene.apply(Change::Light(id, Some(copy)))?)
                }
                Item::Object(id) => {
                    let (object, id) = (scene.object(*id)?.clone(), Id::fresh());
                    let position = carried(&space, object.position, step);
                    let copy = Object { name: named(&object.name), position, ..object };
                    (Item::Object(id), scene.apply(Change::Object(id, Some(copy)))?)
                }
                Item::Group(name) => {
                    let (copy, undo) = scene.copy_group(name)?;
                    // Only the edge of the world refuses the step, and the copy then stays on its original.
                    let back =
                        scene.update_group(&copy, |group| group.position = carried(&space, group.position, step));
                    (Item::Group(copy), back.unwrap_or_default().then(undo))
                }
            };
            copies.borrow_mut().push(copy);
            Ok(undo)
        })?;
        self.select_all(copies.take());
        Ok(())
    }

    pub(super) fn add(&mut self, edit: Edit, item: Item) -> Result<()> {
        self.edit(None, &|scene| scene.apply(edit.clone()))?;
        self.select(Some(item));
        Ok(())
    }

    pub fn delete(&mut self) -> Result<()> {
        self.edit_each(None, &self.roots(), &|scene, item| match item {
            Item::Light(id) => replace_light(scene, *id, None),
            Item::Object(id) => scene.remove_object(*id),
            Item::Group(name) => scene.remove_group(name),
        })
    }

    /// Turns a light on or off, or shows or hides an object or a group. If it is selected, all that is follows it.
    pub fn toggle(&mut self, item: &Item) -> Result<()> {
        let on = !match item {
            Item::Light(id) => self.work.scene.light(*id)?.enabled,
            Item::Object(id) => self.work.scene.object(*id)?.visible,
            Item::Group(name) => self.work.scene.group(name)?.visible,
        };
        let items = if self.work.selection.contains(item) {
            self.work.selection.items.clone()
        } else {
            vec![item.clone()].into()
        };
        self.edit_each(None, &items, &|scene, item| match item {
            Item::Light(id) => change_light(scene, *id, &|light, _| light.enabled = on),
            Item::Object(id) => scene.update_object(*id, |object| object.visible = on),
            Item::Group(name) => scene.update_group(name, |group| group.visible = on),
        })
    }

    /// Around the selection, or around everything.
    pub(super) fn selection_bounds(&self) -> Result<Bounds> {
        let all = if self.active().is_none() { self.work.scene.bounds() } else { Bounds::EMPTY };
        self.roots().iter().try_fold(all, |all, item| Ok(all.union(bounds_of(&self.work.scene, item)?)))
    }

    /// Fills the view with the selection, or with everything.
    pub fn frame(&mut self, aspect: f32) -> Result<()> {
        let (mut camera, all) = (self.work.scene.framing(self.selection_bounds()?, aspect), self.work.scene.bounds());
        if !all.is_empty() {
            // What lies behind a small thing must not fall past the far plane.
            camera.far = camera.far.max((all.centre().distance(camera.position.into()) + all.radius()).min(1e12));
        }
        self.work.scene.set_camera(camera).map(drop)
    }
}

/// Enough to show beams in a scene of this [`Studio::unit`], and too little to veil it.
pub(super) fn thin_haze(unit: f32) -> Haze {
    Haze { density: significant(0.015 / unit, 1), ..Haze::default() }
}

/// Enough to keep two floors from flickering through each other.
pub(super) fn gap(bounds: Bounds) -> f32 {
    bounds.radius() / 500.0
}

/// To the library a light takes up no room. Here it has what it shines on, and so has a group of nothing else.
pub(super) fn bounds_of(scene: &Scene, item: &Item) -> Result<Bounds> {
    let around = |light: &Light| match scene.placement(light.group.as_deref()).light(light) {
        light if light.kind == LightKind::Point => {
            Bounds::around(light.position.into(), Vec3A::splat(light.range / 2.0))
        }
        light => Bounds::point(light.position.into()).union(Bounds::point(light.target.into())),
    };
    match item {
        Item::Light(id) => scene.light(*id).map(around),
        Item::Object(id) => scene.bounds_around(Subject::Object(*id)),
        Item::Group(name) => {
            let solid = scene.bounds_around(Subject::Group(name))?;
            let is_in = |light: &&Light| scene.ancestors(light.group.as_deref()).any(|(ancestor, _)| ancestor == name);
            let lights = scene.lights().values().filter(is_in).map(around);
            Ok(if solid.is_empty() { lights.fold(solid, Bounds::union) } else { solid })
        }
    }
}

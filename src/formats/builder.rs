//! Gathers what the importers find. It is a scene, so each part is checked as it arrives.

use super::files::Files;
use super::gltf::end_lights;
use super::made_images::{Made, MadeImages};
use super::names::Names;
use super::origin::Extent;
use super::recipe::Recipe;
use super::{Decode, Import, images};
use crate::geometry::Bounds;
use crate::scene::{Change, Edit, Environment, Group, Id, Placement};
use crate::{Camera, Code, Image, Light, Material, Mesh, Object, Result, Scene, Shape, limits};
use glam::{DVec3, Vec3, Vec3A};
use std::sync::Arc;

/// More would only bury the first.
const WARNINGS: usize = 100;
/// Counted once for each node that has them: enough for a full scene of boxes with a material on each face.
const PRIMITIVES: usize = 6 * limits::OBJECTS;
/// The rest are left for the scene that the import joins.
const GROUPS: usize = limits::NAMES / 2;

/// An object or a group that lies directly in the import's own.
enum Member {
    Object(Id<Object>),
    Group(String),
}

pub(super) struct Builder<'a> {
    pub files: &'a Files,
    pub decode: Decode<'a>,
    pub scene: Scene,
    pub camera: Option<Camera>,
    pub whole_scene: bool,
    /// As the file counts them, which includes those with no area.
    pub triangles: u64,
    /// Around the objects that show.
    pub bounds: Bounds,
    /// The lights that have no range yet, each with how much its groups enlarge it.
    pub endless_lights: Vec<(Id<Light>, f32)>,
    pub is_one_model: bool,
    /// The group that holds it all.
    pub top: String,
    pub object_names: Names,
    pub light_names: Names,
    group_names: Names,
    material_names: Names,
    image_names: Names,
    images: MadeImages,
    /// With their positions as the file gave them.
    top_members: Vec<(Member, DVec3)>,
    /// Where the import's origin lies in the files, once a model has asked.
    origin: Option<DVec3>,
    warnings: Vec<String>,
    /// That of the last object's group, which the next is likely to share.
    placement: (Option<String>, Placement),
    stored_vertices: usize,
    stored_triangles: usize,
    placed_primitives: usize,
}

impl<'a> Builder<'a> {
    pub fn new(files: &'a Files, decode: Decode<'a>, top: &str, is_one_model: bool) -> Result<Self> {
        let (mut scene, mut group_names) = (Scene::default(), Names::default());
        scene.set_group(group_names.claim(top), Group::default())?;
        Ok(Self {
            files,
            decode,
            scene,
            camera: None,
            whole_scene: false,
            triangles: 0,
            bounds: Bounds::EMPTY,
            endless_lights: Vec::new(),
            placement: (None, Placement::WORLD),
            is_one_model,
            top: top.into(),
            object_names: Names::default(),
            light_names: Names::default(),
            group_names,
            material_names: Names::default(),
            image_names: Names::default(),
            images: MadeImages::default(),
            top_members: Vec::new(),
            origin: None,
            warnings: Vec::new(),
            stored_vertices: 0,
            stored_triangles: 0,
            placed_primitives: 0,
        })
    }

    /// Makes the import a whole scene.
    pub fn set_settings(&mut self, camera: Camera, environment: Environment) -> Result<()> {
        (self.camera, self.whole_scene) = (Some(camera.clone()), true);
        self.scene.apply(Edit(vec![Change::Camera(camera), Change::Environment(environment)])).map(drop)
    }

    pub fn warn(&mut self, warning: impl Into<String>) {
        let warning = if self.warnings.len() < WARNINGS { warning.into() } else { "There were more warnings.".into() };
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    /// The point that a model's places are measured from. The first model decides, so that tiles still meet.
    pub fn origin(&mut self, model: Extent) -> DVec3 {
        let origin = *self.origin.get_or_insert(if self.whole_scene { DVec3::ZERO } else { model.origin() });
        if origin != DVec3::ZERO {
            let [x, y, z] = origin.to_array().map(|part| -part as i64);
            self.warn(format!("The model lay too far off to be drawn exactly, so it was moved by {x}, {y}, {z}."));
        }
        origin
    }

    /// Whether this many more vertices fit. If not, flat faces must share theirs, and the user is told.
    pub fn may_shade_flat(&mut self, vertices: usize) -> bool {
        let fits = self.stored_vertices.saturating_add(vertices) <= limits::VERTICES;
        if !fits {
            self.warn("The model has no normals and too many faces to shade flat, so it is shaded smooth.");
        }
        fits
    }

    pub fn add_mesh(&mut self, mesh: Mesh) -> Result<Shape> {
        self.stored_vertices += mesh.vertex_count();
        self.stored_triangles += mesh.triangle_count();
        limits::check(self.stored_triangles, limits::TRIANGLES, "triangles")?;
        // Names in rising order are the quickest to add.
        let name = format!("{} {:05}", self.top, self.scene.meshes().len());
        self.scene.set_mesh(&name, mesh)?;
        Ok(Shape::mesh(name))
    }

    /// Gives the name that it got.
    pub fn add_material(&mut self, name: &str, material: Material) -> Result<String> {
        let name = self.material_names.claim(if name.is_empty() { "material" } else { name });
        self.scene.set_material(&name, material).map(|_| name)
    }

    /// Counts an image that will be made, and gives its key. A scene that comes back from its export keeps apart
    /// the images that it had.
    pub fn expect_image(&mut self, name: &str, recipe: &Recipe) -> Result<String> {
        self.images.key(recipe, if self.whole_scene { name } else { "" })
    }

    /// Makes an image, unless that was done before. One that cannot be had becomes a warning, unless a limit is the
    /// cause.
    pub fn make_image(&mut self, name: &str, recipe: Result<Recipe>) -> Result<Made> {
        let key = recipe.as_ref().ok().map(|recipe| self.expect_image(name, recipe)).transpose()?;
        if let Some(Some(made)) = key.as_ref().and_then(|key| self.images.by_key.get(key)) {
            return Ok(made.clone());
        }
        let added = recipe.and_then(|recipe| recipe.make(self.decode)).and_then(|(image, mode)| {
            // A scene that comes back from its export must look as it did.
            let image = if self.whole_scene { image } else { images::without_exif(image) };
            Ok((self.add_image(name, image)?, mode))
        });
        let made = match added {
            Err(error) if error.code() == Code::Limit => return Err(error),
            added => added.map_err(|error| self.warn(format!("The texture \"{name}\" was left out: {error}."))).ok(),
        };
        self.images.by_key.extend(key.map(|key| (key, Some(made.clone()))));
        Ok(made)
    }

    /// Gives the name that it got.
    pub fn add_image(&mut self, name: &str, image: Image) -> Result<String> {
        let name = self.image_names.claim(name);
        self.scene.set_image(&name, image).map(|_| name)
    }

    pub fn add_object(&mut self, object: Object, position: DVec3) -> Result<()> {
        self.placed_primitives += 1 + object.face_materials.len();
        limits::check(self.placed_primitives, PRIMITIVES, "primitives")?;
        let is_at_top = object.group.as_ref() == Some(&self.top);
        let object = Object { position: position.as_vec3().into(), ..object };
        if self.placement.0 != object.group {
            self.placement = (object.group.clone(), self.scene.placement(object.group.as_deref()));
        }
        if let Some(geometry) = self.scene.geometry(&object).filter(|_| object.visible && self.placement.1.visible) {
            self.bounds = self.bounds.union(geometry.bounds_in(&self.placement.1.world_from_mesh(&object)));
        }
        let id = self.scene.add_object(object)?;
        self.top_members.extend(is_at_top.then_some((Member::Object(id), position)));
        Ok(())
    }

    /// Gives the name that it got, or `None` if there is no room. One with no parent replaces the import's own.
    pub fn add_group(&mut self, name: &str, group: Group, position: DVec3) -> Result<Option<String>> {
        if group.group.is_none() {
            self.scene.apply(Change::Group(std::mem::replace(&mut self.top, name.into()), None))?;
            self.group_names = Names::default();
        }
        let depth = self.scene.ancestors(group.group.as_deref()).count();
        if depth == limits::GROUP_DEPTH || self.scene.groups().len() == GROUPS {
            self.warn("The tree of nodes is too large or too deep, so some were folded into their parents.");
            return Ok(None);
        }
        let name = self.group_names.claim(if name.is_empty() && depth > 0 { "node" } else { name });
        self.top_members.extend((depth == 1).then(|| (Member::Group(name.clone()), position)));
        let group = Group { position: position.as_vec3().into(), ..group };
        self.scene.set_group(&name, group).map(|_| Some(name))
    }

    /// Moves the origin of the import's group to `pivot`, and leaves its members where they are in the world.
    fn move_pivot(&mut self, pivot: Vec3) -> Result<Edit> {
        let local = |position: DVec3| (position - pivot.as_dvec3()).as_vec3().to_array();
        let top = Group { position: pivot.into(), ..Group::default() };
        let mut changes = vec![Change::Group(self.top.clone(), Some(Arc::new(top)))];
        for (member, position) in std::mem::take(&mut self.top_members) {
            let position = local(position);
            changes.push(match member {
                Member::Object(id) => Change::Object(id, Some(Object { position, ..self.scene.object(id)?.clone() })),
                Member::Group(name) => {
                    let group = Group { position, ..self.scene.group(&name)?.clone() };
                    Change::Group(name, Some(Arc::new(group)))
                }
            });
        }
        for (&id, light) in self.scene.lights().iter().filter(|(_, light)| light.group.as_ref() == Some(&self.top)) {
            let [position, target] = [light.position, light.target].map(|point| local(Vec3::from(point).as_dvec3()));
            changes.push(Change::Light(id, Some(Light { position, target, ..light.clone() })));
        }
        self.scene.apply(Edit(changes))
    }

    pub fn finish(mut self) -> Result<Import> {
        end_lights(&mut self.scene, &self.endless_lights)?;
        if self.scene.objects().is_empty() && self.scene.lights().is_empty() && !self.whole_scene {
            self.warn("The file holds no triangles and no lights.");
        }
        // A model that lies far from its origin would swing out of sight if it turned about that.
        let bounds = self.bounds;
        if !self.whole_scene && !bounds.is_empty() && bounds.distance_squared(Vec3A::ZERO) > bounds.radius().powi(2) {
            // It is refused if a member cannot be told from there, and then the origin stays.
            _ = self.move_pivot(bounds.centre().into());
        }
        let origin = self.origin.unwrap_or_default().into();
        let (document, Self { triangles, warnings, camera, whole_scene, .. }) = (self.scene.to_document(), self);
        Ok(Import { lights: document.lights.len(), document, triangles, warnings, camera, origin, whole_scene })
    }
}

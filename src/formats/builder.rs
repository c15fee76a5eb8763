//! Gathers what the importers find. It is a scene, so each part is checked as it arrives.

use super::files::Files;
use super::{Decode, Import, images};
use crate::scene::{Change, Group};
use crate::{Camera, Image, Light, Material, Mesh, Object, Result, Scene, Shape, limits};
use glam::Vec3A;
use std::collections::HashMap;
use std::sync::Arc;

/// More would only bury the first.
const WARNINGS: usize = 100;
/// Counted once for each node that has them: enough for a full scene of boxes with a material on each face.
const PRIMITIVES: usize = 6 * limits::OBJECTS;

pub(super) struct Builder<'a> {
    pub files: &'a Files,
    pub decode: Decode<'a>,
    pub scene: Scene,
    pub camera: Option<Camera>,
    pub whole_scene: bool,
    /// As the file counts them, which includes those with no area.
    pub triangles: u64,
    group: String,
    warnings: Vec<String>,
    /// How often each name of a material or an image was asked for.
    names: HashMap<String, usize>,
    stored_vertices: usize,
    stored_triangles: usize,
    placed_primitives: usize,
}

impl<'a> Builder<'a> {
    pub fn new(files: &'a Files, decode: Decode<'a>, group: &str) -> Result<Self> {
        let mut scene = Scene::default();
        scene.apply(Change::Group(group.into(), Some(Arc::default())))?;
        Ok(Self {
            files,
            decode,
            scene,
            camera: None,
            whole_scene: false,
            triangles: 0,
            group: group.into(),
            warnings: Vec::new(),
            names: HashMap::new(),
            stored_vertices: 0,
            stored_triangles: 0,
            placed_primitives: 0,
        })
    }

    pub fn warn(&mut self, warning: impl Into<String>) {
        let warning = if self.warnings.len() < WARNINGS { warning.into() } else { "There were more warnings.".into() };
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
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
        let name = format!("{} {:05}", self.group, self.scene.meshes().len());
        self.scene.set_mesh(&name, mesh)?;
        Ok(Shape::mesh(name))
    }

    /// Gives the name that it got.
    pub fn add_material(&mut self, name: &str, material: Material) -> Result<String> {
        let name = self.unique(if name.is_empty() { "material" } else { name });
        self.scene.set_material(&name, material).map(|_| name)
    }

    /// Gives the name that it got. An image that could not be had becomes a warning.
    pub fn add_image(&mut self, name: &str, image: Result<Image>) -> Option<String> {
        let added = image.and_then(|image| {
            let name = self.unique(name);
            // A scene that comes back from its export must look as it did.
            let image = if self.whole_scene { image } else { images::without_exif(image) };
            self.scene.set_image(&name, image).map(|_| name)
        });
        added.map_err(|error| self.warn(format!("The texture \"{name}\" was left out: {error}."))).ok()
    }

    pub fn add_object(&mut self, object: Object) -> Result<()> {
        self.placed_primitives += 1 + object.face_materials.len();
        limits::check(self.placed_primitives, PRIMITIVES, "primitives")?;
        self.scene.add_object(Object { group: Some(self.group.clone()), ..object }).map(drop)
    }

    pub fn add_light(&mut self, light: Light) -> Result<crate::scene::Id<Light>> {
        self.scene.add_light(Light { group: Some(self.group.clone()), ..light })
    }

    fn unique(&mut self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        while self.names.contains_key(&name) {
            let uses = self.names.entry(wanted.into()).or_default();
            *uses += 1;
            name = format!("{wanted} {uses}");
        }
        self.names.insert(name.clone(), 1);
        name
    }

    pub fn finish(mut self) -> Import {
        let (mut document, bounds) = (self.scene.to_document(), self.scene.bounds());
        if document.objects.is_empty() && document.lights.is_empty() && !self.whole_scene {
            self.warn("The file holds no triangles and no lights.");
        }
        // A model that lies far from its origin would swing out of sight if it turned about that.
        if !bounds.is_empty() && bounds.distance_squared(Vec3A::ZERO) > bounds.radius().powi(2) {
            let position = bounds.centre().clamp_length_max(1e11).into();
            document.groups.insert(self.group, Arc::new(Group { position, ..Group::default() }));
        }
        let Self { triangles, warnings, camera, whole_scene, .. } = self;
        Import { lights: document.lights.len(), document, triangles, warnings, camera, whole_scene }
    }
}

//! A scene as plain data, and the way in and out of it.

use super::json::{self, Source, read_list};
use super::reference::{Refers, Sort};
use super::{
    Camera, Change, ClipPlane, Edit, Environment, Group, Id, Image, Light, Material, Object, Scene, Table, ToneMapping,
};
use crate::geometry::Mesh;
use crate::{Code, Color, Error, Result, limits};
use serde::{Deserialize, Serialize};
use serde_inline_default::serde_inline_default;
use std::sync::Arc;

/// Things by name, in the order of their names.
pub type Named<T> = Table<String, Arc<T>>;

/// A whole scene as plain data, not yet checked.
#[serde_inline_default]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Document {
    /// The format's version: 1.
    pub version: u32,
    /// The view.
    #[serde(default)]
    pub camera: Camera,
    /// Shown as it is, whatever the exposure. Null lets the page show through.
    #[serde_inline_default(Environment::default().background)]
    pub background: Option<Color>,
    /// Light that reaches every surface.
    #[serde_inline_default(Environment::default().ambient)]
    pub ambient: Color,
    /// Multiplies all light.
    #[serde_inline_default(Environment::default().exposure)]
    pub exposure: f32,
    /// What happens to light above 1.
    #[serde_inline_default(Environment::default().tone_mapping)]
    pub tone_mapping: ToneMapping,
    /// Cuts the scene open.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub clip_plane: Option<ClipPlane>,
    /// What objects are covered in.
    #[serde(default)]
    #[cfg_attr(feature = "typescript", ts(type = "Record<string, Material>"))]
    pub materials: Named<Material>,
    /// What is drawn.
    #[serde(default, deserialize_with = "read_list::<_, _, { limits::OBJECTS }>")]
    #[cfg_attr(feature = "typescript", ts(as = "Vec<Object>"))]
    pub objects: Vec<Object>,
    /// What shines, in the order of the buffer.
    #[serde(default, deserialize_with = "read_list::<_, _, { limits::LIGHTS }>")]
    #[cfg_attr(feature = "typescript", ts(as = "Vec<Light>"))]
    pub lights: Vec<Light>,
    /// Handles by which lights and objects move together.
    #[serde(default, skip_serializing_if = "Table::is_empty")]
    #[cfg_attr(feature = "typescript", ts(type = "Record<string, Group>"))]
    pub groups: Named<Group>,
    /// The caller's own triangles.
    #[serde(default, skip_serializing_if = "Table::is_empty")]
    #[cfg_attr(feature = "typescript", ts(type = "Record<string, Mesh>"))]
    pub meshes: Named<Mesh>,
    /// Pictures for the materials' maps.
    #[serde(default, skip_serializing_if = "Table::is_empty")]
    #[cfg_attr(feature = "typescript", ts(type = "Record<string, Image>"))]
    pub images: Named<Image>,
}

impl Default for Document {
    fn default() -> Self {
        Scene::default().to_document()
    }
}

impl Document {
    /// The version that this build writes, and the newest that it reads.
    pub const VERSION: u32 = 1;

    /// Reads JSON. The values are checked when a scene takes the document.
    pub fn from_json(text: &str) -> Result<Self> {
        limits::check(text.len(), limits::DOCUMENT_BYTES, "bytes")?;
        Self::read(text.strip_prefix('\u{feff}').unwrap_or(text))
    }

    pub(crate) fn read(source: &(impl Source + ?Sized)) -> Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let newer = || source.read().ok().and_then(|Versioned { version }| check_version(version).err());
        // A newer document is likely to fail on a new key first. Its version is the real cause.
        source.read().map_err(|error| if error.code() == Code::Limit { error } else { newer().unwrap_or(error) })
    }

    /// Writes JSON, on one line.
    pub fn to_json(&self) -> String {
        json::write(self)
    }

    /// The changes that add its named things, objects and lights.
    fn into_contents(self) -> Result<Edit> {
        fn each<T>(named: &Named<T>, change: fn(String, Option<Arc<T>>) -> Change, edit: &mut Edit) {
            named.iter().for_each(|(name, value)| edit.0.push(change(name.clone(), Some(value.clone()))));
        }
        check_version(self.version)?;
        let mut edit = Edit(Vec::with_capacity(self.objects.len() + self.lights.len()));
        each(&self.images, Change::Image, &mut edit);
        each(&self.meshes, Change::Mesh, &mut edit);
        each(&self.groups, Change::Group, &mut edit);
        each(&self.materials, Change::Material, &mut edit);
        self.objects.into_iter().for_each(|object| edit.0.push(Change::Object(Id::fresh(), Some(object))));
        self.lights.into_iter().for_each(|light| edit.0.push(Change::Light(Id::fresh(), Some(light))));
        Ok(edit)
    }
}

fn check_version(version: u32) -> Result<()> {
    match version {
        Document::VERSION => Ok(()),
        0 => Err(Error::invalid("must be 1, got 0").at("version")),
        _ => {
            Err(Error::new(Code::Unsupported, format!("{version} is newer than this build, which reads 1"))
                .at("version"))
        }
    }
}

impl Scene {
    /// Checks a document and makes a scene of it.
    pub fn from_document(document: Document) -> Result<Self> {
        let Document { background, ambient, exposure, tone_mapping, .. } = document;
        let environment =
            Environment { background, ambient, exposure, tone_mapping, clip_plane: document.clip_plane.clone() };
        let settings = Edit(vec![Change::Camera(document.camera.clone()), Change::Environment(environment)]);
        let mut scene = Self::default();
        scene.apply(document.into_contents()?)?;
        scene.apply(settings)?;
        Ok(scene)
    }

    /// Replaces the scene with a document, or changes nothing.
    pub fn load(&mut self, document: Document) -> Result<Edit> {
        self.apply(Change::Scene(Box::new(Self::from_document(document)?)))
    }

    /// Adds what a document holds, but not its camera or environment. A name that is taken gets a number.
    pub fn merge(&mut self, document: Document) -> Result<Edit> {
        let mut edit = document.into_contents()?;
        let [mut renamed, mut taken]: [[Table<String, String>; 4]; 2] = Default::default();
        for change in &mut edit.0 {
            let rename = |sort: Sort, name: &mut String| {
                renamed[sort as usize].get(name).into_iter().for_each(|new| name.clone_from(new));
            };
            match change {
                Change::Light(_, Some(light)) => light.rename(&rename),
                Change::Object(_, Some(object)) => object.rename(&rename),
                Change::Material(_, Some(material)) => Arc::make_mut(material).rename(&rename),
                _ => {}
            }
            let (sort, name) = match change {
                Change::Image(name, _) => (Sort::Image, name),
                Change::Mesh(name, _) => (Sort::Mesh, name),
                Change::Material(name, _) => (Sort::Material, name),
                Change::Group(name, _) => (Sort::Group, name),
                _ => continue,
            };
            let (old, mut number) = (name.clone(), 1);
            while self.holds(sort, name) || taken[sort as usize].get(name).is_some() {
                number += 1;
                *name = format!("{old} {number}");
            }
            taken[sort as usize].insert(name.clone(), String::new());
            renamed[sort as usize].insert(old, name.clone());
        }
        self.apply(edit)
    }

    /// The scene as plain data. Meshes and images are shared, not copied.
    pub fn to_document(&self) -> Document {
        let Environment { background, ambient, exposure, tone_mapping, clip_plane } = self.environment.clone();
        let mut meshes = Named::default();
        self.meshes.iter().for_each(|(name, geometry)| drop(meshes.insert(name.clone(), geometry.mesh.clone())));
        Document {
            version: Document::VERSION,
            camera: self.camera.clone(),
            background,
            ambient,
            exposure,
            tone_mapping,
            clip_plane,
            materials: self.materials.clone(),
            objects: self.objects.values().cloned().collect(),
            lights: self.lights.values().cloned().collect(),
            groups: self.groups.clone(),
            meshes,
            images: self.images.clone(),
        }
    }
}

//! A scene as plain data, and the way in and out of it.

use super::json::{self, List, Names, Source};
use super::migrate::check_version;
use super::{
    Bloom, Camera, Change, ClipPlane, Collection, Edit, Environment, Group, Haze, Id, Image, Light, Material, Object,
    Profile, Scene, Sky, ToneMapping,
};
use crate::fields::read_fields;
use crate::geometry::Mesh;
use crate::{Code, Color, Error, Result, limits};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

/// Things by name, in the order of their names.
pub type Named<T> = BTreeMap<String, Arc<T>>;

/// A whole scene as plain data, not yet checked.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Document {
    /// The format's version: 2. One of version 1 is migrated when a scene takes it.
    pub version: u32,
    /// The view.
    pub camera: Camera,
    /// Shown as it is, whatever the exposure. Null lets the page show through.
    pub background: Option<Color>,
    /// Light that reaches every surface.
    pub ambient: Color,
    /// Multiplies all light.
    pub exposure: f32,
    /// What happens to light above 1.
    pub tone_mapping: ToneMapping,
    /// Cuts the scene open.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub clip_plane: Option<ClipPlane>,
    /// Light from all round.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sky: Option<Sky>,
    /// Light seen in the air.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub haze: Option<Haze>,
    /// The glow round what is brighter than white.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bloom: Option<Bloom>,
    /// What objects are covered in.
    #[cfg_attr(feature = "typescript", ts(type = "Record<string, Material>"))]
    pub materials: Named<Material>,
    /// What is drawn.
    #[cfg_attr(feature = "typescript", ts(as = "Vec<Object>"))]
    pub objects: Vec<Object>,
    /// What shines, in the order of the buffer.
    #[cfg_attr(feature = "typescript", ts(as = "Vec<Light>"))]
    pub lights: Vec<Light>,
    /// Parents of lights, objects and other groups.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[cfg_attr(feature = "typescript", ts(type = "Record<string, Group>"))]
    pub groups: Named<Group>,
    /// The caller's own triangles.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[cfg_attr(feature = "typescript", ts(type = "Record<string, Mesh>"))]
    pub meshes: Named<Mesh>,
    /// Pictures for the materials' maps, for cookies and for the sky.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[cfg_attr(feature = "typescript", ts(type = "Record<string, Image>"))]
    pub images: Named<Image>,
    /// How luminaires spread their light: each the text of an IES file.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[cfg_attr(feature = "typescript", ts(type = "Record<string, string>"))]
    pub profiles: Named<Profile>,
}

read_fields! {
    Document, required version = "version";
    camera, background, ambient, exposure, tone_mapping, clip_plane, sky, haze, bloom, materials as Names<_>,
    objects as List<_, { limits::OBJECTS }>, lights as List<_, { limits::LIGHTS }>, groups as Names<_>,
    meshes as Names<_>, images as Names<_>, profiles as Names<_>,
}

impl Default for Document {
    fn default() -> Self {
        Scene::default().to_document()
    }
}

impl Document {
    /// The version that this build writes, and the newest that it reads.
    pub const VERSION: u32 = 2;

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

    /// The keys that make up a scene's [`Environment`].
    pub fn environment(&self) -> Environment {
        let Self { background, ambient, exposure, tone_mapping, ref clip_plane, ref sky, ref haze, ref bloom, .. } =
            *self;
        Environment {
            background,
            ambient,
            exposure,
            tone_mapping,
            clip_plane: clip_plane.clone(),
            sky: sky.clone(),
            haze: haze.clone(),
            bloom: bloom.clone(),
        }
    }

    /// With these as the keys that make up a scene's [`Environment`].
    pub fn with_environment(self, environment: Environment) -> Self {
        let Environment { background, ambient, exposure, tone_mapping, clip_plane, sky, haze, bloom } = environment;
        Self { background, ambient, exposure, tone_mapping, clip_plane, sky, haze, bloom, ..self }
    }

    /// The changes that add its named things, objects and lights.
    fn into_contents(self) -> Result<Edit> {
        let Self { images, profiles, meshes, groups, materials, objects, lights, .. } = self.migrated()?;
        let mut changes = Vec::with_capacity(objects.len() + lights.len());
        for (name, image) in &images {
            changes.push(Change::Image(name.clone(), Some(image.clone())));
        }
        for (name, profile) in &profiles {
            changes.push(Change::Profile(name.clone(), Some(profile.clone())));
        }
        for (name, mesh) in &meshes {
            changes.push(Change::Mesh(name.clone(), Some(mesh.clone())));
        }
        for (name, group) in parents_first(&groups)? {
            changes.push(Change::Group(name.clone(), Some(group.clone())));
        }
        for (name, material) in &materials {
            changes.push(Change::Material(name.clone(), Some(material.clone())));
        }
        for object in objects {
            changes.push(Change::Object(Id::fresh(), Some(object)));
        }
        for light in lights {
            changes.push(Change::Light(Id::fresh(), Some(light)));
        }
        Ok(Edit(changes))
    }
}

/// Level by level, and within a level in the order of their names.
fn parents_first(groups: &Named<Group>) -> Result<Vec<(&String, &Arc<Group>)>> {
    let mut levels = Vec::new();
    for (name, group) in groups {
        let (mut level, mut parent) = (0, group.group.as_ref());
        while let Some((ancestor, group)) = parent.and_then(|parent| groups.get_key_value(parent)) {
            if ancestor == name {
                return Err(Error::invalid("would put the group inside itself").at("group").at(name).at("groups"));
            }
            (level, parent) = (level + 1, group.group.as_ref());
            // It may lie in a ring of others, which has its own turn.
            if level == limits::GROUP_DEPTH {
                break;
            }
        }
        levels.resize(levels.len().max(level + 1), Vec::new());
        levels[level].push((name, group));
    }
    Ok(levels.concat())
}

impl Scene {
    /// Checks a document and makes a scene of it.
    pub fn from_document(document: Document) -> Result<Self> {
        let settings = Edit(vec![Change::Camera(document.camera.clone()), Change::Environment(document.environment())]);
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
        self.make_names_free(&mut edit);
        self.apply(edit)
    }

    /// The scene as plain data. Meshes and images are shared, not copied.
    pub fn to_document(&self) -> Document {
        let Environment { background, ambient, exposure, tone_mapping, clip_plane, sky, haze, bloom } =
            self.environment.clone();
        Document {
            version: Document::VERSION,
            camera: self.camera.clone(),
            background,
            ambient,
            exposure,
            tone_mapping,
            clip_plane,
            sky,
            haze,
            bloom,
            materials: self.materials.to_named(Arc::clone),
            objects: self.objects.values().cloned().collect(),
            lights: self.lights.values().cloned().collect(),
            groups: self.groups.to_named(Arc::clone),
            meshes: self.meshes.to_named(|geometry| geometry.mesh.clone()),
            images: self.images.to_named(Arc::clone),
            profiles: self.profiles.to_named(Arc::clone),
        }
    }
}

impl<T> Collection<String, T> {
    /// As a [`Document`] holds them. `share` gives the part of each that it keeps.
    pub fn to_named<U>(&self, share: fn(&T) -> Arc<U>) -> Named<U> {
        let mut named = Named::new();
        named.extend(self.iter().map(|(name, value)| (name.clone(), share(value))));
        named
    }
}

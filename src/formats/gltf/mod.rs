//! glTF 2.0, as JSON or as GLB.

mod accessor;
mod buffers;
mod light;
mod material;
mod mesh;
mod nodes;
mod pose;
mod schema;
mod texture;
mod tree;

pub(super) use schema::Root;

use super::builder::Builder;
use super::bytes::Bytes;
use super::export::GENERATOR;
use super::files::{self, Input};
use super::{Codec, listed};
use crate::scene::json;
use crate::{Code, Error, Result, Scene};
use buffers::Buffers;
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::collections::HashMap;

/// Those that are read, or whose loss gets a warning of its own.
const EXTENSIONS: [&str; 18] = [
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_avif",
    "EXT_texture_webp",
    "KHR_animation_pointer",
    "KHR_draco_mesh_compression",
    "KHR_lights_punctual",
    "KHR_materials_emissive_strength",
    "KHR_materials_ior",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_specular",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_node_visibility",
    "KHR_texture_basisu",
    "KHR_texture_transform",
];

/// Reads the JSON, and refuses a file that needs what is lacking.
pub(super) fn open(bytes: &Bytes) -> Result<Root> {
    #[derive(serde::Deserialize)]
    struct Versioned {
        asset: schema::Asset,
    }
    let check_version = |asset: &schema::Asset| match asset.version.split('.').next() {
        Some("2") => match asset.min_version.as_ref().filter(|least| *least != "2.0") {
            Some(least) => Err(Error::new(Code::Unsupported, format!("requires glTF {least}, and only 2.0 is read"))),
            None => Ok(()),
        },
        Some("") => Err(Error::invalid("is not glTF: it has no asset.version")),
        _ => Err(old_or_new(&asset.version)),
    };
    let json = buffers::chunks(bytes)?.0;
    let json = json.read();
    let text = String::from_utf8_lossy(files::text(&json)?);
    let text = text.trim_end_matches('\0');
    let root = json::read::<Root>(text).or_else(|error| match error.to_string().contains("duplicate field") {
        // Of a key that comes twice, glTF takes the last. So does a `Value`, which is too slow for every file.
        true => json::read(&json::read::<Value>(text)?.to_string()),
        false => Err(error),
    });
    let root = root.map_err(|error| {
        // glTF 1 fails on its first list. Its version is the real cause.
        json::read(text).ok().and_then(|Versioned { asset }| check_version(&asset).err()).unwrap_or(error)
    })?;
    check_version(&root.asset)?;
    match unknown(&root.extensions_required) {
        Some(names) => Err(Error::new(Code::Unsupported, format!("requires {names}, which manylights cannot read"))),
        None => Ok(root),
    }
}

fn old_or_new(version: &dyn std::fmt::Display) -> Error {
    Error::new(Code::Unsupported, format!("is glTF {version}, and only glTF 2 is read"))
}

fn unknown(extensions: &[String]) -> Option<String> {
    let mut names = extensions.iter().map(String::as_str).filter(|name| !EXTENSIONS.contains(name)).peekable();
    names.peek().is_some().then(|| listed(names))
}

impl Root {
    pub(super) fn needs(&self, codec: Codec) -> bool {
        match codec {
            Codec::Draco => {
                self.meshes.iter().flat_map(|mesh| &mesh.primitives).any(|it| it.extensions.draco.is_some())
            }
            Codec::Image => self.materials.iter().any(|json| {
                json.pointer("/extensions/KHR_materials_transmission/transmissionTexture").is_some()
                    && read_value(json).is_ok_and(|material: schema::Material| material.glass_texture().is_some())
            }),
            Codec::Meshopt => self.buffer_views.iter().any(|view| view.extensions.meshopt.is_some()),
        }
    }

    /// Whether the exporter wrote it. Once another tool has saved the file, its `extras` may no longer be true.
    fn is_own(&self) -> bool {
        self.asset.generator == GENERATOR
    }

    /// What the exporter kept in `extras`.
    fn own<T: DeserializeOwned>(&self, extras: &Value) -> Result<Option<T>> {
        let kept = extras.get(GENERATOR).filter(|_| self.is_own());
        kept.map(|kept| read_value(kept).map_err(|error| error.at(GENERATOR).at("extras"))).transpose()
    }
}

/// By way of text, so that there is only one reader for each type.
fn read_value<T: DeserializeOwned>(value: &Value) -> Result<T> {
    json::read(&value.to_string())
}

/// One file on its way into the builder. Each part is made when it is first needed, and only once.
struct Reader<'a, 'b> {
    root: &'a Root,
    buffers: Buffers<'a>,
    builder: &'a mut Builder<'b>,
    images: HashMap<usize, Option<String>>,
    materials: HashMap<Option<usize>, material::Surface>,
    shapes: HashMap<(mesh::Key<'a>, pose::Key), Option<crate::Shape>>,
}

pub(super) fn read(root: &Root, file: &Input, builder: &mut Builder, progress: &mut dyn FnMut(f32)) -> Result<()> {
    for name in root.extensions_used.iter().filter(|name| !EXTENSIONS.contains(&name.as_str())) {
        builder.warn(format!("The extension {name} was left out."));
    }
    if !root.animations.is_empty() {
        builder.warn("The animation was left out: the model stands in its default pose.");
    }
    if let Some(settings) = root.own(&root.extras)? {
        let settings = Scene::from_document(settings)?;
        builder.scene.set_camera(settings.camera().clone())?;
        builder.scene.update_environment(|environment| environment.clone_from(settings.environment()))?;
        (builder.camera, builder.whole_scene) = (Some(settings.camera().clone()), true);
    }
    let buffers = Buffers::new(root, file, builder.files, builder.decode)?;
    let (images, materials, shapes) = Default::default();
    Reader { root, buffers, builder, images, materials, shapes }.read_scene(progress)
}

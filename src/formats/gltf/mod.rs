//! glTF 2.0, as JSON or as GLB.

mod accessor;
mod buffers;
mod companions;
mod json;
mod light;
mod material;
mod mesh;
mod nodes;
mod pose;
mod schema;
mod texture;
mod tree;
mod vertices;

pub(super) use light::end_lights;

use super::builder::Builder;
use super::bytes::Bytes;
use super::export::{GENERATOR, KEPT_IMAGES};
use super::files::Files;
use super::input::{self, Input};
use super::recipe::Method;
use super::source::Model;
use super::{Codec, Companion, listed, paths};
use crate::scene::Environment;
use crate::{Camera, Code, Error, Image, Result, limits};
use buffers::Buffers;
use schema::Root;
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::collections::{HashMap, HashSet};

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
    let check_version = |asset: &schema::Asset| match asset.version.split('.').next() {
        Some("2") => match asset.min_version.as_ref().filter(|least| *least != "2.0") {
            Some(least) => Err(Error::new(Code::Unsupported, format!("requires glTF {least}, and only 2.0 is read"))),
            None => Ok(()),
        },
        Some("") => Err(Error::invalid("is not glTF: it has no asset.version")),
        _ => Err(old_or_new(&asset.version)),
    };
    let json = buffers::chunks(bytes)?.0;
    let json = json.read()?;
    // The schema takes about as much as its text.
    limits::check_memory(json.len())?;
    let text = paths::lossless(input::text(&json)?);
    let (text, mut root) = (text.trim_end_matches('\0'), Root::default());
    json::read_into(&mut root, text).map_err(|error| {
        // glTF 1 fails on its first list. Its version is the real cause.
        let mut outline = schema::Versioned::default();
        json::read_into(&mut outline, text).ok().and_then(|()| check_version(&outline.asset).err()).unwrap_or(error)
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

impl Model for Root {
    fn companions(&self, file: &Input, _: &Files) -> Vec<Companion> {
        self.named_files(file)
    }

    fn read(&self, file: &Input, builder: &mut Builder, progress: &mut dyn FnMut(f32)) -> Result<()> {
        read(self, file, builder, progress)
    }

    fn needs(&self, codec: Codec) -> bool {
        match codec {
            Codec::Draco => {
                self.meshes.iter().flat_map(|mesh| &mesh.primitives).any(|it| it.extensions.draco.is_some())
            }
            Codec::Image => self.shown_textures().any(|texture| texture.method != Method::Plain),
            Codec::Ktx2 => self.shown_infos().any(|info| self.is_ktx2(&info)),
            Codec::Meshopt => self.buffer_views.iter().any(|view| view.extensions.meshopt.is_some()),
        }
    }
}

impl Root {
    /// Whether the exporter wrote it. Once another tool has saved the file, its `extras` may no longer be true.
    fn is_own(&self) -> bool {
        self.asset.generator == GENERATOR
    }

    /// What the exporter kept in `extras`.
    fn own<T: DeserializeOwned>(&self, extras: &Value) -> Result<Option<T>> {
        extras.get(GENERATOR).filter(|_| self.is_own()).map(read_kept).transpose()
    }
}

fn read_kept<T: DeserializeOwned>(kept: &Value) -> Result<T> {
    T::deserialize(kept).map_err(|error| Error::invalid(error.to_string()).at(GENERATOR).at("extras"))
}

/// One file on its way into the builder. Each part is made when it is first needed, and only once.
struct Reader<'a, 'b> {
    root: &'a Root,
    buffers: Buffers<'a>,
    builder: &'a mut Builder<'b>,
    materials: HashMap<Option<usize>, material::Surface>,
    shapes: HashMap<(mesh::Key<'a>, pose::Key), Option<crate::Shape>>,
}

fn read(root: &Root, file: &Input, builder: &mut Builder, progress: &mut dyn FnMut(f32)) -> Result<()> {
    for name in root.extensions_used.iter().filter(|name| !EXTENSIONS.contains(&name.as_str())) {
        builder.warn(format!("The extension {name} was left out."));
    }
    if !root.animations.is_empty() {
        builder.warn("The animation was left out: the model stands in its default pose.");
    }
    let buffers = Buffers::new(root, file, builder.files, builder.decode)?;
    read_settings(&buffers, builder)?;
    expect_images(&buffers, builder)?;
    let (materials, shapes) = Default::default();
    Reader { root, buffers, builder, materials, shapes }.read_scene(progress)
}

/// Images that turn out to be the same are made once, but one file's own list of them must be within the limit too.
fn expect_images(buffers: &Buffers, builder: &mut Builder) -> Result<()> {
    let (mut listed, mut pixels) = (HashSet::new(), 0u64);
    for texture in buffers.root.shown_textures() {
        let Ok((name, Ok(recipe))) = texture.recipe(buffers) else { continue };
        if listed.insert(format!(
            "{} {:?}",
            builder.expect_image(&name, &recipe)?,
            buffers.root.source(&texture.info)?.map(|it| it.0)
        )) {
            pixels = pixels.saturating_add(recipe.pixel_count());
        }
    }
    limits::check_pixels(pixels)
}

/// Adds an image that the exporter kept for the sky or as a cookie, and gives its name in the scene.
fn kept_image(buffers: &Buffers, builder: &mut Builder, name: &str) -> Result<String> {
    let (view, size) = read_kept(&buffers.root.extras[KEPT_IMAGES][name])?;
    builder.add_image(name, Image { data: buffers.view(schema::Whole(view))?.0.read()?.into(), size })
}

/// The camera and the environment that the exporter kept, as a document with nothing in it.
fn read_settings(buffers: &Buffers, builder: &mut Builder) -> Result<()> {
    let extras = &buffers.root.extras;
    let Some(settings) = extras[GENERATOR].as_object().filter(|_| buffers.root.is_own()) else { return Ok(()) };
    let mut environment = settings.clone();
    environment
        .retain(|key, _| !matches!(&**key, "version" | "camera" | "materials" | "objects" | "lights" | "profiles"));
    let mut environment: Environment = read_kept(&environment.into())?;
    if let Some(name) = environment.sky.as_mut().and_then(|sky| sky.image.as_mut()) {
        *name = kept_image(buffers, builder, name)?;
    }
    builder.set_settings(read_kept::<Camera>(&extras[GENERATOR]["camera"])?, environment)
}

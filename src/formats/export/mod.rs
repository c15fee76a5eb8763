//! Writes a scene as GLB. Other tools get the nearest thing that glTF can say; the rest goes in `extras`.

mod glb;
mod light;
mod material;
mod mesh;
mod notes;
mod tree;

use super::{Codec, Decode};
use crate::{Document, Result, Scene, limits};
use glb::Glb;
use serde_json::json;
use std::collections::HashMap;

/// The asset's generator, and the key under which `extras` hold what glTF cannot say.
pub(super) const GENERATOR: &str = "manylights";
/// In a material's `extras`: the maps that it has and does not use, by their keys in a document.
pub(super) const UNSHOWN_MAPS: &str = "manylightsMaps";
/// In the root's `extras`, for the sky's image and each cookie by name: the view that holds it, and its size if it is
/// raw pixels.
pub(super) const KEPT_IMAGES: &str = "manylightsImages";
/// Vertex colours that lie outside the 0 to 1 of `COLOR_0`.
pub(super) const UNCLAMPED_COLOR: &str = "_COLOR_UNCLAMPED";

/// A scene as a file.
#[derive(Clone, Debug)]
pub struct Export {
    /// The GLB.
    pub bytes: Vec<u8>,
    /// What other tools will show differently, a sentence each.
    pub notes: Vec<String>,
}

/// Writes the meshes, materials, textures, camera and lights. [`import`](super::import) gives the same picture back.
pub fn export_glb(document: &Document) -> Result<Export> {
    write(document, &|_, request, bytes| Codec::Image.decode(request, bytes))
}

/// `decode` is asked to turn into PNG the images that glTF cannot hold.
pub(crate) fn write(document: &Document, decode: Decode) -> Result<Export> {
    // The buffer, with room to grow, and the file.
    limits::check_memory(document.asset_bytes().saturating_mul(2))?;
    let scene = &Scene::from_document(document.clone())?;
    let mut writer =
        Writer { scene, decode, glb: Glb::default(), notes: notes::differences(scene), written: Written::default() };
    for object in scene.objects().values() {
        writer.object(object);
    }
    let mut placements = scene.placements();
    for light in scene.lights().values() {
        writer.light(light, &placements.of(light.group.as_deref()).light(light));
    }
    writer.camera();
    let tops = writer.groups();
    let Writer { mut glb, notes, .. } = writer;
    glb.add("scenes", json!({ "nodes": tops }));
    let (materials, objects, lights, groups, meshes, images) = Default::default();
    let settings = Document { materials, objects, lights, groups, meshes, images, ..document.clone() };
    let mut root = json!({
        "asset": { "version": "2.0", "generator": GENERATOR },
        "scene": 0,
        "extras": { GENERATOR: settings },
    });
    let cookies = document.lights.iter().map(|light| &light.cookie);
    for name in cookies.chain(document.sky.iter().map(|sky| &sky.image)).flatten() {
        if let Some(image) = document.images.get(name).filter(|_| root["extras"][KEPT_IMAGES][name].is_null()) {
            root["extras"][KEPT_IMAGES][name] = json!([glb.view(&image.data, None), image.size]);
        }
    }
    Ok(Export { bytes: glb.finish(root)?, notes })
}

struct Writer<'a> {
    scene: &'a Scene,
    decode: Decode<'a>,
    glb: Glb,
    notes: Vec<String>,
    written: Written<'a>,
}

/// The index of everything that several objects may share.
#[derive(Default)]
struct Written<'a> {
    accessors: HashMap<*const crate::Mesh, mesh::Accessors>,
    meshes: HashMap<(*const crate::Mesh, Vec<usize>), usize>,
    /// By name, and by the bits of the tint.
    materials: HashMap<(Option<&'a str>, [u32; 3]), usize>,
    /// With its media type.
    images: HashMap<&'a str, Option<(usize, &'static str)>>,
    textures: HashMap<String, usize>,
    /// The nodes in each group, and in none.
    children: HashMap<Option<&'a str>, Vec<usize>>,
}

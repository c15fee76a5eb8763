//! What a glTF file will read, found before any of it is read.

use super::buffers::file_in;
use super::material::Textured;
use super::schema::{Root, Whole};
use crate::formats::Companion;
use crate::formats::input::Input;
use crate::scene::MapRole;

impl Root {
    /// Each image that a mesh shows, and once more for each material that joins it with a transmission texture.
    /// A fault is left for the reader to name.
    pub(super) fn shown_images(&self) -> Vec<Whole> {
        let (mut seen_materials, mut seen_images) = (vec![false; self.materials.len()], vec![false; self.images.len()]);
        let is_new =
            |seen: &mut [bool], index: Whole| seen.get_mut(index.0).is_some_and(|it| !std::mem::replace(it, true));
        let mut images = Vec::new();
        for index in self.meshes.iter().flat_map(|mesh| &mesh.primitives).filter_map(|primitive| primitive.material) {
            if self.images.is_empty() || !is_new(&mut seen_materials, index) {
                continue;
            }
            let Ok(Textured { json, textures }) = self.textured(index) else { continue };
            let source = |info| self.source(info).ok().flatten();
            for (slot, info) in &textures {
                match json.glass_texture().filter(|_| slot.role == MapRole::Coverage) {
                    Some(glass) => images.extend(info.iter().chain([glass]).filter_map(source)),
                    None => images.extend(info.as_ref().and_then(source).filter(|&it| is_new(&mut seen_images, it))),
                }
            }
        }
        images
    }

    pub(super) fn named_files(&self, file: &Input) -> Vec<Companion> {
        // A view that meshopt packs may name a second buffer too, for tools that cannot unpack it.
        let buffers =
            self.buffer_views.iter().map(|view| view.extensions.meshopt.as_ref().map_or(view.buffer, |it| it.buffer));
        let buffers = buffers.filter_map(|index| file_in(&self.buffers.get(index.0)?.uri));
        let images = self.shown_images().into_iter().filter_map(|index| file_in(&self.images.get(index.0)?.uri));
        let companion = |uri: &str| {
            let reference = uri.replace(['\t', '\n', '\r'], "");
            Companion { from: file.path.clone(), uri: reference.clone(), reference }
        };
        buffers.chain(images).map(companion).collect()
    }
}

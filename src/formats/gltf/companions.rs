//! What a glTF file will read, found before any of it is read.

use super::buffers::file_in;
use super::schema::{Root, TextureInfo, Whole};
use super::texture::Texture;
use crate::formats::Companion;
use crate::formats::input::Input;

impl Root {
    /// Those of each material that a mesh has. A fault is left for the reader to name.
    pub(super) fn shown_textures(&self) -> impl Iterator<Item = Texture> {
        let mut is_used = vec![false; if self.images.is_empty() { 0 } else { self.materials.len() }];
        let primitives = self.meshes.iter().flat_map(|mesh| &mesh.primitives);
        let is_new = move |index: &Whole| is_used.get_mut(index.0).is_some_and(|it| !std::mem::replace(it, true));
        let materials = primitives.filter_map(|primitive| primitive.material).filter(is_new);
        materials.filter_map(|index| self.textured(index).ok()).flat_map(|it| it.textures).map(|(_, texture)| texture)
    }

    pub(super) fn shown_infos(&self) -> impl Iterator<Item = TextureInfo> {
        self.shown_textures().flat_map(|texture| [texture.colors, Some(texture.info)]).flatten()
    }

    pub(super) fn named_files(&self, file: &Input) -> Vec<Companion> {
        // A view that meshopt packs may name a second buffer too, for tools that cannot unpack it.
        let buffers =
            self.buffer_views.iter().map(|view| view.extensions.meshopt.as_ref().map_or(view.buffer, |it| it.buffer));
        let buffers = buffers.filter_map(|index| file_in(&self.buffers.get(index.0)?.uri));
        let images = self.shown_infos().filter_map(|info| file_in(&self.images.get(self.source(&info).ok()??.0)?.uri));
        let companion = |uri: &str| {
            let reference = uri.replace(['\t', '\n', '\r'], "");
            Companion { from: file.path.clone(), uri: reference.clone(), reference }
        };
        buffers.chain(images).map(companion).collect()
    }
}

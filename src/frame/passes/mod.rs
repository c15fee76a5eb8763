//! The passes of a frame, and their programs.
//!
//! ```text
//! cells > shadow maps > haze > picture > bloom > markers
//! ```
//!
//! Each effect is one module, which adds its passes and has the key and the recipe of its programs. To add one, give
//! it a variant of [`ProgramKey`] and a line in [`add_all`]. The renderer knows no effect by name.

mod bloom;
pub(crate) mod cells;
pub(super) mod haze;
pub(super) mod light_texture;
mod markers;
mod picture;
mod shadows;
mod writer;

pub(super) use writer::{Contents, PassWriter, Setting};

use super::Output;
use crate::shader::{DepthKey, Recipe, ShaderKey};

/// Names a program. Each variant holds only what its own shaders depend on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum ProgramKey {
    Surface(ShaderKey),
    Depth(DepthKey),
    Picture(picture::Program),
    Cells(cells::Program),
    Haze(haze::Program),
    Bloom(bloom::Program),
    Markers(markers::Program),
    PackLayer(light_texture::PackProgram),
}

impl ProgramKey {
    pub fn recipe(&self) -> &dyn Recipe {
        match self {
            Self::Surface(key) => key,
            Self::Depth(key) => key,
            Self::Picture(key) => key,
            Self::Cells(key) => key,
            Self::Haze(key) => key,
            Self::Bloom(key) => key,
            Self::Markers(key) => key,
            Self::PackLayer(key) => key,
        }
    }

    /// Its key, if it draws a surface under the lights.
    pub fn lit_surface(self) -> Option<ShaderKey> {
        let Self::Surface(key) = self else { return None };
        (key.lighting != crate::shader::Lighting::Unlit).then_some(key)
    }
}

/// The soft layers that the passes will lay in the light texture.
pub(super) fn soft_layers(setting: &Setting) -> usize {
    haze::soft_layers(setting) + bloom::soft_layers(setting)
}

pub(super) fn add_all(writer: &mut PassWriter) {
    cells::add_passes(writer);
    shadows::add_passes(writer);
    haze::add_passes(writer);
    let depths = match bloom::of(&writer.setting) {
        Some(bloom) => bloom::add_passes(writer, bloom),
        None => {
            picture::add_passes(writer, Output::Canvas);
            None
        }
    };
    markers::add_passes(writer, depths);
    writer.list.frame_block = writer.list.blocks.push(&writer.frame_block);
}

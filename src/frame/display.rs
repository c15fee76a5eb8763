//! What a frame takes beside the scene, and what it reports.

use crate::Light;
use crate::scene::Id;
use crate::shader::View;

/// The size of the picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Viewport {
    pub width: u32,
    pub height: u32,
    /// Pixels for each CSS pixel.
    pub pixel_ratio: f32,
    /// Of the canvas as it is shown.
    pub aspect: f32,
}

impl Viewport {
    pub fn size(self) -> [u32; 2] {
        [self.width, self.height]
    }
}

/// How a scene is shown. None of this is part of the scene.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Display {
    /// The lit scene, or one part of the work.
    pub view: View,
    /// Whether each light shows as a dot.
    pub markers: bool,
    /// The light whose direction, range and cone are drawn.
    pub selected: Option<Id<Light>>,
    /// Four numbers for the caller's own GLSL, which reads them as `uParams`.
    pub params: [f32; 4],
}

/// What the last frame took.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Stats {
    /// Lights that are on. Every one of them shines.
    pub lights: usize,
    /// Draw calls for the picture's meshes.
    pub draws: usize,
    /// Triangles in those draws.
    pub triangles: usize,
    /// `bufferData` calls for the lights: 1 if their bytes changed, or else 0.
    pub uploads: usize,
    /// Bytes of cells and light lists in use.
    pub cell_bytes: usize,
    /// Shadow maps that were drawn again, in whole or in part.
    pub shadow_maps: usize,
    /// Lights in view that found no room in the shadow atlas, by name or as `lights[7]`. They still shine.
    pub without_shadow: Vec<String>,
    /// What the picture lost because the device lacks something, in words. Unset if it lost nothing.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub degraded: Option<&'static str>,
}

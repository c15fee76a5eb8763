//! Fills the blocks that hold for a whole pass.

use super::{Display, Viewport};
use crate::Scene;
use crate::blocks::{CameraBlock, FrameBlock};
use crate::cull::Cells;
use crate::scene::ToneMapping;
use crate::shadow::MapView;
use glam::Vec3A;

/// No point lies beyond it.
const NO_PLANE: [f32; 4] = [0.0, 0.0, 0.0, 1.0];

pub(super) fn clear_color(scene: &Scene) -> [f32; 4] {
    scene.environment().background.map_or([0.0; 4], |color| Vec3A::from(color.to_srgb()).extend(1.0).into())
}

pub(super) fn map_block(view: &MapView) -> CameraBlock {
    let (clip_from_offset, eye) = (view.clip_from_offset.to_cols_array(), view.eye.extend(view.over_reach).into());
    CameraBlock { clip_from_offset, eye, clip_plane: NO_PLANE }
}

pub(super) fn camera_block(scene: &Scene, viewport: Viewport) -> CameraBlock {
    let eye = Vec3A::from(scene.camera().position);
    let clip_plane = scene.environment().clip_plane.as_ref().map_or(NO_PLANE, |plane| {
        let normal = Vec3A::from(plane.normal).normalize();
        normal.extend(plane.distance - normal.dot(eye)).into()
    });
    CameraBlock {
        clip_plane,
        ..map_block(&MapView {
            eye,
            over_reach: 0.0,
            clip_from_offset: scene.camera().clip_from_offset(viewport.aspect),
        })
    }
}

pub(super) fn frame_block(
    scene: &Scene,
    viewport: Viewport,
    display: &Display,
    lights: usize,
    cells: &Cells,
) -> FrameBlock {
    let (environment, camera) = (scene.environment(), scene.camera());
    let knee = match environment.tone_mapping {
        ToneMapping::None => f32::MAX,
        ToneMapping::Soft => 0.6,
    };
    // A marker has this size at the camera's target, whatever the scene's scale. A crowd gets smaller ones.
    let marker = viewport.pixel_ratio * (160.0 / (lights as f32).sqrt()).clamp(3.0, 16.0);
    let to_target = Vec3A::from(camera.position).distance(camera.target.into());
    FrameBlock {
        ambient: Vec3A::from(environment.ambient.0).extend(0.0).into(),
        tone: [environment.exposure, knee, 0.0, 0.0],
        driver: [viewport.eye_plane_gap, 0.0, 0.0, 0.0],
        counts: [lights, cells.suns, display.view as usize, viewport.width as usize / 2].map(|count| count as i32),
        marker: [marker * to_target, marker / 3.0, marker * 2.0, 0.0],
        params: display.params,
        grids: cells.grids,
    }
}

//! Fills the blocks that hold for a whole pass.

use super::passes::light_texture::soft_size;
use super::{Display, Viewport};
use crate::blocks::{CameraBlock, FrameBlock};
use crate::lighting::shadows::MapView;
use crate::shader::View;
use crate::{Camera, Scene};
use glam::{Vec3A, Vec4};

pub(super) fn clear_color(scene: &Scene) -> [f32; 4] {
    scene.environment().background.map_or([0.0; 4], |color| Vec3A::from(color.to_srgb()).extend(1.0).into())
}

pub(super) fn map_block(view: &MapView) -> CameraBlock {
    CameraBlock {
        clip_from_offset: view.clip_from_offset.to_cols_array(),
        eye: view.eye.into(),
        inverse_reach: view.inverse_reach.unwrap_or_default(),
        // No point lies beyond this plane.
        clip_distance: 1.0,
        half_tube: view.body.truncate().into(),
        lamp_radius: view.body.w,
        ..bytemuck::Zeroable::zeroed()
    }
}

/// For a target of this `size`. `nearest` is the depth at which the things in view start.
pub(super) fn camera_block(scene: &Scene, viewport: Viewport, size: [u32; 2], nearest: f32) -> CameraBlock {
    let eye = Vec3A::from(scene.camera().position);
    // Depths are as fine as the near plane is far, so it moves up to the meshes, by whole doublings.
    let Camera { near, far, .. } = *scene.camera();
    let doublings = ((0.99 * nearest.min(far / 2.0) / near) as u32).max(1).ilog2();
    let fitted = Camera { near: near * (1u32 << doublings) as f32, ..scene.camera().clone() };
    let clip_from_offset = fitted.clip_from_offset(viewport.aspect);
    let mut block = CameraBlock {
        pixel_size: size.map(|side| 1.0 / side as f32),
        pixel_angle: 2.0 * fitted.half_height() / size[1] as f32,
        depth_doublings: (far / near).log2(),
        near,
        far,
        ..map_block(&MapView { eye, clip_from_offset, inverse_reach: None, body: Vec4::ZERO })
    };
    if let Some(plane) = &scene.environment().clip_plane {
        let normal = Vec3A::from(plane.normal).normalize();
        (block.clip_normal, block.clip_distance) = (normal.into(), plane.distance - normal.dot(eye));
    }
    block
}

/// Without the fields of the effects, which fill in their own.
pub(super) fn frame_block(scene: &Scene, viewport: Viewport, display: &Display, lights: usize) -> FrameBlock {
    let (environment, camera) = (scene.environment(), scene.camera());
    // A marker has this size at the camera's target, whatever the scene's scale. A crowd gets smaller ones.
    let marker = viewport.pixel_ratio * (160.0 / (lights as f32).sqrt()).clamp(3.0, 16.0);
    let to_target = Vec3A::from(camera.position).distance(camera.target.into());
    let [soft_width, soft_height] = soft_size(viewport).map(|side| side as f32);
    let sky_is_visible = environment.sky.as_ref().is_some_and(|sky| sky.visible);
    FrameBlock {
        sky_visible: sky_is_visible.into(),
        soft_width,
        soft_height,
        background: environment.background.filter(|_| !sky_is_visible).unwrap_or_default().0,
        background_alpha: (sky_is_visible || environment.background.is_some()).into(),
        ambient: environment.ambient.0,
        exposure: environment.exposure,
        marker_size: marker * to_target,
        smallest_marker: marker / 3.0,
        largest_marker: marker * 2.0,
        light_count: lights as i32,
        view: display.view as i32,
        sky_intensity: environment.sky.as_ref().map_or(0.0, |sky| sky.intensity),
        sky_turns: environment.sky.as_ref().map_or(0.0, |sky| (sky.rotation / 360.0).fract()),
        phong_columns: match display.view {
            View::Phong => viewport.width as i32 / 2,
            View::Models => viewport.width as i32 / 3,
            View::Lit | View::Diffuse | View::Specular | View::Normals | View::Lights | View::Culling | View::Lux => 0,
        },
        params: display.params,
        ..bytemuck::Zeroable::zeroed()
    }
}

//! `manylights/three`: packs and culls three.js's lights. The GL calls are in `npm/three-gpu.js`, where they can keep
//! three.js's own record of the context true.

use crate::LightKind;
use crate::blocks::LightProps;
use crate::geometry::Frustum;
use crate::lighting::clusters::ROW;
use crate::lighting::{Clusters, LightBuffer, View};
use crate::shader::three;
use bytemuck::{Pod, Zeroable};
use glam::{Mat3, Mat4, Vec3, Vec3A};
use wasm_bindgen::prelude::*;

/// As `shaders/three/gather.frag` writes them.
const TEXELS_PER_GATHERED: usize = 4;
/// A light that reaches further has no end. The square of its range would overflow.
const LONGEST_RANGE: f32 = 1e15;

/// The vertex shader of both passes, the gather and mark passes, and a material's declarations and walk.
#[wasm_bindgen]
pub fn shaders() -> Vec<String> {
    vec![three::cover(), three::gather(), three::mark(), three::declarations(), three::walk()]
}

/// A light in three.js's terms. `npm/three-lights.js` is the writer.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct ThreeLight {
    position: [f32; 3],
    distance: f32,
    color: [f32; 3],
    intensity: f32,
    decay: f32,
    layers: i32,
    is_spot: i32,
    angle: f32,
    /// Of any length.
    direction: [f32; 3],
    penumbra: f32,
}

impl ThreeLight {
    /// `None` if some number is not finite. The decay goes in `attenuation`, and the layers in `extras`.
    #[inline]
    fn pack(&self, stretch: f32) -> Option<LightProps> {
        let range = self.distance * stretch;
        let has_end = range > 0.0 && range < LONGEST_RANGE;
        let mut props = LightProps {
            kind: LightKind::Point as i32,
            color: self.color,
            intensity: self.intensity,
            position: self.position,
            inverse_range: if has_end { 1.0 / range.max(1e-20) } else { 0.0 },
            attenuation: [self.decay, 0.0, 0.0],
            extras: if self.intensity == 0.0 { 0 } else { self.layers },
            ..LightProps::default()
        };
        let mut sum = (Vec3::from(self.position) + Vec3::from(self.color)).element_sum() + self.intensity + self.decay;
        if self.is_spot != 0 {
            props.kind = LightKind::Spot as i32;
            props.normed_cone_direction = Vec3::from(self.direction).normalize_or_zero().into();
            // Culling widens a cone a little, which one that is whole already has no room for.
            props.outer_cutoff = self.angle.cos().max(-0.999_998);
            props.inner_cutoff = (self.angle * (1.0 - self.penumbra)).cos().max(-0.999_998);
            sum += Vec3::from(self.direction).element_sum() + self.angle + self.penumbra;
        }
        (sum.is_finite() && !self.distance.is_nan()).then_some(props)
    }
}

/// One scene's lights.
#[wasm_bindgen]
#[derive(Default)]
pub struct Lights {
    written: Vec<ThreeLight>,
    buffer: LightBuffer,
    /// Goes up when any byte changes.
    #[wasm_bindgen(readonly)]
    pub version: u32,
    /// Goes up when the cells would change.
    reach_version: u32,
    /// How many have no end.
    #[wasm_bindgen(readonly)]
    pub endless: usize,
    /// How many are dark because a number of theirs is not finite.
    #[wasm_bindgen(readonly)]
    pub invalid: usize,
}

#[wasm_bindgen]
impl Lights {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// The address at which to write this many lights.
    pub fn reserve(&mut self, count: usize) -> usize {
        self.written.resize(count, ThreeLight::zeroed());
        self.written.as_mut_ptr() as usize
    }

    /// Packs what was written, with each distance times `stretch`.
    pub fn pack(&mut self, stretch: f32) {
        let (mut endless, mut invalid, mut layers_changed) = (0, 0, false);
        self.buffer.restart(self.written.len());
        for (index, light) in self.written.iter().enumerate() {
            let props = light.pack(stretch);
            invalid += usize::from(props.is_none());
            endless += usize::from(props.is_some_and(|props| props.inverse_range == 0.0));
            let props = props.unwrap_or_default();
            layers_changed |= self.buffer.padded()[index].extras != props.extras;
            self.buffer.set(index, props, None);
        }
        self.buffer.finish(self.written.len());
        let changes = std::mem::take(&mut self.buffer.changes);
        self.version = self.version.wrapping_add(changes.bytes.into());
        self.reach_version = self.reach_version.wrapping_add((changes.reach() || layers_changed).into());
        (self.endless, self.invalid) = (endless, invalid);
    }

    /// Of the light buffer's bytes.
    pub fn address(&self) -> usize {
        self.buffer.padded().as_ptr() as usize
    }

    /// The light buffer's bytes.
    pub fn size(&self) -> usize {
        size_of_val(self.buffer.padded())
    }
}

/// A camera in three.js's terms. `npm/three-view.js` is the writer.
#[repr(C)]
#[derive(Clone, Copy, Default, PartialEq, Pod, Zeroable)]
struct ThreeCamera {
    clip_from_view: [f32; 16],
    world_from_view: [f32; 16],
    width: f32,
    height: f32,
}

impl ThreeCamera {
    fn view(&self) -> View {
        let [clip_from_view, world_from_view] =
            [&self.clip_from_view, &self.world_from_view].map(Mat4::from_cols_array);
        let view_from_offset = Mat4::from_mat3(Mat3::from_mat4(world_from_view).inverse());
        let position = Vec3A::from_vec4(world_from_view.w_axis);
        let forward = -Vec3A::from_vec4(world_from_view.z_axis).normalize_or_zero();
        let scale = clip_from_view.y_axis.y.abs();
        // To size cells, an orthographic view is taken for a long lens that stands far back.
        let back = if clip_from_view.z_axis.w == 0.0 { 100.0 / scale } else { 0.0 };
        View {
            eye: position - forward * back,
            forward,
            frustum: Frustum::new(position, &(clip_from_view * view_from_offset)),
            focal_length: self.height / 2.0 * scale * if back > 0.0 { back } else { 1.0 },
            width: self.width,
            height: self.height,
            // Only shadows ask for these.
            near: 0.0,
            far: 0.0,
            corner_slope: 0.0,
        }
    }
}

/// The clusters of one view. A material reads them all from one texture.
#[wasm_bindgen]
#[derive(Default)]
pub struct Cells {
    clusters: Clusters,
    /// The camera, its layers and the lights' reach that they were built for.
    built_for: Option<(ThreeCamera, i32, u32)>,
}

#[wasm_bindgen]
impl Cells {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Builds them again if they are out of date, and says whether they were.
    pub fn update(&mut self, lights: &Lights, camera: &[f32], layers: i32) -> bool {
        let camera: ThreeCamera = bytemuck::cast_slice(camera)[0];
        let wanted = Some((camera, layers, lights.reach_version));
        let is_stale = std::mem::replace(&mut self.built_for, wanted) != wanted;
        if is_stale {
            self.clusters.build_volume(lights.buffer.lights(), |light| light.extras & layers != 0, &camera.view());
        }
        is_stale
    }

    /// What the GL calls need, in the order in which `npm/three-gpu.js` names it.
    pub fn layout(&self) -> Vec<usize> {
        let Clusters { bricks, lists, candidates, .. } = &self.clusters;
        let [mask_width, mask_rows] = self.clusters.mask_size();
        let (brick_row, gathered_row) = (self.clusters.brick_row(), self.clusters.gathered_row());
        let brick_texels = size_of_val(&**bricks) / size_of::<[u32; 4]>();
        let (bricks, gathered) = (bricks.as_ptr() as usize, candidates * TEXELS_PER_GATHERED);
        let (lists, listed) = (lists.as_ptr() as usize, lists.len());
        vec![mask_width, mask_rows, bricks, brick_texels, brick_row, lists, listed, *candidates, gathered, gathered_row]
    }

    /// `uRows`, of `shaders/three/declarations.glsl`.
    pub fn rows(&self) -> Vec<f32> {
        let camera = self.built_for.unwrap_or_default().0;
        let [x, y, z, _] = Mat4::from_cols_array(&camera.world_from_view).transpose().to_cols_array_2d();
        let [corner, per_metre, mut size] = self.clusters.volume_rows();
        size[3] += self.clusters.first_brick() as f32;
        let first_gathered = self.clusters.gathered_row() * ROW / TEXELS_PER_GATHERED;
        let lights = [first_gathered as f32, self.clusters.suns as f32, 0.0, 0.0];
        [x, y, z, corner, per_metre, size, lights].as_flattened().to_vec()
    }
}

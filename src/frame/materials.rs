//! Each material's block, worked out when the material changes and sent once in each frame that draws it.

use crate::blocks::{BlockList, BlockRange, DrawBlock};
use crate::scene::{AlphaMode, Handle, Shading};
use crate::{Material, Scene};
use slotmap::SecondaryMap;

/// What the draws of one material share.
#[derive(Clone, Copy)]
pub(crate) struct MaterialBinding {
    /// `None` for the default one.
    pub handle: Option<Handle>,
    pub block: BlockRange,
    /// A bit for each of [`Material::MAPS`] that it has.
    pub maps: u8,
}

struct Prepared {
    version: u64,
    block: DrawBlock,
    /// The last frame that drew it, and its binding there.
    sent: Option<(u64, MaterialBinding)>,
}

#[derive(Default)]
pub(super) struct Materials {
    by_handle: SecondaryMap<Handle, Prepared>,
    default: Option<Prepared>,
    frame: u64,
}

impl Materials {
    pub fn start_frame(&mut self) {
        self.frame += 1;
    }

    pub fn binding(&mut self, scene: &Scene, handle: Option<Handle>, blocks: &mut BlockList) -> MaterialBinding {
        let material = scene.material_at(handle);
        let prepare = |version| Prepared { version, block: draw_block(material), sent: None };
        let prepared = match handle.and_then(|handle| Some((handle, scene.materials().entry(handle)?.version))) {
            Some((handle, version)) => {
                if self.by_handle.get(handle).is_none_or(|prepared| prepared.version != version) {
                    self.by_handle.insert(handle, prepare(version));
                }
                &mut self.by_handle[handle]
            }
            None => self.default.get_or_insert_with(|| prepare(0)),
        };
        match prepared.sent {
            Some((frame, binding)) if frame == self.frame => binding,
            _ => {
                let maps = material.maps().fold(0, |bits, (slot, _)| bits | 1 << slot);
                let binding = MaterialBinding { handle, block: blocks.push(&prepared.block), maps };
                prepared.sent = Some((self.frame, binding));
                binding
            }
        }
    }
}

fn draw_block(material: &Material) -> DrawBlock {
    const NEVER: f32 = f32::MIN;
    let (alpha_cutoff, shadow_cutoff, least_alpha) = match material.alpha_mode {
        AlphaMode::Opaque => (NEVER, NEVER, 1.0),
        AlphaMode::Mask => (material.alpha_cutoff, material.alpha_cutoff, 1.0),
        AlphaMode::Blend => (NEVER, material.alpha_cutoff, 0.0),
    };
    // The views that compare the models draw any material with either.
    let (blinn_phong, physical) =
        (material.with_shading(Shading::BlinnPhong), material.with_shading(Shading::MetallicRoughness));
    let mut block = DrawBlock {
        diffuse: material.diffuse.0,
        opacity: material.opacity,
        specular: blinn_phong.specular.0,
        shininess: blinn_phong.shininess,
        metallic: physical.metallic,
        roughness: physical.roughness,
        reflectance: ((material.ior - 1.0) / (material.ior + 1.0)).powi(2),
        specular_color: material.specular_color.0,
        specular_intensity: material.specular_intensity,
        occlusion_strength: material.occlusion_strength,
        emissive: material.emissive.0,
        // No texel of 8 bits is quite flat.
        normal_scale: if material.normal_map.is_some() { material.normal_scale } else { 0.0 },
        alpha_cutoff,
        shadow_cutoff,
        least_alpha,
        ..bytemuck::Zeroable::zeroed()
    };
    for (slot, map) in material.maps() {
        let image_from_uv = map.image_from_uv();
        let first = 2 * map.uv_set as usize;
        image_from_uv.matrix2.row(0).write_to_slice(&mut block.map_u[slot][first..]);
        image_from_uv.matrix2.row(1).write_to_slice(&mut block.map_v[slot][first..]);
        image_from_uv.translation.write_to_slice(&mut block.map_offset[slot]);
    }
    block
}

//! Groups objects that can be drawn by one instanced call.

use crate::blocks::DrawBlock;
use crate::geometry::{Bounds, Geometry, Mesh};
use crate::scene::{AlphaMode, Table};
use crate::shader::ShaderKey;
use crate::shadow::{Caster, stamp};
use crate::{Image, Material, Object, Scene, cull};
use glam::{Mat4, Vec3A};
use std::ops::Range;
use std::sync::Arc;

/// Some triangles of one mesh, with one material.
pub struct Batch {
    /// Holds the triangles.
    pub mesh: Arc<Mesh>,
    /// Which of them.
    pub triangles: Range<usize>,
    /// What they are covered in.
    pub material: Arc<Material>,
    /// The image of each of [`Material::MAPS`].
    pub images: [Option<Arc<Image>>; Material::MAPS.len()],
    /// Whether its instances turn it inside out, so that front faces run clockwise.
    pub mirrored: bool,
    /// Whether it lies in one plane along the mesh's axes, and so cannot overlap itself.
    pub(super) is_flat: bool,
    /// The features that it needs, whatever the lights.
    pub(super) key: ShaderKey,
    pub(super) block: DrawBlock,
    /// Changes when its shadow would.
    stamp: u64,
}

/// The vertex attributes of one instance.
#[repr(C)]
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Instance {
    /// The first three rows of `world_from_mesh`.
    pub rows: [[f32; 4]; 3],
    /// The grid that holds its lights.
    pub grid: f32,
}

pub(super) struct Placed {
    pub bounds: Bounds,
    pub instance: Instance,
    pub batch: u32,
}

#[derive(Default)]
pub(super) struct Batches {
    pub batches: Vec<Batch>,
    pub placed: Vec<Placed>,
    /// Their numbers are places in `placed`.
    pub casters: Vec<Caster>,
    /// By the addresses of mesh and material, the triangles, and whether they are mirrored.
    numbers: Table<[usize; 5], u32>,
    default_material: Arc<Material>,
}

/// Tells shared things apart. It is sound for as long as a clone of the `Arc` is held.
pub(crate) fn address<T>(shared: &Arc<T>) -> usize {
    Arc::as_ptr(shared) as usize
}

impl Batches {
    pub fn rebuild(&mut self, scene: &Scene) {
        // Held to the end, so that no new mesh can take an old one's address, and with it its stamp.
        let _old = std::mem::take(&mut self.batches);
        self.numbers = Table::default();
        self.placed.clear();
        self.casters.clear();
        scene.objects().values().filter(|object| object.visible).for_each(|object| self.add(scene, object));
    }

    fn add(&mut self, scene: &Scene, object: &Object) {
        let Some(geometry) = scene.geometry(object) else { return };
        let (mesh, world_from_mesh) = (geometry.mesh(), object.world_from_mesh());
        let bounds = geometry.bounds().transformed(&world_from_mesh);
        let rows = Mat4::from(world_from_mesh).transpose();
        let rows = [rows.x_axis, rows.y_axis, rows.z_axis].map(Into::into);
        let instance = Instance { rows, grid: cull::grid_for(&bounds) as f32 };
        let mirrored = Vec3A::from(object.scale).is_negative_bitmask().count_ones() % 2 == 1;

        let mut place = |face: usize, triangles: Range<usize>| {
            if triangles.is_empty() {
                return;
            }
            let material = object.material_of_face(face).and_then(|name| scene.materials().get(name));
            let material = material.unwrap_or(&self.default_material);
            let key = [address(mesh), address(material), triangles.start, triangles.end, usize::from(mirrored)];
            let batch = self.numbers.get(&key).copied().unwrap_or_else(|| {
                self.numbers.insert(key, self.batches.len() as u32);
                self.batches.push(Batch::new(scene, geometry, triangles, material, mirrored));
                self.batches.len() as u32 - 1
            });
            if object.cast_shadow {
                let stamp = stamp(self.batches[batch as usize].stamp, bytemuck::cast_slice(&rows));
                self.casters.push(Caster { bounds, stamp, number: self.placed.len() as u32 });
            }
            self.placed.push(Placed { bounds, instance, batch });
        };
        // The faces without a material of their own follow each other, and are drawn as one.
        let (named, mut rest) = (object.face_materials.len(), 0);
        for (face, triangles) in mesh.face_ranges().enumerate().take(named) {
            rest = triangles.end;
            place(face, triangles);
        }
        place(named, rest..mesh.triangle_count());
    }
}

impl Batch {
    fn new(
        scene: &Scene,
        geometry: &Geometry,
        triangles: Range<usize>,
        material: &Arc<Material>,
        mirrored: bool,
    ) -> Self {
        let (mesh, is_flat) = (geometry.mesh(), geometry.bounds().size().min_element() == 0.0);
        let mut key = ShaderKey { vertex_colors: !mesh.colors.is_empty(), ..ShaderKey::default() };
        let (mut block, mut images) = (draw_block(material), [const { None }; _]);
        for (slot, map) in material.maps() {
            let [a, d, b, e, c, f] = map.image_from_uv().to_cols_array();
            block.maps[2 * slot..][..2].copy_from_slice(&[[a, b, c, map.uv_set as f32], [d, e, f, 0.0]]);
            images[slot] = scene.images().get(&map.image).cloned();
            key.maps |= 1 << slot;
        }
        // A solid material's shadow is its mesh's; one with holes depends on all of it.
        let holes = match material.alpha_mode {
            AlphaMode::Opaque => [0; 2],
            _ => [address(material), images[0].as_ref().map_or(0, address)],
        };
        let stamp =
            stamp(1, &[address(mesh), triangles.start, triangles.end, holes[0], holes[1]].map(|word| word as u32));
        Self { mesh: mesh.clone(), triangles, material: material.clone(), images, mirrored, is_flat, key, block, stamp }
    }
}

fn draw_block(material: &Material) -> DrawBlock {
    let with = |color: crate::Color, fourth| [color.0[0], color.0[1], color.0[2], fourth];
    let cutoff = material.alpha_cutoff;
    DrawBlock {
        diffuse: with(material.diffuse, material.opacity),
        specular: with(material.specular, material.shininess),
        emissive: with(material.emissive, material.normal_scale),
        alpha: match material.alpha_mode {
            AlphaMode::Opaque => [f32::MIN, f32::MIN, 1.0, 0.0],
            AlphaMode::Mask => [cutoff, cutoff, 1.0, 0.0],
            AlphaMode::Blend => [f32::MIN, cutoff, 0.0, 0.0],
        },
        maps: [[0.0; 4]; _],
    }
}

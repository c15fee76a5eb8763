//! What the nodes hold, as objects in their groups.

use super::Reader;
use super::accessor::Accessor;
use super::pose::Pose;
use super::schema::Whole;
use super::tree::{self, Placed, compose, decompose, parentless, walk};
use crate::scene::degrees_from_quat;
use crate::{Color, Error, Object, Result, limits};
use glam::{DAffine3, DMat4, DQuat, DVec3, Mat4};

/// One copy of a node's mesh.
struct Instance {
    group_from_mesh: DAffine3,
    /// Its rotation and scale, unless it shears.
    rigid: Option<(DQuat, DVec3)>,
    tint: Color,
}

impl<'a> Reader<'a, '_> {
    pub(super) fn read_scene(&mut self, progress: &mut dyn FnMut(f32)) -> Result<()> {
        let root = self.root;
        if root.scenes.len() > 1 {
            self.builder.warn(format!("Of the file's {} scenes, only the default one was read.", root.scenes.len()));
        }
        let tops = if root.scenes.is_empty() {
            parentless(root)
        } else {
            root.scene.of(&root.scenes, "scenes")?.nodes.clone()
        };
        let mut visited = walk(root, tops)?;
        let origin = tree::bring_near(root, &mut visited, self.builder);
        let mut placed = tree::place(root, &visited, self.builder)?;
        if root.is_own() {
            // The exporter lists the nodes in scene order.
            placed.sort_unstable_by_key(|placed| placed.index);
        }
        // Joints may lie outside the scene.
        let mut world_from_joints = vec![DAffine3::IDENTITY; root.nodes.len()];
        if !root.skins.is_empty() {
            for joint in walk(root, parentless(root))? {
                world_from_joints[joint.index] = DAffine3::from_translation(-origin) * joint.world_from_node;
            }
        }
        for (done, node) in placed.iter().enumerate() {
            if done % placed.len().div_ceil(100) == 0 {
                progress(done as f32 / placed.len() as f32);
            }
            let Some(mesh) = node.node.mesh else { continue };
            let locate = |error: Error| if error.path().is_empty() { error.at_index("meshes", mesh.0) } else { error };
            mesh.of(&root.meshes, "meshes").map_err(|error| error.at_index("nodes", node.index))?;
            self.place_mesh(node, mesh.0, &world_from_joints).map_err(locate)?;
        }
        self.read_lights(&placed)?;
        self.read_camera(&placed)
    }

    fn place_mesh(&mut self, placed: &Placed<'a>, mesh: usize, world_from_joints: &[DAffine3]) -> Result<()> {
        let (node, pivot, mesh) = (placed.node, placed.pivot, &self.root.meshes[mesh]);
        let name = placed.name(self.root, &mesh.name, &mut self.builder.object_names);
        let weights = node.weights.as_ref().unwrap_or(&mesh.weights);
        let joints =
            node.skin.map(|skin| self.joints(skin, world_from_joints, placed)).transpose()?.unwrap_or_default();
        let mut shared = None;
        for Instance { group_from_mesh, rigid, tint } in self.instances(placed)? {
            let rigid = rigid.filter(|_| joints.is_empty());
            let objects = match (rigid, &shared) {
                (Some(_), Some(objects)) => Vec::clone(objects),
                (Some(_), None) => {
                    shared.insert(self.objects(mesh, &Pose { weights, pivot, ..Pose::default() })?).clone()
                }
                (None, _) => {
                    let matrix = Some(Mat4::from_mat3(group_from_mesh.matrix3.as_mat3()));
                    self.objects(mesh, &Pose { weights, pivot, joints: &joints, matrix })?
                }
            };
            let (rotation, scale) = rigid.unwrap_or((DQuat::IDENTITY, DVec3::ONE));
            for object in objects {
                let geometry = self.builder.scene.geometry(&object);
                self.builder.triangles += geometry.map_or(0, |geometry| geometry.mesh().triangle_count() as u64);
                let object = Object {
                    name: name.clone(),
                    rotation: degrees_from_quat(rotation.as_quat()),
                    scale: scale.as_vec3().into(),
                    tint,
                    visible: placed.space.visible,
                    cast_shadow: placed.kept.cast_shadow,
                    group: Some(placed.space.group.to_string()),
                    ..object
                };
                self.builder.add_object(object, group_from_mesh.transform_point3(pivot))?;
            }
        }
        Ok(())
    }

    /// From the mesh to each joint's place in the node's group, measured from the node.
    fn joints(&self, skin: Whole, world_from_joints: &[DAffine3], placed: &Placed) -> Result<Vec<Mat4>> {
        let skin = skin.of(&self.root.skins, "skins")?;
        let read = |index| Accessor::new(&self.buffers, index)?.floats(0..skin.joints.len(), 16);
        let inverses = skin.inverse_bind_matrices.map(read).transpose()?.unwrap_or_default();
        let origin = DAffine3::from_translation(placed.space.group_from_node.translation);
        let origin_from_world = (placed.space.world_from_group * origin).inverse();
        let joints = skin.joints.iter().enumerate().map(|(at, joint)| {
            let joint_from_mesh = inverses.as_chunks().0.get(at).map_or(Mat4::IDENTITY, Mat4::from_cols_array);
            let origin_from_joint = origin_from_world * *joint.of(world_from_joints, "nodes")?;
            Ok(DMat4::from(origin_from_joint).as_mat4() * joint_from_mesh)
        });
        joints.collect()
    }

    /// Each GPU instance, or else the node itself.
    fn instances(&self, placed: &Placed) -> Result<Vec<Instance>> {
        let (attributes, group_from_node) =
            (&placed.node.extensions.instancing.attributes, placed.space.group_from_node);
        let Some(&first) = attributes.values().next() else {
            return Ok(vec![Instance {
                group_from_mesh: group_from_node,
                rigid: placed.rigid,
                tint: placed.kept.tint,
            }]);
        };
        let count = Accessor::new(&self.buffers, first)?.count;
        limits::check(count.saturating_add(self.builder.scene.objects().len()), limits::OBJECTS, "objects")?;
        limits::check_memory(count * size_of::<Instance>())?;
        let read = |name: &str, width| match attributes.get(name) {
            Some(&index) => {
                Accessor::new(&self.buffers, index)?.floats(0..count, width).map_err(|error| error.at(name))
            }
            None => Ok(Vec::new()),
        };
        fn nth<const WIDTH: usize>(numbers: &[f32], at: usize, default: f64) -> [f64; WIDTH] {
            numbers.as_chunks().0.get(at).map_or([default; WIDTH], |element| element.map(f64::from))
        }
        let (moves, turns, sizes) = (read("TRANSLATION", 3)?, read("ROTATION", 4)?, read("SCALE", 3)?);
        let colors = read("_COLOR_0", 4)?;
        let instances = (0..count).map(|at| {
            let node_from_mesh = compose(nth(&moves, at, 0.0), nth(&turns, at, 0.0), nth(&sizes, at, 1.0));
            let (group_from_mesh, [red, green, blue, _]) = (group_from_node * node_from_mesh, nth(&colors, at, 1.0));
            let tint = Color([red, green, blue].map(|channel| channel.max(0.0) as f32));
            Instance { group_from_mesh, rigid: decompose(group_from_mesh.matrix3), tint }
        });
        Ok(instances.collect())
    }
}

//! Flattens the tree of nodes into objects in world space.

use super::Reader;
use super::accessor::Accessor;
use super::pose::Pose;
use super::schema::{Node, Root, Whole};
use crate::scene::degrees_from_quat;
use crate::{Error, Object, Result, limits};
use glam::{DAffine3, DMat3, DMat4, DQuat, DVec3, Mat4};

/// A node, with what it inherits.
#[derive(Clone, Copy)]
pub struct Placed<'a> {
    pub index: usize,
    pub node: &'a Node,
    pub world_from_node: DAffine3,
    pub visible: bool,
}

/// `tops` and all below them, parents first.
fn walk(root: &Root, tops: Vec<Whole>) -> Result<Vec<Placed<'_>>> {
    let mut pending: Vec<_> = tops.into_iter().rev().map(|top| (top, DAffine3::IDENTITY, true)).collect();
    let (mut placed, mut seen) = (Vec::new(), vec![false; root.nodes.len()]);
    while let Some((Whole(index), world_from_parent, visible)) = pending.pop() {
        let node = Whole(index).of(&root.nodes, "nodes")?;
        if std::mem::replace(&mut seen[index], true) {
            return Err(Error::invalid("has two parents, or is its own ancestor").at_index("nodes", index));
        }
        let parent_from_node = match &node.matrix {
            Some(matrix) => DAffine3::from_mat4(DMat4::from_cols_array(matrix)),
            None => compose(node.translation, node.rotation, node.scale),
        };
        let (world_from_node, visible) =
            (world_from_parent * parent_from_node, visible && node.extensions.visibility.visible);
        placed.push(Placed { index, node, world_from_node, visible });
        pending.extend(node.children.iter().rev().map(|&child| (child, world_from_node, visible)));
    }
    Ok(placed)
}

fn parentless(root: &Root) -> Vec<Whole> {
    let children: std::collections::HashSet<_> = root.nodes.iter().flat_map(|node| &node.children).collect();
    (0..root.nodes.len()).map(Whole).filter(|node| !children.contains(node)).collect()
}

fn compose(translation: [f64; 3], rotation: [f64; 4], scale: [f64; 3]) -> DAffine3 {
    let rotation = glam::DVec4::from(rotation).try_normalize().map_or(DQuat::IDENTITY, DQuat::from_vec4);
    DAffine3::from_scale_rotation_translation(scale.into(), rotation, translation.into())
}

/// The rotation and scale that make up a matrix, unless it shears or flattens.
fn decompose(matrix: DMat3) -> Option<(DQuat, DVec3)> {
    let axes = [matrix.x_axis, matrix.y_axis, matrix.z_axis];
    let scale = DVec3::from(axes.map(DVec3::length)) * DVec3::new(matrix.determinant().signum(), 1.0, 1.0);
    let [x, y, z] = [0, 1, 2].map(|axis| axes[axis] / scale[axis]);
    let square = [x.dot(y), y.dot(z), z.dot(x)].iter().all(|cosine| cosine.abs() < 1e-4);
    match square {
        true => Some((DQuat::from_mat3(&DMat3::from_cols(x, y, z)), scale)),
        false => (scale == DVec3::ZERO).then_some((DQuat::IDENTITY, scale)),
    }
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
        let placed = walk(root, tops)?;
        // Joints may lie outside the scene.
        let mut world_from_joints = vec![DAffine3::IDENTITY; root.nodes.len()];
        if !root.skins.is_empty() {
            walk(root, parentless(root))?
                .iter()
                .for_each(|joint| world_from_joints[joint.index] = joint.world_from_node);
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
        #[derive(serde::Deserialize)]
        #[serde(rename_all = "camelCase")]
        struct Kept {
            cast_shadow: bool,
        }
        let (node, mesh) = (placed.node, &self.root.meshes[mesh]);
        let name = if node.name.is_empty() { &mesh.name } else { &node.name };
        let cast_shadow = self.root.own(&node.extras)?.is_none_or(|Kept { cast_shadow }| cast_shadow);
        let weights = node.weights.as_ref().unwrap_or(&mesh.weights);
        let origin = placed.world_from_node.translation;
        let joints =
            node.skin.map(|skin| self.joints(skin, world_from_joints, origin)).transpose()?.unwrap_or_default();
        if node.extensions.instancing.attributes.keys().any(|name| name.starts_with("_COLOR")) {
            self.builder.warn("The colours of instances were left out.");
        }
        let mut shared = None;
        for node_from_instance in self.instances(node)? {
            let DAffine3 { matrix3, translation } = placed.world_from_node * node_from_instance;
            let rigid = decompose(matrix3).filter(|_| joints.is_empty());
            let objects = match (rigid, &shared) {
                (Some(_), Some(objects)) => Vec::clone(objects),
                (Some(_), None) => shared.insert(self.objects(mesh, &Pose { weights, ..Pose::default() })?).clone(),
                (None, _) => {
                    let matrix = Some(Mat4::from_mat3(matrix3.as_mat3()));
                    self.objects(mesh, &Pose { weights, joints: &joints, matrix })?
                }
            };
            let (rotation, scale) = rigid.unwrap_or((DQuat::IDENTITY, DVec3::ONE));
            for object in objects {
                let geometry = self.builder.scene.geometry(&object);
                self.builder.triangles += geometry.map_or(0, |geometry| geometry.mesh().triangle_count() as u64);
                self.builder.add_object(Object {
                    name: name.clone(),
                    position: translation.as_vec3().into(),
                    rotation: degrees_from_quat(rotation.as_quat()),
                    scale: scale.as_vec3().into(),
                    visible: placed.visible,
                    cast_shadow,
                    ..object
                })?;
            }
        }
        Ok(())
    }

    /// From the mesh to each joint's place in the world, measured from `origin`.
    fn joints(&self, skin: Whole, world_from_joints: &[DAffine3], origin: DVec3) -> Result<Vec<Mat4>> {
        let skin = skin.of(&self.root.skins, "skins")?;
        let read = |index| Accessor::new(&self.buffers, index)?.floats(0..skin.joints.len(), 16);
        let inverses = skin.inverse_bind_matrices.map(read).transpose()?.unwrap_or_default();
        let joints = skin.joints.iter().enumerate().map(|(at, joint)| {
            let joint_from_mesh = inverses.as_chunks().0.get(at).map_or(Mat4::IDENTITY, Mat4::from_cols_array);
            let origin_from_joint = DAffine3::from_translation(-origin) * *joint.of(world_from_joints, "nodes")?;
            Ok(DMat4::from(origin_from_joint).as_mat4() * joint_from_mesh)
        });
        joints.collect()
    }

    /// The transform of each GPU instance, or one that does nothing.
    fn instances(&self, node: &Node) -> Result<Vec<DAffine3>> {
        let attributes = &node.extensions.instancing.attributes;
        let count = match attributes.values().next() {
            Some(&first) => Accessor::new(&self.buffers, first)?.count,
            None => return Ok(vec![DAffine3::IDENTITY]),
        };
        limits::check(count.saturating_add(self.builder.scene.objects().len()), limits::OBJECTS, "objects")?;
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
        Ok((0..count).map(|at| compose(nth(&moves, at, 0.0), nth(&turns, at, 0.0), nth(&sizes, at, 1.0))).collect())
    }
}

//! The tree of nodes as a tree of groups. What a group cannot hold of its node is handed down to the members.

use super::accessor;
use super::schema::{Node, Root, Whole};
use crate::formats::builder::Builder;
use crate::formats::names::Names;
use crate::formats::origin::{Extent, is_far};
use crate::scene::{Group, degrees_from_quat};
use crate::{Color, Error, Result};
use glam::{DAffine3, DMat3, DMat4, DQuat, DVec3};
use std::rc::Rc;

/// A node in the world.
pub struct Visited<'a> {
    pub index: usize,
    pub node: &'a Node,
    /// Its parent's place in the walk.
    parent: Option<usize>,
    parent_from_node: DAffine3,
    pub world_from_node: DAffine3,
    /// The point that its mesh's vertices are measured from.
    pivot: DVec3,
}

/// A node's space, as it lies in a group.
#[derive(Clone)]
pub struct Space {
    pub group: Rc<str>,
    pub world_from_group: DAffine3,
    pub group_from_node: DAffine3,
    /// Whether none of the nodes below the group is hidden, down to this one.
    pub visible: bool,
}

/// A node, with where its mesh and its light go.
pub struct Placed<'a> {
    pub index: usize,
    pub node: &'a Node,
    pub kept: Kept,
    pub pivot: DVec3,
    pub world_from_node: DAffine3,
    pub space: Space,
    /// The parent node's space, in the parent's group.
    pub group_from_parent: DAffine3,
    /// The rotation and scale of `space.group_from_node`, unless it shears.
    pub rigid: Option<(DQuat, DVec3)>,
}

/// What the exporter keeps in a node's `extras`.
#[derive(serde::Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Kept {
    is_group: bool,
    pub cast_shadow: bool,
    pub tint: Color,
}

impl Default for Kept {
    fn default() -> Self {
        Self { is_group: false, cast_shadow: true, tint: Color::WHITE }
    }
}

/// `tops` and all below them, parents first.
pub fn walk(root: &Root, tops: Vec<Whole>) -> Result<Vec<Visited<'_>>> {
    let mut pending: Vec<_> = tops.into_iter().rev().map(|top| (top, None)).collect();
    let (mut visited, mut seen) = (Vec::<Visited>::new(), vec![false; root.nodes.len()]);
    while let Some((Whole(index), parent)) = pending.pop() {
        let node = Whole(index).of(&root.nodes, "nodes")?;
        if std::mem::replace(&mut seen[index], true) {
            return Err(Error::invalid("has two parents, or is its own ancestor").at_index("nodes", index));
        }
        let parent_from_node = match &node.matrix {
            Some(matrix) => DAffine3::from_mat4(DMat4::from_cols_array(matrix)),
            None => compose(node.translation, node.rotation, node.scale),
        };
        let world_from_parent = parent.map_or(DAffine3::IDENTITY, |parent: usize| visited[parent].world_from_node);
        pending.extend(node.children.iter().rev().map(|&child| (child, Some(visited.len()))));
        let world_from_node = world_from_parent * parent_from_node;
        visited.push(Visited { index, node, parent, parent_from_node, world_from_node, pivot: DVec3::ZERO });
    }
    Ok(visited)
}

/// Measures a model, or a mesh, that lies at map coordinates from a point of its own. Gives the model's.
pub fn bring_near(root: &Root, visited: &mut [Visited], builder: &mut Builder) -> DVec3 {
    let extents = Vec::from_iter(root.meshes.iter().map(|mesh| {
        let positions = mesh.primitives.iter().filter_map(|it| root.accessors.get(it.attributes.get("POSITION")?.0));
        positions.map(accessor::extent).fold(Extent::EMPTY, Extent::union)
    }));
    let mut model = Extent::EMPTY;
    for Visited { node, world_from_node, pivot, .. } in visited.iter_mut().filter(|_| !root.is_own()) {
        let Some(&extent) = node.mesh.and_then(|mesh| extents.get(mesh.0)) else { continue };
        // A skin's joints place it, not its node.
        if node.skin.is_none() {
            *pivot = extent.origin();
        }
        model = model.union(extent.transformed(*world_from_node));
    }
    let origin = builder.origin(model);
    for node in visited {
        node.world_from_node.translation -= origin;
        if node.parent.is_none() {
            node.parent_from_node = node.world_from_node;
        }
    }
    origin
}

pub fn parentless(root: &Root) -> Vec<Whole> {
    let mut is_child = vec![false; root.nodes.len()];
    for child in root.nodes.iter().flat_map(|node| &node.children).filter(|child| child.0 < root.nodes.len()) {
        is_child[child.0] = true;
    }
    (0..root.nodes.len()).filter(|&node| !is_child[node]).map(Whole).collect()
}

fn unit(rotation: [f64; 4]) -> DQuat {
    glam::DVec4::from(rotation).try_normalize().map_or(DQuat::IDENTITY, DQuat::from_vec4)
}

pub fn compose(translation: [f64; 3], rotation: [f64; 4], scale: [f64; 3]) -> DAffine3 {
    DAffine3::from_scale_rotation_translation(scale.into(), unit(rotation), translation.into())
}

pub fn axis_lengths(matrix: DMat3) -> DVec3 {
    DVec3::new(matrix.x_axis.length(), matrix.y_axis.length(), matrix.z_axis.length())
}

/// The rotation and scale that make up a matrix, unless it shears or flattens.
pub fn decompose(matrix: DMat3) -> Option<(DQuat, DVec3)> {
    let scale = axis_lengths(matrix) * DVec3::new(matrix.determinant().signum(), 1.0, 1.0);
    let [x, y, z] = [0, 1, 2].map(|axis| matrix.col(axis) / scale[axis]);
    let square = [x.dot(y), y.dot(z), z.dot(x)].iter().all(|cosine| cosine.abs() < 1e-4);
    match square {
        true => Some((DQuat::from_mat3(&DMat3::from_cols(x, y, z)), scale)),
        false => (scale == DVec3::ZERO).then_some((DQuat::IDENTITY, scale)),
    }
}

/// What lies in a node and below it.
#[derive(Clone, Copy, Default)]
struct Contents {
    anything: bool,
    in_children: bool,
    /// A light or a skin. glTF gives these in world units, so there must be a way back from the group's space.
    from_world: bool,
    /// The distance from the world's origin to the furthest node that holds something.
    reach: f64,
}

fn contents(root: &Root, visited: &[Visited], kept: &[Kept]) -> Vec<Contents> {
    let mut all = vec![Contents::default(); visited.len()];
    for (at, Visited { node, parent, world_from_node, pivot, .. }) in visited.iter().enumerate().rev() {
        let has_light = node.extensions.punctual.light.is_some();
        let has_mesh = node.mesh.is_some_and(|mesh| root.meshes.get(mesh.0).is_none_or(|mesh| mesh.has_triangles()));
        let mut own = all[at];
        if has_mesh || has_light || kept[at].is_group {
            own.anything = true;
            own.from_world |= has_light || node.skin.is_some();
            own.reach = own.reach.max(world_from_node.transform_point3(*pivot).length());
        }
        all[at] = own;
        if let Some(parent) = parent.filter(|_| own.anything) {
            let Contents { from_world, reach, .. } = all[parent];
            let (from_world, reach) = (from_world || own.from_world, reach.max(own.reach));
            all[parent] = Contents { anything: true, in_children: true, from_world, reach };
        }
    }
    all
}

impl Contents {
    /// Whether a group may stand where the node does. If its members lie much nearer the origin, as when a parent
    /// undoes its children's map coordinates, 32-bit floats would lose their places.
    fn allow_translation(&self, world_from_node: DAffine3) -> bool {
        let distance = world_from_node.translation.length();
        distance <= 1000.0 * self.reach.max(1.0) && !is_far(distance, self.reach)
    }

    /// Whether a group may have the node's scale, which a member may have to undo.
    fn allow_scale(&self, scale: DVec3, world_from_node: DAffine3) -> bool {
        let lengths = axis_lengths(world_from_node.matrix3);
        let volume = world_from_node.matrix3.determinant().abs() / lengths.max_element().powi(3);
        let is_ordinary = scale.abs().max(lengths).max_element() < 1e6 && lengths.max_element() > 1e-6;
        if self.from_world { is_ordinary && volume > 1e-4 } else { is_ordinary || lengths == DVec3::ZERO }
    }
}

/// Makes a group of each node whose children hold something.
pub fn place<'a>(root: &'a Root, visited: &[Visited<'a>], builder: &mut Builder) -> Result<Vec<Placed<'a>>> {
    let kept = visited.iter().map(|it| Ok(root.own(&it.node.extras)?.unwrap_or_default()));
    let kept = kept.collect::<Result<Vec<Kept>>>()?;
    let contents = contents(root, visited, &kept);
    let mut tops = (0..visited.len()).filter(|&at| visited[at].parent.is_none() && contents[at].anything);
    // A scene that was one group comes back as that group, so that round trips do not wrap it again and again.
    let sole_group = tops.next().filter(|&top| kept[top].is_group && tops.next().is_none() && builder.is_one_model);

    let (world_from_group, group_from_node) = (DAffine3::IDENTITY, DAffine3::IDENTITY);
    let top = Space { group: builder.top.as_str().into(), world_from_group, group_from_node, visible: true };
    let mut placed = Vec::<Placed>::with_capacity(visited.len());
    for (at, kept) in kept.into_iter().enumerate() {
        let Visited { index, node, parent, parent_from_node, world_from_node, pivot } = visited[at];
        let mut space = parent.map_or(&top, |parent| &placed[parent].space).clone();
        let group_from_parent = space.group_from_node;
        space.group_from_node = group_from_parent * parent_from_node;
        space.visible &= node.extensions.visibility.visible;
        let rigid = match node.matrix {
            None if group_from_parent.matrix3 == DMat3::IDENTITY => Some((unit(node.rotation), node.scale.into())),
            _ => decompose(space.group_from_node.matrix3),
        };
        let mut node = Placed { index, node, kept, pivot, world_from_node, space, group_from_parent, rigid };
        if contents[at].in_children || node.kept.is_group {
            let made = node.make_group(contents[at], sole_group == Some(at), builder);
            made.map_err(|error| error.at_index("nodes", index))?;
        }
        placed.push(node);
    }
    Ok(placed)
}

impl Placed<'_> {
    /// Its name, or else that of what it holds. A scene that comes back from its export keeps its namesakes.
    pub fn name(&self, root: &Root, fallback: &str, names: &mut Names) -> String {
        let name = if self.node.name.is_empty() { fallback } else { &self.node.name };
        if root.is_own() { name.into() } else { names.claim(name) }
    }

    /// Leaves the node in its parent's group if there is no room for another.
    fn make_group(&mut self, contents: Contents, is_top: bool, builder: &mut Builder) -> Result<()> {
        let Space { ref group, world_from_group, group_from_node, visible } = self.space;
        let moves = self.kept.is_group || contents.allow_translation(self.world_from_node);
        let held =
            self.rigid.filter(|it| self.kept.is_group || (moves && contents.allow_scale(it.1, self.world_from_node)));
        let position = if moves { group_from_node.translation } else { DVec3::ZERO };
        let (rotation, scale) = held.unwrap_or((DQuat::IDENTITY, DVec3::ONE));
        let own = Group {
            rotation: degrees_from_quat(rotation.as_quat()),
            scale: scale.as_vec3().into(),
            visible,
            group: (!is_top).then(|| group.to_string()),
            ..Group::default()
        };
        let Some(name) = builder.add_group(&self.node.name, own, position)? else { return Ok(()) };
        let parent_from_group = DAffine3::from_scale_rotation_translation(scale, rotation, position);
        let rest = match held {
            Some(_) => DAffine3::IDENTITY,
            None => DAffine3::from_translation(-position) * group_from_node,
        };
        let world_from_group = world_from_group * parent_from_group;
        self.space = Space { group: name.into(), world_from_group, group_from_node: rest, visible: true };
        self.rigid = decompose(rest.matrix3);
        Ok(())
    }
}

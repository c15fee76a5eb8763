//! Groups as nodes with children.

use super::{GENERATOR, Writer};
use crate::scene::quat_from_degrees;
use serde_json::{Value, json};

impl<'a> Writer<'a> {
    /// Adds a node, as a child of the one that `group` will get.
    pub(super) fn node(&mut self, mut node: Value, name: &str, visible: bool, group: Option<&'a str>) {
        if !name.is_empty() {
            node["name"] = name.into();
        }
        if !visible {
            self.glb.extend(&mut node, "KHR_node_visibility", json!({ "visible": false }));
        }
        self.written.children.entry(group).or_default().push(self.glb.add("nodes", node));
    }

    /// Call it once all other nodes are there. Gives those that have no parent.
    pub(super) fn groups(&mut self) -> Vec<usize> {
        let scene = self.scene;
        let mut groups: Vec<_> = scene.groups().iter().collect();
        // The deepest come first, as a node lists its children.
        groups.sort_by_cached_key(|(name, _)| std::cmp::Reverse(scene.ancestors(Some(name)).count()));
        for (name, group) in groups {
            let mut node = json!({
                "translation": group.position,
                "rotation": quat_from_degrees(group.rotation).normalize().to_array(),
                "scale": group.scale,
                "extras": { GENERATOR: { "isGroup": true } },
            });
            if let Some(children) = self.written.children.remove(&Some(name)) {
                node["children"] = children.into();
            }
            self.node(node, name, group.visible, group.group.as_deref());
        }
        self.written.children.remove(&None).unwrap_or_default()
    }
}

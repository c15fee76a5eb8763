//! Lights and the camera, each on a node whose -Z points at its target.

use super::{GENERATOR, Writer};
use crate::formats::CANDELA_PER_INTENSITY;
use crate::{Camera, Light, LightKind};
use glam::{Quat, Vec3};
use serde_json::{Value, json};

fn aimed(position: [f32; 3], target: [f32; 3]) -> Value {
    let axes = Camera { position, target, ..Camera::default() }.axes();
    json!({ "translation": position, "rotation": Quat::from_mat3a(&axes).normalize().to_array() })
}

/// glTF lights fall off by the inverse square. This factor makes one as bright as `light` at its target.
fn inverse_square_factor(light: &Light) -> f64 {
    if light.kind == LightKind::Directional {
        return 1.0;
    }
    let to_target = Vec3::from(light.position).distance(light.target.into());
    let distance = f64::from(if to_target > 0.0 && to_target < light.range { to_target } else { light.range / 4.0 });
    let [constant, linear, quadratic] = light.attenuation().map(f64::from);
    distance * distance / (constant + (linear + quadratic * distance) * distance).max(0.0001)
}

impl<'a> Writer<'a> {
    /// No node's scale changes a glTF light, so its range and brightness are those of `light`, which is in the world.
    pub(super) fn light(&mut self, local: &'a Light, light: &Light) {
        // A glTF colour ends at 1, and a cone must have some width and a soft edge.
        let excess = Vec3::from(light.color.0).max_element().max(1.0);
        let outer = f64::from(light.outer_angle).to_radians().max(1e-4);
        let inner = f64::from(light.inner_angle()).to_radians().min(outer * 0.9999);
        // Tools that ignore KHR_node_visibility must not show a light that is off.
        let shines = light.enabled && (light.kind != LightKind::Spot || light.outer_angle > 0.0);
        let exposure = if shines { self.scene.environment().exposure } else { 0.0 };
        let factors = [light.intensity, excess, exposure, CANDELA_PER_INTENSITY].map(f64::from);
        let mut json = json!({
            "type": light.kind,
            "name": local.name,
            "color": light.color.0.map(|channel| channel / excess),
            "intensity": factors.iter().product::<f64>() * inverse_square_factor(light),
            "extras": { GENERATOR: Light { group: None, ..local.clone() } },
        });
        if light.kind != LightKind::Directional {
            json["range"] = light.range.into();
        }
        if light.kind == LightKind::Spot {
            json["spot"] = json!({ "innerConeAngle": inner, "outerConeAngle": outer });
        }
        let (mut node, index) = (aimed(local.position, local.target), self.glb.add("lights", json));
        self.glb.extend(&mut node, "KHR_lights_punctual", json!({ "light": index }));
        self.node(node, &local.name, local.enabled, local.group.as_deref());
    }

    pub(super) fn camera(&mut self) {
        let camera = self.scene.camera();
        let lens = json!({ "yfov": camera.fov_y.to_radians(), "znear": camera.near, "zfar": camera.far });
        let mut node = aimed(camera.position, camera.target);
        node["camera"] = self.glb.add("cameras", json!({ "type": "perspective", "perspective": lens })).into();
        self.node(node, "Camera", true, None);
    }
}

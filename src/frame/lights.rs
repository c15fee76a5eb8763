//! Packs the scene's lights into the bytes of the light buffer.

use crate::blocks::{LightProps, MAX_LIGHTS};
use crate::scene::Id;
use crate::shader::{LIGHTS_PER_ROW, Lighting};
use crate::{Light, LightKind, Scene};

impl From<&Light> for LightProps {
    /// Without a shadow, which only a frame can give it.
    #[inline]
    fn from(light: &Light) -> Self {
        let mut props = Self {
            kind: light.kind as i32,
            color: light.color.0,
            intensity: light.intensity,
            position: light.position,
            ..Self::default()
        };
        if light.kind == LightKind::Directional {
            props.normed_direction = light.direction().into();
        } else {
            props.inverse_range = 1.0 / light.range.max(1e-20);
            props.attenuation = light.attenuation();
        }
        if light.kind == LightKind::Spot {
            props.normed_cone_direction = light.direction().into();
            (props.inner_cutoff, props.outer_cutoff) = light.cutoffs();
        }
        props
    }
}

#[derive(Default)]
pub(super) struct PackedLights {
    /// The lights that are on, then zeros: a block must be bound whole, and a texture copied in whole rows.
    pub buffer: Vec<LightProps>,
    pub count: usize,
    /// The lights that ask for a shadow, with their places in the buffer.
    pub asking: Vec<(Id<Light>, usize)>,
}

impl PackedLights {
    /// Returns whether any byte changed.
    #[inline(never)]
    pub fn pack(&mut self, scene: &Scene) -> bool {
        let on = scene.lights().iter().filter(|(_, light)| light.enabled);
        let count = on.clone().count();
        let length = match Lighting::for_count(count) {
            Lighting::Texture => count.next_multiple_of(LIGHTS_PER_ROW),
            _ => MAX_LIGHTS,
        };
        let mut changed = count != self.count || length != self.buffer.len();
        self.buffer.truncate(count);
        self.buffer.resize(length, LightProps::default());
        self.count = count;
        self.asking.clear();
        for (index, ((&id, light), old)) in on.zip(&mut self.buffer).enumerate() {
            let mut props = LightProps::from(light);
            if light.shadow {
                (props.shadow_slot, props.shadow_near) = (old.shadow_slot, old.shadow_near);
                self.asking.push((id, index));
            }
            changed = changed || props != *old;
            *old = props;
        }
        changed
    }

    /// The shadow fields of the lights that ask for one.
    pub fn shadow_fields(&self) -> impl Iterator<Item = (i32, f32)> {
        self.asking.iter().map(|&(_, index)| (self.buffer[index].shadow_slot, self.buffer[index].shadow_near))
    }
}

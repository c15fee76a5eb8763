//! Packs the scene's lights into the bytes of the light buffer.

use crate::blocks::LightProps;
use crate::lighting::LightBuffer;
use crate::scene::{Cursor, Entry, Handle, Id, Placements, Touched};
use crate::{Light, LightKind, Scene};
use slotmap::SecondaryMap;

impl From<&Light> for LightProps {
    /// As if it were in no group, and without a shadow, which only a frame can give it.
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

/// Keeps the light buffer in step with the lights of one scene.
#[derive(Default)]
pub(super) struct SceneLights {
    /// The place in the buffer of each light that is on.
    indices: SecondaryMap<Handle, usize>,
    lights: Cursor,
    groups: Cursor,
}

impl SceneLights {
    pub fn update(&mut self, scene: &Scene, buffer: &mut LightBuffer) {
        let groups = scene.groups().changed_since(&mut self.groups);
        let is_patched = match scene.lights().touched_since(&mut self.lights) {
            Touched::Some(mut lights) => {
                lights.extend(scene.members(&groups).lights);
                self.patch(scene, &lights, buffer)
            }
            Touched::All => false,
        };
        if !is_patched {
            self.pack_all(scene, buffer);
        }
    }

    /// Packs these lights again, unless one of them went on or off, which shifts all after it.
    fn patch(&self, scene: &Scene, lights: &[Handle], buffer: &mut LightBuffer) -> bool {
        let mut placements = scene.placements();
        let mut packed = Vec::with_capacity(lights.len());
        for &handle in lights {
            let props = scene.lights().entry(handle).and_then(|entry| pack(entry, &mut placements));
            match (self.indices.get(handle), props) {
                (Some(&index), Some(props)) => packed.push((index, props)),
                (None, None) => {}
                _ => return false,
            }
        }
        packed.into_iter().for_each(|(index, (props, shadow_id))| buffer.set(index, props, shadow_id));
        true
    }

    fn pack_all(&mut self, scene: &Scene, buffer: &mut LightBuffer) {
        let (mut placements, mut count) = (scene.placements(), 0);
        self.indices.clear();
        buffer.restart(scene.lights().len());
        for handle in scene.lights().handles() {
            if let Some((props, shadow_id)) = scene.lights().entry(handle).and_then(|it| pack(it, &mut placements)) {
                buffer.set(count, props, shadow_id);
                self.indices.insert(handle, count);
                count += 1;
            }
        }
        buffer.finish(count);
    }
}

/// A light's bytes, and its id if it asks for a shadow. `None` if it is off.
#[inline(always)]
fn pack<'a>(entry: &'a Entry<Id<Light>, Light>, placements: &mut Placements<'a>) -> Option<(LightProps, Option<u64>)> {
    let light = &entry.value;
    let props = match light.group.as_deref() {
        None => light.enabled.then(|| light.into()),
        group => Some(&placements.of(group).light(light)).filter(|light| light.enabled).map(LightProps::from),
    };
    Some((props?, light.shadow.then_some(entry.key.number())))
}

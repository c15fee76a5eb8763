//! Packs the scene's lights into the bytes of the light buffer.

use super::patterns::Patterns;
use crate::angle::sin_cos;
use crate::blocks::LightProps;
use crate::lighting::LightBuffer;
use crate::scene::{Cursor, Entry, Handle, Id, Placements, Touched};
use crate::{Light, LightKind, Scene};
use slotmap::SecondaryMap;

impl From<&Light> for LightProps {
    /// As if it were in no group, and without a shadow, a cookie or a profile, which only a frame can give it.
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
            props.radius = if light.radius > 0.0 { sin_cos(light.radius.min(45.0)).0 } else { 0.0 };
        } else {
            (props.radius, props.extras) = (light.radius, if light.bulb { Self::BULB } else { 0 });
            props.inverse_range = 1.0 / light.range.max(1e-20);
            props.attenuation = light.attenuation();
        }
        if light.kind == LightKind::Point && light.length > 0.0 {
            (props.normed_direction, props.half_length) = (light.direction().into(), light.length / 2.0);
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
    /// Their revision.
    profiles: u64,
    pub patterns: Patterns,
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
        if std::mem::replace(&mut self.profiles, scene.profiles().revision()) != self.profiles || !is_patched {
            self.pack_all(scene, buffer);
            if self.patterns.are_sparse() {
                self.patterns = Patterns::default();
                self.pack_all(scene, buffer);
            }
        }
    }

    /// Packs these lights again, unless one of them went on or off, which shifts all after it, or took another
    /// cookie or profile, which may leave a layer unused.
    fn patch(&mut self, scene: &Scene, lights: &[Handle], buffer: &mut LightBuffer) -> bool {
        let mut placements = scene.placements();
        let mut packed = Vec::with_capacity(lights.len());
        for &handle in lights {
            let props =
                scene.lights().entry(handle).and_then(|entry| pack(scene, entry, &mut placements, &mut self.patterns));
            match (self.indices.get(handle), props) {
                (Some(&index), Some(props)) if props.0.extras == buffer.lights()[index].extras => {
                    packed.push((index, props))
                }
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
        self.patterns.layers.fill(None);
        buffer.restart(scene.lights().len());
        for handle in scene.lights().handles() {
            if let Some((props, shadow_id)) =
                scene.lights().entry(handle).and_then(|it| pack(scene, it, &mut placements, &mut self.patterns))
            {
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
fn pack<'a>(
    scene: &Scene,
    entry: &'a Entry<Id<Light>, Light>,
    placements: &mut Placements<'a>,
    patterns: &mut Patterns,
) -> Option<(LightProps, Option<u64>)> {
    let placed;
    let light = match entry.value.group.as_deref() {
        None => &entry.value,
        group => {
            placed = placements.of(group).light(&entry.value);
            &placed
        }
    };
    let mut props = light.enabled.then(|| LightProps::from(light))?;
    if light.cookie.is_some() || light.profile.is_some() {
        patterns.assign(scene, light, &mut props);
    }
    Some((props, light.shadow.then_some(entry.key.number())))
}

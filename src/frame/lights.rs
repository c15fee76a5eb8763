//! Packs the scene's lights into the bytes of the light buffer.

use super::patterns::Patterns;
use crate::angle::sin_cos;
use crate::blocks::LightProps;
use crate::lighting::LightBuffer;
use crate::scene::{Cursor, Entry, Handle, Id, Placements, Touched};
use crate::shader::LightFeatures;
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

/// What lights need of the programs. One that is switched off counts too, so that a switch never changes a program.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Needs {
    pub features: LightFeatures,
    pub bulbs: bool,
    pub suns: bool,
}

impl Needs {
    /// Its features do not depend on its type, so that a change of type needs no new ones.
    #[inline(always)]
    fn of(light: &Light) -> Self {
        let features = LightFeatures {
            shadows: light.shadow,
            sizes: light.radius + light.length > 0.0,
            patterns: light.cookie.is_some() | light.profile.is_some(),
        };
        Self { features, bulbs: light.bulb, suns: light.kind == LightKind::Directional }
    }

    #[inline(always)]
    fn add(&mut self, other: Self) {
        *self = Self {
            features: self.features.union(other.features),
            bulbs: self.bulbs | other.bulbs,
            suns: self.suns | other.suns,
        };
    }
}

/// Keeps the light buffer in step with the lights of one scene.
#[derive(Default)]
pub(super) struct SceneLights {
    /// Of all the scene's lights.
    pub needs: Needs,
    /// All that the scene's lights have ever had. Programs keep these, so that no frame waits because a light went.
    pub features_so_far: LightFeatures,
    /// The place in the buffer of each light that is on, and what it needs.
    places: SecondaryMap<Handle, (u32, Needs)>,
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
        self.features_so_far = self.features_so_far.union(self.needs.features);
    }

    /// Packs these lights again, unless one of them went on or off, which shifts all after it, or took another
    /// cookie or profile, which may leave a layer unused, or has other needs.
    fn patch(&mut self, scene: &Scene, lights: &[Handle], buffer: &mut LightBuffer) -> bool {
        let mut placements = scene.placements();
        let mut packed = Vec::with_capacity(lights.len());
        for &handle in lights {
            let entry = scene.lights().entry(handle);
            let needs = entry.map_or(Needs::default(), |entry| Needs::of(&entry.value));
            let props = entry.and_then(|entry| pack(scene, entry, &mut placements, &mut self.patterns));
            match (self.places.get(handle), props) {
                (Some(&(index, old_needs)), Some(props))
                    if needs == old_needs && props.0.extras == buffer.lights()[index as usize].extras =>
                {
                    packed.push((index as usize, props))
                }
                (None, None) => self.needs.add(needs),
                _ => return false,
            }
        }
        packed.into_iter().for_each(|(index, (props, shadow_id))| buffer.set(index, props, shadow_id));
        true
    }

    fn pack_all(&mut self, scene: &Scene, buffer: &mut LightBuffer) {
        let (mut placements, mut count) = (scene.placements(), 0);
        self.places.clear();
        self.needs = Needs::default();
        self.patterns.layers.fill(None);
        buffer.restart(scene.lights().len());
        for handle in scene.lights().handles() {
            let Some(entry) = scene.lights().entry(handle) else { continue };
            let needs = Needs::of(&entry.value);
            self.needs.add(needs);
            if let Some((props, shadow_id)) = pack(scene, entry, &mut placements, &mut self.patterns) {
                buffer.set(count, props, shadow_id);
                self.places.insert(handle, (count as u32, needs));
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

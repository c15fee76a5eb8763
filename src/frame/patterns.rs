//! Gives each cookie and profile in use a layer of one texture.

use crate::blocks::LightProps;
use crate::scene::Handle;
use crate::{Light, LightKind, Scene};
use slotmap::SecondaryMap;

/// What a layer shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Pattern {
    Cookie(Handle),
    Profile(Handle),
}

#[derive(Default)]
pub(super) struct Patterns {
    /// `None` for one that no light has now. It keeps its place, or switching a light off would shift all after it.
    pub layers: Vec<Option<Pattern>>,
    /// For each image, and each profile, its layer plus one.
    numbers: [SecondaryMap<Handle, usize>; 2],
}

impl Patterns {
    /// Tells a light, as it shines in the world, where its cookie and its profile lie.
    pub fn assign(&mut self, scene: &Scene, light: &Light, props: &mut LightProps) {
        let cookie = light.cookie.as_ref().filter(|_| light.kind == LightKind::Spot);
        let cookie =
            cookie.and_then(|name| scene.images().handle(name)).map_or(0, |it| self.number(Pattern::Cookie(it)));
        let profile = light.profile.as_ref().filter(|_| light.kind != LightKind::Directional);
        props.intensity *=
            profile.and_then(|name| scene.profiles().get(name)).map_or(1.0, |it| it.tilt_factor(light.tilt()));
        let profile =
            profile.and_then(|name| scene.profiles().handle(name)).map_or(0, |it| self.number(Pattern::Profile(it)));
        props.set_patterns(cookie, profile);
        props.extras |= if light.mirrored { LightProps::MIRRORED } else { 0 };
        [props.right_x, props.right_y, props.right_z] = light.right().into();
        if profile != 0 && light.kind == LightKind::Point {
            props.normed_direction = light.direction().into();
        }
    }

    fn number(&mut self, pattern: Pattern) -> usize {
        let (numbers, handle) = match pattern {
            Pattern::Cookie(handle) => (&mut self.numbers[0], handle),
            Pattern::Profile(handle) => (&mut self.numbers[1], handle),
        };
        if !numbers.contains_key(handle) {
            self.layers.push(None);
            numbers.insert(handle, self.layers.len());
        }
        self.layers[numbers[handle] - 1] = Some(pattern);
        numbers[handle]
    }

    /// Whether the layers in use would fit in a smaller texture.
    pub fn are_sparse(&self) -> bool {
        let used = self.layers.iter().flatten().count();
        self.layers.len() > if used == 0 { 0 } else { used.next_power_of_two() }
    }
}

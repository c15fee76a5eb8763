//! Makes a light the luminaire that an IES file measured, and exposes the scene for it.

use super::patterns::{after, replace_light};
use super::scatter::claim;
use super::space::{aim_at, has_axis};
use super::units::{REACH, is_inverse_square};
use super::update::change_each;
use super::{Item, Studio, usable};
use manylights::glam::Vec3A;
use manylights::scene::{Change, Edit, Id, Profile, free_name};
use manylights::{Color, Light, LightKind, Material, Result, Scene};
use std::f32::consts::PI;
use std::ops::RangeInclusive;
use std::sync::Arc;

/// While the brightest of a pool lies within these shares of white, the exposure is left alone.
const WELL_EXPOSED: RangeInclusive<f32> = 0.3..=3.0;
/// The share of white that it is brought to otherwise, to the nearest whole stop.
const AIMED_AT: f32 = 1.4;

/// A light, and the name and the distribution that it is to take.
type Fitting = (Id<Light>, Light, String, Arc<Profile>);

impl Studio {
    /// One of the scene's profiles or, with an empty name, none.
    pub(super) fn choose_profile(&mut self, name: &str) -> Result<()> {
        match self.work.scene.profiles().get(name) {
            Some(profile) => self.fit(self.selected_fittings(name, profile)).map(drop),
            None => self.edit_selected(None, &|scene, item| match *item {
                Item::Light(id) => {
                    let light = Light { profile: None, ..claim(scene, scene.light(id)?) };
                    replace_light(scene, id, Some(light))
                }
                _ => Ok(Edit::default()),
            }),
        }
    }

    /// One file goes to the selected lamps. If there are none, or several files, each becomes a new light.
    /// Returns the stops by which the exposure changed.
    pub fn add_profiles(&mut self, files: Vec<(String, Profile)>) -> Result<f32> {
        let (mut fittings, mut places, is_one) = (Vec::<Fitting>::new(), Vec::new(), files.len() == 1);
        for (name, profile) in files {
            let is_other = |name: &str| self.work.scene.profiles().get(name).is_some_and(|known| **known != profile);
            let name = free_name(&name, &|name| is_other(name) || fittings.iter().any(|it| it.2 == name));
            let profile = Arc::new(profile);
            let selected = self.selected_fittings(&name, &profile);
            if is_one && !selected.is_empty() {
                return self.fit(selected);
            }
            let light = Light { name: name.clone(), ..self.new_light(LightKind::Point, &places)? };
            places.push(light.position.into());
            fittings.push((Id::fresh(), light, name, profile));
        }
        let added = fittings.iter().map(|fitting| Item::Light(fitting.0)).collect();
        self.fit(fittings).inspect(|_| self.select_all(added))
    }

    fn selected_fittings(&self, name: &str, profile: &Arc<Profile>) -> Vec<Fitting> {
        let lamp = |id| self.work.scene.light(id).ok().filter(|light| light.kind != LightKind::Directional);
        let fitting = |id| Some((id, claim(&self.work.scene, lamp(id)?), name.into(), profile.clone()));
        self.work.selection.lights().filter_map(fitting).collect()
    }

    /// `fittings` are in the order of their ids.
    fn fit(&mut self, mut fittings: Vec<Fitting>) -> Result<f32> {
        let (scene, mut brightest) = (&self.work.scene, 0f32);
        // Many lights mostly take one profile.
        let mut known: Option<(String, Spread)> = None;
        for (_, light, name, profile) in &mut fittings {
            known.take_if(|known| known.0 != *name);
            let (_, spread) = known.get_or_insert_with(|| (name.clone(), Spread::of(profile)));
            if !has_axis(light) {
                let space = scene.placement(light.group.as_deref());
                aim_at(&space, light, Vec3A::from(space.light(light).position) - Vec3A::Y * self.unit());
            }
            light.profile = Some(name.clone());
            let throw = give_true_output(scene, light, profile, spread, self.unit())?;
            brightest = brightest.max(light.intensity * spread.pool / (throw * throw));
        }
        let items: Vec<_> = fittings.iter().map(|fitting| Item::Light(fitting.0)).collect();
        let gain = exposure_gain(scene, &items, brightest);
        let mut first = if gain == 1.0 { Edit::default() } else { exposing(scene, gain) };
        first.0.extend(fittings.iter().map(|(.., name, profile)| Change::Profile(name.clone(), Some(profile.clone()))));
        self.edit(None, &|scene| {
            let fit_one = |scene: &mut Scene, item: &Item| {
                let (id, light, ..) = &fittings[items.partition_point(|other| other < item)];
                replace_light(scene, *id, Some(light.clone()))
            };
            after(scene, first.clone(), &|scene| change_each(scene, &items, &fit_one))
        })?;
        Ok(gain.log2())
    }
}

/// What a distribution asks of a light.
struct Spread {
    /// Degrees from its axis to the last of its light.
    angle: f32,
    /// The brightest of its pool on a surface across its axis, beside what its peak would give head on.
    pool: f32,
}

impl Spread {
    fn of(profile: &Profile) -> Self {
        let mut spread = Self { angle: 0.0, pool: 0.05 };
        for vertical in (0..=180u8).map(f32::from) {
            let most = (0..24u8).map(|step| profile.candela(vertical, 15.0 * f32::from(step))).fold(0.0, f32::max);
            let share = most / profile.peak_candela();
            spread.pool = spread.pool.max(share * vertical.to_radians().cos().abs().powi(3));
            if share > 0.002 {
                spread.angle = vertical + 1.0;
            }
        }
        spread
    }
}

/// White, under the inverse square, and with no cone to cut it. Returns how far away the surface is that it shines at.
fn give_true_output(scene: &Scene, light: &mut Light, profile: &Profile, spread: &Spread, unit: f32) -> Result<f32> {
    let space = scene.placement(light.group.as_deref());
    let seen = space.light(light);
    let (position, way) = (Vec3A::from(seen.position), seen.direction());
    // The ray starts clear of the lamp's own fitting.
    let clearance = seen.radius + 0.1 * unit;
    let throw = scene.raycast(position + way * clearance, way)?.map_or(3.0 * unit, |hit| hit.distance + clearance);
    if spread.angle > 91.0 {
        light.kind = LightKind::Point;
    }
    (light.inner_angle, light.outer_angle) = (Some(spread.angle.min(90.0)), spread.angle.min(90.0));
    (light.color, light.intensity) = (Color::WHITE, profile.peak_candela() / PI);
    light.attenuation = Some([0.0, 0.0, space.growth * space.growth]);
    light.range = light.range.max(REACH * throw / space.growth);
    Ok(throw)
}

/// What the exposure is to be multiplied by, for a pool as bright as `brightest`.
fn exposure_gain(scene: &Scene, fitted: &[Item], brightest: f32) -> f32 {
    let shown = brightest * usable(scene.environment().exposure);
    let is_other_lamp = |(&id, light): (&Id<Light>, &Light)| {
        light.enabled && is_real(light) && fitted.binary_search(&Item::Light(id)).is_err()
    };
    // Beside brighter lamps, a dim one is rightly dim.
    let is_outshone = shown < *WELL_EXPOSED.start() && scene.lights().iter().any(is_other_lamp);
    let is_left = WELL_EXPOSED.contains(&shown) || is_outshone || !shown.is_normal();
    if is_left { 1.0 } else { (AIMED_AT / shown).log2().round().exp2() }
}

/// Whether its brightness is in candela.
fn is_real(light: &Light) -> bool {
    light.kind != LightKind::Directional && is_inverse_square(light)
}

/// Changes the exposure. All that is not in candela is scaled the other way, and so looks as it did.
fn exposing(scene: &Scene, gain: f32) -> Edit {
    let scaled = |color: Color| Color(color.0.map(|channel| channel / gain));
    let mut environment = scene.environment().clone();
    (environment.exposure, environment.ambient) = (usable(environment.exposure) * gain, scaled(environment.ambient));
    environment.sky.iter_mut().for_each(|sky| sky.intensity /= gain);
    let mut changes = vec![Change::Environment(environment)];
    for (&id, light) in scene.lights().iter().filter(|(_, light)| !is_real(light)) {
        changes.push(Change::Light(id, Some(Light { intensity: light.intensity / gain, ..light.clone() })));
    }
    for (name, material) in scene.materials().iter().filter(|(_, it)| it.emissive != Color::BLACK && !it.unlit) {
        let material = Material { emissive: scaled(material.emissive), ..Material::clone(material) };
        changes.push(Change::Material(name.clone(), Some(material.into())));
    }
    Edit(changes)
}

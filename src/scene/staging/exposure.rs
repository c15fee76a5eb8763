//! Exposes a model that brings its own lights.

use super::Arrival;
use crate::scene::{Change, Edit};
use crate::{Color, Light, Material, Result, Scene};
use glam::Vec3A;
use std::sync::Arc;

impl Scene {
    /// The exposure at which all but the brightest fiftieth of the lit surface stays below white. `None` if no
    /// light shines.
    pub fn suited_exposure(&self) -> Option<f32> {
        // The top bits of a float are its logarithm: eight bins to each doubling.
        const BIN_SHIFT: u32 = 20;
        let mut bins = vec![0u32; 1 << (31 - BIN_SHIFT)];
        let lights: Vec<_> = self.lights_in_world().filter(|light| light.enabled).collect();
        let mut lit = 0;
        let mut meter = |point, normal, both_sides| {
            let light = light_at(self, &lights, point, normal, both_sides);
            if light > 1e-12 {
                bins[(light.min(1e12).to_bits() >> BIN_SHIFT) as usize] += 1;
                lit += 1;
            }
            lit
        };
        let count = ((1 << 21) / self.lights.len().max(1)).clamp(64, 1 << 14);
        let mut found = 0;
        self.sample_surfaces(count, &mut |point, normal, both_sides| found = meter(point, normal, both_sides));
        if found == 0 {
            // A narrow spot on a wide floor can fall between the samples.
            for light in lights.iter().take(count) {
                meter(light.target.into(), -light.direction(), false);
            }
        }
        let mut brighter = 0;
        let bin = bins.iter().rposition(|samples| {
            brighter += samples;
            brighter * 50 > lit
        })?;
        Some(1.0 / f32::from_bits((bin as u32 + 1) << BIN_SHIFT))
    }

    /// Sets [`Scene::suited_exposure`]. The ambient light, the sky and what glows are scaled so that they look as
    /// they did, but no glow is raised past white.
    pub fn expose(&mut self) -> Result<Edit> {
        let Some(exposure) = self.suited_exposure() else { return Ok(Edit::default()) };
        let (gain, mut environment) = (self.usable_exposure() / exposure, self.environment.clone());
        environment.ambient = scaled(environment.ambient, gain);
        environment.sky.iter_mut().for_each(|sky| sky.intensity *= gain);
        environment.exposure = exposure;
        let mut changes = vec![Change::Environment(environment)];
        for (name, material) in self.materials.iter() {
            let glow = Vec3A::from(material.emissive.0).max_element() * exposure;
            if glow > 0.0 && !material.unlit {
                // A glow that is in the units of its lamps needs no help.
                let emissive = scaled(material.emissive, gain.min(glow.recip().max(1.0)));
                let material = Material { emissive, ..Material::clone(material) };
                changes.push(Change::Material(name.clone(), Some(Arc::new(material))));
            }
        }
        self.apply(Edit(changes))
    }
}

fn scaled(color: Color, gain: f32) -> Color {
    Color((Vec3A::from(color.0) * gain).into())
}

/// What a white, matte surface gives back in its brightest channel, shadows aside.
fn light_at(scene: &Scene, lights: &[Light], point: Vec3A, normal: Vec3A, both_sides: bool) -> f32 {
    let mut sum = Vec3A::ZERO;
    for light in lights {
        let Arrival { light, towards_light, .. } = light.arrival(scene, point);
        sum += light * super::facing(normal, towards_light, both_sides);
    }
    sum.max_element()
}

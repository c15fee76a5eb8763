//! Setters for animation. They share an edit's checks and are made whole or not at all, but keep no inverse.
//!
//! Each takes a row of numbers for every light or object, in scene order. Its `_from` form takes rows for only some,
//! starting at the place `first` in that order.

use super::property::{Legal, Vector};
use super::{Light, Scene};
use crate::{Color, Error, Result};
use glam::Vec3A;

impl Scene {
    /// Moves every light, given x, y, z for each in its group's space. Targets move along.
    pub fn set_light_positions(&mut self, xyz: &[f32]) -> Result<()> {
        check_all(xyz, 3, self.lights.len(), "lights")?;
        self.set_light_positions_from(0, xyz)
    }

    /// [`Scene::set_light_positions`] for some of the lights.
    pub fn set_light_positions_from(&mut self, first: usize, xyz: &[f32]) -> Result<()> {
        let positions = rows::<3>(xyz, first, self.lights.len(), "lights")?;
        let target = |light: &Light, position: Vector| -> Vector {
            (Vec3A::from(light.target) - Vec3A::from(light.position) + Vec3A::from(position)).into()
        };
        for (index, (light, &position)) in (first..).zip(self.lights.values_from(first).zip(positions)) {
            light.check_placing(position, target(light, position)).map_err(|error| error.at_index("lights", index))?;
        }
        self.lights.write_rows(first, positions, |light, &position| {
            light.target = target(light, position);
            light.position = position;
        });
        Ok(())
    }

    /// Colours every light, given linear r, g, b for each.
    pub fn set_light_colors(&mut self, rgb: &[f32]) -> Result<()> {
        check_all(rgb, 3, self.lights.len(), "lights")?;
        self.set_light_colors_from(0, rgb)
    }

    /// [`Scene::set_light_colors`] for some of the lights.
    pub fn set_light_colors_from(&mut self, first: usize, rgb: &[f32]) -> Result<()> {
        let colors = rows::<3>(rgb, first, self.lights.len(), "lights")?;
        for (index, color) in (first..).zip(colors) {
            Legal::FROM_ZERO.check("color", color).map_err(|error| error.at_index("lights", index))?;
        }
        self.lights.write_rows(first, colors, |light, &color| light.color = Color(color));
        Ok(())
    }

    /// Sets the intensity of every light.
    pub fn set_light_intensities(&mut self, intensities: &[f32]) -> Result<()> {
        check_all(intensities, 1, self.lights.len(), "lights")?;
        self.set_light_intensities_from(0, intensities)
    }

    /// [`Scene::set_light_intensities`] for some of the lights.
    pub fn set_light_intensities_from(&mut self, first: usize, intensities: &[f32]) -> Result<()> {
        let intensities = rows::<1>(intensities, first, self.lights.len(), "lights")?;
        for (index, intensity) in (first..).zip(intensities) {
            Legal::FROM_ZERO.check("intensity", intensity).map_err(|error| error.at_index("lights", index))?;
        }
        self.lights.write_rows(first, intensities, |light, &[intensity]| light.intensity = intensity);
        Ok(())
    }

    /// Places every object in its group's space, given nine numbers for each: position, rotation and scale.
    pub fn set_object_transforms(&mut self, transforms: &[f32]) -> Result<()> {
        check_all(transforms, 9, self.objects.len(), "objects")?;
        self.set_object_transforms_from(0, transforms)
    }

    /// [`Scene::set_object_transforms`] for some of the objects.
    pub fn set_object_transforms_from(&mut self, first: usize, transforms: &[f32]) -> Result<()> {
        let transforms = rows::<9>(transforms, first, self.objects.len(), "objects")?;
        let transforms: &[[Vector; 3]] = bytemuck::cast_slice(transforms);
        for (index, transform) in (first..).zip(transforms) {
            if !transform.iter().all(|&vector| Legal::allows_any(vector)) {
                for (name, values) in ["position", "rotation", "scale"].into_iter().zip(transform) {
                    Legal::ANY.check(name, values).map_err(|error| error.at_index("objects", index))?;
                }
            }
        }
        self.objects.write_rows(first, transforms, |object, &transform| {
            [object.position, object.rotation, object.scale] = transform;
        });
        Ok(())
    }
}

fn check_all(numbers: &[f32], width: usize, count: usize, things: &str) -> Result<()> {
    if numbers.len() != width * count {
        let cause = format!("need {width} numbers for each of {count} {things}, got {}", numbers.len());
        return Err(Error::invalid(cause));
    }
    Ok(())
}

/// `numbers` as rows for some of `count` things.
fn rows<'a, const WIDTH: usize>(
    numbers: &'a [f32],
    first: usize,
    count: usize,
    things: &str,
) -> Result<&'a [[f32; WIDTH]]> {
    let (rows, left_over) = numbers.as_chunks();
    if !left_over.is_empty() {
        return Err(Error::invalid(format!("need {WIDTH} numbers for each of the {things}, got {}", numbers.len())));
    }
    if first.saturating_add(rows.len()) > count {
        let cause = format!("got numbers for {} {things} from number {first} on, but there are {count}", rows.len());
        return Err(Error::invalid(cause));
    }
    Ok(rows)
}

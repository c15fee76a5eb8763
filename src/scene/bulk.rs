//! Setters for animation. They share an edit's checks and are made whole or not at all, but keep no inverse.

use super::property::{Legal, Vector};
use super::table::fresh_number;
use super::{Light, Scene};
use crate::{Color, Error, Result};
use glam::Vec3A;

impl Scene {
    /// Moves every light, given x, y, z for each in scene order. Targets move along.
    pub fn set_light_positions(&mut self, xyz: &[f32]) -> Result<()> {
        let positions = rows::<3>(xyz, self.lights.len(), "lights")?;
        let target = |light: &Light, position: Vector| -> Vector {
            (Vec3A::from(light.target) - Vec3A::from(light.position) + Vec3A::from(position)).into()
        };
        for (index, (light, &position)) in self.lights.values().zip(positions).enumerate() {
            light.check_placing(position, target(light, position)).map_err(|error| error.at_index("lights", index))?;
        }
        for (light, &position) in self.lights.values_mut().zip(positions) {
            (light.position, light.target) = (position, target(light, position));
        }
        self.revisions.lights = self.touch();
        Ok(())
    }

    /// Colours every light, given linear r, g, b for each in scene order.
    pub fn set_light_colors(&mut self, rgb: &[f32]) -> Result<()> {
        let colors = rows::<3>(rgb, self.lights.len(), "lights")?;
        for (index, color) in colors.iter().enumerate() {
            Legal::FROM_ZERO.check("color", color).map_err(|error| error.at_index("lights", index))?;
        }
        self.lights.values_mut().zip(colors).for_each(|(light, &color)| light.color = Color(color));
        self.revisions.lights = self.touch();
        Ok(())
    }

    /// Places every object, given nine numbers for each in scene order: position, rotation and scale.
    pub fn set_object_transforms(&mut self, transforms: &[f32]) -> Result<()> {
        let transforms: &[[Vector; 3]] = bytemuck::cast_slice(rows::<9>(transforms, self.objects.len(), "objects")?);
        for (index, transform) in transforms.iter().enumerate() {
            for (name, values) in ["position", "rotation", "scale"].into_iter().zip(transform) {
                Legal::ANY.check(name, values).map_err(|error| error.at_index("objects", index))?;
            }
        }
        for (object, &transform) in self.objects.values_mut().zip(transforms) {
            [object.position, object.rotation, object.scale] = transform;
        }
        self.revisions.objects = self.touch();
        Ok(())
    }

    fn touch(&mut self) -> u64 {
        self.revisions.any = fresh_number();
        self.revisions.any
    }
}

fn rows<'a, const WIDTH: usize>(numbers: &'a [f32], count: usize, things: &str) -> Result<&'a [[f32; WIDTH]]> {
    if numbers.len() != WIDTH * count {
        return Err(Error::invalid(format!(
            "need {WIDTH} numbers for each of {count} {things}, got {}",
            numbers.len()
        )));
    }
    Ok(numbers.as_chunks().0)
}

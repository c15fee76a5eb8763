//! What a click on the picture selects.

use super::{Item, Studio};
use manylights::glam::{Vec2, Vec3A};
use manylights::{Camera, Result, Scene};

/// A camera on a canvas. Places on it are CSS pixels from the top left.
pub struct Lens {
    pub camera: Camera,
    pub size: Vec2,
}

impl Lens {
    /// Metres to a pixel at `point`. Not above 0 behind the eye.
    pub fn pixel_at(&self, point: Vec3A) -> f32 {
        self.camera.depth_of(point) * 2.0 * self.camera.half_height() / self.size.y
    }

    pub fn project(&self, point: Vec3A) -> Option<Vec2> {
        self.camera.project(point, self.size)
    }

    /// The point under `place` that is as far from the picture as `like`.
    pub fn at_depth_of(&self, like: Vec3A, place: Vec2) -> Vec3A {
        Vec3A::from(self.camera.position) + self.camera.direction_at(place, self.size) * self.camera.depth_of(like)
    }
}

/// The lights that shine, each with the place of its dot in the world.
pub fn dots(scene: &Scene) -> Vec<(Item, Vec3A)> {
    let lights = scene.lights().iter().zip(scene.lights_in_world()).filter(|(_, light)| light.enabled);
    lights.map(|((&id, _), light)| (Item::Light(id), light.position.into())).collect()
}

impl Studio {
    /// Selects the light whose dot is within `reach` pixels of `place`, or else the surface there. On a model, the
    /// first click takes its top-level group and the next one a part.
    pub fn pick(&mut self, lens: &Lens, place: Vec2, reach: f32, dots: &[(Item, Vec3A)]) -> Result<()> {
        let hit = self.scene.pick(place, lens.size)?;
        let surface = hit.map_or(f32::MAX, |hit| lens.camera.depth_of(hit.point));
        let (mut nearest, mut light) = (reach, None);
        for (item, position) in dots {
            let distance = lens.project(*position).map_or(f32::MAX, |dot| dot.distance(place));
            if distance < nearest && lens.camera.depth_of(*position) < surface * 1.1 {
                (nearest, light) = (distance, Some(item.clone()));
            }
        }
        let Some(hit) = hit.filter(|_| light.is_none()) else {
            self.select(light);
            return Ok(());
        };
        let top = |group| self.scene.ancestors(group).last().map(|(name, _)| name);
        let current =
            self.group().map(|(name, _)| name).or(self.object().and_then(|(_, object)| object.group.as_deref()));
        let whole = top(self.scene.object(hit.object)?.group.as_deref()).filter(|&whole| top(current) != Some(whole));
        self.select(Some(whole.map_or(Item::Object(hit.object), |name| Item::Group(name.into()))));
        self.face = hit.face;
        Ok(())
    }
}

//! What a click on the picture selects.

use super::{Item, Studio};
use manylights::glam::{Vec2, Vec3A};
use manylights::{Camera, Hit, Result, Scene};

/// A camera on a canvas. Places on it are CSS pixels from the top left.
#[derive(Clone)]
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

    /// The surface that shows at `place`.
    pub fn hit(&self, scene: &Scene, place: Vec2) -> Result<Option<Hit>> {
        let way = self.camera.direction_at(place, self.size);
        scene.raycast(Vec3A::from(self.camera.position) + way * self.camera.near, way)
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
    /// first click takes its top-level group and the next one a part. With `adding`, it joins or leaves the selection.
    pub fn pick(&mut self, lens: &Lens, place: Vec2, reach: f32, dots: &[(Item, Vec3A)], adding: bool) -> Result<()> {
        let hit = lens.hit(&self.work.scene, place)?;
        let surface = hit.map_or(f32::MAX, |hit| lens.camera.depth_of(hit.point));
        let (mut nearest, mut light) = (reach, None);
        for (item, position) in dots {
            let distance = lens.project(*position).map_or(f32::MAX, |dot| dot.distance(place));
            if distance < nearest && lens.camera.depth_of(*position) < surface * 1.1 {
                (nearest, light) = (distance, Some(item.clone()));
            }
        }
        let hit = hit.filter(|_| light.is_none());
        match light.or(hit.map(|hit| self.whole_or_part(Item::Object(hit.object), adding))) {
            Some(item) if adding => self.flip(item),
            None if adding => {}
            item => {
                self.select(item);
                self.face = hit.map_or(0, |hit| hit.face);
            }
        }
        Ok(())
    }

    /// The model that an object is part of, unless the selection is inside that already.
    fn whole_or_part(&self, object: Item, adding: bool) -> Item {
        let top = |group| self.work.scene.ancestors(group).last().map(|(name, _)| name);
        let inside = match self.active() {
            Some(Item::Group(name)) if !adding => Some(&**name),
            Some(Item::Light(_)) => None,
            _ => self.parent(),
        };
        let whole = top(object.parent(&self.work.scene)).filter(|&whole| top(inside) != Some(whole));
        whole.map_or(object, |name| Item::Group(name.into()))
    }

    /// Selects the lights whose dots lie between two corners or, if there are none, the objects whose centres do.
    pub fn pick_box(&mut self, lens: &Lens, [from, to]: [Vec2; 2], dots: &[(Item, Vec3A)], adding: bool) {
        let is_in = |point: Vec3A| lens.project(point).is_some_and(|it| it.clamp(from.min(to), from.max(to)) == it);
        let mut items: Vec<_> = dots.iter().filter(|(_, dot)| is_in(*dot)).map(|(item, _)| item.clone()).collect();
        if items.is_empty() {
            let mut placements = self.work.scene.placements();
            for (&id, object) in self.work.scene.objects().iter() {
                let placement = placements.of(object.group.as_deref());
                let centre = placement.world_from_group.transform_point3a(object.position.into());
                if object.visible && placement.visible && is_in(centre) {
                    items.push(self.whole_or_part(Item::Object(id), true));
                }
            }
        }
        if adding { self.select_too(items) } else { self.select_all(items) }
    }

    /// Where the selected things are in the picture, the first `most` of them, but for the one with the handles.
    pub fn selected_places(&self, lens: &Lens, most: usize) -> Vec<Vec2> {
        let others = self.work.selection.items.iter().filter(|item| Some(*item) != self.active()).take(most);
        others.filter_map(|item| lens.project(self.centre_of(item)?)).collect()
    }
}

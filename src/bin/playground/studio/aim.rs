//! Aiming lights: at a surface, or from inside one.

use super::Studio;
use super::gizmo::DRAG;
use super::pick::Lens;
use super::space::{aim_at, has_axis};
use super::update::change_light;
use manylights::glam::{Vec2, Vec3A};
use manylights::{Camera, Light, LightKind, Result};

impl Studio {
    /// Whether the active thing is a light with a direction.
    pub fn can_aim(&self) -> bool {
        self.light().is_some_and(|(_, light)| has_axis(light))
    }

    /// Turns the selected lights to the surface under `place`, and lets them reach that far.
    pub fn aim(&mut self, lens: &Lens, place: Vec2) -> Result<()> {
        let Some(hit) = lens.hit(&self.work.scene, place)? else { return Ok(()) };
        self.update_aimed(None, &|light, space| {
            aim_at(space, light, hit.point);
            light.range = light.range.max(1.5 * throw(&space.light(light)) / space.growth);
        })
    }

    /// Leaves the lights that have no direction as they are.
    pub(super) fn update_aimed(&mut self, gesture: Option<&str>, update: super::update::LightUpdate) -> Result<()> {
        self.edit_selected(gesture, &|scene, item| match *item {
            super::Item::Light(id) if has_axis(scene.light(id)?) => change_light(scene, id, update),
            _ => Ok(Default::default()),
        })
    }

    /// What the active light sees: its whole cone, in a picture `aspect` times as wide as it is high.
    pub fn light_camera(&self, aspect: f32) -> Option<Camera> {
        let light = self.light_in_world().filter(|_| self.can_aim())?;
        let angle = match light.kind {
            LightKind::Spot => light.outer_angle.clamp(1.0, 65.0),
            LightKind::Point => 45.0,
            LightKind::Directional => 25.0,
        };
        let fov_y = 2.0 * (1.3 * angle.to_radians().tan() / aspect.min(1.0)).atan().to_degrees();
        let (near, far) = (throw(&light) / 100.0, self.work.scene.camera().far.max(100.0 * throw(&light)));
        Some(Camera { position: light.position, target: light.target, fov_y, near, far })
    }

    /// Turns the active light to what it saw at `place` when the gesture began, through `lens`.
    pub fn swing(&mut self, lens: &Lens, place: Vec2) -> Result<()> {
        let Some((id, _)) = self.light() else { return Ok(()) };
        let (eye, way) = (Vec3A::from(lens.camera.position), lens.camera.direction_at(place, lens.size).normalize());
        let target = eye + way * eye.distance(lens.camera.target.into());
        self.edit(Some(DRAG), &|scene| change_light(scene, id, &|light, space| aim_at(space, light, target)))
    }
}

pub(super) fn throw(light: &Light) -> f32 {
    Vec3A::from(light.position).distance(light.target.into())
}

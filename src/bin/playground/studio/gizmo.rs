//! The handles on the selection, and what dragging each one does.

use super::pick::Lens;
use super::space::{aim_at, carried};
use super::{Item, Studio};
use manylights::glam::{Vec2, Vec3A};
use manylights::{Light, LightKind, Result};

/// The length of an axis, in pixels.
const ARM: f32 = 58.0;
/// Wider than this, a cone's rim is too far out to hold.
const WIDEST_RIM: f32 = 75.0;
const GESTURE: Option<&str> = Some("drag");

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Handle {
    Axis(usize),
    /// Moves in the view plane.
    Centre,
    Target,
    Range,
    Cone,
}

impl Handle {
    /// Each with its name in the HTML.
    pub const ALL: [(Self, &str); 7] = [
        (Self::Axis(0), "x"),
        (Self::Axis(1), "y"),
        (Self::Axis(2), "z"),
        (Self::Centre, "centre"),
        (Self::Target, "target"),
        (Self::Range, "range"),
        (Self::Cone, "cone"),
    ];
}

/// A handle as it was when it was taken.
pub struct Grip {
    handle: Handle,
    point: Vec3A,
    /// The way that it slides, if it keeps to a line.
    rail: Option<Vec3A>,
    /// From the pointer to the handle, so that it does not jump.
    slack: Vec2,
}

impl Studio {
    /// Where a handle is, and the way that it slides. `None` if the selection has no such handle.
    pub fn handle(&self, lens: &Lens, handle: Handle) -> Option<(Vec3A, Option<Vec3A>)> {
        let position = match self.selected.as_ref()? {
            Item::Light(_) => self.light()?.1.position,
            Item::Object(_) => self.object()?.1.position,
            Item::Group(_) => self.group()?.1.position,
        };
        let centre = self.scene.placement(self.parent()).world_from_group.transform_point3a(position.into());
        let light = |but: LightKind| self.light_in_world().filter(|light| light.kind != but);
        let right = lens.camera.axes().x_axis;
        Some(match handle {
            Handle::Centre => (centre, None),
            Handle::Axis(axis) => (centre + Vec3A::AXES[axis] * ARM * lens.pixel_at(centre), Some(Vec3A::AXES[axis])),
            Handle::Target => (light(LightKind::Point)?.target.into(), None),
            Handle::Range => {
                let light = light(LightKind::Directional)?;
                let way = if light.kind == LightKind::Spot { light.direction() } else { right };
                (centre + way * light.range, Some(way))
            }
            Handle::Cone => {
                let light = light(LightKind::Point).filter(|light| light.kind == LightKind::Spot)?;
                let side = right.reject_from(light.direction()).normalize_or(lens.camera.axes().y_axis);
                (Vec3A::from(light.target) + side * rim(&light), Some(side))
            }
        })
    }

    pub fn grip(&self, lens: &Lens, handle: Handle, place: Vec2) -> Option<Grip> {
        let (point, rail) = self.handle(lens, handle)?;
        Some(Grip { handle, point, rail, slack: lens.project(point)? - place })
    }

    /// Carries a handle to `place`. All calls until the gesture ends are one undo step.
    pub fn drag(&mut self, lens: &Lens, grip: &Grip, place: Vec2) -> Result<()> {
        let place = place + grip.slack;
        let along = grip.rail.map_or(0.0, |rail| slide(lens, grip.point, rail, place));
        let step = grip.rail.map_or_else(|| lens.at_depth_of(grip.point, place) - grip.point, |rail| rail * along);
        let space = self.space();
        let carry = |point: &mut [f32; 3]| *point = carried(&space, *point, step);
        match grip.handle {
            Handle::Axis(_) | Handle::Centre => {
                self.update_light(GESTURE, &|light| carry(&mut light.position))?;
                self.update_object(GESTURE, &|object| carry(&mut object.position))?;
                self.update_group(GESTURE, &|group| carry(&mut group.position))
            }
            Handle::Target => {
                let target = self.scene.pick(place, lens.size)?.map_or(grip.point + step, |hit| hit.point);
                self.update_light(GESTURE, &|light| aim_at(&space, light, target))
            }
            Handle::Range => self.update_light(GESTURE, &|light| {
                light.range = (light.range + along / space.growth).max(light.range / 100.0);
            }),
            Handle::Cone => self.update_light(GESTURE, &|light| {
                let seen = space.light(light);
                light.outer_angle = (rim(&seen) + along).max(0.0).atan2(throw(&seen)).to_degrees().min(90.0);
            }),
        }
    }

    /// Turns the selected light to the surface under `place`, and lets it reach that far.
    pub fn aim(&mut self, lens: &Lens, place: Vec2) -> Result<()> {
        let Some(hit) = self.scene.pick(place, lens.size)? else { return Ok(()) };
        let space = self.space();
        self.update_light(None, &|light| {
            aim_at(&space, light, hit.point);
            light.range = light.range.max(1.5 * throw(&space.light(light)) / space.growth);
        })
    }
}

fn throw(light: &Light) -> f32 {
    Vec3A::from(light.position).distance(light.target.into())
}

/// The radius of a spot's cone at its target.
fn rim(light: &Light) -> f32 {
    throw(light) * light.outer_angle.min(WIDEST_RIM).to_radians().tan()
}

/// How far along `rail` from `point` the line comes closest to the ray through `place`.
fn slide(lens: &Lens, point: Vec3A, rail: Vec3A, place: Vec2) -> f32 {
    let across = rail.reject_from(lens.camera.direction_at(place, lens.size));
    // Seen end on, the least move would throw it out of sight.
    (Vec3A::from(lens.camera.position) - point).dot(across) / across.length_squared().max(0.01)
}

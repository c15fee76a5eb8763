//! The handles on the selection, and what dragging each one does.

use super::aim::throw;
use super::pick::Lens;
use super::space::{Motion, aim_at, has_axis};
use super::update::change_light;
use super::{Item, Studio};
use manylights::glam::{Vec2, Vec3A};
use manylights::{Light, LightKind, Result};

/// The length of an axis, in pixels.
const ARM: f32 = 58.0;
/// The radius of the arcs that turn things, in pixels.
const ARC: f32 = 88.0;
/// Wider than this, a cone's rim is too far out to hold.
const WIDEST_RIM: f32 = 75.0;
/// Pixels kept clear at the picture's sides, and at its top and bottom, where bars float.
const MARGIN: Vec2 = Vec2::new(20.0, 68.0);
/// A handle nearer than this to the centre one would hide under it.
const CLEARANCE: f32 = 16.0;
pub(super) const DRAG: &str = "drag";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Handle {
    Axis(usize),
    /// Moves in the view plane.
    Centre,
    Target,
    Range,
    Cone,
    /// About one of the world's axes.
    Turn(usize),
    Scale,
}

impl Handle {
    /// Each with its name in the HTML.
    pub const ALL: [(Self, &str); 11] = [
        (Self::Axis(0), "x"),
        (Self::Axis(1), "y"),
        (Self::Axis(2), "z"),
        (Self::Centre, "centre"),
        (Self::Target, "target"),
        (Self::Range, "range"),
        (Self::Cone, "cone"),
        (Self::Turn(0), "turn-x"),
        (Self::Turn(1), "turn-y"),
        (Self::Turn(2), "turn-z"),
        (Self::Scale, "scale"),
    ];
}

/// A handle as it was when it was taken.
pub struct Grip {
    handle: Handle,
    centre: Vec3A,
    point: Vec3A,
    /// The way that it slides, if it keeps to a line.
    rail: Option<Vec3A>,
    /// From the pointer to the handle, so that it does not jump.
    slack: Vec2,
}

/// A handle as it is drawn.
pub struct Drawn {
    pub place: Vec2,
    /// Its stem or its arc, from `place`.
    pub line: Vec<Vec2>,
    /// Whether its true place is outside the picture.
    pub is_away: bool,
}

impl Studio {
    pub(super) fn centre_of(&self, item: &Item) -> Option<Vec3A> {
        let position = match item {
            Item::Light(id) => self.work.scene.light(*id).ok()?.position,
            Item::Object(id) => self.work.scene.object(*id).ok()?.position,
            Item::Group(name) => self.work.scene.group(name).ok()?.position,
        };
        Some(
            self.work
                .scene
                .placement(item.parent(&self.work.scene))
                .world_from_group
                .transform_point3a(position.into()),
        )
    }

    /// Where a handle is, and the way that it slides. `None` if the selection has no such handle.
    pub fn handle(&self, lens: &Lens, handle: Handle) -> Option<(Vec3A, Option<Vec3A>)> {
        let centre = self.centre_of(self.active()?)?;
        let light = |but: LightKind| self.light_in_world().filter(|light| light.kind != but);
        let (right, up, pixel) = (lens.camera.axes().x_axis, lens.camera.axes().y_axis, lens.pixel_at(centre));
        Some(match handle {
            Handle::Centre => (centre, None),
            Handle::Axis(axis) => (centre + Vec3A::AXES[axis] * ARM * pixel, Some(Vec3A::AXES[axis])),
            Handle::Turn(_) | Handle::Scale if self.light().is_some() => return None,
            Handle::Turn(axis) => (centre + spoke(axis, 45.0) * ARC * pixel, Some(spoke(axis, 135.0))),
            Handle::Scale => (centre + (up - right).normalize() * ARM * pixel, Some((up - right).normalize())),
            Handle::Target => (self.light_in_world().filter(has_axis)?.target.into(), None),
            Handle::Range => {
                let light = light(LightKind::Directional)?;
                let way = if light.kind == LightKind::Spot { light.direction() } else { right };
                (centre + way * light.range, Some(way))
            }
            Handle::Cone => {
                let light = light(LightKind::Point).filter(|light| light.kind == LightKind::Spot)?;
                let side = right.reject_from(light.direction()).normalize_or(up);
                (Vec3A::from(light.target) + side * rim(&light), Some(side))
            }
        })
    }

    /// A handle whose place is outside the picture waits at its edge, and works from there.
    pub fn drawn(&self, lens: &Lens, handle: Handle) -> Option<Drawn> {
        let margin = MARGIN.min(lens.size / 8.0);
        let within = |place: Vec2, room: Vec2| place.max(room).min(lens.size - room);
        let (centre, point) = (self.handle(lens, Handle::Centre)?.0, self.handle(lens, handle)?.0);
        let true_place = lens.project(point)?;
        if matches!(handle, Handle::Target | Handle::Range | Handle::Cone) {
            let place = within(true_place, margin);
            return Some(Drawn { place, line: Vec::new(), is_away: place != true_place });
        }
        // The rest keep their places round the centre.
        let hub = lens.project(centre)?;
        let is_away = within(hub, margin) != hub;
        let shift = if is_away { within(hub, (margin + ARM).min(lens.size / 2.0)) - hub } else { Vec2::ZERO };
        let place = within(true_place + shift, margin);
        let stem = hub + shift - place;
        let on_arc = |axis, step: u8| centre + spoke(axis, 15.0 + 10.0 * f32::from(step)) * ARC * lens.pixel_at(centre);
        let line = match handle {
            Handle::Centre => Vec::new(),
            _ if stem.length() < CLEARANCE => return None,
            Handle::Turn(axis) => {
                (0..7).filter_map(|step| Some(lens.project(on_arc(axis, step))? - true_place)).collect()
            }
            _ => vec![Vec2::ZERO, stem - stem.normalize() * 11.0],
        };
        Some(Drawn { place, line, is_away })
    }

    pub fn grip(&self, lens: &Lens, handle: Handle, place: Vec2) -> Option<Grip> {
        let (centre, (point, rail)) = (self.centre_of(self.active()?)?, self.handle(lens, handle)?);
        // The target goes to the surface under the pointer, even from the picture's edge.
        let from = if handle == Handle::Target { self.drawn(lens, handle)?.place } else { lens.project(point)? };
        Some(Grip { handle, centre, point, rail, slack: from - place })
    }

    /// Carries a handle to `place`. All calls until the gesture ends are one undo step.
    pub fn drag(&mut self, lens: &Lens, grip: &Grip, place: Vec2) -> Result<()> {
        let (place, centre, arm) = (place + grip.slack, grip.centre, grip.point - grip.centre);
        let along = grip.rail.map_or(0.0, |rail| slide(lens, grip.point, rail, place));
        let step = grip.rail.map_or_else(|| lens.at_depth_of(grip.point, place) - grip.point, |rail| rail * along);
        match grip.handle {
            Handle::Axis(_) | Handle::Centre => self.carry(Motion::Step(step)),
            Handle::Scale => self.carry(Motion::Scale(centre, (1.0 + along / arm.length()).max(0.01))),
            Handle::Turn(axis) => {
                let (axis, eye) = (Vec3A::AXES[axis], Vec3A::from(lens.camera.position));
                let ray = lens.camera.direction_at(place, lens.size).normalize();
                // Past the ring's horizon, the pointer stands for a point far out.
                let distance = (centre - eye).dot(axis) / ray.dot(axis);
                let in_plane = if distance > 0.0 { eye + ray * distance - centre } else { ray };
                // Seen nearly edge on, a ring cannot be followed round, so the pointer pulls along its tangent.
                let is_edge_on = (centre - eye).normalize().dot(axis).abs() < 0.15;
                let round = arm.cross(in_plane).dot(axis).atan2(arm.dot(in_plane));
                self.carry(Motion::Turn(centre, axis, if is_edge_on { along / arm.length() } else { round }))
            }
            Handle::Target => {
                let target = lens.hit(&self.work.scene, place)?.map_or(grip.point + step, |hit| hit.point);
                self.update_aimed(Some(DRAG), &|light, space| aim_at(space, light, target))
            }
            Handle::Range => self.update_lights(Some(DRAG), &|light, space| {
                light.range = (light.range + along / space.growth).max(light.range / 100.0);
            }),
            Handle::Cone => self.update_aimed(Some(DRAG), &|light, space| {
                let seen = space.light(light);
                light.outer_angle = (rim(&seen) + along).max(0.0).atan2(throw(&seen)).to_degrees().min(90.0);
            }),
        }
    }

    fn carry(&mut self, motion: Motion) -> Result<()> {
        self.edit_each(Some(DRAG), &self.roots(), &|scene, item| {
            let space = scene.placement(item.parent(scene));
            match item {
                Item::Light(id) => change_light(scene, *id, &|light, space| motion.light(space, light)),
                Item::Object(id) => scene
                    .update_object(*id, |it| motion.solid(&space, [&mut it.position, &mut it.rotation, &mut it.scale])),
                Item::Group(name) => scene
                    .update_group(name, |it| motion.solid(&space, [&mut it.position, &mut it.rotation, &mut it.scale])),
            }
        })
    }
}

/// A way at right angles to an axis, `degrees` round it.
fn spoke(axis: usize, degrees: f32) -> Vec3A {
    let (sin, cos) = degrees.to_radians().sin_cos();
    Vec3A::AXES[(axis + 1) % 3] * cos + Vec3A::AXES[(axis + 2) % 3] * sin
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

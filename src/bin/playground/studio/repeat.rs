//! Arrays: a light repeated along a line, round a ring or over a grid.
//!
//! The preview is the real thing: a group of lights, made by one undo step that each later adjustment joins.

use super::space::part_from_target;
use super::{Item, Studio};
use manylights::glam::{Quat, Vec3A};
use manylights::scene::{Change, Edit, Group, Id, free_name};
use manylights::{Light, LightKind, Result, Scene, limits};
use std::f32::consts::TAU;

/// The start of the keys of its controls, and so of their gestures.
pub const REPEAT: &str = "repeat.";

/// In the order of the panel's choices.
#[derive(Clone, Copy, PartialEq)]
pub enum Pattern {
    Line,
    Ring,
    Grid,
}

#[derive(Clone)]
pub struct Plan {
    /// The light that is repeated, in the space of the array's group and at its origin.
    light: Light,
    pub pattern: Pattern,
    /// Whether all shine at the first light's target. Otherwise they all shine the same way.
    pub converges: bool,
    count: f32,
    rows: f32,
    spacing: f32,
    radius: f32,
    /// Degrees about the vertical.
    turn: f32,
}

impl Plan {
    /// The number of this name, if the pattern uses it.
    pub fn number(&mut self, name: &str) -> Option<&mut f32> {
        Some(match (name, self.pattern) {
            ("count", _) => &mut self.count,
            ("rows", Pattern::Grid) => &mut self.rows,
            ("spacing", Pattern::Line | Pattern::Grid) => &mut self.spacing,
            ("radius", Pattern::Ring) => &mut self.radius,
            ("turn", _) => &mut self.turn,
            _ => return None,
        })
    }

    pub fn is_aimed(&self) -> bool {
        self.light.kind != LightKind::Point
    }

    fn size(&self) -> [usize; 2] {
        [self.count, if self.pattern == Pattern::Grid { self.rows } else { 1.0 }].map(|count| count.round() as usize)
    }

    /// A line or a grid starts at the light. A ring lies round its target, at its height.
    fn place(&self, index: usize) -> Vec3A {
        let ([columns, _], turn) = (self.size(), self.turn.to_radians());
        if self.pattern == Pattern::Ring {
            let centre = if self.is_aimed() { Vec3A::from(self.light.target).with_y(0.0) } else { Vec3A::ZERO };
            let angle = turn + TAU * index as f32 / columns as f32;
            return centre + Quat::from_rotation_y(angle) * (-centre).normalize_or(Vec3A::X) * self.radius;
        }
        Quat::from_rotation_y(turn)
            * Vec3A::new((index % columns) as f32, 0.0, -((index / columns) as f32))
            * self.spacing
    }

    /// Makes the lights of `reused` the first of the array, and adds or removes the rest.
    fn lay_out(&self, reused: &[Id<Light>]) -> Result<Edit> {
        let total = self.size()[0].saturating_mul(self.size()[1]);
        limits::check(total, limits::LIGHTS, "lights")?;
        let mut edit: Edit = reused.iter().skip(total).map(|&id| Change::Light(id, None)).collect();
        for index in 0..total {
            let (position, aim) = (self.place(index), Vec3A::from(self.light.target));
            let target = if self.converges { aim } else { position + aim };
            // Each reaches as far past its own target as the first did.
            let stretch = if self.is_aimed() { (position.distance(target) / aim.length()).max(1.0) } else { 1.0 };
            let mut light = Light {
                name: format!("{} {}", self.light.name, index + 1),
                position: position.into(),
                target: target.into(),
                range: self.light.range * stretch,
                ..self.light.clone()
            };
            part_from_target(&mut light);
            edit.0.push(Change::Light(reused.get(index).copied().unwrap_or_else(Id::fresh), Some(light)));
        }
        Ok(edit)
    }
}

impl Studio {
    /// Turns the active light into an array, and selects its group.
    pub fn start_repeat(&mut self) -> Result<()> {
        let (Some((id, _)), Some(light)) = (self.light(), self.claimed_light()) else { return Ok(()) };
        let label = self.label(&Item::Light(id));
        let stem = Some(label.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == ' '));
        let stem = stem.filter(|stem| !stem.is_empty()).unwrap_or("Light");
        let name = free_name(&format!("{stem} array"), &|name| self.work.scene.groups().get(name).is_some());
        let group = Group { position: light.position, group: light.group.clone(), ..Group::default() };
        let (aim, unit) = (Vec3A::from(light.target) - Vec3A::from(light.position), self.unit_in_space());
        let plan = Plan {
            light: Light {
                name: stem.into(),
                position: [0.0; 3],
                target: aim.into(),
                group: Some(name.clone()),
                ..light
            },
            pattern: Pattern::Line,
            converges: false,
            count: 4.0,
            rows: 3.0,
            spacing: super::fields::significant(unit, 1),
            radius: super::fields::significant(aim.with_y(0.0).length().max(2.0 * unit), 2),
            // Towards the middle of the picture.
            turn: if self.centre_of(&Item::Light(id)).is_some_and(|it| it.x > self.work.scene.camera().target[0]) {
                180.0
            } else {
                0.0
            },
        };
        let edit = Edit::from(Change::Group(name.clone(), Some(group.into()))).then(plan.lay_out(&[id])?);
        self.add(edit, Item::Group(name))?;
        self.work.selection.plan = Some(plan.into());
        Ok(())
    }

    pub fn is_repeating(&self) -> bool {
        self.work.selection.plan.is_some()
    }

    pub(super) fn update_plan(&mut self, gesture: &str, update: &dyn Fn(&mut Plan)) -> Result<()> {
        let Some(mut plan) = self.work.selection.plan.as_deref().cloned() else { return Ok(()) };
        update(&mut plan);
        self.edit(Some(gesture), &|scene| scene.apply(plan.lay_out(&members(scene, &plan))?))?;
        self.work.selection.plan = Some(plan.into());
        Ok(())
    }

    /// Takes the array away again, with no trace in the history.
    pub fn cancel_repeat(&mut self) -> Result<()> {
        if self.is_repeating() { self.take_back() } else { Ok(()) }
    }
}

fn members(scene: &Scene, plan: &Plan) -> Vec<Id<Light>> {
    scene.lights().iter().filter(|(_, light)| light.group == plan.light.group).map(|(&id, _)| id).collect()
}

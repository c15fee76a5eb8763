//! The light-count slider: it tops the scene up with small lights, strewn over what the camera looks at.

use super::labels::with_commas;
use super::space::in_world;
use super::{Studio, usable};
use manylights::glam::{Vec2, Vec3A, Vec3Swizzles};
use manylights::scene::{Change, Edit, Group, Id};
use manylights::{Code, Color, Error, Light, Result, Scene, limits};

pub const SCATTERED: &str = "Scattered lights";
/// Cells along each side of the map of heights.
const CELLS: usize = 128;
const PALETTE: [u32; 6] = [0xff9a3c, 0xff4f7b, 0x35c8ff, 0xffd36b, 0x8f6bff, 0x3cf0b4];

impl Studio {
    /// Brings the scene to `total` lights, or as near as it can without touching those that it did not scatter.
    pub fn scatter(&mut self, total: usize) -> Result<()> {
        if total > limits::LIGHTS {
            return Err(Error::new(Code::Limit, format!("Lights must be from 0 to {}.", with_commas(limits::LIGHTS))));
        }
        let side = 14.0 * self.unit();
        self.edit(Some(SCATTERED), &|scene| scene.apply(scattering(scene, total, side)))
    }

    /// The selected light as a change will find it, so that its numbers do not jump with the first one.
    pub(super) fn claimed_light(&self) -> Option<Light> {
        Some(claim(&self.work.scene, self.light()?.1))
    }
}

/// A scattered light that the user changes or copies is theirs. It leaves the slider's group, and shines as it did.
pub(super) fn claim(scene: &Scene, light: &Light) -> Light {
    if light.group.as_deref() == Some(SCATTERED) { in_world(scene, light) } else { light.clone() }
}

fn scattering(scene: &Scene, total: usize, side: f32) -> Edit {
    let old = scene.lights().iter().filter(|(_, light)| light.group.as_deref() == Some(SCATTERED));
    let old: Vec<_> = old.map(|(&id, _)| id).collect();
    let count = total.saturating_sub(scene.lights().len() - old.len());
    // Last first, so that undoing it appends them.
    let mut edit: Edit = old.iter().skip(count).rev().map(|&id| Change::Light(id, None)).collect();
    if count == 0 {
        edit.0.extend(scene.groups().get(SCATTERED).map(|_| Change::Group(SCATTERED.into(), None)));
        return edit;
    }
    // The group starts as the world's own space, so whatever the user does to it carries over to the new lights.
    if scene.groups().get(SCATTERED).is_none() {
        edit.0.push(Change::Group(SCATTERED.into(), Some(Group::default().into())));
    }

    let corner = Vec3A::from(scene.camera().target).xz() - side / 2.0;
    let heights = heights(scene, corner, side);
    // The more there are, the smaller each is, so that about as many overlap.
    let range = side * (1.25 / (count as f32).sqrt()).min(0.25);
    let colors = PALETTE.map(Color::srgb);
    let intensity = 2.2 / usable(scene.environment().exposure);
    for index in 0..count {
        // Steps that never repeat, and so cover the square evenly.
        let share =
            Vec2::from([0.754_877_666_2, 0.569_840_291].map(|step: f64| (0.3 + step * index as f64).fract() as f32));
        let cell = (share * CELLS as f32).as_usizevec2().min([CELLS - 1; 2].into());
        let (place, height) = (corner + share * side, heights[cell.y * CELLS + cell.x]);
        let light = Light {
            position: [place.x, height + range * 0.25, place.y],
            color: colors[(index + index / 7) % colors.len()],
            intensity,
            range,
            group: Some(SCATTERED.into()),
            ..Light::default()
        };
        edit.0.push(Change::Light(old.get(index).copied().unwrap_or_else(Id::fresh), Some(light)));
    }
    edit
}

/// The top surface in each cell of a square, row by row. Where there is none, the foot of the scene.
fn heights(scene: &Scene, corner: Vec2, side: f32) -> Vec<f32> {
    let bounds = scene.bounds();
    let mut heights = vec![if bounds.is_empty() { 0.0 } else { bounds.min.y }; CELLS * CELLS];
    for (_, geometry, world_from_mesh) in scene.objects_in_world() {
        let mesh = geometry.mesh();
        for triangle in 0..mesh.triangle_count() {
            let corners = mesh.triangle(triangle).map(|at| world_from_mesh.transform_point3a(mesh.position(at)));
            let [a, b, c] = corners.map(|point| (point.xz() - corner) * (CELLS as f32 / side) - 0.5);
            let first = a.min(b).min(c).ceil().as_usizevec2();
            let end = (a.max(b).max(c) + 1.0).min(Vec2::splat(CELLS as f32)).as_usizevec2();
            let area = (b - a).perp_dot(c - a);
            for (row, column) in (first.y..end.y).flat_map(|row| (first.x..end.x).map(move |column| (row, column))) {
                let point = Vec2::new(column as f32, row as f32) - a;
                let (u, v) = (point.perp_dot(c - a) / area, (b - a).perp_dot(point) / area);
                if u >= 0.0 && v >= 0.0 && u + v <= 1.0 {
                    let height = corners[0].y * (1.0 - u - v) + corners[1].y * u + corners[2].y * v;
                    heights[row * CELLS + column] = heights[row * CELLS + column].max(height);
                }
            }
        }
    }
    heights
}

//! What is drawn: the scene with its lights in motion, with the selected ones alone, or as a light sees it.
//! None of these is an edit.

use super::scatter::SCATTERED;
use super::space::{in_world, move_to};
use super::{Item, Studio};
use crate::presets::MOVING;
use manylights::glam::Vec3A;
use manylights::scene::{Change, Edit, Id};
use manylights::{Camera, Light, LightKind, Result, Scene};

/// Lights past these stay still, so that motion costs little however many there are.
const MOST_MOVING: usize = 4096;
/// Seconds in which a light sets off or glides home.
const EASE: f32 = 0.5;

#[derive(Default)]
pub struct Show {
    pub playing: bool,
    /// Whether the selected lights shine alone.
    pub solo: bool,
    /// The view that takes the place of the scene's own.
    pub camera: Option<Camera>,
    seconds: f32,
    /// The lights that are away from home, each with its share of the full swing.
    swings: Vec<(Id<Light>, f32)>,
    /// The scene without lights, and the revision of its objects. It is kept, since the renderer starts afresh with
    /// each scene that is new to it.
    dark: Option<(u64, Scene)>,
}

fn movers(scene: &Scene) -> impl Iterator<Item = Id<Light>> {
    let groups = [MOVING, SCATTERED].map(|name| scene.placement(Some(name)).visible.then_some(name));
    let moves = move |light: &Light| light.enabled && light.group.is_some() && groups.contains(&light.group.as_deref());
    scene.lights().iter().filter(move |(_, light)| moves(light)).map(|(&id, _)| id).take(MOST_MOVING)
}

impl Show {
    /// Lets time pass, and says whether anything moved. Selected lights stay where their sliders say.
    pub fn advance(&mut self, studio: &Studio, seconds: f32) -> bool {
        let before = std::mem::take(&mut self.swings);
        if !self.playing && before.is_empty() {
            return false;
        }
        self.seconds += seconds.min(0.25);
        for id in movers(&studio.work.scene) {
            let swing = before.binary_search_by_key(&id, |swing| swing.0).map_or(0.0, |index| before[index].1);
            let free = self.playing && !studio.work.selection.contains(&Item::Light(id)) && !self.alone(studio);
            let swing = if free { swing + seconds / EASE } else { swing - seconds / EASE };
            if swing > 0.0 {
                self.swings.push((id, swing.min(1.0)));
            }
        }
        !(before.is_empty() && self.swings.is_empty())
    }

    fn alone(&self, studio: &Studio) -> bool {
        self.solo && studio.light().is_some()
    }

    /// Calls `look` with the scene as it shows now. The studio's scene is as before when this returns.
    pub fn with_scene(&mut self, studio: &mut Studio, look: &mut dyn FnMut(&Scene) -> Result<()>) -> Result<()> {
        let mut edit: Edit = self.camera.iter().map(|camera| Change::Camera(camera.clone())).collect();
        if self.alone(studio) {
            for id in studio.work.selection.lights() {
                edit.0.push(Change::Light(id, Some(in_world(&studio.work.scene, studio.work.scene.light(id)?))));
            }
            return with_edit(self.dark(&studio.work.scene)?, edit, look);
        }
        self.dark = None;
        let posed = self.swings.iter().filter_map(|&(id, swing)| {
            let light = posed(studio.work.scene.light(id).ok()?, id.number(), self.seconds, swing);
            Some(Change::Light(id, Some(light)))
        });
        edit.0.extend(posed);
        with_edit(&mut studio.work.scene, edit, look)
    }

    fn dark(&mut self, scene: &Scene) -> Result<&mut Scene> {
        let revision = scene.revisions().objects;
        let has_profiles = |dark: &Scene| dark.profiles().iter().eq(scene.profiles().iter());
        self.dark.take_if(|(known, dark)| *known != revision || !has_profiles(dark));
        let (_, dark) = self.dark.get_or_insert_with(|| (revision, scene.clone()));
        let mut edit: Edit = dark.lights().iter().map(|(&id, _)| Change::Light(id, None)).collect();
        edit.0.extend([Change::Camera(scene.camera().clone()), Change::Environment(scene.environment().clone())]);
        dark.apply(edit)?;
        Ok(dark)
    }
}

fn with_edit(scene: &mut Scene, edit: Edit, look: &mut dyn FnMut(&Scene) -> Result<()>) -> Result<()> {
    // A pose can be refused only at the edge of the world, and the lights then stay at home.
    let undo = scene.apply(edit).unwrap_or_default();
    let outcome = look(scene);
    scene.apply(undo).and(outcome)
}

/// A point light wanders, and a spot or sun sweeps.
fn posed(light: &Light, seed: u64, seconds: f32, swing: f32) -> Light {
    let phase = (seed % 1009) as f32 * 2.4;
    let time = seconds * (0.4 + (seed % 7) as f32 * 0.03);
    let way = Vec3A::new((time + phase).sin(), 0.15 * (time * 1.7 + phase).sin(), (time * 0.8 + phase * 1.3).cos());
    let way = way * swing * swing * (3.0 - 2.0 * swing);
    let (position, target) = (Vec3A::from(light.position), Vec3A::from(light.target));
    let mut light = light.clone();
    match (light.kind, light.range) {
        (LightKind::Point, range) => move_to(&mut light, (position + way * range * 0.13).into()),
        _ => light.target = (target + way * position.distance(target) * 0.12).into(),
    }
    light
}

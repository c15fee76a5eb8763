//! From a scene to a plan of one frame: bytes, passes and draws. It redoes only what a change touches.

mod batches;
mod draws;
mod lights;
mod outline;
mod plan;
#[cfg(test)]
mod tests;
mod uniforms;
mod visible;

pub(crate) use batches::{Batch, Instance, address};
pub use plan::{Display, Stats};
pub(crate) use plan::{Draw, FramePlan, ShadowPass, Sides};

use crate::blocks::{BlockList, LightProps};
use crate::cull::{Cells, Sight};
use crate::geometry::{Bounds, Frustum};
use crate::scene::Revisions;
use crate::shader::{Lighting, ShaderKey, View};
use crate::shadow::{Shadows, Stage};
use crate::{Camera, Scene};

/// The size of the picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Viewport {
    pub width: u32,
    pub height: u32,
    /// Pixels for each CSS pixel.
    pub pixel_ratio: f32,
    /// Of the canvas as it is shown.
    pub aspect: f32,
    /// How far vertices must keep from the eye's plane, over their distance from the eye. 0 for most drivers.
    pub eye_plane_gap: f32,
}

/// Keeps what the last frame worked out. It mirrors what the GPU holds, so the two are made and dropped together.
pub(crate) struct Planner {
    seen: Option<(Revisions, Camera, Viewport)>,
    lights: lights::PackedLights,
    batches: batches::Batches,
    visible: visible::Visible,
    cells: Cells,
    shadows: Shadows,
    blocks: BlockList,
    draws: draws::Draws,
    lines: Vec<[f32; 3]>,
    stats: Stats,
}

impl Planner {
    /// `alignment` is the driver's, for ranges of a uniform buffer.
    pub fn new(alignment: usize) -> Self {
        let (seen, lights, batches, visible, cells, shadows, draws, lines, stats) = Default::default();
        Self { seen, lights, batches, visible, cells, shadows, blocks: BlockList::new(alignment), draws, lines, stats }
    }

    /// The lights as they were last uploaded, without the padding after them.
    pub fn lights(&self) -> &[LightProps] {
        &self.lights.buffer[..self.lights.count]
    }

    /// The programs that the last frame's meshes took.
    pub fn keys(&self) -> impl Iterator<Item = ShaderKey> {
        self.draws.picture.iter().map(|draw| draw.key)
    }

    /// Has the next frame look at the batches again, and redraw the shadows, which a mask's image may shape.
    pub fn images_arrived(&mut self) {
        self.shadows.forget();
        self.seen = None;
    }

    pub fn plan(&mut self, scene: &Scene, viewport: Viewport, display: &Display) -> FramePlan<'_> {
        let (revisions, camera) = (scene.revisions(), scene.camera());
        let seen = self.seen.replace((revisions, camera.clone(), viewport));
        let lights_edited = seen.as_ref().is_none_or(|seen| seen.0.lights != revisions.lights);
        let objects_changed = seen.as_ref().is_none_or(|seen| seen.0.objects != revisions.objects);
        let view_changed = objects_changed || seen.is_none_or(|seen| (&seen.1, seen.2) != (camera, viewport));
        let sight = sight(camera, viewport);

        let mut lights_changed = lights_edited && self.lights.pack(scene);
        if objects_changed {
            self.batches.rebuild(scene);
        }
        if view_changed {
            self.visible.rebuild(&self.batches, camera, viewport.aspect, &sight);
        }
        let lighting = Lighting::for_count(self.lights.count);
        let cells_changed = lighting.has_cells() && (lights_changed || view_changed);
        if cells_changed {
            self.cells.build(&self.lights.buffer[..self.lights.count], &self.visible.surfaces, &sight);
        }
        if lights_edited || view_changed {
            lights_changed |= self.place_shadows(scene, &sight, viewport.aspect);
        }

        self.blocks.clear();
        let common = ShaderKey {
            lighting,
            discards: scene.environment().clip_plane.is_some(),
            shadows: self.shadows.layers > 0,
            diagnostic: display.view != View::Lit,
            ..ShaderKey::default()
        };
        self.draws.rebuild(&self.batches, &self.visible.runs, common, &mut self.shadows, &mut self.blocks);
        let selected = display.selected.and_then(|id| scene.lights().get(&id));
        self.lines.clear();
        selected.into_iter().for_each(|light| outline::outline(light, &mut self.lines));

        let cell_bytes = size_of_val(&*self.cells.texels) + size_of_val(&*self.cells.lists);
        self.stats = Stats {
            lights: self.lights.count,
            draws: self.draws.picture.len(),
            triangles: self.draws.triangles(&self.batches),
            uploads: lights_changed.into(),
            cell_bytes: if lighting.has_cells() { cell_bytes } else { 0 },
            shadow_maps: self.draws.shadow_passes.len(),
            without_shadow: std::mem::take(&mut self.stats.without_shadow),
        };
        FramePlan {
            clear_color: uniforms::clear_color(scene),
            lighting,
            lights: lights_changed.then_some(&self.lights.buffer),
            cells: cells_changed.then_some((&self.cells.texels, &self.cells.lists)),
            instances: view_changed.then_some(&self.visible.instances),
            camera: self.blocks.push(&uniforms::camera_block(scene, viewport)),
            frame: self.blocks.push(&uniforms::frame_block(scene, viewport, display, self.lights.count, &self.cells)),
            suns: (self.shadows.layers > 0).then(|| self.blocks.push(&self.shadows.suns)),
            blocks: &self.blocks,
            batches: &self.batches.batches,
            batches_changed: objects_changed,
            draws: &self.draws.picture,
            atlas_layers: self.shadows.layers,
            shadow_passes: &self.draws.shadow_passes,
            shadow_draws: &self.draws.shadow_draws,
            shadow_instances: &self.draws.shadow_instances,
            sprites: if display.markers { self.lights.count } else { 0 },
            lines: (&self.lines, selected.map_or([0.0; 3], |light| light.color.0)),
            stats: &self.stats,
        }
    }

    /// Returns whether the lights' bytes changed.
    fn place_shadows(&mut self, scene: &Scene, sight: &Sight, aspect: f32) -> bool {
        self.stats.without_shadow.clear();
        if self.lights.asking.is_empty() {
            if self.shadows.layers > 0 {
                self.shadows = Shadows::default();
            }
            return false;
        }
        let casters = &self.batches.casters;
        let stage = Stage {
            casters,
            bounds: casters.iter().fold(Bounds::EMPTY, |bounds, caster| bounds.union(caster.bounds)),
            revision: scene.revisions().objects,
            camera: scene.camera(),
            sight,
            aspect,
            depths: self.visible.depths,
        };
        let before: Vec<_> = self.lights.shadow_fields().collect();
        self.shadows.plan(&self.lights.asking, &mut self.lights.buffer, &stage);
        for (index, (id, light)) in scene.lights().iter().enumerate() {
            if light.shadow && self.shadows.refused(*id) {
                let name = if light.name.is_empty() { format!("lights[{index}]") } else { light.name.clone() };
                self.stats.without_shadow.push(name);
            }
        }
        !self.lights.shadow_fields().eq(before)
    }
}

fn sight(camera: &Camera, viewport: Viewport) -> Sight {
    let eye = camera.position.into();
    Sight {
        eye,
        frustum: Frustum::new(eye, &camera.clip_from_offset(viewport.aspect)),
        focal_length: viewport.height as f32 / (2.0 * camera.half_height()),
        pixels: viewport.width as f32 * viewport.height as f32,
    }
}

//! From a scene to a plan of one frame: bytes, passes and draws. It redoes only what a change touches.

mod batches;
mod lights;
mod outline;
mod plan;
#[cfg(test)]
mod tests;
mod uniforms;
mod visible;

pub(crate) use batches::{Batch, Instance, address};
pub use plan::{Display, Stats};
pub(crate) use plan::{Draw, FramePlan, ShadowPass};

use crate::blocks::{BlockList, BlockRange, LightProps};
use crate::cull::{Cells, Sight};
use crate::geometry::{Bounds, Frustum};
use crate::scene::{AlphaMode, Revisions};
use crate::shader::{Lighting, Purpose, ShaderKey, View};
use crate::shadow::{Shadows, Stage};
use crate::{Camera, Scene};
use visible::Run;

/// The size of the picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Viewport {
    pub width: u32,
    pub height: u32,
    /// Pixels for each CSS pixel.
    pub pixel_ratio: f32,
    /// Of the canvas as it is shown.
    pub aspect: f32,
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
    /// Where each batch's block lies in this frame, once it is needed.
    draw_blocks: Vec<Option<BlockRange>>,
    draws: Vec<Draw>,
    shadow_passes: Vec<ShadowPass>,
    shadow_draws: Vec<Draw>,
    shadow_instances: Vec<Instance>,
    lines: Vec<[f32; 3]>,
    stats: Stats,
}

impl Planner {
    /// `alignment` is the driver's, for ranges of a uniform buffer.
    pub fn new(alignment: usize) -> Self {
        let (seen, lights, batches, visible, cells, shadows, draw_blocks) = Default::default();
        let (draws, shadow_passes, shadow_draws, shadow_instances, lines, stats) = Default::default();
        let blocks = BlockList::new(alignment);
        Self {
            seen,
            lights,
            batches,
            visible,
            cells,
            shadows,
            blocks,
            draw_blocks,
            draws,
            shadow_passes,
            shadow_draws,
            shadow_instances,
            lines,
            stats,
        }
    }

    /// The lights as they were last uploaded, without the padding after them.
    pub fn lights(&self) -> &[LightProps] {
        &self.lights.buffer[..self.lights.count]
    }

    /// The programs that the last frame's meshes took.
    pub fn keys(&self) -> impl Iterator<Item = ShaderKey> {
        self.draws.iter().map(|draw| draw.key)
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
        self.draw_blocks.clear();
        self.draw_blocks.resize(self.batches.batches.len(), None);
        self.plan_shadow_passes();
        self.plan_draws(scene, lighting, display.view);
        let selected = display.selected.and_then(|id| scene.lights().get(&id));
        self.lines.clear();
        selected.into_iter().for_each(|light| outline::outline(light, &mut self.lines));

        let triangles =
            |draw: &Draw| self.batches.batches[draw.batch].triangles.len().saturating_mul(draw.instances.len());
        let cell_bytes = size_of_val(&*self.cells.texels) + size_of_val(&*self.cells.lists);
        self.stats = Stats {
            lights: self.lights.count,
            draws: self.draws.len(),
            triangles: self.draws.iter().map(triangles).fold(0, usize::saturating_add),
            uploads: lights_changed.into(),
            cell_bytes: if lighting.has_cells() { cell_bytes } else { 0 },
            shadow_maps: self.shadow_passes.len(),
            without_shadow: std::mem::take(&mut self.stats.without_shadow),
        };
        FramePlan {
            clear_color: uniforms::clear_color(scene),
            lights: lights_changed.then_some(&self.lights.buffer),
            cells: cells_changed.then_some((&self.cells.texels, &self.cells.lists)),
            instances: view_changed.then_some(&self.visible.instances),
            camera: self.blocks.push(&uniforms::camera_block(scene, viewport)),
            frame: self.blocks.push(&uniforms::frame_block(scene, viewport, display, self.lights.count, &self.cells)),
            suns: (self.shadows.layers > 0).then(|| self.blocks.push(&self.shadows.suns)),
            blocks: &self.blocks,
            batches: &self.batches.batches,
            batches_changed: objects_changed,
            draws: &self.draws,
            atlas_layers: self.shadows.layers,
            shadow_passes: &self.shadow_passes,
            shadow_draws: &self.shadow_draws,
            shadow_instances: &self.shadow_instances,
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

    fn plan_shadow_passes(&mut self) {
        self.shadow_passes.clear();
        self.shadow_draws.clear();
        self.shadow_instances.clear();
        let (mut keys, mut runs) = (Vec::new(), Vec::new());
        for map in std::mem::take(&mut self.shadows.stale) {
            let places = self.shadows.casters[map.casters].iter().map(|&place| place as usize);
            keys.clear();
            keys.extend(places.map(|place| visible::sort_key(self.batches.placed[place].batch.into(), place)));
            visible::append_sorted(&mut keys, &self.batches, &mut self.shadow_instances, &mut runs);
            let first = self.shadow_draws.len();
            for run in runs.drain(..) {
                let draw = self.draw(run, &|batch| ShaderKey {
                    purpose: Purpose::Depth,
                    discards: batch.material.alpha_mode != AlphaMode::Opaque,
                    ..batch.key
                });
                self.shadow_draws.push(draw);
            }
            let camera = self.blocks.push(&uniforms::map_block(&map.view));
            self.shadow_passes.push(ShadowPass { tile: map.tile, camera, draws: first..self.shadow_draws.len() });
        }
        self.shadows.casters.clear();
    }

    fn plan_draws(&mut self, scene: &Scene, lighting: Lighting, view: View) {
        let (clipped, shadows) = (scene.environment().clip_plane.is_some(), self.shadows.layers > 0);
        self.draws.clear();
        for index in 0..self.visible.runs.len() {
            let draw = self.draw(self.visible.runs[index].clone(), &|batch| ShaderKey {
                discards: clipped || batch.material.alpha_mode == AlphaMode::Mask,
                lighting: if batch.material.unlit { Lighting::Unlit } else { lighting },
                shadows,
                diagnostic: view != View::Lit,
                ..batch.key
            });
            self.draws.push(draw);
        }
    }

    fn draw(&mut self, run: Run, key: &dyn Fn(&Batch) -> ShaderKey) -> Draw {
        let number = run.batch as usize;
        let batch = &self.batches.batches[number];
        let block = *self.draw_blocks[number].get_or_insert_with(|| self.blocks.push(&batch.block));
        Draw { batch: number, key: key(batch).trimmed(), block, instances: run.instances }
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

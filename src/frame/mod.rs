//! From a scene and a view to a frame: data to upload, and a list of passes. It redoes only what a change touches.

mod air;
mod display;
mod draws;
mod instances;
mod lights;
mod markers;
mod materials;
mod pass;
mod patterns;
mod stream;
#[cfg(test)]
mod tests;
mod uniforms;
mod visible;

pub(crate) use display::Viewport;
pub use display::{Display, Stats};
pub(crate) use pass::{Clear, Draw, DrawState, Frame, MeshDraw, Pass, Primitives, Sides, Target, Uploads, Writes};
pub(crate) use patterns::Pattern;
pub(crate) use stream::{StreamId, StreamUpload};

use crate::blocks::{BlockList, GATHERED_TEXELS, Instance, LIGHTS_PER_ROW, LightProps};
use crate::geometry::{Bounds, BoxIndex, Frustum};
use crate::lighting::shadows::{Casters, Rect};
use crate::lighting::{Clusters, LightBuffer, Shadows, View};
use crate::scene::{Environment, Handle, Id, Shading};
use crate::shader::{self, Lighting, Mix, Purpose, ShaderKey};
use crate::world::World;
use crate::{Camera, Scene};
use draws::DrawWriter;
use glam::Vec3A;
use stream::Stream;

/// All that holds a scene's handles, and so starts afresh with another scene.
#[derive(Default)]
struct Followed {
    /// The scene's.
    identity: u64,
    world: World,
    lights: lights::SceneLights,
    visible: visible::Visible,
    materials: materials::Materials,
    /// Of the parts that cast a shadow, while a light asks for one.
    casters: Option<BoxIndex>,
}

/// Keeps what the last frame worked out. It mirrors what the GPU holds, so the two are made and dropped together.
pub(crate) struct Planner {
    followed: Followed,
    lights: LightBuffer,
    clusters: Clusters,
    shadows: Shadows,
    markers: markers::Markers,
    caster_instances: Stream<Instance>,
    /// The depth at which the meshes and bulbs in view start.
    nearest: f32,
    blocks: BlockList,
    passes: Vec<Pass>,
    draws: Vec<Draw>,
    stats: Stats,
}

impl Planner {
    /// `alignment` is the driver's, for ranges of a uniform buffer.
    pub fn new(alignment: usize) -> Self {
        let (followed, lights, clusters, shadows, markers, caster_instances, passes, draws, stats) = Default::default();
        let blocks = BlockList::new(alignment);
        Self {
            followed,
            lights,
            clusters,
            shadows,
            markers,
            caster_instances,
            nearest: 0.0,
            blocks,
            passes,
            draws,
            stats,
        }
    }

    /// The lights as they were last uploaded, without the padding after them.
    pub fn lights(&self) -> &[LightProps] {
        self.lights.lights()
    }

    /// The lit programs that the last frame took, once for each draw.
    pub fn lit_programs(&self) -> impl Iterator<Item = ShaderKey> {
        self.draws
            .iter()
            .map(|draw| draw.program)
            .filter(|it| it.purpose == Purpose::Color && it.lighting != Lighting::Unlit)
    }

    /// `decoded` are the images that have arrived since the last frame.
    pub fn plan(&mut self, scene: &Scene, decoded: &[Handle], viewport: Viewport, display: &Display) -> Frame<'_> {
        if self.followed.identity != scene.identity() {
            self.followed = Followed { identity: scene.identity(), ..Followed::default() };
            self.shadows.forget();
        }
        let view = view_of(scene.camera(), viewport);
        self.followed.world.update(scene, decoded);
        self.followed.lights.update(scene, &mut self.lights);
        let surfaces_changed = self.followed.visible.update(&self.followed.world, &view);

        let (lighting, features) = (Lighting::for_count(self.lights().len()), self.lights.features());
        let cells_changed = lighting.has_cells() && (self.lights.changes.reach() || surfaces_changed);
        let bricks_changed = cells_changed && (surfaces_changed || !self.bricks_hold_moved_lights(&view));
        if bricks_changed {
            self.clusters.build(self.lights.lights(), &self.followed.visible.surfaces, &view);
        }
        let lights_with_bulbs = if features.bulbs { self.lights.lights() } else { &[] };
        self.nearest = self.followed.visible.nearest.min(nearest_bulb(lights_with_bulbs, &view));
        self.update_shadows(&view);
        let lights_changed = std::mem::take(&mut self.lights.changes).bytes;
        self.markers.update(scene, self.lights.lights(), lights_changed, display);

        self.blocks.clear();
        self.passes.clear();
        self.draws.clear();
        self.followed.materials.start_frame();
        if lighting == Lighting::Texture && (cells_changed || lights_changed) {
            let candidates = self.clusters.candidates;
            let size = [candidates.min(LIGHTS_PER_ROW) * GATHERED_TEXELS, candidates.div_ceil(LIGHTS_PER_ROW)];
            let program = ShaderKey { purpose: Purpose::GatherLights, ..ShaderKey::default() };
            self.add_cover_pass(program, Target::GatheredLights, size);
        }
        if cells_changed {
            let program =
                ShaderKey { purpose: Purpose::MarkCells, lighting, sizes: features.sizes, ..ShaderKey::default() };
            self.add_cover_pass(program, Target::Masks, self.clusters.mask_size());
        }
        self.add_shadow_passes(scene);
        let diagnostic = display.view != shader::View::Lit;
        let mut common = ShaderKey {
            sunless: self.clusters.suns == 0,
            shadows: self.shadows.layers > 0,
            sizes: features.sizes,
            patterns: features.patterns,
            blended_depths: self.followed.visible.depth_layers() > 1,
            diagnostic,
            ..lit_key(scene, lighting)
        };
        // A view that shows one part of the work shows no more.
        (common.haze, common.bloom) = (common.haze && !diagnostic, common.bloom && !diagnostic);
        if common.haze {
            self.add_haze_passes(scene, viewport, common);
        }
        if common.bloom {
            self.add_bloom_passes(scene, viewport, common);
        }
        self.add_picture_passes(scene, viewport, display, common);
        self.count(scene, lighting, lights_changed);

        let frame_block = uniforms::frame_block(scene, viewport, display, self.lights().len(), &self.clusters);
        Frame {
            lighting,
            mix: Mix::of(self.lights.lights()),
            clusters: lighting.has_cells().then_some(&self.clusters),
            atlas_layers: self.shadows.layers,
            patterns: &self.followed.lights.patterns.layers,
            air: common.has_air().then_some([viewport.width, viewport.height]),
            reads_buffer_copy: lighting == Lighting::Texture || common.haze || features.bulbs,
            frame_block: self.blocks.push(&frame_block),
            sun_block: self.shadows.suns.as_ref().map(|suns| self.blocks.push(suns)),
            uploads: Uploads {
                lights: lights_changed.then_some(self.lights.padded()),
                clusters: bricks_changed,
                streams: [
                    self.followed.visible.opaque.stream.upload(StreamId::Opaque),
                    self.followed.visible.blended.stream.upload(StreamId::Blended),
                    self.followed.visible.occluders.stream.upload(StreamId::Occluders),
                    self.caster_instances.upload(StreamId::Casters),
                    self.markers.dots.upload(StreamId::Dots),
                    self.markers.outline.upload(StreamId::Outline),
                ],
                blocks: &self.blocks,
            },
            passes: &self.passes,
            draws: &self.draws,
            stats: &self.stats,
        }
    }

    fn bricks_hold_moved_lights(&self, view: &View) -> bool {
        let (changes, surfaces) = (&self.lights.changes, &self.followed.visible.surfaces);
        !changes.reshuffled
            && changes.moved.iter().all(|&index| self.clusters.hold(self.lights(), index, surfaces, view))
    }

    fn update_shadows(&mut self, view: &View) {
        let Followed { world, visible, casters, .. } = &mut self.followed;
        if !self.lights.requests().is_empty() {
            let index = world.index(casters, |part| part.casts_shadow);
            let casters = Casters { index, changed: &world.changes.casters };
            self.shadows.update(&mut self.lights, &casters, view, visible.lit_depths);
        } else if self.shadows.layers > 0 {
            (*casters, self.shadows) = Default::default();
        }
    }

    /// Works something out for each texel of a target's first columns and rows.
    fn add_cover_pass(&mut self, program: ShaderKey, target: Target, [width, height]: [usize; 2]) {
        self.passes.push(Pass {
            target,
            input: None,
            viewport: Rect { x: 0, y: 0, width: width as u32, height: height as u32 },
            scissor: None,
            clear: Clear::Nothing,
            camera_block: None,
            draws: self.draws.len()..self.draws.len() + 1,
        });
        self.draws.push(Draw::cover(program, Writes::ColorAndDepth));
    }

    fn add_shadow_passes(&mut self, scene: &Scene) {
        let (Followed { world, materials, .. }, redraws) = (&mut self.followed, &self.shadows.redraws);
        let mut writer = DrawWriter { scene, world, materials, blocks: &mut self.blocks, draws: &mut self.draws };
        self.caster_instances.clear();
        // Layer by layer: each change of framebuffer makes a tiled GPU store and load one.
        for layer in 0..self.shadows.layers {
            for map in redraws.maps.iter().filter(|map| map.tile.layer == layer) {
                let first = writer.draws.len();
                writer.casters(&redraws.casters[map.casters.clone()], &map.view, &mut self.caster_instances);
                self.passes.push(Pass {
                    target: Target::ShadowAtlas { layer },
                    input: None,
                    viewport: map.tile.rect,
                    scissor: Some(map.region),
                    clear: Clear::Depth,
                    camera_block: Some(writer.blocks.push(&uniforms::map_block(&map.view))),
                    draws: first..writer.draws.len(),
                });
            }
        }
    }

    fn add_picture_passes(&mut self, scene: &Scene, viewport: Viewport, display: &Display, common: ShaderKey) {
        let whole = Rect { x: 0, y: 0, width: viewport.width, height: viewport.height };
        let last_third = Rect { x: whole.width - whole.width / 3, width: whole.width / 3, ..whole };
        let parts: &[_] = match display.view {
            shader::View::Phong => &[(None, Some(Shading::BlinnPhong))],
            shader::View::Models => {
                &[(None, Some(Shading::BlinnPhong)), (Some(last_third), Some(Shading::MetallicRoughness))]
            }
            _ => &[(None, None)],
        };
        for &(scissor, shading) in parts {
            let (first, clear) = (self.draws.len(), Clear::ColorAndDepth(uniforms::clear_color(scene)));
            self.add_picture_draws(scene, common, shading);
            self.draws.extend(self.markers.draws());
            self.add_pass(scene, viewport, Target::Canvas, [whole.width, whole.height], clear, first).scissor = scissor;
        }
    }

    fn add_picture_draws(&mut self, scene: &Scene, common: ShaderKey, shading: Option<Shading>) {
        let bulbs = (self.lights.features().bulbs && !common.diagnostic).then_some(self.lights().len());
        let (mut writer, visible) = self.writer(scene);
        // Few lights are not worth it, and its depths would close what a clip plane opens.
        if common.lighting.has_cells() && !common.discards {
            writer.depth_prepass(visible);
        }
        writer.picture(visible, bulbs, common, shading);
    }

    fn writer<'a>(&'a mut self, scene: &'a Scene) -> (DrawWriter<'a>, &'a visible::Visible) {
        let Followed { world, materials, visible, .. } = &mut self.followed;
        (DrawWriter { scene, world, materials, blocks: &mut self.blocks, draws: &mut self.draws }, visible)
    }

    fn count(&mut self, scene: &Scene, lighting: Lighting, lights_changed: bool) {
        let name = |&id: &u64| match (Id::from_number(id), scene.lights()) {
            (id, lights) if lights.get(&id).is_some_and(|light| light.name.is_empty()) => {
                format!("lights[{}]", lights.index_of(&id))
            }
            (id, lights) => lights.get(&id).map(|light| light.name.clone()).unwrap_or_default(),
        };
        self.stats = Stats {
            lights: self.lights().len(),
            uploads: lights_changed.into(),
            cell_bytes: if lighting.has_cells() { self.clusters.bytes() } else { 0 },
            shadow_maps: self.shadows.redraws.maps.len(),
            without_shadow: self.shadows.refused.iter().map(name).collect(),
            ..Stats::default()
        };
        for draw in
            self.draws.iter().filter(|draw| draw.state.writes != Writes::DepthOnly && !draw.program.bloom_source)
        {
            if let Primitives::Mesh(MeshDraw { triangles, instances, .. }) = &draw.primitives {
                self.stats.draws += 1;
                self.stats.triangles =
                    self.stats.triangles.saturating_add(triangles.len().saturating_mul(instances.len()));
            }
        }
    }
}

/// The depth at which the bulbs in view start.
fn nearest_bulb(lights: &[LightProps], view: &View) -> f32 {
    let bounds =
        |light: &LightProps| Bounds::around(light.position.into(), Vec3A::splat(light.radius + light.half_length));
    let bulbs = lights.iter().filter(|light| light.features().bulbs).map(bounds);
    bulbs
        .filter(|bulb| view.frustum.may_see(bulb))
        .fold(view.far, |nearest, bulb| nearest.min(view.depths_of(&bulb).near))
}

/// The features that a scene's environment gives to every lit program.
pub(crate) fn lit_key(scene: &Scene, lighting: Lighting) -> ShaderKey {
    let Environment { clip_plane, tone_mapping, sky, haze, bloom, .. } = scene.environment();
    ShaderKey {
        lighting,
        discards: clip_plane.is_some(),
        tone_mapping: *tone_mapping,
        sky: sky.is_some(),
        haze: haze.as_ref().is_some_and(|haze| haze.density > 0.0),
        bloom: bloom.as_ref().is_some_and(|bloom| bloom.strength > 0.0),
        ..ShaderKey::default()
    }
}

pub(crate) fn view_of(camera: &Camera, viewport: Viewport) -> View {
    let eye = camera.position.into();
    View {
        eye,
        forward: -camera.axes().z_axis,
        frustum: Frustum::new(eye, &camera.clip_from_offset(viewport.aspect)),
        near: camera.near,
        far: camera.far,
        corner_slope: camera.half_height() * (1.0 + viewport.aspect * viewport.aspect).sqrt(),
        focal_length: viewport.height as f32 / (2.0 * camera.half_height()),
        width: viewport.width as f32,
        height: viewport.height as f32,
    }
}

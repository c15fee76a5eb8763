//! From a scene and a view to a frame: data to upload, and a list of passes. It redoes only what a change touches.

mod display;
mod draws;
mod instances;
mod lights;
mod markers;
mod materials;
mod pass;
mod passes;
mod patterns;
mod programs;
mod stream;
mod target;
#[cfg(test)]
mod tests;
mod uniforms;
mod visible;

pub(crate) use display::Viewport;
pub use display::{Display, Stats};
pub(crate) use pass::{
    Clear, Draw, DrawState, Frame, MeshDraw, Output, Pass, PassList, Primitives, Sides, TexelUpload, Uploads, Writes,
};
pub(crate) use passes::ProgramKey;
pub(crate) use patterns::Pattern;
pub use programs::shaders_for;
pub(crate) use stream::{StreamId, StreamUpload};
pub(crate) use target::{Layer, Target, TargetId, Texel};

use crate::blocks::{Instance, LightProps};
use crate::geometry::{Bounds, BoxIndex, Frustum};
use crate::lighting::clusters::{Packing, ROW};
use crate::lighting::shadows::Casters;
use crate::lighting::{Clusters, LightBuffer, Shadows, View};
use crate::scene::{Handle, Id};
use crate::shader::{self, Lighting, Mix, Options, ShaderKey, Tailoring};
use crate::world::World;
use crate::{Camera, Scene};
use glam::Vec3A;
use passes::{Contents, PassWriter, Setting, cells, haze, light_texture};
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

/// What of the clusters is out of date on the GPU.
#[derive(Default)]
struct StaleClusters {
    bricks: bool,
    cells: bool,
}

/// Keeps what the last frame worked out. It mirrors what the GPU holds, so the two are made and dropped together.
pub(crate) struct Planner {
    followed: Followed,
    lights: LightBuffer,
    /// `None` while the lights are few.
    clusters: Option<Clusters>,
    heights: cells::Heights,
    shadows: Shadows,
    markers: markers::Markers,
    caster_instances: Stream<Instance>,
    list: PassList,
    stats: Stats,
}

impl Planner {
    /// `alignment` is the driver's, for ranges of a uniform buffer.
    pub fn new(alignment: usize) -> Self {
        let (followed, lights, clusters, heights, shadows, markers, caster_instances, stats) = Default::default();
        let list = PassList::new(alignment);
        Self { followed, lights, clusters, heights, shadows, markers, caster_instances, list, stats }
    }

    /// The lights as they were last packed, without the padding after them.
    pub fn lights(&self) -> &[LightProps] {
        self.lights.lights()
    }

    /// `decoded` are the images that have arrived since the last frame.
    pub fn plan(
        &mut self,
        scene: &Scene,
        decoded: &[Handle],
        viewport: Viewport,
        display: &Display,
        shader_options: Options,
    ) -> Frame<'_> {
        self.follow(scene, decoded);
        let scene_key = self.scene_key(scene, display, shader_options);
        let setting = Setting { scene, viewport, display, shader_options, scene_key };
        let view = view_of(scene.camera(), viewport);
        let surfaces_changed = self.followed.visible.update(&self.followed.world, &view);
        let stale = self.update_clusters(&setting, &view, surfaces_changed);
        self.update_shadows(&view);
        self.followed.world.changes.clear();
        let lights_changed = std::mem::take(&mut self.lights.changes).bytes;
        self.markers.update(scene, self.lights.lights(), lights_changed, display);

        let Followed { world, lights, visible, materials, .. } = &mut self.followed;
        let lights_with_bulbs = if lights.needs.bulbs { self.lights.lights() } else { &[] };
        let contents = Contents {
            opaque: &Vec::from_iter(visible.opaque.runs(world)),
            blended: &visible.blended.runs,
            occluders: &visible.occluders.runs,
            nearest: visible.nearest.min(nearest_bulb(lights_with_bulbs, &view)),
            lights: self.lights.lights().len(),
            has_bulbs: lights.needs.bulbs,
            clusters: self.clusters.as_ref(),
            must_gather: stale.cells || lights_changed,
            must_mark: stale.cells,
            shadows: &self.shadows,
            dots: self.markers.dots.len(),
            outline: self.markers.outline.len(),
        };
        let mut writer = PassWriter::new(
            setting,
            contents,
            world,
            materials,
            &mut self.caster_instances,
            &mut self.list,
            self.heights,
        );
        passes::add_all(&mut writer);
        let cell_targets = writer.cell_targets;
        self.count(scene, lights_changed);

        let tailoring = Tailoring {
            features: self.followed.lights.needs.features,
            mix: Mix::of(self.lights()).filter(|_| self.lights().len() == scene.lights().len()),
            vertex_colors: self.list.has_vertex_colors,
            bloom: scene.environment().bloom.is_some(),
        };
        let stale_bricks = self.clusters.as_ref().filter(|_| stale.bricks);
        Frame {
            lighting: scene_key.lighting,
            tailoring,
            patterns: &self.followed.lights.patterns.layers,
            uploads: Uploads {
                lights: lights_changed.then_some(self.lights.padded()),
                texels: stale_bricks.map(|clusters| cell_targets.uploads(clusters)).unwrap_or_default(),
                streams: [
                    self.followed.visible.opaque.stream.upload(StreamId::Opaque),
                    self.followed.visible.blended.stream.upload(StreamId::Blended),
                    self.followed.visible.occluders.stream.upload(StreamId::Occluders),
                    self.caster_instances.upload(StreamId::Casters),
                    self.markers.dots.upload(StreamId::Dots),
                    self.markers.outline.upload(StreamId::Outline),
                ],
            },
            list: &self.list,
            stats: &self.stats,
        }
    }

    /// Catches up with the scene's objects and lights. What has changed adds up until a frame is planned.
    fn follow(&mut self, scene: &Scene, decoded: &[Handle]) {
        if self.followed.identity != scene.identity() {
            self.followed = Followed { identity: scene.identity(), ..Followed::default() };
            self.shadows.forget();
        }
        self.followed.world.update(scene, decoded);
        self.followed.lights.update(scene, &mut self.lights);
    }

    /// The part of a surface's key that the scene gives. Lights that are switched off count.
    fn scene_key(&self, scene: &Scene, display: &Display, options: Options) -> ShaderKey {
        let environment = scene.environment();
        let lighting = Lighting::for_count(scene.lights().len());
        let key = ShaderKey {
            lighting,
            discards: environment.clip_plane.is_some(),
            sky: environment.sky.is_some(),
            diagnostic: display.view != shader::View::Lit,
            sunless: !self.followed.lights.needs.suns,
            haze: haze::of(scene, display).is_some(),
            tone_mapping: environment.tone_mapping,
            ..ShaderKey::default()
        };
        options.quirks.program_for(key.with_light_features(self.followed.lights.features_so_far))
    }

    fn update_clusters(&mut self, setting: &Setting, view: &View, surfaces_changed: bool) -> StaleClusters {
        let lighting = setting.scene_key.lighting;
        let soft_rows = passes::soft_layers(setting) * light_texture::soft_layer_rows(setting.viewport);
        let mut stale = StaleClusters::default();
        if lighting.has_cells() {
            let packing = Packing { rows: ROW - soft_rows, bit_per_light: lighting == Lighting::Block };
            let must_build = surfaces_changed || self.clusters.as_ref().is_none_or(|it| it.packing != packing);
            let clusters = self.clusters.get_or_insert_default();
            let (lights, changes) = (self.lights.lights(), &self.lights.changes);
            let surfaces = &self.followed.visible.surfaces;
            let is_held = |&index: &u16| clusters.hold(lights, index, surfaces, view);
            stale.bricks = must_build || changes.reshuffled || !changes.moved.iter().all(is_held);
            stale.cells = must_build || changes.reach();
            if stale.bricks {
                clusters.build(lights, surfaces, view, packing);
            }
        } else {
            self.clusters = None;
        }
        let heights = self.heights.grown_for(self.clusters.as_ref(), soft_rows);
        if std::mem::replace(&mut self.heights, heights) != heights {
            // A texture that has grown is a new one, and is empty.
            stale = StaleClusters { bricks: true, cells: true };
        }
        stale
    }

    fn update_shadows(&mut self, view: &View) {
        let Followed { world, visible, casters, lights, .. } = &mut self.followed;
        if !self.lights.requests().is_empty() {
            let index = world.index(casters, |part| part.casts_shadow);
            let casters = Casters { index, changed: &world.changes.casters };
            self.shadows.update(&mut self.lights, &casters, view, visible.lit_depths);
        } else if self.shadows.layers > 0 {
            *casters = None;
            self.shadows.forget();
            // The atlas stays while its lights are merely switched off.
            if !lights.needs.features.shadows {
                self.shadows.layers = 0;
            }
        }
    }

    fn count(&mut self, scene: &Scene, lights_changed: bool) {
        let name = |&id: &u64| match (Id::from_number(id), scene.lights()) {
            (id, lights) if lights.get(&id).is_some_and(|light| light.name.is_empty()) => {
                format!("lights[{}]", lights.index_of(&id))
            }
            (id, lights) => lights.get(&id).map(|light| light.name.clone()).unwrap_or_default(),
        };
        self.stats = Stats {
            lights: self.lights().len(),
            uploads: lights_changed.into(),
            cell_bytes: self.clusters.as_ref().map_or(0, Clusters::bytes),
            shadow_maps: self.shadows.redraws.maps.len(),
            without_shadow: self.shadows.refused.iter().map(name).collect(),
            ..Stats::default()
        };
        for draw in self.list.draws[self.list.picture_draws.clone()].iter().filter(|draw| draw.state.writes.has_color())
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
    let bulbs = lights.iter().filter(|light| light.has_bulb()).map(bounds);
    bulbs
        .filter(|bulb| view.frustum.may_see(bulb))
        .fold(view.far, |nearest, bulb| nearest.min(view.depths_of(&bulb).near))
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

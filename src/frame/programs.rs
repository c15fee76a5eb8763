//! Finds the programs that a scene needs, without drawing it.

use super::instances::Run;
use super::passes::{self, Contents, PassWriter, Setting, cells};
use super::{Display, DrawState, PassList, Planner, ProgramKey, Sides, Viewport, Writes};
use crate::lighting::{Clusters, Shadows};
use crate::scene::{AlphaMode, MeshHandle, Shading};
use crate::shader::{Chunks, DepthKey, Lighting, Options, Quirks, ShaderKey, ShaderSource};
use crate::{LightKind, Scene};

/// No program depends on the picture's size.
const ANY_VIEWPORT: Viewport = Viewport { width: 16, height: 16, pixel_ratio: 1.0, aspect: 1.0 };

impl Planner {
    /// The programs of any frame of this scene, wherever its camera, objects and lights go. They come from the passes'
    /// own code, which plans a frame that sees everything and has nothing cached.
    pub fn programs(&mut self, scene: &Scene, display: &Display, shader_options: Options) -> Vec<ProgramKey> {
        self.follow(scene, &[]);
        let scene_key = self.scene_key(scene, display, shader_options);
        let (world, needs) = (&self.followed.world, self.followed.lights.needs);
        let all = Vec::from_iter(world.batches.numbers().map(|batch| Run { batch, instances: 0..1 }));
        let batch_of = |run: &Run| &world.batches.get(run.batch).key;
        let (blended, opaque): (Vec<_>, Vec<_>) =
            all.iter().cloned().partition(|run| batch_of(run).alpha_mode == AlphaMode::Blend);
        let may_occlude = |run: &&Run| {
            matches!(batch_of(run).mesh, MeshHandle::Named(_)) && batch_of(run).alpha_mode == AlphaMode::Opaque
        };
        let (markers, no_clusters) = (usize::from(display.markers || display.selected.is_some()), Clusters::default());
        let contents = Contents {
            opaque: &opaque,
            blended: &blended,
            occluders: &Vec::from_iter(opaque.iter().find(may_occlude).cloned()),
            nearest: 0.0,
            lights: 1,
            has_bulbs: needs.bulbs,
            clusters: scene_key.lighting.has_cells().then_some(&no_clusters),
            must_gather: true,
            must_mark: true,
            shadows: &Shadows::default(),
            dots: markers,
            outline: markers,
        };
        let setting = Setting { scene, viewport: ANY_VIEWPORT, display, shader_options, scene_key };
        let (materials, instances, mut list) =
            (&mut self.followed.materials, &mut Default::default(), PassList::new(1));
        let mut writer = PassWriter::new(setting, contents, world, materials, instances, &mut list, Default::default());
        passes::add_all(&mut writer);

        for is_lamp in [false, true] {
            let is_sun = |index: usize| self.lights.lights()[index].kind == LightKind::Directional as i32;
            if self.lights.requests().iter().any(|request| is_sun(request.index) != is_lamp) {
                let state = DrawState { writes: Writes::DepthOnly, sides: Sides::Both, mirrored: false };
                all.iter().for_each(|run| writer.meshes().caster(run, is_lamp, scene_key.sizes, state));
            }
        }
        distinct(list.programs())
    }

    /// The program that a plain glTF model would take in this scene.
    pub fn program_for_model(&mut self, scene: &Scene, options: Options) -> ProgramKey {
        self.follow(scene, &[]);
        let scene_key = self.scene_key(scene, &Display::default(), options);
        ProgramKey::Surface(ShaderKey { shading: Shading::MetallicRoughness, ..scene_key })
    }

    /// The lit programs of the last frame's picture, in their order.
    pub fn lit_programs(&self) -> impl Iterator<Item = ShaderKey> {
        self.list.draws[self.list.picture_draws.clone()].iter().filter_map(|draw| draw.program.lit_surface())
    }

    /// The programs that the last frame would need with any other number and types of lights.
    pub fn programs_for_other_lights(&self, quirks: Quirks) -> Vec<ProgramKey> {
        let mut programs = vec![ProgramKey::Cells(cells::Program::Gather), ProgramKey::Depth(DepthKey::default())];
        let features = self.followed.lights.features_so_far;
        for lighting in [Lighting::Block, Lighting::Texture] {
            let key = ShaderKey { lighting, ..ShaderKey::default() }.with_light_features(features);
            programs.push(ProgramKey::Cells(cells::Program::marking(key)));
        }
        for key in distinct(self.lit_programs()) {
            for lighting in Lighting::LIT {
                for sunless in [false, true] {
                    programs.push(ProgramKey::Surface(quirks.program_for(ShaderKey { lighting, sunless, ..key })));
                }
            }
            for is_lamp in [false, true].into_iter().filter(|_| key.shadows) {
                for discards in [false, true] {
                    let depth = DepthKey { is_lamp, sizes: key.sizes, discards, maps: 0 };
                    programs.push(ProgramKey::Depth(depth.with_maps(key.maps)));
                }
            }
        }
        distinct(programs)
    }
}

/// The shaders of every program that a scene needs, each after its key in words. Tests hold them to drivers' rules.
#[doc(hidden)]
pub fn shaders_for(scene: &Scene, display: &Display, chunks: &Chunks, quirks: Quirks) -> Vec<(String, ShaderSource)> {
    let options = Options { chunks, quirks };
    let keys = Planner::new(1).programs(scene, display, options);
    keys.iter().map(|key| (format!("{key:?}"), key.recipe().shaders(options))).collect()
}

/// Each once, in the order in which they first come.
fn distinct<Key: Copy + Eq + std::hash::Hash>(keys: impl IntoIterator<Item = Key>) -> Vec<Key> {
    let mut seen = rustc_hash::FxHashSet::default();
    keys.into_iter().filter(|&key| seen.insert(key)).collect()
}

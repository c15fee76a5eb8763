//! Turns runs of instances into draw calls.

use super::instances::{Run, append_runs};
use super::materials::Materials;
use super::pass::{Draw, DrawState, MeshDraw, PassList, Primitives, Sides, Writes};
use super::passes::ProgramKey;
use super::stream::{Stream, StreamId};
use crate::Scene;
use crate::blocks::Instance;
use crate::geometry::UnitShape;
use crate::lighting::shadows::MapView;
use crate::rank::Rank;
use crate::scene::{AlphaMode, MeshHandle, Shading};
use crate::shader::{DepthKey, Lighting, SOLID_OPACITY, ShaderKey};
use crate::world::{BatchKey, World};

/// For one run of blended instances that show both sides. Past this, neighbours in depth share a pair.
const PAIRS_OF_DRAWS: usize = 256;
/// In one call. Firefox draws nothing of one that has more than 30,000,000 corners.
const MOST_TRIANGLES: usize = 1 << 23;

/// Appends to a frame's draws.
pub(super) struct DrawWriter<'a> {
    pub scene: &'a Scene,
    pub world: &'a World,
    pub materials: &'a mut Materials,
    pub list: &'a mut PassList,
}

/// A [`Draw`] of a surface, before it is cut to size.
#[derive(Clone)]
struct WholeDraw {
    program: ShaderKey,
    state: DrawState,
    mesh: MeshDraw,
}

impl DrawWriter<'_> {
    /// Only the depth of these runs, as the camera sees them.
    pub fn depths(&mut self, runs: &[Run], stream: StreamId, has_clip_plane: bool, writes: Writes) {
        for run in runs {
            let discards = has_clip_plane || self.world.batches.get(run.batch).key.alpha_mode == AlphaMode::Mask;
            let state = DrawState { writes, ..self.state_of(run) };
            self.push_depth(run, stream, DepthKey { discards, ..DepthKey::default() }, state);
        }
    }

    /// `scene_key` has what the whole picture shares. With a `shading`, every material takes that.
    pub fn opaque(&mut self, runs: &[Run], scene_key: ShaderKey, shading: Option<Shading>) {
        // Program by program, since a change of program is dear. Masks go last, as they have no early depth test.
        let order = |program: ShaderKey| (program.discards, program.lighting == Lighting::Unlit, program);
        let mut by_program = Vec::<Vec<WholeDraw>>::new();
        for run in runs {
            let draw = self.shaded(run, StreamId::Opaque, scene_key, shading);
            match by_program.binary_search_by_key(&order(draw.program), |draws| order(draws[0].program)) {
                Ok(at) => by_program[at].push(draw),
                Err(at) => by_program.insert(at, vec![draw]),
            }
        }
        by_program.into_iter().flatten().for_each(|draw| self.push_surface(draw));
    }

    /// The same for blended runs, which keep their order.
    pub fn blended(&mut self, runs: &[Run], scene_key: ShaderKey, shading: Option<Shading>) {
        let draws = Vec::from_iter(runs.iter().map(|run| self.shaded(run, StreamId::Blended, scene_key, shading)));
        draws.iter().for_each(|draw| self.push_solid_depth(draw));
        draws.into_iter().for_each(|draw| self.push_blended(draw));
    }

    /// Draws the depth of these parts in a shadow map, and appends their instances. `sizes` is whether any lamp may
    /// have one.
    pub fn casters(&mut self, parts: &[u32], map: &MapView, sizes: bool, instances: &mut Stream<Instance>) {
        let world = self.world;
        let by_batch = |&part: &u32| Rank::by_number(world.parts[part as usize].batch as usize, part as usize);
        let mut parts: Vec<_> = parts.iter().map(by_batch).collect();
        Rank::sort(&mut parts);
        let mut parts = parts.as_slice();
        for run in append_runs(world, parts, instances) {
            let key = &world.batches.get(run.batch).key;
            let in_run = parts.split_off(..run.instances.len()).unwrap_or_default();
            // Both sides cast, so that a lone plane does, and a shade round the lamp. But a solid's far side is hidden.
            let is_outside = |part: &Rank| map.is_outside(&world.parts[part.item as usize].bounds);
            let sides = if self.is_solid(key) && in_run.iter().all(is_outside) { Sides::Front } else { Sides::Both };
            let state = DrawState { writes: Writes::DepthOnly, sides, mirrored: key.mirrored != map.is_mirrored() };
            self.caster(&run, map.inverse_reach.is_some(), sizes, state);
        }
    }

    /// One run in the map of a lamp, or else of a sun.
    pub fn caster(&mut self, run: &Run, is_lamp: bool, sizes: bool, state: DrawState) {
        let discards = self.world.batches.get(run.batch).key.alpha_mode != AlphaMode::Opaque;
        self.push_depth(run, StreamId::Casters, DepthKey { is_lamp, sizes, discards, maps: 0 }, state);
    }

    /// Whether it is the whole of a closed shape, without holes.
    fn is_solid(&self, key: &BatchKey) -> bool {
        matches!(key.mesh, MeshHandle::Shape(shape) if shape != UnitShape::Plane)
            && key.alpha_mode == AlphaMode::Opaque
            && self.scene.geometry_at(key.mesh).is_some_and(|it| it.mesh().triangle_count() == key.triangles.len())
    }

    /// Adds to `scene_key` what the mesh and the material bring.
    fn shaded(&mut self, run: &Run, stream: StreamId, scene_key: ShaderKey, shading: Option<Shading>) -> WholeDraw {
        let (batch, mesh) = (&self.world.batches.get(run.batch).key, self.mesh_draw(run, stream, true));
        let vertices = self.scene.geometry_at(batch.mesh).map(|it| it.mesh());
        self.list.has_vertex_colors |= vertices.is_some_and(|it| !it.colors.is_empty());
        let program = ShaderKey {
            discards: scene_key.discards || batch.alpha_mode == AlphaMode::Mask,
            lighting: if batch.unlit { Lighting::Unlit } else { scene_key.lighting },
            shading: shading.unwrap_or(self.scene.material_at(batch.material).shading),
            maps: mesh.maps,
            tangents: vertices.is_some_and(|it| !it.tangents.is_empty()),
            ..scene_key
        };
        WholeDraw { program: program.trimmed(), state: self.state_of(run), mesh }
    }

    fn state_of(&self, run: &Run) -> DrawState {
        let key = &self.world.batches.get(run.batch).key;
        DrawState {
            writes: if key.alpha_mode == AlphaMode::Blend { Writes::BlendedColor } else { Writes::ColorAndDepth },
            sides: if self.scene.material_at(key.material).double_sided { Sides::Both } else { Sides::Front },
            mirrored: key.mirrored,
        }
    }

    /// With all of the material's maps, if it `reads_material`.
    fn mesh_draw(&mut self, run: &Run, stream: StreamId, reads_material: bool) -> MeshDraw {
        let key = &self.world.batches.get(run.batch).key;
        let material = reads_material.then(|| self.materials.binding(self.scene, key.material, &mut self.list.blocks));
        let (maps, instances) = (material.map_or(0, |material| material.maps), run.instances.clone());
        MeshDraw { mesh: key.mesh, triangles: key.triangles.clone(), material, maps, stream, instances }
    }

    /// A flat mesh cannot cover itself.
    fn is_flat(&self, draw: &WholeDraw) -> bool {
        self.scene.geometry_at(draw.mesh.mesh).is_some_and(|it| it.bounds().size().min_element() == 0.0)
    }

    /// Many a mesh is marked as blended for a few soft edges, or for none. Its solid parts get their depth first, or
    /// its far faces could be drawn over its near ones.
    fn push_solid_depth(&mut self, draw: &WholeDraw) {
        let material = self.scene.material_at(draw.mesh.material.and_then(|material| material.handle));
        if material.opacity >= SOLID_OPACITY && !self.is_flat(draw) {
            self.push_surface(WholeDraw {
                program: ShaderKey { lighting: Lighting::Unlit, solid_parts: true, ..draw.program }.trimmed(),
                state: DrawState { writes: Writes::DepthBehind, ..draw.state },
                mesh: draw.mesh.clone(),
            });
        }
    }

    /// What blends writes no depth, so its far side must be drawn before its near one, an instance at a time.
    fn push_blended(&mut self, draw: WholeDraw) {
        if draw.state.sides == Sides::Front || self.is_flat(&draw) {
            return self.push_surface(draw);
        }
        let (all, step) = (&draw.mesh.instances, draw.mesh.instances.len().div_ceil(PAIRS_OF_DRAWS));
        for start in all.clone().step_by(step) {
            for sides in [Sides::Back, Sides::Front] {
                let mesh = MeshDraw { instances: start..all.end.min(start + step), ..draw.mesh.clone() };
                self.push_surface(WholeDraw { state: DrawState { sides, ..draw.state }, mesh, ..draw });
            }
        }
    }

    fn push_surface(&mut self, WholeDraw { program, state, mesh }: WholeDraw) {
        self.push(ProgramKey::Surface(program), state, MeshDraw { maps: program.maps, ..mesh });
    }

    fn push_depth(&mut self, run: &Run, stream: StreamId, program: DepthKey, state: DrawState) {
        let mesh = self.mesh_draw(run, stream, program.discards);
        let program = program.with_maps(mesh.maps);
        self.push(ProgramKey::Depth(program), state, MeshDraw { maps: program.maps, ..mesh });
    }

    fn push(&mut self, program: ProgramKey, state: DrawState, mesh: MeshDraw) {
        for start in mesh.triangles.clone().step_by(MOST_TRIANGLES) {
            let triangles = start..mesh.triangles.end.min(start + MOST_TRIANGLES);
            let primitives = Primitives::Mesh(MeshDraw { triangles, ..mesh.clone() });
            self.list.draws.push(Draw { program, state, primitives });
        }
    }
}

//! Turns runs of instances into draw calls.

use super::instances::{Run, append_runs};
use super::materials::Materials;
use super::pass::{Draw, DrawState, MeshDraw, Primitives, Sides, Writes};
use super::stream::{Stream, StreamId};
use super::visible::Visible;
use crate::Scene;
use crate::blocks::{BlockList, Instance};
use crate::geometry::UnitShape;
use crate::lighting::shadows::MapView;
use crate::rank::Rank;
use crate::scene::{AlphaMode, MeshHandle, Shading};
use crate::shader::{Lighting, Purpose, SOLID_OPACITY, ShaderKey};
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
    pub blocks: &'a mut BlockList,
    pub draws: &'a mut Vec<Draw>,
}

/// A [`Draw`] of a mesh, before it is cut to size.
#[derive(Clone)]
struct WholeDraw {
    program: ShaderKey,
    state: DrawState,
    mesh: MeshDraw,
}

impl DrawWriter<'_> {
    /// The depth of the meshes that may hide much of themselves, so that only what shows is shaded.
    pub fn depth_prepass(&mut self, visible: &Visible) {
        let program = ShaderKey { purpose: Purpose::Depth, ..ShaderKey::default() };
        for run in &visible.occluders.runs {
            let state = DrawState { writes: Writes::DepthOnly, ..self.state_of(run) };
            let draw = self.draw(run.clone(), StreamId::Occluders, program, state);
            self.push(draw);
        }
    }

    /// The depth of all the opaque meshes, or of all the blended ones.
    pub fn depths(&mut self, visible: &Visible, of_blended: bool, has_clip_plane: bool) {
        let (runs, stream) = match of_blended {
            true => (visible.blended.runs.clone(), StreamId::Blended),
            false => (visible.opaque.runs(self.world).collect(), StreamId::Opaque),
        };
        for run in runs {
            let discards = has_clip_plane || self.world.batches.get(run.batch).key.alpha_mode == AlphaMode::Mask;
            let state = DrawState { writes: Writes::DepthOnly, ..self.state_of(&run) };
            let draw =
                self.draw(run, stream, ShaderKey { purpose: Purpose::Depth, discards, ..ShaderKey::default() }, state);
            self.push(draw);
        }
    }

    /// `bulbs` is the number of lights, if any has a bulb. `common` has the features that the whole picture shares. With a `shading`, every material takes that.
    pub fn picture(&mut self, visible: &Visible, bulbs: Option<usize>, common: ShaderKey, shading: Option<Shading>) {
        // Program by program, since a change of program is dear. Masks go last, as they have no early depth test.
        let turn = |program: ShaderKey| (program.discards, program.lighting == Lighting::Unlit, program);
        let mut by_program = Vec::<Vec<WholeDraw>>::new();
        for run in visible.opaque.runs(self.world) {
            let draw = self.shaded(run, StreamId::Opaque, common, shading);
            match by_program.binary_search_by_key(&turn(draw.program), |draws| turn(draws[0].program)) {
                Ok(at) => by_program[at].push(draw),
                Err(at) => by_program.insert(at, vec![draw]),
            }
        }
        by_program.into_iter().flatten().for_each(|draw| self.push(draw));
        if common.has_air() || self.scene.environment().sky.as_ref().is_some_and(|sky| sky.visible) {
            self.draws.push(Draw::cover(ShaderKey { purpose: Purpose::Background, ..common }, Writes::ColorAndDepth));
        }
        if let Some(lights) = bulbs {
            for (solid_parts, writes) in [(true, Writes::DepthOnly), (false, Writes::BlendedColor)] {
                self.draws.push(Draw::light_volumes(
                    ShaderKey { purpose: Purpose::Bulbs, solid_parts, ..common },
                    writes,
                    lights,
                ));
            }
        }
        let blended =
            visible.blended.runs.iter().map(|run| self.shaded(run.clone(), StreamId::Blended, common, shading));
        let blended = Vec::from_iter(blended);
        blended.iter().for_each(|draw| self.push_solid_depth(draw));
        blended.into_iter().for_each(|draw| self.push_blended(draw));
    }

    /// Draws the depth of these parts in a shadow map, and appends their instances.
    pub fn casters(&mut self, parts: &[u32], map: &MapView, instances: &mut Stream<Instance>) {
        let world = self.world;
        let by_batch = |&part: &u32| Rank::by_number(world.parts[part as usize].batch as usize, part as usize);
        let mut parts: Vec<_> = parts.iter().map(by_batch).collect();
        Rank::sort(&mut parts);
        let purpose = if map.inverse_reach.is_some() { Purpose::LampDepth } else { Purpose::Depth };
        let mut parts = parts.as_slice();
        for run in append_runs(world, parts, instances) {
            let key = &world.batches.get(run.batch).key;
            let in_run = parts.split_off(..run.instances.len()).unwrap_or_default();
            // Both sides cast, so that a lone plane does, and a shade round the lamp. But a solid's far side is hidden.
            let is_outside = |part: &Rank| map.is_outside(&world.parts[part.item as usize].bounds);
            let sides = if self.is_solid(key) && in_run.iter().all(is_outside) { Sides::Front } else { Sides::Both };
            let state = DrawState { writes: Writes::DepthOnly, sides, mirrored: key.mirrored != map.is_mirrored() };
            let program = ShaderKey {
                purpose,
                discards: key.alpha_mode != AlphaMode::Opaque,
                sizes: map.body.w > 0.0,
                ..ShaderKey::default()
            };
            let draw = self.draw(run, StreamId::Casters, program, state);
            self.push(draw);
        }
    }

    /// Whether it is the whole of a closed shape, without holes.
    fn is_solid(&self, key: &BatchKey) -> bool {
        matches!(key.mesh, MeshHandle::Shape(shape) if shape != UnitShape::Plane)
            && key.alpha_mode == AlphaMode::Opaque
            && self.scene.geometry_at(key.mesh).is_some_and(|it| it.mesh().triangle_count() == key.triangles.len())
    }

    fn shaded(&mut self, run: Run, stream: StreamId, common: ShaderKey, shading: Option<Shading>) -> WholeDraw {
        let (batch, state) = (self.world.batches.get(run.batch), self.state_of(&run));
        let program = ShaderKey {
            discards: common.discards || batch.key.alpha_mode == AlphaMode::Mask,
            lighting: if batch.key.unlit { Lighting::Unlit } else { common.lighting },
            shading: shading.unwrap_or(self.scene.material_at(batch.key.material).shading),
            tints: batch.has_tints(),
            ..common
        };
        self.draw(run, stream, program, state)
    }

    fn state_of(&self, run: &Run) -> DrawState {
        let key = &self.world.batches.get(run.batch).key;
        DrawState {
            writes: if key.alpha_mode == AlphaMode::Blend { Writes::BlendedColor } else { Writes::ColorAndDepth },
            sides: if self.scene.material_at(key.material).double_sided { Sides::Both } else { Sides::Front },
            mirrored: key.mirrored,
        }
    }

    /// Adds to `program` what the mesh and the material bring.
    fn draw(&mut self, run: Run, stream: StreamId, program: ShaderKey, state: DrawState) -> WholeDraw {
        let key = &self.world.batches.get(run.batch).key;
        let material = program.reads_material().then(|| self.materials.binding(self.scene, key.material, self.blocks));
        let mesh = self.scene.geometry_at(key.mesh).map(|it| it.mesh());
        let (vertex_colors, tangents) =
            mesh.map(|it| (!it.colors.is_empty(), !it.tangents.is_empty())).unwrap_or_default();
        let program =
            ShaderKey { maps: material.map_or(0, |material| material.maps), vertex_colors, tangents, ..program };
        let mesh =
            MeshDraw { mesh: key.mesh, triangles: key.triangles.clone(), material, stream, instances: run.instances };
        WholeDraw { program: program.trimmed(), state, mesh }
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
            self.push(WholeDraw {
                program: ShaderKey { lighting: Lighting::Unlit, solid_parts: true, ..draw.program }.trimmed(),
                state: DrawState { writes: Writes::DepthOnly, ..draw.state },
                mesh: draw.mesh.clone(),
            });
        }
    }

    /// What blends writes no depth, so its far side must be drawn before its near one, an instance at a time.
    fn push_blended(&mut self, draw: WholeDraw) {
        if draw.state.sides == Sides::Front || self.is_flat(&draw) {
            return self.push(draw);
        }
        let (all, step) = (&draw.mesh.instances, draw.mesh.instances.len().div_ceil(PAIRS_OF_DRAWS));
        for start in all.clone().step_by(step) {
            for sides in [Sides::Back, Sides::Front] {
                let mesh = MeshDraw { instances: start..all.end.min(start + step), ..draw.mesh.clone() };
                self.push(WholeDraw { state: DrawState { sides, ..draw.state }, mesh, ..draw });
            }
        }
    }

    fn push(&mut self, WholeDraw { program, state, mesh }: WholeDraw) {
        for start in mesh.triangles.clone().step_by(MOST_TRIANGLES) {
            let triangles = start..mesh.triangles.end.min(start + MOST_TRIANGLES);
            self.draws.push(Draw {
                program,
                state,
                primitives: Primitives::Mesh(MeshDraw { triangles, ..mesh.clone() }),
            });
        }
    }
}

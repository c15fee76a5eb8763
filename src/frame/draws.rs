//! Turns runs of instances into draw calls.

use super::instances::{Run, append_runs};
use super::materials::Materials;
use super::pass::{Draw, DrawState, Primitives, Sides};
use super::stream::{Stream, StreamId};
use super::visible::Visible;
use crate::Scene;
use crate::blocks::{BlockList, Instance};
use crate::rank::Rank;
use crate::scene::AlphaMode;
use crate::shader::{Lighting, Purpose, ShaderKey};
use crate::world::World;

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

impl DrawWriter<'_> {
    /// `common` has the features that the whole picture shares.
    pub fn picture(&mut self, visible: &Visible, common: ShaderKey) {
        // Program by program, since a change of program is dear. Masks go last, as they have no early depth test.
        let turn = |program: ShaderKey| (program.discards, program.lighting == Lighting::Unlit, program);
        let mut by_program = Vec::<Vec<Draw>>::new();
        for run in visible.opaque.runs() {
            let draw = self.shaded(run, StreamId::Opaque, common);
            match by_program.binary_search_by_key(&turn(draw.program), |draws| turn(draws[0].program)) {
                Ok(at) => by_program[at].push(draw),
                Err(at) => by_program.insert(at, vec![draw]),
            }
        }
        by_program.into_iter().flatten().for_each(|draw| self.push(draw));
        for run in &visible.blended_runs {
            let draw = self.shaded(run.clone(), StreamId::Blended, common);
            self.push_blended(draw);
        }
    }

    /// Draws the depth of these parts, and appends their instances.
    pub fn casters(&mut self, parts: &[u32], purpose: Purpose, instances: &mut Stream<Instance>) {
        let by_batch = |&part: &u32| Rank::by_number(self.world.parts[part as usize].batch as usize, part as usize);
        let mut parts: Vec<_> = parts.iter().map(by_batch).collect();
        Rank::sort(&mut parts);
        // Both sides cast, so that a lone plane does, and the side of a wall that faces the light is the one kept.
        let state = DrawState { blends: false, sides: Sides::Both, mirrored: false };
        for run in append_runs(self.world, &parts, instances) {
            let discards = self.world.batches.get(run.batch).key.alpha_mode != AlphaMode::Opaque;
            let draw =
                self.draw(run, StreamId::Casters, ShaderKey { purpose, discards, ..ShaderKey::default() }, state);
            self.push(draw);
        }
    }

    fn shaded(&mut self, run: Run, stream: StreamId, common: ShaderKey) -> Draw {
        let batch = self.world.batches.get(run.batch);
        let program = ShaderKey {
            discards: common.discards || batch.key.alpha_mode == AlphaMode::Mask,
            lighting: if batch.key.unlit { Lighting::Unlit } else { common.lighting },
            tints: batch.has_tints(),
            ..common
        };
        let sides = if self.scene.material_at(batch.key.material).double_sided { Sides::Both } else { Sides::Front };
        let state = DrawState { blends: batch.key.alpha_mode == AlphaMode::Blend, sides, mirrored: batch.key.mirrored };
        self.draw(run, stream, program, state)
    }

    /// Adds to `program` what the mesh and the material bring.
    fn draw(&mut self, run: Run, stream: StreamId, program: ShaderKey, state: DrawState) -> Draw {
        let key = &self.world.batches.get(run.batch).key;
        let material = program.reads_material().then(|| self.materials.binding(self.scene, key.material, self.blocks));
        let vertex_colors = self.scene.geometry_at(key.mesh).is_some_and(|it| !it.mesh().colors.is_empty());
        let program = ShaderKey { maps: material.map_or(0, |material| material.maps), vertex_colors, ..program };
        let primitives = Primitives::Mesh { mesh: key.mesh, triangles: key.triangles.clone(), material };
        Draw { program: program.trimmed(), state, stream, items: run.instances, primitives }
    }

    /// What blends writes no depth, so its far side must be drawn before its near one, an instance at a time.
    fn push_blended(&mut self, draw: Draw) {
        let Primitives::Mesh { mesh, .. } = draw.primitives else { return };
        let is_flat = self.scene.geometry_at(mesh).is_some_and(|it| it.bounds().size().min_element() == 0.0);
        if draw.state.sides == Sides::Front || is_flat {
            return self.push(draw);
        }
        let step = draw.items.len().div_ceil(PAIRS_OF_DRAWS);
        for start in draw.items.clone().step_by(step) {
            for sides in [Sides::Back, Sides::Front] {
                let items = start..draw.items.end.min(start + step);
                self.push(Draw { state: DrawState { sides, ..draw.state }, items, ..draw.clone() });
            }
        }
    }

    fn push(&mut self, draw: Draw) {
        let Primitives::Mesh { mesh, ref triangles, material } = draw.primitives else { return };
        for start in triangles.clone().step_by(MOST_TRIANGLES) {
            let triangles = start..triangles.end.min(start + MOST_TRIANGLES);
            self.draws.push(Draw { primitives: Primitives::Mesh { mesh, triangles, material }, ..draw.clone() });
        }
    }
}

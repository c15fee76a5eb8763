//! Turns what is visible, and the stale shadow maps, into draw calls and their blocks.

use super::batches::{Batch, Batches, Instance};
use super::visible::{self, Run};
use super::{Draw, ShadowPass, Sides, uniforms};
use crate::blocks::{BlockList, BlockRange};
use crate::scene::AlphaMode;
use crate::shader::{Lighting, Purpose, ShaderKey};
use crate::shadow::Shadows;

/// For one run of blended instances that show both sides. Past this, neighbours in depth share a pair.
const PAIRS_OF_DRAWS: usize = 256;

#[derive(Default)]
pub(super) struct Draws {
    pub picture: Vec<Draw>,
    pub shadow_passes: Vec<ShadowPass>,
    pub shadow_draws: Vec<Draw>,
    pub shadow_instances: Vec<Instance>,
    /// Where each batch's block lies in this frame, once it is needed.
    batch_blocks: Vec<Option<BlockRange>>,
}

impl Draws {
    /// `common` has the features that the whole picture shares. The stale maps are taken out of `shadows`.
    pub fn rebuild(
        &mut self,
        batches: &Batches,
        runs: &[Run],
        common: ShaderKey,
        shadows: &mut Shadows,
        blocks: &mut BlockList,
    ) {
        self.batch_blocks.clear();
        self.batch_blocks.resize(batches.batches.len(), None);
        self.plan_shadows(batches, shadows, blocks);
        self.picture.clear();
        for run in runs {
            let draw = self.draw(batches, run.clone(), blocks, &|batch| ShaderKey {
                discards: common.discards || batch.material.alpha_mode == AlphaMode::Mask,
                lighting: if batch.material.unlit { Lighting::Unlit } else { common.lighting },
                maps: batch.key.maps,
                vertex_colors: batch.key.vertex_colors,
                ..common
            });
            self.show(&batches.batches[draw.batch], draw);
        }
    }

    /// What blends writes no depth, so its far side must be drawn before its near one, an instance at a time.
    fn show(&mut self, batch: &Batch, draw: Draw) {
        if !batch.material.double_sided {
            return self.picture.push(Draw { sides: Sides::Front, ..draw });
        }
        if batch.material.alpha_mode != AlphaMode::Blend || batch.is_flat {
            return self.picture.push(draw);
        }
        let step = draw.instances.len().div_ceil(PAIRS_OF_DRAWS);
        for start in draw.instances.clone().step_by(step) {
            let instances = start..draw.instances.end.min(start + step);
            for sides in [Sides::Back, Sides::Front] {
                self.picture.push(Draw { sides, instances: instances.clone(), ..draw });
            }
        }
    }

    pub fn triangles(&self, batches: &Batches) -> usize {
        let of = |draw: &Draw| batches.batches[draw.batch].triangles.len().saturating_mul(draw.instances.len());
        self.picture.iter().map(of).fold(0, usize::saturating_add)
    }

    fn plan_shadows(&mut self, batches: &Batches, shadows: &mut Shadows, blocks: &mut BlockList) {
        self.shadow_passes.clear();
        self.shadow_draws.clear();
        self.shadow_instances.clear();
        let (mut keys, mut runs) = (Vec::new(), Vec::new());
        for map in std::mem::take(&mut shadows.stale) {
            let places = shadows.casters[map.casters].iter().map(|&place| place as usize);
            keys.clear();
            keys.extend(places.map(|place| visible::sort_key(batches.placed[place].batch.into(), place)));
            visible::append_sorted(&mut keys, batches, &mut self.shadow_instances, &mut runs);
            let first = self.shadow_draws.len();
            for run in runs.drain(..) {
                let draw = self.draw(batches, run, blocks, &|batch| ShaderKey {
                    purpose: if map.view.over_reach > 0.0 { Purpose::LampDepth } else { Purpose::SunDepth },
                    discards: batch.material.alpha_mode != AlphaMode::Opaque,
                    ..batch.key
                });
                self.shadow_draws.push(draw);
            }
            let camera = blocks.push(&uniforms::map_block(&map.view));
            self.shadow_passes.push(ShadowPass { tile: map.tile, camera, draws: first..self.shadow_draws.len() });
        }
        shadows.casters.clear();
    }

    fn draw(&mut self, batches: &Batches, run: Run, blocks: &mut BlockList, key: &dyn Fn(&Batch) -> ShaderKey) -> Draw {
        let number = run.batch as usize;
        let batch = &batches.batches[number];
        let block = *self.batch_blocks[number].get_or_insert_with(|| blocks.push(&batch.block));
        Draw { batch: number, key: key(batch).trimmed(), sides: Sides::Both, block, instances: run.instances }
    }
}

//! Compiles each program once, when it is first needed.

use super::exact_mixes::ExactMixes;
use crate::blocks::{Block, Sampler};
use crate::gl::{Gl, Program, compile_in_background};
use crate::shader::{Chunks, Lighting, Mix, Quirks, ShaderKey, ShaderSource};
use crate::{Material, Result};
use rustc_hash::FxHashMap;

struct Requested {
    program: Program,
    /// Whether it was waited for, and its blocks and samplers are bound.
    is_ready: bool,
}

pub(super) struct Programs {
    gl: Gl,
    chunks: Chunks,
    quirks: Quirks,
    compiles_in_background: bool,
    by_key: FxHashMap<ShaderKey, Requested>,
    mixes: ExactMixes,
    /// The mix whose programs may draw this frame.
    mix: Option<Mix>,
}

impl Programs {
    pub fn new(gl: &Gl, chunks: &Chunks, quirks: Quirks) -> Self {
        let (compiles_in_background, (by_key, mixes, mix)) = (compile_in_background(gl), Default::default());
        Self { gl: gl.clone(), chunks: chunks.clone(), quirks, compiles_in_background, by_key, mixes, mix }
    }

    /// None yet, for the same driver and other chunks.
    pub fn with_chunks(&self, chunks: &Chunks) -> Self {
        Self::new(&self.gl, chunks, self.quirks)
    }

    pub fn source(&self, key: ShaderKey) -> ShaderSource {
        self.quirks.program_for(key).source_for(&self.chunks, self.quirks)
    }

    /// `mix` is that of the frame's lights, if they are few.
    pub fn start_frame(&mut self, mix: Option<Mix>) {
        let dropped;
        (self.mix, dropped) = self.mixes.note(mix, if mix.is_some() { js_sys::Date::now() } else { 0.0 });
        if dropped.is_some() {
            self.by_key.retain(|key, _| key.mix != dropped);
        }
    }

    /// Has the driver start on a program, if it has not yet. Returns whether it is ready to draw.
    pub fn request(&mut self, key: ShaderKey) -> Result<bool> {
        if self.mix.is_some() && key.mix.is_none() && key.lighting == Lighting::Few {
            self.request(ShaderKey { mix: self.mix, ..key })?;
        }
        let key = self.quirks.program_for(key);
        if let Some(requested) = self.by_key.get(&key) {
            return Ok(requested.is_ready);
        }
        let ShaderSource { vertex, fragment } = self.source(key);
        self.by_key.insert(key, Requested { program: Program::new(&self.gl, &vertex, &fragment)?, is_ready: false });
        Ok(false)
    }

    /// Makes a program that was requested the one that draws, and waits for it if need be. One for the exact mix of
    /// the lights takes its place, once that needs no wait or the driver can compile in no other way.
    pub fn activate(&mut self, key: ShaderKey) -> Result<()> {
        let exact = ShaderKey { mix: self.mix, ..key };
        let can_draw = |it: &Requested| it.is_ready || !self.compiles_in_background || it.program.is_complete();
        let takes_over = self.mix.is_some() && self.by_key.get(&exact).is_some_and(can_draw);
        let key = if takes_over { exact } else { self.quirks.program_for(key) };
        let Some(Requested { program, is_ready }) = self.by_key.get_mut(&key) else { return Ok(()) };
        if !*is_ready {
            program.check().map_err(|log| self.chunks.explain(log.cause()))?;
        }
        program.activate();
        if !std::mem::replace(is_ready, true) {
            Block::ALL.into_iter().for_each(|block| program.bind_block(block.name(), block as u32));
            Sampler::ALL.into_iter().for_each(|sampler| program.bind_sampler(sampler.name(), sampler.unit()));
            for (unit, slot) in Material::MAPS.iter().enumerate() {
                program.bind_sampler(slot.name, unit as u32);
            }
        }
        Ok(())
    }
}

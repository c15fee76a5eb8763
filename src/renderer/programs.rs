//! Compiles each program once, when it is first needed.

use crate::blocks::{Block, Sampler};
use crate::gl::{Gl, Program};
use crate::shader::{Chunks, Quirks, ShaderKey, ShaderSource};
use crate::{Material, Result};
use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry;

struct Requested {
    program: Program,
    /// Whether it was waited for, and its blocks and samplers are bound.
    is_ready: bool,
}

pub(super) struct Programs {
    gl: Gl,
    chunks: Chunks,
    quirks: Quirks,
    by_key: FxHashMap<ShaderKey, Requested>,
}

impl Programs {
    pub fn new(gl: &Gl, chunks: &Chunks, quirks: Quirks) -> Self {
        Self { gl: gl.clone(), chunks: chunks.clone(), quirks, by_key: FxHashMap::default() }
    }

    /// None yet, for the same driver and other chunks.
    pub fn with_chunks(&self, chunks: &Chunks) -> Self {
        Self::new(&self.gl, chunks, self.quirks)
    }

    pub fn source(&self, key: ShaderKey) -> ShaderSource {
        key.source_for(&self.chunks, self.quirks)
    }

    /// Has the driver start on a program, if it has not yet. Returns whether it is ready to draw.
    pub fn request(&mut self, key: ShaderKey) -> Result<bool> {
        if let Entry::Occupied(entry) = self.by_key.entry(key) {
            return Ok(entry.get().is_ready);
        }
        let ShaderSource { vertex, fragment } = self.source(key);
        self.by_key.insert(key, Requested { program: Program::new(&self.gl, &vertex, &fragment)?, is_ready: false });
        Ok(false)
    }

    /// Makes a program that was requested the one that draws, and waits for it if need be.
    pub fn activate(&mut self, key: ShaderKey) -> Result<()> {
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

//! Compiles each program once, when it is first needed.

use crate::blocks::{Block, Sampler};
use crate::gl::{Gl, Program};
use crate::scene::Table;
use crate::shader::{Chunks, ShaderKey};
use crate::{Material, Result};
use std::cell::Cell;

pub(super) struct Programs {
    gl: Gl,
    chunks: Chunks,
    /// Each with whether its blocks and samplers are bound yet.
    programs: Table<ShaderKey, (Program, Cell<bool>)>,
}

impl Programs {
    pub fn new(gl: &Gl, chunks: &Chunks) -> Self {
        Self { gl: gl.clone(), chunks: chunks.clone(), programs: Table::default() }
    }

    /// Has the driver start on a program, if it has not yet.
    pub fn request(&mut self, key: ShaderKey) -> Result<()> {
        if self.programs.get(&key).is_none() {
            let source = key.source(&self.chunks);
            self.programs.insert(key, (Program::new(&self.gl, &source.vertex, &source.fragment)?, Cell::new(false)));
        }
        Ok(())
    }

    /// Makes a program the one that draws, and waits for it if need be.
    pub fn activate(&mut self, key: ShaderKey) -> Result<()> {
        self.request(key)?;
        let Some((program, bound)) = self.programs.get(&key) else { return Ok(()) };
        if !bound.get() {
            program.check().map_err(|log| self.chunks.explain(log.cause()))?;
        }
        program.activate();
        if !bound.replace(true) {
            Block::ALL.into_iter().for_each(|block| program.bind_block(block.name(), block as u32));
            Sampler::ALL.into_iter().for_each(|sampler| program.bind_sampler(sampler.name(), sampler.unit()));
            (0..).zip(&Material::MAPS).for_each(|(unit, slot)| program.bind_sampler(slot.name, unit));
        }
        Ok(())
    }
}

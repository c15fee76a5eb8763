//! Compiles each program once, when it is first needed.

use super::tailorings::Tailorings;
use crate::blocks::{Block, PASS_BLOCK_BINDING, PASS_BLOCK_NAME, Sampler};
use crate::frame::ProgramKey;
use crate::gl::{Gl, Program, compile_in_background};
use crate::shader::{Chunks, Options, Quirks, ShaderSource, Tailoring};
use crate::{Material, Result};
use rustc_hash::FxHashMap;
use std::rc::{Rc, Weak};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

/// Milliseconds between two looks at a program that the driver is compiling.
const POLL_EVERY: u32 = 4;

struct Requested {
    program: Rc<Program>,
    /// Whether it was waited for, and its blocks and samplers are bound.
    is_ready: bool,
}

pub(super) struct Programs {
    gl: Gl,
    chunks: Chunks,
    quirks: Quirks,
    pub compile_in_background: bool,
    by_key: FxHashMap<ProgramKey, Requested>,
    tailorings: Tailorings,
    /// The one whose programs may draw this frame.
    tailoring: Option<Tailoring>,
}

impl Programs {
    pub fn new(gl: &Gl, chunks: &Chunks, quirks: Quirks) -> Self {
        let (compile_in_background, (by_key, tailorings, tailoring)) = (compile_in_background(gl), Default::default());
        Self { gl: gl.clone(), chunks: chunks.clone(), quirks, compile_in_background, by_key, tailorings, tailoring }
    }

    /// None yet, for the same driver and other chunks.
    pub fn with_chunks(&self, chunks: &Chunks) -> Self {
        Self::new(&self.gl, chunks, self.quirks)
    }

    pub fn options(&self) -> Options<'_> {
        Options { chunks: &self.chunks, quirks: self.quirks }
    }

    pub fn source(&self, key: ProgramKey) -> ShaderSource {
        key.recipe().shaders(self.options())
    }

    pub fn start_frame(&mut self, tailoring: Tailoring) {
        let dropped;
        (self.tailoring, dropped) = self.tailorings.note(tailoring, js_sys::Date::now());
        // There are thousands of mixes, and only a few sets of features.
        if let Some(Tailoring { mix: mix @ Some(_), .. }) = dropped {
            self.by_key.retain(|key, _| key.lit_surface().is_none_or(|key| key.mix != mix));
        }
    }

    /// The program that should take this one's place in this frame.
    fn tailored(&self, key: ProgramKey) -> Option<ProgramKey> {
        self.tailoring?.fit(key.lit_surface()?, self.quirks, self.compile_in_background).map(ProgramKey::Surface)
    }

    /// Has the driver start on a program, if it has not yet. Returns whether it is ready to draw.
    pub fn request(&mut self, key: ProgramKey) -> Result<bool> {
        if let Some(requested) = self.by_key.get(&key) {
            return Ok(requested.is_ready);
        }
        let ShaderSource { vertex, fragment } = self.source(key);
        let program = Rc::new(Program::new(&self.gl, &vertex, &fragment)?);
        self.by_key.insert(key, Requested { program, is_ready: false });
        Ok(false)
    }

    /// The same, and for its tailored form too.
    pub fn request_for_frame(&mut self, key: ProgramKey) -> Result<bool> {
        if let Some(tailored) = self.tailored(key) {
            self.request(tailored)?;
        }
        self.request(key)
    }

    /// Whether a frame could draw with it and not wait.
    pub fn is_finished(&self, key: ProgramKey) -> bool {
        self.by_key.get(&key).is_some_and(|it| it.is_ready || self.compile_in_background && it.program.is_complete())
    }

    /// Resolves when the driver has finished all of these, which must have been requested. It keeps none of them alive.
    pub fn finished(&self, keys: &[ProgramKey]) -> impl Future<Output = ()> + use<> {
        let unready = keys.iter().filter_map(|key| self.by_key.get(key)).filter(|requested| !requested.is_ready);
        let programs: Vec<Weak<Program>> = unready.map(|requested| Rc::downgrade(&requested.program)).collect();
        let can_poll = self.compile_in_background;
        async move {
            for program in programs {
                while can_poll && program.upgrade().is_some_and(|program| !program.is_complete()) {
                    sleep(POLL_EVERY).await;
                }
                // Any other driver is waited for here. The frame that draws with it reports a failure.
                program.upgrade().inspect(|program| drop(program.check()));
            }
        }
    }

    /// Makes a program that was requested the one that draws, and waits for it if need be. Its tailored form takes its
    /// place, once that needs no wait or the driver can compile in no other way.
    pub fn activate(&mut self, key: ProgramKey) -> Result<()> {
        let can_draw = |&tailored: &ProgramKey| !self.compile_in_background || self.is_finished(tailored);
        self.activate_exactly(self.tailored(key).filter(can_draw).unwrap_or(key))
    }

    pub fn activate_exactly(&mut self, key: ProgramKey) -> Result<()> {
        let Some(Requested { program, is_ready }) = self.by_key.get_mut(&key) else { return Ok(()) };
        if !*is_ready {
            program.check().map_err(|log| self.chunks.explain(log.cause()))?;
        }
        program.activate();
        if !std::mem::replace(is_ready, true) {
            Block::ALL.into_iter().for_each(|block| program.bind_block(block.name(), block as u32));
            program.bind_block(PASS_BLOCK_NAME, PASS_BLOCK_BINDING);
            Sampler::ALL.into_iter().for_each(|sampler| program.bind_sampler(sampler.name(), sampler.unit()));
            for (unit, slot) in Material::MAPS.iter().enumerate() {
                program.bind_sampler(slot.name, unit as u32);
            }
        }
        Ok(())
    }
}

/// Unlike an animation frame, a timer also fires in a hidden tab and in a worker.
async fn sleep(milliseconds: u32) {
    #[wasm_bindgen]
    extern "C" {
        #[wasm_bindgen(js_name = setTimeout)]
        fn set_timeout(callback: &js_sys::Function, milliseconds: u32);
    }
    let _ = JsFuture::from(js_sys::Promise::new(&mut |resolve, _| set_timeout(&resolve, milliseconds))).await;
}

//! Gathers the parts that one instanced call can draw.

use crate::scene::{AlphaMode, Handle, MeshHandle};
use rustc_hash::FxHashMap;
use slab::Slab;
use std::ops::Range;

/// What the parts of a batch have in common.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct BatchKey {
    pub mesh: MeshHandle,
    pub triangles: Range<usize>,
    /// `None` for the default one.
    pub material: Option<Handle>,
    /// The material's, as is `unlit`: these two decide where in a frame it is drawn.
    pub alpha_mode: AlphaMode,
    pub unlit: bool,
    /// Whether its parts are turned inside out, so that front faces run clockwise.
    pub mirrored: bool,
}

impl BatchKey {
    /// A solid material's shadow is its mesh's; only one with holes has a say in it.
    pub(super) fn casts_like(&self, other: &Self) -> bool {
        let holes = |key: &Self| key.material.filter(|_| key.alpha_mode != AlphaMode::Opaque);
        (self.mesh, &self.triangles, holes(self)) == (other.mesh, &other.triangles, holes(other))
    }
}

pub(crate) struct Batch {
    pub key: BatchKey,
    parts: usize,
}

/// By number. A batch lasts for as long as it has a part.
#[derive(Default)]
pub(crate) struct Batches {
    batches: Slab<Batch>,
    numbers: FxHashMap<BatchKey, u32>,
}

impl Batches {
    pub fn get(&self, number: u32) -> &Batch {
        &self.batches[number as usize]
    }

    pub fn numbers(&self) -> impl Iterator<Item = u32> {
        self.batches.iter().map(|(number, _)| number as u32)
    }

    /// Notes one more part in the batch with this key, and gives its number.
    pub(super) fn join(&mut self, key: BatchKey) -> u32 {
        let new = |key: &BatchKey| self.batches.insert(Batch { key: key.clone(), parts: 0 }) as u32;
        let number = *self.numbers.entry(key).or_insert_with_key(new);
        self.batches[number as usize].parts += 1;
        number
    }

    pub(super) fn leave(&mut self, number: u32) {
        let batch = &mut self.batches[number as usize];
        batch.parts -= 1;
        if batch.parts == 0 {
            self.numbers.remove(&self.batches.remove(number as usize).key);
        }
    }
}

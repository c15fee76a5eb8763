//! The bytes of the light buffer.

use crate::blocks::{LIGHTS_PER_ROW, LightProps, MAX_LIGHTS};

/// A light that asks for a shadow.
#[derive(Clone, Copy)]
pub(crate) struct ShadowRequest {
    /// The same from frame to frame, so that the light keeps its maps.
    pub id: u64,
    /// Its place in the buffer.
    pub index: usize,
}

/// What has changed in the buffer since it was last asked.
#[derive(Default)]
pub(crate) struct LightChanges {
    /// Any byte.
    pub bytes: bool,
    /// The places of the lights that shine somewhere else, as one with a new colour does not.
    pub moved: Vec<u16>,
    /// Whether `moved` tells only a part: many lights moved, or one came, went or changed its type.
    pub reshuffled: bool,
    /// Which lights ask for a shadow.
    pub requests: bool,
}

impl LightChanges {
    /// Past this many, one would nearly always have left its bricks.
    const MOST_MOVED: usize = 8;

    /// Whether any light shines somewhere else.
    pub fn reach(&self) -> bool {
        self.reshuffled || !self.moved.is_empty()
    }
}

#[derive(Default)]
pub(crate) struct LightBuffer {
    /// The lights, then zeros: a block must be bound whole, and a texture copied in whole rows.
    padded: Vec<LightProps>,
    count: usize,
    /// Whether a list was ever finished. Even an empty one must be uploaded once.
    is_filled: bool,
    /// In the order of the buffer.
    requests: Vec<ShadowRequest>,
    pub changes: LightChanges,
}

impl LightBuffer {
    pub fn lights(&self) -> &[LightProps] {
        &self.padded[..self.count]
    }

    /// What is uploaded.
    pub fn padded(&self) -> &[LightProps] {
        &self.padded
    }

    pub fn requests(&self) -> &[ShadowRequest] {
        &self.requests
    }

    /// Starts on a new list of lights: [`LightBuffer::set`] each in turn, and then [`LightBuffer::finish`].
    pub fn restart(&mut self, at_most: usize) {
        self.padded.resize(self.padded.len().max(at_most), LightProps::default());
        self.changes.requests |= !self.requests.is_empty();
        self.requests.clear();
    }

    /// Ends a new list at this many lights.
    pub fn finish(&mut self, count: usize) {
        let length =
            if count > LIGHTS_PER_ROW { count.next_multiple_of(LIGHTS_PER_ROW) } else { count.max(MAX_LIGHTS) };
        let is_first = !std::mem::replace(&mut self.is_filled, true);
        if count != self.count || is_first {
            (self.changes.bytes, self.changes.reshuffled) = (true, true);
            self.padded.truncate(count);
        }
        self.padded.resize(length, LightProps::default());
        self.count = count;
    }

    /// Replaces a light. One that asks for a shadow gives its id, and keeps the place that it had in the atlas.
    #[inline]
    pub fn set(&mut self, index: usize, mut light: LightProps, shadow_id: Option<u64>) {
        let old = &mut self.padded[index];
        if shadow_id.is_some() {
            (light.shadow_slot, light.shadow_near) = (old.shadow_slot, old.shadow_near);
        }
        // Once both are known to have changed, as in most animation, nothing more is compared.
        self.changes.bytes = self.changes.bytes || light != *old;
        if !self.changes.reshuffled && !reaches_alike(&light, old) {
            self.changes.moved.push(index as u16);
            self.changes.reshuffled = light.kind != old.kind || self.changes.moved.len() > LightChanges::MOST_MOVED;
        }
        *old = light;
        if shadow_id.is_some() || !self.requests.is_empty() {
            self.set_request(index, shadow_id);
        }
    }

    fn set_request(&mut self, index: usize, id: Option<u64>) {
        match (self.requests.binary_search_by_key(&index, |request| request.index), id) {
            (Err(at), Some(id)) => self.requests.insert(at, ShadowRequest { id, index }),
            (Ok(at), None) => drop(self.requests.remove(at)),
            _ => return,
        }
        self.changes.requests = true;
    }

    /// Tells a light where its shadow maps lie.
    pub(super) fn set_shadow(&mut self, index: usize, slot: i32, near: f32) {
        let light = &mut self.padded[index];
        self.changes.bytes |= (light.shadow_slot, light.shadow_near) != (slot, near);
        (light.shadow_slot, light.shadow_near) = (slot, near);
    }
}

fn reaches_alike(a: &LightProps, b: &LightProps) -> bool {
    let reach = |it: &LightProps| {
        (it.kind, it.position, it.inverse_range, it.half_length, it.normed_cone_direction, it.outer_cutoff)
    };
    reach(a) == reach(b)
}

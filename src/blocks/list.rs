use bytemuck::Pod;

/// Where a block lies in a [`BlockList`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BlockRange {
    /// Bytes from the start of the list.
    pub offset: usize,
    /// Its bytes.
    pub size: usize,
}

/// One frame's blocks, end to end, each aligned so that it can be bound as a range.
#[derive(Debug)]
pub struct BlockList {
    bytes: Vec<u8>,
    alignment: usize,
}

impl BlockList {
    /// An empty list. `alignment` is the driver's `UNIFORM_BUFFER_OFFSET_ALIGNMENT`.
    pub fn new(alignment: usize) -> Self {
        Self { bytes: Vec::new(), alignment: alignment.max(1) }
    }

    /// Adds a block.
    pub fn push(&mut self, block: &impl Pod) -> BlockRange {
        self.push_bytes(bytemuck::bytes_of(block))
    }

    fn push_bytes(&mut self, block: &[u8]) -> BlockRange {
        let offset = self.bytes.len();
        self.bytes.extend_from_slice(block);
        self.bytes.resize(self.bytes.len().next_multiple_of(self.alignment), 0);
        BlockRange { offset, size: block.len() }
    }

    /// Empties it for the next frame, and keeps its memory.
    pub fn clear(&mut self) {
        self.bytes.clear();
    }

    /// All blocks. The length is a multiple of the alignment.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}

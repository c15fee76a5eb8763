use super::{Buffer, Gl, limit};
use crate::Result;
use crate::blocks::{BlockList, BlockRange};

/// Frames whose blocks the GPU may still be reading.
const FRAMES: usize = 3;

/// One uniform buffer for blocks that last a frame. Each frame writes the next third, by one upload.
///
/// ```text
/// | frame 0 . . . . | frame 1 . . . . | frame 2 . . . . |
/// ```
///
/// It never wraps within a frame, which would overwrite ranges that are still bound: it grows.
pub struct Ring {
    buffer: Buffer,
    alignment: usize,
    frame: usize,
}

impl Ring {
    /// An empty ring.
    pub fn new(gl: &Gl) -> Result<Self> {
        let alignment = limit(gl, Gl::UNIFORM_BUFFER_OFFSET_ALIGNMENT, 256) as usize;
        Ok(Self { buffer: Buffer::uniform(gl)?, alignment, frame: 0 })
    }

    /// What the driver asks of a range's offset, for [`BlockList::new`].
    pub fn alignment(&self) -> usize {
        self.alignment
    }

    /// Starts a frame, and sends all its blocks.
    pub fn upload(&mut self, blocks: &BlockList) -> Result<()> {
        let bytes = blocks.bytes();
        if bytes.len() > self.buffer.size() / FRAMES {
            self.buffer.allocate(FRAMES * (2 * bytes.len()).next_multiple_of(self.alignment));
        }
        self.frame = (self.frame + 1) % FRAMES;
        self.buffer.update(self.start(), bytes)
    }

    /// Gives one of this frame's blocks to a binding point.
    pub fn bind(&self, binding: u32, block: BlockRange) {
        self.buffer.bind_range(binding, self.start() + block.offset, block.size);
    }

    fn start(&self) -> usize {
        self.frame * (self.buffer.size() / FRAMES)
    }
}

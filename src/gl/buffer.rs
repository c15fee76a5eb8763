use super::{Gl, Owned};
use crate::{Error, Result};
use std::ops::Range;
use web_sys::WebGlBuffer;

/// A GL buffer that knows its size.
pub struct Buffer {
    buffer: Owned<WebGlBuffer>,
    target: u32,
    usage: u32,
    size: usize,
}

impl Buffer {
    /// An empty uniform buffer.
    pub fn uniform(gl: &Gl) -> Result<Self> {
        Self::new(gl, Gl::UNIFORM_BUFFER, Gl::DYNAMIC_DRAW)
    }

    /// An empty buffer that is filled through `target`, such as `ARRAY_BUFFER`, with a hint such as `STATIC_DRAW`.
    pub fn new(gl: &Gl, target: u32, usage: u32) -> Result<Self> {
        Ok(Self { buffer: Owned::new(gl, gl.create_buffer())?, target, usage, size: 0 })
    }

    /// Its bytes.
    pub fn size(&self) -> usize {
        self.size
    }

    /// Replaces all of it, by one `bufferData` call.
    pub fn upload(&mut self, bytes: &[u8]) {
        self.bind(self.target).buffer_data_with_u8_array(self.target, bytes, self.usage);
        self.size = bytes.len();
    }

    /// Replaces all of it with `size` zeros.
    pub fn allocate(&mut self, size: usize) {
        self.bind(self.target).buffer_data_with_i32(self.target, size as i32, self.usage);
        self.size = size;
    }

    /// Replaces a part, by one `bufferSubData` call. The part must lie inside.
    pub fn update(&self, offset: usize, bytes: &[u8]) -> Result<()> {
        if offset.saturating_add(bytes.len()) > self.size {
            let cause = format!("{} bytes at {offset} do not fit in a buffer of {}", bytes.len(), self.size);
            return Err(Error::invalid(cause));
        }
        self.bind(self.target).buffer_sub_data_with_i32_and_u8_array(self.target, offset as i32, bytes);
        Ok(())
    }

    /// Replaces its start, and grows it first if need be.
    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        if bytes.len() > self.size {
            self.allocate(bytes.len().next_power_of_two());
        }
        if bytes.is_empty() { Ok(()) } else { self.update(0, bytes) }
    }

    /// Brings it up to `bytes`, of which only the `changed` parts are new to it. It grows if need be.
    pub(crate) fn update_parts(&mut self, bytes: &[u8], changed: &[Range<usize>]) -> Result<()> {
        if bytes.len() > self.size {
            return self.write(bytes);
        }
        changed.iter().try_for_each(|part| self.update(part.start, &bytes[part.clone()]))
    }

    /// Gives all of it to the uniform blocks at a binding point.
    pub fn bind_base(&self, binding: u32) {
        self.buffer.gl.bind_buffer_base(Gl::UNIFORM_BUFFER, binding, Some(&self.buffer));
    }

    /// Gives a part of it to the uniform blocks at a binding point. `offset` must be aligned as the driver asks.
    pub fn bind_range(&self, binding: u32, offset: usize, size: usize) {
        let (gl, buffer) = (&self.buffer.gl, Some(&*self.buffer));
        gl.bind_buffer_range_with_i32_and_i32(Gl::UNIFORM_BUFFER, binding, buffer, offset as i32, size as i32);
    }

    /// Binds it to any target, and returns the context.
    pub fn bind(&self, target: u32) -> &Gl {
        self.buffer.gl.bind_buffer(target, Some(&self.buffer));
        &self.buffer.gl
    }
}

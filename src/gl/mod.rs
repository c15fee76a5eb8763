//! Owning wrappers over WebGL2 objects. Each deletes its object when dropped, and none knows of lights.

mod buffer;
mod framebuffer;
mod program;
mod ring;
mod texture;

pub use buffer::Buffer;
pub(crate) use framebuffer::{Framebuffer, Renderbuffer};
pub use program::Program;
pub use ring::Ring;
pub(crate) use texture::{Format, Layers, Texture};
/// The WebGL2 context.
pub use web_sys::WebGl2RenderingContext as Gl;

use crate::{Code, Error, Result};
use std::ops::Deref;
use wasm_bindgen::prelude::*;
use web_sys::{
    WebGlBuffer, WebGlFramebuffer, WebGlProgram, WebGlRenderbuffer, WebGlSampler, WebGlShader, WebGlTexture,
    WebGlVertexArrayObject,
};

pub(crate) trait Deletable {
    fn delete(&self, gl: &Gl);
}

macro_rules! deletable {
    ($($object:ty => $delete:ident),*) => {
        $(impl Deletable for $object {
            fn delete(&self, gl: &Gl) {
                gl.$delete(Some(self));
            }
        })*
    };
}

deletable! {
    WebGlBuffer => delete_buffer,
    WebGlFramebuffer => delete_framebuffer,
    WebGlProgram => delete_program,
    WebGlRenderbuffer => delete_renderbuffer,
    WebGlSampler => delete_sampler,
    WebGlShader => delete_shader,
    WebGlTexture => delete_texture,
    WebGlVertexArrayObject => delete_vertex_array
}

/// A GL object that is deleted when dropped.
pub(crate) struct Owned<T: Deletable> {
    pub gl: Gl,
    object: T,
}

impl<T: Deletable> Owned<T> {
    /// `created` is what a `create` call gave, which is nothing only if the context is lost.
    pub fn new(gl: &Gl, created: Option<T>) -> Result<Self> {
        let object = created.ok_or_else(|| Error::new(Code::Context, "the WebGL2 context is lost"))?;
        Ok(Self { gl: gl.clone(), object })
    }
}

impl<T: Deletable> Deref for Owned<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.object
    }
}

impl<T: Deletable> Drop for Owned<T> {
    fn drop(&mut self) {
        self.object.delete(&self.gl);
    }
}

/// One of the driver's limits, or `lost` while the context is.
pub(crate) fn limit(gl: &Gl, name: u32, lost: u32) -> u32 {
    gl.get_parameter(name).ok().and_then(|value| value.as_f64()).map_or(lost, |value| value as u32)
}

/// Turns on drawing into half floats, if the driver can.
pub(crate) fn draw_half_floats(gl: &Gl) -> bool {
    ["EXT_color_buffer_float", "EXT_color_buffer_half_float"]
        .iter()
        .any(|name| matches!(gl.get_extension(name), Ok(Some(_))))
}

/// What the driver calls itself, as far as the browser tells.
pub(crate) fn driver_name(gl: &Gl) -> String {
    const UNMASKED_RENDERER: u32 = 0x9246;
    let text = |name| gl.get_parameter(name).ok().and_then(|text| text.as_string()).unwrap_or_default();
    // Firefox does not mask the name, and warns of the extension.
    let name = text(Gl::RENDERER);
    let can_unmask = name == "WebKit WebGL" && matches!(gl.get_extension("WEBGL_debug_renderer_info"), Ok(Some(_)));
    if can_unmask { text(UNMASKED_RENDERER) } else { name }
}

#[wasm_bindgen]
extern "C" {
    type ProvokingVertex;

    #[wasm_bindgen(method, js_name = provokingVertexWEBGL)]
    fn set(this: &ProvokingVertex, convention: u32);
}

/// Has the driver compile in the background, and says whether it can. Otherwise ANGLE compiles one program at a
/// time, and draws nothing meanwhile.
pub(crate) fn compile_in_background(gl: &Gl) -> bool {
    matches!(gl.get_extension("KHR_parallel_shader_compile"), Ok(Some(_)))
}

/// Where it is offered. It changes no picture.
pub(crate) fn provoke_first_vertex(gl: &Gl) {
    // Metal and D3D11 take `flat` varyings from a triangle's first vertex. WebGL's own rule costs them a rewritten
    // index buffer or a geometry shader.
    const FIRST_VERTEX_CONVENTION: u32 = 0x8e4d;
    if let Ok(Some(extension)) = gl.get_extension("WEBGL_provoking_vertex") {
        extension.unchecked_into::<ProvokingVertex>().set(FIRST_VERTEX_CONVENTION);
    }
}

use super::{Format, Gl, Owned};
use crate::Result;
use wasm_bindgen::JsCast;
use web_sys::{WebGlFramebuffer, WebGlRenderbuffer};

/// What draws go into, in place of the canvas. Making one binds it, so that textures can be attached.
pub(crate) struct Framebuffer(Owned<WebGlFramebuffer>);

impl Framebuffer {
    pub fn new(gl: &Gl) -> Result<Self> {
        let framebuffer = Self(Owned::new(gl, gl.create_framebuffer())?);
        framebuffer.bind(Gl::FRAMEBUFFER);
        Ok(framebuffer)
    }

    /// `target` says whether it is drawn into, read from or both.
    pub fn bind(&self, target: u32) {
        self.0.gl.bind_framebuffer(target, Some(&self.0));
    }
}

/// A picture with several samples in each pixel. No shader can read it until it is resolved into a texture.
pub(crate) struct Renderbuffer(Owned<WebGlRenderbuffer>);

impl Renderbuffer {
    pub fn new(gl: &Gl, format: Format, [width, height]: [u32; 2], samples: u32) -> Result<Self> {
        let renderbuffer = Owned::new(gl, gl.create_renderbuffer())?;
        gl.bind_renderbuffer(Gl::RENDERBUFFER, Some(&renderbuffer));
        gl.renderbuffer_storage_multisample(
            Gl::RENDERBUFFER,
            samples as i32,
            format.internal(),
            width as i32,
            height as i32,
        );
        Ok(Self(renderbuffer))
    }

    /// The most samples that one of this format can have.
    pub fn most_samples(gl: &Gl, format: Format) -> u32 {
        let counts = gl.get_internalformat_parameter(Gl::RENDERBUFFER, format.internal(), Gl::SAMPLES);
        let counts = counts.ok().and_then(|counts| counts.dyn_into::<js_sys::Int32Array>().ok());
        // The driver lists them from the largest down.
        counts.and_then(|counts| counts.at(0)).unwrap_or(0) as u32
    }

    /// Attaches it to the bound framebuffer.
    pub fn attach(&self, attachment: u32) {
        self.0.gl.framebuffer_renderbuffer(Gl::FRAMEBUFFER, attachment, Gl::RENDERBUFFER, Some(&self.0));
    }
}

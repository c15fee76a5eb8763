//! Makes the textures that a frame describes, and the framebuffers that draw into them.

use crate::Material;
use crate::Result;
use crate::blocks::Sampler;
use crate::frame::{Layer, Target, TargetId, Texel};
use crate::gl::{Format, Framebuffer, Gl, Layers, Owned, Renderbuffer, Texture, draw_half_floats, limit};
use smallvec::SmallVec;
use std::cell::OnceCell;
use web_sys::WebGlSampler;

/// A unit that no pass counts on, where a new texture can be bound.
const SCRATCH_UNIT: u32 = Material::MAPS.len() as u32 - 1;

struct Held {
    target: Target,
    /// Made when it is first drawn into or read. An antialiased target that nothing reads never has one.
    texture: Option<Texture>,
    /// What an antialiased target is drawn into, and the framebuffer that resolves that into the texture.
    samples: Option<Renderbuffer>,
    resolved: Option<Framebuffer>,
}

pub(super) struct Targets {
    gl: Gl,
    /// By [`TargetId`].
    held: Vec<Held>,
    framebuffers: Vec<(SmallVec<[Layer; 3]>, Framebuffer)>,
    /// Reads the shadow atlas without comparing.
    depth_sampler: Option<Owned<WebGlSampler>>,
    /// The driver is asked when a target first needs to know.
    has_floats: OnceCell<bool>,
    sample_count: OnceCell<u32>,
}

impl Targets {
    pub fn new(gl: &Gl) -> Self {
        let (held, framebuffers, depth_sampler, has_floats, sample_count) = Default::default();
        Self { gl: gl.clone(), held, framebuffers, depth_sampler, has_floats, sample_count }
    }

    /// Keeps the targets that are described as in the last frame, and deletes the others.
    pub fn follow(&mut self, targets: &[Target]) {
        if self.held.iter().map(|held| &held.target).eq(targets) {
            return;
        }
        self.framebuffers.clear();
        let mut old = std::mem::take(&mut self.held);
        for &target in targets {
            self.held.push(match old.iter().position(|held| held.target == target) {
                Some(place) => old.swap_remove(place),
                None => Held { target, texture: None, samples: None, resolved: None },
            });
            // The driver is asked before the frame's draws, which its answer would have to wait for.
            if target.antialiased {
                self.sample_count();
            } else if target.texel == Texel::Light {
                self.has_floats();
            }
        }
    }

    /// Whether a target holds light in 8 bits, because the device cannot draw into floats.
    pub fn lack_floats(&self) -> bool {
        self.held.iter().any(|held| held.target.texel == Texel::Light) && !self.has_floats()
    }

    fn has_floats(&self) -> bool {
        *self.has_floats.get_or_init(|| draw_half_floats(&self.gl))
    }

    fn format(&self, texel: Texel) -> Format {
        match texel {
            Texel::Words => Format::RGBA32UI,
            Texel::Index => Format::R16UI,
            Texel::Color => Format::rgba8(false),
            Texel::Light if self.has_floats() => Format::RGBA16F,
            Texel::Light => Format::rgba8(true),
            Texel::Depth | Texel::ShadowDepth => Format::DEPTH,
        }
    }

    /// The canvas's, as far as floats allow. All of a framebuffer's attachments must have the same.
    fn sample_count(&self) -> u32 {
        *self.sample_count.get_or_init(|| {
            self.gl.bind_framebuffer(Gl::FRAMEBUFFER, None);
            limit(&self.gl, Gl::SAMPLES, 0).min(Renderbuffer::most_samples(&self.gl, self.format(Texel::Light)))
        })
    }

    pub fn texture(&mut self, id: TargetId) -> Result<&Texture> {
        let texture = match self.held[id.0].texture.take() {
            Some(texture) => texture,
            None => self.make_texture(self.held[id.0].target)?,
        };
        Ok(self.held[id.0].texture.insert(texture))
    }

    fn make_texture(&self, Target { texel, size: [width, height], layers, .. }: Target) -> Result<Texture> {
        let (gl, format) = (&self.gl, self.format(texel));
        gl.active_texture(Gl::TEXTURE0 + SCRATCH_UNIT);
        let texture = match layers {
            Some(count) => Texture::layers(gl, format, Layers { width, height, count, levels: 1 })?,
            None => Texture::plain(gl, format, width, height)?,
        };
        if texel == Texel::ShadowDepth {
            texture.compare_depths();
        }
        Ok(texture)
    }

    pub fn bind_input(&mut self, sampler: Sampler, target: TargetId) -> Result<()> {
        self.texture(target)?.bind(sampler.unit());
        let gl = &self.gl;
        if sampler == Sampler::ShadowDepths && self.depth_sampler.is_none() {
            let plain = self.depth_sampler.insert(Owned::new(gl, gl.create_sampler())?);
            gl.sampler_parameteri(plain, Gl::TEXTURE_MIN_FILTER, Gl::NEAREST as i32);
            gl.sampler_parameteri(plain, Gl::TEXTURE_MAG_FILTER, Gl::NEAREST as i32);
        }
        // A material's map may have left a sampler of its own on the unit.
        gl.bind_sampler(sampler.unit(), self.depth_sampler.as_deref().filter(|_| sampler == Sampler::ShadowDepths));
        Ok(())
    }

    fn is_depth(&self, layer: &Layer) -> bool {
        matches!(self.held[layer.target.0].target.texel, Texel::Depth | Texel::ShadowDepth)
    }

    pub fn color_count(&self, layers: &[Layer]) -> usize {
        layers.iter().filter(|layer| !self.is_depth(layer)).count()
    }

    /// Where one of `layers` is attached to their framebuffer.
    fn attachment(&self, layers: &[Layer], index: usize) -> u32 {
        match self.is_depth(&layers[index]) {
            true => Gl::DEPTH_ATTACHMENT,
            false => Gl::COLOR_ATTACHMENT0 + self.color_count(&layers[..index]) as u32,
        }
    }

    /// Has the next draws go into these layers.
    pub fn bind_output(&mut self, layers: &[Layer]) -> Result<()> {
        match self.framebuffers.iter().find(|(its, _)| **its == *layers) {
            Some((_, framebuffer)) => framebuffer.bind(Gl::FRAMEBUFFER),
            None => {
                let framebuffer = self.make_framebuffer(layers)?;
                self.framebuffers.push((layers.into(), framebuffer));
            }
        }
        Ok(())
    }

    fn make_framebuffer(&mut self, layers: &[Layer]) -> Result<Framebuffer> {
        let is_antialiased = layers.iter().any(|layer| self.held[layer.target.0].target.antialiased);
        let sample_count = if is_antialiased { self.sample_count() } else { 0 };
        let (framebuffer, colors) = (Framebuffer::new(&self.gl)?, js_sys::Array::new());
        for (index, &Layer { target: id, layer }) in layers.iter().enumerate() {
            let (attachment, target) = (self.attachment(layers, index), self.held[id.0].target);
            if sample_count > 0 {
                let samples = match self.held[id.0].samples.take() {
                    Some(samples) => samples,
                    None => Renderbuffer::new(&self.gl, self.format(target.texel), target.size, sample_count)?,
                };
                self.held[id.0].samples.insert(samples).attach(attachment);
            } else {
                self.texture(id)?.attach(attachment, 0, layer);
            }
            if attachment != Gl::DEPTH_ATTACHMENT {
                colors.push(&attachment.into());
            }
        }
        self.gl.draw_buffers(&colors);
        Ok(framebuffer)
    }

    /// Ends a pass that drew into `layers`: each antialiased one that `is_read` goes from its samples to its texture.
    /// Returns whether there were samples. Another framebuffer may then be bound.
    pub fn resolve(&mut self, layers: &[Layer], is_read: impl Fn(TargetId) -> bool) -> Result<bool> {
        if layers.iter().all(|layer| self.held[layer.target.0].samples.is_none()) {
            return Ok(false);
        }
        let (gl, attachments) = (self.gl.clone(), js_sys::Array::new());
        for (index, layer) in layers.iter().enumerate() {
            let attachment = self.attachment(layers, index);
            attachments.push(&attachment.into());
            if is_read(layer.target) {
                self.resolve_one(layers, layer.target, attachment)?;
            }
        }
        // A tiled GPU then need never write the samples to memory.
        self.bind_output(layers)?;
        let _ = gl.invalidate_framebuffer(Gl::FRAMEBUFFER, &attachments);
        Ok(true)
    }

    fn resolve_one(&mut self, layers: &[Layer], id: TargetId, attachment: u32) -> Result<()> {
        let is_depth = attachment == Gl::DEPTH_ATTACHMENT;
        if self.held[id.0].resolved.is_none() {
            self.held[id.0].resolved = Some(Framebuffer::new(&self.gl)?);
            self.texture(id)?.attach(if is_depth { attachment } else { Gl::COLOR_ATTACHMENT0 }, 0, 0);
        }
        self.bind_output(layers)?;
        let (gl, Held { target, resolved, .. }) = (&self.gl, &self.held[id.0]);
        resolved.iter().for_each(|framebuffer| framebuffer.bind(Gl::DRAW_FRAMEBUFFER));
        if !is_depth {
            gl.read_buffer(attachment);
        }
        let [width, height] = target.size.map(|side| side as i32);
        let bit = if is_depth { Gl::DEPTH_BUFFER_BIT } else { Gl::COLOR_BUFFER_BIT };
        gl.blit_framebuffer(0, 0, width, height, 0, 0, width, height, bit, Gl::NEAREST);
        Ok(())
    }
}

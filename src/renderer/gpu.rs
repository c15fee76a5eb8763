//! Carries out a frame. Every GL object lives here, and all are dropped when the context is lost.

use super::air::AirTargets;
use super::atlas::Atlas;
use super::images::Images;
use super::light_data::LightData;
use super::meshes::Meshes;
use super::patterns::PatternTexture;
use super::programs::Programs;
use super::sky::SkyTexture;
use super::textures::Textures;
use crate::blocks::{Attribute, Block, BlockRange, MarkerVertex, Sampler, VOLUME_VERTICES};
use crate::frame::{
    Clear, Draw, DrawState, Frame, MeshDraw, Pass, Primitives, Sides, StreamId, StreamUpload, Target, Writes,
};
use crate::gl::{Buffer, Format, Gl, Owned, Ring, draw_half_floats, driver_name, provoke_first_vertex};
use crate::lighting::shadows::Rect;
use crate::scene::Handle;
use crate::shader::{Chunks, Quirks, ShaderKey};
use crate::{Result, Scene};
use std::mem::offset_of;
use web_sys::WebGlVertexArrayObject;

pub(super) struct Gpu {
    gl: Gl,
    pub programs: Programs,
    pub ring: Ring,
    lights: LightData,
    meshes: Meshes,
    textures: Textures,
    sky: SkyTexture,
    patterns: PatternTexture,
    atlas: Atlas,
    air: AirTargets,
    /// Asked when haze or bloom first needs it.
    pub has_float_targets: Option<bool>,
    /// By [`StreamId`].
    streams: Vec<Buffer>,
    marker_array: Owned<WebGlVertexArrayObject>,
    bound: Bound,
}

/// What this frame has set so far, so that nothing is set twice. Another renderer may share the context, so no frame
/// counts on what the last one left.
#[derive(Default)]
struct Bound {
    target: Option<Target>,
    scissors: Option<bool>,
    program: Option<ShaderKey>,
    writes: Option<Writes>,
    facing: Option<(Sides, bool)>,
    draw_block: Option<BlockRange>,
    /// The material, and the maps that were sampled of it.
    maps: Option<(Handle, u8)>,
}

/// Whether `wanted` is new to `slot`, which holds it afterwards.
fn changes<T: PartialEq + Copy>(slot: &mut Option<T>, wanted: T) -> bool {
    slot.replace(wanted) != Some(wanted)
}

impl Gpu {
    pub fn new(gl: &Gl, chunks: &Chunks) -> Result<Self> {
        provoke_first_vertex(gl);
        let stream = |_| Buffer::new(gl, Gl::ARRAY_BUFFER, Gl::DYNAMIC_DRAW);
        Ok(Self {
            gl: gl.clone(),
            programs: Programs::new(gl, chunks, Quirks::of_driver(&driver_name(gl))),
            ring: Ring::new(gl)?,
            lights: LightData::new(gl)?,
            meshes: Meshes::default(),
            textures: Textures::default(),
            sky: SkyTexture::default(),
            patterns: PatternTexture::default(),
            atlas: Atlas::default(),
            air: AirTargets::default(),
            has_float_targets: None,
            streams: (0..StreamId::COUNT).map(stream).collect::<Result<_>>()?,
            marker_array: Owned::new(gl, gl.create_vertex_array())?,
            bound: Bound::default(),
        })
    }

    /// `scene` is the one that `frame` was planned from.
    pub fn draw(&mut self, frame: &Frame, scene: &Scene, images: &Images) -> Result<()> {
        self.programs.start_frame(frame.mix);
        let mut is_compiling = false;
        for draws in frame.draws.chunk_by(|a, b| a.program == b.program) {
            is_compiling |= !self.programs.request(draws[0].program)?;
        }
        if is_compiling {
            // The driver starts on them while the uploads are made ready.
            self.gl.flush();
        }
        self.upload(frame, scene, images)?;
        if is_compiling {
            // Each draw would send what it needs, but now there is time to fill.
            for draw in frame.draws {
                if let Primitives::Mesh(MeshDraw { mesh, .. }) = draw.primitives {
                    self.meshes.get(&self.gl, scene, mesh)?;
                }
            }
        }
        self.bound = Bound::default();
        self.gl.enable(Gl::DEPTH_TEST);
        self.gl.depth_func(Gl::LEQUAL);
        for pass in frame.passes {
            self.begin(pass)?;
            frame.draws[pass.draws.clone()].iter().try_for_each(|draw| self.submit(draw, scene, images))?;
        }
        self.gl.bind_vertex_array(None);
        Ok(())
    }

    fn upload(&mut self, frame: &Frame, scene: &Scene, images: &Images) -> Result<()> {
        let gl = &self.gl;
        self.meshes.follow(scene);
        self.textures.follow(images);
        for StreamUpload { stream, bytes, changed } in &frame.uploads.streams {
            self.streams[*stream as usize].update_parts(bytes, changed)?;
        }
        self.lights.update(gl, frame)?;
        self.sky.bind(gl, scene, images)?;
        self.atlas.bind(gl, frame.atlas_layers)?;
        if frame.draws.iter().any(|draw| draw.program.sizes && draw.program.shadows) {
            self.atlas.bind_depths(gl)?;
        }
        self.patterns.bind(gl, frame.patterns, scene, images)?;
        self.air.start_frame(frame.air);
        self.ring.upload(frame.uploads.blocks)?;
        self.ring.bind(Block::Frame as u32, frame.frame_block);
        if let Some(suns) = frame.sun_block {
            self.ring.bind(Block::Suns as u32, suns);
        }
        Ok(())
    }

    fn begin(&mut self, pass: &Pass) -> Result<()> {
        let gl = &self.gl;
        if changes(&mut self.bound.target, pass.target) {
            let framebuffer = match pass.target {
                Target::Canvas => None,
                Target::ShadowAtlas { layer } => Some(self.atlas.framebuffer(layer)),
                Target::Masks => self.lights.masks.framebuffer()?,
                Target::GatheredLights => self.lights.gathered.framebuffer()?,
                _ => {
                    let has_floats = *self.has_float_targets.get_or_insert_with(|| draw_half_floats(gl));
                    Some(self.air.framebuffer(
                        gl,
                        pass,
                        if has_floats { Format::RGBA16F } else { Format::rgba8(true) },
                    )?)
                }
            };
            gl.bind_framebuffer(Gl::FRAMEBUFFER, framebuffer);
        }
        if let Some(input) = pass.input {
            self.air.bind(input, Sampler::Input);
        }
        let Rect { x, y, width, height } = pass.viewport;
        gl.viewport(x as i32, y as i32, width as i32, height as i32);
        if changes(&mut self.bound.scissors, pass.scissor.is_some()) {
            switch(gl, Gl::SCISSOR_TEST, pass.scissor.is_some());
        }
        if let Some(Rect { x, y, width, height }) = pass.scissor {
            gl.scissor(x as i32, y as i32, width as i32, height as i32);
        }
        // Only what may be written is cleared.
        let needed = if pass.clear == Clear::Depth { Writes::DepthOnly } else { Writes::ColorAndDepth };
        if changes(&mut self.bound.writes, needed) {
            set_writes(gl, needed);
        }
        match pass.clear {
            Clear::Nothing => {}
            Clear::Depth => gl.clear(Gl::DEPTH_BUFFER_BIT),
            Clear::ColorAndDepth([red, green, blue, alpha]) => {
                gl.clear_color(red, green, blue, alpha);
                gl.clear(Gl::COLOR_BUFFER_BIT | Gl::DEPTH_BUFFER_BIT);
            }
        }
        if let Some(camera) = pass.camera_block {
            self.ring.bind(Block::Camera as u32, camera);
        }
        Ok(())
    }

    fn submit(&mut self, draw: &Draw, scene: &Scene, images: &Images) -> Result<()> {
        if changes(&mut self.bound.program, draw.program) {
            self.programs.activate(draw.program)?;
        }
        let DrawState { writes, sides, mirrored } = draw.state;
        if changes(&mut self.bound.writes, writes) {
            set_writes(&self.gl, writes);
        }
        if changes(&mut self.bound.facing, (sides, mirrored)) {
            switch(&self.gl, Gl::CULL_FACE, sides != Sides::Both);
            self.gl.cull_face(if sides == Sides::Back { Gl::FRONT } else { Gl::BACK });
            self.gl.front_face(if mirrored { Gl::CW } else { Gl::CCW });
        }
        match draw.primitives {
            Primitives::Mesh(ref mesh) => self.draw_mesh(mesh, draw.program.maps, scene, images)?,
            Primitives::Points(stream, count) => self.draw_markers(Gl::POINTS, stream, count),
            Primitives::Lines(stream, count) => self.draw_markers(Gl::LINES, stream, count),
            Primitives::Cover => {
                self.gl.bind_vertex_array(None);
                self.gl.draw_arrays(Gl::TRIANGLES, 0, 3);
            }
            Primitives::LightVolumes(lights) => {
                self.gl.bind_vertex_array(None);
                self.gl.draw_arrays_instanced(Gl::TRIANGLE_STRIP, 0, VOLUME_VERTICES as i32, lights as i32);
            }
        }
        Ok(())
    }

    fn draw_mesh(&mut self, draw: &MeshDraw, maps: u8, scene: &Scene, images: &Images) -> Result<()> {
        if let Some(material) = draw.material {
            if changes(&mut self.bound.draw_block, material.block) {
                self.ring.bind(Block::Draw as u32, material.block);
            }
            if maps != 0 && material.handle.is_some_and(|handle| changes(&mut self.bound.maps, (handle, maps))) {
                self.textures.bind(&self.gl, scene, scene.material_at(material.handle), maps, images)?;
            }
        }
        self.meshes.get(&self.gl, scene, draw.mesh)?.draw(&self.gl, draw, &self.streams[draw.stream as usize]);
        Ok(())
    }

    fn draw_markers(&self, mode: u32, stream: StreamId, count: usize) {
        let gl = &self.gl;
        gl.bind_vertex_array(Some(&self.marker_array));
        self.streams[stream as usize].bind(Gl::ARRAY_BUFFER);
        for (attribute, offset) in [
            (Attribute::Position, offset_of!(MarkerVertex, position)),
            (Attribute::Color, offset_of!(MarkerVertex, color)),
        ] {
            let stride = size_of::<MarkerVertex>() as i32;
            gl.enable_vertex_attrib_array(attribute as u32);
            gl.vertex_attrib_pointer_with_i32(attribute as u32, 3, Gl::FLOAT, false, stride, offset as i32);
        }
        gl.draw_arrays(mode, 0, count as i32);
    }
}

fn set_writes(gl: &Gl, writes: Writes) {
    let color = writes != Writes::DepthOnly;
    let blends = matches!(writes, Writes::BlendedColor | Writes::AddedColor);
    switch(gl, Gl::BLEND, blends);
    match writes {
        Writes::BlendedColor => {
            gl.blend_func_separate(Gl::ONE, Gl::ONE_MINUS_SRC_ALPHA, Gl::ONE, Gl::ONE_MINUS_SRC_ALPHA)
        }
        Writes::AddedColor => gl.blend_func_separate(Gl::ONE, Gl::ONE, Gl::ONE, Gl::ZERO),
        _ => {}
    }
    gl.depth_mask(!blends);
    gl.color_mask(color, color, color, color);
}

fn switch(gl: &Gl, capability: u32, on: bool) {
    if on { gl.enable(capability) } else { gl.disable(capability) }
}

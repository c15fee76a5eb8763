//! Carries out a frame. Every GL object lives here, and all are dropped when the context is lost.

use super::atlas::Atlas;
use super::images::Images;
use super::light_data::LightData;
use super::meshes::Meshes;
use super::programs::Programs;
use super::textures::Textures;
use crate::blocks::{Attribute, Block, BlockRange, MarkerVertex};
use crate::frame::{Draw, DrawState, Frame, Pass, Primitives, Sides, StreamId, StreamUpload, Target};
use crate::gl::{Buffer, Gl, Owned, Ring, ask_for_speed, driver_name};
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
    atlas: Atlas,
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
    state: Option<DrawState>,
    draw_block: Option<BlockRange>,
    maps_of: Option<Handle>,
}

/// Whether `wanted` is new to `slot`, which holds it afterwards.
fn changes<T: PartialEq + Copy>(slot: &mut Option<T>, wanted: T) -> bool {
    slot.replace(wanted) != Some(wanted)
}

impl Gpu {
    pub fn new(gl: &Gl, chunks: &Chunks) -> Result<Self> {
        ask_for_speed(gl);
        let stream = |_| Buffer::new(gl, Gl::ARRAY_BUFFER, Gl::DYNAMIC_DRAW);
        Ok(Self {
            gl: gl.clone(),
            programs: Programs::new(gl, chunks, Quirks::of_driver(&driver_name(gl))),
            ring: Ring::new(gl)?,
            lights: LightData::new(gl)?,
            meshes: Meshes::default(),
            textures: Textures::default(),
            atlas: Atlas::default(),
            streams: (0..StreamId::COUNT).map(stream).collect::<Result<_>>()?,
            marker_array: Owned::new(gl, gl.create_vertex_array())?,
            bound: Bound::default(),
        })
    }

    /// `scene` is the one that `frame` was planned from.
    pub fn draw(&mut self, frame: &Frame, scene: &Scene, images: &Images) -> Result<()> {
        let mut is_compiling = false;
        for draws in frame.draws.chunk_by(|a, b| a.program == b.program) {
            is_compiling |= !self.programs.request(draws[0].program)?;
        }
        self.upload(frame, scene, images)?;
        if is_compiling {
            // Each draw would send what it needs, but now there is time to fill.
            for draw in frame.draws {
                if let Primitives::Mesh { mesh, .. } = draw.primitives {
                    self.meshes.get(&self.gl, scene, mesh)?;
                }
            }
        }
        self.bound = Bound::default();
        self.gl.enable(Gl::DEPTH_TEST);
        self.gl.depth_func(Gl::LEQUAL);
        self.gl.blend_func(Gl::ONE, Gl::ONE_MINUS_SRC_ALPHA);
        for pass in frame.passes {
            self.begin(pass);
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
        gl.active_texture(Gl::TEXTURE0);
        self.lights.update(gl, frame)?;
        self.atlas.bind(gl, frame.atlas_layers)?;
        self.ring.upload(frame.uploads.blocks)?;
        self.ring.bind(Block::Frame as u32, frame.frame_block);
        if let Some(suns) = frame.sun_block {
            self.ring.bind(Block::Suns as u32, suns);
        }
        Ok(())
    }

    fn begin(&mut self, pass: &Pass) {
        let gl = &self.gl;
        if changes(&mut self.bound.target, pass.target) {
            let framebuffer = match pass.target {
                Target::Canvas => None,
                Target::ShadowAtlas { layer } => Some(self.atlas.framebuffer(layer)),
            };
            gl.bind_framebuffer(Gl::FRAMEBUFFER, framebuffer);
        }
        let Rect { x, y, width, height } = pass.viewport;
        gl.viewport(x as i32, y as i32, width as i32, height as i32);
        if changes(&mut self.bound.scissors, pass.scissor.is_some()) {
            switch(gl, Gl::SCISSOR_TEST, pass.scissor.is_some());
        }
        if let Some(Rect { x, y, width, height }) = pass.scissor {
            gl.scissor(x as i32, y as i32, width as i32, height as i32);
        }
        // Depth is cleared only while it may be written.
        if self.bound.state.is_none_or(|state| state.blends) {
            gl.depth_mask(true);
            self.bound.state = None;
        }
        match pass.clear_color {
            Some([red, green, blue, alpha]) => {
                gl.clear_color(red, green, blue, alpha);
                gl.clear(Gl::COLOR_BUFFER_BIT | Gl::DEPTH_BUFFER_BIT);
            }
            None => gl.clear(Gl::DEPTH_BUFFER_BIT),
        }
        self.ring.bind(Block::Camera as u32, pass.camera_block);
    }

    fn submit(&mut self, draw: &Draw, scene: &Scene, images: &Images) -> Result<()> {
        let (gl, stream) = (&self.gl, &self.streams[draw.stream as usize]);
        if changes(&mut self.bound.program, draw.program) {
            self.programs.activate(draw.program)?;
        }
        if changes(&mut self.bound.state, draw.state) {
            set_state(gl, draw.state);
        }
        let mode = match &draw.primitives {
            Primitives::Points => Gl::POINTS,
            Primitives::Lines => Gl::LINES,
            Primitives::Mesh { mesh, triangles, material } => {
                if let Some(material) = material.filter(|material| changes(&mut self.bound.draw_block, material.block))
                {
                    self.ring.bind(Block::Draw as u32, material.block);
                }
                let textured = material.and_then(|material| material.handle).filter(|_| draw.program.maps != 0);
                if textured.is_some_and(|handle| changes(&mut self.bound.maps_of, handle)) {
                    self.textures.bind(gl, scene, scene.material_at(textured), images)?;
                }
                self.meshes.get(gl, scene, *mesh)?.draw(gl, triangles, (draw.stream as usize, stream), &draw.items);
                return Ok(());
            }
        };
        gl.bind_vertex_array(Some(&self.marker_array));
        stream.bind(Gl::ARRAY_BUFFER);
        for (attribute, offset) in [
            (Attribute::Position, offset_of!(MarkerVertex, position)),
            (Attribute::Color, offset_of!(MarkerVertex, color)),
        ] {
            let stride = size_of::<MarkerVertex>() as i32;
            gl.enable_vertex_attrib_array(attribute as u32);
            gl.vertex_attrib_pointer_with_i32(attribute as u32, 3, Gl::FLOAT, false, stride, offset as i32);
        }
        gl.draw_arrays(mode, draw.items.start as i32, draw.items.len() as i32);
        Ok(())
    }
}

fn set_state(gl: &Gl, DrawState { blends, sides, mirrored }: DrawState) {
    switch(gl, Gl::BLEND, blends);
    gl.depth_mask(!blends);
    switch(gl, Gl::CULL_FACE, sides != Sides::Both);
    gl.cull_face(if sides == Sides::Back { Gl::FRONT } else { Gl::BACK });
    gl.front_face(if mirrored { Gl::CW } else { Gl::CCW });
}

fn switch(gl: &Gl, capability: u32, on: bool) {
    if on { gl.enable(capability) } else { gl.disable(capability) }
}

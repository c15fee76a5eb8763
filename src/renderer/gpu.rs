//! Carries out a frame. Every GL object lives here, and all are dropped when the context is lost.

use super::images::Images;
use super::light_data::LightData;
use super::meshes::Meshes;
use super::patterns::PatternTexture;
use super::programs::Programs;
use super::sky::SkyTexture;
use super::targets::Targets;
use super::textures::Textures;
use crate::blocks::{Attribute, Block, BlockRange, MarkerVertex, PASS_BLOCK_BINDING, Sampler, VOLUME_VERTICES};
use crate::frame::{
    Clear, Draw, DrawState, Frame, MeshDraw, Output, Pass, Primitives, ProgramKey, Sides, StreamId, StreamUpload,
    TexelUpload, Writes,
};
use crate::gl::{Buffer, Gl, Owned, Ring, driver_name, provoke_first_vertex};
use crate::lighting::shadows::Rect;
use crate::scene::Handle;
use crate::shader::{Chunks, Quirks};
use crate::{Result, Scene};
use std::mem::offset_of;
use web_sys::WebGlVertexArrayObject;

/// How far [`Writes::DepthBehind`] lies behind: a share of the change in depth across a pixel, and steps of the buffer.
const DEPTH_BEHIND_SLOPE: f32 = 0.1;
const DEPTH_BEHIND_STEPS: f32 = 8.0;

pub(super) struct Gpu {
    gl: Gl,
    pub programs: Programs,
    pub ring: Ring,
    lights: LightData,
    meshes: Meshes,
    textures: Textures,
    sky: SkyTexture,
    patterns: PatternTexture,
    pub targets: Targets,
    /// By [`StreamId`].
    streams: Vec<Buffer>,
    marker_array: Owned<WebGlVertexArrayObject>,
    bound: Bound,
}

/// What this frame has set so far, so that nothing is set twice. Another renderer may share the context, so no frame
/// counts on what the last one left.
#[derive(Default)]
struct Bound {
    output: Option<Output>,
    scissors: Option<bool>,
    program: Option<ProgramKey>,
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
            targets: Targets::new(gl),
            streams: (0..StreamId::COUNT).map(stream).collect::<Result<_>>()?,
            marker_array: Owned::new(gl, gl.create_vertex_array())?,
            bound: Bound::default(),
        })
    }

    /// `scene` is the one that `frame` was planned from.
    pub fn draw(&mut self, frame: &Frame, scene: &Scene, images: &Images) -> Result<()> {
        self.programs.start_frame(frame.tailoring);
        let mut is_compiling = false;
        for program in frame.list.programs() {
            is_compiling |= !self.programs.request_for_frame(program)?;
        }
        if is_compiling {
            // The driver starts on them while the uploads are made ready.
            self.gl.flush();
        }
        self.upload(frame, scene, images)?;
        if is_compiling {
            // Each draw would send what it needs, but now there is time to fill.
            for draw in &frame.list.draws {
                if let Primitives::Mesh(MeshDraw { mesh, .. }) = draw.primitives {
                    self.meshes.get(&self.gl, scene, mesh)?;
                }
            }
            // Binding a program asks the driver questions. A driver may compile more at a program's first draw, and a
            // question after that draw would make the page wait for it.
            for program in frame.list.programs() {
                if self.programs.is_finished(program) {
                    self.programs.activate_exactly(program)?;
                }
            }
        }
        self.bound = Bound::default();
        self.gl.enable(Gl::DEPTH_TEST);
        self.gl.depth_func(Gl::LEQUAL);
        self.gl.polygon_offset(DEPTH_BEHIND_SLOPE, DEPTH_BEHIND_STEPS);
        // What a mesh with no vertex colours has for them.
        self.gl.vertex_attrib4f(Attribute::Color as u32, 1.0, 1.0, 1.0, 1.0);
        for (number, pass) in frame.list.passes.iter().enumerate() {
            self.begin(pass)?;
            frame.list.draws[pass.draws.clone()].iter().try_for_each(|draw| self.submit(draw, scene, images))?;
            self.end(pass, &frame.list.passes[number + 1..])?;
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
        self.patterns.bind(gl, frame.patterns, scene, images)?;
        self.targets.follow(&frame.list.targets);
        for &TexelUpload { target, first_row, texels, bytes } in &frame.uploads.texels {
            let texture = self.targets.texture(target)?;
            texture.bind(Sampler::Input0.unit());
            texture.write_from_row(first_row, texels, bytes);
        }
        self.ring.upload(&frame.list.blocks)?;
        self.ring.bind(Block::Frame as u32, frame.list.frame_block);
        if let Some(suns) = frame.list.sun_block {
            self.ring.bind(Block::Suns as u32, suns);
        }
        Ok(())
    }

    fn begin(&mut self, pass: &Pass) -> Result<()> {
        let gl = &self.gl;
        if self.bound.output.as_ref() != Some(&pass.output) {
            self.bound.output = Some(pass.output.clone());
            match &pass.output {
                Output::Canvas => gl.bind_framebuffer(Gl::FRAMEBUFFER, None),
                Output::Layers(layers) => self.targets.bind_output(layers)?,
            }
        }
        for &(sampler, target) in &pass.inputs {
            self.targets.bind_input(sampler, target)?;
        }
        // Inputs and new textures take the units of a material's maps.
        self.bound.maps = None;
        let Rect { x, y, width, height } = pass.viewport;
        gl.viewport(x as i32, y as i32, width as i32, height as i32);
        if changes(&mut self.bound.scissors, pass.scissor.is_some()) {
            switch(gl, Gl::SCISSOR_TEST, pass.scissor.is_some());
        }
        if let Some(Rect { x, y, width, height }) = pass.scissor {
            gl.scissor(x as i32, y as i32, width as i32, height as i32);
        }
        for (binding, block) in [(Block::Camera as u32, pass.camera_block), (PASS_BLOCK_BINDING, pass.own_block)] {
            block.into_iter().for_each(|block| self.ring.bind(binding, block));
        }
        self.clear(pass);
        Ok(())
    }

    fn clear(&mut self, pass: &Pass) {
        // Only what may be written is cleared.
        match pass.clear {
            Clear::Nothing => {}
            Clear::Depth => {
                self.set_writes(Writes::DepthOnly);
                self.gl.clear(Gl::DEPTH_BUFFER_BIT);
            }
            Clear::ColorAndDepth(color) => {
                self.set_writes(Writes::ColorAndDepth);
                let Output::Layers(layers) = &pass.output else {
                    // A browser spares the canvas its own clear only for this call.
                    self.gl.clear_color(color[0], color[1], color[2], color[3]);
                    return self.gl.clear(Gl::COLOR_BUFFER_BIT | Gl::DEPTH_BUFFER_BIT);
                };
                self.gl.clear(Gl::DEPTH_BUFFER_BIT);
                for output in 0..self.targets.color_count(layers) as i32 {
                    let color = if output == 0 { color } else { [0.0; 4] };
                    self.gl.clear_bufferfv_with_f32_array(Gl::COLOR, output, &color);
                }
            }
        }
    }

    fn end(&mut self, pass: &Pass, later: &[Pass]) -> Result<()> {
        let is_read = |target| later.iter().flat_map(|pass| &pass.inputs).any(|&(_, input)| input == target);
        if let Output::Layers(layers) = &pass.output
            && self.targets.resolve(layers, is_read)?
        {
            self.bound.output = None;
        }
        Ok(())
    }

    fn set_writes(&mut self, writes: Writes) {
        if !changes(&mut self.bound.writes, writes) {
            return;
        }
        let gl = &self.gl;
        let (writes_depth, destination_factors) = match writes {
            Writes::ColorAndDepth | Writes::DepthOnly | Writes::DepthBehind => (true, None),
            Writes::Color => (false, None),
            Writes::BlendedColor => (false, Some((Gl::ONE_MINUS_SRC_ALPHA, Gl::ONE_MINUS_SRC_ALPHA))),
            Writes::AddedColor => (false, Some((Gl::ONE, Gl::ZERO))),
        };
        switch(gl, Gl::BLEND, destination_factors.is_some());
        if let Some((color, alpha)) = destination_factors {
            gl.blend_func_separate(Gl::ONE, color, Gl::ONE, alpha);
        }
        switch(gl, Gl::POLYGON_OFFSET_FILL, writes == Writes::DepthBehind);
        gl.depth_mask(writes_depth);
        let has_color = writes.has_color();
        gl.color_mask(has_color, has_color, has_color, has_color);
    }

    fn submit(&mut self, draw: &Draw, scene: &Scene, images: &Images) -> Result<()> {
        if changes(&mut self.bound.program, draw.program) {
            self.programs.activate(draw.program)?;
        }
        let DrawState { writes, sides, mirrored } = draw.state;
        self.set_writes(writes);
        if changes(&mut self.bound.facing, (sides, mirrored)) {
            switch(&self.gl, Gl::CULL_FACE, sides != Sides::Both);
            self.gl.cull_face(if sides == Sides::Back { Gl::FRONT } else { Gl::BACK });
            self.gl.front_face(if mirrored { Gl::CW } else { Gl::CCW });
        }
        match draw.primitives {
            Primitives::Mesh(ref mesh) => self.draw_mesh(mesh, scene, images)?,
            Primitives::Points(stream, count) => self.draw_markers(Gl::POINTS, stream, count),
            Primitives::Lines(stream, count) => self.draw_markers(Gl::LINES, stream, count),
            Primitives::FullScreen => {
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

    fn draw_mesh(&mut self, draw: &MeshDraw, scene: &Scene, images: &Images) -> Result<()> {
        let maps = draw.maps;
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

fn switch(gl: &Gl, capability: u32, on: bool) {
    if on { gl.enable(capability) } else { gl.disable(capability) }
}

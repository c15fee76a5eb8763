//! Carries out a frame's plan. Every GL object lives here, and all are dropped when the context is lost.

use super::images::Images;
use super::light_data::LightData;
use super::maps::Maps;
use super::meshes::Meshes;
use super::programs::Programs;
use crate::Result;
use crate::blocks::{Block, LightProps, Sampler};
use crate::frame::{Draw, FramePlan, Sides, Viewport};
use crate::gl::{Buffer, Gl, Owned, Ring, Texture, ask_for_speed};
use crate::scene::AlphaMode;
use crate::shader::{Attribute, Chunks, Purpose, ShaderKey};
use crate::shadow::{ATLAS_SIDE, Tile};
use std::mem::{offset_of, replace};
use web_sys::{WebGlFramebuffer, WebGlVertexArrayObject};

pub(super) struct Gpu {
    gl: Gl,
    pub programs: Programs,
    pub ring: Ring,
    lights: LightData,
    meshes: Meshes,
    maps: Maps,
    instances: Buffer,
    shadow_instances: Buffer,
    /// With a framebuffer for each layer.
    atlas: Option<(Texture, Vec<Owned<WebGlFramebuffer>>)>,
    lines: Buffer,
    marker_array: Owned<WebGlVertexArrayObject>,
    /// The program in use, within a frame.
    active: Option<ShaderKey>,
}

impl Gpu {
    pub fn new(gl: &Gl, chunks: &Chunks) -> Result<Self> {
        ask_for_speed(gl);
        let vertices = || Buffer::new(gl, Gl::ARRAY_BUFFER, Gl::DYNAMIC_DRAW);
        Ok(Self {
            gl: gl.clone(),
            programs: Programs::new(gl, chunks),
            ring: Ring::new(gl)?,
            lights: LightData::new(gl)?,
            meshes: Meshes::default(),
            maps: Maps::default(),
            instances: vertices()?,
            shadow_instances: vertices()?,
            atlas: None,
            lines: vertices()?,
            marker_array: Owned::new(gl, gl.create_vertex_array())?,
            active: None,
        })
    }

    /// Sets all the state that it depends on, since another renderer may share the context.
    pub fn draw(&mut self, plan: &FramePlan, viewport: Viewport, images: &Images) -> Result<()> {
        // First, so that the driver compiles while the data is sent.
        plan.draws.iter().chain(plan.shadow_draws).try_for_each(|draw| self.programs.request(draw.key))?;
        self.upload(plan, images)?;
        self.active = None;
        let gl = &self.gl.clone();
        gl.enable(Gl::DEPTH_TEST);
        gl.depth_func(Gl::LEQUAL);
        gl.blend_func(Gl::ONE, Gl::ONE_MINUS_SRC_ALPHA);
        set_blending(gl, false);
        self.draw_shadows(plan)?;

        gl.bind_framebuffer(Gl::FRAMEBUFFER, None);
        gl.viewport(0, 0, viewport.width as i32, viewport.height as i32);
        let [red, green, blue, alpha] = plan.clear_color;
        gl.clear_color(red, green, blue, alpha);
        gl.clear(Gl::COLOR_BUFFER_BIT | Gl::DEPTH_BUFFER_BIT);
        self.ring.bind(Block::Camera as u32, plan.camera);
        self.instances.bind(Gl::ARRAY_BUFFER);
        let mut state = None;
        for draw in plan.draws {
            let batch = &plan.batches[draw.batch];
            let wanted = (batch.material.alpha_mode == AlphaMode::Blend, draw.sides, batch.mirrored);
            if state.replace(wanted) != Some(wanted) {
                set_blending(gl, wanted.0);
                switch(gl, Gl::CULL_FACE, draw.sides != Sides::Both);
                gl.cull_face(if draw.sides == Sides::Back { Gl::FRONT } else { Gl::BACK });
                gl.front_face(if batch.mirrored { Gl::CW } else { Gl::CCW });
            }
            self.draw_batch(plan, draw)?;
        }
        self.draw_markers(plan)?;
        gl.bind_vertex_array(None);
        Ok(())
    }

    fn upload(&mut self, plan: &FramePlan, images: &Images) -> Result<()> {
        let gl = &self.gl;
        gl.active_texture(Gl::TEXTURE0);
        if plan.batches_changed {
            self.meshes.follow(gl, plan.batches)?;
            self.maps.follow(gl, plan.batches, images)?;
        }
        self.lights.update(gl, plan)?;
        self.instances.write(bytemuck::cast_slice(plan.instances.unwrap_or_default()))?;
        self.shadow_instances.write(bytemuck::cast_slice(plan.shadow_instances))?;
        self.ring.upload(plan.blocks)?;
        self.ring.bind(Block::Frame as u32, plan.frame);
        plan.suns.into_iter().for_each(|suns| self.ring.bind(Block::Suns as u32, suns));

        if self.atlas.as_ref().map_or(0, |(_, layers)| layers.len()) != plan.atlas_layers as usize {
            self.atlas = None;
            if plan.atlas_layers > 0 {
                let texture = Texture::depth_layers(gl, ATLAS_SIDE, plan.atlas_layers)?;
                let layers = (0..plan.atlas_layers).map(|layer| texture.depth_target(layer)).collect::<Result<_>>()?;
                self.atlas = Some((texture, layers));
            }
        }
        Ok(())
    }

    fn draw_shadows(&mut self, plan: &FramePlan) -> Result<()> {
        let gl = &self.gl.clone();
        let Some((texture, _)) = &self.atlas else { return Ok(()) };
        texture.bind(Sampler::Shadows.unit());
        // Both sides cast, so that a lone plane does, and the side of a wall that faces the light is the one kept.
        gl.disable(Gl::CULL_FACE);
        gl.enable(Gl::SCISSOR_TEST);
        self.shadow_instances.bind(Gl::ARRAY_BUFFER);
        // Layer by layer: each change of framebuffer makes a tiled GPU store and load one.
        for layer in 0..plan.atlas_layers {
            let mut bound = false;
            for pass in plan.shadow_passes.iter().filter(|pass| pass.tile.layer == layer) {
                if !replace(&mut bound, true) {
                    gl.bind_framebuffer(
                        Gl::FRAMEBUFFER,
                        self.atlas.as_ref().map(|(_, layers)| &*layers[layer as usize]),
                    );
                }
                let Tile { x, y, side, .. } = pass.tile;
                gl.viewport(x as i32, y as i32, side as i32, side as i32);
                gl.scissor(x as i32, y as i32, side as i32, side as i32);
                gl.clear(Gl::DEPTH_BUFFER_BIT);
                self.ring.bind(Block::Camera as u32, pass.camera);
                plan.shadow_draws[pass.draws.clone()].iter().try_for_each(|draw| self.draw_batch(plan, draw))?;
            }
        }
        gl.disable(Gl::SCISSOR_TEST);
        Ok(())
    }

    fn draw_batch(&mut self, plan: &FramePlan, draw: &Draw) -> Result<()> {
        let batch = &plan.batches[draw.batch];
        if self.active.replace(draw.key) != Some(draw.key) {
            self.programs.activate(draw.key)?;
        }
        if draw.key.maps != 0 {
            self.maps.bind(&self.gl, batch);
        }
        self.ring.bind(Block::Draw as u32, draw.block);
        self.meshes.draw(&self.gl, batch, &draw.instances);
        Ok(())
    }

    fn draw_markers(&mut self, plan: &FramePlan) -> Result<()> {
        let (gl, (lines, [red, green, blue])) = (&self.gl, plan.lines);
        if plan.sprites == 0 && lines.is_empty() {
            return Ok(());
        }
        set_blending(gl, true);
        gl.bind_vertex_array(Some(&self.marker_array));
        let point = |attribute: Attribute, stride: usize, offset: usize| {
            gl.enable_vertex_attrib_array(attribute as u32);
            gl.vertex_attrib_pointer_with_i32(attribute as u32, 3, Gl::FLOAT, false, stride as i32, offset as i32);
        };
        if !lines.is_empty() {
            self.programs.activate(ShaderKey { purpose: Purpose::Lines, ..ShaderKey::default() })?;
            self.lines.write(bytemuck::cast_slice(lines))?;
            point(Attribute::Position, 0, 0);
            gl.disable_vertex_attrib_array(Attribute::Color as u32);
            gl.vertex_attrib3f(Attribute::Color as u32, red, green, blue);
            gl.draw_arrays(Gl::LINES, 0, lines.len() as i32);
        }
        if plan.sprites > 0 {
            self.programs.activate(ShaderKey { purpose: Purpose::Sprites, ..ShaderKey::default() })?;
            self.lights.buffer.bind(Gl::ARRAY_BUFFER);
            point(Attribute::Position, size_of::<LightProps>(), offset_of!(LightProps, position));
            point(Attribute::Color, size_of::<LightProps>(), offset_of!(LightProps, color));
            gl.draw_arrays(Gl::POINTS, 0, plan.sprites as i32);
        }
        Ok(())
    }
}

/// What blends writes no depth.
fn set_blending(gl: &Gl, on: bool) {
    switch(gl, Gl::BLEND, on);
    gl.depth_mask(!on);
}

fn switch(gl: &Gl, capability: u32, on: bool) {
    if on { gl.enable(capability) } else { gl.disable(capability) }
}

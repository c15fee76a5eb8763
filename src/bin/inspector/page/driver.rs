//! Asks the reader's own WebGL2 driver where a block's members lie.

use crate::dom::document;
use manylights::inspect::{Block, Uniform};
use std::collections::HashMap;
use std::fmt;
use wasm_bindgen::prelude::*;
use web_sys::{HtmlCanvasElement, WebGl2RenderingContext as Gl, WebGlProgram};

const FRAGMENT_SHADER: &str = "#version 300 es\nout lowp vec4 color;\nvoid main() { color = vec4(1); }";
/// Asked about no larger block, whatever it claims to take: some claim gigabytes, and linking blocks the page.
const LARGEST_BLOCK: usize = 1 << 20;

#[derive(PartialEq, Eq)]
pub struct Placement {
    pub offset: usize,
    array_stride: usize,
    matrix_stride: usize,
    row_major: bool,
}

impl From<&Uniform> for Placement {
    fn from(&Uniform { offset, array_stride, matrix_stride, row_major, .. }: &Uniform) -> Self {
        Self { offset, array_stride, matrix_stride, row_major }
    }
}

impl fmt::Display for Placement {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let order = if self.row_major { ", row-major" } else { "" };
        write!(out, "{}, strides {} and {}{order}", self.offset, self.array_stride, self.matrix_stride)
    }
}

pub struct Answer {
    pub size: usize,
    /// By the name that the driver lists.
    pub placements: HashMap<String, Placement>,
}

impl Answer {
    /// From the names in `probe` to those in `block`, which has the same members.
    fn named_as(mut self, probe: &Block, block: &Block) -> Self {
        let pairs = probe.uniforms().into_iter().zip(block.uniforms());
        self.placements =
            pairs.filter_map(|(asked, own)| Some((own.name, self.placements.remove(&asked.name)?))).collect();
        self
    }
}

/// A context, made when first needed and again after a loss.
#[derive(Default)]
pub struct Driver(Option<Gl>);

impl Driver {
    /// The answer, or why there is none.
    pub fn ask(&mut self, block: &Block) -> Result<Answer, String> {
        self.0 = self.0.take().filter(|gl| !gl.is_context_lost()).or_else(new_context);
        let gl = self.0.as_ref().ok_or("this browser gives no WebGL2.")?;
        let largest = gl.get_parameter(Gl::MAX_UNIFORM_BLOCK_SIZE).map_or(0, whole).min(LARGEST_BLOCK);
        if block.layout.size > largest {
            return Err(format!("it is asked about blocks of up to {largest} bytes."));
        }
        let program = gl.create_program().ok_or("the context was lost.")?;
        let probe = block.with_plain_names();
        let answer = link(gl, &program, &probe.probe_shader()).map(|()| query(gl, &program).named_as(&probe, block));
        gl.delete_program(Some(&program));
        answer.map_err(|log| format!("WebGL2 refuses this block. {}", log.trim_end_matches(['\0', '\n'])))
    }
}

fn new_context() -> Option<Gl> {
    let canvas: HtmlCanvasElement = document().create_element("canvas").ok()?.unchecked_into();
    Some(canvas.get_context("webgl2").ok()??.unchecked_into())
}

/// Fails with the driver's log.
fn link(gl: &Gl, program: &WebGlProgram, vertex_shader: &str) -> Result<(), String> {
    let mut log = String::new();
    for (stage, source) in [(Gl::VERTEX_SHADER, vertex_shader), (Gl::FRAGMENT_SHADER, FRAGMENT_SHADER)] {
        let shader = gl.create_shader(stage).ok_or_else(String::new)?;
        gl.shader_source(&shader, source);
        gl.compile_shader(&shader);
        gl.attach_shader(program, &shader);
        log.extend(gl.get_shader_info_log(&shader));
        gl.delete_shader(Some(&shader));
    }
    gl.link_program(program);
    if gl.get_program_parameter(program, Gl::LINK_STATUS).is_truthy() {
        return Ok(());
    }
    Err(if log.is_empty() { gl.get_program_info_log(program).unwrap_or_default() } else { log })
}

fn query(gl: &Gl, program: &WebGlProgram) -> Answer {
    let count = whole(gl.get_program_parameter(program, Gl::ACTIVE_UNIFORMS)) as u32;
    let indices: js_sys::Array = (0..count).map(JsValue::from).collect();
    let [offsets, array_strides, matrix_strides, row_major] =
        [Gl::UNIFORM_OFFSET, Gl::UNIFORM_ARRAY_STRIDE, Gl::UNIFORM_MATRIX_STRIDE, Gl::UNIFORM_IS_ROW_MAJOR]
            .map(|property| gl.get_active_uniforms(program, &indices, property));
    let placements = (0..count).filter_map(|index| {
        let of = |list: &JsValue| js_sys::Reflect::get_u32(list, index).ok();
        let matrix_stride = whole(of(&matrix_strides)?);
        let placement = Placement {
            offset: whole(of(&offsets)?),
            array_stride: whole(of(&array_strides)?),
            matrix_stride,
            row_major: matrix_stride > 0 && of(&row_major)?.is_truthy(),
        };
        Some((gl.get_active_uniform(program, index)?.name(), placement))
    });
    let size = gl.get_active_uniform_block_parameter(program, 0, Gl::UNIFORM_BLOCK_DATA_SIZE).map_or(0, whole);
    Answer { size, placements: placements.collect() }
}

fn whole(number: JsValue) -> usize {
    number.as_f64().unwrap_or_default() as usize
}

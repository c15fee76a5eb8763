use super::{Gl, Owned};
use crate::{Code, Error, Result};
use web_sys::{WebGlProgram, WebGlShader};

/// A vertex and a fragment shader, linked.
pub struct Program {
    program: Owned<WebGlProgram>,
    /// Kept for their logs.
    shaders: [Owned<WebGlShader>; 2],
}

impl Program {
    /// Starts to compile and link, and does not wait: the driver can work on several at once.
    pub fn new(gl: &Gl, vertex: &str, fragment: &str) -> Result<Self> {
        let program = Owned::new(gl, gl.create_program())?;
        let compile = |stage, source| {
            let shader = Owned::new(gl, gl.create_shader(stage))?;
            gl.shader_source(&shader, source);
            gl.compile_shader(&shader);
            gl.attach_shader(&program, &shader);
            Ok::<_, Error>(shader)
        };
        let shaders = [compile(Gl::VERTEX_SHADER, vertex)?, compile(Gl::FRAGMENT_SHADER, fragment)?];
        gl.link_program(&program);
        Ok(Self { program, shaders })
    }

    /// Whether [`Program::check`] would not wait. It needs `KHR_parallel_shader_compile`.
    pub(crate) fn is_complete(&self) -> bool {
        const COMPLETION_STATUS: u32 = 0x91b1;
        self.program.gl.get_program_parameter(&self.program, COMPLETION_STATUS).is_truthy()
    }

    /// Waits for the driver. The cause of an error is the driver's log.
    pub fn check(&self) -> Result<()> {
        let gl = &self.program.gl;
        if gl.get_program_parameter(&self.program, Gl::LINK_STATUS).as_bool() == Some(true) {
            return Ok(());
        }
        let logs = self.shaders.iter().map(|shader| gl.get_shader_info_log(shader));
        Err(Error::new(
            Code::Shader,
            logs.chain([gl.get_program_info_log(&self.program)]).flatten().collect::<String>(),
        ))
    }

    /// Has the uniform block with this name, if there is one, read from a binding point.
    pub fn bind_block(&self, name: &str, binding: u32) {
        let index = self.program.gl.get_uniform_block_index(&self.program, name);
        if index != Gl::INVALID_INDEX {
            self.program.gl.uniform_block_binding(&self.program, index, binding);
        }
    }

    /// Has the sampler with this name, if there is one, read from a texture unit. The program must be in use.
    pub fn bind_sampler(&self, name: &str, unit: u32) {
        self.program.gl.uniform1i(self.program.gl.get_uniform_location(&self.program, name).as_ref(), unit as i32);
    }

    /// Makes it the one that draws.
    pub fn activate(&self) {
        self.program.gl.use_program(Some(&self.program));
    }

    /// The GL object, for calls that this wrapper lacks.
    pub fn raw(&self) -> &WebGlProgram {
        &self.program
    }
}

//! Puts the text of shaders together.

use super::{Chunks, Quirks, glsl};
use crate::blocks::Block;
use std::fmt::{Display, Write};

/// A matching pair of shaders.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ShaderSource {
    /// GLSL ES 3.00.
    pub vertex: String,
    /// GLSL ES 3.00.
    pub fragment: String,
}

/// The key of a program, which can write its shaders.
pub(crate) trait Recipe {
    /// What the program draws, in words for someone who waits for it.
    fn purpose(&self) -> &'static str;

    /// The vertex shader and the fragment shader.
    fn write(&self, options: Options) -> [ShaderBuilder; 2];

    fn shaders(&self, options: Options) -> ShaderSource {
        let [vertex, fragment] = self.write(options).map(ShaderBuilder::finish);
        ShaderSource { vertex, fragment }
    }
}

/// What all the programs of one renderer share.
#[derive(Clone, Copy)]
pub(crate) struct Options<'a> {
    pub chunks: &'a Chunks,
    pub quirks: Quirks,
}

impl Options<'_> {
    /// Starts a vertex shader and a fragment shader. Name only the blocks that the program reads: Metal repacks one
    /// that is merely declared, and WebGL2 wants it bound.
    pub fn start(self, flags: &[(&str, bool)], blocks: &[Block]) -> [ShaderBuilder; 2] {
        ["VERTEX_STAGE", "FRAGMENT_STAGE"].map(|stage| {
            let mut glsl = ShaderBuilder::new();
            glsl.flag(stage, true);
            flags.iter().chain(&self.quirks.flags()).for_each(|&(name, on)| glsl.flag(name, on));
            blocks.iter().for_each(|block| glsl.line(block.glsl()));
            glsl.file(glsl!("common.glsl"), &[]);
            if self.quirks != Quirks::default() {
                glsl.file(glsl!("quirks.glsl"), &[]);
            }
            glsl
        })
    }

    /// The same for a full-screen pass, whose vertex shader is then complete.
    pub fn start_full_screen(self, flags: &[(&str, bool)], blocks: &[Block]) -> [ShaderBuilder; 2] {
        let [mut vertex, fragment] = self.start(flags, blocks);
        vertex.file(glsl!("full_screen.vert"), &[]);
        [vertex, fragment]
    }
}

/// Puts one shader's text together.
#[derive(Default)]
pub(crate) struct ShaderBuilder(String);

impl ShaderBuilder {
    pub fn new() -> Self {
        // A fragment shader's defaults are lower, and both stages must agree on the blocks.
        Self("#version 300 es\nprecision highp float;\nprecision highp int;\n\n".to_owned())
    }

    pub fn line(&mut self, text: impl Display) {
        // Writing to a string cannot fail.
        let _ = writeln!(self.0, "{text}");
    }

    pub fn define(&mut self, name: &str, value: &dyn Display) {
        self.line(format_args!("#define {name} {value}"));
    }

    pub fn flag(&mut self, name: &str, on: bool) {
        if on {
            self.define(name, &"");
        }
    }

    /// Adds a file, and in place of each `#pragma insert NAME` what `inserts` holds under that name.
    pub fn file(&mut self, glsl: &str, inserts: &[(&str, String)]) {
        self.0.push('\n');
        for line in glsl.lines() {
            match line.strip_prefix("#pragma insert ") {
                Some(name) => self.0.extend(inserts.iter().filter(|insert| insert.0 == name).map(|insert| &*insert.1)),
                None => self.line(line),
            }
        }
    }

    pub fn finish(self) -> String {
        self.0
    }
}

use std::fmt::{Display, Write};

/// Puts one shader's text together.
#[derive(Default)]
pub(super) struct ShaderBuilder(String);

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

use super::names::{global_names, words};
use crate::fields::read_fields;
use crate::{Code, Error};

const SUFFIX: &str = "InChunk";

/// The caller's own GLSL, run at named points of every mesh's fragment shader. All of it may read `uParams`.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Chunks {
    /// Functions and constants for the other chunks.
    pub declarations: String,
    /// Before lighting. May read `P`, `V`, `uv` and `uv1`, and change `N`, `diffuse`, `specular`, `emissive`,
    /// `shininess` and `opacity`.
    pub surface: String,
    /// For each light. May read `L` and the fields of `LightProps`, and scale `light`.
    pub light: String,
    /// Last. May change `pixel`, which is sRGB with alpha.
    pub output: String,
}

read_fields!(Chunks; declarations, surface, light, output);

impl Chunks {
    /// Each chunk's source string number in GLSL is its place here, plus one.
    fn named(&self) -> [(&'static str, &str); 4] {
        let Self { declarations, surface, light, output } = self;
        [("declarations", declarations), ("surface", surface), ("light", light), ("output", output)]
    }

    /// Each that there is, as it goes into a shader.
    pub(super) fn inserts(&self) -> Vec<(&'static str, String)> {
        let [before, after] = self.renaming();
        let present = (1..).zip(self.named()).filter(|(_, (_, text))| !text.is_empty());
        present
            .map(|(number, (name, text))| (name, format!("{before}#line 1 {number}\n{text}\n\n{after}#line 1 0\n")))
            .collect()
    }

    /// The lines to put before each chunk and after it, which rename what `declarations` declares. So the caller's
    /// names never meet ours, whichever features a program has.
    fn renaming(&self) -> [String; 2] {
        // A member or a swizzle would be renamed too, and the light chunk needs our two.
        let is_member = |name: &str| {
            self.named().iter().any(|(_, text)| text.split('.').skip(1).any(|rest| words(rest).next() == Some(name)))
        };
        let mut lines = [String::new(), String::new()];
        for name in global_names(&self.declarations)
            .into_iter()
            .filter(|&name| !is_member(name) && name != "L" && name != "light")
        {
            lines[0] += &format!("#define {name} {name}{SUFFIX}\n");
            lines[1] += &format!("#undef {name}\n");
        }
        lines
    }

    /// Whether there is an `output` chunk, which must run after the glow is added.
    pub(crate) fn has_output(&self) -> bool {
        !self.output.is_empty()
    }

    /// Whether any of them has this name in it. What only chunks read is left out of the others' programs.
    pub(super) fn mention(&self, name: &str) -> bool {
        self.named().iter().any(|(_, text)| words(text).any(|word| word == name))
    }

    /// Turns a compiler's log into an error that names the chunk and the line.
    pub(crate) fn explain(&self, log: &str) -> Error {
        let located = log.lines().find_map(|line| {
            let (number, rest) = line.strip_prefix("ERROR: ")?.split_once(':')?;
            let (line, cause) = rest.split_once(':')?;
            let (name, _) = *self.named().get(number.parse::<usize>().ok()?.checked_sub(1)?)?;
            let mut message = format!("chunk \"{name}\", line {line}:");
            for (index, piece) in cause.split('\'').enumerate() {
                message += if index > 0 { "'" } else { "" };
                message += piece.strip_suffix(SUFFIX).unwrap_or(piece);
            }
            Some(message)
        });
        Error::new(Code::Shader, located.unwrap_or_else(|| format!("a shader failed: {log}")))
    }
}

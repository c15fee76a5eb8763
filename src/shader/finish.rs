//! The last steps of every program that draws a part of the picture: from light to a pixel.

use super::{Chunks, ShaderBuilder, glsl};
use crate::blocks::Sampler;
use crate::lighting::sky;
use crate::scene::ToneMapping;

/// The part of a key that says how light becomes a pixel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Finish {
    pub sky: bool,
    pub haze: bool,
    pub tone_mapping: ToneMapping,
}

impl Finish {
    /// Whether the program reads a soft layer of the light texture.
    pub fn reads_light_texture(self, chunks: &Chunks) -> bool {
        self.haze || chunks.has_output()
    }
}

impl ShaderBuilder {
    /// `toneMapped` and `dithered`.
    pub fn tone_mapper(&mut self, tone_mapping: ToneMapping) {
        let flags: &[_] = match tone_mapping {
            ToneMapping::None => &[],
            ToneMapping::Soft => &["ROLLS_OFF"],
            ToneMapping::Neutral => &["ROLLS_OFF", "NEUTRAL_TONE_MAPPING"],
            ToneMapping::Agx => &["AGX_TONE_MAPPING"],
        };
        flags.iter().for_each(|name| self.flag(name, true));
        self.file(glsl!("tone.glsl"), &[]);
    }

    pub fn light_texture(&mut self) {
        self.data_sampler(Sampler::Lights);
        self.texels();
    }

    /// The sky, and the functions of `shaders/finish.glsl`. The light texture must be declared if they read it.
    pub fn finish_functions(&mut self, finish: Finish, chunks: &Chunks) {
        self.flag("SKY", finish.sky);
        self.flag("HAZE", finish.haze);
        self.flag("OUTPUT_CHUNK", chunks.has_output());
        if finish.sky {
            self.define("SKY_LEAST_ROWS", &format_args!("{}.0", sky::LEAST_ROWS));
            self.file(glsl!("sky.glsl"), &[]);
        }
        if finish.reads_light_texture(chunks) {
            self.file(glsl!("soft_layer.glsl"), &[]);
        }
        self.tone_mapper(finish.tone_mapping);
        self.file(glsl!("finish.glsl"), &[]);
    }
}

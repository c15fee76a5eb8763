//! The last steps of every program that draws a part of the picture: from light to a pixel.

use super::{Chunks, ShaderBuilder, glsl};
use crate::blocks::Sampler;
use crate::lighting::sky;
use crate::scene::ToneMapping;

/// The part of a key that says how light becomes a pixel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Finish {
    pub sky: bool,
    /// `None` where a uniform says whether there is any.
    pub haze: Option<bool>,
    /// `None` where a uniform says which.
    pub tone_mapping: Option<ToneMapping>,
}

impl Finish {
    /// The one that is quickest to compile.
    pub const PLAIN: Self = Self { sky: false, haze: Some(false), tone_mapping: Some(ToneMapping::None) };

    /// Whether the program reads a soft layer of the light texture.
    pub fn reads_light_texture(self, chunks: &Chunks) -> bool {
        self.haze != Some(false) || chunks.has_output()
    }
}

impl ShaderBuilder {
    /// `toneMapped`, for this tone mapper or else for the frame's.
    pub fn tone_mappers(&mut self, tone_mapping: Option<ToneMapping>) {
        for &mapper in ToneMapping::ALL {
            let name = match mapper {
                ToneMapping::None => "TONE_NONE",
                ToneMapping::Soft => "TONE_SOFT",
                ToneMapping::Neutral => "TONE_NEUTRAL",
                ToneMapping::Agx => "TONE_AGX",
            };
            self.define(name, &(mapper as usize));
        }
        match tone_mapping {
            Some(mapper) => self.define("TONE_MAPPING", &(mapper as usize)),
            None => self.define("TONE_MAPPING", &"uToneMapping"),
        }
        self.file(glsl!("tone.glsl"), &[]);
    }

    pub fn light_texture(&mut self) {
        self.data_sampler(Sampler::Lights);
        self.texels();
    }

    /// The sky, and the functions of `shaders/finish.glsl`. The light texture must be declared if they read it.
    pub fn finish_functions(&mut self, finish: Finish, chunks: &Chunks) {
        self.flag("SKY", finish.sky);
        self.flag("HAZE", finish.haze != Some(false));
        self.flag("OUTPUT_CHUNK", chunks.has_output());
        self.define("HAS_HAZE", &if finish.haze.is_some() { "true" } else { "(uHazeDensity > 0.0)" });
        if finish.sky {
            self.define("SKY_LEAST_ROWS", &format_args!("{}.0", sky::LEAST_ROWS));
            self.file(glsl!("sky.glsl"), &[]);
        }
        if finish.reads_light_texture(chunks) {
            self.file(glsl!("soft_layer.glsl"), &[]);
        }
        self.tone_mappers(finish.tone_mapping);
        self.file(glsl!("finish.glsl"), &[]);
    }
}

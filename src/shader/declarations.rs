//! The GLSL that several programs share, with the constants and layouts that it takes from Rust.

use super::{LightFeatures, ShaderBuilder, glsl, light_reads};
use crate::LightKind;
use crate::blocks::{
    Attribute, Block, CASCADES, LightProps, MAX_LIGHTS, PASS_BLOCK_NAME, PROFILE_ROWS, Sampler, VOLUME_SIDES, glsl_body,
};
use crate::lighting::{clusters, shadows};
use crate::scene::json::shown;
use crate::std140::{FlatField, Std140Struct};

impl ShaderBuilder {
    pub fn attributes(&mut self) {
        for attribute in Attribute::OF_MESH.into_iter().chain([Attribute::Instance]) {
            let (names, floats) = attribute.layout();
            for (location, name) in (attribute as usize..).zip(names) {
                self.line(format_args!("layout(location = {location}) in vec{floats} {name};"));
            }
        }
    }

    /// A flat texture of integers.
    pub fn data_sampler(&mut self, sampler: Sampler) {
        self.line(format_args!("uniform highp usampler2D {};", sampler.name()));
    }

    /// One of a pass's inputs, under a name of the pass's choosing.
    pub fn input(&mut self, sampler: Sampler, glsl_type: &str, name: &str) {
        self.line(format_args!("uniform highp {glsl_type} {};", sampler.name()));
        self.define(name, &sampler.name());
    }

    /// The pass's own block.
    pub fn pass_block(&mut self, fields: &[FlatField]) {
        self.line(format_args!("layout(std140) uniform {PASS_BLOCK_NAME} {}", glsl_body(fields)));
    }

    /// `texelAt`, for the textures of data.
    pub fn texels(&mut self) {
        self.define("ROW", &clusters::ROW);
        self.define("ROW_BITS", &clusters::ROW.ilog2());
        self.file(glsl!("texels.glsl"), &[]);
    }

    /// What the passes that fill the cells read first: the bricks' lists.
    pub fn candidates(&mut self) {
        self.texels();
        self.file(glsl!("lists.glsl"), &[]);
    }

    pub fn light_struct(&mut self) {
        self.define("MAX_LIGHTS", &MAX_LIGHTS);
        self.line(format_args!("\nstruct LightProps {}", LightProps::glsl_body()));
    }

    pub fn light_constants(&mut self) {
        self.define("LIGHT_DIRECTIONAL", &(LightKind::Directional as usize));
        self.define("LIGHT_POINT", &(LightKind::Point as usize));
        self.define("LIGHT_SPOT", &(LightKind::Spot as usize));
        self.define("PATTERN_LAYERS", &LightProps::PATTERNS);
        self.define("BULB", &LightProps::BULB);
    }

    /// What a light does on its way to any point, on a surface or in the air.
    pub fn light_functions(&mut self, features: LightFeatures) {
        self.light_constants();
        self.file(glsl!("falloff.glsl"), &[]);
        if features.patterns {
            self.define("PATTERN_BITS", &LightProps::PATTERN_BITS);
            self.define("PATTERN_MASK", &((1 << LightProps::PATTERN_BITS) - 1));
            self.define("MIRRORED", &LightProps::MIRRORED);
            self.define("PROFILE_ROWS", &PROFILE_ROWS);
            self.file(glsl!("patterns.glsl"), &[]);
        }
        if features.shadows {
            self.define("ATLAS_SIDE", &format_args!("{}.0", shadows::ATLAS_SIDE));
            self.define("ATLAS_MARGIN", &format_args!("{}.0", shadows::MARGIN));
            self.define("WIDEST_SPOT", &shown(shadows::WIDEST_SPOT));
            self.define("NARROWEST_SPOT", &shown(shadows::NARROWEST_SPOT));
            self.define("DEPTH_RATIO", &format_args!("{}.0", shadows::DEPTH_RATIO));
            self.define("CASCADES", &CASCADES);
            self.line(Block::Suns.glsl());
            self.file(glsl!("shadow_maps.glsl"), &[]);
        }
    }

    /// The whole of a vertex shader that draws a prism round each light.
    pub fn light_volume(&mut self) {
        self.light_constants();
        self.define("VOLUME_SIDES", &VOLUME_SIDES);
        self.data_sampler(Sampler::BufferCopy);
        self.file(glsl!("rays.glsl"), &[]);
        self.file(glsl!("light_volume.vert"), &[("light_fields", light_reads::from_buffer_copy())]);
    }
}

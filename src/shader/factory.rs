//! The shader generator: from a [`ShaderKey`] to the program that draws a surface.

use super::key::SOLID_OPACITY;
use super::{Chunks, Lighting, Mix, Options, Quirks, Recipe, ShaderBuilder, ShaderKey, ShaderSource, View};
use super::{glsl, light_reads};
use crate::Material;
use crate::blocks::{Block, Sampler};
use crate::scene::json::shown;
use crate::scene::{MapSlot, Shading};

/// What stands for each `#pragma insert NAME`.
type Inserts = Vec<(&'static str, String)>;

impl ShaderKey {
    /// Writes the plain shaders for this key.
    pub fn source(self, chunks: &Chunks) -> ShaderSource {
        self.source_for(chunks, Quirks::default())
    }

    /// Writes the shaders for this key, with what a driver needs to get round its faults.
    pub fn source_for(self, chunks: &Chunks, quirks: Quirks) -> ShaderSource {
        self.trimmed().shaders(Options { chunks, quirks })
    }
}

impl Recipe for ShaderKey {
    fn purpose(&self) -> &'static str {
        match (self.shadows, self.sizes) {
            (true, true) => "surfaces with soft shadows",
            (true, false) => "surfaces with shadows",
            (false, _) => "surfaces",
        }
    }

    fn write(&self, options: Options) -> [ShaderBuilder; 2] {
        let chunks = options.chunks;
        let [mut vertex, mut fragment] = options.start(&self.flags(chunks), &[Block::Camera, Block::Frame]);
        vertex.attributes();
        vertex.file(glsl!("mesh.vert"), &[]);

        let mut inserts = chunks.inserts();
        fragment.file(glsl!("position.glsl"), &[]);
        fragment.surface(self.maps);
        fragment.file("#pragma insert declarations", &inserts);
        self.declare_lights(&mut fragment, chunks);
        fragment.finish_functions(self.finish(), chunks);
        if self.lighting != Lighting::Unlit {
            self.write_lighting(&mut fragment, &mut inserts, options);
        }
        if self.solid_parts {
            fragment.define("SOLID_OPACITY", &shown(SOLID_OPACITY));
        }
        fragment.file(glsl!("mesh.frag"), &inserts);
        [vertex, fragment]
    }
}

impl ShaderKey {
    fn flags(self, chunks: &Chunks) -> Vec<(&'static str, bool)> {
        let has_normal_map = map_slots(self.maps).any(|(_, slot)| slot.name == "normalMap");
        let mut flags = vec![
            ("MESH", true),
            ("PICTURE", true),
            ("LIT", self.lighting != Lighting::Unlit),
            ("METALLIC_ROUGHNESS", self.shading == Shading::MetallicRoughness),
            ("LIGHTS_IN_BLOCK", self.lighting == Lighting::Block),
            ("CELLS", self.lighting.has_cells()),
            ("EXACT_MIX", self.mix.is_some()),
            ("SUNS", self.lighting.has_cells() && !self.sunless),
            ("UVS", self.maps != 0 || chunks.mention("uv") || chunks.mention("uv1")),
            ("TANGENTS", self.tangents),
            ("DERIVED_TANGENTS", has_normal_map && !self.tangents),
            ("VERTEX_COLORS", self.vertex_colors),
            ("BLOOM", self.bloom),
            ("DISCARDS", self.discards),
            ("SOLID_PARTS", self.solid_parts),
            ("DIAGNOSTIC", self.diagnostic),
        ];
        flags.extend(self.light_features().flags());
        flags
    }

    /// Declares where the lights lie.
    fn declare_lights(self, glsl: &mut ShaderBuilder, chunks: &Chunks) {
        if self.lighting != Lighting::Unlit {
            glsl.light_struct();
        }
        if matches!(self.lighting, Lighting::Few | Lighting::Block) {
            glsl.line(Block::Lights.glsl());
        }
        if self.lighting.has_cells() || self.finish().reads_light_texture(chunks) {
            glsl.light_texture();
        }
    }

    /// The lines that read one light.
    fn light_fields(self, glsl: &mut ShaderBuilder, chunks: &Chunks) -> String {
        if self.lighting != Lighting::Texture {
            return light_reads::from_block();
        }
        // A chunk may read the colour and the intensity apart.
        let is_packed = chunks.light.is_empty();
        if is_packed {
            glsl.file(glsl!("brightness.glsl"), &[]);
        }
        light_reads::from_gathered(is_packed)
    }

    fn write_lighting(self, glsl: &mut ShaderBuilder, inserts: &mut Inserts, options: Options) {
        inserts.push(("light_fields", self.light_fields(glsl, options.chunks)));
        glsl.light_functions(self.light_features());
        match self.shading {
            Shading::BlinnPhong => glsl.file(glsl!("shading_blinn_phong.glsl"), &[]),
            Shading::MetallicRoughness => glsl.file(glsl!("shading_metallic_roughness.glsl"), &[]),
        }
        if self.sizes {
            glsl.file(glsl!("sized_light.glsl"), &[]);
        }
        if self.sizes && self.shadows {
            glsl.file(glsl!("soft_shadow.glsl"), &[]);
        }
        if self.shadows {
            glsl.file(glsl!("shadow.glsl"), &[]);
        }
        glsl.file(glsl!("lighting.glsl"), inserts);
        self.write_walk(glsl, options.quirks);
        if self.diagnostic {
            define_views(glsl);
            glsl.file(glsl!("views.glsl"), &[]);
        }
    }

    /// `addLights`, which calls `addLight` for each light that may reach the pixel.
    fn write_walk(self, glsl: &mut ShaderBuilder, quirks: Quirks) {
        if !self.lighting.has_cells() {
            return glsl
                .file(glsl!("all_lights.glsl"), &[("each_light", self.mix.map(Mix::calls).unwrap_or_default())]);
        }
        glsl.define(Sampler::Bricks.name(), &Sampler::Lights.name());
        glsl.file(glsl!("bricks.glsl"), &[]);
        glsl.file(glsl!("cell_masks.glsl"), &[]);
        glsl.file(glsl!("cell_lights.glsl"), &[]);
        glsl.file(if quirks.branches_run_both_ways { glsl!("walk_by_type.glsl") } else { glsl!("walk.glsl") }, &[]);
    }
}

impl ShaderBuilder {
    /// `readSurface`, for a material of which it samples these maps.
    pub(super) fn surface(&mut self, maps: u8) {
        let mut samples = String::new();
        for (index, MapSlot { name, field, glsl: apply, .. }) in map_slots(maps) {
            self.flag(&field.to_ascii_uppercase(), true);
            self.line(format_args!("uniform highp sampler2D {name};"));
            samples += &format!("  mapUv = uvOfMap({index});\n  texel = texture({name}, mapUv);\n  {apply}\n");
        }
        self.line(Block::Draw.glsl());
        self.file(glsl!("surface.glsl"), &[("maps", samples)]);
    }
}

fn map_slots(maps: u8) -> impl Iterator<Item = (usize, &'static MapSlot)> {
    Material::MAPS.iter().enumerate().filter(move |(index, _)| maps >> index & 1 != 0)
}

fn define_views(glsl: &mut ShaderBuilder) {
    for (name, view) in [
        ("VIEW_DIFFUSE", View::Diffuse),
        ("VIEW_SPECULAR", View::Specular),
        ("VIEW_NORMALS", View::Normals),
        ("VIEW_LUX", View::Lux),
        ("VIEW_LIGHTS", View::Lights),
        ("VIEW_CULLING", View::Culling),
    ] {
        glsl.define(name, &(view as usize));
    }
}

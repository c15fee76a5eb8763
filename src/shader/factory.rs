use super::builder::ShaderBuilder;
use super::{Chunks, Lighting, Purpose, ShaderKey, View, light_reads};
use crate::blocks::{Block, CASCADES, LightProps, MAX_LIGHTS};
use crate::scene::json::shown;
use crate::std140::Std140Struct;
use crate::{LightKind, Material, cull, shadow};

macro_rules! glsl {
    ($file:literal) => {
        include_str!(concat!("../../shaders/", $file))
    };
}

/// A matching pair of shaders.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ShaderSource {
    /// GLSL ES 3.00.
    pub vertex: String,
    /// GLSL ES 3.00.
    pub fragment: String,
}

/// A vertex attribute. Its number is its location.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attribute {
    /// `vec3`
    Position,
    /// `vec3`
    Normal,
    /// `vec2`
    Uv,
    /// `vec2`
    Uv1,
    /// `vec4`
    Color,
    /// For each instance: three `vec4` rows of its matrix, then a `float` with its grid, in four locations.
    Instance,
}

const ATTRIBUTES: [&str; 9] = [
    "vec3 aPosition",
    "vec3 aNormal",
    "vec2 aUv",
    "vec2 aUv1",
    "vec4 aColor",
    "vec4 aRow0",
    "vec4 aRow1",
    "vec4 aRow2",
    "float aGrid",
];

impl ShaderKey {
    /// Writes the shaders for this key.
    pub fn source(self, chunks: &Chunks) -> ShaderSource {
        let key = self.trimmed();
        let mut fragment = key.preamble();
        let mut vertex = fragment.clone();
        for (location, attribute) in ATTRIBUTES.iter().enumerate() {
            vertex.line(format_args!("layout(location = {location}) in {attribute};"));
        }
        if let Purpose::Sprites | Purpose::Lines = key.purpose {
            vertex.file(glsl!("marker.vert"), &[]);
            fragment.file(glsl!("marker.frag"), &[]);
        } else {
            vertex.file(glsl!("mesh.vert"), &[]);
            key.mesh_fragment(&mut fragment, chunks);
        }
        ShaderSource { vertex: vertex.finish(), fragment: fragment.finish() }
    }

    /// What both stages start with.
    fn preamble(self) -> ShaderBuilder {
        let mut glsl = ShaderBuilder::new();
        glsl.flag("LIT", self.lighting != Lighting::Unlit);
        glsl.flag("CELLS", self.lighting.has_cells());
        glsl.flag("MAPS", self.maps != 0);
        glsl.flag("VERTEX_COLORS", self.vertex_colors);
        glsl.flag("DISCARDS", self.discards);
        glsl.flag("SHADOWS", self.shadows);
        glsl.flag("DIAGNOSTIC", self.diagnostic);
        glsl.flag("LAMP", self.purpose == Purpose::LampDepth);
        glsl.flag("SPRITES", self.purpose == Purpose::Sprites);
        for (index, slot) in Material::MAPS.iter().enumerate().filter(|(index, _)| self.maps >> index & 1 != 0) {
            let stem = slot.name.strip_suffix("Map").unwrap_or(slot.name).to_ascii_uppercase();
            glsl.line(format_args!("#define {stem}_MAP {index}\nuniform highp sampler2D {};", slot.name));
        }
        glsl.line(Block::Camera.glsl());
        glsl.line(Block::Frame.glsl());
        glsl.file(glsl!("common.glsl"), &[]);
        glsl
    }

    fn mesh_fragment(self, glsl: &mut ShaderBuilder, chunks: &Chunks) {
        let mut inserts = Vec::new();
        for (number, (name, text)) in (1..).zip(chunks.named()).filter(|(_, (_, text))| !text.is_empty()) {
            inserts.push((name, format!("#line 1 {number}\n{text}\n\n#line 1 0\n")));
        }
        glsl.line(Block::Draw.glsl());
        glsl.file(glsl!("surface.glsl"), &[]);
        if self.purpose != Purpose::Color {
            return glsl.file(glsl!("depth.frag"), &[]);
        }
        glsl.file("#pragma insert declarations", &inserts);
        if self.lighting != Lighting::Unlit {
            self.lighting(glsl, &mut inserts);
        }
        glsl.file(glsl!("mesh.frag"), &inserts);
    }

    fn lighting(self, glsl: &mut ShaderBuilder, inserts: &mut Vec<(&str, String)>) {
        glsl.define("MAX_LIGHTS", &MAX_LIGHTS);
        glsl.define("LIGHT_DIRECTIONAL", &(LightKind::Directional as usize));
        glsl.define("LIGHT_POINT", &(LightKind::Point as usize));
        glsl.define("LIGHT_SPOT", &(LightKind::Spot as usize));
        glsl.line(format_args!("\nstruct LightProps {}", LightProps::glsl_body()));
        glsl.line(Block::Lights.glsl());
        if self.lighting == Lighting::Texture {
            glsl.line("uniform highp usampler2D uLightTexels;");
            inserts.push(("light_fields", light_reads::from_texture()));
        } else {
            inserts.push(("light_fields", light_reads::from_block()));
        }
        if self.diagnostic {
            use View::{Culling, Diffuse, Lights, Normals, Phong, Specular};
            let views = [
                ("DIFFUSE", Diffuse),
                ("SPECULAR", Specular),
                ("NORMALS", Normals),
                ("PHONG", Phong),
                ("LIGHTS", Lights),
                ("CULLING", Culling),
            ];
            views.into_iter().for_each(|(name, view)| glsl.define(&format!("VIEW_{name}"), &(view as usize)));
        }
        if self.shadows {
            glsl.define("ATLAS_SIDE", &format_args!("{}.0", shadow::ATLAS_SIDE));
            glsl.define("ATLAS_MARGIN", &format_args!("{}.0", shadow::MARGIN));
            glsl.define("WIDEST_SPOT", &shown(shadow::WIDEST_SPOT));
            glsl.define("NARROWEST_SPOT", &shown(shadow::NARROWEST_SPOT));
            glsl.define("DEPTH_RATIO", &format_args!("{}.0", shadow::DEPTH_RATIO));
            glsl.define("CASCADES", &CASCADES);
            glsl.line(Block::Suns.glsl());
            glsl.file(glsl!("shadow.glsl"), &[]);
        }
        glsl.file(glsl!("lighting.glsl"), inserts);
        if self.lighting.has_cells() {
            glsl.define("CELL_ROW", &cull::ROW);
            glsl.define("CELL_ROW_BITS", &cull::ROW.ilog2());
            glsl.file(glsl!("cell_lights.glsl"), &[]);
        } else {
            glsl.file(glsl!("all_lights.glsl"), &[]);
        }
        glsl.file(glsl!("tone.glsl"), &[]);
        if self.diagnostic {
            glsl.file(glsl!("views.glsl"), &[]);
        }
    }
}

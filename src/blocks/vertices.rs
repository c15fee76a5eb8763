//! The vertex layout.

use crate::Mesh;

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
    /// `vec4`
    Tangent,
    /// The four `vec4` of an [`Instance`], in four locations.
    Instance,
}

impl Attribute {
    /// Those that a mesh has for each vertex.
    pub(crate) const OF_MESH: [Self; 6] =
        [Self::Position, Self::Normal, Self::Uv, Self::Uv1, Self::Color, Self::Tangent];

    /// The name at each of its locations, and the floats at each.
    pub(crate) fn layout(self) -> (&'static [&'static str], usize) {
        match self {
            Self::Position => (&["aPosition"], 3),
            Self::Normal => (&["aNormal"], 3),
            Self::Uv => (&["aUv"], 2),
            Self::Uv1 => (&["aUv1"], 2),
            Self::Color => (&["aColor"], 4),
            Self::Tangent => (&["aTangent"], 4),
            Self::Instance => (&["aRow0", "aRow1", "aRow2", "aTint_aGrid"], 4),
        }
    }

    /// What a mesh has of it, which may be nothing.
    pub(crate) fn numbers(self, mesh: &Mesh) -> std::borrow::Cow<'_, [f32]> {
        match self {
            Self::Position => (&mesh.positions).into(),
            Self::Normal => mesh.complete_normals(),
            Self::Uv => (&mesh.uvs).into(),
            Self::Uv1 => (&mesh.uvs1).into(),
            Self::Color => (&mesh.colors).into(),
            Self::Tangent => (&mesh.tangents).into(),
            Self::Instance => Vec::new().into(),
        }
    }
}

/// The vertex attributes of one instance.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Instance {
    /// The first three rows of `world_from_mesh`.
    pub rows: [[f32; 4]; 3],
    /// Multiplies the diffuse and emissive colours.
    pub tint: [f32; 3],
    /// The grid that holds its lights.
    pub grid: f32,
}

/// A light's dot, or one end of a line of its outline.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
pub(crate) struct MarkerVertex {
    pub position: [f32; 3],
    pub color: [f32; 3],
}

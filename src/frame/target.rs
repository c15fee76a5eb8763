//! Describes the textures that passes draw into and read. The renderer makes each from its description.

/// What a texel holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Texel {
    /// Four integers of 32 bits.
    Words,
    /// One integer of 16 bits.
    Index,
    /// A pixel as the canvas has it.
    Color,
    /// Linear light, in half floats if the device can draw into those.
    Light,
    Depth,
    /// A depth that a shadow sampler compares with its own.
    ShadowDepth,
}

/// A texture. It keeps its contents for as long as each frame describes it alike, and otherwise starts as zeros.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Target {
    /// Tells it from the frame's other targets, with `number`.
    pub name: &'static str,
    pub number: u32,
    pub texel: Texel,
    pub size: [u32; 2],
    /// Set for an array of textures.
    pub layers: Option<u32>,
    /// Whether it is drawn with as many samples as the canvas has.
    pub antialiased: bool,
}

impl Target {
    pub fn flat(name: &'static str, texel: Texel, size: [u32; 2]) -> Self {
        Self { name, number: 0, texel, size, layers: None, antialiased: false }
    }

    pub fn array(name: &'static str, texel: Texel, size: [u32; 2], layers: u32) -> Self {
        Self { layers: Some(layers), ..Self::flat(name, texel, size) }
    }
}

/// A target's place in its frame's list.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TargetId(pub usize);

impl TargetId {
    /// A flat target has only layer 0.
    pub fn layer(self, layer: u32) -> Layer {
        Layer { target: self, layer }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Layer {
    pub target: TargetId,
    pub layer: u32,
}

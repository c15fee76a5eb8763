//! The parts of glTF's JSON that are read. The `gltf` crate refuses files that are fine, such as those with Draco
//! accessors or pointer animations.

use super::json::{Ignored, Slot, Token};
use crate::scene::json;
use crate::{Error, Result};
use serde_json::Value;
use std::collections::BTreeMap;

/// An index, a count or a constant. glTF lets it be written as `3.0`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Whole(pub usize);

impl Slot for Whole {
    fn set(&mut self, token: &Token) -> Result<()> {
        let Token::Number(number) = *token else { return Err(token.refusal("a number")) };
        self.0 = number as u32 as usize;
        if self.0 as f64 == number {
            Ok(())
        } else {
            Err(Error::invalid(format!("must be a whole number, got {}", json::write(&number))))
        }
    }
}

impl Whole {
    /// The entry with this index in the list called `name`.
    pub fn of<'a, T>(self, list: &'a [T], name: &str) -> Result<&'a T> {
        list.get(self.0)
            .ok_or_else(|| Error::invalid(format!("refers to {name}[{}], which is not in the file", self.0)))
    }
}

pub type Attributes = BTreeMap<String, Whole>;

/// Whether `key` is `field` in camel case.
fn is_key_of(key: &str, field: &str) -> bool {
    let (mut field, mut key) = (field.bytes(), key.bytes());
    while let Some(letter) = field.next() {
        let letter = if letter == b'_' { field.next().map(|it| it.to_ascii_uppercase()) } else { Some(letter) };
        if key.next() != letter {
            return false;
        }
    }
    key.next().is_none()
}

/// Structs in which every key may be left out. `as "key"` gives a key other than the field's name in camel case, and
/// `= value` a default other than the type's.
macro_rules! schema {
    ($($(#[$meta:meta])* $name:ident {
        $($(#[$field_meta:meta])* $field:ident $(as $($key:literal)|+)?: $ty:ty $(= $default:expr)?),* $(,)?
    })*) => {$(
        $(#[$meta])*
        pub struct $name { $($(#[$field_meta])* pub $field: $ty),* }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: None$(.or(Some($default)))?.unwrap_or_default()),* }
            }
        }

        impl Slot for $name {
            fn set(&mut self, token: &Token) -> Result<()> {
                *self = Self::default();
                if matches!(token, Token::Object) { Ok(()) } else { Err(token.refusal("an object")) }
            }

            fn entry(&mut self, key: &str) -> Option<&mut dyn Slot> {
                $(if None$(.or(Some(matches!(key, $($key)|+))))?.unwrap_or_else(|| is_key_of(key, stringify!($field))) {
                    return Some(&mut self.$field);
                })*
                None
            }
        }
    )*};
}

schema! {
    Root {
        asset: Asset,
        extensions_used: Vec<String>,
        extensions_required: Vec<String>,
        scene: Whole,
        scenes: Vec<Scene>,
        nodes: Vec<Node>,
        meshes: Vec<Mesh>,
        skins: Vec<Skin>,
        cameras: Vec<Camera>,
        animations: Vec<Ignored>,
        /// As they stand, so that a map can be found by the keys in its row of `Material::MAPS`.
        materials: Vec<Value>,
        textures: Vec<Texture>,
        samplers: Vec<Sampler>,
        images: Vec<Image>,
        accessors: Vec<Accessor>,
        buffer_views: Vec<View>,
        buffers: Vec<Buffer>,
        extensions: RootExtensions,
        extras: Value,
    }
    Versioned { asset: Asset }
    Asset { version: String, min_version: Option<String>, generator: String }
    RootExtensions { punctual as "KHR_lights_punctual": Lights }
    Scene { nodes: Vec<Whole> }

    Node {
        name: String,
        children: Vec<Whole>,
        matrix: Option<[f64; 16]>,
        translation: [f64; 3],
        rotation: [f64; 4] = [0.0, 0.0, 0.0, 1.0],
        scale: [f64; 3] = [1.0; 3],
        mesh: Option<Whole>,
        skin: Option<Whole>,
        camera: Option<Whole>,
        weights: Option<Vec<f32>>,
        extensions: NodeExtensions,
        extras: Value,
    }
    NodeExtensions {
        punctual as "KHR_lights_punctual": NodeLight,
        visibility as "KHR_node_visibility": Visibility,
        instancing as "EXT_mesh_gpu_instancing": Instancing,
    }
    NodeLight { light: Option<Whole> }
    Visibility { visible: bool = true }
    Instancing { attributes: Attributes }
    Skin { joints: Vec<Whole>, inverse_bind_matrices: Option<Whole> }

    Lights { lights: Vec<Light> }
    Light {
        name: String,
        kind as "type": String,
        color: [f32; 3] = [1.0; 3],
        intensity: f32 = 1.0,
        range: Option<f32>,
        spot: Spot,
        extras: Value,
    }
    Spot { inner_cone_angle: f32, outer_cone_angle: f32 = std::f32::consts::FRAC_PI_4 }
    Camera { perspective: Option<Perspective> }
    Perspective { yfov: f32, znear: f32, zfar: Option<f32> }

    Mesh { name: String, primitives: Vec<Primitive>, weights: Vec<f32> }
    Primitive {
        attributes: Attributes,
        indices: Option<Whole>,
        material: Option<Whole>,
        mode: Whole = Whole(4),
        targets: Vec<Attributes>,
        extensions: PrimitiveExtensions,
    }
    PrimitiveExtensions { draco as "KHR_draco_mesh_compression": Option<Draco> }
    #[derive(PartialEq, Eq, Hash)]
    Draco { buffer_view: Whole, attributes: Attributes }

    Material {
        name: String,
        pbr_metallic_roughness: MetallicRoughness,
        normal_texture: Option<TextureInfo>,
        occlusion_texture: Option<TextureInfo>,
        emissive_texture: Option<Ignored>,
        emissive_factor: [f32; 3],
        alpha_mode: String,
        alpha_cutoff: f32 = 0.5,
        double_sided: bool,
        extensions: MaterialExtensions,
        extras: Value,
    }
    MetallicRoughness {
        base_color_factor: [f32; 4] = [1.0; 4],
        metallic_factor: f32 = 1.0,
        roughness_factor: f32 = 1.0,
        metallic_roughness_texture: Option<Ignored>,
    }
    MaterialExtensions {
        unlit as "KHR_materials_unlit": Option<Ignored>,
        glow as "KHR_materials_emissive_strength": Glow,
        refraction as "KHR_materials_ior": Refraction,
        specular as "KHR_materials_specular": Specular,
        transmission as "KHR_materials_transmission": Transmission,
        glossy as "KHR_materials_pbrSpecularGlossiness": Option<SpecularGlossiness>,
    }
    Glow { emissive_strength: f32 = 1.0 }
    Refraction { ior: f32 = 1.5 }
    Transmission { transmission_factor: f32, transmission_texture: Option<TextureInfo> }
    Specular {
        specular_factor: f32 = 1.0,
        specular_color_factor: [f32; 3] = [1.0; 3],
    }
    SpecularGlossiness {
        diffuse_factor: [f32; 4] = [1.0; 4],
        specular_factor: [f32; 3] = [1.0; 3],
        glossiness_factor: f32 = 1.0,
    }

    #[derive(Clone)]
    TextureInfo {
        index: Whole,
        tex_coord: Whole,
        scale: f32 = 1.0,
        strength: f32 = 1.0,
        extensions: TextureInfoExtensions,
    }
    #[derive(Clone)]
    TextureInfoExtensions { transform as "KHR_texture_transform": UvTransform }
    #[derive(Clone)]
    UvTransform { offset: [f32; 2], rotation: f64, scale: [f32; 2] = [1.0; 2], tex_coord: Option<Whole> }
    Texture { sampler: Option<Whole>, source: Option<Whole>, extensions: TextureExtensions }
    TextureExtensions {
        webp as "EXT_texture_webp": TextureSource,
        avif as "EXT_texture_avif": TextureSource,
        ktx2 as "KHR_texture_basisu": TextureSource,
    }
    TextureSource { source: Option<Whole> }
    Sampler { mag_filter: Whole, wrap_s: Whole, wrap_t: Whole }
    Image { name: String, mime_type: String, uri: Option<String>, buffer_view: Option<Whole> }

    Accessor {
        buffer_view: Option<Whole>,
        byte_offset: Whole,
        component_type: Whole,
        normalized: bool,
        count: Whole,
        kind as "type": String,
        sparse: Option<Sparse>,
        /// Only a hint, so whatever stands there is let through.
        min: Value,
        max: Value,
    }
    Sparse { count: Whole, indices: SparsePart, values: SparsePart }
    SparsePart { buffer_view: Whole, byte_offset: Whole, component_type: Whole }
    View { buffer: Whole, byte_offset: Whole, byte_length: Whole, byte_stride: Whole, extensions: ViewExtensions }
    ViewExtensions {
        meshopt as "EXT_meshopt_compression" | "KHR_meshopt_compression": Option<Meshopt>,
    }
    Meshopt {
        buffer: Whole,
        byte_offset: Whole,
        byte_length: Whole,
        byte_stride: Whole,
        count: Whole,
        mode: String,
        filter: String = "NONE".to_owned(),
    }
    Buffer { uri: Option<String> }
}

//! GLSL's type names, and what a type would cost to list.

use super::limits::{MEMBERS, NAME_BYTES, TYPE_DEPTH};
use super::{fault::Result, tokens::Token};
use crate::Code;
use crate::std140::{Basic, Scalar, Type};
use std::borrow::Cow;

/// What flattening would make. It grows exponentially with nesting, so it is checked before any layout.
#[derive(Clone, Copy, Default)]
pub struct Cost {
    members: usize,
    name_bytes: usize,
    depth: usize,
}

impl Cost {
    pub const BASIC: Self = Self { members: 1, name_bytes: 0, depth: 0 };

    /// `copies` of this one level further in, each under a name of `name_bytes`.
    pub fn within(self, name_bytes: usize, copies: usize) -> Self {
        Self {
            members: self.members.saturating_mul(copies),
            name_bytes: self.name_bytes.saturating_add(self.members.saturating_mul(name_bytes)).saturating_mul(copies),
            depth: self.depth + 1,
        }
    }

    /// This with `other` beside it.
    pub fn and(self, other: Self) -> Self {
        Self {
            members: self.members.saturating_add(other.members),
            name_bytes: self.name_bytes.saturating_add(other.name_bytes),
            depth: self.depth.max(other.depth),
        }
    }

    pub fn check(self, blame: &Token) -> Result<Self> {
        blame.within(self.depth, TYPE_DEPTH, "levels of structs and arrays")?;
        blame.within(self.members, MEMBERS, "members, with arrays of structs written out")?;
        blame.within(self.name_bytes, NAME_BYTES, "bytes of member names").map(|()| self)
    }
}

/// A built-in type, or why std140 has no place for it here. `None` if `name` is not built in.
pub fn built_in(name: &Token) -> Option<Result<Basic>> {
    let text = &*name.text;
    let plain = without_size(text);
    let (stem, shape) = plain.split_at(plain.find(['2', '3', '4']).unwrap_or(plain.len()));
    let count = |digit: &u8| usize::from(digit - b'0');
    let scalar = match stem {
        "float" | "vec" | "mat" => Some(Scalar::Float),
        "int" | "ivec" => Some(Scalar::Int),
        "uint" | "uvec" => Some(Scalar::Uint),
        "bool" | "bvec" => Some(Scalar::Bool),
        _ => None,
    };
    let (is_vector, is_matrix) = (stem.ends_with("vec"), stem.ends_with("mat"));
    let dimensions = match shape.as_bytes() {
        [] if !is_vector && !is_matrix => Some((1, 1)),
        [rows @ b'2'..=b'4'] if is_vector => Some((1, count(rows))),
        [both @ b'2'..=b'4'] if is_matrix => Some((count(both), count(both))),
        [columns @ b'2'..=b'4', b'x', rows @ b'2'..=b'4'] if is_matrix => Some((count(columns), count(rows))),
        _ => None,
    };
    if let Some((scalar, (columns, rows))) = scalar.zip(dimensions) {
        return Some(Ok(Basic { scalar, columns, rows }));
    }
    let sized =
        ["8_t", "16_t", "64_t", "8vec", "16vec", "64vec", "16mat", "64mat"].iter().any(|part| text.contains(part));
    let opaque =
        ["sampler", "image", "atomic_uint"].iter().any(|kind| text.trim_start_matches(['i', 'u']).starts_with(kind));
    let fault = if dimensions.is_some() && matches!(stem, "double" | "dvec" | "dmat") {
        name.fault(Code::Unsupported, format!("doubles (`{text}`) are not laid out: WebGL2 has none"))
    } else if sized {
        name.fault(Code::Unsupported, format!("`{text}` is not laid out: WebGL2 has only 32-bit components"))
    } else if opaque || text.starts_with("image") {
        name.invalid(format!("`{text}` is opaque, so a uniform block cannot hold it"))
    } else {
        return None;
    };
    Some(Err(fault))
}

/// `float32_t` as `float`, and `i32vec2` as `ivec2`.
fn without_size(name: &str) -> Cow<'_, str> {
    match (name.strip_suffix("32_t"), name.split_once("32")) {
        (Some(scalar @ ("float" | "int" | "uint")), _) => scalar.into(),
        (_, Some(("f", shape))) if shape.starts_with(['v', 'm']) => shape.into(),
        (_, Some((sign @ ("i" | "u"), shape))) if shape.starts_with('v') => format!("{sign}{shape}").into(),
        _ => name.into(),
    }
}

/// The innermost element of `ty`, and its array lengths from the outside in.
pub fn unwrap_arrays(mut ty: &Type) -> (&Type, Vec<usize>) {
    let mut lengths = Vec::new();
    while let Type::Array(element, length) = ty {
        lengths.push(*length);
        ty = element;
    }
    (ty, lengths)
}

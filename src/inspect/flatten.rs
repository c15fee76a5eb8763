//! A layout in the form that a driver lists it.

use super::Block;
use crate::std140::{Basic, Layout, Member, Order, Type};
use serde::{Serialize, Serializer};

/// A block as the driver reports it. Each element of an array of blocks is one, named `Block[0]` and so on.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct BlockLayout {
    /// For `getUniformBlockIndex`.
    pub name: String,
    /// The bytes to allocate, a multiple of 16.
    pub size: usize,
    /// In offset order, with structs written out.
    pub members: Vec<Uniform>,
}

/// A scalar, vector or matrix in a block, or an array of them.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Uniform {
    /// For `getUniformIndices`: `color`, `weights[0]`, `lights[2].color`, and
    /// `Block.color` if the block has an instance name.
    pub name: String,
    /// Its type, or that of each element.
    #[serde(rename = "type", serialize_with = "glsl_name")]
    pub ty: Basic,
    /// Bytes from the start of the block.
    pub offset: usize,
    /// Its bytes; for an array, the stride times the length.
    pub size: usize,
    /// The distance between elements, or 0.
    pub array_stride: usize,
    /// The distance between a matrix's columns or rows, or 0.
    pub matrix_stride: usize,
    /// Whether it is a matrix that is stored as its rows.
    #[serde(skip)]
    pub row_major: bool,
}

fn glsl_name<S: Serializer>(basic: &Basic, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(basic)
}

impl Block {
    /// Its members, as the driver lists them.
    pub fn uniforms(&self) -> Vec<Uniform> {
        let (prefix, mut uniforms) = (self.prefix(), Vec::new());
        list_members(&self.layout, &prefix, 0, &mut uniforms);
        uniforms
    }

    pub(super) fn prefix(&self) -> String {
        self.instance.as_ref().map_or(String::new(), |_| format!("{}.", self.name))
    }

    pub(super) fn as_reported(&self) -> impl Iterator<Item = BlockLayout> {
        let names = self.lengths.iter().fold(vec![self.name.clone()], |names, &length| {
            names.iter().flat_map(|name| (0..length).map(move |index| format!("{name}[{index}]"))).collect()
        });
        names.into_iter().map(|name| BlockLayout { name, size: self.layout.size, members: self.uniforms() })
    }
}

fn list_members(layout: &Layout, prefix: &str, start: usize, out: &mut Vec<Uniform>) {
    for member in &layout.members {
        list(member, &member.ty, format!("{prefix}{}", member.name), start + member.offset, member.size, out);
    }
}

/// Lists the part of `member` that has the type `ty` and takes `size` bytes at `offset`.
fn list(member: &Member, ty: &Type, name: String, offset: usize, size: usize, out: &mut Vec<Uniform>) {
    let (basic, name, array_stride) = match ty {
        Type::Basic(basic) => (*basic, name, 0),
        Type::Array(element, length) => {
            let stride = size / length;
            let Type::Basic(basic) = **element else {
                for index in 0..*length {
                    list(member, element, format!("{name}[{index}]"), offset + index * stride, stride, out);
                }
                return;
            };
            (basic, name + "[0]", stride)
        }
        Type::Struct(_) => {
            return member.inner.iter().for_each(|inner| list_members(inner, &format!("{name}."), offset, out));
        }
    };
    let (matrix_stride, row_major) = (member.matrix_stride, basic.is_matrix() && member.order == Order::RowMajor);
    out.push(Uniform { name, ty: basic, offset, size, array_stride, matrix_stride, row_major });
}

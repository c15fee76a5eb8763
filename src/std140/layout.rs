//! Lays out a block that is only known at run time.

use super::{Basic, Extent, Order, ROW};
use std::sync::Arc;

/// Anything that a uniform block can hold.
#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    /// A scalar, vector or matrix.
    Basic(Basic),
    /// An element type and a length.
    Array(Box<Type>, usize),
    /// A struct.
    Struct(Arc<Struct>),
}

impl From<Basic> for Type {
    fn from(basic: Basic) -> Self {
        Self::Basic(basic)
    }
}

/// A named list of fields.
#[derive(Clone, Debug, PartialEq)]
pub struct Struct {
    /// The GLSL type name.
    pub name: String,
    /// In declaration order.
    pub fields: Vec<Field>,
}

/// One declaration in a block or struct.
#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    /// The GLSL name.
    pub name: String,
    /// What it holds.
    pub ty: Type,
    /// For the matrices in it, at any depth. `None` takes the enclosing field's.
    pub order: Option<Order>,
}

impl Field {
    /// A field with no layout qualifier.
    pub fn new(name: impl Into<String>, ty: impl Into<Type>) -> Self {
        Self { name: name.into(), ty: ty.into(), order: None }
    }
}

/// Where the fields of a block or struct lie.
#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    /// The bytes to allocate: the end of the last member, rounded up to 16.
    pub size: usize,
    /// One for each field.
    pub members: Vec<Member>,
}

/// Where one field lies. Offsets count from the start of the block or struct that holds it.
#[derive(Clone, Debug, PartialEq)]
pub struct Member {
    /// The field's name.
    pub name: String,
    /// The field's type.
    pub ty: Type,
    /// The matrix order in force.
    pub order: Order,
    /// Where the member before it ended.
    pub base_offset: usize,
    /// What `offset` must be a multiple of.
    pub alignment: usize,
    /// The aligned offset, where it starts.
    pub offset: usize,
    /// Its bytes, with the padding inside arrays, matrices and structs.
    pub size: usize,
    /// The distance between the elements of its outermost array, or 0.
    pub array_stride: usize,
    /// The distance between the columns or rows of a matrix, or 0.
    pub matrix_stride: usize,
    /// The inside of a struct, or of each struct in an array.
    pub inner: Option<Layout>,
}

/// Lays out the fields of a block.
pub fn layout(fields: &[Field]) -> Layout {
    layout_in(fields, Order::default())
}

fn layout_in(fields: &[Field], inherited: Order) -> Layout {
    let mut end = 0;
    let members = fields.iter().map(|field| {
        let member = place(&field.name, &field.ty, field.order.unwrap_or(inherited), end);
        end = member.offset.saturating_add(member.size);
        member
    });
    let members = members.collect();
    Layout { size: Extent::structure(end).size, members }
}

fn place(name: &str, ty: &Type, order: Order, base_offset: usize) -> Member {
    let (extent, array_stride, matrix_stride, inner) = match ty {
        Type::Basic(basic) => (basic.extent(order), 0, if basic.is_matrix() { ROW } else { 0 }, None),
        Type::Struct(declared) => {
            let inner = layout_in(&declared.fields, order);
            (Extent::structure(inner.size), 0, 0, Some(inner))
        }
        Type::Array(element, length) => {
            let Member { alignment, size, matrix_stride, inner, .. } = place(name, element, order, 0);
            let element = Extent { alignment, size };
            (element.array(*length), element.stride(), matrix_stride, inner)
        }
    };
    Member {
        name: name.to_owned(),
        ty: ty.clone(),
        order,
        base_offset,
        alignment: extent.alignment,
        offset: extent.place(base_offset),
        size: extent.size,
        array_stride,
        matrix_stride,
        inner,
    }
}

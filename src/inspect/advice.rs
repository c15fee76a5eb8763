//! What a layout wastes, what would fit, and an order that wastes less.

use super::Block;
use super::types::unwrap_arrays;
use crate::std140::{Field, Member, ROW, Struct, Type, layout};
use std::sync::Arc;

/// How far a block can grow within a budget of bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fit {
    /// The block's largest array. Without one, the whole block is taken as the element.
    pub array: Option<String>,
    /// The most elements that fit beside the other members.
    pub elements: usize,
}

/// The same members in an order that takes fewer bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reordering {
    /// The block's new size.
    pub size: usize,
    /// The block and its structs, in the new order.
    pub glsl: String,
}

impl Block {
    /// The bytes of its size that hold no component.
    pub fn wasted(&self) -> usize {
        self.layout.size - self.fields.iter().map(|field| data_bytes(&field.ty)).sum::<usize>()
    }

    /// How many elements fit in `budget` bytes.
    pub fn fit(&self, budget: usize) -> Fit {
        let arrays = self.layout.members.iter().filter(|member| member.array_stride > 0);
        match arrays.max_by_key(|member| member.size) {
            Some(Member { name, size, array_stride, .. }) => Fit {
                array: Some(name.clone()),
                elements: budget.saturating_sub(self.layout.size - size) / array_stride,
            },
            None => Fit { array: None, elements: budget / self.layout.size },
        }
    }

    /// The tightest order of its members and of those of its structs, if that saves anything.
    pub fn tighter(&self) -> Option<Reordering> {
        let fields = tighten(&self.fields);
        let size = layout(&fields).size;
        (size < self.layout.size).then(|| Reordering { size, glsl: self.declare(&fields, &self.lengths) })
    }
}

fn data_bytes(ty: &Type) -> usize {
    match ty {
        Type::Basic(basic) => size_of::<f32>() * basic.columns * basic.rows,
        Type::Array(element, length) => length * data_bytes(element),
        Type::Struct(declared) => declared.fields.iter().map(|field| data_bytes(&field.ty)).sum(),
    }
}

/// Whole rows, then each `vec3` with a scalar to fill its row, then pairs, then scalars. The only gaps
/// left are behind a `vec3` for which there is no scalar, and at the end, so no order is smaller.
fn tighten(fields: &[Field]) -> Vec<Field> {
    let fields: Vec<_> = fields.iter().map(tighten_inside).collect();
    let before = layout(&fields);
    let with_remainder = |bytes: usize| {
        let placed = fields.iter().zip(&before.members);
        placed.filter(move |(_, member)| member.size % ROW == bytes).map(|(field, _)| field.clone())
    };
    let (mut sorted, mut scalars): (Vec<_>, _) = (with_remainder(0).collect(), with_remainder(4));
    for triple in with_remainder(12) {
        sorted.push(triple);
        sorted.extend(scalars.next());
    }
    sorted.extend(with_remainder(8).chain(scalars));
    if layout(&sorted).size < before.size { sorted } else { fields }
}

fn tighten_inside(field: &Field) -> Field {
    let (Type::Struct(declared), lengths) = unwrap_arrays(&field.ty) else { return field.clone() };
    let element = Type::Struct(Arc::new(Struct { name: declared.name.clone(), fields: tighten(&declared.fields) }));
    let ty = lengths.into_iter().rev().fold(element, |element, length| Type::Array(Box::new(element), length));
    Field { ty, ..field.clone() }
}

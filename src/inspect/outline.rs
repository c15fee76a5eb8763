//! A layout for people to read: a table that gives its reasons, and a map of the bytes.

use super::Block;
use super::print::type_name;
use super::types::unwrap_arrays;
use crate::std140::{Basic, Layout, Member, Order, Type};
use std::ops::ControlFlow;

/// Longer arrays are mapped as their first element and a [`Span::Repeat`].
const MAPPED_ELEMENTS: usize = 4;
/// The same for arrays of anything larger than this.
const MAPPED_STRIDE: usize = 64;

/// The table and the byte map of a block.
#[derive(Clone, Debug, Default)]
pub struct Outline<'a> {
    /// Each member, then the members of the struct that it holds. An array's first element stands for all.
    pub rows: Vec<Row<'a>>,
    /// In offset order. The bytes between them are padding.
    pub spans: Vec<Span>,
    /// Whether the limit left anything out.
    pub cut_short: bool,
}

/// One line of the table.
#[derive(Clone, Debug)]
pub struct Row<'a> {
    /// Its offsets count from `start`.
    pub member: &'a Member,
    /// Where the struct that holds it begins in the block.
    pub start: usize,
    /// How many structs it lies within.
    pub depth: usize,
    /// The name of its first [`Uniform`](super::Uniform), if it is not a struct.
    pub uniform: Option<String>,
}

/// A stretch of the byte map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Span {
    /// A scalar, a vector or one vector of a matrix. It never crosses a multiple of 16.
    Data {
        /// Bytes from the start of the block.
        offset: usize,
        /// 4 to 16.
        size: usize,
        /// Such as `color`, `weights[1]` or `model column 2`.
        label: String,
        /// Its index in [`Outline::rows`].
        row: usize,
    },
    /// Whole rows of array elements that look like the one before.
    Repeat {
        /// Bytes from the start of the block.
        offset: usize,
        /// Of them all.
        size: usize,
        /// Such as `lights[1] to lights[145]`.
        label: String,
    },
}

impl Block {
    /// Its table and byte map, each cut short after about `limit` entries.
    pub fn outline(&self, limit: usize) -> Outline<'_> {
        let mut outline = Outline::default();
        let stop = outline.tabulate(&self.layout, &self.prefix(), 0, 0, limit).break_value();
        outline.map_members(0, 0, 0, limit);
        // Past there, the members that have no row would look like padding.
        outline
            .spans
            .retain(|(Span::Data { offset, .. } | Span::Repeat { offset, .. })| stop.is_none_or(|stop| *offset < stop));
        outline
    }
}

impl<'a> Outline<'a> {
    fn is_full(&mut self, entries: usize, limit: usize) -> bool {
        self.cut_short |= entries >= limit;
        entries >= limit
    }

    /// Breaks with the offset of the first member that it leaves out.
    fn tabulate(
        &mut self,
        layout: &'a Layout,
        prefix: &str,
        start: usize,
        depth: usize,
        limit: usize,
    ) -> ControlFlow<usize> {
        for member in &layout.members {
            if self.is_full(self.rows.len(), limit) {
                return ControlFlow::Break(start + member.offset);
            }
            let name = format!("{prefix}{}{}", member.name, "[0]".repeat(unwrap_arrays(&member.ty).1.len()));
            self.rows.push(Row { member, start, depth, uniform: member.inner.is_none().then(|| name.clone()) });
            if let Some(inner) = &member.inner {
                self.tabulate(inner, &format!("{name}."), start + member.offset, depth + 1, limit)?;
            }
        }
        ControlFlow::Continue(())
    }

    /// Maps the members of the struct at `start`, whose rows begin at `first`.
    fn map_members(&mut self, first: usize, depth: usize, start: usize, limit: usize) {
        for row in first..self.rows.len() {
            let Row { member, depth: own_depth, .. } = self.rows[row];
            if own_depth < depth {
                return;
            }
            if own_depth == depth {
                self.map(row, &member.ty, member.name.clone(), (start + member.offset, member.size), limit);
            }
        }
    }

    fn map(&mut self, row: usize, ty: &Type, label: String, (offset, size): (usize, usize), limit: usize) {
        let Row { member, depth, .. } = self.rows[row];
        if self.is_full(self.spans.len(), limit) {
            return;
        }
        match ty {
            Type::Struct(_) => self.map_members(row + 1, depth + 1, offset, limit),
            Type::Array(element, length) => {
                let stride = size / length;
                let mapped = if *length > MAPPED_ELEMENTS || stride > MAPPED_STRIDE { 1 } else { *length };
                for index in 0..mapped {
                    self.map(row, element, format!("{label}[{index}]"), (offset + index * stride, stride), limit);
                }
                if mapped < *length && !self.is_full(self.spans.len(), limit) {
                    let last = if *length > 2 { format!(" to {label}[{}]", length - 1) } else { String::new() };
                    let label = format!("{label}[1]{last}");
                    self.spans.push(Span::Repeat { offset: offset + stride, size: size - stride, label });
                }
            }
            Type::Basic(basic) => {
                let (count, vector, noun) = vectors(*basic, member.order);
                let size = vector.extent(member.order).size;
                self.spans.extend((0..count).map(|index| {
                    let label = if basic.is_matrix() { format!("{label} {noun} {index}") } else { label.clone() };
                    Span::Data { offset: offset + index * member.matrix_stride, size, label, row }
                }));
            }
        }
    }
}

/// How many vectors `basic` is stored as, their type, and what each is called.
pub(super) fn vectors(basic: Basic, order: Order) -> (usize, Basic, &'static str) {
    if basic.is_matrix() && order == Order::RowMajor {
        (basic.rows, Basic::vector(basic.scalar, basic.columns), "row")
    } else {
        (basic.columns, Basic::vector(basic.scalar, basic.rows), "column")
    }
}

impl Row<'_> {
    /// Its GLSL type, such as `vec3` or `Light[8]`.
    pub fn type_name(&self) -> String {
        let (element, brackets) = type_name(&self.member.ty);
        element + &brackets
    }

    /// The rule that put it where it is, in plain words.
    pub fn rule(&self) -> String {
        let &Member { alignment, size, array_stride, matrix_stride, offset, base_offset, order, .. } = self.member;
        let starts = format!("starts on a multiple of {alignment}");
        let rule = match &self.member.ty {
            Type::Array(..) => format!("An array {starts}, as does each element: they lie {array_stride} bytes apart."),
            Type::Struct(_) => format!("A struct {starts}, and its size is rounded up to one."),
            Type::Basic(basic) if basic.is_matrix() => {
                let (count, _, noun) = vectors(*basic, order);
                format!(
                    "A matrix is an array of its {count} {noun}s: it {starts} and each takes {matrix_stride} bytes."
                )
            }
            Type::Basic(basic) => match basic.rows {
                1 => format!("A scalar {starts}."),
                3 => format!("A vector of 3 {starts} and takes {size} bytes."),
                length => format!("A vector of {length} {starts}."),
            },
        };
        match offset - base_offset {
            0 => rule,
            gap => format!("{rule} The {gap} bytes before it are padding."),
        }
    }
}

//! Alignments and sizes. All `const`, so that Rust structs are checked by the same rules at compile time.

use std::fmt;

/// The size of a `vec4`: what arrays, matrix columns and structs are aligned to.
pub const ROW: usize = 16;

/// The type of one component. Each takes four bytes, a `bool` too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scalar {
    /// `float`
    Float,
    /// `int`
    Int,
    /// `uint`
    Uint,
    /// `bool`
    Bool,
}

/// Whether a matrix is stored as its columns or as its rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Order {
    /// `column_major`, GLSL's default.
    #[default]
    ColumnMajor,
    /// `row_major`
    RowMajor,
}

/// A scalar (1 column, 1 row), a vector (1 column) or a matrix. Displays as its GLSL name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Basic {
    /// The type of each component.
    pub scalar: Scalar,
    /// 1 to 4.
    pub columns: usize,
    /// 1 to 4.
    pub rows: usize,
}

impl Basic {
    /// `float`
    pub const FLOAT: Self = Self::vector(Scalar::Float, 1);
    /// `vec3`
    pub const VEC3: Self = Self::vector(Scalar::Float, 3);

    /// A vector, or a scalar if `length` is 1.
    pub const fn vector(scalar: Scalar, length: usize) -> Self {
        Self { scalar, columns: 1, rows: length }
    }

    /// `matCxR`
    pub const fn matrix(columns: usize, rows: usize) -> Self {
        Self { scalar: Scalar::Float, columns, rows }
    }

    /// Whether it has more than one column.
    pub const fn is_matrix(self) -> bool {
        self.columns > 1
    }

    /// Its alignment and size. `order` matters only to a matrix, which is an array of vectors.
    pub const fn extent(self, order: Order) -> Extent {
        match order {
            _ if !self.is_matrix() => Extent::vector(self.rows),
            Order::ColumnMajor => Extent::vector(self.rows).array(self.columns),
            Order::RowMajor => Extent::vector(self.columns).array(self.rows),
        }
    }
}

impl fmt::Display for Basic {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (name, prefix) = match self.scalar {
            Scalar::Float => ("float", ""),
            Scalar::Int => ("int", "i"),
            Scalar::Uint => ("uint", "u"),
            Scalar::Bool => ("bool", "b"),
        };
        match (self.columns, self.rows) {
            (1, 1) => out.write_str(name),
            (1, rows) => write!(out, "{prefix}vec{rows}"),
            (columns, rows) if columns == rows => write!(out, "mat{rows}"),
            (columns, rows) => write!(out, "mat{columns}x{rows}"),
        }
    }
}

/// The room that a type needs, in bytes. Sizes saturate instead of overflowing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent {
    /// Its offset must be a multiple of this.
    pub alignment: usize,
    /// The next member's base offset is this far on.
    pub size: usize,
}

impl Extent {
    /// A `vec3` is aligned like a `vec4`, but leaves its last four bytes to whatever follows.
    const fn vector(length: usize) -> Self {
        Self { alignment: 4 * length.next_power_of_two(), size: 4 * length }
    }

    /// A struct or block whose last member ends at `end`.
    pub const fn structure(end: usize) -> Self {
        Self { alignment: ROW, size: round_up(end, ROW) }
    }

    /// An array of `length` of these.
    pub const fn array(self, length: usize) -> Self {
        Self { alignment: ROW, size: self.stride().saturating_mul(length) }
    }

    /// The distance between two of these in an array.
    pub const fn stride(self) -> usize {
        round_up(self.size, ROW)
    }

    /// Where one of these goes when the member before it ended at `base_offset`.
    pub const fn place(self, base_offset: usize) -> usize {
        round_up(base_offset, self.alignment)
    }
}

const fn round_up(bytes: usize, step: usize) -> usize {
    bytes.div_ceil(step).saturating_mul(step)
}

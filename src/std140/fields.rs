//! From one field list to a `Pod` struct, its offsets and its GLSL.

use super::{Basic, Extent, Order, Scalar};

/// A Rust type whose bytes are those of a GLSL type.
pub trait Std140: bytemuck::Pod {
    /// The GLSL type, or that of each element.
    const BASIC: Basic;
    /// The length, for an array.
    const LENGTH: Option<usize> = None;
}

macro_rules! basic_types {
    ($($rust:ty => $basic:expr),*) => { $(impl Std140 for $rust { const BASIC: Basic = $basic; })* };
}

basic_types! {
    f32 => Basic::FLOAT,
    i32 => Basic::vector(Scalar::Int, 1),
    u32 => Basic::vector(Scalar::Uint, 1),
    [f32; 2] => Basic::vector(Scalar::Float, 2),
    [f32; 3] => Basic::VEC3,
    [f32; 4] => Basic::vector(Scalar::Float, 4),
    [i32; 2] => Basic::vector(Scalar::Int, 2),
    [i32; 4] => Basic::vector(Scalar::Int, 4),
    [f32; 16] => Basic::matrix(4, 4)
}

impl<const N: usize> Std140 for [[f32; 4]; N] {
    const BASIC: Basic = <[f32; 4]>::BASIC;
    const LENGTH: Option<usize> = Some(N);
}

/// A field of a struct declared by [`std140_struct!`](crate::std140_struct).
#[derive(Clone, Copy, Debug)]
pub struct FlatField {
    /// The GLSL name.
    pub name: &'static str,
    /// The GLSL type, or that of each element.
    pub basic: Basic,
    /// The length, for an array.
    pub length: Option<usize>,
    /// Where it lies, in Rust and in GLSL alike.
    pub offset: usize,
}

impl FlatField {
    /// The lanes that a scalar or a vector takes in its row, such as `xyz`.
    pub(crate) fn swizzle(&self) -> &'static str {
        let first = self.offset % super::ROW / 4;
        "xyzw".get(first..first + self.basic.rows).unwrap_or_default()
    }

    /// Its alignment and size.
    pub const fn extent(&self) -> Extent {
        let one = self.basic.extent(Order::ColumnMajor);
        match self.length {
            Some(length) => one.array(length),
            None => one,
        }
    }
}

/// A struct declared by [`std140_struct!`](crate::std140_struct).
pub trait Std140Struct: bytemuck::Pod {
    /// The fields that GLSL sees.
    const FIELDS: &'static [FlatField];

    /// The GLSL declarations, braces included, to follow `struct Name` or `uniform Name`.
    fn glsl_body() -> String {
        glsl_body(Self::FIELDS)
    }
}

fn glsl_body(fields: &[FlatField]) -> String {
    let mut glsl = String::from("{\n");
    for FlatField { name, basic, length, offset } in fields {
        let length = length.map_or(String::new(), |length| format!("[{length}]"));
        glsl += &format!("  {basic} {name}{length}; // at {offset}\n");
    }
    glsl + "};\n"
}

/// Whether std140 puts each field at its `offset`, in a struct of `size` bytes.
pub const fn follows_rules(fields: &[FlatField], size: usize) -> bool {
    let (mut index, mut end) = (0, 0);
    while index < fields.len() {
        let field = &fields[index];
        if field.extent().place(end) != field.offset {
            return false;
        }
        end = field.offset + field.extent().size;
        index += 1;
    }
    Extent::structure(end).size == size
}

/// Declares a `Pod` struct that GLSL can read. A field with `= "glslName"` is shared with GLSL; one
/// without is padding. The build fails unless Rust and std140 agree on every offset and on the size.
///
/// ```
/// use manylights::{std140::Std140Struct, std140_struct};
///
/// std140_struct! {
///     struct Fog {
///         density: f32 = "density",
///         padding: [u32; 3],
///         color: [f32; 4] = "color",
///     }
/// }
/// assert!(Fog::glsl_body().contains("vec4 color; // at 16"));
/// ```
///
/// ```compile_fail,E0080
/// manylights::std140_struct! {
///     struct Fog { density: f32 = "density", color: [f32; 3] = "color", }
/// }
/// ```
#[macro_export]
macro_rules! std140_struct {
    ($(#[$meta:meta])* $vis:vis struct $name:ident {
        $($(#[$field_meta:meta])* $field_vis:vis $field:ident: $ty:ty $(= $glsl:literal)?,)*
    }) => {
        $(#[$meta])*
        #[repr(C)]
        #[derive(Clone, Copy, Debug, PartialEq, $crate::bytemuck::Pod, $crate::bytemuck::Zeroable)]
        #[bytemuck(crate = "manylights::bytemuck")]
        $vis struct $name { $($(#[$field_meta])* $field_vis $field: $ty,)* }

        impl $crate::std140::Std140Struct for $name {
            const FIELDS: &'static [$crate::std140::FlatField] = &[$($($crate::std140::FlatField {
                name: $glsl,
                basic: <$ty as $crate::std140::Std140>::BASIC,
                length: <$ty as $crate::std140::Std140>::LENGTH,
                offset: ::core::mem::offset_of!($name, $field),
            },)?)*];
        }

        const _: () = assert!(
            $crate::std140::follows_rules(<$name as $crate::std140::Std140Struct>::FIELDS, size_of::<$name>()),
            "std140 lays this struct out differently: add or remove padding",
        );
    };
}

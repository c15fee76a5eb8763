//! The std140 rules of OpenGL ES 3.0, section 2.12.6.4, and a calculator built on them.
//!
//! ```
//! use manylights::std140::{Basic, Field, layout};
//!
//! let block = layout(&[Field::new("a", Basic::VEC3), Field::new("b", Basic::FLOAT)]);
//! assert_eq!(block.members[1].offset, 12);
//! assert_eq!(block.size, 16);
//! ```

mod fields;
mod layout;
mod rules;

pub use fields::{FlatField, Std140, Std140Struct, follows_rules};
pub use layout::{Field, Layout, Member, Struct, Type, layout};
pub use rules::{Basic, Extent, Order, ROW, Scalar};

//! A uniform block that has been read and laid out.

use crate::std140::{Field, Layout};

/// One `uniform Name { ... }` declaration.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Block {
    /// The name before the braces.
    pub name: String,
    /// The name after the braces.
    pub instance: Option<String>,
    /// The array lengths after the instance name, outermost first.
    pub lengths: Vec<usize>,
    /// If not, it is laid out as if it were, and a driver other than WebGL2's may do otherwise.
    pub declared_std140: bool,
    /// Whether the source has only a struct or a list of members, which is laid out as a block would be.
    pub is_bare: bool,
    /// Its members as declared.
    pub fields: Vec<Field>,
    /// Where they lie.
    pub layout: Layout,
}

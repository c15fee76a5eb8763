//! What is wrong with a shader, and where.

use crate::{Code, Error};
use std::fmt;

pub(super) type Result<T> = std::result::Result<T, Fault>;

/// An error at a byte offset. Most are never shown, so lines are counted only on the way out.
#[derive(Clone, Debug)]
pub(super) struct Fault {
    pub code: Code,
    pub at: usize,
    pub cause: String,
}

/// Why GLSL could not be laid out, shown as `line 3, column 5: unknown type ...`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GlslError {
    /// [`Code::Invalid`], [`Code::Unsupported`] or [`Code::Limit`].
    pub code: Code,
    /// Counted from 1, in the text as given: `#line` does not move it.
    pub line: usize,
    /// Counted from 1, in characters.
    pub column: usize,
    /// What is wrong there.
    pub cause: String,
}

impl From<GlslError> for Error {
    fn from(GlslError { code, line, column, cause }: GlslError) -> Self {
        Self::new(code, cause).at(&format!("line {line}, column {column}"))
    }
}

impl fmt::Display for GlslError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        Error::from(self.clone()).fmt(out)
    }
}

impl std::error::Error for GlslError {}

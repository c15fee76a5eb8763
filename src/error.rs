//! The one error type.

use std::fmt;

/// The result of anything that can be refused.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The kind of an [`Error`]. Codes are stable; messages are not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Code {
    /// A value, a key or a file is malformed or out of range.
    Invalid,
    /// A name, a handle or a companion file refers to nothing.
    NotFound,
    /// The input is past a stated limit.
    Limit,
    /// The input is well formed, but needs something that this build lacks.
    Unsupported,
    /// GLSL did not compile or link.
    Shader,
    /// An image could not be decoded.
    Image,
    /// The browser gave no WebGL2 context, or took it away.
    Context,
}

impl Code {
    /// The code as JavaScript sees it in `error.code`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Invalid => "invalid",
            Self::NotFound => "not-found",
            Self::Limit => "limit",
            Self::Unsupported => "unsupported",
            Self::Shader => "shader",
            Self::Image => "image",
            Self::Context => "context",
        }
    }
}

/// What was refused and why, shown as `lights[3].range: must be above 0, got -1`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

/// Boxed so that a `Result` stays one word wide, which keeps the wasm small.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    code: Code,
    path: String,
    cause: String,
}

impl Error {
    /// An error with no path yet.
    pub fn new(code: Code, cause: impl Into<String>) -> Self {
        Self(Box::new(Details { code, path: String::new(), cause: cause.into() }))
    }

    /// An error with [`Code::Invalid`].
    pub fn invalid(cause: impl Into<String>) -> Self {
        Self::new(Code::Invalid, cause)
    }

    /// Puts `parent` in front of the path.
    pub fn at(mut self, parent: &str) -> Self {
        let dot = if self.0.path.is_empty() || self.0.path.starts_with('[') { "" } else { "." };
        self.0.path = format!("{parent}{dot}{}", self.0.path);
        self
    }

    /// Puts `list[index]` in front of the path.
    pub fn at_index(self, list: &str, index: usize) -> Self {
        self.at(&format!("{list}[{index}]"))
    }

    /// The kind of error.
    pub fn code(&self) -> Code {
        self.0.code
    }

    /// Where the fault lies, such as `lights[3].range`. May be empty.
    pub fn path(&self) -> &str {
        &self.0.path
    }

    /// What is wrong there.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let colon = if self.path().is_empty() { "" } else { ": " };
        write!(out, "{}{colon}{}", self.path(), self.cause())
    }
}

impl std::error::Error for Error {}

/// Becomes a JavaScript `Error` with a `code`.
#[cfg(target_arch = "wasm32")]
impl From<Error> for wasm_bindgen::JsValue {
    fn from(error: Error) -> Self {
        let thrown = js_sys::Error::new(&error.to_string());
        let _ = js_sys::Reflect::set(&thrown, &"code".into(), &error.code().as_str().into());
        thrown.into()
    }
}

//! What keeps time and memory bounded on any input. Each is far above what a real shader needs.

pub const SOURCE_BYTES: usize = 2 << 20;
/// WebGL2's own limit on the length of a token.
pub const TOKEN_BYTES: usize = 1024;
/// Tokens that macros may read or produce, over the whole source.
pub const MACRO_TOKENS: usize = 500_000;
/// Macros within macros, and brackets or operators within an expression.
pub const NESTING: usize = 64;
/// Structs and array dimensions within each other. WebGL2 allows four structs.
pub const TYPE_DEPTH: usize = 16;
pub const ARRAY_LENGTH: usize = 1 << 20;
pub const BLOCK_BYTES: usize = 16 << 20;
/// Over the whole source, with each element of an array of blocks counted.
pub const BLOCKS: usize = 1024;
/// Over the whole source, flattened as the driver lists them.
pub const MEMBERS: usize = 100_000;
/// The names of those members, together.
pub const NAME_BYTES: usize = 8 << 20;
/// Switches that are offered, and likewise skipped declarations and includes that are named.
pub const NOTES: usize = 64;

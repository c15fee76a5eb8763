//! Reads GLSL, ES or desktop, and lays out its uniform blocks with [`std140`](crate::std140).
//!
//! ```
//! let blocks = manylights::inspect::layout_of("layout(std140) uniform Fog { vec3 color; float density; };")?;
//! assert_eq!(blocks[0].size, 16);
//! assert_eq!(blocks[0].members[1].offset, 12);
//! # Ok::<(), manylights::inspect::GlslError>(())
//! ```

mod advice;
mod block;
mod declarations;
mod export;
mod expression;
mod fault;
mod flatten;
mod limits;
mod macros;
mod outline;
mod preprocess;
mod print;
mod statements;
mod tokens;
mod types;

pub use advice::{Fit, Reordering};
pub use block::Block;
pub use export::{Language, export};
pub use fault::GlslError;
pub use flatten::{BlockLayout, Uniform};
pub use outline::{Outline, Row, Span};

/// The blocks of a shader.
#[derive(Clone, Debug)]
pub struct Inspection {
    /// Those that were laid out, in source order.
    pub blocks: Vec<Block>,
    /// Why each of the others was not: std430, doubles, explicit offsets and the like.
    pub refused: Vec<GlslError>,
}

/// Reads a block or a whole shader. Function bodies are skipped, not checked.
pub fn inspect(source: &str) -> Result<Inspection, GlslError> {
    let source = tokens::Source::new(source)?;
    let read = || statements::read(&preprocess::run(&source.tokens()?)?);
    let (blocks, refused) = read().map_err(|fault| source.locate(fault))?;
    Ok(Inspection { blocks, refused: refused.into_iter().map(|fault| source.locate(fault)).collect() })
}

/// Every block in `source`, as a WebGL2 driver reports it. Fails if any cannot be laid out.
pub fn layout_of(source: &str) -> Result<Vec<BlockLayout>, GlslError> {
    let Inspection { blocks, refused } = inspect(source)?;
    match refused.into_iter().next() {
        Some(error) => Err(error),
        None => Ok(blocks.iter().flat_map(Block::as_reported).collect()),
    }
}

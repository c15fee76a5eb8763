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
mod branches;
mod declarations;
mod export;
mod expression;
mod fault;
mod flatten;
mod limits;
mod macros;
mod outline;
mod paste;
mod preprocess;
mod print;
mod statements;
mod tokens;
mod types;

pub use advice::{Fit, Reordering};
pub use block::Block;
pub use branches::Switch;
pub use export::{Language, export};
pub use fault::GlslError;
pub use flatten::{BlockLayout, Uniform};
pub use outline::{Outline, Row, Span};

/// The blocks of a shader.
#[derive(Clone, Debug, Default)]
pub struct Inspection {
    /// Those that were laid out, in source order.
    pub blocks: Vec<Block>,
    /// Why each of the others was not: std430, doubles, explicit offsets, a file that is only included and the like.
    pub refused: Vec<GlslError>,
    /// The blocks and members that an `#if` leaves out, as a compiler would.
    pub skipped: Vec<GlslError>,
    /// The macros that decide on blocks and members.
    pub switches: Vec<Switch>,
}

/// Reads a whole shader, a block, a struct or a list of members. Function bodies are skipped, not checked.
pub fn inspect(source: &str) -> Result<Inspection, GlslError> {
    inspect_with(source, &[])
}

/// The same with some macros forced: defined as 1, or not at all, whatever the source says.
pub fn inspect_with(source: &str, forced: &[Switch]) -> Result<Inspection, GlslError> {
    let source = tokens::Source::new(source)?;
    let locate = |faults: Vec<_>| faults.into_iter().map(|fault| source.locate(fault)).collect();
    let tokens = source.tokens().map_err(|fault| source.locate(fault))?;
    let preprocess::Output { tokens, mut includes, skipped, switches } =
        preprocess::run(&tokens, forced).map_err(|fault| source.locate(fault))?;
    let (blocks, refused) = statements::read(&tokens).map_err(|mut fault| {
        if let Some(include) =
            includes.first().filter(|include| include.at < fault.at && fault.cause.contains("defined"))
        {
            let line = source.locate(include.clone()).line;
            fault.cause += &format!(". The `#include` on line {line} is not followed: paste the file in its place");
        }
        source.locate(fault)
    })?;
    includes.extend(refused);
    Ok(Inspection { blocks, refused: locate(includes), skipped: locate(skipped), switches })
}

/// Every block in `source`, as a WebGL2 driver reports it. Fails if any cannot be laid out.
pub fn layout_of(source: &str) -> Result<Vec<BlockLayout>, GlslError> {
    let Inspection { blocks, refused, .. } = inspect(source)?;
    match refused.into_iter().next() {
        Some(error) => Err(error),
        None => Ok(blocks.iter().flat_map(Block::as_reported).collect()),
    }
}

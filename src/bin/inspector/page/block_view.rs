//! One block's section: its figures and advice, around the map and the table.

use super::{byte_map, table};
use crate::dom::{append_template, find, set_text, show};
use manylights::inspect::{Block, Fit, Outline};
use web_sys::Element;

/// A section costs about as much to draw as this many table rows.
pub const OVERHEAD_ROWS: usize = 4;
/// The largest block that every WebGL2 device takes.
const GUARANTEED_BYTES: usize = 16_384;

pub fn draw(parent: &Element, block: &Block, outline: &Outline) -> Element {
    let (section, size) = (append_template(parent, "block"), block.layout.size);
    let brackets: String = block.lengths.iter().map(|length| format!("[{length}]")).collect();
    set_text(&section, "h2", format!("{}{brackets}", block.name));
    set_text(&section, ".allocate", size);
    set_text(&section, ".wasted", format!("{} ({}%)", block.wasted(), (200 * block.wasted() / size).div_ceil(2)));
    let Fit { array, elements } = block.fit(GUARANTEED_BYTES);
    set_text(&section, ".fit", elements);
    set_text(&section, ".fit-of", array.map_or("Copies".into(), |name| format!("Elements of {name}[]")));
    show(&find(&section, ".not-std140"), !block.declared_std140 && !block.is_bare);
    show(&find(&section, ".bare"), block.is_bare);
    show(&find(&section, ".too-large"), size > GUARANTEED_BYTES);
    show(&find(&section, ".block-array"), !block.lengths.is_empty());
    show(&find(&section, ".cut-short"), outline.cut_short);
    if let Some(tighter) = block.tighter() {
        show(&find(&section, ".tighter"), true);
        set_text(
            &section,
            ".tighter summary",
            format!("A tighter order takes {} bytes instead of {size}", tighter.size),
        );
        set_text(&section, ".tighter pre", tighter.glsl);
    }
    byte_map::draw(&find(&section, ".map"), outline, size);
    table::draw(&find(&section, "tbody"), outline);
    section
}

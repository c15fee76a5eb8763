//! The table of members, and the driver's answer beside ours.

use super::driver::{Answer, Placement};
use super::marks::mark;
use crate::dom::{append_template, find, set_attribute, set_text};
use manylights::inspect::{Block, Outline, Row};
use manylights::std140::ROW;
use std::collections::HashMap;
use web_sys::Element;

pub fn draw(body: &Element, outline: &Outline) {
    for (index, row @ Row { member, start, depth, uniform }) in outline.rows.iter().enumerate() {
        let line = append_template(body, "member");
        let stride = |bytes: usize| if bytes == 0 { "–".into() } else { bytes.to_string() };
        mark(&line, index);
        set_attribute(&line, "style", format!("--depth: {depth}"));
        set_text(&line, ".name", &member.name);
        set_attribute(&find(&line, ".name"), "title", uniform.as_ref().unwrap_or(&member.name));
        set_text(&line, ".type", row.type_name());
        set_text(&line, ".base-offset", start + member.base_offset);
        set_text(&line, ".alignment", member.alignment);
        set_text(&line, ".aligned-offset", start + member.offset);
        set_text(&line, ".size", member.size);
        set_text(&line, ".array-stride", stride(member.array_stride));
        set_text(&line, ".matrix-stride", stride(member.matrix_stride));
        set_text(&line, ".rule", row.rule());
    }
}

/// Fills the driver's column, and judges every member, those that the table leaves out too.
pub fn compare(section: &Element, block: &Block, outline: &Outline, answer: Result<Answer, String>) {
    let verdict = |state: &str, text: String| {
        set_attribute(&find(section, ".verdict"), "data-state", state);
        set_text(section, ".verdict", text);
    };
    let Answer { size, placements } = match answer {
        Ok(answer) => answer,
        Err(reason) => return verdict("unchecked", format!("Not checked against your driver: {reason}")),
    };
    let uniforms = block.uniforms();
    let ours: HashMap<_, _> = uniforms.iter().map(|uniform| (&uniform.name, Placement::from(uniform))).collect();
    let differs = |name: &String| placements.get(name) != ours.get(name);
    for (index, row) in outline.rows.iter().enumerate() {
        let Some(name) = &row.uniform else { continue };
        let cell: Element = find(section, &format!("tr[data-row='{index}'] .driver"));
        set_attribute(&cell, "data-state", if differs(name) { "differs" } else { "agrees" });
        cell.set_text_content(Some(&match placements.get(name) {
            None => "not listed".into(),
            Some(theirs) if differs(name) => format!("≠ {theirs}"),
            Some(theirs) => format!("{} ✓", theirs.offset),
        }));
    }
    let different: Vec<_> = uniforms.iter().map(|uniform| &uniform.name).filter(|name| differs(name)).collect();
    match different.first() {
        Some(first) => {
            verdict(
                "differs",
                format!("Your driver differs on {} of {} members, first on {first}.", different.len(), ours.len()),
            );
        }
        // Some drivers leave out the padding after the last member.
        None if size.next_multiple_of(ROW) != block.layout.size => {
            verdict("differs", format!("Your driver agrees on every member, but differs on the size: {size} bytes."));
        }
        None => verdict("agrees", format!("Your driver agrees on every offset and stride, and asks for {size} bytes.")),
    }
}

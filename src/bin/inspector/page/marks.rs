//! Ties a member's bytes to its row of the table.

use crate::dom::{self, closest, set_attribute};
use wasm_bindgen::JsCast;
use web_sys::{Element, Event};

/// As many as the style sheet has.
const COLORS: usize = 8;

/// Ties `element` to a row of the outline, by colour and for [`highlight`].
pub fn mark(element: &Element, row: usize) {
    set_attribute(element, "data-row", row);
    set_attribute(element, "data-color", row % COLORS);
}

/// Lights up the bytes and the table row of the member under the pointer.
pub fn highlight(event: &Event) {
    let set = |parent: &Element, selector: &str, lit: bool| {
        for node in parent.query_selector_all(selector).iter().flat_map(|found| found.values()).flatten() {
            let _ = node.unchecked_into::<Element>().class_list().toggle_with_force("lit", lit);
        }
    };
    set(&dom::get("#blocks"), ".lit", false);
    let row = closest(event, "[data-row]").and_then(|element| element.get_attribute("data-row"));
    if let Some((section, row)) = closest(event, "section").zip(row) {
        set(&section, &format!("[data-row='{row}']"), true);
    }
}

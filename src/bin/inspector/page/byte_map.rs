//! The bytes in rows of 16, on a grid with a column for offsets and one for each four bytes.

use super::marks::mark;
use crate::dom::{append_template, set_attribute};
use manylights::inspect::{Outline, Span};
use manylights::std140::ROW;
use web_sys::Element;

struct Grid<'a> {
    parent: &'a Element,
    /// The first byte not yet drawn.
    end: usize,
}

pub fn draw(parent: &Element, outline: &Outline, block_size: usize) {
    let mut grid = Grid { parent, end: 0 };
    for span in &outline.spans {
        match span {
            Span::Data { offset, size, label, row } => {
                grid.pad_to(*offset);
                let cell = grid.cell("data", *size, label);
                set_attribute(&cell, "title", format!("{label}: bytes {offset} to {}", offset + size - 1));
                mark(&cell, *row);
            }
            Span::Repeat { offset, size, label } => {
                grid.pad_to(*offset);
                grid.cell("repeat", *size, &format!("the same for {label}"));
            }
        }
    }
    if !outline.cut_short {
        grid.pad_to(block_size);
    }
}

impl Grid<'_> {
    fn cell(&mut self, class: &str, size: usize, label: &str) -> Element {
        if self.end.is_multiple_of(ROW) {
            self.append("offset", &self.end.to_string());
        }
        self.end += size;
        let cell = self.append(class, label);
        set_attribute(&cell, "data-bytes", size.min(ROW));
        cell
    }

    fn append(&self, class: &str, text: &str) -> Element {
        let cell = append_template(self.parent, "cell");
        cell.set_class_name(class);
        cell.set_text_content(Some(text));
        cell
    }

    fn pad_to(&mut self, offset: usize) {
        while self.end < offset {
            self.cell("padding", (offset - self.end).min(ROW - self.end % ROW), "padding");
        }
    }
}

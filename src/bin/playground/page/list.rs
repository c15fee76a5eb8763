//! The tree of what is in the scene. Only the rows in sight exist.

use super::browser::{flag, update_text};
use super::list_input::Carry;
use crate::dom::{append_template, find, get, set_attribute, show};
use crate::studio::labels::with_commas;
use crate::studio::listing::Listing;
use crate::studio::{Selection, Studio};
use manylights::scene::Id;
use web_sys::{Element, HtmlInputElement};

/// Enough to fill the list while a row is half out at each end.
const ROWS: usize = 11;
/// Pixels, as in the style sheet.
const ROW: f64 = 28.0;
/// Pixels. Browsers lay out nothing much taller, so a longer list scrolls faster than its bar.
const TALLEST: f64 = 8e6;

pub struct List {
    pub element: Element,
    rows: Vec<Element>,
    pub listing: Listing,
    /// The place of the active row, or where it was until it went.
    pub cursor: usize,
    /// Where a range that is made with Shift starts.
    pub anchor: Option<usize>,
    pub carry: Option<Carry>,
    /// The selection that was last scrolled into sight, the group that it was in, and whether that was in a search.
    followed: Option<(Id<Selection>, Option<String>, bool)>,
    /// The studio's version, the scroll position and the list's height, as last shown.
    shown: Option<(u64, i32, i32)>,
}

impl List {
    pub fn new() -> Self {
        let rows: Vec<_> = (0..ROWS).map(|_| append_template(&get("#rows"), "row")).collect();
        rows.iter().enumerate().for_each(|(index, row)| row.set_id(&format!("row-{index}")));
        let (listing, cursor, anchor, carry, followed, shown) = Default::default();
        Self { element: get("#list"), rows, listing, cursor, anchor, carry, followed, shown }
    }

    /// For when the rows are out of date though the scene is the same.
    pub fn show_again(&mut self) {
        self.shown = None;
    }

    /// Says whether the rows are new.
    pub fn catch_up(&mut self, studio: &Studio) -> bool {
        let is_new = self.listing.follow(studio, &get::<HtmlInputElement>("#search").value());
        if is_new {
            self.shown = None;
        }
        is_new
    }

    pub fn show(&mut self, studio: &Studio) {
        let has_new_rows = self.catch_up(studio);
        let followed = Some((studio.selection().id, studio.parent().map(Into::into), self.listing.is_search()));
        let is_new = std::mem::replace(&mut self.followed, followed) != self.followed;
        studio.active().filter(|_| is_new).iter().for_each(|item| self.listing.reveal(studio.scene(), item));
        let place = studio.active().filter(|_| is_new || has_new_rows).and_then(|item| self.listing.place_of(item));
        self.cursor = place.unwrap_or(self.cursor);

        let (count, sight) = (self.listing.len(), f64::from(self.element.client_height()));
        let full = count as f64 * ROW;
        let stretch = ((full - sight) / (TALLEST - sight)).max(1.0);
        set_attribute(&get("#rows"), "style", format!("height:{}px", full.min(TALLEST) as u32));
        if let Some(place) = place.filter(|_| is_new) {
            let top = place as f64 * ROW;
            let scroll = (f64::from(self.element.scroll_top()) * stretch).max(top + ROW - sight).min(top);
            self.element.set_scroll_top((scroll / stretch).round() as i32);
        }
        let scroll = self.element.scroll_top();
        let state = Some((studio.version(), scroll, sight as i32));
        if std::mem::replace(&mut self.shown, state) == state && !is_new {
            return;
        }
        self.show_found();
        let offset = f64::from(scroll.max(0)) * stretch;
        let _ = self.element.remove_attribute("aria-activedescendant");
        for (element, place) in self.rows.iter().zip((offset / ROW) as usize..) {
            self.show_row(element, studio, place, (place as f64 * ROW - offset) as i32 + scroll);
        }
    }

    fn show_found(&self) {
        let (line, count): (Element, _) = (get("#found"), self.listing.len());
        show(&line, self.listing.is_search());
        show(&find(&line, "button"), count > 0);
        let text = if count == 0 && !self.listing.is_searching() {
            "Nothing has that name or type.".into()
        } else {
            with_commas(count) + " found"
        };
        update_text(&find(&line, "span"), &text);
    }

    fn show_row(&self, element: &Element, studio: &Studio, place: usize, top: i32) {
        let found = self.listing.row(studio, place).zip(self.listing.item(place));
        show(element, found.is_some());
        let Some((row, item)) = found else { return };
        let color = row.color.map_or(String::new(), |color| format!(";--light:{}", color.to_hex()));
        set_attribute(element, "style", format!("top:{top}px;--depth:{}{color}", row.depth.min(8)));
        set_attribute(element, "aria-selected", studio.selection().contains(&item));
        set_attribute(element, "aria-level", row.depth + 1);
        set_attribute(element, "data-place", place);
        set_attribute(element, "data-sort", row.sort);
        match row.open {
            Some(open) => set_attribute(element, "aria-expanded", open),
            None => flag(element, "aria-expanded", false),
        }
        flag(element, "data-off", row.off.is_some());
        flag(element, "data-drop", self.carry.as_ref().is_some_and(|carry| carry.is_over(&item)));
        update_text(&find(element, ".name"), &row.label);
        update_text(&find(element, ".sort"), row.off.unwrap_or(row.sort));
        if studio.active() == Some(&item) {
            set_attribute(&self.element, "aria-activedescendant", element.id());
        }
    }
}

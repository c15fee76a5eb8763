//! The list of what is in the scene. Only the rows in sight exist.

use super::browser::{data, flag, update_text};
use super::{App, Outcome, on};
use crate::dom::{append_template, closest, find, get, set_attribute, show};
use crate::studio::listing::Listing;
use crate::studio::{Item, Studio};
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, HtmlInputElement, KeyboardEvent};

/// Enough to fill the list while a row is half out at each end.
const ROWS: usize = 8;
/// Pixels, as in the style sheet.
const ROW: f64 = 28.0;
/// Pixels. Browsers lay out nothing much taller, so a longer list scrolls faster than its bar.
const TALLEST: f64 = 8e6;

pub struct List {
    element: Element,
    rows: Vec<Element>,
    listing: Listing,
    /// The selection that was last scrolled into sight.
    followed: Option<Item>,
    /// The studio's version, the scroll position and the list's height, as last shown.
    shown: Option<(u64, i32, i32)>,
}

impl List {
    pub fn new() -> Self {
        let element: Element = get("#list");
        on(&element, &["scroll"], |_, _| Ok(()));
        on(&element, &["click"], App::row_clicked);
        on(&element, &["keydown"], App::list_key);
        on(&get::<Element>("#search"), &["input"], |app, _| {
            app.list.element.set_scroll_top(0);
            Ok(())
        });
        let rows: Vec<_> = (0..ROWS).map(|_| append_template(&get("#rows"), "row")).collect();
        rows.iter().enumerate().for_each(|(index, row)| row.set_id(&format!("row-{index}")));
        Self { element, rows, listing: Listing::default(), followed: None, shown: None }
    }

    pub fn show(&mut self, studio: &Studio) {
        if self.listing.follow(studio, &get::<HtmlInputElement>("#search").value()) {
            self.shown = None;
        }
        let (count, sight) = (self.listing.len(), f64::from(self.element.client_height()));
        let full = count as f64 * ROW;
        let stretch = ((full - sight) / (TALLEST - sight)).max(1.0);
        set_attribute(&get("#rows"), "style", format!("height:{}px", full.min(TALLEST) as u32));
        if self.followed != studio.selected {
            self.followed.clone_from(&studio.selected);
            self.shown = None;
            if let Some(place) = studio.selected.as_ref().and_then(|item| self.listing.place_of(item)) {
                let top = place as f64 * ROW;
                let scroll = (f64::from(self.element.scroll_top()) * stretch).max(top + ROW - sight).min(top);
                self.element.set_scroll_top((scroll / stretch).round() as i32);
            }
        }
        let scroll = self.element.scroll_top();
        let state = Some((studio.version(), scroll, sight as i32));
        if std::mem::replace(&mut self.shown, state) == state {
            return;
        }
        let offset = f64::from(scroll.max(0)) * stretch;
        let _ = self.element.remove_attribute("aria-activedescendant");
        for (element, place) in self.rows.iter().zip((offset / ROW) as usize..) {
            let row = self.listing.row(studio.scene(), place);
            show(element, row.is_some());
            let Some(row) = row else { continue };
            let selected = self.listing.item(place) == studio.selected.as_ref();
            let top = (place as f64 * ROW - offset) as i32 + scroll;
            let color = row.color.map_or(String::new(), |color| format!(";--light:{}", color.to_hex()));
            set_attribute(element, "style", format!("top:{top}px{color}"));
            set_attribute(element, "aria-selected", selected);
            set_attribute(element, "aria-posinset", place + 1);
            set_attribute(element, "aria-setsize", count);
            set_attribute(element, "data-place", place);
            set_attribute(element, "data-sort", row.sort);
            flag(element, "data-off", row.off.is_some());
            update_text(&find(element, ".name"), &row.label);
            update_text(&find(element, ".sort"), row.off.unwrap_or(row.sort));
            if selected {
                set_attribute(&self.element, "aria-activedescendant", element.id());
            }
        }
    }
}

impl App {
    fn row_clicked(&mut self, event: &Event) -> Outcome {
        let place = closest(event, "[data-place]").and_then(|row| data(&row, "place").parse().ok());
        let Some(item) = place.and_then(|place| self.list.listing.item(place)).cloned() else { return Ok(()) };
        if closest(event, ".eye").is_some() {
            return Ok(self.studio.toggle(&item)?);
        }
        self.studio.select(Some(item));
        Ok(())
    }

    fn list_key(&mut self, event: &Event) -> Outcome {
        let (listing, selected) = (&self.list.listing, self.studio.selected.clone());
        let place = selected.as_ref().and_then(|item| listing.place_of(item));
        let step = |by: isize| place.map_or(0, |place| place.saturating_add_signed(by));
        let to = match &*event.unchecked_ref::<KeyboardEvent>().key() {
            "ArrowDown" => step(1),
            "ArrowUp" => step(-1),
            "PageDown" => step(6),
            "PageUp" => step(-6),
            "Home" => 0,
            "End" => usize::MAX,
            " " => {
                event.prevent_default();
                return Ok(selected.map_or(Ok(()), |item| self.studio.toggle(&item))?);
            }
            _ => return Ok(()),
        };
        event.prevent_default();
        self.studio.select(listing.item(to.min(listing.len().saturating_sub(1))).cloned().or(selected));
        Ok(())
    }
}

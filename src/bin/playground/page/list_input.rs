//! Clicks, drags and keys in the tree.

use super::browser::{data, flag};
use super::{App, Outcome, on};
use crate::dom::{closest, document, get};
use crate::studio::Item;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, HtmlElement, KeyboardEvent, MouseEvent, PointerEvent};

/// Pixels that a pointer may stray and still click.
const STRAY: i32 = 6;
/// Pixels that the list scrolls for each move of a pointer that is past its end.
const SCROLL: i32 = 12;

/// A row that is held, and may be dragged into a group.
pub struct Carry {
    item: Item,
    start: [i32; 2],
    is_moving: bool,
    /// The group that it would land in, or `Some(None)` for the top level.
    over: Option<Option<String>>,
}

impl Carry {
    pub fn is_over(&self, item: &Item) -> bool {
        matches!((item, &self.over), (Item::Group(name), Some(Some(over))) if name == over)
    }
}

pub fn wire() {
    let list: Element = get("#list");
    on(&list, &["scroll"], |_, _| Ok(()));
    on(&list, &["click"], App::row_clicked);
    on(&list, &["dblclick"], |app, event| closest(event, ".name").map_or(Ok(()), |_| app.obey("rename", "")));
    on(&list, &["keydown"], App::list_key);
    on(&list, &["pointerdown"], App::row_pressed);
    on(&list, &["pointermove"], App::row_dragged);
    on(&list, &["pointerup", "pointercancel"], App::row_dropped);
    on(&get::<Element>("#search"), &["input"], |app, _| {
        app.list.element.set_scroll_top(0);
        Ok(())
    });
}

impl App {
    fn row_at(&self, element: Option<Element>) -> Option<(usize, Item)> {
        let place = data(&element?.closest("[data-place]").ok()??, "place").parse().ok()?;
        Some((place, self.list.listing.item(place)?))
    }

    fn row_clicked(&mut self, event: &Event) -> Outcome {
        let Some((place, item)) = self.row_at(closest(event, "*")) else { return Ok(()) };
        let click = event.unchecked_ref::<MouseEvent>();
        if closest(event, ".eye").is_some() {
            self.studio.toggle(&item)?;
        } else if closest(event, "[aria-expanded] .twisty").is_some() {
            self.fold(&item, closest(event, "[aria-expanded=false]").is_some());
        } else if click.ctrl_key() || click.meta_key() || self.viewport.selecting {
            self.list.anchor = None;
            self.studio.flip(item);
        } else {
            self.go_to_row(place, click.shift_key());
        }
        Ok(())
    }

    fn fold(&mut self, group: &Item, open: bool) {
        self.list.listing.set_open(group, open);
        self.list.cursor = self.active_place().unwrap_or(self.list.cursor);
        self.list.anchor = None;
        self.list.show_again();
    }

    fn active_place(&self) -> Option<usize> {
        self.list.listing.place_of(self.studio.active()?)
    }

    /// Selects a row, or with `extend` all from where the range began.
    fn go_to_row(&mut self, place: usize, extend: bool) {
        let is_range = self.studio.selection().items.len() > 1;
        let start = self.list.anchor.filter(|_| is_range).or_else(|| self.active_place());
        self.list.anchor = start.filter(|_| extend);
        let items = self.list.listing.items(place, self.list.anchor.unwrap_or(place));
        if !items.is_empty() {
            self.list.cursor = place;
            self.studio.select_all(items);
        }
    }

    pub(super) fn select_listed(&mut self) {
        while self.list.catch_up(&self.studio) {}
        self.studio.select_all(self.list.listing.items(0, self.list.listing.len()));
    }

    fn list_key(&mut self, event: &Event) -> Outcome {
        self.list.catch_up(&self.studio);
        let (key, place, active) =
            (event.unchecked_ref::<KeyboardEvent>(), self.active_place(), self.studio.active().cloned());
        // After a deletion, the row that has moved up to the cursor is the next one down.
        let step = |by: isize| {
            place.unwrap_or(self.list.cursor).saturating_add_signed(by - isize::from(place.is_none() && by > 0))
        };
        let open = place.and_then(|place| self.list.listing.row(&self.studio, place)?.open);
        let to = match (&*key.key(), &active) {
            ("ArrowDown", _) => Some(step(1)),
            ("ArrowUp", _) => Some(step(-1)),
            ("PageDown", _) => Some(step(6)),
            ("PageUp", _) => Some(step(-6)),
            ("Home", _) => Some(0),
            ("End", _) => Some(usize::MAX),
            (arrow @ ("ArrowLeft" | "ArrowRight"), Some(item)) if open == Some(arrow == "ArrowLeft") => {
                self.fold(item, arrow == "ArrowRight");
                None
            }
            ("ArrowRight", _) => open.map(|_| step(1)),
            ("ArrowLeft", _) => {
                self.studio.parent().and_then(|name| self.list.listing.place_of(&Item::Group(name.into())))
            }
            (" ", Some(item)) => self.studio.toggle(item).map(|()| None)?,
            _ => return Ok(()),
        };
        event.prevent_default();
        let last = self.list.listing.len().saturating_sub(1);
        to.into_iter().for_each(|to| self.go_to_row(to.min(last), key.shift_key()));
        Ok(())
    }

    fn row_pressed(&mut self, event: &Event) -> Outcome {
        let pointer = event.unchecked_ref::<PointerEvent>();
        // A finger scrolls, unless it takes a row by its dot.
        let row = closest(event, if pointer.pointer_type() == "mouse" { "*" } else { ".dot" });
        let start = [pointer.client_x(), pointer.client_y()];
        let item = self.row_at(row).filter(|_| pointer.button() == 0);
        self.list.carry = item.map(|(_, item)| Carry { item, start, is_moving: false, over: None });
        Ok(())
    }

    fn row_dragged(&mut self, event: &Event) -> Outcome {
        let pointer = event.unchecked_ref::<PointerEvent>();
        let Some(mut carry) = self.list.carry.take().filter(|_| pointer.buttons() != 0) else { return Ok(()) };
        let (x, y, list) = (pointer.client_x(), pointer.client_y(), self.list.element.clone());
        if !carry.is_moving && (x - carry.start[0]).abs().max((y - carry.start[1]).abs()) > STRAY {
            carry.is_moving = true;
            // The click that follows then lands on the list, and on no row.
            let _ = list.set_pointer_capture(pointer.pointer_id());
            if !self.studio.selection().contains(&carry.item) {
                self.studio.select(Some(carry.item.clone()));
            }
        }
        if carry.is_moving {
            let (frame, under) = (list.get_bounding_client_rect(), document().element_from_point(x as f32, y as f32));
            let beyond = i32::from(f64::from(y) > frame.bottom()) - i32::from(f64::from(y) < frame.top());
            list.set_scroll_top(list.scroll_top() + SCROLL * beyond);
            let is_inside = list.contains(under.as_deref());
            carry.over = match self.row_at(under) {
                Some((_, item)) if self.studio.selection().contains(&item) => None,
                Some((_, Item::Group(name))) => Some(Some(name)),
                Some((_, item)) => Some(item.parent(self.studio.scene()).map(Into::into)),
                None => is_inside.then_some(None),
            };
            flag(&list, "data-drop", carry.over == Some(None));
            self.list.show_again();
        }
        self.list.carry = Some(carry);
        Ok(())
    }

    fn row_dropped(&mut self, event: &Event) -> Outcome {
        let over = self.list.carry.take().and_then(|carry| carry.over).filter(|_| event.type_() == "pointerup");
        flag(&self.list.element, "data-drop", false);
        self.list.show_again();
        Ok(over.map_or(Ok(()), |group| self.studio.move_into(group.as_deref()))?)
    }

    pub(super) fn focus_list(&self) -> Outcome {
        self.list.element.unchecked_ref::<HtmlElement>().focus()
    }
}

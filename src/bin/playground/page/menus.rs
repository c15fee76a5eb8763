//! The menus, which are `details` elements.

use super::Outcome;
use super::browser::{all, flag};
use crate::dom::{closest, find, get};
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, HtmlElement, KeyboardEvent};

/// Closes every menu but the one that is `spared`, and says whether any was open.
pub fn close(spared: Option<Element>) -> bool {
    let mut open = all(&get("body"), ".menu[open]");
    open.retain(|menu| Some(menu) != spared.as_ref());
    open.iter().for_each(|menu| flag(menu, "open", false));
    !open.is_empty()
}

/// Closes them all. The focus would be lost with the one that `event` is in, so it goes to that one's button.
pub fn leave(event: &Event) -> Outcome<bool> {
    closest(event, ".menu").iter().try_for_each(|menu| find::<HtmlElement>(menu, "summary").focus())?;
    Ok(close(None))
}

/// Arrows open a menu and go round it.
pub fn steer(key: &KeyboardEvent) -> Outcome {
    let Some(menu) = closest(key, ".menu") else { return Ok(()) };
    let items = all(&menu, "div > :is(button, a)");
    let (here, last) = (items.iter().position(|item| item.matches(":focus") == Ok(true)), items.len() - 1);
    let to = match &*key.key() {
        "ArrowDown" => here.filter(|&here| here < last).map_or(0, |here| here + 1),
        "ArrowUp" => here.and_then(|here| here.checked_sub(1)).unwrap_or(last),
        "Home" => 0,
        "End" => last,
        _ => return Ok(()),
    };
    key.prevent_default();
    flag(&menu, "open", true);
    items[to].unchecked_ref::<HtmlElement>().focus()
}

//! A checkbox for each macro that decides on the layout.

use crate::dom::{append_template, closest, find, get, set_attribute, set_text};
use manylights::inspect::Switch;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, HtmlInputElement, UrlSearchParams};

/// One that is `forced` is always listed, so that nothing bears on the layout unseen.
pub fn list(found: &[Switch], forced: &[Switch]) {
    let others = forced.iter().filter(|it| found.iter().all(|known| known.name != it.name));
    let (parent, switches): (Element, Vec<_>) = (get("#switches"), found.iter().chain(others).collect());
    let focused = parent.query_selector(":focus").ok().flatten().and_then(|input| input.get_attribute("name"));
    parent.set_text_content(None);
    for Switch { name, on } in switches {
        let label = append_template(&parent, "switch");
        let input: HtmlInputElement = find(&label, "input");
        set_text(&label, "code", name);
        set_attribute(&input, "name", name);
        input.set_checked(*on);
        if focused.as_ref() == Some(name) {
            let _ = input.focus();
        }
    }
}

/// Switching a macro back leaves it to the source again.
pub fn flip(forced: &mut Vec<Switch>, event: &Event) {
    let Some(input) = closest(event, "input").map(JsCast::unchecked_into::<HtmlInputElement>) else { return };
    match forced.iter().position(|switch| switch.name == input.name()) {
        Some(index) => drop(forced.remove(index)),
        None => forced.push(Switch { name: input.name(), on: input.checked() }),
    }
}

pub fn to_link(forced: &[Switch]) -> String {
    forced.iter().map(|Switch { name, on }| format!("&{}={name}", if *on { "on" } else { "off" })).collect()
}

pub fn from_link(link: &UrlSearchParams) -> Vec<Switch> {
    let named =
        |key, on| link.get_all(key).into_iter().filter_map(move |name| Some(Switch { name: name.as_string()?, on }));
    named("on", true).chain(named("off", false)).take(64).collect()
}

//! What the pages need of the DOM. Selectors name elements in our own HTML, so a miss is a bug and throws.

use wasm_bindgen::prelude::*;
use web_sys::{Document, Element, Event, EventTarget, HtmlTemplateElement, Window};

pub fn window() -> Window {
    web_sys::window().unwrap_throw()
}

pub fn document() -> Document {
    window().document().unwrap_throw()
}

/// The first match in the page.
pub fn get<T: JsCast>(selector: &str) -> T {
    find(&document().document_element().unwrap_throw(), selector)
}

/// The first match inside `parent`.
pub fn find<T: JsCast>(parent: &Element, selector: &str) -> T {
    parent.query_selector(selector).ok().flatten().and_then(|found| found.dyn_into().ok()).expect_throw(selector)
}

/// Appends to `parent` a copy of the element in `<template id="...">`.
pub fn append_template(parent: &Element, id: &str) -> Element {
    let template: HtmlTemplateElement = document().get_element_by_id(id).expect_throw(id).unchecked_into();
    let copy = template.content().first_element_child().unwrap_throw().clone_node_with_deep(true).unwrap_throw();
    parent.append_child(&copy).unwrap_throw().unchecked_into()
}

/// Sets the text of the first match inside `parent`. It is never read as HTML.
pub fn set_text(parent: &Element, selector: &str, text: impl ToString) {
    find::<Element>(parent, selector).set_text_content(Some(&text.to_string()));
}

pub fn set_attribute(element: &Element, name: &str, value: impl ToString) {
    update_attribute(element, name, &value.to_string());
}

/// Leaves one that is right already, so that the browser has nothing to style or lay out.
fn update_attribute(element: &Element, name: &str, value: &str) {
    if element.get_attribute(name).as_deref() != Some(value) {
        element.set_attribute(name, value).unwrap_throw();
    }
}

pub fn show(element: &Element, shown: bool) {
    element.toggle_attribute_with_force("hidden", !shown).unwrap_throw();
}

/// Calls `handler` for as long as the page lives. For elements that come and go, listen on their parent.
pub fn listen(target: &EventTarget, event: &str, handler: impl Fn(Event) + 'static) {
    let handler = Closure::<dyn Fn(Event)>::new(handler).into_js_value();
    target.add_event_listener_with_callback(event, handler.unchecked_ref()).unwrap_throw();
}

/// The event's target or its nearest ancestor that matches.
pub fn closest(event: &Event, selector: &str) -> Option<Element> {
    event.target()?.dyn_into::<Element>().ok()?.closest(selector).ok()?
}

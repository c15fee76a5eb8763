//! Small things that the playground needs of the browser.

use super::{App, Outcome, with_app};
use crate::dom::{document, get, set_attribute, window};
use js_sys::{Array, Function, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, Element, HtmlDialogElement, HtmlElement, Url};

/// Waits until `start` calls the first function that it is given, or fails if it calls the second.
pub fn wait(mut start: &mut dyn FnMut(Function, Function)) -> JsFuture {
    Promise::new(&mut start).into()
}

pub fn matches(media: &str) -> bool {
    window().match_media(media).ok().flatten().is_some_and(|media| media.matches())
}

/// Milliseconds since the page opened.
pub fn now() -> f64 {
    window().performance().map_or(0.0, |clock| clock.now())
}

/// Calls back once things have been quiet for a while.
pub struct Timer {
    callback: Function,
    pending: i32,
}

impl Timer {
    pub fn new(work: fn(&mut App) -> Outcome) -> Self {
        let callback = Closure::<dyn Fn()>::new(move || with_app(Box::new(work)));
        Self { callback: callback.into_js_value().unchecked_into(), pending: 0 }
    }

    pub fn restart(&mut self, milliseconds: i32) {
        window().clear_timeout_with_handle(self.pending);
        let started = window().set_timeout_with_callback_and_timeout_and_arguments_0(&self.callback, milliseconds);
        self.pending = started.unwrap_or(0);
    }
}

/// Every match inside `parent`.
pub fn all(parent: &Element, selector: &str) -> Vec<Element> {
    Array::from(&parent.query_selector_all(selector).unwrap_throw()).iter().map(JsCast::unchecked_into).collect()
}

pub fn dialog(id: &str) -> HtmlDialogElement {
    get(&format!("#{id}"))
}

pub fn data(element: &Element, name: &str) -> String {
    element.get_attribute(&format!("data-{name}")).unwrap_or_default()
}

pub fn flag(element: &Element, name: &str, on: bool) {
    element.toggle_attribute_with_force(name, on).unwrap_throw();
}

/// Leaves text that is right already, so that the browser lays out nothing and reads out nothing.
pub fn update_text(element: &Element, text: &str) {
    if element.text_content().as_deref() != Some(text) {
        element.set_text_content(Some(text));
    }
}

pub fn blob(part: &JsValue) -> Outcome<Blob> {
    Blob::new_with_blob_sequence(&Array::of1(part))
}

pub fn download(blob: &Blob, name: &str) -> Outcome {
    let (link, url) = (document().create_element("a")?, Url::create_object_url_with_blob(blob)?);
    set_attribute(&link, "href", &url);
    set_attribute(&link, "download", name);
    link.unchecked_into::<HtmlElement>().click();
    let release = Closure::once_into_js(move || Url::revoke_object_url(&url));
    window().set_timeout_with_callback_and_timeout_and_arguments_0(release.unchecked_ref(), 60_000).map(drop)
}

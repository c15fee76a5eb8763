//! Messages over the picture.

use super::browser::{all, data};
use crate::dom::{append_template, find, get, set_attribute, set_text, show};
use crate::record::cause;
use wasm_bindgen::JsValue;
use web_sys::Element;

pub struct Notice(Element);

/// Replaces what was said on `topic`.
pub fn say(topic: &str, text: &str) -> Notice {
    clear(topic);
    add(topic, text)
}

/// Leaves what was said before.
pub fn add(topic: &str, text: &str) -> Notice {
    let notice = append_template(&get("#notices"), "notice");
    set_attribute(&notice, "data-topic", topic);
    set_text(&notice, "p", text);
    Notice(notice)
}

pub fn clear(topic: &str) {
    all(&get("#notices"), ".notice").iter().filter(|notice| data(notice, "topic") == topic).for_each(Element::remove);
}

/// Takes back what was true only of the scene before.
pub fn leave_scene() {
    ["model", "size", "export", "pattern"].into_iter().for_each(clear);
}

/// Leaves other errors in sight, since several jobs can fail at once, but says none twice.
pub fn error(error: &JsValue) -> Notice {
    let text = cause(error);
    let same = |notice: &&Element| find::<Element>(notice, "p").text_content().as_ref() == Some(&text);
    all(&get("#notices"), "[data-topic=error]").iter().filter(same).for_each(Element::remove);
    add("error", &text)
}

pub fn failure(thrown: &JsValue) {
    error(thrown);
}

impl Notice {
    pub fn dismiss(&self) {
        self.0.remove();
    }

    pub fn details(self, lines: &[String]) -> Self {
        let list: Element = find(&self.0, "ul");
        lines.iter().for_each(|line| append_template(&list, "line").set_text_content(Some(line)));
        show(&list, !lines.is_empty());
        self
    }

    /// Adds a button that gives a command.
    pub fn offer(self, label: &str, command: &str, argument: &str) {
        let button: Element = find(&self.0, ".offer");
        button.set_text_content(Some(label));
        set_attribute(&button, "data-do", command);
        set_attribute(&button, "data-with", argument);
        show(&button, true);
    }
}

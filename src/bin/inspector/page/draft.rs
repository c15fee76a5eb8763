//! Keeps the editor's text from being lost to a reload or to an example.

use crate::dom::{listen, window};
use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlTextAreaElement, KeyboardEvent, NavigationType, PerformanceNavigationTiming, Storage};

const KEY: &str = "manylights inspector";

/// A browser may deny it.
fn storage() -> Option<Storage> {
    window().session_storage().ok()?
}

/// The address lags behind the typing, and cannot hold a very long text.
pub fn keep_on_leaving(source: HtmlTextAreaElement) {
    listen(&window(), "pagehide", move |_| {
        if let Some(storage) = storage() {
            // If there is no room, the address is newer than what was kept before.
            let _ = storage.remove_item(KEY).and_then(|()| storage.set_item(KEY, &source.value()));
        }
    });
}

/// `None` unless this is a reload: a link that is opened shows its own text.
pub fn before_reload() -> Option<String> {
    let navigation: PerformanceNavigationTiming =
        window().performance()?.get_entries_by_type("navigation").get(0).dyn_into().ok()?;
    storage().filter(|_| navigation.type_() == NavigationType::Reload)?.get_item(KEY).ok()?
}

/// The texts that examples took the place of. The browser's own undo forgets a text that a script replaces.
#[derive(Default)]
pub struct Replaced(Vec<Replacement>);

struct Replacement {
    before: String,
    example: String,
}

impl Replaced {
    pub fn push(&mut self, before: String, example: String) {
        self.0.push(Replacement { before, example });
    }

    /// What `text` replaced, if it is the last example. Otherwise there is typing for the browser to undo first.
    pub fn undo(&mut self, text: &str) -> Option<String> {
        self.0.pop_if(|last| last.example == text).map(|last| last.before)
    }
}

pub fn is_undo(event: &Event) -> bool {
    // Unlike `key`, `keyCode` is Z on a layout with no Latin letters too.
    event
        .dyn_ref::<KeyboardEvent>()
        .is_some_and(|key| (key.ctrl_key() || key.meta_key()) && !key.shift_key() && key.key_code() == u32::from(b'Z'))
}

//! The keyboard's shortcuts.

use super::browser::all;
use crate::dom::{closest, get};
use web_sys::KeyboardEvent;

/// The command that a key gives where it was pressed.
pub fn command(key: &KeyboardEvent) -> Option<&'static str> {
    // The focus may rest on the page behind a dialog. On Windows, AltGr types letters with Ctrl and Alt down.
    if !all(&get("body"), "dialog[open]").is_empty() || key.alt_key() {
        return None;
    }
    let within = |selector| closest(key, selector).is_some();
    let control = key.ctrl_key() || key.meta_key();
    Some(match (&*name(key), control) {
        ("z" | "y", true) if within("#search") => return None,
        ("z", true) if !key.shift_key() => "undo",
        ("z" | "y", true) => "redo",
        ("d", true) => "duplicate",
        ("s", true) => "save",
        ("o", true) => "open",
        ("g", true) if key.shift_key() => "ungroup",
        ("g", true) => "group",
        ("a", true) if within("#list, #picture") => "select-all",
        ("enter", _) if within("#search") => "select-all",
        ("arrowdown", _) if within("#search") => "list",
        ("escape", _) if within("#search") => "clear-search",
        ("escape", _) if within("[type=text], [type=number]") => "revert",
        ("escape", _) if within("[data-part=repeat]") => "escape",
        _ if control || within("select, [type=text], [type=number], [type=search]") => return None,
        // In these it would not be meant for the selection.
        ("delete" | "backspace", _) if within("input, #buffer, #tour, .messages, .menu[open]") => return None,
        ("delete" | "backspace", _) => "delete",
        ("escape", _) => "escape",
        ("f2", _) => "rename",
        ("f", _) => "frame",
        ("s", _) => "solo",
        ("a", _) => "aim",
        ("l", _) => "through",
        ("r", _) => "repeat",
        ("m", _) => "select",
        ("h", _) => "helpers",
        ("p", _) => "play",
        ("b", _) => "bytes",
        ("?" | "؟", _) => "help",
        _ => return None,
    })
}

/// In lower case. A letter of another script stands for the Latin one that shares its key.
fn name(key: &KeyboardEvent) -> String {
    let (typed, place) = (key.key(), key.code());
    place.strip_prefix("Key").filter(|_| !typed.is_ascii()).unwrap_or(&typed).to_ascii_lowercase()
}

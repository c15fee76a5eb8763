//! Which tab shows which slot. It only spares copies and surprises: no write relies on it.

use crate::dom::window;
use web_sys::Storage;

/// In session storage: where this tab's scene was last.
const LAST_SLOTS: &str = "manylights.slot";

/// This tab's mark on a slot. A tab that crashes leaves it behind, and its scene is then continued in a copy.
#[derive(Default)]
pub struct Hold(Option<String>);

impl Hold {
    /// Says whether that let go of another.
    pub fn move_to(&mut self, slot: Option<&str>) -> bool {
        if self.0.as_deref() == slot {
            return false;
        }
        let before = std::mem::replace(&mut self.0, slot.map(Into::into));
        if let Some(marks) = marks() {
            before.iter().for_each(|slot| drop(marks.remove_item(&mark(slot))));
            slot.iter().for_each(|slot| drop(marks.set_item(&mark(slot), "")));
        }
        before.is_some()
    }
}

/// Whether any tab holds a slot.
pub fn is_held(slot: &str) -> bool {
    marks().is_none_or(|marks| marks.get_item(&mark(slot)) != Ok(None))
}

pub fn remember(slots: &[&str]) {
    let _ = session().map(|session| session.set_item(LAST_SLOTS, &slots.join(" ")));
}

/// The slots, with spaces between them.
pub fn remembered() -> String {
    session().and_then(|session| session.get_item(LAST_SLOTS).ok()?).unwrap_or_default()
}

fn mark(slot: &str) -> String {
    format!("manylights.held.{slot}")
}

fn marks() -> Option<Storage> {
    window().local_storage().ok()?
}

fn session() -> Option<Storage> {
    window().session_storage().ok()?
}

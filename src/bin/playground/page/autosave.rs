//! Keeps the scene in storage. A tab writes only to a slot that it holds, so tabs never overwrite each other.

use super::browser::Timer;
use super::database::{Database, Entry};
use super::{App, Outcome, anywhere, later, notice, on, with_app};
use crate::dom::{get, set_attribute, window};
use crate::record::cause;
use crate::studio::parts::Stored;
use crate::studio::{Item, Studio};
use js_sys::{Date, Math};
use manylights::Camera;
use wasm_bindgen::JsValue;
use web_sys::Storage;

/// Milliseconds from a change to its save. A gesture is waited for until it pauses.
const DELAY: i32 = 300;
/// The same after a failure, when the next try must write everything.
const RETRY: i32 = 2000;
/// In session storage: the slot that this tab last showed.
const LAST_SLOT: &str = "manylights.slot";

pub struct Autosave {
    pub database: Option<Database>,
    /// The slot that this tab holds. One is made when there is first something to save.
    pub slot: Option<String>,
    stored: Option<Stored>,
    /// The studio's version when the scene came, or `None` if it is worth keeping as it is.
    pristine: Option<u64>,
    /// The version, camera and selection when last looked at.
    seen: (u64, Camera, Option<Item>),
    due: bool,
    failed: bool,
    timer: Timer,
}

fn marks() -> Option<Storage> {
    window().local_storage().ok()?
}

/// Whether any tab holds a slot. A tab that crashed never lets go, and its scene is then continued in a copy.
pub fn is_held(slot: &str) -> bool {
    marks().is_none_or(|marks| marks.get_item(&format!("manylights.held.{slot}")) != Ok(None))
}

fn hold(slot: &str, held: bool) {
    let key = format!("manylights.held.{slot}");
    let _ = marks().map(|marks| if held { marks.set_item(&key, "") } else { marks.remove_item(&key) });
}

fn remember(slot: &str) {
    let _ = window().session_storage().ok().flatten().map(|session| session.set_item(LAST_SLOT, slot));
}

pub fn say_unreadable(slot: &str, error: &JsValue) {
    let text = format!("A saved scene could not be read, and is kept as it is: {}", cause(error));
    notice::say("unreadable", &text).offer("Download it", "rescue", slot);
}

fn say_unsaved(error: &JsValue) {
    let text = format!("Changes are not being saved, because storage is full or blocked: {}", cause(error));
    notice::say("storage", &text).offer("Save a file", "save", "");
    show_state("failed");
}

fn show_state(state: &str) {
    set_attribute(&get("#saved"), "data-state", state);
}

impl Autosave {
    pub async fn connect() -> Self {
        anywhere(&["visibilitychange"], |app, _| app.save_now());
        on(&window(), &["pagehide"], |app, _| {
            app.save_now()?;
            // If the page comes back, another tab may have taken the slot since.
            app.autosave.let_go();
            Ok(())
        });
        Self {
            database: Database::open().await.inspect_err(say_unsaved).ok(),
            slot: None,
            stored: None,
            pristine: Some(0),
            seen: Default::default(),
            due: false,
            failed: false,
            timer: Timer::new(App::save_now),
        }
    }

    /// The scene that this tab last showed, or else the newest.
    pub async fn restore(&mut self) -> Option<Studio> {
        let database = self.database.clone()?;
        let entries = database.entries().await.inspect_err(say_unsaved).ok()?;
        let last = window().session_storage().ok().flatten().and_then(|session| session.get_item(LAST_SLOT).ok()?);
        let entry = entries.iter().find(|entry| Some(&entry.slot) == last.as_ref()).or(entries.first())?;
        for other in entries.iter().filter(|other| !other.worked && other.slot != entry.slot && !is_held(&other.slot)) {
            let _ = database.delete(&other.slot);
        }
        let scene = database.read(&entry.slot).await.inspect_err(|error| say_unreadable(&entry.slot, error)).ok()?;
        let mut studio = Studio::new(scene, &entry.title);
        self.take_over(&mut studio, entry);
        Some(studio)
    }

    /// Goes on with a saved scene that `studio` has just been given.
    pub fn take_over(&mut self, studio: &mut Studio, entry: &Entry) {
        studio.select_by_key(&entry.selection);
        self.slot = Some(entry.slot.clone()).filter(|slot| !is_held(slot));
        self.slot.iter().for_each(|slot| hold(slot, true));
        self.pristine = Some(studio.version()).filter(|_| !entry.worked || self.slot.is_none());
        remember(&entry.slot);
        self.rest(studio);
    }

    /// Counts the studio as saved.
    pub fn rest(&mut self, studio: &Studio) {
        self.seen = (studio.version(), studio.scene().camera().clone(), studio.selected.clone());
        self.due = false;
    }

    /// Plans a save if anything has changed.
    pub fn notice(&mut self, studio: &Studio) {
        let (version, camera, selected) = &self.seen;
        if self.database.is_some()
            && (*version, camera, selected) != (studio.version(), studio.scene().camera(), &studio.selected)
        {
            if !self.due || self.failed || studio.in_gesture() {
                self.timer.restart(if self.failed { RETRY } else { DELAY });
            }
            self.rest(studio);
            self.due = true;
            if !self.failed {
                show_state("due");
            }
        }
    }

    /// Before another scene comes: keeps this one if it was worked on.
    pub fn leave(&mut self, studio: &Studio) {
        if self.pristine != Some(studio.version()) {
            self.save(studio);
        } else if let Some((database, slot)) = self.database.as_ref().zip(self.slot.as_ref()) {
            let _ = database.delete(slot);
        }
        self.let_go();
    }

    /// After another scene has come. Unless it is one to `keep`, it is kept only once it is changed.
    pub fn start(&mut self, studio: &Studio, keep: bool) {
        self.pristine = (!keep).then(|| studio.version());
    }

    fn let_go(&mut self) {
        self.slot.take().iter().for_each(|slot| hold(slot, false));
        self.stored = None;
    }

    fn save(&mut self, studio: &Studio) {
        let Some(database) = self.database.as_ref().filter(|_| self.due) else { return };
        self.due = false;
        let slot = self.slot.get_or_insert_with(|| format!("{:x}", (Math::random() * 2f64.powi(52)) as u64)).clone();
        hold(&slot, true);
        let (title, selection, worked) =
            (studio.title.clone(), studio.selection_key(), self.pristine != Some(studio.version()));
        let entry = Entry { slot, title, selection, time: Date::now(), worked };
        let afresh = self.stored.is_none();
        let writing = database.write(&entry, self.stored.get_or_insert_default().catch_up(studio.scene()), afresh);
        remember(&entry.slot);
        later(async {
            let outcome = async { writing?.await }.await;
            with_app(Box::new(|app| app.autosave.saved(outcome)));
            Ok(())
        });
    }

    fn saved(&mut self, outcome: Outcome) -> Outcome {
        self.failed = outcome.is_err();
        match outcome {
            Ok(()) => {
                notice::clear("storage");
                show_state(if self.due { "due" } else { "saved" });
            }
            Err(error) => {
                // Storage does not hold what was counted on, so the next save writes everything.
                (self.stored, self.due) = (None, true);
                say_unsaved(&error);
            }
        }
        Ok(())
    }
}

impl App {
    pub(super) fn save_now(&mut self) -> Outcome {
        self.autosave.save(&self.studio);
        Ok(())
    }
}

//! Carries out the writes that `saves` asks for, and says how they went.

use super::browser::Timer;
use super::tabs::{self, Hold};
use super::{App, Outcome, anywhere, database, later, library, notice, on, transaction, with_app, worker};
use crate::dom::{get, set_attribute, window};
use crate::record::cause;
use crate::saves::entry::{Entry, starting};
use crate::saves::{Ending, Saves, State, Write};
use crate::studio::Studio;
use js_sys::{Date, Math, Reflect};
use wasm_bindgen::prelude::*;
use web_sys::Event;

/// Milliseconds from a change to its save. A gesture is waited for until it pauses.
const DELAY: i32 = 300;
/// The same after a failure, when the next try must write everything.
const RETRY: i32 = 2000;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = ["navigator", "storage"], catch)]
    async fn persist() -> Outcome<JsValue>;
}

pub struct Autosave {
    pub saves: Saves,
    hold: Hold,
    timer: Timer,
    /// Whether the timer runs.
    planned: bool,
    asked_to_persist: bool,
    /// Whether the page has been left. It may yet come back, by the Back button.
    is_away: bool,
}

impl Autosave {
    /// Starts from the scene that this tab last showed, or else the newest, or else `opening`.
    pub async fn start(opening: impl FnOnce() -> Outcome<Studio>) -> Outcome<(Self, Studio)> {
        let entries = database::entries().await;
        let last = tabs::remembered();
        let entry = starting(entries.clone().unwrap_or_default(), &last.split(' ').collect::<Vec<_>>());
        let restored = match entry {
            Some(entry) => library::read(&entry.save.slot).await.inspect_err(notice::failure).ok().flatten(),
            None => None,
        };
        let (mut studio, entry) = match restored {
            Some((entry, scene)) => (Studio::new(scene, entry.identity()), Some(entry)),
            None => (opening()?, None),
        };
        let mut autosave = Self {
            saves: Saves::new(&studio),
            hold: Hold::default(),
            timer: Timer::new(App::save_by_degrees),
            planned: false,
            asked_to_persist: false,
            is_away: false,
        };
        entry.iter().for_each(|entry| autosave.resume(&mut studio, entry));
        match entries {
            Ok(_) => library::refresh(autosave.saves.own_slot()),
            Err(error) => autosave.fail(&studio.identity().title, &error),
        }
        anywhere(&["visibilitychange"], |app, _| app.save_now());
        on(&window(), &["beforeunload"], App::before_closing);
        on(&window(), &["pagehide"], App::closing);
        on(&window(), &["pageshow"], |app, _| {
            app.autosave.is_away = false;
            app.autosave.show();
            Ok(())
        });
        Ok((autosave, studio))
    }

    /// Goes on with a saved scene that `studio` has just opened.
    pub fn resume(&mut self, studio: &mut Studio, entry: &Entry) {
        self.saves.resume(studio, entry, tabs::is_held(&entry.save.slot));
        self.show();
    }

    /// Plans a save if anything has changed.
    pub fn follow(&mut self, studio: &mut Studio) {
        if !self.saves.follow(studio) {
            return;
        }
        if !self.planned || self.saves.failing || studio.in_gesture() {
            self.plan();
        }
        self.show();
    }

    fn plan(&mut self) {
        self.planned = true;
        self.timer.restart(if self.saves.failing { RETRY } else { DELAY });
    }

    fn fail(&mut self, title: &str, error: &JsValue) {
        let text = format!("\"{title}\" is not being saved, because storage is full or blocked: {}", cause(error));
        notice::say("storage", &text).offer("Save a file", "save", "");
        self.saves.failing = true;
        transaction::disconnect();
        self.show();
    }

    /// Brings the page and the other tabs up to date.
    fn show(&mut self) {
        let state = match self.saves.state() {
            State::Saved => "saved",
            State::Due => "due",
            State::Failed => "failed",
        };
        set_attribute(&get("#saved"), "data-state", state);
        if !self.saves.failing {
            notice::clear("storage");
        }
        tabs::remember(&self.saves.last_slots());
        if !self.is_away && self.hold.move_to(self.saves.own_slot()) {
            library::refresh(self.saves.own_slot());
        }
    }

    fn ended(&mut self, entry: &Entry, outcome: Outcome<Ending>) {
        let was_failing = self.saves.failing;
        if !self.saves.ended(&entry.save, *outcome.as_ref().unwrap_or(&Ending::Failed)) {
            return;
        }
        outcome.as_ref().err().into_iter().for_each(|error| self.fail(&entry.title, error));
        // A first failure may be no more than a lost connection. After a second, only a change brings another try.
        if !self.planned && self.saves.state() != State::Saved && (outcome.is_ok() || !was_failing) {
            self.plan();
        }
        self.show();
        if library::is_shown() {
            library::refresh(self.saves.own_slot());
        }
        // Not before there is work to keep, since some browsers put the question to the user.
        if entry.worked && !std::mem::replace(&mut self.asked_to_persist, true) {
            wasm_bindgen_futures::spawn_local(async { drop(persist().await) });
        }
    }
}

fn start_write(write: Write, hurry: bool) {
    later(async move {
        let entry = write.entry.clone();
        let outcome = database::write(write, hurry).await;
        with_app(Box::new(move |app| {
            app.autosave.ended(&entry, outcome);
            Ok(())
        }));
        Ok(())
    });
}

impl App {
    /// Packs a large scene over many turns, so that the page never stalls for it.
    pub(super) fn save_by_degrees(&mut self) -> Outcome {
        self.autosave.follow(&mut self.studio);
        if self.autosave.saves.prepare(&self.studio) {
            return self.start_writes(false);
        }
        self.autosave.timer.restart(0);
        Ok(())
    }

    /// For when the page may be about to go.
    pub(super) fn save_now(&mut self) -> Outcome {
        self.start_writes(true)
    }

    fn start_writes(&mut self, hurry: bool) -> Outcome {
        self.autosave.follow(&mut self.studio);
        self.autosave.planned = false;
        let mut stamp = || format!("{:x}", (Math::random() * 2f64.powi(52)) as u64);
        for write in self.autosave.saves.writes(&self.studio, Date::now(), &mut stamp) {
            start_write(write, hurry);
            self.autosave.show();
        }
        Ok(())
    }

    fn before_closing(&mut self, event: &Event) -> Outcome {
        if self.autosave.saves.is_at_risk() || worker::is_busy() {
            event.prevent_default();
            // Chrome before 119 asks only for this.
            Reflect::set(event, &"returnValue".into(), &true.into())?;
        }
        self.save_now()
    }

    fn closing(&mut self, _: &Event) -> Outcome {
        transaction::abort_unfinished();
        self.autosave.saves.prepare_to_close();
        self.save_now()?;
        self.autosave.hold.move_to(None);
        self.autosave.is_away = true;
        Ok(())
    }
}

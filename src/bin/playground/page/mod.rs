//! The page. Every event becomes a call to [`act`], and the next frame shows what came of it.

mod autosave;
mod browser;
mod bytes;
mod commands;
mod compiling;
mod control;
mod database;
mod export;
mod frame;
mod input;
mod keys;
mod library;
mod link;
mod list;
mod list_input;
mod menus;
mod notice;
mod open;
mod overlay;
mod panel;
mod preset;
mod slider;
mod tabs;
mod tour;
mod transaction;
mod upload;
mod viewport;
mod worker;

use crate::dom::{document, get, listen, set_text, show};
use crate::presets;
use crate::record::cause;
use crate::studio::Studio;
use crate::studio::show::Show;
use manylights::{Options, Renderer};
use std::cell::RefCell;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use web_sys::{Element, Event, EventTarget};

/// An error is shown to the user.
type Outcome<T = ()> = Result<T, JsValue>;

struct App {
    studio: Studio,
    show: Show,
    renderer: Renderer,
    frames: frame::Frames,
    viewport: viewport::Viewport,
    panel: panel::Panel,
    input: input::Input,
    list: list::List,
    bytes: bytes::Bytes,
    autosave: autosave::Autosave,
    tour: Option<tour::Tour>,
}

thread_local! {
    static APP: RefCell<Option<App>> = const { RefCell::new(None) };
}

pub fn start() {
    console_error_panic_hook::set_once();
    spawn_local(async {
        if let Err(error) = launch().await {
            set_text(&get("#failure"), "p", cause(&error));
            show(&get("#failure"), true);
        }
    });
}

async fn launch() -> Outcome {
    let mut renderer = Renderer::new(&get("canvas"), Options::default())?;
    renderer.display.markers = true;
    renderer.on_stale(|| act(App::redraw));
    let viewport = viewport::Viewport::new();
    let opening =
        || preset::at_hand(presets::OPENING, viewport.aspect()).map(|(scene, identity)| Studio::new(scene, identity));
    let (autosave, studio) = autosave::Autosave::start(opening).await?;
    let mut show = Show::default();
    show.playing = !browser::matches("(prefers-reduced-motion: reduce)");
    APP.set(Some(App {
        studio,
        show,
        renderer,
        frames: frame::Frames::new(),
        viewport,
        panel: panel::Panel::new(),
        input: input::Input::default(),
        list: list::List::new(),
        bytes: bytes::Bytes::new(),
        autosave,
        tour: None,
    }));
    commands::wire();
    input::wire();
    list_input::wire();
    open::wire();
    link::wire();
    get::<Element>("main").remove_attribute("inert")?;
    act(App::redraw);
    Ok(())
}

/// Runs `work` on the app. The DOM fires some events in the middle of our own calls, and those wait their turn.
fn with_app(work: Box<dyn FnOnce(&mut App) -> Outcome>) {
    APP.with(|app| match app.try_borrow_mut() {
        Ok(mut app) => app.as_mut().map(work).and_then(Result::err).iter().for_each(notice::failure),
        Err(_) => spawn_local(async { with_app(work) }),
    });
}

/// Does something that may change what the page shows.
fn act(work: impl FnOnce(&mut App) -> Outcome + 'static) {
    with_app(Box::new(|app| {
        let outcome = work(app);
        app.touch();
        outcome
    }));
}

/// Runs a task that waits for the browser.
fn later(task: impl Future<Output = Outcome> + 'static) {
    spawn_local(async { task.await.err().iter().for_each(notice::failure) });
}

fn on(target: &EventTarget, events: &[&str], handler: fn(&mut App, &Event) -> Outcome) {
    for event in events {
        listen(target, event, move |event| act(move |app| handler(app, &event)));
    }
}

/// The same for the whole document.
fn anywhere(events: &[&str], handler: fn(&mut App, &Event) -> Outcome) {
    on(&document(), events, handler);
}

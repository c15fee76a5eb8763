//! The Scenes dialog's list of saved scenes.

use super::browser::{all, data, dialog, download, flag};
use super::tabs::is_held;
use super::{App, Outcome, act, database, later, notice};
use crate::dom::{append_template, find, get, set_attribute, set_text, show, window};
use crate::record::cause;
use crate::saves::entry::{Entry, sift};
use crate::studio::Identity;
use js_sys::Date;
use manylights::Scene;
use manylights::scene::Id;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use web_sys::{Blob, Element};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = ["navigator", "storage"], catch)]
    async fn persisted() -> Outcome<JsValue>;
}

pub fn open(app: &mut App) -> Outcome {
    notice::clear("late");
    app.take_thumbnail();
    app.save_by_degrees()?;
    refresh(app.autosave.saves.own_slot());
    spawn_local(async { show(&get("#evictable"), persisted().await != Ok(JsValue::TRUE)) });
    dialog("scenes").show_modal()
}

pub fn is_shown() -> bool {
    dialog("scenes").open()
}

/// Lists the saved scenes, and deletes the saves that no one needs. It is the autosave that says if storage fails.
pub fn refresh(current: Option<&str>) {
    let current = current.map(String::from);
    spawn_local(async move {
        let Ok(entries) = database::entries().await else { return };
        let (kept, stale) = sift(entries, &is_held);
        list(&kept, current.as_deref());
        for save in &stale {
            let _ = database::delete(save).await;
        }
    });
}

fn list(entries: &[Entry], current: Option<&str>) {
    let list: Element = get("#saves ul");
    list.set_text_content(None);
    for entry in entries.iter().filter(|entry| entry.worked) {
        let (item, here) = (append_template(&list, "save"), current == Some(&entry.save.slot));
        let time = Date::new(&entry.time.into()).to_locale_string("default", &JsValue::UNDEFINED);
        set_text(&item, "b", &entry.title);
        set_text(&item, "small", if here { "Open now".into() } else { String::from(time) });
        if entry.thumbnail.starts_with("data:") {
            set_attribute(&find(&item, "img"), "src", &entry.thumbnail);
        }
        set_attribute(&item, "data-slot", &entry.save.slot);
        for button in all(&item, "button") {
            set_attribute(&button, "data-with", &entry.save.slot);
            flag(&button, "disabled", here && data(&button, "do") != "retitle");
        }
    }
    show(&get("#saves"), list.has_child_nodes());
}

/// `None` if it is there but cannot be read, which is said.
pub async fn read(slot: &str) -> Outcome<Option<(Entry, Scene)>> {
    let (entry, parts) = database::read(slot).await?;
    let scene = database::scene_from(&parts).inspect_err(|error| {
        let text = format!("A saved scene could not be read, and is kept as it is: {}", cause(error));
        notice::say("unreadable", &text).offer("Download it", "rescue", slot);
    });
    Ok(scene.ok().map(|scene| (entry, scene)))
}

pub fn resume(slot: &str) {
    let (slot, asked) = (slot.to_owned(), Id::fresh());
    dialog("scenes").close();
    later(async move {
        let Some((entry, scene)) = read(&slot).await? else { return Ok(()) };
        act(move |app| {
            // It is not yet marked as work, so that it is not saved a second time if it comes too late to open.
            if app.begin(scene, Identity { id: asked, ..entry.identity() })? {
                app.autosave.resume(&mut app.studio, &entry);
            }
            Ok(())
        });
        Ok(())
    });
}

pub fn retitle(app: &mut App, slot: &str) -> Outcome {
    let row = all(&get("#saves"), "li").into_iter().find(|row| data(row, "slot") == slot);
    let old = row.and_then(|row| find::<Element>(&row, "b").text_content()).unwrap_or_default();
    let answer = window().prompt_with_message_and_default("Name this scene", &old)?.unwrap_or_default();
    let (slot, title) = (slot.to_owned(), answer.trim().to_owned());
    if title.is_empty() {
        return Ok(());
    }
    app.studio.retitle(&|scene| app.autosave.saves.is_kept_in(scene, &slot), &title);
    later(async move {
        database::retitle(&slot, title).await?;
        act(|app| app.save_by_degrees().map(|()| refresh(app.autosave.saves.own_slot())));
        Ok(())
    });
    Ok(())
}

pub fn forget(slot: &str) -> Outcome {
    let held = if is_held(slot) { " It may be open in another tab." } else { "" };
    if window().confirm_with_message(&format!("Delete this saved scene? That cannot be undone.{held}"))? {
        let slot = slot.to_owned();
        later(async move {
            for entry in database::entries().await?.iter().filter(|entry| entry.save.slot == slot) {
                database::delete(&entry.save).await?;
            }
            // There may be room now for what could not be saved.
            act(|app| app.save_by_degrees().map(|()| refresh(app.autosave.saves.own_slot())));
            Ok(())
        });
    }
    Ok(())
}

/// Downloads a save's parts as they are, one after another.
pub fn rescue(slot: &str) {
    let slot = slot.to_owned();
    later(async move {
        let (_, parts) = database::read(&slot).await?;
        download(&Blob::new_with_u8_array_sequence(&parts)?, "manylights-autosave.bin")
    });
}

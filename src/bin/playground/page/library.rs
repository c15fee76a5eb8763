//! The Scenes dialog's list of saved scenes.

use super::autosave::{is_held, say_unreadable};
use super::browser::{all, download, flag};
use super::commands::dialog;
use super::database::Database;
use super::{App, Outcome, act, later};
use crate::dom::{append_template, find, get, set_attribute, set_text, show, window};
use js_sys::Date;
use wasm_bindgen::JsValue;
use web_sys::{Blob, Element};

pub fn open(app: &mut App) -> Outcome {
    app.save_now()?;
    refresh(app);
    dialog("scenes").show_modal()
}

fn with_database<Task: Future<Output = Outcome> + 'static>(app: &App, task: impl FnOnce(Database) -> Task) {
    app.autosave.database.clone().map(task).into_iter().for_each(later);
}

fn refresh(app: &App) {
    let current = app.autosave.slot.clone();
    with_database(app, async move |database| {
        let (entries, list) = (database.entries().await?, get::<Element>("#saves ul"));
        list.set_text_content(None);
        for entry in entries.iter().filter(|entry| entry.worked) {
            let (item, here) = (append_template(&list, "save"), current.as_ref() == Some(&entry.slot));
            let time = Date::new(&entry.time.into()).to_locale_string("default", &JsValue::UNDEFINED);
            set_text(&item, "b", &entry.title);
            set_text(&item, "small", if here { "Open now".into() } else { String::from(time) });
            all(&item, "button").iter().for_each(|button| set_attribute(button, "data-with", &entry.slot));
            flag(&find(&item, "[data-do=resume]"), "disabled", here);
            flag(&find(&item, "[data-do=forget]"), "disabled", here);
        }
        show(&get("#saves"), list.has_child_nodes());
        Ok(())
    });
}

pub fn resume(app: &App, slot: &str) {
    let slot = slot.to_owned();
    dialog("scenes").close();
    with_database(app, async move |database| {
        let entry =
            database.entries().await?.into_iter().find(|entry| entry.slot == slot).ok_or("That scene was deleted.")?;
        match database.read(&slot).await {
            Ok(scene) => act(move |app| {
                app.begin(scene, &entry.title, true)?;
                app.autosave.take_over(&mut app.studio, &entry);
                Ok(())
            }),
            Err(error) => say_unreadable(&slot, &error),
        }
        Ok(())
    });
}

pub fn forget(app: &App, slot: &str) -> Outcome {
    let held = if is_held(slot) { " It may be open in another tab." } else { "" };
    if window().confirm_with_message(&format!("Delete this saved scene? That cannot be undone.{held}"))? {
        app.autosave.database.iter().try_for_each(|database| database.delete(slot))?;
        refresh(app);
    }
    Ok(())
}

/// Downloads a save's parts as they are, one after another.
pub fn rescue(app: &App, slot: &str) {
    let slot = slot.to_owned();
    with_database(app, async move |database| {
        download(&Blob::new_with_u8_array_sequence(&database.parts(&slot).await?.into())?, "manylights-autosave.bin")
    });
}

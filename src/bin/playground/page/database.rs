//! Saved scenes in IndexedDB. `scenes` has an entry for each, and `parts` its bytes under `slot/part`.

use super::Outcome;
use super::transaction::{Transaction, answer};
use crate::record::{field, record};
use crate::saves::entry::{Entry, Save};
use crate::saves::parts::assemble;
use crate::saves::{Ending, Write};
use js_sys::{Array, Uint8Array};
use manylights::Scene;
use wasm_bindgen::prelude::*;
use web_sys::IdbKeyRange;
use web_sys::IdbTransactionMode::{Readonly, Readwrite};

/// About a megabyte and a half of lights.
const PARTS_AT_ONCE: usize = 8;

pub async fn entries() -> Outcome<Vec<Entry>> {
    let transaction = Transaction::begin(Readonly).await?;
    Ok(Array::from(&answer(&transaction.scenes.get_all()?).await?).iter().map(|stored| entry_from(&stored)).collect())
}

/// A slot's entry and its parts, as they were at one moment.
pub async fn read(slot: &str) -> Outcome<(Entry, Array)> {
    let transaction = Transaction::begin(Readonly).await?;
    let entry = entry_in(&transaction, slot).await?.ok_or("That scene was deleted.")?;
    Ok((entry, answer(&transaction.parts.get_all_with_key(&parts_of(slot)?)?).await?.unchecked_into()))
}

pub fn scene_from(parts: &Array) -> Outcome<Scene> {
    Ok(assemble(&mut parts.iter().map(|part| part.dyn_ref().map(Uint8Array::to_vec).unwrap_or_default()))?)
}

/// Unless it is in a `hurry`, it lets the page run between the parts.
pub async fn write(Write { entry, over, whole, parts }: Write, hurry: bool) -> Outcome<Ending> {
    let (transaction, slot) = (Transaction::begin(Readwrite).await?, &entry.save.slot);
    if over.is_some() && over != save_in(&transaction, slot).await? {
        return Ok(Ending::Conflict);
    }
    if whole {
        transaction.parts.delete(&parts_of(slot)?)?;
    }
    for (index, (part, bytes)) in parts.into_iter().enumerate() {
        let key = format!("{slot}/{part}").into();
        let request = match bytes {
            Some(bytes) => transaction.parts.put_with_key(&Uint8Array::from(&bytes[..]), &key)?,
            None => transaction.parts.delete(&key)?,
        };
        if !hurry && index % PARTS_AT_ONCE == PARTS_AT_ONCE - 1 {
            answer(&request).await?;
        }
    }
    transaction.scenes.put_with_key(&stored_form(&entry), &slot.into())?;
    transaction.commit().await.map(|()| Ending::Written)
}

/// Leaves the slot alone if it has been written since.
pub async fn delete(save: &Save) -> Outcome {
    let transaction = Transaction::begin(Readwrite).await?;
    if save_in(&transaction, &save.slot).await?.as_ref() == Some(save) {
        transaction.scenes.delete(&(&save.slot).into())?;
        transaction.parts.delete(&parts_of(&save.slot)?)?;
    }
    transaction.commit().await
}

/// A scene with a title of the user's is no mere copy of its source.
pub async fn retitle(slot: &str, title: String) -> Outcome {
    let transaction = Transaction::begin(Readwrite).await?;
    if let Some(entry) = entry_in(&transaction, slot).await? {
        transaction
            .scenes
            .put_with_key(&stored_form(&Entry { title, source: String::new(), ..entry }), &slot.into())?;
    }
    transaction.commit().await
}

async fn entry_in(transaction: &Transaction, slot: &str) -> Outcome<Option<Entry>> {
    let stored = answer(&transaction.scenes.get(&slot.into())?).await?;
    Ok(stored.is_object().then(|| entry_from(&stored)))
}

async fn save_in(transaction: &Transaction, slot: &str) -> Outcome<Option<Save>> {
    Ok(entry_in(transaction, slot).await?.map(|entry| entry.save))
}

fn parts_of(slot: &str) -> Outcome<JsValue> {
    IdbKeyRange::bound(&format!("{slot}/").into(), &format!("{slot}/~").into()).map(Into::into)
}

fn entry_from(stored: &JsValue) -> Entry {
    let text = |name| field(stored, name).as_string().unwrap_or_default();
    Entry {
        // The first release wrote no stamps.
        save: Save { slot: text("slot"), stamp: field(stored, "stamp").as_string().unwrap_or_else(|| text("slot")) },
        title: text("title"),
        selection: text("selection"),
        time: field(stored, "time").as_f64().unwrap_or(0.0),
        worked: field(stored, "worked") != false,
        replaces: text("replaces").split_whitespace().map(Into::into).collect(),
        source: text("source"),
        thumbnail: text("thumbnail"),
    }
}

fn stored_form(entry: &Entry) -> JsValue {
    record(&[
        ("slot", &(&entry.save.slot).into()),
        ("stamp", &(&entry.save.stamp).into()),
        ("title", &(&entry.title).into()),
        ("selection", &(&entry.selection).into()),
        ("time", &entry.time.into()),
        ("worked", &entry.worked.into()),
        ("replaces", &entry.replaces.join(" ").into()),
        ("source", &(&entry.source).into()),
        ("thumbnail", &(&entry.thumbnail).into()),
    ])
}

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

pub async fn write(Write { entry, over, whole, parts }: Write) -> Outcome<Ending> {
    let (transaction, slot) = (Transaction::begin(Readwrite).await?, &entry.save.slot);
    if over.is_some() && over != save_in(&transaction, slot).await? {
        return Ok(Ending::Conflict);
    }
    if whole {
        transaction.parts.delete(&parts_of(slot)?)?;
    }
    for (part, bytes) in parts {
        let key = format!("{slot}/{part}").into();
        match bytes {
            Some(bytes) => transaction.parts.put_with_key(&Uint8Array::from(&*bytes), &key)?,
            None => transaction.parts.delete(&key)?,
        };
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
    ])
}

//! Saved scenes in IndexedDB. `scenes` has an entry for each, and `parts` its bytes under `slot/part`.

use super::Outcome;
use super::browser::wait;
use crate::dom::window;
use crate::record::{field, record};
use crate::studio::parts::{Write, assemble};
use js_sys::{Array, Uint8Array};
use manylights::Scene;
use wasm_bindgen::prelude::*;
use web_sys::{IdbDatabase, IdbKeyRange, IdbObjectStore, IdbRequest, IdbTransaction, IdbTransactionMode};

const STORES: [&str; 2] = ["scenes", "parts"];

#[wasm_bindgen]
extern "C" {
    type Transaction;
    /// Without it, what is written as the page closes is lost.
    #[wasm_bindgen(method)]
    fn commit(this: &Transaction);
}

#[derive(Clone)]
pub struct Entry {
    pub slot: String,
    pub title: String,
    pub selection: String,
    /// Milliseconds since 1970.
    pub time: f64,
    /// False for a preset as it came, which is not worth keeping.
    pub worked: bool,
}

#[derive(Clone)]
pub struct Database(IdbDatabase);

impl Database {
    pub async fn open() -> Outcome<Self> {
        let request = window().indexed_db()?.ok_or("this browser has no IndexedDB")?.open_with_u32("manylights", 1)?;
        let opening = request.clone();
        let create = Closure::once_into_js(move || {
            let database: IdbDatabase = opening.result()?.unchecked_into();
            STORES.into_iter().try_for_each(|store| database.create_object_store(store).map(drop))
        });
        request.set_onupgradeneeded(Some(create.unchecked_ref()));
        Ok(Self(answer(&request).await?.unchecked_into()))
    }

    /// The newest first.
    pub async fn entries(&self) -> Outcome<Vec<Entry>> {
        let mut entries = Vec::new();
        for stored in Array::from(&answer(&self.store("scenes")?.get_all()?).await?) {
            let text = |name| field(&stored, name).as_string().unwrap_or_default();
            let (time, worked) = (field(&stored, "time").as_f64().unwrap_or(0.0), field(&stored, "worked") != false);
            let entry = Entry { slot: text("slot"), title: text("title"), selection: text("selection"), time, worked };
            entries.insert(entries.partition_point(|newer: &Entry| newer.time > time), entry);
        }
        Ok(entries)
    }

    pub async fn parts(&self, slot: &str) -> Outcome<Array> {
        Ok(answer(&self.store("parts")?.get_all_with_key(&parts_of(slot)?)?).await?.unchecked_into())
    }

    pub async fn read(&self, slot: &str) -> Outcome<Scene> {
        let parts = self.parts(slot).await?;
        let mut parts = parts.iter().map(|part| part.dyn_ref().map(Uint8Array::to_vec).unwrap_or_default());
        Ok(assemble(&mut parts)?)
    }

    /// Starts at once, and is made whole or not at all. `afresh` first clears the slot.
    pub fn write(
        &self,
        entry: &Entry,
        writes: Vec<Write>,
        afresh: bool,
    ) -> Outcome<impl Future<Output = Outcome> + use<>> {
        let (transaction, scenes, parts) = self.writing()?;
        if afresh {
            parts.delete(&parts_of(&entry.slot)?)?;
        }
        for (part, bytes) in writes {
            let key = format!("{}/{part}", entry.slot).into();
            bytes.map_or_else(|| parts.delete(&key), |bytes| parts.put_with_key(&Uint8Array::from(&*bytes), &key))?;
        }
        let [slot, title, selection] = [&entry.slot, &entry.title, &entry.selection].map(JsValue::from);
        let (time, worked) = (entry.time.into(), entry.worked.into());
        let fields =
            [("slot", &slot), ("title", &title), ("selection", &selection), ("time", &time), ("worked", &worked)];
        scenes.put_with_key(&record(&fields), &slot)?;
        let ended = wait(&mut |done, failed| {
            transaction.set_oncomplete(Some(&done));
            transaction.set_onabort(Some(&failed));
        });
        transaction.unchecked_ref::<Transaction>().commit();
        Ok(async move { ended.await.map(drop).map_err(|_| field(&transaction, "error")) })
    }

    pub fn delete(&self, slot: &str) -> Outcome {
        let (_, scenes, parts) = self.writing()?;
        scenes.delete(&slot.into()).and(parts.delete(&parts_of(slot)?)).map(drop)
    }

    fn store(&self, name: &str) -> Outcome<IdbObjectStore> {
        self.0.transaction_with_str(name)?.object_store(name)
    }

    fn writing(&self) -> Outcome<(IdbTransaction, IdbObjectStore, IdbObjectStore)> {
        let names: Array = STORES.into_iter().map(JsValue::from).collect();
        let transaction = self.0.transaction_with_str_sequence_and_mode(&names, IdbTransactionMode::Readwrite)?;
        let [scenes, parts] = STORES.map(|name| transaction.object_store(name));
        Ok((transaction, scenes?, parts?))
    }
}

fn parts_of(slot: &str) -> Outcome<JsValue> {
    IdbKeyRange::bound(&format!("{slot}/").into(), &format!("{slot}/~").into()).map(Into::into)
}

async fn answer(request: &IdbRequest) -> Outcome<JsValue> {
    let ended = wait(&mut |done, failed| {
        request.set_onsuccess(Some(&done));
        request.set_onerror(Some(&failed));
    });
    ended.await.map_err(|_| field(request, "error"))?;
    request.result()
}

//! The connection to IndexedDB, and transactions that are made whole or not at all.

use super::Outcome;
use super::browser::wait;
use crate::dom::{listen, window};
use crate::record::field;
use js_sys::Array;
use std::cell::RefCell;
use wasm_bindgen::prelude::*;
use web_sys::{IdbDatabase, IdbObjectStore, IdbRequest, IdbTransaction, IdbTransactionMode};

const STORES: [&str; 2] = ["scenes", "parts"];

thread_local! {
    static CONNECTION: RefCell<Option<IdbDatabase>> = const { RefCell::new(None) };
    static UNFINISHED: RefCell<Vec<IdbTransaction>> = const { RefCell::new(Vec::new()) };
}

#[wasm_bindgen]
extern "C" {
    type Committable;
    /// Without it, what is written as the page closes is lost.
    #[wasm_bindgen(method, catch)]
    fn commit(this: &Committable) -> Result<(), JsValue>;
}

/// Aborts if it is dropped. Left to itself, the browser would commit the requests made before an error.
pub struct Transaction {
    inner: IdbTransaction,
    pub scenes: IdbObjectStore,
    pub parts: IdbObjectStore,
}

impl Transaction {
    /// The browser may close a connection at any time, and another is then opened.
    pub async fn begin(mode: IdbTransactionMode) -> Outcome<Self> {
        let names: Array = STORES.into_iter().map(JsValue::from).collect();
        let begin = |database: &IdbDatabase| database.transaction_with_str_sequence_and_mode(&names, mode);
        let inner = match CONNECTION.with_borrow(|database| begin(database.as_ref()?).ok()) {
            Some(inner) => inner,
            None => begin(&connect().await?)?,
        };
        let [scenes, parts] = STORES.map(|name| inner.object_store(name));
        let transaction = Self { inner, scenes: scenes?, parts: parts? };
        UNFINISHED.with_borrow_mut(|all| all.push(transaction.inner.clone()));
        Ok(transaction)
    }

    pub async fn commit(self) -> Outcome {
        let ended = wait(&mut |done, failed| {
            self.inner.set_oncomplete(Some(&done));
            self.inner.set_onabort(Some(&failed));
        });
        self.inner.unchecked_ref::<Committable>().commit()?;
        ended.await.map(drop).map_err(|_| field(&self.inner, "error"))
    }
}

impl Drop for Transaction {
    fn drop(&mut self) {
        // One that is committed refuses.
        let _ = self.inner.abort();
        UNFINISHED.with_borrow_mut(|all| all.retain(|other| *other != self.inner));
    }
}

/// As the page closes: one that waits for an answer would hold up those after it until it is too late.
pub fn abort_unfinished() {
    UNFINISHED.take().iter().for_each(|transaction| drop(transaction.abort()));
}

/// After a failure, since a broken connection does not always say that it is closed.
pub fn disconnect() {
    CONNECTION.take().iter().for_each(IdbDatabase::close);
}

async fn connect() -> Outcome<IdbDatabase> {
    let request = window().indexed_db()?.ok_or("this browser has no IndexedDB")?.open_with_u32("manylights", 1)?;
    let opening = request.clone();
    let create = Closure::once_into_js(move || {
        let database: IdbDatabase = opening.result()?.unchecked_into();
        STORES.into_iter().try_for_each(|store| database.create_object_store(store).map(drop))
    });
    request.set_onupgradeneeded(Some(create.unchecked_ref()));
    let database: IdbDatabase = answer(&request).await?.unchecked_into();
    // Or whoever deletes the database would wait for this page, and every later connection with them.
    let closing = database.clone();
    listen(&database, "versionchange", move |_| closing.close());
    CONNECTION.set(Some(database.clone()));
    Ok(database)
}

pub async fn answer(request: &IdbRequest) -> Outcome<JsValue> {
    let ended = wait(&mut |done, failed| {
        request.set_onsuccess(Some(&done));
        request.set_onerror(Some(&failed));
    });
    ended.await.map_err(|_| field(request, "error"))?;
    request.result()
}

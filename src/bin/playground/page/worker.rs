//! Runs one job at a time in a worker of its own, which takes its memory with it when it ends.

use super::Outcome;
use super::browser::wait;
use crate::dom::{find, get, listen, set_attribute, set_text, show};
use crate::record::{cause, field};
use js_sys::{Array, Function, Uint8Array};
use std::cell::Cell;
use wasm_bindgen::prelude::*;
use web_sys::{Element, Worker};

thread_local! {
    /// Ends the job that is running.
    static END: Cell<Option<Function>> = const { Cell::new(None) };
}

pub struct Reply {
    pub bytes: Uint8Array,
    pub notes: Vec<String>,
    /// Whether the file was a scene of ours, with its own camera and environment.
    pub whole_scene: bool,
}

pub fn cancel() {
    let _ = END.take().map(|end| end.call0(&JsValue::NULL));
    show(&get("#busy"), false);
}

/// Shows progress under `label`. `None` if it is cancelled, by the user or by another job.
pub async fn run(label: &str, job: &JsValue) -> Outcome<Option<Reply>> {
    cancel();
    let (busy, worker) = (get::<Element>("#busy"), Worker::new("worker_loader.js")?);
    let bar: Element = find(&busy, "progress");
    bar.remove_attribute("value")?;
    set_text(&busy, "label span", label);
    show(&busy, true);
    let ended = wait(&mut |done, failed| {
        let (sender, job, bar) = (worker.clone(), job.clone(), bar.clone());
        END.set(Some(done.clone()));
        worker.set_onerror(Some(&failed));
        listen(&worker, "message", move |event| {
            let message = field(&event, "data");
            if let Some(share) = field(&message, "progress").as_f64() {
                set_attribute(&bar, "value", share as f32);
            } else if field(&message, "ready").is_truthy() {
                let _ = sender.post_message(&job);
            } else {
                let _ = done.call1(&JsValue::NULL, &message);
            }
        });
    });
    let outcome = ended.await;
    worker.terminate();
    if outcome.as_ref().is_ok_and(JsValue::is_undefined) {
        return Ok(None);
    }
    cancel();
    let reply = outcome
        .map_err(|event| format!("{label} stopped, for lack of memory or of a connection: {}", cause(&event)))?;
    if let Some(error) = field(&reply, "error").as_string() {
        return Err(error.into());
    }
    Ok(Some(Reply {
        bytes: field(&reply, "bytes").unchecked_into(),
        notes: Array::from(&field(&reply, "notes")).iter().filter_map(|note| note.as_string()).collect(),
        whole_scene: field(&reply, "wholeScene").is_truthy(),
    }))
}

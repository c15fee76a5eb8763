//! Runs each job in a worker of its own, which takes its memory with it when it ends.

use super::Outcome;
use super::browser::wait;
use crate::dom::{append_template, find, get, listen, set_attribute, set_text, show};
use crate::record::{cause, field, record};
use js_sys::{Array, Uint8Array};
use manylights::Document;
use wasm_bindgen::prelude::*;
use web_sys::{Element, Worker};

pub struct Reply {
    pub bytes: Uint8Array,
    pub notes: Vec<String>,
    /// Whether the file was a scene of ours, with its own camera and environment.
    pub whole_scene: bool,
}

impl Reply {
    pub fn document(&self) -> Outcome<Document> {
        Ok(Document::from_packed(&self.bytes.to_vec())?)
    }
}

pub fn is_busy() -> bool {
    get::<Element>("#busy").has_child_nodes()
}

/// Shows progress under `label`. `None` if the user cancels it.
pub async fn run(label: &str, task: &str, input: &JsValue) -> Outcome<Option<Reply>> {
    let job = record(&[("task", &task.into()), ("input", input)]);
    let (worker, jobs) = (Worker::new("worker_loader.js")?, get::<Element>("#busy"));
    let row = append_template(&jobs, "job");
    set_text(&row, "span", label);
    show(&jobs, true);
    let ended = wait(&mut |done, failed| {
        let (sender, job, bar, cancel) = (worker.clone(), job.clone(), find::<Element>(&row, "progress"), done.clone());
        listen(&find::<Element>(&row, "button"), "click", move |_| drop(cancel.call0(&JsValue::NULL)));
        worker.set_onerror(Some(&failed));
        listen(&worker, "message", move |event| {
            let message = field(&event, "data");
            if let Some(share) = field(&message, "progress").as_f64() {
                set_attribute(&bar, "value", share as f32);
            } else if field(&message, "ready").is_truthy() {
                let _ = sender.post_message(&job).map_err(|error| failed.call1(&JsValue::NULL, &error));
            } else {
                let _ = done.call1(&JsValue::NULL, &message);
            }
        });
    });
    let outcome = ended.await;
    worker.terminate();
    row.remove();
    show(&jobs, is_busy());
    let reply = outcome
        .map_err(|event| format!("{label} stopped, for lack of memory or of a connection: {}", cause(&event)))?;
    if let Some(error) = field(&reply, "error").as_string() {
        return Err(error.into());
    }
    Ok(reply.is_object().then(|| Reply {
        bytes: field(&reply, "bytes").unchecked_into(),
        notes: Array::from(&field(&reply, "notes")).iter().filter_map(|note| note.as_string()).collect(),
        whole_scene: field(&reply, "wholeScene").is_truthy(),
    }))
}

use crate::presets::{self, patch};
use crate::record::{cause, field, record};
use js_sys::{Array, Uint8Array};
use manylights::formats::{File, check_size, export_glb, import};
use manylights::{Code, Document, limits};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, DedicatedWorkerGlobalScope, FileReaderSync, MessageEvent};

pub fn start() {
    console_error_panic_hook::set_once();
    let handler = Closure::<dyn Fn(MessageEvent)>::new(|event: MessageEvent| {
        let job = event.data();
        let task = field(&job, "task").as_string().unwrap_or_default();
        carry_out(&task, &field(&job, "input")).unwrap_or_else(|error| say("error", cause(&error)));
    });
    scope().set_onmessage(Some(handler.into_js_value().unchecked_ref()));
    say("ready", true);
}

fn carry_out(task: &str, input: &JsValue) -> Result<(), JsValue> {
    let text = input.as_string().unwrap_or_default();
    let unpacked = || Document::from_packed(&Uint8Array::new(input).to_vec());
    match task {
        "import" => read_model(input),
        "export" => export_glb(&unpacked()?).map(|export| finish(&export.bytes, &export.notes, true))?,
        "preset" => finish(&presets::make(&text, &presets::ALL)?.to_packed(), &[], true),
        "read patch" => finish(&patch::read(&text)?.to_packed(), &[], true),
        // The answer is empty for a scene that comes from no preset.
        "write patch" => finish(patch::write(&unpacked()?).unwrap_or_default().as_bytes(), &[], true),
        _ => Err("the worker is of another version: reload the page".into()),
    }
}

fn read_model(job: &JsValue) -> Result<(), JsValue> {
    let blobs: Vec<Blob> = Array::from(&field(job, "files")).iter().map(JsCast::unchecked_into).collect();
    check_size(blobs.iter().map(|blob| blob.size() as u64).sum())?;
    let reader = FileReaderSync::new()?;
    let mut files = Vec::new();
    for (path, blob) in Array::from(&field(job, "paths")).iter().zip(&blobs) {
        limits::check_memory(blob.size() as usize)?;
        let bytes = Uint8Array::new(&reader.read_as_array_buffer(blob)?.into()).to_vec();
        files.push(File { path: path.as_string().unwrap_or_default(), bytes });
    }
    let model = import(files, &mut |share| say("progress", share)).map_err(|error| match error.code() {
        Code::NotFound => format!("{error}. Open the model together with its other files, or its whole folder.").into(),
        _ => JsValue::from(error),
    })?;
    limits::check_memory(model.document.asset_bytes())?;
    finish(&model.document.to_packed(), &model.warnings, model.whole_scene)
}

fn finish(bytes: &[u8], notes: &[String], whole_scene: bool) -> Result<(), JsValue> {
    let bytes = Uint8Array::from(bytes);
    let notes: Array = notes.iter().map(JsValue::from).collect();
    let message = record(&[("bytes", &bytes), ("notes", &notes), ("wholeScene", &whole_scene.into())]);
    scope().post_message_with_transfer(&message, &Array::of1(&bytes.buffer()))
}

fn say(name: &str, value: impl Into<JsValue>) {
    let _ = scope().post_message(&record(&[(name, &value.into())]));
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

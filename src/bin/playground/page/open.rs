//! Files that are dropped or picked: a scene file, or a model with its companions.

use super::browser::{all, flag, wait};
use super::worker::{self, Reply};
use super::{App, Outcome, act, anywhere, later, notice, on};
use crate::dom::{closest, get};
use crate::record::{cause, field, record};
use crate::studio::arrival::{arrive, empty_stage};
use js_sys::Array;
use manylights::{Document, Scene, limits};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    DragEvent, Event, File, FileList, FileSystemDirectoryEntry, FileSystemEntry, FileSystemFileEntry, HtmlInputElement,
};

/// Each with its path.
type Files = Vec<(String, File)>;

pub fn wire() {
    anywhere(&["dragover", "dragleave", "drop"], |_, event| dragged(event));
    for picker in all(&get("body"), "[type=file]") {
        on(&picker, &["change"], |_, event| {
            let Some(picker) = closest(event, "input").map(JsCast::unchecked_into::<HtmlInputElement>) else {
                return Ok(());
            };
            later(open(listed(picker.files()), picker.id() == "add-files"));
            // So that the same file can be picked again.
            picker.set_value("");
            Ok(())
        });
    }
}

fn listed(files: Option<FileList>) -> Files {
    let files = files.map(|files| Array::from(&files)).unwrap_or_default();
    let path = |file: &File| field(file, "webkitRelativePath").as_string().filter(|path| !path.is_empty());
    files
        .iter()
        .map(JsCast::unchecked_into)
        .map(|file: File| (path(&file).unwrap_or_else(|| file.name()), file))
        .collect()
}

fn dragged(event: &Event) -> Outcome {
    let drag = event.unchecked_ref::<DragEvent>();
    let Some(load) = drag.data_transfer().filter(|load| load.types().includes(&"Files".into(), 0)) else {
        return Ok(());
    };
    event.prevent_default();
    flag(&get("body"), "data-dropping", event.type_() == "dragover");
    if event.type_() == "drop" {
        // Both are emptied when the event ends. Only the entries lead into folders.
        let (files, items, add) = (listed(load.files()), load.items(), drag.shift_key());
        let entries: Vec<_> =
            (0..items.length()).filter_map(|index| items.get(index)?.webkit_get_as_entry().ok()?).collect();
        later(async move {
            open(if entries.iter().any(FileSystemEntry::is_directory) { walk(entries).await? } else { files }, add)
                .await
        });
    }
    Ok(())
}

async fn walk(mut entries: Vec<FileSystemEntry>) -> Outcome<Files> {
    let mut files = Vec::new();
    while let Some(entry) = entries.pop() {
        limits::check(files.len() + entries.len(), limits::NAMES, "files")?;
        if entry.is_file() {
            let file = entry.unchecked_ref::<FileSystemFileEntry>();
            let file = wait(&mut |done, failed| file.file_with_callback_and_callback(&done, &failed)).await?;
            files.push((entry.full_path().trim_start_matches('/').into(), file.unchecked_into()));
            continue;
        }
        // A folder gives its entries in batches, and then an empty one.
        let reader = entry.unchecked_ref::<FileSystemDirectoryEntry>().create_reader();
        loop {
            let batch = wait(&mut |done, failed| drop(reader.read_entries_with_callback_and_callback(&done, &failed)));
            let batch = Array::from(&batch.await?);
            if batch.length() == 0 {
                break;
            }
            entries.extend(batch.iter().map(JsCast::unchecked_into::<FileSystemEntry>));
        }
    }
    Ok(files)
}

/// Starts a new scene with the files, or `add`s them to this one.
async fn open(files: Files, add: bool) -> Outcome {
    notice::clear("error");
    match &files[..] {
        [] => Ok(()),
        [(path, file)] if path.to_ascii_lowercase().ends_with(".json") => {
            let scene =
                read_scene(file).await.map_err(|error| format!("\"{path}\" could not be opened: {}", cause(&error)))?;
            let title = path[..path.len() - ".json".len()].to_owned();
            act(move |app| match add {
                true => Ok(app.studio.edit(None, &|ours| ours.merge(scene.to_document()))?),
                false => app.begin(scene, &title, true),
            });
            Ok(())
        }
        _ => {
            let paths: Array = files.iter().map(|(path, _)| JsValue::from(path)).collect();
            let files: Array = files.iter().map(|(_, file)| file).collect();
            let reply = worker::run("Reading the model", &record(&[("paths", &paths), ("files", &files)])).await?;
            reply.into_iter().for_each(|reply| act(move |app| app.receive(reply, add)));
            Ok(())
        }
    }
}

async fn read_scene(file: &File) -> Outcome<Scene> {
    limits::check(file.size() as usize, limits::DOCUMENT_BYTES, "bytes")?;
    let json = JsFuture::from(file.text()).await?.as_string().unwrap_or_default();
    Ok(Scene::from_document(Document::from_json(&json)?)?)
}

impl App {
    fn receive(&mut self, reply: Reply, add: bool) -> Outcome {
        let model = Document::from_packed(&reply.bytes.to_vec())?;
        let title = model.groups.iter().next().map_or("Model".into(), |(name, _)| name.clone());
        if reply.whole_scene && !add {
            self.begin(Scene::from_document(model)?, &title, true)?;
        } else {
            let mut scene = if add { self.studio.scene().clone() } else { empty_stage()? };
            let group = arrive(&mut scene, model, self.viewport.aspect())?;
            if add {
                self.studio.replace(scene, &self.studio.title.clone())?
            } else {
                self.begin(scene, &title, true)?
            }
            self.studio.select(group);
        }
        if !reply.notes.is_empty() {
            notice::say("model", &format!("\"{title}\" is open. Some of it was left out or changed:"))
                .details(&reply.notes);
        }
        Ok(())
    }
}

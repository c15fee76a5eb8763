//! Files that are dropped or picked: a scene file, or a model with its companions.

use super::browser::{all, flag, wait};
use super::worker::{self, Reply};
use super::{App, Outcome, act, anywhere, later, notice, on};
use crate::dom::{closest, get};
use crate::record::{cause, field, record};
use crate::studio::fields::rounded;
use crate::studio::{Identity, arrival};
use js_sys::Array;
use manylights::scene::Id;
use manylights::{Document, Scene, limits};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    DragEvent, Event, File, FileList, FileSystemDirectoryEntry, FileSystemEntry, FileSystemFileEntry, HtmlInputElement,
};

/// Each with its path.
type Files = Vec<(String, File)>;

/// Where files go. It is settled when they are given, since other scenes may open while they are read.
#[derive(Clone, Copy)]
enum Destination {
    New(Id<Scene>),
    Into(Id<Scene>),
}

pub fn wire() {
    anywhere(&["dragover", "dragleave", "drop"], dragged);
    for picker in all(&get("body"), "[type=file]") {
        on(&picker, &["change"], |app, event| {
            let Some(picker) = closest(event, "input").map(JsCast::unchecked_into::<HtmlInputElement>) else {
                return Ok(());
            };
            later(open(listed(picker.files()), app.destination(picker.id() == "add-files")));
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

fn dragged(app: &mut App, event: &Event) -> Outcome {
    let drag = event.unchecked_ref::<DragEvent>();
    let Some(load) = drag.data_transfer().filter(|load| load.types().includes(&"Files".into(), 0)) else {
        return Ok(());
    };
    event.prevent_default();
    flag(&get("body"), "data-dropping", event.type_() == "dragover");
    if event.type_() == "drop" {
        // Both are emptied when the event ends. Only the entries lead into folders.
        let (files, items, to) = (listed(load.files()), load.items(), app.destination(drag.shift_key()));
        let entries: Vec<_> =
            (0..items.length()).filter_map(|index| items.get(index)?.webkit_get_as_entry().ok()?).collect();
        later(async move {
            open(if entries.iter().any(FileSystemEntry::is_directory) { walk(entries).await? } else { files }, to).await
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

async fn open(files: Files, to: Destination) -> Outcome {
    ["error", "model"].into_iter().for_each(notice::clear);
    match &files[..] {
        [] => Ok(()),
        [(path, file)] if path.to_ascii_lowercase().ends_with(".json") => {
            let scene =
                read_scene(file).await.map_err(|error| format!("\"{path}\" could not be opened: {}", cause(&error)))?;
            let title = path[..path.len() - ".json".len()].to_owned();
            act(move |app| app.receive_scene(scene, &title, to));
            Ok(())
        }
        [(first, _), others @ ..] => {
            let more = if others.is_empty() { String::new() } else { format!(" and {} more", others.len()) };
            let paths: Array = files.iter().map(|(path, _)| JsValue::from(path)).collect();
            let files: Array = files.iter().map(|(_, file)| file).collect();
            let reply =
                worker::run(&format!("Reading {first}{more}"), &record(&[("paths", &paths), ("files", &files)]))
                    .await?;
            reply.into_iter().for_each(|reply| act(move |app| app.receive_model(reply, to)));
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
    fn destination(&self, add: bool) -> Destination {
        if add { Destination::Into(self.studio.identity().id) } else { Destination::New(Id::fresh()) }
    }

    fn check_open(&self, scene: Id<Scene>, title: &str) -> Outcome {
        match self.studio.identity().id == scene {
            true => Ok(()),
            false => {
                Err(format!("\"{title}\" was not added, because the scene that it was for is no longer open.").into())
            }
        }
    }

    fn receive_scene(&mut self, scene: Scene, title: &str, to: Destination) -> Outcome {
        match to {
            Destination::New(id) => self.begin(scene, Identity::brought(id, title)).map(drop),
            Destination::Into(id) => {
                self.check_open(id, title)?;
                let gain = self.studio.add_scene(scene.to_document())?;
                report(title, Vec::new(), gain);
                Ok(())
            }
        }
    }

    fn receive_model(&mut self, reply: Reply, to: Destination) -> Outcome {
        let (model, aspect) = (Document::from_packed(&reply.bytes.to_vec())?, self.viewport.aspect());
        let top = model.groups.iter().find(|(_, group)| group.group.is_none());
        let title = top.map_or("Model".into(), |(name, _)| name.clone());
        let mut gain = 1.0;
        match to {
            Destination::New(_) if reply.whole_scene => self.receive_scene(Scene::from_document(model)?, &title, to)?,
            Destination::New(id) => {
                let (scene, group) = arrival::stage(model, aspect)?;
                if self.begin(scene, Identity::brought(id, &title))? {
                    self.studio.select(group);
                }
            }
            Destination::Into(id) => {
                self.check_open(id, &title)?;
                gain = self.studio.add_model(model, reply.whole_scene, aspect)?;
            }
        }
        report(&title, reply.notes, gain);
        Ok(())
    }
}

/// `gain` is what the lights were multiplied by.
fn report(title: &str, mut notes: Vec<String>, gain: f32) {
    if gain != 1.0 {
        notes.push(format!("Its lights were multiplied by {}, to suit this scene.", rounded(gain)));
    }
    if !notes.is_empty() {
        notice::add("model", &format!("Changed or left out in \"{title}\":")).details(&notes);
    }
}

//! Files that are dropped or picked: a scene file, a model with its companions, an image, or IES files.

use super::browser::{all, flag, wait};
use super::worker::{self, Reply};
use super::{App, Outcome, act, anywhere, later, notice, on};
use crate::dom::{closest, get};
use crate::record::{cause, field, record};
use crate::studio::Identity;
use crate::studio::arrival::{self, Arrival};
use crate::studio::fields::{rounded, significant};
use js_sys::{Array, Uint8Array};
use manylights::scene::{Id, Profile};
use manylights::{Document, Image, Scene, limits};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    DragEvent, Element, Event, File, FileList, FileSystemDirectoryEntry, FileSystemEntry, FileSystemFileEntry,
    HtmlInputElement,
};

/// Each with its path.
type Files = Vec<(String, File)>;

/// Where files go. It is settled when they are given, since other scenes may open while they are read.
#[derive(Clone, Copy)]
struct Destination {
    /// The scene that was open then.
    open: Id<Scene>,
    /// The scene that they are to make, unless they are added to that one. Images and profiles always are.
    new: Option<Id<Scene>>,
    /// What an image is for, if the way that it came says so.
    image_use: Option<ImageUse>,
}

#[derive(Clone, Copy, PartialEq)]
enum ImageUse {
    Sky,
    Cookie,
}

const IMAGES: [&str; 8] = [".hdr", ".png", ".jpg", ".jpeg", ".webp", ".avif", ".gif", ".bmp"];

pub fn wire() {
    anywhere(&["dragover", "dragleave", "drop"], dragged);
    for picker in all(&get("body"), "[type=file]") {
        on(&picker, &["change"], |app, event| {
            let Some(picker) = closest(event, "input").map(JsCast::unchecked_into::<HtmlInputElement>) else {
                return Ok(());
            };
            let image_use = match &*picker.id() {
                "sky-file" => Some(ImageUse::Sky),
                "cookie-file" => Some(ImageUse::Cookie),
                _ => None,
            };
            later(open(listed(picker.files()), app.destination(picker.id() == "add-files", image_use)));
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
        let image_use = closest(event, "#shape").map(|_| ImageUse::Cookie);
        // Both are emptied when the event ends. Only the entries lead into folders.
        let (files, items, to) = (listed(load.files()), load.items(), app.destination(drag.shift_key(), image_use));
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
    ["error", "model", "pattern"].into_iter().for_each(notice::clear);
    let is = |path: &str, ending: &str| path.to_ascii_lowercase().ends_with(ending);
    match &files[..] {
        [] => Ok(()),
        [(path, file)] if IMAGES.iter().any(|ending| is(path, ending)) => {
            limits::check_memory((file.size() as usize).saturating_mul(3))?;
            let (path, bytes) = (path.clone(), Uint8Array::new(&JsFuture::from(file.array_buffer()).await?).to_vec());
            act(move |app| app.receive_image(path, Image::encoded(bytes), to));
            Ok(())
        }
        all if all.iter().all(|(path, _)| is(path, ".ies")) => {
            let mut profiles = Vec::new();
            for (path, file) in all {
                let profile = read_profile(file).await.map_err(|error| unopened(path, &error))?;
                profiles.push((stem(path).to_owned(), profile));
            }
            act(move |app| app.receive_profiles(profiles, to));
            Ok(())
        }
        [(path, file)] if is(path, ".json") => {
            let (scene, json) = read_scene(file).await.map_err(|error| unopened(path, &error))?;
            let title = stem(path).to_owned();
            act(move |app| app.receive_scene(scene, &title, json.as_bytes(), to));
            Ok(())
        }
        [(first, _), others @ ..] => {
            let more = if others.is_empty() { String::new() } else { format!(" and {} more", others.len()) };
            let paths: Array = files.iter().map(|(path, _)| JsValue::from(path)).collect();
            let files: Array = files.iter().map(|(_, file)| file).collect();
            let reply = worker::run(
                &format!("Reading {first}{more}"),
                "import",
                &record(&[("paths", &paths), ("files", &files)]),
            )
            .await?;
            reply.into_iter().for_each(|reply| act(move |app| app.receive_model(reply, to)));
            Ok(())
        }
    }
}

/// A file's name without its folder and its ending.
fn stem(path: &str) -> &str {
    let name = path.rsplit_once('/').map_or(path, |(_, name)| name);
    name.rsplit_once('.').map(|(stem, _)| stem).filter(|stem| !stem.is_empty()).unwrap_or(name)
}

fn unopened(path: &str, error: &JsValue) -> String {
    format!("\"{path}\" could not be opened: {}", cause(error))
}

async fn read_text(file: &File, most_bytes: usize) -> Outcome<String> {
    limits::check(file.size() as usize, most_bytes, "bytes")?;
    Ok(JsFuture::from(file.text()).await?.as_string().unwrap_or_default())
}

async fn read_scene(file: &File) -> Outcome<(Scene, String)> {
    let json = read_text(file, limits::DOCUMENT_BYTES).await?;
    Ok((Scene::from_document(Document::from_json(&json)?)?, json))
}

async fn read_profile(file: &File) -> Outcome<Profile> {
    Ok(Profile::from_ies(&read_text(file, limits::PROFILE_BYTES).await?)?)
}

fn reveal_shape() {
    flag(&get("#shape"), "open", true);
}

impl App {
    fn destination(&self, add: bool, image_use: Option<ImageUse>) -> Destination {
        Destination { open: self.studio.identity().id, new: (!add).then(Id::fresh), image_use }
    }

    fn check_open(&self, scene: Id<Scene>, title: &str) -> Outcome {
        match self.studio.identity().id == scene {
            true => Ok(()),
            false => {
                Err(format!("\"{title}\" was not added, because the scene that it was for is no longer open.").into())
            }
        }
    }

    fn receive_profiles(&mut self, profiles: Vec<(String, Profile)>, to: Destination) -> Outcome {
        self.check_open(to.open, &profiles[0].0)?;
        let stops = self.studio.add_profiles(profiles)?;
        let mut text = format!("{} now gives the light of its IES file.", self.studio.selection_label());
        if stops != 0.0 {
            let (way, stops) = (if stops < 0.0 { "down" } else { "up" }, significant(stops.abs(), 2));
            text += &format!(
                " The exposure went {way} {stops} stops for it. Lights that are not in candela look as before."
            );
        }
        notice::say("pattern", &text);
        reveal_shape();
        self.show_panel()?;
        get::<Element>("#polar").scroll_into_view_with_bool(false);
        Ok(())
    }

    /// A panorama is the sky, and any other image is the cookie of a spot that is selected. Only the renderer can tell
    /// whether it can be read, so one that cannot is taken back.
    fn receive_image(&mut self, path: String, image: Image, to: Destination) -> Outcome {
        self.check_open(to.open, &path)?;
        let is_panorama = image.is_radiance()
            || image.decoded_size().is_none_or(|[width, height]| width as f32 >= 1.9 * height as f32);
        let is_cookie = to.image_use.map_or(self.studio.can_project() && !is_panorama, |it| it == ImageUse::Cookie);
        let (role, name) = if is_cookie {
            reveal_shape();
            ("cookie", self.studio.set_cookie_image(stem(&path), image))
        } else {
            ("sky", self.studio.set_sky_image("Sky", image))
        };
        let refusal = move |why: &str| format!("\"{path}\" could not be opened as a {role}: {why}");
        let name = name.map_err(|error| refusal(error.cause()))?;
        let (decoded, version) = (self.renderer.images_decoded(self.studio.scene()), self.studio.version());
        later(async move {
            let Some(error) = decoded.await.err().filter(|error| error.to_string().contains(&name)) else {
                return Ok(());
            };
            act(move |app| if app.studio.version() == version { Ok(app.studio.take_back()?) } else { Ok(()) });
            Err(refusal(error.cause()).into())
        });
        Ok(())
    }

    /// `content` is what it was read from.
    fn receive_scene(&mut self, scene: Scene, title: &str, content: &[u8], to: Destination) -> Outcome {
        if let Some(id) = to.new {
            return self.begin(scene, Identity::brought(id, title, content)).map(drop);
        }
        self.check_open(to.open, title)?;
        let gain = self.studio.add_scene(scene.to_document())?;
        report(title, Vec::new(), &Arrival { gain, odd_size: None });
        Ok(())
    }

    fn receive_model(&mut self, reply: Reply, to: Destination) -> Outcome {
        let (packed, aspect) = (reply.bytes.to_vec(), self.viewport.aspect());
        let model = Document::from_packed(&packed)?;
        let top = model.groups.iter().find(|(_, group)| group.group.is_none());
        let title = top.map_or("Model".into(), |(name, _)| name.clone());
        let mut arrival = Arrival { gain: 1.0, odd_size: None };
        match to.new {
            Some(_) if reply.whole_scene => self.receive_scene(Scene::from_document(model)?, &title, &packed, to)?,
            Some(id) => {
                let (scene, group) = arrival::stage(model, aspect)?;
                if self.begin(scene, Identity::brought(id, &title, &packed))? {
                    self.studio.select(group);
                }
            }
            None => {
                self.check_open(to.open, &title)?;
                arrival = self.studio.add_model(model, reply.whole_scene, aspect)?;
            }
        }
        report(&title, reply.notes, &arrival);
        Ok(())
    }
}

fn report(title: &str, mut notes: Vec<String>, arrival: &Arrival) {
    if arrival.gain != 1.0 {
        notes.push(format!("Its lights were multiplied by {}, to suit this scene.", rounded(arrival.gain)));
    }
    if !notes.is_empty() {
        notice::add("model", &format!("Changed or left out in \"{title}\":")).details(&notes);
    }
    if let Some(size) = arrival.odd_size {
        let text = format!(
            "\"{title}\" is about {} times as large as your view was, so the lights may not reach it. Lower its Scale, \
             or give it lights of its own.",
            significant(size, 2)
        );
        notice::add("size", &text).offer("Light it", "add", "rig");
    }
}

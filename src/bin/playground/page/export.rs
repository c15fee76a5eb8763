//! Ways to take the scene away.

use super::browser::{blob, dialog, download, wait};
use super::link::{self, Link};
use super::{App, Outcome, act, later, notice, worker};
use crate::dom::{document, get, set_text, window};
use crate::record::field;
use crate::studio::code::in_lines;
use js_sys::{Reflect, Uint8Array};
use manylights::{Display, Scene};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, CanvasRenderingContext2d, HtmlCanvasElement, HtmlTextAreaElement};

/// Bytes. A text box chokes on much more.
const LONGEST_CODE: usize = 4 << 20;
/// Pixels.
const THUMBNAIL: [f64; 2] = [144.0, 96.0];

/// A picture that is to be saved once its images are decoded and its programs compiled.
pub struct WantedPicture {
    name: String,
    scene: manylights::scene::Id<Scene>,
}

impl App {
    /// The scene's title, with nothing in it that a file system could take amiss.
    fn file_name(&self, extension: &str) -> String {
        let words =
            self.studio.identity().title.split(|letter: char| letter.is_ascii() && !letter.is_ascii_alphanumeric());
        let stem = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-").to_ascii_lowercase();
        format!("{}.{extension}", if stem.is_empty() { "scene" } else { &stem })
    }

    pub(super) fn save_file(&self) -> Outcome {
        let json = in_lines(&self.studio.scene().to_document().to_json());
        download(&blob(&Uint8Array::from(json.as_bytes()))?, &self.file_name("json"))
    }

    pub(super) fn copy_link(&self) {
        let document = self.studio.scene().to_document();
        later(async move {
            match link::write(&document).await? {
                Link::Written(link) => hand_over("A link to this scene", &link)?,
                Link::TooLarge => {
                    notice::say("export", "This scene is too large for a link.").offer("Save a file", "save", "");
                }
                Link::Cancelled => {}
            }
            Ok(())
        });
    }

    pub(super) fn copy_code(&self, heading: &str, write: fn(&Scene) -> String) -> Outcome {
        let code = write(self.studio.scene());
        if code.len() > LONGEST_CODE {
            let text = "This scene is too large to copy. Save it as a file, and load that in your code.";
            notice::say("export", text).offer("Save a file", "save", "");
            return Ok(());
        }
        hand_over(heading, &code)
    }

    pub(super) fn save_picture(&mut self) {
        let images = self.renderer.images_decoded(self.studio.scene());
        let wanted = WantedPicture { name: self.file_name("png"), scene: self.studio.identity().id };
        later(async move {
            // An image that cannot be decoded was named when it came, and the picture goes without it.
            let _ = images.await;
            act(move |app| {
                app.frames.wanted.push(wanted);
                app.redraw()
            });
            Ok(())
        });
    }

    /// The canvas holds a picture only until the browser has shown it, so it is drawn and read in one go.
    pub(super) fn snap(&mut self, WantedPicture { name, scene }: WantedPicture) -> Outcome {
        if self.studio.identity().id != scene {
            return Err(format!("{name} was not saved, because its scene was closed first.").into());
        }
        let bare = Display { markers: false, selected: None, ..self.renderer.display.clone() };
        let usual = std::mem::replace(&mut self.renderer.display, bare);
        let drawn = self.draw();
        let png = wait(&mut |done, _| drop(get::<HtmlCanvasElement>("canvas").to_blob(&done)));
        self.renderer.display = usual;
        later(async move {
            drawn?;
            download(&png.await?.dyn_into::<Blob>().map_err(|_| "The browser could not make the picture.")?, &name)
        });
        self.redraw()
    }

    /// For the Scenes dialog, which shows only the user's own work. Without one a scene is as good, so nothing is said.
    pub(super) fn take_thumbnail(&mut self) {
        if !self.studio.identity().worked {
            return;
        }
        let usual = std::mem::take(&mut self.renderer.display);
        let scene = self.studio.scene();
        // It is not worth a wait for the compiler.
        if let Ok(None) = self.renderer.compiling(scene)
            && let Ok(thumbnail) = self.renderer.render(scene).map_err(Into::into).and_then(|()| shrunk())
        {
            self.studio.set_thumbnail(thumbnail);
        }
        self.renderer.display = usual;
        let _ = self.redraw();
    }

    pub(super) fn save_model(&self) {
        let packed = Uint8Array::from(&*self.studio.scene().to_document().to_packed());
        let name = self.file_name("glb");
        later(async move {
            let Some(reply) = worker::run(&format!("Writing {name}"), "export", &packed).await? else {
                return Ok(());
            };
            let lead = if reply.notes.is_empty() { "" } else { " Other tools will show it differently:" };
            notice::say("export", &format!("Saved {name}.{lead}")).details(&reply.notes);
            download(&blob(&reply.bytes)?, &name)
        });
    }
}

/// The middle of the picture that was just drawn, as a data URL.
fn shrunk() -> Outcome<String> {
    let (picture, small): (HtmlCanvasElement, HtmlCanvasElement) =
        (get("canvas"), document().create_element("canvas")?.unchecked_into());
    let [width, height] = THUMBNAIL;
    small.set_width(width as u32);
    small.set_height(height as u32);
    let scale = (width / f64::from(picture.width())).max(height / f64::from(picture.height()));
    let [wide, high] = [picture.width(), picture.height()].map(|side| f64::from(side) * scale);
    let pen: CanvasRenderingContext2d = small.get_context("2d")?.ok_or("")?.unchecked_into();
    Reflect::set(&pen, &"imageSmoothingQuality".into(), &"high".into())?;
    pen.draw_image_with_html_canvas_element_and_dw_and_dh(
        &picture,
        (width - wide) / 2.0,
        (height - high) / 2.0,
        wide,
        high,
    )?;
    small.to_data_url_with_type("image/jpeg")
}

/// Shows `text`, and copies it if the browser allows that.
fn hand_over(heading: &str, text: &str) -> Outcome {
    let (dialog, area) = (dialog("copy"), get::<HtmlTextAreaElement>("#copy textarea"));
    set_text(&dialog, "h2", heading);
    set_text(&dialog, "p", "Select the text, and copy it.");
    area.set_value(text);
    dialog.show_modal()?;
    area.set_selection_range(0, 0)?;
    // Only secure pages have a clipboard.
    if field(&window().navigator(), "clipboard").is_object() {
        let copied = JsFuture::from(window().navigator().clipboard().write_text(text));
        later(async move {
            copied.await.iter().for_each(|_| set_text(&dialog, "p", "Copied to the clipboard."));
            Ok(())
        });
    }
    Ok(())
}

//! What buttons and shortcuts do. A button names its command in `data-do`, and any argument in `data-with`.

use super::browser::{all, data, flag};
use super::{App, Outcome, anywhere, keys, library, notice, on};
use crate::dom::{closest, find, get, set_attribute, show, window};
use crate::presets;
use crate::studio::{Identity, Item, Studio, code};
use manylights::shader::View;
use manylights::{LightKind, Scene, Shape};
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, HtmlDialogElement, HtmlElement, HtmlSelectElement, KeyboardEvent};

/// In the order of the HTML's options and legends.
const VIEWS: [View; 7] =
    [View::Lit, View::Diffuse, View::Specular, View::Normals, View::Phong, View::Lights, View::Culling];

pub fn wire() {
    anywhere(&["click"], App::clicked);
    anywhere(&["keydown"], App::key_pressed);
    on(&get::<Element>("#view"), &["change"], |app, _| {
        let choice = get::<HtmlSelectElement>("#view").selected_index().max(0) as usize;
        all(&get("#legends"), ":scope > *")
            .iter()
            .enumerate()
            .for_each(|(index, legend)| show(legend, index == choice));
        app.renderer.display.view = VIEWS[choice];
        Ok(())
    });
}

/// Closes every menu but the one that is `spared`.
fn close_menus(spared: Option<Element>) {
    all(&get("body"), ".menu")
        .iter()
        .filter(|menu| Some(*menu) != spared.as_ref())
        .for_each(|menu| flag(menu, "open", false));
}

pub fn preset_title(name: &str) -> String {
    get::<Element>(&format!("[data-with={name}] b")).text_content().unwrap_or_default()
}

pub fn dialog(id: &str) -> HtmlDialogElement {
    get(&format!("#{id}"))
}

impl App {
    fn clicked(&mut self, event: &Event) -> Outcome {
        let Some(button) = closest(event, "[data-do]") else {
            close_menus(closest(event, ".menu"));
            return Ok(());
        };
        // The focus would be lost with the menu.
        closest(event, ".menu").iter().try_for_each(|menu| find::<HtmlElement>(menu, "summary").focus())?;
        close_menus(None);
        match &*data(&button, "do") {
            "dismiss" => closest(event, ".notice").iter().for_each(Element::remove),
            // Its job listens to it.
            "cancel" => {}
            command => self.obey(command, &data(&button, "with"))?,
        }
        Ok(())
    }

    fn key_pressed(&mut self, event: &Event) -> Outcome {
        // Autofill sends a keydown that has no key.
        let Some(command) = event.dyn_ref::<KeyboardEvent>().and_then(keys::command) else { return Ok(()) };
        event.prevent_default();
        self.obey(command, "")
    }

    fn obey(&mut self, command: &str, argument: &str) -> Outcome {
        self.finish_input()?;
        notice::clear("error");
        match command {
            "undo" => self.step(Studio::undo)?,
            "redo" => self.step(Studio::redo)?,
            "add" => self.add(argument)?,
            "duplicate" => self.studio.duplicate()?,
            "delete" => self.studio.delete()?,
            "rename" => get::<HtmlElement>("[data-part]:not([hidden]) :is(.title, .hint)").focus()?,
            "frame" => self.studio.frame(self.viewport.aspect())?,
            "parent" => self.studio.select(self.studio.parent().map(|name| Item::Group(name.into()))),
            "solo" => self.show.solo ^= true,
            "aim" => self.viewport.aiming ^= true,
            "play" => self.show.playing ^= true,
            "helpers" => self.renderer.display.markers ^= true,
            "bytes" => self.bytes.toggle(),
            "escape" if self.viewport.aiming => self.viewport.aiming = false,
            "escape" if !all(&get("body"), ".menu[open]").is_empty() => close_menus(None),
            "escape" => self.studio.select(None),
            "help" => dialog("help").show_modal()?,
            "scenes" => library::open(self)?,
            "preset" => {
                self.begin(presets::make(argument, self.viewport.aspect())?, Identity::new(&preset_title(argument)))?;
            }
            "resume" => library::resume(argument),
            "forget" => library::forget(argument)?,
            "rescue" => library::rescue(argument),
            "open" => get::<HtmlElement>("#open-files").click(),
            "choose" => get::<HtmlElement>(argument).click(),
            "save" => self.save_file()?,
            "link" => self.copy_link(),
            "png" => self.save_picture(),
            "glb" => self.save_model(),
            "javascript" => self.copy_code("The scene in JavaScript", code::javascript)?,
            "rust" => self.copy_code("The scene in Rust", code::rust)?,
            _ => {}
        }
        Ok(())
    }

    /// An undo or a redo, which may lead to another scene.
    fn step(&mut self, step: fn(&mut Studio) -> manylights::Result<()>) -> Outcome {
        let scene = self.studio.identity().id;
        step(&mut self.studio)?;
        if self.studio.identity().id != scene {
            notice::leave_scene();
        }
        Ok(())
    }

    fn add(&mut self, what: &str) -> manylights::Result<()> {
        match what {
            "directional" => self.studio.add_light(LightKind::Directional),
            "point" => self.studio.add_light(LightKind::Point),
            "spot" => self.studio.add_light(LightKind::Spot),
            "Floor" => self.studio.add_floor(),
            "Plane" => self.studio.add_shape(what, Shape::plane(3.0, 3.0)),
            "Sphere" => self.studio.add_shape(what, Shape::sphere(0.6)),
            "Cylinder" => self.studio.add_shape(what, Shape::cylinder(0.5, 1.0)),
            "Torus" => self.studio.add_shape(what, Shape::torus(0.6, 0.2)),
            _ => self.studio.add_shape(what, Shape::cube(1.0)),
        }
    }

    /// Goes to another scene, and says whether it did. The one before is an undo away.
    pub(super) fn begin(&mut self, scene: Scene, identity: Identity) -> Outcome<bool> {
        let (title, worked) = (identity.title.clone(), identity.worked);
        let at_risk = self.autosave.saves.is_at_risk() && identity.id > self.studio.identity().id;
        let question =
            format!("Your changes are not saved, and will be lost when this page closes. Open \"{title}\" anyway?");
        if at_risk && !window().confirm_with_message(&question)? {
            return Ok(false);
        }
        if !self.studio.open(scene, identity) {
            if worked {
                let text = format!("\"{title}\" is ready under Scenes, since you have opened another.");
                notice::add("late", &text).offer("Scenes", "scenes", "");
            }
            return Ok(false);
        }
        if at_risk {
            self.autosave.saves.give_up(&mut self.studio);
        }
        self.show.solo = false;
        notice::leave_scene();
        dialog("scenes").close();
        let images = self.renderer.ready(self.studio.scene());
        super::later(async { Ok(images.await?) });
        Ok(true)
    }

    pub(super) fn show_buttons(&mut self) {
        let light = self.studio.light().map(|(_, light)| light.kind);
        self.show.solo &= light.is_some();
        self.viewport.aiming &= light.is_some_and(|kind| kind != LightKind::Point);
        let button = |command: &str| get::<Element>(&format!("[data-do={command}]"));
        for (command, pressed) in [
            ("solo", self.show.solo),
            ("aim", self.viewport.aiming),
            ("play", self.show.playing),
            ("helpers", self.renderer.display.markers),
            ("bytes", self.bytes.is_open()),
        ] {
            set_attribute(&button(command), "aria-pressed", pressed);
        }
        let [undo, redo] = self.studio.can_step();
        let selected = self.studio.selected.is_some();
        for (command, able) in [("undo", undo), ("redo", redo), ("delete", selected), ("duplicate", selected)] {
            flag(&button(command), "disabled", !able);
        }
    }
}

//! What buttons and shortcuts do. A button names its command in `data-do`, and any argument in `data-with`.

use super::browser::{all, data, dialog, flag};
use super::viewport::Viewport;
use super::{App, Outcome, anywhere, keys, library, menus, notice, on};
use crate::dom::{closest, get, set_attribute, show, window};
use crate::studio::{Identity, Item, Studio, code};
use manylights::shader::View;
use manylights::{LightKind, Scene, Shape};
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, HtmlElement, HtmlInputElement, HtmlSelectElement, KeyboardEvent};

/// Each with its name in the HTML's options and legends.
const VIEWS: [(View, &str); 8] = [
    (View::Lit, "lit"),
    (View::Lux, "lux"),
    (View::Diffuse, "diffuse"),
    (View::Specular, "specular"),
    (View::Normals, "normals"),
    (View::Models, "models"),
    (View::Lights, "lights"),
    (View::Culling, "culling"),
];

pub fn wire() {
    anywhere(&["click"], App::clicked);
    anywhere(&["keydown"], App::key_pressed);
    on(&get::<Element>("#view"), &["change"], |app, _| app.obey("view", &get::<HtmlSelectElement>("#view").value()));
}

fn view_named(name: &str) -> View {
    VIEWS.into_iter().find(|view| view.1 == name).map_or(View::Lit, |view| view.0)
}

impl App {
    fn clicked(&mut self, event: &Event) -> Outcome {
        let Some(button) = closest(event, "[data-do]") else {
            menus::close(closest(event, ".menu"));
            return Ok(());
        };
        menus::leave(event)?;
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
        let Some(key) = event.dyn_ref::<KeyboardEvent>() else { return Ok(()) };
        let Some(command) = keys::command(key) else { return menus::steer(key) };
        event.prevent_default();
        match command {
            "revert" => self.revert_input(event),
            "escape" if menus::leave(event)? => Ok(()),
            _ => self.obey(command, ""),
        }
    }

    pub(super) fn obey(&mut self, command: &str, argument: &str) -> Outcome {
        self.finish_input()?;
        ["error", "pattern"].into_iter().for_each(notice::clear);
        match command {
            "undo" => self.step(Studio::undo)?,
            "redo" => self.step(Studio::redo)?,
            "add" => self.add(argument)?,
            "duplicate" => self.studio.duplicate()?,
            "delete" => self.delete()?,
            "group" => self.studio.group_selection()?,
            "ungroup" => self.studio.ungroup()?,
            "rename" => self.rename()?,
            "frame" => self.studio.frame(self.viewport.aspect())?,
            "parent" => self.studio.select(self.studio.parent().map(|name| Item::Group(name.into()))),
            "members" => self.studio.select_lights_within(),
            "select-all" => self.select_listed(),
            "list" => self.focus_list()?,
            "clear-search" => get::<HtmlInputElement>("#search").set_value(""),
            "repeat" => self.start_repeat()?,
            "repeat-done" => {
                self.studio.select_lights_within();
                self.focus_list()?;
            }
            "repeat-cancel" => self.studio.cancel_repeat().map(|()| self.focus_list())??,
            "own-material" => self.studio.own_materials()?,
            "expose" => self.studio.expose()?,
            "solo" => self.show.solo ^= true,
            "aim" => self.viewport.aiming ^= true,
            "through" => self.look_through()?,
            "select" => self.viewport.selecting ^= true,
            "play" => self.show.playing ^= true,
            "helpers" => self.renderer.display.markers ^= true,
            "view" => self.set_view(argument),
            "bytes" => self.bytes.toggle(),
            "escape" => self.escape()?,
            "tour" => self.start_tour()?,
            "next" => self.step_tour(1)?,
            "back" => self.step_tour(-1)?,
            "leave" => self.leave_tour()?,
            "help" => dialog("help").show_modal()?,
            "scenes" => library::open(self)?,
            "preset" => self.open_preset(argument)?,
            "retitle" => library::retitle(self, argument)?,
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

    /// Leaves one thing: the innermost that is under way.
    fn escape(&mut self) -> Outcome {
        let Viewport { aiming, through, selecting, .. } = &mut self.viewport;
        let mode = [aiming, through, selecting].into_iter().find(|mode| **mode);
        match mode {
            Some(mode) => *mode = false,
            None if self.studio.is_repeating() => self.obey("repeat-cancel", "")?,
            None if self.tour.is_some() => self.leave_tour()?,
            None => self.studio.select(None),
        }
        Ok(())
    }

    fn delete(&mut self) -> Outcome {
        self.studio.delete()?;
        // The button is about to be disabled, and would take the focus with it.
        if all(&get("#panel"), "[data-do=delete]:focus").is_empty() { Ok(()) } else { self.focus_list() }
    }

    fn rename(&mut self) -> Outcome {
        self.show_panel()?;
        for name in all(&get("#panel"), "[data-part]:not([hidden]) input.title:not([hidden])") {
            name.unchecked_ref::<HtmlElement>().focus()?;
            name.unchecked_ref::<HtmlInputElement>().select();
        }
        Ok(())
    }

    fn start_repeat(&mut self) -> Outcome {
        self.studio.start_repeat()?;
        self.show_panel()?;
        get::<HtmlElement>("[data-setting='repeat.pattern']").focus()
    }

    fn look_through(&mut self) -> Outcome {
        self.viewport.through = !self.viewport.through && self.studio.can_aim();
        // The arrow keys aim it from there.
        self.viewport.element.unchecked_ref::<HtmlElement>().focus()
    }

    pub(super) fn set_view(&mut self, name: &str) {
        get::<HtmlSelectElement>("#view").set_value(name);
        all(&get("#legends"), "[data-view]").iter().for_each(|legend| show(legend, data(legend, "view") == name));
        self.renderer.display.view = view_named(name);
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
            "beam" => self.studio.add_beam(),
            "rig" => self.studio.add_rig().map(|()| notice::clear("size")),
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
        self.take_thumbnail();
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
        (self.show.solo, self.viewport.through) = (false, false);
        notice::leave_scene();
        dialog("scenes").close();
        let images = self.renderer.images_decoded(self.studio.scene());
        super::later(async { Ok(images.await?) });
        Ok(true)
    }

    pub(super) fn show_buttons(&mut self) {
        let (can_aim, selected) = (self.studio.can_aim(), self.studio.active().is_some());
        self.show.solo &= self.studio.light().is_some();
        self.viewport.aiming &= can_aim;
        self.viewport.through &= can_aim;
        let [undo, redo] = self.studio.can_step();
        for button in all(&get("main"), "[data-do]") {
            let (pressed, able) = match &*data(&button, "do") {
                "solo" => (Some(self.show.solo), true),
                "aim" => (Some(self.viewport.aiming), can_aim),
                "through" if !button.class_list().contains("primary") => (Some(self.viewport.through), can_aim),
                "select" => (Some(self.viewport.selecting), true),
                "play" => (Some(self.show.playing), true),
                "helpers" => (Some(self.renderer.display.markers), true),
                "bytes" => (Some(self.bytes.is_open()), true),
                "view" => (Some(self.renderer.display.view == view_named(&data(&button, "with"))), true),
                "undo" => (None, undo),
                "redo" => (None, redo),
                "delete" | "duplicate" | "group" => (None, selected),
                "repeat" => (None, self.studio.selection().items.len() == 1),
                _ => continue,
            };
            pressed.iter().for_each(|pressed| set_attribute(&button, "aria-pressed", pressed));
            flag(&button, "disabled", !able);
        }
    }
}

//! Pointer and keys on the picture: the camera, picking, and the handles in the SVG over it.

use super::browser::{data, flag};
use super::{App, Outcome, on};
use crate::dom::{closest, find, get, set_attribute, show};
use crate::studio::Subject;
use crate::studio::gizmo::{Grip, Handle};
use crate::studio::pick::{self, Lens};
use manylights::glam::Vec2;
use manylights::scene::Orbit;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, KeyboardEvent, PointerEvent, WheelEvent};

/// Pixels that a pointer may stray and still click.
const STRAY: f32 = 5.0;

pub struct Viewport {
    element: Element,
    orbit: Orbit,
    /// The pointer that holds a handle, and what the handle was on.
    grip: Option<(i32, Grip, Subject)>,
    /// Where the pointer went down, while it may still be a click.
    click: Option<Vec2>,
    /// Whether the next click aims the light.
    pub aiming: bool,
}

impl Viewport {
    pub fn new() -> Self {
        let element: Element = get("#picture");
        on(&element, &["pointerdown"], App::press);
        on(&element, &["pointermove"], App::pointer_moved);
        on(&element, &["pointerup", "pointercancel"], App::release);
        on(&element, &["keydown"], App::camera_key);
        on(&element, &["wheel", "contextmenu"], |app, event| {
            event.prevent_default();
            if let Some(wheel) = event.dyn_ref::<WheelEvent>() {
                app.studio.look(Orbit::wheel(app.studio.scene().camera(), wheel.delta_y() as f32, wheel.delta_mode()));
            }
            Ok(())
        });
        Self { element, orbit: Orbit::default(), grip: None, click: None, aiming: false }
    }

    fn size(&self) -> Vec2 {
        Vec2::new(self.element.client_width() as f32, self.element.client_height() as f32).max(Vec2::ONE)
    }

    pub fn aspect(&self) -> f32 {
        self.size().x / self.size().y
    }

    /// The pointer, its place in pixels, and the same in heights of the picture.
    fn locate<'a>(&self, event: &'a Event) -> (&'a PointerEvent, Vec2, Vec2) {
        let (pointer, frame) = (event.unchecked_ref::<PointerEvent>(), self.element.get_bounding_client_rect());
        let place =
            Vec2::new(pointer.client_x() as f32 - frame.x() as f32, pointer.client_y() as f32 - frame.y() as f32);
        (pointer, place, place / self.size().y)
    }
}

impl App {
    fn lens(&self) -> Lens {
        Lens { camera: self.studio.scene().camera().clone(), size: self.viewport.size() }
    }

    fn press(&mut self, event: &Event) -> Outcome {
        let (pointer, place, share) = self.viewport.locate(event);
        let (id, main) = (pointer.pointer_id(), pointer.is_primary() && pointer.button() == 0);
        let _ = self.viewport.element.set_pointer_capture(id);
        self.viewport.click = main.then_some(place);
        let name = closest(event, "[data-handle]").filter(|_| main).map(|handle| data(&handle, "handle"));
        let handle = Handle::ALL.into_iter().find(|handle| Some(handle.1) == name.as_deref());
        match handle.and_then(|(handle, _)| self.studio.grip(&self.lens(), handle, place)) {
            Some(grip) => {
                self.viewport.grip = Some((id, grip, self.studio.selection_subject()));
                // A touch leaves the focus in the panel, and a gesture there would still be under way.
                self.finish_input()?;
            }
            None => self.viewport.orbit.press(id, share.x, share.y, pointer.button() != 0 || pointer.shift_key()),
        }
        Ok(())
    }

    fn drop_stale_grip(&mut self) {
        self.viewport.grip.take_if(|(_, _, subject)| *subject != self.studio.selection_subject());
    }

    fn pointer_moved(&mut self, event: &Event) -> Outcome {
        let (pointer, place, share) = self.viewport.locate(event);
        let (id, lens) = (pointer.pointer_id(), self.lens());
        self.viewport.click.take_if(|start| start.distance(place) > STRAY);
        if self.viewport.click.is_some() {
            return Ok(());
        }
        self.drop_stale_grip();
        if let Some((_, grip, _)) = self.viewport.grip.as_ref().filter(|grip| grip.0 == id) {
            // A place that is refused, such as the light's own target, is passed over.
            let _ = self.studio.drag(&lens, grip, place);
        } else if let Some(camera) = self.viewport.orbit.drag(&lens.camera, id, share.x, share.y) {
            self.studio.look(camera);
        }
        Ok(())
    }

    fn release(&mut self, event: &Event) -> Outcome {
        let (pointer, place, _) = self.viewport.locate(event);
        self.viewport.orbit.release(pointer.pointer_id());
        self.drop_stale_grip();
        if self.viewport.grip.take_if(|grip| grip.0 == pointer.pointer_id()).is_some() {
            if event.type_() == "pointercancel" {
                self.studio.cancel_gesture()?;
            }
            self.studio.end_gesture();
        }
        if self.viewport.click.take().is_none() || event.type_() != "pointerup" {
            return Ok(());
        }
        let lens = self.lens();
        if std::mem::take(&mut self.viewport.aiming) || pointer.alt_key() {
            return Ok(self.studio.aim(&lens, place)?);
        }
        let mut dots = Vec::new();
        if self.renderer.display.markers {
            self.show.with_scene(&mut self.studio, &mut |scene| {
                dots = pick::dots(scene);
                Ok(())
            })?;
        }
        Ok(self.studio.pick(&lens, place, if pointer.pointer_type() == "touch" { 22.0 } else { 12.0 }, &dots)?)
    }

    fn camera_key(&mut self, event: &Event) -> Outcome {
        let (key, camera) = (event.unchecked_ref::<KeyboardEvent>(), self.studio.scene().camera());
        let turn =
            |x: f32, y: f32| if key.shift_key() { camera.panned(x / 2.0, y / 2.0) } else { camera.orbited(x, y) };
        let camera = match &*key.key() {
            _ if key.ctrl_key() || key.meta_key() || key.alt_key() => return Ok(()),
            "ArrowLeft" => turn(-0.1, 0.0),
            "ArrowRight" => turn(0.1, 0.0),
            "ArrowUp" => turn(0.0, 0.1),
            "ArrowDown" => turn(0.0, -0.1),
            "+" | "=" => camera.zoomed(0.9),
            "-" => camera.zoomed(1.0 / 0.9),
            _ => return Ok(()),
        };
        event.prevent_default();
        self.studio.look(camera);
        Ok(())
    }

    pub(super) fn show_handles(&self) {
        let (lens, overlay) = (self.lens(), get::<Element>("#handles"));
        flag(&self.viewport.element, "data-aiming", self.viewport.aiming);
        let shown = self.renderer.display.markers && !self.viewport.aiming;
        let place = |handle| lens.project(self.studio.handle(&lens, handle).filter(|_| shown)?.0);
        for (handle, name) in Handle::ALL {
            let element: Element = find(&overlay, &format!("[data-handle={name}]"));
            let mut tip = place(handle);
            if let Handle::Axis(_) = handle {
                let arm = tip.zip(place(Handle::Centre)).map_or(Vec2::ZERO, |(tip, centre)| centre - tip);
                // One that points at the eye would hide under the centre.
                tip.take_if(|_| arm.length() < 16.0);
                let stem = arm - arm.normalize_or_zero() * 11.0;
                set_attribute(&find(&element, "path"), "d", format!("M0 0L{} {}", stem.x, stem.y));
            }
            show(&element, tip.is_some());
            tip.iter().for_each(|tip| set_attribute(&element, "transform", format!("translate({} {})", tip.x, tip.y)));
        }
    }
}

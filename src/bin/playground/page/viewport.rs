//! Pointer and keys on the picture: the camera, picking and the handles.

use super::browser::data;
use super::{App, Outcome, on};
use crate::dom::{closest, get};
use crate::studio::gizmo::{Grip, Handle};
use crate::studio::pick::{self, Lens};
use crate::studio::{Item, Subject};
use manylights::glam::{Vec2, Vec3A};
use manylights::scene::Orbit;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, KeyboardEvent, PointerEvent, WheelEvent};

/// Pixels that a pointer may stray and still click.
const STRAY: f32 = 5.0;

/// What a pointer does other than move the camera.
enum Tool {
    Handle(Grip),
    /// Draws a box to select with.
    Box,
    /// Aims the light that is looked through, which saw this when the drag began.
    Swing(Lens),
}

struct Drag {
    pointer: i32,
    start: Vec2,
    tool: Tool,
    /// What was selected then.
    subject: Subject,
}

pub struct Viewport {
    pub element: Element,
    orbit: Orbit,
    drag: Option<Drag>,
    /// Where the pointer went down, while it may still be a click.
    click: Option<Vec2>,
    /// Where the pointer last was.
    pub pointer: Option<Vec2>,
    /// Whether the next click aims the light.
    pub aiming: bool,
    /// Whether a drag draws a box and a click adds to the selection, as they do with a key held.
    pub selecting: bool,
    /// Whether the picture is the active light's own view.
    pub through: bool,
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
            if let Some(wheel) = event.dyn_ref::<WheelEvent>().filter(|_| !app.viewport.through) {
                app.studio.look(Orbit::wheel(app.studio.scene().camera(), wheel.delta_y() as f32, wheel.delta_mode()));
            }
            Ok(())
        });
        let (orbit, drag, click, pointer, aiming, selecting, through) = Default::default();
        Self { element, orbit, drag, click, pointer, aiming, selecting, through }
    }

    fn size(&self) -> Vec2 {
        Vec2::new(self.element.client_width() as f32, self.element.client_height() as f32).max(Vec2::ONE)
    }

    pub fn aspect(&self) -> f32 {
        self.size().x / self.size().y
    }

    /// Two corners of the box that is being drawn.
    pub fn selection_box(&self) -> Option<[Vec2; 2]> {
        let drag = self.drag.as_ref().filter(|drag| matches!(drag.tool, Tool::Box) && self.click.is_none())?;
        Some([drag.start, self.pointer?])
    }

    /// Notes where the pointer is. Returns it, its place in pixels, and the same in heights of the picture.
    fn locate<'a>(&mut self, event: &'a Event) -> (&'a PointerEvent, Vec2, Vec2) {
        let (pointer, frame) = (event.unchecked_ref::<PointerEvent>(), self.element.get_bounding_client_rect());
        let place =
            Vec2::new(pointer.client_x() as f32 - frame.x() as f32, pointer.client_y() as f32 - frame.y() as f32);
        self.pointer = Some(place);
        (pointer, place, place / self.size().y)
    }
}

impl App {
    pub(super) fn lens(&self) -> Lens {
        let of_light = self.viewport.through.then(|| self.studio.light_camera(self.viewport.aspect())).flatten();
        Lens { camera: of_light.unwrap_or_else(|| self.studio.scene().camera().clone()), size: self.viewport.size() }
    }

    fn press(&mut self, event: &Event) -> Outcome {
        let (pointer, place, share) = self.viewport.locate(event);
        let (id, main) = (pointer.pointer_id(), pointer.is_primary() && pointer.button() == 0);
        let _ = self.viewport.element.set_pointer_capture(id);
        self.viewport.click = main.then_some(place);
        let name = closest(event, "[data-handle]").map(|handle| data(&handle, "handle"));
        let handle = Handle::ALL.into_iter().find(|handle| Some(handle.1) == name.as_deref());
        let tool = match handle.and_then(|(handle, _)| self.studio.grip(&self.lens(), handle, place)) {
            _ if !main => None,
            _ if self.viewport.through => Some(Tool::Swing(self.lens())),
            _ if self.viewport.selecting || pointer.ctrl_key() || pointer.meta_key() => Some(Tool::Box),
            grip => grip.map(Tool::Handle),
        };
        if let Some(tool) = tool {
            self.viewport.drag =
                Some(Drag { pointer: id, start: place, tool, subject: self.studio.selection_subject() });
            // A touch leaves the focus in the panel, and a gesture there would still be under way.
            self.finish_input()?;
        } else if !self.viewport.through {
            self.viewport.orbit.press(id, share.x, share.y, pointer.button() != 0 || pointer.shift_key());
        }
        Ok(())
    }

    fn drop_stale_drag(&mut self) {
        self.viewport.drag.take_if(|drag| drag.subject != self.studio.selection_subject());
    }

    fn pointer_moved(&mut self, event: &Event) -> Outcome {
        let (pointer, place, share) = self.viewport.locate(event);
        let (id, lens) = (pointer.pointer_id(), self.lens());
        self.viewport.click.take_if(|start| start.distance(place) > STRAY);
        if self.viewport.click.is_some() {
            return Ok(());
        }
        self.drop_stale_drag();
        if let Some(drag) = self.viewport.drag.as_ref().filter(|drag| drag.pointer == id) {
            // A place that is refused, such as the light's own target, is passed over.
            let _ = match &drag.tool {
                Tool::Handle(grip) => self.studio.drag(&lens, grip, place),
                Tool::Swing(lens) => self.studio.swing(lens, lens.size / 2.0 + drag.start - place),
                Tool::Box => Ok(()),
            };
        } else if let Some(camera) = self.viewport.orbit.drag(&lens.camera, id, share.x, share.y) {
            self.studio.look(camera);
        }
        Ok(())
    }

    fn release(&mut self, event: &Event) -> Outcome {
        let (pointer, place, _) = self.viewport.locate(event);
        self.viewport.orbit.release(pointer.pointer_id());
        self.drop_stale_drag();
        let (corners, is_click) = (self.viewport.selection_box(), self.viewport.click.take().is_some());
        let tool = self.viewport.drag.take_if(|drag| drag.pointer == pointer.pointer_id()).map(|drag| drag.tool);
        if event.type_() == "pointercancel" {
            return Ok(tool.map_or(Ok(()), |_| self.studio.cancel_gesture())?);
        }
        tool.iter().for_each(|_| self.studio.end_gesture());

        let (lens, adding) = (self.lens(), pointer.shift_key());
        match (tool, corners) {
            (Some(Tool::Box), Some(corners)) => {
                let dots = self.dots()?;
                self.studio.pick_box(&lens, corners, &dots, adding);
            }
            _ if !is_click => {}
            _ if std::mem::take(&mut self.viewport.aiming) || self.viewport.through || pointer.alt_key() => {
                self.studio.aim(&lens, place)?;
            }
            (Some(Tool::Handle(_)), _) if !adding => {}
            (tool, _) => {
                let (reach, dots) = (if pointer.pointer_type() == "touch" { 22.0 } else { 12.0 }, self.dots()?);
                self.studio.pick(&lens, place, reach, &dots, adding || tool.is_some())?;
            }
        }
        Ok(())
    }

    /// Where the lights' markers show now.
    fn dots(&mut self) -> Outcome<Vec<(Item, Vec3A)>> {
        let mut dots = Vec::new();
        if self.renderer.display.markers {
            self.show.with_scene(&mut self.studio, &mut |scene| {
                dots = pick::dots(scene);
                Ok(())
            })?;
        }
        Ok(dots)
    }

    fn camera_key(&mut self, event: &Event) -> Outcome {
        let (key, lens) = (event.unchecked_ref::<KeyboardEvent>(), self.lens());
        let (way, zoom) = match &*key.key() {
            _ if key.ctrl_key() || key.meta_key() || key.alt_key() => return Ok(()),
            "ArrowLeft" => (Vec2::NEG_X, None),
            "ArrowRight" => (Vec2::X, None),
            "ArrowUp" => (Vec2::Y, None),
            "ArrowDown" => (Vec2::NEG_Y, None),
            "+" | "=" => (Vec2::ZERO, Some(0.9)),
            "-" => (Vec2::ZERO, Some(1.0 / 0.9)),
            _ => return Ok(()),
        };
        event.prevent_default();
        // With no pointer, the lux are read in the middle.
        self.viewport.pointer = None;
        match zoom {
            Some(_) if self.viewport.through => {}
            None if self.viewport.through => {
                self.studio.swing(&lens, lens.size / 2.0 + way * Vec2::new(1.0, -1.0) * lens.size.y / 40.0)?;
                self.studio.end_gesture();
            }
            Some(factor) => self.studio.look(lens.camera.zoomed(factor)),
            None if key.shift_key() => self.studio.look(lens.camera.panned(way.x / 20.0, way.y / 20.0)),
            None => self.studio.look(lens.camera.orbited(way.x / 10.0, way.y / 10.0)),
        }
        Ok(())
    }
}

//! Turns the events of the panel's controls into gestures. Each belongs to the thing that it began on, and one that
//! is refused or turns into a scroll leaves no change.

use super::notice::{self, Notice};
use super::{App, Outcome, anywhere, on};
use crate::dom::{closest, get};
use crate::studio::{Studio, Subject};
use wasm_bindgen::prelude::*;
use web_sys::{Element, Event, HtmlInputElement, PointerEvent};

const CONTROLS: &str = "#count input, [data-control] input, [data-setting]";
/// Pixels that a finger moves along a slider before it is taken to be dragging.
const SLOP: i32 = 8;

/// The control that is in use.
struct Held {
    /// An input or a select, which have the same `value`.
    control: HtmlInputElement,
    subject: Subject,
    phase: Phase,
    /// Why its last value was refused.
    refusal: Option<JsValue>,
}

enum Phase {
    /// A finger is down at `x`, and may yet scroll. The slider's `value` waits until it is known not to.
    Touched {
        x: i32,
        value: Option<String>,
    },
    Editing,
    Scrolling,
}

#[derive(Default)]
pub struct Input {
    held: Option<Held>,
    /// The box in which the user is typing.
    pub typed: Option<HtmlInputElement>,
    /// A held arrow key fires a change at each step, but is one gesture.
    key_held: bool,
    /// The last refusal that was shown.
    said: Option<Notice>,
}

pub fn wire() {
    let panel: Element = get("#panel");
    on(&panel, &["pointerdown"], App::slider_pressed);
    on(&panel, &["pointermove", "pointerup", "pointercancel"], App::slider_pointed);
    on(&panel, &["input"], App::control_changed);
    on(&panel, &["change"], |app, event| if app.input.key_held { app.settle() } else { app.let_go_of(event) });
    on(&panel, &["focusout"], App::let_go_of);
    on(&panel, &["touchend", "touchcancel"], |app, event| match closest(event, "[type=range]") {
        Some(_) => app.let_go_of(event),
        None => Ok(()),
    });
    anywhere(&["keydown", "keyup"], |app, event| {
        let on_slider = closest(event, "[type=range], [type=number]").is_some();
        let was_held = std::mem::replace(&mut app.input.key_held, on_slider && event.type_() == "keydown");
        if was_held && !app.input.key_held && app.input.typed.is_none() { app.let_go() } else { Ok(()) }
    });
}

fn control_of(event: &Event) -> Option<HtmlInputElement> {
    closest(event, CONTROLS).map(JsCast::unchecked_into)
}

/// A control in one of the selection's sections belongs to the selection, and any other to the scene.
fn subject_of(control: &Element, studio: &Studio) -> Subject {
    if matches!(control.closest("[data-part]"), Ok(Some(_))) {
        studio.selection_subject()
    } else {
        studio.scene_subject()
    }
}

impl App {
    fn hold(&mut self, control: HtmlInputElement, phase: Phase) -> Outcome {
        self.let_go()?;
        self.input.held = Some(Held { subject: subject_of(&control, &self.studio), control, phase, refusal: None });
        Ok(())
    }

    fn held_in(&mut self, event: &Event) -> Option<&mut Held> {
        self.input.held.as_mut().filter(|held| Some(&held.control) == control_of(event).as_ref())
    }

    fn slider_pressed(&mut self, event: &Event) -> Outcome {
        let Some(slider) = control_of(event).filter(|control| control.type_() == "range") else { return Ok(()) };
        let pointer = event.unchecked_ref::<PointerEvent>();
        let touched = Phase::Touched { x: pointer.client_x(), value: None };
        self.hold(slider, if pointer.pointer_type() == "mouse" { Phase::Editing } else { touched })
    }

    fn slider_pointed(&mut self, event: &Event) -> Outcome {
        let Some(held) = self.held_in(event).filter(|held| held.control.type_() == "range") else { return Ok(()) };
        if event.type_() == "pointercancel" {
            (held.phase, held.refusal) = (Phase::Scrolling, None);
            return Ok(self.studio.cancel_gesture()?);
        }
        let lifted = event.type_() == "pointerup";
        if lifted {
            // A finger gives it no focus, nor does Safari, and keys that are meant for it would go to the page.
            held.control.focus()?;
        }
        if let Phase::Touched { x, value } = &mut held.phase
            && (lifted || (event.unchecked_ref::<PointerEvent>().client_x() - *x).abs() > SLOP)
        {
            let value = value.take();
            held.phase = Phase::Editing;
            if let Some(value) = value {
                held.control.set_value(&value);
                self.control_changed(event)?;
            }
        }
        if lifted { self.let_go() } else { Ok(()) }
    }

    fn control_changed(&mut self, event: &Event) -> Outcome {
        let Some(control) = control_of(event) else { return Ok(()) };
        if self.held_in(event).is_none() {
            self.hold(control.clone(), Phase::Editing)?;
        }
        let Some(held) = &mut self.input.held else { return Ok(()) };
        match &mut held.phase {
            Phase::Editing if held.subject == subject_of(&control, &self.studio) => {
                self.input.typed = matches!(&*control.type_(), "number" | "text").then(|| control.clone());
                // Typing passes through values that are not meant, such as the 0 of 0.5, so a refusal is said later.
                held.refusal = self.panel.apply(&control, &mut self.studio).err();
                if held.refusal.is_some() {
                    return Ok(self.studio.cancel_gesture()?);
                }
                self.input.said.take().iter().for_each(Notice::dismiss);
                return Ok(());
            }
            Phase::Touched { value, .. } => *value = Some(control.value()),
            _ => {}
        }
        self.panel.show_again();
        Ok(())
    }

    /// The typing is over, though the gesture may go on.
    fn settle(&mut self) -> Outcome {
        self.input.typed = None;
        self.panel.show_again();
        if let Some(refusal) = self.input.held.as_mut().and_then(|held| held.refusal.take()) {
            self.input.said.take().iter().for_each(Notice::dismiss);
            self.input.said = Some(notice::error(&refusal));
        }
        Ok(())
    }

    /// Ends the gesture, and shows the values in force again. A slider that is still held keeps its subject.
    pub(super) fn finish_input(&mut self) -> Outcome {
        self.studio.end_gesture();
        self.settle()
    }

    /// Puts back the value from before the typing, and leaves the box.
    pub(super) fn revert_input(&mut self, event: &Event) -> Outcome {
        if let Some(held) = self.held_in(event) {
            held.refusal = None;
            self.studio.cancel_gesture()?;
        }
        self.let_go()?;
        match closest(event, ".title") {
            Some(_) => self.focus_list(),
            None => control_of(event).map_or(Ok(()), |control| control.blur()),
        }
    }

    fn let_go(&mut self) -> Outcome {
        if self.input.held.is_some() {
            self.finish_input()?;
        }
        self.input.held = None;
        Ok(())
    }

    fn let_go_of(&mut self, event: &Event) -> Outcome {
        if self.held_in(event).is_some() { self.let_go() } else { Ok(()) }
    }

    /// Takes the focus from a box whose subject has gone, or the rest of the typing would land on the next one.
    pub(super) fn drop_stale_input(&mut self) -> Outcome {
        let stale = |held: &&Held| held.subject != subject_of(&held.control, &self.studio);
        let Some(held) = self.input.held.as_ref().filter(stale).filter(|held| held.control.type_() != "range") else {
            return Ok(());
        };
        held.control.blur()?;
        self.let_go()
    }
}

//! The control of one field: a colour, or a slider for each of its numbers.

use super::browser::{data, flag};
use super::slider::Slider;
use crate::dom::{append_template, document, find, get, set_attribute, set_text, show};
use crate::studio::Studio;
use crate::studio::fields::Field;
use manylights::Color;
use manylights::scene::{PropertyKind, Vector};
use web_sys::{Element, HtmlInputElement};

pub struct Control {
    pub element: Element,
    /// None for a colour.
    sliders: Vec<Slider>,
    /// The value, and which of its numbers differ among the selection.
    pub shown: Option<(Option<Vector>, [bool; 3])>,
}

impl Control {
    /// It goes in the element that asks for it by `data-holds`, or else with the rest of its part's.
    pub fn new(field: &Field) -> Self {
        let template = match field.kind {
            PropertyKind::Number => "number",
            PropertyKind::Vector => "vector",
            PropertyKind::Color => "color",
        };
        let holder = document().query_selector(&format!("[data-holds~='{}']", field.key())).ok().flatten();
        let holder = holder.unwrap_or_else(|| get(&format!("[data-fields={}]", field.part.key())));
        let (element, label) = (append_template(&holder, template), field.label());
        set_attribute(&element, "data-control", field.key());
        set_text(&element, ".label", &label);
        set_attribute(&find(&element, ".label"), "data-unit", field.unit);
        let sliders = match field.kind {
            PropertyKind::Number => vec![Slider::new(&element, &label, 0)],
            PropertyKind::Color => Vec::new(),
            PropertyKind::Vector => {
                (0..3).map(|axis| Slider::new(&element, &format!("{label} {}", field.axes()[axis]), axis)).collect()
            }
        };
        Self { element, sliders, shown: None }
    }

    /// With `refit`, its sliders' ends are chosen anew.
    pub fn show(
        &mut self,
        studio: &Studio,
        field: &Field,
        mixed: [bool; 3],
        refit: bool,
        typed: Option<&HtmlInputElement>,
    ) {
        let value = studio.read(field);
        let before = self.shown.replace((value, mixed));
        if before == self.shown && !refit {
            return;
        }
        show(&self.element, value.is_some());
        let Some(value) = value else { return self.sliders.iter_mut().for_each(Slider::forget_span) };
        if self.sliders.is_empty() {
            let color = Color(value.map(|channel| channel / gain(value)));
            find::<HtmlInputElement>(&self.element, "input").set_value(&color.to_hex());
            show(&find(&self.element, ".mixed"), mixed != [false; 3]);
        }
        for ((slider, value), mixed) in self.sliders.iter_mut().zip(value).zip(mixed) {
            if refit || !slider.holds(value) {
                slider.set_span(studio.span(field, value));
            }
            slider.show(value, mixed, typed);
            flag(&slider.element, "data-unset", mixed || value.is_nan());
        }
    }
}

/// Gives the studio the value that one of a control's inputs holds.
pub fn apply(field: &Field, input: &HtmlInputElement, studio: &mut Studio) -> super::Outcome {
    let Some(value) = studio.read(field) else { return Ok(()) };
    let number = Some(input.value_as_number() as f32);
    let axis = input.closest("[data-axis]")?.and_then(|slider| data(&slider, "axis").parse::<usize>().ok());
    let numbers = match axis {
        Some(axis) => [0, 1, 2].map(|other| number.filter(|_| other == axis)),
        None => Color::from_hex(&input.value())?.0.map(|channel| Some(channel * gain(value))),
    };
    Ok(studio.write(field, numbers)?)
}

/// A colour input ends at white. A brighter colour is shown over this, and keeps it.
fn gain(color: Vector) -> f32 {
    color.into_iter().fold(1.0, f32::max)
}

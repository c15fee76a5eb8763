//! The controls. Sliders and colours are built from the fields; switches and choices are in the HTML.

use super::Outcome;
use super::browser::{all, data, update_text};
use super::slider::{Slider, fill};
use crate::dom::{append_template, find, get, set_attribute, set_text, show};
use crate::studio::fields::{Field, rounded};
use crate::studio::{Item, Studio, plot};
use manylights::scene::{PropertyKind, Vector};
use manylights::{Color, LightKind};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlInputElement};

struct Control {
    field: Field,
    element: Element,
    /// None for a colour.
    sliders: Vec<Slider>,
    shown: Option<Option<Vector>>,
}

pub struct Panel {
    controls: Vec<Control>,
    /// Inputs and selects, which have the same `value`, each with its key.
    settings: Vec<(String, HtmlInputElement)>,
    /// The selection and the sliders' scale, as last shown.
    context: (Option<Item>, Vec<[f32; 3]>),
    materials: Vec<String>,
}

impl Panel {
    pub fn new() -> Self {
        let panel: Element = get("#panel");
        let settings =
            all(&panel, "[data-setting]").into_iter().map(|input| (data(&input, "setting"), input.unchecked_into()));
        Self {
            controls: Field::all().into_iter().map(Control::new).collect(),
            settings: settings.collect(),
            context: Default::default(),
            materials: Vec::new(),
        }
    }

    /// Leaves the number box alone that is `typed` in.
    pub fn show(&mut self, studio: &Studio, typed: Option<&HtmlInputElement>) {
        let spans = self.controls.iter().map(|control| studio.span(&control.field, 0.0));
        let context = (studio.selected.clone(), spans.collect());
        let refit = !studio.in_gesture() && context != self.context;
        if refit {
            self.context = context;
        }
        self.controls.iter_mut().for_each(|control| control.show(studio, refit, typed));
        let part = match studio.selected {
            Some(Item::Light(_)) => "light",
            Some(Item::Object(_)) => "object",
            Some(Item::Group(_)) => "group",
            None => "nothing",
        };
        all(&get("#panel"), "[data-part]").iter().for_each(|section| show(section, data(section, "part") == part));
        if part == "object" {
            self.list_materials(studio);
        }
        for (key, input) in &self.settings {
            let Some(value) = studio.setting(key) else { continue };
            if input.type_() == "checkbox" {
                input.set_checked(value == "1");
            } else if input.value() != value {
                input.set_value(&value);
            }
        }
        show_count(studio.scene().lights().len(), typed);
        show_parent(studio.parent());
        show_plots(studio);
    }

    fn list_materials(&mut self, studio: &Studio) {
        let names = || studio.scene().materials().iter().map(|(name, _)| name);
        if names().eq(&self.materials) {
            return;
        }
        self.materials = names().cloned().collect();
        let group: Element = get("#materials");
        group.set_text_content(None);
        for name in &self.materials {
            let option = append_template(&group, "option");
            option.set_text_content(Some(name));
            set_attribute(&option, "value", name);
        }
    }

    /// Has the next frame show the values in force, whatever the user has put in the controls.
    pub fn show_again(&mut self) {
        self.controls.iter_mut().for_each(|control| control.shown = None);
    }

    /// Gives the studio the value that a control holds.
    pub fn apply(&self, input: &HtmlInputElement, studio: &mut Studio) -> Outcome {
        let (kind, number) = (input.type_(), input.value_as_number() as f32);
        if let Some(key) = input.get_attribute("data-setting") {
            let text = if kind == "checkbox" { u8::from(input.checked()).to_string() } else { input.value() };
            return Ok(studio.set(&key, &text)?);
        }
        let Some(Control { field, .. }) = self.controls.iter().find(|control| control.element.contains(Some(input)))
        else {
            let count = if kind == "range" { number.exp2().round() } else { number };
            return if count >= 0.0 {
                Ok(studio.scatter(count as usize)?)
            } else {
                Err("The number of lights must be 0 or more.".into())
            };
        };
        let Some(mut value) = studio.read(field) else { return Ok(()) };
        match input.closest("[data-axis]")?.and_then(|slider| data(&slider, "axis").parse::<usize>().ok()) {
            Some(axis) => value[axis] = number,
            None => value = Color::from_hex(&input.value())?.0.map(|channel| channel * gain(value)),
        }
        Ok(studio.write(field, value)?)
    }
}

/// The slider runs in powers of two.
fn show_count(lights: usize, typed: Option<&HtmlInputElement>) {
    let (range, number): (HtmlInputElement, HtmlInputElement) =
        (get("#count [type=range]"), get("#count [type=number]"));
    let power = (lights.max(1) as f32).log2().round();
    range.set_value_as_number(power.into());
    set_attribute(&range, "aria-valuetext", lights);
    fill(&range, power / 16.0);
    if typed != Some(&number) {
        number.set_value(&lights.to_string());
    }
}

fn show_parent(parent: Option<&str>) {
    for line in all(&get("#panel"), ".parent") {
        show(&line, parent.is_some());
        update_text(&find(&line, "button"), parent.unwrap_or_default());
    }
}

fn show_plots(studio: &Studio) {
    let Some(light) = &studio.light_in_world() else { return };
    let (falloff, cone): (Element, Element) = (get("#falloff"), get("#cone"));
    show(&get("[data-do=aim]"), light.kind != LightKind::Point);
    show(&falloff, light.kind != LightKind::Directional);
    show(&cone, light.kind == LightKind::Spot);
    set_attribute(&find(&falloff, "polygon"), "points", plot::falloff(light));
    set_attribute(&find(&cone, "polygon"), "points", plot::cone(light));
    update_text(&find(&falloff, ".end"), &format!("0 to {} m", rounded(light.range)));
}

impl Control {
    fn new(field: Field) -> Self {
        let template = match field.kind {
            PropertyKind::Number => "number",
            PropertyKind::Vector => "vector",
            PropertyKind::Color => "color",
        };
        let element = append_template(&get(&format!("[data-fields={}]", field.part.key())), template);
        let label = field.label();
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
        Self { field, element, sliders, shown: None }
    }

    fn show(&mut self, studio: &Studio, refit: bool, typed: Option<&HtmlInputElement>) {
        let value = studio.read(&self.field);
        if self.shown.replace(value) == Some(value) && !refit {
            return;
        }
        show(&self.element, value.is_some());
        let Some(value) = value else { return };
        if self.sliders.is_empty() {
            let color = Color(value.map(|channel| channel / gain(value)));
            find::<HtmlInputElement>(&self.element, "input").set_value(&color.to_hex());
        }
        for (slider, value) in self.sliders.iter_mut().zip(value) {
            if refit || !slider.holds(value) {
                slider.set_span(studio.span(&self.field, value));
            }
            slider.show(value, typed);
        }
    }
}

/// A colour input ends at white. A brighter colour is shown over this, and keeps it.
fn gain(color: Vector) -> f32 {
    color.into_iter().fold(1.0, f32::max)
}

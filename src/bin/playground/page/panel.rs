//! The controls. Sliders and colours are built from the fields; switches and choices are in the HTML.

use super::Outcome;
use super::browser::{all, data, flag, update_text};
use super::control::{self, Control};
use super::slider::fill;
use crate::dom::{append_template, find, get, set_attribute, show};
use crate::presets::cookies;
use crate::studio::fields::{Field, rounded};
use crate::studio::labels::with_commas;
use crate::studio::listing::Listing;
use crate::studio::mixed::Mixed;
use crate::studio::patterns::{cookie_of, profile_of};
use crate::studio::{Item, Studio, Subject, plot};
use manylights::LightKind;
use manylights::scene::Profile;
use std::sync::Arc;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlInputElement};

/// Groups or images that are offered by name. A model may have thousands, and any group can be reached by a drag.
const MOST_NAMES: usize = 200;

pub struct Panel {
    fields: Vec<Field>,
    /// One for each field.
    controls: Vec<Control>,
    keys: Vec<String>,
    /// One for each key: inputs and selects, which have the same `value`.
    settings: Vec<HtmlInputElement>,
    mixed: Mixed,
    /// What the sliders' ends were last chosen for: the selection, and the scale of the scene.
    fitted: Option<(Subject, Vec<[f32; 3]>)>,
    /// The selection and the version that the lists of names were last made for.
    listed: Option<(Subject, u64)>,
    plotted: Option<Arc<Profile>>,
}

impl Panel {
    pub fn new() -> Self {
        let (fields, settings) = (Field::all(), all(&get("#panel"), "[data-setting]"));
        all(&get("#panel"), "[data-part] select").iter().for_each(|select| drop(append_template(select, "mixed")));
        Self {
            controls: fields.iter().map(Control::new).collect(),
            fields,
            keys: settings.iter().map(|input| data(input, "setting")).collect(),
            settings: settings.into_iter().map(JsCast::unchecked_into).collect(),
            mixed: Mixed::default(),
            fitted: None,
            listed: None,
            plotted: None,
        }
    }

    /// Leaves the box alone that is `typed` in. Says whether it has more to do in the next frame.
    pub fn show(&mut self, studio: &Studio, listing: &Listing, typed: Option<&HtmlInputElement>) -> bool {
        let has_more = self.mixed.follow(studio, &self.fields, &self.keys);
        let fit = Some((studio.selection_subject(), self.fields.iter().map(|field| studio.span(field, 0.0)).collect()));
        let refit = !studio.in_gesture() && fit != self.fitted;
        if refit {
            self.fitted = fit;
        }
        for ((control, field), &mixed) in self.controls.iter_mut().zip(&self.fields).zip(&self.mixed.differences.fields)
        {
            control.show(studio, field, mixed, refit, typed);
        }
        let state = Some((studio.selection_subject(), studio.version()));
        if !studio.in_gesture() && state != self.listed {
            self.listed = state;
            show_names(studio, listing);
        }
        for ((key, input), &mixed) in self.keys.iter().zip(&self.settings).zip(&self.mixed.differences.settings) {
            if typed != Some(input) {
                show_setting(input, studio.setting(key), mixed);
            }
        }
        show_sections(studio);
        show_count(studio.scene().lights().len(), typed);
        show_plots(studio);
        self.show_profile(studio);
        has_more
    }

    /// Only when it is another, since its lumens take a while to add up.
    fn show_profile(&mut self, studio: &Studio) {
        let profile = studio.light().and_then(|(_, light)| studio.scene().profiles().get(profile_of(light)?));
        let figure: Element = get("#polar");
        show(&figure, profile.is_some());
        let Some(profile) = profile.filter(|new| !self.plotted.as_ref().is_some_and(|old| Arc::ptr_eq(old, new)))
        else {
            return;
        };
        for (curve, horizontal) in all(&figure, "polygon").iter().zip([90.0, 0.0]) {
            set_attribute(curve, "points", plot::polar(profile, horizontal));
        }
        for (selector, amount) in [(".peak", profile.peak_candela()), (".lumens", profile.lumens())] {
            update_text(&find(&figure, selector), &with_commas(amount.round() as usize));
        }
        self.plotted = Some(profile.clone());
    }

    /// Has the next frame show the values in force, whatever the user has put in the controls.
    pub fn show_again(&mut self) {
        self.controls.iter_mut().for_each(|control| control.shown = None);
    }

    /// Gives the studio the value that a control holds.
    pub fn apply(&self, input: &HtmlInputElement, studio: &mut Studio) -> Outcome {
        if let Some(key) = input.get_attribute("data-setting") {
            let text = if input.type_() == "checkbox" { u8::from(input.checked()).to_string() } else { input.value() };
            return Ok(studio.set(&key, &text)?);
        }
        if let Some(index) = self.controls.iter().position(|control| control.element.contains(Some(input))) {
            return control::apply(&self.fields[index], input, studio);
        }
        let number = input.value_as_number() as f32;
        let count = if input.type_() == "range" { number.exp2().round() } else { number };
        Ok(studio.scatter(if count >= 0.0 { count as usize } else { usize::MAX })?)
    }
}

fn show_sections(studio: &Studio) {
    let part = match studio.active() {
        _ if studio.is_repeating() => "repeat",
        Some(Item::Light(_)) => "light",
        Some(Item::Object(_)) => "object",
        Some(Item::Group(_)) => "group",
        None => "nothing",
    };
    let (panel, is_many) = (get("#panel"), studio.selection().items.len() > 1);
    all(&panel, "[data-part]").iter().for_each(|section| show(section, data(section, "part").contains(part)));
    for heading in all(&panel, ".many") {
        show(&heading, is_many);
        update_text(&heading, &studio.selection_label());
    }
}

fn show_setting(input: &HtmlInputElement, value: Option<String>, mixed: bool) {
    show(input.closest("label").ok().flatten().as_ref().unwrap_or(input), value.is_some());
    let Some(value) = value else { return };
    if input.type_() == "checkbox" {
        input.set_checked(value == "1" && !mixed);
        input.set_indeterminate(mixed);
    } else if mixed {
        // The value of the template's option.
        input.set_value("\u{1}");
    } else if input.value() != value {
        input.set_value(&value);
    }
}

/// What takes a look through the whole scene, and so waits until a gesture is over.
fn show_names(studio: &Studio, listing: &Listing) {
    let scene = studio.scene();
    let mut groups: Vec<&str> = Vec::new();
    for is_top in [true, false] {
        let level = scene.groups().iter().filter(|(_, group)| group.group.is_none() == is_top);
        groups.extend(level.map(|(name, _)| &**name).take(MOST_NAMES - groups.len()));
    }
    groups.extend(studio.parent().filter(|parent| !groups.contains(parent)));
    list_options(&get("#groups"), &groups);
    show(&get("[data-do=parent]"), studio.parent().is_some());
    show(&get("[data-do=members]"), studio.group().is_some_and(|(name, _)| listing.holds_lights(name)));
    if let Some((_, light)) = studio.light() {
        let images = scene.images().iter().filter(|(_, image)| !image.is_radiance()).map(|(name, _)| &**name);
        let mut images: Vec<_> = images.take(MOST_NAMES).collect();
        images.extend(cookie_of(light).filter(|cookie| !images.contains(cookie)));
        images.retain(|name| !cookies::is_ours(name));
        list_options(&get("#images"), &images);
        list_options(&get("#profiles"), &scene.profiles().iter().map(|(name, _)| &**name).collect::<Vec<_>>());
        flag(&get("#lumens"), "disabled", light.profile.is_some());
    }
    if studio.object().is_some() {
        list_options(&get("#materials"), &scene.materials().iter().map(|(name, _)| &**name).collect::<Vec<_>>());
        let (sharers, note) = (studio.sharers(), get("#shared"));
        show(&note, sharers.is_some());
        update_text(&find(&note, "b"), &sharers.unwrap_or_default());
    }
}

fn list_options(parent: &Element, names: &[&str]) {
    show(parent, !names.is_empty());
    let joined = names.join("\n");
    if data(parent, "names") == joined {
        return;
    }
    set_attribute(parent, "data-names", joined);
    parent.set_text_content(None);
    for name in names {
        let option = append_template(parent, "option");
        option.set_text_content(Some(name));
        set_attribute(&option, "value", name);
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

fn show_plots(studio: &Studio) {
    let Some(light) = &studio.light_in_world() else { return };
    let (falloff, cone): (Element, Element) = (get("#falloff"), get("#cone"));
    show(&falloff, light.kind != LightKind::Directional);
    show(&cone, light.kind == LightKind::Spot);
    set_attribute(&find(&falloff, "polygon"), "points", plot::falloff(light));
    set_attribute(&find(&cone, "polygon"), "points", plot::cone(light));
    update_text(&find(&falloff, ".end"), &format!("0 to {} m", rounded(light.range)));
}

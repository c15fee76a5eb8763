//! A slider with its number box.

use crate::dom::{append_template, find, set_attribute};
use crate::studio::fields::as_typed;
use web_sys::{Element, HtmlInputElement};

/// No value lies between its ends.
const NO_SPAN: [f32; 3] = [f32::NAN; 3];

pub struct Slider {
    pub element: Element,
    range: HtmlInputElement,
    number: HtmlInputElement,
    span: [f32; 3],
}

impl Slider {
    /// `axis` says which of a field's three numbers it holds.
    pub fn new(parent: &Element, label: &str, axis: usize) -> Self {
        let element = append_template(parent, "slider");
        let [range, number]: [HtmlInputElement; 2] =
            ["[type=range]", "[type=number]"].map(|input| find(&element, input));
        set_attribute(&element, "data-axis", axis);
        set_attribute(&range, "aria-label", label);
        set_attribute(&number, "aria-label", format!("{label} value"));
        Self { element, range, number, span: NO_SPAN }
    }

    /// Whether its ends still suit `value`. They stay while they do, so that the thumb rests where it was let go.
    pub fn holds(&self, value: f32) -> bool {
        (self.span[0]..=self.span[1]).contains(&value)
    }

    pub fn forget_span(&mut self) {
        self.span = NO_SPAN;
    }

    pub fn set_span(&mut self, span: [f32; 3]) {
        if std::mem::replace(&mut self.span, span) != span {
            ["min", "max", "step"]
                .into_iter()
                .zip(span)
                .for_each(|(name, value)| set_attribute(&self.range, name, value));
        }
    }

    /// The number box is empty for NaN and for a value that is `mixed`, and is left alone while it is `typed` in.
    pub fn show(&self, value: f32, mixed: bool, typed: Option<&HtmlInputElement>) {
        let text = if value.is_nan() { String::new() } else { as_typed(value).to_string() };
        self.range.set_value(&text);
        self.number.set_placeholder(if mixed { "mixed" } else { "–" });
        if typed != Some(&self.number) {
            self.number.set_value(if mixed { "" } else { &text });
        }
        fill(&self.range, ((value - self.span[0]) / (self.span[1] - self.span[0])).max(0.0));
    }
}

/// Colours a share of a slider's track.
pub fn fill(range: &HtmlInputElement, share: f32) {
    set_attribute(range, "style", format!("--share:{share}"));
}

//! The live buffer: the selected light's bytes as they were uploaded.

use super::browser::{all, data, flag, update_text};
use super::on;
use super::upload::{Upload, is_by_texture};
use crate::core_fields::core_fields;
use crate::dom::{append_template, closest, document, find, get, listen, set_attribute, set_text, show};
use crate::studio::Studio;
use crate::studio::fields::{rounded, significant};
use crate::studio::labels::with_commas;
use manylights::Renderer;
use manylights::blocks::{Block, LightProps};
use manylights::scene::Id;
use manylights::std140::{ROW, Scalar, Std140Struct};
use web_sys::{Element, Event, HtmlInputElement};

const WORDS: usize = size_of::<LightProps>() / 4;

pub struct Bytes {
    element: Element,
    /// One for each four bytes, with the type of its value. Padding has none.
    cells: Vec<(Element, Option<Scalar>)>,
    /// The light, its words and the studio's version, as last shown.
    shown: Option<(Id<manylights::Light>, [u32; WORDS], u64)>,
    upload: Upload,
}

/// The key of the control that sets a field of `LightProps`.
fn control_of(field: &str) -> String {
    let property = match field {
        "shadowSlot" | "shadowNear" => "shadow",
        "normedDirection" | "normedConeDirection" => "target",
        "inverseRange" => "range",
        "extras" => "bulb",
        "halfLength" => "length",
        "rightX" | "rightY" | "rightZ" => "roll",
        "innerCutoff" => "innerAngle",
        "outerCutoff" => "outerAngle",
        same => same,
    };
    format!("light.{property}")
}

impl Bytes {
    pub fn new() -> Self {
        let (element, map): (Element, Element) = (get("#buffer"), get("#bytes"));
        let mut cells = Vec::new();
        while cells.len() < WORDS {
            let offset = 4 * cells.len();
            if offset % ROW == 0 {
                append_template(&map, "offset").set_text_content(Some(&offset.to_string()));
            }
            let field = LightProps::FIELDS.iter().find(|field| field.offset == offset);
            let (span, words) = (append_template(&map, "span"), field.map_or(1, |field| field.extent().size / 4));
            set_attribute(&span, "data-words", words);
            set_text(&span, "b", field.map_or("padding", |field| field.name));
            set_text(&span, "i", offset);
            // One with no colour is hatched, as padding.
            if let Some(index) = core_fields().position(|field| field.offset == offset) {
                set_attribute(&span, "data-color", index % 8);
            }
            if let Some(field) = field {
                set_attribute(&span, "data-links", control_of(field.name));
                set_attribute(&span, "title", format!("{} {}, at byte {offset}", field.basic, field.name));
            }
            cells.extend((0..words).map(|_| (append_template(&span, "word"), field.map(|field| field.basic.scalar))));
        }
        for block in Block::ALL {
            let binding = append_template(&get("#blocks"), "line");
            binding.set_text_content(Some(block.name()));
            set_attribute(&binding, "value", block as u32);
        }
        for event in ["pointerover", "focusin"] {
            listen(&document(), event, link_up);
        }
        on(&element, &["change"], |app, _| {
            app.bytes.upload.is_scrolled = false;
            Ok(())
        });
        Self { element, cells, shown: None, upload: Upload::default() }
    }

    pub fn is_open(&self) -> bool {
        !self.element.has_attribute("hidden")
    }

    pub fn toggle(&mut self) {
        show(&self.element, !self.is_open());
        (self.shown, self.upload) = Default::default();
    }

    /// Opens it at a pane, or closes it.
    pub fn open_at(&mut self, pane: Option<&str>) {
        show(&self.element, pane.is_none());
        self.toggle();
        pane.iter().for_each(|pane| get::<HtmlInputElement>(&format!("#panes [value={pane}]")).set_checked(true));
    }

    /// `is_new` says whether a frame was drawn since the last call.
    pub fn show(&mut self, studio: &Studio, renderer: &Renderer, solo: bool, is_new: bool) {
        if !self.is_open() {
            return;
        }
        self.upload.show(renderer, is_new);
        let light = studio.light().and_then(|(id, _)| {
            let index = studio.buffer_index(solo)?;
            Some((id, index, bytemuck::cast::<_, [u32; WORDS]>(*renderer.light_props().get(index)?)))
        });
        show(&get("#bytes"), light.is_some());
        update_text(&get("#slot"), &heading(studio, light.map(|light| light.1), is_by_texture(renderer)));
        let before = std::mem::replace(&mut self.shown, light.map(|(id, _, words)| (id, words, studio.version())));
        let Some((id, _, words)) = light.filter(|_| before != self.shown) else { return };
        for (index, ((cell, scalar), word)) in self.cells.iter().zip(words).enumerate() {
            let value = match scalar {
                Some(Scalar::Float) => legible(f32::from_bits(word)).to_string(),
                Some(_) => word.cast_signed().to_string(),
                None => String::new(),
            };
            update_text(&find(cell, "span"), &value);
            update_text(&find(cell, "code"), &format!("{:08x}", word.swap_bytes()));
            flag(cell, "data-changed", before.is_some_and(|before| before.0 == id && before.1[index] != word));
        }
    }
}

/// Says where the active light lies in the buffer, or why it is not there.
fn heading(studio: &Studio, index: Option<usize>, by_texture: bool) -> String {
    let Some(((_, light), item)) = studio.light().zip(studio.active()) else {
        return "Select a light to see its bytes.".into();
    };
    let Some(index) = index else {
        let why = if light.enabled { "is in a hidden group" } else { "is off" };
        return format!("{} {why}. The buffer holds only the lights that shine.", studio.label(item));
    };
    let name = if by_texture { format!("Light {}", with_commas(index)) } else { format!("uLights[{index}]") };
    let path = if by_texture { ", read as 7 texels" } else { "" };
    format!("{name}: 112 bytes from byte {}{path}", with_commas(index * size_of::<LightProps>()))
}

/// The cosine of a small angle is nearly 1, and all that it says is in how nearly.
fn legible(value: f32) -> f32 {
    match 1.0 - value.abs() {
        gap @ 1e-7..0.01 => significant(value, 1 - gap.log10().floor() as i32),
        _ => rounded(value),
    }
}

/// Lights up a control and its bytes together.
fn link_up(event: Event) {
    let page: Element = get("main");
    all(&page, "[data-linked]").iter().for_each(|element| flag(element, "data-linked", false));
    let key =
        closest(&event, "[data-control], [data-links]").map(|found| data(&found, "control") + &data(&found, "links"));
    if let Some(key) = key.filter(|_| !get::<Element>("#buffer").has_attribute("hidden")) {
        let pair = all(&page, &format!("[data-control='{key}'], [data-links='{key}']"));
        pair.iter().for_each(|element| flag(element, "data-linked", true));
    }
}

//! The live buffer: the selected light's bytes as they were uploaded, and the shader that reads them.

use super::browser::{all, counted, data, flag, update_text};
use crate::dom::{append_template, closest, document, find, get, listen, set_attribute, set_text, show};
use crate::studio::Studio;
use crate::studio::fields::rounded;
use manylights::Renderer;
use manylights::blocks::{Block, LightProps};
use manylights::scene::Id;
use manylights::std140::{ROW, Scalar, Std140Struct};
use web_sys::{Element, Event};

const WORDS: usize = size_of::<LightProps>() / 4;

pub struct Bytes {
    element: Element,
    /// One for each four bytes, with the type of its value. Padding has none.
    cells: Vec<(Element, Option<Scalar>)>,
    shown: Option<(Id<manylights::Light>, [u32; WORDS])>,
}

/// The key of the control that sets a field of `LightProps`.
fn control_of(field: &str) -> String {
    let property = match field {
        "shadowSlot" | "shadowNear" => "shadow",
        "normedDirection" | "normedConeDirection" => "target",
        "inverseRange" => "range",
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
            let field = LightProps::FIELDS.iter().enumerate().find(|(_, field)| field.offset == offset);
            let (span, words) = (append_template(&map, "span"), field.map_or(1, |(_, field)| field.extent().size / 4));
            set_attribute(&span, "data-words", words);
            set_text(&span, "b", field.map_or("padding", |(_, field)| field.name));
            set_text(&span, "i", offset);
            if let Some((index, field)) = field {
                set_attribute(&span, "data-color", index % 8);
                set_attribute(&span, "data-links", control_of(field.name));
                set_attribute(&span, "title", format!("{} {}, at byte {offset}", field.basic, field.name));
            }
            cells.extend(
                (0..words).map(|_| (append_template(&span, "word"), field.map(|(_, field)| field.basic.scalar))),
            );
        }
        for block in Block::ALL {
            let binding = append_template(&get("#blocks"), "line");
            binding.set_text_content(Some(block.name()));
            set_attribute(&binding, "value", block as u32);
        }
        for event in ["pointerover", "focusin"] {
            listen(&document(), event, link_up);
        }
        Self { element, cells, shown: None }
    }

    pub fn is_open(&self) -> bool {
        !self.element.has_attribute("hidden")
    }

    pub fn toggle(&mut self) {
        show(&self.element, !self.is_open());
        self.shown = None;
    }

    pub fn show(&mut self, studio: &Studio, renderer: &Renderer, solo: bool) {
        if !self.is_open() {
            return;
        }
        let stats = renderer.stats();
        let work = [
            (stats.uploads, "light upload"),
            (stats.draws, "draw"),
            (stats.triangles, "triangle"),
            (stats.shadow_maps, "shadow map"),
        ];
        update_text(&get("#work"), &(work.map(|(count, thing)| counted(count, thing)).join(" · ") + " redrawn"));
        let source = renderer.shader_source().map(|source| source.fragment);
        update_text(&get("#source"), source.as_deref().unwrap_or("Nothing lit is in view."));
        show(&get("#by-texture"), source.is_some_and(|source| !source.contains(Block::Lights.name())));

        let light = studio.light().and_then(|(id, _)| {
            let index = if solo { 0 } else { studio.buffer_index()? };
            Some((id, index, bytemuck::cast::<_, [u32; WORDS]>(*renderer.light_props().get(index)?)))
        });
        show(&get("#bytes"), light.is_some());
        let Some((id, index, words)) = light else {
            return update_text(&get("#slot"), "Select a light that is on to see its bytes");
        };
        let size = size_of::<LightProps>();
        update_text(
            &get("#slot"),
            &format!("uLights[{index}]: {size} bytes, from byte {} of the buffer", index * size),
        );
        let before = self.shown.replace((id, words)).filter(|before| before.0 == id).map(|before| before.1);
        if before == Some(words) {
            return;
        }
        for (index, ((cell, scalar), word)) in self.cells.iter().zip(words).enumerate() {
            let value = match scalar {
                Some(Scalar::Float) => rounded(f32::from_bits(word)).to_string(),
                Some(_) => word.cast_signed().to_string(),
                None => String::new(),
            };
            update_text(&find(cell, "span"), &value);
            update_text(&find(cell, "code"), &format!("{:08x}", word.swap_bytes()));
            flag(cell, "data-changed", before.is_some_and(|before| before[index] != word));
        }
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

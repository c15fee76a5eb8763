//! What the one upload costs beside plain uniforms, how full the block is, and the shader that reads it.

use super::browser::{flag, update_text};
use crate::core_fields::core_fields;
use crate::dom::{find, get, set_attribute, show};
use crate::studio::labels::{counted, with_commas};
use manylights::Renderer;
use manylights::blocks::{LightProps, MAX_LIGHTS};
use manylights::shader::Lighting;
use web_sys::{Element, HtmlElement};

/// A buffer of more lights than this is padded to whole rows of the texture that it is copied to.
const TEXTURE_ROW: usize = 256;

#[derive(Default)]
pub struct Upload {
    /// Since the drawer opened: `bufferData` calls, and the `uniform*` calls that would have done their work.
    totals: [usize; 2],
    source: String,
    /// Whether the shader has been scrolled to its marked line.
    pub is_scrolled: bool,
}

pub fn is_by_texture(renderer: &Renderer) -> bool {
    renderer.lighting() == Lighting::Texture
}

impl Upload {
    /// `is_new` says whether the last frame has yet to be counted.
    pub fn show(&mut self, renderer: &Renderer, is_new: bool) {
        let (stats, pane) = (renderer.stats(), get::<Element>("#buffer"));
        let (lights, uploads) = (stats.lights, if is_new { stats.uploads } else { 0 });
        // Each core field would be a uniform.
        let (calls, bytes) = (core_fields().count(), core_fields().map(|field| field.extent().size).sum::<usize>());
        self.totals = [self.totals[0] + uploads, self.totals[1].saturating_add(uploads * lights * calls)];
        let slots = if lights > TEXTURE_ROW { lights.next_multiple_of(TEXTURE_ROW) } else { lights.max(MAX_LIGHTS) };
        for (name, number) in [
            ("calls", lights * calls),
            ("bytes", slots * size_of::<LightProps>()),
            ("plain-bytes", lights * bytes),
            ("total", self.totals[0]),
            ("plain-total", self.totals[1]),
        ] {
            update_text(&find(&pane, &format!("[data-count={name}]")), &with_commas(number));
        }
        update_text(&get("#in-use"), &counted(lights, "light"));
        let capacity = get("#capacity");
        set_attribute(&capacity, "style", format!("--share:{}", lights.min(MAX_LIGHTS) as f32 / MAX_LIGHTS as f32));
        flag(&capacity, "data-over", lights > MAX_LIGHTS);
        show(&get("#by-block"), !is_by_texture(renderer));
        show(&get("#by-texture"), is_by_texture(renderer));
        let work = [
            (stats.uploads, "light upload"),
            (stats.draws, "draw"),
            (stats.triangles, "triangle"),
            (stats.shadow_maps, "shadow map"),
        ];
        update_text(&get("#work"), &(work.map(|(count, thing)| counted(count, thing)).join(" · ") + " redrawn"));
        self.show_source(renderer);
    }

    /// With the lines that declare the lights marked.
    fn show_source(&mut self, renderer: &Renderer) {
        let source = renderer.shader_source().map_or("Nothing lit is in view.".into(), |source| source.fragment);
        let (pre, mark): (Element, HtmlElement) = (get("#source"), get("#source mark"));
        if source != self.source {
            let start = source.find("#define MAX_LIGHTS").unwrap_or(source.len());
            let named = if is_by_texture(renderer) { "uLightTexels;" } else { "uLights[MAX_LIGHTS]; };" };
            let end = source[start..].find(named).map_or(start, |at| start + at + named.len());
            for (selector, text) in
                [(":first-child", &source[..start]), ("mark", &source[start..end]), (":last-child", &source[end..])]
            {
                find::<Element>(&pre, selector).set_text_content(Some(text));
            }
            (self.source, self.is_scrolled) = (source, false);
        }
        if !self.is_scrolled && pre.client_height() > 0 {
            self.is_scrolled = true;
            pre.set_scroll_top(mark.offset_top() - 4);
        }
    }
}

//! The page's state, and what each event does to it.

mod block_view;
mod byte_map;
mod draft;
mod driver;
mod examples;
mod marks;
mod switches;
mod table;

use crate::dom::{self, append_template, closest, get, listen, set_attribute, set_text, show};
use driver::Driver;
use manylights::inspect::{Block, GlslError, Inspection, Language, Switch, export, inspect_with};
use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::{Element, Event, HtmlSelectElement, HtmlTextAreaElement, UrlSearchParams};

/// Table rows drawn as the user types, over all blocks. More would cost frames.
const FIRST_ROWS: usize = 60;
/// How many times more each press of "Show more" draws.
const MORE: usize = 8;
/// The driver, the link and the generated code wait for a pause this long in the typing.
const PAUSE_MS: i32 = 200;

struct Page {
    source: HtmlTextAreaElement,
    /// The macros that the user has switched.
    forced: RefCell<Vec<Switch>>,
    blocks: RefCell<Vec<Block>>,
    /// The section and the row limit of each block that is drawn.
    drawn: RefCell<Vec<(Element, usize)>>,
    rows: Cell<usize>,
    timer: Cell<i32>,
    /// What the timer calls.
    on_pause: OnceCell<JsValue>,
    driver: RefCell<Driver>,
    replaced: RefCell<draft::Replaced>,
}

pub fn start() {
    console_error_panic_hook::set_once();
    let page = Rc::new(Page {
        source: get("#source"),
        forced: RefCell::new(switches::from_link(&link())),
        blocks: RefCell::default(),
        drawn: RefCell::default(),
        rows: Cell::new(FIRST_ROWS),
        timer: Cell::default(),
        on_pause: OnceCell::new(),
        driver: RefCell::default(),
        replaced: RefCell::default(),
    });
    let on = |selector: &str, event: &str, handler: fn(&Rc<Page>, Event)| {
        let page = page.clone();
        listen(&get::<Element>(selector), event, move |event| handler(&page, event));
    };
    on("#source", "input", |page, _| {
        get::<HtmlSelectElement>("#example").set_value("");
        page.read();
    });
    // Before a click leads away, so that Back finds all that was typed.
    on("#source", "change", |page, _| page.save_link());
    let undoing = page.clone();
    listen(&dom::document(), "keydown", move |event| undoing.undo_example(&event));
    on("#example", "change", |page, _| {
        if let Some(glsl) = examples::chosen() {
            // The link of what was typed stays in the history, so Back brings it back.
            page.save_link();
            let _ = dom::window().history().and_then(|history| history.push_state(&JsValue::NULL, ""));
            page.replaced.borrow_mut().push(page.source.value(), glsl.clone());
            page.source.set_value(&glsl);
            page.save_link();
            page.read();
        }
    });
    on("#more", "click", |page, _| {
        page.rows.set(page.rows.get().saturating_mul(MORE));
        page.draw();
    });
    on("#language", "change", |page, _| {
        forget_copies();
        page.write_code();
    });
    on("#copy-code", "click", |page, _| {
        page.write_code();
        copy(get::<Element>("#code").text_content().unwrap_or_default(), "#code-copied");
    });
    on("#copy-link", "click", |page, _| {
        page.save_link();
        copy(dom::window().location().href().unwrap_or_default(), "#link-copied");
    });
    for list in ["#errors", "#skipped"] {
        on(list, "click", |page, event| page.go_to_error(&event).unwrap_or_default());
    }
    on("#switches", "change", |page, event| {
        switches::flip(&mut page.forced.borrow_mut(), &event);
        page.read();
    });
    on("#blocks", "pointerover", |_, event| marks::highlight(&event));
    examples::list();
    draft::keep_on_leaving(page.source.clone());
    page.open(&draft::before_reload().unwrap_or_else(linked));
    listen(&dom::window(), "hashchange", move |_| {
        page.forced.replace(switches::from_link(&link()));
        page.open(&linked());
    });
}

fn link() -> UrlSearchParams {
    let hash = dom::window().location().hash().unwrap_or_default();
    UrlSearchParams::new_with_str(hash.trim_start_matches('#')).unwrap_throw()
}

/// The GLSL in the address, or else the first example.
fn linked() -> String {
    link().get("glsl").unwrap_or_else(examples::first)
}

impl Page {
    fn open(self: &Rc<Self>, glsl: &str) {
        self.source.set_value(glsl);
        examples::select(glsl);
        self.read();
    }

    fn undo_example(self: &Rc<Self>, event: &Event) {
        if draft::is_undo(event)
            && let Some(before) = self.replaced.borrow_mut().undo(&self.source.value())
        {
            event.prevent_default();
            self.open(&before);
        }
    }

    fn save_link(&self) {
        let link = format!(
            "#glsl={}{}",
            js_sys::encode_uri_component(&self.source.value()),
            switches::to_link(&self.forced.borrow())
        );
        // A browser may refuse a very long address. The page still works without it.
        let _ =
            dom::window().history().and_then(|history| history.replace_state_with_url(&JsValue::NULL, "", Some(&link)));
    }

    fn read(self: &Rc<Self>) {
        let inspection = inspect_with(&self.source.value(), &self.forced.borrow());
        // While a line is half typed, the last good layout stays in view, marked as such.
        let stale = inspection.is_err() && !self.blocks.borrow().is_empty();
        let _ = get::<Element>("#results").class_list().toggle_with_force("stale", stale);
        set_attribute(&self.source, "aria-invalid", inspection.is_err());
        let Inspection { refused, skipped, switches, .. } = match inspection {
            Ok(mut inspection) => {
                self.blocks.replace(std::mem::take(&mut inspection.blocks));
                self.rows.set(FIRST_ROWS);
                inspection
            }
            Err(error) => Inspection { refused: vec![error], ..Inspection::default() },
        };
        show(&get("#empty"), refused.is_empty() && skipped.is_empty() && self.blocks.borrow().is_empty());
        list_errors("#errors", &refused);
        list_errors("#skipped", &skipped);
        switches::list(&switches, &self.forced.borrow());
        forget_copies();
        self.draw();
    }

    fn draw(self: &Rc<Self>) {
        let (parent, blocks) = (get::<Element>("#blocks"), self.blocks.borrow());
        let (mut drawn, mut left, mut cut_short) = (Vec::new(), self.rows.get(), false);
        parent.set_text_content(None);
        for block in blocks.iter() {
            if left == 0 {
                break;
            }
            let outline = block.outline(left);
            drawn.push((block_view::draw(&parent, block, &outline), left));
            cut_short |= outline.cut_short;
            left = left.saturating_sub(outline.rows.len().max(outline.spans.len()) + block_view::OVERHEAD_ROWS);
        }
        show(&get("#more"), cut_short || drawn.len() < blocks.len());
        // A stale layout may be looked at, but its code is not that of the text.
        show(&get("#export"), !blocks.is_empty() && !get::<Element>("#results").class_list().contains("stale"));
        self.drawn.replace(drawn);
        self.after_pause();
    }

    fn after_pause(self: &Rc<Self>) {
        let page = self.clone();
        let make = || Closure::<dyn Fn()>::new(move || page.settle()).into_js_value();
        let (settle, window) = (self.on_pause.get_or_init(make), dom::window());
        window.clear_timeout_with_handle(self.timer.get());
        let timer = window.set_timeout_with_callback_and_timeout_and_arguments_0(settle.unchecked_ref(), PAUSE_MS);
        self.timer.set(timer.unwrap_throw());
    }

    fn settle(&self) {
        self.save_link();
        self.write_code();
        for (block, (section, limit)) in self.blocks.borrow().iter().zip(&*self.drawn.borrow()) {
            table::compare(section, block, &block.outline(*limit), self.driver.borrow_mut().ask(block));
        }
    }

    fn write_code(&self) {
        let language = match &*get::<HtmlSelectElement>("#language").value() {
            "cpp" => Language::Cpp,
            "typescript" => Language::TypeScript,
            _ => Language::Rust,
        };
        set_text(&get("main"), "#code", export(&self.blocks.borrow(), language));
    }

    fn go_to_error(&self, event: &Event) -> Option<()> {
        let button = closest(event, "button")?;
        let number = |name| button.get_attribute(name)?.parse::<usize>().ok();
        let (line, column, text) = (number("data-line")?, number("data-column")?, self.source.value());
        let start: usize = text.split_inclusive('\n').take(line - 1).map(str::len).sum();
        let at = text[..start].chars().chain(text[start..].chars().take(column - 1)).map(char::len_utf16).sum::<usize>()
            as u32;
        self.source.set_selection_range(at, at).ok()?;
        self.source.focus().ok()
    }
}

fn list_errors(list: &str, errors: &[GlslError]) {
    let list = get::<Element>(list);
    list.set_text_content(None);
    for GlslError { line, column, cause, .. } in errors {
        let item = append_template(&list, "error");
        let button = dom::find(&item, "button");
        set_attribute(&button, "data-line", line);
        set_attribute(&button, "data-column", column);
        set_text(&item, "button", format!("Line {line}, column {column}"));
        set_text(&item, "span", cause);
    }
}

fn forget_copies() {
    for status in ["#link-copied", "#code-copied"] {
        set_text(&get("main"), status, "");
    }
}

/// Puts `text` on the clipboard, and says in `status` how that went.
fn copy(text: String, status: &'static str) {
    wasm_bindgen_futures::spawn_local(async move {
        let clipboard = dom::window().navigator().clipboard();
        // A page that is served over plain HTTP has no clipboard.
        let copied = !clipboard.is_undefined()
            && wasm_bindgen_futures::JsFuture::from(clipboard.write_text(&text)).await.is_ok();
        set_text(&get("main"), status, if copied { "Copied." } else { "The browser refused: select it and copy." });
    });
}

//! The tour. The HTML has the words of each step, and this sets the scene for them.

use super::browser::{all, flag, update_text};
use super::{App, Outcome, preset};
use crate::dom::{get, show};
use crate::presets;
use crate::studio::Item;
use manylights::Scene;
use manylights::scene::Id;
use web_sys::{Element, HtmlElement};

struct Step {
    view: &'static str,
    lights: usize,
    solo: bool,
    /// The pane of Bytes that shows, if that is open.
    pane: Option<&'static str>,
}

const PLAIN: Step = Step { view: "lit", lights: 3, solo: false, pane: None };

/// In the order of the HTML's.
const STEPS: [Step; 6] = [
    PLAIN,
    Step { view: "diffuse", ..PLAIN },
    Step { solo: true, pane: Some("light"), ..PLAIN },
    Step { lights: 16, pane: Some("upload"), ..PLAIN },
    Step { lights: 32, pane: Some("shader"), ..PLAIN },
    Step { lights: 1000, pane: Some("upload"), ..PLAIN },
];

pub struct Tour {
    step: usize,
    /// It has a scene of its own, so that the user's is not touched.
    scene: Id<Scene>,
}

impl App {
    pub(super) fn start_tour(&mut self) -> Outcome {
        let (scene, identity) = preset::at_hand(presets::TOUR, self.viewport.aspect())?;
        if self.begin(scene, identity)? {
            self.tour = Some(Tour { step: 0, scene: self.studio.identity().id });
            self.step_tour(0)?;
        }
        Ok(())
    }

    pub(super) fn step_tour(&mut self, by: isize) -> Outcome {
        let Some(tour) = &mut self.tour else { return Ok(()) };
        tour.step = tour.step.saturating_add_signed(by);
        let index = tour.step;
        let Some(step) = STEPS.get(index) else { return self.leave_tour() };
        // What the tour does is not the user's work, and is not kept.
        let worked = self.studio.identity().worked;
        if step.lights != self.studio.scene().lights().len() {
            self.studio.scatter(step.lights)?;
        }
        self.studio.select(self.studio.scene().lights().key_at(0).map(|&id| Item::Light(id)));
        self.studio.set_worked(worked);
        self.dress_for(step);

        let card: Element = get("#tour");
        all(&card, "ol > li").iter().enumerate().for_each(|(other, words)| show(words, other == index));
        update_text(&get("#tour-count"), &format!("{} of {}", index + 1, STEPS.len()));
        flag(&get("[data-do=back]"), "disabled", index == 0);
        let next: HtmlElement = get("[data-do=next]");
        update_text(&next, if index + 1 == STEPS.len() { "Finish" } else { "Next" });
        self.show_tour();
        get::<Element>("#panel").set_scroll_top(0);
        if by >= 0 || index == 0 { next.focus() } else { Ok(()) }
    }

    fn dress_for(&mut self, step: &Step) {
        self.set_view(step.view);
        self.show.solo = step.solo;
        self.bytes.open_at(step.pane);
    }

    /// Goes back to the scene from before, unless the user has made something of the tour's.
    pub(super) fn leave_tour(&mut self) -> Outcome {
        let Some(Tour { scene, .. }) = self.tour else { return Ok(()) };
        let is_untouched = !self.studio.identity().worked;
        while is_untouched && self.studio.identity().id == scene && self.studio.can_step()[0] {
            self.studio.take_back()?;
        }
        self.close_tour();
        get::<HtmlElement>("[data-do=tour]").focus()
    }

    fn close_tour(&mut self) {
        self.tour = None;
        self.dress_for(&PLAIN);
        self.show_tour();
    }

    /// Ends it if another scene has opened.
    pub(super) fn follow_tour(&mut self) {
        if self.tour.as_ref().is_some_and(|tour| tour.scene != self.studio.identity().id) {
            self.close_tour();
        }
    }

    fn show_tour(&self) {
        show(&get("#tour"), self.tour.is_some());
        show(&get("#learn"), self.tour.is_none());
    }
}

//! Two tabs work at random over one store that fails. Nothing that was shown as saved may be lost or mixed up.

use super::entry::{Entry, Save, sift, starting};
use super::parts::assemble;
use super::{Ending, Record, Saves, State, Write};
use crate::studio::{Identity, Studio};
use fastrand::Rng;
use manylights::geometry::Mesh;
use manylights::scene::Id;
use manylights::{Document, Light, Object, Scene};
use std::collections::{BTreeMap, VecDeque};

/// What IndexedDB does for the page.
#[derive(Default)]
struct Store(BTreeMap<String, (Entry, BTreeMap<String, Vec<u8>>)>);

impl Store {
    fn holds(&self, save: &Save) -> bool {
        self.0.get(&save.slot).is_some_and(|(entry, _)| entry.save == *save)
    }

    fn entries(&self) -> Vec<Entry> {
        self.0.values().map(|(entry, _)| entry.clone()).collect()
    }

    fn read(&self, slot: &str) -> Scene {
        assemble(&mut self.0[slot].1.values().cloned()).unwrap()
    }

    fn write(&mut self, write: Write) -> Ending {
        if write.over.is_some_and(|over| !self.holds(&over)) {
            return Ending::Conflict;
        }
        let mut parts =
            self.0.remove(&write.entry.save.slot).filter(|_| !write.whole).map(|it| it.1).unwrap_or_default();
        for (name, bytes) in write.parts {
            match bytes {
                Some(bytes) => parts.insert(name, bytes.to_vec()),
                None => parts.remove(&name),
            };
        }
        self.0.insert(write.entry.save.slot.clone(), (write.entry, parts));
        Ending::Written
    }
}

/// A scene as it once was. One that the user made from it, by an edit or an undo, may take its place in storage.
struct Moment {
    title: String,
    document: Document,
    parent: Option<usize>,
}

/// One scene through a tab's history.
struct Line {
    scenes: Vec<Id<Scene>>,
    moment: usize,
    /// Whether the tab owes a save of `moment`.
    owed: bool,
}

struct Tab {
    studio: Studio,
    saves: Saves,
    lines: Vec<Line>,
    writing: VecDeque<Write>,
}

impl Tab {
    fn new(studio: Studio) -> Self {
        Self { saves: Saves::new(&studio), studio, lines: Vec::new(), writing: VecDeque::new() }
    }

    fn line_of(&mut self, which: impl Fn(&&Record) -> bool) -> Option<&mut Line> {
        let record = self.saves.records.iter().find(which)?;
        self.lines.iter_mut().find(|line| line.scenes.contains(&record.scenes[0]))
    }
}

struct World {
    dice: Rng,
    store: Store,
    moments: Vec<Moment>,
    /// The moment that each stamp was written for.
    stamped: BTreeMap<String, usize>,
    /// The moments that were shown as saved, less those that the user deleted.
    promised: Vec<usize>,
    deleted: Vec<usize>,
    counter: u32,
}

impl World {
    fn new(seed: u64) -> Self {
        let (store, moments, stamped, promised, deleted) = Default::default();
        Self { dice: Rng::with_seed(seed), store, moments, stamped, promised, deleted, counter: 0 }
    }

    fn next(&mut self) -> u32 {
        self.counter += 1;
        self.counter
    }

    /// No two scenes are alike, and no two edits.
    fn new_scene(&mut self, id: Id<Scene>) -> (Scene, Identity) {
        let mut scene = Scene::default();
        let title = self.next().to_string();
        scene.add_light(Light { name: title.clone(), ..Light::default() }).unwrap();
        (scene, Identity { id, worked: self.dice.bool(), ..Identity::new(&title) })
    }

    /// Each sort touches another part of the save.
    fn edit(&mut self, studio: &mut Studio) {
        let (sort, number) = (self.dice.u8(..4), self.next() as f32);
        let position = [number; 3];
        let triangle = Mesh { positions: [position, [0.0; 3], [0.0, 1.0, 0.0]].concat(), ..Mesh::default() };
        let change = |scene: &mut Scene| match sort {
            0 => scene.merge(Document { lights: vec![Light { position, ..Light::default() }], ..Document::default() }),
            1 => {
                scene.merge(Document { objects: vec![Object { position, ..Object::default() }], ..Document::default() })
            }
            2 => scene.set_mesh("Mesh", triangle.clone()),
            _ => scene.update_environment(|environment| environment.exposure = number),
        };
        studio.edit(self.dice.bool().then_some("gesture"), &change).unwrap();
    }

    /// Notes a scene's present state, in the test's own books.
    fn note(&mut self, lines: &mut Vec<Line>, scene: &Scene, identity: &Identity) {
        let (title, document) = (identity.title.clone(), scene.to_document());
        let Some(line) = lines.iter_mut().find(|line| line.scenes.contains(&identity.id)) else {
            lines.push(Line { scenes: vec![identity.id], moment: self.moments.len(), owed: identity.worked });
            return self.moments.push(Moment { title, document, parent: None });
        };
        if self.moments[line.moment].document != document {
            self.moments.push(Moment { title, document, parent: Some(line.moment) });
            (line.moment, line.owed) = (self.moments.len() - 1, identity.worked);
        }
    }

    fn open_new(&mut self, tab: &mut Tab, id: Id<Scene>) {
        let (scene, identity) = self.new_scene(id);
        self.note(&mut tab.lines, &scene, &identity);
        tab.studio.open(scene, identity);
    }

    fn resume(&mut self, tab: &mut Tab, entry: &Entry, other: &Tab) {
        // The marks that tabs leave for each other can be wrong, either way.
        let held = (other.saves.own_slot() == Some(&entry.save.slot)) != (self.dice.u8(..4) == 0);
        tab.saves.resume(&mut tab.studio, entry, held);
        let (id, moment) = (tab.studio.identity().id, self.stamped[&entry.save.stamp]);
        match tab.line_of(|record| record.scenes.contains(&id)) {
            Some(line) => {
                assert_eq!(line.moment, moment, "only the very same scene is taken for one in the history");
                line.scenes.push(id);
            }
            None => tab.lines.push(Line { scenes: vec![id], moment, owed: false }),
        }
    }

    fn fresh_tab(&mut self) -> Tab {
        let (scene, identity) = self.new_scene(Id::fresh());
        Tab::new(Studio::new(scene, Identity { worked: false, ..identity }))
    }

    fn start_writes(&mut self, tab: &mut Tab) {
        for write in tab.saves.writes(&tab.studio, self.counter.into(), &mut || self.next().to_string()) {
            let line = tab.line_of(|record| record.writing.as_ref() == Some(&write.entry.save)).unwrap();
            self.stamped.insert(write.entry.save.stamp.clone(), line.moment);
            tab.writing.push_back(write);
        }
    }

    /// Ends the tab's oldest write.
    fn end_write(&mut self, tab: &mut Tab, fails: bool) {
        let Some(write) = tab.writing.pop_front() else { return };
        let save = write.entry.save.clone();
        tab.saves.ended(&save, if fails { Ending::Failed } else { self.store.write(write) });
    }

    /// The writes that a closing page leaves behind are made or not, by chance.
    fn reload(&mut self, tab: &mut Tab, other: &Tab) {
        tab.saves.prepare_to_close();
        self.start_writes(tab);
        for write in std::mem::take(&mut tab.writing) {
            if self.dice.bool() {
                self.store.write(write);
            }
        }
        match starting(self.store.entries(), &tab.saves.last_slots()) {
            Some(entry) => {
                *tab = Tab::new(Studio::new(self.store.read(&entry.save.slot), Identity::new(&entry.title)));
                self.resume(tab, &entry, other);
            }
            None => *tab = self.fresh_tab(),
        }
    }

    /// What the Scenes dialog lists.
    fn listed(&self) -> Vec<Entry> {
        sift(self.store.entries(), &|_| false).0
    }

    /// Deletes what opening the Scenes dialog does, and chooses from the rest.
    fn choose(&mut self) -> Option<Entry> {
        let (listed, stale) = sift(self.store.entries(), &|_| false);
        stale.iter().for_each(|save| drop(self.store.0.remove(&save.slot)));
        self.dice.choice(listed)
    }

    fn delete(&mut self, save: &Save) {
        self.store.0.remove(&save.slot);
        let past = self.past_of(save);
        self.promised.retain(|moment| !past.contains(moment));
        self.deleted.extend(past);
    }

    /// The moment that a save holds, and all that it was made from.
    fn past_of(&self, save: &Save) -> Vec<usize> {
        std::iter::successors(Some(self.stamped[&save.stamp]), |&moment| self.moments[moment].parent).collect()
    }

    fn step(&mut self, tab: &mut Tab, other: &mut Tab) {
        match self.dice.u8(..40) {
            0..8 => self.edit(&mut tab.studio),
            8..13 => tab.studio.undo().unwrap(),
            13..15 => tab.studio.redo().unwrap(),
            15..17 => self.open_new(tab, Id::fresh()),
            17 => {
                // A slow import, and a scene that is asked for while it runs.
                let slow = Id::fresh();
                [Id::fresh(), slow].into_iter().for_each(|id| self.open_new(tab, id));
            }
            18..22 => {
                let Some(entry) = self.choose() else { return };
                tab.studio.open(self.store.read(&entry.save.slot), Identity::new(&entry.title));
                self.resume(tab, &entry, other);
            }
            22 => self.choose().iter().for_each(|entry| self.delete(&entry.save)),
            23..25 => self.reload(tab, other),
            25..32 => self.start_writes(tab),
            32..37 => self.end_write(tab, false),
            37..39 => self.end_write(tab, true),
            _ => {
                // The browser closes the database, and may clear it.
                for tab in [tab, other] {
                    (0..tab.writing.len()).for_each(|_| self.end_write(tab, true));
                }
                if self.dice.u8(..3) == 0 {
                    self.store.entries().iter().for_each(|entry| self.delete(&entry.save));
                }
            }
        }
    }

    /// What the page does after every event, and then the test's checks.
    fn check(&mut self, tab: &mut Tab) {
        self.note(&mut tab.lines, tab.studio.scene(), tab.studio.identity());
        tab.saves.follow(&mut tab.studio);
        for (slot, (entry, _)) in &self.store.0 {
            let moment = &self.moments[self.stamped[&entry.save.stamp]];
            assert!(self.store.read(slot).to_document() == moment.document, "a save is whole");
            assert_eq!(entry.title, self.moments[self.stamped[slot]].title, "a slot keeps to one scene");
        }
        let kept: Vec<_> = self.listed().iter().flat_map(|entry| self.past_of(&entry.save)).collect();
        assert!(self.promised.iter().all(|moment| kept.contains(moment)), "what was saved stays");
        for line in tab.lines.iter_mut().filter(|line| line.owed && tab.saves.state() == State::Saved) {
            line.owed = false;
            assert!(kept.contains(&line.moment) || self.deleted.contains(&line.moment), "what shows as saved is");
            self.promised.extend(Some(line.moment).filter(|moment| kept.contains(moment)));
        }
    }
}

#[test]
fn whatever_was_shown_as_saved_can_be_opened_again_whole() {
    for seed in 0..300 {
        println!("seed {seed}");
        let mut world = World::new(seed);
        let [mut tab, mut other] = [(); 2].map(|()| world.fresh_tab());
        for _ in 0..100 {
            if world.dice.u8(..4) == 0 {
                std::mem::swap(&mut tab, &mut other);
            }
            world.check(&mut tab);
            world.step(&mut tab, &mut other);
            world.check(&mut tab);
        }
        // Once storage works, a write under way, a conflict and a move are the most that it takes to catch up.
        for _ in 0..3 {
            world.start_writes(&mut tab);
            (0..tab.writing.len()).for_each(|_| world.end_write(&mut tab, false));
        }
        assert_eq!(tab.saves.state(), State::Saved);
        world.check(&mut tab);
    }
}

#[test]
fn of_unedited_scenes_from_one_source_only_the_newest_is_kept() {
    let entry = |slot: &str, source: &str, time: f64| {
        let save = Save { slot: slot.into(), stamp: slot.into() };
        Entry { save, source: source.into(), time, worked: true, ..Entry::default() }
    };
    let entries = [("a", "link", 1.0), ("b", "link", 2.0), ("c", "link", 3.0), ("d", "", 4.0), ("e", "", 5.0)];
    let (kept, _) = sift(entries.map(|(slot, source, time)| entry(slot, source, time)).into(), &|slot| slot == "b");
    assert_eq!(kept.iter().map(|entry| &*entry.save.slot).collect::<String>(), "edcb");
}

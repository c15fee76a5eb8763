//! What storage says of each saved scene, and which of them are worth keeping.

use crate::studio::{Identity, Item};
use manylights::Scene;

/// One save of one scene.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Save {
    pub slot: String,
    /// Random, and new with each write. A slot is named after its first.
    pub stamp: String,
}

#[derive(Clone, Debug, Default)]
pub struct Entry {
    pub save: Save,
    pub title: String,
    pub selection: String,
    /// Milliseconds since 1970.
    pub time: f64,
    /// False for a preset as it came, which is kept only while a tab shows it.
    pub worked: bool,
    /// The stamps of earlier saves of this scene in other slots.
    pub replaces: Vec<String>,
    /// These two are as in [`Identity`].
    pub source: String,
    pub thumbnail: String,
}

impl Entry {
    /// For the scene that is read from it. It is not yet marked as work: that is for [`Saves::resume`](super::Saves).
    pub fn identity(&self) -> Identity {
        Identity { source: self.source.clone(), thumbnail: self.thumbnail.clone(), ..Identity::new(&self.title) }
    }
}

/// Parts the entries into those to keep, the newest first, and those to delete.
pub fn sift(entries: Vec<Entry>, in_use: &dyn Fn(&str) -> bool) -> (Vec<Entry>, Vec<Save>) {
    let (mut kept, mut stale) = (Vec::<Entry>::new(), Vec::new());
    let replaced: Vec<_> = entries.iter().flat_map(|entry| entry.replaces.clone()).collect();
    for entry in &entries {
        let supersedes = |other: &Entry| other.worked && other.source == entry.source && other.time > entry.time;
        let is_copy = !entry.source.is_empty() && entries.iter().any(supersedes);
        let is_wanted = (entry.worked && !is_copy) || in_use(&entry.save.slot);
        if replaced.contains(&entry.save.stamp) || !is_wanted {
            stale.push(entry.save.clone());
        } else {
            kept.insert(kept.partition_point(|newer| newer.time > entry.time), entry.clone());
        }
    }
    (kept, stale)
}

/// What a page starts from: the first of the slots that it `last` had, or else the newest.
pub fn starting(entries: Vec<Entry>, last: &[&str]) -> Option<Entry> {
    let (entries, _) = sift(entries, &|_| true);
    let own = last.iter().find_map(|slot| entries.iter().find(|entry| entry.save.slot == *slot));
    own.or(entries.first()).cloned()
}

/// The selection in words that outlast its id, such as `light 3`.
pub fn selection_key(scene: &Scene, selected: Option<&Item>) -> String {
    match selected {
        Some(Item::Light(id)) => format!("light {}", scene.lights().index_of(id)),
        Some(Item::Object(id)) => format!("object {}", scene.objects().index_of(id)),
        Some(Item::Group(name)) => format!("group {name}"),
        None => String::new(),
    }
}

pub fn selected_by(key: &str, scene: &Scene) -> Option<Item> {
    match key.split_once(' ')? {
        ("light", index) => Some(Item::Light(*scene.lights().key_at(index.parse().ok()?)?)),
        ("object", index) => Some(Item::Object(*scene.objects().key_at(index.parse().ok()?)?)),
        (_, name) => scene.groups().get(name).map(|_| Item::Group(name.into())),
    }
}

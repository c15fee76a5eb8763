//! What is selected: any number of things, of which one leads.

use super::Studio;
use super::repeat::Plan;
use manylights::scene::{Group, Id};
use manylights::{Light, Object, Scene};
use std::rc::Rc;

/// Something that can be selected.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Item {
    Light(Id<Light>),
    Object(Id<Object>),
    Group(String),
}

impl Item {
    pub(super) fn is_in(&self, scene: &Scene) -> bool {
        match self {
            Self::Light(id) => scene.light(*id).is_ok(),
            Self::Object(id) => scene.object(*id).is_ok(),
            Self::Group(name) => scene.groups().get(name).is_some(),
        }
    }

    /// The name of the group that it is in.
    pub fn parent<'a>(&self, scene: &'a Scene) -> Option<&'a str> {
        match self {
            Self::Light(id) => scene.light(*id).ok()?.group.as_deref(),
            Self::Object(id) => scene.object(*id).ok()?.group.as_deref(),
            Self::Group(name) => scene.group(name).ok()?.group.as_deref(),
        }
    }
}

#[derive(Clone)]
pub struct Selection {
    /// Changes with what is selected, so that no one need compare the items. A group that is renamed keeps it.
    pub id: Id<Selection>,
    /// The one that has the handles, and whose values the panel shows.
    pub active: Option<Item>,
    /// In order, the active one among them. Every undo step shares it.
    pub items: Rc<Vec<Item>>,
    /// While the selected group is an array that is still being laid out.
    pub(super) plan: Option<Rc<Plan>>,
}

impl Selection {
    /// The first one leads.
    pub(super) fn of(mut items: Vec<Item>) -> Self {
        let active = items.first().cloned();
        items.sort_unstable();
        items.dedup();
        Self { id: Id::fresh(), active, items: items.into(), plan: None }
    }

    pub fn contains(&self, item: &Item) -> bool {
        self.items.binary_search(item).is_ok()
    }

    /// The selected lights, in scene order.
    pub fn lights(&self) -> impl Iterator<Item = Id<Light>> {
        self.items.iter().map_while(|item| if let Item::Light(id) = item { Some(*id) } else { None })
    }

    /// Those of the active one's sort, which are what the panel changes.
    pub fn peers(&self) -> &[Item] {
        let sort = |item: &Item| u8::from(!matches!(item, Item::Light(_))) + u8::from(matches!(item, Item::Group(_)));
        let Some(wanted) = self.active.as_ref().map(sort) else { return &[] };
        let before = |limit: u8| self.items.partition_point(|item| sort(item) < limit);
        &self.items[before(wanted)..before(wanted + 1)]
    }

    pub(super) fn without(&self, is_gone: &dyn Fn(&Item) -> bool) -> Self {
        Self::of(self.active.iter().chain(&*self.items).filter(|item| !is_gone(item)).cloned().collect())
    }
}

impl Studio {
    pub fn selection(&self) -> &Selection {
        &self.work.selection
    }

    pub fn active(&self) -> Option<&Item> {
        self.work.selection.active.as_ref()
    }

    pub fn select(&mut self, item: Option<Item>) {
        self.select_all(Vec::from_iter(item));
    }

    /// The first one leads.
    pub fn select_all(&mut self, items: Vec<Item>) {
        self.end_gesture();
        (self.work.selection, self.face) = (Selection::of(items), 0);
    }

    /// Adds to the selection. The first one leads.
    pub fn select_too(&mut self, mut items: Vec<Item>) {
        items.extend(self.active().into_iter().chain(&*self.work.selection.items).cloned());
        self.select_all(items);
    }

    /// Adds one thing to the selection, or takes it out.
    pub fn flip(&mut self, item: Item) {
        if self.work.selection.contains(&item) {
            self.end_gesture();
            self.work.selection = self.work.selection.without(&|other| *other == item);
        } else {
            self.select_too(vec![item]);
        }
    }

    /// Goes from the selected groups to the lights in them, however deep they lie.
    pub fn select_lights_within(&mut self) {
        let lights =
            self.work.scene.lights().iter().filter(|(_, light)| self.is_within_selection(light.group.as_deref()));
        let lights: Vec<_> = lights.map(|(&id, _)| Item::Light(id)).collect();
        if !lights.is_empty() {
            self.select_all(lights);
        }
    }

    pub(super) fn is_within_selection(&self, group: Option<&str>) -> bool {
        matches!(self.work.selection.items.last(), Some(Item::Group(_)))
            && self.work.scene.ancestors(group).any(|(name, _)| self.work.selection.contains(&Item::Group(name.into())))
    }

    /// The selection without what its groups carry along anyway.
    pub(super) fn roots(&self) -> Vec<Item> {
        let items = self.work.selection.items.iter();
        items.filter(|item| !self.is_within_selection(item.parent(&self.work.scene))).cloned().collect()
    }

    pub fn light(&self) -> Option<(Id<Light>, &Light)> {
        let Some(&Item::Light(id)) = self.active() else { return None };
        Some((id, self.work.scene.light(id).ok()?))
    }

    pub fn object(&self) -> Option<(Id<Object>, &Object)> {
        let Some(&Item::Object(id)) = self.active() else { return None };
        Some((id, self.work.scene.object(id).ok()?))
    }

    pub fn group(&self) -> Option<(&str, &Group)> {
        let Some(Item::Group(name)) = self.active() else { return None };
        Some((name, self.work.scene.groups().get(name)?))
    }

    /// The group that the active thing is in.
    pub fn parent(&self) -> Option<&str> {
        self.active()?.parent(&self.work.scene)
    }
}

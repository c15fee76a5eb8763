//! The rows of the list: a tree of groups with their lights and objects, or what a search finds.

use super::labels::{sort_of_light, sort_of_object};
use super::{Item, Studio};
use manylights::scene::Id;
use manylights::{Color, Scene};

/// Things searched in one frame. The rest of a vast scene waits for the next, so that typing stays quick.
const AT_ONCE: usize = 500;

/// What a row shows.
pub struct Row {
    pub label: String,
    /// Such as "Spot" or "Sphere".
    pub sort: &'static str,
    pub color: Option<Color>,
    /// Why it does not show, if it does not.
    pub off: Option<&'static str>,
    pub depth: usize,
    /// `None` for what has nothing to open.
    pub open: Option<bool>,
}

/// An item in a form that is quick to copy, since there may be a million. A group is its place among the scene's.
#[derive(Clone, Copy, PartialEq)]
enum Key {
    Light(u64),
    Object(u64),
    Group(usize),
}

#[derive(Clone, Copy)]
struct Node {
    key: Key,
    depth: u16,
}

#[derive(Default)]
struct Branch {
    name: String,
    /// Lights, then groups, then objects.
    members: Vec<Key>,
    holds_lights: bool,
    /// Unset until the user says. It is then open if it holds lights, so that models do not bury them.
    open: Option<bool>,
}

#[derive(Default)]
pub struct Listing {
    /// The scene's groups in their order, and then the top level.
    branches: Vec<Branch>,
    rows: Vec<Node>,
    query: String,
    /// What is in all the groups, once a search has needed it, and how many of those this search has looked at.
    everything: Vec<Node>,
    searched: usize,
    roster: Option<u64>,
}

impl Branch {
    fn is_open(&self) -> bool {
        self.open.unwrap_or(self.holds_lights)
    }
}

impl Listing {
    /// Catches up, or gets on with a search, and says whether there was anything to do.
    pub fn follow(&mut self, studio: &Studio, query: &str) -> bool {
        let query = query.trim().to_lowercase();
        let is_stale = self.roster.replace(studio.roster) != Some(studio.roster);
        if is_stale {
            self.gather(studio.scene());
            self.everything.clear();
        }
        if is_stale || query != self.query {
            self.query = query;
            self.unfold();
        } else if !self.is_searching() {
            return false;
        }
        let start = self.searched;
        self.searched = self.everything.len().min(start + AT_ONCE);
        for &node in &self.everything[start..self.searched] {
            let item = self.item_of(node.key);
            let sort = describe(studio.scene(), &item).map_or("", |(sort, ..)| sort);
            if (studio.label(&item) + "\n" + sort).to_lowercase().contains(&self.query) {
                self.rows.push(Node { depth: 0, ..node });
            }
        }
        true
    }

    /// Whether more rows may yet come.
    pub fn is_searching(&self) -> bool {
        self.searched < self.everything.len()
    }

    pub fn is_search(&self) -> bool {
        !self.query.is_empty()
    }

    fn branch_of(&self, group: Option<&str>) -> usize {
        let groups = &self.branches[..self.branches.len().saturating_sub(1)];
        group.and_then(|name| groups.binary_search_by(|branch| (*branch.name).cmp(name)).ok()).unwrap_or(groups.len())
    }

    fn gather(&mut self, scene: &Scene) {
        let open_before = |name: &str| self.branches.get(self.branch_of(Some(name))).and_then(|branch| branch.open);
        let branch = |name: &String| Branch { name: name.clone(), open: open_before(name), ..Branch::default() };
        self.branches = scene.groups().iter().map(|(name, _)| branch(name)).chain([Branch::default()]).collect();

        // Neighbours are mostly in one group, which spares the search for it.
        let mut last = (None, self.branch_of(None));
        let mut file = |listing: &mut Self, key: Key, group| {
            if last.0 != group {
                last = (group, listing.branch_of(group));
            }
            listing.branches[last.1].members.push(key);
        };
        scene.lights().iter().for_each(|(id, it)| file(self, Key::Light(id.number()), it.group.as_deref()));
        for (index, (name, _)) in scene.groups().iter().enumerate() {
            for (ancestor, _) in scene.ancestors(Some(&**name).filter(|_| !self.branches[index].members.is_empty())) {
                let ancestor = self.branch_of(Some(ancestor));
                self.branches[ancestor].holds_lights = true;
            }
        }
        scene.groups().values().enumerate().for_each(|(index, it)| file(self, Key::Group(index), it.group.as_deref()));
        scene.objects().iter().for_each(|(id, it)| file(self, Key::Object(id.number()), it.group.as_deref()));
    }

    /// Lists what is in the open groups. A search starts on what is in all of them.
    fn unfold(&mut self) {
        (self.rows, self.searched) = (Vec::new(), 0);
        if self.is_search() && !self.everything.is_empty() {
            return;
        }
        let mut nodes = Vec::with_capacity(self.branches.iter().map(|branch| branch.members.len()).sum());
        self.list(self.branches.len() - 1, 0, &mut nodes);
        (self.rows, self.everything) = if self.is_search() { (Vec::new(), nodes) } else { (nodes, Vec::new()) };
    }

    fn list(&self, branch: usize, depth: u16, nodes: &mut Vec<Node>) {
        for &key in &self.branches[branch].members {
            nodes.push(Node { key, depth });
            match key {
                Key::Group(inner) if self.is_search() || self.branches[inner].is_open() => {
                    self.list(inner, depth + 1, nodes)
                }
                _ => {}
            }
        }
    }

    /// Opens or closes a group. Anything else is left as it is.
    pub fn set_open(&mut self, item: &Item, open: bool) {
        if let Key::Group(branch) = self.key_of(item)
            && !self.is_search()
        {
            self.branches[branch].open = Some(open);
            self.unfold();
        }
    }

    /// Opens the groups that an item is in.
    pub fn reveal(&mut self, scene: &Scene, item: &Item) {
        for (name, _) in scene.ancestors(item.parent(scene)) {
            if !self.branches[self.branch_of(Some(name))].is_open() {
                self.set_open(&Item::Group(name.into()), true);
            }
        }
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn item(&self, place: usize) -> Option<Item> {
        Some(self.item_of(self.rows.get(place)?.key))
    }

    fn item_of(&self, key: Key) -> Item {
        match key {
            Key::Light(id) => Item::Light(Id::from_number(id)),
            Key::Object(id) => Item::Object(Id::from_number(id)),
            Key::Group(branch) => Item::Group(self.branches[branch].name.clone()),
        }
    }

    /// The rows from one place to another, in that order.
    pub fn items(&self, from: usize, to: usize) -> Vec<Item> {
        let place = |step: usize| if from <= to { from + step } else { from - step };
        (0..=from.abs_diff(to)).filter_map(|step| self.item(place(step))).collect()
    }

    fn key_of(&self, item: &Item) -> Key {
        match item {
            Item::Light(id) => Key::Light(id.number()),
            Item::Object(id) => Key::Object(id.number()),
            Item::Group(name) => Key::Group(self.branch_of(Some(name))),
        }
    }

    pub fn place_of(&self, item: &Item) -> Option<usize> {
        let key = self.key_of(item);
        self.rows.iter().position(|node| node.key == key)
    }

    pub fn holds_lights(&self, group: &str) -> bool {
        self.branches.get(self.branch_of(Some(group))).is_some_and(|branch| branch.holds_lights)
    }

    pub fn row(&self, studio: &Studio, place: usize) -> Option<Row> {
        let (scene, item, node) = (studio.scene(), self.item(place)?, self.rows[place]);
        let (sort, color, on) = describe(scene, &item)?;
        let open = match node.key {
            Key::Group(branch) if !self.is_search() => Some(self.branches[branch].is_open()),
            _ => None,
        };
        let off = (!on).then_some("Off").or((!scene.placement(item.parent(scene)).visible).then_some("Group off"));
        Some(Row { label: studio.label(&item), sort, color, off, depth: node.depth.into(), open })
    }
}

/// Its sort, its colour if it is a light, and whether it is on.
fn describe(scene: &Scene, item: &Item) -> Option<(&'static str, Option<Color>, bool)> {
    match item {
        Item::Group(name) => scene.group(name).map(|it| ("Group", None, it.visible)).ok(),
        Item::Light(id) => scene.light(*id).map(|it| (sort_of_light(it), Some(it.color), it.enabled)).ok(),
        Item::Object(id) => scene.object(*id).map(|it| (sort_of_object(it), None, it.visible)).ok(),
    }
}

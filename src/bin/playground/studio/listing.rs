//! The rows of the list: lights, groups and objects, narrowed by a search.

use super::show::MOVING;
use super::{Item, Studio};
use manylights::{Color, Scene, Shape};

/// What a row shows.
pub struct Row {
    pub label: String,
    /// Such as "Spot" or "Sphere".
    pub sort: &'static str,
    pub color: Option<Color>,
    /// Why it does not show, if it does not.
    pub off: Option<&'static str>,
}

#[derive(Default)]
pub struct Listing {
    /// Each with its number among its own sort, from 1.
    items: Vec<(Item, usize)>,
    /// All labels in lower case, as one text, which is much quicker to search. Made by the first search.
    labels: String,
    /// Where each item's label ends.
    ends: Vec<usize>,
    /// Places in `items`.
    found: Vec<usize>,
    query: String,
    roster: Option<u64>,
}

impl Listing {
    /// Catches up, and says whether there was anything to do.
    pub fn follow(&mut self, studio: &Studio, query: &str) -> bool {
        let query = query.trim().to_lowercase();
        if self.roster.replace(studio.roster) != Some(studio.roster) {
            self.gather(studio.scene());
        } else if query == self.query {
            return false;
        }
        self.query = query;
        self.found.clear();
        if self.query.is_empty() {
            self.found.extend(0..self.items.len());
        } else {
            self.search(studio.scene());
        }
        true
    }

    /// Models come first. Their thousands of inner groups would bury the lights, and follow them, as does the group of
    /// moving lights, which is seldom wanted.
    fn gather(&mut self, scene: &Scene) {
        let groups = |models: bool| {
            let groups = scene.groups().iter();
            let wanted = groups.filter(move |(name, group)| (group.group.is_none() && *name != MOVING) == models);
            wanted.map(|(name, _)| (Item::Group(name.clone()), 0))
        };
        self.items.clear();
        self.items.extend(groups(true));
        self.items.extend(scene.lights().iter().map(|(&id, _)| Item::Light(id)).zip(1..));
        self.items.extend(groups(false));
        self.items.extend(scene.objects().iter().map(|(&id, _)| Item::Object(id)).zip(1..));
        self.labels.clear();
        self.ends.clear();
    }

    fn search(&mut self, scene: &Scene) {
        for (item, number) in &self.items[self.ends.len()..] {
            if let Some(row) = row(scene, item, *number) {
                self.labels += &(row.label + "\n" + row.sort + "\n").to_lowercase();
            }
            self.ends.push(self.labels.len());
        }
        let mut index = 0;
        for (at, _) in self.labels.match_indices(&self.query) {
            index += self.ends[index..].iter().take_while(|&&end| end <= at).count();
            self.found.push(index);
        }
        self.found.dedup();
    }

    pub fn len(&self) -> usize {
        self.found.len()
    }

    pub fn item(&self, place: usize) -> Option<&Item> {
        Some(&self.items[*self.found.get(place)?].0)
    }

    pub fn row(&self, scene: &Scene, place: usize) -> Option<Row> {
        let (item, number) = &self.items[*self.found.get(place)?];
        let (row, is_hidden) = (row(scene, item, *number)?, !scene.placement(item.parent(scene)).visible);
        Some(Row { off: row.off.or(is_hidden.then_some("Group off")), ..row })
    }

    pub fn place_of(&self, item: &Item) -> Option<usize> {
        self.found.iter().position(|&index| self.items[index].0 == *item)
    }
}

fn row(scene: &Scene, item: &Item, number: usize) -> Option<Row> {
    let (name, sort, color, on) = match item {
        Item::Group(name) => (name, "Group", None, scene.group(name).ok()?.visible),
        Item::Light(id) => {
            let light = scene.light(*id).ok()?;
            (&light.name, ["Directional", "Point", "Spot"][light.kind as usize], Some(light.color), light.enabled)
        }
        Item::Object(id) => {
            let object = scene.object(*id).ok()?;
            let sort = match object.shape {
                Shape::Plane { .. } => "Plane",
                Shape::Box { .. } => "Box",
                Shape::Sphere { .. } => "Sphere",
                Shape::Cylinder { .. } => "Cylinder",
                Shape::Torus { .. } => "Torus",
                Shape::Mesh { .. } => "Mesh",
            };
            (&object.name, sort, None, object.visible)
        }
    };
    let label = if name.is_empty() { format!("{sort} {number}") } else { name.clone() };
    Some(Row { label, sort, color, off: (!on).then_some("Off") })
}

//! The rows of the list: lights, groups and objects, narrowed by a search.

use super::show::MOVING;
use super::{Item, Studio};
use manylights::scene::Id;
use manylights::{Color, Light, Scene, Shape};

/// What a row shows.
pub struct Row {
    pub label: String,
    /// Such as "Spot" or "Sphere".
    pub sort: &'static str,
    pub color: Option<Color>,
    /// `None` for what has no switch.
    pub on: Option<bool>,
}

#[derive(Default)]
pub struct Listing {
    /// Each with its number among its own sort, from 1.
    items: Vec<(Item, usize)>,
    /// The labels in lower case. Made by the first search.
    labels: Vec<String>,
    /// Places in `items`.
    found: Vec<usize>,
    query: String,
    version: Option<u64>,
    /// How many there were, and the last one.
    lights: (usize, Option<Id<Light>>),
}

impl Listing {
    /// Catches up, and says whether there was anything to do. A gesture costs nothing here unless it adds or
    /// removes lights.
    pub fn follow(&mut self, studio: &Studio, query: &str) -> bool {
        let (scene, query) = (studio.scene(), query.trim().to_lowercase());
        let lights = (scene.lights().len(), scene.lights().iter().next_back().map(|(&id, _)| id));
        let stale = self.version != Some(studio.version()) && (!studio.in_gesture() || lights != self.lights);
        if stale {
            let groups = || scene.groups().iter().map(|(name, _)| (Item::Group(name.clone()), 0));
            let moving = |(item, _): &(Item, usize)| matches!(item, Item::Group(name) if name == MOVING);
            self.items.clear();
            self.items.extend(groups().filter(|group| !moving(group)));
            self.items.extend(scene.lights().iter().map(|(&id, _)| Item::Light(id)).zip(1..));
            self.items.extend(groups().filter(moving));
            self.items.extend(scene.objects().iter().map(|(&id, _)| Item::Object(id)).zip(1..));
            self.labels.clear();
            (self.version, self.lights) = (Some(studio.version()), lights);
        } else if query == self.query {
            return false;
        }
        if !query.is_empty() && self.labels.is_empty() {
            let rows = self.items.iter().map(|(item, number)| row(scene, item, *number));
            self.labels =
                rows.map(|row| row.map_or(String::new(), |row| (row.label + "\n" + row.sort).to_lowercase())).collect();
        }
        self.found.clear();
        self.found
            .extend((0..self.items.len()).filter(|&index| query.is_empty() || self.labels[index].contains(&query)));
        self.query = query;
        true
    }

    pub fn len(&self) -> usize {
        self.found.len()
    }

    pub fn item(&self, place: usize) -> Option<&Item> {
        Some(&self.items[*self.found.get(place)?].0)
    }

    pub fn row(&self, scene: &Scene, place: usize) -> Option<Row> {
        let (item, number) = &self.items[*self.found.get(place)?];
        row(scene, item, *number)
    }

    pub fn place_of(&self, item: &Item) -> Option<usize> {
        self.found.iter().position(|&index| self.items[index].0 == *item)
    }
}

fn row(scene: &Scene, item: &Item, number: usize) -> Option<Row> {
    let (name, sort, color, on) = match item {
        Item::Group(name) => (name, "Group", None, None),
        Item::Light(id) => {
            let light = scene.light(*id).ok()?;
            (&light.name, ["Directional", "Point", "Spot"][light.kind as usize], Some(light.color), Some(light.enabled))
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
            (&object.name, sort, None, Some(object.visible))
        }
    };
    Some(Row { label: if name.is_empty() { format!("{sort} {number}") } else { name.clone() }, sort, color, on })
}

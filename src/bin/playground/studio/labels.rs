//! What things are called. One with no name has its sort and a number, which stays when others go.

use super::{Item, Studio};
use manylights::{Light, Object, Scene, Shape};

/// The ids of the lights and of the objects, in order, with those that have gone. A thing's number is its place here.
#[derive(Default)]
pub struct Numbers {
    lights: Vec<u64>,
    objects: Vec<u64>,
}

impl Numbers {
    pub(super) fn follow(&mut self, scene: &Scene) {
        merge(&mut self.lights, &mut scene.lights().iter().map(|(id, _)| id.number()));
        merge(&mut self.objects, &mut scene.objects().iter().map(|(id, _)| id.number()));
    }
}

fn merge(known: &mut Vec<u64>, present: &mut dyn Iterator<Item = u64>) {
    let before = std::mem::replace(known, Vec::with_capacity(known.len()));
    let mut rest = &before[..];
    for id in present {
        let (gone, after) = rest.split_at(rest.iter().take_while(|&&other| other < id).count());
        // A newcomer takes over the numbers that are free at the end.
        if !after.is_empty() {
            known.extend(gone);
        }
        known.push(id);
        rest = after.strip_prefix(&[id]).unwrap_or(after);
    }
    known.extend(rest);
}

pub fn sort_of_light(light: &Light) -> &'static str {
    ["Directional", "Point", "Spot"][light.kind as usize]
}

pub fn sort_of_object(object: &Object) -> &'static str {
    match object.shape {
        Shape::Plane { .. } => "Plane",
        Shape::Box { .. } => "Box",
        Shape::Sphere { .. } => "Sphere",
        Shape::Cylinder { .. } => "Cylinder",
        Shape::Torus { .. } => "Torus",
        Shape::Mesh { .. } => "Mesh",
    }
}

/// Such as "65,536 lights" or "1 light".
pub fn counted(count: usize, thing: &str) -> String {
    format!("{} {thing}{}", with_commas(count), if count == 1 { "" } else { "s" })
}

pub fn with_commas(count: usize) -> String {
    let mut digits = count.to_string();
    (1..digits.len()).rev().skip(2).step_by(3).for_each(|at| digits.insert(at, ','));
    digits
}

impl Studio {
    pub fn label(&self, item: &Item) -> String {
        let parts = match item {
            Item::Group(name) => return name.clone(),
            Item::Light(id) => {
                self.work.scene.light(*id).map(|it| (&it.name, sort_of_light(it), &self.numbers.lights, id.number()))
            }
            Item::Object(id) => {
                self.work.scene.object(*id).map(|it| (&it.name, sort_of_object(it), &self.numbers.objects, id.number()))
            }
        };
        match parts {
            Ok((name, ..)) if !name.is_empty() => name.clone(),
            Ok((_, sort, ids, id)) => format!("{sort} {}", ids.partition_point(|&other| other <= id)),
            Err(_) => String::new(),
        }
    }

    /// Such as "Key", or "Key and 2 more".
    pub fn selection_label(&self) -> String {
        let label = self.active().map(|item| self.label(item)).unwrap_or_default();
        and_more(label, self.work.selection.items.len())
    }
}

pub fn and_more(first: String, count: usize) -> String {
    if count > 1 { format!("{first} and {} more", with_commas(count - 1)) } else { first }
}

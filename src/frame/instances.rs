//! Lays parts out as instances, so that those of one batch lie side by side.

use super::stream::Stream;
use crate::blocks::Instance;
use crate::lighting::grid_for;
use crate::rank::Rank;
use crate::world::{Part, World};
use glam::Mat4;
use slotmap::Key;
use std::ops::Range;

impl From<&Part> for Instance {
    #[inline]
    fn from(part: &Part) -> Self {
        let rows = Mat4::from(part.world_from_mesh).transpose();
        Self {
            rows: [rows.x_axis.into(), rows.y_axis.into(), rows.z_axis.into()],
            tint: part.tint.0,
            grid: grid_for(&part.bounds) as f32,
        }
    }
}

/// Instances of one batch that one call can draw.
#[derive(Clone)]
pub(super) struct Run {
    pub batch: u32,
    pub instances: Range<usize>,
}

/// Appends the instances of the ranked parts, and gives a run for each stretch of one batch.
pub(super) fn append_runs(world: &World, parts: &[Rank], instances: &mut Stream<Instance>) -> Vec<Run> {
    let mut runs = Vec::<Run>::new();
    for part in parts.iter().map(|rank| &world.parts[rank.item as usize]) {
        match runs.last_mut() {
            Some(run) if run.batch == part.batch => run.instances.end += 1,
            _ => runs.push(Run { batch: part.batch, instances: instances.len()..instances.len() + 1 }),
        }
        instances.push(part.into());
    }
    runs
}

/// Parts that are drawn in the order of their ranks, whatever their batch.
#[derive(Default)]
pub(super) struct SortedInstances {
    /// Change these, and then call [`SortedInstances::lay_out`].
    pub parts: Vec<Rank>,
    pub stream: Stream<Instance>,
    pub runs: Vec<Run>,
}

impl SortedInstances {
    pub fn lay_out(&mut self, world: &World) {
        Rank::sort(&mut self.parts);
        self.stream.clear();
        self.runs = append_runs(world, &self.parts, &mut self.stream);
    }
}

/// The stretch of the instances that one batch has.
#[derive(Default)]
struct Shelf {
    /// In the order of their instances.
    parts: Vec<Rank>,
    start: usize,
    capacity: usize,
}

/// Where a part's instance lies.
#[derive(Clone, Copy)]
struct Place {
    batch: u32,
    on_shelf: u32,
}

/// The opaque parts in view: a stretch for each batch, with room at its end, so that one can come or go by itself.
///
/// ```text
/// | a a a a a a a a . | b | c c c |
/// ```
#[derive(Default)]
pub(super) struct OpaqueInstances {
    pub stream: Stream<Instance>,
    /// By batch.
    shelves: Vec<Shelf>,
    /// By part.
    places: Vec<Option<Place>>,
}

impl OpaqueInstances {
    /// Starts afresh: [`OpaqueInstances::gather`] each part, and then [`OpaqueInstances::lay_out`] them all.
    pub fn clear(&mut self) {
        self.shelves.iter_mut().for_each(|shelf| shelf.parts.clear());
        self.places.clear();
        self.stream.clear();
    }

    #[inline]
    pub fn gather(&mut self, batch: u32, part: Rank) {
        shelf_of(&mut self.shelves, batch).parts.push(part);
    }

    /// Each batch's parts go in the order of their ranks.
    pub fn lay_out(&mut self, world: &World) {
        self.places.resize(world.parts.capacity(), None);
        for (batch, shelf) in (0..).zip(&mut self.shelves) {
            Rank::sort(&mut shelf.parts);
            // A shelf keeps its size while that suits, even out of view. So those after it stay where they are, and
            // their vertex arrays need no new pointers as the camera moves.
            let count = shelf.parts.len();
            if !(count.max(1)..=2 * count + 1).contains(&shelf.capacity) {
                shelf.capacity = (count + count / 8).max(1);
            }
            shelf.start = self.stream.len();
            for (on_shelf, rank) in (0..).zip(&shelf.parts) {
                self.places[rank.item as usize] = Some(Place { batch, on_shelf });
                self.stream.push((&world.parts[rank.item as usize]).into());
            }
            self.stream.grow(shelf.capacity - count);
        }
    }

    /// Puts one part after the others of its batch.
    pub fn insert(&mut self, part: &Part, rank: Rank) {
        let shelf = shelf_of(&mut self.shelves, part.batch);
        let count = shelf.parts.len();
        if count == shelf.capacity {
            // A full shelf moves to the end, with twice the room.
            let old_start = std::mem::replace(&mut shelf.start, self.stream.len());
            (old_start..old_start + count).for_each(|index| self.stream.push(self.stream.items()[index]));
            self.stream.grow(count + 1);
            shelf.capacity = 2 * count + 1;
        }
        self.stream.set(shelf.start + count, part.into());
        shelf.parts.push(rank);
        self.places.resize(self.places.len().max(rank.item as usize + 1), None);
        self.places[rank.item as usize] = Some(Place { batch: part.batch, on_shelf: count as u32 });
    }

    /// Takes one part out, if it is here. The last of its batch fills the gap.
    pub fn remove(&mut self, part: u32) {
        let Some(place) = self.places.get_mut(part as usize).and_then(Option::take) else { return };
        let (shelf, gap) = (&mut self.shelves[place.batch as usize], place.on_shelf as usize);
        shelf.parts.swap_remove(gap);
        if let Some(last) = shelf.parts.get(gap) {
            self.stream.set(shelf.start + gap, self.stream.items()[shelf.start + shelf.parts.len()]);
            self.places[last.item as usize] = Some(place);
        }
    }

    /// One for each batch, from front to back. Among those at about one depth, each material's are side by side: a
    /// change of material costs a driver several times what a draw does.
    pub fn runs(&self, world: &World) -> impl Iterator<Item = Run> {
        let rank = |(batch, shelf): (usize, &Shelf)| {
            let material = world.batches.get(shelf.parts.first().map(|_| batch as u32)?).key.material;
            Some(shelf.parts[0].grouped(material.map_or(0, |handle| handle.data().as_ffi() as u16), batch))
        };
        let mut batches: Vec<_> = self.shelves.iter().enumerate().filter_map(rank).collect();
        Rank::sort(&mut batches);
        batches.into_iter().map(|rank| {
            let shelf = &self.shelves[rank.item as usize];
            Run { batch: rank.item, instances: shelf.start..shelf.start + shelf.parts.len() }
        })
    }
}

#[inline]
fn shelf_of(shelves: &mut Vec<Shelf>, batch: u32) -> &mut Shelf {
    if batch as usize >= shelves.len() {
        shelves.resize_with(batch as usize + 1, Shelf::default);
    }
    &mut shelves[batch as usize]
}

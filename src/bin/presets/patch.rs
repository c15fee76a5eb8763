//! A scene as the changes to a preset, so that a link to a large one is short.
//!
//! Its lines are the preset's name, the runs of its lights, those of its objects, which of its meshes and images are
//! kept, and last a document of all the rest. A run is three numbers: how many of the document's own things come next,
//! then the first and the count of the preset's.
//!
//! Links rely on a released preset never changing. A new version of one takes a new name.

use super::ALL;
use manylights::scene::Named;
use manylights::{Document, Error, Result, limits};

/// More things of one's own than this would not fit in a link anyway.
const MOST_OWN: usize = 2000;

/// From the preset that has the most in common with it. `None` if it comes from none.
pub fn write(document: &Document) -> Option<String> {
    let weight = |rest: &Document| rest.asset_bytes() + 100 * (rest.lights.len() + rest.objects.len());
    let patches = ALL.into_iter().filter_map(|(name, make)| {
        let (preset, mut rest) = (make(), document.clone());
        let (lights, objects) =
            (take_runs(&mut rest.lights, &preset.lights)?, take_runs(&mut rest.objects, &preset.objects)?);
        let kept = take_same(&mut rest.meshes, &preset.meshes) + &take_same(&mut rest.images, &preset.images);
        Some((format!("{name}\n{lights}\n{objects}\n{kept}\n"), rest))
    });
    let (head, rest) = patches.min_by_key(|(_, rest)| weight(rest))?;
    (weight(&rest) < weight(document)).then(|| head + &rest.to_json())
}

pub fn read(text: &str) -> Result<Document> {
    let [name, lights, objects, kept, json] = text.splitn(5, '\n').collect::<Vec<_>>()[..] else {
        return Err(damaged());
    };
    let (preset, mut document) = (super::make(name, &ALL)?, Document::from_json(json)?);
    document.lights = put_runs(&document.lights, &preset.lights, lights).ok_or_else(damaged)?;
    document.objects = put_runs(&document.objects, &preset.objects, objects).ok_or_else(damaged)?;
    let mut kept = kept.chars().map(|flag| flag == '1');
    document.meshes.extend(preset.meshes.into_iter().filter(|_| kept.next() == Some(true)));
    document.images.extend(preset.images.into_iter().filter(|_| kept.next() == Some(true)));
    Ok(document)
}

fn damaged() -> Error {
    Error::invalid("it is damaged or cut short")
}

fn take_runs<T: PartialEq>(things: &mut Vec<T>, preset: &[T]) -> Option<String> {
    let (mut runs, mut own, mut next) = (vec![[0; 3]], 0, 0);
    things.retain(|thing| {
        let found = preset[next..].iter().position(|other| other == thing).map(|at| next + at);
        match (found, runs.last_mut()) {
            (Some(at), Some([_, first, count])) if *count == 0 || at == next => {
                (*first, *count) = (at - *count, *count + 1);
            }
            (Some(at), _) => runs.push([0, at, 1]),
            (None, Some([before, _, 0])) => *before += 1,
            (None, _) => runs.push([1, 0, 0]),
        }
        next = if own > MOST_OWN { preset.len() } else { found.map_or(next, |at| at + 1) };
        own += usize::from(found.is_none());
        found.is_none()
    });
    (own <= MOST_OWN).then(|| runs.as_flattened().iter().map(|number| format!("{number} ")).collect())
}

fn put_runs<T: Clone>(mut own: &[T], preset: &[T], runs: &str) -> Option<Vec<T>> {
    let numbers: Vec<usize> = runs.split_terminator(' ').map(|number| number.parse().ok()).collect::<Option<_>>()?;
    let mut things = Vec::new();
    for &[before, first, count] in numbers.as_chunks().0 {
        things.extend_from_slice(own.split_off(..before)?);
        things.extend_from_slice(preset.get(first..)?.get(..count)?);
        if things.len() > limits::LIGHTS {
            return None;
        }
    }
    own.is_empty().then_some(things)
}

/// A 1 for each of the preset's that was there as it came, and a 0 for each other.
fn take_same<T: PartialEq>(things: &mut Named<T>, preset: &Named<T>) -> String {
    let mut take = |name, thing| things.get(name) == Some(thing) && things.remove(name).is_some();
    preset.iter().map(|(name, thing)| if take(name, thing) { '1' } else { '0' }).collect()
}

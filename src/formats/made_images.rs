//! Makes each image of an import once, however many materials and models use it and wherever its files lie.

use super::bytes::Bytes;
use super::recipe::Recipe;
use crate::scene::AlphaMode;
use crate::{Result, limits};
use std::collections::HashMap;
use std::hash::BuildHasher;

/// Its name in the scene, and the alpha mode that suits it. `None` if it was left out.
pub(super) type Made = Option<(String, AlphaMode)>;

#[derive(Default)]
pub(super) struct MadeImages {
    /// Every file so far. Holding them keeps their places from being taken by others.
    files: Vec<Bytes>,
    /// For each of them, the first that has the same bytes.
    by_place: HashMap<[usize; 3], usize>,
    /// The first file with each length, and with each length and hash.
    by_contents: HashMap<[usize; 3], usize>,
    /// By [`MadeImages::key`]: `None` until it is made.
    pub by_key: HashMap<String, Option<Made>>,
    pixels: u64,
}

impl MadeImages {
    /// The same for recipes that give the same image, unless their `label`s differ. It counts a new one's pixels, so
    /// asking for all keys first refuses too many before any is slowly made.
    pub fn key(&mut self, recipe: &Recipe, label: &str) -> Result<String> {
        let Recipe { method, file, colors } = recipe;
        let colors_number = colors.as_ref().map(|colors| self.number(colors)).transpose()?;
        let key = format!("{method:?} {} {colors_number:?} {label}", self.number(file)?);
        if !self.by_key.contains_key(&key) {
            self.pixels = self.pixels.saturating_add(recipe.pixel_count());
            limits::check_pixels(self.pixels)?;
            self.by_key.insert(key.clone(), None);
        }
        Ok(key)
    }

    /// The same for files with the same bytes.
    fn number(&mut self, file: &Bytes) -> Result<usize> {
        if let Some(&number) = self.by_place.get(&file.place()) {
            return Ok(number);
        }
        let own = self.files.len();
        self.files.push(file.clone());
        // Most files differ in length, and so need not be read.
        let mut number = *self.by_contents.entry([file.len(), 0, 0]).or_insert(own);
        if number != own {
            let bytes = file.read()?;
            if self.files[number].read()? != bytes {
                let hash = rustc_hash::FxBuildHasher.hash_one(&*bytes) as usize;
                let first = *self.by_contents.entry([file.len(), 1, hash]).or_insert(own);
                number = if first == own || self.files[first].read()? == bytes { first } else { own };
            }
        }
        self.by_place.insert(file.place(), number);
        Ok(number)
    }
}

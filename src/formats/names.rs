//! Numbers for names that repeat.

use crate::scene::free_name;
use std::collections::HashSet;

/// The names that one sort of thing has been given.
#[derive(Default)]
pub(super) struct Names(HashSet<String>);

impl Names {
    /// `wanted`, or else `wanted 2`, `wanted 3` and so on. No name stays no name.
    pub fn claim(&mut self, wanted: &str) -> String {
        let name = free_name(wanted, &|name| self.0.contains(name));
        self.0.extend((!name.is_empty()).then(|| name.clone()));
        name
    }
}

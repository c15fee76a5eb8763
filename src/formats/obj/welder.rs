//! Numbers the different things that meet at each position. A hash map would be several times slower.

/// A position with more than this many keys, such as a cone's tip, may number one of them twice.
const LONGEST_SEARCH: usize = 32;

pub struct Welder {
    /// For each position, its newest entry.
    newest: Vec<u32>,
    /// A position and the two numbers of its key.
    entries: Vec<[u32; 3]>,
    /// For each entry, the one before it at the same position.
    older: Vec<u32>,
}

impl Welder {
    pub fn new(positions: usize) -> Self {
        Self { newest: vec![u32::MAX; positions], entries: Vec::new(), older: Vec::new() }
    }

    /// All that were numbered, in order.
    pub fn entries(&self) -> &[[u32; 3]] {
        &self.entries
    }

    /// Takes no longer for a file with many positions.
    pub fn clear(&mut self) {
        self.entries.drain(..).for_each(|[position, ..]| self.newest[position as usize] = u32::MAX);
        self.older.clear();
    }

    #[inline(always)]
    pub fn number(&mut self, entry: [u32; 3]) -> u32 {
        let newest = &mut self.newest[entry[0] as usize];
        let mut at = *newest;
        for _ in 0..LONGEST_SEARCH {
            let Some(known) = self.entries.get(at as usize) else { break };
            if known[1] == entry[1] && known[2] == entry[2] {
                return at;
            }
            at = self.older[at as usize];
        }
        self.older.push(std::mem::replace(newest, self.entries.len() as u32));
        self.entries.push(entry);
        *newest
    }
}

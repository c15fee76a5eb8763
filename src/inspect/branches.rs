//! Notes what lies under an `#if`, so that no block or member is left out in silence.

use super::tokens::Token;

/// A macro that decides whether a block, a struct or a member is declared.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Switch {
    /// The macro's name.
    pub name: String,
    /// Whether it is defined, as anything but 0.
    pub on: bool,
}

/// Follows the braces, to tell a list of members from a function's body.
#[derive(Clone, Default)]
pub struct Place {
    depth: usize,
    pub in_members: bool,
    /// Whether `uniform` or `struct` has come since the last statement ended.
    declares: bool,
    in_brackets: bool,
}

impl Place {
    pub fn in_function(&self) -> bool {
        self.depth > 0 && !self.in_members
    }

    /// Goes past `tokens`, and returns the names of the blocks and structs in them, or of the members that they add.
    pub fn pass<'t>(&mut self, tokens: &'t [Token]) -> Vec<&'t str> {
        let (mut names, mut adds_members, mut last) = (Vec::new(), self.in_members, None);
        for token in tokens {
            match &*token.text {
                "uniform" | "struct" => self.declares = self.depth == 0,
                "{" => {
                    (self.in_members, self.depth) = (std::mem::take(&mut self.declares), self.depth + 1);
                    names.extend(last.filter(|_| self.in_members));
                }
                "}" => (self.in_members, adds_members, self.depth) = (false, false, self.depth.saturating_sub(1)),
                "[" | "(" => self.in_brackets = true,
                "]" | ")" => self.in_brackets = false,
                ";" | "," if !self.in_brackets => {
                    self.declares = false;
                    names.extend(last.take().filter(|_| adds_members));
                }
                name if token.is_name() && !self.in_brackets => last = Some(name),
                _ => {}
            }
        }
        names
    }
}

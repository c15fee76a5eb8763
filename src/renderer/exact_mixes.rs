//! Decides when a program for the exact mix of a few lights is worth compiling, and how many are kept.

use crate::shader::Mix;

/// How long the lights' types and number must have stayed the same, in milliseconds.
const SETTLING_TIME: f64 = 1000.0;
/// The mixes whose programs are kept.
const MOST_MIXES: usize = 4;

#[derive(Default)]
pub(super) struct ExactMixes {
    /// The last frame's, and the time of the first frame that had it.
    current: Option<(Mix, f64)>,
    /// Those that have programs, the latest last.
    kept: Vec<Mix>,
}

impl ExactMixes {
    /// Notes a frame's mix. Gives it back if it may have programs, with another that must then lose its own.
    pub fn note(&mut self, mix: Option<Mix>, now: f64) -> (Option<Mix>, Option<Mix>) {
        let since = self.current.filter(|&(current, _)| Some(current) == mix).map_or(now, |(_, since)| since);
        self.current = mix.map(|mix| (mix, since));
        let Some(mix) = mix.filter(|mix| self.kept.contains(mix) || now - since >= SETTLING_TIME) else {
            return (None, None);
        };
        self.kept.retain(|&kept| kept != mix);
        self.kept.push(mix);
        (Some(mix), (self.kept.len() > MOST_MIXES).then(|| self.kept.remove(0)))
    }
}

//! Decides when programs that are fitted to the scene's lights are worth compiling, and how many are kept.

use crate::shader::Tailoring;

/// How long the lights' types, number and features must have stayed the same, in milliseconds.
const SETTLING_TIME: f64 = 1000.0;
/// The tailorings whose programs are kept.
const MOST_KEPT: usize = 4;

#[derive(Default)]
pub(super) struct Tailorings {
    /// The last frame's, and the time of the first frame that had it.
    current: Option<(Tailoring, f64)>,
    /// Those that may have programs, the latest last.
    kept: Vec<Tailoring>,
}

impl Tailorings {
    /// Notes a frame's tailoring. Gives it back if it may have programs, with another that must then lose its own.
    pub fn note(&mut self, tailoring: Tailoring, now: f64) -> (Option<Tailoring>, Option<Tailoring>) {
        let since = self.current.filter(|&(current, _)| current == tailoring).map_or(now, |(_, since)| since);
        self.current = Some((tailoring, since));
        if !self.kept.contains(&tailoring) && now - since < SETTLING_TIME {
            return (None, None);
        }
        self.kept.retain(|&kept| kept != tailoring);
        self.kept.push(tailoring);
        (Some(tailoring), (self.kept.len() > MOST_KEPT).then(|| self.kept.remove(0)))
    }
}

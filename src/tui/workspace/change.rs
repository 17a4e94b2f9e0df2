//! What the last edit did to the answer.
//!
//! A rule passes through valid texts as it is typed, such as `never: wolf` and `never: wolf with goat`. Their answers are
//! replaced at once, so the comparison is with the last one that stood for a while.

use std::sync::Arc;
use std::time::Duration;

use super::Workspace;
use super::jobs::Job;
use super::solving::Outcome;
use crate::english::report::Version;
use crate::solver::{Solution, Verdict};

/// A longer pause in the typing ends an edit, and so does starting a new last line.
const END_OF_EDIT: Duration = Duration::from_secs(2);

#[derive(Default)]
pub struct Change {
    /// `9 crossings, was 7`
    pub summary: Option<String>,
    /// The first crossing of the old plan that is now forbidden.
    pub fault: Option<String>,
}

/// The answer from before the edit.
pub struct Baseline {
    version: Arc<Version>,
    text: Arc<str>,
}

fn version(outcome: &Outcome) -> Option<Version> {
    let Outcome::Puzzle(scenario, Solution { verdict: Ok(verdict), .. }) = outcome else { return None };
    let plan = if let Verdict::Solved { plan, .. } = verdict { Some(plan.clone()) } else { None };
    Some(Version { scenario: scenario.clone(), plan })
}

impl Workspace {
    /// Called when the text `old` has just been changed, or a parameter turned.
    pub(super) fn note_baseline(&mut self, old: &Arc<str>) {
        let new = self.editor.text();
        let is_only_blanks = new != old && new.trim_end() == old.trim_end();
        let solved = self.solver.solved.as_ref().filter(|solved| solved.text.trim_end() == old.trim_end());
        // The answer to a puzzle that was being played must not show later.
        if self.game.is_some() {
            self.solver.baseline = None;
        } else if let Some(solved) = solved {
            let goes_on =
                self.editor.is_typing() && !old.ends_with('\n') && self.now < solved.since + END_OF_EDIT;
            if !(is_only_blanks || goes_on) || self.solver.baseline.is_none() {
                self.solver.baseline = version(&solved.outcome)
                    .map(|version| Baseline { version: version.into(), text: old.clone() });
            }
        }
    }

    pub(super) fn compare(&mut self, outcome: &Outcome) -> Option<Job<Change>> {
        let (baseline, new) = (self.solver.baseline.as_ref()?, version(outcome)?);
        let (old, is_edited) = (baseline.version.clone(), baseline.text != *self.editor.text());
        // Each line of a puzzle that is first being typed in would be compared with a puzzle that nobody meant.
        if is_edited
            && self.document.base.is_empty()
            && self.editor.text().starts_with(baseline.text.trim_end())
        {
            return None;
        }
        Some(self.start(move |_| {
            let fault = is_edited.then(|| old.first_forbidden(&new.scenario)).flatten();
            Ok(Change { summary: new.since(&old), fault })
        }))
    }

    /// A game is told nothing, since this would give its plan away.
    pub fn change(&self) -> Option<&Change> {
        self.current().filter(|_| self.game.is_none())?.change.as_ref()?.result()
    }
}

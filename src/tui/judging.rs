//! Judging somebody's answer, on any thread, and putting the result into words.

use std::path::Path;

use crate::answer::judge::{Examiner, Judgement, Ruling};
use crate::answer::{self, MAX_PLAN_BYTES};
use crate::base::files;
use crate::base::words;
use crate::english::report::{Line, Report};
use crate::scenario::Scenario;
use crate::search::Budget;

/// Nobody reads further.
const MOST_LISTED: usize = 20_000;

#[derive(Debug)]
pub struct JudgedAnswer {
    pub judgement: Judgement,
    pub verdict: Report,
    /// Each crossing as it was read, legal or not.
    pub crossings: Vec<String>,
}

/// `text` is the scenario's own, whose lines a verdict cites. An error is a sentence for the user.
pub fn judge(scenario: &Scenario, text: &str, answer: &str, budget: &Budget) -> Result<JudgedAnswer, String> {
    if answer.len() > MAX_PLAN_BYTES {
        return Err(format!("The answer is over the limit of {} MiB.", MAX_PLAN_BYTES >> 20));
    }
    let judgement =
        Examiner::new(scenario, budget).judge(answer).map_err(|stop| format!("Stopped: {stop}"))?;
    let mut verdict = answer::report::verdict(scenario, text, &judgement);
    if let Ruling::Unreadable(why) = &judgement.ruling {
        verdict.extend(answer::line_in_doubt(answer, why).map(|line| Line::Text(words::capitalized(&line))));
        // JSON was more likely meant for the editor.
        if answer.contains("\":") {
            verdict.extend([Line::BLANK, Line::Note("To paste text into the puzzle, press e first.".into())]);
        }
    }
    let read = judgement.read(scenario).take(MOST_LISTED);
    let crossings = read.map(|read| answer::report::crossing_as_read(scenario, &read)).collect();
    Ok(JudgedAnswer { judgement, verdict, crossings })
}

/// Judges the file at `path`. If there is none, what was typed may itself be an answer on one line.
pub fn judge_typed(
    scenario: &Scenario,
    text: &str,
    typed: &str,
    path: &Path,
    budget: &Budget,
) -> Result<JudgedAnswer, String> {
    let why = match files::read_any_text(path, MAX_PLAN_BYTES) {
        Ok(answer) => return judge(scenario, text, &answer, budget),
        Err(why) => why,
    };
    let is_meant_as_path = path.exists() || typed.contains('/');
    if !is_meant_as_path
        && let Ok(judged) = judge(scenario, text, typed, budget)
        && !matches!(judged.judgement.ruling, Ruling::Unreadable(_))
    {
        return Ok(judged);
    }
    Err(format!("Cannot read {}: {why}", path.display()))
}

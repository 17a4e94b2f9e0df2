//! Somebody's answer: asking for it, judging it, and showing its verdict with its crossings as they were read.

use super::popups::prompt::{Prompt, Purpose};
use super::prelude::*;
use crate::answer::{self, Assessment, MAX_PLAN_BYTES, Outcome, Verifier};
use crate::base::{encoding, files};
use crate::english::report;
use crate::game::Position;
use crate::tui::panes::reader::Reader;
use crate::tui::view::scene::IllegalCrossing;
use crate::tui::workspace::document::typed_path;
use crate::tui::workspace::timeline::{Ending, FailedCrossing, Timeline};

const TITLE: &str = "Answer";
/// Nobody reads further.
const MOST_LISTED: usize = 20_000;

pub fn commands(_: &Context) -> Vec<Command> {
    vec![Command::new(&[], "Verify an answer, pasted or from a file", |cx| {
        if cx.need_scenario("Verify").is_some() {
            let label = "Answer (paste it, or name a file)";
            cx.open(Prompt::new(label, Purpose::Answer, &cx.library.path_of("plan.txt"), judge_typed));
        }
    })]
}

pub fn judge_pasted(answer: &str, cx: &mut Context) {
    let answer = encoding::with_plain_line_ends(answer);
    cx.examine(TITLE, move |scenario, text, budget| Ok(judge(scenario, text, &answer, budget)), show);
}

/// Judges a file. If there is none of that name, what was typed may itself be an answer on one line.
fn judge_typed(typed: &str, cx: &mut Context) {
    let (path, typed) = (typed_path(typed), typed.to_owned());
    let work = move |scenario: &Scenario, text: &str, budget: &Budget| {
        Ok(match files::read_any_text(&path, MAX_PLAN_BYTES) {
            Ok(answer) => judge(scenario, text, &answer, budget),
            Err(why) => {
                let is_meant_as_path = path.exists() || typed.contains('/');
                let judged =
                    (!is_meant_as_path).then(|| judge(scenario, text, &typed, budget).ok()).flatten();
                let judged = judged.filter(|pane| !matches!(pane.assessment.outcome, Outcome::Unreadable(_)));
                judged.ok_or_else(|| format!("Cannot read {}: {why}", path.display()))
            }
        })
    };
    cx.examine(TITLE, work, show);
}

struct AnswerPane {
    assessment: Assessment,
    verdict: Report,
    /// Each crossing as it was read, legal or not.
    rows: Vec<String>,
}

/// `text` is the scenario's own, whose lines a verdict cites. An error is a sentence for the user.
fn judge(scenario: &Scenario, text: &str, answer: &str, budget: &Budget) -> Result<AnswerPane, String> {
    if answer.len() > MAX_PLAN_BYTES {
        return Err(format!("The answer is over the limit of {} MiB.", MAX_PLAN_BYTES >> 20));
    }
    let assessment = Verifier::new(scenario).verify(answer, budget).map_err(report::stopped)?;
    let mut verdict = answer::report::verdict(scenario, text, &assessment);
    // JSON was more likely meant for the editor.
    if matches!(assessment.outcome, Outcome::Unreadable(_)) && answer.contains("\":") {
        verdict.extend([Line::BLANK, Line::Note("To paste text into the puzzle, press e first.".into())]);
    }
    let read = assessment.read(scenario).take(MOST_LISTED);
    let rows = read.map(|read| answer::report::crossing_as_read(scenario, &read)).collect();
    Ok(AnswerPane { assessment, verdict, rows })
}

/// The river lands on the crossing that fails, or else on the last.
fn show(judged: Result<AnswerPane, String>, cx: &mut Context) {
    let pane = match judged {
        Ok(pane) => pane,
        Err(why) => return cx.replace(Reader::new(TITLE, vec![Line::Text(why)])),
    };
    let (Some(scenario), assessment) = (cx.scenario().cloned(), &pane.assessment) else { return };
    cx.game = None;
    if cx.focus == Place::Side {
        cx.focus = Place::River;
    }
    // The solver's plan refutes a claim that there is none, but would pass for the reading of an unreadable text.
    if assessment.outcome.is_claim() {
        cx.show_solution();
    } else {
        let mut timeline = Timeline::plan(&scenario, assessment.plan.clone(), "the answer");
        if let (Timeline::Plan { ending, .. }, Some(failure)) =
            (&mut timeline, failure(&scenario, assessment))
        {
            *ending = Ending::Failed(failure.into());
        }
        cx.hold(timeline, usize::MAX);
    }
    cx.replace(pane);
}

fn failure(scenario: &Scenario, assessment: &Assessment) -> Option<FailedCrossing> {
    let fault = assessment.failing_step().and(assessment.outcome.fault())?.clone();
    let position = Position::after(&scenario.game, &assessment.plan.steps);
    let refused = assessment.refused.as_ref();
    let illegal = refused.and_then(|refused| {
        IllegalCrossing::of(scenario, &position, refused.crossing.clone(), refused.refusal)
    });
    let crossing = refused.map(|refused| refused.crossing.clone());
    Some(FailedCrossing { fault, position, crossing, illegal, answer_length: assessment.length() })
}

impl Pane for AnswerPane {
    fn extent(&self, room: Rect, _: &Context) -> Extent {
        Extent::Columns(share(room.width, 45).min(70))
    }

    /// Its list follows the river, and would point at another plan's crossings as its own.
    fn handle(&mut self, event: Event, cx: &mut Context) {
        match event {
            Event::Update if !cx.river.is_held && !self.assessment.outcome.is_claim() => cx.close(),
            Event::Click(Target::Item(step), ..) => cx.river.jump(step),
            Event::Scroll(direction, amount) => {
                let step = direction.by(amount.lines(cx.layout.side), cx.river.playback.step, usize::MAX);
                cx.river.jump(step);
            }
            _ => {}
        }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, cx: &Context) {
        let (shown, length) = (cx.river.playback.step, self.assessment.length());
        let note = if length > 0 { format!("read as {}", count(length, "crossing")) } else { String::new() };
        let inside = padded(canvas.frame(area, TITLE, (Tone::Faint, &note)));
        let mut lines = report_lines(&self.verdict, inside.width);
        // The heading takes the verdict's colour.
        for (tone, _) in lines.iter_mut().flatten().filter(|(tone, _)| *tone == Tone::Strong) {
            *tone = match self.assessment.outcome {
                Outcome::Valid | Outcome::TrueClaim => Tone::Good,
                Outcome::Unreadable(_) => Tone::Caution,
                _ => Tone::Bad,
            };
        }
        let most = if self.rows.is_empty() { inside.height } else { inside.height * 2 / 3 };
        let (top, below) = cut_top(inside, (lines.len().min(99) as u16 + 1).min(most));
        canvas.lines(top, &lines);

        let digits = self.rows.len().max(1).ilog10() as usize + 1;
        let entry = |index: usize| {
            let (mark, mark_tone, tone) = match index.cmp(&self.assessment.plan.steps.len()) {
                std::cmp::Ordering::Less => ("✓", Tone::Good, Tone::Plain),
                std::cmp::Ordering::Equal => ("✗", Tone::Bad, Tone::Bad),
                std::cmp::Ordering::Greater => (" ", Tone::Faint, Tone::Faint),
            };
            let lead =
                vec![(Tone::Faint, format!("{:>digits$} ", index + 1)), (mark_tone, format!("{mark} "))];
            Entry::of(
                list::hanging(lead, (tone, &self.rows[index]), below.width, index + 1 == shown),
                Target::Item(index + 1),
            )
        };
        list::draw(canvas, below.rows(), self.rows.len(), shown.checked_sub(1), entry);
    }
}

//! The marks as a table, as JSON, as JSON Lines and as CSV.

use std::collections::HashSet;

use itertools::{Itertools, chain};
use serde_json::{Value, json};

use super::rows::{Fields, Id};
use crate::answer::Code;
use crate::answer::marking::{Mark, Scores, Totals, Verdict};
use crate::base::words::{self, count, grouped, shortened};
use crate::cli::output::{Output, csv_line};
use crate::english::report::{Align, Line, table};

pub struct Marked {
    pub id: Id,
    /// The index of its puzzle.
    pub puzzle: Option<usize>,
    pub mark: Mark,
    pub fields: Fields,
}

impl Marked {
    /// What it takes to hold and to print.
    pub fn bytes(&self) -> usize {
        let reason = self.mark.reason.as_ref().map_or(0, String::len);
        2 * (size_of::<Self>() + self.id.as_str().len() + reason + self.fields.bytes())
    }

    pub fn json(&self) -> Value {
        let Self { id, mark, fields, .. } = self;
        let mut row = json!({
            "id": id,
            "verdict": mark.verdict.map(Verdict::name),
            "code": mark.code,
            "step": mark.step,
            "reason": mark.reason,
            "score": mark.score,
        });
        if !fields.0.is_empty() {
            row["fields"] = fields.0.iter().cloned().collect();
        }
        row
    }
}

/// The headings of the answers' other columns, in the order in which they come.
fn other_headings(rows: &[Marked]) -> Vec<&str> {
    let mut seen = HashSet::new();
    let headings = rows.iter().flat_map(|row| &row.fields.0).map(|(heading, _)| heading.as_str());
    headings.filter(|&heading| seen.insert(heading)).collect()
}

pub fn write_json(output: &mut Output, rows: &[Marked], totals: &Totals) {
    let scores = |scores: Scores| json!({"answers": scores.answers, "mean_score": scores.mean()});
    output.list("rows", rows.iter().map(Marked::json));
    output.fields(json!({
        "summary": Verdict::ALL.into_iter().map(|verdict| (verdict.name(), totals.with(verdict))).collect::<Value>(),
        "mean_score": totals.all.mean(),
        "by_solvable": {"true": scores(totals.solvable), "false": scores(totals.unsolvable)},
        "puzzles": totals.puzzles,
        "unanswered": totals.puzzles - totals.answered,
    }));
}

pub fn as_csv(rows: &[Marked]) -> String {
    const HEADINGS: [&str; 6] = ["id", "verdict", "code", "step", "reason", "score"];
    let others = other_headings(rows);
    let cells = |Marked { id, mark, fields, .. }: &Marked| -> Vec<String> {
        let own = [
            words::inert_cell(id.as_str()),
            mark.verdict.map_or("", Verdict::name).into(),
            mark.code.map_or("", Code::name).into(),
            mark.step.map(|step| step.to_string()).unwrap_or_default(),
            words::inert_cell(mark.reason.as_deref().unwrap_or_default()),
            mark.score.map(|score| ((score * 1e6).round() / 1e6).to_string()).unwrap_or_default(),
        ];
        own.into_iter().chain(others.iter().map(|heading| words::inert_cell(&fields.text(heading)))).collect()
    };
    // A "score" that was handed in must not be taken for the mark.
    let other = |&heading: &&str| {
        let is_taken = HEADINGS.iter().any(|own| own.eq_ignore_ascii_case(heading));
        words::inert_cell(&if is_taken { format!("fields.{heading}") } else { heading.into() })
    };
    let headings = HEADINGS.map(String::from).into_iter().chain(others.iter().map(other)).collect();
    let text: String = [headings].into_iter().chain(rows.iter().map(cells)).map(csv_line).collect();
    // Without a byte-order mark, Excel takes a file to be in an older encoding.
    if text.is_ascii() { text } else { format!("\u{feff}{text}") }
}

/// A row for each answer, with its other columns, and then the totals.
pub fn as_table<'a>(rows: &'a [Marked], totals: &Totals) -> impl Iterator<Item = Line> + use<'a> {
    let others = other_headings(rows);
    let short = |text: &str| shortened(&text.split_whitespace().join(" "), 30).into_owned();
    let headings: Vec<String> =
        [&["id"], &others[..], &["verdict", "score", "reason"]].concat().into_iter().map(short).collect();
    let score = others.len() + 2;
    let align = move |column| if column == score { Align::Right } else { Align::Left };
    let cells = move |Marked { id, mark, fields, .. }: &Marked| -> Vec<String> {
        let step = mark.step.map(|step| format!("crossing {step}: ")).unwrap_or_default();
        let own = [
            mark.verdict.map_or("unsettled", Verdict::name).into(),
            mark.score.map(|score| format!("{score:.2}")).unwrap_or_default(),
            step + mark.reason.as_deref().unwrap_or_default(),
        ];
        chain!(
            [shortened(id.as_str(), 60).into()],
            others.iter().map(|heading| short(&fields.text(heading))),
            own
        )
        .collect()
    };
    let mean = |scores: Scores, which: &str| {
        let answers = count(scores.answers, "answer");
        Some(Line::Text(format!("{which} puzzles: {answers}, with a mean score of {:.3}.", scores.mean()?)))
    };
    let apart = mean(totals.solvable, "Solvable").zip(mean(totals.unsolvable, "Unsolvable"));
    let advice = Line::Note("An unreadable answer scores 0, but it may be right.".into());
    let summary = chain!(
        [Line::BLANK],
        (totals.with(Verdict::Unreadable) > 0).then_some(advice),
        apart.into_iter().flat_map(<[Line; 2]>::from),
        [Line::Heading(summary(totals))]
    );
    table(chain!([headings], rows.iter().map(cells)), align).chain(summary)
}

/// `3 answers to 2 of 20 puzzles: 1 optimal, 0 valid, 2 rejected, 0 unreadable. The mean score is 0.333.`
fn summary(totals: &Totals) -> String {
    let mut text = count(totals.all.answers, "answer");
    if totals.answered < totals.puzzles {
        text += &format!(" to {} of {}", grouped(totals.answered), count(totals.puzzles, "puzzle"));
    }
    let mut counts: Vec<String> =
        Verdict::ALL.map(|verdict| format!("{} {}", grouped(totals.with(verdict)), verdict.name())).into();
    counts.extend((totals.unsettled() > 0).then(|| format!("{} unsettled", grouped(totals.unsettled()))));
    text += &format!(": {}.", counts.join(", "));
    match (totals.all.mean(), totals.all.unscored()) {
        (None, _) => text,
        (Some(mean), 0) => format!("{text} The mean score is {mean:.3}."),
        (Some(mean), left_out) => {
            format!("{text} The mean score is {mean:.3}, leaving out {} with no score.", grouped(left_out))
        }
    }
}

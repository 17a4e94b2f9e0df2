//! Somebody's answer: its verdict, and its crossings as they were read.

use ratatui::layout::Rect;

use crate::answer::judge::{Judgement, Ruling};
use crate::base::words::count;
use crate::english::report::Report;
use crate::tui::panes::report::report_lines;
use crate::tui::target::Target;
use crate::tui::view::area::{cut_top, padded, without_left};
use crate::tui::view::canvas::Canvas;
use crate::tui::view::list::{ListRow, rows_around};
use crate::tui::view::theme::Tone;

#[derive(Debug)]
pub struct AnswerPane {
    verdict: Report,
    tone: Tone,
    rows: Vec<String>,
    /// How many of the rows are legal.
    legal: usize,
    length: usize,
}

impl AnswerPane {
    /// `rows` are the crossings as they were read.
    pub fn new(judgement: &Judgement, verdict: Report, rows: Vec<String>) -> Self {
        Self {
            verdict,
            tone: match judgement.ruling {
                Ruling::Valid | Ruling::TrueClaim => Tone::Good,
                Ruling::Unreadable(_) => Tone::Caution,
                _ => Tone::Bad,
            },
            rows,
            legal: judgement.plan.steps.len(),
            length: judgement.length(),
        }
    }

    /// `shown` is the number of the crossing that the river shows.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, shown: usize, is_focused: bool) {
        let note = if self.length > 0 {
            format!("read as {}", count(self.length, "crossing"))
        } else {
            String::new()
        };
        let inside = padded(canvas.frame(area, is_focused, "Answer", (Tone::Faint, &note)));
        let mut lines = report_lines(&self.verdict, inside.width);
        // The heading takes the verdict's colour.
        for (tone, _) in lines.iter_mut().flatten() {
            if *tone == Tone::Strong {
                *tone = self.tone;
            }
        }
        let most = if self.rows.is_empty() { inside.height } else { inside.height * 2 / 3 };
        let (top, list) = cut_top(inside, (lines.len().min(99) as u16 + 1).min(most));
        canvas.lines(top, &lines);

        let digits = self.rows.len().max(1).ilog10() as usize + 1;
        // The pointer, the number and the mark, with a blank after each of the last two.
        let lead = digits as u16 + 4;
        let rows = rows_around(
            shown.saturating_sub(1),
            self.rows.len(),
            list.width.saturating_sub(lead),
            list.height.into(),
            |index| self.rows[index].clone(),
        );
        for (row, ListRow { item: index, text, is_first, .. }) in list.rows().zip(rows) {
            let (mark, mark_tone, tone) = match index.cmp(&self.legal) {
                std::cmp::Ordering::Less => ("✓", Tone::Good, Tone::Plain),
                std::cmp::Ordering::Equal => ("✗", Tone::Bad, Tone::Bad),
                std::cmp::Ordering::Greater => (" ", Tone::Faint, Tone::Faint),
            };
            if is_first {
                let pointer = if index + 1 == shown { "▸" } else { " " };
                let number = format!("{pointer}{:>digits$} ", index + 1);
                canvas.spans(row, &[(Tone::Faint, number), (mark_tone, mark.into())]);
            }
            canvas.text(without_left(row, lead), tone, &text);
            if index + 1 == shown {
                canvas.restyle(row, Tone::Chosen);
            }
            canvas.hit(row, Target::Step(index + 1));
        }
    }
}

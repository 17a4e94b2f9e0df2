//! The list of steps under the picture, in as many columns as it takes to show them all.

use super::prelude::*;
use crate::english::captions;
use crate::game::Step;
use crate::insight::options::Surprise;
use crate::tui::workspace::timeline::Timeline;

/// No screen holds more, so the widths of a longer list are not measured.
const MOST_MEASURED: usize = 300;
/// Room that is always kept for a mark, so that the columns do not move when the marks arrive.
const MARKS: u16 = 2;

#[derive(Clone, Copy)]
pub enum StepList<'a> {
    /// With what is surprising about each crossing, once that is known.
    Timeline(&'a Timeline, &'a [Option<Surprise>]),
    Game(&'a Scenario, &'a [Step]),
}

impl StepList<'_> {
    /// With the start.
    fn count(self) -> usize {
        match self {
            Self::Timeline(timeline, _) => timeline.last_step() + 1,
            Self::Game(_, made) => made.len() + 1,
        }
    }

    fn number(self, step: usize) -> String {
        match self {
            // Nearest positions have no order, and a number before one would read as part of its text.
            Self::Timeline(Timeline::Nearest { .. }, _) => " ".into(),
            _ => format!(" {step:>digits$} ", digits = (self.count() - 1).max(1).ilog10() as usize + 1),
        }
    }

    fn text(self, step: usize) -> String {
        match (self, step.checked_sub(1)) {
            (Self::Timeline(Timeline::Nearest { scenario, positions, .. }, _), _) => {
                captions::still_away(scenario, &positions[step])
            }
            (_, None) => "start".into(),
            (Self::Game(scenario, made), Some(index)) => captions::row(scenario, &made[index].crossing),
            (Self::Timeline(timeline @ Timeline::Plan { scenario, plan, .. }, _), Some(index)) => {
                match (
                    plan.steps.get(index),
                    timeline.failure().and_then(|failure| failure.crossing.as_ref()),
                ) {
                    (Some(step), _) => captions::row(scenario, &step.crossing),
                    (None, Some(failed)) => format!("{}  ✗", captions::row(scenario, failed)),
                    (None, None) => "✗".into(),
                }
            }
            (Self::Timeline(Timeline::Run { run, .. }, _), Some(index)) if run.steps[index].is_empty() => {
                "idle".into()
            }
            (Self::Timeline(Timeline::Run { model, run, .. }, _), Some(index)) => {
                model.labels(&run.steps[index])
            }
        }
    }

    fn lines(self, step: usize, room: u16, shown: usize) -> Vec<Spans> {
        let tone = if step < shown { Tone::Faint } else { Tone::Plain };
        let mut lines = list::hanging(
            vec![(Tone::Faint, self.number(step))],
            (tone, &self.text(step)),
            room,
            step == shown,
        );
        if let (Self::Timeline(_, surprises), Some(index), Some(last)) =
            (self, step.checked_sub(1), lines.last_mut())
            && surprises.get(index).is_some_and(Option::is_some)
        {
            last.push((Tone::Caution, " ↩".into()));
        }
        lines
    }

    /// The columns before a step's text: its pointer and its number.
    fn lead(self) -> u16 {
        1 + width(&self.number(0))
    }

    /// The width of the longest step's text.
    fn widest(self) -> u16 {
        if self.count() > MOST_MEASURED {
            return u16::MAX;
        }
        (0..self.count()).map(|step| width(&self.text(step))).max().unwrap_or(0)
    }

    /// How many columns fit side by side, with one blank between two.
    fn most_columns(self, room: u16, widest: u16) -> usize {
        usize::from(room.saturating_add(1) / widest.saturating_add(self.lead() + MARKS + 1)).max(1)
    }

    /// The rows that show every step in as few columns as will do, if `most` rows are enough.
    pub fn rows_for_all(self, room: u16, most: u16) -> Option<u16> {
        let widest = self.widest();
        let rows = if widest > room.saturating_sub(self.lead()) && self.count() <= most.into() {
            (0..self.count()).map(|step| self.lines(step, room, usize::MAX).len()).sum()
        } else {
            self.count()
        };
        let in_columns = (1..=self.most_columns(room, widest)).map(|columns| rows.div_ceil(columns));
        in_columns.filter_map(|rows| u16::try_from(rows).ok()).find(|&rows| rows <= most)
    }

    pub fn draw(self, canvas: &mut Canvas, area: Rect, shown: usize) {
        if area.is_empty() {
            return;
        }
        let height = usize::from(area.height);
        let columns = self.count().div_ceil(height).min(self.most_columns(area.width, self.widest()));
        let each = area.width.saturating_add(1) / columns as u16;
        let cells = (0..columns as u16)
            .flat_map(|column| left_columns(without_left(area, column * each), each - 1).rows());
        let entry = |step| Entry::of(self.lines(step, each - 1, shown), Target::Item(step));
        let more = list::draw(canvas, cells, self.count(), Some(shown), entry);
        if more > 0 {
            canvas.footnote(area, &format!("{} more →", grouped(more)));
        }
    }
}

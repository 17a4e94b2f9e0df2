//! The list of steps under the picture, in as many columns as it takes to show them all.

use ratatui::layout::Rect;

use crate::english::report;
use crate::game::{Crossing, Step};
use crate::insight::options::Remarks;
use crate::scenario::Scenario;
use crate::tui::target::Target;
use crate::tui::timeline::Timeline;
use crate::tui::view::area::{left_columns, without_left};
use crate::tui::view::canvas::Canvas;
use crate::tui::view::list::{self, ListRow};
use crate::tui::view::text::width;
use crate::tui::view::theme::Tone;

/// No screen holds more, so the widths of a longer list are not measured.
const MOST_MEASURED: usize = 300;
/// Room that is always kept for a mark, so that the columns do not move when the marks arrive.
const MARKS: u16 = 8;

#[derive(Clone, Copy)]
pub enum StepList<'a> {
    Timeline(&'a Timeline, Annotations<'a>),
    Game(&'a Scenario, &'a [Step]),
}

/// What is known of a timeline besides its steps.
#[derive(Clone, Copy)]
pub enum Annotations<'a> {
    /// One for each crossing, or none.
    Remarks(&'a [Remarks]),
    /// One more crossing follows and fails. It is `None` if it could not even be made out.
    Failure(Option<&'a Crossing>),
}

fn crossing_text(scenario: &Scenario, crossing: &Crossing) -> String {
    let leg = crossing.leg;
    let to = (scenario.places.len() > 2).then(|| scenario.places[leg.to].as_str());
    let way: Vec<&str> = scenario.vessels[leg.raft].own_name.as_deref().into_iter().chain(to).collect();
    let way = if way.is_empty() { String::new() } else { format!("{}: ", way.join(" to ")) };
    let staying =
        report::staying(scenario, crossing).map(|staying| format!("; {staying}")).unwrap_or_default();
    format!(
        "{} {way}{}{staying}",
        if leg.to > leg.from { "▶" } else { "◀" },
        report::crew(scenario, &crossing.crew)
    )
}

fn step_text(timeline: &Timeline, step: usize) -> String {
    match (timeline, step.checked_sub(1)) {
        (Timeline::Nearest { scenario, positions }, _) => {
            let away: Vec<_> = positions[step].away(&scenario.game).collect();
            if away.is_empty() {
                match positions[step].rafts_away(&scenario.game).next() {
                    Some(raft) => format!("only the {} is away", scenario.vessels[raft].name()),
                    None => "the end condition is not met".into(),
                }
            } else {
                format!("{} away: {}", away.len(), report::crew(scenario, &away))
            }
        }
        (_, None) => "start".into(),
        (Timeline::Plan { scenario, plan, .. }, Some(index)) => {
            crossing_text(scenario, &plan.steps[index].crossing)
        }
        (Timeline::Run { run, .. }, Some(index)) if run.steps[index].is_empty() => "idle".into(),
        (Timeline::Run { model, run, .. }, Some(index)) => model.labels(&run.steps[index]),
    }
}

impl StepList<'_> {
    /// With the start.
    fn count(self) -> usize {
        match self {
            Self::Timeline(timeline, Annotations::Failure(_)) => timeline.last_step() + 2,
            Self::Timeline(timeline, Annotations::Remarks(_)) => timeline.last_step() + 1,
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
        match self {
            Self::Timeline(Timeline::Plan { scenario, plan, .. }, Annotations::Failure(failed))
                if step > plan.steps.len() =>
            {
                failed.map_or("✗".into(), |crossing| format!("{}  ✗", crossing_text(scenario, crossing)))
            }
            Self::Timeline(timeline, _) => step_text(timeline, step),
            Self::Game(scenario, made) => {
                made[..step].last().map_or("start".into(), |last| crossing_text(scenario, &last.crossing))
            }
        }
    }

    /// Those that fit whole.
    fn marks(self, step: usize, room: u16) -> &'static str {
        let Self::Timeline(_, Annotations::Remarks(remarks)) = self else { return "" };
        let Some(remarks) = step.checked_sub(1).and_then(|index| remarks.get(index)) else { return "" };
        let longest_first: &[&str] = match (&remarks.surprise, remarks.is_forced) {
            (Some(_), true) => &["  ↩  forced", "  ↩"],
            (Some(_), false) => &["  ↩"],
            (None, true) => &["  forced"],
            (None, false) => &[],
        };
        longest_first.iter().copied().find(|marks| width(marks) <= room).unwrap_or("")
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
        let text_room = room.saturating_sub(self.lead());
        let rows = if widest > text_room && self.count() <= most.into() {
            (0..self.count()).map(|step| list::height(&self.text(step), text_room)).sum()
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
        let lead = self.lead();
        let text_room = (each - 1).saturating_sub(lead);
        let rows =
            list::rows_around(shown, self.count(), text_room, columns * height, |step| self.text(step));
        for (cell, ListRow { item: step, text, is_first, is_last }) in cells.zip(rows) {
            if is_first {
                let pointer = if step == shown { "▸" } else { " " };
                canvas.text(cell, Tone::Faint, &format!("{pointer}{}", self.number(step)));
            }
            let is_past = step < shown && matches!(self, Self::Timeline(..));
            let rest =
                canvas.text(without_left(cell, lead), if is_past { Tone::Faint } else { Tone::Plain }, &text);
            if is_last {
                canvas.text(rest, Tone::Faint, self.marks(step, rest.width));
            }
            if let Self::Timeline(..) = self {
                if step == shown {
                    canvas.restyle(cell, Tone::Chosen);
                }
                canvas.hit(cell, Target::Step(step));
            }
        }
    }
}

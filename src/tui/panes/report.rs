//! A report to read and scroll: the puzzle in words, an analysis, or the help.

use ratatui::layout::Rect;

use super::progress::progress;
use crate::english::report::{self, Line, Report};
use crate::tui::view::area::padded;
use crate::tui::view::canvas::Canvas;
use crate::tui::view::text::{Spans, paragraph, width};
use crate::tui::view::theme::Tone;
use crate::tui::way::Way;
use crate::tui::workspace::Running;

/// The columns that a box's sides and margins take.
const SIDES: u16 = 4;

#[derive(Clone, Debug, Default)]
pub struct ReportPane {
    pub title: String,
    /// `None` while a job works on it.
    pub report: Option<Report>,
    pub scroll: usize,
}

impl ReportPane {
    pub fn new(title: &str, report: Report) -> Self {
        Self { report: Some(report), ..Self::awaited(title) }
    }

    pub fn awaited(title: &str) -> Self {
        Self { title: title.into(), report: None, scroll: 0 }
    }

    fn report(&self) -> &[Line] {
        self.report.as_deref().unwrap_or_default()
    }

    /// The width of a box that cuts no row of a table.
    pub fn table_width(&self) -> u16 {
        let rows = self.report().iter().map(|line| if let Line::Row(row) = line { width(row) } else { 0 });
        rows.max().unwrap_or(0).saturating_add(SIDES)
    }

    /// The height of a box that holds all of it.
    pub fn height(&self, width: u16) -> usize {
        report_lines(self.report(), width.saturating_sub(SIDES)).len() + 2
    }

    pub fn scroll_positions(&self, area: Rect) -> usize {
        self.height(area.width).saturating_sub(area.height.max(3).into()) + 1
    }

    pub fn scroll_by(&mut self, way: Way, lines: usize, area: Rect) {
        let last = self.scroll_positions(area) - 1;
        self.scroll = way.by(lines, self.scroll.min(last), last);
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, is_focused: bool, job: Option<&Running>) {
        if area.is_empty() {
            return;
        }
        let room = area.width.saturating_sub(SIDES);
        let lines = match job.filter(|_| self.report.is_none()) {
            Some(job) => {
                [paragraph(Tone::Accent, &format!("Working… {}", job.activity), room), progress(job, room)]
                    .concat()
            }
            None => report_lines(self.report(), room),
        };
        let hidden = lines.len().saturating_sub(area.height.saturating_sub(2).into());
        let first = self.scroll.min(hidden);
        let how_to_scroll = if is_focused { "↓ more" } else { "PgDn more" };
        let more = if first < hidden { how_to_scroll } else { "" };
        let inside = padded(canvas.frame(area, is_focused, &self.title, (Tone::Accent, more)));
        canvas.lines(inside, &lines[first..]);
    }
}

pub fn report_lines(report: &[Line], room: u16) -> Vec<Spans> {
    let longest_value = report
        .iter()
        .map(|line| if let Line::Bar { value, .. } = line { width(value) } else { 0 })
        .max()
        .unwrap_or(0);
    let lines = |line: &Line| match line {
        Line::Heading(text) => paragraph(Tone::Strong, text, room),
        Line::Text(text) => paragraph(Tone::Plain, text, room),
        Line::Note(text) => paragraph(Tone::Faint, text, room),
        Line::Row(text) => vec![vec![(Tone::Plain, text.clone())]],
        Line::Bar { label, share, value } => {
            let bar =
                report::bar(*share, room.saturating_sub(width(label) + longest_value + 2).min(50).into());
            vec![vec![
                (Tone::Faint, format!("{label} ")),
                (Tone::Key, bar),
                (Tone::Plain, format!(" {value}")),
            ]]
        }
    };
    report.iter().flat_map(lines).collect()
}

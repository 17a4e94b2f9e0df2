//! Things to read beside the river: the puzzle in words, a report, and the wait for work that gives one.

use super::WIDE;
use super::prelude::*;
use super::solver::progress;
use crate::english::describe::{self, Part, Role};
use crate::english::{captions, report};
use crate::library::Summary;

/// The columns that a box's sides and margins take.
const SIDES: u16 = 4;
/// The least width at which a river is worth drawing beside a table.
pub const LEAST_RIVER: u16 = 30;
const MOST_DETAILS: usize = 500;

pub fn commands(cx: &Context) -> Vec<Command> {
    // A player cannot do without the story and everyone's weights and times.
    let is_playing = cx.game.as_ref().is_some_and(|game| !game.is_won());
    let importance = if is_playing { Importance::Needed } else { Importance::Usual };
    let details = Command::new(&[Char('d')], "Show the puzzle in words, with everyone's details", details);
    vec![details.hint("details").importance(importance).spoiler_free()]
}

/// A report to read and scroll.
#[derive(Default)]
pub struct Reader {
    title: String,
    pub report: Report,
    scroll: usize,
    area: Rect,
}

impl Reader {
    pub fn new(title: &str, report: Report) -> Self {
        Self { title: title.into(), report, ..Self::default() }
    }

    /// The width of a box that cuts no row of a table.
    pub fn table_width(&self) -> u16 {
        let rows = self.report.iter().map(|line| if let Line::Row(row) = line { width(row) } else { 0 });
        rows.max().unwrap_or(0).saturating_add(SIDES)
    }

    /// The height of a box that holds all of it.
    pub fn height(&self, width: u16) -> usize {
        report_lines(&self.report, width.saturating_sub(SIDES)).len() + 2
    }
}

impl Pane for Reader {
    /// A table too wide to stand beside the river stands above it.
    fn extent(&self, room: Rect, _: &Context) -> Extent {
        if self.table_width().saturating_add(LEAST_RIVER) > room.width {
            Extent::Rows(self.height(room.width).min(share(room.height, 60).into()) as u16)
        } else {
            Extent::Columns(self.table_width().max(share(room.width, 50).min(84)))
        }
    }

    fn handle(&mut self, event: Event, _: &mut Context) {
        match event {
            Event::Shown(area) => self.area = area,
            Event::Scroll(direction, amount) => {
                let last = self.height(self.area.width).saturating_sub(self.area.height.max(3).into());
                self.scroll = direction.by(amount.lines(self.area), self.scroll.min(last), last);
            }
            _ => {}
        }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &Context) {
        let lines = report_lines(&self.report, area.width.saturating_sub(SIDES));
        let hidden = lines.len().saturating_sub(area.height.saturating_sub(2).into());
        let first = self.scroll.min(hidden);
        let how_to_scroll = if canvas.is_focused { "↓ more" } else { "PgDn more" };
        let more = if first < hidden { how_to_scroll } else { "" };
        let inside = padded(canvas.frame(area, &self.title, (Tone::Accent, more)));
        let note = without_left(top_rows(area, 1), area.width.saturating_sub(width(more) + SIDES));
        if first < hidden {
            canvas.hit(note, Target::Key(PageDown));
        }
        canvas.lines(inside, &lines[first..]);
    }
}

/// The puzzle in words, which is what stands at the side while nothing else is open there.
#[derive(Default)]
pub struct Words {
    reader: Reader,
    revision: Option<u64>,
}

impl Pane for Words {
    fn extent(&self, room: Rect, _: &Context) -> Extent {
        if room.width < WIDE {
            Extent::Rows(self.reader.height(room.width).min(share(room.height, 28).into()) as u16)
        } else {
            Extent::Columns(share(room.width, 30).min(56))
        }
    }

    fn handle(&mut self, event: Event, cx: &mut Context) {
        // Only while it is shown, so that typing does not pay for it.
        if let (Event::Shown(_), Some(scenario)) = (event, cx.scenario())
            && self.revision.replace(cx.revision) != Some(cx.revision)
        {
            let summary = summary(cx);
            let story = summary.paragraphs().into_iter().map(Line::Text);
            self.reader.report = story.chain(rules(scenario)).collect();
            self.reader.title = summary.title;
        }
        self.reader.handle(event, cx);
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, cx: &Context) {
        self.reader.draw(canvas, area, cx);
    }
}

fn summary(cx: &Context) -> Summary {
    Summary::with_values(&cx.document.origin.name(), cx.editor.text(), &cx.settings.overrides)
}

/// What sets this puzzle apart comes first, since a small screen shows only the beginning.
fn rules(scenario: &Scenario) -> Report {
    let mut parts = describe::parts(scenario);
    parts.order_by_key(|part| part.role);
    let line = |Part { text, role }| match role {
        Role::Goal => Line::Heading(text),
        Role::Rule | Role::Crew => Line::Text(format!("- {text}")),
        Role::Background => Line::Note(format!("- {text}")),
    };
    parts.into_iter().map(line).collect()
}

/// With the author's own story before the rules, and everyone's details after them.
pub fn details(cx: &mut Context) {
    let summary = summary(cx);
    let mut parts: Vec<Report> = vec![summary.paragraphs().into_iter().map(Line::Text).collect()];
    if let Some(scenario) = cx.scenario() {
        let line = |kind| Line::Text(format!("- {}", captions::details(scenario, kind)));
        parts.push([vec![Line::Heading("Rules".into())], rules(scenario)].concat());
        parts.push(
            [Line::Heading("Who".into())]
                .into_iter()
                .chain(scenario.kinds.iter().take(MOST_DETAILS).map(line))
                .collect(),
        );
    }
    let left_out = cx.scenario().map_or(0, |scenario| scenario.kinds.len().saturating_sub(MOST_DETAILS));
    parts.extend((left_out > 0).then(|| vec![Line::Note(format!("The text has {left_out} more."))]));
    parts.retain(|part| !part.is_empty());
    cx.open(Reader::new(&summary.title, parts.join(&Line::BLANK)));
}

/// A box that says only that a job goes on, or why it gave nothing.
pub fn draw_waiting<T>(canvas: &mut Canvas, area: Rect, title: &str, job: &Job<T>) {
    let inside = padded(canvas.frame(area, title, NO_NOTE));
    let lines = match (job, job.progress()) {
        (Job::Ended(Err(failure)), _) => paragraph(Tone::Strong, &report::stopped(failure), inside.width),
        (_, Some(running)) => {
            let heading = paragraph(Tone::Accent, &format!("Working… {}", running.activity), inside.width);
            [heading, progress(&running, inside.width)].concat()
        }
        (_, None) => Vec::new(),
    };
    canvas.lines(inside, &lines);
}

type Receive<T> = Box<dyn FnOnce(T, &mut Context)>;

/// Stands at the side until a job has its result.
struct Waiting<T> {
    title: &'static str,
    job: Option<Job<T>>,
    then: Option<Receive<T>>,
}

impl<T: 'static> Pane for Waiting<T> {
    fn handle(&mut self, _: Event, cx: &mut Context) {
        match Job::take(&mut self.job).zip(self.then.take_if(|_| self.job.is_none())) {
            Some((Ok(result), then)) => {
                cx.close();
                then(result, cx);
            }
            Some((Err(failure), _)) => self.job = Some(Job::Ended(Err(failure))),
            None => {}
        }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &Context) {
        self.job.iter().for_each(|job| draw_waiting(canvas, area, self.title, job));
    }
}

impl Context {
    /// Shows the progress of some work at the side. When it is done that closes, unless `then` replaces it.
    pub fn wait_for<T: Send + 'static>(
        &mut self,
        title: &'static str,
        work: impl FnOnce(&Budget) -> Result<T, Stop> + Send + 'static,
        then: impl FnOnce(T, &mut Self) + 'static,
    ) {
        let job = Some(self.start(work));
        self.open(Waiting { title, job, then: Some(Box::new(then)) });
    }

    /// The same, for work that needs a valid scenario. It is also given the text, whose lines a report may cite.
    pub fn examine<T: Send + 'static>(
        &mut self,
        title: &'static str,
        work: impl FnOnce(&Scenario, &str, &Budget) -> Result<T, Stop> + Send + 'static,
        then: impl FnOnce(T, &mut Self) + 'static,
    ) {
        let Some(scenario) = self.need_scenario(title) else { return };
        let text = self.editor.text().clone();
        self.wait_for(title, move |budget| work(&scenario, &text, budget), then);
    }

    /// The same, for work that gives a report to read.
    pub fn report(
        &mut self,
        title: &'static str,
        work: impl FnOnce(&Scenario, &str, &Budget) -> Report + Send + 'static,
    ) {
        let show = |report, cx: &mut Self| cx.replace(Reader::new(title, report));
        self.examine(title, |scenario, text, budget| Ok(work(scenario, text, budget)), show);
    }
}

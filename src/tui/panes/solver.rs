//! The solver pane: the verdict, why there is no plan and what would mend that, the parameters, and the counters.

use super::prelude::*;
use crate::base::words;
use crate::english::report;
use crate::insight::explain::Explanation;
use crate::sabr::Stages;
use crate::search::{MethodName, Stats};
use crate::solver::{Algorithm, Verdict};
use crate::tui::view::pieces::{self, Piece, Row, flowed, plain};
use crate::tui::workspace::jobs::Progress;
use crate::tui::workspace::solving::Outcome;

/// By repair.
const REPAIR_KEYS: [&[Key]; 9] = [
    &[Char('r'), Char('1')],
    &[Char('2')],
    &[Char('3')],
    &[Char('4')],
    &[Char('5')],
    &[Char('6')],
    &[Char('7')],
    &[Char('8')],
    &[Char('9')],
];
/// The rows that the reason for no plan may take while another pane has the keys.
const MOST_OF_REASON: usize = 5;
const PARAMETERS_A_PAGE: usize = 12;
/// A screen with fewer rows needs every one of them for the river.
const SHORT: u16 = 28;

#[derive(Default)]
pub struct SolverPane {
    parameter: usize,
    scroll: usize,
}

/// The rows of the box that hold no text. On a short screen the counters stand in its last line.
fn borders(cx: &Context) -> u16 {
    let has_counters =
        cx.long_search().is_none() && cx.current().is_some_and(|solved| solved.outcome.stats().is_some());
    if has_counters && cx.layout.body.height < SHORT && cx.layout.body.width < super::WIDE { 1 } else { 2 }
}

fn key_for_more(cx: &Context) -> &'static str {
    match cx.focus {
        Place::Solver => "PgDn",
        Place::Editor => "Esc Tab",
        _ => "Tab",
    }
}

fn solve_again(cx: &mut Context) {
    if cx.first_error().is_some() {
        cx.complain("The text has errors; F8 goes to the next");
    }
    cx.solve();
}

fn next_algorithm(cx: &mut Context) {
    if cx.language == Language::Sabr {
        return cx.complain("A SABR model is always solved by search and SAT in turn");
    }
    cx.solver.algorithm = Algorithm::ALL[Forward.round(cx.solver.algorithm as usize, Algorithm::ALL.len())];
    cx.solve();
}

impl Pane for SolverPane {
    fn place(&self) -> Place {
        Place::Solver
    }

    fn is_present(&self, cx: &Context) -> bool {
        cx.game.is_none()
    }

    fn extent(&self, room: Rect, cx: &Context) -> Extent {
        let most = share(room.height, if cx.focus == Place::Solver { 70 } else { 45 });
        // A little spare height keeps the river still while verdicts come and go.
        let rows = self.rows(cx, room.width.saturating_sub(4)).len().max(2) + usize::from(borders(cx));
        Extent::Rows(rows.min(most.into()) as u16)
    }

    fn commands(&self, cx: &Context) -> Vec<Command> {
        let can_turn = cx.language == Language::Sabr || !cx.parameters().is_empty();
        let turn = |keys, name, direction| {
            let turn = move |pane: &mut Self, cx: &mut Context| cx.turn(pane.parameter, direction);
            Command::of(keys, name, turn).hint("turn").when(can_turn)
        };
        let next = |pane: &mut Self, cx: &mut Context| {
            pane.parameter = Forward.round(pane.parameter, cx.parameters().len())
        };
        let repair = |(index, keys)| {
            let name = if index == 0 { "Apply the smallest repair" } else { "Apply another repair" };
            let command = Command::new(keys, name, move |cx| cx.repair(index));
            command.hint_if(index == 0 && !cx.repairs().is_empty(), "repair").global()
        };
        let is_long = cx.long_search().is_some_and(|progress| !progress.rates.is_empty());
        let own = [
            turn(&[Up], "Turn the parameter up", Forward),
            turn(&[Down], "Turn the parameter down", Back),
            Command::of(&[Enter], "Choose the next parameter", next)
                .hint("next parameter")
                .when(cx.parameters().len() > 1),
            Command::new(&[Char('x')], "Cancel the search", |cx| cx.jobs.interrupt())
                .hint_if(is_long, "cancel")
                .global(),
            Command::new(&[F(5)], "Solve again", solve_again).global(),
            Command::new(&[Char('a')], "Switch to the next algorithm", next_algorithm).global(),
        ];
        let repairs = REPAIR_KEYS.into_iter().enumerate().take(cx.repairs().len().max(1)).map(repair);
        own.into_iter()
            .chain(repairs)
            .chain(page_keys().map(|page| page.when(cx.focus == Place::Solver)))
            .collect()
    }

    fn handle(&mut self, event: Event, cx: &mut Context) {
        match event {
            Event::Update => self.parameter = self.parameter.min(cx.parameters().len().saturating_sub(1)),
            Event::Shown(_) if cx.focus != Place::Solver => self.scroll = 0,
            Event::Click(Target::Item(index), ..) => self.parameter = index,
            Event::Scroll(direction, Amount::Wheel(Target::Item(index))) => {
                self.parameter = index;
                cx.turn(index, if direction == Forward { Back } else { Forward });
            }
            Event::Scroll(direction, amount) => {
                let area = cx.layout.solver;
                let hidden = (self.rows(cx, area.width.saturating_sub(4)).len() + usize::from(borders(cx)))
                    .saturating_sub(area.height.into());
                self.scroll = direction.by(amount.lines(area), self.scroll, hidden);
            }
            _ => {}
        }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, cx: &Context) {
        let running = cx.long_search().map(|progress| progress.stats.method);
        let algorithm = cx.solver.algorithm.name();
        let (tone, note) = match running.or_else(|| Some(cx.current()?.outcome.stats()?.method)) {
            Some(method) if cx.language == Language::Sabr => (Tone::Faint, method.to_string()),
            Some(method) if cx.solver.algorithm == Algorithm::Auto && method != MethodName::Unset => {
                (Tone::Faint, format!("{algorithm}: {}", method.short()))
            }
            Some(_) => (Tone::Faint, algorithm.into()),
            None if cx.solver.solved.is_none() || cx.current().is_some() => (Tone::Faint, String::new()),
            None if cx.checked.content.is_none() && area.width > 44 => {
                (Tone::Caution, "stale: from the last valid text".into())
            }
            None => (Tone::Caution, "stale".into()),
        };
        let inside = padded(canvas.frame(area, "Solver", (tone, &note)));
        let rows = self.rows(cx, inside.width);
        let hidden = rows.len().saturating_sub(self.scroll + usize::from(inside.height));
        let has_last_in_border = hidden == 1 && borders(cx) == 1;
        if let Some(last) = rows.last().filter(|_| has_last_in_border) {
            let width = last.iter().map(Piece::width).sum::<u16>() + 2;
            canvas.fill(left_columns(padded(bottom_rows(area, 1)), width), " ", Default::default());
        } else if hidden > 0 {
            canvas.footnote(inside, &format!("{} more", key_for_more(cx)));
        }
        let height = inside.height + u16::from(has_last_in_border);
        pieces::draw(canvas, Rect { height, ..inside }, rows.into_iter().skip(self.scroll));
    }
}

impl SolverPane {
    fn rows(&self, cx: &Context, room: u16) -> Vec<Row> {
        let (mut why, mut figures) = (Vec::new(), Vec::new());
        let (tone, headline) = match (cx.long_search(), &cx.solver.solved) {
            _ if cx.first_error().is_some() => {
                let before = cx
                    .last_answer()
                    .into_iter()
                    .map(|outcome| format!("The last answer was \"{}\"", verdict(outcome).1));
                figures = plain(before.flat_map(|before| paragraph(Tone::Faint, &before, room)).collect());
                (Tone::Caution, "Unfinished: no answer yet".into())
            }
            (Some(running), _) => {
                figures = plain(progress(&running, room));
                let known = cx
                    .scenario()
                    .zip(cx.interim())
                    .and_then(|(scenario, interim)| report::interim(scenario, &interim));
                (Tone::Accent, known.map_or("Solving…".into(), |known| format!("Solving… {known}")))
            }
            (None, Some(solved)) => {
                if let (Outcome::Puzzle(scenario, _), Some(job)) = (&solved.outcome, &solved.explanation) {
                    why = explanation(scenario, job, cx, room);
                }
                figures = solved.outcome.stats().map_or(figures, |stats| counters(stats, None, room));
                let (tone, text) = verdict(&solved.outcome);
                (if cx.current().is_some() { tone } else { Tone::Faint }, text)
            }
            (None, None) => (Tone::Faint, "Checking the text…".into()),
        };
        let change = cx.change().into_iter().flat_map(|change| {
            // The editor says it while it has the keys, since it has more room.
            change.summary.iter().chain(change.fault.iter().filter(|_| cx.focus != Place::Editor))
        });
        let change = plain(change.flat_map(|words| paragraph(Tone::Key, words, room)).collect());
        let parameters = self.parameters(cx);
        let fits_beside = parameters
            .iter()
            .map(|piece| piece.width().saturating_add(2))
            .fold(width(&headline), u16::saturating_add)
            <= room;
        let (beside, below) = if fits_beside { (parameters, Vec::new()) } else { (Vec::new(), parameters) };
        let headline = paragraph(tone, &headline, room).into_iter().map(Piece::plain);
        let first = if beside.is_empty() {
            headline.map(|line| vec![line]).collect()
        } else {
            flowed(headline.chain(beside), room)
        };
        [first, change, why, flowed(below, room), figures].concat()
    }

    fn parameters(&self, cx: &Context) -> Vec<Piece> {
        let piece = |index: usize, name: &str, value: String, is_turned: bool| {
            let is_chosen = cx.focus == Place::Solver && index == self.parameter;
            let (tone, pointer) = if is_chosen { (Tone::Chosen, "▸") } else { (Tone::Number, "") };
            let text = format!("{pointer}{name}={value}{}", if is_turned { "*" } else { "" });
            Piece { spans: vec![(tone, text)], target: Some(Target::Item(index)) }
        };
        let mut pieces: Vec<_> = match (cx.language, cx.settings.stages) {
            (Language::Sabr, Stages::Least) => vec![piece(0, "stages", "fewest".into(), false)],
            (Language::Sabr, Stages::Exactly(count)) => vec![piece(0, "stages", count.to_string(), true)],
            _ => {
                let first = self.parameter / PARAMETERS_A_PAGE * PARAMETERS_A_PAGE;
                let shown = cx.parameters().iter().enumerate().skip(first).take(PARAMETERS_A_PAGE);
                shown
                    .map(|(index, known)| {
                        piece(index, &known.name, known.value.to_string(), known.value != known.written)
                    })
                    .collect()
            }
        };
        if !pieces.is_empty() && cx.focus == Place::River {
            pieces.push(Piece::plain(vec![(Tone::Faint, "Tab, then ↑/↓".into())]));
        }
        pieces
    }
}

fn verdict(outcome: &Outcome) -> (Tone, String) {
    let tone = |found: Result<bool, &Stop>| {
        found.map_or(Tone::Caution, |found| if found { Tone::Good } else { Tone::Bad })
    };
    match outcome {
        Outcome::Puzzle(scenario, solution) => {
            let found = solution.verdict.as_ref().map(|verdict| matches!(verdict, Verdict::Solved { .. }));
            (tone(found), report::headline(scenario, solution))
        }
        Outcome::Model(answer, stages) => {
            (tone(answer.run.as_ref().map(Option::is_some)), report::model_headline(answer, *stages))
        }
        Outcome::Failed(failure) => (Tone::Bad, report::stopped(failure)),
    }
}

/// The rules to blame, and the repairs with their keys. A long reason is shown whole once the pane has the keys.
fn explanation(scenario: &Scenario, job: &Job<Explanation>, cx: &Context, room: u16) -> Vec<Row> {
    let (conflict, repairs, stopped) = match job {
        Job::Running(..) => return plain(paragraph(Tone::Faint, "Looking for the reason…", room)),
        Job::Ended(Err(failure)) => {
            return plain(paragraph(Tone::Plain, &report::stopped(failure), room));
        }
        Job::Ended(Ok(Explanation::Unsolvable { conflict, repairs, stopped })) => {
            (conflict, repairs, *stopped)
        }
        Job::Ended(Ok(_)) => return Vec::new(),
    };
    let mut reason = report_lines(&report::blame(scenario, conflict).lines(scenario, cx.editor.text()), room);
    if cx.focus != Place::Solver && reason.len() > MOST_OF_REASON {
        if cx.focus == Place::Editor && conflict.as_ref().is_ok_and(|rules| !rules.is_empty()) {
            reason = paragraph(Tone::Plain, "The lines marked ◆ cannot hold together.", room);
        } else {
            let rest = format!("  … {} shows the rest", key_for_more(cx));
            reason.splice(MOST_OF_REASON - 1.., [vec![(Tone::Faint, rest)]]);
        }
    }
    let offers = repairs.iter().zip(REPAIR_KEYS).flat_map(|(repair, keys)| {
        let lead = format!("{}{}", if cx.focus == Place::Editor { "Esc " } else { "" }, keys[0]);
        let lines = led_paragraph((Tone::Accent, &lead), &report::repair(scenario, repair), room);
        lines.into_iter().map(|spans| vec![Piece { spans, target: Some(Target::Key(keys[0])) }])
    });
    let others = report_lines(
        report::other_repairs(repairs, stopped).map(|other| report::Line::Note(other.lead)).as_slice(),
        room,
    );
    plain(reason).into_iter().chain(offers).chain(plain(others)).collect()
}

fn short(number: u64) -> String {
    match number {
        ..100_000 => grouped(number),
        100_000..1_000_000 => format!("{}k", number / 1_000),
        1_000_000..1_000_000_000 => format!("{:.2}M", number as f64 / 1e6),
        _ => format!("{:.2}G", number as f64 / 1e9),
    }
}

fn counters(stats: &Stats, rate: Option<u64>, room: u16) -> Vec<Row> {
    let named = [
        ("expanded ", stats.expanded),
        ("frontier ", stats.frontier),
        ("seen ", stats.seen),
        ("depth ", stats.depth),
    ];
    let bare = rate
        .map(|rate| format!("{}/s", short(rate)))
        .into_iter()
        .chain([words::bytes(stats.memory), format!("{:6}", words::duration(stats.elapsed))]);
    let pieces = named.map(|(name, value)| vec![(Tone::Faint, name.into()), (Tone::Plain, short(value))]);
    flowed(pieces.into_iter().chain(bare.map(|value| vec![(Tone::Faint, value)])).map(Piece::plain), room)
}

/// The counters of running work, and a chart of its rate.
pub fn progress(running: &Progress, room: u16) -> Vec<Spans> {
    const LEVELS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    let rates = &running.rates[running.rates.len().saturating_sub(room.into())..];
    let most = rates.iter().copied().max().unwrap_or(0).max(1);
    let chart =
        rates.iter().map(|rate| LEVELS[(u128::from(*rate) * 7 / u128::from(most)) as usize]).collect();
    let counters = counters(&running.stats, running.rates.last().copied(), room);
    counters
        .into_iter()
        .map(|row| row.into_iter().flat_map(|piece| piece.spans).collect())
        .chain([vec![(Tone::Key, chart)]])
        .collect()
}

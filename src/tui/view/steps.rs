//! Under the picture: the list of crossings, or in a game who can board and how things stand.

use ratatui::layout::Rect;

use super::canvas::{Canvas, Spans, fitted, paragraph, width, window};
use super::layout::{cut_left, cut_top};
use super::theme::Tone;
use crate::puzzle::Plan;
use crate::report;
use crate::scenario::Scenario;
use crate::search::Cost;
use crate::solver::{Solution, Verdict};
use crate::tui::app::{App, Outcome, Target};
use crate::tui::game::{Game, Outlook, Remark};
use crate::tui::story::Story;
use crate::words::count;

fn step_text(story: &Story, step: usize) -> String {
    match (story, step.checked_sub(1)) {
        (Story::Nearest { scenario, positions }, _) => {
            let away: Vec<_> = positions[step].away(scenario).collect();
            if away.is_empty() {
                format!("only the {} is away", scenario.vessel.name())
            } else {
                format!("{} away: {}", away.len(), report::crew(scenario, &away))
            }
        }
        (_, None) => "start".into(),
        (Story::Plan { scenario, plan, .. }, Some(index)) => {
            let passage = &plan.passages[index];
            let to = if scenario.places.len() > 2 {
                format!("{}: ", scenario.places[passage.to])
            } else {
                String::new()
            };
            format!(
                "{} {to}{}",
                if passage.to > passage.from { "▶" } else { "◀" },
                report::crew(scenario, &passage.crew)
            )
        }
        (Story::Run { run, .. }, Some(index)) if run.steps[index].is_empty() => "idle".into(),
        (Story::Run { model, run, .. }, Some(index)) => model.labels(&run.steps[index]),
    }
}

pub fn draw_story(canvas: &mut Canvas, story: &Story, shown: usize, area: Rect) {
    let steps = story.last_step() + 1;
    let digits = steps.ilog10() as usize + 1;
    for (row, step) in area.rows().zip(window(shown, steps, area.height)..steps) {
        let mark = if step == shown { "▸" } else { " " };
        // Nearest positions have no order, and a number before one would read as part of its text.
        let number = match story {
            Story::Nearest { .. } => format!("{mark} "),
            Story::Plan { .. } | Story::Run { .. } => format!("{mark} {step:>digits$} "),
        };
        let tone = if step < shown { Tone::Faint } else { Tone::Plain };
        canvas.spans(row, &[(Tone::Faint, number), (tone, step_text(story, step))]);
        if step == shown {
            canvas.restyle(row, Tone::Chosen);
        }
        canvas.hit(row, Target::Step(step));
    }
}

/// The cost of a best plan from the start, if the solver has proved one.
fn best(app: &App) -> Option<Cost> {
    match &app.current()?.outcome {
        Outcome::Puzzle(_, Solution { verdict: Ok(Verdict::Solved { plan, optimal: true }), .. }) => {
            Some(plan.cost())
        }
        _ => None,
    }
}

fn result(scenario: &Scenario, own: Cost, best: Option<Cost>) -> String {
    match best {
        Some(best) if best == own => {
            format!("✓ You did it in {}: the best possible!", report::cost(scenario, own))
        }
        Some(best) => format!(
            "✓ You did it in {}; the best is {}.",
            report::cost(scenario, own),
            report::cost(scenario, best)
        ),
        None => format!("✓ You did it in {}.", report::cost(scenario, own)),
    }
}

fn standing(game: &Game, app: &App, room: u16) -> Vec<Spans> {
    let scenario = &game.scenario;
    let (tone, text) = match (&game.remark, &game.outlook) {
        _ if game.is_won() => {
            (Tone::Good, result(scenario, Plan { passages: game.made().into() }.cost(), best(app)))
        }
        (Some(Remark::Refused(fault)), _) => (Tone::Bad, format!("✗ Refused: {}.", fault.reason)),
        (Some(Remark::Hinted), Outlook::Known(Ok(Some(finish)))) => {
            let crew = report::crew(scenario, &game.aboard.iter().copied().collect::<Vec<_>>());
            (Tone::Accent, format!("Hint: {crew}; {} to go.", count(finish.passages.len(), "crossing")))
        }
        (_, Outlook::Known(Ok(None))) => {
            (Tone::Caution, "! No plan is left from here. u takes a crossing back.".into())
        }
        (_, Outlook::Known(Err(stop))) => (Tone::Caution, format!("! The way on is not known: {stop}.")),
        (_, Outlook::Thinking(Some(_))) => (Tone::Faint, "Thinking…".into()),
        _ => (
            Tone::Faint,
            format!(
                "Pick a crew for {}.",
                game.destination.map_or("nowhere", |place| &scenario.places[place])
            ),
        ),
    };
    paragraph(tone, &text, room)
}

pub fn draw_game(canvas: &mut Canvas, game: &Game, app: &App, area: Rect) {
    let standing = standing(game, app, area.width);
    let (words, grid) = cut_top(area, (standing.len() as u16).min(area.height.saturating_sub(1)));
    canvas.lines(words, &standing);
    if game.is_won() {
        return;
    }
    let label = |index: usize| {
        let entity = game.candidates[index];
        let key = if index < 9 { (index + 1).to_string() } else { " ".into() };
        format!(
            "{key}[{}] {}",
            if game.aboard.contains(&entity) { "x" } else { " " },
            game.scenario.name(entity)
        )
    };
    let ends = [0, game.candidates.len().saturating_sub(12)]
        .into_iter()
        .flat_map(|first| first..game.candidates.len().min(first + 12));
    let cell = ends.map(|index| width(&label(index)) + 2).max().unwrap_or(1).min(grid.width).max(1);
    let columns = usize::from(grid.width / cell).max(1);
    let first_row = window(game.pointer / columns, game.candidates.len().div_ceil(columns), grid.height);
    for (mut row, first) in grid.rows().zip((first_row * columns..game.candidates.len()).step_by(columns)) {
        for index in first..game.candidates.len().min(first + columns) {
            let (own, rest) = cut_left(row, cell);
            let (tone, mark) = if index == game.pointer { (Tone::Chosen, "▸") } else { (Tone::Plain, " ") };
            canvas.text(own, tone, &fitted(&format!("{mark}{}", label(index)), cell));
            canvas.hit(own, Target::Entity(game.candidates[index]));
            row = rest;
        }
    }
}

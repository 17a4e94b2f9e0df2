//! Under the picture: the list of crossings, or in a game who can board and how things stand.

use ratatui::layout::Rect;

use super::canvas::{Canvas, Spans, fitted, paragraph, width, window};
use super::layout::{cut_left, cut_top};
use super::theme::Tone;
use crate::game::Plan;
use crate::game::{Crossing, Worth};
use crate::report;
use crate::scenario::Scenario;
use crate::solver::{Solution, Verdict};
use crate::tui::app::{App, Outcome, Target};
use crate::tui::play::{Outlook, Play, Remark};
use crate::tui::story::Story;
use crate::words::count;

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

fn step_text(story: &Story, step: usize) -> String {
    match (story, step.checked_sub(1)) {
        (Story::Nearest { scenario, positions }, _) => {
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
        (Story::Plan { scenario, plan, .. }, Some(index)) => {
            crossing_text(scenario, &plan.steps[index].crossing)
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
fn best(app: &App) -> Option<Worth> {
    match &app.current()?.outcome {
        Outcome::Puzzle(scenario, Solution { verdict: Ok(Verdict::Solved { plan, optimal: true }), .. }) => {
            Some(plan.worth(&scenario.game))
        }
        _ => None,
    }
}

fn result(scenario: &Scenario, own: Worth, best: Option<Worth>) -> String {
    match best {
        Some(best) if best == own => {
            format!("✓ You did it in {}: the best possible!", report::worth(scenario, own))
        }
        Some(best) => format!(
            "✓ You did it in {}; the best is {}.",
            report::worth(scenario, own),
            report::worth(scenario, best)
        ),
        None => format!("✓ You did it in {}.", report::worth(scenario, own)),
    }
}

fn standing(game: &Play, app: &App, room: u16) -> Vec<Spans> {
    let scenario = &game.scenario;
    let (tone, text) = match (&game.remark, &game.outlook) {
        _ if game.is_won() => (
            Tone::Good,
            result(scenario, Plan { steps: game.made().into() }.worth(&scenario.game), best(app)),
        ),
        (Some(Remark::Refused(fault)), _) => (Tone::Bad, format!("✗ Refused: {}.", fault.reason)),
        (Some(Remark::Hinted), Outlook::Known(Ok(Some(finish)))) => {
            let crew = report::crew(scenario, &game.crew.iter().copied().collect::<Vec<_>>());
            (Tone::Accent, format!("Hint: {crew}; {} to go.", count(finish.steps.len(), "crossing")))
        }
        (_, Outlook::Known(Ok(None))) => {
            (Tone::Caution, "! No plan is left from here. u takes a crossing back.".into())
        }
        (_, Outlook::Known(Err(stop))) => (Tone::Caution, format!("! The way on is not known: {stop}.")),
        (_, Outlook::Thinking(Some(_))) => (Tone::Faint, "Thinking…".into()),
        _ => (
            Tone::Faint,
            match game.leg {
                Some(leg) if scenario.names_its_rafts() => {
                    format!(
                        "Pick a crew for the {} to {}.",
                        scenario.vessels[leg.raft].name(),
                        scenario.places[leg.to]
                    )
                }
                Some(leg) => format!("Pick a crew for {}.", scenario.places[leg.to]),
                None => "No route leads on.".into(),
            },
        ),
    };
    paragraph(tone, &text, room)
}

pub fn draw_game(canvas: &mut Canvas, game: &Play, app: &App, area: Rect) {
    let standing = standing(game, app, area.width);
    let (words, grid) = cut_top(area, (standing.len() as u16).min(area.height.saturating_sub(1)));
    canvas.lines(words, &standing);
    if game.is_won() {
        return;
    }
    let count = game.scenario.entity_count();
    let label = |entity: usize| {
        let key = if entity < 9 { (entity + 1).to_string() } else { " ".into() };
        let mark = match () {
            () if game.stay.contains(&entity) => "[s]",
            () if game.crew.contains(&entity) => "[x]",
            () if game.is_at_hand(entity) => "[ ]",
            () => " - ",
        };
        format!("{key}{mark} {}", game.scenario.name(entity))
    };
    let ends = [0, count.saturating_sub(12)].into_iter().flat_map(|first| first..count.min(first + 12));
    let cell = ends.map(|entity| width(&label(entity)) + 2).max().unwrap_or(1).min(grid.width).max(1);
    let columns = usize::from(grid.width / cell).max(1);
    let first_row = window(game.pointer / columns, count.div_ceil(columns), grid.height);
    for (mut row, first) in grid.rows().zip((first_row * columns..count).step_by(columns)) {
        for entity in first..count.min(first + columns) {
            let (own, rest) = cut_left(row, cell);
            let tone = if game.is_at_hand(entity) { Tone::Plain } else { Tone::Faint };
            let (tone, mark) = if entity == game.pointer { (Tone::Chosen, "▸") } else { (tone, " ") };
            canvas.text(own, tone, &fitted(&format!("{mark}{}", label(entity)), cell));
            canvas.hit(own, Target::Entity(entity));
            row = rest;
        }
    }
}

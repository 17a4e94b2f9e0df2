//! Every method and every insight, held against a naive solver on seeded random scenarios.
//! `SEEDS=20 cargo test --release --test properties` runs twenty times as many.

mod answers;
mod best_plans;
mod bounds;
#[path = "../common/mod.rs"]
mod common;
mod expressions;
mod formats;
mod generate;
mod insight;
mod invented;
mod large;
mod limits;
mod methods;
mod naive;
mod terms;
mod wider;

use generate::{Size, generate};
use naive::{Cost, Group, Law, Move, Puzzle};
use riverx_tui::internals::{Crossing, Leg, Plan};

/// `SEEDS=10` tries ten times as many.
fn scaled(count: u64) -> u64 {
    count * std::env::var("SEEDS").map_or(1, |scale| scale.parse().expect("SEEDS is a number"))
}

fn cases(count: u64, size: Size) -> impl Iterator<Item = (String, Puzzle)> {
    // A few mixes have too many states for the naive solver, which must also try them without their rules.
    let is_small = move |(_, puzzle): &(String, Puzzle)| {
        let unruly = puzzle.keeping(|_, law| matches!(law, Law::TimeLimit(_) | Law::CrossingLimit(_)));
        size != Size::Wider
            || [unruly.without_plan_limits(), unruly]
                .iter()
                .all(|puzzle| puzzle.survey_up_to(12_000).is_some())
    };
    (0..scaled(count)).map(move |seed| generate(seed, size)).filter(is_small)
}

fn as_move(Crossing { leg: Leg { raft, from, to }, crew, stay }: &Crossing) -> Move {
    let bits = |entities: &[usize]| entities.iter().map(|entity| 1 << entity).sum();
    Move { raft: *raft, from: *from, to: *to, crew: bits(crew), stay: bits(stay) }
}

fn as_crossing(Move { raft, from, to, crew, stay }: Move) -> Crossing {
    let entities = |group: Group| (0..32).filter(|entity| group >> entity & 1 == 1).collect();
    Crossing { leg: Leg { raft, from, to }, crew: entities(crew), stay: entities(stay) }
}

/// Replays a plan by the naive rules, and returns its cost and score.
fn replay(puzzle: &Puzzle, plan: &Plan) -> Option<(Cost, i64)> {
    let (mut state, mut cost) = (Some(puzzle.start()).filter(|start| puzzle.is_lawful(start))?, (0, 0));
    for step in &plan.steps {
        let (next, time) = puzzle.cross(&state, as_move(&step.crossing))?;
        (state, cost) = (next, (cost.0 + 1, cost.1 + time));
    }
    Some((cost, puzzle.ending(&state)?))
}

/// One of the product's decimals, in the naive solver's unit.
fn in_tenths(number: impl ToString) -> i64 {
    (number.to_string().parse::<f64>().unwrap() * 10.0).round() as i64
}

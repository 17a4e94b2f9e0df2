//! Invents puzzles to order.
//!
//! An *attempt* draws a [`cast`] and some kinds of rule, and [`anneal`]s a [`draft`] towards the ordered length, steered by
//! a [`quick`] evaluator. For `--entities 5 --crossings 9`, it may start with five who cross in 7, and add "Wolf and Girl,
//! never without Farmer" and other rules until they need 9. The draft is then written as a scenario ([`writing`]), and the
//! real solver gives the [`proof`] of every promise of the order about that text.
//!
//! Each attempt has its own stream of random numbers and a fixed amount of work, and attempts count in their own order,
//! so neither the machine nor the number of threads changes the result.

mod anneal;
mod cast;
mod dice;
mod draft;
pub mod harder;
mod order;
mod proof;
mod quick;
mod twins;
mod writing;

use std::collections::{HashMap, HashSet};
use std::time::Duration;

pub use dice::Dice;
use num_bigint::BigUint;
pub use order::{Kind, Order};
pub use proof::Invention;

use self::anneal::{Found, Outcome};
use self::proof::Details;
use crate::base::threads;
use crate::search::{Budget, Flow, Stop};

/// An order may be impossible without that being plain, so the search always has a limit.
const USUAL_TIMEOUT: Duration = Duration::from_secs(60);
/// Some kinds have only a few state graphs. With no timeout given, the search ends when so many puzzles in a row
/// were like earlier ones.
const MOST_REPEATS: usize = 200;
/// A kind that gives no new puzzle in so many attempts loses its turns.
const PATIENCE: u64 = 400;
/// About what a puzzle takes while it is kept, with its scenario and its plan.
const PUZZLE_BYTES: usize = 32 << 10;

#[derive(Debug, Default)]
pub struct Harvest {
    pub puzzles: Vec<Invention>,
    /// Why there are fewer than were ordered.
    pub stopped: Option<Stop>,
    /// Of the drafts that missed the order, the one whose length came nearest.
    pub nearest_miss: Option<Miss>,
}

#[derive(Clone, Debug)]
pub struct Miss {
    pub text: String,
    pub crossings: Option<usize>,
    /// How many crossings it is short of the ordered length, or past it.
    gap: usize,
}

/// `order` must have passed [`Order::check`].
pub fn invent(order: &Order, budget: &Budget) -> Harvest {
    invent_and_tell(order, budget, &mut |_| Flow::More)
}

/// Tells the listener of the puzzles so far each time that one is found. It may cancel the rest.
pub fn invent_and_tell(
    order: &Order,
    budget: &Budget,
    listener: &mut dyn FnMut(&[Invention]) -> Flow,
) -> Harvest {
    let each = Budget { threads: 1, timeout: budget.timeout.or(Some(USUAL_TIMEOUT)), ..budget.clone() };
    let (mut harvest, mut known, mut next) = (Harvest::default(), Known::default(), 0);
    let (unsolvable_ones, mut titles) = (order.unsolvable_ones(), HashSet::new());
    let mut rota = order.rota();
    // Where each puzzle has an order of its own, its attempts are numbered afresh.
    let is_one_by_one = order.levels || !rota.is_empty();
    while harvest.puzzles.len() < order.count {
        let found = harvest.puzzles.len();
        budget.monitor.announce(format!("{found} of {} found, in {next} attempts", order.count));
        let wanted = if order.levels { order.level(found) } else { order.clone() };
        let stream = if is_one_by_one { (found as u64) << 32 } else { 0 };
        let width =
            budget.threads * if is_one_by_one { 1 } else { (order.count - found).div_ceil(8).min(32) };
        let passed_over = |number: u64| (number / PATIENCE) as usize;
        let attempt = |&number: &u64| {
            let required = rota.get(passed_over(number)).copied();
            anneal::attempt(&wanted, required, &mut Dice::new(order.seed, stream + number), &each)
        };
        let numbers = Vec::from_iter(next..next + width as u64);
        next += width as u64;
        for (&number, outcome) in numbers.iter().zip(threads::map(&numbers, budget.threads, attempt)) {
            // One kind may run out while others have not.
            if passed_over(number) < rota.len() {
                known.repeats = 0;
            }
            match outcome {
                Err(stop) => return Harvest { stopped: Some(stop), ..harvest },
                Ok(Outcome::Found(_))
                    if (harvest.puzzles.len() + 1) * PUZZLE_BYTES > budget.table_memory() =>
                {
                    return Harvest { stopped: Some(Stop::Memory), nearest_miss: None, ..harvest };
                }
                Ok(Outcome::Found(found)) => {
                    let Found { puzzle, twins, cast } = *found;
                    let wants_twin = unsolvable_ones[harvest.puzzles.len()];
                    let Some(puzzle) = known.take(puzzle, twins, wants_twin) else {
                        if known.repeats == MOST_REPEATS && budget.timeout.is_none() {
                            return Harvest { stopped: Some(Stop::Effort), nearest_miss: None, ..harvest };
                        }
                        continue;
                    };
                    let title = writing::titles(&cast).find(|title| titles.insert(title.clone()));
                    harvest.puzzles.push(puzzle.written_as(&title.unwrap_or_default(), order.format));
                    if listener(&harvest.puzzles) == Flow::Enough {
                        return Harvest { stopped: Some(Stop::Cancelled), ..harvest };
                    }
                    if is_one_by_one {
                        next = 0;
                        rota.drain(..rota.len().min(passed_over(number)));
                        rota.rotate_left(usize::from(!rota.is_empty()));
                    }
                    if is_one_by_one || harvest.puzzles.len() == order.count {
                        break;
                    }
                }
                Ok(Outcome::Missed(miss))
                    if harvest.nearest_miss.as_ref().is_none_or(|nearest| miss.gap < nearest.gap) =>
                {
                    harvest.nearest_miss = Some(miss);
                }
                Ok(Outcome::Missed(_)) => {}
            }
        }
    }
    harvest
}

/// The puzzles so far, as far as it takes to tell a new one.
#[derive(Default)]
struct Known {
    /// By the numbers of positions at each distance.
    graphs: HashMap<Vec<BigUint>, HashSet<Details>>,
    /// Whether other details make another puzzle. They do in a mixed set, where they decide whether there is a plan, and
    /// once the numbers of positions have run out.
    details_count: bool,
    /// How many in a row were not new.
    repeats: usize,
}

impl Known {
    fn has(&self, puzzle: &Invention) -> bool {
        let alike = self.graphs.get(&puzzle.positions_by_distance);
        alike.is_some_and(|alike| !self.details_count || alike.contains(&puzzle.details))
    }

    fn add(&mut self, puzzle: &Invention) {
        self.graphs.entry(puzzle.positions_by_distance.clone()).or_default().insert(puzzle.details);
        self.repeats = 0;
    }

    /// The puzzle or a twin, unless it is like an earlier one. Both must be new, whichever is wanted: there are fewer
    /// small graphs with no plan, so unsolvable puzzles would otherwise be larger than the rest.
    fn take(&mut self, puzzle: Invention, twins: Vec<Invention>, wants_twin: bool) -> Option<Invention> {
        let is_mixed = !twins.is_empty();
        self.details_count |= is_mixed || self.repeats >= MOST_REPEATS / 4;
        let twin = twins.into_iter().find(|twin| !self.has(twin));
        if (is_mixed && twin.is_none()) || self.has(&puzzle) {
            self.repeats += 1;
            return None;
        }
        self.add(&puzzle);
        Some(twin.filter(|_| wants_twin).inspect(|twin| self.add(twin)).unwrap_or(puzzle))
    }
}

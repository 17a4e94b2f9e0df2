//! One question about one game, and the plain search on counts that answers it.

use super::bitset::TwoBanks;
use super::layout::Layout;
use super::nearest::Nearest;
use super::progress::Progress;
use super::space::CountSpace;
use super::verdict::Verdict;
use crate::game::{Findings, Game, Likeness, Obstacle, Position};
use crate::search::{Budget, Meter, MethodName, Observer, Query, Search, Stop, Strategy, Until};

pub struct Task<'a> {
    pub game: &'a Game,
    pub start: &'a Position,
    pub layout: Layout,
    pub until: Until,
    /// If the game has no plan, neither has any position that was reached in it.
    pub obstacle: Option<Obstacle>,
}

impl<'a> Task<'a> {
    pub fn new(game: &'a Game, start: &'a Position, until: Until) -> Self {
        Self {
            game,
            start,
            layout: Layout::new(game, start, Likeness::Full),
            until,
            obstacle: if start.cost.steps == 0 {
                Findings::of(game, start).obstacles.into_iter().next()
            } else {
                game.obstacle()
            },
        }
    }

    pub fn for_bitset(&self, budget: &Budget) -> Option<TwoBanks<'a>> {
        TwoBanks::if_worthwhile(self.game, &self.layout, budget)
    }

    /// Starts a search on counts, unless the start breaks a rule and so gives the verdict.
    pub fn begin(&self, strategy: Strategy, meter: &mut Meter) -> Option<Verdict> {
        let name = match strategy {
            Strategy::Breadth if self.game.is_timed() => "uniform-cost",
            Strategy::Breadth => "breadth-first",
            Strategy::Depth => "depth-first",
            Strategy::AStar => "A*",
            Strategy::Greedy => "greedy",
        };
        meter.begin(if self.layout.merges() { MethodName::OnCounts(name) } else { MethodName::Plain(name) });
        matches!(self.obstacle, Some(Obstacle::UnlawfulStart(_)))
            .then(|| Verdict::Unsolvable(Nearest::none()))
    }

    pub fn query(&self, space: &CountSpace, strategy: Strategy) -> Query {
        Query { is_dead_end: self.obstacle.is_some(), ..space.query(strategy, self.until) }
    }

    /// The verdict once it is proved that there is no plan, with a look at how near one gets if that is wanted.
    pub fn unsolvable(&self, space: &CountSpace, meter: &mut Meter) -> Result<Verdict, Stop> {
        let query = Query { is_dead_end: true, ..self.query(space, Strategy::AStar) };
        let mut search = Search::new(space, query, meter, &mut ())?;
        let outcome = search.resume(space, meter, &mut ())?;
        meter.allow(u64::MAX);
        space.verdict(outcome, search, meter)
    }

    /// [`Stop::Effort`] after this much work.
    pub fn search(
        &self,
        work: u64,
        strategy: Strategy,
        progress: &mut Progress,
        meter: &mut Meter,
        observer: &mut impl Observer,
    ) -> Result<Verdict, Stop> {
        if let Some(verdict) = self.begin(strategy, meter) {
            return Ok(verdict);
        }
        let space = CountSpace::new(self.game, &self.layout, self.start);
        let space = match strategy {
            Strategy::AStar => space.fully_informed(meter)?,
            Strategy::Greedy => space.informed(meter)?,
            Strategy::Breadth | Strategy::Depth => space,
        };
        meter.allow(work);
        let mut search = Search::new(&space, self.query(&space, strategy), meter, observer)?;
        let outcome = search.resume(&space, meter, observer);
        meter.allow(u64::MAX);
        match outcome {
            Ok(outcome) => space.verdict(outcome, search, meter),
            Err(stop) => {
                progress.raise_bound(space.firm_bound());
                Err(space.give_up(search, stop, progress, meter))
            }
        }
    }
}

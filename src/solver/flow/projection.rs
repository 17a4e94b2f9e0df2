//! Rows that make an LP respect one small land rule: flow constraints on a projection, as Bonet and van den Briel merge
//! variables in "Flow-based heuristics for optimal planning: landmarks and merges", 2014.
//!
//! Projected onto the few entities that a rule reads, a plan is a path through the lawful ways to part them and the raft
//! between two sites. Each step of that path is a column that costs nothing. The steps must flow from the present
//! state to an ending, and be as many as the crossings. Those that carry some of the entities must be as many as the
//! crossings whose crew holds just these.
//!
//! Say that A may not be with B unless C is there, and A is the best rower. The plain LP has A row every crossing, and
//! take B and C on different trips. No path does that, so A must take both at once, or rest a while.

use super::region::Region;
use super::simplex::Entry;
use crate::game::EntityId;
use crate::solver::group::{self, Group};
use crate::solver::land_rules::Rule;

/// A rule about more entities has too many states.
const MOST_MEMBERS: u32 = 4;

/// A bit for each of a projection's entities.
type Subset = usize;

#[derive(Clone, Copy, Debug)]
pub enum Traveller {
    Entity(EntityId),
    Raft,
}

/// From the row of one state to that of another.
#[derive(Debug)]
struct Step {
    from: usize,
    to: usize,
    /// The row of those whom it carries, if any.
    load: Option<usize>,
}

#[derive(Debug)]
pub struct Projection {
    members: Vec<EntityId>,
    /// By the raft's site, and by who is at the second site: the row of that state, if it is lawful.
    states: [Vec<Option<usize>>; 2],
    /// By the site that is left, and by who crosses, unless that is nobody.
    loads: [Vec<Option<usize>>; 2],
    steps: Vec<Step>,
    /// The rows of the states in which a plan may end.
    pub endings: Vec<usize>,
    /// The row that counts all its steps.
    pub length: usize,
}

impl Projection {
    /// Whether a rule is small, and says something of a site that is a single place.
    pub fn suits(rule: &Rule, region: &Region) -> bool {
        region.sites == 2
            && (2..=MOST_MEMBERS).contains(&rule.reads.count_ones())
            && (0..2).filter_map(|site| region.only_place(site)).any(|place| rule.scope.covers(place))
    }

    /// `may_end` says whether a traveller may end at a site.
    pub fn new(
        rule: &Rule,
        region: &Region,
        may_end: impl Fn(Traveller, usize) -> bool,
        new_row: &mut impl FnMut() -> usize,
    ) -> Self {
        let members: Vec<EntityId> = group::members(rule.reads).collect();
        let subsets = 0..1 << members.len();
        let at = |site: usize, beyond: Subset| {
            (0..).zip(&members).filter(move |(bit, _)| beyond >> bit & 1 == site).map(|(_, &member)| member)
        };
        let is_lawful = |raft: usize, beyond: Subset| {
            (0..2).all(|site| {
                region
                    .only_place(site)
                    .is_none_or(|place| rule.allows(place, group::of(at(site, beyond)), raft == site))
            })
        };
        let states = [0, 1].map(|raft| {
            subsets.clone().map(|beyond| is_lawful(raft, beyond).then(&mut *new_row)).collect::<Vec<_>>()
        });
        let loads =
            [0, 1].map(|_| subsets.clone().map(|crew| (crew > 0).then(&mut *new_row)).collect::<Vec<_>>());
        let (mut steps, mut endings) = (Vec::new(), Vec::new());
        for (raft, beyond) in
            [0, 1].into_iter().flat_map(|raft| subsets.clone().map(move |beyond| (raft, beyond)))
        {
            let Some(from) = states[raft][beyond] else { continue };
            let present = if raft == 1 { beyond } else { !beyond };
            for crew in subsets.clone().filter(|crew| crew & !present == 0) {
                steps.extend(states[1 - raft][beyond ^ crew].map(|to| Step {
                    from,
                    to,
                    load: loads[raft][crew],
                }));
            }
            let is_end = may_end(Traveller::Raft, raft)
                && (0..2).all(|site| at(site, beyond).all(|member| may_end(Traveller::Entity(member), site)));
            endings.extend(is_end.then_some(from));
        }
        Self { members, states, loads, steps, endings, length: new_row() }
    }

    #[inline]
    fn subset(&self, group: Group) -> Subset {
        self.members.iter().enumerate().map(|(bit, member)| ((group >> member & 1) as usize) << bit).sum()
    }

    /// The row of a lawful position, from who is at the second site.
    #[inline]
    pub fn state_row(&self, raft: usize, beyond: Group) -> Option<usize> {
        self.states[raft][self.subset(beyond)]
    }

    pub fn load_row(&self, from: usize, crew: Group) -> Option<usize> {
        self.loads[from][self.subset(crew)]
    }

    pub fn columns(&self) -> impl Iterator<Item = Vec<Entry>> {
        let column = |step: &Step| {
            let own = [Entry::plus(step.from), Entry::minus(step.to), Entry::plus(self.length)];
            own.into_iter().chain(step.load.map(Entry::minus)).collect()
        };
        self.steps.iter().map(column)
    }

    /// Undoes any rounding that has given a step a value above 0.
    pub fn undo_rounding(&self, duals: &mut [i64]) {
        for Step { from, to, .. } in self.steps.iter().filter(|step| step.load.is_none()) {
            duals[self.length] = duals[self.length].min(duals[*to] - duals[*from]);
        }
        for &Step { from, to, load } in &self.steps {
            load.into_iter()
                .for_each(|load| duals[load] = duals[load].max(duals[from] - duals[to] + duals[self.length]));
        }
    }
}

//! Variants of a game, which have the same crossings but for the rules that are removed or added.

use super::{Cast, Classic, Comparison, CounterRange, Expr, Game, Limit, Measure, RuleId, Test, Timing};
use crate::base::order::Order;
use crate::search::{Cost, Objective};

impl Game {
    /// Its states are laid out as this game's are.
    pub fn without(&self, removed: &[RuleId]) -> Self {
        let mut removed = removed.to_vec();
        removed.order();
        let is_removed = |rule: RuleId| removed.binary_search(&rule).is_ok();
        let mut game = self.clone();
        game.guards.retain(|guard| !is_removed(guard.rule));
        game.limits.retain(|limit| !is_removed(limit.rule));
        game.allowed_loads.take_if(|loads| is_removed(loads.rule));
        match &mut game.timing {
            Timing::Table { lines, rule, otherwise } if is_removed(*rule) => {
                *otherwise = lines.iter().map(|line| line.time).max();
            }
            Timing::Formula { rule, otherwise, .. } if is_removed(*rule) => *otherwise = Some(0),
            Timing::Untimed | Timing::Slowest | Timing::Table { .. } | Timing::Formula { .. } => {}
        }
        let ranges: Vec<CounterRange> = game.ranges.extract_if(.., |range| is_removed(range.rule)).collect();
        if !ranges.is_empty() {
            game.stop_enforcing(&ranges);
        }
        game
    }

    /// The game with no rule but some of its limits. Routes and rowers are not rules, and stay.
    pub fn keeping_only(&self, keeps: impl Fn(Measure) -> bool) -> Self {
        let timing = match self.timing {
            Timing::Table { rule, .. } | Timing::Formula { rule, .. } => Some(rule),
            Timing::Untimed | Timing::Slowest => None,
        };
        let mut rules: Vec<RuleId> = self.guards.iter().map(|guard| guard.rule).chain(timing).collect();
        rules.extend(self.limits.iter().filter(|limit| !keeps(limit.measure)).map(|limit| limit.rule));
        rules.extend(self.allowed_loads.iter().map(|loads| loads.rule));
        rules.extend(self.ranges.iter().map(|range| range.rule));
        self.without(&rules)
    }

    fn stop_enforcing(&mut self, ranges: &[CounterRange]) {
        let Cast { mut entities, mut profiles, parties, tally_count, .. } = std::mem::take(&mut self.cast);
        for range in ranges {
            self.counters[range.counter].shared.iter_mut().for_each(|bounds| bounds.is_enforced = false);
            let mut eased = hashbrown::HashMap::new();
            for entity in &mut entities[range.holders.clone()] {
                entity.profile = *eased.entry(entity.profile).or_insert_with(|| {
                    let mut profile = profiles[entity.profile].clone();
                    profile
                        .counters
                        .iter_mut()
                        .for_each(|own| own.bounds.is_enforced &= own.counter != range.counter);
                    profiles.push(profile);
                    profiles.len() - 1
                });
            }
        }
        self.cast = Cast::new(entities, profiles, parties, tally_count);
    }

    pub fn with_limit(&self, rule: RuleId, most: i64) -> Self {
        let mut game = self.clone();
        game.limits.iter_mut().filter(|limit| limit.rule == rule).for_each(|limit| limit.most = most);
        game
    }

    /// The same crossings with no times, where no rule depends on them. More entities may then be alike.
    pub fn without_times(&self) -> Option<Self> {
        if !matches!(self.timing, Timing::Slowest)
            || self.plan_limits().time.is_some()
            || Classic::of(self).is_err()
        {
            return None;
        }
        let mut game = Self { timing: Timing::Untimed, ..self.clone() };
        game.routes.iter_mut().flatten().for_each(|route| route.time = 0);
        let Cast { entities, mut profiles, parties, tally_count, .. } = std::mem::take(&mut game.cast);
        profiles.iter_mut().for_each(|profile| profile.time = 0);
        Some(Self { cast: Cast::new(entities, profiles, parties, tally_count), ..game })
    }

    /// The game with no score, whose plans are those of this one that score at least so much.
    pub fn scoring_at_least(&self, least: i64) -> Self {
        let mut game = self.clone();
        if let Some(score) = game.goal.score.take() {
            let too_low = Expr::compare(score.expr, Comparison::Less, Expr::Constant(least));
            game.goal.unmet = Some(match game.goal.unmet {
                Some(Test { expr, party }) => Test { expr: Expr::Or(vec![expr, too_low]), party },
                None => Test { expr: too_low, party: None },
            });
        }
        game
    }

    /// The game whose plans are those of this one with no greater objective than `best`, and that minimises the other
    /// part of the cost. The limit has no rule to blame, so it is only for the solver.
    pub fn breaking_ties(&self, best: Cost) -> Self {
        let measure = if self.objective == Objective::Time { Measure::Time } else { Measure::Crossings };
        let mut game = Self { objective: self.objective.other(), ..self.clone() };
        game.limits.push(Limit { rule: RuleId(usize::MAX), measure, most: self.objective.of(best) as i64 });
        game
    }

    /// The game in which any plan is as good as another, whatever its score.
    pub fn without_score(mut self) -> Self {
        self.goal.score = None;
        self
    }
}

//! All that a rule can know about a group.

use crate::scenario::{EntityId, Leaves, PlaceId, Rule, Scenario, Share, Timing};

/// Moving one entity in or out costs its number of shares, whatever the size of the group.
#[derive(Clone, Debug, Default)]
pub struct Census {
    tallies: Vec<i64>,
    /// For each party and each subset of its roles, how many units have just those in the group.
    units: Vec<i32>,
}

impl Census {
    pub fn of_nobody(scenario: &Scenario) -> Self {
        let mut units = vec![0; scenario.parties.last().map_or(0, |party| party.counters().end)];
        for party in &scenario.parties {
            units[party.offset] = party.units as i32;
        }
        Self { tallies: vec![0; scenario.tally_count], units }
    }

    /// The census of a sorted list of entities.
    pub fn of(scenario: &Scenario, group: &[EntityId]) -> Self {
        let mut census = Self::of_nobody(scenario);
        for (counted, &entity) in group.iter().enumerate() {
            census.count(scenario, entity, 1, |other| group[..counted].binary_search(&other).is_ok());
        }
        census
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.tallies.copy_from_slice(&other.tallies);
        self.units.copy_from_slice(&other.units);
    }

    /// Counts an entity in (1) or out (-1), given who else is in the group.
    pub fn count(
        &mut self,
        scenario: &Scenario,
        entity: EntityId,
        change: i32,
        holds: impl Fn(EntityId) -> bool,
    ) {
        self.add_shares(scenario.shares(entity), change);
        let kind = scenario.kind(entity);
        if let Some(role) = kind.role {
            let unit = scenario.unit(role.party, entity - kind.members.start).enumerate();
            let others: usize =
                unit.filter(|&(_, other)| other != entity && holds(other)).map(|(role, _)| 1 << role).sum();
            let offset = scenario.parties[role.party].offset;
            self.shift_units(offset + others, offset + (others | 1 << role.index), change);
        }
    }

    #[inline]
    pub fn add_shares(&mut self, shares: impl IntoIterator<Item = Share>, times: i32) {
        for Share { tally, amount } in shares {
            self.tallies[tally] += amount * i64::from(times);
        }
    }

    #[inline]
    pub fn shift_units(&mut self, from_counter: usize, to_counter: usize, count: i32) {
        self.units[from_counter] -= count;
        self.units[to_counter] += count;
    }

    #[inline]
    pub fn breaks(&self, scenario: &Scenario, rule: &Rule, raft: bool) -> bool {
        let forbidden = |members| rule.forbidden.holds(&Leaves { tallies: &self.tallies, members, raft });
        match rule.party {
            None => forbidden(0),
            Some(party) => {
                let counters = &self.units[scenario.parties[party].counters()];
                counters.iter().enumerate().any(|(members, &units)| units > 0 && forbidden(members))
            }
        }
    }

    /// The first rule that this group breaks as a crew.
    #[inline]
    pub fn broken_on_raft(&self, scenario: &Scenario) -> Option<usize> {
        scenario.rules.iter().position(|rule| rule.scope.raft && self.breaks(scenario, rule, true))
    }

    /// The first rule that this group breaks at a place.
    #[inline]
    pub fn broken_on_land(&self, scenario: &Scenario, place: PlaceId, raft: PlaceId) -> Option<usize> {
        scenario
            .rules
            .iter()
            .position(|rule| rule.scope.covers(place) && self.breaks(scenario, rule, place == raft))
    }

    /// How long this group takes as a crew; `None` if no line of the durations matches it.
    #[inline]
    pub fn crossing_time(&self, scenario: &Scenario, slowest_member: impl FnOnce() -> i64) -> Option<u64> {
        let leaves = Leaves { tallies: &self.tallies, members: 0, raft: true };
        let time = match &scenario.timing {
            Timing::Untimed => 0,
            Timing::Slowest => slowest_member(),
            Timing::Table { lines, otherwise, .. } => {
                lines.iter().find(|line| line.1.holds(&leaves)).map(|line| line.0).or(*otherwise)?
            }
        };
        Some(time as u64)
    }

    /// About how much work it is to judge one group, for budgets.
    pub fn work(scenario: &Scenario) -> u64 {
        let tries = |rule: &Rule| rule.party.map_or(1, |party| scenario.parties[party].counters().len());
        let rules: usize = scenario.rules.iter().map(|rule| rule.forbidden.size() * tries(rule)).sum();
        let durations = match &scenario.timing {
            Timing::Table { lines, .. } => lines.iter().map(|line| line.1.size()).sum(),
            Timing::Untimed | Timing::Slowest => 0,
        };
        let loads = scenario.allowed_loads.as_ref().map_or(0, |loads| 4 * loads.0.ranges.len());
        (4 + rules + durations + loads) as u64
    }
}

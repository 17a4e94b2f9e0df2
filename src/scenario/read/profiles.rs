//! Boils the cast and the history down to what the rules can read of them, which is all that a state must remember.

use super::cast::Rowing;
use super::counters::Holdings;
use super::parties::Parties;
use crate::base::decimal::{Decimal, Unit};
use crate::base::diagnostic::Diagnostics;
use crate::base::order::Order;
use crate::game::{AllowedLoads, Cast, Cycle, Entity, EntityId, Game, LoadUse, Measure, Profile, Timing};
use crate::scenario::lower::Readings;
use crate::scenario::scanner::overflow;
use crate::scenario::tally::Who;
use crate::scenario::{Kind, KindId, Number, PerMember, Scenario};

/// `game` lacks only its cast.
pub fn compile(
    game: &Game,
    kinds: &[Kind],
    readings: Readings,
    parties: Parties,
    holdings: &Holdings,
    time_unit: Unit,
) -> Cast {
    let Readings { tallies, values, .. } = readings;
    let profile = |id: KindId, entity: EntityId| {
        let (kind, whos) = (&kinds[id], [Who::Kind(id), Who::Member(id, entity)]);
        // Reading has reported any amount that does not fit.
        let count =
            |unit: Unit, amounts: &PerMember<Option<Decimal>>| unit.count((*amounts.of(kind, entity))?);
        let mut profile = Profile {
            shares: whos.iter().flat_map(|&who| tallies.shares(who)).copied().collect(),
            weight: match game.load_use {
                LoadUse::Ignored => 0,
                LoadUse::Limited | LoadUse::Remembered => count(game.weight_unit, &kind.weight).unwrap_or(0),
            },
            time: match game.timing {
                Timing::Slowest => count(time_unit, &kind.time).unwrap_or(0) as u64,
                Timing::Untimed | Timing::Table { .. } | Timing::Formula { .. } => 0,
            },
            rowing: *kind.rowing.of(kind, entity),
            goal: *kind.to.of(kind, entity),
            values: values.iter().map(|read| count(read.unit, kind.value(&read.name)?)).collect(),
            counters: whos.iter().filter_map(|who| holdings.get(who)).flatten().copied().collect(),
        };
        profile.shares.order_by_key(|share| share.tally);
        profile.counters.order_by_key(|own| own.counter);
        profile
    };
    let (mut entities, mut profiles) = (Vec::new(), Vec::new());
    for (entry, kind) in kinds.iter().enumerate() {
        let (role, differs, mut ordinary) = (parties.roles[entry], kind.differs(), None);
        for entity in kind.members.clone() {
            let member = Who::Member(entry, entity);
            let is_special = differs || !tallies.shares(member).is_empty() || holdings.contains_key(&member);
            let mut add = || {
                profiles.push(profile(entry, entity));
                profiles.len() - 1
            };
            entities.push(Entity {
                profile: if is_special { add() } else { *ordinary.get_or_insert_with(add) },
                start: *kind.from.of(kind, entity),
                role,
                entry,
                is_nameless: kind.number == Number::Family && role.is_none() && !is_special,
            });
        }
    }
    Cast::new(entities, profiles, parties.parties, tallies.ranges.len())
}

/// When the conditions that read the crossing's index start to repeat.
pub fn cycle(scenario: &Scenario, rowing: &[Rowing], diagnostics: &Diagnostics) -> Cycle {
    // The weights of a scenario with errors may not fit.
    let game = &scenario.game;
    let total_weight = if diagnostics.has_errors() { 0 } else { game.cast.total_weight() };
    let heaviest = game.weight_unit.amount(total_weight).ceiling();
    let rowing =
        rowing.iter().map(|Rowing { condition, span }| (Cycle::of_condition(condition, heaviest), *span));
    let of_loads =
        |loads: &AllowedLoads| (Cycle::of_loads(&loads.list, heaviest), scenario.rule(loads.rule).span);
    let loads = game.allowed_loads.iter().map(of_loads);
    let cycles =
        rowing.chain(loads).filter_map(|(cycle, span)| diagnostics.keep(cycle.ok_or_else(|| overflow(span))));
    cycles.fold(Cycle::CONSTANT, Cycle::with)
}

pub fn load_use(game: &Game) -> LoadUse {
    if game.rowing.iter().any(|condition| condition.reads_load())
        || game.allowed_loads.as_ref().is_some_and(|loads| loads.list.reads_load())
    {
        LoadUse::Remembered
    } else if game.allowed_loads.is_some()
        || game.limits.iter().any(|limit| matches!(limit.measure, Measure::Load(_)))
    {
        LoadUse::Limited
    } else {
        LoadUse::Ignored
    }
}

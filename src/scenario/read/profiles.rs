//! Boils each entity down to what the rules can read of it.

use super::counters::Holdings;
use super::parties::Parties;
use crate::base::decimal::{Decimal, Unit};
use crate::game::{Cast, Entity, EntityId, Game, LoadUse, Profile, Timing};
use crate::scenario::lower::Readings;
use crate::scenario::tally::Who;
use crate::scenario::{Kind, KindId, Number, PerMember};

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
        profile.shares.sort_unstable_by_key(|share| share.tally);
        profile.counters.sort_unstable_by_key(|own| own.counter);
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

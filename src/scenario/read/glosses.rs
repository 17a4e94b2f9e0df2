//! Words for the rafts and the conditions, which are read before there is a [`Reader`] to keep a gloss.

use super::cast::{Entry, Rowing};
use super::fields::Fields;
use super::reader::Reader;
use crate::base::words;
use crate::game::condition::Condition;
use crate::scenario::at_place;
use crate::scenario::keys::Key;

pub fn of_rowing(reader: &mut Reader, entries: &[Entry], rowing: &[Rowing]) {
    for (kind, entry) in reader.names.kinds.iter().zip(entries) {
        let Some(field) = entry.fields.get(Key::CanRow) else { continue };
        let written = kind.rowing.written().iter().zip(field.items(""));
        for (member, (index, item)) in (kind.members.start..).zip(written) {
            if let Some(condition @ Condition::In { .. }) = index.map(|index| &rowing[index].condition) {
                let name = if kind.rowing.differs() { kind.member_name(member) } else { kind.name.clone() };
                reader.gloss(item.span(), format!("{name} can row {condition}."));
            }
        }
    }
}

pub fn of_night(reader: &mut Reader, other: &Fields, night: Option<&Condition>) {
    if let Some((night, field)) = night.zip(other.get(Key::NightMode)) {
        reader.gloss(field.span(), format!("It is night {night}."));
    }
}

pub fn of_rafts(reader: &mut Reader, crossing: &Fields) {
    const NEEDS_ROWER: &str = "needs a rower";
    const NEEDS_NO_ROWER: &str = "may cross with no rower, and empty";
    const ALLOWS_STAYING: &str = "lets its crew stay aboard until its next crossing";
    let (fleet, places) = (reader.fleet, reader.places);
    let subject = words::capitalized(&fleet.noun());
    for (key, if_true, if_false) in [
        (Key::NeedsRower, NEEDS_ROWER, NEEDS_NO_ROWER),
        (Key::StayAboard, ALLOWS_STAYING, "lets nobody stay aboard"),
    ] {
        if let Some(field) = crossing.get(key)
            && let Ok(is_so) = field.boolean()
        {
            reader
                .gloss(field.whole_span(), format!("{subject} {}.", if is_so { if_true } else { if_false }));
        }
    }
    let at = |place: usize| at_place(&places.names[place]);
    for ((raft, vessel), entry) in fleet.rafts.iter().zip(&fleet.vessels).zip(&fleet.entries) {
        let start = match raft.start {
            Some(start) => format!("starts {}", at(start)),
            None => "is fixed, so it can be used from every place".into(),
        };
        let facts = [
            Some(start),
            raft.end.map(|end| format!("must end {}", at(end))),
            Some(if raft.needs_rower { NEEDS_ROWER } else { NEEDS_NO_ROWER }.into()),
            raft.allows_staying.then(|| ALLOWS_STAYING.into()),
        ];
        let facts = words::list(facts.into_iter().flatten(), "and");
        reader.gloss(entry.span, format!("The {} {facts}.", vessel.name()));
    }
}

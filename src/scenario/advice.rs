//! How to say what people mean by a key that they often invent.

use super::keys::Section;
use crate::base::diagnostic::Diagnostic;

#[derive(Clone, Copy, Debug)]
enum Advice {
    /// The real key takes the same value in the same place, so the editor can put it in.
    Rename(&'static str),
    Words(&'static str),
}

const TWO_SEATS: &str = "to take two seats, give it \"Values\": {\"extra\": 1}, and for a raft of 3 add the rule \
    {\"Where\": \"raft\", \"Never\": \"all + sum(extra) > 3\"}";

fn advice(section: Section, typed: &str) -> Option<Advice> {
    use Advice::{Rename, Words};
    use Section::{Crossing, Entity, Raft, Top};

    let key = typed.trim().to_lowercase().replace(['_', ' '], "");
    let means_seats = matches!(&*key, "seats" | "capacity" | "boatcapacity" | "boatsize" | "raftcapacity");
    let means_load = matches!(&*key, "maxload" | "maxweight" | "weightlimit" | "loadlimit" | "raftmaxload");
    Some(match (section, &*key) {
        (Entity, "seats" | "seat" | "space" | "slots") => Words(TWO_SEATS),
        (Entity, "rows" | "rower" | "driver" | "pilot") => Rename("CanRow"),
        (Entity, "speed" | "minutes") => Words("write \"Time\", which is how long it takes to cross"),
        (Top, _) if means_seats => Words("write \"CrossingConstraints\": {\"RaftCapacity\": 2}"),
        (Top, _) if means_load => Words("write \"CrossingConstraints\": {\"RaftMaxLoad\": 100}"),
        (Crossing, _) if means_seats => Rename("RaftCapacity"),
        (Crossing, _) if means_load => Rename("RaftMaxLoad"),
        (Raft, _) if means_seats => Rename("Capacity"),
        (Raft, _) if means_load => Rename("MaxLoad"),
        _ => return None,
    })
}

/// The problem about an unknown key, with advice if the key is a usual mistake.
pub fn advised(problem: Diagnostic, section: Section, typed: &str) -> Diagnostic {
    match advice(section, typed) {
        Some(Advice::Rename(name)) => problem.suggest_name(name),
        Some(Advice::Words(words)) => problem.help(words),
        None => problem,
    }
}

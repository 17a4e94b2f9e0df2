//! `Rafts`, or the one raft of a scenario without them.

use super::Sections;
use super::fields::{Field, Fields};
use super::places::Places;
use crate::base::diagnostic::Diagnostic;
use crate::base::words::quoted;
use crate::game::{MAX_RAFTS, Raft};
use crate::scenario::keys::{Key, Section};
use crate::scenario::{Build, Vessel, raft_names};

pub struct Fleet<'a> {
    pub rafts: Vec<Raft>,
    pub vessels: Vec<Vessel>,
    /// Empty without `Rafts`.
    pub entries: Vec<Fields<'a>>,
}

impl<'a> Fleet<'a> {
    pub fn read(Sections { top, crossing, .. }: &Sections<'a>, places: &Places, build: Build) -> Self {
        let usual = Raft {
            start: top.parse(Key::RaftStart, |field| places.place(field)).or(Some(0)),
            end: top.parse(Key::RaftEnd, |field| places.destination(field)).flatten(),
            needs_rower: crossing.parse(Key::NeedsRower, Field::boolean).unwrap_or(true),
            allows_staying: crossing.parse(Key::StayAboard, Field::boolean).unwrap_or(false),
        };
        let Some(list) = top.get(Key::Rafts).filter(|list| !list.node.items().is_empty()) else {
            return Self {
                rafts: vec![usual],
                vessels: vec![Vessel { build, ..Vessel::default() }],
                entries: Vec::new(),
            };
        };
        for field in [Key::RaftStart, Key::RaftEnd].into_iter().filter_map(|key| top.get(key)) {
            let message = format!("{} does not say which of the rafts it is for", field.cited());
            let help = ("give that raft a \"From\" or a \"To\"", "put it in that raft's own line");
            list.report(
                Diagnostic::error(field.key_span, message).help(list.source.format.pick(help.0, help.1)),
            );
        }
        if list.node.items().len() > MAX_RAFTS {
            list.report(list.must_be(&format!("a list of at most {MAX_RAFTS} rafts")));
        }
        let mut fleet = Self { rafts: Vec::new(), vessels: Vec::new(), entries: Vec::new() };
        for item in list.items("a raft").take(MAX_RAFTS) {
            let fields = Fields::read(item, Section::Raft);
            let raft = own_raft(&fields, usual, places);
            fleet.vessels.push(Vessel {
                own_name: Some(fleet.own_name(&fields, places).unwrap_or_default()),
                icon: fields.parse(Key::RaftIcon, Field::identifier),
                build: if raft.start.is_some() { Build::Raft } else { Build::Bridge },
            });
            fleet.rafts.push(raft);
            fleet.entries.push(fields);
        }
        fleet
    }

    fn own_name(&self, fields: &Fields, places: &Places) -> Option<String> {
        let field =
            fields.needed(Key::RaftName, |brace| Diagnostic::error(brace, "this raft has no \"Name\""))?;
        let name = field.parse(Field::identifier)?;
        let taken = [(&places.names, "a place"), (&raft_names(&self.vessels), "another raft")];
        if let Some((_, other)) = taken.iter().find(|(names, _)| names.contains(&name)) {
            field.report(Diagnostic::error(
                field.span(),
                format!("{} is already the name of {other}", quoted(&name)),
            ));
        }
        Some(name)
    }
}

fn own_raft(fields: &Fields, usual: Raft, places: &Places) -> Raft {
    let needs_rower = fields.parse(Key::RaftNeedsRower, Field::boolean).unwrap_or(usual.needs_rower);
    let allows_staying = fields.parse(Key::RaftStayAboard, Field::boolean);
    if fields.parse(Key::Fixed, Field::boolean) != Some(true) {
        return Raft {
            start: fields.parse(Key::RaftFrom, |field| places.place(field)).or(Some(0)),
            end: fields.parse(Key::RaftTo, |field| places.destination(field)).flatten(),
            needs_rower,
            allows_staying: allows_staying.unwrap_or(usual.allows_staying),
        };
    }
    let staying = fields.get(Key::RaftStayAboard).filter(|_| allows_staying == Some(true));
    for field in [fields.get(Key::RaftFrom), fields.get(Key::RaftTo), staying].into_iter().flatten() {
        let message =
            format!("a fixed raft lies nowhere and nobody stays on it, so it has no {}", field.cited());
        field.report(Diagnostic::error(field.key_span, message));
    }
    Raft { start: None, end: None, needs_rower, allows_staying: false }
}

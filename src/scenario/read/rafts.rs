//! `Rafts`, or the one raft of a scenario without them.

use super::Sections;
use super::fields::{Field, Fields};
use super::places::Places;
use crate::base::diagnostic::{Diagnostic, Diagnostics, Span};
use crate::base::words::quoted;
use crate::game::{MAX_RAFTS, Raft};
use crate::scenario::keys::{Key, Section};
use crate::scenario::{Build, Vessel, raft_names};

pub struct Fleet<'a> {
    pub rafts: Vec<Raft>,
    pub vessels: Vec<Vessel>,
    /// Empty without `Rafts`.
    pub entries: Vec<Entry<'a>>,
}

pub struct Entry<'a> {
    pub fields: Fields<'a>,
    pub span: Span,
}

impl<'a> Fleet<'a> {
    pub fn read(
        Sections { top, crossing, .. }: &Sections<'a>,
        places: &Places,
        build: Build,
        diagnostics: &mut Diagnostics,
    ) -> Self {
        let usual = Raft {
            start: top.parse(Key::RaftStart, diagnostics, |field| places.place(field)).or(Some(0)),
            end: top.parse(Key::RaftEnd, diagnostics, |field| places.destination(field)).flatten(),
            needs_rower: crossing.parse(Key::NeedsRower, diagnostics, Field::boolean).unwrap_or(true),
            allows_staying: crossing.parse(Key::StayAboard, diagnostics, Field::boolean).unwrap_or(false),
        };
        let Some(list) = top.get(Key::Rafts).filter(|list| list.items("a raft").len() > 0) else {
            return Self {
                rafts: vec![usual],
                vessels: vec![Vessel { build, ..Vessel::default() }],
                entries: Vec::new(),
            };
        };
        for field in [Key::RaftStart, Key::RaftEnd].into_iter().filter_map(|key| top.get(key)) {
            let error = Diagnostic::error(
                field.key_span,
                format!("{} does not say which of the rafts it is for", field.cited()),
            );
            diagnostics.push(error.help(
                field.format.pick("give that raft a \"From\" or a \"To\"", "put it in that raft's own line"),
            ));
        }
        if list.items("a raft").len() > MAX_RAFTS {
            diagnostics.push(list.must_be(&format!("a list of at most {MAX_RAFTS} rafts")));
        }
        let mut fleet = Self { rafts: Vec::new(), vessels: Vec::new(), entries: Vec::new() };
        for item in list.items("a raft").take(MAX_RAFTS) {
            let fields = Fields::read(Some(item), Section::Raft, diagnostics);
            let raft = own_raft(&fields, usual, places, diagnostics);
            fleet.vessels.push(Vessel {
                own_name: Some(fleet.own_name(&fields, places, diagnostics)),
                icon: fields.parse(Key::RaftIcon, diagnostics, Field::identifier),
                build: if raft.start.is_some() { Build::Raft } else { Build::Bridge },
            });
            fleet.rafts.push(raft);
            fleet.entries.push(Entry { fields, span: item.span() });
        }
        fleet
    }

    fn own_name(&self, fields: &Fields, places: &Places, diagnostics: &mut Diagnostics) -> String {
        let Some(field) = fields.get(Key::RaftName) else {
            if let Some(brace) = fields.brace.filter(|_| !fields.has_bad_key) {
                diagnostics.push(Diagnostic::error(brace, "this raft has no \"Name\""));
            }
            return String::new();
        };
        let name = diagnostics.keep(field.identifier()).unwrap_or_default();
        let other = places
            .names
            .contains(&name)
            .then_some("a place")
            .or(self.names().contains(&name).then_some("another raft"));
        if let Some(other) = other {
            diagnostics.push(Diagnostic::error(
                field.span(),
                format!("{} is already the name of {other}", quoted(&name)),
            ));
        }
        name
    }

    pub fn names(&self) -> Vec<String> {
        raft_names(&self.vessels)
    }
}

fn own_raft(fields: &Fields, usual: Raft, places: &Places, diagnostics: &mut Diagnostics) -> Raft {
    let needs_rower =
        fields.parse(Key::RaftNeedsRower, diagnostics, Field::boolean).unwrap_or(usual.needs_rower);
    let allows_staying = fields.parse(Key::RaftStayAboard, diagnostics, Field::boolean);
    if fields.parse(Key::Fixed, diagnostics, Field::boolean) != Some(true) {
        return Raft {
            start: fields.parse(Key::RaftFrom, diagnostics, |field| places.place(field)).or(Some(0)),
            end: fields.parse(Key::RaftTo, diagnostics, |field| places.destination(field)).flatten(),
            needs_rower,
            allows_staying: allows_staying.unwrap_or(usual.allows_staying),
        };
    }
    let staying = fields.get(Key::RaftStayAboard).filter(|_| allows_staying == Some(true));
    for field in [fields.get(Key::RaftFrom), fields.get(Key::RaftTo), staying].into_iter().flatten() {
        let message =
            format!("a fixed raft lies nowhere and nobody stays on it, so it has no {}", field.cited());
        diagnostics.push(Diagnostic::error(field.key_span, message));
    }
    Raft { start: None, end: None, needs_rower, allows_staying: false }
}

//! Keys that their section does not have. Passing over one would answer another puzzle, so each is an error,
//! with the best correction that can be told: its proper spelling, its proper section, or a `_` that makes it a note.

use super::Sections;
use super::fields::{Field, Fields};
use crate::base::diagnostic::{Diagnostic, Fix, Span};
use crate::base::words::quoted;
use crate::scenario::json::Json;
use crate::scenario::keys::{KEYS, Key, KeyInfo, Section};

/// What people mean by a key that they often invent.
enum Advice {
    /// The real key takes the same value in the same place.
    Rename(&'static str),
    Words(&'static str),
}

const TWO_SEATS: &str = "to take two seats, give it \"Values\": {\"extra\": 1}, and for a raft of 3 add the rule \
    {\"Where\": \"raft\", \"Never\": \"all + sum(extra) > 3\"}";

fn advice(section: Section, typed: &str, value: Field) -> Option<Advice> {
    use Advice::{Rename, Words};
    use Section::{Crossing, Entity, Raft, Top};

    let key = typed.trim().to_lowercase().replace(['_', ' '], "");
    let means_seats = matches!(&*key, "seats" | "capacity" | "boatcapacity" | "boatsize" | "raftcapacity");
    let means_load = matches!(&*key, "maxload" | "maxweight" | "weightlimit" | "loadlimit" | "raftmaxload");
    let is_a_list = matches!(value.node.json, Json::List(_));
    Some(match (section, &*key) {
        (Entity, "seats" | "seat" | "space" | "slots") => Words(TWO_SEATS),
        (Entity, "rows" | "rower" | "driver" | "pilot") => Rename("CanRow"),
        (Entity, "minutes" | "seconds" | "duration") => Rename("Time"),
        (Entity, "speed") => Words("write \"Time\", which is how long it takes to cross"),
        (Top, "constraints" | "restrictions" | "conditions") if is_a_list => Rename("Rules"),
        (Top, "story") => Rename("ScenarioDescription"),
        (Top, "name") => Rename("Title"),
        (Top, _) if means_seats => Words("write \"CrossingConstraints\": {\"RaftCapacity\": 2}"),
        (Top, _) if means_load => Words("write \"CrossingConstraints\": {\"RaftMaxLoad\": 100}"),
        (Crossing, _) if means_seats => Rename("RaftCapacity"),
        (Crossing, _) if means_load => Rename("RaftMaxLoad"),
        (Raft, _) if means_seats => Rename("Capacity"),
        (Raft, _) if means_load => Rename("MaxLoad"),
        _ => return None,
    })
}

/// The error for a key that `fields`, of this section, cannot hold.
pub fn refuse(typed: &str, value: Field, section: Section, fields: &Fields) -> Diagnostic {
    let span = value.key_span;
    let unknown = Diagnostic::error(span, format!("there is no key {}", quoted(typed)));
    let home = KEYS.iter().find(|info| info.spelling_of(typed).is_some());
    match (advice(section, typed, value), home) {
        (Some(Advice::Rename(name)), _) => unknown.suggest_name(name),
        (Some(Advice::Words(words)), None) => unknown.help(words),
        (Some(Advice::Words(words)), Some(_)) => misplaced(typed, span).help(words),
        (None, Some(home)) => misplaced(typed, span).help(format!("it belongs {}", home.section.place())),
        (None, None) => {
            let lacking = section.keys().filter(|info| fields.written(info.key).is_none());
            let unknown = unknown.suggest(typed, lacking.flat_map(KeyInfo::spellings));
            if unknown.fix.is_some() {
                return unknown;
            }
            let as_note = Fix { span: Span::at(span.start), text: "_".into() };
            unknown.help("if it is only a note, start it with _").fix(as_note)
        }
    }
}

fn misplaced(typed: &str, span: Span) -> Diagnostic {
    Diagnostic::error(span, format!("{} is in the wrong section", quoted(typed)))
}

/// `before`, an entry and `after`, in place of `span`, add that entry to a section.
pub struct Opening {
    pub span: Span,
    pub before: String,
    pub after: &'static str,
}

impl Sections<'_> {
    /// `None` for a section of which there may be several.
    fn of(&self, section: Section) -> Option<(&Fields<'_>, Option<Key>)> {
        Some(match section {
            Section::Top => (&self.top, None),
            Section::Crossing => (&self.crossing, Some(Key::CrossingConstraints)),
            Section::Banks => (&self.banks, Some(Key::BanksConstraints)),
            Section::Other => (&self.other, Some(Key::OtherConstraints)),
            _ => return None,
        })
    }

    pub fn opening(&self, section: Section) -> Option<Opening> {
        let (fields, holder) = self.of(section)?;
        if let Some(brace) = fields.brace() {
            let (before, after) = if holder.is_some() { ("", ", ") } else { ("\n  ", ",") };
            return Some(Opening { span: Span::at(brace.end), before: before.into(), after });
        }
        Some(match self.top.written(holder?) {
            Some(blank) => Opening { span: blank.span(), before: "{".into(), after: "}" },
            None => Opening {
                span: Span::at(self.top.brace()?.end),
                before: format!("\n  \"{}\": {{", holder?.info().name),
                after: "},",
            },
        })
    }

    /// Gives each key that stands in the wrong one of these sections the correction that moves it.
    pub fn offer_moves(&self) {
        for &stranger in self.all().into_iter().flat_map(|fields| &fields.strangers) {
            self.moved(stranger)
                .into_iter()
                .for_each(|fix| stranger.source.diagnostics.offer(stranger.key_span, fix));
        }
    }

    fn moved(&self, stranger: Field) -> Option<Fix> {
        let text = stranger.source.text;
        let home = KEYS.iter().find(|info| info.spelling_of(&text[stranger.key_span.range()]).is_some())?;
        self.of(home.section).filter(|(fields, _)| fields.written(home.key).is_none())?;
        let Opening { span, before, after } = self.opening(home.section)?;
        // The span of a key leaves out its opening quote.
        let entry = Span::new(stranger.key_span.start - 1, stranger.span().end);
        let with_its_comma = match text[entry.end..].trim_start().strip_prefix(',') {
            Some(rest) => Span::new(entry.start, text.len() - rest.trim_start().len()),
            None => {
                let head = text[..entry.start].trim_end().strip_suffix(',');
                // The comma before it may be the end of a comment, and is then harmless to take.
                Span::new(head.map_or(entry.start, str::len), entry.end)
            }
        };
        let added = Fix { span, text: format!("{before}{}{after}", &text[entry.range()]) };
        Fix { span: with_its_comma, text: String::new() }.together_with(added, text)
    }
}

//! Finds the entities, places and rafts that a crossing in an exact form names.

use std::collections::HashMap;

use super::proposal::{Missing, Proposal, Stated, UnknownName};
use crate::base::diagnostic::{Diagnostic, Span};
use crate::base::words::quoted;
use crate::game::{EntityId, PlaceId, RaftId};
use crate::scenario::Scenario;

/// One crossing of an exact form, before its names are looked up.
pub enum Written<'a> {
    /// Only the scenario can tell a line's separators from commas within names.
    Line(&'a str),
    Listed(&'a Listed),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Listed {
    pub crew: Vec<String>,
    pub from: Option<String>,
    pub to: Option<String>,
    pub raft: Option<String>,
    pub stay: Option<Vec<String>>,
}

/// Names, found in another letter case too where that leaves no doubt.
struct Index {
    names: Vec<String>,
    exact: HashMap<String, usize>,
    folded: HashMap<String, Option<usize>>,
}

impl Index {
    fn new(names: Vec<String>) -> Self {
        let mut folded = HashMap::new();
        for (index, name) in names.iter().enumerate() {
            folded.entry(name.to_lowercase()).and_modify(|clash| *clash = None).or_insert(Some(index));
        }
        Self { exact: names.iter().cloned().zip(0..).collect(), folded, names }
    }

    fn get(&self, name: &str) -> Option<usize> {
        let name = name.trim();
        self.exact.get(name).copied().or_else(|| *self.folded.get(&name.trim_matches('"').to_lowercase())?)
    }

    fn complaint(&self, name: &str, unknown: &str) -> String {
        let names = self.names.iter().map(String::as_str);
        let hint = Diagnostic::error(Span::default(), "").suggest(name.trim(), names).help;
        format!(
            "{unknown} {}{}",
            quoted(name.trim()),
            hint.map(|hint| format!("; {hint}")).unwrap_or_default()
        )
    }
}

pub struct Directory {
    entities: Index,
    places: Index,
    /// `None` without `Rafts`. A move's `raft` is then passed over, like any unknown field.
    rafts: Option<Index>,
    allows_staying: bool,
    /// The most commas in one name.
    commas: usize,
}

impl Directory {
    pub fn new(scenario: &Scenario) -> Self {
        Self {
            entities: Index::new(scenario.game.cast.ids().map(|entity| scenario.name(entity)).collect()),
            places: Index::new(scenario.places.clone()),
            rafts: scenario
                .vessels
                .iter()
                .map(|vessel| vessel.own_name.clone())
                .collect::<Option<_>>()
                .map(Index::new),
            allows_staying: scenario.game.allows_staying(),
            commas: scenario.kinds.iter().map(|kind| kind.name.matches(',').count()).max().unwrap_or(0),
        }
    }

    fn entity(&self, name: &str) -> Result<EntityId, Missing> {
        self.entities.get(name).ok_or_else(|| Missing::Entity(name.into()))
    }

    fn place(&self, name: &str) -> Result<PlaceId, Missing> {
        self.places.get(name).ok_or_else(|| Missing::Place(name.into()))
    }

    fn raft(&self, name: &str) -> Result<Option<RaftId>, Missing> {
        self.rafts.as_ref().map(|rafts| rafts.get(name).ok_or_else(|| Missing::Raft(name.into()))).transpose()
    }

    /// With the nearest name, which takes a look at every name.
    pub fn reason(&self, missing: &Missing) -> String {
        match missing {
            Missing::Entity(name) => {
                let advice = if name.contains([';', '\t', '，', '、']) {
                    "; names are separated by commas"
                } else {
                    ""
                };
                self.entities.complaint(name, "nobody is called") + advice
            }
            Missing::Place(name) => self.places.complaint(name, "there is no place"),
            Missing::Raft(name) => {
                self.rafts.iter().map(|rafts| rafts.complaint(name, "there is no raft")).collect()
            }
        }
    }

    pub fn all_stated<'a>(&self, crossings: impl Iterator<Item = Written<'a>>) -> Vec<Stated> {
        let stated = |written: Written| {
            self.proposal(&written).map_err(|missing| {
                let crew = match written {
                    Written::Listed(listed) => listed.crew.clone(),
                    Written::Line(line) => {
                        let names = line.split("->").next().unwrap_or(line).split(',');
                        names.map(|name| name.trim().into()).collect()
                    }
                };
                UnknownName { missing, crew }
            })
        };
        crossings.map(stated).collect()
    }

    pub fn proposal(&self, written: &Written) -> Result<Proposal, Missing> {
        match written {
            Written::Listed(listed) => self.of_lists(listed),
            Written::Line(line) => match quoted_line(line).map(|listed| self.of_lists(&listed)) {
                Some(Ok(proposal)) => Ok(proposal),
                Some(Err(_)) | None => self.of_line(line),
            },
        }
    }

    fn of_lists(&self, Listed { crew, from, to, raft, stay }: &Listed) -> Result<Proposal, Missing> {
        let entities =
            |names: &Vec<String>| names.iter().map(|name| self.entity(name)).collect::<Result<_, _>>();
        let place = |name: &Option<String>| name.as_deref().map(|name| self.place(name)).transpose();
        Ok(Proposal {
            from: place(from)?,
            crew: entities(crew)?,
            to: place(to)?,
            raft: raft.as_deref().map_or(Ok(None), |name| self.raft(name))?,
            stay: stay.as_ref().filter(|_| self.allows_staying).map(entities).transpose()?,
            ..Proposal::default()
        })
    }

    /// Marks are taken for part of a name wherever that reads.
    fn of_line(&self, line: &str) -> Result<Proposal, Missing> {
        let fault = match (self.listed(line), line.rsplit_once("->").or(line.rsplit_once('→'))) {
            (Ok(crew), _) => return Ok(Proposal { crew, ..Proposal::default() }),
            (Err(fault), None) => fault,
            (Err(_), Some((crew, to))) => {
                match self.listed(crew).and_then(|crew| Ok((crew, self.place(to.trim_end_matches(','))?))) {
                    Ok((crew, to)) => return Ok(Proposal { crew, to: Some(to), ..Proposal::default() }),
                    Err(fault) => fault,
                }
            }
        };
        let Some((head, clause)) = line.rsplit_once(';').filter(|_| line.matches(';').nth(8).is_none())
        else {
            return Err(fault);
        };
        Ok(match clause.trim().split_once(' ').unwrap_or((clause.trim(), "")) {
            ("by", raft) => Proposal { raft: self.raft(raft)?, ..self.of_line(head)? },
            ("from", place) => Proposal { from: Some(self.place(place)?), ..self.of_line(head)? },
            ("stay", names) => Proposal { stay: Some(self.listed(names)?), ..self.of_line(head)? },
            _ => return Err(fault),
        })
    }

    /// Where pieces between commas can be joined into a name, the longest such name wins.
    pub fn listed(&self, line: &str) -> Result<Vec<EntityId>, Missing> {
        let pieces: Vec<&str> = line.split(',').collect();
        let (mut crew, mut rest) = (Vec::new(), &pieces[..]);
        while let Some(first) = rest.first() {
            let joined = (2..=rest.len().min(self.commas + 1))
                .rev()
                .find_map(|count| Some((self.entities.get(&rest[..count].join(","))?, count)));
            match joined {
                Some((entity, _)) => crew.push(entity),
                None if first.trim().is_empty() => {}
                None => crew.push(self.entity(first)?),
            }
            rest = &rest[joined.map_or(1, |joined| joined.1)..];
        }
        Ok(crew)
    }
}

/// A line whose names are all JSON strings: `"Smith, Jr", "[Bob]" -> "Right"`.
fn quoted_line(mut rest: &str) -> Option<Listed> {
    let mut strings_after = |lead: &str| {
        rest = rest.trim_start().strip_prefix(lead)?.trim_start();
        let mut strings = Vec::new();
        while rest.starts_with('"') {
            let mut reader = serde_json::Deserializer::from_str(rest).into_iter::<String>();
            strings.push(reader.next()?.ok()?);
            rest = rest[reader.byte_offset()..].trim_start_matches([',', ' ']);
        }
        Some(strings)
    };
    let crew = strings_after("")?;
    let [to, from, raft] =
        ["->", "; from", "; by"].map(|lead| strings_after(lead).map(|strings| strings.join(", ")));
    let stay = strings_after("; stay");
    rest.is_empty().then_some(Listed { crew, from, to, raft, stay })
}

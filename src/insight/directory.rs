//! Finds the entities, places and rafts that a proposed crossing names.

use std::collections::HashMap;

use super::plan_text::{self, Listed, Proposal};
use crate::diagnostic::{Diagnostic, Span};
use crate::game::{EntityId, Leg, PlaceId, RaftId};
use crate::scenario::Scenario;
use crate::words::quoted;

/// A crossing as far as it was stated.
#[derive(Clone, Debug, Default)]
pub struct Wish {
    pub crew: Vec<EntityId>,
    pub raft: Option<RaftId>,
    pub from: Option<PlaceId>,
    pub to: Option<PlaceId>,
    pub stay: Option<Vec<EntityId>>,
}

impl Wish {
    pub fn allows(&self, Leg { raft, from, to }: Leg) -> bool {
        [(self.raft, raft), (self.from, from), (self.to, to)]
            .iter()
            .all(|(wished, is)| wished.is_none_or(|wished| wished == *is))
    }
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

    fn find(&self, name: &str, unknown: &str) -> Result<usize, String> {
        self.get(name).ok_or_else(|| {
            let hint = Diagnostic::error(Span::default(), "")
                .suggest(name.trim(), self.names.iter().map(String::as_str))
                .help;
            format!(
                "{unknown} {}{}",
                quoted(name.trim()),
                hint.map(|hint| format!("; {hint}")).unwrap_or_default()
            )
        })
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

    fn entity(&self, name: &str) -> Result<EntityId, String> {
        self.entities.find(name, "nobody is called").map_err(|reason| {
            match name.contains([';', '\t', '，', '、']) {
                true => format!("{reason}; names are separated by commas"),
                false => reason,
            }
        })
    }

    fn place(&self, name: &str) -> Result<PlaceId, String> {
        self.places.find(name, "there is no place")
    }

    fn raft(&self, name: &str) -> Result<Option<RaftId>, String> {
        self.rafts.as_ref().map(|rafts| rafts.find(name, "there is no raft")).transpose()
    }

    pub fn wish(&self, proposal: &Proposal) -> Result<Wish, String> {
        match proposal {
            Proposal::Listed(listed) => self.of_lists(listed),
            Proposal::Line(line) => match plan_text::quoted_line(line).map(|listed| self.of_lists(&listed)) {
                Some(Ok(wish)) => Ok(wish),
                Some(Err(_)) | None => self.of_line(line),
            },
        }
    }

    fn of_lists(&self, Listed { crew, from, to, raft, stay }: &Listed) -> Result<Wish, String> {
        let entities =
            |names: &Vec<String>| names.iter().map(|name| self.entity(name)).collect::<Result<_, _>>();
        let place = |name: &Option<String>| name.as_deref().map(|name| self.place(name)).transpose();
        Ok(Wish {
            from: place(from)?,
            crew: entities(crew)?,
            to: place(to)?,
            raft: raft.as_deref().map_or(Ok(None), |name| self.raft(name))?,
            stay: stay.as_ref().filter(|_| self.allows_staying).map(entities).transpose()?,
        })
    }

    /// Marks are taken for part of a name wherever that reads.
    fn of_line(&self, line: &str) -> Result<Wish, String> {
        let fault = match (self.listed(line), line.rsplit_once("->").or(line.rsplit_once('→'))) {
            (Ok(crew), _) => return Ok(Wish { crew, ..Wish::default() }),
            (Err(fault), None) => fault,
            (Err(_), Some((crew, to))) => {
                match self.listed(crew).and_then(|crew| Ok((crew, self.place(to.trim_end_matches(','))?))) {
                    Ok((crew, to)) => return Ok(Wish { crew, to: Some(to), ..Wish::default() }),
                    Err(fault) => fault,
                }
            }
        };
        let Some((head, clause)) = line.rsplit_once(';').filter(|_| line.matches(';').nth(8).is_none())
        else {
            return Err(fault);
        };
        Ok(match clause.trim().split_once(' ').unwrap_or((clause.trim(), "")) {
            ("by", raft) => Wish { raft: self.raft(raft)?, ..self.of_line(head)? },
            ("from", place) => Wish { from: Some(self.place(place)?), ..self.of_line(head)? },
            ("stay", names) => Wish { stay: Some(self.listed(names)?), ..self.of_line(head)? },
            _ => return Err(fault),
        })
    }

    /// Where pieces between commas can be joined into a name, the longest such name wins.
    fn listed(&self, line: &str) -> Result<Vec<EntityId>, String> {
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

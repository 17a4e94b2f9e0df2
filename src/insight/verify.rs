//! Judges somebody's plan.

use std::collections::HashMap;

use super::Proposal;
use crate::diagnostic::{Diagnostic, Span};
use crate::puzzle::{Census, Crossing, Fault, Plan, Position};
use crate::scenario::{EntityId, PlaceId, Scenario};
use crate::search::{Budget, Cost, Meter, Stop};
use crate::solver;
use crate::words::{self, quoted};

#[derive(Clone, Debug)]
pub struct Judgement {
    /// The plan, or its legal beginning.
    pub plan: Plan,
    pub ruling: Ruling,
}

#[derive(Clone, Debug)]
pub enum Ruling {
    /// With the cost of a best plan, unless the search for one was stopped.
    Valid(Result<Cost, Stop>),
    /// The crossing after the legal beginning is bad.
    Illegal(Fault),
    EndsShort(Fault),
}

impl Judgement {
    pub fn is_optimal(&self) -> Option<bool> {
        match self.ruling {
            Ruling::Valid(Ok(best)) => Some(best == self.plan.cost()),
            _ => None,
        }
    }
}

pub fn verify(scenario: &Scenario, proposals: &[Proposal], budget: &Budget) -> Result<Judgement, Stop> {
    let directory = Directory::new(scenario);
    let (start, mut meter) = (Position::start(scenario), Meter::new(budget));
    let (mut position, mut plan) = (start.clone(), Plan::default());
    let work = Census::work(scenario) * scenario.places.len() as u64 + 100;
    for (index, proposal) in proposals.iter().enumerate() {
        // A plan of ordinary length is judged even when no time is left to look for a better one.
        if index >= 1_000 {
            meter.tick(work)?;
        }
        let crossing = directory
            .crossing(proposal, position.whereabouts.raft)
            .map_err(|reason| Fault { reason, span: None });
        match crossing.and_then(|crossing| position.cross(scenario, &crossing)) {
            Ok(passage) => plan.passages.push(passage),
            Err(fault) => return Ok(Judgement { plan, ruling: Ruling::Illegal(fault) }),
        }
    }
    let ruling = match position.land_fault(scenario).or_else(|| shortfall(scenario, &position)) {
        Some(fault) => Ruling::EndsShort(fault),
        None => Ruling::Valid(
            solver::best_plan(scenario, &start, budget).map(|best| best.expect("this plan is one").cost()),
        ),
    };
    Ok(Judgement { plan, ruling })
}

fn shortfall(scenario: &Scenario, position: &Position) -> Option<Fault> {
    let away = words::list(position.whereabouts.away(scenario).map(|entity| scenario.name(entity)), "and");
    let reason = match scenario.raft_end.filter(|&end| end != position.whereabouts.raft) {
        _ if !away.is_empty() => format!("the plan ends with {away} not at the goal"),
        end => format!("the plan ends before the {} is {}", scenario.vessel.name(), scenario.at_place(end?)),
    };
    Some(Fault { reason, span: None })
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

struct Directory<'a> {
    scenario: &'a Scenario,
    entities: Index,
    places: Index,
    /// The most commas in one name.
    commas: usize,
}

impl<'a> Directory<'a> {
    fn new(scenario: &'a Scenario) -> Self {
        let entities = Index::new((0..scenario.entity_count()).map(|entity| scenario.name(entity)).collect());
        let commas = scenario.kinds.iter().map(|kind| kind.name.matches(',').count()).max().unwrap_or(0);
        Self { scenario, entities, places: Index::new(scenario.places.clone()), commas }
    }

    fn entity(&self, name: &str) -> Result<EntityId, String> {
        self.entities.find(name, "nobody is called").map_err(|reason| {
            match name.contains([';', '\t', '，', '、']) {
                true => format!("{reason}; names are separated by commas"),
                false => reason,
            }
        })
    }

    fn crossing(&self, proposal: &Proposal, raft: PlaceId) -> Result<Crossing, String> {
        if let Proposal::Line(line) = proposal
            && let Some(Ok(crossing)) =
                super::plan_text::quoted_line(line).map(|listed| self.crossing(&listed, raft))
        {
            return Ok(crossing);
        }
        let place = |name: &str| self.places.find(name, "there is no place");
        let (crew, to) = match proposal {
            Proposal::Listed { crew, from, to } => {
                if from.as_deref().map(place).transpose()?.is_some_and(|from| from != raft) {
                    return Err(format!("the crossing must start {}", self.scenario.at_place(raft)));
                }
                (
                    crew.iter().map(|name| self.entity(name)).collect::<Result<_, _>>()?,
                    to.as_deref().map(place).transpose()?,
                )
            }

            Proposal::Line(line) => {
                match (self.listed(line), line.rsplit_once("->").or(line.rsplit_once('→'))) {
                    (Err(_), Some((crew, to))) => {
                        (self.listed(crew)?, Some(place(to.trim_end_matches(','))?))
                    }
                    (crew, _) => (crew?, None),
                }
            }
        };
        let to = match (to, &self.scenario.neighbours[raft][..]) {
            (Some(to), _) | (None, &[to]) => to,
            (None, []) => return Err(format!("no route leads from {}", self.scenario.places[raft])),
            (None, choices) => {
                let choices = words::list(choices.iter().map(|&place| &self.scenario.places[place]), "or");
                return Err(format!(
                    "the crossing must say where it goes, as \"-> Place\" or \"to\": {choices}"
                ));
            }
        };
        Ok(Crossing { crew, to })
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

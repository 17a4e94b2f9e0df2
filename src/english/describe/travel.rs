//! The places, the rafts, what a crossing is, and how long it takes.

use super::{Describer, Paragraph};
use crate::base::decimal::Decimal;
use crate::base::words::{self, capitalized, whole_list};
use crate::english::nouns::the_place;
use crate::game::{Raft, RaftId, RaftSet, Route, Timing};
use crate::scenario::statements::TimedCrews;
use crate::scenario::{Build, Formula, Vessel, Way, Who};

pub struct RaftWords {
    /// What sets these rafts apart.
    pub particular: Vec<Paragraph>,
    /// What holds of the one raft of most puzzles.
    pub usual: Paragraph,
}

impl Describer<'_> {
    /// A classic bridge is played like a raft: each crossing starts where the last one ended.
    pub(super) fn is_classic_bridge(&self) -> bool {
        let Vessel { own_name, build, icon: _ } = &self.scenario.vessels[0];
        own_name.is_none() && *build == Build::Bridge
    }

    pub(super) fn the_raft(&self, raft: RaftId) -> String {
        format!("the {}", self.scenario.vessels[raft].name())
    }

    pub(super) fn the_rafts(&self, rafts: RaftSet) -> Vec<String> {
        let ids = (0..self.scenario.vessels.len()).filter(|&raft| rafts.has(raft));
        ids.map(|raft| self.the_raft(raft)).collect()
    }

    pub(super) fn places(&self, routes: &[Vec<Route>]) -> Paragraph {
        let scenario = self.scenario;
        let name = |place: usize| the_place(&scenario.places[place]);
        let way = |Way { from, to, time, is_one_way }| {
            let adding = Some(time).filter(|&time| time > 0).map(|time| scenario.time_unit.amount(time));
            let takes = adding.map(|time| format!(" (adding {time} to the time)")).unwrap_or_default();
            let (lead, link) =
                if is_one_way { ("one way from", "to") } else { ("either way between", "and") };
            format!("{lead} {} {link} {}{takes}", name(from), name(to))
        };
        let ways: Vec<String> = scenario.ways().map(way).collect();
        let is_plain = |routes: &Vec<Route>| matches!(routes[..], [Route { to: _, time: 0 }]);
        if scenario.places == ["Left", "Right"] && routes.iter().all(is_plain) {
            return vec!["A river runs between a left bank and a right bank.".into()];
        }
        let count = words::spelt_out(routes.len() as u64);
        vec![
            format!("There are {count} places: {}.", whole_list((0..routes.len()).map(name), "and")),
            match &ways[..] {
                [] => "No route joins them.".into(),
                [only] => format!("A crossing goes {only}."),
                _ => format!("A crossing follows one of these routes: {}.", ways.join("; ")),
            },
        ]
    }

    pub(super) fn rafts(&self, rafts: &[Raft]) -> RaftWords {
        let mut each: Vec<Paragraph> =
            rafts.iter().enumerate().map(|(id, raft)| self.raft(id, raft)).collect();
        let mut usual = Vec::new();
        if let [Raft { start: Some(0), end: _, needs_rower: true, allows_staying: false }] = rafts {
            usual = each[0].split_off(1);
            usual[0] = usual[0].replacen("It ", &format!("{} ", capitalized(&self.the_raft(0))), 1);
        } else if rafts.len() > 1 {
            let all = whole_list(self.the_rafts(RaftSet::ALL), "or");
            each.insert(0, vec![format!("Each crossing uses {all}, and crossings happen one at a time.")]);
        }
        RaftWords { particular: each, usual }
    }

    pub(super) fn raft(&self, id: RaftId, raft: &Raft) -> Paragraph {
        // Where it must end is told with the goal.
        let Raft { start, end: _, needs_rower, allows_staying } = *raft;
        let (scenario, game) = (self.scenario, &self.scenario.game);
        let seats =
            game.seat_limit(id).map(|limit| format!("holds at most {}", words::spelt_out(limit.most as u64)));
        let load = game
            .most_load(id)
            .map(|most| format!("bears a weight of at most {}", game.weight_unit.amount(most)));
        let limits = match whole_list(seats.into_iter().chain(load), "and") {
            none if none.is_empty() => "has no fixed number of seats".into(),
            limits => limits,
        };
        let mut sentences = vec![format!("{} {limits}.", capitalized(&self.the_raft(id)))];
        sentences.push(match start.map(|start| scenario.at_place(start)) {
            None => "It never moves, and can be used from any place at any time.".into(),
            Some(start) if self.is_classic_bridge() => {
                format!(
                    "The first crossing starts {start}, and each later one where the one before it ended."
                )
            }
            Some(start) => format!("It starts {start}, and can leave only from where it lies."),
        });
        sentences.push(
            match (needs_rower, start.is_none() || self.is_classic_bridge()) {
                (true, false) => "It cannot cross empty: somebody aboard must row.",
                (true, true)
                    if game.rafts.iter().any(|raft| raft.start.is_some()) && !self.is_classic_bridge() =>
                {
                    "Every crew that uses it must include somebody who can row."
                }
                (true, true) => "Every crew must include somebody who can lead.",
                (false, false) => "It needs no rower, and may even cross empty.",
                (false, true) => "Anyone may use it unaided, and a crossing may even be made by nobody.",
            }
            .into(),
        );
        if allows_staying {
            sentences.push("Any of its crew may stay aboard when it arrives.".into());
        }
        sentences
    }

    pub(super) fn crossings(&self, rafts: &[Raft]) -> Paragraph {
        let mut sentences =
            vec!["Each trip in one direction is one crossing, and those who make it are its crew.".into()];
        sentences.push(if rafts.iter().any(|raft| raft.allows_staying) {
            "Whoever stays aboard is at no place, and must be in the crew when that raft next crosses. Everyone else \
             gets off at the end of each crossing."
                .into()
        } else {
            "The whole crew gets off at the end of each crossing.".into()
        });
        sentences
    }

    pub(super) fn trips(&self, is_asked_about: impl Fn(&Who) -> bool) -> Paragraph {
        let limit = |(shared, mut who): (Option<u32>, Vec<Who>)| {
            who.retain(&is_asked_about);
            Some(self.sentence(match shared.filter(|_| !who.is_empty())? {
                0 => format!("{} never be in a crew", self.doing(&who, "may", "may")),
                most => format!(
                    "{} be in the crew of at most {}",
                    self.doing(&who, "may", "may each"),
                    words::count(most, "crossing")
                ),
            }))
        };
        self.sharers(|kind| Some(&kind.max_trips)).into_iter().filter_map(limit).collect()
    }

    pub(super) fn timed_crews(&self, TimedCrews { time, shapes }: &TimedCrews) -> Paragraph {
        vec![format!("A crossing takes a time of {time} if its crew is {}.", self.alternatives(shapes))]
    }

    pub(super) fn times(
        &self,
        timing: &Timing,
        table: &[TimedCrews],
        formula: Option<&Formula>,
    ) -> Vec<Paragraph> {
        let mut paragraphs = match timing {
            Timing::Untimed => return Vec::new(),
            Timing::Slowest if self.scenario.kinds.iter().all(|kind| !kind.time.is_given()) => {
                return vec![vec!["A crossing takes only the time that its route adds.".into()]];
            }
            Timing::Slowest => {
                let mut times = self.scenario.kinds.iter().flat_map(|kind| kind.time.written());
                let all_take_time = times.all(|time| *time > Some(Decimal::ZERO));
                let or_none = if all_take_time { "" } else { ", or no time if none of them has one" };
                vec![vec![format!(
                    "A crossing takes the longest crossing time of anyone in its crew{or_none}."
                )]]
            }
            Timing::Table { lines: _, rule: _, otherwise: _ } => {
                let lead = "The first of the following that fits a crew gives the time of its crossing. A crew that \
                            fits none may not cross.";
                [vec![lead.into()]]
                    .into_iter()
                    .chain(table.iter().map(|line| self.timed_crews(line)))
                    .collect()
            }
            Timing::Formula { expr: _, rule: _, otherwise: _ } => {
                let time = formula.map(|formula| self.quantity("in the crew", formula)).unwrap_or_default();
                vec![vec![
                    format!("The time that a crossing takes is {time}."),
                    "A crossing for which that comes to less than 0 is not allowed.".into(),
                ]]
            }
        };
        if self.scenario.game.routes.iter().flatten().any(|route| route.time > 0) {
            paragraphs[0].push("The time of its route is then added.".into());
        }
        paragraphs
    }
}

//! `plans`, `options`, and the trace of `solve`.

use std::io;
use std::path::Path;

use serde_json::{Value, json};

use super::fields::{move_json, position_json};
use super::input::{Input, Invalid};
use super::insight::{partial, stopped};
use super::reply::{Output, Reply, Status};
use super::verify::Submission;
use crate::answer::judge::{Examiner, Ruling};
use crate::game::Plan;
use crate::insight::options::Prospect;
use crate::insight::trace::{Fate, Trace};
use crate::insight::{self, Telling};
use crate::puzzle::Fault;
use crate::report::{self, Line, understanding};
use crate::scenario::Scenario;
use crate::search::{Budget, NodeId};
use crate::words::{count, grouped};

/// Naming the crossings of an expansion means replaying the way to it, so only the first have them.
const MOST_NAMED: usize = 500;
const MOST_BRANCHES: usize = 50;

pub fn plans(
    input: &mut Input,
    file: &Path,
    telling: Telling,
    limit: usize,
    budget: &Budget,
) -> Result<Reply, Invalid> {
    let (_, scenario) = input.scenario(file, "plans")?;
    let mut plans = match insight::list_best_plans(&scenario.game, telling, limit + 1, budget) {
        Ok(plans) => plans,
        Err(stop) => return Ok(stopped(input.shared, stop)),
    };
    let is_complete = plans.len() <= limit;
    plans.truncate(limit);
    let plan_json = |plan: &Plan| json!({"moves": plan.steps.iter().map(|step| move_json(&scenario, &step.crossing)).collect::<Value>()});
    let report = || {
        let noun = if telling == Telling::Distinct { "distinct best plan" } else { "best plan" };
        let each = plans
            .first()
            .map(|plan| format!(", of {}", report::worth(&scenario, plan.worth(&scenario.game))));
        let more = if is_complete { "" } else { "; there are more, and --limit lists them" };
        let mut report =
            vec![Line::Heading(format!("{}{}{more}", count(plans.len(), noun), each.unwrap_or_default()))];
        for (plan, number) in plans.iter().zip(1..) {
            report.extend([Line::BLANK, Line::Heading(format!("Plan {number}"))]);
            report.extend(plan.steps.iter().zip(1..).map(|(step, number)| {
                Line::Row(format!("{number:>3}. {}", understanding::crossing(&scenario, &step.crossing)))
            }));
        }
        report
    };
    Ok(input.shared.reply(
        Status::Done,
        || json!({"plans": plans.iter().map(plan_json).collect::<Value>(), "complete": is_complete}),
        report,
    ))
}

pub fn options(
    input: &mut Input,
    file: &Path,
    plan: Option<&Path>,
    budget: &Budget,
) -> Result<Reply, Invalid> {
    let (scenario, made) = match plan {
        None => (input.scenario(file, "options")?.1, Vec::new()),
        Some(plan) => {
            let Submission { scenario, answer, .. } = input.submission(file, plan, "options")?;
            let judgement = match Examiner::new(&scenario, budget).follow(&answer.text) {
                Ok(judgement) => judgement,
                Err(stop) => return Ok(stopped(input.shared, stop)),
            };
            match judgement.ruling {
                Ruling::Valid | Ruling::EndsShort(_) => {}
                Ruling::Unreadable(_) if answer.text.trim().is_empty() => {}
                Ruling::Unreadable(why) => return input.fail(&answer, why.diagnostic),
                Ruling::TrueClaim | Ruling::FalseClaim => {
                    return input.refuse(format!("{} holds no crossings", answer.name));
                }
                Ruling::Illegal(fault) | Ruling::UnknownName(fault) => {
                    let number = judgement.plan.steps.len() + 1;
                    return input.refuse(format!(
                        "crossing {number} of {} is illegal: {}",
                        answer.name, fault.reason
                    ));
                }
            }
            (scenario, judgement.plan.steps)
        }
    };
    let options = match insight::options::options(&scenario.game, &made, budget) {
        Ok(options) => options,
        Err(stop) => return Ok(stopped(input.shared, stop)),
    };
    let option_json = |(crossing, prospect): &(_, Prospect)| {
        let (kind, rest, refusal) = match prospect {
            Prospect::Best(rest) => (Some("best"), Some(rest), None),
            Prospect::Longer(rest) => (Some("longer"), Some(rest), None),
            Prospect::Lost(_) => (Some("lost"), None, None),
            Prospect::Illegal(refusal) => (Some("illegal"), None, Some(*refusal)),
            Prospect::Unknown(..) => (None, None, None),
        };
        let mut fields = move_json(&scenario, crossing);
        fields["kind"] = json!(kind);
        fields["remaining"] = json!(rest.map(|rest| rest.steps.len() - 1));
        fields["reason"] = json!(
            refusal.map(|refusal| Fault::of_refusal(&scenario, &options.position, crossing, refusal).reason)
        );
        fields
    };
    let json = || json!({"options": options.judged.iter().map(option_json).collect::<Value>()});
    Ok(partial(input.shared, options.stopped, json, || understanding::options(&scenario, &made, &options)))
}

fn branching(
    scenario: &Scenario,
    trace: &Trace,
    index: usize,
    budget: &Budget,
) -> Option<insight::trace::Branching> {
    (index < MOST_NAMED && budget.check().is_ok())
        .then(|| trace.branching(&scenario.game, index, MOST_BRANCHES, budget).ok())?
}

pub fn write_trace(
    output: &mut Output,
    scenario: &Scenario,
    trace: &Trace,
    budget: &Budget,
) -> io::Result<()> {
    for index in 0..trace.recording.expansions.len() {
        output.lines([Line::Note(format!("Expansion {}", grouped(index + 1)))])?;
        output.lines(understanding::expansion(
            scenario,
            trace,
            index,
            branching(scenario, trace, index, budget).as_ref(),
        ))?;
        output.lines([Line::BLANK])?;
    }
    output.lines(
        trace.recording.is_cut_short.then(|| Line::Note("The trace ends here; the search went on.".into())),
    )
}

pub fn write_trace_json(
    output: &mut Output,
    scenario: &Scenario,
    trace: &Trace,
    budget: &Budget,
) -> io::Result<()> {
    let visit = |node: NodeId| {
        let (so_far, bound) =
            (trace.recording.visits[node as usize].cost, trace.recording.visits[node as usize].bound);
        let whereabouts = trace.whereabouts(&scenario.game, node);
        let [g, h, f] = [Some(so_far), bound, bound.map(|bound| so_far.plus(bound))]
            .map(|cost| cost.map(|cost| understanding::measure(scenario, cost)));
        let raft = whereabouts.rafts[0].map(|place| &scenario.places[place]);
        json!({"position": position_json(scenario, &whereabouts), "raft": raft, "g": g, "h": h, "f": f})
    };
    let expansion = |(index, expansion): (usize, &crate::search::Expansion)| {
        let mut fields = visit(expansion.node);
        fields["frontier"] = json!(expansion.frontier);
        fields["queue"] = json!(
            (index < MOST_NAMED).then(|| expansion.head.iter().map(|&node| visit(node)).collect::<Value>())
        );
        fields["successors"] = json!(branching(scenario, trace, index, budget).map(|branching| {
            let branch = |(crossing, fate): &(_, Fate)| {
                let mut fields = move_json(scenario, crossing);
                fields["kind"] = json!(match fate {
                    Fate::New(_) => "new",
                    Fate::Seen => "seen",
                    Fate::Untried => "untried",
                    Fate::Illegal(_) => "illegal",
                });
                fields
            };
            branching.branches.iter().map(branch).collect::<Value>()
        }));
        fields
    };
    output.list("trace", trace.recording.expansions.iter().enumerate().map(expansion))?;
    output.fields(&json!({"trace_complete": !trace.recording.is_cut_short}))
}

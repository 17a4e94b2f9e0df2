//! `options`.

use std::io;
use std::path::Path;

use serde_json::json;

use crate::answer::{Assessment, Outcome, Verifier};
use crate::cli::fields::{move_json, with_limit};
use crate::cli::input::{Input, Invalid, Source, Submission};
use crate::cli::output::Output;
use crate::cli::reply::{Body, Reply, Status};
use crate::english::Fault;
use crate::english::report::moves;
use crate::game::Step;
use crate::insight::options::{self, Options, Prospect};
use crate::scenario::Scenario;
use crate::search::Budget;

pub fn options(
    input: &mut Input,
    file: &Path,
    plan: Option<&Path>,
    budget: &Budget,
) -> Result<Reply, Invalid> {
    let (scenario, made) = match plan {
        None => (input.scenario(file, "options")?.scenario, Vec::new()),
        Some(plan) => {
            let Submission { scenario, answer, .. } = input.submission(file, plan, "options")?;
            let made = match Verifier::new(&scenario).follow(&answer.text, budget) {
                Ok(assessment) => legal_steps(input, &answer, assessment)?,
                Err(stop) => return Ok(input.shared.stopped(stop)),
            };
            (scenario, made)
        }
    };
    let options = match options::options(&scenario.game, &made, budget) {
        Ok(options) => options,
        Err(stop) => return Ok(input.shared.stopped(stop)),
    };
    let status = Status::done_unless(options.stopped);
    let body = if input.shared.json {
        Body::JsonStream(Box::new(move |output| write_json(output, &scenario, &options)))
    } else {
        Body::Report(moves::options(&scenario, &made, &options))
    };
    Ok(Reply { status, body })
}

/// The crossings made so far. They need not reach the goal, and an empty text stands for none.
fn legal_steps(input: &mut Input, answer: &Source, assessment: Assessment) -> Result<Vec<Step>, Invalid> {
    match assessment.outcome {
        Outcome::Valid | Outcome::EndsShort(_) => {}
        Outcome::Unreadable(_) if answer.text.trim().is_empty() => {}
        Outcome::Unreadable(why) => return input.fail(answer, why.diagnostic),
        Outcome::TrueClaim | Outcome::FalseClaim => {
            return input.refuse(format!("{} holds no crossings", answer.name));
        }
        Outcome::Illegal(fault) | Outcome::UnknownName(fault) => {
            let number = assessment.plan.steps.len() + 1;
            return input
                .refuse(format!("crossing {number} of {} is illegal: {}", answer.name, fault.reason));
        }
    }
    Ok(assessment.plan.steps)
}

fn write_json(output: &mut Output, scenario: &Scenario, options: &Options) -> io::Result<()> {
    let option_json = |(crossing, prospect): &(_, Prospect)| {
        let (kind, rest, refusal) = match prospect {
            Prospect::Best(rest) => (Some("best"), Some(rest), None),
            Prospect::Longer(rest) => (Some("longer"), Some(rest), None),
            Prospect::Lost(_) => (Some("lost"), None, None),
            Prospect::Illegal(refusal) => (Some("illegal"), None, Some(*refusal)),
            Prospect::Unknown(..) => (None, None, None),
        };
        let mut fields = move_json(scenario, crossing);
        fields["kind"] = json!(kind);
        fields["remaining"] = json!(rest.map(|rest| rest.steps.len() - 1));
        fields["reason"] = json!(
            refusal.map(|refusal| Fault::of_refusal(scenario, &options.position, crossing, refusal).reason)
        );
        fields
    };
    output.list("options", options.judged.iter().map(option_json))?;
    output.fields(&with_limit(json!({}), options.stopped))
}

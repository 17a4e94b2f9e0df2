//! `verify`.

use std::path::Path;

use serde_json::{Value, json};

use crate::answer;
use crate::answer::{Assessment, Outcome, Verifier};
use crate::base::diagnostic::Location;
use crate::cli::fields::with_score;
use crate::cli::input::{Input, Invalid, Submission};
use crate::cli::reply::{Body, Reply, Status};
use crate::game::Worth;
use crate::scenario::Scenario;
use crate::search::Budget;

/// Every field but `read`, which is as long as the plan and so is written piece by piece.
fn fields(scenario: &Scenario, text: &str, assessment: &Assessment) -> Value {
    let figures = |Worth { cost, score }| {
        with_score(json!({"crossings": cost.steps, "time": scenario.time(cost.time)}), scenario.score(score))
    };
    let outcome = &assessment.outcome;
    let mut fields = if outcome.is_of_plan() {
        figures(assessment.worth)
    } else {
        json!({"crossings": null, "time": null})
    };
    fields["optimal"] = json!(assessment.is_optimal());
    fields["reward"] = json!(assessment.score(scenario));
    fields["solvable"] = json!(assessment.is_solvable());
    fields["best"] = json!(assessment.best.ok().flatten().map(figures));
    fields["claim"] = json!(outcome.is_claim().then_some("impossible"));
    fields["code"] = json!(outcome.code());
    if let Some(reason) = outcome.reason() {
        let rule = outcome.fault().and_then(|fault| fault.span);
        fields["step"] = json!(assessment.failing_step());
        fields["reason"] = json!(reason);
        fields["line"] = json!(rule.map(|span| Location::of(text, span.start).line));
    }
    fields
}

pub fn verify(input: &mut Input, file: &Path, plan: &Path, budget: &Budget) -> Result<Reply, Invalid> {
    let Submission { source, scenario, answer } = input.submission(file, plan, "verify")?;
    let assessment = match Verifier::new(&scenario).verify(&answer.text, budget) {
        Ok(assessment) => assessment,
        Err(stop) => return Ok(input.shared.stopped(stop)),
    };
    let status = match &assessment.outcome {
        Outcome::Valid | Outcome::TrueClaim => Status::Valid,
        Outcome::Illegal(_) | Outcome::UnknownName(_) | Outcome::EndsShort(_) | Outcome::FalseClaim => {
            Status::Rejected
        }
        Outcome::Unreadable(why) => {
            input.report(&answer, [why.diagnostic.clone()]);
            Status::Invalid
        }
    };
    let body = if input.shared.json {
        Body::JsonStream(Box::new(move |output| {
            output.fields(&fields(&scenario, &source.text, &assessment))?;
            let read = assessment
                .read(&scenario)
                .map(|read| json!({"crew": read.crew, "to": read.to.map(|to| &scenario.places[to])}));
            if assessment.outcome.is_of_plan() {
                output.list("read", read)
            } else {
                output.fields(&json!({"read": null}))
            }
        }))
    } else if status == Status::Invalid {
        Body::Report(Vec::new())
    } else {
        Body::TextStream(Box::new(move |output| {
            output.lines(answer::report::verdict(&scenario, &source.text, &assessment))?;
            output.lines(answer::report::reading(&scenario, &assessment))
        }))
    };
    Ok(Reply { status, body })
}

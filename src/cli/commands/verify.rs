//! `verify`.

use std::path::Path;

use serde_json::{Value, json};

use crate::answer;
use crate::answer::judge::{Examiner, Judgement, Ruling};
use crate::base::diagnostic::Location;
use crate::cli::fields::with_score;
use crate::cli::input::{Input, Invalid, Submission};
use crate::cli::reply::{Body, Reply, Status};
use crate::game::Worth;
use crate::scenario::Scenario;
use crate::search::Budget;

/// Every field but `read`, which is as long as the plan and so is written piece by piece.
fn fields(scenario: &Scenario, text: &str, judgement: &Judgement) -> Value {
    let figures = |Worth { cost, score }| {
        with_score(json!({"crossings": cost.steps, "time": scenario.time(cost.time)}), scenario.score(score))
    };
    let ruling = &judgement.ruling;
    let mut fields =
        if ruling.is_of_plan() { figures(judgement.worth) } else { json!({"crossings": null, "time": null}) };
    fields["optimal"] = json!(judgement.is_optimal());
    fields["solvable"] = json!(judgement.is_solvable());
    fields["best"] = json!(judgement.best.ok().flatten().map(figures));
    fields["claim"] = json!(ruling.is_claim().then_some("impossible"));
    fields["code"] = json!(ruling.code());
    if let Some(reason) = ruling.reason() {
        let rule = ruling.fault().and_then(|fault| fault.span);
        fields["step"] = json!(judgement.failing_step());
        fields["reason"] = json!(reason);
        fields["line"] = json!(rule.map(|span| Location::of(text, span.start).line));
    }
    fields
}

pub fn verify(input: &mut Input, file: &Path, plan: &Path, budget: &Budget) -> Result<Reply, Invalid> {
    let Submission { source, scenario, answer } = input.submission(file, plan, "verify")?;
    let judgement = match Examiner::new(&scenario, budget).judge(&answer.text) {
        Ok(judgement) => judgement,
        Err(stop) => return Ok(input.shared.stopped(stop)),
    };
    let status = match &judgement.ruling {
        Ruling::Valid | Ruling::TrueClaim => Status::Valid,
        Ruling::Illegal(_) | Ruling::UnknownName(_) | Ruling::EndsShort(_) | Ruling::FalseClaim => {
            Status::Rejected
        }
        Ruling::Unreadable(why) => {
            input.report(&answer, [why.diagnostic.clone()]);
            Status::Invalid
        }
    };
    let body = if input.shared.json {
        Body::JsonStream(Box::new(move |output| {
            output.fields(&fields(&scenario, &source.text, &judgement))?;
            let read = judgement
                .read(&scenario)
                .map(|read| json!({"crew": read.crew, "to": read.to.map(|to| &scenario.places[to])}));
            if judgement.ruling.is_of_plan() {
                output.list("read", read)
            } else {
                output.fields(&json!({"read": null}))
            }
        }))
    } else if status == Status::Invalid {
        Body::Report(Vec::new())
    } else {
        Body::TextStream(Box::new(move |output| {
            output.lines(answer::report::verdict(&scenario, &source.text, &judgement))?;
            output.lines(answer::report::reading(&scenario, &judgement))
        }))
    };
    Ok(Reply { status, body })
}

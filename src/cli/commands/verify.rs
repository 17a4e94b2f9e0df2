//! `verify` and `options`, which both follow somebody's crossings.

use std::path::Path;

use serde_json::{Value, json};

use crate::answer;
use crate::answer::{Assessment, Outcome, Verifier};
use crate::base::diagnostic::Location;
use crate::cli::fields::{move_json, with_score};
use crate::cli::input::forbid_two_pipes;
use crate::cli::reply::Status;
use crate::cli::{Context, Result, refuse};
use crate::english::Fault;
use crate::english::report::moves;
use crate::game::{Crossing, Position, Step, Worth};
use crate::insight::options::{self, Prospect};
use crate::scenario::Scenario;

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

pub fn verify(cx: &mut Context, file: &Path, plan: &Path) -> Result {
    forbid_two_pipes(file, plan)?;
    let ((scenario, source), answer) = (cx.scenario(file)?, cx.answer(plan)?);
    let assessment = Verifier::new(&scenario).verify(&answer.text, cx.budget)?;
    let status = match &assessment.outcome {
        Outcome::Valid | Outcome::TrueClaim => Status::Valid,
        Outcome::Illegal(_) | Outcome::UnknownName(_) | Outcome::EndsShort(_) | Outcome::FalseClaim => {
            Status::Rejected
        }
        Outcome::Unreadable(why) => {
            cx.report(&answer, [why.diagnostic.clone()]);
            Status::Invalid
        }
    };
    let out = cx.reply(status);
    if out.is_json {
        out.fields(fields(&scenario, &source.text, &assessment));
        let read = assessment
            .read(&scenario)
            .map(|read| json!({"crew": read.crew, "to": read.to.map(|to| &scenario.places[to])}));
        if assessment.outcome.is_of_plan() { out.list("read", read) } else { out.field("read", Value::Null) }
    } else if status != Status::Invalid {
        out.lines(answer::report::verdict(&scenario, &source.text, &assessment));
        out.lines(answer::report::reading(&scenario, &assessment));
    }
    Ok(())
}

pub fn options(cx: &mut Context, file: &Path, plan: Option<&Path>) -> Result {
    forbid_two_pipes(file, plan.unwrap_or(Path::new("")))?;
    let (scenario, _) = cx.scenario(file)?;
    let made = plan.map_or(Ok(Vec::new()), |plan| legal_steps(cx, &scenario, plan))?;
    let options = options::options(&scenario.game, &made, cx.budget)?;
    let out = cx.done(options.stopped);
    if out.is_json {
        out.list(
            "options",
            options.judged.iter().map(|option| option_json(&scenario, &options.position, option)),
        );
    } else {
        out.lines(moves::options(&scenario, &made, &options));
    }
    Ok(())
}

/// The crossings made so far. They need not reach the goal, and an empty text stands for none.
fn legal_steps(cx: &mut Context, scenario: &Scenario, plan: &Path) -> Result<Vec<Step>> {
    let answer = cx.answer(plan)?;
    let assessment = Verifier::new(scenario).follow(&answer.text, cx.budget)?;
    match assessment.outcome {
        Outcome::Valid | Outcome::EndsShort(_) => {}
        Outcome::Unreadable(_) if answer.text.trim().is_empty() => {}
        Outcome::Unreadable(why) => return cx.fail(&answer, why.diagnostic),
        Outcome::TrueClaim | Outcome::FalseClaim => {
            return refuse(format!("{} holds no crossings", answer.name));
        }
        Outcome::Illegal(fault) | Outcome::UnknownName(fault) => {
            let number = assessment.plan.steps.len() + 1;
            return refuse(format!("crossing {number} of {} is illegal: {}", answer.name, fault.reason));
        }
    }
    Ok(assessment.plan.steps)
}

fn option_json(
    scenario: &Scenario,
    position: &Position,
    (crossing, prospect): &(Crossing, Prospect),
) -> Value {
    let (kind, rest, refusal) = match prospect {
        Prospect::Best(rest) => (Some("best"), Some(rest), None),
        Prospect::Longer(rest) => (Some("longer"), Some(rest), None),
        Prospect::Lost(_) => (Some("lost"), None, None),
        Prospect::Illegal(refusal) => (Some("illegal"), None, Some(*refusal)),
        Prospect::Unknown(..) => (None, None, None),
    };
    let mut fields = json!(move_json(scenario, crossing));
    fields["kind"] = json!(kind);
    fields["remaining"] = json!(rest.map(|rest| rest.steps.len() - 1));
    fields["reason"] =
        json!(refusal.map(|refusal| Fault::of_refusal(scenario, position, crossing, refusal).reason));
    fields
}

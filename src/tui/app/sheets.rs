//! The sheets that need no background work: the keys, and the details of a puzzle.

use super::App;
use crate::decimal::Decimal;
use crate::library::Summary;
use crate::report::{Line, Report};
use crate::scenario::{Kind, Number, PerMember, Scenario};
use crate::tui::command::{BINDINGS, Context};
use crate::tui::overlay::Overlay;
use crate::words::grouped;

const MOST_LISTED: usize = 500;

impl App {
    pub(super) fn show_help(&mut self) {
        let section = |(context, heading): (Context, &str)| {
            let bindings = BINDINGS.iter().filter(|binding| binding.context == context);
            let rows = bindings.map(|binding| {
                let keys = if binding.keys.is_empty() { "(Ctrl+P)".into() } else { binding.key_names() };
                Line::Row(format!("  {keys:14} {}", binding.name))
            });
            [Line::Heading(heading.into())].into_iter().chain(rows).collect::<Report>()
        };
        self.overlay = Some(Overlay::Sheet {
            title: "Keys".into(),
            report: Some(Context::HEADINGS.map(section).join(&Line::BLANK)),
            scroll: 0,
        });
    }

    pub(super) fn show_details(&mut self) {
        let summary = Summary::of(&self.document.origin.name(), self.editor.text());
        let mut report: Report = summary.paragraphs().into_iter().map(Line::Text).collect();
        if let Some(scenario) = self.scenario() {
            report.extend(report.first().map(|_| Line::BLANK));
            report.push(Line::Heading("Who".into()));
            report.extend(
                scenario.kinds.iter().take(MOST_LISTED).map(|kind| Line::Text(details(scenario, kind))),
            );
            report.extend([Line::BLANK, Line::Heading("Rules".into())]);
            let limits = scenario.rules.iter().filter(|rule| rule.limit().is_some()).map(|rule| &rule.label);
            let rules = limits.chain(scenario.glosses.iter().take(MOST_LISTED).map(|gloss| &gloss.words));
            report.extend(rules.map(|rule| Line::Text(format!("- {rule}"))));
        }
        self.overlay = Some(Overlay::Sheet { title: summary.title, report: Some(report), scroll: 0 });
    }
}

fn details(scenario: &Scenario, kind: &Kind) -> String {
    fn each<T>(values: &PerMember<T>, words: impl Fn(&T) -> String) -> String {
        crate::words::list(values.written().iter().map(words), "and")
    }
    let amount = |name: &str, amounts: &PerMember<Option<Decimal>>| {
        amounts
            .is_given()
            .then(|| format!("{name} {}", each(amounts, |amount| amount.unwrap_or_default().to_string())))
    };
    let facts = [
        Some(format!(
            "{} → {}",
            each(&kind.from, |&from| scenario.places[from].clone()),
            each(&kind.to, |to| to.map_or("anywhere".into(), |to| scenario.places[to].clone()))
        )),
        kind.rowing.is_given().then(|| {
            let when = each(&kind.rowing, |rowing| {
                rowing.map_or("never".into(), |condition| scenario.game.rowing[condition].to_string())
            });
            if when == "on every crossing" { "rows".into() } else { format!("rows {when}") }
        }),
        kind.guard.then(|| "guards".into()),
        amount("weight", &kind.weight),
        amount("time", &kind.time),
        kind.type_name.as_ref().map(|name| format!("type {name}")),
        kind.id.map(|id| format!("id {id}")),
        kind.look.image_url.as_ref().map(|url| format!("picture {url}")),
        kind.look.image_origin.as_ref().map(|origin| format!("from {origin}")),
    ];
    let facts =
        facts.into_iter().flatten().chain(kind.values.iter().filter_map(|(name, value)| amount(name, value)));
    let count = if kind.number == Number::Family {
        format!(" ×{}", grouped(kind.members.len()))
    } else {
        String::new()
    };
    format!("- {}{count}: {}", kind.name, facts.collect::<Vec<_>>().join(", "))
}

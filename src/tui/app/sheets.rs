//! The sheets that need no background work: the keys, and the details of a puzzle.

use super::App;
use crate::decimal::Unit;
use crate::library::Summary;
use crate::report::{Line, Report};
use crate::scenario::{Kind, Number, Scenario};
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
            let limits = crate::scenario::LimitKind::ALL
                .map(|kind| scenario.rule_label(crate::scenario::RuleId::Limit(kind)));
            let rules = limits
                .into_iter()
                .filter(|label| !label.is_empty())
                .chain(scenario.glosses.iter().take(MOST_LISTED).map(|gloss| gloss.1.clone()));
            report.extend(rules.map(|rule| Line::Text(format!("- {rule}"))));
        }
        self.overlay = Some(Overlay::Sheet { title: summary.title, report: Some(report), scroll: 0 });
    }
}

fn details(scenario: &Scenario, kind: &Kind) -> String {
    let amount =
        |name: &str, unit: Unit, amount: i64| (amount > 0).then(|| format!("{name} {}", unit.amount(amount)));
    let facts = [
        Some(format!(
            "{} → {}",
            scenario.places[kind.from],
            kind.to.map_or("anywhere", |to| &scenario.places[to])
        )),
        kind.rowing.map(|condition| {
            format!("rows {}", scenario.rowing[condition]).replace(" on every crossing", "")
        }),
        kind.guard.then(|| "guards".into()),
        amount("weight", scenario.weight_unit, kind.weight),
        amount("time", scenario.time_unit, kind.time),
        kind.type_name.as_ref().map(|name| format!("type {name}")),
        kind.id.map(|id| format!("id {id}")),
        kind.look.image_url.as_ref().map(|url| format!("picture {url}")),
        kind.look.image_origin.as_ref().map(|origin| format!("from {origin}")),
    ];
    let facts =
        facts.into_iter().flatten().chain(kind.values.iter().map(|(name, value)| format!("{name} {value}")));
    let count = if kind.number == Number::Family {
        format!(" ×{}", grouped(kind.members.len()))
    } else {
        String::new()
    };
    format!("- {}{count}: {}", kind.name, facts.collect::<Vec<_>>().join(", "))
}

//! The puzzle in words, as worked out from its rules.

use super::report::ReportPane;
use crate::base::decimal::Decimal;
use crate::base::words::grouped;
use crate::english::describe::{self, Part, Role};
use crate::english::report::{Line, Report};
use crate::library::Summary;
use crate::scenario::{Kind, Number, PerMember, Scenario};
use crate::tui::workspace::Workspace;

const MOST_LISTED: usize = 500;

#[derive(Debug, Default)]
pub struct WordsPane {
    pub pane: ReportPane,
    /// The revision that the pane is of.
    revision: Option<u64>,
}

impl WordsPane {
    /// Called only while the pane is shown, so that typing does not pay for it.
    pub fn follow(&mut self, workspace: &Workspace) {
        if let Some(scenario) = workspace.scenario().filter(|_| self.revision != Some(workspace.revision)) {
            let unsaved = if workspace.is_dirty() { "● " } else { "" };
            let title = format!("{unsaved}{}", summary(workspace).title);
            self.pane = ReportPane { scroll: self.pane.scroll, ..ReportPane::new(&title, rules(scenario)) };
            self.revision = Some(workspace.revision);
        }
    }
}

fn summary(workspace: &Workspace) -> Summary {
    Summary::with_values(
        &workspace.document.origin.name(),
        workspace.editor.text(),
        &workspace.settings.overrides,
    )
}

/// What sets this puzzle apart comes first, since a small screen shows only the beginning.
fn rules(scenario: &Scenario) -> Report {
    let mut parts = describe::parts(scenario);
    parts.sort_by_key(|part| part.role);
    let line = |Part { text, role }| match role {
        Role::Goal => Line::Heading(text),
        Role::Rule => Line::Text(format!("- {text}")),
        Role::Background => Line::Note(format!("- {text}")),
    };
    parts.into_iter().map(line).collect()
}

/// With the author's own story before the rules, and everyone's details after them.
pub fn with_details(workspace: &Workspace) -> ReportPane {
    let summary = summary(workspace);
    let mut parts: Vec<Report> = vec![summary.paragraphs().into_iter().map(Line::Text).collect()];
    if let Some(scenario) = workspace.scenario() {
        let who = scenario.kinds.iter().take(MOST_LISTED).map(|kind| Line::Text(details(scenario, kind)));
        parts.push([vec![Line::Heading("Rules".into())], rules(scenario)].concat());
        parts.push([Line::Heading("Who".into())].into_iter().chain(who).collect());
    }
    parts.retain(|part| !part.is_empty());
    ReportPane::new(&summary.title, parts.join(&Line::BLANK))
}

fn details(scenario: &Scenario, kind: &Kind) -> String {
    fn each<T>(values: &PerMember<T>, words: impl Fn(&T) -> String) -> String {
        crate::base::words::list(values.written().iter().map(words), "and")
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

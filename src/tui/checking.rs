//! Checking the editor's text with the parameters as they are turned, on any thread.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::load::{self, Checked, Content, Language};
use crate::sabr::Stages;
use crate::scenario::{self, Overrides, Parameter};

pub struct CheckRequest {
    pub text: Arc<str>,
    pub language: Language,
    pub overrides: Overrides,
    pub stages: Stages,
    /// Those of the last valid text.
    pub parameters_before: Vec<Parameter>,
}

pub struct CheckResult {
    pub checked: Checked,
    /// Those that still apply. A turned parameter gives way when the text changes its value or drops it.
    pub overrides: Overrides,
    /// A parameter that was set, and that the text does not have.
    pub unknown: Option<String>,
    pub took: Duration,
}

impl CheckRequest {
    pub fn run(mut self) -> CheckResult {
        let started = Instant::now();
        let mut checked = load::check(&self.text, self.language, &self.overrides);
        let turned = self.overrides.len();
        let unknown = self.drop_outdated_overrides(&checked);
        if self.overrides.len() < turned {
            checked = load::check(&self.text, self.language, &self.overrides);
        }
        if let Some(Content::Model(model)) = &checked.content
            && let Err(error) = model.check_stages(self.stages)
        {
            checked.content = None;
            checked.diagnostics.insert(0, error);
        }
        CheckResult { checked, overrides: self.overrides, unknown, took: started.elapsed() }
    }

    fn drop_outdated_overrides(&mut self, checked: &Checked) -> Option<String> {
        let written = match (&checked.content, self.language) {
            _ if self.overrides.is_empty() => return None,
            // A valid text need not be read a second time.
            (Some(Content::Puzzle(scenario)), _) => {
                scenario.parameters.iter().map(|known| (known.name.clone(), known.written)).collect()
            }
            (_, Language::Scenario) => scenario::written_parameters(&self.text)?,
            (_, Language::Sabr) => Overrides::new(),
        };
        let unknown = self.overrides.keys().find(|name| !written.contains_key(*name)).cloned();
        self.overrides.retain(|name, _| {
            let before = self.parameters_before.iter().find(|known| known.name == *name);
            written.get(name).is_some_and(|&now| before.is_none_or(|before| before.written == now))
        });
        unknown
    }
}

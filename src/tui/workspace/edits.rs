//! Edits that the workbench offers to make: repairs of a limit, and corrections of a slip.

use super::Workspace;
use crate::base::diagnostic::Fix;
use crate::english::report;
use crate::scenario::Origin;

impl Workspace {
    pub fn repair(&mut self, index: usize) {
        let Some((repair, scenario)) = self.repairs().get(index).copied().zip(self.scenario().cloned())
        else {
            return self.say("There is no repair to apply");
        };
        let rule = scenario.rule(repair.limit.rule);
        let value = scenario.amount(repair.limit);
        let Some(source) = rule.limit() else { return };
        let (span, text) = match &source.origin {
            Origin::Implied { span, before, after } => (*span, format!("{before}{value}{after}")),
            // Changing the parameter is neater, unless other things hang on it too.
            Origin::Parameter(index)
                if value.whole().is_some() && scenario.parameters[*index].uses.count() == 1 =>
            {
                self.settings.overrides.remove(&scenario.parameters[*index].name);
                (scenario.parameters[*index].span, value.to_string())
            }
            Origin::Parameter(_) | Origin::Written => (rule.span, value.to_string()),
        };
        self.editor.replace(span.range(), &text);
        self.revise();
        self.solve();
        self.say(format!("{}; Ctrl+Z undoes it", report::repair(&scenario, &repair)));
    }

    /// The correction that the problem at the cursor suggests, or else the first that there is.
    pub fn nearest_fix(&self) -> Option<&Fix> {
        let fixable = self.checked.diagnostics.iter().filter(|problem| problem.fix.is_some());
        fixable.min_by_key(|problem| !problem.span.touches(self.editor.cursor()))?.fix.as_ref()
    }

    pub fn accept_fix(&mut self) {
        match self.nearest_fix().cloned() {
            Some(Fix { span, text }) => self.editor.replace(span.range(), &text),
            None => self.say("No problem has a correction that F4 can make"),
        }
    }
}

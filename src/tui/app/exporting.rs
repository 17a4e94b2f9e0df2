//! Writing the puzzle in the format of another tool.

use std::path::{Path, PathBuf};

use super::App;
use crate::base::files;
use crate::english::report::Line;
use crate::export::{self, Export, Failure, Format, Provenance};
use crate::tui::job::JobOutput;
use crate::tui::overlay::Overlay;
use crate::tui::prompt::PromptPurpose;
use crate::tui::question::{Question, Reply};

impl App {
    pub(super) fn prompt_export(&mut self, format: Format) {
        let ending = match format {
            Format::Pddl => "-pddl",
            Format::Dot => ".dot",
            Format::Html => ".html",
        };
        if self.workspace.need_scenario("Export").is_some() {
            self.prompt(PromptPurpose::Export(format), self.in_working_folder(&(self.stem() + ending)));
        }
    }

    fn stem(&self) -> String {
        Path::new(&self.workspace.document.origin.name())
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into()
    }

    pub(super) fn ask_before_export(&mut self, format: Format, path: PathBuf) {
        self.close_study();
        self.overlay = Some(Overlay::Question(Question::OverwriteExport(format, path)));
    }

    pub(super) fn export(&mut self, format: Format, path: PathBuf, overwrite: Reply) {
        let name = self.stem();
        let source = self.workspace.document.origin.path().map(PathBuf::from);
        self.start_report("Export", move |scenario, _, budget| {
            let targets = Export::targets(format, &path);
            if targets
                .iter()
                .any(|target| source.as_ref().is_some_and(|source| files::are_same(source, target)))
            {
                return JobOutput::message("That is the scenario itself; choose another name.".into());
            }
            if overwrite == Reply::No && targets.iter().any(|target| target.exists()) {
                return JobOutput::WouldOverwrite(format, path);
            }
            let provenance = Provenance { name: &name, folder: source.as_deref().map(files::folder_of) };
            let exported = export::export(scenario, format, provenance, budget);
            let stopped = exported.as_ref().ok().and_then(|exported| exported.stopped);
            match exported.and_then(|exported| exported.export.save(&path)) {
                Ok(written) => {
                    let wrote = written.iter().map(|file| format!("Wrote {}", file.display()));
                    JobOutput::Report(
                        wrote.chain(stopped.map(export::unsolved_note)).map(Line::Text).collect(),
                    )
                }
                Err(Failure::Refused(why)) => JobOutput::message(crate::base::words::capitalized(&why)),
                Err(Failure::Stopped(stop)) => JobOutput::report_unless_stopped(Err(stop)),
            }
        });
    }
}

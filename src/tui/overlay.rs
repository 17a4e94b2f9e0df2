//! What can lie over the panes and take the keys.

use std::path::PathBuf;

use super::command::{BINDINGS, Binding, Command, Context};
use super::document::{Document, Origin, Recovery, Trouble};
use super::editor::Completions;
use crate::export::Format;
use crate::library::{self, Summary};
use crate::report::Report;

#[derive(Clone, Debug)]
pub enum Overlay {
    Library(Picker),
    Palette(Picker),
    /// With no report yet, it shows the progress of the job that makes one.
    Sheet {
        title: String,
        report: Option<Report>,
        scroll: usize,
    },
    Prompt {
        purpose: Purpose,
        text: String,
        is_suggested: bool,
    },
    Question(Question),
    Completion {
        found: Completions,
        selected: usize,
    },
}

#[derive(Clone, Debug, Default)]
pub struct Picker {
    pub filter: String,
    pub selected: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// Searching from this offset.
    Find(usize),
    SaveAs,
    Verify,
    Sweep,
    Export(Format),
}

/// What waits on the unsaved edits being dealt with.
#[derive(Clone, Debug)]
pub enum Departure {
    Quit,
    Open(Origin),
}

#[derive(Clone, Debug)]
pub enum Question {
    Unsaved(Departure),
    /// With what the file holds now.
    Overwrite(PathBuf, Vec<u8>),
    OverwriteExport(Format, PathBuf),
    Recover(Recovery),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply {
    Yes,
    No,
}

impl Question {
    pub fn text(&self, document: &Document) -> String {
        match self {
            Self::Unsaved(_)
                if matches!(document.trouble, Some(Trouble::Vanished | Trouble::Unreadable(_))) =>
            {
                format!("This may be the only good copy of {}. Save it?", document.origin.name())
            }
            Self::Unsaved(_) => format!("{} has unsaved edits. Save them?", document.origin.name()),
            Self::Overwrite(path, _) | Self::OverwriteExport(_, path) => {
                format!("{} holds something else now. Overwrite it?", path.display())
            }
            Self::Recover(recovery) if recovery.is_discarded => {
                format!("Edits to {} were discarded. Bring them back?", recovery.origin.name())
            }
            Self::Recover(recovery) => format!(
                "Unsaved edits to {} were recovered from an earlier run. Restore them?",
                recovery.origin.name()
            ),
        }
    }

    /// Each reply with its key and its word; `y` and `n` serve too, and Esc backs out.
    pub fn replies(&self) -> &'static [(Reply, char, &'static str)] {
        match self {
            Self::Unsaved(_) => &[(Reply::Yes, 's', "save"), (Reply::No, 'd', "discard")],
            Self::Overwrite(..) | Self::OverwriteExport(..) => {
                &[(Reply::Yes, 'o', "overwrite"), (Reply::No, 'n', "leave it")]
            }
            Self::Recover(recovery) if recovery.is_discarded => &[(Reply::Yes, 'r', "restore")],
            Self::Recover(_) => &[(Reply::Yes, 'r', "restore"), (Reply::No, 'd', "discard")],
        }
    }
}

impl Purpose {
    pub fn label(self) -> &'static str {
        match self {
            Self::Find(_) => "Find",
            Self::SaveAs => "Save as",
            Self::Verify => "Plan file",
            Self::Sweep => "Sweep",
            Self::Export(Format::Pddl) => "Export to the folder",
            Self::Export(_) => "Export to",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Choice {
    pub origin: Origin,
    pub summary: Summary,
}

/// The built-in puzzles and those of one folder.
#[derive(Debug)]
pub struct Shelf {
    pub folder: PathBuf,
    /// Whether the user named the folder, or a file in it; its files then come first.
    pub is_chosen: bool,
    pub files: Vec<Choice>,
    built_in: Vec<Choice>,
}

/// A path as typed, with `~` for the home folder.
pub fn typed_path(text: &str) -> PathBuf {
    let in_home = text.trim().strip_prefix("~/").zip(dirs::home_dir()).map(|(rest, home)| home.join(rest));
    in_home.unwrap_or_else(|| text.trim().into())
}

impl Picker {
    fn matches(&self, text: &str) -> bool {
        let text = text.to_lowercase();
        self.filter.to_lowercase().split_whitespace().all(|word| text.contains(word))
    }

    pub fn commands(&self) -> Vec<&'static Binding> {
        let mut commands: Vec<&Binding> = Vec::new();
        for binding in
            BINDINGS.iter().filter(|binding| binding.context != Context::Game && self.matches(binding.name))
        {
            if ![Command::Palette, Command::BackOut].contains(&binding.command)
                && commands.iter().all(|listed| listed.command != binding.command)
            {
                commands.push(binding);
            }
        }
        // Those with no key can be found only here.
        let filter = self.filter.to_lowercase();
        commands.sort_by_key(|binding| {
            (!binding.name.to_lowercase().starts_with(&filter), binding.keys.is_empty() != filter.is_empty())
        });
        commands
    }
}

impl Shelf {
    pub fn new() -> Self {
        let choice = |entry: &library::Entry| Choice {
            origin: Origin::BuiltIn(entry.file.into()),
            summary: Summary::of(entry.file, entry.text),
        };
        Self {
            folder: ".".into(),
            is_chosen: false,
            files: Vec::new(),
            built_in: library::ALL.iter().map(choice).collect(),
        }
    }

    /// Matches in a name or title come before those in a description. What looks like a path is offered as one.
    pub fn choices(&self, picker: &Picker) -> Vec<Choice> {
        let groups =
            if self.is_chosen { [&self.files, &self.built_in] } else { [&self.built_in, &self.files] };
        let heading = |choice: &Choice| format!("{} {}", choice.origin.name(), choice.summary.title);
        let all = groups.into_iter().flatten();
        let mut choices: Vec<Choice> = all
            .filter(|choice| picker.matches(&(heading(choice) + " " + &choice.summary.description.join(" "))))
            .cloned()
            .collect();
        choices.sort_by_cached_key(|choice| !picker.matches(&heading(choice)));
        let typed = picker.filter.trim();
        if typed.contains(['/', '\\']) || typed.ends_with(".json") || typed.ends_with(".tb") {
            let summary = Summary {
                title: format!("Open {typed}"),
                description: vec!["A file, a new file, or a folder to list.".into()],
            };
            choices.push(Choice { origin: Origin::File(typed_path(typed)), summary });
        }
        choices
    }
}

//! Opening, saving and leaving, with the questions that go with them, and the list of kept texts.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::popups::picker::{Item, Picker};
use super::popups::prompt::{Prompt, Purpose};
use super::popups::{Question, library};
use super::prelude::*;
use crate::base::words::shortened;
use crate::library::{TEMPLATES, Template};
use crate::tui::workspace::Effect;
use crate::tui::workspace::catalogue::{ENDINGS, has_ending};
use crate::tui::workspace::document::{Contents, DiskTrouble, Document, NotSaved, Origin, typed_path};
use crate::tui::workspace::recovery::Recovery;

pub fn commands(cx: &Context) -> Vec<Command> {
    let has_clash = matches!(cx.document.trouble, Some(DiskTrouble::Conflict(..)));
    let commands = [
        Command::new(&[Ctrl('s')], "Save", |cx| save(cx, Rc::new(|_| {})))
            .hint_if(cx.focus == Place::Editor || cx.has_unsaved_text(), "save")
            .importance(if cx.has_unsaved_text() { Importance::High } else { Importance::Usual }),
        Command::new(&[], "Save as", |cx| save_as(cx, Rc::new(|_| {}))),
        Command::new(&[Ctrl('e')], "Open the file in $VISUAL or $EDITOR", edit_elsewhere),
        Command::new(&[F(6)], "After a clash, load the version on disk", |cx| cx.take_disk_version())
            .when(has_clash),
        Command::new(&[F(7)], "After a clash, keep my version", |cx| cx.keep_my_version()).when(has_clash),
        Command::new(&[], "Bring back discarded edits, or a replaced text", list_kept_texts),
    ];
    commands.map(Command::spoiler_free).into()
}

pub fn start_new(cx: &mut Context) {
    let item = |template: &'static Template| {
        Item::new(template.name, template.about, |cx| {
            load(cx, Document::of_text(Origin::Untitled, template.text), Intent::Work)
        })
    };
    leave(cx, move |cx| {
        cx.open(Picker::new("Start from", "start", 60, TEMPLATES.iter().map(item).collect()))
    });
}

/// Quits or opens something else, after asking whether unsaved text is to be saved first.
pub fn leave(cx: &mut Context, then: impl Fn(&mut Context) + 'static) {
    if !cx.has_unsaved_text() {
        return then(cx);
    }
    let name = cx.document.origin.name();
    let text = if cx.document.has_lost_its_file() {
        format!("This may be the only good copy of {name}. Save it?")
    } else {
        format!("{name} has unsaved edits. Save them?")
    };
    let then: Then = Rc::new(then);
    let after_saving = then.clone();
    let question = Question::new(text).reply(&[Char('s')], "save", move |cx| save(cx, after_saving.clone()));
    cx.open(question.reply(&[Char('d')], "discard", move |cx| then(cx)));
}

pub fn open(cx: &mut Context, origin: Origin, intent: Intent) {
    if let Some(folder) = origin.path().filter(|path| path.is_dir()) {
        cx.library.choose_folder(folder);
        return library::open(cx);
    }
    leave(cx, move |cx| match Document::open(origin.clone()) {
        Ok(document) => load(cx, document, intent),
        Err(why) => cx.complain(format!("Cannot open {}: {why}", origin.name())),
    });
}

pub fn load(cx: &mut Context, document: Document, intent: Intent) {
    cx.replace_document(document);
    greet(cx, intent);
}

/// Sets the screen up for the document that has just been opened.
pub fn greet(cx: &mut Context, intent: Intent) {
    reset(cx);
    let origin = cx.document.origin.clone();
    if cx.document.is_new() || cx.editor.text().is_empty() {
        cx.focus = Place::Editor;
        let end = if cx.is_river() { cx.editor.text().len() } else { 0 };
        cx.editor.move_to(end);
        let source = if cx.editor.text().is_empty() { "" } else { ", from a template" };
        cx.say(format!("{} is a new puzzle{source}. F1 explains rules; Ctrl+S saves.", origin.name()));
    } else if intent == Intent::Play {
        return cx.start_game(&[]);
    }
    offer_lost_edits(cx, Some(&origin));
}

pub fn reset(cx: &mut Context) {
    cx.requests.push(Request::Reset);
    (cx.focus, cx.is_zoomed, cx.editor.has_keys) = (Place::River, false, false);
}

/// Of one document, or of any.
pub fn offer_lost_edits(cx: &mut Context, origin: Option<&Origin>) {
    let Some(lost) = cx.recoveries.find_lost(origin) else { return };
    let name = lost.origin.name();
    let question =
        Question::new(format!("Unsaved edits to {name} were recovered from an earlier run. Restore them?"));
    let dismissed = lost.clone();
    let question = question.reply(&[Char('r')], "restore", move |cx| restore(cx, &lost));
    cx.open(question.reply(&[Char('d')], "discard", move |cx| cx.dismiss(&dismissed)));
}

fn restore(cx: &mut Context, recovery: &Recovery) {
    cx.restore(recovery);
    reset(cx);
}

/// Each is told from the others by its first line that is not in the text that it grew from, or else in the open one.
fn list_kept_texts(cx: &mut Context) {
    let item = |recovery: Recovery| {
        let other = if recovery.base.is_empty() { cx.editor.text() } else { recovery.base.as_str() };
        let known: std::collections::HashSet<&str> = other.lines().collect();
        let own_line = recovery.text.lines().find(|line| !known.contains(line)).unwrap_or_default();
        let note = shortened(own_line.trim(), 60).into_owned();
        let age = match recovery.age().as_secs() / 60 {
            0 => "just now".into(),
            minutes @ ..120 => count(minutes, "minute") + " ago",
            minutes @ ..2_880 => count(minutes / 60, "hour") + " ago",
            minutes => count(minutes / 1_440, "day") + " ago",
        };
        let label = format!("{}, {} {age}", recovery.origin.name(), recovery.cause().name());
        Item::new(label, note, move |cx| restore(cx, &recovery))
    };
    let items: Vec<Item> = cx.recoveries.all().map(item).collect();
    if items.is_empty() {
        cx.say("No text has been discarded or replaced");
    } else {
        cx.open(Picker::new("Kept texts", "restore", 110, items));
    }
}

/// The other editor reads the file, so the text must be in it. What it saves comes back as a reload.
fn edit_elsewhere(cx: &mut Context) {
    let edit = |cx: &mut Context| {
        let file = cx.document.origin.path().map(PathBuf::from);
        cx.effects.extend(file.map(Effect::Edit));
    };
    if cx.document.disk.is_some() && !cx.has_unsaved_text() {
        return edit(cx);
    }
    let question = Question::new("Your own editor needs this text in a file. Save it?".into());
    cx.open(question.reply(&[Char('s')], "save", move |cx| save(cx, Rc::new(edit))));
}

fn save(cx: &mut Context, then: Then) {
    match cx.document.origin.path().map(PathBuf::from) {
        Some(path) => save_to(cx, &path, &cx.document.disk.clone(), then),
        None => save_as(cx, then),
    }
}

/// A new file gets an ending unless it has one of `known`, so that `level 1.5` becomes `level 1.5.river`.
pub fn with_ending(path: PathBuf, ending: &str, known: &[&str]) -> PathBuf {
    let names_folder = path.to_string_lossy().ends_with(std::path::is_separator);
    if has_ending(&path, known) || names_folder || path.exists() {
        path
    } else {
        path.with_added_extension(ending)
    }
}

fn save_as(cx: &mut Context, then: Then) {
    let ending = cx.language.ending();
    let untitled = format!("{}.{ending}", if cx.language == Language::Sabr { "model" } else { "puzzle" });
    let name = if cx.document.origin == Origin::Untitled { untitled } else { cx.document.origin.name() };
    cx.open(Prompt::new("Save as", Purpose::PathToWrite, &cx.library.path_of(&name), move |typed, cx| {
        // The library lists a file only by its ending.
        let path = with_ending(typed_path(typed), ending, &ENDINGS);
        if cx.scenario().is_some() && Language::of(cx.editor.text(), &path.to_string_lossy()) != cx.language {
            return cx.complain(format!(
                "Not saved: this text needs the ending .{ending}. \"Convert\" (Ctrl+P) writes the other format."
            ));
        }
        let expected = cx.document.disk.clone().filter(|_| cx.document.origin.path() == Some(&path));
        save_to(cx, &path, &expected, then.clone());
    }));
}

fn save_to(cx: &mut Context, path: &Path, expected: &Contents, then: Then) {
    match cx.save(path, expected) {
        Ok(()) => then(cx),
        Err(NotSaved::Unexpected(found)) => {
            let why = if expected.is_none() { "exists already" } else { "has changed on disk" };
            let text = format!("{} {why}.", path.display());
            let (path, found) = (path.to_owned(), Some(found));
            cx.open(Question::overwrite(&text, move |cx| save_to(cx, &path, &found, then.clone())));
        }
        Err(NotSaved::Failed(why)) => {
            let name = cx.document.origin.name();
            cx.complain(format!(
                "Not saved: {why}. Your edits are still here; \"Save as\" (Ctrl+P) can put {name} elsewhere."
            ));
        }
    }
}

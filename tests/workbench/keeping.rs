//! No text is ever lost.

use std::fs;

use crate::bench::{Bench, LARGE, wolf};

fn marked(mark: &str) -> String {
    format!("/* {mark} */{}", wolf())
}

fn edited(mark: &str) -> Bench {
    let mut bench = Bench::with_file(wolf(), LARGE);
    bench.press("e").write(&format!("/* {mark} */"));
    bench
}

#[test]
fn edits_that_give_way_to_the_version_on_disk_can_be_had_back_after_quitting() {
    let mut bench = edited("mine");
    fs::write(bench.file(), marked("theirs")).unwrap();
    bench.look().press("F6 ^q");
    assert!(bench.app.last_words.as_ref().unwrap()[0].contains("discarded"));
    let mut bench = bench.restarted();
    bench.command("discarded").shows("p.json, discarded just now").shows("/* mine */{").press("Enter");
    assert_eq!((bench.app.text(), bench.on_disk()), (&*marked("mine"), marked("theirs")));
}

#[test]
fn a_version_on_disk_that_gives_way_to_the_edits_is_kept() {
    for keys in ["F7 ^s", "^s o"] {
        let mut bench = edited("mine");
        fs::write(bench.file(), marked("theirs")).unwrap();
        assert_eq!(bench.look().press(keys).on_disk(), marked("mine"));
        assert_eq!(bench.kept(), [marked("theirs")]);
    }
}

#[test]
fn a_file_that_is_emptied_cut_or_removed_leaves_a_copy_whether_or_not_that_was_noticed() {
    for (left, is_noticed) in
        [(Some(0), true), (Some(90), true), (Some(0), false), (Some(90), false), (None, false)]
    {
        let mut bench = Bench::with_file(marked("good"), LARGE);
        left.map_or_else(
            || fs::remove_file(bench.file()),
            |left| fs::write(bench.file(), &marked("good")[..left]),
        )
        .unwrap();
        if is_noticed {
            bench.look();
        }
        assert!(bench.press("^q").app.last_words.is_some());
        let mut bench = bench.restarted();
        assert_eq!(bench.command("discarded").shows("replaced").press("Enter").app.text(), marked("good"));
    }
}

#[test]
fn a_text_that_is_on_disk_or_built_in_is_not_kept() {
    let mut bench = Bench::with_file(wolf(), LARGE);
    bench.press("^o").write("herd").press("^o ^n Enter ^q");
    assert_eq!((bench.kept(), bench.app.last_words), (Vec::new(), Some(Vec::new())));
}

#[test]
fn discarded_texts_are_a_list_and_looking_at_one_loses_none() {
    let mut bench = Bench::with_file(wolf(), LARGE);
    for mark in ["one", "two", "three"] {
        bench.press("e").write(&format!("/* {mark} */")).press("^q d");
        bench = bench.restarted();
    }
    bench.command("discarded").shows("/* one */").shows("/* two */").shows("/* three */").press("End Enter");
    assert_eq!(bench.app.text(), marked("one"));
    bench.press("^z ^q");
    assert_eq!(bench.kept().len(), 3);
}

#[test]
fn restoring_keeps_the_edits_that_it_replaces() {
    let mut bench = edited("one");
    bench.press("^o ^o d e").write("/* two */").command("discarded").press("Enter");
    assert_eq!(bench.app.text(), marked("one"));
    assert!(bench.kept().contains(&marked("two")));
}

#[test]
fn lost_edits_that_are_restored_and_undone_are_still_kept() {
    let mut bench = edited("mine");
    bench.app.settle();
    let mut bench = bench.restarted();
    bench.shows("recovered").press("r ^z ^q");
    assert_eq!(bench.kept(), [marked("mine")]);
    bench.restarted().lacks("recovered");
}

#[test]
fn where_no_recovery_file_can_be_written_the_text_is_listed_and_then_printed() {
    let mut bench = Bench::with_file(wolf(), LARGE);
    fs::write(bench.folder.path().join("recovery"), "not a folder").unwrap();
    bench.press("e").write("/* mine */").app.settle();
    bench.shows("No recovery file can be written");
    fs::write(bench.file(), marked("theirs")).unwrap();
    bench.look().press("F6").command("discarded").shows("/* mine */").press("^q");
    assert!(bench.app.last_words.unwrap().join("\n").contains(marked("mine").trim_end()));
}

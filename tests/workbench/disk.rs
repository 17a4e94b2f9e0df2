//! Files that change, vanish or cannot be written while they are open.

use std::fs;

use riverx_tui::internals::Settings;

use crate::bench::{Bench, LARGE, wolf};

fn roomier() -> String {
    wolf().replace("\"RaftCapacity\": 2", "\"RaftCapacity\": 3")
}

#[test]
fn a_half_written_file_and_its_completion_are_one_undo_step() {
    let mut bench = Bench::with_file(wolf(), LARGE);
    fs::write(bench.file(), "").unwrap();
    bench.app.look_at_disk();
    assert_eq!(bench.app.text(), wolf(), "a file that is only being rewritten is not believed empty");
    fs::write(bench.file(), &roomier()[..90]).unwrap();
    bench.look().shows("stale").shows("Solved: 7");
    fs::write(bench.file(), roomier()).unwrap();
    bench.look().shows("Solved: 3").lacks("●").press("^z").shows("●");
    assert_eq!(bench.app.text(), wolf());
}

#[test]
fn unsaved_edits_and_a_newer_file_both_survive() {
    let mut bench = Bench::with_file(wolf(), LARGE);
    bench.change("Cabbage\"}", "Cabbage\", \"Icon\": \"C\"}");
    let mine = bench.app.text().to_owned();
    fs::write(bench.file(), roomier()).unwrap();
    bench.press("^s").shows("Overwrite it?").press("Esc").look().shows("changed on disk");
    assert_eq!((bench.on_disk(), bench.app.text()), (roomier(), &*mine));
    bench.press("F6").shows("Solved: 3").press("^z");
    assert_eq!(bench.app.text(), mine);
    fs::write(bench.file(), wolf()).unwrap();
    assert_eq!(bench.look().press("F7 ^s").on_disk(), mine);
}

#[test]
fn a_reload_closes_completions_for_the_old_text() {
    let mut bench = Bench::with_file(wolf(), LARGE);
    bench.press("e Down Down Down Down Down Down Down Down ^Space").shows("Enter insert");
    fs::write(bench.file(), "{}").unwrap();
    assert_eq!(bench.look().lacks("Enter insert").app.text(), "{}");
}

#[test]
fn a_deleted_file_or_folder_leaves_the_text() {
    let mut bench = Bench::with_file(wolf(), LARGE);
    fs::remove_dir_all(bench.file().parent().unwrap()).unwrap();
    bench.look().shows("gone from disk").press("q").shows("Save it?").press("Esc ^s").lacks("gone from disk");
    assert_eq!(bench.on_disk(), wolf());
    fs::write(bench.file(), b"\xff\xff").unwrap();
    assert_eq!(bench.look().shows("not reloaded").app.text(), wolf());
}

#[test]
fn the_only_good_copy_is_not_dropped_unasked() {
    let spoilers: [fn(&std::path::Path); 3] = [
        |file| fs::write(file, b"\xff\xff").unwrap(),
        |file| fs::write(file, [0; 64]).unwrap(),
        |file| fs::remove_file(file).and_then(|()| fs::create_dir(file)).unwrap(),
    ];
    for spoil in spoilers {
        let mut bench = Bench::with_file(wolf(), LARGE);
        spoil(&bench.file());
        bench.look().shows("cannot be read").lacks("gone").press("^q").shows("only good copy");
        assert_eq!(bench.app.text(), wolf());
    }
}

#[test]
fn a_file_that_no_longer_opens_is_offered_from_its_recovery_file() {
    let mut bench = Bench::with_file(wolf(), LARGE);
    let file = bench.file();
    fs::write(&file, b"\xff\xff").unwrap();
    bench.look();
    let Bench { app, folder } = bench;
    drop(app);
    assert_eq!(Bench::open(folder, Some(&file), LARGE, Settings::default()).press("r").app.text(), wolf());
}

#[test]
fn a_failed_write_keeps_the_edits_and_does_not_quit() {
    let mut bench = Bench::with_file(wolf(), LARGE);
    let folder = bench.file().parent().unwrap().to_owned();
    fs::remove_dir_all(&folder).unwrap();
    fs::write(&folder, "now a file").unwrap();
    bench.press("e").write(" ").press("^q s").shows("Not saved").shows("●");
    assert!(bench.app.last_words.is_none());
}

#[test]
fn a_new_name_without_an_ending_gets_one_and_replaces_nothing_unasked() {
    let mut bench = Bench::with_file(wolf(), LARGE);
    let [copy, taken] = ["copy", "taken"].map(|name| bench.file().with_file_name(name));
    bench.command("save as").write(copy.to_str().unwrap()).press("Enter").shows("copy.json");
    assert_eq!(fs::read_to_string(copy.with_extension("json")).unwrap(), wolf());
    fs::write(taken.with_extension("json"), "mine").unwrap();
    bench.command("save as").write(taken.to_str().unwrap()).press("Enter").shows("o overwrite");
    assert_eq!(fs::read_to_string(taken.with_extension("json")).unwrap(), "mine");
}

#[test]
fn a_dot_in_a_new_name_is_not_taken_for_its_ending() {
    let mut bench = Bench::with_file(wolf(), LARGE);
    let folder = bench.file().with_file_name("");
    for (command, typed, written) in [
        ("save as", "level 1.5", "level 1.5.json"),
        ("save as", "Mr.Fox", "Mr.Fox.json"),
        ("save as", "v1.2.JSON", "v1.2.JSON"),
        ("html", "sheet 1.5", "sheet 1.5.html"),
    ] {
        bench.command(command).write(folder.join(typed).to_str().unwrap()).press("Enter");
        assert!(folder.join(written).is_file(), "{written}");
    }
}

#[test]
fn a_read_only_file_is_left_alone_and_save_as_helps() {
    let mut bench = Bench::with_file(wolf(), LARGE);
    let mut permissions = fs::metadata(bench.file()).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(bench.file(), permissions).unwrap();
    assert_eq!(bench.press("e").write(" ").press("^s").shows("read-only").on_disk(), wolf());
    let copy = bench.file().with_file_name("copy.json");
    bench.command("save as").write(copy.to_str().unwrap()).press("Enter").lacks("●");
    assert_eq!(fs::read_to_string(copy).unwrap(), format!(" {}", wolf()));
}

#[cfg(unix)]
#[test]
fn saving_keeps_the_encoding_line_ends_permissions_and_links() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let windows = |text: &str| {
        format!("\u{feff}{}", text.replace('\n', "\r\n"))
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<u8>>()
    };
    let folder = tempfile::tempdir().unwrap();
    let (real, link) = (folder.path().join("real.json"), folder.path().join("link.json"));
    fs::write(&real, windows(wolf())).unwrap();
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    symlink("real.json", &link).unwrap();
    let mut bench = Bench::open(folder, Some(&link), LARGE, Settings::default());
    bench.change("\": 2", "\": 3").press("^s");
    assert_eq!(fs::read(&real).unwrap(), windows(&roomier()));
    assert!(link.is_symlink() && fs::metadata(&real).unwrap().permissions().mode() & 0o777 == 0o640);
}

#[test]
fn a_folder_is_listed_and_stays_current() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().to_owned();
    let mut bench = Bench::open(folder, Some(&path), LARGE, Settings::default());
    fs::write(path.join("mine.json"), roomier().replace("Wolf, goat and cabbage", "All my own")).unwrap();
    bench.look().shows("▸  1 All my own").press("^o").shows("Solved: 3");
}

#[test]
fn a_built_in_or_new_puzzle_asks_where_to_save() {
    let mut bench = Bench::built_in("herd", LARGE, Settings::default());
    let path = bench.folder.path().join("new.river");
    bench
        .press("^s")
        .shows("Save as: herd.river")
        .press("Esc ^n Down Enter")
        .shows("Solved")
        .press("^s")
        .write(path.to_str().unwrap())
        .press("Enter");
    assert_eq!(fs::read_to_string(path).unwrap(), bench.app.text());
}

#[test]
fn recovered_edits_do_not_replace_a_file_that_has_moved_on() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().canonicalize().unwrap().join("p.json");
    fs::write(&file, roomier()).unwrap();
    fs::create_dir(folder.path().join("recovery")).unwrap();
    let rescued =
        serde_json::json!({"version": 1, "origin": {"file": file}, "base": wolf(), "text": "// mine"});
    fs::write(folder.path().join("recovery/1-1.json"), rescued.to_string()).unwrap();
    let mut bench = Bench::open(folder, Some(&file), LARGE, Settings::default());
    bench.press("r").shows("// mine").shows("changed on disk").press("^s").shows("Overwrite it?");
    assert_eq!(fs::read_to_string(&file).unwrap(), roomier());
    bench.press("o");
    assert_eq!(bench.kept(), [roomier()]);
}

//! Every command takes a `.river` file, and `export` converts between the formats.

use serde_json::json as value;

use crate::{json, run};

const CAMP: &str = "# As the book has it.\nlet n: 2\ncast: Guide, n hikers, 3 packs\nseats: 2\nrowers: all but packs\n\
                    never on land: packs alone\n";

fn saved(folder: &tempfile::TempDir, name: &str, text: impl AsRef<[u8]>) -> String {
    let path = folder.path().join(name);
    std::fs::write(&path, text).unwrap();
    path.to_str().unwrap().into()
}

#[test]
fn every_command_gives_the_same_for_both_formats() {
    let twin = run("export - --to json", CAMP).out;
    assert!(twin.starts_with("{\n  \"Parameters\": {\"n\": 2},\n  \"Entities\": [\n"), "{twin}");
    assert_eq!(run("export - --to json", run("export - --to river", &twin).out).out, twin);
    for command in
        ["describe -", "plans -", "options -", "sweep - --set n=1..3", "walk - --seed 1", "export - --to dot"]
    {
        let [lines, keys] = [CAMP, &twin].map(|text| run(command, text));
        assert_eq!((lines.code, &lines.out), (0, &keys.out), "{command}: {}", lines.err);
    }
    assert_eq!(
        json("solve --set n=1", CAMP)["crossings"],
        json("solve", run("export - --to json --set n=1", CAMP).out)["crossings"]
    );
}

#[test]
fn the_ending_decides_the_format_and_else_the_first_sign() {
    let (folder, twin) = (tempfile::tempdir().unwrap(), run("export - --to json", CAMP).out);
    let utf16: Vec<u8> =
        format!("\u{feff}{}", CAMP.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (name, text, status) in [
        ("a.RIVER", utf16, "solved"),
        ("b.txt", CAMP.replace('\n', "\r").into(), "solved"),
        ("c", format!("// lines: no\n{twin}").into(), "solved"),
        ("d.river", twin.into(), "invalid"),
        ("e.json", CAMP.into(), "invalid"),
    ] {
        assert_eq!(json(&format!("solve {}", saved(&folder, name, text)), "")["status"], status, "{name}");
    }
}

#[test]
fn a_conversion_replaces_no_file_unasked_and_names_what_it_cannot_write() {
    let folder = tempfile::tempdir().unwrap();
    let taken = saved(&folder, "mine.json", "mine");
    assert!(run(&format!("export - --to json --output {taken}"), CAMP).err.contains("exists already"));
    assert_eq!(std::fs::read_to_string(&taken).unwrap(), "mine");
    assert_eq!(run(&format!("export - --to json --output {taken} --force"), CAMP).code, 0);
    assert_eq!(json(&format!("solve {taken}"), "")["status"], "solved");
    assert!(run("export short-candle --to river", "").err.contains("\"CrossingDurationsOfConfigurations\""));
    // With `least`, having no time is not the same as a time of 0, which is all that lines can say.
    let no_time = r#"{"Entities": [{"Name": "A", "CanRow": true, "Time": 2}, {"Name": "B"}], "CrossingConstraints": {"Duration": "least(Time)"}}"#;
    assert!(run("export - --to river", no_time).err.contains("cannot be written as .river"));
}

#[test]
fn a_repair_points_at_its_line_and_keeps_the_key_that_programs_know() {
    let reply = json(
        "explain -",
        "cast: 4 husbands, 4 wives\nseats: 2\nrowers: all\nnever: wife[i] with husbands without husband[i]",
    );
    assert_eq!(reply["conflict"][0], value!({"rule": "RaftCapacity 2", "line": 2}));
}

#[test]
fn a_folder_of_puzzles_in_lines_can_be_marked() {
    let folder = tempfile::tempdir().unwrap();
    saved(&folder, "one.river", "cast: Ann, old dog\nseats: 2\nrowers: Ann");
    let reply =
        json(&format!("mark {} -", folder.path().display()), r#"{"id": "one", "answer": "Ann, old dog"}"#);
    assert_eq!(reply["rows"][0]["verdict"], "optimal");
}

#[test]
fn check_takes_each_puzzle_of_a_folder() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("good.river"), "cast: 3 men\nseats: 2\nrowers: all\n").unwrap();
    std::fs::write(folder.path().join("bad.river"), "cast: 3 men\nseats: 2\nrowers: nan\n").unwrap();
    std::fs::write(folder.path().join("notes.txt"), "no puzzle").unwrap();
    let checked = run(&format!("check {}", folder.path().display()), "");
    assert!(checked.out.contains("2 files: 1 error") && checked.err.contains("bad.river"), "{}", checked.out);
}

//! The program among other programs: limits, signals, links, other users and a real shell.

use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Command, Stdio};

use crate::common::built_in;
use crate::{BINARY, Ran, feed, run};

/// `$R` is the program.
fn script(folder: &Path, script: &str) -> Ran {
    feed(Command::new("bash").args(["-c", script]).env("R", BINARY).current_dir(folder), "")
}

#[test]
fn an_export_that_cannot_be_finished_leaves_the_old_files() {
    let folder = tempfile::tempdir().unwrap();
    let ran = script(
        folder.path(),
        "echo old | tee page linked domain.pddl > problem.pddl; ln linked other; ulimit -f 1
         for to in 'html --output page' 'html --output linked' 'pddl --output .'; do $R export herd --to $to; echo $?; done
         cat page linked *.pddl; ls -A | wc -l",
    );
    assert_eq!(
        ran.out.split_whitespace().collect::<Vec<_>>(),
        ["2", "2", "2", "old", "old", "old", "old", "5"]
    );
}

#[test]
fn an_export_never_replaces_its_own_scenario() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("p.json"), built_in("herd.json")).unwrap();
    for command in [
        "ln p.json link; $R export p.json --to dot --output link",
        "$R export - --to dot --output p.json < p.json",
    ] {
        assert!(script(folder.path(), command).err.contains("the scenario itself"), "{command}");
    }
    assert_eq!(fs::read_to_string(folder.path().join("p.json")).unwrap(), built_in("herd.json"));
}

#[test]
fn an_export_can_go_to_a_device() {
    assert!(run("export herd --to dot --output /dev/stdout", "").out.starts_with("digraph"));
}

/// Only root can act as another user. Anyone else tries the read-only folder on a file of their own.
#[test]
fn a_team_file_keeps_its_owner_and_group_in_any_folder() {
    for folder_mode in [0o777, 0o555] {
        let home = tempfile::tempdir().unwrap();
        let (program, folder) = (home.path().join("program"), home.path().join("team"));
        let file = folder.join("graph.dot");
        script(
            home.path(),
            "chmod 755 .; cp $R program; mkdir team; echo old > team/graph.dot; chmod 664 team/*",
        );
        let mut command = Command::new(&program);
        if chown(&file, Some(4_001), Some(4_100)).is_ok() {
            command.uid(4_002).gid(4_100);
        }
        fs::set_permissions(&folder, fs::Permissions::from_mode(folder_mode)).unwrap();
        let identity = || fs::metadata(&file).map(|file| (file.uid(), file.gid(), file.mode())).unwrap();
        let before = identity();
        assert_eq!(feed(command.args(["export", "herd", "--to", "dot", "--output"]).arg(&file), "").code, 0);
        assert_eq!(identity(), before);
        assert!(fs::read_to_string(&file).unwrap().starts_with("digraph"));
        fs::set_permissions(&folder, fs::Permissions::from_mode(0o755)).unwrap();
    }
}

#[test]
fn bash_completes_after_a_command() {
    let ran = script(
        Path::new("."),
        r#"source <($R completions bash); function=$(complete -p riverx-tui | sed 's/.*-F \([^ ]*\).*/\1/')
           COMP_WORDS=(riverx-tui solve --alg); COMP_CWORD=2; $function riverx-tui --alg solve; echo "${COMPREPLY[@]}"
           COMP_WORDS=(riverx-tui export --to ht); COMP_CWORD=3; $function riverx-tui ht --to; echo "${COMPREPLY[@]}""#,
    );
    assert_eq!(ran.out, "--algorithm\nhtml\n", "{}", ran.err);
}

#[test]
fn an_interrupted_sweep_has_printed_its_finished_rows() {
    let mut child = Command::new(BINARY)
        .args("sweep missionaries --set n=1..40000 --set k=4 --csv".split(' '))
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut output, mut rows) = (BufReader::new(child.stdout.take().unwrap()), String::new());
    (0..3).for_each(|_| _ = output.read_line(&mut rows).unwrap());
    script(Path::new("."), &format!("kill -INT {}", child.id()));
    output.read_to_string(&mut rows).unwrap();
    assert_eq!(child.wait().unwrap().signal(), Some(2));
    assert!(
        rows.starts_with("n,k,status,crossings,time\n1,4,solved,1,\n") && rows.ends_with(",\n"),
        "{rows}"
    );
}

#[test]
fn an_interrupted_order_keeps_its_puzzles_and_the_same_command_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let interrupted_at = |number: usize| {
        let mut command = Command::new(BINARY);
        command.args("generate --count 2000 --timeout 600 --json --output".split(' ')).arg(folder.path());
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        while !folder.path().join(format!("puzzle-1-{number:04}.json")).exists() {
            assert_eq!(child.try_wait().unwrap(), None);
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        script(Path::new("."), &format!("kill -INT {}", child.id()));
        let output = child.wait_with_output().unwrap();
        let reply: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!((output.status.signal(), reply["limit"].as_str()), (Some(2), Some("cancelled")));
        let files = reply["files"].as_array().unwrap().len();
        assert_eq!(folder.path().read_dir().unwrap().count(), files);
        files
    };
    let first = interrupted_at(2);
    assert!(interrupted_at(first + 1) > first);
    assert_eq!(script(folder.path(), "$R check *").code, 0);
}

#[test]
fn an_order_that_fills_the_disk_leaves_only_whole_puzzles() {
    // A file may have 1,024 bytes, which is enough for the small levels.
    let folder = tempfile::tempdir().unwrap();
    let ran = script(
        folder.path(),
        "order='generate --count 4 --levels --entities 4..9 --output .'
         (ulimit -f 1; $R $order); echo $? $(ls -A | wc -l); $R check * > /dev/null; echo $?
         $R $order > /dev/null; echo $? $(ls -A | wc -l)",
    );
    let figures: Vec<&str> = ran.out.split_whitespace().collect();
    assert!(matches!(figures[..], ["2", "1" | "2" | "3", "0", "0", "4"]), "{figures:?} {}", ran.err);
}

/// The exit code, and the most KiB that the process held. It is known only of a command that prints much.
#[cfg(target_os = "linux")]
fn measured(arguments: &str) -> (Option<i32>, u64) {
    let mut child = Command::new(BINARY).args(arguments.split(' ')).stdout(Stdio::piped()).spawn().unwrap();
    // A full pipe holds the program up, so it is still there to be measured until nearly the end.
    let (mut output, mut piece, mut peak) = (child.stdout.take().unwrap(), vec![0; 1 << 16], 0_u64);
    while output.read(&mut piece).unwrap() > 0 {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let kib =
            status.split_once("VmHWM:").and_then(|(_, rest)| rest.split_whitespace().next()?.parse().ok());
        peak = peak.max(kib.unwrap_or(0));
    }
    (child.wait().unwrap().code(), peak)
}

#[cfg(target_os = "linux")]
#[test]
fn printing_a_huge_plan_stays_within_the_memory_limit() {
    for form in ["--json", "--compact", "--ascii"] {
        let (code, peak) = measured(&format!("solve two-seats --set n=100000 --max-memory 100 {form}"));
        assert!(code == Some(0) && (1..=100 << 10).contains(&peak), "{form}: {peak} KiB");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn long_lists_in_json_stay_within_the_memory_limit() {
    for (command, mib) in [
        ("plans missionaries --set n=5 --set k=3 --all --limit 15000", 200),
        ("options missionaries --set n=1000 --set k=1000 --timeout 2", 64),
        ("sweep missionaries --set n=1..2 --set k=1..10000 --timeout 0", 40),
    ] {
        let (code, peak) = measured(&format!("{command} --json --max-memory {mib}"));
        assert!(matches!(code, Some(0 | 3)) && (1..=mib << 10).contains(&peak), "{command}: {peak} KiB");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_trace_and_its_search_share_the_memory_limit() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("endless.json");
    fs::write(&file, crate::common::puzzles::endless()).unwrap();
    let (code, peak) = measured(&format!("solve {} --trace --json --max-memory 48", file.display()));
    assert!(code == Some(3) && (1..=48 << 10).contains(&peak), "{peak} KiB");
}

//! The command line, as scripts see it.

mod answers;
mod commands;
#[path = "../common/mod.rs"]
mod common;
mod describe;
mod docs;
mod exports;
mod generate;
mod input;
mod layers;
mod library;
mod mark;
mod promises;
mod river;
#[cfg(unix)]
mod shell;
mod verdicts;
mod wider;

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::Value;

const BINARY: &str = env!("CARGO_BIN_EXE_riverx-tui");

struct Ran {
    code: i32,
    out: String,
    err: String,
}

fn feed(command: &mut Command, input: impl AsRef<[u8]>) -> Ran {
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // It may refuse the input before it has read it all.
    let _ = child.stdin.take().unwrap().write_all(input.as_ref());
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { code: output.status.code().unwrap_or(-1), out: text(output.stdout), err: text(output.stderr) }
}

fn run(arguments: &str, input: impl AsRef<[u8]>) -> Ran {
    feed(Command::new(BINARY).args(arguments.split_whitespace()), input)
}

/// The JSON reply, once its exit code is seen to go with its status.
fn json(arguments: &str, input: impl AsRef<[u8]>) -> Value {
    let ran = run(&format!("{arguments} --json"), input);
    let reply: Value =
        serde_json::from_str(&ran.out).unwrap_or_else(|_| panic!("{arguments}: {}{}", ran.out, ran.err));
    let statuses: [&[&str]; 4] =
        [&["solved", "valid", "done"], &["unsolvable", "rejected"], &["invalid"], &["limit"]];
    assert!(
        statuses[ran.code as usize].contains(&reply["status"].as_str().unwrap())
            && reply["diagnostics"].is_array(),
        "{reply}"
    );
    reply
}

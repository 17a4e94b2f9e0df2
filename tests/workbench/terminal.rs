//! The real binary in a pseudo-terminal. The waits are generous: they catch hangs, not slowness.

use std::fs;
use std::io::{Read, Write};
use std::path::PathBuf;
use std::process::Command;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use crate::bench::wolf;

const PATIENCE: Duration = Duration::from_secs(30);

const OPEN: &str = r#"exec "$R" "$F""#;

struct Session {
    child: Box<dyn portable_pty::Child + Send + Sync>,
    master: Box<dyn portable_pty::MasterPty + Send>,
    keys: Box<dyn Write + Send>,
    /// The screen, and how many bytes have made it.
    seen: Arc<Mutex<(vt100::Parser, usize)>>,
    modes_before: String,
}

struct Home(tempfile::TempDir);

impl Home {
    fn with(text: &str) -> Self {
        let home = Self(tempfile::tempdir().unwrap());
        home.put(text);
        home
    }

    fn file(&self) -> PathBuf {
        self.0.path().join("puzzles/p.json")
    }

    fn put(&self, text: &str) {
        fs::create_dir_all(self.file().parent().unwrap()).unwrap();
        fs::write(self.file(), text).unwrap();
    }

    /// Runs a bash script in which `$R` is the program and `$F` the file.
    fn launch(
        &self,
        script: &str,
    ) -> (Box<dyn portable_pty::MasterPty + Send>, Box<dyn portable_pty::Child + Send + Sync>, String) {
        let size = portable_pty::PtySize { rows: 40, cols: 140, pixel_width: 0, pixel_height: 0 };
        let pair = portable_pty::native_pty_system().openpty(size).unwrap();
        let modes = modes(&*pair.master);
        let mut command = portable_pty::CommandBuilder::new("bash");
        command.args(["-c", script]);
        command.env("F", self.file());
        for (name, value) in
            [("R", env!("CARGO_BIN_EXE_riverx-tui")), ("TERM", "xterm"), ("LC_ALL", "C.UTF-8")]
        {
            command.env(name, value);
        }
        ["HOME", "XDG_STATE_HOME"].iter().for_each(|name| command.env(name, self.0.path()));
        (pair.master, pair.slave.spawn_command(command).unwrap(), modes)
    }

    fn open(&self) -> Session {
        self.run(OPEN)
    }

    /// The text of every recovery file.
    fn recovered(&self) -> String {
        let files = fs::read_dir(self.0.path().join("riverx-tui/recovery")).into_iter().flatten().flatten();
        let is_whole = |path: &PathBuf| path.extension().is_some_and(|ending| ending == "json");
        files
            .map(|file| file.path())
            .filter(is_whole)
            .filter_map(|path| fs::read_to_string(path).ok())
            .collect()
    }

    fn run(&self, script: &str) -> Session {
        let (master, child, modes_before) = self.launch(script);
        let seen = Arc::new(Mutex::new((emulator(), 0)));
        let (mut output, shared) = (master.try_clone_reader().unwrap(), seen.clone());
        std::thread::spawn(move || {
            let mut bytes = [0; 8192];
            while let Ok(count @ 1..) = output.read(&mut bytes) {
                let mut seen = shared.lock().unwrap();
                seen.0.process(&bytes[..count]);
                seen.1 += count;
            }
        });
        Session { child, keys: master.take_writer().unwrap(), master, seen, modes_before }
    }
}

fn emulator() -> vt100::Parser {
    vt100::Parser::new(40.try_into().unwrap(), 140.try_into().unwrap(), 0)
}

fn modes(master: &dyn portable_pty::MasterPty) -> String {
    format!("{:?}", master.get_termios().map(|modes| modes.local_flags))
}

fn eventually(mut is_so: impl FnMut() -> bool) -> bool {
    let started = Instant::now();
    while !is_so() {
        if started.elapsed() > PATIENCE {
            return false;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    true
}

impl Session {
    fn screen(&self) -> String {
        self.seen.lock().unwrap().0.screen().contents()
    }

    /// Signals whichever job has the terminal.
    fn signal(&mut self, name: &str) -> &mut Self {
        let script = format!("kill -{name} {}", self.master.process_group_leader().unwrap());
        assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
        self
    }

    fn is_on_alternate_screen(&self) -> bool {
        self.seen.lock().unwrap().0.screen().alternate_screen()
    }

    fn send(&mut self, keys: &str) -> &mut Self {
        self.keys.write_all(keys.as_bytes()).unwrap();
        self
    }

    #[track_caller]
    fn sees(&mut self, text: &str) -> &mut Self {
        assert!(eventually(|| self.screen().contains(text)), "no {text:?} on\n{}", self.screen());
        self
    }

    /// Returns the exit code.
    #[track_caller]
    fn ends_restored(&mut self) -> u32 {
        assert!(eventually(|| self.child.try_wait().unwrap().is_some()), "still running\n{}", self.screen());
        let is_plain = || {
            let seen = self.seen.lock().unwrap();
            let screen = seen.0.screen();
            !(screen.alternate_screen() || screen.hide_cursor() || screen.bracketed_paste())
                && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
        };
        assert!(eventually(is_plain));
        assert_eq!(modes(&*self.master), self.modes_before);
        self.child.wait().unwrap().exit_code()
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        let _ = self.child.kill();
    }
}

fn with_seats(seats: usize) -> String {
    wolf().replace("\"RaftCapacity\": 2", &format!("\"RaftCapacity\": {seats}"))
}

#[test]
fn open_step_edit_reload_and_quit() {
    let home = Home::with(wolf());
    let mut session = home.open();
    session
        .sees("Solved: 7")
        .send("\x1b[C\x1b[C")
        .sees("Crossing 2 of 7")
        .send("\x1b[D")
        .sees("Crossing 1 of 7");
    // Find the capacity, and type over it.
    session
        .send("e\x062}")
        .sees("Find: 2}")
        .send("\x1b")
        .sees("Esc watch")
        .send("0}")
        .sees("✗ 9:")
        .sees("stale");
    session.send("\x7f\x7f3}").sees("Solved: 3").send("\x13").sees("Saved");
    assert_eq!(fs::read_to_string(home.file()).unwrap(), with_seats(3));
    home.put(&with_seats(4));
    session.sees("Solved: 1 crossing");
    let beside = home.file().with_extension("tmp");
    fs::write(&beside, with_seats(1)).unwrap();
    fs::rename(&beside, home.file()).unwrap();
    assert_eq!(session.sees("No solution").send("\x11").ends_restored(), 0);
}

#[test]
fn a_puzzle_is_played_to_the_end_with_a_refusal_and_a_hint() {
    let home = Home::with(wolf());
    let mut session = home.open();
    session.sees("Solved: 7").send("p12\r").sees("the Goat eats the Cabbage on the left bank");
    session.send("h").sees("Hint: Farmer, Goat").send("\r");
    session
        .send("1\r12\r13\r14\r1\r13\r")
        .sees("You did it in 7 crossings with 1 hint, having seen the plan");
}

#[test]
fn a_puzzle_that_was_won_is_ticked_after_a_restart() {
    let home = Home::with(wolf());
    let mut session = home.run("exec $R play");
    session.sees("Library").send("\r").sees("Pick a crew").send("13\r1\r12\r13\r14\r1\r13\r");
    assert_eq!(session.sees("You did it in 7 crossings").send("\x11").ends_restored(), 0);
    home.run("exec $R").sees("✓ Wolf, goat and cabbage").sees("Your best: 7 crossings");
}

#[test]
fn a_long_search_leaves_the_keys_alive_and_shows_its_best_plan_so_far() {
    let home = Home::with(wolf());
    let mut session = home.open();
    session.sees("Solved: 7");
    home.put(&crate::common::puzzles::endless());
    let expanded = |session: &Session| {
        session.screen().split("expanded ").nth(1).map(|rest| rest.chars().take(7).collect::<String>())
    };
    let first = expanded(session.sees("Solving"));
    assert!(eventually(|| expanded(&session) != first));
    session.sees("Solving… best so far time").sees("Not proved best").send("jj").sees("Crossing 2 of");
    session.send("x").sees("Stopped: cancelled; best so far").sees("Not proved best");
    session.send("\x1b[15~").sees("Solving").send("e/* typed */").sees("/* typed */");
    assert_eq!(session.send("\x11d").ends_restored(), 0);
}

#[test]
fn a_storm_and_a_replaced_folder_end_on_the_last_version_and_then_nothing_is_drawn() {
    let home = Home::with(wolf());
    let mut session = home.open();
    session.sees("Solved: 7");
    (0..1_000).for_each(|round| home.put(&with_seats(2)[..round % 400]));
    home.put(&with_seats(3));
    session.sees("Solved: 3");
    fs::rename(home.file().parent().unwrap(), home.0.path().join("old")).unwrap();
    session.sees("gone from disk");
    home.put(&with_seats(4));
    session.sees("Solved: 1 crossing");
    let is_silent = || {
        let before = session.seen.lock().unwrap().1;
        std::thread::sleep(Duration::from_millis(1_300));
        session.seen.lock().unwrap().1 == before
    };
    assert!(eventually(is_silent));
}

#[test]
fn sigterm_restores_the_terminal_and_the_edits_are_offered_next_time() {
    let home = Home::with(wolf());
    let mut session = home.open();
    session.sees("Solved: 7").send("e/* mine */").sees("/* mine */");
    assert_eq!(session.signal("TERM").ends_restored(), 143);
    home.open().sees("recovered").send("r").sees("/* mine */");
    assert_eq!(fs::read_to_string(home.file()).unwrap(), wolf());
}

#[test]
fn alt_keys_move_by_words_and_never_leave_the_editor() {
    let home = Home::with(wolf());
    let mut session = home.open();
    session.sees("Solved: 7").send("e/* one two\x1bbsquad \x1bx\x1b\x1b[Dthe ").sees("/* one the squad two");
}

#[test]
fn discarded_edits_come_back_on_request() {
    let home = Home::with(wolf());
    assert_eq!(home.open().sees("Solved: 7").send("e/* mine */\x11d").ends_restored(), 0);
    let mut session = home.open();
    assert!(!session.sees("Solved: 7").screen().contains("estore"));
    session.send("\x10discarded\r").sees("Kept texts").send("\r").sees("/* mine */");
}

#[test]
fn edits_outlive_sigkill_in_a_private_folder_and_go_once_saved() {
    use std::os::unix::fs::PermissionsExt;
    let home = Home::with(wolf());
    let mut session = home.open();
    session.sees("Solved: 7").send("e/* mine */");
    assert!(eventually(|| home.recovered().contains("/* mine */")));
    session.signal("KILL").child.wait().unwrap();
    assert_eq!(
        fs::metadata(home.0.path().join("riverx-tui/recovery")).unwrap().permissions().mode() & 0o777,
        0o700
    );
    assert_eq!(home.open().sees("recovered").send("r\x13").sees("Saved").send("\x11").ends_restored(), 0);
    assert_eq!(home.recovered(), "");
}

#[test]
fn a_suspended_workbench_gives_the_terminal_back_and_takes_it_again() {
    let home = Home::with(wolf());
    let mut session = home.run("PS1='ready> ' exec bash --norc -i");
    session.sees("ready>").send("\"$R\" \"$F\"\r").sees("Solved: 7").send("e/* mine */").sees("/* mine */");
    session.signal("TSTP").sees("Stopped");
    assert!(!session.is_on_alternate_screen());
    session.send("fg\r").sees("/* mine */").send("\x13").sees("Saved");
    assert!(session.is_on_alternate_screen());
    // A stop that cannot be caught leaves the screen to the shell's mercy, and all is drawn again.
    session.signal("STOP").sees("Stopped").send("printf '\\033[2J'; echo $((6 * 7))!\r").sees("42!");
    session.send("fg\r").sees("┏ p.json").send("/* more */\x13");
    assert!(eventually(|| fs::read_to_string(home.file()).unwrap().starts_with("/* mine *//* more */")));
}

#[test]
fn the_users_own_editor_has_the_keys_until_it_ends_and_its_edit_comes_back() {
    let home = Home::with(wolf());
    let editor = r#"sh -c 'echo Seats?; read seats; sed -i.old "s/: 2}/: $seats}/" "$0"'"#;
    let mut session = home.run(&format!("read -r VISUAL <<'END'\n{editor}\nEND\nexport VISUAL; {OPEN}"));
    session.sees("Solved: 7").send("\x05").sees("Seats?");
    assert!(!session.is_on_alternate_screen());
    session.send("3\r").sees("3 crossings, was 7");
    // Ctrl+C ends the editor, and not the workbench.
    session.send("\x05").sees("Seats?").send("\x03").sees("failed");
    assert_eq!(session.send("\x11").ends_restored(), 0);
    assert_eq!(fs::read_to_string(home.file()).unwrap(), with_seats(3));
}

#[test]
fn a_long_burst_of_keys_does_not_stall_and_an_unbracketed_paste_arrives_as_it_is() {
    let home = Home::with(wolf());
    let mut session = home.open();
    session.sees("Solved: 7").send("e").sees("Esc watch");
    let line = format!("/* {} */", "word ".repeat(600));
    session.send(&format!("{line}\x13"));
    assert!(eventually(|| fs::read_to_string(home.file()).unwrap() == format!("{line}{}", wolf())));
    let pasted = with_seats(3) + &"  // a note\n".repeat(2_000);
    session.send(&format!("\x01{}\x13", pasted.replace('\n', "\r")));
    assert!(eventually(|| fs::read_to_string(home.file()).unwrap() == pasted));
}

#[test]
fn there_is_no_colour_where_it_is_declined_or_would_be_unreadable() {
    let home = Home::with(wolf());
    let is_styled = |script: &str, text: &str, test: fn(&vt100::Cell) -> bool| {
        let mut session = home.run(&format!("unset NO_COLOR CLICOLOR; {script}"));
        let seen = session.sees(text).seen.lock().unwrap();
        let cell = |at: u16| seen.0.screen().cell(at / 140, at % 140).is_some_and(test);
        (0..40 * 140).any(cell)
    };
    let has_colour = |cell: &vt100::Cell| [cell.fgcolor(), cell.bgcolor()] != [vt100::Color::Default; 2];
    for (setting, expected) in
        [("", true), ("TERM=linux", false), ("CLICOLOR=0", false), ("NO_COLOR=1", false)]
    {
        assert_eq!(is_styled(&format!("{setting} {OPEN}"), "Solved: 7", has_colour), expected, "{setting}");
    }
    for (setting, expected) in [("", true), ("CLICOLOR=0", false)] {
        let solve = format!("{setting} \"$R\" solve herd; sleep 9");
        assert_eq!(is_styled(&solve, "Solved: 7", vt100::Cell::bold), expected, "{setting}");
        let check = format!("echo '{{' | {setting} \"$R\" check -; sleep 9");
        assert_eq!(is_styled(&check, "error", has_colour), expected, "{setting}");
    }
}

#[test]
fn backspace_erases_one_letter_where_it_is_control_h() {
    let home = Home::with(wolf());
    home.run(&format!("stty erase ^H; {OPEN}")).sees("Solved: 7").send("e/* words\x08 */").sees("/* word */");
}

#[test]
fn a_plain_terminal_gets_ascii_and_a_dumb_one_a_refusal() {
    let home = Home::with(wolf());
    for setting in ["TERM=linux", "LC_ALL=C"] {
        assert!(home.run(&format!("{setting} {OPEN}")).sees("Solved: 7").screen().is_ascii(), "{setting}");
    }
    assert_eq!(home.run(&format!("TERM=dumb {OPEN}")).sees("move its cursor").ends_restored(), 2);
}

#[test]
fn without_threads_the_workbench_says_so_and_solve_goes_on() {
    // No thread can have a stack this large, and unlike `ulimit -u` that holds for root too.
    let (home, no_threads) = (Home::with(wolf()), "export RUST_MIN_STACK=4611686018427387904;");
    assert_eq!(home.run(&format!("{no_threads} {OPEN}")).sees("needs a few threads").ends_restored(), 2);
    assert_eq!(
        home.run(&format!("{no_threads} exec \"$R\" solve herd")).sees("Solved: 7").ends_restored(),
        0
    );
}

#[test]
fn a_closed_terminal_ends_the_program_and_keeps_the_edits() {
    let home = Home::with(wolf());
    let (master, mut child, _) = home.launch(OPEN);
    let (mut output, mut keys, mut parser) =
        (master.try_clone_reader().unwrap(), master.take_writer().unwrap(), emulator());
    for (sent, awaited) in [("", "Solved: 7"), ("e/* mine */", "/* mine */")] {
        keys.write_all(sent.as_bytes()).unwrap();
        while !parser.screen().contents().contains(awaited) {
            let mut bytes = [0; 8192];
            let count = output.read(&mut bytes).unwrap();
            assert!(count > 0, "it ended early");
            parser.process(&bytes[..count]);
        }
    }
    drop((output, keys, master));
    assert!(eventually(|| child.try_wait().unwrap().is_some()));
    home.open().sees("recovered").send("r").sees("/* mine */");
}

//! Every pane, overlay and mode, and how to tell it on the screen.

pub struct Sight {
    pub name: &'static str,
    sign: Sign,
}

enum Sign {
    /// All of these texts are on the screen.
    Texts(&'static [&'static str]),
    /// A test of the screen's first row, its width and its height.
    Shape(fn(&str, u16, u16) -> bool),
}

impl Sight {
    pub fn is_on(&self, screen: &str, (width, height): (u16, u16)) -> bool {
        match self.sign {
            Sign::Texts(texts) => texts.iter().all(|text| screen.contains(text)),
            Sign::Shape(test) => test(screen.lines().next().unwrap_or(""), width, height),
        }
    }
}

const fn showing(name: &'static str, texts: &'static [&'static str]) -> Sight {
    Sight { name, sign: Sign::Texts(texts) }
}

const fn shaped(name: &'static str, test: fn(&str, u16, u16) -> bool) -> Sight {
    Sight { name, sign: Sign::Shape(test) }
}

pub const SIGHTS: &[Sight] = &[
    showing("the editor", &["\"Entities\""]),
    showing("an error", &["1 error"]),
    showing("a correction", &["F4 accepts"]),
    showing("a slow check", &[" checking "]),
    showing("completions", &["Enter insert"]),
    showing("finding", &["Find: "]),
    showing("the puzzle in words", &["Everyone must end"]),
    showing("the details", &["┃ Rules "]),
    showing("a plan", &["Solved: ", "Crossing "]),
    showing("a stale plan", &[" Stale "]),
    showing("stopped work", &["Stopped: "]),
    showing("work under way", &["Working…"]),
    showing("the nearest positions", &["Nearest "]),
    showing("the reason for no plan", &["cannot hold together"]),
    showing("a turned parameter", &["n=5*"]),
    showing("another best plan", &["Best plan 2 of"]),
    showing("the map", &[" Map ", "from the start"]),
    showing("a position chosen on the map", &["On the map ─"]),
    showing("a search", &["Expanding "]),
    showing("searches side by side", &["DFS expanded"]),
    showing("searches in packed maps", &[" to a dot"]),
    showing("the options", &["Enter follow", "best, with"]),
    showing("a followed option", &["Your choice"]),
    showing("analyze", &["Best plans: "]),
    showing("compare", &["Compare the", "Greedy"]),
    showing("walk", &["Random play", "The optimum is"]),
    showing("sweep", &["┏ Sweep "]),
    showing("an export", &["Wrote "]),
    showing("a valid answer", &["Valid: 7 crossings"]),
    showing("an illegal answer", &["Rejected at crossing 4"]),
    showing("an answer with an unknown name", &["Rejected at crossing 2", "\"Zebra\""]),
    showing("an answer that ends short", &["Rejected: the plan ends"]),
    showing("a true claim", &["Valid: it claims"]),
    showing("a false claim", &["Rejected: it claims"]),
    showing("an unreadable answer", &["Unreadable: "]),
    showing("the prompt for an answer", &["Answer (paste it"]),
    showing("path completion", &["plan-b.txt or plan.txt"]),
    showing("the form of an order", &["Invent a puzzle", "One solution"]),
    showing("a fault in an order", &["Invent a puzzle", "Entities: "]),
    showing("an invented puzzle", &["p play  e edit"]),
    showing("harder edits", &["Make it harder", "Enter apply"]),
    showing("a game", &["Pick a crew"]),
    showing("a refused crossing", &["Refused: "]),
    showing("a hint", &["Hint: ", "1 hint"]),
    showing("staying aboard", &["stays aboard", "u undo"]),
    showing("a finished game", &["Your game, f"]),
    showing("a win in a pack", &["You did it", "the next: Second level"]),
    showing("the next level of a pack", &["Second level", "0 crossings made"]),
    showing("the end of a pack", &["That was the last"]),
    showing("the library", &[" Library ", "In this folder"]),
    showing("the palette", &[" Commands ", "Enter run"]),
    showing("the templates", &["Start from"]),
    showing("the help on keys", &["┏ Keys "]),
    showing("the help on rules", &["Writing a puzzle"]),
    showing("a SABR board", &[" Board ", "stages="]),
    showing("a SABR river", &[" River ", "Step ", "stages="]),
    showing("saving under a name", &["Save as: "]),
    showing("a saved file", &["Saved "]),
    showing("unsaved edits", &["s save  d discard"]),
    showing("overwriting", &["o overwrite"]),
    showing("recovered edits", &["r restore  d discard"]),
    showing("discarded edits", &["Kept texts", ", discarded "]),
    showing("replaced texts", &["Kept texts", ", replaced "]),
    showing("a reload", &["Reloaded "]),
    showing("a clash with the disk", &["The file changed on disk"]),
    showing("a vanished file", &["The file is gone"]),
    showing("an unreadable file", &["The file on disk cannot"]),
    shaped("a zoomed river", |top, width, _| {
        width >= 80 && top.starts_with('┏') && top.contains(" Crossing ") && !top.contains(['╭', '╮'])
    }),
    shaped("one column", |top, width, _| {
        width < 64 && top.starts_with('┏') && top.contains(" Crossing ") && !top.contains(['╭', '╮'])
    }),
    shaped("ASCII", |top, _, _| top.contains(" Crossing ") && top.is_ascii()),
    shaped("a tiny screen", |_, width, height| width < 10 && height < 5),
    shaped("an empty screen", |_, width, height| width == 0 || height == 0),
    shaped("a huge screen", |_, width, height| width >= 400 && height >= 100),
];

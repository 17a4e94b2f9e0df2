//! Short ways to the places that random keys seldom reach.

use Act::{Command, Open, Paste, Press, Write};

pub enum Act {
    /// Opens the library's best match in the workbench, and discards any edits. A name that ends in
    /// `.json` would be taken for a path in the working folder.
    Open(&'static str),
    Press(&'static str),
    Write(&'static str),
    /// Runs the palette's best match.
    Command(&'static str),
    Paste(&'static str),
}

// Answers to the wolf, the goat and the cabbage.
const VALID: &str = "Farmer, Goat\nFarmer\nFarmer, Wolf\nFarmer, Goat\nFarmer, Cabbage\nFarmer\nFarmer, Goat";
const ILLEGAL: &str = "Farmer, Goat\nFarmer\nFarmer, Wolf\nFarmer\nFarmer, Cabbage";
const UNROWED: &str = "Goat\nFarmer";
const UNKNOWN_NAME: &str = "Farmer, Goat\nFarmer, Zebra";
const SHORT: &str = "Farmer, Goat\nFarmer";
const CLAIM: &str = "It cannot be done.";
const UNREADABLE: &str = "hello there\nfriend";
pub const ANSWERS: [&str; 7] = [VALID, ILLEGAL, UNROWED, UNKNOWN_NAME, SHORT, CLAIM, UNREADABLE];

const WOLF: Act = Open("wolf-goat-cabbage");
const WIN: Act = Press("1 3 Enter 1 Enter 1 2 Enter 1 3 Enter 1 4 Enter 1 Enter 1 3 Enter");

pub const ERRANDS: &[&[Act]] = &[
    &[WOLF, Paste(VALID), Paste(SHORT)],
    &[WOLF, Paste(UNKNOWN_NAME), Paste(ILLEGAL)],
    &[WOLF, Paste(UNREADABLE), Paste(CLAIM), Paste(UNROWED)],
    &[Open("four-couples"), Paste(CLAIM)],
    &[Open("short-candle"), Press("m")],
    &[Command("verify"), Press("Backspace Backspace Backspace Backspace Tab")],
    &[Command("verify"), Press("Enter")],
    &[Open("missionaries"), Press("m Right Right"), Press("y Down"), Press("Enter")],
    &[Open("couples-and-island"), Press("v Right Right"), Press("c")],
    &[Open("four-couples"), Press("c"), Open("jealous-couples"), Press("]"), Press("]"), Press("]")],
    &[Open("bridge-and-torch"), Press("i"), Press("c"), Press("Esc ]")],
    &[Open("two-seats"), Press("Tab Up"), Press("!")],
    &[Open("two-seats"), Command("walk"), Command("sweep"), Press("Enter")],
    &[Open("lamps"), Press("j Tab Up")],
    &[Open("jailer-model"), Press("j Space")],
    &[Press("Esc g"), Write("4"), Press("Down Down ^u Enter")],
    &[Press("Esc g"), Write("many"), Press("Enter")],
    &[WOLF, Press("p 1 2 Enter"), Press("h"), Press("f")],
    &[Open("cable-ferry"), Press("p b 1 t")],
    &[Open("stay-in-the-boat"), Press("p 5 1 s Enter m")],
    &[Open("level1"), Press("p"), WIN, Press("Enter"), Press("d")],
    &[Open("level2"), Press("p"), WIN, Press("Enter")],
    &[Open("level2"), Press("e ^End Enter ^s"), Write("x"), Press("^q")],
    &[Open("other"), Press("e ^End Enter")],
    &[WOLF, Press("e Down Down Down Down End Left Left Left Left Left Delete"), Press("F1")],
    &[Open("bridge-and-torch"), Press("e Down End ^Space")],
    &[WOLF, Press("Esc n Down Enter")],
    &[Open("torch-for-three"), Press("c")],
    &[Command("save as"), Press("Enter")],
    &[WOLF, Command("html"), Press("Enter"), Command("html"), Press("Enter")],
    &[Command("graphviz"), Press("Enter"), Command("pddl"), Press("Enter")],
    &[Command("discarded")],
    &[Press("Esc e x"), Command("discarded"), Press("Down Enter ^z")],
];

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};

use super::solve::{Prover, checked};
use super::*;
use crate::base::diagnostic::{Diagnostic, Severity};
use crate::search::{Budget, Meter, Stop};

fn problems(text: &str) -> Vec<Diagnostic> {
    let mut diagnostics = Diagnostics::default();
    load(text, &mut diagnostics);
    diagnostics.into_sorted()
}

fn model(text: &str) -> Model {
    load(text, &mut Diagnostics::default()).unwrap_or_else(|| panic!("{:?}\n{text}", problems(text)))
}

fn least(text: &str) -> Option<usize> {
    solve(&model(text), Stages::Least, &Budget::default()).run.unwrap().map(|run| run.boards.len())
}

#[test]
fn a_run_names_what_fired() {
    let model = model(
        "Sym { pier reef } Board { boat . oar; net } Start { pier pier; pier } End { ? reef; reef }
         Trans row:Trip { s s => !s !s }  DesObj Oar:Trip { boat oar }  DesObj Net:Trip { boat net }
         Req Order { (pier,k) k }  Trans Alone { reef => pier }  DesObj Alone { boat }  DesObj Order { oar net }",
    );
    let run = solve(&model, Stages::Least, &Budget::default()).run.unwrap().unwrap();
    assert_eq!(
        run.steps.iter().map(|fired| model.labels(fired)).collect::<Vec<_>>(),
        ["row Net", "+Trans1+ +DesObj2+", "row Oar"]
    );
    assert_eq!(model.raft(), Some(0));
}

#[test]
fn a_list_holds_by_any_symbol_or_by_all_its_like_variables() {
    let holds = |list: &str, values: &str| {
        least(&format!(
            "Sym {{ a b c }} Board {{ p q r }} Req Board {{ {values} }} Req Board {{ x y {list} }}"
        ))
        .is_some()
    };
    assert!(holds("(a,b)", "c c b") && !holds("(a,b)", "a a c") && holds("(!a,!b)", "a a a"));
    assert!(holds("(x,y)", "a a a") && !holds("(x,y)", "a b a"));
    assert!(holds("(!x,!y)", "a b c") && !holds("(!x,!y)", "a b b"));
    assert!(holds("(x,!y)", "a a a") && holds("(x,!y)", "a b c") && !holds("(x,!y)", "a b b"));
}

#[test]
fn steps_follow_the_frame_lock_and_range_rules() {
    let with = |rules: &str| {
        least(&format!(
            "Sym {{ 0 1 }} Board {{ a b }} Start {{ 0 0 }} End {{ 1 1 }} DesObj C {{ a }} DesObj C {{ b }} {rules}"
        ))
    };
    assert_eq!(with("Trans C { 0 => 1 }"), Some(3));
    assert_eq!(with("TransSim C { 0 => 1 }"), Some(2));
    assert_eq!(with("Trans Board { 0 0 => 1 ? }"), Some(2), "? on the right is anything, not unchanged");
    assert_eq!(
        with("Trans C { 0 => 1 } TransLock Board { x y => x y }"),
        None,
        "a lock keeps a plain Trans from firing"
    );
    assert_eq!(with("Trans C { 0 => 1 } TransLock (0:3) Board { x y => x y }"), Some(5));
    assert_eq!(with("Trans (0:2) C { 0 => 1 }"), None);
    assert_eq!(with("TransSim C { 0 => 1 } Req (0:3) C { 0 }"), Some(4));
    assert_eq!(with("TransSim C { 0 => 1 } AllDif (1) { a b }"), Some(3), "AllDif includes its last stage");
}

#[test]
fn the_longer_comment_wins() {
    assert_eq!(least("Sym { 0 } Board { a } #( two\nlines )# Req Board { !0 }"), None);
    assert_eq!(least("Sym { 0 } Board { a } #( one line )# # Req Board { !0 }"), Some(1));
    assert!(is_model("# note\n#( more\n)# Sym{") && !is_model("Symbol"));
}

#[test]
fn each_fault_is_named_at_its_text() {
    for (rest, at, cause) in [
        ("Sym { x }", "Sym", "declaration"),
        ("Req Board { 0 }", "0", "one row of 1"),
        ("Req Board { 0; low }", "0; low", "rows of 1 and 1"),
        ("Req Board { low low }", "low", "not of this cell's list"),
        ("Req Board { !x ? }", "x", "no anchor"),
        ("Req Board { x x }", "x", "different lists"),
        ("Req Board { 0:(1) ? }", "0", "is a symbol"),
        ("Req (-1:2) Board { 0 ? }", "(-1:2)", "below 0"),
        ("Req (one) Board { 0 ? }", "one", "whole number"),
        ("DesObj O { c }", "c", "no cell"),
        ("AllDif { a b }", "b", "one symbol list"),
        ("Obj O { s } DesObj O { b }", "b", "symbol list"),
        ("Obj O { s } Obj O { s }", "O", "repeated"),
        ("DesObj O { a } Req O { low }", "low", "not of this cell's list"),
        ("Trans t:Board { ? ? => ? ? } TransSim t:Board { ? ? => ? ? }", "t", "repeated"),
        ("Req Board { 0 ? } é", "é", "no meaning"),
        ("DesObj Pair { a } Req Piar { 0 }", "Piar", "do nothing"),
        ("DesObj Pair { a } Req pair { 0 }", "pair", "do nothing"),
        ("DesObj Pair { a } DesObj pair { a } Req Pair { 0 }", "pair", "no rule is about"),
        ("Opt Board { x ? }", "x ?", "tests nothing"),
        ("Req (2:2) Board { 0 ? }", "(2:2)", "never in force"),
        ("Req Board { 0 hihg }", "hihg", "no symbol"),
        ("Trans Board { ? High => ? High }", "High", "no symbol"),
        ("#( note )# Req Board { 0 ? }", " Req Board { 0 ? }", "would hide it"),
    ] {
        let text = format!("Sym {{ 0 1 }} Sym tide {{ low high }} Board {{ a b:tide }} {rest}");
        let first = problems(&text).into_iter().next().unwrap_or_else(|| panic!("nothing wrong with {rest}"));
        assert_eq!(
            (first.severity, &text[first.span.range()]),
            (Severity::Error, at),
            "{rest}: {}",
            first.message
        );
        assert!(first.message.contains(cause), "{rest}: {}", first.message);
    }
}

fn random_model(seed: u64) -> String {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut below = move |count: usize| random.next_u32() as usize % count;
    let (cells, symbols) = (2 + below(2), 2 + below(2));
    let mut pick = |choices: &[&str]| {
        choices[below(choices.len())]
            .replace('S', &below(symbols).to_string())
            .replace('C', &format!("c{}", below(cells)))
    };
    let row = |length: usize, choices: &[&str], pick: &mut dyn FnMut(&[&str]) -> String| {
        (0..length).map(|_| pick(choices)).collect::<Vec<_>>().join(" ")
    };
    let board: Vec<String> = (0..cells).map(|cell| format!("c{cell}")).collect();
    let mut text =
        format!("Sym {{ {} }} Board {{ {} }}\n", ["0", "1", "2"][..symbols].join(" "), board.join(" "));
    text += &format!(
        "Start {{ {} }} End {{ {} }}\n",
        row(cells, &["S", "S", "S", "?"], &mut pick),
        row(cells, &["S", "S", "!S"], &mut pick)
    );
    const TERMS: [&str; 9] = ["S", "S", "S", "!S", "?", "x", "!x", "(S,x)", "y:(!x,S)"];
    for object in ["A", "B", "D", "E"] {
        let range = pick(&["", "", "", "", "", "(0:3)", "(1:4)", "(2:3)"]);
        let kind = pick(&["T", "T", "T", "Tsim", "Tsim", "Tlock", "Req", "Opt", "AllDif"]);
        let first = pick(&["x", "x:(S,0)"]);
        text += &match kind.as_str() {
            "AllDif" => format!("AllDif {range} {{ c0 c1 }}"),
            "Req" => format!("Req {range} {object} {{ {first} {} }}", pick(&["?", "!x", "(!x,S)"])),
            "Opt" => format!(
                "Opt {range} {object} {{ {first} {} }} Opt {object} {{ x {} }}",
                pick(&TERMS),
                pick(&TERMS)
            ),
            _ => {
                let keyword = kind.replace("sim", "Sim").replace("lock", "Lock").replace('T', "Trans");
                format!(
                    "{keyword} {range} {object} {{ {first} {} => {} }}",
                    pick(&TERMS),
                    row(2, &TERMS, &mut pick)
                )
            }
        };
        for _ in 0..2 {
            text += &format!(" DesObj {object} {{ {} }}", row(2, &["C"], &mut pick));
        }
        text += "\n";
    }
    text
}

#[test]
fn search_and_sat_agree_on_random_models() {
    let (budget, mut solved, mut refuted) = (Budget::default(), 0, 0);
    // Some have a range that is never in force, or an alternative that tests nothing.
    for text in (0..700).map(random_model).filter(|text| problems(text).is_empty()) {
        let model = model(&text);
        let exact = (model.fewest_stages()..=model.fewest_stages() + 3).map(Stages::Exactly);
        for stages in exact.chain([Stages::Least]) {
            let length = |run: Option<Run>| run.map(|run| checked(&model, run).boards.len());
            let by_search = length(space::search(&model, stages, &mut Meter::new(&budget)).unwrap());
            match Prover::new(&model, stages, &budget).go_on(30_000) {
                // SAT may fail to prove that no number of stages works, but may not miss a run.
                Err(Stop::Effort) if stages == Stages::Least => assert_eq!(by_search, None, "{text}"),
                by_sat => assert_eq!(length(by_sat.unwrap()), by_search, "{stages:?}\n{text}"),
            }
            solved += usize::from(by_search.is_some_and(|count| count > 2));
            refuted += usize::from(by_search.is_none());
        }
    }
    assert!(solved > 200 && refuted > 200, "the generator has gone dull: {solved}, {refuted}");
}

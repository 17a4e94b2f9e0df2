use std::collections::{BTreeSet, HashSet, VecDeque};

use crate::common::built_in;
use crate::{json, run};

/// The facts `(…)` in a stretch of PDDL, each with whether it is negated.
fn facts(text: &str) -> Vec<(bool, String)> {
    let fact = |piece: &str| Some((piece.contains("(not"), piece.rsplit_once('(')?.1.to_owned()));
    text.split(')').filter_map(fact).collect()
}

fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    text.split_once(start).unwrap().1.split(end).next().unwrap()
}

/// Breadth-first search over ground STRIPS, in which a check costs nothing.
fn shortest_plan(domain: &str, problem: &str) -> Option<u64> {
    let actions: Vec<_> = domain
        .split("(:action")
        .skip(1)
        .map(|action| {
            let [needs, effects] = [":precondition", ":effect"].map(|part| {
                facts(between(action, part, "\n"))
                    .into_iter()
                    .filter(|fact| fact.1 != "total-cost")
                    .collect::<Vec<_>>()
            });
            (needs, effects, action.trim_start().starts_with("check"))
        })
        .collect();
    let start: BTreeSet<String> =
        facts(between(problem, "(:init", "(:goal")).into_iter().map(|fact| fact.1).collect();
    let holds =
        |state: &BTreeSet<String>, facts: &[(bool, String)]| facts.iter().all(|fact| state.contains(&fact.1));
    let (goal, mut seen, mut open) =
        (facts(between(problem, "(:goal", "\n)")), HashSet::new(), VecDeque::from([(start, 0)]));
    while let Some((state, length)) = open.pop_front() {
        if holds(&state, &goal) {
            return Some(length);
        }
        if !seen.insert(state.clone()) {
            continue;
        }
        for (_, effects, is_free) in actions.iter().filter(|action| holds(&state, &action.0)) {
            let mut next = state.clone();
            effects.iter().for_each(|(negated, fact)| {
                _ = if *negated { next.remove(fact) } else { next.insert(fact.clone()) }
            });
            if *is_free { open.push_front((next, length)) } else { open.push_back((next, length + 1)) }
        }
    }
    None
}

#[test]
fn pddl_has_the_same_optimum() {
    for name in [
        "wolf-goat-cabbage",
        "jealous-couples",
        "four-couples",
        "touchy-ferry",
        "larks-and-owls",
        "narrow-island",
        "leaky-raft",
        "soldiers-and-boys",
    ] {
        let folder = tempfile::tempdir().unwrap();
        json(&format!("export {name} --to pddl --output {}", folder.path().display()), "");
        let [domain, problem] = ["domain.pddl", "problem.pddl"]
            .map(|file| std::fs::read_to_string(folder.path().join(file)).unwrap());
        assert_eq!(
            shortest_plan(&domain, &problem),
            json(&format!("solve {name}"), "")["crossings"].as_u64(),
            "{name}"
        );
    }
}

#[test]
fn pddl_grows_with_crews_plus_rules() {
    // Each rule reads four guests, so the cases of the rules multiply.
    let export = |rules: usize| {
        let guests: Vec<_> =
            (0..9).map(|n| serde_json::json!({"Name": format!("G{n}"), "CanRow": true})).collect();
        let rule =
            |n: usize| format!("G{n} and (G{} or G{}) and not G{}", (n + 1) % 9, (n + 3) % 9, (n + 5) % 9);
        let rules: Vec<_> =
            (0..rules).map(|n| serde_json::json!({"Where": "land", "Never": rule(n)})).collect();
        let text = serde_json::json!({"Entities": guests, "Rules": rules, "CrossingConstraints": {"RaftCapacity": 6}});
        let folder = tempfile::tempdir().unwrap();
        json(&format!("export - --to pddl --output {}", folder.path().display()), text.to_string());
        let files = ["domain.pddl", "problem.pddl"]
            .map(|file| std::fs::read_to_string(folder.path().join(file)).unwrap());
        (files, json("solve", text.to_string())["crossings"].as_u64())
    };
    let actions = |domain: &str| domain.matches("(:action").count();
    let (([bare, _], _), ([domain, problem], best)) = (export(0), export(3));
    assert!(
        domain.contains("(:action check") && actions(&domain) < actions(&bare) + 200,
        "{}",
        actions(&domain)
    );
    assert_eq!(shortest_plan(&domain, &problem), best);
}

#[test]
fn what_a_format_cannot_hold_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let refusal =
        run(&format!("export missionaries --set n=500 --to pddl --output {}", folder.path().display()), "");
    assert!(refusal.code == 2 && refusal.err.contains("cannot be written as PDDL"));
    assert!(run("export two-seats --set n=9000 --to dot", "").err.contains("too many to draw"));
}

#[test]
fn dot_has_every_position_and_marks_a_best_plan() {
    let graph = run("export wolf-goat-cabbage --to dot", "").out;
    assert_eq!(graph.matches("Left").count(), 10);
    assert_eq!(graph.lines().filter(|line| line.contains("->") && line.contains("penwidth")).count(), 7);
}

#[test]
fn no_string_is_too_long_for_graphviz() {
    let crates: Vec<String> = (0..200)
        .map(|id| format!(r#"{{"Name": "{}{id}", "Weight": {}, "To": "any"}}"#, "&".repeat(150), 9 + id))
        .collect();
    let text = format!(
        r#"{{"Entities": [{{"Name": "A", "CanRow": true, "Weight": 1}}, {}], "CrossingConstraints": {{"RaftMaxLoad": 1}}}}"#,
        crates.join(",")
    );
    let longest = run("export - --to dot", text).out.split('"').map(str::len).max().unwrap();
    assert!((8_000..16_000).contains(&longest), "{longest}");
}

#[test]
fn names_stay_text() {
    let text = built_in("wolf-goat-cabbage.json").replace("Goat", r#"</script><b>\"\\N&lt;"#);
    assert_eq!(run("export - --to html", &text).out.matches("</script>").count(), 2);
    assert!(run("export - --to dot", &text).out.contains(r#"</script><b>\"\\N&amp;lt;"#));
}

#[test]
fn html_embeds_only_pictures_beside_or_below_the_scenario() {
    let folder = tempfile::tempdir().unwrap();
    let inner = folder.path().join("inner");
    std::fs::create_dir(&inner).unwrap();
    for (file, bytes) in
        [("inner/in.png", &b"\x89PNG"[..]), ("out.png", b"\x89PNG"), ("inner/notes.png", b"not a picture")]
    {
        std::fs::write(folder.path().join(file), bytes).unwrap();
    }
    for (url, embedded) in [("in.png", 1), ("../out.png", 0), ("notes.png", 0), ("missing.png", 0)] {
        std::fs::write(
            inner.join("p.json"),
            built_in("fox-goose-grain.json").replace("pictures/grain.svg", url),
        )
        .unwrap();
        let page = run(&format!("export {} --to html", inner.join("p.json").display()), "").out;
        assert_eq!(page.matches("data:image/png").count(), embedded, "{url}");
    }
}

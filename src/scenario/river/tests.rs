use crate::base::diagnostic::{Diagnostic, Diagnostics, Severity};
use crate::english::describe;
use crate::scenario::keys::KEYS;
use crate::scenario::{Format, Overrides, Scenario, convert, read_as, sketch};

const FARM: &str = "cast: farmer, wolf, goat, old Dee, 2 wives\nseats: 2\nrowers: farmer\n";

fn read(text: &str, format: Format) -> Result<Scenario, Vec<Diagnostic>> {
    let diagnostics = Diagnostics::default();
    read_as(text, format, &Overrides::new(), &diagnostics).ok_or_else(|| diagnostics.into_sorted())
}

#[track_caller]
fn sound(text: &str) -> Scenario {
    read(text, Format::River).unwrap_or_else(|errors| panic!("{text}\n{errors:?}"))
}

#[track_caller]
fn errors(text: &str) -> Vec<Diagnostic> {
    let all = read(text, Format::River).err().unwrap_or_else(|| panic!("nothing is wrong with {text}"));
    all.into_iter().filter(|problem| problem.severity == Severity::Error).collect()
}

/// As JSON on one line, without its spaces.
#[track_caller]
fn twin(text: &str) -> String {
    let json = convert(text, &sound(text), Format::Json).unwrap();
    assert_eq!(describe::paragraphs(&read(&json, Format::Json).unwrap()), describe::paragraphs(&sound(text)));
    serde_json::from_str::<serde_json::Value>(&json).unwrap().to_string()
}

#[test]
fn each_line_means_what_its_json_twin_means() {
    for (lines, json) in [
        ("title: No. #1\nstory: a, # b,\nstory:", r#""Title":"No. #1","ScenarioDescription":["a, # b,",""]"#),
        ("let n: 2\ncast: (n + 1) mice", r#"{"Name":"mouse","Count":"(n + 1)"}"#),
        (
            "cast: cat, # one\n\n  'O''Neil #2',\nrowers: CATS",
            r#"{"Name":"cat","CanRow":true},{"Name":"O'Neil #2"}"#,
        ),
        ("rowers: wives[2]", r#""Count":2,"CanRow":[null,true]"#),
        ("group b: a, wife1\ngroup a: wolf\ngroup c: others", r#""Type":[["b"],["c"]]"#),
        (
            "weights: wives 1 2, others 3.5\nload: 9",
            r#"{"Name":"old Dee","Weight":3.5},{"Name":"wife","Count":2,"Weight":[1,2]}"#,
        ),
        ("value gold: wolf -1", r#""Values":{"gold":-1}"#),
        (
            "eats: wolf -> goat -> (old dee or wives)\nguards: nobody",
            r#"{"Name":"goat","Eats":["old Dee","wife"]}"#,
        ),
        ("eats: wife1 -> goat\nguards: wife2", r#""Guard":[null,true],"Eats":[["goat"],[]]"#),
        (
            "Never On Left, aboard: wolf with goat \"a \"\"b\"\" #\" # c",
            r#"{"Name":"a \"b\" #","Where":["Left","raft"],"Never":"wolf with goat"}"#,
        ),
        (
            "places: A, B, C\nroutes: a - b, B -> C 2",
            r#"[["A","B"],{"From":"B","To":"C","OneWay":true,"Time":2}]"#,
        ),
        ("start on Right: wolf\nend anywhere: all but farmer", r#""From":"Right","To":"any""#),
        ("raft: start on Right, may cross empty", r#""RaftStart":"Right""#),
        (
            "raft Ford: fixed, seats any\nicons: ford 🌉",
            r#"{"Name":"Ford","Fixed":true,"Capacity":"any","Icon":"🌉"}"#,
        ),
        (
            "drawn as: bridge\ntimes: all 1\ntime limit: 9",
            r#"{"BridgeCapacity":2},"OtherConstraints":{"TimeLimit":9}"#,
        ),
        (
            "counter c of wives: max 2, next min(my(c), 1)",
            r#"{"c":{"Of":["wife"],"Max":2,"Next":"min(my(c), 1)"}}"#,
        ),
        ("trips in a row: all 2", r#""Max":2,"Next":"my('trips in a row') + 1","Rest":0"#),
    ] {
        let twin = twin(&format!("{FARM}{lines}"));
        assert!(twin.contains(json), "{lines}: {twin}");
    }
}

#[test]
fn a_phrase_is_the_expression_that_it_stands_for() {
    for (phrase, expression) in [
        ("goat with (wolf or old Dee) without farmer", "goat and (wolf or 'old Dee') and not farmer"),
        ("wife[i] without (wolf or goat)", "wife[i] and not (wolf or goat)"),
        ("wives outnumber (wolf or goat)", "(wolf or goat) and wife > wolf + goat"),
        ("(wives or wife1) outnumber goat", "goat and wife > goat"),
        ("goat alone", "goat and all == 1"),
        ("wives alone with goat", "wife and goat and all == wife + goat"),
        ("wolf with anyone without farmer", "wolf and all > 1 and not farmer"),
        ("(wolf with goat) or not (goat without farmer)", "(wolf and goat) or not (goat and not farmer)"),
    ] {
        let [one, other] = [phrase, expression]
            .map(|rule| format!("{:?}", sound(&format!("{FARM}never: {rule}")).game.guards));
        assert_eq!(one, other, "{phrase}");
    }
}

#[test]
fn a_slip_is_corrected_to_the_line_that_was_meant() {
    for (typed, meant) in [
        ("boat: 2", "seats: 2"),
        ("seats 2", "seats: 2"),
        (
            "guards: farmer\nwolf eats goat, goat eats old Dee",
            "guards: farmer\neats: wolf -> goat, goat -> old Dee",
        ),
        ("Rower: wolf", "rowers: wolf"),
        ("n: 3", "let n: 3"),
        ("// note", "# note"),
        ("The wolf eats the goat.", "story: The wolf eats the goat."),
        ("cast: three sheep", "cast: 3 sheep"),
        ("cast: sheep x3", "cast: 3 sheep"),
        ("cast: a cat", "cast: cat"),
        ("cast: cat and dog", "cast: cat, dog"),
        ("cast: Mr. Fox", "cast: 'Mr. Fox'"),
        ("cast: and", "cast: 'and'"),
        ("group g: all but the goat", "group g: all but goat"),
        ("group g: everyone", "group g: all"),
        ("rowers: wolf and goat", "rowers: wolf, goat"),
        ("rowers: old Dea", "rowers: old Dee"),
        ("cast: bag of grain\nnever: goat with grain", "cast: bag of grain\nnever: goat with bag of grain"),
        ("times: all 1 min", "times: all 1"),
        ("load: 9kg\nweights: all 1", "load: 9\nweights: all 1"),
        ("times: all: 1", "times: all 1"),
        ("times: 1, 2, 3, 4, 5, 6", "times: farmer 1, wolf 2, goat 3, old Dee 4, wives 5 6"),
        ("times: wives 1, 2, others 0", "times: wives 1 2, others 0"),
        ("trips: 3", "trips: all 3"),
        ("guards: farmer\neats: wolf -> goat, wife", "guards: farmer\neats: wolf -> (goat or wife)"),
        ("never on raft: wolf", "never aboard: wolf"),
        ("never at Left: wolf > 1", "never on Left: wolf > 1"),
        ("never: wolf with gaot", "never: wolf with goat"),
        ("never: wolf with goat “no”", "never: wolf with goat \"no\""),
        ("always: goat with farmer", "never: goat without farmer"),
        ("never: goat with wolf or old Dee", "never: goat with (wolf or old Dee)"),
        ("never: goat without farmer or wives", "never: goat without (farmer or wives)"),
        ("never: wolf with goat alone", "never: wolf alone with goat"),
        ("never: wolf and goat without farmer", "never: wolf with goat without farmer"),
        (
            "never: the wolf is with the goat unless the farmer is there",
            "never: wolf with goat without farmer",
        ),
    ] {
        let mut text = format!("{FARM}{typed}");
        let found = errors(&text);
        let fix = found[0]
            .fix
            .as_ref()
            .filter(|_| found.len() == 1)
            .unwrap_or_else(|| panic!("{typed}: {found:?}"));
        text.replace_range(fix.span.range(), &fix.text);
        assert_eq!(text, format!("{FARM}{meant}"));
        sound(&text);
    }
}

#[test]
fn a_couple_is_not_taken_for_one_entity() {
    let rest = "\nseats: 2\nrowers: all";
    let found = errors(&format!("cast: 4 married couples{rest}"));
    assert_eq!(found[0].fix.as_ref().unwrap().text, "4 husbands, 4 wives");
    let json = twin(&format!("cast: 4 'couple'{rest}"));
    let lines = convert(&json, &read(&json, Format::Json).unwrap(), Format::River).unwrap();
    assert_eq!(twin(&lines), json);
}

#[test]
fn times_and_weights_in_the_cast_are_not_taken_for_names() {
    let text = |cast: &str| format!("cast: {cast}\nseats: 2\nrowers: all");
    for (cast, line) in
        [("Ann 1 min, Bob, Cy", "times:"), ("Ann 5, Bob 5, Cy", "times:"), ("Ann, 2 boys 40kg", "weights:")]
    {
        assert!(errors(&text(cast))[0].help.as_ref().unwrap().contains(line), "{cast}");
    }
    for cast in
        ["Cop 1, Cop 2, Thief 1", "Agent 7, Ann, Bob", "Boy 1, Girl 1, Ann", "'Ann 1', 'Bob 2 min', Cy"]
    {
        let json = twin(&text(cast));
        assert_eq!(twin(&convert(&json, &read(&json, Format::Json).unwrap(), Format::River).unwrap()), json);
    }
}

#[test]
fn a_line_with_a_slip_is_not_swept_into_the_story_with_its_neighbours() {
    let found = errors("cast: farmer, fox, hen\nboat: 2\nonly the farmer can row\nfox eats hen");
    let fixes: Vec<_> = found.iter().filter_map(|error| Some(error.fix.as_ref()?.text.as_str())).collect();
    assert_eq!(fixes, ["seats", "story: only the farmer can row", "eats: fox -> hen"]);
}

#[test]
fn a_weight_is_never_corrected_to_seats() {
    let cast = "cast: 4 men\nweights: all 40\nrowers: all\n";
    for line in ["capacity: 80 kg", "boat: 80lbs", "seats: 80 kg", "raft: seats 80 Kilos"] {
        assert_eq!(errors(&format!("{cast}{line}"))[0].fix.as_ref().unwrap().text, "load", "{line}");
    }
    let open = &errors(&format!("{cast}capacity: 80"))[0];
    assert!(open.fix.is_none() && open.help.as_ref().unwrap().contains("load:"), "{open:?}");
}

#[test]
fn what_could_be_read_in_two_ways_or_is_missing_is_an_error() {
    for (lines, words) in [
        ("seats: 3", "two values"),
        ("raft: seats 3", "two values"),
        ("weights: all 1, wife1 2", "two values"),
        ("end on Left: wolf\nend anywhere: wolf", "two values"),
        ("rowers: all but wolf", "no second line"),
        ("times: farmer 1, wife1 2", "no time is given for wolf, goat, old Dee and wife2"),
        ("times: wives 1 2 3, others 0", "3 numbers"),
        ("times: 1, 2", "belongs to nobody"),
        ("cast: cat dog\nrowers: dog", "put commas"),
        ("cast: 2 pairs of twins", "count as one"),
        ("cast: 2 agents\nnever: wife with agent without own agent", "husband[i]"),
        ("cast: 2 agents\nnever: wife with agent without her own agent", "husband[i]"),
        ("raft Punt: seats 1 wolf or 2 goats", "load: 2"),
        ("crossing limit: 7 or 9", "one number"),
        ("load: 5", "what each weighs"),
        ("eats: wolf -> goat", "who stops the eating"),
        ("guards: farmer", "no such line"),
        ("places: A, B, C", "which places are joined"),
        ("start on Right: wolf", "where wolf must end"),
        ("maximize: all\nend on Right: farmer", "must end"),
        ("goal: all across", "no such line is needed"),
        ("cast: n sheep", "let n: 3"),
        ("cast: Goat\nrowers: GOAT", "could mean"),
        ("group g: h\ngroup h: g", "holds itself"),
        ("rowers: wife3", "has 2 members"),
        ("never: wives with wife", "wife >= 2"),
        ("never: goat with wives without wife", "never true"),
        ("cast: cat,\nrowers all", "a colon must follow"),
        ("cast: big cat, 2 small cats\nnever: cats outnumber goat", "group cats: big cat, small cat"),
        ("never: wives with anyone", "one entity"),
        ("never: not wolf with goat", "two ways"),
        ("never: goat without farmer and wolf", "two ways"),
        ("never: wolf with goat outnumber wives", "must follow the first name"),
        ("always: wives outnumber goat", "every group"),
    ] {
        let first = &errors(&format!("{FARM}{lines}"))[0];
        assert!(format!("{} {:?}", first.message, first.help).contains(words), "{lines}: {first:?}");
    }
}

#[test]
fn an_unfinished_puzzle_lists_what_is_left_and_can_be_drawn() {
    for (text, left) in [("", 3), ("cast: farmer, 2 sheep,", 2), ("cast: farmer\nseats:\nrow", 3)] {
        let found = errors(text);
        assert!(found.len() == left && found.iter().all(|error| error.is_to_do), "{text}: {found:?}");
    }
    assert_eq!(
        sketch("cast: farmer, 2 sheep, Mr. F\nnever: far", &Overrides::new()).unwrap().entity_count(),
        3
    );
    let prose = errors("Puzzle: a farmer has a wolf.\n\nHis boat holds two.\nHow can he cross?");
    assert!(prose.len() == 1 && prose[0].message.contains("sentences"), "{prose:?}");
}

#[test]
fn every_example_is_a_line_of_its_own_key() {
    for info in super::keys::KEYS {
        let lines = super::lines::read(info.example, &Diagnostics::default());
        assert_eq!(lines.iter().map(|line| line.key).collect::<Vec<_>>(), [info.key]);
        assert_eq!(info.words, info.words.to_lowercase());
    }
}

/// Each word of the examples, and a few odd ones, takes the place of each word of a puzzle that has every key.
#[test]
fn no_damaged_text_panics_or_is_answered_in_the_words_of_json() {
    let whole = "title: T\nlet n: 2\ncast: Ann, n boys, '狼 é'\ngroup g: Ann, boy1\nseats: n\nload: 9\nrowers: all but boy2\n\
        weights: boys 1 2, others 3\ntimes: all 1\nvalue v: g 2\ntrips: Ann 9\ntrips in a row: g 5\neats: Ann -> (boys or '狼 é')\n\
        guards: boy1\nplaces: A, B\nroutes: A - B 1\nstart on B: Ann\nend on A: Ann\nend anywhere: others\nraft R: seats 2, end on A\n\
        counter c of g: start 0, max 9, next my(c) + 1, rest 0\nduration: most(time)\nnever aboard R: Ann with boy[i] \"x\"\n\
        always on A: sum(v) < 9\ntime limit: 99\ncrossing limit: 9\nend when: boys\nmaximize: all\nminimize: time\nicons: Ann 🐺";
    sound(whole);
    let odd = [
        "",
        "0",
        "-1",
        "1.5",
        "é",
        "狼",
        "'",
        "\"",
        "(",
        ")",
        ",",
        ":",
        "#",
        "\n",
        "all",
        "others",
        "nobody",
        "any",
        "Ann",
        "boy9",
        "g",
        "B",
        "R",
        "c",
        "fixed",
        "duration",
        "by(R)",
        "my(c)",
        "with",
        "->",
        "[",
        "9999999999999999999999",
    ];
    let words =
        whole.match_indices(|letter: char| !letter.is_alphanumeric()).map(|(at, mark)| (at, at + mark.len()));
    let mut start = 0;
    for (end, next) in words {
        for (word, range) in odd.iter().flat_map(|word| [(word, start..end), (word, end..next)]) {
            let text = format!("{}{word}{}", &whole[..range.start], &whole[range.end..]);
            for problem in read(&text, Format::River).err().unwrap_or_default() {
                let spans = [Some(problem.span), problem.fix.map(|fix| fix.span)];
                assert!(spans.into_iter().flatten().all(|span| text.get(span.range()).is_some()), "{text}");
                let said = format!("{} {}", problem.message, problem.help.unwrap_or_default());
                assert!(
                    !KEYS.iter().any(|info| said.contains(&format!("\"{}\"", info.name))),
                    "{said}\n{text}"
                );
            }
        }
        start = next;
    }
}

//! Finds the sentences that say that there is no plan.
//!
//! "It cannot be done" is a firm claim and "it might be impossible" an unsure one. "It is impossible to take both at
//! once" is none, since it speaks of some plans only.

use std::ops::Range;

use super::cues::{has_any, plain, sentences};
use super::lexicon::Lexicon;
use super::tokens::named_in;
use crate::base::decimal::Decimal;
use crate::base::words;
use crate::scenario::Scenario;

/// How firmly a sentence says that there is no plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Firmness {
    /// "It might be impossible", "if so, there is no way".
    Unsure,
    /// "It seems impossible": a conclusion at the end of a text, but only an opening before a plan.
    Seeming,
    Firm,
}

#[derive(Clone, Copy, Debug)]
pub struct Claim {
    pub at: usize,
    pub firmness: Firmness,
    /// Whether it names somebody or has a number. It may then be about one move or another puzzle, and not this one.
    pub has_detail: bool,
}

pub struct Claims {
    /// In the order of the text.
    pub found: Vec<Claim>,
    /// The puzzle's [`written_limits`].
    limits: Vec<String>,
}

const IMPOSSIBLE: &str = "impossible,unsolvable,insoluble,infeasible,unfeasible,unachievable,unattainable,no solution,\
    no solutions,no plan,no way,no schedule,no sequence,no strategy,no valid,no feasible,no possible,no such,no legal,\
    no combination,no ordering,no arrangement,out of reach,false premise,there isn't one,there is none,\
    cannot get all,can't get all,cannot all,can't all,cannot get everyone,can't get everyone";
/// These say the same after a word of [`DENIAL`].
const POSSIBLE: &str = "possible,solvable,doable,feasible,achievable,attainable,a solution,any solution,a valid solution,\
    a way,any way,be done,be solved,be achieved,be met,be completed,be accomplished,be reached";
const DENIAL: &str = "not,isn't,cannot,can't,never,couldn't,doesn't,don't,isnt,cant,dont";
const CANNOT: &str = "cannot,can't,can not,can never,couldn't,could not,unable";
/// These make it a claim about some plans only, or about something else.
const NARROWED: &str = "not impossible,at once,in one,a single,one trip,same time,simultaneously,directly,to eat,to be eaten,to get eaten,this way,\
    that way,this approach,this strategy,this order,this method,this sequence,this move,from here,at first,to leave,\
    other way,other solution,no valid move,no valid moves,no legal move,no legal moves,no such thing";
/// "No way without the goat being eaten" is a claim, but "no way without this step" is none.
const HARM: &str = "eaten,eating,eat,breaking,violating,exceeding,outnumbered,outnumbering,cheating,losing,loss,bending,\
    changing,harm,harmed,rule,rules,constraint,constraints";
/// The writer only reports what others think.
const HEARSAY: &str =
    "sometimes said,often said,often claimed,often thought,commonly thought,commonly believed";
const OPENING: &str = "first is,first move,first step,to start with,to begin with,starting with";
const COMPARED: &str = "better,faster,shorter,quicker,fewer,less,beat,improve";

fn is_number(word: &str) -> bool {
    // "One" is more often a pronoun.
    word.starts_with(|first: char| first.is_ascii_digit())
        || (2..=12).any(|number| words::spelt_out(number) == word)
}

/// "Nothing is faster" and "under 17 is impossible" compare, but "under these rules it is impossible" does not.
fn compares(sentence: &str) -> bool {
    const MEASURES: [&str; 9] =
        ["number", "minimum", "total", "count", "figure", "bound", "length", "optimum", "many"];
    let words: Vec<&str> = sentence.split(' ').collect();
    let is_bound = |near: &[&str]| {
        ["under", "below"].contains(&near[0])
            && (is_number(near[1])
                || (["that", "this"].contains(&near[1]) && ["", "^", "is"].contains(&near[2]))
                || MEASURES.contains(&near[2]))
    };
    has_any(sentence, COMPARED) || words.windows(3).any(is_bound)
}

/// Whether a [`plain`] clause speaks of plans of one length: "in 5", "with 5 crossings", "5 is not possible".
fn names_a_length(clause: &str) -> bool {
    const UNITS: &str = "crossing,crossings,move,moves,trip,trips,step,steps,minute,minutes,is,isn't";
    let words: Vec<&str> = clause.split(' ').collect();
    words.windows(3).any(|near| {
        // "Each may make 3 trips" and "a capacity of 2 is" state the rules.
        let is_rule = ["make", "makes", "most", "of", "has", "have"].contains(&near[0]);
        let is_length = is_number(near[1])
            && (["in", "within"].contains(&near[0]) || UNITS.split(',').any(|unit| unit == near[2]));
        (is_length || near[1..] == ["one", "crossing"]) && !is_rule
    })
}

/// Whether [`plain`] words say that something cannot be done.
fn denies(words: &str) -> bool {
    // "Isn't actually possible", "don't think this can be done".
    let is_denied = |(at, _): (usize, &str)| {
        let near: Vec<&str> =
            words[at..].split(' ').skip(1).take(7).take_while(|&word| word != "^").collect();
        near.first().is_some_and(|first| DENIAL.split(',').any(|denial| denial == *first))
            && has_any(&format!(" {} ", near.join(" ")), POSSIBLE)
    };
    has_any(words, IMPOSSIBLE) || (has_any(words, POSSIBLE) && words.match_indices(' ').any(is_denied))
}

/// Whether a sentence denies only plans of some length or with some first move. In "no plan exists: the quickest takes
/// 20 minutes" the length stands in another clause, and narrows nothing.
fn denies_only_some(written: &str) -> bool {
    let clauses = written
        .split([',', ';', ':', '(', '—'])
        .flat_map(|part| part.split(" because "))
        .flat_map(|part| part.split(" since "));
    let mut denials = clauses.map(plain).filter(|clause| denies(clause)).peekable();
    denials.peek().is_some() && denials.all(|clause| names_a_length(&clause) || has_any(&clause, OPENING))
}

/// `sentence` is the [`plain`] form of `written`, and `limits` are the puzzle's [`written_limits`].
fn firmness(written: &str, sentence: &str, limits: &[String]) -> Option<Firmness> {
    let has = |phrases| has_any(sentence, phrases);
    let names_limit = limits.iter().any(|limit| has(limit));
    let is_curt = ["you can't ^", "they can't ^", "you cannot ^", "they cannot ^", "it can't ^"];
    let is_refusal = (has(CANNOT) && names_limit) || is_curt.iter().any(|curt| sentence.contains(curt));
    if has("?") || ((has(NARROWED) || (has("without") && !has(HARM))) && !names_limit) {
        return None;
    }
    if !(denies(sentence) || is_refusal) {
        // "20 minutes, not 17", "if the times were different": the plan may not be offered as an answer.
        let has_reservation =
            (names_limit && has(DENIAL)) || (has("if") && has("were,was,took")) || has("typo,misprint");
        return (has_reservation && !limits.is_empty()).then_some(Firmness::Unsure);
    }
    let is_supposed = has("if") && has("would,wouldn't");
    let is_answered = sentence
        .split_once(" but ")
        .is_some_and(|(_, rest)| has_any(&format!(" {rest}"), "trick,key,secret"));
    if (compares(sentence) || denies_only_some(written) || is_supposed || is_answered) && !names_limit {
        // "Nothing is faster" and "5 crossings cannot do it" praise a plan, unless the plan is over a limit.
        return (!limits.is_empty()).then_some(Firmness::Unsure);
    }
    Some(if has("if,might,may,maybe,perhaps,whether,would,suppose,either") {
        Firmness::Unsure
    } else if has("seem,seems,seemed,seemingly,appear,appears,look,looks,sound,sounds") || has(HEARSAY) {
        Firmness::Seeming
    } else {
        Firmness::Firm
    })
}

/// The puzzle's limits on the time and the crossings, as a text would write them.
fn written_limits(scenario: &Scenario) -> Vec<String> {
    let limits = scenario.game.plan_limits();
    let time = limits.time.and_then(|time| scenario.time(time)).map(|time| time.to_string());
    time.into_iter().chain(limits.steps.map(|steps| steps.to_string())).collect()
}

impl Claims {
    pub fn of(lexicon: &Lexicon, text: &str) -> Self {
        let limits = written_limits(lexicon.scenario);
        let claim = |range: Range<usize>| {
            let sentence = plain(&text[range.clone()]);
            // This quick test spares most sentences the search for every phrase.
            let may_deny =
                ["no", "n't", "nt ", " im", " un", " in", "never"].iter().any(|part| sentence.contains(part));
            let firmness = firmness(&text[range.clone()], may_deny.then_some(&sentence)?, &limits)?;
            let has_detail =
                sentence.split(' ').any(is_number) || !named_in(lexicon, &text[range.clone()]).is_empty();
            Some(Claim { at: range.start, firmness, has_detail })
        };
        let found = lexicon.while_in_time(sentences(text)).filter_map(claim).collect();
        Self { found, limits }
    }

    /// Whether the puzzle limits the time or the crossings. A plan is then often shown only to say that it fails.
    pub fn has_limit(&self) -> bool {
        !self.limits.is_empty()
    }

    /// Whether the words after a plan give the limit as its total, as "2 + 1 + 8 + 2 + 2 = 15" does. The limit must
    /// be their largest number, and they must not speak of missing it.
    pub fn is_limit_met(&self, closing: &str) -> bool {
        const MISSED: &str = "miss,misses,missed,short,over,beyond,than,exceeded,too,but";
        let plain = plain(closing);
        let is_total = closing.contains('=') || has_any(&plain, "total,exactly,altogether,in all");
        if !is_total || has_any(&plain, DENIAL) || has_any(&plain, MISSED) {
            return false;
        }
        let numbers = plain.split(' ').filter_map(|word| Some((Decimal::parse(word).ok()?, word)));
        numbers.max().is_some_and(|(_, largest)| self.limits.iter().any(|limit| limit == largest))
    }
}

//! The entries of `Rules`. The common forms get the words that people use for them, and any other is read out.

use itertools::Itertools;

use super::{Describer, Paragraph};
use crate::base::words::{capitalized, whole_list};
use crate::english::nouns::Called;
use crate::game::{Comparison, RaftSet, Scope};
use crate::scenario::formula::{Atom, Syntax};
use crate::scenario::statements::{Demand, Stance};
use crate::scenario::{Formula, Who};

/// Where a group is, once the sentence has said which groups are meant.
const THERE: &str = "there";

/// `the dog or a goat`.
fn anyone(all: &[Called]) -> String {
    whole_list(all.iter().map(Called::any), "or")
}

fn neither(names: impl IntoIterator<Item = String>) -> String {
    format!("neither {}", names.into_iter().join(" nor "))
}

/// Whether the words for a formula would join several claims.
fn is_compound(formula: &Formula) -> bool {
    match &formula.syntax {
        Syntax::Not(inner) => is_compound(inner),
        syntax => matches!(syntax, Syntax::And(_) | Syntax::Or(_)),
    }
}

/// `Never` of `a or b` is two rules, and so is `Always` of `a and b`. Told one by one, they need fewer brackets.
fn separate_rules(stance: Stance, formula: &Formula) -> Vec<&Formula> {
    match (stance, &formula.syntax) {
        (Stance::Forbids, Syntax::Or(parts)) | (Stance::Requires, Syntax::And(parts))
            // With `[i]` and an empty family the rule asks nothing, but a part without `[i]` would.
            if parts.iter().any(is_compound) && formula.indexed_families().is_empty() =>
        {
            parts.iter().flat_map(|part| separate_rules(stance, part)).collect()
        }
        _ => vec![formula],
    }
}

impl Describer<'_> {
    pub(super) fn demand(&self, &Demand { scope, stance, ref formula, name: _ }: &Demand) -> Paragraph {
        let Scope { rafts, places, covers_stayers } = scope;
        let is_for_named_rafts = places == 0 && !covers_stayers && rafts != RaftSet::ALL;
        let sentence = |rule| {
            if is_for_named_rafts {
                self.sentence(self.on_rafts(rafts, stance, rule))
            } else {
                format!("{}, {}.", capitalized(&self.scope(scope)), self.in_any_group(stance, rule))
            }
        };
        separate_rules(stance, formula).into_iter().map(sentence).collect()
    }

    /// What follows "On each bank and in each crew,".
    pub(super) fn in_any_group(&self, stance: Stance, formula: &Formula) -> String {
        let glosser = self.glosser(THERE, formula);
        let claim = |must| format!("{}it must {must} that {}", glosser.for_each(), glosser.claim(formula));
        match (stance, self.any_of(formula).as_deref()) {
            (Stance::Requires, Some(who)) => format!("{} must be present", anyone(who)),
            (Stance::Forbids, Some([only])) => format!("{} must never be present", only.any()),
            (Stance::Forbids, Some(who)) => {
                format!("{} may be present", neither(who.iter().map(Called::any)))
            }
            (Stance::Requires, None) => claim("always be true"),
            (Stance::Forbids, None) => self.bad_company(formula, THERE).unwrap_or_else(|| {
                let even =
                    self.bare_comparison(formula).map(|(_, one)| format!(", even where there is no {one}"));
                claim("never happen") + &even.unwrap_or_default()
            }),
        }
    }

    /// `Cannibal > Missionary` reads like "outnumber", but is also true of a group with no missionary in it. This gives
    /// the two names of such a rule, and what one of the second is called.
    pub(super) fn bare_comparison<'f>(&self, formula: &'f Formula) -> Option<([&'f str; 2], String)> {
        let names = match &formula.syntax {
            Syntax::Compare(Comparison::More, sides) => [sides[0].name()?, sides[1].name()?],
            Syntax::Compare(Comparison::Less, sides) => [sides[1].name()?, sides[0].name()?],
            _ => return None,
        };
        let [Some(_), Some(Called::Several(noun))] = names.map(|name| self.nouns.called(name)) else {
            return None;
        };
        Some((names, noun.one))
    }

    /// A rule that holds only for the crews of some named rafts: `the wolf may never cross by the Canoe`.
    fn on_rafts(&self, rafts: RaftSet, stance: Stance, formula: &Formula) -> String {
        let names = self.the_rafts(rafts);
        let any_raft = whole_list(&names, "or");
        let mut all = self.scenario.game.rafts.iter().enumerate();
        // A bridge does not cross, and nobody is aboard it.
        let has_bridge = all.any(|(id, raft)| rafts.has(id) && raft.start.is_none());
        let (cross, there) = if has_bridge { ("be used", "in the crew") } else { ("cross", "aboard") };
        let glosser = self.glosser(there, formula);
        let never_when = |claim: String| match &names[..] {
            [only] => format!("{}{only} may not {cross} when {claim}", glosser.for_each()),
            _ => format!("{}{} may {cross} when {claim}", glosser.for_each(), neither(names.clone())),
        };
        match (stance, self.any_of(formula).as_deref()) {
            (Stance::Requires, Some(who)) => format!("every crew of {any_raft} must include {}", anyone(who)),
            (Stance::Forbids, Some([Called::One(who)])) => format!("{who} may never cross by {any_raft}"),
            (Stance::Forbids, Some([Called::Several(noun)])) => {
                format!("no {} may cross by {any_raft}", noun.one)
            }
            (Stance::Forbids, Some(who)) => {
                format!("{} may cross by {any_raft}", neither(who.iter().map(Called::any)))
            }
            (Stance::Forbids, None) => match self.bad_company(formula, there) {
                Some(rule) => format!("on a crossing by {any_raft}, {rule}"),
                None => never_when(glosser.claim(formula)),
            },
            // "Only when if a, then b" is hard to follow.
            (Stance::Requires, None) if formula.implication().is_some() => {
                never_when(glosser.denial(formula))
            }
            (Stance::Requires, None) => format!(
                "{}{} may {}{cross} only when {}",
                glosser.for_each(),
                whole_list(&names, "and"),
                if names.len() > 1 { "each " } else { "" },
                glosser.claim(formula)
            ),
        }
    }

    /// The names of a formula that is nothing but `a or b or …`.
    fn any_of(&self, formula: &Formula) -> Option<Vec<Called>> {
        formula.choices().iter().map(|part| self.nouns.of_formula(part)).collect()
    }

    /// The commonest rule in its usual words: `the father may not be with a daughter unless the mother is there`.
    fn bad_company(&self, formula: &Formula, there: &str) -> Option<String> {
        let Syntax::And(parts) = &formula.syntax else { return None };
        let glosser = self.glosser(there, formula);
        // Any one of these is there.
        let company = |part: &Formula| -> Option<Vec<Called>> {
            let one = |choice: &Formula| match choice.atom()? {
                Atom::Indexed(name) => Some(Called::One(glosser.member(name))),
                _ => self.nouns.of_formula(choice),
            };
            part.choices().iter().map(one).collect()
        };
        let mut kinds = Vec::new();
        let (mut present, mut absent, mut with_anyone, mut size) = (Vec::new(), Vec::new(), false, None);
        for part in parts {
            match &part.syntax {
                Syntax::Not(inner) => absent.extend(company(inner)?),
                Syntax::Compare(Comparison::Equal, sides)
                    if matches!(sides[0].syntax, Syntax::Atom(Atom::All)) && size.is_none() =>
                {
                    size = Some(glosser.constant(&sides[1])?);
                }
                Syntax::Compare(Comparison::More, sides)
                    if matches!(sides[0].syntax, Syntax::Atom(Atom::All))
                        && glosser.constant(&sides[1]) == Some(1) =>
                {
                    with_anyone = true;
                }
                _ => {
                    present.push(company(part)?);
                    let names = part.choices().iter().filter_map(Formula::name);
                    kinds.extend(names.flat_map(|name| self.nouns.names.bearers(name)).map(Who::kind));
                }
            }
        }
        // "With" would be wrong where one entity can answer to two of the names.
        let (first, others) = present.split_first().filter(|_| kinds.iter().all_unique())?;
        let subject = match (&first[..], glosser.lead(), &parts[0].syntax) {
            (_, Some(lead), Syntax::Atom(Atom::Indexed(_))) => format!("no {} may", lead.one),
            (_, Some(_), _) => return None,
            ([Called::Several(noun)], None, _) => format!("no {} may", noun.one),
            ([Called::One(who)], None, _) => format!("{who} may not"),
            (several, None, _) => format!("{} may", neither(several.iter().map(Called::any))),
        };
        let is_alone = size.is_some();
        if size.is_some_and(|size| size != present.len() as i64 || with_anyone)
            || (others.len() > 1 && others.iter().any(|other| other.len() > 1))
        {
            return None;
        }
        let alone = if is_alone { "alone " } else { "" };
        let with = match (others, with_anyone) {
            ([], false) if is_alone => "alone".into(),
            ([], false) if there == THERE => "present".into(),
            ([], false) => there.into(),
            ([], true) => "with anyone else".into(),
            ([only], false) => format!("{alone}with {}", anyone(only)),
            (_, false) => {
                format!("{alone}with {} at once", whole_list(others.iter().map(|other| anyone(other)), "and"))
            }
            (_, true) => return None,
        };
        let unless = match anyone(&absent) {
            nobody if nobody.is_empty() => nobody,
            somebody => format!(" unless {somebody} is {there}"),
        };
        Some(format!("{subject} be {with}{unless}"))
    }
}

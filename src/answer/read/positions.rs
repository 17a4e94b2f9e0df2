//! A plan that is given as the positions that it passes through, or as vectors of counts.
//!
//! From `Farmer Goat Wolf |` to `Wolf | Farmer Goat`, the left bank loses the farmer and the goat, and the right bank
//! gains them, so they are the crew. A vector has a count for each entry of `Entities`: `(0,2)` is a crew of two from
//! the second family, and `(3,1,R)` is a position with three and one on one bank and the raft on the right.

use super::draft::{Draft, Spelling};
use super::literal::Value;
use super::step::Part;
use super::{Passage, Reader, Reading, unreadable};
use crate::answer::names::Names;
use crate::answer::proposal::{Crew, Proposal, Rower, Who};
use crate::base::diagnostic::Span;

pub struct Banks {
    pub span: Span,
    /// Who is at each place.
    pub groups: Vec<Crew>,
}

impl Banks {
    pub fn empty(names: &Names, span: Span) -> Self {
        Self { span, groups: vec![Crew::default(); names.scenario.places.len()] }
    }

    /// The start, with those named whom this position names and the others counted. `None` unless it has everybody.
    fn start(&self, names: &Names) -> Option<Vec<Crew>> {
        let everyone: Crew = self.groups.iter().flat_map(Crew::iter).collect();
        let mut groups = vec![Crew::default(); self.groups.len()];
        for (entity, traits) in names.scenario.game.cast.entities.iter().enumerate() {
            let counted = || {
                everyone
                    .counted()
                    .find(|&(group, _)| names.is_in(entity, group))
                    .map(|(group, _)| Who::AnyOf(group))
            };
            groups[traits.start]
                .add(Some(Who::One(entity)).filter(|&who| everyone.count(who) > 0).or_else(counted)?, 1);
        }
        (groups.iter().flat_map(Crew::iter).collect::<Crew>() == everyone).then_some(groups)
    }
}

fn crossing(before: &[Crew], after: &Banks) -> Reading<Proposal> {
    let losses = |from: &[Crew], to: &[Crew]| {
        let pairs = from.iter().zip(to).map(|(from, to)| from.beyond(to));
        pairs.enumerate().filter(|(_, crew)| !crew.is_empty()).collect::<Vec<_>>()
    };
    match (&losses(before, &after.groups)[..], &losses(&after.groups, before)[..]) {
        ([(from, crew)], [(to, arrivals)]) if crew == arrivals => Ok(Proposal {
            span: after.span,
            crew: crew.clone(),
            rower: Rower::Absent,
            from: Some(*from),
            to: Some(*to),
            ..Proposal::default()
        }),
        _ => unreadable(after.span, "this position does not follow from the one before by one crossing"),
    }
}

/// The start may be left out. Crossings that are `stated` beside the positions must be the same ones.
pub fn plan(names: &Names, positions: &[Banks], stated: Vec<Proposal>) -> Reading<Vec<Proposal>> {
    let (first, last) = (&positions[0], &positions[positions.len() - 1]);
    let Some(start) = first.start(names) else {
        return unreadable(first.span, "this position does not show everybody once");
    };
    let is_mirrored = last.groups == start || (positions.len() > 1 && first.groups.iter().rev().eq(&start));
    if first.groups != start && is_mirrored {
        return unreadable(first.span, "the places must be in the puzzle's order");
    }
    let afters = &positions[usize::from(first.groups == start)..];
    let befores = [&start].into_iter().chain(afters.iter().map(|banks| &banks.groups));
    let mut moved =
        befores.zip(afters).map(|(before, after)| crossing(before, after)).collect::<Reading<Vec<_>>>()?;
    if moved.is_empty() || (!stated.is_empty() && stated.len() != moved.len()) {
        return unreadable(last.span, "there must be a position after each crossing");
    }
    for (moved, stated) in moved.iter_mut().zip(stated) {
        let rower: Crew = names.sole_rower.map(|rower| (Who::One(rower), 1)).into_iter().collect();
        let agrees = |stated: Option<usize>, moved: Option<usize>| stated.is_none() || stated == moved;
        let is_same = stated.crew.beyond(&moved.crew).is_empty()
            && moved.crew.beyond(&stated.crew).beyond(&rower).is_empty()
            && agrees(stated.to.or(stated.hint), moved.to)
            && agrees(stated.from, moved.from)
            && stated.strangers.is_empty();
        if !is_same {
            return unreadable(stated.span, "this crossing does not lead to the position beside it");
        }
        (moved.raft, moved.stay) = (stated.raft, stated.stay);
    }
    Ok(moved)
}

/// Lines such as `Wolf Cabbage | Farmer Goat`.
pub fn of_rows<'a>(reader: &Reader, lines: impl Iterator<Item = Passage<'a>>) -> Reading<Vec<Proposal>> {
    let row = |line: Passage| {
        let mut groups = Vec::new();
        for (place, side) in line.split(if line.text.contains("||") { "||" } else { "|" }).enumerate() {
            let mut draft = Draft::default();
            draft.read(reader, Part::Bank, side)?;
            let Proposal { crew, to, hint, strangers, .. } = draft.stated;
            if to.or(hint).is_some_and(|label| label != place) || !strangers.is_empty() {
                return unreadable(side.span(), "the places must be in the puzzle's order");
            }
            groups.push(crew);
        }
        if groups.len() != reader.names.scenario.places.len() {
            return unreadable(line.span(), "a position has a group for each place, with | between them");
        }
        Ok(Banks { span: line.span(), groups })
    };
    plan(reader.names, &lines.map(row).collect::<Reading<Vec<_>>>()?, Vec::new())
}

/// Counts that take in everybody or nobody are those of a bank, and so may a first that takes in most.
pub fn check_are_crews(names: &Names, plan: &[Proposal]) -> Reading<()> {
    let everybody = names.scenario.entity_count();
    let extreme = plan.iter().find(|crossing| !(1..everybody).contains(&crossing.crew.size()));
    match extreme
        .or(plan.first().filter(|first| first.crew.size() > everybody / 2))
        .filter(|_| plan.len() > 1)
    {
        Some(bank) => unreadable(
            bank.span,
            "these counts may be crews or positions; positions must begin with the start",
        ),
        None => Ok(()),
    }
}

/// A vector's counts, and the place or the direction after them.
struct Vector<'a> {
    span: Span,
    counts: Crew,
    side: Option<Passage<'a>>,
}

fn vector<'a>(names: &Names, value: &'a Value) -> Option<Vector<'a>> {
    let (counts, rest) = value.items()?.split_at_checked(names.of_kinds.len())?;
    let count = |(item, &who): (&Value, &Who)| {
        let text = item.text()?.text;
        let count = text.parse().ok().filter(|_| names.entities.exact(text).is_none())?;
        (count < 2 || matches!(who, Who::AnyOf(_))).then_some((who, count))
    };
    let side = match rest {
        [] => None,
        [side] => Some(side.text()?),
        _ => return None,
    };
    Some(Vector {
        span: value.span,
        counts: counts.iter().zip(&names.of_kinds).map(count).collect::<Option<_>>()?,
        side,
    })
}

/// `None` if the items are not all vectors. Without a family, a 1 could be a count or a side, so there are none.
pub fn of_vectors(reader: &Reader, items: &[Value]) -> Option<Reading<Vec<Proposal>>> {
    let names = reader.names;
    let home = names.home.filter(|_| names.of_kinds.iter().any(|who| matches!(who, Who::AnyOf(_))))?;
    let vectors: Vec<Vector> = items.iter().map(|item| vector(names, item)).collect::<Option<_>>()?;
    let sizes = names.scenario.kinds.iter().map(|kind| kind.members.len());
    let everyone: Crew = names.of_kinds.iter().copied().zip(sizes).collect();
    let first = &vectors.first()?.counts;
    if let Some(odd) = vectors.iter().find(|vector| vector.side.is_some() != vectors[0].side.is_some()) {
        return Some(unreadable(
            odd.span,
            "only some of the counts have a side, so crews and positions may be mixed",
        ));
    }
    reader.spelling.set(Some(Spelling::Initials));
    let with_side = |crew: Crew, vector: &Vector| {
        let mut draft = Draft::default();
        (draft.stated.crew, draft.has_subject) = (crew.clone(), true);
        vector.side.iter().try_for_each(|&side| draft.read(reader, Part::Step, side))?;
        let proposal = draft.finish(names, vector.span)?;
        if proposal.crew == crew {
            Ok(proposal)
        } else {
            unreadable(vector.span, "a place or a direction should follow the counts")
        }
    };
    if vectors.len() == 1 || (*first != everyone && !first.is_empty()) {
        let crews = vectors
            .iter()
            .map(|vector| with_side(vector.counts.clone(), vector))
            .collect::<Reading<Vec<_>>>();
        return Some(crews.and_then(|crews| check_are_crews(names, &crews).map(|()| crews)));
    }
    let counted = if first.is_empty() { 1 - home } else { home };
    let banks = |vector: &Vector| {
        let mut groups = vec![vector.counts.clone(), everyone.beyond(&vector.counts)];
        groups.rotate_left(counted);
        Banks { span: vector.span, groups }
    };
    Some(plan(names, &vectors.iter().map(banks).collect::<Vec<_>>(), Vec::new()).and_then(|plan| {
        for (pair, crossing) in vectors.windows(2).zip(&plan) {
            // A raft's side may be 0 or 1 either way round, but it must change.
            let fits = match [&pair[0], &pair[1]].map(|vector| vector.side.map(|side| side.text)) {
                [Some("0"), Some("1")] | [Some("1"), Some("0")] | [None, None] => true,
                _ => with_side(Crew::default(), &pair[1])?.hint == crossing.to,
            };
            if !fits {
                return unreadable(pair[1].span, "the raft is not on the side that the crew went to");
            }
        }
        Ok(plan)
    }))
}

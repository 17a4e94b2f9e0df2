//! The cast and its groups, and whom a list of names stands for.

use std::ops::Range;

use hashbrown::HashMap;

use super::lines::Line;
use super::naming::{self, Use};
use super::piece::Piece;
use crate::base::diagnostic::{Diagnostics, Span};
use crate::base::words::{self, quoted};
use crate::game::EntityId;
use crate::scenario::directory::Directory;
use crate::scenario::names::size_of_family;
use crate::scenario::scanner::Parsed;
use crate::scenario::tally::{Mentions, covers, has_member, normalized};
use crate::scenario::{KindId, Who};

/// One item of `cast`.
pub struct Entry<'a> {
    /// Of a family, the singular.
    pub name: String,
    pub written: Piece<'a>,
    /// `None` for a single entity.
    pub count: Option<Piece<'a>>,
    pub members: Range<EntityId>,
}

pub struct Roster<'a> {
    pub entries: &'a [Entry<'a>],
    directory: Directory<'a>,
    kinds: HashMap<&'a str, KindId>,
    groups: HashMap<&'a str, Vec<Who>>,
    pub mentions: Mentions,
}

/// Whom an item of a list stands for.
pub enum Choice {
    These(Vec<Who>),
    /// Those whom no like line names.
    Others,
}

/// Something that a line gives to some of the cast.
pub struct Grant<T> {
    pub to: Choice,
    pub value: T,
    /// Of the names.
    pub span: Span,
}

const NOBODY_IS_CALLED: &str = "nobody is called";
/// What people write for `all`.
const EVERYONE: [&str; 5] = ["everyone", "everybody", "anyone", "anybody", "both"];

impl<'a> Roster<'a> {
    /// Groups have their names at once, and get their members from [`Self::fill_groups`].
    pub fn new(entries: &'a [Entry<'a>], groups: &'a [(String, Line)]) -> Self {
        let kinds =
            entries.iter().enumerate().rev().map(|(kind, entry)| (entry.name.as_str(), kind)).collect();
        let families = entries.iter().filter(|entry| entry.count.is_some()).map(|entry| entry.name.as_str());
        let names = entries.iter().map(|entry| &entry.name).chain(groups.iter().map(|(name, _)| name));
        let directory = Directory::new(names.map(String::as_str)).with_families(families);
        Self { entries, directory, kinds, groups: HashMap::new(), mentions: Mentions::default() }
    }

    /// A group may hold groups that are declared after it, so each round fills those whose parts are all known.
    /// Returns what each line gives.
    pub fn fill_groups(
        &mut self,
        groups: &'a [(String, Line)],
        diagnostics: &Diagnostics,
    ) -> Vec<(Vec<Who>, &'a (String, Line<'a>))> {
        const MOST_ROUNDS: usize = 64;
        let mut waiting: HashMap<&str, usize> = HashMap::new();
        groups.iter().for_each(|(name, _)| *waiting.entry(name).or_default() += 1);
        let is_others = |line: &Line| line.value.items().any(|item| self.word(item, "others"));
        let (last, mut left): (Vec<_>, Vec<_>) = groups.iter().partition(|(_, line)| is_others(line));
        let (mut filled, mut last) = (Vec::<(Vec<Who>, _)>::new(), Some(last));
        for _ in 0..MOST_ROUNDS {
            let is_awaited = |item: Piece| {
                let used = naming::leading(item, &self.directory, "");
                used.is_ok_and(|used| waiting.get(&*used.name) > Some(&0))
            };
            let is_ready = |(_, line): &&(String, Line)| {
                !all_but(line.value).unwrap_or(line.value).items().any(is_awaited)
            };
            let (mut ready, rest): (Vec<_>, Vec<_>) = left.into_iter().partition(is_ready);
            left = rest;
            if ready.is_empty() {
                ready = last.take().unwrap_or_default();
            }
            for group @ (name, line) in ready {
                let mut set = Vec::new();
                for Grant { to, .. } in self.list(line.value, (), diagnostics) {
                    set.extend(match to {
                        Choice::These(these) => these,
                        Choice::Others => {
                            self.complement(filled.iter().flat_map(|(set, _)| set).copied().collect())
                        }
                    });
                }
                let known = self.groups.entry(name).or_default();
                *known = normalized([&known[..], &set].concat());
                waiting.entry(name).and_modify(|lines| *lines -= 1);
                filled.push((set, group));
            }
        }
        for (name, line) in left {
            diagnostics.push(line.argument.error(format!("the group {} holds itself", quoted(name))));
        }
        filled
    }

    pub fn has(&self, name: &str) -> bool {
        self.kinds.contains_key(name)
    }

    pub fn members(&self, who: Who) -> Range<EntityId> {
        match who {
            Who::Kind(kind) => self.entries[kind].members.clone(),
            Who::Member(_, entity) => entity..entity + 1,
        }
    }

    pub fn name(&self, who: Who) -> String {
        let entry = &self.entries[who.kind()];
        match who {
            Who::Kind(_) => entry.name.clone(),
            Who::Member(_, entity) => format!("{}{}", entry.name, entity - entry.members.start + 1),
        }
    }

    /// `Ann, the wives and sheep2`, for a message.
    pub fn listed(&self, set: &[Who]) -> String {
        let name = |&who: &Who| match (who, self.entries[who.kind()].count) {
            (Who::Kind(kind), Some(_)) => self.entries[kind].written.tidied(),
            _ => self.name(who),
        };
        words::list(set.iter().map(name), "and")
    }

    pub fn complement(&self, set: Vec<Who>) -> Vec<Who> {
        let set = normalized(set);
        let mut rest = Vec::new();
        for kind in (0..self.entries.len()).filter(|&kind| !covers(&set, Who::Kind(kind))) {
            let members = self.members(Who::Kind(kind)).map(|entity| Who::Member(kind, entity));
            if has_member(&set, kind) {
                rest.extend(members.filter(|&who| !covers(&set, who)))
            } else {
                rest.push(Who::Kind(kind))
            }
        }
        rest
    }

    /// Whether an item starts with this word of the format, and not with a name that is spelt so.
    fn after_word<'p>(&self, item: Piece<'p>, word: &str) -> Option<Piece<'p>> {
        let rest = item.after_words(word)?;
        let typed = item.up_to(rest).text;
        let longest = || self.directory.leading(item.text, item.span()).ok().flatten();
        let starts_a_name =
            self.directory.has_longer(word) && longest().is_some_and(|(_, end)| end > word.len());
        (!starts_a_name && (typed == word || !self.directory.has(typed))).then_some(rest)
    }

    fn word(&self, item: Piece, word: &str) -> bool {
        self.after_word(item, word).is_some_and(Piece::is_empty)
    }

    /// Whom a known name stands for, with the `[2]` that may follow it.
    pub fn named<'p>(&self, piece: Piece<'p>) -> Parsed<(Vec<Who>, Use<'p>)> {
        let mut used = naming::leading(piece, &self.directory, NOBODY_IS_CALLED).map_err(|error| {
            let is_all = EVERYONE.iter().any(|word| piece.after_words(word).is_some());
            if is_all { error.suggest_name("all") } else { error }
        })?;
        if let Some((number, _)) = used.rest.text.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
            used.name += number.trim();
            used.rest = used.rest.after(number.len() + 2);
            used.written = piece.up_to(used.rest);
        }
        let set = match (self.kinds.get(&*used.name), self.groups.get(&*used.name)) {
            (Some(&kind), _) => vec![Who::Kind(kind)],
            (None, Some(set)) => set.clone(),
            (None, None) => vec![self.member(&used)?],
        };
        self.mentions.add(set.len(), piece.span()).map(|()| (set, used))
    }

    fn member(&self, Use { name, written, .. }: &Use) -> Parsed<Who> {
        let error = || written.error(format!("{NOBODY_IS_CALLED} {}", quoted(written.text)));
        let (family, number) = self.directory.members(name).next().ok_or_else(error)?;
        let (kind, members) = (self.kinds[family], self.members(Who::Kind(self.kinds[family])));
        let member = members.clone().nth(number - 1).map(|entity| Who::Member(kind, entity));
        member.ok_or_else(|| error().help(size_of_family(family, members.len())))
    }

    /// Whom the start of an item stands for, and the rest of it.
    pub fn leading<'p>(&self, item: Piece<'p>) -> Parsed<(Choice, Piece<'p>)> {
        if let Some(rest) = self.after_word(item, "others") {
            self.mentions.add(self.entries.len(), item.span()).map(|()| (Choice::Others, rest))
        } else if let Some(rest) = self.after_word(item, "all") {
            self.mentions
                .add(self.entries.len(), item.span())
                .map(|()| (Choice::These(self.complement(Vec::new())), rest))
        } else {
            self.named(item).map(|(set, used)| (Choice::These(set), used.rest))
        }
    }

    fn item(&self, item: Piece) -> Parsed<Choice> {
        let (choice, rest) = self.leading(item).map_err(|error| match item.after_words("and") {
            Some(rest) => item.correct_to(naming::NO_AND, rest.text.into()),
            None => error,
        })?;
        let name = item.up_to(rest);
        match (rest.first_word(), name.is("all")) {
            _ if rest.is_empty() => Ok(choice),
            ((word, rest), true) if word.is("except") => {
                Err(item.correct_to("\"except\" is not read", format!("all but {}", rest.text)))
            }
            ((word, _), true) if word.is("but") => Err(item.error("\"all but\" must start its line")),
            (_, true) => Err(item.correct_to("a name stands for all who bear it", rest.text.into())),
            ((word, after), false) if word.is("and") || word.is("or") => Err(item.correct_to(
                format!("a list has commas, and no {}", quoted(word.text)),
                format!("{}, {}", name.text, after.text),
            )),
            _ if self.named(rest).is_ok() => {
                Err(item.correct_to("a comma is missing", format!("{}, {}", name.text, rest.text)))
            }
            _ => Err(rest.is_not("a comma")),
        }
    }

    /// Gives `value` to those of a list: names, `all`, `others`, `nobody`, or `all but` and names.
    pub fn list<T: Clone>(&self, list: Piece, value: T, diagnostics: &Diagnostics) -> Vec<Grant<T>> {
        if self.word(list, "nobody") {
            return Vec::new();
        }
        let items = all_but(list).unwrap_or(list).items().take_while(|_| !self.mentions.are_too_many());
        let grant = |item: Piece| {
            Some(Grant { to: diagnostics.keep(self.item(item))?, value: value.clone(), span: item.span() })
        };
        let grants: Vec<Grant<T>> = items.filter_map(grant).collect();
        let Some(left_out) = all_but(list) else { return grants };
        if left_out.is_empty() || grants.iter().any(|grant| matches!(grant.to, Choice::Others)) {
            diagnostics.push(list.error("names must follow \"all but\"").help("write all but dog, cat"));
        }
        let named = |grant: Grant<T>| if let Choice::These(set) = grant.to { set } else { Vec::new() };
        let rest = self.complement(grants.into_iter().flat_map(named).collect());
        diagnostics.keep(self.mentions.add(rest.len(), list.span()));
        vec![Grant { to: Choice::These(rest), value, span: list.span() }]
    }
}

/// The names after `all but`.
pub fn all_but(list: Piece<'_>) -> Option<Piece<'_>> {
    list.after_words("all but")
}

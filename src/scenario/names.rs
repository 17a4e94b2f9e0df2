//! What each name and id in a scenario stands for.

use hashbrown::HashMap;

use super::tally::Who;
use super::{Kind, KindId, Number, Parameter};
use crate::diagnostic::{Diagnostic, Diagnostics, Span};
use crate::words::quoted;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Meaning {
    Entities(Vec<Who>),
    Parameter(i64),
}

#[derive(Debug)]
pub struct Names<'a> {
    pub kinds: &'a [Kind],
    parameters: &'a [Parameter],
    by_parameter: HashMap<&'a str, &'a Parameter>,
    by_name: HashMap<&'a str, KindId>,
    by_type: HashMap<&'a str, Vec<Who>>,
    by_id: HashMap<i64, KindId>,
}

impl<'a> Names<'a> {
    pub fn new(kinds: &'a [Kind], parameters: &'a [Parameter]) -> Self {
        let by_parameter = parameters.iter().map(|parameter| (parameter.name.as_str(), parameter)).collect();
        let (by_name, by_type, by_id) = Default::default();
        let mut names = Self { kinds, parameters, by_parameter, by_name, by_type, by_id };
        for (index, kind) in kinds.iter().enumerate() {
            // A repeated name is reported once, where it is declared, and not again at each use.
            names.by_name.entry(&kind.name).or_insert(index);
            if let Some(type_name) = &kind.type_name {
                names.by_type.entry(type_name).or_default().push(Who::Kind(index));
            }
            if let Some(id) = kind.id {
                names.by_id.entry(id).or_insert(index);
            }
        }
        names
    }

    /// Reports each name that two entities would bear, counting the numbered names of families.
    pub fn report_repeats(&self, diagnostics: &mut Diagnostics) {
        for (index, kind) in self.kinds.iter().enumerate().filter(|(_, kind)| !kind.name.is_empty()) {
            let first_name = kind.member_name(kind.members.start);
            if self.by_name[kind.name.as_str()] != index {
                diagnostics.push(Diagnostic::error(
                    kind.span,
                    format!("the name {} is used twice", quoted(&kind.name)),
                ));
            } else if let Some(other) = self.members_called(&first_name).find(|who| who.kind() != index)
                && !kind.members.is_empty()
            {
                let family = quoted(&self.kinds[other.kind()].name);
                let message = format!(
                    "the name {} is used twice: the family {family} has such a member",
                    quoted(&first_name)
                );
                diagnostics.push(Diagnostic::error(kind.span, message));
            }
        }
    }

    fn members_called(&self, name: &str) -> impl Iterator<Item = Who> {
        let digits = name.bytes().rev().take_while(u8::is_ascii_digit).take(6).count();
        (1..=digits).filter_map(move |digits| {
            let (family, number) = name.split_at(name.len() - digits);
            let index = self.family(family).filter(|_| !number.starts_with('0'))?;
            let entity = self.kinds[index].members.clone().nth(number.parse::<usize>().ok()? - 1)?;
            Some(Who::Member(index, entity))
        })
    }

    pub fn family(&self, name: &str) -> Option<KindId> {
        self.by_name.get(name).copied().filter(|&kind| self.kinds[kind].number == Number::Family)
    }

    pub fn resolve(&self, name: &str, span: Span) -> Result<Meaning, Diagnostic> {
        let declared = self.by_name.get(name).map(|&kind| ("an entry of Entities", vec![Who::Kind(kind)]));
        let members = self.members_called(name).map(|member| ("a member of a family", vec![member]));
        let typed = self.by_type.get(name).map(|set| ("a type", set.clone()));
        let sets = declared
            .into_iter()
            .chain(members)
            .chain(typed)
            .map(|(what, set)| (what, Meaning::Entities(set)));
        let mut meanings = sets.chain(self.by_parameter.get(name).map(|parameter| {
            parameter.uses.note();
            ("a parameter", Meaning::Parameter(parameter.value))
        }));
        let Some((what, meaning)) = meanings.next() else {
            return Err(self.unknown(name, span));
        };
        match meanings.find(|other| other.1 != meaning) {
            Some((other, _)) => {
                Err(Diagnostic::error(span, format!("{} is both {what} and {other}", quoted(name)))
                    .help("rename one of them"))
            }
            None => Ok(meaning),
        }
    }

    pub fn entities(&self, name: &str, span: Span) -> Result<Vec<Who>, Diagnostic> {
        match self.resolve(name, span)? {
            Meaning::Entities(set) => Ok(set),
            Meaning::Parameter(_) => {
                Err(Diagnostic::error(span, format!("{} is a parameter, not an entity", quoted(name))))
            }
        }
    }

    fn unknown(&self, name: &str, span: Span) -> Diagnostic {
        let parameters = self.parameters.iter().map(|parameter| parameter.name.as_str());
        if self.kinds.is_empty() {
            return Diagnostic::error(span, format!("{} is neither a number nor a parameter", quoted(name)))
                .suggest(name, parameters);
        }
        let error = Diagnostic::error(span, format!("nobody is called {}", quoted(name)));
        match self
            .family(name.trim_end_matches(|letter: char| letter.is_ascii_digit()))
            .map(|kind| &self.kinds[kind])
        {
            Some(family) => error.help(format!(
                "the family {} has {}",
                quoted(&family.name),
                crate::words::count(family.members.len(), "member")
            )),
            None => error.suggest(
                name,
                self.kinds.iter().map(|kind| kind.name.as_str()).chain(self.types()).chain(parameters),
            ),
        }
    }

    fn types(&self) -> impl Iterator<Item = &str> {
        self.kinds.iter().filter_map(|kind| kind.type_name.as_deref())
    }

    pub fn of_type(&self, name: &str, span: Span) -> Result<&[Who], Diagnostic> {
        self.by_type.get(name).map(Vec::as_slice).ok_or_else(|| {
            Diagnostic::error(span, format!("no entity has the type {}", quoted(name)))
                .suggest(name, self.types())
                .or_help("patterns take ids or types; \"Rules\" take names")
        })
    }

    pub fn with_id(&self, id: Option<i64>, span: Span) -> Result<KindId, Diagnostic> {
        id.and_then(|id| self.by_id.get(&id).copied()).ok_or_else(|| {
            let known = crate::words::list(self.kinds.iter().filter_map(|kind| kind.id), "and");
            let help = if known.is_empty() {
                "no entity has an \"Id\"".into()
            } else {
                format!("the ids are {known}")
            };
            let which = id.map_or("this id".into(), |id| format!("the id {id}"));
            Diagnostic::error(span, format!("no entity has {which}")).help(help)
        })
    }

    pub fn head_count(&self, set: &[Who]) -> usize {
        set.iter().map(|&who| who.members(self.kinds).len()).sum()
    }
}

//! All that is known of an answer: its outcome, the plan as it was read, and how it stands to a best plan.

use std::fmt;

use crate::base::diagnostic::{Diagnostic, Location, Span};
use crate::base::words;
use crate::english::Fault;
use crate::english::report::answer::FALSE_CLAIM;
use crate::game::{Crossing, PlaceId, Plan, Refusal, Worth};
use crate::scenario::Scenario;
use crate::search::{Objective, Stop};

/// The worth of a best plan; `None` if there is proved to be no plan.
pub type Best = Result<Option<Worth>, Stop>;

#[derive(Clone, Debug)]
pub struct Assessment {
    /// The plan, or its legal beginning.
    pub plan: Plan,
    pub worth: Worth,
    /// The crossings after the legal beginning.
    pub(super) rest: Vec<Read>,
    pub outcome: Outcome,
    /// The crossing that fails, if it could be put into names.
    pub refused: Option<Refused>,
    pub best: Best,
}

#[derive(Clone, Debug)]
pub struct Refused {
    pub crossing: Crossing,
    pub refusal: Refusal,
}

/// One crossing as it was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Read {
    pub crew: Vec<String>,
    pub to: Option<PlaceId>,
}

impl Assessment {
    pub(super) fn without_plan(outcome: Outcome) -> Self {
        let (plan, worth, rest, refused) = Default::default();
        Self { plan, worth, rest, refused, outcome, best: Err(Stop::Effort) }
    }

    /// `None` for a valid plan when the search for a best one was stopped.
    pub fn is_optimal(&self) -> Option<bool> {
        match self.outcome {
            Outcome::Valid => self.best.ok().map(|best| best == Some(self.worth)),
            Outcome::TrueClaim => Some(true),
            _ => Some(false),
        }
    }

    pub fn is_solvable(&self) -> Option<bool> {
        let is_known = matches!(self.outcome, Outcome::Valid | Outcome::FalseClaim);
        if is_known { Some(true) } else { self.best.ok().map(|best| best.is_some()) }
    }

    /// The number of the crossing that fails, from 1.
    pub fn failing_step(&self) -> Option<usize> {
        matches!(self.outcome, Outcome::Illegal(_) | Outcome::UnknownName(_))
            .then_some(self.plan.steps.len() + 1)
    }

    /// From 0 to 1; `None` for a valid plan when the search for a best one was stopped.
    pub fn score(&self, scenario: &Scenario) -> Option<f64> {
        let share = |part: f64, whole: f64| if whole == 0.0 { 0.0 } else { (part / whole).clamp(0.0, 1.0) };
        let measure = |worth: Worth| match scenario.game.objective {
            Objective::Steps => f64::from(worth.cost.steps),
            Objective::Time => worth.cost.time as f64,
        };
        Some(match (self.is_optimal()?, &self.outcome, self.best) {
            (true, ..) => 1.0,
            (_, Outcome::Valid, Ok(Some(best))) => match self.worth.score.zip(best.score) {
                Some((own, best)) => share(own as f64, best as f64),
                None => share(measure(best), measure(self.worth)),
            },
            _ => 0.0,
        })
    }

    /// The whole plan. After the legal beginning, a count is not turned into names.
    pub fn read(&self, scenario: &Scenario) -> impl Iterator<Item = Read> {
        let legal = self
            .plan
            .steps
            .iter()
            .map(|step| Read { crew: scenario.names(&step.crossing.crew), to: Some(step.crossing.leg.to) });
        legal.chain(self.rest.iter().cloned())
    }

    /// How many crossings were read.
    pub fn length(&self) -> usize {
        self.plan.steps.len() + self.rest.len()
    }
}

#[derive(Clone, Debug)]
pub enum Outcome {
    Valid,
    /// The crossing after the legal beginning is bad.
    Illegal(Fault),
    /// The crossing after the legal beginning names somebody or something that the puzzle lacks.
    UnknownName(Fault),
    EndsShort(Fault),
    TrueClaim,
    FalseClaim,
    Unreadable(Box<Unreadable>),
}

impl Outcome {
    /// `None` if the answer is valid.
    pub fn code(&self) -> Option<Code> {
        match self {
            Self::Valid | Self::TrueClaim => None,
            Self::Illegal(_) => Some(Code::Illegal),
            Self::UnknownName(_) => Some(Code::UnknownName),
            Self::EndsShort(_) => Some(Code::Short),
            Self::FalseClaim => Some(Code::FalseClaim),
            Self::Unreadable(_) => Some(Code::Unreadable),
        }
    }

    /// Why the answer is not valid.
    pub fn reason(&self) -> Option<String> {
        match self {
            Self::FalseClaim => Some(FALSE_CLAIM.into()),
            Self::Unreadable(why) => Some(why.to_string()),
            _ => self.fault().map(|fault| fault.reason.clone()),
        }
    }

    pub fn fault(&self) -> Option<&Fault> {
        match self {
            Self::Illegal(fault) | Self::UnknownName(fault) | Self::EndsShort(fault) => Some(fault),
            Self::Valid | Self::TrueClaim | Self::FalseClaim | Self::Unreadable(_) => None,
        }
    }

    /// Whether the answer is a plan, right or wrong.
    pub fn is_of_plan(&self) -> bool {
        matches!(self, Self::Valid) || self.fault().is_some()
    }

    pub fn is_claim(&self) -> bool {
        matches!(self, Self::TrueClaim | Self::FalseClaim)
    }
}

/// Why a text is not read.
#[derive(Clone, Debug)]
pub struct Unreadable {
    pub diagnostic: Diagnostic,
    /// `line 3: Take the hen across.`, for those who do not have the text before them.
    pub line: Option<String>,
}

impl From<Diagnostic> for Outcome {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Unreadable(Box::new(Unreadable { diagnostic, line: None }))
    }
}

impl Unreadable {
    pub(super) fn in_text(text: &str, diagnostic: Diagnostic) -> Self {
        // An offset within a string that had escapes is only near the mark.
        let [start, end] =
            [diagnostic.span.start, diagnostic.span.end].map(|at| text.floor_char_boundary(at));
        let line_start = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        let line = text[line_start..].lines().next().map(str::trim).filter(|line| !line.is_empty());
        let line = line
            .map(|line| format!("line {}: {}", Location::of(text, start).line, words::shortened(line, 120)));
        Self { diagnostic: Diagnostic { span: Span::new(start, end), ..diagnostic }, line }
    }
}

impl fmt::Display for Unreadable {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.diagnostic.message)?;
        self.line.iter().try_for_each(|line| write!(formatter, " ({line})"))?;
        self.diagnostic.help.iter().try_for_each(|help| write!(formatter, "; {help}"))
    }
}

/// Why an answer is not valid, as scripts are told.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, strum::IntoStaticStr)]
#[serde(into = "&str")]
#[strum(serialize_all = "snake_case")]
pub enum Code {
    Illegal,
    UnknownName,
    Short,
    FalseClaim,
    Unreadable,
    /// A row in a file of answers is broken.
    BadRow,
    /// No usable puzzle has the answer's id.
    NoPuzzle,
}

impl Code {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

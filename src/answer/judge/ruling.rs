//! Whether an answer is right, and if not, what is wrong with it.

use crate::answer::doubt::Unreadable;
use crate::english::Fault;

#[derive(Clone, Debug)]
pub enum Ruling {
    Valid,
    /// The crossing after the legal beginning is bad.
    Illegal(Fault),
    /// The crossing after the legal beginning names somebody or something that the puzzle lacks.
    UnknownName(Fault),
    EndsShort(Fault),
    TrueClaim,
    FalseClaim,
    Unreadable(Unreadable),
}

impl Ruling {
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
    pub fn reason(&self) -> Option<&str> {
        match self {
            Self::Valid | Self::TrueClaim => None,
            Self::Illegal(fault) | Self::UnknownName(fault) | Self::EndsShort(fault) => Some(&fault.reason),
            Self::FalseClaim => Some("it claims that there is no plan, but there is one"),
            Self::Unreadable(why) => Some(&why.diagnostic.message),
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

/// Why an answer is not valid, as scripts are told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
        match self {
            Self::Illegal => "illegal",
            Self::UnknownName => "unknown_name",
            Self::Short => "short",
            Self::FalseClaim => "false_claim",
            Self::Unreadable => "unreadable",
            Self::BadRow => "bad_row",
            Self::NoPuzzle => "no_puzzle",
        }
    }
}

impl serde::Serialize for Code {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

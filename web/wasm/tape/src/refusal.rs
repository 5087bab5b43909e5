//! Why a call was refused.

use std::cell::{BorrowError, BorrowMutError};

use crate::{Give, Reply};

pub type Result<T> = std::result::Result<T, Refusal>;

/// The codes of `src/base/error.ts`, in its order.
#[derive(Clone, Copy)]
enum Code {
    Invalid = 1,
    Stale,
    NoRoom,
    File,
    State,
}

pub struct Refusal {
    code: Code,
    argument: &'static str,
    problem: String,
}

impl Refusal {
    pub fn invalid(argument: &'static str, problem: impl ToString) -> Self {
        Self { code: Code::Invalid, argument, problem: problem.to_string() }
    }

    pub fn stale(argument: &'static str) -> Self {
        Self { code: Code::Stale, argument, problem: "has been removed".into() }
    }

    pub fn file(problem: impl ToString) -> Self {
        Self { code: Code::File, argument: "", problem: problem.to_string() }
    }

    /// For a call that is sound, but not now.
    pub fn state(problem: impl ToString) -> Self {
        Self { code: Code::State, argument: "", problem: problem.to_string() }
    }
}

/// The two sides of the package disagree on a word.
pub fn unknown<T>(word: &str) -> Result<T> {
    Err(Refusal::state(format!("the module does not know the word {word}")))
}

impl From<carom::Error> for Refusal {
    fn from(error: carom::Error) -> Self {
        match error {
            carom::Error::Invalid { argument, problem, .. } => Self::invalid(argument, problem),
            carom::Error::Stale { argument, .. } => Self::stale(argument),
            carom::Error::NoRoom { .. } => {
                let problem = "has no room where the character stands".into();
                Self { code: Code::NoRoom, argument: "shape", problem }
            }
            other => Self::state(other),
        }
    }
}

impl From<BorrowError> for Refusal {
    fn from(_: BorrowError) -> Self {
        Self::state("the filter of a call that changes a thing cannot read that thing")
    }
}

impl From<BorrowMutError> for Refusal {
    fn from(_: BorrowMutError) -> Self {
        Self::state("a filter cannot change what its call is reading")
    }
}

impl Give for Refusal {
    fn give(self, reply: &mut Reply) {
        reply.give((self.code as u8, self.argument, &*self.problem));
    }
}

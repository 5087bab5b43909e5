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

/// Boxed, so that each of the many `?` in a module passes on one word.
pub struct Refusal(Box<Reason>);

struct Reason {
    code: Code,
    argument: &'static str,
    problem: String,
}

impl Refusal {
    fn new(code: Code, argument: &'static str, problem: String) -> Self {
        Self(Box::new(Reason { code, argument, problem }))
    }

    pub fn invalid(argument: &'static str, problem: impl ToString) -> Self {
        Self::new(Code::Invalid, argument, problem.to_string())
    }

    pub fn stale(argument: &'static str) -> Self {
        Self::new(Code::Stale, argument, "has been removed".into())
    }

    pub fn file(problem: impl ToString) -> Self {
        Self::new(Code::File, "", problem.to_string())
    }

    /// For a call that is sound, but not now.
    pub fn state(problem: impl ToString) -> Self {
        Self::new(Code::State, "", problem.to_string())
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
                Self::new(Code::NoRoom, "shape", "has no room where the character stands".into())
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
        let Reason { code, argument, problem } = *self.0;
        reply.give((code as u8, argument, &*problem));
    }
}

//! The one error type, and the checks that raise it where a number enters.

use std::fmt;

/// The result of a call that can refuse its input.
pub type Result<T> = std::result::Result<T, Error>;

/// The largest magnitude accepted for a length, a speed or a ratio. Products of a few such numbers
/// stay finite.
pub(crate) const LARGEST: f32 = 1e9;

/// The same for what has a mass in it, which grows as up to the fifth power of the unit of length.
const LARGEST_AMOUNT: f32 = 1e33;

/// Why a call was refused. A refused call changes nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// An argument has a value that cannot be used.
    #[non_exhaustive]
    Invalid {
        /// The name of the argument or field.
        argument: &'static str,
        /// What is wrong with it, worded to follow its name.
        problem: String,
    },
    /// An id names something that has been removed.
    #[non_exhaustive]
    Stale {
        /// What the id was for: `"body"`, `"collider"`, `"joint"`, or an end of a joint.
        argument: &'static str,
    },
    /// A character has no room for its new shape.
    #[non_exhaustive]
    NoRoom,
}

impl Error {
    #[cold]
    pub(crate) fn invalid(argument: &'static str, problem: impl fmt::Display) -> Self {
        Self::Invalid { argument, problem: problem.to_string() }
    }

    /// The same refusal, of one item of a list.
    #[cold]
    pub(crate) fn at_index(self, index: usize) -> Self {
        match self {
            Self::Invalid { argument, problem } => {
                Self::invalid(argument, format_args!("at index {index} {problem}"))
            }
            other => other,
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Invalid { argument, problem } => write!(f, "`{argument}` {problem}"),
            Self::Stale { argument } => write!(f, "the `{argument}` id is stale: it was removed"),
            Self::NoRoom => f.write_str("there is no room for the character's new `shape`"),
        }
    }
}

impl std::error::Error for Error {}

/// Accepts numbers that are finite and no larger than [`LARGEST`].
#[inline(always)]
pub(crate) fn finite<const N: usize>(argument: &'static str, values: [f32; N]) -> Result<[f32; N]> {
    bounded(argument, values, LARGEST)
}

/// Accepts a mass, a density, an inertia, a force or an impulse.
#[inline(always)]
pub(crate) fn amount<const N: usize>(argument: &'static str, values: [f32; N]) -> Result<[f32; N]> {
    bounded(argument, values, LARGEST_AMOUNT)
}

#[inline(always)]
fn bounded<const N: usize>(
    argument: &'static str,
    values: [f32; N],
    most: f32,
) -> Result<[f32; N]> {
    if values.iter().fold(true, |fine, value| fine & (value.abs() <= most)) {
        Ok(values)
    } else {
        Err(out_of_range(argument, values, most))
    }
}

#[cold]
#[inline(never)]
fn out_of_range<const N: usize>(argument: &'static str, values: [f32; N], most: f32) -> Error {
    let found = match values[..] {
        [value] => format!("{value:?}"),
        _ => format!("{values:?}"),
    };
    Error::invalid(argument, format_args!("must be finite and within ±{most:e}, but is {found}"))
}

/// Accepts a finite number that is zero or more.
#[inline]
pub(crate) fn non_negative(argument: &'static str, value: f32) -> Result<f32> {
    match finite(argument, [value])? {
        [value] if value >= 0.0 => Ok(value),
        _ => Err(Error::invalid(argument, format_args!("must not be negative, but is {value}"))),
    }
}

/// Accepts a finite number above zero.
#[inline]
pub(crate) fn positive(argument: &'static str, value: f32) -> Result<f32> {
    above_zero(argument, finite(argument, [value])?)
}

/// Accepts an [`amount`] above zero.
#[inline]
pub(crate) fn positive_amount(argument: &'static str, value: f32) -> Result<f32> {
    above_zero(argument, amount(argument, [value])?)
}

#[inline]
fn above_zero(argument: &'static str, [value]: [f32; 1]) -> Result<f32> {
    match value {
        _ if value > 0.0 => Ok(value),
        _ => Err(Error::invalid(argument, format_args!("must be above zero, but is {value}"))),
    }
}

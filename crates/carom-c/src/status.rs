//! Error codes, and the message of the last error.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// What a call returns: `OK`, or one of the errors. `last_error` then tells what went wrong.
pub type Status = i32;
/// The call was made.
pub const OK: Status = 0;
/// An argument has a value that cannot be used, or is a handle of another type.
pub const ERROR_INVALID: Status = 1;
/// A pointer, a handle or an id is null.
pub const ERROR_NULL: Status = 2;
/// A handle has been destroyed, or what an id names has been removed.
pub const ERROR_STALE: Status = 3;
/// A character has no room for its new shape.
pub const ERROR_NO_ROOM: Status = 4;
/// A scene cannot be read or written, or breaks its format.
pub const ERROR_SCENE: Status = 5;
/// The call was made, but its list did not fit. The buffer is full, and the count is that of all.
pub const ERROR_TRUNCATED: Status = 6;
/// A fault in carom. What the call was changing can only be destroyed.
pub const ERROR_PANIC: Status = 7;

pub(crate) type Result<T = ()> = std::result::Result<T, Error>;

pub(crate) struct Error {
    status: Status,
    message: String,
}

impl Error {
    /// `problem` is worded to follow the name of the argument.
    #[cold]
    pub(crate) fn new(status: Status, argument: &str, problem: impl Display) -> Self {
        Self { status, message: format!("`{argument}` {problem}") }
    }

    pub(crate) fn invalid(argument: &str, problem: impl Display) -> Self {
        Self::new(ERROR_INVALID, argument, problem)
    }

    pub(crate) fn null(argument: &str) -> Self {
        Self::new(ERROR_NULL, argument, "is null")
    }

    pub(crate) fn removed(argument: &str) -> Self {
        Self::new(ERROR_STALE, argument, "is stale: it was removed")
    }
}

impl From<carom::Error> for Error {
    fn from(error: carom::Error) -> Self {
        let status = match error {
            carom::Error::Stale { .. } => ERROR_STALE,
            carom::Error::NoRoom { .. } => ERROR_NO_ROOM,
            _ => ERROR_INVALID,
        };
        Self { status, message: error.to_string() }
    }
}

impl From<carom_scene::Error> for Error {
    fn from(error: carom_scene::Error) -> Self {
        Self { status: ERROR_SCENE, message: error.to_string() }
    }
}

thread_local!(static MESSAGE: RefCell<CString> = RefCell::default());

/// Runs the body of an exported function.
pub(crate) fn guard(function: &str, body: impl FnOnce() -> Result) -> Status {
    // What a panic leaves half changed is behind a poisoned lock.
    let error = match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => return OK,
        Ok(Err(error)) => error,
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let text = text.or(panic.downcast_ref().copied()).unwrap_or_default();
            Error { status: ERROR_PANIC, message: format!("a fault in carom: {text}") }
        }
    };
    keep(function, error)
}

#[cold]
fn keep(function: &str, Error { status, message }: Error) -> Status {
    let message = CString::new(format!("{function}: {message}").replace('\0', "\\0"));
    // A destructor in C++ may call after the thread's locals are gone.
    _ = MESSAGE.try_with(|last| last.replace(message.unwrap_or_default()));
    status
}

pub(crate) fn message() -> *const c_char {
    MESSAGE.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::handles::{Held, create};

    #[test]
    fn a_panic_is_an_error_and_spoils_only_what_it_was_changing() {
        let [spoilt, other] = [1, 2].map(|value: i32| create("counter", value));
        let find = |handle| Held::<i32>::find(handle, "counter", "counter");
        let status = guard("count", || find(spoilt)?.write().map(|value| panic!("at {value}")));
        assert_eq!(status, ERROR_PANIC);
        assert_eq!(MESSAGE.take().as_c_str(), c"count: a fault in carom: at 1");
        assert_eq!(guard("read", || find(spoilt)?.get().map(drop)), ERROR_PANIC);
        assert_eq!(guard("read", || find(other)?.get().map(drop)), OK);
        assert_eq!(guard("destroy", || find(spoilt)?.destroy()), OK);
    }
}

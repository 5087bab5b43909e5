//! How calls cross between JavaScript and WebAssembly. `src/base/module.ts` is the other side.
//!
//! A call is a row of `f64` in linear memory, and so is its reply. The names of calls and options
//! are *words*: each is sent once as text, and is a number from then on. Bytes and other text go in
//! *blobs* beside the row. JavaScript checks every type, and the library every value.

mod arguments;
mod refusal;
mod reply;
pub mod store;

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;

pub use arguments::{Arguments, Take};
pub use refusal::{Refusal, Result, unknown};
pub use reply::{Give, Reply};

/// A buffer that has grown past this many numbers is not kept for the next call.
const KEPT: usize = 1 << 18;

thread_local! {
    static ROW: Cell<Vec<f64>> = const { Cell::new(Vec::new()) };
    static BLOBS: RefCell<VecDeque<Vec<u8>>> = const { RefCell::new(VecDeque::new()) };
    static WORDS: RefCell<Vec<&'static str>> = const { RefCell::new(Vec::new()) };
    static REPLY: Cell<Reply> = const { Cell::new(Reply::new()) };
}

/// Declares a module's exports. `$answer` is given each call.
#[macro_export]
macro_rules! exports {
    ($answer:path) => {
        // Exports need their own names.
        #[allow(unsafe_code)]
        mod exports {
            #[unsafe(no_mangle)]
            extern "C" fn row(length: usize) -> *mut f64 {
                $crate::row(length)
            }

            #[unsafe(no_mangle)]
            extern "C" fn blob(length: usize) -> *mut u8 {
                $crate::blob(length)
            }

            #[unsafe(no_mangle)]
            extern "C" fn intern() -> usize {
                $crate::intern()
            }

            #[unsafe(no_mangle)]
            extern "C" fn call() -> *const f64 {
                $crate::call($answer)
            }
        }
    };
}

/// Room for the next call's numbers.
pub fn row(length: usize) -> *mut f64 {
    let mut row = ROW.take();
    row.resize(length, 0.0);
    let start = row.as_mut_ptr();
    ROW.set(row);
    start
}

/// Room for the next call's next blob.
pub fn blob(length: usize) -> *mut u8 {
    let mut blob = vec![0; length];
    let start = blob.as_mut_ptr();
    BLOBS.with_borrow_mut(|blobs| blobs.push_back(blob));
    start
}

/// Makes a word of the last blob. Words come from the package's own tables, so they are few.
pub fn intern() -> usize {
    let blob = BLOBS.with_borrow_mut(VecDeque::pop_back).unwrap_or_default();
    WORDS.with_borrow_mut(|words| {
        words.push(String::from_utf8(blob).unwrap_or_default().leak());
        words.len() - 1
    })
}

/// Answers the call in the row. The reply starts with 0, or else is a [`Refusal`], and lasts until
/// the next call. The buffers are taken out meanwhile, since a callback may make calls of its own.
pub fn call(answer: fn(&Arguments, &mut Reply) -> Result<()>) -> *const f64 {
    let (arguments, mut reply) = (Arguments::new(ROW.take(), BLOBS.take()), REPLY.take());
    reply.clear(KEPT);
    reply.give(0);
    if let Err(refusal) = answer(&arguments, &mut reply) {
        reply.clear(KEPT);
        reply.give(refusal);
    }
    ROW.set(Some(arguments.into_row()).filter(|row| row.capacity() <= KEPT).unwrap_or_default());
    let start = reply.start();
    REPLY.set(reply);
    start
}

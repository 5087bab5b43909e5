//! Values as bytes, for snapshots and replays. `docs/formats.md` describes the encoding.
//!
//! Reading trusts nothing: no number is NaN, no list is longer than its bytes, and what is built
//! from few bytes is charged to a budget. What must hold *between* values is for their owner to
//! check.

mod container;
mod macros;
mod values;

use std::any::Any;

use super::error::Error;
pub use container::Snapshot;
pub(crate) use container::{Section, Sections, checksum};
pub(crate) use macros::{Mask, choice, first_difference, plain, record};

/// The error is boxed, so that a number is returned in registers.
pub(crate) type Read<T> = Result<T, Box<Error>>;

/// A value that can be written, and read back with the same bits.
pub(crate) trait Stored: Sized {
    fn write(&self, to: &mut Vec<u8>);

    fn read(from: &mut Reader<'_>) -> Read<Self>;

    fn to_vec(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.write(&mut bytes);
        bytes
    }
}

/// A [`record!`], which can tell where it differs from another.
pub(crate) trait Record {
    /// The first such field, and its two values.
    fn difference(&self, other: &Self) -> Option<(&'static str, [String; 2])>;
}

pub(crate) struct Reader<'a> {
    rest: &'a [u8],
    /// Bytes of memory that may still be taken.
    pub(crate) budget: u64,
    /// What references are looked up in.
    context: &'a dyn Any,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(bytes: &'a [u8], budget: u64, context: &'a dyn Any) -> Self {
        Self { rest: bytes, budget, context }
    }

    /// It gives the value that a field has when it is left out.
    #[inline(always)]
    pub(crate) fn zeros() -> Self {
        Self::new(&[0; 128], 1024, &())
    }

    #[inline(always)]
    pub(crate) fn get<T: Stored>(&mut self) -> Read<T> {
        T::read(self)
    }

    pub(crate) fn context<T: Any>(&self) -> Option<&'a T> {
        self.context.downcast_ref()
    }

    pub(crate) fn remaining(&self) -> usize {
        self.rest.len()
    }

    #[inline(always)]
    pub(crate) fn array<const N: usize>(&mut self) -> Read<[u8; N]> {
        let (first, rest) = self.rest.split_first_chunk().ok_or_else(ends_early)?;
        self.rest = rest;
        Ok(*first)
    }

    /// What [`write_bytes`] wrote.
    pub(crate) fn bytes(&mut self) -> Read<&'a [u8]> {
        let count = self.count::<()>()?;
        let (first, rest) = self.rest.split_at(count);
        self.rest = rest;
        Ok(first)
    }

    /// The length of a list whose items each take a byte or more, and become a `T`.
    #[inline]
    pub(crate) fn count<T>(&mut self) -> Read<usize> {
        let count: u64 = self.get()?;
        if count > self.rest.len() as u64 {
            return Err(ends_early());
        }
        self.charge(count, size_of::<T>())?;
        Ok(count as usize)
    }

    /// Replaces a list, and keeps its memory.
    pub(crate) fn refill<T: Stored>(&mut self, list: &mut Vec<T>) -> Read<()> {
        let count = self.count::<T>()?;
        list.clear();
        list.reserve_exact(count);
        for _ in 0..count {
            list.push(self.get()?);
        }
        Ok(())
    }

    /// Pays for `count` things before they are made.
    #[inline]
    pub(crate) fn charge(&mut self, count: u64, size: usize) -> Read<()> {
        let left = self.budget.checked_sub(count.saturating_mul(size as u64));
        self.budget = left.ok_or_else(|| {
            let problem = "would take more memory than its length allows; \
                if it is trusted, raise `ShapeLibrary::memory_limit`";
            Error::invalid("snapshot", problem)
        })?;
        Ok(())
    }

    pub(crate) fn finish(&self) -> Read<()> {
        ensure(self.rest.is_empty(), "a part has bytes left over")
    }
}

pub(crate) fn write_bytes(bytes: &[u8], to: &mut Vec<u8>) {
    bytes.len().write(to);
    to.extend_from_slice(bytes);
}

pub(crate) fn write_list<'a, T: Stored + 'a>(
    items: impl IntoIterator<Item = &'a T, IntoIter: ExactSizeIterator>,
    to: &mut Vec<u8>,
) {
    let items = items.into_iter();
    items.len().write(to);
    items.for_each(|item| item.write(to));
}

/// Writes each run of equal values as its length and the value.
pub(crate) fn write_runs<T: Stored + PartialEq>(values: impl Iterator<Item = T>, to: &mut Vec<u8>) {
    let mut values = values.peekable();
    while let Some(value) = values.next() {
        (1 + std::iter::from_fn(|| values.next_if_eq(&value)).count()).write(to);
        value.write(to);
    }
}

/// Reads runs that cover `0..count`.
pub(crate) fn read_runs<T: Stored>(
    from: &mut Reader<'_>,
    count: u32,
    mut visit: impl FnMut(std::ops::Range<u32>, T),
) -> Read<()> {
    let mut start = 0;
    while start < count {
        let length: u32 = from.get()?;
        ensure((1..=count - start).contains(&length), "a run of cells is empty or too long")?;
        visit(start..start + length, from.get()?);
        start += length;
    }
    Ok(())
}

#[inline(always)]
pub(crate) fn ensure(holds: bool, flaw: &'static str) -> Read<()> {
    if holds { Ok(()) } else { Err(damaged(flaw)) }
}

#[cold]
#[inline(never)]
pub(crate) fn damaged(flaw: &'static str) -> Box<Error> {
    Error::invalid("snapshot", format_args!("is damaged: {flaw}")).into()
}

#[cold]
fn ends_early() -> Box<Error> {
    damaged("a part ends too soon")
}

/// Words any refusal as one of the snapshot, in `place`.
#[cold]
pub(crate) fn within(place: impl std::fmt::Display, error: &Error) -> Box<Error> {
    Box::new(match error {
        Error::Invalid { argument: "snapshot", problem } => {
            Error::invalid("snapshot", format_args!("{problem}, in {place}"))
        }
        other => Error::invalid("snapshot", format_args!("is damaged: {other}, in {place}")),
    })
}

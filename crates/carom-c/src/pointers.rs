//! The pointers that C passes. Only C can make one, and `export!` is the only caller of `accept`.

#![expect(unsafe_code, reason = "C passes raw pointers")]

use std::ffi::{CStr, c_char};
use std::slice::Chunks;

use crate::status::{ERROR_TRUNCATED, Error, Result};

fn check<T>(pointer: *const T, name: &str, count: usize) -> Result {
    if pointer.is_null() {
        Err(Error::null(name))
    } else if !pointer.is_aligned() {
        Err(Error::invalid(name, "is not aligned for its type"))
    } else if count > isize::MAX as usize / size_of::<T>() {
        Err(Error::invalid(name, format_args!("cannot have {count} items")))
    } else {
        Ok(())
    }
}

/// `const T *`, which is copied.
#[repr(transparent)]
pub(crate) struct In<T>(*const T);

impl<T: Copy> In<T> {
    pub(crate) unsafe fn accept(self, name: &str) -> Result<T> {
        // SAFETY: It is not null, so it points to a value.
        check(self.0, name, 1).map(|()| unsafe { *self.0 })
    }
}

/// The same, which may be null.
#[repr(transparent)]
pub(crate) struct MaybeIn<T>(In<T>);

impl<T: Copy> MaybeIn<T> {
    pub(crate) unsafe fn accept(self, name: &str) -> Result<Option<T>> {
        // SAFETY: As for `In`.
        (!self.0.0.is_null()).then(|| unsafe { self.0.accept(name) }).transpose()
    }
}

/// `const T *` with a count. It may be null if that is zero.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct Items<T>(*const T);

impl<T> Items<T> {
    pub(crate) unsafe fn accept<'call>(self, name: &str, count: usize) -> Result<&'call [T]> {
        if count == 0 {
            return Ok(&[]);
        }
        // SAFETY: It is not null, so it points to `count` values for the length of the call.
        check(self.0, name, count).map(|()| unsafe { std::slice::from_raw_parts(self.0, count) })
    }
}

/// An array within a struct, as `carom sprite` writes one. The struct is from C, which vouches for
/// the count as for that of an argument.
pub(crate) fn nested<'a, T: Copy>(name: &str, items: &'a Items<T>, count: i32) -> Result<&'a [T]> {
    let negative = |_| Error::invalid(name, format_args!("cannot have {count} items"));
    // SAFETY: As above.
    unsafe { items.accept(name, usize::try_from(count).map_err(negative)?) }
}

/// Splits a grid that is given row after row.
pub(crate) fn rows<'a, T>(name: &str, grid: &'a [T], columns: usize) -> Result<Chunks<'a, T>> {
    if columns > 0 && grid.len().is_multiple_of(columns) {
        return Ok(grid.chunks(columns));
    }
    let problem = format_args!("has {} items, which make no rows of {columns}", grid.len());
    Err(Error::invalid(name, problem))
}

/// `const char *`, in UTF-8.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct Text(*const c_char);

impl Text {
    pub(crate) fn accept<'call>(self, name: &str) -> Result<&'call str> {
        check(self.0, name, 1)?;
        // SAFETY: It is not null, so it points to a string for the length of the call.
        let text = unsafe { CStr::from_ptr(self.0) };
        text.to_str().map_err(|_| Error::invalid(name, "is not UTF-8"))
    }
}

/// `T *`, to be written. It may point to what is not initialised, or to an argument.
#[repr(transparent)]
pub(crate) struct Out<T>(*mut T);

impl<T> Out<T> {
    pub(crate) fn accept(self, name: &str) -> Result<Self> {
        check(self.0, name, 1).map(|()| self)
    }

    pub(crate) fn give(self, value: impl Into<T>) -> Result {
        if !self.0.is_null() {
            // SAFETY: It was accepted and is not null, so it has room for a value.
            unsafe { self.0.write(value.into()) };
        }
        Ok(())
    }
}

impl<T: Default> Out<T> {
    /// Gives an answer, or zeros if there is none.
    pub(crate) fn give_if(self, answer: Option<impl Into<T>>, found: Out<bool>) -> Result {
        found.give(answer.is_some())?;
        self.give(answer.map(Into::into).unwrap_or_default())
    }
}

/// The same, which is null if the caller has no use for it.
#[repr(transparent)]
pub(crate) struct MaybeOut<T>(Out<T>);

impl<T> MaybeOut<T> {
    pub(crate) fn accept(self, name: &str) -> Result<Out<T>> {
        if self.0.0.is_null() { Ok(self.0) } else { self.0.accept(name) }
    }
}

/// `T *` with a capacity. Null with no capacity only asks for the count.
#[repr(transparent)]
pub(crate) struct List<T>(*mut T);

pub(crate) struct Buffer<T> {
    first: *mut T,
    capacity: usize,
    name: &'static str,
}

impl<T> List<T> {
    pub(crate) unsafe fn accept(self, name: &'static str, capacity: usize) -> Result<Buffer<T>> {
        if capacity > 0 {
            check(self.0, name, capacity)?;
        }
        Ok(Buffer { first: self.0, capacity, name })
    }
}

impl<T> Buffer<T> {
    pub(crate) fn fill(self, items: impl IntoIterator<Item: Into<T>>, count: Out<usize>) -> Result {
        let mut total = 0;
        for item in items {
            self.put(total, item);
            total += 1;
        }
        count.give(total)?;
        if total <= self.capacity || self.first.is_null() {
            return Ok(());
        }
        let problem = format_args!("has room for {}, but there are {total}", self.capacity);
        Err(Error::new(ERROR_TRUNCATED, self.name, problem))
    }

    fn put(&self, index: usize, item: impl Into<T>) {
        if index < self.capacity {
            // SAFETY: It was accepted with room for `capacity` values.
            unsafe { self.first.add(index).write(item.into()) };
        }
    }
}

impl Buffer<c_char> {
    /// The text always ends in a zero, which is counted, even if it does not fit.
    pub(crate) fn fill_text(self, text: &str, count: Out<usize>) -> Result {
        let end = text.floor_char_boundary(self.capacity.saturating_sub(1));
        let bytes = text.bytes().chain([0]).enumerate();
        self.fill(bytes.map(|(index, byte)| if index < end { byte as c_char } else { 0 }), count)
    }
}

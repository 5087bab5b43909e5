//! Each macro takes a type's fields or variants in the order in which they are stored. One that is
//! missing from the list does not compile.

use std::fmt::Debug;

use super::{Read, Reader, Stored, ensure};

/// A struct, as its fields one after another. Any `check` is given the value that was read.
macro_rules! plain {
    ($type:ident { $($field:tt),* $(,)? } $(, $check:expr)?) => {
        impl $crate::base::codec::Stored for $type {
            #[inline]
            fn write(&self, to: &mut Vec<u8>) {
                $($crate::base::codec::Stored::write(&self.$field, to);)*
            }

            #[inline]
            #[allow(clippy::init_numbered_fields)]
            fn read(from: &mut $crate::base::codec::Reader<'_>) -> $crate::base::codec::Read<Self> {
                let value = Self { $($field: from.get()?),* };
                $(($check)(&value)?;)?
                Ok(value)
            }
        }
    };
}

/// A struct, as a bit for each field and then those that are not all zeros. So a field that is
/// added at the end, with zero for its default, keeps old snapshots readable.
macro_rules! record {
    ($type:ident { $($field:ident),* $(,)? } $(unstored { $($rest:tt)* })? $(, $check:expr)?) => {
        impl $crate::base::codec::Stored for $type {
            fn write(&self, to: &mut Vec<u8>) {
                let mut mask = $crate::base::codec::Mask::open([$(stringify!($field)),*].len(), to);
                $(mask.write(&self.$field, to);)*
                mask.close(to);
            }

            fn read(from: &mut $crate::base::codec::Reader<'_>) -> $crate::base::codec::Read<Self> {
                let mut mask = $crate::base::codec::Mask::read([$(stringify!($field)),*].len(), from)?;
                let value = Self { $($field: mask.field(from)?,)* $($($rest)*)? };
                $(($check)(&value)?;)?
                Ok(value)
            }
        }

        impl $crate::base::codec::Record for $type {
            #[inline]
            fn difference(&self, other: &Self) -> Option<(&'static str, [String; 2])> {
                $crate::base::codec::first_difference(&[
                    $((stringify!($field), [&self.$field, &other.$field])),*
                ])
            }
        }
    };
}

/// An enum, as the number of its variant and then that one's fields.
macro_rules! choice {
    ($type:ident { $($tag:literal => $variant:ident
        $(($($item:ident),*))? $({ $($field:ident),* })?),* $(,)? }) => {
        impl $crate::base::codec::Stored for $type {
            #[inline]
            fn write(&self, to: &mut Vec<u8>) {
                match self {$(
                    Self::$variant $(($($item),*))? $({ $($field),* })? => {
                        to.push($tag);
                        $($($crate::base::codec::Stored::write($item, to);)*)?
                        $($($crate::base::codec::Stored::write($field, to);)*)?
                    }
                )*}
            }

            #[inline]
            fn read(from: &mut $crate::base::codec::Reader<'_>) -> $crate::base::codec::Read<Self> {
                match from.get::<u8>()? {
                    $($tag => {
                        $($(let $item = from.get()?;)*)?
                        $($(let $field = from.get()?;)*)?
                        Ok(Self::$variant $(($($item),*))? $({ $($field),* })?)
                    })*
                    _ => Err($crate::base::codec::damaged(concat!(
                        "there is no such `", stringify!($type), "`"
                    ))),
                }
            }
        }
    };
}

pub(crate) use {choice, plain, record};

/// A field of any type, so that records share the code that compares them.
pub(crate) trait Field: Debug {
    fn bytes(&self) -> Vec<u8>;
}

impl<T: Stored + Debug> Field for T {
    fn bytes(&self) -> Vec<u8> {
        self.to_vec()
    }
}

pub(crate) fn first_difference(
    fields: &[(&'static str, [&dyn Field; 2])],
) -> Option<(&'static str, [String; 2])> {
    let (name, [a, b]) = fields.iter().find(|(_, [a, b])| a.bytes() != b.bytes())?;
    Some((name, [format!("{a:?}"), format!("{b:?}")]))
}

/// Which fields of a record are there.
pub(crate) struct Mask {
    bits: u64,
    next: u64,
    start: usize,
    length: usize,
}

impl Mask {
    /// Leaves room for itself.
    #[inline]
    pub(crate) fn open(fields: usize, to: &mut Vec<u8>) -> Self {
        let (start, length) = (to.len(), fields.div_ceil(7));
        to.extend_from_slice(&[0; 9][..length]);
        Self { bits: 0, next: 1, start, length }
    }

    #[inline]
    pub(crate) fn write(&mut self, field: &impl Stored, to: &mut Vec<u8>) {
        let start = to.len();
        field.write(to);
        self.keep(start, to);
    }

    /// Keeps the field that was written from `start`, unless it is all zeros.
    #[inline]
    fn keep(&mut self, start: usize, to: &mut Vec<u8>) {
        if to[start..].iter().all(|&byte| byte == 0) {
            to.truncate(start);
        } else {
            self.bits |= self.next;
        }
        self.next <<= 1;
    }

    /// Fills its room with a padded integer. A record of zeros is itself one zero.
    #[inline]
    pub(crate) fn close(self, to: &mut Vec<u8>) {
        if self.bits == 0 {
            return to.truncate(self.start + 1);
        }
        for (index, byte) in to[self.start..][..self.length].iter_mut().enumerate() {
            *byte = (self.bits >> (7 * index)) as u8 & 127 | u8::from(index + 1 < self.length) << 7;
        }
    }

    #[inline]
    pub(crate) fn read(fields: usize, from: &mut Reader<'_>) -> Read<Self> {
        let bits: u64 = from.get()?;
        ensure(bits >> fields == 0, "a record has a field that this release does not know")?;
        Ok(Self { bits, next: 1, start: 0, length: 0 })
    }

    #[inline]
    pub(crate) fn field<T: Stored>(&mut self, from: &mut Reader<'_>) -> Read<T> {
        let is_there = self.bits & self.next != 0;
        self.next <<= 1;
        let mut zeros = Reader::zeros();
        if is_there { from } else { &mut zeros }.get()
    }
}

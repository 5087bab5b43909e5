//! What C owns. A handle is a number that is never used twice, so a bad one is only a failed search.

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use crate::status::{ERROR_PANIC, ERROR_STALE, Error, Result};

struct Table {
    last: u64,
    /// Each value in its lock, with a name for its type.
    entries: BTreeMap<u64, (&'static str, Arc<dyn Any + Send + Sync>)>,
}

static TABLE: RwLock<Table> = RwLock::new(Table { last: 0, entries: BTreeMap::new() });

pub(crate) fn create<T: Send + Sync + 'static>(noun: &'static str, value: T) -> u64 {
    let entry = Arc::new(RwLock::new(value));
    let Table { last, entries } = &mut *TABLE.write().unwrap_or_else(PoisonError::into_inner);
    *last += 1;
    entries.insert(*last, (noun, entry));
    *last
}

/// The value of a handle, which lasts for the call even if another thread destroys it.
pub(crate) struct Held<T> {
    handle: u64,
    argument: &'static str,
    value: Arc<RwLock<T>>,
}

impl<T: Send + Sync + 'static> Held<T> {
    pub(crate) fn find(handle: u64, argument: &'static str, wanted: &str) -> Result<Self> {
        let table = TABLE.read().unwrap_or_else(PoisonError::into_inner);
        let (noun, value) = match table.entries.get(&handle) {
            Some(entry) => entry.clone(),
            None if handle == 0 => return Err(Error::null(argument)),
            None if handle <= table.last => return Err(destroyed(argument)),
            None => return Err(Error::invalid(argument, "is no handle that carom has made")),
        };
        let mistaken = |_| Error::invalid(argument, format_args!("is a {noun}, not a {wanted}"));
        Ok(Self { handle, argument, value: value.downcast().map_err(mistaken)? })
    }

    pub(crate) fn read(&self) -> Result<RwLockReadGuard<'_, T>> {
        self.value.read().map_err(|_| self.spoilt())
    }

    pub(crate) fn write(&self) -> Result<RwLockWriteGuard<'_, T>> {
        self.value.write().map_err(|_| self.spoilt())
    }

    /// Changes this value by another, unless they are one. Locking in order of age cannot deadlock.
    pub(crate) fn write_from(&self, source: &Self, change: impl FnOnce(&mut T, &T)) -> Result {
        if self.handle < source.handle {
            change(&mut *self.write()?, &*source.read()?);
        } else if self.handle > source.handle {
            let source = source.read()?;
            change(&mut *self.write()?, &source);
        }
        Ok(())
    }

    pub(crate) fn destroy(self) -> Result {
        let mut table = TABLE.write().unwrap_or_else(PoisonError::into_inner);
        table.entries.remove(&self.handle).map(drop).ok_or_else(|| destroyed(self.argument))
    }

    fn spoilt(&self) -> Error {
        Error::new(ERROR_PANIC, self.argument, "was left half changed by an earlier fault")
    }
}

impl<T: Clone + Send + Sync + 'static> Held<T> {
    pub(crate) fn get(&self) -> Result<T> {
        self.read().map(|value| value.clone())
    }

    /// Applies a method that takes the value and returns it.
    pub(crate) fn replace(&self, change: impl FnOnce(T) -> carom::Result<T>) -> Result {
        let mut value = self.write()?;
        *value = change(value.clone())?;
        Ok(())
    }
}

fn destroyed(argument: &str) -> Error {
    Error::new(ERROR_STALE, argument, "is stale: it was destroyed")
}

/// Makes a struct with `bits` the handle of a value.
macro_rules! handle {
    ($handle:ident for $value:ty) => {
        impl $handle {
            const NOUN: &str = concat!(type_prefix!(), stringify!($handle));

            pub(crate) fn accept(
                self,
                name: &'static str,
            ) -> Result<$crate::handles::Held<$value>> {
                $crate::handles::Held::find(self.bits, name, Self::NOUN)
            }
        }

        impl From<$value> for $handle {
            fn from(value: $value) -> Self {
                Self { bits: $crate::handles::create(Self::NOUN, value) }
            }
        }
    };
}

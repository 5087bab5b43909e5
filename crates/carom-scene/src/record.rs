//! What the command prints, as JSON.

use crate::{BodyState, JointState, NamedEvent, Reply};

/// A record that `carom run --json` or `carom query` prints.
pub trait Record {
    /// Appends its JSON to `text`. Unlike a generic serialiser this is compiled in this crate, and so
    /// is as fast in a program that is not optimised.
    ///
    /// # Errors
    /// Those of [`serde_json::to_writer`].
    fn write_json(&self, text: &mut Vec<u8>) -> serde_json::Result<()>;
}

macro_rules! records {
    ($($name:ty),*) => {$(
        impl Record for $name {
            fn write_json(&self, text: &mut Vec<u8>) -> serde_json::Result<()> {
                serde_json::to_writer(text, self)
            }
        }
    )*};
}

records!(BodyState<'_>, JointState<'_>, NamedEvent<'_>, Reply);

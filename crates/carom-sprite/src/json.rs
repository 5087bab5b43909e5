//! Reads JSON as people write it, within limits, and keeps the order of its objects.

use std::fmt;
use std::marker::PhantomData;

use carom_text::Strict;
use serde::de::{Deserialize, DeserializeOwned, Deserializer, MapAccess, Visitor};

use crate::error::{Error, require};
use crate::limits::{JSON_LISTS, JSON_OBJECTS, JSON_VALUES};

pub(crate) fn parse<T: DeserializeOwned>(text: &str) -> crate::Result<T> {
    let strict = Strict::new(text).without_zero_fractions();
    require!(!strict.is_blank(), "the file is empty");
    // A few bytes of text can stand for a hundred in memory, so the count comes first.
    for (mark, limit, noun) in [
        (b'{', JSON_OBJECTS, "objects"),
        (b'[', JSON_LISTS, "lists"),
        (b',', JSON_VALUES, "values"),
    ] {
        let count = strict.bytes().iter().filter(|&&byte| byte == mark).count();
        require!(count <= limit, "there are more {noun} than the limit of {limit}");
    }
    serde_json::from_slice(strict.bytes()).map_err(Error::new)
}

/// The keys and values of an object, in the order of the file.
pub(crate) struct Entries<T>(pub(crate) Vec<(String, T)>);

impl<T> Default for Entries<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Entries<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_map(Reader(PhantomData))
    }
}

struct Reader<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for Reader<T> {
    type Value = Entries<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(Entries)
    }
}

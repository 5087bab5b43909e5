//! What a key can hold, besides numbers, text and objects.

use std::fmt::{self, Debug};
use std::marker::PhantomData;

use serde::de::{self, IgnoredAny, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer, ser};

use crate::error::{Error, unknown};
use crate::json::TEXT_OR;

/// The type of a key. Only an `Option` is ever left out.
pub(crate) trait Key {
    fn is_absent(&self) -> bool {
        false
    }
}

impl<T> Key for Option<T> {
    fn is_absent(&self) -> bool {
        self.is_none()
    }
}

impl Key for f32 {}
impl Key for u64 {}
impl Key for String {}
impl<T> Key for Vec<T> {}
impl<T> Key for TextOr<T> {}
impl<T, const N: usize> Key for [T; N] {}
impl<T, const MOST: usize> Key for List<T, MOST> {}

/// The type of an option, and what the library takes for it.
pub(crate) trait Setting {
    type Value;

    fn get(self) -> Self::Value;
}

macro_rules! plain_settings {
    ($($type:ty),*) => {$(
        impl Setting for $type {
            type Value = Self;

            fn get(self) -> Self {
                self
            }
        }
    )*};
}

plain_settings!(bool, i32, u32, u64, f32, [f32; 2], [f32; 3]);

impl<T> Setting for Word<T> {
    type Value = T;

    fn get(self) -> T {
        self.0
    }
}

/// A list that is refused, before any of it is read, if it has more than `MOST` items.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(inline, description = ""))]
pub(crate) struct List<T, const MOST: usize>(
    #[cfg_attr(test, schemars(length(max = MOST)))] pub(crate) Vec<T>,
);

impl<T, const MOST: usize> Default for List<T, MOST> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'a, T: Deserialize<'a>, const MOST: usize> Deserialize<'a> for List<T, MOST> {
    fn deserialize<D: Deserializer<'a>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_seq(Self::default())
    }
}

impl<'a, T: Deserialize<'a>, const MOST: usize> Visitor<'a> for List<T, MOST> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a list of at most {MOST}")
    }

    fn visit_seq<A: SeqAccess<'a>>(mut self, mut items: A) -> Result<Self, A::Error> {
        match items.size_hint().unwrap_or(0) {
            count if count > MOST => return Err(de::Error::invalid_length(count, &self)),
            count => self.0.reserve_exact(count),
        }
        while let Some(item) = items.next_element()? {
            self.0.push(item);
        }
        Ok(self)
    }
}

/// A collection that reads as empty. Its items are read later from their nodes, one at a time.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(inline, description = ""))]
pub(crate) struct Later<T>(pub(crate) T);

impl<'a, T: Default> Deserialize<'a> for Later<T> {
    fn deserialize<D: Deserializer<'a>>(from: D) -> Result<Self, D::Error> {
        IgnoredAny::deserialize(from).map(|_| Self(T::default()))
    }
}

/// A name or a keyword, or else a value.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(inline, description = ""))]
#[serde(untagged)]
pub(crate) enum TextOr<T> {
    Text(String),
    Other(T),
}

impl<T> Default for TextOr<T> {
    fn default() -> Self {
        Self::Text(String::new())
    }
}

impl<'a, T: Deserialize<'a>> Deserialize<'a> for TextOr<T> {
    fn deserialize<D: Deserializer<'a>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_newtype_struct(TEXT_OR, Either(PhantomData))
    }
}

struct Either<T>(PhantomData<T>);

impl<'a, T: Deserialize<'a>> Visitor<'a> for Either<T> {
    type Value = TextOr<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("text or a value")
    }

    fn visit_str<E>(self, text: &str) -> Result<TextOr<T>, E> {
        Ok(TextOr::Text(text.to_owned()))
    }

    fn visit_newtype_struct<D: Deserializer<'a>>(self, from: D) -> Result<TextOr<T>, D::Error> {
        T::deserialize(from).map(TextOr::Other)
    }
}

/// One of the library's enums, whose values are written as words.
pub(crate) trait Words: Copy + Debug + PartialEq + 'static {
    /// What an error calls it.
    const NOUN: &str;
    const WORDS: &[(&str, Self)];
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Word<T>(pub(crate) T);

impl<T: Words> Serialize for Word<T> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match T::WORDS.iter().find(|(_, value)| *value == self.0) {
            Some((word, _)) => to.serialize_str(word),
            None => Err(ser::Error::custom(Error::unwritable(self.0))),
        }
    }
}

impl<'a, T: Words> Deserialize<'a> for Word<T> {
    fn deserialize<D: Deserializer<'a>>(from: D) -> Result<Self, D::Error> {
        let (word, known) = (<&str>::deserialize(from)?, T::WORDS.iter().map(|(word, _)| *word));
        match T::WORDS.iter().find(|(known, _)| *known == word) {
            Some(&(_, value)) => Ok(Self(value)),
            None => Err(de::Error::custom(unknown(T::NOUN, word, known))),
        }
    }
}

#[cfg(test)]
impl<T: Words> schemars::JsonSchema for Word<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> std::borrow::Cow<'static, str> {
        T::NOUN.into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        let words: Vec<_> = T::WORDS.iter().map(|(word, _)| word).collect();
        schemars::json_schema!({"type": "string", "enum": words})
    }
}

/// The value of a call that takes no argument. It is `true`, since `false` would do nothing.
#[derive(Clone, Copy, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(inline, description = "", extend("const" = true)))]
#[serde(try_from = "bool", into = "bool")]
pub(crate) struct Yes;

impl TryFrom<bool> for Yes {
    type Error = &'static str;

    fn try_from(value: bool) -> Result<Self, Self::Error> {
        value.then_some(Self).ok_or("must be true, or be left out")
    }
}

impl From<Yes> for bool {
    fn from(_: Yes) -> Self {
        true
    }
}

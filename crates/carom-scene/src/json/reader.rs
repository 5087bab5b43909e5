//! A serde deserializer over a [`Node`], whose errors give the place and what would work.
//!
//! It differs from `serde_json` where the format does. Any object may have a `note`, `3.0` is a
//! whole number, and `null` does not stand for a key that is left out. An enum is an object that
//! names its variant under the key that the enum is renamed to.
//!
//! `flatten`, `untagged` and `tag` cannot be read: they copy values, which loses their places.
//!
//! The steps that every key takes are never inlined, as the format has hundreds of keys to compile.

use std::fmt::{self, Display};

use serde::de::value::BorrowedStrDeserializer;
use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, Expected, Visitor};

use super::Node;
use super::node::{Children, Token};
use crate::error::{Error, Result, foreign_shape, missing, quoted, unknown};

/// The key that any object may have, for the author's own remarks.
pub(crate) const NOTE: &str = "note";

/// A newtype of this name is visited as a string if it is text, and as a newtype if it is not.
pub(crate) const TEXT_OR: &str = "TextOr";

impl<'a> Node<'a> {
    pub(crate) fn read<T: Deserialize<'a>>(self) -> Result<T> {
        self.read_beside(&[])
    }

    /// Reads an object that may also have the keys `labels`.
    #[inline(never)]
    pub(crate) fn read_beside<T: Deserialize<'a>>(self, labels: &'a [&'a str]) -> Result<T> {
        T::deserialize(Reader { labels, ..Reader::new(self) }).map_err(|fault| fault.at(self))
    }
}

/// An error that may not have its place yet, since a visitor knows none.
#[derive(Debug)]
enum Fault {
    Placed(Error),
    Wanted(String),
    Cause(String),
}

type Outcome<T> = std::result::Result<T, Fault>;

impl Fault {
    #[cold]
    fn wanted(wanted: impl Display) -> Self {
        Self::Wanted(wanted.to_string())
    }

    #[cold]
    #[inline(never)]
    fn at(self, node: Node<'_>) -> Error {
        match self {
            Self::Placed(error) => error,
            Self::Wanted(wanted) => node.expected(wanted),
            Self::Cause(cause) => node.error(cause),
        }
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::Placed(error)
    }
}

impl Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Placed(error) => error.fmt(f),
            Self::Wanted(wanted) => write!(f, "must be {wanted}"),
            Self::Cause(cause) => cause.fmt(f),
        }
    }
}

impl std::error::Error for Fault {}

impl de::Error for Fault {
    fn custom<T: Display>(cause: T) -> Self {
        Self::Cause(cause.to_string())
    }

    fn invalid_length(_: usize, wanted: &dyn Expected) -> Self {
        Self::wanted(wanted)
    }

    #[cold]
    #[inline(never)]
    fn duplicate_field(key: &'static str) -> Self {
        Self::Cause(twice(key))
    }

    #[cold]
    #[inline(never)]
    fn missing_field(key: &'static str) -> Self {
        Self::Cause(missing(key))
    }
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    node: Node<'a>,
    /// The key that named the variant, if this object is one.
    tag: Option<&'static str>,
    labels: &'a [&'a str],
}

impl<'a> Reader<'a> {
    fn new(node: Node<'a>) -> Self {
        Self { node, tag: None, labels: &[] }
    }

    #[inline(never)]
    fn plant<S: DeserializeSeed<'a>>(seed: S, node: Node<'a>) -> Outcome<S::Value> {
        seed.deserialize(Self::new(node)).map_err(|fault| fault.at(node).into())
    }

    /// Checks that every key is known and stands once.
    #[inline(never)]
    fn checked_entries(self, fields: &[&str]) -> Result<Children<'a>> {
        let known = self.tag.iter().chain(self.labels).chain(fields).copied();
        debug_assert!(known.clone().count() <= u128::BITS as usize);
        let mut seen = 0_u128;
        for (key, _) in self.node.entries()?.filter(|&(key, _)| key != NOTE) {
            let Some(index) = known.clone().position(|name| name == key) else {
                return Err(self.node.error(unknown("key", key, known.chain([NOTE]))));
            };
            if seen & 1 << index != 0 {
                return Err(self.node.error(twice(key)));
            }
            seen |= 1 << index;
        }
        Ok(self.node.children())
    }

    /// The items of a list, which must be `length` if that is given.
    #[inline(never)]
    fn items(self, length: Option<usize>) -> Outcome<Items<'a>> {
        match (self.node.items(), length) {
            (items, None) => Ok(Items(items?)),
            (Ok(items), Some(length)) if items.clone().count() == length => Ok(Items(items)),
            (_, Some(length)) => Err(Fault::wanted(format_args!("a list of {length} numbers"))),
        }
    }

    /// Some writers print every number as `3.0`.
    fn whole<T: TryFrom<i128> + Display>(self, least: T, most: T) -> Outcome<T> {
        /// Beyond this an `f64` may have lost the number's last digits.
        const EXACT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;
        let is_exact = |real: &f64| real.fract() == 0.0 && real.abs() < EXACT;
        let value = match *self.node.token() {
            Token::Whole(value) => Some(value.into()),
            _ => self.node.as_number().filter(is_exact).map(|real| real as i128),
        };
        let value = value.and_then(|value| T::try_from(value).ok());
        value.ok_or_else(|| Fault::wanted(format_args!("a whole number from {least} to {most}")))
    }
}

impl<'a> Deserializer<'a> for Reader<'a> {
    type Error = Fault;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Outcome<V::Value> {
        Err(Fault::wanted(&visitor as &dyn Expected))
    }

    serde::forward_to_deserialize_any! {
        <V: Visitor<'a>>
        i8 i16 i64 u16 char bytes byte_buf unit unit_struct tuple_struct map identifier
    }

    fn deserialize_ignored_any<V: Visitor<'a>>(self, visitor: V) -> Outcome<V::Value> {
        visitor.visit_unit()
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Outcome<V::Value> {
        visitor.visit_some(self)
    }

    fn deserialize_bool<V: Visitor<'a>>(self, visitor: V) -> Outcome<V::Value> {
        match *self.node.token() {
            Token::Bool(value) => visitor.visit_bool(value),
            _ => Err(Fault::wanted("true or false")),
        }
    }

    fn deserialize_i32<V: Visitor<'a>>(self, visitor: V) -> Outcome<V::Value> {
        visitor.visit_i32(self.whole(i32::MIN, i32::MAX)?)
    }

    fn deserialize_u8<V: Visitor<'a>>(self, visitor: V) -> Outcome<V::Value> {
        visitor.visit_u8(self.whole(0, u8::MAX)?)
    }

    fn deserialize_u32<V: Visitor<'a>>(self, visitor: V) -> Outcome<V::Value> {
        visitor.visit_u32(self.whole(0, u32::MAX)?)
    }

    fn deserialize_u64<V: Visitor<'a>>(self, visitor: V) -> Outcome<V::Value> {
        visitor.visit_u64(self.whole(0, u64::MAX)?)
    }

    fn deserialize_f32<V: Visitor<'a>>(self, visitor: V) -> Outcome<V::Value> {
        match self.node.as_number().map(|value| value as f32) {
            Some(value) if value.is_finite() => visitor.visit_f32(value),
            Some(_) => Err(Fault::wanted("within the range of an f32")),
            None => Err(Fault::wanted("a number")),
        }
    }

    fn deserialize_f64<V: Visitor<'a>>(self, visitor: V) -> Outcome<V::Value> {
        visitor.visit_f64(self.node.as_number().ok_or_else(|| Fault::wanted("a number"))?)
    }

    fn deserialize_str<V: Visitor<'a>>(self, visitor: V) -> Outcome<V::Value> {
        let text = self.node.as_text().ok_or_else(|| Fault::wanted("text in double quotes"))?;
        visitor.visit_borrowed_str(text)
    }

    fn deserialize_string<V: Visitor<'a>>(self, visitor: V) -> Outcome<V::Value> {
        self.deserialize_str(visitor)
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Outcome<V::Value> {
        match self.node.as_text() {
            Some(text) if name == TEXT_OR => visitor.visit_borrowed_str(text),
            _ => visitor.visit_newtype_struct(self),
        }
    }

    fn deserialize_seq<V: Visitor<'a>>(self, visitor: V) -> Outcome<V::Value> {
        visitor.visit_seq(self.items(None)?)
    }

    fn deserialize_tuple<V: Visitor<'a>>(self, length: usize, visitor: V) -> Outcome<V::Value> {
        visitor.visit_seq(self.items(Some(length))?)
    }

    fn deserialize_struct<V: Visitor<'a>>(
        self,
        _: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Outcome<V::Value> {
        visitor.visit_map(Entries { rest: self.checked_entries(fields)?, value: self.node })
    }

    fn deserialize_enum<V: Visitor<'a>>(
        self,
        tag: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Outcome<V::Value> {
        let name = variant_of(self.node, tag, variants)?;
        visitor.visit_enum(Variant(name, Self { tag: Some(tag), ..self }))
    }
}

fn twice(key: &str) -> String {
    format!("the key {} is given twice", quoted(key))
}

fn variant_of<'a>(object: Node<'a>, tag: &str, variants: &[&str]) -> Result<&'a str> {
    let Some(node) = object.get(tag) else {
        // A misspelt tag is better reported as such than as missing.
        let is_slip = |key: &&str| strsim::osa_distance(&key.to_lowercase(), tag) <= 1;
        let slip = object.entries()?.map(|(key, _)| key).find(is_slip);
        let cause = slip.map_or_else(|| missing(tag), |key| unknown("key", key, [tag].into_iter()));
        return Err(object.error(cause));
    };
    let name = node.read()?;
    if variants.contains(&name) {
        return Ok(name);
    }
    let foreign = foreign_shape(name).filter(|_| tag == "type");
    Err(node.error(foreign.unwrap_or_else(|| unknown(tag, name, variants.iter().copied()))))
}

struct Items<'a>(Children<'a>);

impl<'a> de::SeqAccess<'a> for Items<'a> {
    type Error = Fault;

    #[inline(never)]
    fn next_element_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Outcome<Option<S::Value>> {
        self.0.next().map(|item| Reader::plant(seed, item)).transpose()
    }

    #[inline(never)]
    fn size_hint(&self) -> Option<usize> {
        Some(self.0.clone().count())
    }
}

struct Entries<'a> {
    rest: Children<'a>,
    /// That of the latest key.
    value: Node<'a>,
}

impl<'a> Entries<'a> {
    #[inline(never)]
    fn next_key(&mut self) -> Option<&'a str> {
        let key = self.rest.next()?;
        self.value = self.rest.next()?;
        key.as_text()
    }
}

impl<'a> de::MapAccess<'a> for Entries<'a> {
    type Error = Fault;

    fn next_key_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Outcome<Option<S::Value>> {
        let key = Self::next_key(self).map(BorrowedStrDeserializer::new);
        key.map(|key| seed.deserialize(key)).transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Outcome<S::Value> {
        Reader::plant(seed, self.value)
    }
}

struct Variant<'a>(&'a str, Reader<'a>);

impl<'a> de::EnumAccess<'a> for Variant<'a> {
    type Error = Fault;
    type Variant = Reader<'a>;

    fn variant_seed<S: DeserializeSeed<'a>>(self, seed: S) -> Outcome<(S::Value, Reader<'a>)> {
        Ok((seed.deserialize(BorrowedStrDeserializer::<Fault>::new(self.0))?, self.1))
    }
}

impl<'a> de::VariantAccess<'a> for Reader<'a> {
    type Error = Fault;

    fn unit_variant(self) -> Outcome<()> {
        Ok(self.checked_entries(&[]).map(drop)?)
    }

    fn newtype_variant_seed<S: DeserializeSeed<'a>>(self, seed: S) -> Outcome<S::Value> {
        seed.deserialize(self)
    }

    fn tuple_variant<V: Visitor<'a>>(self, _: usize, visitor: V) -> Outcome<V::Value> {
        self.deserialize_any(visitor)
    }

    fn struct_variant<V: Visitor<'a>>(
        self,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Outcome<V::Value> {
        self.deserialize_struct("", fields, visitor)
    }
}

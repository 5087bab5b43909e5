//! One value of a document, and its conversion to plain types.

use std::fmt::{Display, Write};
use std::hash::{Hash, Hasher};

use serde::{Serialize, Serializer};

use super::document::Token;
use crate::error::{Error, Result, quoted, unknown};

/// A value that knows its place. Two are equal when they have the same contents.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Node<'a> {
    document: &'a [Token<'a>],
    index: usize,
}

/// A type that a JSON value can stand for.
pub(crate) trait FromJson<'a>: Sized {
    fn from_json(node: Node<'a>) -> Result<Self>;
}

impl<'a> Node<'a> {
    pub(super) fn new(document: &'a [Token<'a>], index: usize) -> Self {
        Self { document, index }
    }

    pub(crate) fn read<T: FromJson<'a>>(self) -> Result<T> {
        T::from_json(self)
    }

    pub(crate) fn as_text(self) -> Option<&'a str> {
        if let Token::Text(text) = self.token() { Some(text) } else { None }
    }

    /// The value of `key`, if this is an object that has it.
    pub(crate) fn get(self, key: &str) -> Option<Self> {
        self.entries().ok()?.find(|&(name, _)| name == key).map(|(_, value)| value)
    }

    pub(crate) fn items(self) -> Result<impl Iterator<Item = Self> + Clone> {
        match self.token() {
            Token::List(_) => Ok(self.children()),
            _ => Err(self.expected("a list")),
        }
    }

    /// The items of a list that has no more than `most`.
    pub(crate) fn at_most(self, most: usize) -> Result<impl Iterator<Item = Self> + Clone> {
        match self.items()? {
            items if items.clone().count() <= most => Ok(items),
            _ => Err(self.expected(format_args!("a list of at most {most}"))),
        }
    }

    pub(crate) fn entries(self) -> Result<impl Iterator<Item = (&'a str, Self)>> {
        let mut children = self.children();
        let next = move || match children.next()?.token() {
            Token::Text(key) => Some((&**key, children.next()?)),
            _ => None,
        };
        match self.token() {
            Token::Object(_) => Ok(std::iter::from_fn(next)),
            _ => Err(self.expected("an object")),
        }
    }

    /// What this text stands for in `choices`.
    pub(crate) fn choice<T: Copy>(self, noun: &str, choices: &[(&str, T)]) -> Result<T> {
        let word: &str = self.read()?;
        let found = choices.iter().find(|(name, _)| *name == word).map(|&(_, value)| value);
        found.ok_or_else(|| self.error(unknown(noun, word, choices.iter().map(|(name, _)| *name))))
    }

    #[cold]
    pub(crate) fn error(self, cause: impl Display) -> Error {
        Error::new(cause).at(self.path())
    }

    #[cold]
    pub(crate) fn expected(self, wanted: impl Display) -> Error {
        let found = match self.token() {
            Token::Text(text) => format!("the text {}", quoted(text)),
            Token::List(_) => format!("a list of {}", self.children().count()),
            Token::Object(_) => "an object".to_owned(),
            _ => serde_json::to_string(&self).unwrap_or_default(),
        };
        self.error(format_args!("must be {wanted}, but is {found}"))
    }

    /// Such as `bodies[3].shape`. Found from the root, so that only an error pays for it.
    pub(crate) fn path(self) -> String {
        let holds_self = |node: &Self| (node.index..node.end()).contains(&self.index);
        let (mut path, mut outer) = (String::new(), Self::new(self.document, 0));
        while let Some((i, inner)) = outer.children().enumerate().find(|(_, node)| holds_self(node))
        {
            // Writing to a string cannot fail.
            let _ = match (outer.token(), &self.document[inner.index - 1]) {
                (Token::List(_), _) => write!(path, "[{i}]"),
                (_, Token::Text(key)) if i % 2 == 1 && path.is_empty() => write!(path, "{key}"),
                (_, Token::Text(key)) if i % 2 == 1 => write!(path, ".{key}"),
                _ => Ok(()),
            };
            outer = inner;
        }
        path
    }

    fn token(self) -> &'a Token<'a> {
        &self.document[self.index]
    }

    fn end(self) -> usize {
        match self.token() {
            Token::List(inside) | Token::Object(inside) => self.index + 1 + inside,
            _ => self.index + 1,
        }
    }

    fn children(self) -> impl Iterator<Item = Self> + Clone {
        let end = self.end();
        let at = move |index| (index < end).then_some(Self::new(self.document, index));
        std::iter::successors(at(self.index + 1), move |child| at(child.end()))
    }

    fn tokens(self) -> &'a [Token<'a>] {
        &self.document[self.index..self.end()]
    }
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.tokens() == other.tokens()
    }
}

impl Eq for Node<'_> {}

impl Hash for Node<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.tokens().hash(state);
    }
}

impl Serialize for Node<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> std::result::Result<S::Ok, S::Error> {
        match self.token() {
            Token::Null => to.serialize_unit(),
            Token::Bool(value) => value.serialize(to),
            Token::Whole(value) => value.serialize(to),
            Token::Negative(value) => value.serialize(to),
            Token::Real(bits) => f64::from_bits(*bits).serialize(to),
            Token::Text(text) => text.serialize(to),
            Token::List(_) => to.collect_seq(self.children()),
            Token::Object(_) => to.collect_map(self.entries().into_iter().flatten()),
        }
    }
}

impl<'a> FromJson<'a> for Node<'a> {
    fn from_json(node: Self) -> Result<Self> {
        Ok(node)
    }
}

impl FromJson<'_> for bool {
    fn from_json(node: Node<'_>) -> Result<Self> {
        match node.token() {
            Token::Bool(value) => Ok(*value),
            _ => Err(node.expected("true or false")),
        }
    }
}

impl<'a> FromJson<'a> for &'a str {
    fn from_json(node: Node<'a>) -> Result<Self> {
        node.as_text().ok_or_else(|| node.expected("text in double quotes"))
    }
}

impl FromJson<'_> for f32 {
    fn from_json(node: Node<'_>) -> Result<Self> {
        let value = match *node.token() {
            Token::Whole(value) => value as f32,
            Token::Negative(value) => value as f32,
            Token::Real(bits) => f64::from_bits(bits) as f32,
            _ => return Err(node.expected("a number")),
        };
        if value.is_finite() { Ok(value) } else { Err(node.expected("within the range of an f32")) }
    }
}

/// Reads a whole number up to `most`. Some writers print every number as `3.0`.
fn whole(node: Node<'_>, most: u64) -> Result<u64> {
    /// Beyond this an `f64` may have lost the number's last digits.
    const EXACT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;
    let value = match *node.token() {
        Token::Whole(value) => Some(value),
        Token::Real(bits) => {
            let real = f64::from_bits(bits);
            (real.fract() == 0.0 && (0.0..EXACT).contains(&real)).then_some(real as u64)
        }
        _ => None,
    };
    let value = value.filter(|&value| value <= most);
    value.ok_or_else(|| node.expected(format_args!("a whole number from 0 to {most}")))
}

impl FromJson<'_> for u64 {
    fn from_json(node: Node<'_>) -> Result<Self> {
        whole(node, u64::MAX)
    }
}

impl FromJson<'_> for u32 {
    fn from_json(node: Node<'_>) -> Result<Self> {
        whole(node, u32::MAX.into()).map(|value| value as u32)
    }
}

impl FromJson<'_> for i32 {
    fn from_json(node: Node<'_>) -> Result<Self> {
        let value = match *node.token() {
            Token::Whole(value) => value as f64,
            Token::Negative(value) => value as f64,
            Token::Real(bits) => f64::from_bits(bits),
            _ => f64::NAN,
        };
        let wanted = || format!("a whole number from {} to {}", Self::MIN, Self::MAX);
        (f64::from(value as Self) == value)
            .then_some(value as Self)
            .ok_or_else(|| node.expected(wanted()))
    }
}

impl<'a, T: FromJson<'a> + Copy + Default, const N: usize> FromJson<'a> for [T; N] {
    fn from_json(node: Node<'a>) -> Result<Self> {
        let items = node.items().ok().filter(|items| items.clone().count() == N);
        let items = items.ok_or_else(|| node.expected(format_args!("a list of {N} numbers")))?;
        let mut values = [T::default(); N];
        for (value, item) in values.iter_mut().zip(items) {
            *value = item.read()?;
        }
        Ok(values)
    }
}

impl<'a, T: FromJson<'a>> FromJson<'a> for Vec<T> {
    fn from_json(node: Node<'a>) -> Result<Self> {
        node.items()?.map(Node::read).collect()
    }
}

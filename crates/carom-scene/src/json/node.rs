//! One value of a document, and the errors that name its place.

use std::borrow::Cow;
use std::fmt::{Display, Write};
use std::hash::{Hash, Hasher};

use serde::{Serialize, Serializer};

use crate::error::{Error, Result, quoted};

#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) enum Token<'a> {
    Null,
    Bool(bool),
    /// Kept apart from other numbers, since a set of layers needs all 64 bits.
    Whole(u64),
    Negative(i64),
    /// The bits of an `f64`.
    Real(u64),
    Text(Cow<'a, str>),
    /// Followed by this many tokens: its items.
    List(usize),
    /// Followed by this many tokens: each key, then its value.
    Object(usize),
}

/// A value that knows its place. Two are equal when they have the same contents.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Node<'a> {
    document: &'a [Token<'a>],
    index: usize,
}

impl<'a> Node<'a> {
    pub(super) fn new(document: &'a [Token<'a>], index: usize) -> Self {
        Self { document, index }
    }

    pub(crate) fn as_text(self) -> Option<&'a str> {
        if let Token::Text(text) = self.token() { Some(text) } else { None }
    }

    pub(crate) fn as_number(self) -> Option<f64> {
        match *self.token() {
            Token::Whole(value) => Some(value as f64),
            Token::Negative(value) => Some(value as f64),
            Token::Real(bits) => Some(f64::from_bits(bits)),
            _ => None,
        }
    }

    pub(crate) fn as_bool(self) -> Option<bool> {
        if let Token::Bool(value) = *self.token() { Some(value) } else { None }
    }

    pub(crate) fn is_null(self) -> bool {
        *self.token() == Token::Null
    }

    /// The value of `key`, if this is an object that has it.
    #[inline(never)]
    pub(crate) fn get(self, key: &str) -> Option<Self> {
        self.entries().ok()?.find(|&(name, _)| name == key).map(|(_, value)| value)
    }

    /// The place of `key`: its value, or else this object.
    pub(crate) fn at(self, key: &str) -> Self {
        self.get(key).unwrap_or(self)
    }

    pub(crate) fn items(self) -> Result<Children<'a>> {
        match self.token() {
            Token::List(_) => Ok(self.children()),
            _ => Err(self.expected("a list")),
        }
    }

    /// The items of a list that has no more than `most`.
    pub(crate) fn at_most(self, most: usize) -> Result<Children<'a>> {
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

    /// Places a refusal by the library at the key that it names, or else at this object.
    pub(crate) fn check<T>(self, outcome: carom::Result<T>) -> Result<T> {
        outcome.map_err(|error| self.blame(self, &error))
    }

    /// As [`Self::check`], where the library has another name for what `key` holds.
    pub(crate) fn check_at<T>(self, key: &str, outcome: carom::Result<T>) -> Result<T> {
        outcome.map_err(|error| self.blame(self.at(key), &error))
    }

    #[cold]
    fn blame(self, otherwise: Self, error: &carom::Error) -> Error {
        match error {
            carom::Error::Invalid { argument, problem, .. }
                if let Some(value) = self.get(argument) =>
            {
                value.error(problem)
            }
            _ => otherwise.error(error),
        }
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

    pub(super) fn token(self) -> &'a Token<'a> {
        &self.document[self.index]
    }

    fn end(self) -> usize {
        match self.token() {
            Token::List(inside) | Token::Object(inside) => self.index + 1 + inside,
            _ => self.index + 1,
        }
    }

    pub(super) fn children(self) -> Children<'a> {
        Children { next: Self::new(self.document, self.index + 1), end: self.end() }
    }

    fn tokens(self) -> &'a [Token<'a>] {
        &self.document[self.index..self.end()]
    }
}

/// The items of a list, or each key of an object and then its value.
#[derive(Clone)]
pub(crate) struct Children<'a> {
    next: Node<'a>,
    end: usize,
}

impl<'a> Iterator for Children<'a> {
    type Item = Node<'a>;

    fn next(&mut self) -> Option<Node<'a>> {
        let child = (self.next.index < self.end).then_some(self.next)?;
        self.next.index = child.end();
        Some(child)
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

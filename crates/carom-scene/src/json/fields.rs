//! An object whose keys have been checked.

use super::{FromJson, Node};
use crate::error::{Error, Result, quoted, unknown};

/// The key that any object may have, for the author's own remarks.
pub(crate) const NOTE: &str = "note";

/// An object in which every key is known and stands once.
#[derive(Clone, Copy)]
pub(crate) struct Fields<'a>(Node<'a>);

impl<'a> Fields<'a> {
    /// Checks that `node` is an object with keys from `groups` only.
    pub(crate) fn new(node: Node<'a>, groups: &[&[&str]]) -> Result<Self> {
        let known = groups.iter().flat_map(|group| group.iter().copied());
        debug_assert!(known.clone().count() <= u64::BITS as usize);
        let mut seen = 0_u64;
        for (key, _) in node.entries()?.filter(|&(key, _)| key != NOTE) {
            let Some(index) = known.clone().position(|name| name == key) else {
                return Err(node.error(unknown("key", key, known.chain([NOTE]))));
            };
            if seen & 1 << index != 0 {
                return Err(node.error(format_args!("the key {} is given twice", quoted(key))));
            }
            seen |= 1 << index;
        }
        Ok(Self(node))
    }

    /// Reads an object whose `tag` picks one of `variants`: a name, its own keys, and a value.
    pub(crate) fn tagged<T: Copy>(
        node: Node<'a>,
        tag: &str,
        common: &[&str],
        variants: impl Iterator<Item = (&'static str, &'static [&'static str], T)> + Clone,
    ) -> Result<(Self, T)> {
        let Some(name) = node.get(tag) else {
            // A misspelt tag is better reported as such than as missing.
            let mut keys: Vec<_> = variants.flat_map(|(_, keys, _)| keys).copied().collect();
            keys.sort_unstable();
            keys.dedup();
            return Err(Self::new(node, &[&[tag], common, &keys])?.missing(tag));
        };
        let word: &str = name.read()?;
        match variants.clone().find(|&(name, ..)| name == word) {
            Some((_, keys, value)) => Ok((Self::new(node, &[&[tag], common, keys])?, value)),
            None => Err(name.error(unknown(tag, word, variants.map(|(name, ..)| name)))),
        }
    }

    pub(crate) fn get(self, key: &str) -> Option<Node<'a>> {
        self.0.get(key)
    }

    pub(crate) fn optional<T: FromJson<'a>>(self, key: &str) -> Result<Option<T>> {
        self.get(key).map(Node::read).transpose()
    }

    pub(crate) fn required<T: FromJson<'a>>(self, key: &str) -> Result<T> {
        self.optional(key)?.ok_or_else(|| self.missing(key))
    }

    /// A required list of no more than `most` items.
    pub(crate) fn list<T: FromJson<'a>>(self, key: &str, most: usize) -> Result<Vec<T>> {
        self.required::<Node>(key)?.at_most(most)?.map(Node::read).collect()
    }

    /// Passes the value of `key` to a builder's method, so that the defaults are the library's.
    pub(crate) fn apply<B, T: FromJson<'a>>(
        self,
        key: &str,
        builder: B,
        method: impl FnOnce(B, T) -> B,
    ) -> Result<B> {
        Ok(match self.optional(key)? {
            Some(value) => method(builder, value),
            None => builder,
        })
    }

    /// As [`Self::apply`], for a method that can refuse the value.
    pub(crate) fn try_apply<B, T: FromJson<'a>>(
        self,
        key: &str,
        builder: B,
        method: impl FnOnce(B, T) -> carom::Result<B>,
    ) -> Result<B> {
        self.check(self.apply(key, Ok(builder), |builder, value| method(builder?, value))?)
    }

    /// Passes the value of `key`, if it has one, to a setter.
    pub(crate) fn set<T: FromJson<'a>>(
        self,
        key: &str,
        setter: impl FnOnce(T) -> carom::Result<()>,
    ) -> Result<()> {
        self.check_at(key, self.optional(key)?.map_or(Ok(()), setter))
    }

    /// Places a refusal by the library at the key that it names, or else at this object.
    pub(crate) fn check<T>(self, outcome: carom::Result<T>) -> Result<T> {
        self.check_or(self.0, outcome)
    }

    /// As [`Self::check`], where the library has another name for what `key` holds.
    pub(crate) fn check_at<T>(self, key: &str, outcome: carom::Result<T>) -> Result<T> {
        self.check_or(self.get(key).unwrap_or(self.0), outcome)
    }

    fn check_or<T>(self, otherwise: Node<'a>, outcome: carom::Result<T>) -> Result<T> {
        outcome.map_err(|error| match &error {
            carom::Error::Invalid { argument, problem, .. }
                if let Some(value) = self.get(argument) =>
            {
                value.error(problem)
            }
            _ => otherwise.error(error),
        })
    }

    pub(crate) fn error(self, cause: impl std::fmt::Display) -> Error {
        self.0.error(cause)
    }

    fn missing(self, key: &str) -> Error {
        self.error(format_args!("the key {} is missing", quoted(key)))
    }
}

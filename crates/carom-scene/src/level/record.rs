//! An XML element or a JSON object. Tiled's two formats share most names, so one reader serves both.
//!
//! Unknown keys are ignored, as both editors ask, and `null` is a key that is left out.

use std::fmt::Display;

use carom::glam::DVec2;
use serde_json::Value;

use super::xml::Element;
use crate::error::{Error, Result, missing, quoted, unknown};
use crate::json::{Document, Node, Strict};
use crate::limits;

#[derive(Clone, Copy)]
pub(super) enum Record<'a> {
    Xml(&'a Element),
    Json(Node<'a>),
}

pub(crate) fn is_xml(text: &str) -> bool {
    text.trim_start().starts_with('<')
}

/// Parses a text of either format, and hands its root to `read`.
pub(super) fn parse<T>(text: &str, read: impl FnOnce(Record<'_>) -> Result<T>) -> Result<T> {
    if is_xml(text) {
        return read(Record::Xml(&Element::parse(text)?));
    }
    let text = Strict::new(text);
    if text.is_blank() {
        return Err(Error::new("is empty"));
    }
    let document = Document::parse(&text, None);
    read(Record::object(document.root()?)?)
}

impl<'a> Record<'a> {
    pub fn object(node: Node<'a>) -> Result<Self> {
        node.entries().map(|_| Self::Json(node))
    }

    /// The value of a key in JSON.
    pub fn node(self, key: &str) -> Option<Node<'a>> {
        let Self::Json(node) = self else { return None };
        node.get(key).filter(|value| !value.is_null())
    }

    pub fn text(self, key: &str) -> Result<Option<&'a str>> {
        match self {
            Self::Xml(element) => Ok(element.attribute(key)),
            Self::Json(_) => self.node(key).map(Node::read).transpose(),
        }
    }

    /// A text that is empty if it is left out.
    pub fn name(self, key: &str) -> Result<&'a str> {
        Ok(self.text(key)?.unwrap_or_default())
    }

    /// The value that goes with one of some words.
    pub fn word<T: Copy>(self, key: &str, words: &[(&str, T)]) -> Result<Option<T>> {
        let Some(word) = self.text(key)?.filter(|word| !word.is_empty()) else { return Ok(None) };
        match words.iter().find(|(known, _)| known.eq_ignore_ascii_case(word.trim())) {
            Some(&(_, value)) => Ok(Some(value)),
            None => Err(self.error(unknown(key, word, words.iter().map(|(known, _)| *known)))),
        }
    }

    /// A coordinate, a size or an angle.
    pub fn number(self, key: &str) -> Result<Option<f64>> {
        self.scalar(key, "a number within ±1e9", coordinate)
    }

    pub fn whole<T: TryFrom<i64>>(self, key: &str) -> Result<Option<T>> {
        self.scalar(key, "a whole number in its range", |value| T::try_from(whole(value)?).ok())
    }

    pub fn flag(self, key: &str) -> Result<Option<bool>> {
        match self.node(key).and_then(Node::as_bool) {
            Some(flag) => Ok(Some(flag)),
            None => self.word(key, &[("1", true), ("0", false), ("true", true), ("false", false)]),
        }
    }

    /// Two numbers, each zero if it is left out.
    pub fn vector(self, [x, y]: [&str; 2]) -> Result<DVec2> {
        Ok(DVec2::new(self.number(x)?.unwrap_or(0.0), self.number(y)?.unwrap_or(0.0)))
    }

    /// Two sizes of a pixel or more.
    pub fn size(self, keys: [&str; 2]) -> Result<DVec2> {
        let side = |key| {
            let is_sound = |side: &f64| *side >= 1.0;
            self.scalar(key, "from 1 to 1e9", |side| coordinate(side).filter(is_sound))
        };
        Ok(DVec2::new(self.need(keys[0], side(keys[0]))?, self.need(keys[1], side(keys[1]))?))
    }

    pub fn need<T>(self, key: &str, value: Result<Option<T>>) -> Result<T> {
        value?.ok_or_else(|| self.error(missing(key)))
    }

    pub fn child(self, key: &str) -> Result<Option<Self>> {
        match self {
            Self::Xml(element) => Ok(element.all(key).next().map(Self::Xml)),
            Self::Json(_) => self.node(key).map(Self::object).transpose(),
        }
    }

    /// The objects in the list `key`. In XML they are the children whose tag is its singular.
    pub fn list(self, key: &str) -> Result<Vec<Self>> {
        match (self, self.node(key)) {
            (Self::Xml(element), _) => {
                Ok(element.all(key.trim_end_matches('s')).map(Self::Xml).collect())
            }
            (_, Some(list)) => list.items()?.map(Self::object).collect(),
            (_, None) => Ok(Vec::new()),
        }
    }

    #[cold]
    pub fn error(self, cause: impl Display) -> Error {
        match self {
            Self::Xml(Element { tag, line, .. }) => {
                Error::new(cause).at(format_args!("<{tag}>")).on_line(*line)
            }
            Self::Json(node) => node.error(cause),
        }
    }

    /// Places here an error that has no place, or that lies in another file.
    pub fn check<T>(self, outcome: Result<T>) -> Result<T> {
        outcome.map_err(|error| self.error(error))
    }

    pub fn scalar<T>(
        self,
        key: &str,
        wanted: &str,
        accept: impl Fn(f64) -> Option<T>,
    ) -> Result<Option<T>> {
        let from_json = |node: Node<'_>| {
            node.as_number().and_then(&accept).ok_or_else(|| node.expected(wanted))
        };
        let from_xml = |text: &str| {
            let refusal = || format!("{key} must be {wanted}, but is {}", quoted(text));
            text.trim().parse().ok().and_then(&accept).ok_or_else(|| self.error(refusal()))
        };
        match self {
            Self::Xml(element) => element.attribute(key).map(from_xml).transpose(),
            Self::Json(_) => self.node(key).map(from_json).transpose(),
        }
    }
}

pub(super) fn coordinate(value: f64) -> Option<f64> {
    (value.abs() <= f64::from(limits::COORDINATE)).then_some(value)
}

pub(super) fn whole(value: f64) -> Option<i64> {
    (value as i64 as f64 == value).then_some(value as i64)
}

/// A whole number is an integer however it is spelt, so that a game can read it as either.
pub(super) fn number(value: f64) -> Value {
    whole(value).map_or(value.into(), Value::from)
}

/// A copy of a property's value.
pub(super) fn value(node: Node<'_>) -> Value {
    fn tidy(value: &mut Value) {
        match value {
            Value::Number(real) if real.is_f64() => *value = real.as_f64().map(number).into(),
            Value::Array(items) => items.iter_mut().for_each(tidy),
            Value::Object(members) => members.values_mut().for_each(tidy),
            _ => {}
        }
    }
    let mut value = serde_json::json!(node);
    tidy(&mut value);
    value
}

//! Parses JSON into one flat list of tokens, in the order of the text.
//!
//! A value is then a slice, so reading allocates next to nothing and equal values hash alike.

use std::fmt;

use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};

use super::node::Token;
use super::{Node, Strict};
use crate::error::{Error, Result};
use crate::limits;

/// A parsed text, or as much of it as comes before its first fault.
pub(crate) struct Document<'a> {
    tokens: Vec<Token<'a>>,
    fault: Option<Error>,
    text_bytes: usize,
    listed_texts: usize,
}

impl<'a> Document<'a> {
    /// Parses `text`, which is a whole file or else the one `line` of it.
    pub(crate) fn parse(text: &'a Strict<'_>, line: Option<usize>) -> Self {
        let mut builder =
            Builder { tokens: Vec::new(), depth: 0, broken_value: None, listed_texts: 0 };
        let mut parser = serde_json::Deserializer::from_slice(text.bytes());
        let outcome = builder.deserialize(&mut parser).and_then(|()| parser.end());
        let fault = outcome.err().map(|error| {
            // A fault of nesting or size has a path too long to help.
            let broken = builder.broken_value.filter(|_| !error.is_data());
            let path = broken.map(|index| Node::new(&builder.tokens, index).path());
            explain(&error, text.original(), line, &path.unwrap_or_default())
        });
        let Builder { tokens, listed_texts, .. } = builder;
        Self { tokens, fault, text_bytes: text.bytes().len(), listed_texts }
    }

    /// The memory that it takes, with its text as written and as made strict.
    pub(crate) fn bytes(&self) -> usize {
        /// A list of strings is the one thing that takes more once it is read than as tokens.
        const STRING: usize = 56;
        size_of_val(&self.tokens[..]) + 2 * self.text_bytes + STRING * self.listed_texts
    }

    /// The whole value.
    pub(crate) fn root(&self) -> Result<Node<'_>> {
        self.fault.clone().map_or(Ok(self.salvage()), Err)
    }

    /// The value as far as it could be parsed.
    pub(crate) fn salvage(&self) -> Node<'_> {
        Node::new(&self.tokens, 0)
    }
}

/// Rewords a parser's error: columns count characters, and common slips are named.
fn explain(error: &serde_json::Error, text: &str, only_line: Option<usize>, path: &str) -> Error {
    let lines_before = error.line().saturating_sub(1);
    let line = text.split('\n').nth(lines_before).unwrap_or_default();
    let (before, rest) = line.split_at(line.floor_char_boundary(error.column().saturating_sub(1)));
    let message = error.to_string();
    let message = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    let starts = |words: &[&str]| words.iter().any(|word| rest.starts_with(word));
    let cause = match message {
        _ if error.is_data() => message,
        _ if error.is_eof() && only_line.is_some() => "each line must hold one whole JSON value",
        _ if error.is_eof() => "the text ends before the value does",
        _ if starts(&["NaN", "Infinity", "inf"]) => "numbers must be finite",
        _ if starts(&["True", "False", "None"]) => "JSON spells these true, false and null",
        _ if starts(&["'", "“", "”", "„", "‘", "’"]) => {
            "text goes in straight double quotes"
        }
        _ if starts(&["/*"]) => "this comment is never closed",
        _ if starts(&["\0"]) => "a zero byte; save the file as UTF-8",
        _ if starts(&["\u{a0}", "\u{feff}"]) => "an invisible character that is not a plain space",
        "invalid escape" => "invalid escape; write a backslash as \\\\, or use / in a path",
        _ if starts(&["```"]) => "a Markdown fence is not JSON; remove it",
        "expected value" => "expected a JSON value",
        "key must be a string" => "expected a key in double quotes",
        _ => message,
    };
    let (line, column) = (only_line.unwrap_or(1) + lines_before, before.chars().count() + 1);
    Error::new(cause).at(path).at(format_args!("line {line}, column {column}"))
}

struct Builder<'a> {
    tokens: Vec<Token<'a>>,
    depth: usize,
    /// The index of the innermost value that could not be finished.
    broken_value: Option<usize>,
    listed_texts: usize,
}

type Parsed<E> = std::result::Result<(), E>;

impl<'a> Builder<'a> {
    fn push<E: de::Error>(&mut self, token: Token<'a>) -> Parsed<E> {
        if self.tokens.len() >= limits::VALUES {
            return Err(E::custom(format_args!("more than {} keys and values", limits::VALUES)));
        }
        self.tokens.push(token);
        Ok(())
    }

    /// Adds a list or an object, with what `read_next` adds until it returns `None`.
    fn nest<E: de::Error>(
        &mut self,
        header: fn(usize) -> Token<'a>,
        mut read_next: impl FnMut(&mut Self) -> std::result::Result<Option<()>, E>,
    ) -> Parsed<E> {
        if self.depth == limits::DEPTH {
            return Err(E::custom(format_args!("nested more than {} deep", limits::DEPTH)));
        }
        let start = self.tokens.len();
        self.push(Token::Null)?;
        self.depth += 1;
        let outcome = std::iter::from_fn(|| read_next(self).transpose()).collect();
        self.depth -= 1;
        self.tokens[start] = header(self.tokens.len() - start - 1);
        outcome
    }
}

impl<'a> DeserializeSeed<'a> for &mut Builder<'a> {
    type Value = ();

    fn deserialize<D: de::Deserializer<'a>>(self, parser: D) -> Parsed<D::Error> {
        let start = self.tokens.len();
        parser.deserialize_any(&mut *self).inspect_err(|_| {
            self.broken_value.get_or_insert(start);
            if self.tokens.len() == start {
                self.tokens.push(Token::Null);
            }
        })
    }
}

impl<'a> Visitor<'a> for &mut Builder<'a> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a JSON value")
    }

    fn visit_unit<E: de::Error>(self) -> Parsed<E> {
        self.push(Token::Null)
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Parsed<E> {
        self.push(Token::Bool(value))
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Parsed<E> {
        self.push(Token::Whole(value))
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Parsed<E> {
        self.push(Token::Negative(value))
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Parsed<E> {
        self.push(Token::Real(value.to_bits()))
    }

    fn visit_borrowed_str<E: de::Error>(self, value: &'a str) -> Parsed<E> {
        self.push(Token::Text(value.into()))
    }

    fn visit_str<E: de::Error>(self, value: &str) -> Parsed<E> {
        self.push(Token::Text(value.to_owned().into()))
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut items: A) -> Parsed<A::Error> {
        self.nest(Token::List, |builder| {
            let start = builder.tokens.len();
            let item = items.next_element_seed(&mut *builder)?;
            let is_text = matches!(builder.tokens.get(start), Some(Token::Text(_)));
            builder.listed_texts += usize::from(is_text);
            Ok(item)
        })
    }

    fn visit_map<A: MapAccess<'a>>(self, mut entries: A) -> Parsed<A::Error> {
        self.nest(Token::Object, |builder| match entries.next_key_seed(&mut *builder)? {
            Some(()) => entries.next_value_seed(builder).map(Some),
            None => Ok(None),
        })
    }
}

//! JSON with comments and trailing commas, read so that every value can say where it stands.

mod document;
mod fields;
mod node;
mod object;
#[cfg(test)]
mod tests;

pub(crate) use carom_text::Strict;
pub(crate) use document::Document;
pub(crate) use fields::{Fields, NOTE};
pub(crate) use node::{FromJson, Node};
pub(crate) use object::{Object, to_json};

//! JSON with comments and trailing commas, read so that every value can say where it stands.

mod document;
mod fields;
mod node;
#[cfg(test)]
mod tests;

pub(crate) use carom_text::Strict;
pub(crate) use document::Document;
pub(crate) use fields::Fields;
pub(crate) use node::{FromJson, Node};

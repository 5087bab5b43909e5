//! JSON with comments and trailing commas, read so that every value can say where it stands.

mod document;
mod layout;
mod node;
mod reader;
#[cfg(test)]
mod tests;

pub(crate) use carom_text::Strict;
pub(crate) use document::Document;
pub(crate) use layout::to_text;
pub(crate) use node::Node;
pub(crate) use reader::{NOTE, TEXT_OR};

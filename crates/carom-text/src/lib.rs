//! Reads text as people save it. This is shared by carom's file readers, and is not for other use.

mod encoding;
mod relaxed;

pub use encoding::{Lines, decode, decode_within, read_file};
pub use relaxed::Strict;

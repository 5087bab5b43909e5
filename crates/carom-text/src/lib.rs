//! Reads text as people save it, shows it safely, and replaces files safely. This is shared by
//! carom's crates, and is not for other use.

mod draft;
mod encoding;
mod inputs;
mod printable;
mod relaxed;

pub use draft::{Draft, place_of};
pub use encoding::{Lines, decode, decode_within, read_file};
pub use inputs::Inputs;
pub use printable::Printable;
pub use relaxed::Strict;

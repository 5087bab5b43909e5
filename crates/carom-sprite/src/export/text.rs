//! What the exporters have in common.

use std::fmt::Display;
use std::io;

use crate::colliders::{Colliders, Winding, YAxis};

/// The first line of a source file.
pub(super) fn banner(colliders: &Colliders) -> String {
    let y = if colliders.y_axis == YAxis::Up { "up" } else { "down" };
    let sign = if colliders.winding == Winding::Clockwise { "negative" } else { "positive" };
    let scale = colliders.scale;
    format!("Written by carom sprite. A pixel is {scale}, y is {y}, and areas are {sign}.")
}

pub(super) fn joined(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

pub(super) fn refusal(reason: &str) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidInput, reason)
}

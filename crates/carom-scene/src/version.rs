//! The version of the scene format.

use crate::error::Result;
use crate::json::Node;

/// The newest version of the scene format that can be read.
pub(crate) const VERSION: u64 = 1;

pub(crate) fn check_version(version: Node<'_>) -> Result<()> {
    match version.read::<u64>() {
        Ok(1..=VERSION) => Ok(()),
        Ok(newer @ 2..) => Err(version.error(format_args!(
            "this scene is version {newer}, but this carom reads up to {VERSION}; update carom"
        ))),
        _ => Err(version.expected(VERSION)),
    }
}

//! A hash of values as they print. A float prints in full, so no bit of a number is left out.

use std::fmt::{self, Debug, Display};

use crate::host;

/// 64-bit FNV-1a, and a count of the values in it.
pub struct Digest {
    hash: u64,
    count: u32,
    prints_values: bool,
}

impl Digest {
    pub fn new(prints_values: bool) -> Self {
        Self { hash: 0xcbf2_9ce4_8422_2325, count: 0, prints_values }
    }

    pub fn add(&mut self, value: impl Debug) {
        let text = format!("{value:?}\n");
        if self.prints_values {
            host::print(&text);
        }
        let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        self.hash = text.bytes().fold(self.hash, mix);
        self.count += 1;
    }
}

impl Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x} {:>5}", self.hash, self.count)
    }
}

//! A hash that is the same on every machine.

/// Adds a word to a hash, with the finaliser of SplitMix64.
pub(crate) fn mix(hash: u64, word: u64) -> u64 {
    let hash = (hash ^ word).wrapping_add(0x9e37_79b9_7f4a_7c15);
    let hash = (hash ^ hash >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let hash = (hash ^ hash >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    hash ^ hash >> 31
}

/// Adds numbers to a hash. Adding zero makes the two zeros one.
pub(crate) fn mix_numbers(hash: u64, numbers: impl IntoIterator<Item = f32>) -> u64 {
    numbers.into_iter().fold(hash, |hash, number| mix(hash, (number + 0.0).to_bits().into()))
}

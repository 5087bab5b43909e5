//! Any bytes as a query file. Every number in an answer must be finite.

#![no_main]

use carom_scene::{Answer, Queries};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/seeds/mesh/queries");
    for reply in Queries::new(bytes, path).into_iter().flatten().flatten() {
        if !matches!(reply.answer, Answer::Refused { .. }) {
            let answer = format!("{:?}", reply.answer);
            assert!(!answer.contains("NaN") && !answer.contains("inf"), "{answer}");
        }
    }
});

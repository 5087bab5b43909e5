//! Any bytes as a snapshot or a replay, with their checksum made to match.

#![no_main]

/// A replay may ask for any number.
const MOST_STEPS: usize = 16;

macro_rules! play {
    ($engine:ident, $bytes:expr) => {{
        use carom::$engine::{Replay, World};
        let mut world = World::from_bytes($bytes).ok();
        if let Ok((mut replay, mut played)) = Replay::from_bytes($bytes) {
            (0..MOST_STEPS).all(|_| replay.play(&mut played).then(|| _ = played.step()).is_some());
            world = Some(played);
        }
        if let Some(mut world) = world {
            (0..2).for_each(|_| _ = world.step());
            assert!(world.bodies().all(|own| own.absolute_position().is_finite()));
        }
    }};
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((body, _)) = bytes.split_last_chunk::<8>() else { return };
    let signed = [body, &xxhash_rust::xxh3::xxh3_64(body).to_le_bytes()].concat();
    play!(d2, &signed);
    play!(d3, &signed);
});

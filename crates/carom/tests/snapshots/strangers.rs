//! Bytes that are cut, damaged or made up.

use carom::Snapshot;

use super::engine::*;
use super::game::{self, cube, meddle, outlook, xy};
use crate::{of_another_release, signed};

/// A replay whose snapshot has sleepers, a stall, blows, and edits that no step has seen.
fn recorded(seed: u64) -> Vec<u8> {
    let mut world = game::world(seed, 5).unwrap();
    for step in 0..50 {
        world.step();
        meddle(&mut world, seed << 16 | step);
    }
    world.start_recording();
    (0..12).for_each(|call| meddle(&mut world, call));
    world.advance(0.02).unwrap();
    world.recording().unwrap()
}

#[test]
fn any_cut_or_flipped_bit_is_refused_and_changes_nothing() {
    let mut world = game::world(0, 2).unwrap();
    let bytes = world.to_bytes();
    world.step();
    let before = world.to_bytes();
    for place in (0..bytes.len()).filter(|place| place % 7 == 0 || *place < 64) {
        let mut flipped = bytes.clone();
        flipped[place] ^= 1 << (place % 8);
        assert!(world.restore(&flipped).is_err() && world.restore(&bytes[..place]).is_err());
    }
    assert!(world.to_bytes() == before);
}

#[test]
fn a_newer_version_and_the_other_dimension_are_named() {
    let mut newer = World::new().to_bytes();
    newer[8] = 2;
    assert!(Snapshot::parse(&signed(newer)).unwrap_err().to_string().contains("is version 2"));
    let other = [carom::d3::World::new().to_bytes(), carom::d2::World::new().to_bytes()];
    assert!(World::from_bytes(&other[super::DIM - 2]).unwrap_err().to_string().contains("D world"));
}

#[test]
fn a_few_bytes_cannot_ask_for_a_vast_shape() {
    let row = |shape: &Shape| {
        Shape::compound((0..40).map(|x| (shape.clone(), xy(x as f32, 0.0).into()))).unwrap()
    };
    let mut world = World::new();
    world.add(Body::fixed(row(&row(&row(&cube(0.1)))))).unwrap();
    let (bytes, tight) = (world.to_bytes(), ShapeLibrary::default().memory_limit(1 << 20));
    let taken = allocation_counter::measure(|| {
        assert!(
            World::from_bytes_with(&bytes, &tight)
                .unwrap_err()
                .to_string()
                .contains("memory_limit")
        );
    });
    assert!(taken.bytes_max < 2 << 20 && World::from_bytes(&bytes).is_ok(), "{taken:?}");
}

fn mutate(bytes: &mut [u8], random: &mut fastrand::Rng) {
    const NUMBERS: [f32; 9] =
        [0.0, -1.0, 1e-30, 1e9, -1e9, 3e38, -3e38, f32::INFINITY, -f32::INFINITY];
    let place = random.usize(20..bytes.len() - 12);
    match random.u8(..6) {
        0 => bytes[place] ^= 1 << random.u8(..8),
        1 => bytes[place] = random.u8(..),
        2 => bytes[place] = random.u8(..4),
        3 => bytes[place] = bytes[place].wrapping_add([1, 255][random.usize(..2)]),
        _ => bytes[place..place + 4].copy_from_slice(&NUMBERS[random.usize(..9)].to_le_bytes()),
    }
}

/// `CAROM_MUTATIONS` sets how many to try, for a longer search.
#[test]
fn bytes_with_a_true_checksum_are_refused_or_make_a_world_that_works() {
    let count = std::env::var("CAROM_MUTATIONS").map_or(600, |count| count.parse().unwrap());
    let (originals, mut opened, mut failed) = ([0, 1, 2].map(recorded), 0, Vec::new());
    for seed in 0..count {
        let random = &mut fastrand::Rng::with_seed(seed);
        let mut bytes = originals[random.usize(..3)].clone();
        (0..=random.u8(..2)).for_each(|_| mutate(&mut bytes, random));
        let bytes = if seed % 8 == 0 { of_another_release(bytes) } else { signed(bytes) };
        match std::panic::catch_unwind(|| try_out(&bytes, seed)) {
            Ok(works) => opened += u64::from(works),
            Err(_) => failed.push(seed),
        }
    }
    assert!(failed.is_empty(), "these seeds panic: {failed:?}");
    assert!((count / 10..count * 9 / 10).contains(&opened), "{opened} of {count} opened");
}

fn try_out(bytes: &[u8], seed: u64) -> bool {
    let Ok((mut replay, mut world)) = Replay::from_bytes(bytes) else { return false };
    world.bodies().for_each(|own| _ = own.contacts().count());
    while replay.play(&mut world) {
        world.step();
    }
    let everyone: Vec<_> = world.bodies().map(|own| own.id()).collect();
    everyone.into_iter().for_each(|id| world.body_mut(id).unwrap().wake());
    meddle(&mut world, seed);
    (0..2).for_each(|_| _ = world.step());
    assert!(world.bodies().all(|own| own.absolute_position().is_finite()));
    !seed.is_multiple_of(16) || !outlook(&world).is_empty()
}

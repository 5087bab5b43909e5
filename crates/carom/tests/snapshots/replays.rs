//! A replay goes through the states of the game that recorded it.

use super::engine::*;
use super::game::{self, meddle};

#[test]
fn every_call_plays_back_at_an_uneven_frame_rate() {
    for seed in 0..3 {
        let (mut game, random) =
            (game::world(seed, 10).unwrap(), &mut fastrand::Rng::with_seed(seed));
        (0..10).for_each(|_| _ = game.step());
        game.start_recording();
        let (mut hashes, mut saved) = (Vec::new(), game.to_bytes());
        for frame in 0..160 {
            (0..3).for_each(|_| meddle(&mut game, random.u64(..)));
            let seconds = 0.04 * random.f32();
            let before_step = |world: &mut World| {
                meddle(world, random.u64(..));
                hashes.push((world.step_count(), world.step_events().len(), world.body_count()));
                Ok(())
            };
            game.advance_with(seconds, before_step).unwrap();
            match frame % 50 {
                40 => saved = game.to_bytes(),
                45 => game.restore(&saved).unwrap(),
                _ => {}
            }
        }
        let (mut replay, mut world) = Replay::from_bytes(&game.stop_recording().unwrap()).unwrap();
        assert_eq!((replay.steps(), game.recording()), (hashes.len() as u64, None));
        for expected in hashes {
            assert!(replay.play(&mut world));
            assert_eq!(
                (world.step_count(), world.step_events().len(), world.body_count()),
                expected
            );
            world.step();
        }
        assert!(!replay.play(&mut world));
        assert_eq!((world.mismatch(&game), world.state_hash()), (None, replay.final_hash()));
    }
}

#[test]
fn a_clone_that_is_rolled_back_to_records_its_own_course() {
    let mut game = game::world(9, 4).unwrap();
    game.start_recording();
    for step in 0..60 {
        let before = game.clone();
        meddle(&mut game, 1000 + step);
        game.step();
        game = before;
        meddle(&mut game, step);
        game.step();
    }
    let (mut replay, mut world) = Replay::from_bytes(&game.recording().unwrap()).unwrap();
    while replay.play(&mut world) {
        world.step();
    }
    assert_eq!((world.step_count(), world.mismatch(&game)), (60, None));
    assert!(
        Replay::from_bytes(&game.to_bytes()).unwrap_err().to_string().contains("no recorded calls")
    );
}

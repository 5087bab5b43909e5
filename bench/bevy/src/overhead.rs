//! A whole frame of Bevy with the plugin, beside the bare step of a clone of its world.

use bevy::prelude::*;
use bevy_carom::{d2, d3};

use crate::scenes::{Scene, boxes};
use crate::{ROUNDS, STEP, carom, milliseconds};

/// The mean step, and the mean frame. The two take turns, so that they meet the same machine.
macro_rules! round {
    ($dimension:ident, $build:path) => {
        |scene: &Scene| {
            let (mut app, [untimed, timed]) = ($build(scene), scene.frames);
            (0..untimed).for_each(|_| app.update());
            let mut bare = app.world().resource::<$dimension::Physics>().world().clone();
            assert_eq!(bare.timestep(), STEP.as_secs_f32());
            let mut sums = [0.0; 2];
            for _ in 0..timed / TURN {
                sums[0] += milliseconds(|| (0..TURN).for_each(|_| _ = bare.step()));
                sums[1] += milliseconds(|| (0..TURN).for_each(|_| app.update()));
            }
            assert_eq!(
                bare.state_hash(),
                app.world().resource::<$dimension::Physics>().state_hash()
            );
            sums.map(|sum| sum / timed as f64)
        }
    };
}

/// The steps in one turn, which are enough for each side to have the cache to itself.
const TURN: usize = 20;

/// The mean frame with no physics, in which Bevy only propagates as many transforms.
fn bevy_alone(scene: &Scene) -> f64 {
    let places = scene.dynamic.iter().map(|own| Transform::from_translation(own.1));
    let mut app = crate::app(|app| _ = app.world_mut().spawn_batch(places));
    let mut transforms = app.world_mut().query::<&mut Transform>();
    let frame = |_| {
        transforms
            .iter_mut(app.world_mut())
            .filter(|_| !scene.sleeps)
            .for_each(|mut own| own.set_changed());
        milliseconds(|| app.update())
    };
    (0..scene.frames[1]).map(frame).sum::<f64>() / scene.frames[1] as f64
}

pub fn run(filter: &str) {
    let space: fn(&Scene) -> [f64; 2] = round!(d3, carom::in_space);
    let plane: fn(&Scene) -> [f64; 2] = round!(d2, carom::in_the_plane);
    println!("| Scene | Bare step | Bevy alone | Frame | The plugin adds |");
    for (scene, round) in [
        (boxes("3D stacks", false, 4, 0.2, [1, 120]), space),
        (boxes("2D stacks", true, 10, 0.2, [1, 120]), plane),
        (boxes("3D flight", false, 25, 50.0, [1, 120]), space),
        (boxes("2D flight", true, 25, 50.0, [1, 120]), plane),
        (Scene { sleeps: true, ..boxes("3D asleep", false, 1, 0.0, [60, 1000]) }, space),
    ] {
        if scene.name.contains(filter) {
            let rounds = [(); ROUNDS]
                .map(|()| (round(&scene), bevy_alone(&scene)))
                .map(|([a, b], c)| [a, b, c]);
            let [step, frame, alone] =
                [0, 1, 2].map(|at| rounds.iter().map(|own| own[at]).fold(f64::MAX, f64::min));
            let added = frame - alone - step;
            println!(
                "| {} | {step:.3} ms | {alone:.3} ms | {frame:.3} ms | {added:.3} ms, {:.1}% |",
                scene.name,
                100.0 * added / step
            );
        }
    }
}

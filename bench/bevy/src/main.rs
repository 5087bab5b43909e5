//! What the Bevy plugin adds to carom's step, and a race against avian and bevy_rapier.
//! `docs/bevy.md` has the method.

#[cfg(feature = "peers")]
mod avian;
mod carom;
mod overhead;
mod race;
#[cfg(feature = "peers")]
mod rapier;
mod scenes;

use std::time::Duration;

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use cpu_time::ProcessTime;

const ROUNDS: usize = 3;
const STEP: Duration = Duration::from_nanos(1_000_000_000 / 60);

/// An app that takes one step in each frame, and draws half a step behind.
fn app(configure: impl FnOnce(&mut App)) -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin))
        .insert_resource(Time::<Fixed>::from_duration(STEP))
        .insert_resource(TimeUpdateStrategy::ManualDuration(STEP));
    app.world_mut().resource_mut::<Time<Fixed>>().accumulate_overstep(STEP / 2);
    configure(&mut app);
    app.finish();
    app.cleanup();
    // The first frame takes no time.
    app.update();
    app
}

fn milliseconds(work: impl FnOnce()) -> f64 {
    let start = ProcessTime::now();
    work();
    1e3 * start.elapsed().as_secs_f64()
}

fn main() {
    let filter = std::env::args().nth(1).unwrap_or_default();
    overhead::run(&filter);
    race::run(&filter);
}

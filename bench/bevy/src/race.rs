//! Whole frames of the same scene in each engine.

use bevy::prelude::*;

use crate::scenes::{self, Scene};
use crate::{ROUNDS, milliseconds};

type Build = fn(&Scene) -> App;

const ENGINES: &[(&str, Build)] = &[
    ("carom", crate::carom::in_space),
    #[cfg(feature = "peers")]
    ("avian", crate::avian::build),
    #[cfg(feature = "peers")]
    ("bevy_rapier", crate::rapier::build),
];

/// The mean frame, the worst one, and the heights at which the bodies end.
fn round(scene: &Scene, build: Build) -> (f64, f64, Vec<f32>) {
    let mut app = build(scene);
    // Each engine takes in its bodies at a time of its own, up to the first step.
    app.update();
    let times = Vec::from_iter((0..scene.frames[1]).map(|_| milliseconds(|| app.update())));
    let world = app.world_mut();
    let mut placed = world.query::<&Transform>();
    let heights = placed
        .iter(world)
        .filter(|own| own.translation != scene.fixed[0].1)
        .map(|own| own.translation.y);
    (
        times.iter().sum::<f64>() / times.len() as f64,
        times.into_iter().fold(0.0, f64::max),
        heights.collect(),
    )
}

pub fn run(filter: &str) {
    println!("| Scene | Engine | Frame | Worst frame | Ratio | Mean height | Below the floor |");
    for scene in [scenes::pyramid(), scenes::hulls()].iter().filter(|own| own.name.contains(filter))
    {
        let rounds =
            [(); ROUNDS].map(|()| Vec::from_iter(ENGINES.iter().map(|own| round(scene, own.1))));
        let best = |engine: usize| {
            rounds.iter().map(|own| &own[engine]).min_by(|a, b| a.0.total_cmp(&b.0))
        };
        for (index, (name, _)) in ENGINES.iter().enumerate() {
            let (Some((mean, worst, heights)), Some(ours)) = (best(index), best(0)) else {
                continue;
            };
            let (ratio, height) =
                (mean / ours.0, heights.iter().sum::<f32>() / heights.len() as f32);
            let lost = heights.iter().filter(|&&own| own < 0.0).count();
            println!(
                "| {} | {name} | {mean:.2} ms | {worst:.1} ms | {ratio:.2} | {height:.3} m | {lost} |",
                scene.name
            );
        }
    }
}

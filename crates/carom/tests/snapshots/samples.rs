//! Files that a release wrote keep opening. They are never written again: a new version of the
//! format adds samples of its own, with `CAROM_WRITE_SAMPLES=1`.

use carom::Snapshot;

use super::DIM;
use super::engine::*;
use super::game::{self, meddle};
use crate::of_another_release;

fn path(extension: &str) -> String {
    format!("{}/tests/snapshots/version-1-{DIM}d.{extension}", env!("CARGO_MANIFEST_DIR"))
}

/// What the stored part promises, in a form that no release's arithmetic changes.
fn census(world: &World) -> String {
    let round = |own: Vector| (own * 100.0).round().to_array().map(|own| own as i32);
    let body = |own: BodyRef<'_>| {
        let (id, kind, at, velocity) =
            (own.id().to_bits(), own.kind(), round(own.position()), round(own.velocity()));
        let colliders: Vec<_> =
            own.colliders().map(|own| (own.id().to_bits(), own.user_data())).collect();
        let bounds = round(own.bounds().half_extents().clamp(Vector::ZERO, Vector::splat(99.0)));
        format!(
            "{id:x} {kind:?} {at:?} {velocity:?} {bounds:?} {} {colliders:x?}\n",
            own.is_asleep()
        )
    };
    let joint = |own: JointRef<'_>| {
        format!("{:x} {:?} {:.2}\n", own.id().to_bits(), own.kind(), own.coordinate().abs())
    };
    let lines = world.bodies().map(body).chain(world.joints().map(joint));
    format!("{} steps, {:.4} s\n{}", world.step_count(), world.time(), lines.collect::<String>())
}

fn write_samples() {
    let mut world = game::world(11, 30).unwrap();
    for step in 0..70 {
        meddle(&mut world, step);
        world.step();
    }
    std::fs::write(path("txt"), census(&world)).unwrap();
    world.start_recording();
    for step in 0..40 {
        (0..8).for_each(|call| meddle(&mut world, 100 + 8 * step + call));
        world.step();
    }
    std::fs::write(path("replay"), world.recording().unwrap()).unwrap();
}

#[test]
fn the_sample_of_version_1_opens_whole() {
    if std::env::var_os("CAROM_WRITE_SAMPLES").is_some() {
        write_samples();
    }
    let (bytes, expected) =
        (std::fs::read(path("replay")).unwrap(), std::fs::read_to_string(path("txt")).unwrap());
    let is_exact = Snapshot::parse(&bytes).unwrap().is_exact();
    for bytes in [of_another_release(bytes.clone()), bytes] {
        let opened = Replay::from_bytes(&bytes);
        let advice = if is_exact { "if the caches have changed, raise CACHE_VERSION" } else { "" };
        let (mut replay, mut world) = opened.expect(advice);
        assert_eq!((census(&world), replay.steps()), (expected.replace('\r', ""), 40));
        while replay.play(&mut world) {
            world.step();
        }
        assert_eq!(world.step_count(), 110);
    }
}

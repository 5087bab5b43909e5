//! Joints as they are drawn and dragged, and the demos that are made of them.

use carom::glam::{Vec2, Vec3};

use crate::overlay::{Overlay, Overlays};
use crate::show::Controls;
use crate::tests::{MIDDLE, area, demo, dragging, figure, file, play, state};

/// A bead of a gram at the origin, on a rod to a weight of 50 kg, at 50 pixels to the unit.
const BEAD_AND_WEIGHT: &str = r#"{
    "gravity": [0, -10],
    "bodies": [
        {"name": "bead", "shape": {"type": "ball", "radius": 0.2}, "position": [0, 0], "mass": 0.001},
        {"name": "weight", "shape": {"type": "ball", "radius": 0.2}, "position": [0, -2], "mass": 50}
    ],
    "joints": [{"type": "distance", "a": "bead", "b": "weight", "anchor_a": [0, 0], "anchor_b": [0, -2]}],
    "cameras": [{"position": [0, 0], "zoom": 50, "viewport": [0, 0, 640, 360]}]
}"#;

#[test]
fn joints_are_drawn_unless_they_are_hidden() {
    let mut show = file("scene.json", BEAD_AND_WEIGHT);
    let overlays = [show.about().overlays, Overlays::PLAIN.with(Overlay::Joints, false)];
    let [shown, hidden] = overlays.map(|own| show.sketch(area(), own).unwrap().items.len());
    // The rod, and a dot at each end.
    assert_eq!(shown, hidden + 3);
}

#[test]
fn the_hand_lifts_all_that_hangs_on_a_body_and_can_be_rewound() {
    let mut show = file("scene.json", BEAD_AND_WEIGHT);
    show.record();
    play(&mut *show, dragging(MIDDLE, MIDDLE - 100.0 * Vec2::Y), 90);
    let ([held, _], hash) = (state(&mut *show, "weight"), show.simulation().state_hash());
    assert!(held.abs_diff_eq(Vec3::ZERO, 0.01), "{held}");
    play(&mut *show, Controls::default(), 30);
    assert!((state(&mut *show, "weight")[1].y + 5.0).abs() < 0.05);
    show.seek(90).unwrap();
    assert_eq!(show.simulation().state_hash(), hash);
}

#[test]
fn the_scooter_rounds_the_loop_lands_a_flip_and_throws_its_rider_at_the_kerb() {
    let (mut show, mut highest_in_loop) = (demo("scooter"), 0.0_f32);
    while figure(&*show, "crashes") == "0" {
        show.advance(1.0).unwrap();
        let [place, _] = state(&mut *show, "scooter");
        highest_in_loop = highest_in_loop.max(place.y * f32::from((60.0..72.0).contains(&place.x)));
        assert!(show.clock().step < 900, "it is at {place}");
    }
    assert!(highest_in_loop > 7.0 && state(&mut *show, "scooter")[0].x > 146.0);
    assert_eq!(figure(&*show, "flips"), "1");
    let apart = (0..120).map(|_| {
        show.advance(1.0).unwrap();
        state(&mut *show, "torso")[0].distance(state(&mut *show, "scooter")[0])
    });
    let farthest = apart.fold(0.0, f32::max);
    assert!(farthest > 2.0, "{farthest}");
    show.advance(130.0).unwrap();
    assert!(state(&mut *show, "scooter")[0].x < 1.0);
}

#[test]
fn the_rider_stays_on_through_a_hop_and_a_stop() {
    let keys = |forward: f32| Controls { keys: forward * Vec3::Z, ..Controls::default() };
    let [mut stayed, mut show] = [false, true].map(|action| {
        let mut show = demo("scooter");
        play(&mut *show, keys(1.0), 60);
        play(&mut *show, Controls { action, ..keys(-1.0) }, 1);
        play(&mut *show, keys(-1.0), 20);
        show
    });
    // At 4 m/s it rises by 0.78 m in a third of a second.
    let rise = state(&mut *show, "scooter")[0].y - state(&mut *stayed, "scooter")[0].y;
    assert!(rise > 0.5, "{rise}");
    play(&mut *show, keys(-1.0), 400);
    play(&mut *show, keys(0.0), 60);
    assert_eq!(figure(&*show, "crashes"), "0");
}

#[test]
fn the_car_laps_its_park_by_way_of_the_loop() {
    let (mut show, mut highest, mut farthest) = (demo("car"), 0.0_f32, 0.0_f32);
    while farthest < 100.0 || state(&mut *show, "car")[0].x > 0.0 {
        show.advance(5.0).unwrap();
        let [place, _] = state(&mut *show, "car");
        (highest, farthest) = (highest.max(place.y), farthest.max(place.x));
        assert!(show.clock().step < 1800, "it is at {place}");
    }
    assert!(highest > 13.0 && state(&mut *show, "car")[0].z > 40.0, "it rose to {highest}");
}

#[test]
fn the_keys_drive_and_turn_the_car() {
    let mut show = demo("car");
    play(&mut *show, Controls { keys: Vec3::X + Vec3::Z, ..Controls::default() }, 80);
    let [place, _] = state(&mut *show, "car");
    assert!(place.x > 2.0 && place.z > 1.0, "{place}");
}

#[test]
fn the_ball_wrecks_a_tower_and_its_chain_holds() {
    let mut show = demo("wrecking-ball");
    show.advance(60.0).unwrap();
    assert_eq!(figure(&*show, "standing"), "248 of 248");
    show.advance(180.0).unwrap();
    let number = |name| figure(&*show, name).split(' ').next().unwrap().parse::<f32>().unwrap();
    assert!(number("standing") < 200.0 && number("most stretch") < 10.0);
}

#[test]
fn ragdolls_come_down_the_stairs_no_faster_than_they_can_fall() {
    let mut show = demo("ragdolls");
    for _ in 0..40 {
        show.advance(10.0).unwrap();
        for figure in 0..=show.clock().step.min(370) / 24 {
            // A throw of 5 m/s and a fall of 5.5 m give 12 m/s.
            let [_, velocity] = state(&mut *show, &format!("figure{figure} hips"));
            assert!(velocity.length() < 14.0, "figure {figure} moves at {velocity}");
        }
    }
}

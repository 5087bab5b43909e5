//! Shows driven as the window drives them, with no window.

use std::path::Path;

use carom::Viewport;
use carom::glam::{Vec2, Vec3};
use carom_scene::Numbers;

use crate::caption::{Figure, grouped};
use crate::overlay::{Overlay, Overlays};
use crate::show::{Controls, Drag, Show};
use crate::{demos, source};

/// A ball of radius 1 at the origin, 50 pixels to the unit.
const BALL_2D: &str = r#"{
    "bodies": [{"name": "ball", "shape": {"type": "ball", "radius": 1}, "position": [0, 0]}],
    "cameras": [{"name": "main", "position": [0, 0], "zoom": 50, "viewport": [0, 0, 640, 360]}]
}"#;
const MIDDLE: Vec2 = Vec2::new(320.0, 180.0);

fn area() -> Viewport {
    (2.0 * MIDDLE).into()
}

fn demo(name: &str) -> Box<dyn Show> {
    source::open(Path::new(&format!("demo:{name}"))).unwrap()
}

fn file(name: &str, text: &str) -> Box<dyn Show> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), text).unwrap();
    source::open(&folder.path().join(name)).unwrap()
}

fn play(show: &mut dyn Show, controls: Controls, steps: u32) {
    for _ in 0..steps {
        show.handle(&controls, area(), Overlays::PLAIN).unwrap();
        show.advance(1.0).unwrap();
    }
}

fn click(show: &mut dyn Show, pixel: Vec2) -> Option<String> {
    let controls = Controls { cursor: Some(pixel), click: true, ..Controls::default() };
    show.handle(&controls, area(), Overlays::PLAIN).unwrap();
    show.picked().map(|(name, _)| name)
}

/// The position and the velocity of a body.
fn state(show: &mut dyn Show, name: &str) -> [Vec3; 2] {
    let body = show.simulation().states().find(|body| body.name == name).unwrap();
    [body.position, body.velocity].map(|numbers| match numbers {
        Numbers::Two([x, y]) => Vec3::new(x, y, 0.0),
        Numbers::Three(vector) => vector.into(),
        _ => panic!("{numbers} is no vector"),
    })
}

fn figure(show: &dyn Show, name: &str) -> String {
    show.figures().into_iter().find(|(known, _): &Figure| *known == name).unwrap().1
}

#[test]
fn thousands_are_grouped() {
    assert_eq!([0, 999, 1000, 1234567].map(grouped), ["0", "999", "1,000", "1,234,567"]);
}

#[test]
fn a_click_picks_what_is_drawn_there_with_a_few_pixels_to_spare() {
    let mut show = file("scene.json", BALL_2D);
    for (across, is_picked) in [(0.0, true), (70.0, false), (53.0, true), (57.0, false)] {
        let picked = click(&mut *show, MIDDLE + across * Vec2::X);
        assert_eq!(picked.as_deref(), is_picked.then_some("ball"), "{across}");
    }
}

#[test]
fn a_click_goes_through_a_wall_that_is_cut_away() {
    let picked = click(&mut *demo("bounce"), Vec2::new(320.0, 60.0)).unwrap();
    assert_ne!(picked, "wall4");
}

#[test]
fn a_dragged_body_follows_the_cursor_and_flies_on_when_it_is_let_go() {
    let mut show = file("scene.json", BALL_2D);
    let drag = |by: Vec2| Controls {
        cursor: Some(MIDDLE + by),
        drag: Some(Drag::Main(MIDDLE)),
        ..Controls::default()
    };
    play(&mut *show, drag(Vec2::new(100.0, -50.0)), 60);
    assert!(state(&mut *show, "ball")[0].abs_diff_eq(Vec3::new(2.0, 1.0, 0.0), 1e-3));
    // Two pixels a step is 2.4 units a second.
    (1..=60)
        .for_each(|step| play(&mut *show, drag(Vec2::new(100.0 + 2.0 * step as f32, -50.0)), 1));
    play(&mut *show, Controls::default(), 30);
    assert!(state(&mut *show, "ball")[1].abs_diff_eq(2.4 * Vec3::X, 1e-2));
}

#[test]
fn rewinding_brings_back_each_state_with_the_input_that_made_it() {
    let mut show = demo("pong");
    show.record();
    let mut hashes = vec![show.simulation().state_hash()];
    for step in 0..90 {
        let keys = if step % 30 < 15 { Vec3::X } else { Vec3::NEG_Z };
        play(&mut *show, Controls { keys, ..Controls::default() }, 1);
        hashes.push(show.simulation().state_hash());
    }
    for step in [89, 40, 41, 0, 20, 67, 90, 19] {
        show.seek(step).unwrap();
        assert_eq!(show.simulation().state_hash(), hashes[step as usize], "{step}");
    }
    play(&mut *show, Controls::default(), 1);
    assert_eq!(show.clock().remembered, 0..=20);
}

#[test]
fn every_demo_runs_the_same_with_and_without_pictures_and_draws_every_overlay() {
    for (name, _) in demos() {
        let (mut watched, mut unwatched) = (demo(name), demo(name));
        for _ in 0..3 {
            unwatched.apply_rules().unwrap();
            unwatched.simulation().step();
        }
        watched.advance(2.5).unwrap();
        for &overlay in Overlay::ALL {
            let sketch = watched.sketch(area(), Overlays::PLAIN.with(overlay, true)).unwrap();
            assert_eq!(sketch.problem, None, "{name} with {overlay:?}");
        }
        for size in [[1.0, 1.0], [3.0, 900.0]] {
            watched.sketch(size.into(), watched.about().overlays).unwrap();
        }
        assert_eq!(
            watched.simulation().state_hash(),
            unwatched.simulation().state_hash(),
            "{name}"
        );
    }
}

#[test]
fn the_pong_ball_is_returned_at_hundreds_of_metres_a_second() {
    let mut show = demo("pong");
    while state(&mut *show, "ball")[1].length() < 400.0 {
        play(&mut *show, Controls::default(), 1);
        assert!(state(&mut *show, "ball")[0].z.abs() < 8.0, "at {}", figure(&*show, "ball"));
        assert!(show.clock().step < 3000);
    }
}

#[test]
fn as_many_bodies_leave_a_row_as_were_sent_into_it() {
    let mut show = demo("linear");
    show.advance(35.0).unwrap();
    for (row, sent) in [1, 3, 2, 1].into_iter().enumerate() {
        for index in 0..6 {
            let [_, velocity] = state(&mut *show, &format!("row{row} body{index}"));
            let expected = if index + sent >= 6 { 9.0 * Vec3::X } else { Vec3::ZERO };
            assert!(velocity.abs_diff_eq(expected, 0.01), "row {row}, body {index}: {velocity}");
        }
    }
}

#[test]
fn the_pyramid_stands_until_it_is_shot() {
    let mut show = demo("pyramid");
    show.advance(30.0).unwrap();
    assert_eq!(figure(&*show, "standing"), "204 of 204");
    play(&mut *show, Controls { cursor: Some(MIDDLE), action: true, ..Controls::default() }, 1);
    show.advance(40.0).unwrap();
    assert_ne!(figure(&*show, "standing"), "204 of 204");
}

#[test]
fn the_walker_of_the_cameras_demo_finishes_its_tour() {
    let mut show = demo("cameras");
    let [start, _] = state(&mut *show, "walker");
    show.advance(300.0).unwrap();
    while state(&mut *show, "walker")[0].distance(start) > 1.5 {
        show.advance(5.0).unwrap();
        assert!(show.clock().step < 2400, "it is at {}", state(&mut *show, "walker")[0]);
    }
}

#[test]
fn the_platformer_can_be_finished_unhurt_with_either_hurt_box() {
    for uses_markers in [false, true] {
        let (mut show, mut farthest) = (demo("platformer"), 0.0_f32);
        if uses_markers {
            show.flip_switch();
        }
        // The flag sends the hero back to the start.
        while farthest < 1000.0 || state(&mut *show, "hero")[0].x > 100.0 {
            show.advance(1.0).unwrap();
            farthest = farthest.max(state(&mut *show, "hero")[0].x);
            assert!(show.clock().step < 1500, "it got to {farthest}");
        }
        assert_eq!(figure(&*show, "hurt"), "0");
    }
}

#[test]
fn a_hero_who_never_jumps_takes_two_coins_and_meets_a_saw() {
    let mut show = demo("platformer");
    play(&mut *show, Controls { keys: Vec3::X, ..Controls::default() }, 110);
    assert!(figure(&*show, "coins").starts_with("2 of"));
    assert_eq!(figure(&*show, "hurt"), "1");
}

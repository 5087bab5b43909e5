//! Shows driven as the window drives them, with no window.

use std::path::Path;

use carom::Viewport;
use carom::glam::{Vec2, Vec3};
use carom_scene::{Numbers, Scene};

use crate::caption::{Figure, grouped};
use crate::overlay::{Overlay, Overlays};
use crate::show::{Controls, Drag, Show};
use crate::sketch::Item;
use crate::{demos, source};

/// A ball of radius 1 at the origin, 50 pixels to the unit.
const BALL_2D: &str = r#"{
    "bodies": [{"name": "ball", "shape": {"type": "ball", "radius": 1}, "position": [0, 0]}],
    "cameras": [{"name": "main", "position": [0, 0], "zoom": 50, "viewport": [0, 0, 640, 360]}]
}"#;
pub(crate) const MIDDLE: Vec2 = Vec2::new(320.0, 180.0);

pub(crate) fn area() -> Viewport {
    (2.0 * MIDDLE).into()
}

pub(crate) fn demo(name: &str) -> Box<dyn Show> {
    source::open(Path::new(&format!("demo:{name}"))).unwrap()
}

pub(crate) fn file(name: &str, text: &str) -> Box<dyn Show> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), text).unwrap();
    source::open(&folder.path().join(name)).unwrap()
}

pub(crate) fn play(show: &mut dyn Show, controls: Controls, steps: u32) {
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
pub(crate) fn state(show: &mut dyn Show, name: &str) -> [Vec3; 2] {
    let body = show.simulation().states().find(|body| body.name == name).unwrap();
    [body.position, body.velocity].map(|numbers| match numbers {
        Numbers::Two([x, y]) => Vec3::new(x, y, 0.0),
        Numbers::Three(vector) => vector.into(),
        _ => panic!("{numbers} is no vector"),
    })
}

pub(crate) fn figure(show: &dyn Show, name: &str) -> String {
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

pub(crate) fn dragging(start: Vec2, cursor: Vec2) -> Controls {
    Controls { cursor: Some(cursor), drag: Some(Drag::Main(start)), ..Controls::default() }
}

/// The camera of the picture that a show draws.
fn camera(show: &mut dyn Show) -> carom::d3::Camera {
    let items = show.sketch(area(), Overlays::PLAIN).unwrap().items;
    let of_solids = |item| if let Item::Solids(solids) = item { Some(solids.camera) } else { None };
    items.into_iter().find_map(of_solids).unwrap()
}

#[test]
fn a_body_that_is_switched_off_is_neither_drawn_nor_framed() {
    let scene = r#"{"bodies": [
        {"shape": {"type": "ball", "radius": 1}, "position": [0, 0, 0]},
        {"shape": {"type": "ball", "radius": 1}, "position": [50, 0, 0], "enabled": false}
    ]}"#;
    let items = file("scene.json", scene).sketch(area(), Overlays::PLAIN).unwrap().items;
    let of_solids = |item| if let Item::Solids(solids) = item { Some(solids) } else { None };
    let drawn = items.into_iter().find_map(of_solids).unwrap();
    assert_eq!(drawn.solids.len(), 1);
    assert!(drawn.stage.max.x < 49.0, "{:?}", drawn.stage);
}

#[test]
fn the_tabletop_sleeps_until_it_is_played_and_again_afterwards() {
    let mut show = demo("tabletop");
    show.advance(85.0).unwrap();
    assert_eq!(figure(&*show, "blocks standing"), "54 of 54");
    assert_eq!(figure(&*show, "awake"), "0");
    show.advance(1200.0).unwrap();
    assert_ne!(figure(&*show, "blocks standing"), "54 of 54");
    assert_eq!(figure(&*show, "awake"), "0");
}

#[test]
fn a_die_is_picked_from_beside_it_and_its_state_is_told_finely() {
    let mut show = demo("tabletop");
    let [place, _] = state(&mut *show, "die0");
    let pixel = camera(&mut *show).world_to_screen(place).unwrap();
    // It is under five pixels from its middle to its edge.
    for way in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
        assert_eq!(click(&mut *show, pixel + 7.0 * way).as_deref(), Some("die0"), "{way}");
    }
    let (_, figures) = show.picked().unwrap();
    assert!(figures.contains(&("position", "-0.0600  0.0080  0.2000".to_owned())), "{figures:?}");
}

#[test]
fn a_body_behind_a_wall_is_not_picked() {
    let scene = r#"{
        "bodies": [
            {"name": "wall", "kind": "static", "shape": {"type": "ball", "radius": 0.1}, "position": [0, 0, 0]},
            {"name": "bead", "shape": {"type": "ball", "radius": 0.01}, "position": [0, 0, -0.12]}
        ],
        "cameras": [{"position": [0, 0, 1], "target": [0, 0, 0], "viewport": [0, 0, 640, 360]}]
    }"#;
    for across in [0.0, 5.0] {
        let picked = click(&mut *file("scene.json", scene), MIDDLE + across * Vec2::X);
        assert_eq!(picked.as_deref(), Some("wall"));
    }
}

#[test]
fn a_chip_hangs_where_the_cursor_holds_it_and_is_thrown_at_the_cursors_speed() {
    let mut show = demo("tabletop");
    let ([place, _], camera) = (state(&mut *show, "chip1.14"), camera(&mut *show));
    let top = place + 0.00165 * Vec3::Y;
    let start = camera.world_to_screen(top).unwrap();
    let holding = |by: Vec3| dragging(start, camera.world_to_screen(top + by).unwrap());
    let (right, lift) = (camera.pose().rotation * Vec3::X, camera.pose().rotation * Vec3::Y / 20.0);
    play(&mut *show, holding(lift), 60);
    let [held, _] = state(&mut *show, "chip1.14");
    assert!(held.abs_diff_eq(place + lift, 3e-4), "{held} for {}", place + lift);
    (1..=30).for_each(|step| play(&mut *show, holding(lift + right * step as f32 / 120.0), 1));
    play(&mut *show, Controls::default(), 1);
    let speed = state(&mut *show, "chip1.14")[1].dot(right);
    assert!((speed - 0.5).abs() < 0.005, "{speed}");
}

#[test]
fn a_die_that_is_dragged_hard_into_the_table_stays_on_it() {
    let mut show = demo("tabletop");
    let [place, _] = state(&mut *show, "die2");
    let start = camera(&mut *show).world_to_screen(place).unwrap();
    for _ in 0..60 {
        play(&mut *show, dragging(start, start + 300.0 * Vec2::Y), 1);
        let [place, _] = state(&mut *show, "die2");
        assert!(place.y > 0.004, "{place}");
    }
}

#[test]
fn a_shot_hits_the_die_under_the_cursor() {
    let mut show = demo("tabletop");
    let [place, _] = state(&mut *show, "die4");
    let cursor = camera(&mut *show).world_to_screen(place);
    play(&mut *show, Controls { cursor, action: true, ..Controls::default() }, 1);
    show.advance(20.0).unwrap();
    assert!(state(&mut *show, "die4")[0].distance(place) > 0.05);
}

#[test]
fn the_wheel_brings_a_die_close_and_never_cuts_into_it() {
    let mut show = demo("tabletop");
    let [place, _] = state(&mut *show, "die0");
    let cursor = camera(&mut *show).world_to_screen(place);
    while camera(&mut *show).position().distance(place) > 0.08 {
        play(&mut *show, Controls { cursor, zoom: 0.05, ..Controls::default() }, 1);
        assert!(show.clock().step < 85, "the eye is at {}", camera(&mut *show).position());
    }
    let camera = camera(&mut *show);
    assert!(camera.depth(place) - camera.near() > 0.008 * 3_f32.sqrt());
    assert_eq!(click(&mut *show, cursor.unwrap()).as_deref(), Some("die0"));
}

#[test]
fn a_die_on_a_wide_floor_is_framed_large_enough_to_see() {
    let scene = r#"{"bodies": [
        {"kind": "static", "shape": {"type": "box", "half_extents": [20, 1, 20]}, "position": [0, -1, 0]},
        {"shape": {"type": "box", "half_extents": [0.008, 0.008, 0.008]}, "position": [0, 0.008, 0]}
    ]}"#;
    let camera = camera(&mut *file("scene.json", scene));
    assert!(0.016 / camera.pixel_size(camera.depth(Vec3::ZERO)) > 3.0);
}

#[test]
fn the_drum_keeps_its_pace_and_its_boxes() {
    let mut show = demo("tumbler");
    show.advance(180.0).unwrap();
    let Scene::D2(scene) = show.to_scene() else { panic!("the tumbler is in 2D") };
    let turned = scene.world.bodies().next().unwrap().pose().rotation.angle().to_degrees();
    assert!((turned - 75.0).abs() < 0.01, "{turned}");
    assert_eq!(figure(&*show, "escaped"), "0");
}

#[test]
fn the_wall_sleeps_until_it_is_smashed_and_the_momentum_is_kept() {
    let mut show = demo("smash");
    show.advance(60.0).unwrap();
    assert_eq!(figure(&*show, "awake"), "0");
    show.advance(30.0).unwrap();
    assert_eq!(figure(&*show, "awake"), "2,400");
    let Scene::D2(scene) = show.to_scene() else { panic!("the smash is in 2D") };
    let momentum: Vec2 = scene.world.bodies().map(|body| body.mass() * body.velocity()).sum();
    assert!((momentum / (8.0 * 64.0 * 40.0)).abs_diff_eq(Vec2::X, 1e-3), "{momentum}");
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
        while farthest < 1900.0 || state(&mut *show, "hero")[0].x > 100.0 {
            show.advance(1.0).unwrap();
            farthest = farthest.max(state(&mut *show, "hero")[0].x);
            assert!(show.clock().step < 2400, "it got to {farthest}");
        }
        assert_eq!(figure(&*show, "hurt"), "0");
    }
}

#[test]
fn on_the_planet_the_walkers_keep_their_feet_and_the_moons_their_orbits() {
    let mut show = demo("planet");
    play(&mut *show, Controls::default(), 900);
    assert_eq!(figure(&*show, "on their feet"), "6 of 6");
    assert!(figure(&*show, "orbits off by").starts_with("0.0"));
    assert!(!figure(&*show, "crates asleep").starts_with("0 of"));
}

#[test]
fn a_hero_who_never_jumps_takes_two_coins_and_meets_a_saw() {
    let mut show = demo("platformer");
    play(&mut *show, Controls { keys: Vec3::X, ..Controls::default() }, 110);
    assert!(figure(&*show, "coins").starts_with("2 of"));
    assert_eq!(figure(&*show, "hurt"), "1");
}

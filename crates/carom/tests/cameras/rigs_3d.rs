use std::f32::consts::{FRAC_PI_2, LN_2};

use carom::d3::{Camera, FirstPerson, Lens, Orbit};
use carom::glam::{Vec2, Vec3};

use crate::assert_near;
use crate::random::Random;

fn camera() -> Camera {
    Camera::new([1280.0, 720.0]).looking([0.0, 3.0, 4.0], [0.0; 3]).unwrap()
}

#[test]
fn a_hundred_thousand_looks_leave_no_roll() {
    let (mut random, mut camera) = (Random::new(1), camera());
    let (mut head, mut orbit) = (FirstPerson::new(&camera), Orbit::new(&camera));
    for _ in 0..100_000 {
        let pixels = random.vec2(400.0);
        head.look(pixels).unwrap();
        orbit.look(pixels).unwrap();
        camera = head.apply(camera);
        for camera in [camera, orbit.apply(camera).unwrap()] {
            assert!(camera.right().y.abs() < 3e-7 && camera.up().y > -1e-6);
        }
    }
}

#[test]
fn a_mouse_motion_turns_as_far_in_one_frame_as_in_many() {
    let start = FirstPerson::new(&Camera::new([1.0; 2])).sensitivity([0.002, 0.001]).unwrap();
    for frames in [1, 30, 24_000] {
        let mut head = start;
        (0..frames).for_each(|_| head.look(Vec2::new(500.0, -300.0) / frames as f32).unwrap());
        assert_near!(Vec2::new(head.yaw(), head.pitch()), Vec2::new(-1.0, 0.3), 1e-6);
        let forward = head.apply(camera()).forward();
        assert!(forward.x > 0.0 && forward.y > 0.0);
    }
}

#[test]
fn the_pitch_stops_at_its_limit_and_leaves_it_at_once() {
    let mut head = FirstPerson::new(&camera()).pitch_range(-0.5, 1.0).unwrap();
    assert_eq!(head.pitch(), -0.5);
    head.look([0.0, -1e6]).unwrap();
    assert_eq!(head.pitch(), 1.0);
    head.look([0.0, 100.0]).unwrap();
    assert_near!(head.pitch(), 0.75, 1e-6);
}

#[test]
fn walking_stays_level_and_flying_follows_the_view() {
    let mut head = FirstPerson::new(&camera());
    head.walk([0.0, 1.0], 2.0).unwrap();
    assert_near!(head.position(), Vec3::new(0.0, 3.0, 2.0), 1e-6);
    head.fly([0.0, 0.0, 1.0], 5.0).unwrap();
    assert_near!(head.position(), Vec3::new(0.0, 0.0, -2.0), 1e-5);
    head.set_angles(FRAC_PI_2, -FRAC_PI_2).unwrap();
    assert_near!(head.heading([1.0, 1.0]), Vec3::new(-1.0, 0.0, -1.0).normalize(), 1e-6);
}

#[test]
fn an_orbit_circles_pans_and_dollies_about_its_focal_point() {
    let (mut random, mut camera) = (Random::new(2), camera());
    let mut orbit = Orbit::new(&camera).distance_range(2.0, 20.0).unwrap();
    assert_near!(orbit.apply(camera).unwrap().position(), camera.position(), 1e-5);
    for _ in 0..300 {
        let (focus, factor) = (orbit.focus(), random.between(0.5, 2.0));
        let distance = (orbit.distance() * factor).clamp(2.0, 20.0);
        orbit.look(random.vec2(300.0)).unwrap();
        orbit.dolly(factor).unwrap();
        camera = orbit.apply(camera).unwrap();
        assert_near!(camera.position() + camera.forward() * distance, focus, 1e-4);
        let pixels = random.vec2(100.0);
        orbit.drag(&camera, pixels).unwrap();
        let drawn = orbit.apply(camera).unwrap().world_to_screen(focus).unwrap();
        assert_near!(drawn, camera.viewport().center() + pixels, 2e-2);
    }
}

#[test]
fn dollying_an_orthographic_camera_changes_what_it_shows() {
    let camera = camera().orthographic(8.0, 0.0, 50.0).unwrap();
    let mut orbit = Orbit::new(&camera);
    orbit.dolly(0.5).unwrap();
    let Lens::Orthographic { height, .. } = orbit.apply(camera).unwrap().lens() else { panic!() };
    assert_near!(height, 4.0, 1e-5);
}

#[test]
fn the_lag_behind_a_steady_target_is_the_same_at_30_and_240_frames_a_second() {
    let velocity = Vec3::new(3.0, -1.0, 5.0);
    for rate in [30_u16, 240] {
        let mut orbit = Orbit::new(&camera()).half_life(0.2);
        let seconds = 1.0 / f32::from(rate);
        for frame in 1..=5 * rate {
            orbit.follow(velocity * f32::from(frame) * seconds, seconds).unwrap();
        }
        assert_near!(5.0 * velocity - orbit.focus(), velocity * 0.2 / LN_2, 1e-3);
    }
}

#[test]
fn a_blend_starts_and_ends_on_its_cameras_and_never_jumps() {
    let from = camera().perspective(0.5, 0.1, 100.0).unwrap();
    let to = from.looking([9.0, 1.0, -3.0], [0.0; 3]).unwrap().perspective(1.5, 1.0, 50.0).unwrap();
    let blends: Vec<_> = (0..=100).map(|at| from.blend(&to, at as f32 / 100.0).unwrap()).collect();
    assert_eq!((blends[0], blends[100]), (from, to));
    for [before, after] in blends.array_windows() {
        for (before, after) in before.corners(1.0).into_iter().zip(after.corners(1.0)) {
            assert_near!(after, before, 0.2);
        }
    }
}

#[test]
fn dollying_toward_the_cursor_keeps_what_is_under_it_there() {
    let mut random = Random::new(3);
    for _ in 0..300 {
        let lens = random.camera_3d().looking(random.vec3(9.0) + 12.0, [0.0; 3]).unwrap();
        let mut orbit = Orbit::new(&lens).distance_range(8.0, 40.0).unwrap();
        let (before, cursor) = (orbit.apply(lens).unwrap(), random.pixel(lens.viewport()));
        let factor = random.between(0.2, 3.0);
        let distance = (orbit.distance() * factor).clamp(8.0, 40.0);
        let depths = [0.0, 30.0].map(|beyond| orbit.distance() + beyond);
        orbit.dolly_toward(&before, cursor, factor).unwrap();
        let after = orbit.apply(before).unwrap();
        assert_eq!(orbit.distance(), distance);
        for point in depths.map(|depth| before.screen_to_world(cursor, depth)) {
            assert_near!(after.world_to_screen(point).unwrap(), cursor, 0.02);
        }
    }
}

use std::f32::consts::LN_2;

use carom::d2::{Aabb, Camera, Follow, Shake, Transition};
use carom::glam::Vec2;

use crate::assert_near;
use crate::random::Random;

/// How far the camera is ahead of a target that has gone at 6 units a second for 5 seconds.
fn lead(mut follow: Follow, rate: u16) -> f32 {
    let (mut camera, seconds) = (Camera::new([320.0, 180.0]), 1.0 / f32::from(rate));
    for frame in 0..=5 * rate {
        camera = follow.update(camera, [6.0 * f32::from(frame) * seconds, 0.0], seconds).unwrap();
    }
    camera.position().x - 30.0
}

#[test]
fn the_lag_behind_a_steady_target_is_the_same_at_30_and_240_frames_a_second() {
    for rate in [30, 240] {
        for half_life in [0.02, 0.1, 0.3] {
            let lag = 6.0 * half_life / LN_2;
            assert_near!(lead(Follow::default().half_life(half_life), rate), -lag, 1e-3 * lag);
        }
        assert_near!(lead(Follow::default().half_life(0.0).look_ahead(0.25), rate), 1.5, 1e-3);
        assert_near!(lead(Follow::default().half_life(0.0).dead_zone([2.0; 2]), rate), -2.0, 1e-4);
    }
}

#[test]
fn a_target_inside_the_dead_zone_leaves_the_camera_still() {
    let (mut random, mut follow) = (Random::new(1), Follow::default().dead_zone([2.0, 3.0]));
    let start = follow.update(Camera::new([320.0, 180.0]), [7.0, 7.0], 0.01).unwrap();
    for _ in 0..100 {
        let target = 7.0 + random.vec2(1.0) * Vec2::new(2.0, 3.0);
        assert_eq!(follow.update(start, target, 0.01).unwrap(), start);
    }
}

#[test]
fn bounds_hold_under_zoom_and_rotation_and_centre_a_small_level() {
    let mut random = Random::new(2);
    for _ in 0..2000 {
        let level = Aabb::around(random.vec2(30.0), random.vec2(40.0) + 45.0);
        let (target, mut follow) = (random.vec2(120.0), Follow::default().bounds(level));
        let camera = follow.update(random.camera_2d(), target, 0.01).unwrap();
        let view = Aabb::from_points(camera.corners());
        for axis in 0..2 {
            let spare = level.half_extents()[axis] - view.half_extents()[axis];
            let (middle, spare) = (level.center()[axis], spare.max(0.0));
            assert_near!(
                view.center()[axis],
                target[axis].clamp(middle - spare, middle + spare),
                1e-3
            );
        }
    }
}

#[test]
fn snapping_puts_the_world_on_whole_pixels_and_hands_back_the_rest() {
    let mut random = Random::new(3);
    for _ in 0..1000 {
        let camera = random.camera_2d();
        let (snapped, point) = (camera.snapped(), random.vec2(20.0));
        let origin = snapped.camera.world_to_screen([0.0; 2]);
        assert_near!(origin, origin.round(), 1e-3);
        assert!(snapped.remainder.abs().max_element() <= 0.5);
        let shifted = snapped.camera.world_to_screen(point) + snapped.remainder;
        assert_near!(shifted, camera.world_to_screen(point), 1e-3);
    }
}

#[test]
fn a_shake_is_bounded_is_the_same_at_any_frame_rate_and_ends() {
    let camera = Camera::new([320.0, 180.0]);
    let trace = |rate: usize| -> Vec<Camera> {
        let mut shake = Shake::new(2.0, 0.1).seed(7);
        shake.kick(5.0).unwrap();
        let frames = (0..2 * rate).map(|_| shake.update(camera, 1.0 / rate as f32).unwrap());
        frames.skip(rate / 30 - 1).step_by(rate / 30).collect()
    };
    let (slow, fast) = (trace(30), trace(240));
    for (frame, (slow, fast)) in (1..).zip(slow.iter().zip(&fast)) {
        let strength = 0.5_f32.powf(frame as f32 / 30.0 / 0.15);
        assert_near!(slow.position(), fast.position(), 1e-4);
        assert!(slow.position().abs().max_element() <= 2.0 * strength);
        assert!(slow.rotation().angle().abs() <= 0.1 * strength);
    }
    assert!(slow.iter().any(|shaken| shaken.position().length() > 0.3));
    assert_eq!(slow.last(), Some(&camera));
}

#[test]
fn a_transition_turns_the_short_way_and_zooms_by_ratio() {
    let camera = |x: f32, angle: f32, zoom| {
        Camera::new([320.0, 180.0]).at([x, 0.0])?.with_rotation(angle)?.with_zoom(zoom)
    };
    let (from, to) = (camera(0.0, 3.0, 1.0).unwrap(), camera(10.0, -2.9, 16.0).unwrap());
    let mut transition = Transition::new(from, 2.0).unwrap();
    let halfway = transition.update(to, 1.0).unwrap();
    assert_near!(halfway.position().x, 5.0, 1e-5);
    assert_near!(halfway.zoom(), 4.0, 1e-5);
    assert_near!(halfway.rotation().angle(), 0.05 - std::f32::consts::PI, 1e-5);
    assert!(!transition.is_done());
    assert_eq!((transition.update(to, 1.0).unwrap(), transition.is_done()), (to, true));
}

#[test]
fn a_follower_sets_off_at_once_when_its_bounds_move() {
    let room = |x: f32| Aabb::around([x, 0.0], [400.0, 200.0]);
    for rate in [30_u16, 60, 240] {
        let (mut follow, seconds) = (Follow::default().bounds(room(0.0)), 1.0 / f32::from(rate));
        let mut camera = follow.update(Camera::new([320.0, 180.0]), [0.0; 2], seconds).unwrap();
        follow = follow.bounds(room(9000.0));
        for frame in 0..rate {
            // It is put at the near edge of the new room, and halves the rest in every 0.1 s.
            camera = follow.update(camera, [9000.0, 0.0], seconds).unwrap();
            let left = 240.0 * 0.5_f32.powf(f32::from(frame) * seconds / 0.1);
            assert_near!(camera.position().x, 9000.0 - left, 0.01);
        }
    }
}

#[test]
fn a_follower_glides_when_its_bounds_widen_and_rests_on_an_edge() {
    let mut follow = Follow::default().look_ahead(0.3).bounds(Aabb::around([0.0; 2], [200.0; 2]));
    let mut camera = Camera::new([320.0, 180.0]);
    for frame in 0..120_u16 {
        camera =
            follow.update(camera, [120.0 + 40.0 * f32::from(frame / 30 % 2), 0.0], 0.01).unwrap();
        assert_eq!(camera.position().x, 40.0);
    }
    follow = follow.bounds(Aabb::around([0.0; 2], [2000.0; 2]));
    for _ in 0..200 {
        let before = camera.position().x;
        camera = follow.update(camera, [160.0, 0.0], 0.01).unwrap();
        assert!((0.0..9.0).contains(&(camera.position().x - before)));
    }
    assert_near!(camera.position().x, 160.0, 0.01);
}

#[test]
fn a_steady_hero_keeps_its_pixel_and_the_level_never_scrolls_backward() {
    let mut random = Random::new(4);
    for case in 0..200 {
        let rate = [30.0, 60.0, 144.0][case % 3];
        let velocity = if case < 20 { Vec2::splat(15.0 * case as f32) } else { random.vec2(150.0) };
        let mut follow =
            [Follow::default(), Follow::default().dead_zone([3.3; 2]).look_ahead(0.2)][case % 2];
        let camera = Camera::new([320.0, 181.0]).with_y_down(random.0.bool());
        let mut camera = camera.with_zoom([1.0, 2.0, 3.0, 4.0][case / 2 % 4]).unwrap();
        let mut last: Option<[Vec2; 3]> = None;
        for frame in 0..(6.0 * rate) as u16 {
            let time = f32::from(frame) / rate;
            camera = follow.update(camera, velocity * time, 1.0 / rate).unwrap();
            let snapped = camera.snapped();
            let [hero, origin] =
                [velocity * time, Vec2::ZERO].map(|point| snapped.camera.world_to_screen(point));
            let exact = camera.world_to_screen([0.0; 2]);
            assert_near!(origin, origin.round(), 1e-3);
            assert_near!(origin + snapped.remainder, exact, 1e-3);
            assert!(snapped.remainder.abs().max_element() < 1.0);
            if let Some([last_hero, last_origin, last_exact]) = last {
                assert!(
                    ((origin.round() - last_origin) * (exact - last_exact)).min_element() >= 0.0
                );
                let is_steady = time > 4.0 && velocity.abs().min_element() > 5.0;
                assert!(!is_steady || hero.round() == last_hero, "{case}: {hero} at {time}");
            }
            last = Some([hero.round(), origin.round(), exact]);
        }
    }
}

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

//! Blends and transitions keep the horizon, and never jump.

use carom::glam::{Quat, Vec3};
use carom::{d2, d3};
use d3::{Camera, Transition};

use crate::assert_near;
use crate::random::Random;

fn lens() -> Camera {
    Camera::new([1280.0, 720.0])
}

/// The largest angle between one camera and the next.
fn sharpest_turn(cameras: &[Camera]) -> f32 {
    let turns = cameras.array_windows().map(|[a, b]| a.rotation().angle_between(b.rotation()));
    turns.fold(0.0, f32::max)
}

#[test]
fn two_level_cameras_blend_with_a_level_horizon_whichever_way_is_up() {
    let mut random = Random::new(1);
    for case in 0..600 {
        let up = [Vec3::Y, Vec3::Z, random.vec3(1.0).normalize()][case % 3];
        let [from, mut to] =
            [0; 2].map(|_| lens().at(random.vec3(9.0)).unwrap().facing([0.0; 3], up).unwrap());
        if case % 5 == 0 {
            to = from.facing(from.position() - from.forward(), up).unwrap();
        } else if case % 7 == 0 {
            to = to.facing(to.position() - up, up).unwrap();
        }
        let blends: Vec<_> =
            (0..=50).map(|at| from.blend(&to, at as f32 / 50.0).unwrap()).collect();
        for camera in &blends {
            assert!(camera.right().dot(up).abs() < 1e-4 && camera.up().dot(up) > -1e-4, "{case}");
        }
        // Half a turn of yaw and half a turn of pitch at the most.
        assert!(sharpest_turn(&blends) < 4.5 / 50.0, "{case}");
    }
}

#[test]
fn any_two_cameras_blend_without_a_jump() {
    let mut random = Random::new(2);
    for _ in 0..300 {
        let [from, to] = [0; 2].map(|_| random.camera_3d());
        let blends: Vec<_> =
            (0..=50).map(|at| from.blend(&to, at as f32 / 50.0).unwrap()).collect();
        assert!(sharpest_turn(&blends) < 5.0 / 50.0);
    }
}

#[test]
fn perspective_becomes_orthographic_with_no_pop() {
    for (size, far) in [(0.1, 100.0), (1.0, f32::INFINITY), (100.0, 1e4)] {
        let aimed = lens().looking(Vec3::new(0.0, 6.0, 8.0) * size, [0.0; 3]).unwrap();
        let deep = aimed.perspective(1.0, 0.1 * size, far).unwrap();
        let flat = aimed.looking(Vec3::new(9.0, 9.0, 9.0) * size, [0.0; 3]).unwrap();
        let flat = flat.orthographic(20.0 * size, -50.0 * size, 50.0 * size).unwrap();
        for (from, to) in [(deep, flat), (flat, deep)] {
            let blends: Vec<_> =
                (0..=4000).map(|at| from.blend(&to, at as f32 / 4000.0).unwrap()).collect();
            for point in [[0.0, 0.0, 0.0], [3.0, 2.0, 3.0], [-4.0, 0.0, -5.0], [2.0, -1.0, 0.0]] {
                let point = Vec3::from(point) * size;
                for [before, after] in blends.array_windows() {
                    assert!(after.frustum().contains(point));
                    let pixels = [before, after].map(|camera| camera.world_to_screen(point));
                    assert_near!(pixels[0].unwrap(), pixels[1].unwrap(), 1.0);
                }
            }
        }
    }
}

#[test]
fn a_transition_keeps_its_way_round_as_the_destination_passes_half_a_turn() {
    let ease = |time: f32| time * time * (3.0 - 2.0 * time);
    for (rate, roll) in [(30_u16, 0.0), (240, 0.0), (60, 1.2)] {
        let aimed = |yaw: f32| {
            let turn = Quat::from_rotation_y(yaw) * Quat::from_rotation_z(roll);
            lens().with_rotation(turn * Quat::from_rotation_x(-0.4)).unwrap()
        };
        let flat = |angle: f32| d2::Camera::new([9.0; 2]).with_rotation(angle).unwrap();
        let mut space = Transition::new(aimed(0.0), 1.0).unwrap();
        let mut plane = d2::Transition::new(flat(0.0), 1.0).unwrap();
        for frame in 1..=rate {
            let (time, seconds) = (f32::from(frame) / f32::from(rate), 1.0 / f32::from(rate));
            let yaw = 2.5 + 1.5 * time;
            let (found, expected) =
                (space.update(aimed(yaw), seconds).unwrap(), aimed(yaw * ease(time)));
            assert_near!(found.forward(), expected.forward(), 1e-4);
            assert_near!(found.up(), expected.up(), 1e-4);
            let found = plane.update(flat(yaw), seconds).unwrap();
            assert_near!(found.corners()[0], flat(yaw * ease(time)).corners()[0], 1e-3);
        }
    }
}

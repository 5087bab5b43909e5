//! Characters on joints, against pendulums and statics.

use super::super::body::Gait;
use super::super::joint::{Joint, Motor};
use super::characters::{SKIN, TALL, block, feet, figures, walk};
use super::presence::{MASS, person, with_each_person};
use super::replay::replay;
use super::*;
use crate::JointId;

const HOOK: f32 = 10.0;

/// Ties the middle of a body to a point with a rope.
fn tie(world: &mut World, body: BodyId, to: Vector, length: f32) -> JointId {
    let rope = Joint::distance(None, body, to, position(world, body)).limits(0.0, length);
    world.add_joint(rope).unwrap()
}

/// Hangs a hero from the hook by 4 m of rope, at an angle from the vertical.
fn hang(world: &mut World, hero: BodyId, angle: f32) -> JointId {
    let at = xy(-4.0 * angle.sin(), HOOK - 4.0 * angle.cos());
    world.body_mut(hero).unwrap().set_position(at).unwrap();
    tie(world, hero, xy(0.0, HOOK), 4.0)
}

/// A hinge about z.
fn hinge(a: Option<BodyId>, b: BodyId, anchor: Vector) -> Joint {
    let joint = Joint::hinge(a, b, anchor);
    if DIM == 2 { joint } else { joint.axis(Vector::AXES[DIM - 1]) }
}

#[test]
fn on_a_rope_it_swings_as_a_pendulum_does_and_flies_on_when_it_lets_go() {
    for gait in [Gait::default(), Gait::default().acceleration(40.0).air_acceleration(20.0)] {
        with_each_person(|world, hero, _| {
            world.body_mut(hero).unwrap().set_gait(gait).unwrap();
            let rope = hang(world, hero, 1.0);
            let start = position(world, hero);
            // Three periods of 2π √(4 / 10) times 1.0663, which is for this amplitude.
            for _ in 0..763 {
                assert_eq!(world.step().held_time(), 0.0);
                assert_near(position(world, hero).distance(xy(0.0, HOOK)), 4.0, 0.005);
            }
            assert_close(position(world, hero), start, 0.03);
            run(world, 63);
            let speed = (80.0 * (1.0 - 1_f32.cos())).sqrt();
            assert_near(
                world.joint(rope).unwrap().force().y / MASS,
                10.0 + speed * speed / 4.0,
                0.3,
            );
            world.remove_joint(rope).unwrap();
            world.step();
            assert_near(velocity(world, hero).x, speed, 0.4);
        });
    }
}

#[test]
fn its_walk_pumps_a_swing_and_cannot_hold_it_out_level() {
    with_each_person(|world, hero, _| {
        hang(world, hero, 0.0);
        run(world, 10);
        let mut widest = 0.0_f32;
        for _ in 0..300 {
            walk(world, hero, 6.0, 1);
            widest = widest.max(position(world, hero).x);
        }
        // A steady push of 0.3 g takes it twice as far as the angle at which that balances.
        assert_near(widest, 4.0 * (2.0 * 0.3_f32.atan()).sin(), 0.05);
    });
}

#[test]
fn on_a_chain_it_swings_into_a_thin_wall_and_stops() {
    with_each_person(|world, hero, _| {
        world.add(Body::fixed(block(0.0, 4.0)).at(xy(1.0, 4.0))).unwrap();
        let mut last = None;
        for index in 0..6 {
            let link = Body::dynamic(slab(0.25, 0.05)).mass(2.0);
            let link = world.add(link.at(xy(-0.25 - 0.5 * index as f32, HOOK))).unwrap();
            world.add_joint(hinge(last, link, xy(-0.5 * index as f32, HOOK))).unwrap();
            last = Some(link);
        }
        world.body_mut(hero).unwrap().set_position(xy(-3.3, HOOK - 0.7)).unwrap();
        world.add_joint(hinge(last, hero, xy(-3.0, HOOK))).unwrap();
        let record = replay(world, 300, 4);
        assert!(record.depth < 1.0 && record.gap < 1.0 && record.held < 0.001, "{record:?}");
        let at = position(world, hero);
        assert!(at.x < 0.7 && (6.2..6.7).contains(&at.y), "{at}");
    });
}

#[test]
fn a_leash_stops_it_and_bears_its_strength() {
    with_each_person(|world, hero, _| {
        let leash = tie(world, hero, xy(0.0, TALL), 3.0);
        walk(world, hero, 4.0, 30);
        assert_close(feet(world, hero), xy(2.0, 0.0), 0.005);
        run(world, 90);
        assert_close(feet(world, hero), xy(3.0, 0.0), 0.005);
        assert_near(world.joint(leash).unwrap().force().x / MASS, -30.0, 0.5);
        walk(world, hero, -4.0, 30);
        assert_close(feet(world, hero), xy(1.0, 0.0), 0.05);
        assert!(world.body(hero).unwrap().is_grounded());
    });
}

#[test]
fn it_drags_what_it_could_push() {
    for (ratio, moves) in [(3.0, true), (7.0, false)] {
        with_each_person(|world, hero, _| {
            let load = Body::dynamic(brick(2.0, TALL, 2.0)).mass(ratio * MASS).at(xy(-3.0, TALL));
            let load = world.add(load).unwrap();
            let rope = Joint::distance(load, hero, xy(-1.0, TALL), xy(0.0, TALL));
            world.add_joint(rope.limits(0.0, 1.0)).unwrap();
            walk(world, hero, 1.0, 120);
            let start = position(world, load);
            run(world, 60);
            assert_close(position(world, load) - start, Vector::X * f32::from(moves), 0.03);
        });
    }
}

#[test]
fn a_winch_lifts_it_off_the_ground_at_any_speed_and_sets_it_down() {
    for speed in [0.05, 5.0] {
        with_each_person(|world, hero, _| {
            let winch = Joint::distance(None, hero, xy(0.0, HOOK), xy(0.0, TALL)).limits(0.0, HOOK);
            let winch = world.add_joint(winch.motor(Motor::speed(-speed, 1e6))).unwrap();
            run(world, 60);
            assert_near(feet(world, hero).y, speed, 0.02 * speed + SKIN);
            assert!(!world.body(hero).unwrap().is_grounded());
            world.joint_mut(winch).unwrap().set_motor(Motor::speed(speed, 5.0 * MASS)).unwrap();
            run(world, 180);
            assert!(world.body(hero).unwrap().is_grounded() && feet(world, hero).y < SKIN);
        });
    }
}

#[test]
fn with_a_lantern_it_still_takes_stairs_and_slopes_and_jumps() {
    for figure in figures() {
        let (mut world, _) = on_floor();
        for stair in 1..5 {
            let stair = stair as f32;
            world.add(Body::fixed(block(3.0, 0.2 * stair)).at(xy(4.0 + 0.4 * stair, 0.0))).unwrap();
        }
        world.add(Body::fixed(Shape::half_space(xy(-1.0, 2.0)).unwrap()).at(xy(5.0, 0.8))).unwrap();
        let hero = world.add(person(&figure, Vector::ZERO)).unwrap();
        let lantern = world.add(Body::dynamic(ball(0.05)).mass(0.2).at(xy(0.0, 1.2))).unwrap();
        world.add_joint(Joint::distance(hero, lantern, xy(0.0, 1.5), xy(0.0, 1.2))).unwrap();
        world.body_mut(hero).unwrap().jump(5.0).unwrap();
        run(&mut world, 30);
        assert_near(feet(&world, hero).y, 1.25, 0.02);
        run(&mut world, 40);
        for _ in 0..150 {
            walk(&mut world, hero, 4.0, 1);
            assert!(world.body(hero).unwrap().is_grounded(), "{}", feet(&world, hero));
        }
        assert_near(feet(&world, hero).x, 4.7 + 5.3 * 0.8_f32.sqrt(), 0.3);
        assert_near(velocity(&world, hero).length(), 4.0, 0.05);
        walk(&mut world, hero, 0.0, 10);
        let rest = feet(&world, hero);
        run(&mut world, 120);
        assert_close(feet(&world, hero), rest, 0.01);
    }
}

#[test]
fn two_on_one_rope_pull_by_their_strength_and_an_immovable_one_only_tows() {
    for (immovable, way) in [(false, -1.0), (true, 1.0)] {
        with_each_person(|world, hero, figure| {
            let giant = person(figure, xy(-2.0, 0.0)).mass(3.0 * MASS).walk(xy(-1.0, 0.0));
            let giant = world.add(giant).unwrap();
            world.add_joint(Joint::distance(giant, hero, xy(-2.0, TALL), xy(0.0, TALL))).unwrap();
            world.body_mut(hero).unwrap().set_gait(Gait::default().immovable(immovable)).unwrap();
            walk(world, hero, 1.0, 120);
            assert_near(velocity(world, giant).x, way, 0.05);
            assert_near(feet(world, hero).x - feet(world, giant).x, 2.0, 0.02);
        });
    }
}

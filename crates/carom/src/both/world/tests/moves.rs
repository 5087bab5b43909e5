//! The calls on a character and the options of its gait, against the motion that they promise.

use super::super::body::Gait;
use super::characters::{SKIN, TALL, WIDE, block, feet, figures, walk, with_each_hero};
use super::*;

fn set_gait(world: &mut World, hero: BodyId, gait: Gait) {
    world.body_mut(hero).unwrap().set_gait(gait).unwrap();
}

/// The greatest height of the feet over some steps.
fn apex(world: &mut World, hero: BodyId, steps: usize) -> f32 {
    let height = |_| {
        world.step();
        feet(world, hero).y
    };
    (0..steps).map(height).fold(f32::MIN, f32::max)
}

#[test]
fn a_knockback_slides_by_its_braking_on_the_ground_and_seen_from_above() {
    with_each_hero(|world, hero| {
        let mut body = world.body_mut(hero).unwrap();
        body.set_mass(80.0).unwrap();
        body.apply_impulse(xy(400.0, 0.0)).unwrap();
        assert_close(velocity(world, hero), xy(5.0, 0.0), 1e-5);
        run(world, 60);
        assert_close(feet(world, hero), xy(1.25, 0.0), 0.05);
        assert_eq!(velocity(world, hero), Vector::ZERO);
    });
    let mut world = World::new();
    let hero = world.add(Body::character(ball(0.3)).gait(Gait::default().braking(25.0))).unwrap();
    world.body_mut(hero).unwrap().set_velocity(xy(6.0, 8.0)).unwrap();
    run(&mut world, 60);
    assert_close(position(&world, hero), xy(1.2, 1.6), 0.09);
    assert_eq!(velocity(&world, hero), Vector::ZERO);
}

#[test]
fn a_knockback_throws_it_from_a_wall_that_it_walks_against() {
    with_each_hero(|world, hero| {
        world.add(Body::fixed(block(0.5, 3.0)).at(xy(1.0, 0.0))).unwrap();
        walk(world, hero, 5.0, 30);
        world.body_mut(hero).unwrap().set_velocity(xy(-3.0, 0.0)).unwrap();
        run(world, 6);
        assert_near(feet(world, hero).x, 0.5 - WIDE - 9.0 / 60.0, 0.03);
    });
}

#[test]
fn setting_the_velocity_that_it_has_changes_nothing() {
    with_each_hero(|world, hero| {
        let ramp = Shape::half_space(xy(-1.0, 2.0)).unwrap();
        world.add(Body::fixed(ramp).at(xy(2.0, 0.0))).unwrap();
        world.body_mut(hero).unwrap().walk(xy(4.0, 0.0)).unwrap();
        let [mut exact, mut rounded] = [world.clone(), world.clone()];
        for step in 0..120 {
            for (own, factor) in [(&mut exact, 1.0), (&mut rounded, 1.0 + 1e-6)] {
                let velocity = velocity(own, hero) * factor;
                own.body_mut(hero).unwrap().set_velocity(velocity).unwrap();
            }
            for own in [&mut *world, &mut exact, &mut rounded] {
                _ = (step == 60).then(|| own.body_mut(hero).unwrap().jump(5.0));
                own.step();
            }
        }
        assert_eq!(exact.state_hash(), world.state_hash());
        assert_close(position(&rounded, hero), position(world, hero), 0.01);
    });
}

#[test]
fn a_force_and_damping_act_in_the_air_and_on_the_ground() {
    with_each_hero(|world, hero| {
        world.body_mut(hero).unwrap().set_mass(50.0).unwrap();
        let push = |world: &mut World, force: Vector, steps: usize| {
            for _ in 0..steps {
                world.body_mut(hero).unwrap().add_force(force).unwrap();
                world.step();
            }
        };
        push(world, xy(200.0, 0.0), 6);
        assert_close(velocity(world, hero), xy(0.4, 0.0), 1e-3);
        run(world, 30);
        push(world, xy(100.0, 750.0), 60);
        assert_close(velocity(world, hero), xy(2.0, 5.0), 1e-3);
        assert_near(feet(world, hero).y, 2.5, 0.005);

        let mut body = world.body_mut(hero).unwrap();
        body.set_position(xy(0.0, 100.0)).unwrap();
        body.set_damping(2.0).unwrap();
        run(world, 300);
        assert_close(velocity(world, hero), xy(0.0, -5.0), 0.1);
    });
}

#[test]
fn a_steered_character_arrives_and_stops() {
    with_each_hero(|world, hero| {
        world.body_mut(hero).unwrap().steer_to(xy(2.0, TALL + 0.001)).unwrap();
        run(world, 10);
        assert_close(feet(world, hero), xy(2.0, 0.0), SKIN);
    });
}

#[test]
fn a_jump_is_as_high_in_a_lift_at_any_speed_and_ends_at_its_roof() {
    for figure in figures() {
        for (speed, roof) in [(-50.0, 9.0), (-3.0, 9.0), (20.0, 9.0), (-20.0, 0.3), (20.0, 0.3)] {
            let mut world = World::builder().gravity(xy(0.0, -10.0)).build().unwrap();
            let top = Collider::new(block(3.0, 0.1)).at(xy(0.0, 2.0 * TALL + roof + 0.2));
            let lift = Body::kinematic(block(3.0, 0.1)).with(top).at(xy(0.0, -0.1));
            let lift = world.add(lift.velocity(xy(1.0, speed))).unwrap();
            let hero = Body::character(&figure).at(xy(0.0, TALL)).velocity(xy(1.0, speed));
            let hero = world.add(hero).unwrap();
            run(&mut world, 10);
            world.body_mut(hero).unwrap().jump(4.0).unwrap();
            let (mut highest, mut steps) = (0.0_f32, 0);
            while steps == 0 || !world.body(hero).unwrap().is_grounded() {
                world.step();
                let inside = feet(&world, hero) - position(&world, lift) - xy(0.0, 0.1);
                assert_near(inside.x, 0.0, 0.001);
                (highest, steps) = (highest.max(inside.y), steps + 1);
            }
            assert_near(highest, roof.min(0.8), 0.01);
            assert_near(steps as f32, if roof > 1.0 { 48.0 } else { 20.0 }, 1.5);
        }
    }
}

#[test]
fn a_gap_of_its_own_size_is_entered_sideways_and_from_above() {
    for figure in [cube(0.5), ball(0.5)] {
        let mut world = World::new();
        for side in [-1.0, 1.0] {
            world.add(Body::fixed(block(2.0, 0.5)).at(xy(4.0, side))).unwrap();
        }
        let hero = world.add(Body::character(figure).walk(xy(4.0, 0.0))).unwrap();
        assert_eq!(held_in(&mut world, 120), 0.0);
        assert_close(position(&world, hero), xy(8.0, 0.0), 0.02);
    }
    with_each_hero(|world, hero| {
        for side in [-1.0, 1.0] {
            world.add(Body::fixed(block(1.0, 2.0)).at(xy(5.0 + side * (1.0 + WIDE), 2.0))).unwrap();
        }
        world.body_mut(hero).unwrap().set_position(xy(5.0, 4.0 + TALL)).unwrap();
        run(world, 90);
        assert_close(feet(world, hero), xy(5.0, 0.0), 2.0 * SKIN);
    });
}

#[test]
fn a_round_figure_of_any_size_fits_a_gap_of_that_size() {
    for radius in [0.03, 8.0, 80.0] {
        let capsule = Shape::capsule(xy(-radius, 0.0), xy(radius, 0.0), radius).unwrap();
        let mut world = World::new();
        for side in [-2.0, 2.0] {
            world.add(Body::fixed(cube(radius)).at(xy(4.0, side) * radius)).unwrap();
        }
        let hero = world.add(Body::character(capsule).walk(xy(4.0 * radius, 0.0))).unwrap();
        assert_eq!(held_in(&mut world, 120), 0.0);
        assert_close(position(&world, hero), xy(8.0 * radius, 0.0), 0.01 * radius + SKIN);

        // A corridor of its height, and then a shaft of its width.
        let capsule = Shape::capsule(xy(0.0, -radius), xy(0.0, radius), radius).unwrap();
        let mut world = World::builder().gravity(xy(0.0, -10.0 * radius)).build().unwrap();
        for (half, x, y) in [(4.0, 0.0, -4.0), (1.0, 1.5, 5.0), (4.0, 10.0, -4.0)] {
            world.add(Body::fixed(cube(half * radius)).at(xy(x, y) * radius)).unwrap();
        }
        let hero = world.add(Body::character(capsule).at(xy(-2.0, 2.0) * radius)).unwrap();
        for _ in 0..300 {
            let left = 5.0 * radius - position(&world, hero).x;
            walk(&mut world, hero, 4.0 * left, 1);
        }
        walk(&mut world, hero, 0.0, 120);
        assert!(position(&world, hero).y < -10.0 * radius, "{}", position(&world, hero));
    }
}

#[test]
fn neither_a_hop_nor_being_put_down_gets_it_going_faster_than_its_ground_does() {
    let gaits = [(Gait::default().traction(2.0), 2.0), (Gait::default().acceleration(1.5), 1.5)];
    for (figure, (gait, rate)) in figures().iter().flat_map(|own| gaits.map(|it| (own, it))) {
        let (mut world, _) = on_floor();
        world.add(Body::fixed(Collider::new(block(30.0, 0.1)).friction(0.02))).unwrap();
        let hero = Body::character(figure).gait(gait).at(xy(0.0, 0.1 + TALL)).walk(xy(6.0, 0.0));
        let hero = world.add(hero).unwrap();
        run(&mut world, 30);
        assert_near(velocity(&world, hero).x, 0.5 * rate, 0.01);
        world.body_mut(hero).unwrap().jump(2.0).unwrap();
        run(&mut world, 30);
        assert_near(velocity(&world, hero).x, rate, 0.01);
    }
}

#[test]
fn a_walk_is_taken_up_at_the_accelerations_of_the_ground_and_the_air() {
    with_each_hero(|world, hero| {
        set_gait(world, hero, Gait::default().acceleration(12.0).air_acceleration(3.0));
        walk(world, hero, 6.0, 15);
        assert_near(velocity(world, hero).x, 3.0, 1e-3);
        walk(world, hero, 6.0, 30);
        world.body_mut(hero).unwrap().jump(6.0).unwrap();
        walk(world, hero, -6.0, 60);
        assert_near(velocity(world, hero).x, 3.0, 1e-3);
        // No speed is stored against a wall.
        world.add(Body::fixed(block(0.5, 3.0)).at(feet(world, hero) + xy(4.0, 0.0))).unwrap();
        walk(world, hero, 6.0, 120);
        walk(world, hero, -6.0, 10);
        assert_near(velocity(world, hero).x, -2.0, 0.01);
    });
}

#[test]
fn ice_is_as_slippery_as_its_friction_and_its_slope_say() {
    with_each_hero(|world, hero| {
        set_gait(world, hero, Gait::default().traction(2.0));
        // With the hero's 0.5 that is a friction of 0.1.
        let ice = |shape| Body::fixed(Collider::new(shape).friction(0.02));
        world.add(ice(block(30.0, 0.1))).unwrap();
        walk(world, hero, 0.0, 2);
        walk(world, hero, 3.0, 60);
        assert_near(velocity(world, hero).x, 2.0, 0.01);
        let start = feet(world, hero).x;
        walk(world, hero, 0.0, 90);
        assert_near(feet(world, hero).x - start, 1.0, 0.03);

        let (sin, cos) = 0.5_f32.sin_cos();
        world.add(ice(Shape::half_space(xy(-sin, cos)).unwrap()).at(xy(0.0, 50.0))).unwrap();
        world.body_mut(hero).unwrap().set_position(xy(0.0, 50.2 + TALL)).unwrap();
        run(world, 30);
        let before = velocity(world, hero).length();
        run(world, 60);
        assert_near(velocity(world, hero).length() - before, 10.0 * (sin - 0.2 * cos), 0.05);
    });
}

#[test]
fn a_fall_is_capped_in_the_open_and_along_a_wall() {
    with_each_hero(|world, hero| {
        set_gait(world, hero, Gait::default().fall_speed(8.0).wall_slide_speed(1.5));
        world.add(Body::fixed(block(0.5, 99.0)).at(xy(1.0, 0.0))).unwrap();
        world.body_mut(hero).unwrap().set_position(xy(0.0, 90.0)).unwrap();
        for (speed, fall) in [(0.0, 8.0), (3.0, 1.5), (0.0, 8.0)] {
            walk(world, hero, speed, 60);
            let height = feet(world, hero).y;
            run(world, 60);
            assert_near(height - feet(world, hero).y, fall, 0.01);
        }
    });
}

#[test]
fn a_jump_is_granted_within_the_coyote_time_and_only_once() {
    for (late, is_granted) in [(5, true), (7, false)] {
        with_each_hero(|world, hero| {
            set_gait(world, hero, Gait::default().coyote_time(0.1));
            world.add(Body::fixed(block(1.0, 5.0))).unwrap();
            world.body_mut(hero).unwrap().set_position(xy(0.0, 5.0 + TALL)).unwrap();
            walk(world, hero, 4.0, 2);
            while world.body(hero).unwrap().is_grounded() {
                world.step();
            }
            run(world, late - 1);
            assert_eq!(world.body_mut(hero).unwrap().try_jump(5.0), Ok(is_granted));
            assert_eq!(velocity(world, hero).y == 5.0, is_granted);
            assert_eq!(world.body_mut(hero).unwrap().try_jump(5.0), Ok(false));
        });
    }
}

#[test]
fn a_jump_that_is_cut_short_peaks_lower_but_a_throw_is_not_cut() {
    with_each_hero(|world, hero| {
        world.body_mut(hero).unwrap().jump(6.0).unwrap();
        run(world, 12);
        assert_eq!(world.body_mut(hero).unwrap().cut_jump(0.5), Ok(true));
        assert_near(apex(world, hero, 90), 1.0 + 0.2, 0.005);
        world.body_mut(hero).unwrap().set_velocity(xy(0.0, 6.0)).unwrap();
        assert_eq!(world.body_mut(hero).unwrap().cut_jump(0.5), Ok(false));
        assert_near(apex(world, hero, 90), 1.8, 0.005);
    });
}

#[test]
fn a_jump_goes_round_a_corner_that_it_only_clips() {
    for (overlap, height) in [(0.12, 1.8), (0.28, 0.4)] {
        with_each_hero(|world, hero| {
            set_gait(world, hero, Gait::default().corner_correction(0.15));
            let at = xy(1.0 + WIDE - overlap, 2.0 * TALL + 0.9);
            world.add(Body::fixed(block(1.0, 0.5)).at(at)).unwrap();
            world.body_mut(hero).unwrap().jump(6.0).unwrap();
            assert_near(apex(world, hero, 60), height, if height > 1.0 { 0.005 } else { 0.1 });
        });
    }
    let mut world = World::new();
    world.add(Body::fixed(block(1.0, 1.0)).at(xy(3.0, 1.4))).unwrap();
    let hero = Body::character(cube(0.5)).gait(Gait::default().corner_correction(0.15));
    let hero = world.add(hero.walk(xy(4.0, 0.0))).unwrap();
    run(&mut world, 60);
    assert_close(position(&world, hero), xy(4.0, -0.1), 0.01);
}

#[test]
fn wall_jumps_climb_a_chimney() {
    with_each_hero(|world, hero| {
        for side in [-1.5, 1.5] {
            world.add(Body::fixed(block(0.5, 30.0)).at(xy(side, 0.0))).unwrap();
        }
        assert_eq!(world.body_mut(hero).unwrap().wall_jump(6.0, 4.0), Ok(false));
        world.body_mut(hero).unwrap().jump(6.0).unwrap();
        let (mut way, mut jumps) = (1.0, 0);
        while jumps < 6 {
            walk(world, hero, 4.0 * way, 1);
            if world.body_mut(hero).unwrap().wall_jump(6.0, 4.0).unwrap() {
                (way, jumps) = (-way, jumps + 1);
                assert_close(velocity(world, hero), xy(4.0 * way, 6.0), 1e-4);
            }
            assert!(world.time() < 3.0 && velocity(world, hero).x.abs() < 4.01);
        }
        // Each crossing takes 0.35 s, and gains about 1.5 m.
        assert!(feet(world, hero).y > 8.0, "{}", feet(world, hero));
    });
}

#[test]
fn a_ladder_is_climbed_through_its_top_both_ways_in_one_call() {
    for speed in [0.5, 3.0, 20.0] {
        with_each_hero(|world, hero| {
            for height in [0.5, 3.5] {
                let top = Collider::new(block(1.0, 0.0)).one_way(Vector::Y);
                world.add(Body::fixed(top).at(xy(0.0, height))).unwrap();
            }
            world.body_mut(hero).unwrap().set_position(xy(0.0, 0.5 + TALL)).unwrap();
            run(world, 2);
            for (way, end) in [(1.0, 3.5), (-1.0, 0.5)] {
                world.body_mut(hero).unwrap().climb(xy(0.0, way * speed)).unwrap();
                let steps = (90.0 / speed) as usize;
                run(world, steps);
                assert_near(feet(world, hero).y, 2.0, 0.06 + speed * DT);
                assert!(apex(world, hero, steps + 30) < 3.5 + SKIN);
                assert_near(feet(world, hero).y, end, SKIN);
                assert!(
                    world.body(hero).is_some_and(|own| own.is_grounded() && !own.is_climbing())
                );
            }
        });
    }
}

#[test]
fn a_belt_carries_it_and_so_does_a_platform_seen_from_above() {
    with_each_hero(|world, hero| {
        let belt = Collider::new(block(20.0, 0.1)).surface_velocity(xy(-2.0, 0.0));
        world.add(Body::fixed(belt)).unwrap();
        walk(world, hero, 5.0, 60);
        assert_close(feet(world, hero), xy(3.0, 0.1), 0.01);
    });
    let mut world = World::new();
    let raft = Body::kinematic(Collider::new(cube(2.0)).carries(true));
    let raft = world.add(raft.velocity(xy(1.0, 2.0)).angular_velocity(about_z(1.0))).unwrap();
    let [rider, bystander] =
        [1.0, 9.0].map(|x| world.add(Body::character(ball(0.3)).at(xy(x, 0.0))).unwrap());
    run(&mut world, 300);
    assert_close(
        world.body(raft).unwrap().pose().to_local(position(&world, rider)),
        Vector::X,
        0.01,
    );
    assert_eq!(position(&world, bystander), xy(9.0, 0.0));
}

//! What a game does once a frame has the same result at any frame rate.

use super::*;

const RATES: [u32; 9] = [10, 20, 24, 30, 45, 60, 75, 144, 240];

fn tilted(position: Vector, angle: f32) -> Pose {
    Pose { position, rotation: dim::integrate_rotation(dim::Rotation::IDENTITY, about_z(angle)) }
}

#[track_caller]
fn assert_at(world: &World, body: BodyId, goal: Pose) {
    let body = world.body(body).unwrap();
    assert_close(body.position(), goal.position, 1e-5);
    assert_close(body.pose().rotation * Vector::X, goal.rotation * Vector::X, 1e-5);
}

#[test]
fn a_force_gives_its_impulse_at_any_frame_rate() {
    for rate in RATES {
        let mut world = World::new();
        let body = world.add(Body::dynamic(cube(0.5))).unwrap();
        for _ in 0..rate {
            world.body_mut(body).unwrap().add_force(xy(1.0, 0.0)).unwrap();
            world.body_mut(body).unwrap().add_torque(about_z(0.5)).unwrap();
            world.advance(1.0 / rate as f32).unwrap();
        }
        // A unit cube or square has an inertia of a sixth.
        let body = world.body(body).unwrap();
        assert_close(body.velocity(), xy(1.0, 0.0), 1e-4);
        assert_near(dim::spin_dot(body.angular_velocity(), about_z(1.0)), 3.0, 1e-3);
        assert_near(body.position().x, 0.5, 0.5 * DT);
    }
}

#[test]
fn uneven_frames_and_pauses_lose_no_impulse() {
    let (mut world, mut random) = (World::new(), Random::new(7));
    let body = world.add(Body::dynamic(ball(0.5)).mass(2.0)).unwrap();
    let mut impulse = Vector::ZERO;
    for frame in 0..500 {
        let seconds = [0.0, 0.003, 0.02, 0.1][random.0.usize(..4)] * random.between(0.5, 1.0);
        if frame % 3 > 0 {
            let force = random.vector(10.0);
            world.body_mut(body).unwrap().add_force(force).unwrap();
            impulse += force * seconds;
        }
        world.advance(seconds).unwrap();
    }
    world.advance(2.0 * DT).unwrap();
    assert_close(velocity(&world, body), impulse / 2.0, 1e-4);
}

#[test]
fn a_force_that_cancels_gravity_hovers_even_through_dropped_time() {
    for seconds in [1.0, 0.07, 0.023, 0.001] {
        let mut world = World::builder().gravity(xy(0.0, -10.0)).build().unwrap();
        let body = world.add(Body::dynamic(ball(0.5)).mass(3.0)).unwrap();
        for _ in 0..200 {
            world.body_mut(body).unwrap().add_force(xy(0.0, 30.0)).unwrap();
            world.advance(seconds).unwrap();
        }
        assert_close(velocity(&world, body), Vector::ZERO, 1e-4);
    }
}

#[test]
fn a_steered_body_arrives_and_stops() {
    let goal = tilted(xy(7.0, -2.0), 1.0);
    for (rate, kind, repeats) in RATES
        .into_iter()
        .flat_map(|rate| {
            [BodyKind::Kinematic, BodyKind::Dynamic]
                .map(|kind| [false, true].map(|r| (rate, kind, r)))
        })
        .flatten()
    {
        let mut world = World::new();
        let body = world.add(Body::new(kind, Collider::new(ball(0.5)).at(xy(0.3, 0.0)))).unwrap();
        for frame in 0..rate {
            if frame == 0 || repeats {
                world.body_mut(body).unwrap().steer_to(goal).unwrap();
            }
            world.advance(1.0 / rate as f32).unwrap();
            assert!(position(&world, body).x < 7.001);
            if world.time() as f32 >= 1.0 / rate as f32 + DT {
                assert_at(&world, body, goal);
            }
        }
        assert_close(velocity(&world, body), Vector::ZERO, 1e-4);
    }
}

#[test]
fn a_platform_steered_once_a_frame_keeps_an_even_speed() {
    for rate in RATES {
        let mut world = World::new();
        let lift = world.add(Body::kinematic(slab(1.0, 0.1))).unwrap();
        for frame in 1..=rate {
            let goal = xy(0.0, 3.0 * frame as f32 / rate as f32);
            world.body_mut(lift).unwrap().steer_to(goal).unwrap();
            if world.advance(1.0 / rate as f32).unwrap().steps() > 0 {
                assert_close(velocity(&world, lift), xy(0.0, 3.0), 1e-3);
                assert_near(position(&world, lift).y, 3.0 * world.time() as f32, 1e-4);
            }
        }
    }
}

#[test]
fn a_bare_position_keeps_the_rotation_and_a_pose_sets_it() {
    let (mut world, mut found) = (World::new(), Vec::new());
    let body = Body::kinematic(slab(1.0, 0.1)).rotation(tilted(Vector::ZERO, 0.7).rotation);
    let body = world.add(body).unwrap();
    world.body_mut(body).unwrap().steer_to(xy(1.0, 0.0)).unwrap();
    run(&mut world, 3);
    assert_at(&world, body, tilted(xy(1.0, 0.0), 0.7));
    world.move_to(body, xy(2.0, 0.0), Filter::default(), &mut found).unwrap();
    assert_at(&world, body, tilted(xy(2.0, 0.0), 0.7));
    world.body_mut(body).unwrap().steer_to(Pose::IDENTITY).unwrap();
    run(&mut world, 3);
    assert_at(&world, body, Pose::IDENTITY);
}

#[test]
fn the_game_can_take_a_steered_body_back() {
    let mut world = World::new();
    let [saw, stone] = [(BodyKind::Kinematic, 0.0), (BodyKind::Dynamic, 9.0)]
        .map(|(kind, y)| world.add(Body::new(kind, cube(0.5)).at(xy(0.0, y))).unwrap());
    world.body_mut(saw).unwrap().steer_to(xy(1.0, 0.0)).unwrap();
    world.body_mut(saw).unwrap().set_angular_velocity(about_z(2.0)).unwrap();
    world.body_mut(stone).unwrap().steer_to(xy(1.0, 9.0)).unwrap();
    world.step();
    world.body_mut(stone).unwrap().apply_impulse(xy(0.0, 4.0)).unwrap();
    run(&mut world, 29);
    assert_at(&world, saw, tilted(xy(1.0, 0.0), 1.0));
    assert_close(velocity(&world, stone), xy(0.0, 4.0), 1e-5);
}

#[test]
fn a_blocked_door_closes_once_the_way_is_clear() {
    let (mut world, _) = on_floor();
    let jam = world.add(Body::dynamic(cube(0.5)).at(xy(0.0, 0.5))).unwrap();
    let door = world.add(Body::kinematic(cube(0.5)).at(xy(0.0, 1.6))).unwrap();
    world.body_mut(door).unwrap().steer_to(xy(0.0, 0.6)).unwrap();
    run(&mut world, 90);
    assert!(position(&world, door).y > 1.2);
    world.remove(jam).unwrap();
    run(&mut world, 3);
    assert_at(&world, door, xy(0.0, 0.6).into());
}

#[test]
fn code_run_before_each_step_gives_the_same_bits_at_any_frame_rate() {
    let (mut start, _) = on_floor();
    let bob = start.add(Body::dynamic(elastic(ball(0.2))).mass(1.0).at(xy(1.0, 0.5))).unwrap();
    let game = |world: &mut World, heard: &mut Vec<Event>| {
        heard.extend_from_slice(world.step_events());
        let mut bob = world.body_mut(bob)?;
        bob.add_force(xy(-40.0 * bob.view().position().x, 0.0))
    };
    let (mut stepped, mut expected) = (start.clone(), Vec::new());
    for _ in 0..120 {
        game(&mut stepped, &mut expected).unwrap();
        stepped.step();
    }
    assert!(expected.len() >= 4);
    for rate in RATES {
        let (mut world, mut heard) = (start.clone(), Vec::new());
        for _ in 0..2 * rate {
            world.advance_with(1.0 / rate as f32, |world| game(world, &mut heard)).unwrap();
        }
        assert_eq!((world.state_hash(), &heard), (stepped.state_hash(), &expected), "{rate}");
    }
    start.remove(bob).unwrap();
    assert!(start.advance_with(0.1, |world| game(world, &mut expected)).is_err());
    assert_eq!(start.time(), 0.0);
}

#[test]
fn a_game_that_steps_by_itself_sets_the_blend() {
    let mut world = World::new();
    let body = world.add(Body::dynamic(ball(0.5)).velocity(xy(60.0, 0.0))).unwrap();
    run(&mut world, 2);
    world.set_blend(0.25).unwrap();
    assert_close(world.body(body).unwrap().smooth_pose().position, xy(1.25, 0.0), 1e-5);
    assert!([-0.1, 1.1, f32::NAN].iter().all(|&blend| world.set_blend(blend).is_err()));
    assert_eq!(world.blend(), 0.25);
}

#[test]
fn forces_and_masses_fit_any_unit() {
    for unit in [1e-3, 100.0, 1000.0_f32] {
        let gravity = xy(0.0, -9.81 * unit);
        let mut world = World::builder().units_per_meter(unit).gravity(gravity).build().unwrap();
        let density = if unit < 1.0 { 1e12 } else { 1000.0 };
        let body = world.add(Body::dynamic(Collider::new(cube(unit)).density(density))).unwrap();
        let mut own = world.body_mut(body).unwrap();
        let (mass, inertia) = (own.view().mass(), own.view().inertia().unwrap());
        assert_near(mass / (density * (2.0 * unit).powi(DIM as i32)), 1.0, 1e-5);
        own.set_mass(mass).unwrap();
        own.set_inertia(inertia).unwrap();
        own.add_force(-gravity * mass).unwrap();
        own.apply_impulse(xy(mass * unit, 0.0)).unwrap();
        own.add_torque(inertia * about_z(60.0)).unwrap();
        assert!(own.add_force(xy(1e30, 0.0)).is_err() && own.apply_impulse(xy(1e30, 0.0)).is_err());
        world.step();
        let own = world.body(body).unwrap();
        assert_close(own.velocity() / unit, Vector::X, 1e-5);
        assert_near(dim::spin_dot(own.angular_velocity(), about_z(1.0)), 1.0, 1e-4);
    }
}

#[test]
fn a_steered_body_reads_its_true_velocity_after_every_frame() -> crate::Result<()> {
    for rate in [24, 75, 144, 1000] {
        let mut world = World::new();
        let lift = world.add(Body::kinematic(cube(0.5)))?;
        for frame in 1..=rate {
            world.body_mut(lift)?.steer_to(xy(0.0, 2.0 * frame as f32 / rate as f32))?;
            world.advance(1.0 / rate as f32)?;
            if world.time() > 0.0 {
                assert_close(velocity(&world, lift), xy(0.0, 2.0), 1e-3);
            }
        }
    }
    Ok(())
}

#[test]
fn a_goal_given_in_a_paused_frame_is_reached_afterwards() -> crate::Result<()> {
    for kind in [BodyKind::Kinematic, BodyKind::Dynamic] {
        let mut world = World::new();
        let body = world.add(Body::new(kind, cube(0.5)))?;
        world.body_mut(body)?.steer_to(xy(1.0, 2.0))?;
        world.advance(0.0)?;
        world.advance(0.1)?;
        assert_close(world.body(body).unwrap().position(), xy(1.0, 2.0), 1e-5);
    }
    Ok(())
}

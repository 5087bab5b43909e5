//! Stepping and interpolation.

use bevy_ecs::schedule::ScheduleLabel;

use super::*;

#[test]
fn a_fall_follows_its_parabola_and_is_drawn_one_step_behind() {
    play(|game| {
        let moving = (RigidBody::Dynamic, ball(0.5), Velocity::linear(xy(3.0, 0.0)));
        let body = game.spawn(moving.clone());
        let stepped = game.spawn((moving, NoInterpolation, at(0.0, 10.0)));
        game.run(0.1);
        for _ in 0..game.hertz {
            game.frame();
            let place = |time: f32| xy(3.0 * time, -0.5 * GRAVITY * time * time);
            assert_at(game.position(body), place(game.stepped_time()), 1e-4);
            // A chord of the parabola sags by g dt² / 8.
            assert_at(game.drawn(body), place(game.time() - STEP), 4e-4);
            assert_eq!(game.drawn(stepped), game.position(stepped));
            assert_near(game.get::<Velocity>(body).linear.y, -GRAVITY * game.stepped_time(), 1e-4);
        }
    });
}

#[test]
fn a_spin_is_drawn_at_an_even_rate() {
    play_weightless(|game| {
        for (index, rate) in [2.0, 17.0, 60.0].into_iter().enumerate() {
            let place = at(5.0 * index as f32, 0.0);
            let body = game.spawn((
                RigidBody::Dynamic,
                ball(0.5),
                Velocity::angular(about_z(rate)),
                place,
            ));
            let start = game.stepped_time();
            game.run(0.1);
            for _ in 0..20 {
                game.frame();
                let (found, angle) =
                    (game.get::<Transform>(body).rotation, rate * (game.time() - start - STEP));
                assert!((found * Vec3::X).distance(Quat::from_rotation_z(angle) * Vec3::X) < 1e-3);
                assert_near(found.length(), 1.0, 1e-6);
            }
        }
    });
}

#[test]
fn the_fixed_schedule_sees_true_poses_on_both_sides_of_the_step() {
    play_weightless(|game| {
        let body = game.spawn((RigidBody::Dynamic, ball(0.5), Velocity::linear(xy(64.0, 0.0))));
        let note = move |all: Query<&Transform>, mut seen: ResMut<Seen<f32>>| {
            seen.0.push(all.get(body).unwrap().translation.x);
        };
        game.collect::<f32>().add_systems(FixedUpdate, note).add_systems(
            FixedPostUpdate,
            (note.before(PhysicsSystems::Step), note.after(PhysicsSystems::Step)),
        );
        game.run(0.5);
        let seen = game.seen::<f32>();
        assert!(seen.len() >= 3 * 31);
        for (step, seen) in seen.chunks(3).enumerate() {
            assert_eq!(seen, [step, step, step + 1].map(|own| own as f32));
        }
    });
}

#[test]
fn a_heap_has_the_same_bits_at_every_frame_rate() {
    let mut runs = Vec::new();
    play(|game| {
        game.floor();
        for index in 0..3 {
            let place = at(0.2 * (index % 2) as f32, 0.6 + 1.1 * index as f32);
            game.spawn((RigidBody::Dynamic, block(0.5, 0.5), place));
        }
        let note =
            |physics: Res<Physics>, mut seen: ResMut<Seen<u64>>| seen.0.push(physics.state_hash());
        game.collect::<u64>().add_systems(FixedLast, note);
        game.run(1.1);
        runs.push(game.seen::<u64>()[..64].to_vec());
    });
    assert!(runs[0][0] != runs[0][63] && runs[0] == runs[1] && runs[0] == runs[2]);
}

#[test]
fn a_shot_stops_at_a_thin_wall() {
    play_weightless(|game| {
        game.spawn((block(0.001, 5.0), at(10.0, 0.0)));
        let shot = game.spawn((RigidBody::Dynamic, ball(0.01), Velocity::linear(xy(900.0, 0.0))));
        game.run(0.2);
        assert_near(game.drawn(shot).x, 10.0 - 0.011, 3e-3);
    });
}

#[test]
fn a_force_lasts_for_its_frame_or_its_step() {
    play_weightless(|game| {
        let [framed, stepped] =
            [0.0, 5.0].map(|y| game.spawn((RigidBody::Dynamic, ball(0.5), Mass(2.0), at(0.0, y))));
        let push = |body| move |mut physics: ResMut<Physics>| physics.add_force(body, xy(6.0, 0.0));
        game.app.add_systems(Update, push(framed)).add_systems(FixedUpdate, push(stepped));
        game.run(1.0);
        assert_near(game.get::<Velocity>(stepped).linear.x, 3.0 * game.stepped_time(), 1e-4);
        // What was added since the last step has yet to act.
        assert_near(
            game.get::<Velocity>(framed).linear.x,
            3.0 * (1.0 - 1.0 / 60.0),
            3.0 / 60.0 + 1e-3,
        );
    });
}

#[test]
fn it_follows_the_fixed_clock_and_its_pause() {
    play_weightless(|game| {
        let body = game.spawn((RigidBody::Kinematic, ball(0.5), Velocity::linear(xy(1.0, 0.0))));
        game.world().resource_mut::<Time<Fixed>>().set_timestep_hz(20.0);
        game.run(1.0);
        assert_eq!(game.physics().world().timestep(), 0.05);
        assert_near(game.drawn(body).x, 0.95, 1e-4);
        game.world().resource_mut::<Time<Virtual>>().pause();
        game.run(0.5);
        assert_near(game.drawn(body).x, 0.95, 1e-4);
    });
}

#[test]
fn it_can_step_in_another_schedule() {
    #[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
    struct Tick;
    play_with(CaromPlugin::default().in_schedule(Tick), |game| {
        let body = game.spawn((RigidBody::Kinematic, ball(0.5), Velocity::linear(xy(64.0, 0.0))));
        (0..3).for_each(|_| game.world().run_schedule(Tick));
        game.run(0.2);
        assert_eq!(game.drawn(body).x, 3.0);
    });
}

#[test]
fn only_what_moves_is_written() {
    play(|game| {
        game.floor();
        let sleeper = game.spawn((RigidBody::Dynamic, block(0.5, 0.5), at(0.0, 0.5)));
        game.spawn((RigidBody::Kinematic, ball(0.5), at(5.0, 5.0)));
        let faller = game.spawn((RigidBody::Dynamic, ball(0.5), at(500.0, 0.0)));
        let note = |new: Query<Entity, Or<(Changed<Transform>, Changed<Velocity>)>>,
                    mut seen: ResMut<Seen<Entity>>| {
            seen.0.extend(&new);
        };
        game.collect::<Entity>().add_systems(Last, note);
        game.run(1.0);
        assert!(game.physics().body(sleeper).unwrap().is_asleep());
        assert_eq!(game.drawn(sleeper), game.position(sleeper));
        game.seen::<Entity>();
        game.run(0.5);
        assert_eq!(game.seen::<Entity>(), vec![faller; game.hertz as usize / 2]);
    });
}

#[test]
fn a_crowd_in_several_tables_is_drawn_body_by_body() {
    #[derive(Component)]
    struct Odd;
    #[derive(Component)]
    #[component(storage = "SparseSet")]
    struct Hidden;
    play_weightless(|game| {
        game.world().register_disabling_component::<Hidden>();
        let mut crowd = Vec::from_iter((0..150).map(|index| {
            let (place, speed) = (2.0 * index as f32, 1.0 + index as f32 / 100.0);
            let own = (RigidBody::Dynamic, ball(0.5), Velocity::linear(xy(0.0, speed)));
            (game.spawn((own, at(place, 0.0))), place, speed)
        }));
        let mut random = fastrand::Rng::with_seed(1);
        game.run(0.1);
        for _ in 0..12 {
            let gone = crowd.swap_remove(random.usize(..crowd.len())).0;
            game.entity(gone).despawn();
            game.entity(crowd[random.usize(..crowd.len())].0).insert(Odd);
            game.frame();
            for &(body, place, speed) in &crowd {
                assert_at(game.drawn(body), xy(place, speed * (game.time() - STEP)), 1e-4);
            }
        }
    });
}

//! Stopping the clock, the step or one body.

use bevy_ecs::entity_disabling::Disabled;

use super::*;

#[derive(Resource)]
struct Paused;

/// Runs a test with each way to pause.
fn play_pausing(test: impl Fn(&mut Game, fn(&mut Game, bool))) {
    play_weightless(|game| {
        test(game, |game, is_paused| {
            let mut time = game.world().resource_mut::<Time<Virtual>>();
            if is_paused { time.pause() } else { time.unpause() }
        })
    });
    play_weightless(|game| {
        let step = PhysicsSystems::Step.run_if(not(resource_exists::<Paused>));
        game.app.configure_sets(FixedPostUpdate, step);
        test(game, |game, is_paused| match is_paused {
            true => game.world().insert_resource(Paused),
            false => _ = game.world().remove_resource::<Paused>(),
        })
    });
}

#[test]
fn a_pause_writes_no_transform() {
    play_pausing(|game, pause| {
        let body = game.spawn((RigidBody::Dynamic, ball(0.5), Velocity::linear(xy(1.0, 0.0))));
        let written =
            |game: &mut Game| game.entity(body).get_ref::<Transform>().unwrap().last_changed();
        game.run(0.3);
        pause(game, true);
        game.run(0.1);
        let before = written(game);
        game.run(0.2);
        assert_eq!(written(game), before);
        pause(game, false);
        game.run(0.2);
        assert_near(game.drawn(body).x, 0.5 - STEP, 2.0 * STEP);
    });
}

#[test]
fn a_kinematic_body_that_is_moved_in_a_pause_strikes_nothing_on_the_way() {
    play_pausing(|game, pause| {
        let wall = game.spawn((RigidBody::Kinematic, block(0.5, 0.5)));
        let between = game.spawn((RigidBody::Dynamic, ball(0.5), at(5.0, 0.0)));
        game.run(0.2);
        pause(game, true);
        game.run(0.1);
        game.edit::<Transform>(wall).translation.x = 10.0;
        game.run(0.1);
        pause(game, false);
        game.run(0.2);
        assert_eq!([wall, between].map(|own| game.position(own).x), [10.0, 5.0]);
    });
}

#[test]
fn a_steady_force_does_not_pile_up_in_a_pause() {
    play_pausing(|game, pause| {
        let body = game.spawn((RigidBody::Dynamic, ball(0.5), Mass(1.0)));
        game.app.add_systems(FixedUpdate, move |mut physics: ResMut<Physics>| {
            physics.add_force(body, Vector::X);
        });
        for is_paused in [false, true, false] {
            pause(game, is_paused);
            game.run(0.3);
        }
        assert!(game.stepped_time() > 0.55);
        assert_near(game.get::<Velocity>(body).linear.x, game.stepped_time(), 1e-4);
    });
}

#[test]
fn a_body_that_is_off_is_carried_by_the_one_above() {
    play_weightless(|game| {
        let hero = game.spawn((RigidBody::Dynamic, ball(0.5), Velocity::linear(xy(2.0, 0.0))));
        let flying = Velocity::linear(xy(0.0, 3.0));
        let load = game.spawn((RigidBody::Dynamic, ball(0.2), flying, at(9.0, 9.0)));
        game.run(0.3);
        game.entity(load).insert((PhysicsDisabled, ChildOf(hero), at(0.0, 1.0)));
        for _ in 0..game.hertz / 2 {
            game.frame();
            assert_at(game.drawn(load), xy(2.0 * (game.time() - STEP), 1.0), 1e-4);
        }
        game.entity(load).remove::<PhysicsDisabled>().insert(Velocity::default());
        let dropped = xy(2.0 * game.stepped_time(), 1.0);
        game.run(0.3);
        assert_at(game.drawn(load), dropped, 1e-4);
    });
}

#[test]
fn a_kinematic_body_from_a_pool_appears_where_it_is_put() {
    play_weightless(|game| {
        let wall = game.spawn((RigidBody::Kinematic, block(0.5, 0.5), PhysicsDisabled));
        let between = game.spawn((RigidBody::Dynamic, ball(0.5), at(5.0, 0.0)));
        game.run(0.1);
        game.edit::<Transform>(wall).translation.x = 1.0;
        game.run(0.1);
        assert_eq!(game.position(wall).x, 1.0);
        game.entity(wall).remove::<PhysicsDisabled>().insert(at(10.0, 0.0));
        game.run(0.1);
        assert_eq!([wall, between].map(|own| game.position(own).x), [10.0, 5.0]);
    });
}

fn switch_rigs_off_with<C: Component + Default>() {
    play(|game| {
        let car = rigs::car(game);
        let figure = game.spawn((Ragdoll::humanoid(1.8, 75.0), at(9.0, 0.0)));
        game.run(0.1);
        let parts = [car, figure].map(|own| game.world().get::<Children>(own).unwrap()[0]);
        let before = parts.map(|own| game.position(own));
        [car, figure].into_iter().for_each(|own| _ = game.entity(own).insert(C::default()));
        let start = game.stepped_time();
        game.run(0.3);
        let time_off = game.stepped_time() - start;
        assert_eq!(parts.map(|own| game.position(own)), before);

        [car, figure].into_iter().for_each(|own| _ = game.entity(own).remove::<C>());
        game.run(0.2);
        // Whatever its springs do, the centre of mass has fallen freely for the time that it was on.
        let bodies = || game.physics().world().bodies();
        let momentum: f32 = bodies().map(|own| own.mass() * own.velocity().y).sum();
        let mass: f32 = bodies().map(|own| own.mass()).sum();
        assert_near(momentum / mass, -GRAVITY * (game.stepped_time() - time_off), 0.01);
    });
}

#[test]
fn the_parts_of_a_rig_are_off_while_it_is() {
    switch_rigs_off_with::<PhysicsDisabled>();
    switch_rigs_off_with::<Disabled>();
}

#[test]
fn the_game_goes_on_while_the_resource_is_away() {
    play_weightless(|game| {
        let body = game.spawn((RigidBody::Dynamic, ball(0.5), Velocity::linear(xy(1.0, 0.0))));
        game.run(0.2);
        let away = game.world().remove_resource::<Physics>().unwrap();
        let late = game.spawn((ball(0.5), at(0.0, 5.0)));
        game.run(0.2);
        game.world().insert_resource(away);
        game.run(0.2);
        assert_near(game.position(body).x, 0.4, 2.0 * STEP);
        assert_eq!(game.position(late), xy(0.0, 5.0));
    });
}

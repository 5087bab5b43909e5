//! Going back to a clone or a snapshot.

use bevy_ecs::entity::{EntityHashMap, MapEntities};

use super::*;

struct Cast {
    hero: Entity,
    car: Entity,
    sleeper: Entity,
    bob: Entity,
}

fn scene(game: &mut Game) -> Cast {
    let floor = game.floor();
    let shared = Collider::from(block(0.5, 0.5).shape().unwrap());
    let sleeper = game.spawn((RigidBody::Dynamic, shared.clone(), at(-10.0, 0.5)));
    game.spawn((RigidBody::Dynamic, shared, at(-10.2, 6.0)));
    let bob = game.spawn((RigidBody::Dynamic, ball(0.2), Mass(1.0), at(-20.0, 5.0)));
    game.entity(bob).insert(Joint {
        break_force: Some(100.0),
        ..Joint::distance(floor, bob, xy(-22.0, 5.0), xy(-20.0, 5.0))
    });
    let hero = game.spawn((Character::default(), block(0.3, 0.8), at(-15.0, 0.8)));
    Cast { hero, car: rigs::car(game), sleeper, bob }
}

/// Steps with inputs of every sort, each given once. Returns all that can be seen after each step.
fn replay(game: &mut Game, cast: &Cast) -> Vec<(u64, [Transform; 4])> {
    let step = |step| {
        match step {
            3 => game.edit::<Character>(cast.hero).walk = xy(2.0, 0.0),
            5 => game.edit::<Controls>(cast.car).throttle = 1.0,
            7 => {
                _ = game
                    .entity(cast.sleeper)
                    .insert(PhysicsMaterial { restitution: 0.9, ..Default::default() })
            }
            9 => game.physics_mut().apply_impulse(cast.bob, xy(0.0, -50.0)),
            11 => game.edit::<Transform>(cast.sleeper).scale.y = 0.5,
            13 => _ = game.entity(cast.bob).remove::<Mass>(),
            _ => {}
        }
        game.world().run_schedule(bevy_app::FixedMain);
        (
            game.physics().state_hash(),
            [cast.hero, cast.car, cast.sleeper, cast.bob].map(|own| game.get(own)),
        )
    };
    (0..24).map(step).collect()
}

#[test]
fn a_clone_and_a_snapshot_replay_to_the_same_bits() {
    play(|game| {
        let cast = scene(game);
        game.run(0.8);
        assert!(game.physics().body(cast.sleeper).unwrap().is_asleep());
        let (saved, bytes, shown) =
            (game.physics().clone(), game.physics().to_bytes(), game.get::<Transform>(cast.bob));
        let first = replay(game, &cast);
        assert!(!game.entity(cast.bob).contains::<Joint>());

        for restored in [saved, Physics::from_bytes(&bytes).unwrap()] {
            game.run(0.1);
            game.world().insert_resource(restored);
            sync_physics(game.world());
            assert_eq!(game.get::<Transform>(cast.bob), shown);
            assert!(
                game.entity(cast.bob).contains::<Joint>()
                    && !game.entity(cast.sleeper).contains::<PhysicsMaterial>()
            );
            assert_eq!(replay(game, &cast), first);
        }

        // Another run, whose entities have other ids.
        let mut other = Game::new(CaromPlugin::default(), game.hertz);
        (0..7).for_each(|_| _ = other.spawn(()));
        let twin = scene(&mut other);
        other.frame();
        let [old, new] = [&mut *game, &mut other].map(|own| {
            let mut all = Vec::from_iter(
                own.world().query_filtered::<Entity, With<Transform>>().iter(own.app.world()),
            );
            all.sort_by_key(|own| own.index_u32());
            all
        });
        let mut restored = Physics::from_bytes(&bytes).unwrap();
        restored.map_entities(&mut EntityHashMap::from_iter(old.into_iter().zip(new)));
        other.world().insert_resource(restored);
        assert_eq!(replay(&mut other, &twin), first);
    });
}

#[test]
fn components_that_are_rolled_back_too_are_not_taken_for_edits() {
    play(|game| {
        let cast = scene(game);
        game.run(0.3);
        let saved = game.physics().clone();
        let own = (
            game.get::<Transform>(cast.bob),
            game.get::<Velocity>(cast.bob),
            game.get::<Collider>(cast.bob),
        );
        let first = replay(game, &cast);
        game.entity(cast.bob).insert(own);
        *game.physics_mut() = saved;
        assert_eq!(replay(game, &cast), first);
    });
}

#[test]
fn a_rollback_keeps_the_entities_that_there_are_now() {
    play_weightless(|game| {
        let [kept, gone] =
            [0.0, 5.0].map(|y| game.spawn((RigidBody::Dynamic, ball(0.5), at(0.0, y))));
        let saved = game.physics().clone();
        game.entity(gone).despawn();
        game.entity(kept).insert(at(3.0, 0.0));
        let new = game.spawn((ball(0.5), at(9.0, 0.0)));
        game.run(0.1);
        *game.physics_mut() = saved;
        game.frame();
        assert_eq!((game.drawn(kept), game.position(new)), (Vector::ZERO, xy(9.0, 0.0)));
        assert_eq!(game.physics().world().body_count(), 2);
    });
}

#[test]
fn a_damaged_snapshot_is_refused() {
    play(|game| {
        game.floor();
        let bytes = game.physics().to_bytes();
        for place in 0..bytes.len() {
            let mut flipped = bytes.clone();
            flipped[place] ^= 0x10;
            assert!(
                Physics::from_bytes(&flipped).is_err()
                    && Physics::from_bytes(&bytes[..place]).is_err()
            );
        }
    });
}

#[test]
fn an_entity_can_be_copied_through_reflection_alone() {
    play(|game| {
        let cast = scene(game);
        game.run(0.1);
        let registry = game.world().resource::<AppTypeRegistry>().clone();
        let registry = registry.read();
        let mut other = Game::new(CaromPlugin::default(), game.hertz);
        for original in [cast.hero, cast.sleeper] {
            let copy = other.spawn(game.get::<Transform>(original));
            let ours =
                registry.iter().filter(|own| own.type_info().type_path().starts_with("bevy_carom"));
            for component in ours.filter_map(|own| own.data::<ReflectComponent>()) {
                if let Some(value) = component.reflect(game.app.world().entity(original)) {
                    component.insert(&mut other.entity(copy), &*value.to_dynamic(), &registry);
                }
            }
            let [old, new] = [(&*game, original), (&other, copy)]
                .map(|(game, own)| game.physics().body(own).unwrap());
            assert_eq!(
                (new.kind(), new.mass(), new.velocity()),
                (old.kind(), old.mass(), old.velocity())
            );
        }
    });
}

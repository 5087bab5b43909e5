//! Rays, sweeps and overlaps.

use super::*;

#[test]
fn queries_see_a_spawn_and_a_despawn_in_the_next_system() {
    play(|game| {
        let spawn = |mut commands: Commands| {
            let mut body = commands.spawn(RigidBody::Kinematic);
            body.with_child((ball(0.5), at(1.0, 0.0)))
                .insert(at(3.0, 0.0).with_scale(Vec3::splat(2.0)));
        };
        let despawn = |body: Single<Entity, With<RigidBody>>, mut commands: Commands| {
            commands.entity(*body).despawn()
        };
        let look = |space: SpatialQuery,
                    _: Query<&mut Transform>,
                    mut seen: ResMut<Seen<Option<f32>>>| {
            let hit =
                space.cast_ray(ray(Vector::ZERO, Vector::X), f32::MAX, &SpatialFilter::default());
            seen.0.push(hit.map(|hit| hit.distance));
        };
        game.collect::<Option<f32>>().add_systems(Update, (spawn, look, despawn, look).chain());
        (0..3).for_each(|_| game.frame());
        assert_eq!(game.seen::<Option<f32>>(), [Some(4.0), None].repeat(3));
    });
}

#[test]
fn a_sync_shows_an_edit_in_place_to_the_next_system() {
    play(|game| {
        game.spawn((ball(0.5), at(1.0, 0.0)));
        let shift = |mut own: Single<&mut Transform>| own.translation.x += 1.0;
        let look = |space: SpatialQuery, mut seen: ResMut<Seen<f32>>| {
            seen.0.extend(
                space
                    .project_point(Vector::ZERO, &SpatialFilter::default())
                    .map(|hit| hit.distance),
            );
        };
        game.collect::<f32>().add_systems(Update, (shift, sync_physics, look).chain());
        (0..2).for_each(|_| game.frame());
        assert_eq!(game.seen::<f32>(), [1.5, 2.5]);
    });
}

#[test]
fn each_query_gives_the_surface_that_geometry_does() {
    play(|game| {
        let near = game.spawn((ball(1.0), at(5.0, 0.0)));
        let far = game.spawn((ball(1.0), at(9.0, 0.0), CollisionLayers { layers: 2, mask: 0 }));
        let sensor = game.spawn((ball(0.2), at(1.0, 0.0), Sensor));
        let (physics, all, along) =
            (game.physics(), SpatialFilter::default(), ray(Vector::ZERO, Vector::X));
        for (hit, distance) in [
            (physics.cast_ray(along, 4.1, &all), 4.0),
            (
                physics.cast_shape(&ball(0.5), Vector::ZERO, along.direction, f32::INFINITY, &all),
                3.5,
            ),
            (physics.overlapping(&ball(0.5), xy(3.75, 0.0), &all).pop(), -0.25),
            (physics.containing(xy(4.5, 0.0), &all).pop(), -0.5),
            (physics.project_point(xy(2.0, 0.0), &all), 2.0),
        ] {
            let hit = hit.unwrap();
            assert_eq!(hit.collider, near);
            assert_near(hit.distance, distance, 1e-3);
            assert_at(hit.point, xy(4.0, 0.0), 1e-3);
            assert_at(hit.normal, Vector::NEG_X, 1e-3);
        }
        assert_eq!(physics.cast_ray(along, 3.9, &all), None);
        assert_eq!(physics.cast_shape(&ball(0.5), Vector::ZERO, along.direction, 3.4, &all), None);

        let found = |filter| {
            Vec::from_iter(physics.cast_ray_all(along, 99.0, &filter).iter().map(|hit| hit.body))
        };
        assert_eq!(found(SpatialFilter { sensors: true, ..all.clone() }), [sensor, near, far]);
        assert_eq!(found(SpatialFilter { mask: 2, ..all.clone() }), [far]);
        assert_eq!(found(SpatialFilter::ignoring(near)), [far]);
        assert_eq!(found(SpatialFilter { only: Some(&|own| own == near), ..all }), [near]);
    });
}

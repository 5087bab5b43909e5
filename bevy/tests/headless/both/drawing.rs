//! Gizmos, meshes, picking and shakes: what looks the same in both dimensions.

use bevy_asset::{AssetPlugin, Assets};
use bevy_camera::Camera;
use bevy_gizmos::GizmoPlugin;
use bevy_gizmos::prelude::*;
use bevy_mesh::{Mesh, MeshPlugin};
use bevy_picking::Pickable;
use bevy_picking::backend::PointerHits;
use bevy_picking::backend::ray::{RayId, RayMap};
use bevy_picking::pointer::PointerId;

use super::*;

fn add_assets(game: &mut Game) {
    game.app.add_plugins((AssetPlugin::default(), MeshPlugin));
}

#[test]
fn gizmos_outline_a_collider_where_it_is_drawn() {
    play_weightless(|game| {
        add_assets(game);
        game.app.add_plugins((GizmoPlugin, CaromDebugPlugin));
        let body = game.spawn((RigidBody::Dynamic, ball(0.5), Velocity::linear(xy(30.0, 0.0))));
        game.run(0.2);
        let drawn = raise(game.drawn(body));
        let assets = game.app.world().resource::<Assets<GizmoAsset>>();
        let ends =
            Vec::from_iter(assets.iter().flat_map(|own| own.1.buffer().list_positions.clone()));
        assert!(ends.len() >= 32);
        ends.iter().for_each(|end| assert_near(end.distance(drawn), 0.5, 1e-3));
    });
}

#[test]
fn a_body_waits_for_its_mesh_and_follows_changes_to_it() {
    play(|game| {
        add_assets(game);
        game.floor();
        let handle = game.app.world().resource::<Assets<Mesh>>().reserve_handle();
        let body = game.spawn((RigidBody::Dynamic, at(0.0, 1.0)));
        let model = game.spawn((ColliderFromMesh::Hull, ChildOf(body)));
        game.spawn((MeshHandle(handle.clone()), Transform::default(), ChildOf(model)));
        game.run(0.3);
        assert_eq!(game.drawn(body), xy(0.0, 1.0));
        for half in [0.9, 0.5] {
            let mesh = block(half, half).to_mesh().unwrap();
            game.world().resource_mut::<Assets<Mesh>>().insert(&handle, mesh).unwrap();
            game.run(0.6);
            assert_near(game.drawn(body).y, half, 0.01);
        }
        game.entity(model).remove::<ColliderFromMesh>();
        game.frame();
        assert!(game.physics().body(body).unwrap().collider().is_none());
    });
}

#[test]
fn a_concave_mesh_is_exact_at_once_and_its_users_share_one_shape() {
    play(|game| {
        add_assets(game);
        let mesh = game.world().resource_mut::<Assets<Mesh>>().add(ring());
        let [first, second] = [0.0, 9.0]
            .map(|x| game.spawn((MeshHandle(mesh.clone()), ColliderFromMesh::Exact, at(x, 0.0))));
        assert_near(game.ray(Vector::ZERO, Vector::X).unwrap().distance, 1.0, 0.01);
        assert_eq!(game.get::<Collider>(first), game.get::<Collider>(second));
    });
}

#[test]
fn picking_finds_solids_where_they_are_drawn_nearest_first() {
    play_weightless(|game| {
        game.app.init_resource::<RayMap>().add_message::<PointerHits>();
        let camera = game.spawn(Camera::default());
        let place = |z| Transform::from_xyz(0.0, 0.0, z);
        let back =
            game.spawn((block(20.0, 20.0), place(-30.0), CollisionLayers { layers: 2, mask: 0 }));
        let shot = game.spawn((
            RigidBody::Dynamic,
            ball(0.01),
            Velocity::linear(xy(30.0, 0.0)),
            place(0.0),
        ));
        game.spawn((ball(3.0), Sensor, ChildOf(shot)));
        game.spawn((
            block(20.0, 20.0),
            place(30.0),
            Pickable::IGNORE,
            CollisionLayers { layers: 2, mask: 0 },
        ));
        game.run(0.2);

        let origin = raise(game.drawn(shot)).with_z(100.0);
        let id = RayId::new(camera, PointerId::Mouse);
        game.world().resource_mut::<RayMap>().map.insert(id, Ray3d::new(origin, Dir3::NEG_Z));
        game.frame();
        let hits = game.world().resource_mut::<Messages<PointerHits>>().drain().next().unwrap();
        assert_eq!(Vec::from_iter(hits.picks.iter().map(|own| own.0)), [shot, back]);
        assert_near(hits.picks[0].1.depth, 100.0, 0.011);
        assert!(hits.picks[0].1.position.unwrap().distance(origin.with_z(0.0)) < 0.011);
    });
}

#[test]
fn a_shake_stays_within_its_reach_and_leaves_the_camera_where_it_was() {
    play(|game| {
        let camera = game.spawn((CameraShake::new(0.5, 0.0), at(3.0, 4.0)));
        game.edit::<CameraShake>(camera).kick(1.0);
        let mut furthest = 0.0_f32;
        for _ in 0..4 * game.hertz {
            game.frame();
            furthest = furthest.max((game.drawn(camera) - xy(3.0, 4.0)).abs().max_element());
        }
        assert!((0.05..=0.5).contains(&furthest), "{furthest}");
        assert_at(game.drawn(camera), xy(3.0, 4.0), 1e-5);
    });
}

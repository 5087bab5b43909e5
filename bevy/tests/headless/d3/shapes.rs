//! Colliders from primitives and from a glTF scene.

use std::path::Path;

use bevy_asset::io::memory::{Dir, MemoryAssetReader};
use bevy_asset::io::{AssetSourceBuilder, AssetSourceId};
use bevy_asset::{AssetApp, AssetPlugin, AssetServer};
use bevy_camera::CameraPlugin;
use bevy_carom::carom::d3::{Aabb, Pose};
use bevy_gltf::{GltfAssetLabel, GltfPlugin};
use bevy_mesh::{Mesh, MeshPlugin};
use bevy_world_serialization::{WorldAssetRoot, WorldSerializationPlugin};

use super::both::*;

#[test]
fn each_primitive_reaches_as_far_as_its_mesh() {
    fn check(primitive: impl Into<Collider> + Into<Mesh> + Copy) {
        let exact: Collider = primitive.into();
        let meshed = Collider::from_mesh(&primitive.into(), ColliderFromMesh::Exact).unwrap();
        for turn in [Vec3::ZERO, Vec3::new(0.4, 0.9, 0.2), Vec3::new(-1.0, 0.1, 2.0)] {
            let pose = Pose::new(Vec3::ZERO, Quat::from_scaled_axis(turn));
            let [a, b] = [&exact, &meshed].map(|own| {
                let shape = own.shape().unwrap();
                Aabb::from_points(
                    shape.facets(8).flat_map(|own| own.corners).map(|own| pose.to_world(own)),
                )
            });
            assert!(a.min.distance(b.min).max(a.max.distance(b.max)) < 0.04, "{exact:?}");
        }
    }
    check(Sphere::new(0.7));
    check(Cuboid::new(1.0, 2.0, 3.0));
    check(Capsule3d::new(0.3, 1.0));
    check(Cylinder::new(0.4, 2.0));
    check(Cone::new(0.5, 2.0));
    check(ConicalFrustum { radius_top: 0.2, radius_bottom: 0.9, height: 1.5 });
    check(Torus::new(0.5, 1.1));
    check(Tetrahedron::default());
    check(Triangle3d::default());
    check(Plane3d::new(Vec3::new(1.0, 1.0, 0.5), Vec2::new(1.0, 2.0)));
}

/// One triangle at y = 0, used by a node and by its mirrored, stretched child.
const LEVEL: &str = r#"{
    "asset": {"version": "2.0"},
    "scenes": [{"nodes": [0]}],
    "nodes": [
        {"mesh": 0, "children": [1]},
        {"mesh": 0, "translation": [0, 1, 0], "scale": [-3, 1, 1]}
    ],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, -1], "max": [1, 0, 1]}],
    "bufferViews": [{"buffer": 0, "byteLength": 36}],
    "buffers": [{"uri": "level.bin", "byteLength": 36}]
}"#;

#[test]
fn a_loaded_scene_is_solid_in_the_frame_that_it_appears() {
    play(|game| {
        let files = Dir::default();
        let corners = [0.0_f32, 0.0, -1.0, 0.0, 0.0, 1.0, 1.0, 0.0, 0.0];
        files.insert_asset_text(Path::new("level.gltf"), LEVEL);
        files.insert_asset(Path::new("level.bin"), corners.map(f32::to_le_bytes).concat());
        let source =
            AssetSourceBuilder::new(move || Box::new(MemoryAssetReader { root: files.clone() }));
        game.app.register_asset_source(AssetSourceId::Default, source);
        game.app.add_plugins((
            AssetPlugin::default(),
            MeshPlugin,
            CameraPlugin,
            WorldSerializationPlugin,
            GltfPlugin::default(),
        ));
        game.app.finish();
        game.world().resource::<AppTypeRegistry>().write().register_derived_types();
        let scene = game
            .app
            .world()
            .resource::<AssetServer>()
            .load(GltfAssetLabel::Scene(0).from_asset("level.gltf"));
        let place = at(10.0, 0.0).with_scale(Vec3::splat(2.0));
        let level =
            game.spawn((WorldAssetRoot(scene), ColliderFromMesh::Exact, RigidBody::Static, place));
        let appears = |game: &mut Game| {
            game.frame();
            game.entity(level).contains::<Children>()
        };
        assert!((0..10_000).any(|_| appears(game)));
        let height =
            |x| game.ray(xy(x, 9.0), Vec3::NEG_Y).map(|hit| (hit.body, hit.point.y.round()));
        assert_eq!(
            [3.9, 4.1, 11.9, 12.1].map(height),
            [None, Some((level, 2.0)), Some((level, 0.0)), None]
        );
    });
}

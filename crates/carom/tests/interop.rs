//! The features `mint` and `serde`.

use carom::d2::{self, Event};
use carom::{BodyId, d3};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;

#[track_caller]
fn assert_survives<T: Serialize + DeserializeOwned + PartialEq + std::fmt::Debug>(value: T) {
    assert_eq!(serde_json::from_str::<T>(&serde_json::to_string(&value).unwrap()).unwrap(), value);
}

#[test]
fn mint_values_go_in_and_come_out() {
    let position = mint::Vector3 { x: 1.0, y: 2.0, z: 3.0 };
    let half_turn = mint::Quaternion { v: [0.0, 1.0, 0.0].into(), s: 0.0 };
    let pose = d3::Pose::new(position, half_turn);
    let found: mint::Point3<f32> = pose.to_world(mint::Point3 { x: 1.0, y: 0.0, z: 0.0 }).into();
    assert_eq!(found, [0.0, 2.0, 3.0].into());
    assert_eq!(mint::Quaternion::from(pose.rotation), half_turn);
}

#[test]
fn values_and_events_survive_serde() {
    assert_survives(d2::Pose::new([1.0, 2.0], 0.3));
    assert_survives(d3::Pose::new([1.0, 2.0, 3.0], [0.6, 0.0, 0.0, 0.8]));
    assert_survives(d2::Aabb::new([0.0, 1.0], [2.0, 3.0]));
    assert_survives(d3::Ray::new([0.0; 3], [1.0, 2.0, 3.0]));
    assert_survives((d2::BodyKind::Kinematic, d3::Detail::Box, d2::Tile::Rising));

    let (mut world, ball) = (d2::World::new(), d2::Shape::ball(1.0).unwrap());
    world.add(d2::Body::fixed(&ball)).unwrap();
    world.add(d2::Body::dynamic(&ball).at([3.0, 0.0]).velocity([-120.0, 0.0])).unwrap();
    let events = world.step().events().to_vec();
    assert!(matches!(events[0], Event::Begin(_)));
    assert_survives(events);
}

#[test]
fn what_no_world_could_have_written_is_refused() {
    assert!(serde_json::from_value::<d2::Rotation>(json!([2, 0])).is_err());
    assert!(serde_json::from_value::<BodyId>(json!([0, 2])).is_ok());
    assert!(serde_json::from_value::<BodyId>(json!([0, 1])).is_err());
}

//! Vehicles and ragdolls.

use super::*;

pub fn car(game: &mut Game) -> Entity {
    let wheels = WHEELS.map(|hub| Wheel::new(lower(hub), 0.35));
    let vehicle = Vehicle { forward: Vector::X, ..Vehicle::new(wheels) };
    game.spawn((vehicle, block(1.0, 0.2), Mass(1200.0), at(0.0, 0.65)))
}

fn part(game: &Game, root: Entity, name: &str) -> Entity {
    let world = game.app.world();
    let mut parts = world.get::<Children>(root).unwrap().iter();
    parts.find(|&own| world.get::<Name>(own).unwrap().as_str() == name).unwrap()
}

#[test]
fn a_car_speeds_up_as_its_engine_says_and_takes_its_wheels_along() {
    play(|game| {
        game.floor();
        let car = car(game);
        game.edit::<Controls>(car).throttle = 1.0;
        game.run(1.0);
        assert_near(game.get::<Velocity>(car).linear.x, 5.0 * game.stepped_time(), 0.2);
        let wheel = part(game, car, "wheel_0");
        assert!(game.get::<Transform>(wheel).translation.distance(WHEELS[0]) < 0.1);
        assert_near(game.drawn(wheel).y, 0.35, 0.01);

        game.edit::<Transform>(car).translation.x = -50.0;
        game.edit::<Vehicle>(car).brakes = Some(6.0);
        *game.edit::<Controls>(car) = Controls { brake: 1.0, ..Default::default() };
        game.run(1.0);
        assert_near(game.drawn(car).x, -50.0 + 25.0 / 12.0, 0.25);
        assert_near(game.drawn(wheel).x - game.drawn(car).x, WHEELS[0].x, 0.03);

        game.entity(car).remove::<Vehicle>();
        assert_eq!(game.physics().world().body_count(), 2);
    });
}

#[test]
fn a_ragdoll_weighs_what_it_is_told_holds_a_pose_and_hangs_together() {
    play(|game| {
        let root =
            game.spawn((Ragdoll::humanoid(0.9, 75.0), at(3.0, 1.0).with_scale(Vec3::splat(2.0))));
        game.frame();
        let [hips, arm, hand] =
            ["hips", "left_upper_arm", "left_lower_arm"].map(|own| part(game, root, own));
        assert_near(game.physics().world().bodies().map(|own| own.mass()).sum(), 75.0, 1e-2);
        assert_at(game.drawn(hips), xy(3.0, 1.9), 0.02);

        game.entity(root).insert(RagdollPose {
            rotations: vec![("left_upper_arm".into(), turn(1.5))],
            strength: 1.0,
        });
        game.spawn(Joint::fixed(None, hips, xy(3.0, 1.9)));
        game.run(0.7);
        let (sin, cos) = 1.5_f32.sin_cos();
        assert_at(game.drawn(hand) - game.drawn(arm), 0.18 * 1.8 * xy(sin, -cos), 0.02);
        game.entity(root).despawn();
        assert_eq!(game.physics().world().body_count(), 0);
    });
}

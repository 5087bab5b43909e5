//! Ragdolls.

use super::common::*;

#[test]
fn a_ragdoll_of_any_height_is_asleep_within_five_seconds_of_falling() {
    for (height, drop, push) in [(1.8, 0.0, 0.5), (1.8, 3.0, -2.0), (1.8, 1.0, 4.0), (0.18, 0.2, 0.3), (18.0, 0.0, 2.0)] {
        let mut world = on_floor();
        let velocity = Vector::from_slice(&[push, 0.0, 0.3 * push]);
        Ragdoll::humanoid(height).at(xy(0.0, drop)).velocity(velocity).add(&mut world).unwrap();
        let steps = (300.0 * f32::max(1.0, height / 1.8).sqrt()) as usize;
        let ([gap, _], held) = widest_gaps(&mut world, steps);
        assert!(gap <= (0.25 * 0.075 * height).min(0.01) && held == 0.0 && awake(&world) == 0, "{height} {drop}: {gap} {held} {}", awake(&world));
    }
}

#[test]
fn a_limp_figure_that_is_stood_upright_falls() {
    let mut world = on_floor();
    let figure = Ragdoll::humanoid(1.8).add(&mut world).unwrap();
    run(&mut world, 240);
    figure.bodies().for_each(|own| assert_under(body(&world, own).position().y, 0.9));
}

#[test]
fn a_ragdoll_is_whole_after_a_hit_at_300_metres_a_second() {
    for is_thrown in [false, true] {
        let mut world = on_floor();
        world.add(Body::fixed(brick(0.01, 50.0, 50.0)).at(xy(4.0, 0.0))).unwrap();
        let velocity = xy(if is_thrown { 300.0 } else { 0.0 }, 0.0);
        let figure = Ragdoll::humanoid(1.8).mass(70.0).at(xy(0.0, 0.1)).velocity(velocity).add(&mut world).unwrap();
        let start = Vector::from_slice(&[-3.0, 1.4, 0.05]);
        world.add(ball(0.1, 5.0, start).velocity(xy(300.0, 0.0) - velocity)).unwrap();
        let ([gap, _], held) = widest_gaps(&mut world, 60);
        assert!(gap <= 0.01 && held < 0.2, "{gap} {held}");
        world.joints().for_each(|own| assert_under(own.error()[1], 0.02));
        assert!(figure.bodies().all(|own| body(&world, own).position().x < 4.0));
    }
}

#[test]
fn a_ragdoll_takes_a_pose_if_it_is_strong_enough() {
    let mut world = falling();
    let figure = Ragdoll::humanoid(1.8).mass(70.0).add(&mut world).unwrap();
    world.body_mut(figure.body("hips").unwrap()).unwrap().set_kind(BodyKind::Kinematic).unwrap();
    let turned = |angle: f32| {
        let mut world = World::new();
        let own = world.add(ball(1.0, 1.0, Vector::ZERO).angular_velocity(Spin::about_z(angle / DT))).unwrap();
        (world.step().steps(), body(&world, own).pose().rotation).1
    };
    let mut pose = figure.pose(&world);
    for (name, angle) in [("left_upper_arm", 1.2), ("left_lower_arm", 0.4), ("right_upper_leg", 1.0), ("right_lower_leg", -0.5)] {
        pose[figure.index(name).unwrap()] = turned(angle);
    }
    let [hand, foot] = ["left_lower_arm", "right_lower_leg"].map(|own| figure.body(own).unwrap());
    figure.drive(&mut world, &pose, 1.0).unwrap();
    run(&mut world, 60);
    assert_near(heading(&world, hand), 1.6, 0.01);
    assert_near(heading(&world, foot), 0.5, 0.01);
    figure.drive(&mut world, &pose, 0.02).unwrap();
    run(&mut world, 180);
    assert_under(heading(&world, hand), 1.0);
}

#[test]
fn a_bad_skeleton_adds_nothing() {
    let mut world = World::new();
    let bone = |name| Bone::new(name, Vector::ZERO, Vector::Y, 0.1);
    for bad in [bone("b"), bone("a").parent("a"), bone("b").parent("c"), bone("b").parent("a").hinge(1.0, 0.0)] {
        let error = Ragdoll::builder([bone("a"), bad]).add(&mut world).unwrap_err().to_string();
        assert!(error.contains("index 1") && world.body_count() + world.joint_count() == 0, "{error}");
    }
}

#[test]
fn ragdolls_put_down_on_one_spot_part_and_sleep() {
    for count in [2, 6] {
        let mut world = on_floor();
        for _ in 0..count {
            Ragdoll::humanoid(1.8).mass(70.0).at(xy(0.0, 0.5)).add(&mut world).unwrap();
        }
        let ([gap, _], held) = widest_gaps(&mut world, 480);
        assert!(gap <= 0.01 && held == 0.0 && awake(&world) == 0, "{count}: {gap} {held} {}", awake(&world));
    }
}

#[test]
fn a_ragdoll_is_respawned_as_it_lies_but_for_what_was_torn_off() {
    let mut world = on_floor();
    let figure = Ragdoll::humanoid(1.8).mass(75.0).velocity(xy(3.0, 0.0)).add(&mut world).unwrap();
    run(&mut world, 30);
    world.remove_joint(figure.joint("left_upper_arm").unwrap()).unwrap();
    let seen = |world: &World, name: &str| {
        body(world, figure.body("hips").unwrap()).pose().to_local(body(world, figure.body(name).unwrap()).center_of_mass())
    };
    let before: Vec<_> = figure.names().map(|name| seen(&world, name)).collect();
    figure.respawn(&mut world, Pose::new(xy(50.0, 9.0), turned(2.0))).unwrap();
    assert_eq!(body(&world, figure.body("hips").unwrap()).position(), xy(50.0, 9.0));
    for (name, before) in figure.names().zip(before) {
        let bone = body(&world, figure.body(name).unwrap());
        if name.starts_with("left_") && name.ends_with("_arm") {
            assert_under(bone.position().x, 5.0);
        } else {
            assert_under(seen(&world, name).distance(before) + bone.velocity().length(), 1e-4);
        }
    }
}

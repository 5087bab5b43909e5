//! Joints through edits, sleep and clones.

use carom::Error;

use super::common::*;

fn hanging() -> (World, [BodyId; 2], JointId) {
    let mut world = falling();
    let hook = world.add(Body::kinematic(Shape::ball(0.1).unwrap())).unwrap();
    let lamp = world.add(ball(0.1, 1.0, xy(0.0, -1.0)).damping(2.0)).unwrap();
    let joint = world.add_joint(pivot(hook, lamp, Vector::ZERO)).unwrap();
    run(&mut world, 60);
    assert_eq!(awake(&world), 0);
    (world, [hook, lamp], joint)
}

#[test]
fn a_sleeper_wakes_when_its_anchor_moves_or_goes() {
    let (mut world, [hook, lamp], joint) = hanging();
    let mut towed = world.clone();
    towed.body_mut(hook).unwrap().set_velocity(xy(20.0, 0.0)).unwrap();
    assert_under(widest_gaps(&mut towed, 60).0[0], 0.01);
    world.remove(hook).unwrap();
    run(&mut world, 30);
    assert!(world.joint(joint).is_none() && body(&world, lamp).position().y < -1.5);
}

#[test]
fn a_joint_follows_its_bodies_through_changes_of_kind() {
    let (mut world, [hook, lamp], _) = hanging();
    for (id, kind) in [(lamp, BodyKind::Static), (hook, BodyKind::Static), (hook, BodyKind::Dynamic), (lamp, BodyKind::Dynamic), (hook, BodyKind::Character)] {
        world.body_mut(id).unwrap().set_kind(kind).unwrap();
        assert_under(widest_gaps(&mut world, 20).0[1], 0.01);
    }
    assert!(body(&world, lamp).position().y < -2.0);
}

#[test]
fn what_is_out_of_true_is_eased_in_with_no_speed() {
    for is_teleport in [false, true] {
        let mut world = World::new();
        let links = chain(&mut world, Vector::ZERO, 6, 0.4);
        let joint = world.add_joint(Joint::fixed(None, links[0], Vector::ZERO)).unwrap();
        match is_teleport {
            true => world.body_mut(links[3]).unwrap().set_position(xy(1.0, 2.0)).unwrap(),
            false => world.joint_mut(joint).unwrap().set_target(xy(-1.0, 2.0)).unwrap(),
        }
        assert!(step_gaps(&mut world)[1] > 1.9);
        run(&mut world, 150);
        assert_under(step_gaps(&mut world)[0], 1e-3);
        assert_under(energy(&world), 1e-3);
    }
}

#[test]
fn joints_that_cannot_all_be_met_do_not_explode() {
    let mut world = falling();
    let links = chain(&mut world, Vector::ZERO, 10, 0.4);
    world.add_joint(pivot(None, links[0], Vector::ZERO)).unwrap();
    world.add_joint(pivot(None, links[9], xy(4.0, 0.0)).target(xy(4.5, 0.3))).unwrap();
    for _ in 0..300 {
        world.step();
        links.iter().for_each(|&own| assert_under(body(&world, own).velocity().length(), 3.0));
    }
    assert_under(step_gaps(&mut world)[0], 0.52);
}

#[test]
fn new_limits_ease_a_coordinate_into_them() {
    let mut world = World::new();
    let door = world.add(arm(1.0, 10.0).0).unwrap();
    let joint = world.add_joint(hinge(None, door, Vector::ZERO).friction(1.0)).unwrap();
    run(&mut world, 60);
    world.joint_mut(joint).unwrap().set_limits(1.0, f32::INFINITY).unwrap();
    run(&mut world, 5);
    assert!((0.1..0.9).contains(&heading(&world, door)));
    run(&mut world, 60);
    assert_near(heading(&world, door), 1.0, 1e-3);
}

#[test]
fn joined_bodies_collide_only_when_told_or_once_parted() {
    let mut world = World::new();
    let [a, b] = [0.0, 0.9].map(|x| world.add(ball(0.5, 1.0, xy(x, 0.0))).unwrap());
    let joint = world.add_joint(Joint::slider(a, b, Vector::ZERO, Vector::X)).unwrap();
    let apart = |world: &mut World| (run(world, 60), body(world, b).position().x - body(world, a).position().x).1;
    assert_near(apart(&mut world), 0.9, 1e-5);
    let mut parted = world.clone();
    parted.remove_joint(joint).unwrap();
    world.joint_mut(joint).unwrap().edit(|own| own.collide(true)).unwrap();
    assert!(apart(&mut world) > 0.99 && apart(&mut parted) > 0.99);
}

#[test]
fn a_clone_goes_on_bit_for_bit_and_an_idle_edit_wakes_nothing() {
    let (mut world, [_, lamp], joint) = hanging();
    world.joint_mut(joint).unwrap().edit(|own| own.friction(0.0).user_data(3)).unwrap();
    assert_eq!(awake(&world), 0);
    world.body_mut(lamp).unwrap().apply_impulse(xy(30.0, 0.0)).unwrap();
    run(&mut world, 10);
    let mut twin = world.clone();
    [&mut world, &mut twin].into_iter().for_each(|own| _ = run(own, 30));
    assert_eq!(world.state_hash(), twin.state_hash());
    twin.joint_mut(joint).unwrap().edit(|own| own.friction(1.0)).unwrap();
    assert_ne!(world.state_hash(), twin.state_hash());
}

#[test]
fn a_bad_joint_is_refused_by_name() {
    let (mut world, [hook, lamp], joint) = hanging();
    let gone = world.add(ball(0.1, 1.0, xy(5.0, 0.0))).unwrap();
    let wall = world.add(Body::fixed(brick(1.0, 1.0, 1.0)).at(xy(9.0, 0.0))).unwrap();
    world.remove(gone).unwrap();
    let (zero, before) = (Vector::ZERO, world.state_hash());
    let cases = [
        ("a", hinge(gone, lamp, zero)),
        ("b", hinge(lamp, lamp, zero)),
        ("b", hinge(None, wall, zero)),
        ("anchor", hinge(hook, lamp, Vector::NAN)),
        ("limits", hinge(hook, lamp, zero).limits(1.0, 0.0)),
        ("limits", Joint::fixed(hook, lamp, zero).limits(0.0, 1.0)),
        ("axis", Joint::slider(hook, lamp, zero, zero)),
        ("anchor_b", Joint::distance(hook, lamp, zero, zero)),
        ("max_force", hinge(hook, lamp, zero).motor(Motor::speed(1.0, -1.0))),
        ("frequency", hinge(hook, lamp, zero).spring(Spring::frequency(f32::NAN, 1.0))),
        ("break_force", hinge(hook, lamp, zero).break_force(0.0)),
        ("ratio", Joint::gear(joint, joint, 0.0)),
    ];
    for (name, bad) in cases {
        let (Error::Invalid { argument, .. } | Error::Stale { argument, .. }) = world.add_joint(bad).unwrap_err() else { panic!() };
        assert_eq!(argument, name);
    }
    assert!(world.joint_mut(joint).unwrap().edit(|own| own.friction(-1.0)).is_err());
    assert_eq!(world.state_hash(), before);
}

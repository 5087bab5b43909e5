//! Edits, forces, frame time and bad input.

use super::*;
use crate::{Error, Result};

#[track_caller]
fn assert_names<T: std::fmt::Debug>(result: Result<T>, name: &str) {
    assert!(
        matches!(result, Err(Error::Invalid { argument, .. }) if argument == name),
        "{result:?}"
    );
}

#[test]
fn bad_input_names_its_field_and_changes_nothing() {
    let (mut world, floor) = on_floor();
    let body = world.add(Body::dynamic(ball(0.5)).at(xy(0.0, 1.0))).unwrap();
    let collider = world.body(body).unwrap().colliders().next().unwrap().id();
    let mut untouched = world.clone();
    let (plain, segment) =
        (|| Collider::new(ball(1.0)), Shape::segment(Vector::ZERO, Vector::X).unwrap());
    assert_names(world.add(Body::dynamic(plain()).at(Vector::NAN)), "position");
    assert_names(world.add(Body::dynamic(plain()).velocity(Vector::INFINITY)), "velocity");
    assert_names(
        world.add(Body::dynamic(plain()).angular_velocity(about_z(f32::NAN))),
        "angular_velocity",
    );
    assert_names(world.add(Body::dynamic(plain()).with(plain().density(0.0))), "density");
    assert_names(world.add(Body::dynamic(plain().friction(-1.0))), "friction");
    assert_names(world.add(Body::dynamic(plain().restitution(-0.5))), "restitution");
    assert_names(world.add(Body::dynamic(plain()).damping(-1.0)), "damping");
    assert_names(world.add(Body::dynamic(plain().density(1e-30))), "mass");
    assert_names(world.add(Body::dynamic(&segment)), "shape");
    assert_names(world.set_shape(collider, &segment), "shape");
    assert_names(world.body_mut(body).unwrap().set_position(Vector::NAN), "position");
    assert_names(world.body_mut(body).unwrap().apply_impulse(Vector::NAN), "impulse");
    assert_names(world.body_mut(body).unwrap().set_inertia(dim::NO_INERTIA), "inertia");
    assert_names(world.ignore_pair(floor, floor, true), "b");
    assert_names(world.advance(f32::NAN), "seconds");
    assert_names(World::builder().timestep(0.0).build(), "timestep");
    assert_eq!(run(&mut world, 40), run(&mut untouched, 40));
    assert_eq!((world.state_hash(), world.body_count()), (untouched.state_hash(), 2));
}

#[test]
fn a_stale_id_never_names_the_body_that_took_its_place() {
    let mut world = World::new();
    let old = world.add(Body::dynamic(ball(1.0))).unwrap();
    let collider = world.body(old).unwrap().colliders().next().unwrap().id();
    world.remove(old).unwrap();
    let new = world.add(Body::dynamic(ball(1.0))).unwrap();
    assert!(
        world.body(old).is_none()
            && world.collider(collider).is_none()
            && world.body(new).is_some()
    );
    assert_eq!(world.remove(old), Err(Error::Stale { argument: "body" }));
    assert_eq!(world.remove_collider(collider), Err(Error::Stale { argument: "collider" }));
    assert!(world.add(Body::dynamic(ball(1.0)).ignoring(old)).is_err());
}

#[test]
fn several_colliders_make_one_mass() {
    let mut world = World::new();
    let half = |x: f32| Collider::new(cube(0.5)).at(xy(x, 0.0));
    let joined = Body::dynamic(half(1.5))
        .with(half(2.5))
        .with(Collider::new(ball(9.0)).sensor(true).mask(0));
    let joined = world.add(joined.at(xy(-2.0, 5.0))).unwrap();
    let whole = world.add(Body::dynamic(slab(1.0, 0.5))).unwrap();
    for (body, y) in [(joined, 5.0), (whole, 0.0)] {
        assert_close(world.body(body).unwrap().center_of_mass(), xy(0.0, y), 1e-6);
        world.body_mut(body).unwrap().apply_impulse_at(xy(0.0, 3.0), xy(1.0, y)).unwrap();
        // Mass 2, and inertia 2 * (2² + 1²) / 12 about z.
        assert_close(velocity(&world, body), xy(0.0, 1.5), 1e-5);
        assert_near(
            dim::spin_dot(world.body(body).unwrap().angular_velocity(), about_z(1.0)),
            3.6,
            1e-4,
        );
    }
    let second = world.body(joined).unwrap().colliders().nth(1).unwrap().id();
    world.remove_collider(second).unwrap();
    assert_near(world.body(joined).unwrap().mass(), 1.0, 1e-6);
    assert_close(position(&world, joined), xy(-2.0, 5.0), 1e-6);
}

#[test]
fn gravity_forces_and_damping_follow_their_closed_forms() {
    let mut world = World::builder().gravity(xy(0.0, -10.0)).build().unwrap();
    let at = |x: f32| Body::dynamic(ball(0.1)).at(xy(x, 0.0)).mass(2.0);
    let halved = world.add(at(0.0).gravity_scale(0.5)).unwrap();
    let pushed = world.add(at(10.0).gravity_scale(0.0)).unwrap();
    let damped =
        world.add(at(20.0).gravity_scale(0.0).velocity(xy(4.0, 0.0)).damping(0.7)).unwrap();
    let locked = world.add(at(30.0).lock_rotation(true).angular_velocity(about_z(3.0))).unwrap();
    for _ in 0..60 {
        world.body_mut(pushed).unwrap().add_force(xy(6.0, 0.0)).unwrap();
        world.body_mut(pushed).unwrap().add_torque(about_z(0.01)).unwrap();
        world.body_mut(locked).unwrap().add_torque(about_z(1.0)).unwrap();
        world.step();
    }
    assert_close(position(&world, halved), xy(0.0, -2.5), 1e-4);
    assert_close(position(&world, pushed), xy(11.5, 0.0), 1e-4);
    let inertia = if DIM == 2 { 0.01 } else { 0.008 };
    assert_near(
        dim::spin_length(world.body(pushed).unwrap().angular_velocity()),
        0.01 / inertia,
        1e-4,
    );
    assert_close(velocity(&world, damped), xy(4.0 * (-0.7_f32).exp(), 0.0), 1e-4);
    assert_eq!(world.body(locked).unwrap().pose().rotation, dim::Rotation::IDENTITY);
}

#[test]
fn a_tumbling_body_keeps_its_angular_momentum() {
    let mut world = World::new();
    let shape =
        Shape::cuboid(Vector::from_array(std::array::from_fn(|axis| 0.2 + 0.4 * axis as f32)))
            .unwrap();
    let inertia = shape.mass_properties(1.0).unwrap().inertia;
    // Near the middle axis, where a body in space flips over and over.
    let spin = spin_from_array(std::array::from_fn(|axis| [0.3, 4.0, 0.2][axis]));
    let body = world.add(Body::dynamic(shape).angular_velocity(spin)).unwrap();
    let mut wander = 0.0_f32;
    for _ in 0..600 {
        world.step();
        let now = world.body(body).unwrap();
        let momentum = dim::rotated_inertia(inertia, now.pose().rotation) * now.angular_velocity();
        assert!(
            dim::spin_length(momentum - inertia * spin) < 0.03 * dim::spin_length(inertia * spin)
        );
        wander = wander.max(dim::spin_length(now.angular_velocity() - spin));
    }
    assert_eq!(wander > 0.5, DIM == 3);
}

#[test]
fn any_frame_time_gives_the_same_steps_and_smooth_poses() {
    let (mut world, mut random) = (World::new(), Random::new(3));
    let body = world
        .add(Body::dynamic(cube(0.5)).velocity(xy(6.0, 0.0)).angular_velocity(about_z(2.0)))
        .unwrap();
    let (mut clock, mut steps) = (0.0, 0);
    for _ in 0..200 {
        let frame = random.between(0.002, 0.04);
        clock += frame;
        steps += world.advance(frame).unwrap().steps();
        // Drawing runs one step behind.
        let (drawn, shown) = (world.body(body).unwrap().smooth_pose(), (clock - DT).max(0.0));
        assert_close(drawn.position, xy(6.0 * shown, 0.0), 1e-3);
        assert_close(
            drawn.rotation * Vector::X,
            xy((2.0 * shown).cos(), (2.0 * shown).sin()),
            1e-3,
        );
    }
    assert_eq!(steps, (clock / DT) as u32);
    assert_eq!(world.advance(1000.0).unwrap().steps(), 8);
    assert!(world.advance(0.001).unwrap().steps() <= 1);
}

#[test]
fn a_change_of_kind_takes_effect_at_once() {
    let (mut world, _) = on_floor();
    let shelf = world.add(Body::fixed(slab(1.0, 0.25)).at(xy(0.0, 2.0))).unwrap();
    let load = world.add(Body::dynamic(cube(0.2)).at(xy(0.0, 2.45))).unwrap();
    run(&mut world, 60);
    world.body_mut(shelf).unwrap().set_kind(BodyKind::Dynamic).unwrap();
    run(&mut world, 120);
    assert_close(position(&world, load), xy(0.0, 0.7), 0.01);
    world.body_mut(shelf).unwrap().set_kind(BodyKind::Kinematic).unwrap();
    for step in 1..=60 {
        world.body_mut(shelf).unwrap().steer_to(xy(0.0, 0.25 + step as f32 * DT)).unwrap();
        world.step();
    }
    assert_close(position(&world, load), xy(0.0, 1.7), 0.01);
}

#[test]
fn a_body_that_runs_away_is_quarantined_and_spreads_nothing() {
    let (mut world, _) = on_floor();
    let base = world.add(Body::dynamic(cube(0.5)).at(xy(0.0, 0.5))).unwrap();
    let speck = world.add(Body::dynamic(cube(0.2)).at(xy(0.0, 1.2)).mass(1e-20)).unwrap();
    run(&mut world, 5);
    world.body_mut(speck).unwrap().add_force(xy(1e9, -1e9)).unwrap();
    assert_eq!(story(&run(&mut world, 30)), "qe");
    assert!(world.body(speck).unwrap().is_quarantined() && position(&world, speck).is_finite());
    assert_close(position(&world, base), xy(0.0, 0.5), 0.002);
    world.body_mut(speck).unwrap().set_position(xy(3.0, 0.5)).unwrap();
    assert_eq!(story(&run(&mut world, 60)), "b");
}

#[test]
fn a_body_that_is_switched_off_waits_and_meets_nothing() {
    let (mut world, _) = on_floor();
    let shelf = Body::dynamic(slab(1.0, 0.25)).at(xy(0.0, 2.0)).velocity(xy(1.0, 0.0));
    let shelf = world.add(shelf.enabled(false)).unwrap();
    let load = world.add(Body::dynamic(cube(0.2)).at(xy(0.0, 3.0))).unwrap();
    run(&mut world, 90);
    assert_close(position(&world, load), xy(0.0, 0.2), 0.01);
    assert_eq!((position(&world, shelf), velocity(&world, shelf)), (xy(0.0, 2.0), xy(1.0, 0.0)));
    let first_below = |world: &World| {
        let ray = Ray::new(xy(0.0, 5.0), -Vector::Y);
        world.cast_ray(ray, Filter::default()).unwrap().unwrap().body
    };
    assert_eq!(first_below(&world), load);
    world.body_mut(shelf).unwrap().set_enabled(true).unwrap();
    assert_eq!(first_below(&world), shelf);
    world.step();
    assert_near(position(&world, shelf).x, DT, 1e-6);
}

#[test]
fn the_moved_bodies_include_all_whose_pose_changed_and_no_old_sleeper() {
    let (mut world, _) = on_floor();
    let drop = |index: usize| Body::dynamic(cube(0.2)).at(xy(index as f32, 0.3 + index as f32));
    (0..4).for_each(|index| _ = world.add(drop(index)).unwrap());
    for _ in 0..200 {
        let before: Vec<_> = world.bodies().map(|own| (own.id(), own.pose())).collect();
        world.step();
        for (id, pose) in before {
            let is_listed = world.moved().any(|own| own.id() == id);
            assert!(is_listed || world.body(id).unwrap().pose() == pose);
        }
    }
    assert_eq!((world.moved().count(), world.step_count()), (0, 200));
}

#[test]
fn an_empty_body_falls_as_far_after_a_change_of_timestep() {
    let (mut world, _) = on_floor();
    let point = world.add(Body::empty(BodyKind::Dynamic)).unwrap();
    run(&mut world, 30);
    world.set_timestep(0.25 * DT).unwrap();
    run(&mut world, 120);
    assert_close(velocity(&world, point), world.gravity(), 1e-3);
    assert!(world.set_timestep(0.0).is_err());
}

#[test]
fn an_id_survives_as_a_number_and_stays_stale() {
    let mut world = World::new();
    let old = world.add(Body::dynamic(cube(0.2))).unwrap();
    world.remove(old).unwrap();
    let new = world.add(Body::dynamic(cube(0.2))).unwrap();
    assert_eq!([old, new].map(|id| BodyId::from_bits(id.to_bits())), [Some(old), Some(new)]);
    assert!(old.to_bits() != new.to_bits() && old.index() == new.index());
    assert_eq!(BodyId::from_bits(0), None);
}

//! Bodies with many colliders, edits that change nothing, and what the hash notices.

use super::*;
use crate::Result;

#[test]
fn a_body_built_collider_by_collider_is_the_one_built_at_once() {
    let (mut world, mut random) = (World::new(), Random::new(2));
    let parts: Vec<_> = (0..60)
        .map(|index| Collider::new(solid(&mut random, index, 0.5)).at(xy(index as f32, 0.0)))
        .collect();
    let placed = |body: Body| body.at(xy(3.0, 4.0)).angular_velocity(about_z(0.1));
    let mut whole = world.clone();
    let heavy = parts[40].clone().density(9.0);
    let kept = parts[1..40].iter().chain([&heavy]).chain(&parts[41..50]).cloned();
    let body = whole.add(placed(kept.fold(Body::dynamic(parts[0].clone()), Body::with))).unwrap();

    assert_eq!(world.add(placed(Body::dynamic(parts[0].clone()))), Ok(body));
    let ids: Vec<_> =
        parts[1..].iter().map(|part| world.add_collider(body, part.clone()).unwrap()).collect();
    ids[49..].iter().for_each(|&id| world.remove_collider(id).unwrap());
    world.edit_collider(ids[39], |old| old.density(9.0)).unwrap();
    assert!(world.add_collider(body, Collider::new(cube(9.0)).density(1e30)).is_err());
    for _ in 0..2 {
        let [built, made] = [&world, &whole].map(|world| world.body(body).unwrap());
        assert_near(built.mass() / made.mass(), 1.0, 1e-6);
        assert_eq!(built.inertia(), made.inertia());
        assert_close(built.center_of_mass(), made.center_of_mass(), 1e-4);
        assert_close(built.position(), made.position(), 1e-4);
        let ray = Ray::new(xy(99.0, 4.0), -Vector::X);
        let [a, b] = [&world, &whole].map(|world| world.cast_ray(ray, Filter::default()).unwrap());
        assert_close(a.unwrap().point, b.unwrap().point, 1e-3);
        world.step();
        whole.step();
    }
}

#[test]
fn sensors_weigh_only_while_no_collider_is_solid() -> Result<()> {
    let sensor = |shape| Collider::new(shape).sensor(true);
    let mut world = World::new();
    let body = world.add(Body::dynamic(sensor(cube(0.5))))?;
    for x in 1..100 {
        world.add_collider(body, sensor(cube(0.5)).at(xy(x as f32, 0.0)))?;
    }
    let mass = |world: &World| world.body(body).unwrap().mass();
    let extreme = sensor(cube(9.0)).density(5e22);
    assert!(world.add_collider(body, extreme.clone()).is_err());
    assert_near(mass(&world), 100.0, 1e-3);

    let solid = world.add_collider(body, cube(0.5))?;
    let extreme = world.add_collider(body, extreme)?;
    assert!(world.remove_collider(solid).is_err());
    assert!(world.edit_collider(solid, |old| old.sensor(true)).is_err());
    assert_near(mass(&world), 1.0, 1e-5);
    world.remove_collider(extreme)?;
    world.remove_collider(solid)?;
    assert_near(mass(&world), 100.0, 1e-3);
    Ok(())
}

#[test]
fn inertia_is_read_as_it_was_computed_or_given() {
    let (mut world, floor) = on_floor();
    let body = world.add(Body::dynamic(slab(1.5, 0.5)).mass(6.0).lock_rotation(true)).unwrap();
    let about_z_of = |world: &World| {
        dim::spin_dot(world.body(body).unwrap().inertia().unwrap() * about_z(1.0), about_z(1.0))
    };
    assert_near(about_z_of(&world), 6.0 * (9.0 + 1.0) / 12.0, 1e-5);
    let twice = world.body(body).unwrap().inertia().unwrap() * 2.0;
    world.body_mut(body).unwrap().set_inertia(twice).unwrap();
    assert_near(about_z_of(&world), 10.0, 1e-5);
    assert_eq!(world.body(floor).unwrap().inertia(), None);
}

/// A lopsided crate that sleeps on a shelf.
fn asleep_on_shelf(kind: BodyKind) -> (World, [BodyId; 2]) {
    let mut world = World::builder().gravity(xy(0.0, -10.0)).build().unwrap();
    let shelf = world.add(Body::new(kind, slab(3.0, 0.5))).unwrap();
    let load = Body::dynamic(Collider::new(cube(0.3)).at(xy(0.37, 0.0))).at(xy(0.1, 0.8));
    let load = world.add(load).unwrap();
    run(&mut world, 120);
    assert!(world.body(load).unwrap().is_asleep());
    (world, [shelf, load])
}

#[test]
fn setting_what_a_body_already_has_wakes_nothing() -> Result<()> {
    for kind in [BodyKind::Static, BodyKind::Kinematic] {
        let (mut world, bodies) = asleep_on_shelf(kind);
        let before = world.state_hash();
        for body in bodies {
            let own = world.body(body).unwrap();
            let (pose, collider) = (own.pose(), own.collider().unwrap());
            let (collider, shape) = (collider.id(), collider.shape().clone());
            let mut own = world.body_mut(body)?;
            own.set_pose(pose)?;
            own.set_position(pose.position)?;
            own.steer_to(pose)?;
            own.set_velocity(Vector::ZERO)?;
            own.set_angular_velocity(about_z(0.0))?;
            own.add_force(Vector::ZERO)?;
            own.apply_impulse(Vector::ZERO)?;
            own.set_gravity_scale(1.0)?;
            own.set_lock_rotation(false)?;
            own.reset_mass()?;
            world.move_to(body, pose, Filter::default(), &mut Vec::new())?;
            world.set_shape(collider, &shape)?;
            world.edit_collider(collider, |old| old.friction(0.5))?;
        }
        world.ignore_pair(bodies[0], bodies[1], false)?;
        assert_eq!(world.state_hash(), before);
        world.body_mut(bodies[0])?.set_position(xy(0.0, -0.001))?;
        assert!(!world.body(bodies[1]).unwrap().is_asleep());
    }
    Ok(())
}

#[test]
fn a_changed_collider_wakes_only_what_is_near_it() -> Result<()> {
    let (mut world, [shelf, load]) = asleep_on_shelf(BodyKind::Static);
    for x in 10..40 {
        world.add_collider(shelf, Collider::new(cube(0.5)).at(xy(x as f32, 0.0)))?;
    }
    assert!(world.body(load).unwrap().is_asleep());
    world.remove_collider(world.body(shelf).unwrap().collider().unwrap().id())?;
    run(&mut world, 60);
    assert_near(velocity(&world, load).y, -10.0, 1e-3);
    Ok(())
}

#[test]
fn the_hash_notices_every_change_that_a_step_would() {
    let mut start = World::new();
    let [a, b] = [0.0, 5.0].map(|x| start.add(Body::dynamic(cube(0.5)).at(xy(x, 0.0))).unwrap());
    let hero = start.add(Body::character(cube(0.5)).at(xy(9.0, 0.0))).unwrap();
    let collider = start.body(a).unwrap().collider().unwrap().id();
    type Change<'a> = &'a dyn Fn(&mut World) -> Result<()>;
    let changes: [Change<'_>; _] = [
        &|_| Ok(()),
        &|world| world.set_gravity(Vector::Y),
        &|world| world.set_shape(collider, &cube(0.51)),
        &|world| world.set_shape(collider, &ball(0.5)),
        &|world| world.set_shape(collider, &ball(0.5).scaled(Vector::ONE.with_x(2.0))?),
        &|world| world.edit_collider(collider, |old| old.friction(0.1)),
        &|world| world.edit_collider(collider, |old| old.mask(1)),
        &|world| world.edit_collider(collider, |old| old.sensor(true)),
        &|world| world.edit_collider(collider, |old| old.one_way(Vector::Y)),
        &|world| world.add_collider(a, ball(0.1)).map(drop),
        &|world| world.ignore_pair(a, b, true),
        &|world| world.body_mut(a)?.set_mass(3.0),
        &|world| world.body_mut(a)?.set_damping(3.0),
        &|world| world.body_mut(a)?.set_kind(BodyKind::Kinematic),
        &|world| world.body_mut(hero)?.walk(Vector::X),
    ];
    let hashes = changes.map(|change| {
        let mut world = start.clone();
        change(&mut world).unwrap();
        world.state_hash()
    });
    assert_eq!(hashes.iter().collect::<std::collections::BTreeSet<_>>().len(), hashes.len());
    start.set_shape(collider, &cube(0.5)).unwrap();
    assert_eq!(start.state_hash(), hashes[0]);
}

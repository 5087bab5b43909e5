//! Events and contacts report the momentum that was handed over.

use super::*;

/// The whole impulse on `body` from `other` in the last step.
fn impulse_on(world: &World, body: BodyId, other: BodyId) -> Vector {
    let contacts = world.body(body).unwrap().contacts();
    contacts.filter(|own| own.other.body == other).map(|own| own.impulse).sum()
}

/// Balls and cubes that land head on. For each, as shares of the momentum that it exchanged: the
/// impulse in its events, in its own contacts, and in the floor's.
fn landings() -> impl Iterator<Item = (f32, Vector, Vector)> {
    let mut random = Random::new(1);
    (0..40).map(move |case| {
        let (mass, speed) =
            (0.05 * 4e3_f32.powf(random.0.f32()), 0.5 * 400_f32.powf(random.0.f32()));
        let (shape, bounce) = ([ball, cube][case % 2](0.25), [0.0, 0.6][case / 2 % 2]);
        let (mut world, floor) = on_floor();
        world.set_gravity(Vector::ZERO).unwrap();
        let body = Body::dynamic(Collider::new(shape).restitution(bounce)).mass(mass);
        let start = xy(0.0, 0.25 + speed * DT * random.between(3.0, 5.0));
        let body = world.add(body.at(start).velocity(xy(0.0, -speed))).unwrap();
        let (mut in_events, mut on_body, mut on_floor) = (0.0, Vector::ZERO, Vector::ZERO);
        for _ in 0..10 {
            for event in world.step().events() {
                in_events += if let Event::Begin(hit) = event { hit.impulse } else { 0.0 };
            }
            on_body += impulse_on(&world, body, floor);
            on_floor += impulse_on(&world, floor, body);
        }
        let expected = mass * speed * (1.0 + bounce);
        (in_events / expected, on_body / expected, on_floor / expected)
    })
}

#[test]
fn a_landing_reports_its_impulse_in_the_event_and_in_the_contacts() {
    for (in_events, on_body, on_floor) in landings() {
        assert_near(in_events, 1.0, 0.03);
        assert_near(on_body.y, 1.0, 0.03);
        assert_close(on_floor, -on_body, 1e-5);
    }
}

#[test]
fn a_head_on_landing_reports_no_sideways_impulse() {
    for (_, on_body, _) in landings() {
        assert_close(on_body.with_y(0.0), Vector::ZERO, 0.03);
    }
}

#[test]
fn a_pig_under_a_struck_plank_feels_the_blow() {
    // After 10 steps the two are awake, and after 120 asleep.
    for (wait, speed) in [(10, 15.0), (120, 15.0), (10, 120.0), (120, 120.0)] {
        let (mut world, floor) = on_floor();
        let pig = world.add(Body::dynamic(cube(0.3)).at(xy(0.0, 0.3)).mass(2.0)).unwrap();
        let plank = Body::dynamic(brick(1.0, 0.05, 0.3)).at(xy(0.0, 0.65)).mass(1.0);
        let plank = world.add(plank).unwrap();
        run(&mut world, wait);
        let stone = Body::dynamic(ball(0.15)).mass(3.0).at(xy(0.0, 0.85 + 1.5 * speed * DT));
        world.add(stone.velocity(xy(0.0, -speed))).unwrap();
        let (mut from_plank, mut from_floor) = (0.0, 0.0);
        for _ in 0..12 {
            world.step();
            from_plank += impulse_on(&world, pig, plank).y;
            from_floor += impulse_on(&world, pig, floor).y;
        }
        // All is at rest again, so the stone's momentum and 0.2 s of weight have gone through the pig.
        assert_near(from_plank / (3.0 * speed + 4.0 * 2.0), -1.0, 0.05);
        assert_near(from_floor / (3.0 * speed + 6.0 * 2.0), 1.0, 0.05);
    }
}

#[test]
fn the_contacts_of_a_glancing_blow_include_its_friction() {
    let (mut world, floor) = on_floor();
    let before = xy(50.0, -40.0);
    let body = Body::dynamic(Collider::new(ball(0.2)).restitution(0.5)).mass(2.0);
    let body = world.add(body.at(xy(0.0, 0.5)).velocity(before).gravity_scale(0.0)).unwrap();
    world.step();
    let gained = (velocity(&world, body) - before) * 2.0;
    assert!(gained.x < -20.0);
    assert_close(impulse_on(&world, body, floor), gained, 0.01);
    world.step();
    assert_eq!(impulse_on(&world, body, floor), Vector::ZERO);
}

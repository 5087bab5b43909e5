//! Events need no opt-in, and come in pairs.

use std::collections::HashMap;

use super::*;

#[test]
fn a_shot_through_a_thin_sensor_enters_and_exits_on_time() {
    let mut world = World::new();
    let gate = world.add(Body::fixed(Collider::new(slab(0.01, 2.0)).sensor(true))).unwrap();
    world.add(Body::fixed(slab(0.01, 2.0)).at(xy(3.11, 0.0))).unwrap();
    world
        .add(Body::dynamic(elastic(ball(0.1))).at(xy(-2.0, 0.0)).velocity(xy(1000.0, 0.0)))
        .unwrap();
    let events = run(&mut world, 2);
    assert_eq!(story(&events), "iobeio");
    for (event, path) in events.iter().zip([1.89, 2.11, 5.0, 5.0, 7.89, 8.11]) {
        assert_near(event.time() as f32 * 1000.0, path, 2e-3);
    }
    assert!(matches!(events[0], Event::Enter(pair) if pair.a.body == gate));
}

#[test]
fn kinematic_bodies_raise_events_against_each_other_and_against_statics() {
    let mut world = World::new();
    world.add(Body::fixed(slab(0.01, 2.0)).at(xy(3.0, 0.0))).unwrap();
    world.add(Body::kinematic(ball(0.5)).at(xy(12.0, 0.0)).velocity(xy(-100.0, 0.0))).unwrap();
    let mover = world.add(Body::kinematic(ball(0.5)).velocity(xy(1000.0, 0.0))).unwrap();
    let events = run(&mut world, 1);
    assert_eq!(story(&events), "bebe");
    let Event::Begin(hit) = events[2] else { unreachable!() };
    assert_near(hit.time as f32, 0.01, 1e-6);
    assert_near(hit.speed, 1100.0, 0.1);
    assert_close(hit.point, xy(10.5, 0.0), 1e-3);
    assert_eq!(velocity(&world, mover), xy(1000.0, 0.0));
}

#[test]
fn removal_ends_contacts_and_exits_sensors_even_in_sleep() {
    let (mut world, _) = on_floor();
    world.add(Body::fixed(Collider::new(ball(2.0)).sensor(true))).unwrap();
    let body = world.add(Body::dynamic(cube(0.5)).at(xy(0.0, 0.8))).unwrap();
    assert_eq!(story(&run(&mut world, 120)), "ib");
    assert!(world.body(body).unwrap().is_asleep());
    world.remove(body).unwrap();
    let events = run(&mut world, 3);
    assert_eq!(story(&events), "oe");
    assert!(matches!(events[0], Event::Exit(pair) if pair.b.body == body));
}

#[test]
fn a_slow_arrival_begins_once_with_its_speed() {
    let mut world = World::new();
    world.add(Body::fixed(cube(0.5))).unwrap();
    world.add(Body::dynamic(ball(0.1)).at(xy(-0.7, 0.0)).velocity(xy(0.3, 0.0))).unwrap();
    let events = run(&mut world, 60);
    let [Event::Begin(hit)] = events[..] else { panic!("{events:?}") };
    assert_near(hit.speed, 0.3, 1e-3);
    assert_near(hit.time as f32 * 0.3, 0.1, 0.003);
}

#[test]
fn under_random_edits_events_alternate_in_time_order_and_all_close() {
    for seed in 0..6 {
        let ((mut world, _), mut random) = (on_floor(), Random::new(seed));
        let (mut bodies, mut events) = (Vec::new(), Vec::new());
        for step in 0..400 {
            let kind =
                [BodyKind::Dynamic, BodyKind::Dynamic, BodyKind::Kinematic, BodyKind::Static]
                    [random.0.usize(..4)];
            let at = random.vector(1.5) + xy(0.0, 1.5);
            if step % 4 == 0 {
                let collider =
                    Collider::new(solid(&mut random, step / 4, 0.6)).sensor(step % 20 == 0);
                let body = Body::new(kind, collider.restitution(random.between(0.0, 0.6))).at(at);
                bodies.push(world.add(body.velocity(random.vector(3.0))).unwrap());
            }
            let (place, other) =
                (random.0.usize(..bodies.len()), bodies[random.0.usize(..bodies.len())]);
            let (body, shape) = (bodies[place], solid(&mut random, step, 0.6));
            let collider = world.body(body).unwrap().colliders().next().unwrap().id();
            match random.0.u8(..40) {
                0..3 if bodies.len() > 1 => world.remove(bodies.swap_remove(place)),
                3 => world.body_mut(body).unwrap().set_position(at),
                4 => world.body_mut(body).unwrap().set_kind(kind),
                5 => world.set_shape(collider, &shape),
                6 => world.edit_collider(collider, |old| old.sensor(step % 2 == 0)),
                7 => world.edit_collider(collider, |old| old.layers(step as u64 % 2)),
                8 if other != body => world.ignore_pair(body, other, step % 3 != 0),
                9 => world.add_collider(body, Collider::new(shape).at(xy(0.5, 0.0))).map(drop),
                _ => Ok(()),
            }
            .unwrap();
            events.extend(run(&mut world, 1));
        }
        bodies.into_iter().for_each(|body| world.remove(body).unwrap());
        events.extend(run(&mut world, 1));
        assert!(events.len() > 100 && events.is_sorted_by(|a, b| a.time() <= b.time()));
        let mut open = HashMap::new();
        for event in &events {
            let (a, b, sensed, opens) = match *event {
                Event::Begin(hit) => (hit.a, hit.b, false, true),
                Event::End(pair) => (pair.a, pair.b, false, false),
                Event::Enter(pair) => (pair.a, pair.b, true, true),
                Event::Exit(pair) => (pair.a, pair.b, true, false),
                _ => continue,
            };
            let key = (a.collider.min(b.collider), a.collider.max(b.collider), sensed);
            assert_ne!(open.insert(key, opens).unwrap_or(false), opens, "seed {seed}: {event:?}");
        }
        assert!(open.values().all(|open| !open), "seed {seed}");
    }
}

#[test]
fn layers_and_ignored_pairs_let_bodies_pass() {
    let mut world = World::new();
    let wall =
        world.add(Body::fixed(Collider::new(slab(0.1, 9.0)).layers(0b10).mask(0b01))).unwrap();
    let shot = |y: f32, layers: u64, mask: u64| {
        Body::dynamic(Collider::new(ball(0.1)).layers(layers).mask(mask))
            .at(xy(-1.0, y))
            .velocity(xy(200.0, 0.0))
    };
    let shots = [shot(0.0, 1, 2), shot(1.0, 2, 2), shot(2.0, 1, 1), shot(3.0, 1, 2).ignoring(wall)];
    let shots = shots.map(|shot| world.add(shot).unwrap());
    assert_eq!(story(&run(&mut world, 2)), "b");
    assert_eq!(shots.map(|shot| position(&world, shot).x > 0.0), [false, true, true, true]);
}

//! Bodies rest, slide, sleep and cross joins as they should.

use super::*;

fn tower(height: usize) -> (World, BodyId, Vec<BodyId>) {
    let (mut world, floor) = on_floor();
    let level =
        |level: usize| world.add(Body::dynamic(cube(0.5)).at(xy(0.0, level as f32 + 0.5))).unwrap();
    let boxes = (0..height).map(level).collect();
    run(&mut world, 180);
    (world, floor, boxes)
}

fn asleep(world: &World, bodies: &[BodyId]) -> usize {
    bodies.iter().filter(|&&body| world.body(body).unwrap().is_asleep()).count()
}

#[test]
fn a_tower_sleeps_and_its_contacts_carry_its_weight() {
    let (world, floor, boxes) = tower(5);
    assert_eq!(asleep(&world, &boxes), 5);
    assert_close(position(&world, boxes[4]), xy(0.0, 4.5), 0.02);
    let from = |body: BodyId, other: BodyId| {
        let contacts = world.body(body).unwrap().contacts();
        contacts
            .filter(|contact| contact.other.body == other)
            .map(|contact| contact.impulse)
            .sum::<Vector>()
    };
    assert_close(from(boxes[0], floor), xy(0.0, 50.0 * DT), 0.01);
    assert_close(from(boxes[0], boxes[1]), xy(0.0, -40.0 * DT), 0.01);
    assert_close(from(floor, boxes[0]), xy(0.0, -50.0 * DT), 0.01);
}

#[test]
fn an_island_wakes_on_a_hit_an_impulse_or_the_loss_of_its_ground() {
    let disturbances: [fn(&mut World, BodyId, BodyId); 5] = [
        |world, _, _| {
            _ = world
                .add(Body::dynamic(ball(0.1)).at(xy(-3.0, 1.5)).velocity(xy(300.0, 0.0)))
                .unwrap()
        },
        |world, _, bottom| world.body_mut(bottom).unwrap().apply_impulse(xy(1.0, 0.0)).unwrap(),
        |world, floor, _| world.remove(floor).unwrap(),
        |world, floor, _| world.body_mut(floor).unwrap().set_position(xy(0.0, -3.0)).unwrap(),
        |world, _, _| {
            _ = world
                .add(Body::kinematic(cube(0.2)).at(xy(-0.71, 0.5)).velocity(xy(0.2, 0.0)))
                .unwrap()
        },
    ];
    for (index, disturb) in disturbances.into_iter().enumerate() {
        let (mut world, floor, boxes) = tower(3);
        let apart = world.add(Body::dynamic(cube(0.5)).at(xy(20.0, 0.5))).unwrap();
        run(&mut world, 60);
        assert_eq!(asleep(&world, &boxes) + asleep(&world, &[apart]), 4);
        disturb(&mut world, floor, boxes[0]);
        world.step();
        assert_eq!(asleep(&world, &boxes), 0, "disturbance {index}");
        assert_eq!(asleep(&world, &[apart]) == 0, matches!(index, 2 | 3));
    }
}

#[test]
fn a_sliding_box_stops_where_friction_says_with_no_impacts() {
    let (mut world, _) = on_floor();
    let body = world
        .add(Body::dynamic(slab(0.5, 0.25)).at(xy(0.0, 0.25)).velocity(xy(10.0, 0.0)))
        .unwrap();
    assert_eq!((0..150).map(|_| world.step().impacts()).sum::<u64>(), 0);
    assert_close(position(&world, body), xy(10.0, 0.25), 0.05);
}

/// The same flush floor as one compound and as separate bodies, with a `step` up at x = 10.
fn floors(step: f32) -> [World; 2] {
    let block = Shape::cuboid(Vector::splat(3.0).with_x(0.25).with_y(0.25)).unwrap();
    let sites =
        || (0..40).map(|i| xy(0.5 * i as f32 + 0.25, if i < 20 { -0.25 } else { step - 0.25 }));
    let mut worlds = [(); 2].map(|()| World::builder().gravity(xy(0.0, -10.0)).build().unwrap());
    worlds[0]
        .add(Body::fixed(Shape::compound(sites().map(|at| (block.clone(), at.into()))).unwrap()))
        .unwrap();
    sites().for_each(|at| _ = worlds[1].add(Body::fixed(&block).at(at)).unwrap());
    worlds
}

#[test]
fn bodies_cross_flush_joins_without_a_bump() {
    let capsule = Shape::capsule(xy(-0.3, 0.0), xy(0.3, 0.0), 0.3).unwrap();
    for shape in [cube(0.3), ball(0.3), capsule] {
        for speed in [0.2, 3.0, 40.0, 400.0] {
            for mut world in floors(0.0) {
                let body =
                    Body::dynamic(Collider::new(shape.clone()).friction(0.0)).at(xy(1.1, 0.3));
                let body = world.add(body.velocity(xy(speed, 0.0))).unwrap();
                for _ in 0..((17.0 / speed / DT) as usize).min(400) {
                    world.step();
                    assert_close(velocity(&world, body), xy(speed, 0.0), 0.03);
                    assert_near(position(&world, body).y, 0.3, 0.002);
                }
            }
        }
    }
}

#[test]
fn a_box_that_crosses_a_join_in_every_step_does_not_rear_up() {
    for case in 0..200 {
        let mut random = Random::new(case);
        for mut world in floors(0.0) {
            // At 30 or 60 m/s, each step finds the next join under the same part of the box.
            let speed = [30.0, 60.0][case as usize % 2] * random.between(0.98, 1.06);
            let half = random.vector_between(0.2, 0.4);
            let shape = Collider::new(Shape::cuboid(half).unwrap()).friction(0.0);
            let body = Body::dynamic(shape).at(xy(random.between(0.5, 1.0), half.y));
            let nudge = about_z(random.between(-0.05, 0.05));
            let body = world.add(body.velocity(xy(speed, 0.0)).angular_velocity(nudge)).unwrap();
            for _ in 0..(18.0 / speed / DT) as usize {
                world.step();
                let hop = position(&world, body).y - half.y;
                assert!(hop.abs() < 0.002, "case {case}: {hop} at {speed}");
            }
        }
    }
}

#[test]
fn a_real_step_of_a_centimetre_still_stops_a_box() {
    for speed in [0.3, 3.0, 400.0] {
        for mut world in floors(0.01) {
            let body = Body::dynamic(Collider::new(cube(0.3)).friction(0.0))
                .at(xy(9.4, 0.3))
                .lock_rotation(true);
            let body = world.add(body.velocity(xy(speed, 0.0))).unwrap();
            run(&mut world, 90);
            assert_close(position(&world, body), xy(9.7, 0.3), 0.005);
        }
    }
}

#[test]
fn a_one_way_platform_lets_bodies_up_and_holds_them_there() {
    for (speed, shape) in [(8.0, cube(0.3)), (8.0, ball(0.3)), (-500.0, cube(0.3))] {
        let (mut world, _) = on_floor();
        let platform = Shape::cuboid(Vector::splat(2.0).with_y(0.05)).unwrap();
        world
            .add(Body::fixed(Collider::new(platform).one_way(Vector::Y)).at(xy(0.0, 1.95)))
            .unwrap();
        let start = if speed > 0.0 { 0.3 } else { 6.0 };
        let body =
            world.add(Body::dynamic(shape).at(xy(0.0, start)).velocity(xy(0.0, speed))).unwrap();
        let sideways = Body::dynamic(ball(0.1)).at(xy(-5.0, 1.9)).velocity(xy(600.0, 0.0));
        let sideways = world.add(sideways.ignoring(body)).unwrap();
        let mut apex = 0.0_f32;
        for _ in 0..150 {
            world.step();
            apex = apex.max(position(&world, body).y);
        }
        assert!(speed < 0.0 || (apex - 3.5).abs() < 0.05, "{apex}");
        assert_close(position(&world, body), xy(0.0, 2.3), 0.005);
        assert_near(velocity(&world, sideways).x, 600.0, 0.01);
    }
}

#[test]
fn a_jump_that_falls_short_of_a_one_way_platform_drops_back() {
    let (mut world, _) = on_floor();
    let platform = Shape::cuboid(Vector::splat(2.0).with_y(0.05)).unwrap();
    world.add(Body::fixed(Collider::new(platform).one_way(Vector::Y)).at(xy(0.0, 1.95))).unwrap();
    let body = world.add(Body::dynamic(cube(0.3)).at(xy(0.0, 0.3)).velocity(xy(0.0, 6.1))).unwrap();
    run(&mut world, 120);
    assert_close(position(&world, body), xy(0.0, 0.3), 0.005);
}

#[test]
fn a_tossed_card_comes_to_lie_flat_and_sleeps() {
    let mut random = Random::new(1);
    for scale in [0.1, 1.0, 10.0] {
        for toss in 0..40 {
            let (mut world, _) = on_floor();
            let card = Collider::new(brick(0.0315 * scale, 0.00015 * scale, 0.044 * scale));
            let card = Body::dynamic(card.friction(0.25)).at(xy(0.0, 0.1 * scale));
            let spin = random.spin(5.0);
            let card = card.rotation(random.rotation()).angular_velocity(spin);
            let card = world.add(card).unwrap();
            run(&mut world, 240);
            assert!(world.body(card).unwrap().is_asleep(), "toss {toss} at scale {scale}");
            assert_near(position(&world, card).y / scale, 0.00015, 0.000015);
        }
    }
}

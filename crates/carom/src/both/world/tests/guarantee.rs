//! No overlap ever passes its allowance, and the same input always gives the same result.

use super::super::super::Ragdoll;
use super::replay::replay;
use super::*;

const SIDE: usize = if DIM == 2 { 7 } else { 4 };

/// Bodies of every kind in a cage, at up to `speed`, and spinning as fast at their rims.
fn swarm(seed: u64, speed: f32, restitution: f32, gravity: f32) -> World {
    let mut random = Random::new(seed);
    let mut world = World::builder().gravity(random.direction() * gravity).build().unwrap();
    world.add(Body::fixed(cage(0.3 * SIDE as f32 + 0.6))).unwrap();
    for (index, site) in lattice(SIDE, 0.6).enumerate() {
        let collider = Collider::new(solid(&mut random, index, 0.2))
            .restitution(restitution)
            .friction(random.between(0.0, 0.8) * (1.0 - restitution))
            .density(random.between(0.3, 10.0));
        let body = Body::dynamic(collider).at(site).rotation(random.rotation());
        world
            .add(body.velocity(random.vector(speed)).angular_velocity(random.spin(3.0 * speed)))
            .unwrap();
    }
    world
}

fn assert_caged(world: &World) {
    let half = 0.3 * SIDE as f32 + 0.6;
    assert!(world.bodies().all(|body| body.center_of_mass().abs().max_element() < half));
}

#[test]
fn fast_spinning_bodies_keep_the_guarantee_and_lose_no_time() {
    for (seed, speed, restitution) in
        [(1, 60.0, 1.0), (2, 200.0, 0.5), (3, 100.0, 0.0), (4, 1000.0, 0.2)]
    {
        let mut world = swarm(seed, speed, restitution, 0.0);
        let record = replay(&mut world, 12, 200);
        assert!(
            record.depth <= 1.0 && record.held < 0.01 && record.impacts > 100,
            "seed {seed}: {record:?}"
        );
        assert_caged(&world);
    }
}

#[test]
fn a_falling_heap_keeps_the_guarantee() {
    for seed in 5..8 {
        let mut world = swarm(seed, 15.0, 0.0, 30.0);
        let record = replay(&mut world, 90, 8);
        assert!(record.depth <= 1.0 && record.held < 0.01, "seed {seed}: {record:?}");
        assert_caged(&world);
    }
}

#[test]
fn a_paddle_that_whips_through_a_heap_keeps_the_guarantee() {
    for seed in [443, 1045, 1447] {
        let (mut world, mut random) = (swarm(seed, 1.0, 0.0, 0.0), Random::new(seed));
        world.set_gravity(xy(0.0, -20.0)).unwrap();
        run(&mut world, 40);
        // Its tip comes down from above, and skims the floor.
        let (half, reach) = (0.3 * SIDE as f32 + 0.6, random.between(0.7, 0.9));
        let paddle = Body::kinematic(brick(reach * half, 0.1, half));
        world.add(paddle.angular_velocity(about_z(random.between(10.0, 60.0)))).unwrap();
        let record = replay(&mut world, 30, 20);
        assert!(record.depth <= 1.0 && record.held < 0.01, "seed {seed}: {record:?}");
    }
}

#[test]
fn spinning_blades_and_moving_plates_keep_the_guarantee() {
    for seed in 8..11 {
        let (mut world, mut random) = (swarm(seed, 20.0, 0.5, 0.0), Random::new(seed));
        // Between the rows of the lattice, so that they start clear.
        let lane = if SIDE % 2 == 1 { 0.3 } else { 0.0 };
        let blade = Body::kinematic(slab(1.0, 0.01)).at(xy(0.0, lane));
        world.add(blade.angular_velocity(about_z(random.between(50.0, 300.0)))).unwrap();
        let plate = Body::dynamic(slab(0.01, 0.6)).at(xy(0.3 * SIDE as f32 + 0.3, 0.0));
        world.add(plate.velocity(xy(-100.0, 0.0))).unwrap();
        let record = replay(&mut world, 12, 200);
        assert!(record.depth <= 1.0 && record.held < 0.02, "seed {seed}: {record:?}");
        assert_caged(&world);
    }
}

#[test]
fn a_pile_that_is_shot_at_keeps_the_guarantee() {
    for seed in 11..14 {
        let ((mut world, _), mut random) = (on_floor(), Random::new(seed));
        for site in lattice(SIDE, 0.505) {
            let at = site + xy(0.0, 0.2525 * SIDE as f32);
            world
                .add(
                    Body::dynamic(Collider::new(cube(0.25)).density(random.between(0.5, 5.0)))
                        .at(at),
                )
                .unwrap();
        }
        // Odd seeds find the pile asleep.
        run(&mut world, if seed % 2 == 1 { 120 } else { 10 });
        for shot in 0..12 {
            let aim = random.vector(0.4) + xy(0.0, 0.8);
            let from = aim + (random.direction() + xy(0.0, 1.1)).normalize() * 30.0;
            // Crates are flying about, and a spawn inside one is not covered.
            if world.bodies().any(|own| own.position().distance(from) < 0.5) {
                continue;
            }
            let bullet =
                Collider::new(solid(&mut random, shot, 0.1)).density(random.between(5.0, 500.0));
            let bullet = Body::dynamic(bullet.restitution(0.4 * (shot % 2) as f32)).at(from);
            world
                .add(bullet.velocity((aim - from).normalize() * random.between(200.0, 1500.0)))
                .unwrap();
            let record = replay(&mut world, 4, 40);
            assert!(
                record.depth <= 1.0 && record.held < 0.01,
                "seed {seed}, shot {shot}: {record:?}"
            );
        }
    }
}

#[test]
fn a_very_heavy_body_cannot_press_a_light_one_through_a_thin_floor() {
    let mut world = World::builder().gravity(xy(0.0, -10.0)).sleep(false).build().unwrap();
    world.add(Body::fixed(cage(3.0)).at(xy(0.0, 3.0))).unwrap();
    world.add(Body::dynamic(cube(0.1)).at(xy(0.0, 0.1)).lock_rotation(true)).unwrap();
    world
        .add(
            Body::dynamic(Collider::new(cube(1.0)).density(1e4))
                .at(xy(0.0, 2.0))
                .lock_rotation(true),
        )
        .unwrap();
    let record = replay(&mut world, 600, 2);
    assert!(record.depth <= 1.0 && record.held < 0.01, "{record:?}");
}

#[test]
fn an_overlap_at_spawn_never_grows_and_is_eased_out() {
    let (mut world, _) = on_floor();
    let body =
        world.add(Body::dynamic(cube(0.5)).at(xy(0.0, 0.05)).velocity(xy(3.0, -50.0))).unwrap();
    // The overlap starts at 0.45, and the allowance is 0.4.
    let record = replay(&mut world, 90, 10);
    assert_near(record.depth, 0.45 / 0.4, 1e-3);
    assert_eq!(record.held, 0.0);
    assert_near(position(&world, body).y, 0.5, 0.005);
}

#[test]
fn a_crowd_on_one_spot_comes_apart_gently_and_stays_in_its_cage() {
    for shape in [ball(0.25), cube(0.25)] {
        let mut world = World::builder().gravity(xy(0.0, -10.0)).build().unwrap();
        world.add(Body::fixed(cage(5.0))).unwrap();
        (0..100).for_each(|_| _ = world.add(Body::dynamic(&shape).at(xy(0.0, -4.0))).unwrap());
        for _ in 0..300 {
            world.step();
            assert!(world.bodies().all(|body| body.velocity().length() < 15.0));
            assert!(world.bodies().all(|body| body.position().abs().max_element() < 5.0));
        }
        let record = replay(&mut world, 5, 2);
        assert!(record.depth <= 1.0 && record.held == 0.0, "{record:?}");
    }
}

#[test]
fn an_edit_makes_no_crowd_of_a_few() {
    let mut world = World::builder().gravity(xy(0.0, -10.0)).build().unwrap();
    let few = [(); 5].map(|()| world.add(Body::dynamic(ball(0.5))).unwrap());
    world.step();
    few.iter().for_each(|&body| world.body_mut(body).unwrap().set_position(Vector::ZERO).unwrap());
    run(&mut world, 29);
    assert_near(few.map(|body| velocity(&world, body).y).iter().sum::<f32>() / 5.0, -5.0, 0.01);
}

pub(super) fn hashes(mut world: World, steps: usize) -> Vec<(u64, Vec<Event>)> {
    (0..steps)
        .map(|_| (world.step().events().to_vec(), world.state_hash()))
        .map(|(a, b)| (b, a))
        .collect()
}

#[test]
fn a_restored_clone_steps_exactly_as_the_original_did() {
    let mut world = swarm(21, 20.0, 0.2, 20.0);
    run(&mut world, 30);
    let saved = world.clone();
    let first = hashes(world, 60);
    assert_eq!(first, hashes(saved, 60));
    assert_ne!(first[0].0, first[1].0);
}

#[test]
fn ragdolls_thrown_about_a_cage_keep_the_guarantee_and_their_joints() {
    for (seed, speed) in [(1, 5.0), (2, 30.0), (3, 100.0), (4, 300.0)] {
        let mut random = Random::new(seed);
        let mut world = World::builder().gravity(xy(0.0, -10.0)).build().unwrap();
        world.add(Body::fixed(cage(0.3 * SIDE as f32 + 0.6))).unwrap();
        for x in [-0.6, 0.0, 0.6] {
            let figure =
                Ragdoll::humanoid(1.6).at(xy(x, -0.8)).velocity(random.direction() * speed);
            figure.add(&mut world).unwrap();
        }
        let record = replay(&mut world, 20, 40);
        assert!(
            record.depth <= 1.0 && record.gap <= 1.0 && record.held < 0.02 && record.impacts > 0,
            "seed {seed}: {record:?}"
        );
        assert_caged(&world);
    }
}

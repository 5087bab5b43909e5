//! Any number of threads gives the same bits.

use super::super::super::Ragdoll;
use super::super::super::ccd::USED_FORECASTS;
use super::guarantee::hashes;
use super::*;
use crate::base::lanes::forced;

fn pool(threads: usize) -> rayon::ThreadPool {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap()
}

/// Enough bodies in a heap for every stage to split across threads.
fn crowd() -> World {
    let ((mut world, _), mut random) = (on_floor(), Random::new(20));
    let side = if DIM == 2 { 36 } else { 11 };
    for (index, site) in lattice(side, 0.5).enumerate() {
        let shape = if index % 7 == 0 { solid(&mut random, index / 7, 0.25) } else { cube(0.248) };
        let body = Body::dynamic(shape).at(site + xy(0.0, 0.25 * side as f32));
        world
            .add(body.velocity(random.vector(if index % 100 == 0 { 100.0 } else { 0.1 })))
            .unwrap();
    }
    world
}

#[test]
fn every_thread_count_and_simd_level_gives_the_same_bits() {
    let on = |threads: usize, baseline: bool| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
        let pool = pool.start_handler(move |_| forced::set_baseline(baseline)).build().unwrap();
        pool.install(|| hashes(crowd(), 12))
    };
    let expected = on(1, false);
    for (threads, baseline) in [(1, true), (2, false), (3, true), (5, false)] {
        assert!(expected == on(threads, baseline), "{threads} threads, baseline {baseline}");
    }
}

#[test]
fn islands_on_one_platform_get_the_same_bits_however_they_are_shared_out() {
    let (mut world, mut random) = (on_floor().0, Random::new(3));
    let platform = Body::kinematic(brick(80.0, 0.4, 5.0)).at(xy(0.0, 1.1)).velocity(xy(0.3, 0.2));
    world.add(platform).unwrap();
    for place in 0..360 {
        let (stack, level) = ((place / 6) as f32, (place % 6) as f32);
        let at = xy(2.5 * stack - 75.0, 1.8 + 0.6 * level) + random.vector(0.05).with_y(0.0);
        world.add(Body::dynamic(cube(0.3)).at(at)).unwrap();
    }
    for x in [-60.0, 0.0, 60.0] {
        Ragdoll::humanoid(1.6).at(xy(x, 5.3)).velocity(xy(4.0, -6.0)).add(&mut world).unwrap();
    }
    let on = |threads: usize| pool(threads).install(|| hashes(world.clone(), 30));
    let expected = on(1);
    assert!(expected == on(2) && expected == on(5));
}

/// Shots among all that can change under a forecast: sleepers, a blade, a press, characters and joints.
fn melee(seed: u64) -> World {
    let mut random = Random::new(seed);
    let mut world = World::builder().gravity(xy(0.0, -10.0)).build().unwrap();
    world.add(Body::fixed(cage(5.0))).unwrap();
    for place in 0..12 {
        let at = xy(-4.0 + 0.7 * (place / 3) as f32, -4.8 + 0.4 * (place % 3) as f32);
        world.add(Body::dynamic(cube(0.2)).at(at)).unwrap();
    }
    run(&mut world, 60);
    world.add(Body::character(brick(0.2, 0.4, 0.2)).at(xy(0.0, -4.5))).unwrap();
    Ragdoll::humanoid(1.2).at(xy(1.5, -4.9)).add(&mut world).unwrap();
    let blade = Body::kinematic(slab(0.6, 0.02)).at(xy(-3.0, 4.0));
    world.add(blade.angular_velocity(about_z(40.0))).unwrap();
    world.add(Body::dynamic(cube(0.2)).at(xy(4.0, -4.8))).unwrap();
    world.add(Body::kinematic(cube(0.4)).at(xy(4.0, -4.0)).velocity(xy(0.0, -2.0))).unwrap();
    let (side, pitch) = if DIM == 2 { (12, 0.5) } else { (5, 0.9) };
    for (index, site) in lattice(side, pitch).enumerate() {
        let collider =
            Collider::new(solid(&mut random, index, 0.15)).density(random.between(0.3, 10.0));
        let body = Body::dynamic(collider.restitution(0.5 * (index % 3) as f32)).at(site);
        let speed = 20.0 * (1 + seed % 4) as f32;
        world
            .add(body.velocity(random.vector(speed)).angular_velocity(random.spin(speed)))
            .unwrap();
    }
    world
}

#[test]
fn impacts_that_are_worked_out_ahead_give_the_same_bits() {
    for seed in 0..8 {
        let world = melee(seed);
        let on =
            |threads| pool(threads).install(|| (hashes(world.clone(), 40), USED_FORECASTS.get()));
        let (expected, used) = on(1);
        assert_eq!(used, 0);
        for threads in [2, 5] {
            let (found, used) = on(threads);
            assert!(found == expected && used > 50, "seed {seed}, {threads} threads, {used} used");
        }
    }
}

#[test]
fn worlds_that_step_side_by_side_in_one_pool_all_get_through() {
    use rayon::prelude::*;
    let (world, steps) = (crowd(), 2);
    let expected = pool(1).install(|| hashes(world.clone(), steps));
    let all = |_| hashes(world.clone(), steps) == expected;
    assert!(pool(4).install(|| (0..9).into_par_iter().all(all)));
}

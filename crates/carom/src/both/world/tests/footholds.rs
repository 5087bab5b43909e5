//! What a character's feet do to what it stands on, against momentum.

use super::super::body::{Gait, Water};
use super::characters::{TALL, block, feet, figures, walk};
use super::presence::{MASS, person};
use super::*;

/// A world whose floor has this friction with everything.
fn on_floor_of(friction: f32) -> World {
    let mut world = World::builder().gravity(xy(0.0, -10.0)).build().unwrap();
    let floor = Collider::new(block(90.0, 0.5)).friction(2.0 * friction * friction);
    world.add(Body::fixed(floor).at(xy(0.0, -0.5))).unwrap();
    world
}

fn plank(mass: f32) -> Body {
    Body::dynamic(brick(5.0, 0.1, 1.0)).mass(mass).at(xy(0.0, 0.1))
}

#[test]
fn a_walk_along_a_plank_on_ice_leaves_their_centre_of_mass_where_it_is() {
    let gaits = [Gait::default(), Gait::default().acceleration(8.0), Gait::default().traction(1.0)];
    for (figure, gait) in figures().iter().flat_map(|own| gaits.map(|gait| (own, gait))) {
        for mass in [8.0, 80.0, 800.0] {
            let mut world = on_floor_of(0.0);
            let plank = world.add(plank(mass)).unwrap();
            let hero = world.add(person(figure, xy(0.0, 0.2)).gait(gait)).unwrap();
            let mean = |world: &World, of: fn(&World, BodyId) -> Vector| {
                (MASS * of(world, hero).x + mass * of(world, plank).x) / (MASS + mass)
            };
            for speed in [2.0, 0.0, -3.0, 0.0] {
                walk(&mut world, hero, speed, 60);
                assert_near(velocity(&world, hero).x - velocity(&world, plank).x, speed, 0.01);
                assert_near(mean(&world, velocity), 0.0, 0.01);
                // A plank that has just been put down feels the first stride a step late.
                assert_near(mean(&world, position), 0.0, 2.0 * DT);
            }
        }
    }
}

#[test]
fn one_that_lands_on_a_raft_and_stops_shares_its_momentum() {
    for figure in figures() {
        let mut world = World::builder().gravity(xy(0.0, -10.0)).build().unwrap();
        let sea = Collider::new(Shape::half_space(Vector::Y).unwrap());
        world.add(Body::fixed(sea.water(Water::new(1000.0).drag(0.0)))).unwrap();
        let raft = world.add(plank(3.0 * MASS).at(xy(0.0, 0.08)).lock_rotation(true)).unwrap();
        let hero = world.add(person(&figure, xy(-3.0, 0.3))).unwrap();
        walk(&mut world, hero, 4.0, 40);
        assert_near(velocity(&world, raft).x, 0.0, 0.01);
        walk(&mut world, hero, 0.0, 20);
        assert_near(velocity(&world, raft).x, 1.0, 0.01);
        assert_near(velocity(&world, hero).x, 1.0, 0.01);
    }
}

#[test]
fn a_sled_with_a_rider_slides_as_far_as_their_momentum_and_its_friction_say() {
    for figure in figures() {
        let mut world = on_floor_of(0.4);
        let sled = world.add(plank(0.25 * MASS)).unwrap();
        let hero = world.add(person(&figure, xy(0.0, 0.2))).unwrap();
        run(&mut world, 10);
        world.body_mut(sled).unwrap().apply_impulse(xy(1.25 * MASS * 4.0, 0.0)).unwrap();
        run(&mut world, 120);
        // Its first step is at the speed that it would have alone.
        assert_near(position(&world, sled).x, 4.0 * 4.0 / (2.0 * 4.0), 0.35);
        assert_near(feet(&world, hero).x, position(&world, sled).x, 0.01);
    }
}

#[test]
fn a_pile_that_friction_holds_is_as_firm_as_the_floor() {
    for figure in figures() {
        let mut world = on_floor_of(0.5);
        let pile = [0.1, 0.3].map(|y| world.add(plank(0.1 * MASS).at(xy(0.0, y))).unwrap());
        let hero = world.add(person(&figure, xy(0.0, 0.4))).unwrap();
        run(&mut world, 20);
        walk(&mut world, hero, 6.0, 30);
        assert_near(feet(&world, hero).x, 3.0, 0.01);
        walk(&mut world, hero, 0.0, 90);
        for own in pile.map(|own| world.body(own).unwrap()) {
            assert!(own.is_asleep() && own.position().x.abs() < 0.005, "{}", own.position());
        }
    }
}

#[test]
fn pushing_the_side_of_its_own_cart_takes_it_nowhere() {
    for (figure, mass) in figures().iter().flat_map(|own| [(own, 20.0), (own, 400.0)]) {
        let mut world = on_floor_of(0.0);
        let side = Collider::new(brick(0.1, 0.5, 1.0)).at(xy(1.0, 0.5));
        let cart = world.add(plank(mass).with(side)).unwrap();
        let hero = world.add(person(figure, xy(0.0, 0.2))).unwrap();
        walk(&mut world, hero, 2.0, 180);
        assert_near(feet(&world, hero).x - position(&world, cart).x, 0.6, 0.01);
        assert_near(velocity(&world, cart).x, 0.0, 0.05);
    }
}

#[test]
fn a_jump_pushes_a_loose_ground_down() {
    for figure in figures() {
        let mut world = World::new();
        let deck = world.add(plank(4.0 * MASS)).unwrap();
        let hero = person(&figure, xy(0.0, 0.2)).gait(Gait::default().up(Vector::Y));
        let hero = world.add(hero).unwrap();
        run(&mut world, 2);
        assert_eq!(world.body_mut(hero).unwrap().try_jump(4.0), Ok(true));
        run(&mut world, 2);
        assert_close(velocity(&world, hero), xy(0.0, 4.0), 0.01);
        assert_close(velocity(&world, deck), xy(0.0, -1.0), 0.01);
    }
}

#[test]
fn a_carrier_jumps_and_sets_off_as_its_burden_lets_it() {
    for (figure, ratio) in figures().iter().flat_map(|own| [0.01, 1.0, 100.0].map(|it| (own, it))) {
        let (mut world, _) = on_floor();
        let hero = world.add(person(figure, Vector::ZERO)).unwrap();
        let rider = person(figure, xy(0.0, 2.0 * TALL + 0.002)).mass(ratio * MASS);
        let rider = world.add(rider).unwrap();
        run(&mut world, 20);
        world.body_mut(hero).unwrap().jump(6.0).unwrap();
        let mut highest = 0.0_f32;
        for _ in 0..90 {
            world.step();
            highest = highest.max(feet(&world, hero).y);
        }
        assert_near(highest, (6.0 / (1.0 + ratio)).powi(2) / 20.0, 0.01);
        walk(&mut world, hero, 3.0, 60);
        assert_near(velocity(&world, hero).x, (30.0 / ratio).min(3.0), 0.01);
        assert_close(feet(&world, rider) - feet(&world, hero), xy(0.0, 2.0 * TALL), 0.01);
    }
}

#[test]
fn a_swimmer_sinks_by_the_weight_of_its_rider() {
    for (ratio, immersion) in [(1.0, 0.5), (9.0, 1.0)] {
        let (mut world, figure) = (on_floor().0, &figures()[0]);
        let pool = Collider::new(block(9.0, 10.0)).water(Water::new(1e-3));
        world.add(Body::fixed(pool).at(xy(0.0, 10.0))).unwrap();
        let hero = person(figure, xy(0.0, 19.6)).gait(Gait::default().buoyancy(4.0));
        let hero = world.add(hero).unwrap();
        world.add(person(figure, xy(0.0, 19.602 + 2.0 * TALL)).mass(ratio * MASS)).unwrap();
        run(&mut world, 600);
        assert_near(world.body(hero).unwrap().immersion(), immersion, 0.01);
    }
}

/// Walks an upright capsule 5 m through `litter`, and returns the most that it rose, its highest
/// level speed, and the steps in which it could not jump. Lengths are in units of `scale`.
fn wade(litter: impl Iterator<Item = Body>, scale: f32, speed: f32) -> (f32, f32, usize) {
    let (mut world, _) = on_floor();
    litter.for_each(|own| _ = world.add(own).unwrap());
    run(&mut world, 90);
    let figure = figures()[1].scaled(Vector::splat(scale)).unwrap();
    let hero = Body::character(figure).mass(MASS).at(xy(0.0, TALL * scale));
    let hero = world.add(hero.gait(Gait::default().step_height(0.3 * scale))).unwrap();
    let (mut rise, mut fastest, mut refusals) = (0.0_f32, 0.0_f32, 0);
    for _ in 0..(5.0 * scale / (speed * DT)).round() as usize {
        walk(&mut world, hero, speed, 1);
        rise = rise.max(position(&world, hero).y / scale - TALL);
        fastest = fastest.max(velocity(&world, hero).with_y(0.0).length());
        refusals += usize::from(!world.clone().body_mut(hero).unwrap().try_jump(5.0).unwrap());
    }
    assert_near(position(&world, hero).x / scale, 5.0, 0.5);
    (rise, fastest, refusals)
}

#[test]
fn gravel_that_jams_under_a_round_foot_is_walked_over() {
    for (scale, speed, mass) in
        [(1.0, 3.0, 0.05), (1.0, 30.0, 0.05), (1.0, 3.0, 0.5), (0.1, 1.0, 0.05), (5.0, 9.0, 0.05)]
    {
        let mut random = Random::new(1);
        let gravel = (0..8).map(|index| {
            let at = random.vector(0.05).with_x(1.0 + 0.4 * index as f32).with_y(0.015);
            Body::dynamic(cube(0.015 * scale)).mass(mass).at(at * scale)
        });
        let (rise, _, refusals) = wade(gravel, scale, speed);
        assert_eq!(refusals, 0, "{scale} m at {speed} m/s");
        // No higher than a cube that stands on its corner.
        assert!(rise <= 0.03 * 3.0_f32.sqrt() + 0.002 / scale, "{rise}");
    }
}

#[test]
fn gravel_that_tumbles_under_a_round_foot_seldom_trips_a_run() {
    let mut random = Random::new(2);
    let trips = (0..1000).filter(|_| {
        let (mut world, _) = on_floor();
        for index in 0..8 {
            let at = random.vector(0.05).with_y(0.015) + xy(1.0 + 0.4 * index as f32, 0.0);
            world.add(Body::dynamic(cube(0.015)).mass(0.05).at(at)).unwrap();
        }
        let hero = world.add(person(&figures()[1], Vector::ZERO)).unwrap();
        (0..50).any(|_| {
            walk(&mut world, hero, 6.0, 1);
            !world.body(hero).unwrap().is_grounded()
        })
    });
    // It may still come down on the steep side of one.
    let trips = trips.count();
    assert!(trips <= 2, "{trips}");
}

#[test]
fn a_light_plank_that_tumbles_under_its_feet_neither_carries_it_off_nor_throws_it() {
    for (figure, mass) in figures().iter().flat_map(|own| [0.1, 1.0, 10.0].map(|it| (own, it))) {
        let (mut world, _) = on_floor();
        let plank = Body::dynamic(brick(0.6, 0.01, 0.1)).mass(mass).at(xy(0.0, 0.99));
        let plank = world.add(plank).unwrap();
        let hero = world.add(person(figure, xy(0.0, 1.0))).unwrap();
        world.step();
        assert!(world.body(hero).unwrap().is_grounded());
        world.body_mut(plank).unwrap().set_velocity(xy(8.0, 0.0)).unwrap();
        world.body_mut(plank).unwrap().set_angular_velocity(about_z(-10.0)).unwrap();
        // All the momentum that the plank has, and what a step's grip adds.
        let most = 8.0 * mass / MASS + 2.0 * 10.0 * DT;
        for _ in 0..20 {
            world.step();
            assert!(
                velocity(&world, hero).x.abs() <= most,
                "{mass} kg: {}",
                velocity(&world, hero)
            );
            assert!(feet(&world, hero).y < 1.05, "{mass} kg: {}", feet(&world, hero));
        }
    }
}

#[test]
fn a_walk_through_a_heap_of_light_planks_stays_a_walk() {
    for (seed, mass) in [(1, 1.0), (2, 1.0), (3, 0.1), (4, 10.0)] {
        let mut random = Random::new(seed);
        let planks = (0..if DIM == 2 { 6 } else { 16 }).map(|index| {
            let at = random.vector(0.4).with_y(0.1 + 0.05 * index as f32);
            let at = at.with_x(random.between(1.2, 3.5));
            let yaw = dim::cross(Vector::X, xyz(0.0, 0.0, random.between(-3.0, 3.0)));
            let turn = dim::integrate_rotation(dim::Rotation::IDENTITY, yaw);
            Body::dynamic(brick(0.6, 0.01, 0.1)).mass(mass).at(at).rotation(turn)
        });
        let (rise, fastest, _) = wade(planks, 1.0, 3.0);
        assert!(rise < 0.3 && fastest < 4.0, "seed {seed}: {rise} m, {fastest} m/s");
    }
}

//! Water, gravity by place and explosions, against Archimedes, Kepler and areas.

use std::f32::consts::{PI, TAU};

use super::super::Explosion;
use super::super::body::{Gait, Gravity, Water};
use super::super::joint::Joint;
use super::characters::{TALL, WIDE, block, feet, figures, walk};
use super::*;

/// A world under gravity, with water below y = 0 that is a thousand times as dense as the default.
fn sea(water: Water) -> World {
    let mut world = World::builder().gravity(xy(0.0, -10.0)).build().unwrap();
    world
        .add(Body::fixed(Collider::new(Shape::half_space(Vector::Y).unwrap()).water(water)))
        .unwrap();
    world
}

fn add(world: &mut World, shape: Shape, density: f32, at: Vector) -> BodyId {
    world.add(Body::dynamic(Collider::new(shape).density(density)).at(at)).unwrap()
}

fn is_asleep(world: &World, body: BodyId) -> bool {
    world.body(body).unwrap().is_asleep()
}

#[test]
fn a_raft_of_any_size_and_density_floats_at_its_draught_and_sleeps() {
    for size in [0.02, 1.0, 20.0] {
        for density in [1.0, 30.0, 500.0, 900.0] {
            let mut world = sea(Water::new(1000.0));
            let raft = add(&mut world, brick(size, 0.2 * size, size), density, xy(0.0, 1.0 + size));
            run(&mut world, 3000);
            let draught = 0.2 * size - position(&world, raft).y;
            assert_near(draught, 0.4 * size * density / 1000.0, 0.002 * size);
            assert!(is_asleep(&world, raft), "{size} m of density {density}");
        }
    }
}

#[test]
fn every_kind_of_shape_displaces_its_own_weight() {
    let mut random = Random::new(5);
    for index in 0..12 {
        let (mut world, share) = (sea(Water::new(1000.0)), random.between(0.1, 0.9));
        let shape = solid(&mut random, index, 1.0);
        let body = Body::dynamic(Collider::new(shape.clone()).density(1000.0 * share));
        let body = world.add(body.angular_velocity(about_z(2.0))).unwrap();
        run(&mut world, 3600);
        assert!(is_asleep(&world, body), "shape {index}");
        // Count the points of a lattice that are in it.
        let (pose, mut counts) = (world.body(body).unwrap().pose(), [0.0_f32; 2]);
        let (mut found, (side, pitch)) =
            (Vec::new(), if DIM == 2 { (200, 0.01) } else { (50, 0.03) });
        for site in lattice(side, pitch).map(|site| pose.to_world(site)) {
            let site = site + random.vector(0.5 * pitch);
            world.containing(site, Filter::default(), &mut found).unwrap();
            counts[usize::from(site.y < 0.0)] += found.len() as f32;
        }
        assert_near(counts[1] / (counts[0] + counts[1]), share, 0.025);
    }
}

#[test]
fn a_plank_that_is_put_in_on_end_comes_to_lie_flat() {
    let mut world = sea(Water::new(1000.0));
    let plank = Body::dynamic(Collider::new(brick(0.1, 1.0, 0.5)).density(500.0));
    let plank = world.add(plank.angular_velocity(about_z(0.1))).unwrap();
    run(&mut world, 1800);
    let pose = world.body(plank).unwrap().pose();
    assert_near((pose.rotation * Vector::X).y.abs(), 1.0, 1e-4);
    assert!(is_asleep(&world, plank) && pose.position.y.abs() < 1e-3);
}

#[test]
fn a_stone_sinks_at_its_terminal_speed_and_drifts_with_the_current() {
    let mut world = sea(Water::new(1000.0).drag(5.0).current(xy(2.0, 0.0)));
    let stone = add(&mut world, cube(0.3), 2500.0, xy(0.0, -1.0));
    run(&mut world, 600);
    assert_close(velocity(&world, stone), xy(2.0, -15.0 / 5.0), 0.001);
}

#[test]
fn pools_that_meet_or_overlap_count_once_and_end_at_their_sides() {
    let mut world = World::builder().gravity(xy(0.0, -10.0)).build().unwrap();
    for index in 0..12 {
        let pool = Collider::new(block(0.6, 2.0)).water(Water::new(1000.0));
        world.add(Body::fixed(pool).at(xy(index as f32 - 5.0, -2.0))).unwrap();
    }
    let raft = add(&mut world, brick(2.0, 0.25, 1.0), 400.0, xy(0.3, 0.5));
    let overhang = Body::dynamic(cube(0.5)).at(xy(6.85, -1.0)).gravity_scale(0.0);
    let overhang = world.add(overhang).unwrap();
    run(&mut world, 600);
    assert_near(position(&world, raft).y, 0.05, 0.001);
    assert_near(world.body(overhang).unwrap().immersion(), 0.25, 1e-4);
}

#[test]
fn a_raft_sinks_by_the_weight_of_a_character_and_rises_with_the_tide() {
    for figure in figures() {
        let mut world = World::builder().gravity(xy(0.0, -10.0)).build().unwrap();
        let sea = Collider::new(Shape::half_space(Vector::Y).unwrap()).water(Water::new(1000.0));
        let sea = world.add(Body::kinematic(sea)).unwrap();
        let raft = add(&mut world, brick(2.0, 0.25, 2.0), 200.0, xy(0.0, 0.15));
        world.add(Body::character(figure).mass(400.0).at(xy(0.0, 0.4 + TALL))).unwrap();
        run(&mut world, 900);
        let sunk = 0.4 / if DIM == 2 { 4.0 } else { 16.0 };
        assert_near(position(&world, raft).y, 0.15 - sunk, 0.01);
        assert!(is_asleep(&world, raft));
        world.body_mut(sea).unwrap().set_velocity(xy(0.0, 0.1)).unwrap();
        run(&mut world, 600);
        assert_near(position(&world, raft).y, 1.15 - sunk, 0.01);
        world.remove(sea).unwrap();
        run(&mut world, 60);
        assert_near(velocity(&world, raft).y, -9.9, 0.1);
    }
}

#[test]
fn a_buoy_pulls_on_its_rod_by_its_lift() {
    let mut world = sea(Water::new(1000.0));
    let buoy = add(&mut world, cube(0.5), 200.0, xy(0.0, -3.0));
    let rod = Joint::distance(None, buoy, xy(0.0, -6.0), xy(0.0, -3.0));
    let rod = world.add_joint(rod).unwrap();
    run(&mut world, 300);
    assert_close(position(&world, buoy), xy(0.0, -3.0), 0.005);
    assert_close(world.joint(rod).unwrap().force(), xy(0.0, -8000.0), 40.0);
}

#[test]
fn a_character_floats_dives_treads_water_and_jumps_out() {
    for figure in figures() {
        let mut world = sea(Water::new(1000.0).current(xy(-1.0, 0.0)));
        let hero = Body::character(figure).gait(Gait::default().buoyancy(1.25)).at(xy(0.0, 3.0));
        let hero = world.add(hero).unwrap();
        run(&mut world, 900);
        assert_near(world.body(hero).unwrap().immersion(), 0.8, 0.002);
        assert_close(velocity(&world, hero), xy(-1.0, 0.0), 0.01);
        let start = position(&world, hero);
        world.body_mut(hero).unwrap().walk(xy(3.0, -2.0)).unwrap();
        run(&mut world, 120);
        assert_close(position(&world, hero) - start, xy(4.0, -4.0), 0.02);
        world.body_mut(hero).unwrap().walk(xy(0.0, 2.0)).unwrap();
        run(&mut world, 600);
        assert_near(position(&world, hero).y, 0.0, 0.03);
        assert_eq!(world.body_mut(hero).unwrap().try_jump(7.0), Ok(true));
        run(&mut world, 35);
        assert!(feet(&world, hero).y > 0.7, "{}", feet(&world, hero));
    }
}

#[test]
fn a_circular_orbit_keeps_its_radius_and_its_period() {
    for (radius, pull) in [(2.0_f32, 10.0_f32), (10.0, 10.0), (1000.0, 4000.0)] {
        let mut world = World::new();
        let center = xy(3.0, -4.0);
        let gravity = Gravity::toward(center, 4.0 * pull).inverse_square(0.5 * radius);
        let speed = (pull * radius).sqrt();
        let moon = Body::dynamic(ball(0.1)).at(center + xy(radius, 0.0)).velocity(xy(0.0, speed));
        let moon = world.add(moon.gravity(gravity)).unwrap();
        for _ in 0..(10.0 * TAU * radius / speed / DT).round() as usize {
            world.step();
            assert_near(position(&world, moon).distance(center) / radius, 1.0, 0.001);
        }
        assert_close(position(&world, moon), center + xy(radius, 0.0), 0.06 * radius);
    }
}

fn planet(radius: f32) -> World {
    let mut world = World::new();
    let reach =
        Collider::new(ball(9.0 * radius)).gravity_field(Gravity::toward(Vector::ZERO, 10.0));
    world.add(Body::fixed(ball(radius)).with(reach)).unwrap();
    world
}

#[test]
fn crates_sleep_on_a_planet() {
    for radius in [3.0, 30.0, 100.0, 500.0, 5000.0] {
        let (mut world, mut random) = (planet(radius), Random::new(2));
        for index in 0..6 {
            let way = if DIM == 2 {
                xy((index as f32).cos(), (index as f32).sin())
            } else {
                random.direction()
            };
            world.add(Body::dynamic(cube(0.4)).at(way * (radius + 1.5))).unwrap();
        }
        run(&mut world, 1200);
        assert_eq!(awake(&world), 0, "on a radius of {radius}");
        for own in world.bodies().filter(|own| own.is_asleep()) {
            assert_near(own.position().length(), radius + 0.4, 0.01);
        }
    }
}

#[test]
fn a_large_crate_stops_rocking_on_a_small_planet() {
    for (radius, half) in [(3.0, 1.0), (10.0, 2.0), (100.0, 8.0)] {
        let (mut world, mut random) = (planet(radius), Random::new(3));
        let place = random.direction() * (radius + 2.0 * half);
        let id =
            world.add(Body::dynamic(cube(half)).at(place).rotation(random.rotation())).unwrap();
        run(&mut world, 1500);
        assert_eq!(awake(&world), 0, "on a radius of {radius}");
        assert_near(position(&world, id).length(), radius + half, 0.01 * half);
    }
}

#[test]
fn characters_walk_round_a_planet_upright() {
    for figure in figures() {
        let mut world = planet(5.0);
        let heroes = [Vector::Y, Vector::X, -Vector::Y].map(|up| {
            let hero = Body::character(&figure).at(up * 6.0);
            (world.add(hero).unwrap(), up)
        });
        run(&mut world, 90);
        let starts = heroes.map(|(hero, _)| position(&world, hero));
        for (hero, up) in heroes {
            world.body_mut(hero).unwrap().walk(xy(up.y, -up.x) * 4.0).unwrap();
        }
        for _ in 0..(TAU * (5.0 + TALL) / 4.0 / DT).round() as usize {
            assert_eq!(world.step().held_time(), 0.0);
            for (hero, _) in heroes {
                let (own, up) = (world.body(hero).unwrap(), position(&world, hero).normalize());
                assert!(own.is_grounded() && (own.pose().rotation * Vector::Y).dot(up) > 0.999);
                assert_near(own.position().length(), 5.0 + TALL, 0.01);
            }
        }
        for ((hero, _), start) in heroes.into_iter().zip(starts) {
            assert_close(position(&world, hero), start, 0.3);
        }
    }
}

#[test]
fn a_field_acts_inside_its_volume_by_its_priority_and_its_layers() {
    let mut world = World::builder().gravity(xy(0.0, -10.0)).build().unwrap();
    let field = |half, gravity| Collider::new(cube(half)).gravity_field(gravity).mask(1);
    world.add(Body::fixed(field(8.0, Gravity::uniform(xy(1.0, 0.0))))).unwrap();
    world.add(Body::fixed(field(6.0, Gravity::uniform(xy(0.0, 2.0))))).unwrap();
    let inner =
        world.add(Body::fixed(field(4.0, Gravity::uniform(xy(5.0, 0.0)).priority(1)))).unwrap();
    world.add(Body::fixed(field(2.0, Gravity::uniform(xy(0.0, 7.0)).additive(true)))).unwrap();
    for (x, expected) in [
        (9.0, [0.0, -10.0]),
        (7.0, [1.0, 0.0]),
        (5.0, [1.0, 2.0]),
        (3.0, [5.0, 0.0]),
        (1.0, [5.0, 7.0]),
    ] {
        let probe = world.add(Body::dynamic(ball(0.1)).at(xy(x, 0.0)).gravity_scale(2.0)).unwrap();
        world.step();
        assert_close(world.gravity_at(xy(x, 0.0)).unwrap(), xy(expected[0], expected[1]), 1e-5);
        assert_close(velocity(&world, probe), xy(expected[0], expected[1]) * (2.0 * DT), 1e-5);
    }
    let ghost = world.add(Body::dynamic(Collider::new(ball(0.1)).layers(2))).unwrap();
    assert_eq!(world.body(ghost).unwrap().gravity(), xy(0.0, -10.0));
    world.remove(inner).unwrap();
    assert_close(world.gravity_at(xy(3.0, 0.0)).unwrap(), xy(1.0, 2.0), 1e-5);
}

#[test]
fn a_character_with_its_gravity_reversed_walks_on_the_ceiling_and_comes_back() {
    for figure in figures() {
        let (mut world, _) = on_floor();
        world.add(Body::fixed(block(20.0, 0.5)).at(xy(0.0, 5.5))).unwrap();
        let hero = world.add(Body::character(figure).at(xy(0.0, TALL))).unwrap();
        for (gravity, height, head) in
            [(Some(Gravity::uniform(xy(0.0, 10.0))), 5.0 - TALL, -1.0), (None, TALL, 1.0)]
        {
            world.body_mut(hero).unwrap().set_gravity(gravity).unwrap();
            let x = position(&world, hero).x;
            walk(&mut world, hero, 2.0, 120);
            let own = world.body(hero).unwrap();
            assert_close(own.position(), xy(x + 4.0, height), 0.1 * WIDE);
            assert!(own.is_grounded() && (own.pose().rotation * Vector::Y).y * head > 0.9999);
        }
    }
}

#[test]
fn an_explosion_pushes_by_area_and_distance_and_not_behind_a_wall() {
    let mut world = World::new();
    let shapes = [(cube(0.1), 10.0), (cube(0.2), -10.0), (cube(0.1), 41.0)];
    let [small, large, far] = shapes.map(|(shape, x)| add(&mut world, shape, 1.0, xy(x, 0.0)));
    let round = add(&mut world, ball(0.1), 1.0, xy(0.0, 20.0));
    let [hidden, peeking] = [0.0, 2.0].map(|x| add(&mut world, cube(0.5), 1.0, xy(x, -20.5)));
    world.add(Body::fixed(block(1.0, 0.0)).at(xy(0.0, -10.0))).unwrap();
    let blows =
        world.explode(Explosion::new(Vector::ZERO, 40.0, 100.0), Filter::default()).unwrap();
    let blow = |body| blows.iter().find(|own| own.0 == body).map_or(Vector::ZERO, |own| own.1);
    let area = |side: f32| side.powi(DIM as i32 - 1);
    assert_close(blow(small) / area(0.2), xy(100.0 * 30.1 / 40.0, 0.0), 0.1);
    assert_close(blow(large) / area(0.4), xy(-100.0 * 30.2 / 40.0, 0.0), 0.1);
    assert_close(blow(round) / if DIM == 2 { 0.2 } else { 0.01 * PI }, xy(0.0, 50.2), 1.0);
    assert_eq!([blow(far), blow(hidden)], [Vector::ZERO; 2]);
    assert_near(blow(peeking).length(), 0.5 * 50.0, 5.0);
    assert_close(velocity(&world, small) * world.body(small).unwrap().mass(), blow(small), 1e-4);
    assert!(dim::spin_length(world.body(peeking).unwrap().angular_velocity()) > 1.0);
}

#[test]
fn an_explosion_on_the_ground_throws_a_character_unless_it_is_immovable() {
    for immovable in [false, true] {
        let (mut world, _) = on_floor();
        let hero = Body::character(&figures()[0]).mass(80.0).at(xy(2.0, TALL));
        let hero = world.add(hero.gait(Gait::default().immovable(immovable))).unwrap();
        world.step();
        world.explode(Explosion::new(Vector::ZERO, 6.0, 600.0), Filter::default()).unwrap();
        run(&mut world, 120);
        assert_eq!(feet(&world, hero).x > 3.0, !immovable);
    }
}

#[test]
fn a_thin_field_gives_its_acceleration_times_the_time_spent_in_it() {
    for (width, speed) in [(0.6, 20.0), (0.6, 60.0), (0.06, 60.0), (6.0, 600.0), (0.006, 600.0)] {
        let slats =
            [0.0, 2.0 * width].map(|x| (brick(0.25 * width, 50.0, 50.0), xy(x, 0.0).into()));
        let round = ball(0.5 * width);
        for shape in [brick(0.5 * width, 50.0, 50.0), Shape::compound(slats).unwrap(), round] {
            // The body flies through the field, or the field over the body.
            for (phase, own_speed) in [(0.0, speed), (0.3, speed), (0.7, speed), (0.4, 0.0)] {
                let mut world = World::new();
                let jet =
                    Collider::new(shape.clone()).gravity_field(Gravity::uniform(xy(0.0, 30.0)));
                let jet = Body::kinematic(jet).velocity(xy(own_speed - speed, 0.0));
                world.add(jet.at(xy(width + (1.0 + phase) * speed * DT, 0.0))).unwrap();
                let shot =
                    world.add(Body::dynamic(ball(0.1)).velocity(xy(own_speed, 0.0))).unwrap();
                run(&mut world, 15);
                let gain = 30.0 * width / speed;
                assert_close(velocity(&world, shot), xy(own_speed, gain), 0.005 * gain);
            }
        }
    }
}

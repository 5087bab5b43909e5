//! Characters among other bodies and each other, against statics and momentum.

use super::super::body::Gait;
use super::characters::{SKIN, TALL, WIDE, block, feet, figures, walk};
use super::replay::replay;
use super::*;

pub(super) const MASS: f32 = 80.0;

pub(super) fn person(figure: &Shape, feet: Vector) -> Body {
    Body::character(figure).mass(MASS).at(feet + xy(0.0, TALL))
}

pub(super) fn with_each_person(test: impl Fn(&mut World, BodyId, &Shape)) {
    for figure in figures() {
        let (mut world, _) = on_floor();
        let hero = world.add(person(&figure, Vector::ZERO)).unwrap();
        world.step();
        test(&mut world, hero, &figure);
    }
}

/// A world seen from above. In space that is a floor under gravity.
fn arena() -> World {
    if DIM == 2 { World::new() } else { on_floor().0 }
}

/// A place in the arena, at the height of a character's middle.
fn spot(x: f32, y: f32) -> Vector {
    if DIM == 2 { xy(x, y) } else { xyz(x, TALL, y) }
}

fn walkers() -> [Shape; 2] {
    if DIM == 2 { [cube(WIDE), ball(WIDE)] } else { figures() }
}

#[test]
fn a_car_shares_its_momentum_with_a_pedestrian() {
    for mass in [8.0, 80.0, 1200.0, 40_000.0] {
        with_each_person(|world, hero, _| {
            let car = Body::dynamic(Collider::new(brick(1.0, 0.7, 1.0)).friction(0.0)).mass(mass);
            let car = car.at(xy(-1.4, 0.7)).velocity(xy(15.0, 0.0)).lock_rotation(true);
            let car = world.add(car).unwrap();
            let record = replay(world, 1, 8);
            let common = 15.0 * mass / (mass + MASS);
            assert_near(velocity(world, hero).x, common, 0.01);
            assert_near(velocity(world, car).x, common, 0.01);
            // Its feet then brake the two, by its weight.
            let later = replay(world, 6, 4);
            assert_near(velocity(world, car).x, common - MASS / (mass + MASS), 0.03);
            assert!(record.held + later.held == 0.0 && later.depth < 0.1, "{later:?}");
        });
    }
}

#[test]
fn a_truck_ploughs_through_a_queue_and_stops_at_a_wall_with_nobody_crushed() {
    with_each_person(|world, hero, figure| {
        let queue: Vec<_> =
            (1..8).map(|i| world.add(person(figure, xy(0.65 * i as f32, 0.0))).unwrap()).collect();
        world.add(Body::fixed(block(0.0, 3.0)).at(xy(12.0, 0.0))).unwrap();
        let truck = Body::dynamic(Collider::new(brick(1.0, 1.2, 3.0)).friction(0.0)).mass(8000.0);
        let truck = truck.at(xy(-1.5, 1.2)).velocity(xy(12.0, 0.0)).lock_rotation(true);
        let truck = world.add(truck).unwrap();
        let record = replay(world, 15, 4);
        let common = 12.0 * 8000.0 / (8000.0 + 8.0 * MASS);
        assert!(velocity(world, truck).x > common - 0.25 && record.held == 0.0, "{record:?}");
        let record = replay(world, 120, 4);
        assert!(record.depth < 1.0 && velocity(world, truck).x < 0.1, "{record:?}");
        for body in queue.into_iter().chain([hero]) {
            let x = position(world, body).x;
            assert!(x < 12.0 && x > position(world, truck).x + 1.0, "{x}");
        }
    });
}

#[test]
fn its_weight_is_what_its_ground_bears() {
    for mass in [0.08, 8.0, 8000.0] {
        with_each_person(|world, hero, figure| {
            let plinth = world.add(Body::dynamic(brick(1.0, 0.2, 1.0)).mass(mass).at(xy(5.0, 0.2)));
            let plinth = plinth.unwrap();
            world.body_mut(hero).unwrap().set_position(xy(5.3, 0.4 + TALL)).unwrap();
            world.add(person(figure, xy(5.3, 0.41 + 2.0 * TALL))).unwrap();
            run(world, 25);
            let contacts = world.body(plinth).unwrap().contacts();
            let floor: f32 =
                contacts.filter(|own| own.normal.y < 0.0).map(|own| own.impulse.y).sum();
            assert_near(floor / (10.0 * DT * (mass + 2.0 * MASS)), 1.0, 0.02);
            run(world, 120);
            assert!(world.body(plinth).unwrap().is_asleep());
            assert_close(feet(world, hero), xy(5.3, 0.4), 0.01);
        });
    }
}

/// A plank of 6 m that lies across a low ridge at x = 10.
fn seesaw(world: &mut World, mass: f32) -> BodyId {
    world
        .add(Body::fixed(Collider::new(block(0.01, 0.4)).friction(4.0)).at(xy(10.0, 0.0)))
        .unwrap();
    let plank = Collider::new(brick(3.0, 0.05, 1.0)).friction(4.0);
    world.add(Body::dynamic(plank).mass(mass).at(xy(10.0, 0.45))).unwrap()
}

#[test]
fn a_seesaw_tips_by_the_law_of_the_lever() {
    for (mass, arm, side) in [(20.0, 0.9, -1.0), (20.0, 1.1, 1.0), (0.5, 1.1, 1.0)] {
        with_each_person(|world, hero, _| {
            let plank = seesaw(world, mass);
            world.add(Body::dynamic(cube(0.2)).mass(0.5 * MASS).at(xy(8.0, 0.7))).unwrap();
            world.body_mut(hero).unwrap().set_position(xy(10.0 + arm, 0.5 + TALL)).unwrap();
            run(world, 240);
            let end = world.body(plank).unwrap().pose().to_world(xy(3.0 * side, -0.05));
            assert_near(end.y, 0.0, 0.01);
            assert!(
                world.body(hero).unwrap().is_grounded() && world.body(plank).unwrap().is_asleep()
            );
        });
    }
}

#[test]
fn a_boulder_on_the_far_end_of_a_seesaw_throws_it() {
    with_each_person(|world, hero, _| {
        seesaw(world, 20.0);
        world.body_mut(hero).unwrap().set_position(xy(12.5, 0.5 + TALL)).unwrap();
        run(world, 120);
        let boulder = Body::dynamic(cube(0.3)).mass(800.0).at(xy(7.6, 1.5)).velocity(xy(0.0, -8.0));
        world.add(boulder).unwrap();
        let mut highest = 0.0_f32;
        for _ in 0..90 {
            world.step();
            highest = highest.max(feet(world, hero).y);
        }
        // It leaves the raised end at about 7 m/s.
        assert!((2.0..6.0).contains(&highest), "{highest}");
    });
}

fn cross_pebbles(speed: f32, seed: u64) {
    with_each_person(|world, hero, _| {
        let mut random = Random::new(seed);
        for index in 0..if DIM == 2 { 12 } else { 120 } {
            let size = random.between(0.02, 0.08);
            let at = random.vector(0.4).with_x(1.0 + 0.5 * (index % 12) as f32).with_y(size);
            let shape = if index % 2 == 0 { ball(size) } else { cube(size) };
            world.add(Body::dynamic(shape).mass(0.01).at(at)).unwrap();
        }
        for _ in 0..(480.0 / speed) as usize {
            walk(world, hero, speed, 1);
            assert!(feet(world, hero).y < 0.4, "{}", feet(world, hero));
        }
        assert_close(feet(world, hero).with_y(0.0), xy(8.0, 0.0), 0.16);
    });
}

#[test]
fn pebbles_do_not_slow_a_stroll() {
    cross_pebbles(1.0, 3);
}

#[test]
fn pebbles_neither_slow_it_nor_shove_it() {
    (0..24).for_each(|seed| cross_pebbles(8.0, seed));
    with_each_person(|world, hero, _| {
        for index in 0..10 {
            let at = xy(-2.0 - index as f32, 0.5 + 0.1 * index as f32);
            let pebble = Body::dynamic(ball(0.04)).mass(0.01).at(at).gravity_scale(0.0);
            world.add(pebble.velocity(xy(20.0, 0.0))).unwrap();
        }
        run(world, 60);
        assert_close(feet(world, hero), Vector::ZERO, 2.0 * SKIN);
    });
}

#[test]
fn it_pushes_with_three_times_its_weight_under_any_gravity() {
    // The crate's friction is half its weight, so six times the hero's mass is the limit.
    for gravity in [1.6, 10.0, 60.0] {
        for (ratio, moves) in [(5.0, true), (7.0, false)] {
            with_each_person(|world, hero, _| {
                world.set_gravity(xy(0.0, -gravity)).unwrap();
                let load = Body::dynamic(brick(2.0, 0.6, 2.0)).mass(ratio * MASS);
                let load = world.add(load.at(xy(2.0 + WIDE + 0.001, 0.6))).unwrap();
                run(world, 2);
                walk(world, hero, 2.0, 300);
                let moved = position(world, load).x - 2.0 - WIDE;
                assert!(
                    if moves { moved > 1.0 } else { moved < 0.05 },
                    "{gravity} {ratio}: {moved}"
                );
            });
        }
    }
}

#[test]
fn a_load_that_it_runs_into_under_strong_gravity_is_pushed_and_not_knocked_along() {
    let mut world = on_floor().0;
    world.set_gravity(xy(0.0, -58.9)).unwrap();
    let figure = Shape::capsule(xy(0.0, -0.498), xy(0.0, 0.498), 0.264).unwrap();
    let hero = world.add(Body::character(figure).at(xy(0.0, 0.762)).mass(MASS)).unwrap();
    let load = Body::dynamic(brick(1.0, 0.5, 1.0)).mass(2.0 * MASS);
    let load = world.add(load.at(xy(1.5, 0.5))).unwrap();
    walk(&mut world, hero, 2.0, 180);
    assert_near(velocity(&world, load).x, 2.0, 0.05);
}

#[test]
fn it_keeps_its_full_speed_behind_a_load_that_it_can_push() {
    for gravity in [10.0, 60.0] {
        with_each_person(|world, hero, _| {
            world.set_gravity(xy(0.0, -gravity)).unwrap();
            world
                .add(Body::dynamic(brick(2.0, 0.6, 2.0)).mass(3.0 * MASS).at(xy(2.5, 0.6)))
                .unwrap();
            walk(world, hero, 1.0, 60);
            let start = feet(world, hero);
            run(world, 60);
            assert_close(feet(world, hero) - start, Vector::X, 0.03);
        });
    }
}

#[test]
fn a_low_slab_that_it_cannot_push_is_a_step() {
    with_each_person(|world, hero, _| {
        world
            .add(Body::dynamic(brick(3.0, 0.11, 2.0)).mass(100.0 * MASS).at(xy(4.0, 0.11)))
            .unwrap();
        walk(world, hero, 5.0, 60);
        // It tries to push it first, which takes a moment.
        assert_near(feet(world, hero).y, 0.22, SKIN);
        assert!(feet(world, hero).x > 4.0, "{}", feet(world, hero));
    });
}

#[test]
fn tapping_its_walk_is_no_stronger_than_holding_it() {
    with_each_person(|world, hero, _| {
        let load = Body::dynamic(brick(2.0, 0.6, 2.0)).mass(8.0 * MASS);
        let load = world.add(load.at(xy(2.0 + WIDE + 0.001, 0.6))).unwrap();
        world.step();
        for tap in 0..300 {
            walk(world, hero, [0.0, 8.0][tap % 2], 1);
        }
        assert_near(position(world, load).x, 2.0 + WIDE, 0.02);
    });
}

#[test]
fn an_immovable_one_stops_a_car_and_weighs_nothing() {
    with_each_person(|world, hero, _| {
        world.body_mut(hero).unwrap().set_gait(Gait::default().immovable(true)).unwrap();
        let car = Body::dynamic(brick(1.0, 0.7, 1.0)).mass(1200.0).lock_rotation(true);
        let car = world.add(car.at(xy(-2.0, 0.7)).velocity(xy(15.0, 0.0))).unwrap();
        run(world, 30);
        assert_close(feet(world, hero), Vector::ZERO, 2.0 * SKIN);
        assert_near(velocity(world, car).x, 0.0, 0.01);

        let plank = seesaw(world, 20.0);
        world.body_mut(hero).unwrap().set_position(xy(12.0, 0.5 + TALL)).unwrap();
        run(world, 120);
        assert_close(position(world, plank), xy(10.0, 0.45), 0.005);
        assert_near(feet(world, hero).y, 0.5, 0.01);
    });
}

#[test]
fn a_rider_goes_where_its_carrier_does_in_either_order() {
    for figure in figures() {
        for order in [[0, 1, 2], [2, 1, 0], [1, 2, 0]] {
            let (mut world, _) = on_floor();
            world.add(Body::fixed(block(2.0, 0.25)).at(xy(5.0, 0.0))).unwrap();
            let mut tower = [None; 3];
            for storey in order {
                let feet = xy(0.05 * storey as f32, storey as f32 * (2.0 * TALL + 0.002));
                tower[storey] = world.add(person(&figure, feet)).ok();
            }
            let [lowest, _, top] = tower.map(Option::unwrap);
            run(&mut world, 20);
            let above = position(&world, top) - position(&world, lowest);
            walk(&mut world, lowest, 3.0, 100);
            // Getting the other two going costs it 0.3 m, and lifting them up the step some more.
            assert_close(feet(&world, lowest), xy(4.63, 0.25), 0.1);
            assert_close(position(&world, top) - position(&world, lowest), above, 0.03);
            world.body_mut(lowest).unwrap().jump(3.0 * 4.0).unwrap();
            let record = replay(&mut world, 24, 4);
            assert_near(feet(&world, lowest).y, 0.25 + 0.8, 0.02);
            walk(&mut world, lowest, 0.0, 60);
            assert_close(position(&world, top) - position(&world, lowest), above, 0.03);
            assert!(record.held == 0.0 && record.depth < 0.1, "{record:?}");
        }
    }
}

#[test]
fn two_that_meet_head_on_pass_each_other_and_one_that_stands_steps_aside() {
    for figure in walkers() {
        for speed in [0.0, -2.0] {
            let mut world = arena();
            let [hero, other] = [(0.0, 2.0), (3.0, speed)].map(|(x, speed)| {
                world.add(Body::character(&figure).at(spot(x, 0.0)).walk(xy(speed, 0.0))).unwrap()
            });
            assert_eq!(held_in(&mut world, 240), 0.0);
            assert!(position(&world, hero).x > 6.0 && position(&world, other).x < 5.0);
        }
    }
}

#[test]
fn a_crowd_gets_through_one_door() {
    // The width of the door, and how far its walls reach back toward the crowd as a funnel.
    let doors = [(0.62, 0.0), (0.7, 0.0), (0.7, 20.0), (1.0, 0.0), (1.5, 0.0)];
    for figure in walkers() {
        for (width, reach) in doors {
            let mut world = arena();
            for side in [-1.0, 1.0] {
                let outline = [(0.1, 0.0), (-0.1, 0.0), (-0.1 - reach, 20.0), (0.1, 20.0)];
                let outline = outline.map(|(x, y)| spot(x, side * (y + 0.5 * width)));
                let ends = [-spot(0.0, 0.0), spot(0.0, 0.0)];
                let corners = ends.into_iter().flat_map(|end| outline.map(|own| own + end));
                world.add(Body::fixed(Shape::convex(corners).unwrap())).unwrap();
            }
            let place = |i: usize| spot(-3.2 - 0.8 * (i / 7) as f32, 0.8 * (i % 7) as f32 - 2.4);
            let add = |i| world.add(Body::character(&figure).at(place(i))).unwrap();
            let crowd: Vec<_> = (0..50).map(add).collect();
            let (mut held, mut steps) = (0.0, 0);
            while crowd.iter().any(|&own| position(&world, own).x < 0.5) {
                for &own in &crowd {
                    let at = position(&world, own);
                    let way =
                        if at.x < 0.0 { (spot(0.3, 0.0) - at).normalize() } else { Vector::X };
                    world.body_mut(own).unwrap().walk(way * 2.0).unwrap();
                }
                (held, steps) = (held + world.step().held_time(), steps + 1);
                assert!(steps < 3600, "a door of {width} m is jammed");
            }
            assert!(held < 0.002 * 50.0 * f64::from(DT) * f64::from(steps), "{held} s held");
        }
    }
}

#[test]
fn a_thousand_on_one_spot_seen_from_the_side_line_up_within_seconds() {
    for (figure, wall) in figures().iter().zip([-900.0, -1.0]).filter(|_| DIM == 2) {
        let mut world = World::builder().gravity(xy(0.0, -10.0)).build().unwrap();
        world.add(Body::fixed(block(2000.0, 0.5)).at(xy(0.0, -0.5))).unwrap();
        world.add(Body::fixed(block(0.0, 9.0)).at(xy(wall, 0.0))).unwrap();
        // A bystander is in their way.
        let add = |x| world.add(person(figure, xy(x, 0.0))).unwrap();
        let crowd: Vec<_> = std::iter::repeat_n(0.0, 1000).chain([20.0]).map(add).collect();
        run(&mut world, 540);
        let mut places: Vec<_> = crowd.iter().map(|&own| feet(&world, own)).collect();
        places.sort_by(|a, b| a.x.total_cmp(&b.x));
        for pair in places.windows(2) {
            assert!(pair[1].x - pair[0].x > 2.0 * WIDE && pair[1].y.abs() < SKIN, "{pair:?}");
        }
        assert!(places[0].x > wall && places[1000].x - places[0].x < 2400.0 * WIDE);
    }
}

#[test]
fn hundreds_on_one_spot_spread_out_and_pass_no_wall() {
    for figure in walkers() {
        let mut world = arena();
        let wall = Shape::cuboid(spot(0.0, 40.0).abs()).unwrap();
        world.add(Body::fixed(wall).at(spot(-1.0, 0.0))).unwrap();
        let add = |_| world.add(Body::character(&figure).at(spot(0.0, 0.0))).unwrap();
        let crowd: Vec<_> = (0..300).map(add).collect();
        run(&mut world, 360);
        let places: Vec<_> = crowd.iter().map(|&own| position(&world, own)).collect();
        for (index, place) in places.iter().enumerate() {
            let nearest =
                places[..index].iter().map(|own| own.distance(*place)).fold(9.0, f32::min);
            assert!(nearest > 1.95 * WIDE && place.x > -1.0, "{place} is {nearest} from another");
            assert!(place.distance(spot(0.0, 0.0)) < 25.0, "{place}");
        }
    }
}

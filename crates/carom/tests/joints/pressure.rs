//! A heavy load that reaches a contact through light jointed bodies.

use super::common::*;

#[test]
fn a_chain_over_an_edge_gains_no_energy_from_a_heavy_weight() {
    for (load, x) in [(20.0, -1.5), (200.0, -1.5), (1000.0, -1.5), (1000.0, -1.497), (1000.0, -1.494)] {
        let (mut world, start) = (on_floor(), xy(x, 4.03));
        world.add(Body::fixed(brick(2.0, 2.0, 2.0)).at(xy(-2.0, 2.0))).unwrap();
        let links = chain(&mut world, start, 15, 0.2);
        let weight = world.add(ball(0.2, load, start + xy(3.2, 0.0))).unwrap();
        world.add_joint(pivot(None, links[0], start)).unwrap();
        world.add_joint(pivot(links[14], weight, start + xy(3.0, 0.0))).unwrap();
        let (whole, mut lowest) = (load * G * 1.7, energy(&world));
        for _ in 0..400 {
            assert_eq!(world.step().held_time(), 0.0, "{load}");
            lowest = lowest.min(energy(&world));
            assert_under((energy(&world) - lowest) / whole, 0.02);
        }
    }
}

#[test]
fn a_motor_of_any_strength_presses_a_crate_against_a_wall_and_no_further() {
    for force in [1e3, 1e6] {
        let mut world = on_floor();
        world.add(Body::fixed(brick(0.2, 2.0, 2.0)).at(xy(2.0, 2.0))).unwrap();
        let ram = world.add(Body::dynamic(brick(0.5, 0.5, 0.5)).at(xy(0.0, 1.0)).mass(1.0)).unwrap();
        world.add_joint(Joint::slider(None, ram, xy(0.0, 1.0), Vector::X).motor(Motor::speed(1.0, force))).unwrap();
        assert!(run(&mut world, 100) < 0.02);
        assert_eq!(run(&mut world, 100), 0.0);
        assert_near(body(&world, ram).position().x, 1.3, 0.005);
    }
}

#[test]
fn a_light_seesaw_comes_to_rest_under_ten_tonnes() {
    let mut world = on_floor();
    let plank = world.add(Body::dynamic(brick(3.0, 0.1, 1.0)).at(xy(0.0, 0.6)).mass(1.0)).unwrap();
    world.add_joint(hinge(None, plank, xy(0.0, 0.6))).unwrap();
    world.add(Body::dynamic(brick(0.4, 0.4, 0.4)).at(xy(2.2, 1.1)).mass(1e4)).unwrap();
    assert!(run(&mut world, 100) < 0.02);
    assert_eq!((run(&mut world, 300), awake(&world)), (0.0, 0));
    let tilt = heading(&world, plank);
    assert_near(0.6 + 3.0 * tilt.sin() - 0.1 * tilt.cos(), 0.0, 0.005);
}

#[test]
fn a_heavy_crate_that_jams_a_light_one_against_a_closed_flap_stores_no_speed() {
    for (mass, speed) in [(1e3, 5.0), (1e3, 100.0), (1e5, 20.0)] {
        let mut world = falling();
        let flap = world.add(arm(2.0, 1.0).0).unwrap();
        world.add_joint(hinge(None, flap, Vector::ZERO).limits(0.0, 1.0)).unwrap();
        world.add(Body::dynamic(brick(0.3, 0.1, 0.3)).at(xy(1.0, 0.14)).mass(0.1)).unwrap();
        let heavy = Body::dynamic(brick(0.2, 0.2, 0.2)).at(xy(1.0, 0.5)).mass(mass);
        let heavy = world.add(heavy.velocity(xy(0.0, -speed))).unwrap();
        let start = energy(&world);
        run(&mut world, 1);
        assert_under(body(&world, heavy).velocity().length(), G * DT);
        for _ in 0..60 {
            world.step();
            assert_under(energy(&world), start);
            assert_near(body(&world, heavy).position().y, 0.44, 0.05);
        }
    }
}

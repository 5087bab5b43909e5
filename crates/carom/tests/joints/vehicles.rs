//! Vehicles.

use super::common::*;

pub fn car(world: &mut World, scale: f32, velocity: Vector) -> VehicleBuilder {
    let chassis = Body::dynamic(brick(2.0 * scale, 0.25 * scale, 0.7 * scale)).mass(1200.0 * scale.powi(3));
    let chassis = world.add(chassis.at(xy(0.0, 0.75 * scale)).velocity(velocity)).unwrap();
    let sides = if DIM == 2 { &[0.0][..] } else { &[-0.9, 0.9] };
    let wheels = sides.iter().flat_map(|&z| {
        let [front, rear] = [1.4, -1.4].map(|x| Wheel::new(Vector::from_slice(&[x, -0.4, z]) * scale, 0.35 * scale));
        [front.steered(), rear]
    });
    Vehicle::builder(chassis, wheels)
}

#[test]
fn a_car_reaches_its_top_speed_and_stops_by_its_brakes() {
    for (scale, top) in [(1.0, 50.0), (1.0, 110.0), (0.1, 15.0), (5.0, 30.0)] {
        let mut world = on_floor();
        let car = car(&mut world, scale, Vector::ZERO).engine(5.0, top).brakes(6.0).add(&mut world).unwrap();
        car.drive(&mut world, Controls::default().throttle(1.0)).unwrap();
        let mut held = run(&mut world, 60);
        assert_near(car.speed(&world), 5.0, 0.2);
        held += run(&mut world, (top / 5.0 / DT) as usize);
        assert_near(car.speed(&world) / top, 1.0, 0.01);
        assert_near(body(&world, car.chassis()).position().y / scale, 0.75, 0.02);
        car.drive(&mut world, Controls::default().brake(1.0)).unwrap();
        held += run(&mut world, 60);
        assert_near(car.speed(&world), top - 6.0, 0.3 + 0.01 * top);
        assert_eq!(held, 0.0);
    }
}

#[test]
fn a_parked_car_does_not_creep() {
    let mut world = on_floor();
    world.set_gravity(xy(-0.4 * G, -G)).unwrap();
    let car = car(&mut world, 1.0, Vector::ZERO).add(&mut world).unwrap();
    let place = |world: &mut World| {
        (0..240).for_each(|_| (world.body_mut(car.chassis()).unwrap().wake(), _ = world.step()).0);
        body(world, car.chassis()).position()
    };
    assert_under(place(&mut world).distance(place(&mut world)), 1e-3);
    run(&mut world, 60);
    assert_eq!(awake(&world), 0);
}

#[test]
fn a_car_rounds_a_loop_at_forty_metres_a_second() {
    [64, 96, 112, 128, 150, 200, 208, 256, 308].into_iter().for_each(|count| round_a_loop(count, 40.0));
}

#[test]
fn wheels_under_twenty_times_their_load_do_not_sink_into_a_faceted_loop_and_trip() {
    [126, 174, 195, 228, 237, 276, 303, 306].into_iter().for_each(|count| round_a_loop(count, 60.0));
}

fn round_a_loop(count: usize, speed: f32) {
    let (mut world, radius) = (falling(), 15.0);
    let corner = |index: usize, out: f32, z: f32| {
        let angle = TAU * (index as f32 - 0.5) / count as f32;
        Vector::from_slice(&[(radius + out) * angle.sin(), radius - (radius + out) * angle.cos(), z])
    };
    let slabs = (0..count).map(|index| {
        let corners = (0..8).map(|bits| corner(index + (bits & 1), (bits >> 1 & 1) as f32, if bits < 4 { -30.0 } else { 30.0 }));
        (Shape::convex(corners).unwrap(), Pose::IDENTITY)
    });
    world.add(Body::fixed(Shape::compound(slabs).unwrap()).at(xy(0.0, -0.08))).unwrap();
    let car = car(&mut world, 1.0, xy(speed, 0.0)).engine(5.0, speed).add(&mut world).unwrap();
    car.drive(&mut world, Controls::default().throttle(1.0)).unwrap();
    let (mut turned, mut last) = (0.0, 0.0);
    for _ in 0..200 {
        assert_eq!(world.step().held_time(), 0.0);
        let place = body(&world, car.chassis()).position() - xy(0.0, radius);
        let from_track = radius - place.x.hypot(place.y);
        assert!((0.5..0.95).contains(&from_track), "{turned}: {place}");
        let angle = place.x.atan2(-place.y);
        turned += (angle - std::mem::replace(&mut last, angle) + PI).rem_euclid(TAU) - PI;
        car.joints().for_each(|own| assert_under(world.joint(own).unwrap().error()[0], 0.01));
    }
    assert!(turned > TAU && car.speed(&world) > 0.625 * speed, "{turned} {}", car.speed(&world));
}

#[test]
fn a_car_keeps_its_way_over_a_bridge_of_light_planks() {
    for (count, plank, speed) in [(30, 4.0, 12.0), (30, 12.0, 20.0), (16, 4.0, 25.0), (30, 40.0, 16.0), (30, 1.0, 20.0), (16, 0.5, 20.0)] {
        let mut world = falling();
        let bank = world.add(Body::fixed(brick(10.0, 1.0, 3.0)).at(xy(-10.0, -0.92))).unwrap();
        bridge(&mut world, count, [12.0, 0.4], |own| own.mass(plank).ignoring(bank));
        let car = car(&mut world, 1.0, Vector::ZERO).engine(5.0, speed).add(&mut world).unwrap();
        car.respawn(&mut world, xy(-3.0, 0.83)).unwrap();
        car.wheels().chain([car.chassis()]).for_each(|own| world.body_mut(own).unwrap().set_velocity(xy(speed, 0.0)).unwrap());
        car.drive(&mut world, Controls::default().throttle(1.0)).unwrap();
        while body(&world, car.chassis()).position().x < 8.0 {
            assert_under(step_gaps(&mut world)[0], 0.01);
            assert!(car.speed(&world) > 0.7 * speed && world.time() as f32 * speed < 14.0, "{count} {plank} {speed}: {}", car.speed(&world));
        }
    }
}

#[test]
fn a_car_that_is_respawned_stands_whole_and_at_rest() {
    let mut world = on_floor();
    let car = car(&mut world, 1.0, xy(20.0, 0.0)).add(&mut world).unwrap();
    car.respawn(&mut world, Pose::new(xy(0.0, 30.0), turned(2.5))).unwrap();
    run(&mut world, 30);
    assert_near(heading(&world, car.chassis()), 2.5, 0.01);
    assert!(car.respawn(&mut world, xy(f32::NAN, 0.0)).is_err());
    car.respawn(&mut world, xy(-500.0, 0.75)).unwrap();
    for wheel in car.wheels().map(|own| body(&world, own)) {
        assert_near((wheel.position().x + 500.0).abs(), 1.4, 1e-3);
        assert_eq!(wheel.velocity(), Vector::ZERO);
    }
    run(&mut world, 180);
    assert_under(body(&world, car.chassis()).position().distance(xy(-500.0, 0.75)), 0.02);
    assert_eq!(awake(&world), 0);
}

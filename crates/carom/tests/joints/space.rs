//! What only space has.

use carom::d3::*;
use carom::glam::{Quat, Vec3};

fn run(world: &mut World, steps: usize) {
    (0..steps).for_each(|_| assert_eq!(world.step().held_time(), 0.0));
}

fn on_floor() -> World {
    let mut world = World::builder().gravity([0.0, -10.0, 0.0]).build().unwrap();
    world.add(Body::fixed(Shape::half_space([0.0, 1.0, 0.0]).unwrap())).unwrap();
    world
}

fn limb(world: &mut World, spin: Vec3) -> carom::BodyId {
    let limb =
        Body::dynamic(Shape::capsule([0.0, -0.3, 0.0], [0.0, 0.3, 0.0], 0.08).unwrap()).mass(1.0);
    world
        .add(limb.at([0.0, 0.4, 0.0]).velocity(spin.cross(0.4 * Vec3::Y)).angular_velocity(spin))
        .unwrap()
}

#[test]
fn a_limb_stays_in_its_cone_and_its_twist() {
    let mut random = fastrand::Rng::with_seed(1);
    for cone in [0.05, 0.3, 0.8, 1.3, 2.2] {
        let mut world = World::new();
        let limb =
            limb(&mut world, Vec3::from_array([(); 3].map(|()| 80.0 * (random.f32() - 0.5))));
        world.add_joint(Joint::ball(None, limb, Vec3::ZERO).swing(cone).twist(-0.4, 0.4)).unwrap();
        for _ in 0..120 {
            world.step();
            let turn = world.body(limb).unwrap().pose().rotation;
            let (swing, twist) =
                ((turn * Vec3::Y).angle_between(Vec3::Y), 2.0 * (turn.y / turn.w).atan());
            assert!(swing < cone + 0.01 && twist.abs() < 0.41, "{cone}: {swing} {twist}");
        }
    }
}

#[test]
fn a_ball_joint_is_driven_to_a_rotation() {
    let (mut world, aim) = (on_floor(), Quat::from_scaled_axis(Vec3::new(0.5, 2.0, -0.3)));
    let limb = limb(&mut world, Vec3::ZERO);
    world
        .add_joint(Joint::ball(None, limb, Vec3::ZERO).aim(aim).motor(Motor::position(0.0, 20.0)))
        .unwrap();
    run(&mut world, 120);
    let limb = world.body(limb).unwrap();
    assert!(limb.pose().rotation.angle_between(aim) < 2e-3 && limb.is_asleep());
}

#[test]
fn a_gyroscope_precesses_by_its_weight_over_its_momentum() {
    let mut world = World::builder().gravity([0.0, 0.0, -10.0]).build().unwrap();
    let (momentum, disc) =
        (0.5 * 0.09 * 100.0, Body::dynamic(Shape::cylinder(0.02, 0.3).unwrap()).mass(1.0));
    let rate = 10.0 * 0.2 / momentum;
    let disc = disc
        .at([0.0, 0.2, 0.0])
        .velocity([-0.2 * rate, 0.0, 0.0])
        .angular_velocity([0.0, 100.0, rate]);
    let disc = world.add(disc).unwrap();
    world.add_joint(Joint::ball(None, disc, Vec3::ZERO)).unwrap();
    run(&mut world, 180);
    let (found, expected) =
        (world.body(disc).unwrap().position(), Quat::from_rotation_z(3.0 * rate) * Vec3::Y * 0.2);
    assert!(found.distance(expected) < 0.01, "{found} {expected}");
}

#[test]
fn a_general_joint_frees_just_the_axes_that_it_is_told() {
    for free in Axis::ALL {
        let mut world = World::new();
        let ball =
            Body::dynamic(Shape::ball(0.5).unwrap()).velocity([8.0; 3]).angular_velocity([8.0; 3]);
        let ball = world.add(ball).unwrap();
        let joint = world
            .add_joint(Joint::general(None, ball, Vec3::ZERO).dof(free, Dof::limited(-1.0, 7.0)))
            .unwrap();
        run(&mut world, 60);
        for axis in Axis::ALL {
            let found = world.joint(joint).unwrap().coordinate_of(axis);
            assert!(
                (found - if axis == free { 7.0 } else { 0.0 }).abs() < 2e-3,
                "{free:?} {axis:?} {found}"
            );
        }
    }
}

#[test]
fn a_car_and_a_bike_turn_on_the_circle_that_their_steering_gives() {
    for (sides, width) in [(&[-0.8, 0.8][..], None), (&[-0.8, 0.8], Some(0.2)), (&[0.0], None)] {
        let mut world = on_floor();
        let chassis =
            Body::dynamic(Shape::cuboid([1.5, 0.2, 0.2 + 0.5 * sides[0] * sides[0]]).unwrap());
        let chassis = world.add(chassis.mass(300.0).at([0.0, 0.7, 0.0])).unwrap();
        let wheel =
            |x: f32, z: f32| width.into_iter().fold(Wheel::new([x, -0.35, z], 0.35), Wheel::width);
        let wheels = sides.iter().flat_map(|&z| [wheel(1.2, z).steered(), wheel(-1.2, z).driven()]);
        let vehicle = Vehicle::builder(chassis, wheels)
            .engine(3.0, 6.0)
            .steering(0.2)
            .add(&mut world)
            .unwrap();
        for _ in 0..300 {
            vehicle.drive(&mut world, Controls::default().throttle(1.0).steer(1.0)).unwrap();
            run(&mut world, 1);
        }
        let body = world.body(chassis).unwrap();
        let (radius, up) =
            (vehicle.speed(&world) / body.angular_velocity().y, body.pose().rotation * Vec3::Y);
        assert!(
            (radius / (2.4 / 0.2_f32.tan()) - 1.0).abs() < 0.1 && up.y > 0.9,
            "{sides:?} {width:?}: {radius} {up}"
        );
    }
}

#[test]
fn a_car_on_cylinders_keeps_straight_over_the_seams_of_flat_ground() {
    let (long, wide) = (130, 12);
    let corners = (0..long * wide).map(|at| [(at % long) as f32, 0.0, (at / long) as f32]);
    let cells = (0..long * (wide - 1)).filter(|at| at % long != long - 1);
    let triangles =
        cells.flat_map(|at| [[at, at + long, at + 1], [at + 1, at + long, at + long + 1]]);
    let field = Shape::height_field(vec![vec![0.0; long as usize]; wide as usize], [1.0, 1.0]);
    for ground in [field.unwrap(), Shape::mesh(corners, triangles).unwrap()] {
        let mut world = World::builder().gravity([0.0, -10.0, 0.0]).build().unwrap();
        world.add(Body::fixed(ground).at([-10.0, 0.0, -5.3])).unwrap();
        let chassis = Body::dynamic(Shape::cuboid([2.0, 0.3, 0.8]).unwrap()).mass(1200.0);
        let chassis = world.add(chassis.at([0.0, 0.65, 0.0])).unwrap();
        let wheel = |x: f32, z: f32| Wheel::new([x, -0.3, z], 0.35).width(0.22);
        let wheels =
            [0.9, -0.9].map(|z| [wheel(1.4, z).steered(), wheel(-1.4, z).driven()]).concat();
        let car = Vehicle::builder(chassis, wheels).engine(4.0, 45.0).add(&mut world).unwrap();
        car.drive(&mut world, Controls::default().throttle(1.0)).unwrap();
        run(&mut world, 420);
        // Seven seconds at 4 m/s², and by symmetry nothing to either side.
        let end = world.body(chassis).unwrap().position();
        assert!((end.x - 98.0).abs() < 2.0 && end.z.abs() < 0.05, "{end}");
    }
}

#[test]
fn a_car_brakes_straight_with_most_of_its_grip_and_then_stands() {
    for (scale, friction, speed, brake) in [
        (1.0, 0.5_f32, 30.0_f32, 1.0),
        (1.0, 0.5, 40.0, 0.8),
        (1.0, 0.5, -20.0, 1.0),
        (1.0, 1.0, 60.0, 1.0),
        (1.0, 0.02, 8.0, 1.0),
        (0.1, 0.5, 10.0, 1.0),
        (10.0, 0.5, 40.0, 1.0),
    ] {
        let mut world = World::builder().gravity([0.0, -10.0, 0.0]).build().unwrap();
        let ground = Collider::new(Shape::half_space(Vec3::Y).unwrap()).friction(friction);
        world.add(Body::fixed(ground)).unwrap();
        let chassis = Body::dynamic(Shape::cuboid(Vec3::new(2.0, 0.3, 0.8) * scale).unwrap())
            .at([0.0, 0.65 * scale, 0.0])
            .mass(1200.0 * scale * scale * scale)
            .velocity([speed, 0.0, 0.01 * speed]);
        let chassis = world.add(chassis).unwrap();
        let wheels = [[1.4, 0.9], [1.4, -0.9], [-1.4, 0.9], [-1.4, -0.9]]
            .map(|[x, z]| Wheel::new(Vec3::new(x, -0.3, z) * scale, 0.35 * scale));
        let hertz = 1.8 / f32::sqrt(scale);
        let car = Vehicle::builder(chassis, wheels).suspension(hertz, 0.6).add(&mut world).unwrap();
        car.drive(&mut world, Controls::default().brake(brake)).unwrap();
        let most = f32::min(10.0 * brake, 10.0 * (1.5 * friction).sqrt());
        run(&mut world, (60.0 * speed.abs() / (0.85 * most)) as usize + 120);
        let body = world.body(chassis).unwrap();
        let (heading, way) = (body.pose().rotation * Vec3::X, body.position().x.abs());
        assert!(
            heading.angle_between(Vec3::X) < 0.1
                && (0.97..1.2).contains(&(2.0 * most * way / (speed * speed)))
                && car.speed(&world).abs() < 0.05,
            "{scale} {friction} {speed}: {heading} {way}"
        );
    }
}

#[test]
fn a_car_brakes_straight_on_a_road_so_rough_that_its_wheels_hop() {
    for (seed, cell, bump) in [(1, 1.0, 0.03), (2, 1.0, 0.03), (3, 2.0, 0.1), (4, 0.4, 0.01)] {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut row =
            || (0..(120.0 / cell) as usize).map(|_| -2.0 * bump * random.f32()).collect::<Vec<_>>();
        let heights: Vec<_> = (0..(20.0 / cell) as usize).map(|_| row()).collect();
        let mut world = World::builder().gravity([0.0, -10.0, 0.0]).build().unwrap();
        let road = Body::fixed(Shape::height_field(heights, [cell; 2]).unwrap());
        world.add(road.at([-5.0, 0.0, -10.0])).unwrap();
        let chassis = Body::dynamic(Shape::cuboid([2.0, 0.3, 0.8]).unwrap()).at([0.0, 0.65, 0.0]);
        let chassis = world.add(chassis.mass(1200.0).velocity([25.0, 0.0, 0.0])).unwrap();
        let wheels = [[1.4, 0.9], [1.4, -0.9], [-1.4, 0.9], [-1.4, -0.9]]
            .map(|[x, z]| Wheel::new([x, -0.3, z], 0.35));
        let car = Vehicle::builder(chassis, wheels).add(&mut world).unwrap();
        car.drive(&mut world, Controls::default().brake(1.0)).unwrap();
        run(&mut world, 420);
        let heading = world.body(chassis).unwrap().pose().rotation * Vec3::X;
        assert!(heading.z.abs() < 0.2 && heading.x > 0.0, "seed {seed}: {heading}");
        assert!(car.speed(&world).abs() < 0.05);
    }
}

#[test]
fn a_bike_that_has_rolled_over_is_respawned_upright() {
    let mut world = on_floor();
    let frame = Body::dynamic(Shape::cuboid([1.0, 0.2, 0.2]).unwrap()).mass(200.0);
    let frame = world.add(frame.at([0.0, 50.0, 0.0])).unwrap();
    let wheels = [0.8, -0.8].map(|x| Wheel::new([x, -0.35, 0.0], 0.35));
    let bike = Vehicle::builder(frame, wheels).add(&mut world).unwrap();
    let mut balance = world.joint_mut(bike.balance().unwrap()).unwrap();
    balance.edit(|own| own.wound(Axis::AboutX, std::f64::consts::TAU)).unwrap();
    let turn = Quat::from_rotation_y(3.0);
    bike.respawn(&mut world, Pose::new([40.0, 0.7, 9.0], turn)).unwrap();
    for _ in 0..60 {
        run(&mut world, 1);
        assert!(world.body(frame).unwrap().pose().rotation.angle_between(turn) < 0.02);
    }
}

#[test]
fn a_bridge_catches_a_crate_alike_at_any_heading() {
    // A loop of parallel hinges has redundant rows, which lie along the world's axes.
    let peak_force = |degrees: f32| {
        let mut world = World::builder().gravity([0.0, -10.0, 0.0]).build().unwrap();
        let yaw = Quat::from_rotation_y(degrees.to_radians());
        let angle = |index: f32| 0.38 * (index / 15.0 - 1.0);
        let knot =
            |index| yaw * Vec3::new(angle(index).sin(), 1.0 - angle(index).cos(), 0.0) * 20.0;
        let (mut last, mut hinges) = (None, Vec::new());
        for index in (0..30_u8).map(f32::from) {
            let [from, to] = [index, index + 1.0].map(knot);
            let plank = Body::dynamic(Shape::cuboid([0.5 * from.distance(to), 0.05, 1.0]).unwrap());
            let turn = yaw * Quat::from_rotation_z(angle(index + 0.5));
            let plank = world.add(plank.mass(2.0).at(from.midpoint(to)).rotation(turn)).unwrap();
            hinges.push(Joint::hinge(last.replace(plank), plank, from));
        }
        hinges.push(Joint::hinge(None, last.unwrap(), knot(30.0)));
        let hinges =
            hinges.into_iter().map(|own| world.add_joint(own.axis(yaw * Vec3::Z)).unwrap());
        let hinges: Vec<_> = hinges.collect();
        let load = Body::dynamic(Shape::cuboid([0.5; 3]).unwrap()).mass(200.0).rotation(yaw);
        let load = world.add(load.at(yaw * Vec3::new(-0.35, 1.0, 0.0))).unwrap();
        let mut peak = 0.0_f32;
        for _ in 0..90 {
            run(&mut world, 1);
            // It has no more energy than its fall has given it.
            let own = world.body(load).unwrap();
            let energy = 0.5 * own.velocity().length_squared() + 10.0 * own.position().y;
            assert!(energy < 10.5, "{degrees}: {energy}");
            let forces = hinges.iter().map(|&own| world.joint(own).unwrap().force().length());
            peak = forces.fold(peak, f32::max);
        }
        peak
    };
    let along_x = peak_force(0.0);
    for degrees in [61.0, 80.0, 86.5, 89.6, 90.0, 93.0, 262.0] {
        assert!(peak_force(degrees) < 3.0 * along_x, "{degrees}");
    }
}

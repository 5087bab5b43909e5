use std::f32::consts::FRAC_PI_2;

use carom::d3::{Body, Collider, Detail, Event, Limits, Ray, Rotation, Shape, Vector, World};

use super::{mesh, torus};

fn ring() -> Shape {
    mesh(&torus(48, 20))
}

#[test]
fn a_ball_flies_through_the_hole_of_a_dynamic_torus_unless_it_is_its_bounding_sphere() {
    for (detail, events) in [(Detail::Exact, false), (Detail::Sphere, true)] {
        let mut world = World::new();
        world.add(Body::dynamic(ring()).detail(detail).angular_velocity([0.0, 30.0, 0.0])).unwrap();
        let ball = Body::dynamic(Shape::ball(0.45).unwrap()).at([0.0, 9.0, 0.0]);
        let ball = world.add(ball.velocity([0.0, -300.0, 0.0])).unwrap();
        assert_eq!((0..4).any(|_| !world.step().events().is_empty()), events);
        assert_eq!(world.body(ball).unwrap().velocity().y == -300.0, !events);
    }
}

#[test]
fn two_tori_bounce_where_their_surfaces_meet() {
    let (mut world, shape) = (World::new(), ring());
    let elastic = Collider::new(shape.clone()).restitution(1.0).friction(0.0);
    let upright = Rotation::from_rotation_x(FRAC_PI_2);
    world.add(Body::dynamic(elastic.clone())).unwrap();
    let falling = Body::dynamic(elastic).at([0.0, 3.0, 0.0]).rotation(upright);
    let (start, speed) = (falling.clone(), [0.0, -200.0, 0.0]);
    let falling = world.add(start.velocity(speed)).unwrap();
    let moving = shape.at(world.body(falling).unwrap().pose()).velocity(speed);
    let exact = shape.at(Vector::ZERO).sweep(moving, Limits::default()).unwrap().unwrap();
    let Event::Begin(hit) = world.step().events()[0] else { panic!("no impact") };
    // Each is within 2% of its size of 2, and the normal there is not far from the motion.
    assert!((hit.time as f32 - exact.time).abs() * 200.0 < 0.08, "{hit:?} {exact:?}");
}

#[test]
fn linked_tori_stay_linked_when_pulled_apart_at_speed() {
    for (speed, restitution) in [(20.0, 0.0), (300.0, 0.5), (1000.0, 0.0)] {
        let mut world = World::new();
        let link = Body::dynamic(Collider::new(ring()).restitution(restitution));
        let turned =
            link.clone().at([0.75, 0.0, 0.0]).rotation(Rotation::from_rotation_x(FRAC_PI_2));
        let links = [link, turned].map(|link| world.add(link).unwrap());
        for _ in 0..60 {
            let [a, b] = links.map(|link| world.body(link).unwrap().position());
            let pull = (b - a).normalize_or(Vector::X) * speed + Vector::new(0.0, 3.0, 5.0);
            world.body_mut(links[0]).unwrap().set_velocity(-pull).unwrap();
            world.body_mut(links[1]).unwrap().set_velocity(pull).unwrap();
            world.step();
            let [a, b] = links.map(|link| world.body(link).unwrap().pose());
            // Linked circles: one passes through the disc of the other exactly once.
            let disc = Shape::cylinder(0.0, 0.75).unwrap();
            let circle = |i: u32| {
                b.to_world(
                    Rotation::from_rotation_y(i as f32 * FRAC_PI_2 / 16.0) * Vector::X * 0.75,
                )
            };
            let crosses = |&i: &u32| {
                let (from, way) = (circle(i), circle(i + 1) - circle(i));
                let limits = Limits::default().distance(way.length());
                disc.at(a).cast_ray(Ray::new(from, way), limits).unwrap().is_some()
            };
            assert_eq!((0..64).filter(crosses).count(), 1, "at {speed} m/s");
        }
    }
}

#[test]
fn a_spinning_kinematic_mesh_hits_a_ball_on_its_first_pass() {
    let mut world = World::new();
    world.add(Body::kinematic(ring()).angular_velocity([0.0, 0.0, 200.0])).unwrap();
    let ball = world.add(Body::dynamic(Shape::ball(0.05).unwrap()).at([0.0, 0.75, 0.0])).unwrap();
    let Event::Begin(hit) = world.step().events()[0] else { panic!("no impact") };
    // The tube's centre is 0.3 from the ball's when they touch.
    let angle = FRAC_PI_2 - 2.0 * (0.15_f32 / 0.75).asin();
    assert!((hit.time as f32 * 200.0 - angle).abs() < 0.01);
    assert!(world.body(ball).unwrap().velocity().x < -100.0);
}

#[test]
fn coarse_tori_have_solids_and_hulls_within_their_budgets() {
    for (around, across) in (3..18).flat_map(|around| [(around, 4), (around, 6)]) {
        let shape = mesh(&torus(around, across));
        assert!(shape.solid().is_ok());
        for budget in 4..24 {
            let facets = shape.convex_hull(budget).unwrap().facets(1).count();
            // By Euler's formula, a closed surface of triangles has 2 V - 4 of them.
            assert!(facets <= 2 * budget - 4, "{around} by {across}: {facets} facets");
        }
    }
}

#[test]
fn a_mesh_far_from_its_origin_has_a_solid() {
    let far = [Vector::ZERO, Vector::new(1.0, 1.0, 0.0), Vector::new(0.0, 1.0, 1.0)];
    let shape = mesh(&[far.map(|corner| corner + Vector::X * 1e6)]);
    assert!(shape.solid().unwrap().bounds(Vector::ZERO).contains(shape.bounds(Vector::ZERO)));
}

//! The limits of a sweep, and sweeps that start at rest.

use super::*;

#[test]
fn a_sweep_ends_at_its_distance() {
    let (mut world, mut found, shot) = (World::new(), Vec::new(), ball(0.5));
    let near = world.add(Body::fixed(cube(0.5)).at(xy(4.0, 0.0))).unwrap();
    world.add(Body::fixed(cube(0.5)).at(xy(8.0, 0.0))).unwrap();
    let moving = shot.at(Vector::ZERO).velocity(xy(20.0, 0.0));
    for (distance, hits) in [(0.0, 0), (2.9, 0), (3.1, 1), (6.9, 1), (7.1, 2), (f32::INFINITY, 2)] {
        let filter = Filter::default().distance(distance);
        assert_eq!(world.sweep(moving, filter).unwrap().is_some(), hits > 0);
        world.sweep_all(moving, filter, &mut found).unwrap();
        assert_eq!(found.len(), hits);
        let wall = world.body(near).unwrap().collider().unwrap().placed();
        let pair = moving.sweep(wall, Limits::default().distance(distance)).unwrap();
        assert_eq!(pair.is_some(), hits > 0);
        let mut copy = world.clone();
        let mover = copy.add(Body::kinematic(&shot)).unwrap();
        copy.move_to(mover, xy(20.0, 0.0), filter, &mut found).unwrap();
        assert_eq!((found.len(), position(&copy, mover)), (hits, xy(20.0, 0.0)));
    }
    assert!(world.sweep(moving, Filter::default().distance(-1.0)).is_err());
}

#[test]
fn a_resting_body_hits_only_what_it_moves_into() {
    let mut random = Random::new(5);
    for case in 0..36 {
        let size = [0.1, 1.0, 10.0][case / 12];
        let mut world = World::builder().gravity(xy(0.0, -10.0)).build().unwrap();
        // The floor is in flush pieces, and ends at a wall.
        let plate = Shape::cuboid(Vector::splat(4.0 * size).with_x(size)).unwrap();
        for x in -3..=4 {
            world.add(Body::fixed(&plate).at(xy(2.0 * x as f32, -4.0) * size)).unwrap();
        }
        let wall = world.add(Body::fixed(&plate).at(xy(8.0, 4.0) * size)).unwrap();
        let shape = solid(&mut random, case, size);
        let start = xy(0.0, -shape.bounds(Pose::IDENTITY).min.y);
        let body = Body::dynamic(&shape).at(start).lock_rotation(true);
        let body = world.add(body.gravity_scale([1.0, 10.0][case / 6 % 2])).unwrap();
        run(&mut world, 60);

        let (own, filter) = (world.body(body).unwrap(), Filter::default().ignoring(body));
        let sweep = |way: Vector| world.sweep(shape.at(own.pose()).velocity(way * size), filter);
        assert_eq!(sweep(Vector::Y).unwrap(), None, "{case}");
        assert_eq!(sweep(xy(-5.0, 0.0)).unwrap(), None, "{case}");
        let down = sweep(-Vector::Y).unwrap().unwrap();
        assert!(down.time < 0.02 && !down.started_overlapping && down.normal.y < -0.9, "{case}");
        let ahead = sweep(xy(10.0, 0.0)).unwrap().unwrap();
        assert_eq!(ahead.body, wall, "{case}");
        assert_near(ahead.time, (7.0 - own.bounds().max.x / size) / 10.0, 1e-3);

        let rising = own.collider().unwrap().placed().velocity(Vector::Y);
        let floor = world.collider(down.collider).unwrap().placed();
        assert_eq!(rising.sweep(floor, Limits::default()).unwrap(), None, "{case}");
        let (goal, mut found) = (own.position() + xy(-3.0, 0.0) * size, Vec::new());
        world.move_to(body, goal, Filter::default(), &mut found).unwrap();
        assert_eq!(found, [], "{case}");
    }
}

#[test]
fn a_real_overlap_at_the_start_is_still_a_hit() {
    let (world, _) = on_floor();
    for (half, depth) in [(0.5, 0.01), (0.001, 0.001)] {
        let shape = cube(half);
        let rising = shape.at(xy(0.0, half - depth)).velocity(Vector::Y);
        assert!(world.sweep(rising, Filter::default()).unwrap().unwrap().started_overlapping);
    }
}

#[test]
fn a_sweep_of_any_length_hits_what_is_near() {
    let mut world = World::new();
    world.add(Body::fixed(ball(0.1)).at(xy(4.0, 0.0))).unwrap();
    for shape in [ball(0.1), cube(0.1)] {
        for speed in [10.0, 1e4, 1e7, 1e9] {
            let moving = shape.at(Vector::ZERO).velocity(xy(speed, 0.0));
            let hit = world.sweep(moving, Filter::default()).unwrap().unwrap();
            assert_near(hit.time * speed, 3.8, 1e-4);
        }
    }
}

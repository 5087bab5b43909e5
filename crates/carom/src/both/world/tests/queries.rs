//! The world's queries agree with asking every collider, before, between and after steps.

use super::super::ColliderRef;
use super::*;
use crate::ColliderId;

/// Calls `check` on worlds that are new, stepped, edited and partly asleep.
fn for_each_world(mut check: impl FnMut(&World, &mut Random)) {
    let ((mut world, _), mut random) = (on_floor(), Random::new(1));
    let reach = if DIM == 2 { 12.0 } else { 5.0 };
    let mut bodies = Vec::new();
    for index in 0..150 {
        let kind = [BodyKind::Dynamic, BodyKind::Static, BodyKind::Kinematic, BodyKind::Dynamic]
            [index % 4];
        let collider = Collider::new(solid(&mut random, index / 4, 1.0))
            .layers(1 << (index % 3))
            .sensor(index % 11 == 0);
        let body = Body::new(kind, collider.at(random.vector(0.3)))
            .at(random.vector(reach) + xy(0.0, reach + 1.0));
        bodies.push(
            world
                .add(body.rotation(random.rotation()).velocity(random.vector((index % 5) as f32)))
                .unwrap(),
        );
    }
    for steps in [0, 1, 3, 0, 200, 0] {
        run(&mut world, steps);
        check(&world, &mut random);
        world.remove(bodies.swap_remove(random.0.usize(..bodies.len()))).unwrap();
        for &body in bodies.iter().step_by(17) {
            world.body_mut(body).unwrap().set_pose(random.pose(reach)).unwrap();
        }
        check(&world, &mut random);
    }
}

fn colliders(world: &World) -> Vec<ColliderRef<'_>> {
    world.bodies().flat_map(|body| body.colliders()).collect()
}

/// What `ask` gives for each solid collider on the first two layers.
fn brute_force(
    world: &World,
    ask: impl Fn(ColliderRef<'_>) -> Option<f32>,
) -> Vec<(ColliderId, f32)> {
    let admitted = colliders(world)
        .into_iter()
        .filter(|collider| !collider.is_sensor() && collider.layers() < 4);
    admitted.filter_map(|collider| Some((collider.id(), ask(collider)?))).collect()
}

fn assert_same(found: impl Iterator<Item = (ColliderId, f32)>, expected: &[(ColliderId, f32)]) {
    let found: Vec<_> = found.collect();
    assert!(found.is_sorted_by(|a, b| a.1 <= b.1));
    assert_eq!(found.len(), expected.len(), "{found:?} and {expected:?}");
    for (collider, measure) in expected {
        assert_near(found.iter().find(|found| found.0 == *collider).unwrap().1, *measure, 2e-3);
    }
}

fn assert_least(found: Option<f32>, expected: &[(ColliderId, f32)]) {
    let least = expected.iter().map(|each| each.1).reduce(f32::min);
    assert_eq!(found.is_some(), least.is_some());
    assert_near(found.unwrap_or(0.0), least.unwrap_or(0.0), 2e-3);
}

#[test]
fn rays_and_sweeps_agree_with_brute_force() {
    let (filter, limits) = (Filter::default().mask(0b11), Limits::default());
    let (mut rays, mut sweeps, mut total) = (Vec::new(), Vec::new(), 0);
    for_each_world(|world, random| {
        for index in 0..12 {
            let ray = Ray::new(random.vector(6.0) + xy(0.0, 6.0), random.vector(3.0));
            let expected = brute_force(world, |each| {
                Some(each.placed().cast_ray(ray, limits).unwrap()?.distance)
            });
            world.cast_ray_all(ray, filter, &mut rays).unwrap();
            assert_same(rays.iter().map(|hit| (hit.collider, hit.distance)), &expected);
            assert_least(world.cast_ray(ray, filter).unwrap().map(|hit| hit.distance), &expected);

            let shape = solid(random, index, 1.0);
            let moving =
                shape.at(Pose::new(ray.origin, random.rotation())).velocity(ray.direction * 3.0);
            let moving = moving.angular_velocity(random.spin((index % 2) as f32 * 9.0));
            let expected =
                brute_force(world, |each| Some(moving.sweep(each.placed(), limits).unwrap()?.time));
            world.sweep_all(moving, filter, &mut sweeps).unwrap();
            assert_same(sweeps.iter().map(|hit| (hit.collider, hit.time)), &expected);
            assert_least(world.sweep(moving, filter).unwrap().map(|hit| hit.time), &expected);
            total += rays.len().min(sweeps.len());
        }
    });
    assert!(total > 50);
}

#[test]
fn overlap_point_and_nearest_queries_agree_with_brute_force() {
    let (filter, limits) = (Filter::default().mask(0b11), Limits::default());
    let (mut shapes, mut points, mut total) = (Vec::new(), Vec::new(), 0);
    let inside = |all: &[(ColliderId, f32)], margin: f32| {
        all.iter().copied().filter(|each| each.1 <= margin).collect::<Vec<_>>()
    };
    for_each_world(|world, random| {
        for index in 0..12 {
            let (shape, point) = (solid(random, index, 3.0), random.vector(5.0) + xy(0.0, 3.0));
            let placed = shape.at(point);
            let all = brute_force(world, |each| {
                Some(placed.distance(each.placed(), limits).unwrap()?.distance)
            });
            world.overlapping(placed, filter, &mut shapes).unwrap();
            assert_same(shapes.iter().map(|hit| (hit.collider, hit.distance)), &inside(&all, 0.0));
            assert_least(world.nearest(placed, filter).unwrap().map(|hit| hit.distance), &all);

            let all = brute_force(world, |each| {
                Some(each.placed().project_point(point, limits).unwrap()?.distance)
            });
            world.containing(point, filter.distance(0.5), &mut points).unwrap();
            assert_same(points.iter().map(|hit| (hit.collider, hit.distance)), &inside(&all, 0.5));
            assert_least(world.project_point(point, filter).unwrap().map(|hit| hit.distance), &all);
            total += shapes.len().min(points.len());
        }
    });
    assert!(total > 20);
}

#[test]
fn one_call_lists_all_pairs_that_touch_of_any_kinds_with_no_step() {
    let mut found = Vec::new();
    for_each_world(|world, _| {
        let all = colliders(world);
        let mut expected = Vec::new();
        for (count, b) in all.iter().enumerate() {
            let touches = |a: &&ColliderRef<'_>| {
                a.placed().overlaps(b.placed(), Limits::default().distance(0.01)).unwrap()
            };
            expected.extend(all[..count].iter().filter(touches).map(|a| (a.id(), b.id())));
        }
        expected.sort();
        world.touching_pairs(Filter::default().sensors(true).distance(0.01), &mut found).unwrap();
        assert!(!expected.is_empty());
        assert_eq!(
            found.iter().map(|pair| (pair.a.collider, pair.b.collider)).collect::<Vec<_>>(),
            expected
        );
    });
}

#[test]
fn a_swept_move_says_what_it_hit_on_the_way() {
    let mut world = World::new();
    let walls =
        [7.0, 2.0, 20.0].map(|x| world.add(Body::fixed(slab(0.01, 1.0)).at(xy(x, 0.0))).unwrap());
    let mover = world.add(Body::kinematic(ball(0.49))).unwrap();
    let mut found = Vec::new();
    world.move_to(mover, xy(10.0, 0.0), Filter::default(), &mut found).unwrap();
    assert_eq!(found.iter().map(|hit| hit.body).collect::<Vec<_>>(), [walls[1], walls[0]]);
    assert_near(found[0].time, 0.15, 1e-5);
    assert_near(found[1].time, 0.65, 1e-5);
    assert_eq!(position(&world, mover), xy(10.0, 0.0));
}

#[test]
fn a_filter_leaves_out_bodies_kinds_and_what_is_far() {
    let mut world = World::new();
    let kinds = [BodyKind::Dynamic, BodyKind::Kinematic, BodyKind::Static];
    let [a, b, c] = [0, 1, 2].map(|i| {
        world.add(Body::new(kinds[i], ball(0.5)).at(xy(2.0 * i as f32 + 2.0, 0.0))).unwrap()
    });
    let first = |filter: Filter<'_>| {
        world.cast_ray(Ray::new(Vector::ZERO, Vector::X), filter).unwrap().map(|hit| hit.body)
    };
    assert_eq!(first(Filter::default()), Some(a));
    assert_eq!(first(Filter::default().ignoring(a)), Some(b));
    assert_eq!(first(Filter::default().without(kinds[0]).without(kinds[1])), Some(c));
    assert_eq!(first(Filter::default().only(&|body| body == c)), Some(c));
    assert_eq!(first(Filter::default().distance(1.4)), None);
}

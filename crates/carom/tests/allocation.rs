//! A warm step and a query allocate nothing on one thread.
#![cfg(feature = "threads")]

use carom::d3::{
    Body, Camera, Collider, Filter, Gait, Limits, Pick, Pose, Ray, Shape, Vector, World,
};

/// How often `work` allocates on a pool of one thread, after `warm_up` earlier runs.
fn allocations(warm_up: usize, runs: usize, mut work: impl FnMut() + Send) -> u64 {
    rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(|| {
        (0..warm_up).for_each(|_| work());
        allocation_counter::measure(|| (0..runs).for_each(|_| work())).count_total
    })
}

/// A floor of 800 triangles at y = 0.
fn floor() -> Shape {
    let corner = |index: u32| [(index % 21) as f32 - 10.0, 0.0, (index / 21) as f32 - 10.0];
    let starts = (0..420).filter(|index| index % 21 < 20);
    let triangles = starts.flat_map(|i| [[i, i + 21, i + 1], [i + 1, i + 21, i + 22]]);
    Shape::mesh((0..441).map(corner), triangles).unwrap()
}

/// A stack, a sensor, and shots and sliding boxes that go on bouncing in a room with a mesh floor.
fn busy_room() -> World {
    let mut random = fastrand::Rng::with_seed(1);
    let mut world = World::builder().gravity([0.0, -10.0, 0.0]).sleep(false).build().unwrap();
    let (cube, ball) = (Shape::cuboid([0.3; 3]).unwrap(), Shape::ball(0.05).unwrap());
    let slick = |shape: &Shape| Collider::new(shape.clone()).friction(0.0);
    world.add(Body::fixed(floor())).unwrap();
    for inward in [Vector::X, -Vector::X, Vector::Z, -Vector::Z, -Vector::Y] {
        let wall = slick(&Shape::half_space(inward).unwrap()).restitution(1.0);
        world.add(Body::fixed(wall).at(-9.0 * inward)).unwrap();
    }
    world.add(Body::fixed(Collider::new(Shape::ball(3.0).unwrap()).sensor(true))).unwrap();
    for level in 0..4 {
        let own = Collider::new(cube.clone()).mask(1);
        world.add(Body::dynamic(own).at([0.0, 0.3 + 0.6 * level as f32, 0.0])).unwrap();
        let slider = Body::dynamic(slick(&cube).mask(1)).at([0.0, 0.3, 2.0 + level as f32]);
        world.add(slider.velocity([7.0, 0.0, 0.0]).lock_rotation(true)).unwrap();
    }
    for _ in 0..300 {
        let [at, way] = [(); 2].map(|()| Vector::from([(); 3].map(|()| random.f32() - 0.5)));
        let shot = Body::dynamic(slick(&ball).restitution(1.0).layers(2));
        world.add(shot.at(at * 4.0 + Vector::Y * 6.0).velocity(way * 200.0)).unwrap();
    }
    world
}

#[test]
fn a_warm_step_allocates_nothing() {
    let mut world = busy_room();
    assert_eq!(allocations(900, 60, || assert!(world.step().impacts() > 0)), 0);
}

#[test]
fn a_character_walks_and_swaps_its_hurt_box_with_no_allocation() {
    let mut world = World::builder().gravity([0.0, -10.0, 0.0]).build().unwrap();
    world.add(Body::fixed(floor())).unwrap();
    world.add(Body::fixed(Shape::cuboid([0.5, 0.2, 9.0]).unwrap())).unwrap();
    let figure = Shape::capsule([0.0, 0.3, 0.0], [0.0, 1.5, 0.0], 0.3).unwrap();
    let hero = world.add(Body::character(figure).at([-2.0, 0.0, 0.0])).unwrap();
    let parts = [0.0, 0.4].map(|x| (Shape::ball(0.3).unwrap(), Pose::from([x, 0.2, 0.0])));
    let right = Shape::compound(parts).unwrap();
    let frames = [right.scaled([-1.0, 1.0, 1.0]).unwrap(), right];
    let hurt = world.add_collider(hero, Collider::new(frames[0].clone()).sensor(true)).unwrap();
    let mut tick = 0;
    let frame = || {
        let speed = if tick / 60 % 2 == 0 { 4.0 } else { -4.0 };
        world.body_mut(hero).unwrap().walk([speed, 0.0, 0.0]).unwrap();
        world.set_shape(hurt, &frames[tick % 2]).unwrap();
        world.step();
        tick += 1;
    };
    assert_eq!(allocations(240, 120, frame), 0);
}

#[test]
fn queries_allocate_nothing() {
    let (mut world, limits, all) = (busy_room(), Limits::default(), Filter::default());
    world.step();
    let (mesh, cone) = (floor(), Shape::cone(1.0, 0.5).unwrap());
    let (level, probe) = (mesh.at(Vector::ZERO), cone.at([0.1, 0.8, 0.0]));
    let moving =
        cone.at([3.0, 4.0, 0.0]).velocity([-6.0, -8.0, 0.0]).angular_velocity([0.0, 0.0, 9.0]);
    let ray = Ray::new([0.1, 8.0, 0.0], [0.0, -1.0, 0.0]);
    let camera = Camera::new([800.0, 600.0]).looking([0.0, 3.0, 8.0], [0.0; 3]).unwrap();
    let (mut manifolds, mut hits, mut near, mut pairs, mut seen) = Default::default();
    let ask = || {
        assert!(level.distance(probe, limits).unwrap().is_some());
        assert!(level.overlaps(mesh.at([0.5, 0.0, 0.5]), limits).unwrap());
        assert!(level.sweep(moving, limits).unwrap().is_some());
        assert!(world.sweep(moving, all).unwrap().is_some());
        assert!(world.nearest(probe, all).unwrap().is_some());
        assert!(world.pick(&camera, [400.0, 300.0], Pick::default()).unwrap().is_some());
        world.move_and_slide(probe, [3.0, -1.0, 0.0], Gait::default(), all).unwrap();
        level.manifolds(probe, limits, &mut manifolds).unwrap();
        world.cast_ray_all(ray, all, &mut hits).unwrap();
        world.overlapping(probe, all, &mut near).unwrap();
        world.touching_pairs(all, &mut pairs).unwrap();
        world.cull(&camera, &mut seen);
    };
    assert_eq!(allocations(1, 2, ask), 0);
}

use carom::glam::{Vec2, Vec3};
use carom::{BodyId, d2, d3};

use crate::random::Random;

/// Asserts that `seen` has each body once, all that `must` be seen, and only what `may` be.
#[track_caller]
fn assert_between(
    mut seen: Vec<BodyId>,
    verdicts: impl Iterator<Item = (BodyId, bool, bool)>,
) -> usize {
    seen.sort();
    assert!(seen.array_windows().all(|[a, b]| a != b));
    for (body, must, may) in verdicts {
        let is_seen = seen.binary_search(&body).is_ok();
        assert!(if is_seen { may } else { !must }, "{body:?}: seen is {is_seen}");
    }
    seen.len()
}

/// A world of every kind of body, which steps, falls asleep and is edited between looks.
macro_rules! agrees_with_brute_force {
    ($name:ident, $d:ident, $vector:ident, $camera:ident, $volume:expr) => {
        #[test]
        fn $name() {
            use $d::{Body, BodyKind, Collider, Limits, Shape, World};
            let (mut random, mut world, mut total) = (Random::new(1), World::new(), 0);
            let spawn = |world: &mut World, random: &mut Random| {
                let collider = |random: &mut Random| {
                    let size = random.0.choice([0.1, 0.3, 0.3, 1.5]).unwrap();
                    let shape = Shape::cuboid(random.$vector(0.5 * size) + size).unwrap();
                    Collider::new(shape).layers(random.0.u64(1..4)).sensor(random.0.u8(..9) == 0)
                };
                let kinds =
                    [BodyKind::Static, BodyKind::Kinematic, BodyKind::Dynamic, BodyKind::Dynamic];
                let mut body = Body::new(random.0.choice(kinds).unwrap(), collider(random));
                if random.0.u8(..4) == 0 {
                    body = body.with(collider(random).at(random.$vector(1.0)));
                }
                let speed = random.0.choice([0.0, 0.0, 3.0, 60.0]).unwrap();
                world.add(body.at(random.$vector(50.0)).velocity(random.$vector(speed))).unwrap()
            };
            let mut bodies: Vec<_> = (0..600).map(|_| spawn(&mut world, &mut random)).collect();
            for _ in 0..60 {
                let camera = random.$camera().with_mask(random.0.u64(1..4));
                let (volume, frustum, mut seen) = ($volume(&camera), camera.frustum(), Vec::new());
                world.cull(&camera, &mut seen);
                let verdicts = world.bodies().map(|body| {
                    let shown = || body.colliders().filter(|it| it.layers() & camera.mask() != 0);
                    let must = shown().any(|collider| {
                        let drawn = body.smooth_pose() * body.pose().inverse() * collider.pose();
                        [collider.pose(), drawn].into_iter().any(|pose| {
                            let volume = volume.at($d::Pose::IDENTITY);
                            volume.overlaps(collider.shape().at(pose), Limits::default()).unwrap()
                        })
                    });
                    // A box covers a step's travel, of which a bounce may have changed the speed.
                    let travel = if body.kind() == BodyKind::Static { 0.1 } else { 6.0 };
                    (body.id(), must, shown().any(|it| frustum.sees_box(it.bounds().grown(travel))))
                });
                total += assert_between(seen, verdicts);

                world.advance(random.between(0.0, 0.04)).unwrap();
                let [removed, moved] = [(); 2].map(|()| random.0.usize(..bodies.len()));
                world.remove(bodies[removed]).unwrap();
                bodies[removed] = spawn(&mut world, &mut random);
                world.body_mut(bodies[moved]).unwrap().set_position(random.$vector(20.0)).unwrap();
            }
            assert!(total > 1000, "only {total} bodies were seen");
        }
    };
}

agrees_with_brute_force!(
    culling_agrees_with_brute_force_in_2d,
    d2,
    vec2,
    camera_2d,
    |camera: &d2::Camera| { d2::Shape::convex(camera.corners()).unwrap() }
);

agrees_with_brute_force!(
    culling_agrees_with_brute_force_in_3d,
    d3,
    vec3,
    camera_3d,
    |camera: &d3::Camera| {
        let depths = [camera.near(), camera.far().min(400.0)];
        d3::Shape::convex(depths.into_iter().flat_map(|depth| camera.corners(depth))).unwrap()
    }
);

#[test]
fn a_frustum_keeps_the_boxes_and_spheres_that_are_drawn_and_drops_those_beyond_a_side() {
    let mut random = Random::new(2);
    let (mut boxes_seen, mut spheres_seen) = (Vec::new(), Vec::new());
    for _ in 0..100 {
        let camera = random.camera_3d();
        let spheres: Vec<_> =
            (0..301).map(|_| (random.vec3(40.0), random.between(0.0, 3.0))).collect();
        let boxes: Vec<_> =
            spheres.iter().map(|&(at, radius)| d3::Aabb::around(at, [radius; 3])).collect();
        camera.frustum().cull_boxes(&boxes, &mut boxes_seen);
        camera.frustum().cull_spheres(spheres.iter().copied(), &mut spheres_seen);
        let matrix = camera.matrix(carom::Clip::WGPU);
        // How far a point is inside each side, as the GPU clips.
        let sides = |point: Vec3| {
            let clip = matrix * point.extend(1.0);
            [
                clip.w + clip.x,
                clip.w - clip.x,
                clip.w + clip.y,
                clip.w - clip.y,
                clip.z,
                clip.w - clip.z,
            ]
        };
        for (index, &(center, radius)) in spheres.iter().enumerate() {
            let seen = [&boxes_seen, &spheres_seen].map(|seen| seen.contains(&index));
            assert_eq!(seen[0], camera.frustum().sees_box(boxes[index]));
            let mut samples = (0..8).map(|_| center + random.vec3(1.0).normalize() * radius);
            if samples.any(|point| sides(point).iter().all(|&inside| inside >= 0.0)) {
                assert_eq!(seen, [true; 2]);
            }
            let corner =
                |bits: usize| Vec3::from([0, 1, 2].map(|axis| [-radius, radius][bits >> axis & 1]));
            if (0..6).any(|side| (0..8).all(|bits| sides(center + corner(bits))[side] < -1e-2)) {
                assert_eq!(seen, [false; 2]);
            }
        }
    }
}

#[test]
fn a_body_that_bounced_is_kept_where_it_is_drawn() {
    let mut world = d2::World::new();
    world.add(d2::Body::fixed(d2::Shape::half_space(Vec2::Y).unwrap())).unwrap();
    let ball = d2::Collider::new(d2::Shape::ball(0.1).unwrap()).restitution(1.0).friction(0.0);
    let ball =
        world.add(d2::Body::dynamic(ball).at([0.0, 5.0]).velocity([1200.0, -600.0])).unwrap();
    world.advance(1.1 / 60.0).unwrap();
    let drawn = world.body(ball).unwrap().smooth_pose().position;
    let camera = d2::Camera::new([10.0, 10.0]).with_zoom(20.0).unwrap().at(drawn).unwrap();
    assert!(world.visible(&camera).any(|body| body.id() == ball));
}

#[test]
fn visible_bodies_come_in_drawing_order() {
    let (mut world, dot) = (d2::World::new(), d2::Shape::ball(1.0).unwrap());
    let mut add = |z_order| world.add(d2::Body::fixed(&dot).z_order(z_order)).unwrap();
    let [gone, top, early, bottom] = [0.0, 2.0, 0.0, -1.0].map(&mut add);
    world.remove(gone).unwrap();
    let late = world.add(d2::Body::fixed(&dot)).unwrap();
    let order: Vec<_> = world.visible(&d2::Camera::new([9.0; 2])).map(|body| body.id()).collect();
    assert_eq!(order, [bottom, early, late, top]);
}

/// Enough bodies in the spatial hash for its rows to be cut to the view.
macro_rules! sees_a_crowd {
    ($name:ident, $d:ident, $vector:ident, $camera:ident) => {
        #[test]
        fn $name() {
            let (mut random, mut world) = (Random::new(2), $d::World::new());
            let (shape, mut seen, mut total) = ($d::Shape::ball(0.2).unwrap(), Vec::new(), 0);
            for _ in 0..20_000 {
                let body = $d::Body::kinematic($d::Collider::new(shape.clone()).mask(0));
                world.add(body.at(random.$vector(60.0))).unwrap();
            }
            world.step();
            for _ in 0..40 {
                let camera = random.$camera();
                let frustum = camera.frustum();
                world.cull(&camera, &mut seen);
                let verdicts = world.bodies().map(|body| {
                    let [must, may] =
                        [0.0, 0.1].map(|by| frustum.sees_box(body.bounds().grown(by)));
                    (body.id(), must, may)
                });
                total += assert_between(seen.clone(), verdicts);
            }
            assert!(total > 10_000, "only {total} bodies were seen");
        }
    };
}

sees_a_crowd!(a_crowd_is_culled_as_its_boxes_are_in_2d, d2, vec2, camera_2d);
sees_a_crowd!(a_crowd_is_culled_as_its_boxes_are_in_3d, d3, vec3, camera_3d);

use carom::d3::{Body, Camera, Collider, Pick, Pose, Ray, Shape, World};
use carom::glam::{DVec3, Vec2, Vec3};

use crate::assert_near;
use crate::random::Random;

/// The distance along a ray to a triangle, and the weights of its corners, by Cramer's rule.
fn crossing(ray: Ray, corners: [Vec3; 3]) -> Option<(f32, Vec3)> {
    let [a, b, c] = corners.map(|corner| corner.as_dvec3() - ray.origin.as_dvec3());
    let volumes =
        DVec3::from([b.cross(c), c.cross(a), a.cross(b)].map(|it| it.dot(ray.direction.into())));
    let weights = volumes / volumes.element_sum();
    let distance = (a * weights.x + b * weights.y + c * weights.z).dot(ray.direction.into());
    (weights.min_element() >= 0.0 && distance >= 0.0).then(|| (distance as f32, weights.as_vec3()))
}

#[test]
fn hits_on_mirrored_and_stretched_meshes_agree_with_brute_force() {
    let (mut random, mut found, mut total) = (Random::new(1), Vec::new(), 0);
    let vertices: Vec<_> = (0..36).map(|_| random.vec3(4.0)).collect();
    let mesh =
        Shape::mesh(vertices.clone(), (0..12).map(|i| [3 * i, 3 * i + 1, 3 * i + 2])).unwrap();
    for _ in 0..40 {
        let (camera, mut world, mut drawn) =
            (random.camera_3d().with_mask(1), World::new(), Vec::new());
        for _ in 0..30 {
            let center =
                camera.screen_to_world(random.pixel(camera.viewport()), random.between(0.0, 50.0));
            let pose = Pose::new(center, random.rotation());
            let scale = (random.vec3(0.8) + 1.2) * random.vec3(1.0).signum();
            let layers = random.0.u64(1..4);
            let collider = Collider::new(mesh.scaled(scale).unwrap()).layers(layers);
            let body = world.add(Body::fixed(collider).at(center).rotation(pose.rotation)).unwrap();
            let corners: Vec<_> =
                vertices.iter().map(|&vertex| pose.to_world(vertex * scale)).collect();
            drawn.extend((layers & 1 != 0).then_some((body, corners)));
        }
        for _ in 0..30 {
            let cursor = random.pixel(camera.viewport());
            let ray = camera.ray(cursor);
            let mut expected = Vec::new();
            for (body, corners) in &drawn {
                let hits = (0..).zip(corners.as_chunks().0).filter_map(|(piece, &corners)| {
                    let (distance, weights) = crossing(ray, corners)?;
                    let shows = camera.depth(ray.point_at(distance)) <= camera.far();
                    shows.then_some((distance, *body, piece, weights, corners))
                });
                expected.extend(hits.min_by(|a, b| a.0.total_cmp(&b.0)));
            }
            expected.sort_by(|a, b| a.0.total_cmp(&b.0));
            world.pick_all(&camera, cursor, Pick::default(), &mut found).unwrap();
            assert_eq!(
                world.pick(&camera, cursor, Pick::default()).unwrap().as_ref(),
                found.first()
            );
            assert_eq!(found.len(), expected.len());
            for (hit, (distance, body, piece, weights, [a, b, c])) in found.iter().zip(expected) {
                assert_eq!((hit.body, hit.piece, hit.direct), (body, piece, true));
                assert_near!(hit.point, ray.point_at(distance), 2e-3);
                let eye = camera.screen_to_world(cursor, 0.0);
                assert_near!(hit.distance, (hit.point - eye).dot(ray.direction), 1e-3);
                assert_near!(hit.barycentric.unwrap(), weights, 2e-3);
                let normal = (b - a).cross(c - a).normalize();
                assert_near!(hit.normal, normal * -normal.dot(ray.direction).signum(), 1e-3);
            }
            total += found.len();
        }
    }
    assert!(total > 500, "only {total} hits");
}

#[test]
fn slack_is_measured_in_logical_pixels_at_any_depth() {
    let mut random = Random::new(2);
    for _ in 0..500 {
        let (camera, mut world) = (random.camera_3d(), World::new());
        let viewport = camera.viewport();
        let cursor = viewport.center() + random.vec2(0.3) * viewport.size();
        let (aside, gap) = (Vec2::from_angle(random.between(0.0, 7.0)), random.between(1.0, 12.0));
        // A wire that passes the cursor at `gap` logical pixels, as it runs away in depth.
        let [a, b] = [-40.0, 40.0].map(|along| {
            let pixel = cursor + aside * gap * viewport.dpi_scale() + aside.perp() * along;
            camera.screen_to_world(pixel, random.between(3.0, 25.0))
        });
        world.add(Body::fixed(Shape::segment(a, b).unwrap())).unwrap();
        let pick = |slack| world.pick(&camera, cursor, Pick::default().slack(slack)).unwrap();
        assert_eq!(pick(0.97 * gap), None);
        let hit = pick(1.03 * gap).unwrap();
        let apart =
            camera.world_to_screen(hit.point).unwrap().distance(cursor) / viewport.dpi_scale();
        assert!(!hit.direct && (0.97 * gap..1.06 * gap).contains(&apart), "{apart} for {gap}");
    }
}

#[test]
fn picking_is_current_without_a_step() {
    let camera = Camera::new([800.0, 600.0]).looking([0.0, 0.0, 10.0], [0.0; 3]).unwrap();
    let picked = |world: &World| {
        world.pick(&camera, [400.0, 300.0], Pick::default()).unwrap().map(|hit| hit.body)
    };
    let (mut world, ball) = (World::new(), Shape::ball(1.0).unwrap());
    let old = world.add(Body::dynamic(&ball)).unwrap();
    assert_eq!(picked(&world), Some(old));
    world.step();
    let new = world.add(Body::dynamic(&ball).at([0.0, 0.0, 3.0])).unwrap();
    assert_eq!(picked(&world), Some(new));
    world.body_mut(old).unwrap().set_position([0.0, 0.0, 6.0]).unwrap();
    assert_eq!(picked(&world), Some(old));
    world.remove(old).unwrap();
    assert_eq!(picked(&world), Some(new));
    assert_eq!(world.pick(&camera, [800.0, 300.0], Pick::default().slack(1e3)), Ok(None));
}

#[test]
fn a_floor_without_end_is_picked_and_selected() {
    let camera = Camera::new([800.0, 600.0]).perspective(1.0, 0.1, f32::INFINITY).unwrap();
    let (camera, mut world) = (camera.at([0.0, 2.0, 0.0]).unwrap(), World::new());
    let floor = world.add(Body::fixed(Shape::half_space(Vec3::Y).unwrap())).unwrap();
    for (y, hits) in [(400.0, true), (200.0, false)] {
        for slack in [0.0, 4.0] {
            let (options, mut found) = (Pick::default().slack(slack), Vec::new());
            let hit = world.pick(&camera, [400.0, y], options).unwrap();
            assert_eq!(hit.map(|hit| hit.point.y.abs() < 1e-4), hits.then_some(true));
            world.select(&camera, [300.0, y], [500.0, y + 20.0], options, &mut found).unwrap();
            assert_eq!(found, Vec::from_iter(hits.then_some(floor)));
        }
    }
}

#[test]
fn a_rectangle_selects_by_the_exact_shape() {
    let (mut random, mut found) = (Random::new(3), Vec::new());
    for _ in 0..200 {
        let (camera, mut world) = (random.camera_3d(), World::new());
        let (middle, half) = (camera.viewport().center(), random.vec2(40.0) + 60.0);
        let mut wire = |from: Vec2, to: Vec2, depths: [f32; 2]| {
            let [a, b] = [from, to].map(|pixel| {
                camera.screen_to_world(middle + pixel * half, random.between(depths[0], depths[1]))
            });
            world.add(Body::fixed(Shape::segment(a, b).unwrap())).unwrap()
        };
        let inside = wire(Vec2::splat(-0.5), Vec2::splat(0.5), [3.0, 25.0]);
        let cutting_a_corner = wire(Vec2::new(1.9, 0.0), Vec2::new(0.0, 1.9), [3.0, 25.0]);
        let _passing_a_corner = wire(Vec2::new(2.1, 0.0), Vec2::new(0.0, 2.1), [3.0, 25.0]);
        let _too_near = wire(Vec2::ZERO, Vec2::X, [camera.near() - 0.4, camera.near() - 0.1]);
        world.select(&camera, middle + half, middle - half, Pick::default(), &mut found).unwrap();
        assert_eq!(found, [cutting_a_corner, inside]);
    }
}

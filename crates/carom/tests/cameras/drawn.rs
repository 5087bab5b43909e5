//! Picking meets bodies where they are drawn, between two steps.

use carom::glam::{Vec2, Vec3};
use carom::{d2, d3};

use crate::assert_near;
use crate::random::Random;

macro_rules! clicks_on_what_is_drawn {
    ($name:ident, $d:ident, $vector:ident, $random:ident, $camera:expr, $pixel:expr) => {
        #[test]
        fn $name() {
            use $d::{Body, Collider, Pick, Shape, World};
            let (mut random, mut selected, mut bounces) = (Random::new(1), Vec::new(), 0);
            for _ in 0..20 {
                let mut world = World::new();
                for normal in $vector::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
                    let wall = Collider::new(Shape::half_space(normal).unwrap()).layers(2);
                    world.add(Body::fixed(wall).at(-3.0 * normal)).unwrap();
                }
                let ball = Collider::new(Shape::ball(0.11).unwrap()).restitution(1.0).friction(0.0);
                let ball = world.add(Body::dynamic(ball).velocity(random.$random(90.0))).unwrap();
                let camera = $camera.with_mask(1);
                for _ in 0..100 {
                    bounces += world.advance(random.between(0.002, 0.03)).unwrap().impacts();
                    let body = world.body(ball).unwrap();
                    let (drawn, stepped) = (body.smooth_pose().position, body.position());
                    let pixel: Vec2 = $pixel(&camera, drawn);
                    let hit = world.pick(&camera, pixel, Pick::default()).unwrap().unwrap();
                    assert_near!(hit.stepped_point - stepped, hit.point - drawn, 1e-4);
                    assert_near!($pixel(&camera, hit.point), pixel, 0.01);
                    world
                        .select(&camera, pixel - 1.0, pixel + 1.0, Pick::default(), &mut selected)
                        .unwrap();
                    assert_eq!(selected, [ball]);

                    let ahead: Vec2 = $pixel(&camera, stepped);
                    if ahead.distance(pixel) > 20.0 {
                        assert_eq!(world.pick(&camera, ahead, Pick::default()).unwrap(), None);
                        world
                            .select(&camera, ahead, ahead + 1.0, Pick::default(), &mut selected)
                            .unwrap();
                        assert_eq!(selected, []);
                    }
                }
            }
            assert!(bounces > 200);
        }
    };
}

clicks_on_what_is_drawn!(
    a_click_meets_a_bouncing_ball_where_it_is_drawn_in_2d,
    d2,
    Vec2,
    vec2,
    d2::Camera::new([800.0; 2]).with_zoom(100.0).unwrap(),
    |camera: &d2::Camera, point| camera.world_to_screen(point)
);

clicks_on_what_is_drawn!(
    a_click_meets_a_bouncing_ball_where_it_is_drawn_in_3d,
    d3,
    Vec3,
    vec3,
    d3::Camera::new([800.0; 2]).looking([0.0, 0.0, 10.0], [0.0; 3]).unwrap(),
    |camera: &d3::Camera, point| camera.world_to_screen(point).unwrap()
);

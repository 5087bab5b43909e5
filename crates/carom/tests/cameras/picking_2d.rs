use carom::Viewport;
use carom::d2::{Body, Camera, Collider, Filter, Pick, Shape, World};
use carom::glam::Vec2;

use crate::assert_near;
use crate::random::Random;

#[test]
fn hits_are_the_discs_within_the_slack_from_the_top_down() {
    let (mut random, mut found, mut total) = (Random::new(1), Vec::new(), 0);
    for _ in 0..40 {
        let (camera, mut world) = (random.camera_2d().with_mask(1), World::new());
        let mut discs: Vec<_> = (0..200)
            .map(|_| {
                let (center, radius) = (random.vec2(30.0), random.between(0.5, 4.0));
                let (z_order, layers) = (random.0.i8(-1..2), random.0.u64(1..4));
                let disc = Collider::new(Shape::ball(radius).unwrap()).layers(layers);
                let body = world.add(Body::dynamic(disc).at(center).z_order(z_order.into()));
                (z_order, body.unwrap(), center, radius, layers)
            })
            .collect();
        discs.sort_by_key(|&(z_order, body, ..)| std::cmp::Reverse((z_order, body)));
        for _ in 0..30 {
            let (cursor, slack) =
                (random.pixel(camera.viewport()), random.0.choice([0.0, 9.0]).unwrap());
            let (point, options) = (camera.screen_to_world(cursor), Pick::default().slack(slack));
            let under = discs.iter().filter(|&&(_, _, center, radius, layers)| {
                layers & 1 != 0 && center.distance(point) <= radius + slack / camera.zoom()
            });
            world.pick_all(&camera, cursor, options, &mut found).unwrap();
            assert!(found.iter().map(|hit| hit.body).eq(under.map(|disc| disc.1)));
            assert_eq!(world.pick(&camera, cursor, options).unwrap().as_ref(), found.first());
            total += found.len();
        }
    }
    assert!(total > 300, "only {total} hits");
}

#[test]
fn slack_reaches_a_mirrored_line_and_names_the_place_on_it() {
    let mut world = World::new();
    let line = Shape::polyline([[0.0, 9.0], [0.0, 0.0], [4.0, 0.0]]).unwrap().scaled([-2.0, 1.0]);
    world.add(Body::fixed(line.unwrap())).unwrap();
    let viewport =
        Viewport::new([50.0, 50.0], [400.0, 200.0]).unwrap().with_dpi_scale(2.0).unwrap();
    let camera = Camera::new(viewport).with_zoom(10.0).unwrap();
    let pick = |slack| world.pick(&camera, [130.0, 144.0], Pick::default().slack(slack)).unwrap();
    assert_eq!(pick(2.9), None);
    let hit = pick(3.1).unwrap();
    assert_eq!((hit.piece, hit.direct), (1, false));
    assert_near!(hit.point, Vec2::new(-6.0, 0.0), 1e-5);
    assert_near!(hit.normal, Vec2::Y, 1e-5);
    assert_near!(hit.barycentric.unwrap(), Vec2::new(0.25, 0.75), 1e-5);
}

#[test]
fn a_pick_names_the_collider_and_the_tile_and_obeys_its_filter() {
    let (mut world, camera) = (World::new(), Camera::new([100.0, 100.0]));
    let map = Shape::tiles(["#.", ".#"], [10.0, 10.0]).unwrap();
    let level = world.add(Body::fixed(Shape::ball(1.0).unwrap()).at([-10.0; 2])).unwrap();
    let tiles = world.add_collider(level, &map).unwrap();
    let pick = |cursor: [f32; 2], filter| {
        world.pick(&camera, cursor, Pick::default().filter(filter)).unwrap()
    };
    let hit = pick([55.0, 55.0], Filter::default()).unwrap();
    assert_eq!((hit.body, hit.collider, map.cell_of(hit.piece)), (level, tiles, Some([1, 1])));
    assert_eq!(pick([55.0, 45.0], Filter::default()), None);
    assert_eq!(pick([55.0, 55.0], Filter::default().ignoring(level)), None);
}

#[test]
fn a_rectangle_selects_the_discs_that_show_in_it() {
    let (mut random, mut found, mut total) = (Random::new(2), Vec::new(), 0);
    for _ in 0..60 {
        let (camera, mut world) = (random.camera_2d(), World::new());
        let [from, to] = [(); 2].map(|()| random.pixel(camera.viewport()));
        let mut expected = Vec::new();
        for _ in 0..200 {
            let (center, radius) = (random.vec2(40.0), random.between(0.1, 4.0));
            let body = world.add(Body::fixed(Shape::ball(radius).unwrap()).at(center)).unwrap();
            let pixel = camera.world_to_screen(center);
            let apart = pixel.distance(pixel.clamp(from.min(to), from.max(to)));
            expected.extend((apart * camera.pixel_size() <= radius).then_some(body));
        }
        world.select(&camera, from, to, Pick::default(), &mut found).unwrap();
        assert!(found.iter().eq(expected.iter().rev()));
        total += found.len();
    }
    assert!(total > 300, "only {total} were selected");
}

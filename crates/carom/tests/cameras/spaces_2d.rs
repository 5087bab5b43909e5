use carom::d2::{Aabb, Camera, Pose};
use carom::glam::Vec2;

use crate::random::Random;
use crate::{CONVENTIONS, assert_near, rasterised};

#[test]
fn screen_to_world_inverts_world_to_screen_in_every_convention() {
    let mut random = Random::new(1);
    for _ in 0..2000 {
        let camera = random.camera_2d();
        let (viewport, point) = (camera.viewport(), camera.position() + random.vec2(15.0));
        let turned = Vec2::from_angle(-camera.rotation().angle()).rotate(point - camera.position());
        let flip = Vec2::new(1.0, if camera.is_y_down() { 1.0 } else { -1.0 });
        let pixel = viewport.center() + turned * flip * camera.zoom() * viewport.dpi_scale();
        assert_near!(camera.world_to_screen(point), pixel, 1e-3);
        assert_near!(camera.transform().transform_point2(point), pixel, 1e-3);
        assert_near!(camera.screen_to_world(pixel), point, 1e-4);
        for (clip, top, [near, _]) in CONVENTIONS {
            let ndc = camera.matrix(clip).project_point3(point.extend(1.0));
            assert_near!(rasterised(ndc.truncate(), top, viewport), pixel, 1e-2);
            assert_near!(ndc.z, near, 1e-6);
            let back = camera.screen_to_world(viewport.ndc_to_screen(ndc.truncate(), clip));
            assert_near!(back, point, 1e-3);
        }
    }
}

#[test]
fn zooming_and_dragging_keep_the_point_under_the_cursor() {
    let mut random = Random::new(2);
    for _ in 0..500 {
        let mut camera = random.camera_2d();
        let (cursor, moved) = (random.pixel(camera.viewport()), random.vec2(200.0));
        let (point, zoom) = (camera.screen_to_world(cursor), camera.zoom());
        let factor = random.between(0.3, 3.0);
        camera.zoom_about(cursor, factor).unwrap();
        assert_eq!(camera.zoom(), zoom * factor);
        assert_near!(camera.world_to_screen(point), cursor, 1e-2);
        camera.drag(moved).unwrap();
        assert_near!(camera.world_to_screen(point), cursor + moved, 1e-2);
    }
}

#[test]
fn a_fitted_rectangle_touches_the_edge_of_the_view() {
    let mut random = Random::new(3);
    for _ in 0..500 {
        let mut camera = random.camera_2d();
        let (center, half) = (random.vec2(50.0), random.vec2(10.0) + 11.0);
        camera.fit(Aabb::around(center, half)).unwrap();
        let viewport = camera.viewport();
        let reach = [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]].map(|signs| {
            let pixel = camera.world_to_screen(center + half * Vec2::from(signs));
            (2.0 * (pixel - viewport.center()) / viewport.size()).abs().max_element()
        });
        assert_near!(reach.into_iter().fold(0.0, f32::max), 1.0, 1e-4);
    }
}

#[test]
fn a_sprite_is_upright_whichever_way_y_points() {
    for y_down in [false, true] {
        let camera = Camera::new([200.0, 100.0]).with_y_down(y_down).with_zoom(4.0).unwrap();
        let drawn = |pose, scale: [f32; 2], texel: [f32; 2]| {
            camera.sprite_transform(pose, [8.0, 16.0], scale).transform_point2(texel.into())
        };
        let level = Pose::from([5.0, 0.0]);
        assert_eq!(drawn(level, [0.5, 0.5], [8.0, 16.0]), Vec2::new(120.0, 50.0));
        assert_eq!(drawn(level, [0.5, 0.5], [0.0, 0.0]), Vec2::new(104.0, 18.0));
        assert_eq!(drawn(level, [-0.5, 0.5], [0.0, 0.0]), Vec2::new(136.0, 18.0));
        let turned = Pose::new([5.0, 0.0], 0.7);
        let tip = camera.world_to_screen(turned.to_world([2.0, 0.0]));
        assert_near!(drawn(turned, [0.5, 0.5], [12.0, 16.0]), tip, 1e-4);
    }
}

#[test]
fn the_visible_region_follows_zoom_and_rotation() {
    let camera = Camera::new([200.0, 100.0]).with_zoom(10.0).unwrap();
    let camera = camera.with_pose(Pose::new([3.0, 4.0], std::f32::consts::FRAC_PI_2)).unwrap();
    let bounds = camera.frustum().bounds();
    assert_near!(bounds.min, Vec2::new(-2.0, -6.0), 1e-3);
    assert_near!(bounds.max, Vec2::new(8.0, 14.0), 1e-3);
    assert_near!(camera.corners()[0], Vec2::new(-2.0, -6.0), 1e-5);
}

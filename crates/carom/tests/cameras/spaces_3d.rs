use carom::Clip;
use carom::d3::{Aabb, Camera, Lens, Pose};
use carom::glam::{Vec2, Vec3};

use crate::random::Random;
use crate::{CONVENTIONS, assert_near, rasterised};

/// The pixel of a point, by similar triangles.
fn pixel_of(camera: &Camera, point: Vec3) -> Vec2 {
    let view = camera.rotation().inverse() * (point - camera.position());
    let height = match camera.lens() {
        Lens::Perspective { fov_y, .. } => -2.0 * view.z * (0.5 * fov_y).tan(),
        Lens::Orthographic { height, .. } => height,
        _ => unreachable!(),
    };
    camera.viewport().center() + Vec2::new(view.x, -view.y) * camera.viewport().size().y / height
}

#[test]
fn screen_to_world_inverts_world_to_screen_in_every_convention() {
    let mut random = Random::new(1);
    for _ in 0..2000 {
        let camera = random.camera_3d();
        let viewport = camera.viewport();
        let (pixel, depth) = (random.pixel(viewport), random.between(2.0, 30.0));
        let point = camera.screen_to_world(pixel, depth);
        assert_near!(pixel_of(&camera, point), pixel, 2e-2);
        assert_near!(camera.world_to_screen(point).unwrap(), pixel, 2e-2);
        assert_near!(camera.depth(point), depth, 1e-4);
        let ray = camera.ray(pixel);
        assert_near!(ray.point_at(ray.origin.distance(point)), point, 1e-4);
        assert_near!(camera.depth(ray.origin), camera.near(), 1e-4);
        for (clip, top, _) in CONVENTIONS {
            let ndc = camera.matrix(clip).project_point3(point);
            assert_near!(rasterised(ndc.truncate(), top, viewport), pixel, 2e-2);
            assert_near!(viewport.screen_to_ndc(pixel, clip), ndc.truncate(), 1e-4);
            assert_near!(camera.world_to_ndc(point, clip).unwrap(), ndc, 1e-4);
            assert_near!(camera.ndc_to_world(ndc, clip).unwrap(), point, 1e-3 * depth);
        }
    }
}

#[test]
fn the_near_and_far_planes_land_on_the_ends_of_the_depth_range() {
    let mut random = Random::new(2);
    for _ in 0..300 {
        let camera = random.camera_3d();
        for (clip, _, ends) in CONVENTIONS {
            for (depth, end) in [camera.near(), camera.far().min(1e9)].into_iter().zip(ends) {
                let ndc = camera.projection_matrix(clip).project_point3(Vec3::NEG_Z * depth);
                assert_near!(ndc.z, end, 1e-6);
            }
        }
    }
}

#[test]
fn local_world_view_and_clip_space_chain_together() {
    let mut random = Random::new(3);
    for _ in 0..300 {
        let (camera, clip) = (random.camera_3d(), Clip::VULKAN);
        let (pose, local) = (Pose::new(random.vec3(9.0), random.rotation()), random.vec3(2.0));
        let world = pose.to_world(local);
        let view = camera.view_matrix().transform_point3(world);
        assert_near!(camera.world_to_view(world), view, 1e-4);
        assert_near!(camera.view_to_world(view), world, 1e-4);
        let projected = camera.projection_matrix(clip) * view.extend(1.0);
        assert!(camera.world_to_clip(world, clip).abs_diff_eq(projected, 1e-3));
        assert!((camera.local_matrix(pose, clip) * local.extend(1.0)).abs_diff_eq(projected, 1e-3));
    }
}

#[test]
fn a_point_behind_the_eye_is_never_projected() {
    let mut random = Random::new(4);
    for _ in 0..2000 {
        let camera = random.camera_3d();
        let behind = camera.near().min(0.0) - random.between(1e-3, 30.0);
        let point = camera.view_to_world(random.vec2(3.0).extend(-behind));
        assert_eq!(camera.world_to_screen(point), None);
        assert!(CONVENTIONS.iter().all(|&(clip, ..)| camera.world_to_ndc(point, clip).is_none()));
        assert!(!camera.frustum().contains(point));
    }
}

#[test]
fn looking_straight_up_or_down_keeps_x_to_the_right() {
    for height in [10.0, -10.0] {
        let camera =
            Camera::new([800.0, 600.0]).looking([3.0, height, 4.0], [3.0, 0.0, 4.0]).unwrap();
        assert_near!(
            camera.world_to_screen([3.0, 0.0, 4.0]).unwrap(),
            Vec2::new(400.0, 300.0),
            1e-3
        );
        assert_near!(camera.right(), Vec3::X, 1e-6);
        assert_near!(camera.target(), Vec3::new(3.0, 0.0, 4.0), 1e-5);
    }
}

#[test]
fn a_framed_box_is_all_in_view_and_touches_its_edge() {
    let mut random = Random::new(5);
    for _ in 0..500 {
        let mut camera = random.camera_3d();
        let (center, half) = (random.vec3(50.0), random.vec3(10.0) + 15.0);
        let rotation = camera.rotation();
        camera.fit(Aabb::around(center, half)).unwrap();
        assert_eq!(camera.rotation(), rotation);
        let reach = (0..8).map(|corner| {
            let signs = Vec3::from([1, 2, 4].map(|bit| if corner & bit == 0 { -1.0 } else { 1.0 }));
            let ndc = camera.world_to_ndc(center + half * signs, Clip::OPENGL).unwrap();
            ndc.abs().max_element()
        });
        assert_near!(reach.fold(0.0, f32::max), 1.0, 1e-3);
    }
}

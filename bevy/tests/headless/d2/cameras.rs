//! The camera rig of the plane.

use bevy_camera::{OrthographicProjection, Projection};

use super::both::*;

#[test]
fn a_follower_is_on_its_target_in_the_same_frame_until_its_view_meets_the_bounds() {
    play_weightless(|game| {
        let target = game.spawn((RigidBody::Dynamic, ball(0.5), Velocity::linear(xy(10.0, 0.0))));
        let area = Rect::new(-8.0, -4.5, 8.0, 4.5);
        let lens = Projection::Orthographic(OrthographicProjection {
            area,
            ..OrthographicProjection::default_2d()
        });
        let bounds = Some(Rect::new(-20.0, -20.0, 20.0, 20.0));
        let follow = FollowCamera { half_life: 0.0, bounds, ..FollowCamera::new(target) };
        let camera = game.spawn((follow, lens, Transform::from_xyz(0.0, 0.0, 7.0)));
        for _ in 0..2 * game.hertz {
            game.frame();
            assert_at(game.drawn(camera), game.drawn(target).min(xy(12.0, 0.0)), 1e-4);
        }
        assert_eq!(game.get::<Transform>(camera).translation.z, 7.0);
    });
}

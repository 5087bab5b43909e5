//! Minimised windows, zero zooms and eyes on their targets.

use carom::{Clip, Error, Panel, Viewport, d2, d3};

const EMPTY_SIZES: [[f32; 2]; 4] = [[0.0, 0.0], [0.0, 600.0], [800.0, 0.0], [f32::NAN, -1.0]];

#[track_caller]
fn assert_finite(values: impl std::fmt::Debug) {
    let text = format!("{values:?}");
    assert!(!text.contains("NaN") && !text.contains("inf"), "{text}");
}

#[test]
fn a_minimised_2d_window_sees_nothing_and_gives_only_numbers() -> carom::Result<()> {
    let (mut world, mut found) = (d2::World::new(), Vec::new());
    world.add(d2::Body::fixed(d2::Shape::ball(9.0)?))?;
    let level = d2::Aabb::new([-5.0; 2], [5.0; 2]);
    for size in EMPTY_SIZES {
        let mut camera = d2::Camera::new(size);
        camera.fit(level)?;
        camera.zoom_about([3.0, 4.0], 2.0)?;
        camera.drag([1.0, 1.0])?;
        camera = d2::Follow::default().bounds(level).update(camera, [1.0, 2.0], 0.0)?;
        assert_finite((camera, camera.matrix(Clip::WGPU), camera.corners(), camera.snapped()));
        assert_finite((camera.world_to_screen([1.0; 2]), camera.screen_to_world([1.0; 2])));
        assert_finite(camera.viewport().screen_to_ndc([1.0; 2], Clip::WGPU));
        assert_finite(Panel::new(0, size, size).screen_to_texture([1.0; 2]));
        assert_eq!(world.visible(&camera).count(), 0);
        assert_eq!(world.pick(&camera, [0.0; 2], d2::Pick::default().slack(5.0))?, None);
        world.select(&camera, [-9.0; 2], [9.0; 2], d2::Pick::default(), &mut found)?;
        assert_eq!(found, []);
    }
    Ok(())
}

#[test]
fn a_minimised_3d_window_sees_nothing_and_gives_only_numbers() -> carom::Result<()> {
    let mut world = d3::World::new();
    world.add(d3::Body::fixed(d3::Shape::ball(1.0)?))?;
    for size in EMPTY_SIZES {
        let perspective = d3::Camera::new(size).looking([0.0, 0.0, 5.0], [0.0; 3])?;
        for mut camera in [perspective, perspective.orthographic(4.0, 0.0, 9.0)?] {
            camera.fit(d3::Aabb::new([-1.0; 3], [1.0; 3]))?;
            let mut orbit = d3::Orbit::new(&camera);
            orbit.drag(&camera, [1.0, 1.0])?;
            let (anchor, filter) = ([0.0, 2.0, 0.0], d3::Filter::default());
            assert_finite(d3::Boom::default().update(
                &world,
                orbit.apply(camera)?,
                anchor,
                filter,
                0.0,
            )?);
            assert_finite((camera.matrix(Clip::WGPU), camera.ray([1.0; 2]), camera.corners(1.0)));
            assert_finite((
                camera.world_to_screen([1.0; 3]),
                camera.ndc_to_world([0.5; 3], Clip::WGPU),
            ));
            assert_eq!(world.visible(&camera).count(), 0);
            assert_eq!(world.pick(&camera, [0.0; 2], d3::Pick::default().slack(5.0))?, None);
        }
    }
    Ok(())
}

#[test]
fn what_gives_no_picture_is_refused_by_name() {
    #[track_caller]
    fn blamed<T>(outcome: carom::Result<T>) -> &'static str {
        let Err(Error::Invalid { argument, .. }) = outcome else { panic!("it was accepted") };
        argument
    }
    let (mut flat, deep) = (d2::Camera::new([9.0; 2]), d3::Camera::new([9.0; 2]));
    for bad in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        assert_eq!(blamed(flat.with_zoom(bad)), "zoom");
        assert_eq!(blamed(flat.zoom_about([0.0; 2], bad)), "factor");
        assert_eq!(blamed(deep.perspective(bad, 1.0, 2.0)), "fov_y");
        assert_eq!(blamed(deep.perspective(1.0, bad, 2.0)), "near");
        assert_eq!(blamed(deep.orthographic(bad, 1.0, 2.0)), "height");
        assert_eq!(blamed(Viewport::from([9.0; 2]).with_dpi_scale(bad)), "dpi_scale");
    }
    assert_eq!(flat, d2::Camera::new([9.0; 2]));
    assert_eq!(blamed(deep.looking([1.0; 3], [1.0; 3])), "target");
    assert_eq!(blamed(deep.facing([1.0; 3], [0.0; 3])), "up");
    assert_eq!(blamed(deep.perspective(1.0, 2.0, 2.0)), "far");
    assert_eq!(blamed(deep.with_rotation([0.0; 4])), "rotation");
    assert_eq!(blamed(d3::World::new().pick(&deep, [f32::NAN; 2], d3::Pick::default())), "cursor");
}

//! A world saves to a scene file and loads back whole.

mod files;
mod sources;

#[path = "."]
mod plane {
    use carom::d2 as engine;
    use carom::d2::{Camera, Shape, Tile};
    use carom_scene::Scene::D2 as Loaded;
    use carom_scene::d2::Scene;

    mod worlds;

    fn rotation(angle: f32) -> f32 {
        angle
    }

    fn spin(rate: f32) -> f32 {
        rate
    }

    fn inertia() -> f32 {
        2.5
    }

    fn own_shapes() -> carom::Result<Vec<Shape>> {
        let corners = [[-0.5, 0.0], [0.5, -0.2], [0.0, 0.1], [0.3, 0.6]];
        let map = Shape::tiles(["-..", "/#\\", ".#"], [0.3, 0.2])?;
        let edited = map.scaled([-1.0, 2.0])?.rounded(0.05)?.with_tile([2, 0], Tile::Rising)?;
        Ok(vec![Shape::polyline(corners)?, Shape::closed_polyline(corners)?, map, edited])
    }

    fn own_cameras(camera: Camera) -> carom::Result<[Camera; 2]> {
        Ok([camera.with_zoom(12.5)?, camera.with_y_down(true)])
    }
}

#[path = "."]
mod space {
    use carom::d3 as engine;
    use carom::d3::{Camera, Shape};
    use carom::glam::{Mat3, Quat, Vec3};
    use carom_scene::Scene::D3 as Loaded;
    use carom_scene::d3::Scene;

    mod worlds;

    fn rotation(angle: f32) -> Quat {
        Quat::from_axis_angle(Vec3::new(0.6, 0.0, 0.8), angle)
    }

    fn spin(rate: f32) -> Vec3 {
        Vec3::new(0.5, -1.0, 1.0) * rate
    }

    fn inertia() -> Mat3 {
        Mat3::from_cols_array(&[2.0, 0.5, 0.0, 0.5, 3.0, 0.0, 0.0, 0.0, 4.0])
    }

    fn own_shapes() -> carom::Result<Vec<Shape>> {
        let corners = [[-0.4, -0.3, -0.3], [0.6, -0.3, -0.3], [-0.4, 0.6, -0.3], [-0.4, -0.3, 0.6]];
        let faces = [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]];
        Ok(vec![
            Shape::cylinder(0.4, 0.3)?,
            Shape::cone(0.3, 0.5)?,
            Shape::mesh(corners, faces)?,
            Shape::mesh(corners, faces[1..].iter().copied())?,
        ])
    }

    fn own_cameras(camera: Camera) -> carom::Result<[Camera; 2]> {
        let aimed = camera.facing([3.0, -1.0, 7.0], [0.1, 1.0, 0.0])?;
        Ok([aimed.perspective(0.7, 0.3, f32::INFINITY)?, camera.orthographic(9.0, -2.0, 50.0)?])
    }
}

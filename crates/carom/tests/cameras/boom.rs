use carom::d3::{Aabb, Body, Boom, Camera, Filter, Orbit, Shape, World};
use carom::glam::Vec3;

use crate::assert_near;
use crate::random::Random;

/// Corridors one unit wide and two high. The target walks round the ring.
const PLAN: [&str; 7] =
    ["#########", "#.......#", "#.##.##.#", "#.#...#.#", "#.##.##.#", "#.......#", "#########"];
const ROUTE: [[f32; 2]; 4] = [[1.0, 1.0], [7.0, 1.0], [7.0, 5.0], [1.0, 5.0]];

fn walls() -> Vec<Aabb> {
    let slab = |y: f32| Aabb::around([4.0, y, 3.0], [5.0, 0.5, 4.0]);
    let mut walls = vec![slab(-0.5), slab(2.5)];
    for (z, row) in PLAN.iter().enumerate() {
        let block = |(x, _)| Aabb::around([x as f32, 1.0, z as f32], [0.5, 1.0, 0.5]);
        walls.extend(row.match_indices('#').map(block));
    }
    walls
}

/// The walls as solid boxes, or as one mesh of no thickness.
fn level(as_mesh: bool) -> World {
    const FACES: [[u32; 4]; 6] =
        [[0, 1, 3, 2], [4, 5, 7, 6], [0, 1, 5, 4], [2, 3, 7, 6], [0, 2, 6, 4], [1, 3, 7, 5]];
    let (mut world, mut vertices, mut triangles) = (World::new(), Vec::new(), Vec::new());
    for wall in walls() {
        let faces = FACES.map(|face| face.map(|corner| corner + vertices.len() as u32));
        triangles.extend(faces.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]));
        let corner =
            |bits: usize| [0, 1, 2].map(|axis| [wall.min, wall.max][bits >> axis & 1][axis]);
        vertices.extend((0..8).map(corner));
        if !as_mesh {
            let shape = Shape::cuboid(wall.half_extents()).unwrap();
            world.add(Body::fixed(shape).at(wall.center())).unwrap();
        }
    }
    if as_mesh {
        world.add(Body::fixed(Shape::mesh(vertices, triangles).unwrap())).unwrap();
    }
    world
}

/// Whether some axis separates a box from the pyramid between the eye and the near plane.
fn is_clear_of(camera: &Camera, wall: Aabb) -> bool {
    let (eye, [a, b, c, d]) = (camera.position(), camera.corners(camera.near()));
    let edges = [a - eye, b - eye, c - eye, d - eye, b - a, c - b, Vec3::X, Vec3::Y, Vec3::Z];
    edges.iter().flat_map(|&u| edges.map(|v| u.cross(v))).any(|axis| {
        let height = |point: Vec3| (point - wall.center()).dot(axis);
        [eye, a, b, c, d]
            .into_iter()
            .all(|point| height(point) > wall.half_extents().dot(axis.abs()))
    })
}

#[test]
fn circling_a_target_through_corridors_never_puts_a_wall_inside_the_near_plane() {
    let (mut random, walls) = (Random::new(1), walls());
    for (as_mesh, near) in [(false, 0.1), (true, 0.1), (false, 0.5), (true, 0.5)] {
        let (world, mut boom) = (level(as_mesh), Boom::default());
        let lens = Camera::new([1280.0, 720.0]).perspective(1.2, near, 100.0).unwrap();
        let lens = lens.looking([1.0, 2.0, 4.0], [1.0; 3]).unwrap();
        let (mut orbit, mut furthest) = (Orbit::new(&lens), 0.0_f32);
        for frame in 0..2000 {
            let along = frame as f32 / 250.0;
            let [from, to] = [0, 1].map(|next| ROUTE[(along as usize + next) % 4]);
            let middle =
                Vec3::new(from[0], 1.0, from[1]).lerp([to[0], 1.0, to[1]].into(), along.fract());
            // It weaves to within a hundredth of the walls.
            let head =
                middle + 0.49 * Vec3::from([7.0, 3.0, 11.0].map(|rate| (rate * along).sin()));
            orbit.follow(head, 1.0 / 60.0).unwrap();
            orbit
                .set_angles(
                    0.02 * frame as f32 + random.between(0.0, 0.05),
                    0.8 * (5.0 * along).sin(),
                )
                .unwrap();
            let wanted = orbit.apply(lens).unwrap();
            let camera = boom.update(&world, wanted, head, Filter::default(), 1.0 / 60.0).unwrap();
            let arm = carom::d3::Ray::new(head, camera.position() - head);
            for &wall in &walls {
                assert!(is_clear_of(&camera, wall), "frame {frame}: {camera:?} in {wall:?}");
                let blocked = wall.ray_distance(arm).is_some_and(|at| at < arm.direction.length());
                assert!(!blocked, "frame {frame}: {wall:?} hides the target from {camera:?}");
            }
            furthest = furthest.max(boom.extension());
        }
        assert!(furthest > 0.3, "the boom only reached {furthest}");
    }
}

#[test]
fn a_boom_comes_in_at_once_and_eases_out_by_its_half_life() {
    for rate in [30, 240] {
        let (mut world, mut boom) = (World::new(), Boom::default().half_life(0.5));
        let wall = Body::fixed(Shape::cuboid([9.0, 9.0, 0.5]).unwrap()).at([0.0, 0.0, 2.5]);
        let wall = world.add(wall).unwrap();
        let wanted = Camera::new([1280.0, 720.0]).looking([0.0, 0.0, 10.0], [0.0; 3]).unwrap();
        let mut eye = |world: &World| {
            let camera = boom.update(world, wanted, [0.0; 3], Filter::default(), 1.0 / rate as f32);
            camera.unwrap().position().z
        };
        let pulled_in = eye(&world);
        assert!((1.95..2.0).contains(&pulled_in));
        world.remove(wall).unwrap();
        let after_a_second = (0..rate).fold(0.0, |_, _| eye(&world));
        assert_near!(after_a_second, 10.0 - 0.25 * (10.0 - pulled_in), 1e-3);
    }
}

#[test]
fn an_anchor_beside_a_sheet_stays_on_its_side_and_one_on_it_takes_the_side_of_the_camera() {
    let corners = [[-9.0, -9.0, 0.0], [9.0, -9.0, 0.0], [0.0, 9.0, 0.0]];
    let (mut world, sheet) = (World::new(), Shape::mesh(corners, [[0, 1, 2]]).unwrap());
    world.add(Body::fixed(&sheet)).unwrap();
    let wanted = Camera::new([1280.0, 720.0]).perspective(1.2, 0.5, 100.0).unwrap();
    let wanted = wanted.looking([0.0, 0.0, 5.0], [0.0; 3]).unwrap();
    let eye = |world: &World, z| {
        let camera = Boom::default().update(world, wanted, [0.0, 0.0, z], Filter::default(), 0.0);
        camera.unwrap().position().z
    };
    assert!(eye(&world, -0.001) < 0.0);
    assert_eq!(eye(&world, 0.0), 5.0);
    world.add(Body::fixed(&sheet).at([0.0, 0.0, -0.1])).unwrap();
    assert!((-0.1..0.0).contains(&eye(&world, -0.001)));
}

use carom::d3::{Aabb, Body, Boom, Camera, Filter, Orbit, Shake, Shape, World};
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

/// Solid boxes, or one mesh of no thickness.
fn level(walls: &[Aabb], as_mesh: bool) -> World {
    const FACES: [[u32; 4]; 6] =
        [[0, 1, 3, 2], [4, 5, 7, 6], [0, 1, 5, 4], [2, 3, 7, 6], [0, 2, 6, 4], [1, 3, 7, 5]];
    let (mut world, mut vertices, mut triangles) = (World::new(), Vec::new(), Vec::new());
    for wall in walls {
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
        let (world, mut boom) = (level(&walls, as_mesh), Boom::default());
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

/// A camera 5 behind a head and 1 above it, in a scene of any `size`.
fn behind(head: Vec3, size: f32) -> Camera {
    let lens = Camera::new([1280.0, 720.0]).perspective(1.0, 0.1 * size, 100.0 * size).unwrap();
    lens.looking(head + Vec3::new(0.0, 1.0, 5.0) * size, head).unwrap()
}

/// Walks a head from x = -4 to 4 past boxes, which must never clip. Gives the boom's extensions.
fn walk_past(boxes: &[Aabb], as_mesh: bool, size: f32, rate: u16) -> Vec<f32> {
    let ground = Aabb::around([0.0, -0.5, 0.0], [20.0, 0.5, 20.0]);
    let scaled = |own: &Aabb| Aabb::new(own.min * size, own.max * size);
    let boxes: Vec<_> = boxes.iter().chain([&ground]).map(scaled).collect();
    let (world, mut boom, seconds) =
        (level(&boxes, as_mesh), Boom::default(), 1.0 / f32::from(rate));
    let frame = |frame: u16| {
        let head = Vec3::new(2.0 * f32::from(frame) * seconds - 4.0, 1.5, 0.0) * size;
        let camera = boom.update(&world, behind(head, size), head, Filter::default(), seconds);
        assert!(boxes.iter().all(|&own| is_clear_of(camera.as_ref().unwrap(), own)), "{frame}");
        boom.extension()
    };
    (0..4 * rate).map(frame).collect()
}

fn post(x: f32, z: f32, width: f32) -> Aabb {
    Aabb::around([x, 2.0, z], [0.5 * width, 2.0, 0.5 * width])
}

fn fence(z: f32, picket: f32, pitch: f32) -> Vec<Aabb> {
    let count = (6.0 / pitch) as i16;
    let x = |index: i16| f32::from(index) * pitch;
    let pickets =
        (-count..count).map(|index| Aabb::around([x(index), 2.0, z], [0.5 * picket, 2.0, 0.02]));
    pickets.chain([Aabb::around([0.0, 1.8, z + 0.04], [6.0, 0.05, 0.02])]).collect()
}

fn least(extensions: &[f32]) -> f32 {
    extensions.iter().copied().fold(1.0, f32::min)
}

#[test]
fn poles_and_fences_leave_the_boom_out_and_walls_bring_it_in() {
    let bricks: Vec<_> = (0..400_u16)
        .map(|at| Vec3::new(0.2 * f32::from(at % 20) - 2.0, 0.2 * f32::from(at / 20), 1.6))
        .map(|center| Aabb::around(center, [0.1; 3]))
        .collect();
    for (as_mesh, size, rate) in
        [(false, 1.0, 60), (true, 1.0, 144), (false, 0.1, 30), (true, 10.0, 30)]
    {
        let least_past = |boxes: &[Aabb]| least(&walk_past(boxes, as_mesh, size, rate));
        assert_eq!(
            least_past(&[post(0.0, 1.6, 0.1), post(1.0, 0.4, 0.3), post(1.05, 3.0, 0.35)]),
            1.0
        );
        assert_eq!(least_past(&fence(1.6, 0.1, 0.2)), 1.0);
        assert_eq!(least_past(&fence(0.4, 0.15, 0.2)), 1.0);
        assert!((0.29..0.3).contains(&least_past(&bricks)));
        assert!((0.29..0.3).contains(&least_past(&[post(0.0, 2.0, 1.0)])));
        // A wall behind a pole still counts, and the pole still does not.
        assert!((0.69..0.7).contains(&least_past(&[post(0.0, 1.0, 0.1), post(0.0, 4.5, 2.0)])));
    }
}

#[test]
fn a_pole_at_the_eye_moves_it_no_further_than_it_must() {
    for (as_mesh, width) in [(false, 0.05), (true, 0.05), (false, 0.4), (true, 0.4)] {
        for z in [4.75, 4.9, 5.0, 5.1] {
            let extensions = walk_past(&[post(0.0, z, width)], as_mesh, 1.0, 60);
            assert!(
                5.0 * least(&extensions) > f32::min(z - 0.5 * width, 5.0) - 0.05,
                "{z} {width}"
            );
            assert!(extensions[extensions.len() - 1] > 0.99);
        }
    }
}

#[test]
fn no_fence_pumps_the_boom() {
    // Through the eye; of panels with slits; and with gaps that can hardly be seen.
    for boxes in [fence(5.0, 0.1, 0.2), fence(1.6, 0.9, 1.0), fence(1.6, 0.09, 0.1)] {
        let extensions = &walk_past(&boxes, false, 1.0, 60)[60..];
        let most = extensions.iter().copied().fold(0.0, f32::max);
        assert!(5.0 * (most - least(extensions)) < 0.05);
    }
}

#[test]
fn a_boom_that_was_in_backs_out_past_a_fence() {
    let (mut world, mut boom) = (level(&fence(2.0, 0.1, 0.2), true), Boom::default());
    let wall = Body::fixed(Shape::cuboid([9.0, 9.0, 0.1]).unwrap()).at([0.0, 0.0, 1.0]);
    let (wall, head) = (world.add(wall).unwrap(), Vec3::Y * 1.5);
    for frame in 0..240 {
        let camera = boom.update(&world, behind(head, 1.0), head, Filter::default(), 1.0 / 60.0);
        assert!(fence(2.0, 0.1, 0.2).iter().all(|&own| is_clear_of(camera.as_ref().unwrap(), own)));
        if frame == 0 {
            assert!(boom.extension() < 0.2);
            world.remove(wall).unwrap();
        }
    }
    assert!(boom.extension() > 0.99);
}

/// Watches a moving box from a head that moves too, and gives the least extension.
fn least_beside(half: [f32; 3], at: [f32; 3], velocity: [f32; 3], own: [f32; 3], rate: u16) -> f32 {
    let (mut world, mut boom) = (World::new(), Boom::default());
    let mover = Body::kinematic(Shape::cuboid(half).unwrap()).at(at).velocity(velocity);
    let (mover, seconds) = (world.add(mover).unwrap(), 1.0 / f32::from(rate));
    let frame = |frame: u16| {
        world.advance(seconds).unwrap();
        let head = Vec3::from(own) * (f32::from(frame) * seconds);
        let camera = boom.update(&world, behind(head, 1.0), head, Filter::default(), seconds);
        let drawn = Aabb::around(world.body(mover).unwrap().smooth_pose().position, half);
        assert!(is_clear_of(&camera.unwrap(), drawn), "frame {frame} at {rate}");
        if frame > rate / 2 { boom.extension() } else { 1.0 }
    };
    least(&(0..2 * rate).map(frame).collect::<Vec<_>>())
}

#[test]
fn a_passer_by_leaves_the_boom_out_and_one_that_lingers_brings_it_in() {
    let (still, figure) = ([0.0; 3], [0.4, 1.0, 0.4]);
    assert_eq!(least_beside(figure, [-1.4, 0.0, 2.0], [1.4, 0.0, 0.0], still, 60), 1.0);
    assert_eq!(least_beside([2.0, 1.0, 1.0], [-9.0, 0.0, 2.0], [9.0, 0.0, 0.0], still, 144), 1.0);
    assert!(least_beside(figure, [-0.6, 0.0, 2.0], [0.3, 0.0, 0.0], still, 60) < 0.33);
    let along = [5.0, 0.0, 0.0];
    assert!(least_beside(figure, [0.0, 0.0, 2.0], along, along, 60) < 0.33);
    assert!(least_beside([1.0, 2.0, 1.0], [-9.0, 0.0, 5.0], [9.0, 0.0, 0.0], still, 60) < 0.8);
}

#[test]
fn a_moving_wall_never_cuts_the_near_plane_where_it_is_drawn() {
    for rate in [45, 144, 240] {
        let back = [0.0, 0.0, 9.0];
        assert!(least_beside([9.0, 9.0, 0.5], [0.0, 0.0, 3.0], back, back, rate) < 0.55);
        least_beside([9.0, 9.0, 0.5], [0.0, 0.0, 1.0], [0.0, 0.0, 0.5], [0.0; 3], rate);
        least_beside([0.5, 9.0, 9.0], [-0.7, 0.0, 0.0], [-1.0, 0.0, 0.0], [-1.0, 0.0, 0.0], rate);
    }
}

#[test]
fn a_shake_after_the_boom_stays_out_of_walls_and_is_whole_in_the_open() {
    let (mut random, walls) = (Random::new(2), walls());
    let (world, mut boom, mut liveliest) = (level(&walls, true), Boom::default(), 0.0_f32);
    let mut shakes = [Shake::new(0.5, 0.2), Shake::new(0.1, 0.0).seed(1)];
    for frame in 0..1500_u16 {
        let head = Vec3::new(1.0 + f32::from(frame) / 250.0, 1.0, 1.0) + random.vec3(0.45);
        let wanted = Camera::new([1280.0, 720.0]).looking(head + random.vec3(3.0), head).unwrap();
        let clear = boom.update(&world, wanted, head, Filter::default(), 0.1).unwrap();
        let shaken = shakes.iter_mut().fold(clear, |camera, shake| {
            shake.kick(1.0).unwrap();
            shake.update(camera, 1.0 / 60.0).unwrap()
        });
        assert!(walls.iter().all(|&wall| is_clear_of(&shaken, wall)), "{frame}");
        liveliest = liveliest.max(shaken.position().distance(clear.position()));
    }
    assert!(liveliest > 0.1);

    let (head, [mut shake, _]) = (Vec3::Y * 9.0, shakes);
    let wanted = behind(head, 1.0);
    let clear = Boom::default().update(&world, wanted, head, Filter::default(), 0.0).unwrap();
    let mut twin = shake;
    assert_eq!((clear, shake.update(clear, 0.01)), (wanted, twin.update(wanted, 0.01)));
}

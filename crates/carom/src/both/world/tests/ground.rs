//! Bodies on height fields and voxels, as they are edited.

use super::super::shape::Material;
use super::super::testing::ground::{block, cell, field, index, rows, voxels};
use super::*;
use crate::ColliderId;

fn world_on(ground: &Shape) -> (World, ColliderId) {
    let mut world = World::builder().gravity(xy(0.0, -10.0)).build().unwrap();
    let body = world.add(Body::fixed(ground)).unwrap();
    let collider = world.body(body).unwrap().collider().unwrap().id();
    (world, collider)
}

/// Both kinds, from 0 to 16 on each side, with their surface at y = 0.
fn flats(size: f32) -> [Shape; 2] {
    let cells = (16.0 / size) as i32;
    [
        field(cells as u32, size, |_, _| 0.0),
        voxels(block([0, -cells / 4, 0], [cells, 0, cells]), size),
    ]
}

#[test]
fn what_is_put_down_in_the_ground_comes_straight_up() {
    let mut random = Random::new(1);
    for ground in [0.125, 1.0, 4.0].into_iter().flat_map(flats) {
        for (round, size) in [0.02, 0.25, 0.25, 1.0, 0.5, 0.1].into_iter().enumerate() {
            let (mut world, _) = world_on(&ground);
            let (shape, depth) =
                (if round % 2 == 0 { cube(size) } else { ball(size) }, random.between(-0.9, 1.0));
            let at = xyz(
                8.0,
                if depth < 0.0 { -depth * size } else { -depth },
                random.between(4.0, 12.0),
            );
            let body = world.add(Body::dynamic(shape).at(at)).unwrap();
            assert_eq!(held_in(&mut world, 150), 0.0);
            assert_close(position(&world, body), at.with_y(size), 0.02 * size);
            assert_eq!(awake(&world), 0);
        }
    }
}

#[test]
fn raised_ground_lifts_a_sleeping_stack_and_a_character_and_wakes_nothing_else() {
    for rise in [0.01, 0.3, 2.0] {
        let (mut world, ground) = world_on(&flats(0.5)[0]);
        let mut add = |body: Body, x, y| world.add(body.at(xyz(x, y, 1.0))).unwrap();
        let stack = [0.25, 0.75, 1.25].map(|y| add(Body::dynamic(cube(0.25)), 0.6, y));
        let (hero, far) = (
            add(Body::character(brick(0.3, 0.9, 0.3)), 2.0, 0.9),
            add(Body::dynamic(cube(0.25)), 9.0, 0.25),
        );
        run(&mut world, 60);
        let before = world.clone();
        let samples =
            (0..rows(6)).flat_map(|row| (0..7).map(move |column| (index(column, row), rise)));
        world.set_heights(ground, samples).unwrap();
        assert!(world.body(far).unwrap().is_asleep());
        assert_eq!(held_in(&mut world, 240), 0.0);
        for body in stack.into_iter().chain([hero]) {
            assert_close(position(&world, body), position(&before, body) + Vector::Y * rise, 0.02);
        }
        assert_eq!(before.collider(ground).unwrap().shape().height(index(1, 1)), Some(0.0));
    }
}

#[test]
fn ground_that_rises_in_every_step_carries_a_body_and_does_not_throw_it() {
    let (mut world, ground) = world_on(&field(8, 1.0, |_, _| 0.0));
    let body = world.add(Body::dynamic(cube(0.25)).at(xyz(4.0, 0.25, 4.0))).unwrap();
    for step in 1..=180 {
        let height = 0.02 * step.min(100) as f32;
        let samples =
            (0..rows(9)).flat_map(|row| (0..9).map(move |column| (index(column, row), height)));
        world.set_heights(ground, samples).unwrap();
        world.step();
        assert!((-0.15..0.01).contains(&(position(&world, body).y - 0.25 - height)), "step {step}");
    }
    assert_close(position(&world, body), xyz(4.0, 2.25, 4.0), 0.01);
}

#[test]
fn a_box_on_rising_ground_goes_straight_up() {
    for (rise, steps) in [(0.03, 1), (0.03, 30), (0.1, 30), (0.5, 30)] {
        let (mut world, ground) = world_on(&field(24, 0.25, |_, _| 0.0));
        let start = xyz(3.1, 0.5, 2.93);
        let body = world.add(Body::dynamic(cube(0.5)).at(start)).unwrap();
        run(&mut world, 60);
        for step in 1..=steps {
            let height = rise * step as f32 / steps as f32;
            let row = |row| (0..25).map(move |column| (index(column, row), height));
            world.set_heights(ground, (0..rows(25)).flat_map(row)).unwrap();
            world.step();
        }
        run(&mut world, 60);
        assert_close(position(&world, body), start + Vector::Y * rise, 0.003);
    }
}

#[test]
fn a_ball_rolls_on_voxels_far_from_their_body_as_it_does_beside_it() {
    let [near, far] = [0, 4_000_000].map(|far| {
        let floor = voxels(block([far, far - 1, far], [far + 40, far, far + 8]), 1.0);
        let (mut world, corner) = (world_on(&floor).0, dim::DVector::splat(far.into()));
        let body = Body::dynamic(ball(0.5)).at_absolute(corner + dim::widen(xyz(5.3, 0.5, 3.7)));
        let body = world.add(body.velocity(xy(3.0, 0.0))).unwrap();
        run(&mut world, 240);
        dim::narrow(world.body(body).unwrap().absolute_position() - corner)
    });
    assert_close(far, near, 0.01);
}

#[test]
fn a_dig_or_a_hole_wakes_only_what_lies_there() {
    for ground in flats(1.0) {
        let (mut world, id) = world_on(&ground);
        let [near, beside] =
            [2.5, 4.5].map(|x| world.add(Body::dynamic(cube(0.3)).at(xyz(x, 0.3, 2.5))).unwrap());
        run(&mut world, 60);
        let (before, is_field) = (world.state_hash(), ground.height_counts().is_some());
        let set = |world: &mut World, to: Option<u8>| match is_field {
            true => world.set_field_cells(id, [(index(2, 2), to)]).unwrap(),
            false => world.set_voxels(id, [(cell(2, -1, 2), to)]).unwrap(),
        };
        set(&mut world, Some(0));
        assert_eq!((awake(&world), world.state_hash()), (0, before));
        set(&mut world, None);
        assert_eq!([near, beside].map(|body| world.body(body).unwrap().is_asleep()), [false, true]);
        run(&mut world, 60);
        assert_near(position(&world, near).y, if is_field { -4.7 } else { -0.7 }, 0.1);
        // Its block has been cut anew while it slept.
        world.body_mut(beside).unwrap().set_velocity(xy(3.0, 0.0)).unwrap();
        run(&mut world, 60);
        assert_close(position(&world, beside), xyz(5.4, 0.3, 2.5), 0.03);
    }
}

#[test]
fn a_box_slides_over_cells_of_ice_with_no_bump_and_stops_on_the_rest() {
    let [hills, blocks] = flats(0.25);
    let icy =
        (0..rows(64)).flat_map(|row| (0..40).map(move |column| (index(column, row), Some(3))));
    let hills = hills.with_field_cells(icy).unwrap();
    // Patches of two indices keep the voxels from merging.
    let patch = |at: [i32; DIM]| (at, Some(3 + (at.iter().sum::<i32>() & 1) as u8));
    let blocks = blocks.with_voxels(block([0, -1, 0], [40, 0, 64]).map(patch)).unwrap();
    let ice = Material::default().friction(0.0);
    for (ground, mirror) in
        [hills, blocks].into_iter().flat_map(|own| [(own.clone(), 1.0), (own, -1.0)])
    {
        let ground =
            ground.with_palette([(3, ice), (4, ice)]).unwrap().scaled(xyz(mirror, 1.0, 1.0));
        let (mut world, _) = world_on(&ground.unwrap());
        let body = Body::dynamic(brick(0.3, 0.2, 0.3))
            .at(xyz(mirror, 0.2, 8.1))
            .velocity(xy(5.0 * mirror, 0.0));
        let body = world.add(body).unwrap();
        for _ in 0..95 {
            world.step();
            assert_close(velocity(&world, body), xy(5.0 * mirror, 0.0), 0.03);
        }
        run(&mut world, 120);
        assert_near(position(&world, body).x * mirror, 12.5, 0.35);
    }
}

#[test]
fn an_event_names_the_voxel_that_was_hit() {
    let ground = &flats(0.5)[1];
    let (mut world, id) = world_on(ground);
    world.add(Body::dynamic(ball(0.1)).at(xyz(2.7, 1.0, 6.2)).velocity(xy(0.0, -90.0))).unwrap();
    let Event::Begin(hit) = run(&mut world, 1)[0] else { panic!("no hit") };
    let part = [hit.a, hit.b].into_iter().find(|part| part.collider == id).unwrap();
    assert_eq!(ground.voxel_of(part.piece), Some(cell(5, -1, 12)));
}

#[test]
fn no_shot_gets_under_rough_ground_or_out_of_a_cave() {
    let mut random = Random::new(2);
    let rim = |x: u32, z: u32| x.is_multiple_of(24) || (DIM == 3 && z.is_multiple_of(24));
    let bowl =
        field(24, 0.5, |x, z| if rim(x, z) { 300.0 } else { ((x * 7 + z * 13) % 5) as f32 * 0.2 });
    let walls = block([-1; 3], [25; 3]).filter(|at| at.iter().any(|at| !(0..24).contains(at)));
    for ground in [bowl, voxels(walls, 0.5)] {
        let (mut world, _) = world_on(&ground);
        let shots = (0..40).map(|round| {
            let at = (random.vector_between(2.0, 10.0) * 4.0).round() / 4.0;
            let way = if round % 2 == 0 { -Vector::Y } else { random.direction().with_y(-1.0) };
            let shot =
                Collider::new(solid(&mut random, round, 0.1)).layers(2).mask(1).restitution(0.3);
            let shot = Body::dynamic(shot).at(at).rotation(random.rotation()).velocity(way * 150.0);
            world.add(shot).unwrap()
        });
        let shots: Vec<_> = shots.collect();
        let mut held = 0.0;
        for _ in 0..90 {
            held += held_in(&mut world, 1);
            for at in shots.iter().map(|&shot| position(&world, shot)) {
                let floor = ground.height_at(at).unwrap_or(0.0);
                assert!(
                    at.y > floor && at.min_element() > 0.0 && at.with_y(0.0).max_element() < 12.0,
                    "{at}"
                );
            }
        }
        assert!(held < 0.1, "{held}");
    }
}

#[test]
fn a_dynamic_body_of_voxels_is_weighed_again_when_it_is_dug() {
    let (mut world, _) = on_floor();
    let body =
        world.add(Body::dynamic(voxels(block([0; 3], [4; 3]), 0.5)).at(xy(0.0, 0.0))).unwrap();
    run(&mut world, 60);
    let (id, mass) =
        world.body(body).map(|own| (own.collider().unwrap().id(), own.mass())).unwrap();
    world.set_voxels(id, block([0; 3], [4, 1, 4]).map(|at| (at, None))).unwrap();
    assert_near(world.body(body).unwrap().mass(), 0.75 * mass, 1e-5);
    run(&mut world, 90);
    assert_close(position(&world, body), xy(0.0, -0.5), 0.005);
    assert!(world.set_voxels(id, block([0; 3], [4; 3]).map(|at| (at, None))).is_err());
}

#[test]
fn what_is_walled_in_near_the_underside_comes_out_on_top() {
    for kind in [BodyKind::Dynamic, BodyKind::Character] {
        let (mut world, _) = world_on(&voxels(block([0, -3, 0], [16, 0, 16]), 1.0));
        let body = world.add(Body::new(kind, cube(0.45)).at(xyz(8.5, -1.55, 8.5))).unwrap();
        run(&mut world, 120);
        assert_near(position(&world, body).y, 0.45, 0.01);
    }
}

#[test]
fn a_box_at_rest_over_a_hole_that_is_barely_wider_falls_through() {
    for half in [0.4995, 0.499, 0.4985, 0.495] {
        let (mut world, _) = world_on(&voxels([-1, 1].into_iter().map(|x| cell(x, -1, 0)), 1.0));
        let slick = Collider::new(cube(half)).friction(0.0);
        let body = world.add(Body::dynamic(slick).at(xyz(0.5, 0.5, 0.5))).unwrap();
        run(&mut world, 60);
        assert!(position(&world, body).y < -3.0, "{half}");
    }
}

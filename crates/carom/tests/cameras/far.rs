//! Cameras ten thousand kilometres out, and under an origin that moves.

use carom::glam::{DVec2, DVec3, Vec2, Vec3};
use carom::{d2, d3};

use super::assert_near;

const FAR: DVec3 = DVec3::new(1e7 + 0.3, -7e6 + 0.1, 4e6 + 0.7);
const FRAME: f32 = 1.0 / 60.0;

#[test]
fn a_camera_sees_and_picks_the_one_die_of_a_row_that_it_looks_at() -> carom::Result<()> {
    let (mut world, die) = (d3::World::new(), d3::Shape::cuboid([0.008; 3])?);
    let place = |index: u8| FAR + DVec3::X * (0.02 * f64::from(index));
    let dice = (0..40).map(|index| world.add(d3::Body::dynamic(&die).at_absolute(place(index))));
    let dice = dice.collect::<carom::Result<Vec<_>>>()?;
    world.set_origin(FAR + 0.25)?;
    for _ in 0..2 {
        for (index, &die) in (0..).zip(&dice) {
            let target = (place(index) - world.origin()).as_vec3();
            let camera = d3::Camera::new([800.0, 600.0]).looking(target + 0.2 * Vec3::Z, target)?;
            let hit = world.pick(&camera, [400.0, 300.0], d3::Pick::default())?.unwrap();
            assert!(hit.body == die && world.visible(&camera).any(|body| body.id() == die));
            assert_near!(hit.point, target + 0.008 * Vec3::Z, 1e-6);
        }
        world.step();
    }
    Ok(())
}

#[test]
fn rigs_in_space_show_the_same_picture_however_the_origin_moves() -> carom::Result<()> {
    let film = |moves: bool| {
        let mut world = d3::World::new();
        world.set_origin(FAR)?;
        world.add(d3::Body::fixed(d3::Shape::cuboid([1.0, 9.0, 0.5])?).at([3.0, 0.0, 2.5]))?;
        let hero = d3::Body::kinematic(d3::Shape::ball(0.3)?).velocity([3.0, 0.0, 0.0]);
        let hero = world.add(hero)?;
        let start = d3::Camera::new([800.0, 600.0]).looking([0.0, 1.0, 6.0], Vec3::ZERO)?;
        let (mut orbit, mut head) = (d3::Orbit::new(&start), d3::FirstPerson::new(&start));
        let (mut boom, mut cut) = (d3::Boom::default(), d3::Transition::new(start, 1.0)?);
        let frame = |frame: u8| {
            if moves {
                let shift = world.set_origin(FAR + f64::from(frame % 7))?;
                orbit.shift(shift).and(head.shift(shift)).and(cut.shift(shift))?;
            }
            world.step();
            let (target, filter) = (world.body(hero).unwrap().position(), d3::Filter::default());
            orbit.follow(target, FRAME)?;
            let chase =
                boom.update(&world, orbit.apply(start)?, target, filter.ignoring(hero), FRAME)?;
            Ok([cut.update(chase, FRAME)?, head.apply(start)].map(|own| own.position() - target))
        };
        (0..120).map(frame).collect::<carom::Result<Vec<_>>>()
    };
    for (found, expected) in film(true)?.as_flattened().iter().zip(film(false)?.as_flattened()) {
        assert_near!(*found, *expected, 1e-3);
    }
    Ok(())
}

#[test]
fn a_follower_in_the_plane_keeps_its_lag_and_its_bounds_when_the_origin_moves() -> carom::Result<()>
{
    let (mut world, start) = (d2::World::new(), d2::Camera::new([320.0, 180.0]));
    let level = d2::Aabb::new([0.0, 0.0], [600.0, 400.0]);
    let mut plain = d2::Follow::default().dead_zone([16.0, 24.0]).look_ahead(0.3).bounds(level);
    let mut shifted = plain;
    for frame in 0..120_u8 {
        shifted.shift(world.set_origin(DVec2::splat(50.0 * f64::from(frame % 7)))?)?;
        let (target, origin) = (Vec2::new(5.0, 2.0) * f32::from(frame), world.origin().as_vec2());
        let found = shifted.update(start, target - origin, FRAME)?.position() + origin;
        assert_near!(found, plain.update(start, target, FRAME)?.position(), 1e-2);
    }
    Ok(())
}

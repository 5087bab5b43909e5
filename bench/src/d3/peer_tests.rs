//! The optional peers are given the same scene as carom: each follows the closed forms.

use super::OPTIONAL_PEERS;
use super::ours::{Body, Collider, Pose, Shape, Vector, World};
use super::simulation::{CAROM, Setup};
use crate::Result;

fn on_a_floor(floor: Shape) -> Result<World> {
    let mut world = World::builder().gravity([0.0, -10.0, 0.0]).build()?;
    world.add(Body::fixed(Collider::new(floor).friction(0.8)))?;
    Ok(world)
}

/// After two seconds, the last body's pose takes `local` to within `tolerance` of `expected`.
fn assert_ends(world: &World, local: Vector, expected: [f32; 3], tolerance: f32) -> Result<()> {
    for &(library, setups) in [(CAROM, &[Setup::Defaults][..])].iter().chain(OPTIONAL_PEERS) {
        for &setup in setups {
            let mut simulation = (library.copy)(world, setup)?;
            (0..120).for_each(|_| simulation.step());
            simulation.check()?;
            let end = simulation.states().pop().ok_or("no body")?.pose.to_world(local);
            let (name, miss) = (library.name, end.distance(expected.into()));
            assert!(miss < tolerance, "{name} under {setup:?} ends at {end}, not {expected:?}");
        }
    }
    Ok(())
}

#[test]
fn shapes_rest_at_their_height_on_half_spaces_and_meshes() -> Result<()> {
    let corners = [[-9.0, 0.0, -9.0], [-9.0, 0.0, 19.0], [19.0, 0.0, -9.0]];
    let below = Pose::from(-Vector::Y);
    for floor in [Shape::half_space(Vector::Y)?, Shape::mesh(corners, [[0, 1, 2]])?] {
        for (shape, height) in [
            (Shape::ball(0.4)?, 0.4),
            (Shape::cuboid([0.5, 0.3, 0.7])?, 0.3),
            (Shape::capsule([0.0, -0.2, -1.0], [0.0, -0.2, 1.0], 0.3)?, 0.5),
            (Shape::cylinder(0.2, 0.6)?, 0.2),
            (Shape::cone(0.3, 0.8)?, 0.3),
            (Shape::compound([(Shape::cuboid([1.0, 0.2, 1.0])?, below)])?, 1.2),
        ] {
            let mut world = on_a_floor(floor.clone())?;
            world.add(Body::dynamic(shape).at([0.0, height + 0.1, 0.0]))?;
            // Jolt lets bodies sink by 2 cm.
            assert_ends(&world, Vector::ZERO, [0.0, height, 0.0], 0.03)?;
        }
    }
    Ok(())
}

#[test]
fn friction_is_the_geometric_mean() -> Result<()> {
    let mut world = on_a_floor(Shape::half_space(Vector::Y)?)?;
    let puck = Collider::new(Shape::cuboid([0.5, 0.1, 0.5])?).friction(0.2);
    world.add(Body::dynamic(puck).at([0.0, 0.1, 0.0]).velocity([4.0, 0.0, 0.0]))?;
    // v² / (2 μ g), with μ = 0.4.
    assert_ends(&world, Vector::ZERO, [2.0, 0.1, 0.0], 0.1)
}

#[test]
fn masses_and_restitution_hold_in_any_unit() -> Result<()> {
    for unit in [1.0, 100.0] {
        let mut world = World::builder().units_per_meter(unit).gravity(Vector::ZERO).build()?;
        let ball = Collider::new(Shape::ball(0.5 * unit)?).restitution(1.0);
        let heavy = Body::dynamic(ball.clone().density(3.0)).at(-5.0 * unit * Vector::X);
        world.add(heavy.velocity(4.0 * unit * Vector::X))?;
        world.add(Body::dynamic(ball.density(1.0)))?;
        // They meet after a second, and the light one leaves at 2 v M / (M + m).
        assert_ends(&world, Vector::ZERO, [6.0 * unit, 0.0, 0.0], 0.15 * unit)?;
    }
    Ok(())
}

#[test]
fn a_kinematic_body_turns_about_its_origin() -> Result<()> {
    let mut world = World::builder().build()?;
    let arm = Collider::new(Shape::cuboid([0.5; 3])?).at([3.0, 0.0, 0.0]);
    let spin = Vector::Z * std::f32::consts::FRAC_PI_4;
    world.add(Body::kinematic(arm).velocity([0.0, 0.0, 1.0]).angular_velocity(spin))?;
    assert_ends(&world, Vector::X, [0.0, 1.0, 2.0], 0.001)
}

#[test]
fn a_body_falls_through_what_its_mask_leaves_out() -> Result<()> {
    let mut world = on_a_floor(Shape::cuboid([5.0, 0.5, 5.0])?)?;
    world.add(Body::dynamic(Collider::new(Shape::ball(0.5)?).mask(0)).at([0.0, 2.0, 0.0]))?;
    assert_ends(&world, Vector::ZERO, [0.0, -18.0, 0.0], 0.2)
}

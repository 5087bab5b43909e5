//! The race with joints that both dimensions have.

use super::ours::{Body, BodyKind, Collider, Shape, Vector, World};
use super::race::Race;
use crate::Result;

const SIDE: usize = 100;

/// A net of balls that do not collide, which hangs from its top row.
pub fn joint_grid() -> Result<Race> {
    let mut world = World::builder().gravity(Vector::Y * -10.0).sleep(false).build()?;
    let (knot, mut balls) = (Collider::new(Shape::ball(0.4)?).mask(0), Vec::new());
    for (column, row) in (0..SIDE * SIDE).map(|index| (index / SIDE, index % SIDE)) {
        let kind = if row == 0 { BodyKind::Static } else { BodyKind::Dynamic };
        let at = Vector::X * column as f32 - Vector::Y * row as f32;
        let ball = world.add(Body::new(kind, knot.clone()).at(at))?;
        if row > 0 {
            world.add_joint(super::pin(balls[balls.len() - 1], ball, at + 0.5 * Vector::Y))?;
        }
        if row > 0 && column > 0 {
            world.add_joint(super::pin(balls[balls.len() - SIDE], ball, at - 0.5 * Vector::X))?;
        }
        balls.push(ball);
    }
    Ok(Race::new(world, 200))
}

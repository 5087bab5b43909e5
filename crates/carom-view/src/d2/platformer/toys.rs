//! The second half of the level: a seesaw, ice, a belt, a pool and a ladder.

use carom::d2::{Aabb, Body, Collider, Joint, Shape, Water};
use carom::glam::Vec2;

use super::super::canvas::Canvas;
use super::super::set::Set;
use super::map::{TILE, place, places};
use crate::color::{AMBER, CORAL, Color, MIST, SKY, WHITE};
use crate::error::Result;

const WOOD: Color = Color::hex(0xd9a066);
/// Pixels a second, against the way of the level.
const BELT_SPEED: f32 = -55.0;
const LADDER_HEIGHT: f32 = 4.0 * TILE;

/// The cells that have this sign.
fn extent(sign: char) -> Aabb {
    Aabb::from_points(places(sign)).grown(TILE / 2.0)
}

fn filling(extent: Aabb) -> Result<Collider> {
    Ok(Collider::new(Shape::cuboid(extent.half_extents())?).at(extent.center()))
}

/// Where the middle of a hero is while it can take hold of the ladder.
pub(super) fn ladder() -> Aabb {
    let foot = extent('E');
    Aabb::new(foot.min, foot.max + LADDER_HEIGHT * Vec2::Y)
}

pub(super) fn add(set: &mut Set) -> Result {
    let foot = place('S') - TILE / 2.0 * Vec2::Y;
    let pivot = foot + 9.0 * Vec2::Y;
    let stand = Shape::convex([[-6.0, 0.0], [6.0, 0.0], [0.0, 7.0]])?;
    set.add("stand", MIST, Body::fixed(stand).at(foot))?;
    // It hangs a little to the left, so that that end comes down again.
    let plank = Body::dynamic(Collider::new(Shape::cuboid([46.0, 1.5])?).density(0.6));
    let plank = set.add("seesaw", WOOD, plank.at(pivot - 4.0 * Vec2::X))?;
    set.world.add_joint(Joint::hinge(None, plank, pivot))?;

    set.add("ice", WHITE, Body::fixed(filling(extent('I'))?.friction(0.003)))?;
    let belt = filling(extent('B'))?.surface_velocity([BELT_SPEED, 0.0]);
    set.add("belt", CORAL, Body::fixed(belt))?;

    let pool = Aabb::new(extent('W').min, extent('W').max - 4.0 * Vec2::Y);
    set.add("pool", SKY, Body::fixed(filling(pool)?.water(Water::new(1.4))))?;
    for (index, (across, density)) in [(-42.0, 0.5), (-18.0, 2.5)].into_iter().enumerate() {
        let log = Body::dynamic(Collider::new(Shape::cuboid([7.0, 4.0])?).density(density));
        let at = Vec2::new(pool.center().x + across, pool.max.y);
        set.add(&format!("log{index}"), if density < 1.0 { WOOD } else { MIST }, log.at(at))?;
    }
    Ok(())
}

/// The rails and rungs of the ladder.
pub(super) fn draw_behind(canvas: &mut Canvas<'_>) {
    let (Aabb { min, .. }, width) = (ladder(), 0.5 * canvas.camera.zoom());
    let point = |across: f32, up: f32| min + Vec2::new(across, up);
    for across in [3.0, TILE - 3.0] {
        canvas.line([point(across, 0.0), point(across, LADDER_HEIGHT)], 2.0 * width, WOOD);
    }
    for up in (1..11).map(|rung| 6.0 * rung as f32) {
        canvas.line([point(3.0, up), point(TILE - 3.0, up)], 2.0 * width, WOOD);
    }
}

/// Arrows that run with the belt.
pub(super) fn draw(canvas: &mut Canvas<'_>) {
    let (belt, time) = (extent('B'), canvas.moment.world().time() as f32);
    let span = belt.max.x - belt.min.x - TILE;
    for index in 0..6 {
        let along = (index as f32 * span / 6.0 + BELT_SPEED * time).rem_euclid(span);
        let tip = Vec2::new(belt.min.x + TILE / 2.0 - 2.0 + along, belt.center().y);
        for up in [-4.0, 4.0] {
            canvas.line([tip, tip + Vec2::new(4.0, up)], 0.8 * canvas.camera.zoom(), AMBER);
        }
    }
}

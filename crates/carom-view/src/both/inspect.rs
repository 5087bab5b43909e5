//! The figures of a world and of one body.

use super::dim::engine::{BodyKind, BodyRef, Vector, World};
use super::dim::{describe_rotation, describe_spin};
use crate::caption::{Figure, fixed, grouped};

pub(super) fn counts(world: &World) -> Vec<Figure> {
    let sum = |each: fn(BodyRef<'_>) -> usize| grouped(world.bodies().map(each).sum::<usize>());
    let report = world.report();
    vec![
        ("bodies", grouped(world.body_count())),
        ("awake", sum(|body| usize::from(body.kind() != BodyKind::Static && !body.is_asleep()))),
        ("colliders", sum(|body| body.colliders().count())),
        ("joints", grouped(world.joint_count())),
        ("contacts", sum(|body| body.contacts().filter(|c| c.other.body < body.id()).count())),
        ("impacts", grouped(report.impacts())),
        ("events", grouped(report.events().len())),
        ("time held", format!("{:.2} ms", 1e3 * report.held_time())),
    ]
}

/// `piece` is the one that was clicked.
pub(super) fn state(body: BodyRef<'_>, piece: u32) -> Vec<Figure> {
    let asleep = if body.is_asleep() { ", asleep" } else { "" };
    let colliders = body.colliders().map(|collider| collider.layers());
    let (count, layers) = colliders.fold((0, 0), |(count, all), own| (count + 1, all | own));
    // Enough decimals to tell a hundredth of its size.
    let places = decimals(2.0 * body.bounds().half_extents().max_element(), 3).clamp(2, 6);
    let lengths = |vector: Vector| vector.to_array().map(|it| fixed(it, places)).join("  ");
    vec![
        ("kind", format!("{:?}{asleep}", body.kind()).to_lowercase()),
        ("position", lengths(body.position())),
        ("rotation", describe_rotation(body.pose().rotation)),
        ("velocity", lengths(body.velocity())),
        ("speed", fixed(body.velocity().length(), places)),
        ("spin", describe_spin(body.angular_velocity())),
        ("mass", fixed(body.mass(), decimals(body.mass(), 4))),
        ("contacts", body.contacts().count().to_string()),
        ("colliders", format!("{count}, on layers {layers:#x}")),
        ("piece", piece.to_string()),
    ]
}

/// The decimals that show so many significant digits of a number.
fn decimals(number: f32, digits: i32) -> usize {
    if number > 0.0 { (digits as f32 - 1.0 - number.log10().floor()) as usize } else { 0 }
}

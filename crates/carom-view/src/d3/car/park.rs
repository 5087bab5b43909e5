//! The park that the car drives in: a loop, a jump, a seesaw, a hanging gate and a wall of boxes.

use std::f32::consts::TAU;

use carom::BodyId;
use carom::d3::{Aabb, Body, Collider, Joint, Shape};
use carom::glam::Vec3;

use crate::color::{AMBER, CORAL, Color, MINT, MIST, SKY, SLATE, VIOLET};
use crate::d3::set::Set;
use crate::error::Result;

const LOOP_RADIUS: f32 = 7.0;
/// The foot of the loop. It comes down `LOOP_SHIFT` further along z.
const LOOP_FOOT: Vec3 = Vec3::new(62.0, 0.0, 0.0);
const LOOP_SHIFT: f32 = 6.0;
const HALF_ROAD: f32 = 2.8;
const LOOP_STRIPES: u32 = 16;
const SEGMENTS_IN_A_STRIPE: u32 = 10;
/// The z of the straight on the way back, and the x of the two bends' centres.
const BACK_STRAIGHT: f32 = 46.0;
const BENDS: [f32; 2] = [0.0, 125.0];

pub(super) fn bounds() -> Aabb {
    Aabb::new([-35.0, 0.0, -15.0], [160.0, 16.0, 60.0])
}

/// The middle of the loop's road, at a share of the way round. It sets off and ends straight.
fn on_loop(share: f32) -> Vec3 {
    let (sine, cosine) = (TAU * share).sin_cos();
    let aside = LOOP_SHIFT * (share - sine / TAU);
    LOOP_FOOT + Vec3::new(LOOP_RADIUS * sine, LOOP_RADIUS * (1.0 - cosine), aside)
}

/// A place from which the inside of the loop can be seen, and how much a car at `point` needs it,
/// from 0 to 1.
pub(super) fn view_of_loop(point: Vec3) -> (Vec3, f32) {
    let middle = on_loop(0.5).with_y(LOOP_RADIUS);
    let share = ((24.0 - (point - middle).with_y(0.0).length()) / 15.0).clamp(0.0, 1.0);
    (middle + Vec3::new(-5.0, -1.5, 21.0), share * share * (3.0 - 2.0 * share))
}

/// A lap of the park, as points a metre or so apart, each with the speed to pass it at.
pub(super) fn route() -> Vec<(Vec3, f32)> {
    let straight = |from: f32, to: f32, z: f32, speed: f32| {
        let along = move |it: u32| from + (to - from).signum() * it as f32;
        (0..(to - from).abs() as u32).map(move |it| (Vec3::new(along(it), 0.0, z), speed))
    };
    let bend = |x: f32, from: f32, to: f32| {
        (0..60).map(move |it| {
            let (sine, cosine) = (TAU * it as f32 / 120.0).sin_cos();
            let radius = 0.5 * (to - from);
            (Vec3::new(x + radius * sine, 0.0, from + radius * (1.0 - cosine)), 12.0)
        })
    };
    straight(BENDS[0], LOOP_FOOT.x, 0.0, 23.0)
        .chain((0..44).map(|it| (on_loop(it as f32 / 44.0), 23.0)))
        .chain(straight(LOOP_FOOT.x, 100.0, LOOP_SHIFT, 20.0))
        .chain(straight(100.0, BENDS[1], LOOP_SHIFT, 12.0))
        .chain(bend(BENDS[1], LOOP_SHIFT, BACK_STRAIGHT))
        .chain(straight(BENDS[1], 55.0, BACK_STRAIGHT, 18.0))
        .chain(straight(55.0, BENDS[0], BACK_STRAIGHT, 9.0))
        .chain(bend(BENDS[0], BACK_STRAIGHT, 0.0))
        .collect()
}

/// Returns the boxes, each with its place in the wall.
pub(super) fn build(set: &mut Set) -> Result<Vec<(BodyId, Vec3)>> {
    let road = |shape| Collider::new(shape).friction(1.0);
    set.add("ground", SLATE, Body::fixed(road(Shape::half_space(Vec3::Y)?)))?;
    for stripe in 0..LOOP_STRIPES {
        let share = |it| {
            (stripe * SEGMENTS_IN_A_STRIPE + it) as f32
                / (LOOP_STRIPES * SEGMENTS_IN_A_STRIPE) as f32
        };
        let edges = |it| [-HALF_ROAD, HALF_ROAD].map(|z| on_loop(share(it)) + z * Vec3::Z);
        let quad = |it: u32| [[0, 1, 2], [2, 1, 3]].map(|corners| corners.map(|at| 2 * it + at));
        let vertices = (0..=SEGMENTS_IN_A_STRIPE).flat_map(edges);
        let strip = Shape::mesh(vertices, (0..SEGMENTS_IN_A_STRIPE).flat_map(quad))?;
        let color = if stripe % 2 == 0 { AMBER } else { MIST };
        set.add(&format!("loop{stripe}"), color, Body::fixed(road(strip)))?;
    }
    let profile = [[98.0, 0.0], [89.0, 1.8], [89.0, 0.0]];
    let corners =
        profile.into_iter().flat_map(|[x, y]| [-3.0, 3.0].map(|z| [x, y, BACK_STRAIGHT + z]));
    set.add("ramp", VIOLET, Body::fixed(road(Shape::convex(corners)?)))?;

    // Its weight lies toward the way on, so it always tips back.
    let pivot = Vec3::new(28.0, 0.8, BACK_STRAIGHT);
    let tapered = [[-7.0, 0.0], [7.6, 0.0], [0.0, -0.25]];
    let corners = tapered.into_iter().flat_map(|[x, y]| [-2.5, 2.5].map(|z| [x, y, z]));
    let plank = Body::dynamic(road(Shape::convex(corners)?)).at(pivot).mass(400.0);
    let plank = set.add("seesaw", MINT, plank)?;
    let stand = Body::fixed(Shape::capsule(-2.6 * Vec3::Z, 2.6 * Vec3::Z, 0.35)?);
    let stand = set.add("stand", MIST, stand.at(pivot.with_y(0.3)))?;
    set.add_joint("seesaw", Joint::hinge(stand, plank, pivot).axis(Vec3::Z))?;
    add_gate(set, Vec3::new(92.0, 0.0, LOOP_SHIFT))?;

    // They are slick, or a wheel would now and then climb one and roll the car over.
    let cube = Collider::new(Shape::cuboid([0.4; 3])?).friction(0.05);
    let (cube, mut boxes) = (Body::dynamic(cube).mass(6.0), Vec::new());
    for (row, column) in (0..6).flat_map(|row| (row..8).map(move |column| (row, column))) {
        let across = 0.86 * (column as f32 - 0.5 * row as f32 - 3.5);
        let place = Vec3::new(76.0, 0.4 + 0.8 * row as f32, BACK_STRAIGHT + across);
        let (name, color) = (format!("box{}", boxes.len()), Color::sunset(row as f32 / 5.0));
        boxes.push((set.add(&name, color, cube.clone().at(place))?, place));
    }
    for (index, (point, _)) in route().into_iter().enumerate().step_by(8) {
        if !(BENDS[0]..=BENDS[1]).contains(&point.x) {
            let centre = Vec3::new(point.x.clamp(BENDS[0], BENDS[1]), 0.0, 0.5 * BACK_STRAIGHT);
            let cone = Body::dynamic(Shape::cone(0.4, 0.3)?).mass(3.0);
            let place = point + 4.0 * (point - centre).normalize() + 0.4 * Vec3::Y;
            set.add(&format!("cone{index}"), CORAL, cone.at(place))?;
        }
    }
    Ok(boxes)
}

/// Slats that hang from a beam across the road.
fn add_gate(set: &mut Set, foot: Vec3) -> Result {
    let corners =
        [[0.0, -3.6], [3.6, -3.6], [3.6, 3.6], [0.0, 3.6]].map(|[y, z]| Vec3::new(0.0, y, z));
    let bar = |it: usize| Shape::capsule(corners[it], corners[it + 1], 0.12);
    let frame = set.add("gate", MIST, Body::fixed(bar(0)?).with(bar(1)?).with(bar(2)?).at(foot))?;
    let slat = Body::dynamic(Shape::cuboid([0.03, 0.38, 0.38])?).mass(3.0).angular_damping(0.5);
    for column in 0..8 {
        let mut above = frame;
        for row in 0..4 {
            let top = foot + Vec3::new(0.0, 3.5 - 0.8 * row as f32, 0.82 * (column as f32 - 3.5));
            let (name, color) = (format!("slat{column}.{row}"), [SKY, MIST][(column + row) % 2]);
            let next = set.add(&name, color, slat.clone().at(top - 0.4 * Vec3::Y))?;
            set.add_joint(&name, Joint::hinge(above, next, top).axis(Vec3::Z).friction(0.3))?;
            above = next;
        }
    }
    Ok(())
}

//! `demo:wrecking-ball`: a crane swings two tonnes on a chain of 2 kg links.

use std::f32::consts::TAU;

use carom::d3::{Aabb, Body, Collider, Joint, Motor, Shape, World};
use carom::glam::{Quat, Vec2, Vec3};
use carom::{BodyId, JointId};

use super::game::{Game, Input};
use super::rig::looking;
use super::set::Set;
use crate::caption::{Figure, fixed};
use crate::color::{AMBER, CORAL, Color, MIST, SLATE};
use crate::error::Result;
use crate::overlay::{Overlay, Overlays};
use crate::show::{About, Show};

/// Where the jib turns on the mast.
const PIVOT: Vec3 = Vec3::new(0.0, 12.0, 0.0);
/// From the mast to the trolley as it starts, and to the middle of each tower.
const REACH: f32 = 9.0;
const LINKS: usize = 20;
const LINK_LENGTH: f32 = 0.42;
const BALL_RADIUS: f32 = 0.85;
/// The ball is let go this many radians from hanging straight.
const DRAWN_BACK: f32 = 1.25;
/// The bearing of each tower from the mast, and its courses of bricks.
const TOWERS: [(f32, usize); 3] = [(-0.2, 13), (-1.0, 10), (0.95, 8)];
const BRICKS_IN_A_COURSE: usize = 8;
/// Radians a second for the jib, and metres a second for the trolley.
const SPEEDS: Vec2 = Vec2::new(0.45, 2.5);

#[derive(Clone)]
struct Crane {
    slew: JointId,
    trolley: JointId,
    chain: Vec<JointId>,
    /// Each with its place in its tower.
    bricks: Vec<(BodyId, Vec3)>,
    is_played: bool,
    /// The most that the gaps of the chain have come to.
    stretch: f32,
}

pub(crate) fn open() -> Result<Box<dyn Show>> {
    let world = World::builder().gravity([0.0, -10.0, 0.0]).build()?;
    let mut set = Set::new(world).seen_by(looking([28.0, 9.0, 5.0], [5.5, 6.0, 0.5])?);
    set.add("ground", SLATE, Body::fixed(Shape::half_space(Vec3::Y)?))?;
    let foot = Collider::new(Shape::cuboid([1.3, 0.3, 1.3])?).at([0.0, 0.3, 0.0]);
    let mast =
        lattice(Vec3::ZERO, PIVOT - 0.4 * Vec3::Y, 0.45)?.fold(Body::fixed(foot), Body::with);
    let mast = set.add("mast", AMBER, mast)?;
    let weight = Collider::new(Shape::cuboid([0.9, 0.6, 0.5])?).at([-3.6, -0.2, 0.0]);
    let jib = lattice(-4.0 * Vec3::X, 13.0 * Vec3::X, 0.3)?.fold(Body::dynamic(weight), Body::with);
    let jib = set.add("jib", AMBER, jib.at(PIVOT).mass(4000.0))?;
    let slew = set.add_joint("slew", Joint::hinge(mast, jib, PIVOT))?;
    let mut hook = PIVOT + Vec3::new(REACH, -0.6, 0.0);
    let cart = Body::dynamic(Shape::cuboid([0.6, 0.15, 0.4])?).mass(200.0);
    let mut above = set.add("trolley", CORAL, cart.at(hook + 0.1 * Vec3::Y))?;
    let trolley =
        set.add_joint("trolley", Joint::slider(jib, above, hook, Vec3::X).limits(-6.0, 3.3))?;

    let (turn, mut chain) = (Quat::from_rotation_x(-DRAWN_BACK), Vec::new());
    let (down, half) = (turn * Vec3::NEG_Y, Vec3::Y * (0.5 * LINK_LENGTH - 0.08));
    let link = Body::dynamic(Shape::capsule(-half, half, 0.08)?).mass(2.0).rotation(turn);
    for index in 0..LINKS {
        let name = format!("link{index}");
        let next = set.add(&name, MIST, link.clone().at(hook + 0.5 * LINK_LENGTH * down))?;
        chain.push(set.add_joint(&name, Joint::ball(above, next, hook))?);
        (above, hook) = (next, hook + LINK_LENGTH * down);
    }
    let ball = Body::dynamic(Shape::ball(BALL_RADIUS)?).mass(2000.0).angular_damping(0.5);
    let ball = set.add("ball", MIST, ball.at(hook + BALL_RADIUS * down))?;
    chain.push(set.add_joint("ball", Joint::ball(above, ball, hook))?);

    let bricks = add_towers(&mut set)?;
    let crane = Crane { slew, trolley, chain, bricks, is_played: false, stretch: 0.0 };
    let controls = &[("A D", "turn the jib"), ("W S", "run the trolley"), ("R", "build it again")];
    let about = About::new("Two tonnes on links of 2 kg: swing it with W, A, S and D");
    let overlays = Overlays::PLAIN.with(Overlay::Joints, false);
    set.open(About { controls, overlays, poster: 165, ..about }, crane)
}

/// The four chords of a square girder, and the struts that zigzag between them.
fn lattice(from: Vec3, to: Vec3, half_width: f32) -> Result<impl Iterator<Item = Collider>> {
    let ((along, length), mut bars) = ((to - from).normalize_and_length(), Vec::new());
    let (bays, across) = ((length / (3.0 * half_width)).round(), along.cross(Vec3::Z));
    let corners = [across + Vec3::Z, across - Vec3::Z, -across - Vec3::Z, Vec3::Z - across];
    let point =
        |corner: usize, bay: f32| from.lerp(to, bay / bays) + half_width * corners[corner % 4];
    for corner in 0..4 {
        bars.push(Shape::capsule(point(corner, 0.0), point(corner, bays), 0.07)?);
        for bay in 0..bays as usize {
            let ends = [bay, bay + 1].map(|at| point(corner + at % 2, at as f32));
            bars.push(Shape::capsule(ends[0], ends[1], 0.04)?);
        }
    }
    Ok(bars.into_iter().map(Collider::new))
}

/// Round towers, each course of which is turned by half a brick.
fn add_towers(set: &mut Set) -> Result<Vec<(BodyId, Vec3)>> {
    let brick = Body::dynamic(Collider::new(Shape::cuboid([0.25, 0.25, 0.42])?).density(150.0));
    let mut bricks = Vec::new();
    for (bearing, courses) in TOWERS {
        let middle = Quat::from_rotation_y(-bearing) * (REACH * Vec3::X);
        for index in 0..courses * BRICKS_IN_A_COURSE {
            let course = (index / BRICKS_IN_A_COURSE) as f32;
            let turn = Quat::from_rotation_y(
                TAU * (index as f32 + 0.5 * course) / BRICKS_IN_A_COURSE as f32,
            );
            let place = middle + turn * Vec3::new(1.32, 0.25 + 0.5 * course, 0.0);
            let (name, color) = (format!("brick{}", bricks.len()), Color::sunset(course / 12.0));
            bricks.push((set.add(&name, color, brick.clone().at(place).rotation(turn))?, place));
        }
    }
    Ok(bricks)
}

impl Game for Crane {
    fn update(&mut self, set: &mut Set, input: &Input) -> Result {
        self.is_played |= input.keys != Vec2::ZERO;
        // By itself it waits for the first blow, and then sweeps from side to side.
        let time = set.world.time() as f32;
        let tour = if time < 4.0 { 0.0 } else { (0.38 * (time - 4.0)).cos() };
        let speeds = SPEEDS * if self.is_played { input.keys } else { tour * Vec2::X };
        set.world.joint_mut(self.slew)?.set_motor(Motor::speed(speeds.x, 6e5))?;
        set.world.joint_mut(self.trolley)?.set_motor(Motor::speed(speeds.y, 4e4))?;
        let gaps = self.chain.iter().filter_map(|&id| Some(set.world.joint(id)?.error()[0]));
        self.stretch = self.stretch.max(gaps.sum());
        Ok(())
    }

    fn figures(&self, set: &Set) -> Vec<Figure> {
        let tension = set.world.joint(self.chain[0]).map_or(0.0, |top| top.force().length());
        vec![
            ("standing", set.count_in_place(&self.bricks, 0.3)),
            ("tension", format!("{} kN", fixed(1e-3 * tension, 0))),
            ("most stretch", format!("{} mm", fixed(1e3 * self.stretch, 1))),
        ]
    }

    fn stage(&self, _: &Set) -> Aabb {
        Aabb::new([-5.0, 0.0, -13.0], [15.0, 13.0, 13.0])
    }
}

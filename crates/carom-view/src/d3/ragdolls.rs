//! `demo:ragdolls`: figures tumble down a flight of stairs, limp or driven toward a pose.

use std::collections::VecDeque;
use std::f32::consts::PI;

use carom::d3::{Aabb, Body, Collider, Ragdoll, Shape, World};
use carom::glam::{Quat, Vec3};
use fastrand::Rng;

use super::cannon::Cannon;
use super::canvas::Canvas;
use super::game::{Game, Input};
use super::rig::looking;
use super::set::Set;
use crate::caption::{Figure, fixed, grouped};
use crate::color::{Color, FLOOR, MIST, NIGHT, SLATE, WHITE};
use crate::error::Result;
use crate::overlay::{Overlay, Overlays};
use crate::show::{About, Show};

const STAIRS: u32 = 14;
/// How far each stair goes toward +x, how far down, and to either side.
const STAIR: Vec3 = Vec3::new(0.4, 0.3, 2.6);
const TOP: Vec3 = Vec3::new(-STAIR.x * STAIRS as f32, STAIR.y * STAIRS as f32, 0.0);
const STEPS_BETWEEN_FIGURES: u32 = 24;
/// Older ones are taken away.
const MOST_FIGURES: usize = 16;
/// After as many, it waits for this many turns, in which they come to rest.
const REST: u32 = 14;
const SKIN: Color = Color::hex(0xffd2a8);

#[derive(Clone)]
struct Stairs {
    figures: VecDeque<Ragdoll>,
    cannon: Cannon,
    is_driven: bool,
    steps: u32,
    /// The most that any joint has come apart.
    widest_gap: f32,
    rng: Rng,
}

pub(crate) fn open() -> Result<Box<dyn Show>> {
    let world = World::builder().gravity([0.0, -10.0, 0.0]).build()?;
    let mut set = Set::new(world).seen_by(looking([7.0, 4.6, 8.5], [-1.4, 2.0, 0.0])?);
    set.add("ground", SLATE, Body::fixed(Shape::half_space(Vec3::Y)?))?;
    for stair in 0..STAIRS {
        let [from, to] = [TOP.x - 2.0, -STAIR.x * stair as f32];
        let slab = Collider::new(Shape::cuboid([0.5 * (to - from), 0.5 * STAIR.y, STAIR.z])?);
        let place = [0.5 * (from + to), STAIR.y * (stair as f32 + 0.5), 0.0];
        let color = SLATE.mix(if stair % 2 == 0 { FLOOR } else { MIST }, 0.15);
        set.add(&format!("stair{stair}"), color, Body::fixed(slab.friction(0.15)).at(place))?;
    }
    let rail = Shape::capsule(TOP + 0.8 * Vec3::Y, 0.8 * Vec3::Y, 0.04)?;
    let mut banister = Body::fixed(Collider::new(rail).friction(0.1));
    for post in 0..=4 {
        let foot = TOP * post as f32 / 4.0;
        banister = banister.with(Shape::capsule(foot - 0.3 * Vec3::Y, foot + 0.8 * Vec3::Y, 0.03)?);
    }
    set.add("banister", WHITE, banister)?;
    let cannon = Cannon::new(Collider::new(Shape::ball(0.16)?).density(1500.0), 35.0);
    let (figures, rng) = (VecDeque::new(), Rng::with_seed(3));
    let mut stairs = Stairs { figures, cannon, is_driven: false, steps: 0, widest_gap: 0.0, rng };
    stairs.throw_one(&mut set)?;
    let controls = &[("Drag", "pull by a limb"), ("Space, right click", "shoot at the cursor")];
    let about = About::new("Drag them by a limb, or shoot with Space; X tenses their muscles");
    let (switch, overlays) =
        (Some(["limp", "driven"]), Overlays::PLAIN.with(Overlay::Joints, false));
    set.open(About { controls, switch, overlays, poster: 305, ..about }, stairs)
}

impl Stairs {
    fn throw_one(&mut self, set: &mut Set) -> Result {
        let number = self.steps / STEPS_BETWEEN_FIGURES;
        let mut between = |low: f32, high: f32| low + (high - low) * self.rng.f32();
        let feet = TOP + Vec3::new(-0.9, 0.15, [-1.7, 0.6, -0.6, 1.7][number as usize % 4]);
        let rotation =
            Quat::from_rotation_z(-between(0.2, 0.7)) * Quat::from_rotation_y(between(-PI, PI));
        let figure = Ragdoll::humanoid(between(1.55, 1.95)).mass(70.0).at(feet).rotation(rotation);
        let velocity = [between(2.5, 4.5), between(0.0, 2.0), between(-0.5, 0.5)];
        let figure = figure.velocity(velocity).add(&mut set.world)?;
        let shirt = Color::bright(number as usize);
        for (bone, body) in figure.names().zip(figure.bodies()) {
            let color = match bone {
                _ if bone == "head" || bone.ends_with("lower_arm") => SKIN,
                _ if bone == "hips" || bone.ends_with("leg") => shirt.mix(NIGHT, 0.45),
                _ => shirt,
            };
            set.set_name(body, &format!("figure{number} {bone}"));
            set.paint(body, color);
        }
        self.figures.push_front(figure);
        let old = self.figures.split_off(MOST_FIGURES.min(self.figures.len()));
        old.into_iter().for_each(|figure| figure.remove(&mut set.world));
        Ok(())
    }
}

/// The rotation of a bone in a run, at a `phase` of its stride.
fn running(bone: &str, phase: f32) -> Quat {
    let swing = if bone.starts_with("left") { phase.sin() } else { -phase.sin() };
    Quat::from_rotation_z(match bone.split_once('_').map_or("", |(_, limb)| limb) {
        "upper_arm" => 0.4 - 1.0 * swing,
        "lower_arm" => 1.4,
        "upper_leg" => 0.5 + 0.8 * swing,
        "lower_leg" => -1.1 - 0.6 * swing,
        _ => 0.0,
    })
}

impl Game for Stairs {
    fn update(&mut self, set: &mut Set, input: &Input) -> Result {
        self.cannon.obey(set, input)?;
        self.steps += 1;
        let turn = self.steps / STEPS_BETWEEN_FIGURES % (MOST_FIGURES as u32 + REST);
        if self.steps.is_multiple_of(STEPS_BETWEEN_FIGURES) && turn < MOST_FIGURES as u32 {
            self.throw_one(set)?;
        }
        let was_driven = std::mem::replace(&mut self.is_driven, input.switched);
        for figure in self.figures.iter().filter(|_| was_driven || input.switched) {
            let phase = 7.0 * set.world.time() as f32;
            let pose: Vec<_> = figure.names().map(|bone| running(bone, phase)).collect();
            figure.drive(&mut set.world, &pose, 0.6 * f32::from(input.switched))?;
        }
        let gaps = set.world.joints().map(|joint| joint.error()[0]);
        self.widest_gap = gaps.fold(self.widest_gap, f32::max);
        Ok(())
    }

    fn figures(&self, set: &Set) -> Vec<Figure> {
        vec![
            ("joints", grouped(set.world.joint_count())),
            ("widest gap", format!("{} mm", fixed(1e3 * self.widest_gap, 1))),
            ("muscles (X)", if self.is_driven { "driven" } else { "limp" }.to_owned()),
        ]
    }

    fn stage(&self, _: &Set) -> Aabb {
        Aabb::new([TOP.x - 2.5, 0.0, -4.5], [5.0, TOP.y + 2.5, 4.5])
    }

    fn draw(&self, canvas: &mut Canvas<'_>, _: &Input) -> Result {
        self.cannon.draw(canvas);
        Ok(())
    }
}

//! `demo:tabletop`: a block tower, dice, chips and billiards, at their real sizes and densities.

use std::f32::consts::FRAC_PI_2;

use carom::BodyId;
use carom::d3::{Aabb, Body, BodyKind, Collider, Combine, Material, Shape, World};
use carom::glam::{Quat, Vec3};

use super::cannon::Cannon;
use super::canvas::Canvas;
use super::game::{Game, Input};
use super::rig::looking;
use super::set::Set;
use crate::caption::{Figure, grouped};
use crate::color::{AMBER, CORAL, Color, ROSE, SKY, SLATE, VIOLET, WHITE};
use crate::error::Result;
use crate::show::{About, Show};

const CLOTH: Color = Color::hex(0x1f7a5c);
const WOOD: Color = Color::hex(0x8a5a3c);

/// Half extents, in metres. The cloth is at height 0.
const TABLE: Vec3 = Vec3::new(0.7, 0.02, 0.4);
const BLOCK: Vec3 = Vec3::new(0.0375, 0.0075, 0.0125);
const CUSHION: f32 = 0.02;
const DIE: f32 = 0.008;
const DIE_ROUNDING: f32 = 0.001;
const CHIP_RADIUS: f32 = 0.0195;
const CHIP_THICKNESS: f32 = 0.0033;
const BALL_RADIUS: f32 = 0.028_575;

const TOWER: Vec3 = Vec3::new(-0.4, 0.0, -0.1);
const LAYERS: usize = 18;
const APEX: Vec3 = Vec3::new(0.33, BALL_RADIUS, -0.08);

/// Until the user takes a hand, it plays these by itself, before these steps.
const BREAK: usize = 90;
const ROLL: usize = 150;
const SHOOT: usize = 210;

#[derive(Clone)]
struct Tabletop {
    /// Each with its place in the tower.
    blocks: Vec<(BodyId, Vec3)>,
    dice: Vec<BodyId>,
    cue_ball: BodyId,
    cannon: Cannon,
    /// None once the user has taken a hand.
    idle_steps: Option<usize>,
}

pub(crate) fn open() -> Result<Box<dyn Show>> {
    let world = World::builder().gravity([0.0, -9.81, 0.0]).build()?;
    let mut set = Set::new(world).seen_by(looking([-0.12, 0.72, 1.12], [0.0, 0.0, 0.0])?);
    add_table(&mut set)?;
    let (blocks, dice) = (add_tower(&mut set)?, add_dice(&mut set)?);
    add_chips(&mut set)?;
    let cue_ball = add_billiards(&mut set)?;
    let steel = Collider::new(Shape::ball(0.01)?).density(7800.0).restitution(0.3);
    let cannon = Cannon::new(steel, 10.0);
    let controls = &[("Space, right click", "shoot at the cursor"), ("R", "set it up again")];
    let about = About::new("All at real size: drag and throw anything, or shoot with Space");
    let tabletop = Tabletop { blocks, dice, cue_ball, cannon, idle_steps: Some(0) };
    set.open(About { controls, poster: SHOOT as u64 + 22, ..about }, tabletop)
}

fn add_table(set: &mut Set) -> Result {
    let carpet = Collider::new(Shape::half_space(Vec3::Y)?).rolling_resistance(0.1);
    set.add("floor", SLATE, Body::fixed(carpet).at(-2.0 * TABLE.y * Vec3::Y))?;
    // Cloth deadens a ball, however lively that is against another.
    let cloth = Material::default().restitution(0.3).restitution_rule(Combine::Multiply);
    let top = Collider::new(Shape::cuboid(TABLE)?).material(cloth).rolling_resistance(0.015);
    set.add("cloth", CLOTH, Body::fixed(top).at(-TABLE.y * Vec3::Y))?;
    let rubber = cloth.restitution(0.8).friction(0.3);
    for (index, outward) in [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z].into_iter().enumerate() {
        let along = Vec3::new(outward.z, 0.0, outward.x).abs();
        let half = along * (TABLE + CUSHION) + CUSHION + TABLE.y * Vec3::Y;
        let cushion = Body::fixed(Collider::new(Shape::cuboid(half)?).material(rubber));
        set.add(&format!("cushion{index}"), WOOD, cushion.at(outward * (TABLE + CUSHION)))?;
    }
    Ok(())
}

fn add_tower(set: &mut Set) -> Result<Vec<(BodyId, Vec3)>> {
    let wood = Collider::new(Shape::cuboid(BLOCK)?).density(650.0).friction(0.4);
    let block = |index: usize| {
        let (layer, side) = (index / 3, (index % 3) as f32 - 1.0);
        let turn = Quat::from_rotation_y(FRAC_PI_2 * (layer % 2) as f32);
        let offset = Vec3::new(0.0, (2 * layer + 1) as f32 * BLOCK.y, 2.04 * side * BLOCK.z);
        let (place, color) = (TOWER + turn * offset, AMBER.mix(WOOD, 0.15 * (index % 4) as f32));
        let body = Body::dynamic(wood.clone()).at(place).rotation(turn);
        Ok((set.add(&format!("block{index}"), color, body)?, place))
    };
    (0..3 * LAYERS).map(block).collect()
}

fn add_dice(set: &mut Set) -> Result<Vec<BodyId>> {
    let cube = Shape::cuboid([DIE - DIE_ROUNDING; 3])?.rounded(DIE_ROUNDING)?;
    let acrylic = Collider::new(cube).density(1200.0).restitution(0.7);
    let die = |index: usize| {
        let place = Vec3::new(0.045 * index as f32 - 0.06, DIE, 0.2 + 0.03 * (index % 2) as f32);
        let body = Body::dynamic(acrylic.clone()).rotation(Quat::from_rotation_y(index as f32));
        set.add(&format!("die{index}"), WHITE, body.at(place))
    };
    (0..5).map(die).collect()
}

fn add_chips(set: &mut Set) -> Result {
    let clay = Collider::new(Shape::cylinder(CHIP_THICKNESS / 2.0, CHIP_RADIUS)?).density(2500.0);
    for (stack, (color, count)) in [(CORAL, 10), (SKY, 15), (VIOLET, 5)].into_iter().enumerate() {
        for level in 0..count {
            let astray = Quat::from_rotation_y(2.4 * level as f32) * (0.001 * Vec3::X);
            let height = (level as f32 + 0.5) * CHIP_THICKNESS;
            let place = Vec3::new(0.06 * stack as f32 - 0.33, height, 0.2) + astray;
            let color = color.mix(WHITE, 0.35 * (level % 2) as f32);
            set.add(&format!("chip{stack}.{level}"), color, Body::dynamic(clay.clone()).at(place))?;
        }
    }
    Ok(())
}

/// Returns the cue ball.
fn add_billiards(set: &mut Set) -> Result<BodyId> {
    let resin = Collider::new(Shape::ball(BALL_RADIUS)?).density(1740.0);
    let ball = Body::dynamic(resin.friction(0.06).restitution(0.95));
    let rack = (0..5).flat_map(|row| (0..=row).map(move |seat| (row as f32, seat as f32)));
    for (index, (row, seat)) in rack.enumerate() {
        let offset = Vec3::new(3_f32.sqrt() * row, 0.0, 2.0 * seat - row) * 1.002 * BALL_RADIUS;
        let color = [AMBER, SKY, CORAL, VIOLET, ROSE][index % 5];
        set.add(&format!("ball{}", index + 1), color, ball.clone().at(APEX + offset))?;
    }
    set.add("cue ball", WHITE, ball.at(APEX - 0.4 * Vec3::X))
}

impl Tabletop {
    fn play(&mut self, set: &mut Set, step: usize) -> Result {
        match step {
            BREAK => set.world.body_mut(self.cue_ball)?.set_velocity([5.0, 0.0, 0.02])?,
            ROLL => {
                for (index, &die) in self.dice.iter().enumerate() {
                    let (mut die, spread) = (set.world.body_mut(die)?, index as f32 - 2.0);
                    die.set_velocity([0.15 * spread, 1.5, -0.3])?;
                    die.set_angular_velocity([-25.0, 7.0 * spread, 11.0])?;
                }
            }
            SHOOT => {
                let foot = TOWER + Vec3::new(0.02, 5.0 * BLOCK.y, 0.0);
                self.cannon.fire(set, foot + Vec3::new(0.5, 0.2, 0.6), foot)?;
            }
            _ => {}
        }
        Ok(())
    }
}

impl Game for Tabletop {
    fn update(&mut self, set: &mut Set, input: &Input) -> Result {
        let is_played = self.cannon.obey(set, input)? || input.pull.is_some();
        self.idle_steps = self.idle_steps.filter(|_| !is_played).map(|steps| steps + 1);
        self.idle_steps.map_or(Ok(()), |step| self.play(set, step))
    }

    fn figures(&self, set: &Set) -> Vec<Figure> {
        let loose = set.world.bodies().filter(|body| body.kind() == BodyKind::Dynamic);
        let awake = loose.filter(|body| !body.is_asleep());
        vec![
            ("blocks standing", set.count_in_place(&self.blocks, BLOCK.y)),
            ("awake", grouped(awake.count())),
            ("shots", grouped(self.cannon.fired)),
        ]
    }

    fn draw(&self, canvas: &mut Canvas<'_>, _: &Input) -> Result {
        self.cannon.draw(canvas);
        Ok(())
    }

    fn stage(&self, _: &Set) -> Aabb {
        let rim = TABLE + 2.0 * CUSHION;
        Aabb::new(-rim, rim.with_y(2.0 * LAYERS as f32 * BLOCK.y))
    }
}

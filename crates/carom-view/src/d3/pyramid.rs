//! `demo:pyramid`: a stack of boxes, and a cannon that fires from the camera.

use carom::BodyId;
use carom::d3::{Body, Collider, Shape, World};
use carom::glam::Vec3;

use super::cannon::Cannon;
use super::canvas::Canvas;
use super::game::{Game, Input};
use super::rig::looking;
use super::set::Set;
use crate::caption::{Figure, grouped};
use crate::color::{Color, SLATE};
use crate::error::Result;
use crate::show::{About, Show};

/// Boxes along each side of the lowest layer.
const BASE: usize = 8;
/// From the middle of one box to the next in its layer. A box is a metre wide.
const PITCH: f32 = 1.12;
const SHOT_SPEED: f32 = 70.0;
/// Until the user fires, it aims at these by itself, with this many steps between.
const TARGETS: [[f32; 3]; 4] =
    [[0.0, 5.6, 0.0], [0.8, 3.4, 0.0], [-1.0, 2.4, 1.0], [0.0, 1.4, -1.0]];
const RELOAD_STEPS: usize = 80;
const MUZZLE: Vec3 = Vec3::new(-15.0, 2.0, 9.0);

#[derive(Clone)]
struct Pyramid {
    /// Each with its place in the stack.
    boxes: Vec<(BodyId, Vec3)>,
    cannon: Cannon,
    /// None once the user has fired.
    idle_steps: Option<usize>,
}

pub(crate) fn open() -> Result<Box<dyn Show>> {
    let world = World::builder().gravity([0.0, -10.0, 0.0]).build()?;
    let mut set = Set::new(world).seen_by(looking([8.0, 8.0, 19.0], [0.0, 3.6, 0.0])?);
    set.add("ground", SLATE, Body::fixed(Shape::half_space(Vec3::Y)?))?;
    let (cube, mut boxes) = (Shape::cuboid([0.5; 3])?, Vec::new());
    for layer in 0..BASE {
        let (side, color) = (BASE - layer, Color::sunset(layer as f32 / (BASE - 1) as f32));
        for index in 0..side * side {
            let [x, z] = [index % side, index / side].map(|at| at as f32 - (side - 1) as f32 / 2.0);
            let place = Vec3::new(PITCH * x, layer as f32 + 0.5, PITCH * z);
            let name = format!("box{}", boxes.len());
            boxes.push((set.add(&name, color, Body::dynamic(&cube).at(place))?, place));
        }
    }
    let shot = Collider::new(Shape::ball(0.4)?).density(12.0);
    let pyramid = Pyramid { boxes, cannon: Cannon::new(shot, SHOT_SPEED), idle_steps: Some(0) };
    let controls = &[("Space, right click", "shoot at the cursor"), ("R", "stack it again")];
    let about = About::new("Shoot it down: Space or a right click fires at the cursor");
    set.open(About { controls, poster: 2 * RELOAD_STEPS as u64 + 32, ..about }, pyramid)
}

impl Game for Pyramid {
    fn update(&mut self, set: &mut Set, input: &Input) -> Result {
        let is_played = self.cannon.obey(set, input)?;
        self.idle_steps = self.idle_steps.filter(|_| !is_played).map(|steps| steps + 1);
        let is_due = self.idle_steps.is_some_and(|steps| steps.is_multiple_of(RELOAD_STEPS));
        match TARGETS.get(self.cannon.fired).filter(|_| is_due) {
            Some(&target) => self.cannon.fire(set, MUZZLE, target.into()),
            None => Ok(()),
        }
    }

    fn figures(&self, set: &Set) -> Vec<Figure> {
        let standing = set.count_in_place(&self.boxes, 0.5);
        vec![("standing", standing), ("shots", grouped(self.cannon.fired))]
    }

    fn draw(&self, canvas: &mut Canvas<'_>, _: &Input) -> Result {
        self.cannon.draw(canvas);
        Ok(())
    }
}

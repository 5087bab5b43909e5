//! `demo:pyramid`: a stack of boxes, and a cannon that fires from the camera.

use std::collections::VecDeque;

use carom::BodyId;
use carom::d3::{Body, Collider, Ray, Shape, World};
use carom::glam::Vec3;

use super::canvas::Canvas;
use super::rig::looking;
use super::set::{Game, Input, Set};
use crate::caption::{Figure, grouped};
use crate::color::{AMBER, CORAL, SLATE, VIOLET, WHITE};
use crate::error::Result;
use crate::show::{About, Show};

/// Boxes along each side of the lowest layer.
const BASE: usize = 8;
/// From the middle of one box to the next in its layer. A box is a metre wide.
const PITCH: f32 = 1.12;
const SHOT_SPEED: f32 = 70.0;
/// Older shots are taken away.
const MOST_SHOTS: usize = 20;
/// Until the user fires, it aims at these by itself, with this many steps between.
const TARGETS: [[f32; 3]; 4] =
    [[0.0, 5.6, 0.0], [0.8, 3.4, 0.0], [-1.0, 2.4, 1.0], [0.0, 1.4, -1.0]];
const RELOAD_STEPS: usize = 80;

#[derive(Clone)]
struct Pyramid {
    /// Each with its place in the stack.
    boxes: Vec<(BodyId, Vec3)>,
    shot: Collider,
    shots: VecDeque<BodyId>,
    fired: usize,
    /// None once the user has fired.
    idle_steps: Option<usize>,
}

pub(crate) fn open() -> Result<Box<dyn Show>> {
    let world = World::builder().gravity([0.0, -10.0, 0.0]).build()?;
    let mut set = Set::new(world).seen_by(looking([8.0, 8.0, 19.0], [0.0, 3.6, 0.0])?);
    set.add("ground", SLATE, Body::fixed(Shape::half_space(Vec3::Y)?))?;
    let (cube, mut boxes) = (Shape::cuboid([0.5; 3])?, Vec::new());
    for layer in 0..BASE {
        let (side, height) = (BASE - layer, 2.0 * layer as f32 / (BASE - 1) as f32);
        let color = VIOLET.mix(CORAL, height.min(1.0)).mix(AMBER, (height - 1.0).max(0.0));
        for index in 0..side * side {
            let [x, z] = [index % side, index / side].map(|at| at as f32 - (side - 1) as f32 / 2.0);
            let place = Vec3::new(PITCH * x, layer as f32 + 0.5, PITCH * z);
            let name = format!("box{}", boxes.len());
            boxes.push((set.add(&name, color, Body::dynamic(&cube).at(place))?, place));
        }
    }
    let shot = Collider::new(Shape::ball(0.4)?).density(12.0);
    let pyramid = Pyramid { boxes, shot, shots: VecDeque::new(), fired: 0, idle_steps: Some(0) };
    let controls = &[("Space, right click", "shoot at the cursor"), ("R", "stack it again")];
    let about = About::new("Shoot it down: Space or a right click fires at the cursor");
    set.open(About { controls, poster: 2 * RELOAD_STEPS as u64 + 32, ..about }, pyramid)
}

impl Pyramid {
    fn aim(&mut self, input: &Input) -> Option<Ray> {
        if let Some((camera, cursor)) = input.cursor.filter(|_| input.action) {
            self.idle_steps = None;
            return Some(camera.ray(cursor));
        }
        let steps = self.idle_steps.as_mut()?;
        *steps += 1;
        let target = TARGETS.get(self.fired).filter(|_| steps.is_multiple_of(RELOAD_STEPS))?;
        let muzzle = Vec3::new(-15.0, 2.0, 9.0);
        Some(Ray::new(muzzle, (Vec3::from(*target) - muzzle).normalize()))
    }
}

impl Game for Pyramid {
    fn update(&mut self, set: &mut Set, input: &Input) -> Result {
        let Some(ray) = self.aim(input) else { return Ok(()) };
        let shot = Body::dynamic(self.shot.clone()).at(ray.point_at(1.0));
        let shot = shot.velocity(SHOT_SPEED * ray.direction).angular_damping(1.0);
        self.shots.push_front(set.add(&format!("shot{}", self.fired), WHITE, shot)?);
        self.fired += 1;
        for old in self.shots.split_off(MOST_SHOTS.min(self.shots.len())) {
            set.world.remove(old)?;
        }
        Ok(())
    }

    fn figures(&self, set: &Set) -> Vec<Figure> {
        let stands = |&&(id, place): &&(BodyId, Vec3)| {
            set.world.body(id).is_some_and(|body| body.position().distance(place) < 0.5)
        };
        let standing =
            format!("{} of {}", self.boxes.iter().filter(stands).count(), self.boxes.len());
        vec![("standing", standing), ("shots", grouped(self.fired))]
    }

    fn draw(&self, canvas: &mut Canvas<'_>, _: &Input) -> Result {
        self.shots.iter().for_each(|&shot| canvas.trail(shot, 1.0, 2.0, WHITE));
        Ok(())
    }
}

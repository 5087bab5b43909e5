//! `demo:pong`: a ball that gains speed with every return, between two thin paddles.

use carom::BodyId;
use carom::d3::{Body, BodyRef, Event, Shape, World};
use carom::glam::{Vec2, Vec3};
use fastrand::Rng;

use super::canvas::Canvas;
use super::game::{Game, Input};
use super::props::{add_walls, elastic};
use super::rig::looking;
use super::set::Set;
use crate::caption::Figure;
use crate::color::{AMBER, CORAL, SKY, WHITE};
use crate::error::Result;
use crate::show::{About, Show};
use crate::sketch::rectangle;

/// Half the size of the tunnel. The near paddle closes its end at +z.
const COURT: Vec3 = Vec3::new(4.0, 2.5, 8.0);
const PADDLE: Vec3 = Vec3::new(0.95, 0.7, 0.02);
const BALL: f32 = 0.24;
/// Speeds, in metres a second.
const SERVE: f32 = 11.0;
const KEY_SPEED: f32 = 9.0;
const OPPONENT_SPEED: f32 = 3.5;
/// The speed after a return, over that before it.
const GAIN: f32 = 1.1;

#[derive(Clone)]
struct Pong {
    ball: BodyId,
    /// The near one first, as in `score`.
    paddles: [BodyId; 2],
    score: [u32; 2],
    returns: u32,
    /// Where the user wants the near paddle. Until then both sides play by themselves, flawlessly.
    wanted: Option<Vec2>,
    rng: Rng,
}

pub(crate) fn open() -> Result<Box<dyn Show>> {
    let mut set = Set::new(World::new()).seen_by(looking([0.0, 0.3, 16.2], [0.0; 3])?);
    add_walls(&mut set, COURT, &[Vec3::X, Vec3::Y])?;
    let paddle = Body::kinematic(elastic(Shape::cuboid(PADDLE)?));
    let near = set.scene.add("near paddle", paddle.clone().at(COURT * Vec3::Z))?;
    let far = set.add("far paddle", CORAL, paddle.at(COURT * Vec3::NEG_Z))?;
    let ball = set.add("ball", AMBER, Body::dynamic(elastic(Shape::ball(BALL)?)))?;
    let (paddles, rng) = ([near, far], Rng::with_seed(3));
    let mut pong = Pong { ball, paddles, score: [0; 2], returns: 0, wanted: None, rng };
    pong.serve(&mut set)?;
    let controls = &[("mouse, W A S D", "move the paddle")];
    let about = About::new("Pong: 10% faster with every return, and never through a paddle");
    set.open(About { controls, poster: 700, ..about }, pong)
}

impl Pong {
    fn serve(&mut self, set: &mut Set) -> Result {
        let mut slant = || (0.1 + 0.25 * self.rng.f32()) * if self.rng.bool() { 1.0 } else { -1.0 };
        let heading = Vec3::new(slant(), slant(), -1.0).normalize();
        self.returns = 0;
        let mut ball = set.world.body_mut(self.ball)?;
        ball.set_position(Vec3::ZERO)?;
        Ok(ball.set_velocity(SERVE * heading)?)
    }

    /// Speeds the ball up for each return. The user's paddle sends it away from its own middle.
    fn reward_returns(&mut self, set: &mut Set) -> Result {
        let mut heading = set.body(self.ball)?.velocity().normalize_or(Vec3::Z);
        for event in set.world.report().events() {
            let Event::Begin(hit) = event else { continue };
            let took_part = |body: &BodyId| [hit.a.body, hit.b.body].contains(body);
            self.returns += u32::from(self.paddles.iter().any(took_part) && took_part(&self.ball));
            if self.wanted.is_some() && took_part(&self.paddles[0]) {
                heading += 0.3 * (hit.point - set.body(self.paddles[0])?.position()).with_z(0.0);
            }
        }
        // A ball that flew mostly sideways would take long to come back.
        heading.z = heading.z.signum() * heading.z.abs().max(1.3 * heading.truncate().length());
        let speed = SERVE * GAIN.powi(self.returns.min(100) as i32);
        Ok(set.world.body_mut(self.ball)?.set_velocity(speed * heading.normalize())?)
    }

    fn take_orders(&mut self, near_paddle: Vec3, input: &Input, timestep: f32) {
        if input.keys != Vec2::ZERO {
            self.wanted = Some(near_paddle.truncate() + input.keys * KEY_SPEED * timestep);
        } else if let Some((camera, cursor)) = input.cursor.filter(|_| input.motion != Vec2::ZERO) {
            let ray = camera.ray(cursor);
            let point = ray.point_at((COURT.z - ray.origin.z) / ray.direction.z);
            self.wanted = point.is_finite().then_some(point.truncate()).or(self.wanted);
        }
    }
}

/// Where the ball will next come to the end at `side`, which is 1 or -1, after every bounce.
fn landing(ball: BodyRef<'_>, side: f32) -> Vec2 {
    let room = COURT - BALL - PADDLE * Vec3::Z;
    let (position, velocity) = (ball.position(), ball.velocity());
    let ahead = room.z - position.z * velocity.z.signum();
    let way = if velocity.z * side > 0.0 { ahead } else { ahead + 2.0 * room.z };
    let unfolded = position + velocity * (way / velocity.z.abs());
    (((unfolded - room).rem_euclid(4.0 * room) - 2.0 * room).abs() - room).truncate()
}

impl Game for Pong {
    fn update(&mut self, set: &mut Set, input: &Input) -> Result {
        let depth = set.body(self.ball)?.position().z;
        if depth.abs() > COURT.z + 2.0 {
            self.score[usize::from(depth > 0.0)] += 1;
            self.serve(set)?;
        } else {
            self.reward_returns(set)?;
        }
        let timestep = set.world.timestep();
        self.take_orders(set.body(self.paddles[0])?.position(), input, timestep);
        for (paddle, side) in self.paddles.into_iter().zip([1.0, -1.0]) {
            let (here, landing) =
                (set.body(paddle)?.position(), landing(set.body(self.ball)?, side));
            let goal = match self.wanted {
                Some(wanted) if side > 0.0 => wanted,
                Some(_) => here.truncate().move_towards(landing, OPPONENT_SPEED * timestep),
                None => {
                    here.truncate().lerp(landing, (0.06 * GAIN.powi(self.returns as i32)).min(1.0))
                }
            };
            let room = (COURT - PADDLE).truncate() - 0.02;
            set.world.body_mut(paddle)?.steer_to(goal.clamp(-room, room).extend(here.z))?;
        }
        Ok(())
    }

    fn figures(&self, set: &Set) -> Vec<Figure> {
        let speed = set.world.body(self.ball).map_or(0.0, |ball| ball.velocity().length());
        let players = if self.wanted.is_some() { "you : carom" } else { "move the mouse to play" };
        vec![
            ("ball", format!("{speed:.0} m/s")),
            ("returns", self.returns.to_string()),
            (players, format!("{} : {}", self.score[0], self.score[1])),
        ]
    }

    fn draw(&self, canvas: &mut Canvas<'_>, _: &Input) -> Result {
        let across = |middle: Vec3, half: Vec3| {
            rectangle(-half.truncate(), half.truncate()).map(|corner| middle + corner.extend(0.0))
        };
        if let Some(ball) = canvas.moment.position(self.ball).filter(|ball| ball.z.abs() < COURT.z)
        {
            canvas.polygon(across(ball * Vec3::Z, COURT), WHITE.faded(0.0), AMBER.faded(0.6));
        }
        canvas.trail(self.ball, 1.0, 3.0, AMBER);
        canvas.sparks(1.0, 1.5 * canvas.sketch.em());
        if let Some(paddle) = canvas.moment.position(self.paddles[0]) {
            canvas.polygon(across(paddle, PADDLE), SKY.faded(0.3), SKY);
        }
        Ok(())
    }
}

//! `demo:scooter`: a stunt scooter on hills, a loop and a jump, with a rider who can come off.

mod art;
mod course;
mod machine;

use std::f32::consts::{PI, TAU};

use carom::d2::{Aabb, Camera, Follow, World};
use carom::glam::Vec2;

use super::canvas::Canvas;
use super::game::{Game, Input};
use super::moment::Moment;
use super::set::{Set, screen};
use crate::caption::Figure;
use crate::error::Result;
use crate::overlay::{Overlay, Overlays};
use crate::show::{About, Show};
use course::{Course, LIP};
use machine::Machine;

const TOP_SPEED: f32 = 16.0;
const REVERSE_SPEED: f32 = 4.0;
const HOP_SPEED: f32 = 4.0;
/// In newton metres: on each wheel to drive and to brake, and on the scooter to lean.
const DRIVE: f32 = 30.0;
const BRAKE: f32 = 40.0;
const LEAN: f32 = 420.0;
/// The rider's own balance: a torque for each radian off the track, and for each radian a second.
const BALANCE: [f32; 2] = [1200.0, 300.0];
/// In the air it only acts this near to level, so that a flip is the player's to finish.
const WIDEST_CATCH: f32 = 1.2;
const FASTEST_FLIP: f32 = 6.5;
/// A hop still counts this long after a bump has lifted the wheels.
const GRACE_STEPS: u32 = 8;
/// From a crash to the next start.
const PAUSE_STEPS: u32 = 240;

#[derive(Clone)]
struct Scooter {
    course: Course,
    machine: Machine,
    is_played: bool,
    /// Radians turned since it left the ground.
    turned: f32,
    flips: u32,
    steps_in_air: u32,
    crashes: u32,
    steps_since_crash: u32,
    follow: Follow,
    /// Before the latest step, and after it.
    cameras: [Camera; 2],
}

fn start() -> Vec2 {
    Vec2::new(0.0, course::height(0.0))
}

pub(crate) fn open() -> Result<Box<dyn Show>> {
    let mut set = Set::new(World::builder().gravity([0.0, -10.0]).build()?);
    let mut course = Course::new(&mut set)?;
    course.stack_crates(&mut set)?;
    let machine = Machine::new(&mut set, art::parts()?.into(), start())?;
    let camera = Camera::new(screen()).with_zoom(66.0)?.at(start() + Vec2::Y)?;
    let game = Scooter {
        course,
        machine,
        is_played: false,
        turned: 0.0,
        flips: 0,
        steps_in_air: 0,
        crashes: 0,
        steps_since_crash: 0,
        follow: Follow::default().half_life(0.18).dead_zone([0.0, 0.6]).look_ahead(0.4),
        cameras: [camera; 2],
    };
    let controls =
        &[("W S", "drive, brake"), ("A D", "lean"), ("Space", "hop; after a crash, start again")];
    let about = About::new("Drive with W and S, lean with A and D, and hop with Space");
    let overlays = Overlays::PLAIN.with(Overlay::Joints, false);
    set.seen_by(camera).open(About { controls, overlays, poster: 378, ..about }, game)
}

impl Scooter {
    /// The keys of a player who never brakes, and turns a back flip off the jump.
    fn tour(&self, place: Vec2, is_on_ground: bool) -> Vec2 {
        let flips =
            !is_on_ground && place.x > LIP && self.turned < TAU - 1.6 && place.x < LIP + 20.0;
        Vec2::new(-f32::from(flips), 1.0)
    }

    fn ride(&mut self, set: &mut Set, input: &Input) -> Result {
        let (deck, is_on_ground) = (set.body(self.machine.deck)?, self.machine.is_on_ground(set));
        let (pose, spin) = (deck.pose(), deck.angular_velocity());
        let speed = deck.velocity().dot(pose.rotation * Vec2::X);
        self.turned += spin * set.world.timestep();
        if is_on_ground {
            self.flips += (std::mem::take(&mut self.turned).abs() / TAU + 0.3) as u32;
        }
        let keys = if self.is_played { input.keys } else { self.tour(pose.position, is_on_ground) };
        let (wanted, torque) = match keys.y {
            0.0 => (0.0, 0.5),
            0.0.. => (TOP_SPEED, DRIVE),
            _ if speed > 0.5 => (0.0, BRAKE),
            _ => (-REVERSE_SPEED, DRIVE),
        };
        // Over the gap, the rider looks to the slope that follows it.
        let under = pose.position.with_x(match pose.position.x - LIP {
            -0.6..20.0 if !is_on_ground => pose.position.x.max(LIP + 21.0),
            -0.6..0.5 => LIP - 0.6,
            _ => pose.position.x,
        });
        let heading = course::heading(under, self.course.is_past_loop());
        let off = (heading - pose.rotation.angle() + PI).rem_euclid(TAU) - PI;
        let lean = match keys.x {
            0.0 if off.abs() > WIDEST_CATCH => 0.0,
            0.0 => BALANCE[0] * off - BALANCE[1] * spin * f32::from(!is_on_ground),
            way => BALANCE[1] * (-way * FASTEST_FLIP - spin),
        };
        self.machine.drive(set, wanted, torque)?;
        set.world.body_mut(self.machine.deck)?.add_torque(lean.clamp(-LEAN, LEAN))?;
        self.steps_in_air = if is_on_ground { 0 } else { self.steps_in_air + 1 };
        if input.action && self.steps_in_air < GRACE_STEPS {
            self.steps_in_air = GRACE_STEPS;
            self.machine.hop(set, HOP_SPEED)?;
        }
        Ok(())
    }
}

impl Game for Scooter {
    fn update(&mut self, set: &mut Set, input: &Input) -> Result {
        self.is_played |= input.keys != Vec2::ZERO || input.action;
        self.machine.check_rider(set)?;
        if self.machine.is_ridden() {
            self.ride(set, input)?;
        } else if self.steps_since_crash < PAUSE_STEPS && !input.action {
            self.crashes += u32::from(self.steps_since_crash == 0);
            self.steps_since_crash += 1;
        } else {
            self.machine.renew(set, start())?;
            self.course.stack_crates(set)?;
            (self.steps_since_crash, self.turned) = (0, 0.0);
            self.cameras[1] = self.cameras[1].at(start() + Vec2::Y)?;
            self.follow.reset();
        }
        let (rider, before) = (set.body(self.machine.limbs[0])?.center_of_mass(), self.cameras[1]);
        self.course.admit(set, rider)?;
        // The ground stays in the picture during a jump.
        let aim = rider.with_y(rider.y.midpoint(course::height(rider.x).max(rider.y - 6.0)) + 1.2);
        self.cameras = [before, self.follow.update(before, aim, set.world.timestep())?];
        Ok(())
    }

    fn figures(&self, set: &Set) -> Vec<Figure> {
        let speed = set.body(self.machine.deck).map_or(0.0, |deck| deck.velocity().length());
        vec![
            ("km/h", format!("{:.0}", 3.6 * speed)),
            ("flips", self.flips.to_string()),
            ("crashes", self.crashes.to_string()),
        ]
    }

    fn panes(&self, free: Camera, moment: &Moment<'_>) -> Result<Vec<Camera>> {
        let [before, after] = self.cameras.map(|camera| camera.position());
        Ok(vec![free.at(before.lerp(after, moment.blend))?.confined(course::bounds())?])
    }

    fn stage(&self, _: &Set) -> Aabb {
        course::bounds()
    }

    fn draw_behind(&self, canvas: &mut Canvas<'_>) -> Result {
        self.course.draw(canvas);
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas<'_>, _: &Input) -> Result {
        self.machine.draw(canvas)
    }
}

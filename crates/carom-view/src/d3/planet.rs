//! `demo:planet`: gravity toward a point. Walkers go round it, crates sleep on it, moons orbit it.

use std::f32::consts::TAU;

use carom::BodyId;
use carom::d3::{Aabb, Body, Collider, Explosion, Filter, Gravity, Shape, World};
use carom::glam::{Quat, Vec3};
use fastrand::Rng;

use super::canvas::Canvas;
use super::game::{Game, Input};
use super::props::direction;
use super::rig::looking;
use super::set::Set;
use crate::caption::Figure;
use crate::color::{AMBER, CORAL, Color, MIST, ROSE, SKY, VIOLET, WHITE};
use crate::error::Result;
use crate::show::{About, Show};

const RADIUS: f32 = 6.0;
/// On the surface.
const GRAVITY: f32 = 10.0;
const GRASS: Color = Color::hex(0x3f9d84);
const WALKERS: [Color; 6] = [CORAL, SKY, ROSE, VIOLET, WHITE, CORAL];
const WALKING_SPEED: f32 = 2.5;
/// The radius of each orbit, and its tilt.
const ORBITS: [(f32, f32); 2] = [(9.5, 0.35), (11.5, -0.2)];

#[derive(Clone)]
struct Planet {
    walkers: Vec<BodyId>,
    crates: Vec<BodyId>,
    moons: Vec<BodyId>,
    /// The most that an orbit has strayed from its radius, as a share of that.
    drift: f32,
}

pub(crate) fn open() -> Result<Box<dyn Show>> {
    let mut set = Set::new(World::new()).seen_by(looking([0.0, 8.0, 21.0], [0.0; 3])?);
    set.add("planet", GRASS, Body::fixed(Shape::ball(RADIUS)?))?;
    let gravity = Gravity::toward(Vec3::ZERO, GRAVITY).inverse_square(RADIUS);
    let field = Collider::new(Shape::ball(100.0 * RADIUS)?).gravity_field(gravity);
    set.scene.add("gravity", Body::fixed(field))?;

    let mut planet = Planet { walkers: vec![], crates: vec![], moons: vec![], drift: 0.0 };
    let (figure, mut rng) =
        (Shape::capsule([0.0, -0.5, 0.0], [0.0, 0.5, 0.0], 0.3)?, Rng::with_seed(4));
    for (index, color) in WALKERS.into_iter().enumerate() {
        let turn = index as f32 / WALKERS.len() as f32 * TAU;
        let stance =
            Quat::from_rotation_x(0.5) * Quat::from_rotation_z(turn) * Quat::from_rotation_y(turn);
        // One call to walk lasts all the way round.
        let walker = Body::character(&figure).mass(70.0).walk(stance * Vec3::X * WALKING_SPEED);
        let walker = walker.at(stance * Vec3::Y * (RADIUS + 0.8)).rotation(stance);
        planet.walkers.push(set.add(&format!("walker{index}"), color, walker)?);
    }
    let cube = Shape::cuboid([0.35; 3])?;
    for index in 0..40 {
        let place = direction(&mut rng) * (RADIUS + 2.0 + 0.5 * rng.f32());
        let body = Body::dynamic(&cube).mass(15.0).at(place);
        planet.crates.push(set.add(&format!("crate{index}"), AMBER, body)?);
    }
    for (index, (radius, tilt)) in ORBITS.into_iter().enumerate() {
        let (plane, speed) = (Quat::from_rotation_z(tilt), RADIUS * (GRAVITY / radius).sqrt());
        let moon = Body::dynamic(Shape::ball(0.5)?).mass(5000.0).at(plane * Vec3::X * radius);
        planet.moons.push(set.add(
            &format!("moon{index}"),
            MIST,
            moon.velocity(Vec3::Z * speed),
        )?);
    }
    let controls = &[("Space", "set off a blast under the cursor")];
    let about = About::new("Walkers go round a planet: Space sets off a blast under the cursor");
    set.open(About { controls, poster: 560, ..about }, planet)
}

impl Game for Planet {
    fn update(&mut self, set: &mut Set, input: &Input) -> Result {
        if let Some((camera, pixel)) = input.cursor.filter(|_| input.action)
            && let Some(hit) = set.world.pick(&camera, pixel, Default::default())?
        {
            let spared = |body| !self.moons.contains(&body);
            let blast = Explosion::new(hit.point, 4.0, 400.0);
            set.world.explode(blast, Filter::default().only(&spared))?;
        }
        for (&moon, (radius, _)) in self.moons.iter().zip(ORBITS) {
            self.drift = self.drift.max((set.body(moon)?.position().length() / radius - 1.0).abs());
        }
        Ok(())
    }

    fn figures(&self, set: &Set) -> Vec<Figure> {
        let count = |all: &[BodyId], test: fn(carom::d3::BodyRef<'_>) -> bool| {
            let passing = all.iter().filter(|&&id| set.world.body(id).is_some_and(test));
            format!("{} of {}", passing.count(), all.len())
        };
        vec![
            ("on their feet", count(&self.walkers, |body| body.is_grounded())),
            ("crates asleep", count(&self.crates, |body| body.is_asleep())),
            ("orbits off by", format!("{:.3}%", 100.0 * self.drift)),
        ]
    }

    fn stage(&self, _: &Set) -> Aabb {
        Aabb::around(Vec3::ZERO, Vec3::splat(2.0 * RADIUS))
    }

    fn draw(&self, canvas: &mut Canvas<'_>, _: &Input) -> Result {
        let eye = canvas.camera.position();
        // The planet hides what is behind it and within its outline.
        let is_seen = |point: Vec3| {
            let way = (point - eye).normalize();
            eye.dot(way) + point.distance(eye) < 0.0 || eye.reject_from(way).length() > RADIUS
        };
        for (radius, tilt) in ORBITS {
            let point = |step: u32| {
                let turn =
                    Quat::from_rotation_z(tilt) * Quat::from_rotation_y(step as f32 * TAU / 128.0);
                turn * Vec3::X * radius
            };
            for ends in (0..128).map(|step| [step, step + 1].map(point)) {
                if ends.into_iter().all(is_seen) {
                    canvas.line(ends, 1.0, MIST.faded(0.35));
                }
            }
        }
        Ok(())
    }
}

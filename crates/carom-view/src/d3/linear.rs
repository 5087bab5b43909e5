//! `demo:linear`: rows of elastic bodies that hand their momentum down the line.

use carom::BodyId;
use carom::d3::{Body, BodyRef, Shape, World};
use carom::glam::Vec3;

use super::canvas::Canvas;
use super::game::{Game, Input};
use super::props::elastic;
use super::rig::looking;
use super::set::Set;
use crate::caption::Figure;
use crate::color::{Color, MIST, SLATE};
use crate::error::Result;
use crate::show::{About, Show};

/// Metres from the middle of a row to its bumpers.
const REACH: f32 = 8.0;
const RADIUS: f32 = 0.5;
/// From one body of a row to the next.
const PITCH: f32 = 1.05;
const ROW: usize = 6;
const SPEED: f32 = 9.0;

#[derive(Clone)]
struct Linear {
    bodies: Vec<(BodyId, Color)>,
    first_energy: f32,
}

pub(crate) fn open() -> Result<Box<dyn Show>> {
    let mut set = Set::new(World::new()).seen_by(looking([2.5, 9.0, 14.5], [0.0, 0.0, 0.2])?);
    set.add(
        "floor",
        SLATE,
        Body::fixed(Shape::half_space(Vec3::Y)?).at([0.0, -RADIUS - 0.05, 0.0]),
    )?;
    let bumper = Body::fixed(elastic(Shape::cuboid([0.15, RADIUS, 4.0])?));
    set.add("left bumper", SLATE, bumper.clone().at([-REACH, 0.0, 0.0]))?;
    set.add("right bumper", SLATE, bumper.at([REACH, 0.0, 0.0]))?;

    let (ball, cube) = (Shape::ball(RADIUS)?, Shape::cuboid([RADIUS; 3])?);
    let drum = Shape::cylinder(RADIUS, RADIUS)?;
    let mut bodies = Vec::new();
    // The shape of each row, and how many of it are sent into the rest.
    for (row, (shape, sent)) in
        [(&cube, 1), (&drum, 3), (&ball, 2), (&ball, 1)].into_iter().enumerate()
    {
        for index in 0..ROW {
            let (lead, speed) =
                if index < sent { (4.0 - 0.8 * row as f32, SPEED) } else { (0.0, 0.0) };
            let place = Vec3::new(PITCH * (index as f32 - 2.5) - lead, 0.0, 2.0 * row as f32 - 3.0);
            let body = Body::dynamic(elastic(shape.clone())).mass(1.0).lock_rotation(true);
            let body = body.at(place).velocity(speed * Vec3::X);
            bodies
                .push((set.add(&format!("row{row} body{index}"), MIST, body)?, Color::bright(row)));
        }
    }
    let mut linear = Linear { bodies, first_energy: 0.0 };
    linear.first_energy = linear.sum(&set, energy);
    linear.update(&mut set, &Input::default())?;
    let about = About::new("As many leave as arrive, at the same speed");
    set.open(About { speed: 0.6, poster: 42, ..about }, linear)
}

fn energy(body: BodyRef<'_>) -> f32 {
    body.mass() * body.velocity().length_squared() / 2.0
}

fn is_moving(body: BodyRef<'_>) -> bool {
    body.velocity().length() > 0.05 * SPEED
}

impl Linear {
    fn sum(&self, set: &Set, each: fn(BodyRef<'_>) -> f32) -> f32 {
        self.bodies.iter().filter_map(|&(body, _)| set.world.body(body)).map(each).sum()
    }
}

impl Game for Linear {
    fn update(&mut self, set: &mut Set, _: &Input) -> Result {
        for &(body, color) in &self.bodies {
            set.paint(body, if is_moving(set.body(body)?) { color } else { color.mix(MIST, 0.8) });
        }
        Ok(())
    }

    fn figures(&self, set: &Set) -> Vec<Figure> {
        let momentum = self.sum(set, |body| body.mass() * body.velocity().x);
        vec![
            ("energy kept", format!("{:.2}%", 100.0 * self.sum(set, energy) / self.first_energy)),
            ("momentum", format!("{momentum:+.1} kg m/s")),
        ]
    }

    fn draw(&self, canvas: &mut Canvas<'_>, _: &Input) -> Result {
        for &(body, color) in &self.bodies {
            let body = canvas.moment.set.body(body)?;
            if is_moving(body) {
                let top = canvas.moment.pose(body).position + RADIUS * Vec3::Y;
                canvas.label(top, color, &format!("{:.1}", body.velocity().length()));
            }
        }
        Ok(())
    }
}

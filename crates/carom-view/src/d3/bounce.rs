//! `demo:bounce` and `demo:bounce-meshes`: models adrift in a room, by bounding sphere or by
//! exact surface.

use carom::BodyId;
use carom::d3::{Body, Detail, Event, World};
use carom::glam::{Quat, Vec3};
use fastrand::Rng;

use super::canvas::Canvas;
use super::game::{Game, Input};
use super::props::{self, add_walls, direction, elastic};
use super::rig::looking;
use super::set::Set;
use crate::caption::{Figure, grouped};
use crate::color::Color;
use crate::error::Result;
use crate::show::{About, Show};

const ROOM: Vec3 = Vec3::new(9.0, 5.0, 5.5);
/// How many models start along each axis.
const GRID: [usize; 3] = [5, 3, 3];
/// In metres a second. Slow hits do not bounce and throws add energy, so the mean is eased to this.
const SPEED: f32 = 6.0;

#[derive(Clone)]
struct Bounce {
    models: Vec<BodyId>,
    /// With the switch off, and with it on.
    details: [Detail; 2],
    detail: Detail,
    hits: usize,
}

pub(crate) fn open(starts_exact: bool) -> Result<Box<dyn Show>> {
    let (mut details, mut switch) = ([Detail::Sphere, Detail::Exact], ["spheres", "surfaces"]);
    if starts_exact {
        details.reverse();
        switch.reverse();
    }
    let mut set = Set::new(World::new()).seen_by(looking([5.0, 4.5, 22.0], [0.3, -0.1, 0.0])?);
    add_walls(&mut set, ROOM, &Vec3::AXES)?;
    let shapes = [("ring", props::ring()?), ("knot", props::knot()?), ("star", props::star()?)];
    let (mut rng, mut models) = (Rng::with_seed(7), Vec::new());
    for index in 0..GRID.iter().product() {
        let site = [index % GRID[0], index / GRID[0] % GRID[1], index / (GRID[0] * GRID[1])];
        let share = Vec3::from([0, 1, 2].map(|axis| (site[axis] as f32 + 0.5) / GRID[axis] as f32));
        let (name, shape) = &shapes[index % shapes.len()];
        let model = Body::dynamic(elastic(shape.clone()).detail(details[0]))
            .mass(1.0)
            .at((2.0 * share - 1.0) * ROOM)
            .rotation(Quat::from_scaled_axis(2.0 * direction(&mut rng)))
            .velocity(SPEED * direction(&mut rng))
            .angular_velocity(2.0 * direction(&mut rng));
        models.push(set.add(&format!("{name}{index}"), Color::bright(rng.usize(..)), model)?);
    }
    let about = About::new("The same models, by bounding sphere or by every triangle");
    let about = About { switch: Some(switch), speed: 0.6, poster: 90, ..about };
    set.open(about, Bounce { models, details, detail: details[0], hits: 0 })
}

impl Game for Bounce {
    fn update(&mut self, set: &mut Set, input: &Input) -> Result {
        let events = set.world.report().events().iter();
        self.hits += events.filter(|event| matches!(event, Event::Begin(_))).count();
        let detail = self.details[usize::from(input.switched)];
        let speeds = set.world.bodies().map(|body| body.velocity().length());
        let easing = (SPEED * self.models.len() as f32 / speeds.sum::<f32>()).clamp(0.99, 1.01);
        for &model in &self.models {
            let velocity = set.body(model)?.velocity() * easing;
            let mut model = set.world.body_mut(model)?;
            if detail != self.detail {
                model.set_detail(detail)?;
            }
            model.set_velocity(velocity)?;
        }
        self.detail = detail;
        Ok(())
    }

    fn figures(&self, _: &Set) -> Vec<Figure> {
        let by = if self.detail == Detail::Exact { "exact surface" } else { "bounding sphere" };
        let (models, hits) = (grouped(self.models.len()), grouped(self.hits));
        vec![("colliding by", by.to_owned()), ("models", models), ("hits", hits)]
    }

    fn draw(&self, canvas: &mut Canvas<'_>, _: &Input) -> Result {
        canvas.sparks(1.0, 0.8 * canvas.sketch.em());
        Ok(())
    }
}

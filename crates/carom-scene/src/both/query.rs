//! Reads one query and answers it.

use serde::Deserialize;

use super::dim::engine::{Limits, Placed, Pose, Ray, Shape};
use super::dim::{NO_ROTATION, Rotation, Spin, Vector};
use super::format::ShapeOrName;
use super::shapes::Shapes;
use crate::error::Result;
use crate::json::Node;
use crate::meshes::Meshes;
use crate::reply::Answer;

#[derive(Deserialize)]
#[serde(rename = "query", rename_all = "lowercase")]
enum Query {
    Distance { a: Given, b: Given },
    Overlap { a: Given, b: Given },
    Sweep { a: Given, b: Given, max_time: f32 },
    Ray { origin: Vector, direction: Vector, max_distance: f32, target: Given },
}

/// A shape as a query places it and sets it moving.
#[derive(Deserialize)]
struct Given {
    shape: ShapeOrName,
    position: Vector,
    rotation: Option<Rotation>,
    scale: Option<Vector>,
    #[serde(default)]
    velocity: Vector,
    #[serde(default)]
    angular_velocity: Spin,
}

/// Keys that are for whoever reads the answers.
const LABELS: &[&str] = &["id", "expect", "family"];

pub(crate) fn answer<'a>(at: Node<'a>, meshes: &'a mut Meshes, bytes: usize) -> Result<Answer> {
    let mut shapes = Shapes::new(meshes, bytes);
    shapes.budget.spend(0, at)?;
    let mut make = |given, key| Object::make(given, at.at(key), &mut shapes);
    match at.read_beside(LABELS)? {
        Query::Distance { a, b } => distance(make(a, "a")?, make(b, "b")?, at),
        Query::Overlap { a, b } => overlap(make(a, "a")?, make(b, "b")?, at),
        Query::Sweep { a, b, max_time } => sweep(make(a, "a")?, make(b, "b")?, max_time, at),
        Query::Ray { origin, direction, max_distance, target } => {
            cast(Ray::new(origin, direction), max_distance, make(target, "target")?, at)
        }
    }
}

fn distance(a: Object<'_>, b: Object<'_>, at: Node<'_>) -> Result<Answer> {
    let found = check(a.placed().distance(b.placed(), Limits::default()), at, &[a, b])?;
    let found = found.ok_or_else(|| at.error("two half-spaces have no distance"))?;
    Ok(Answer::Distance {
        distance: found.distance,
        normal: found.normal.into(),
        point_a: found.point_a.into(),
        point_b: found.point_b.into(),
    })
}

fn overlap(a: Object<'_>, b: Object<'_>, at: Node<'_>) -> Result<Answer> {
    let overlap = check(a.placed().overlaps(b.placed(), Limits::default()), at, &[a, b])?;
    Ok(Answer::Overlap { overlap })
}

fn sweep(a: Object<'_>, b: Object<'_>, max_time: f32, at: Node<'_>) -> Result<Answer> {
    let limits = Limits::default().time(max_time);
    let found = check(a.placed().sweep(b.placed(), limits), at, &[a, b])?;
    Ok(found.map_or(Answer::Miss { hit: false }, |hit| Answer::Sweep {
        hit: true,
        time: hit.time,
        normal: hit.normal.into(),
        point: hit.point.into(),
        started_overlapping: hit.started_overlapping,
    }))
}

fn cast(ray: Ray, max_distance: f32, target: Object<'_>, at: Node<'_>) -> Result<Answer> {
    let limits = Limits::default().distance(max_distance);
    let found = check(target.placed().cast_ray(ray, limits), at, &[target])?;
    Ok(found.map_or(Answer::Miss { hit: false }, |hit| Answer::Ray {
        hit: true,
        distance: hit.distance,
        point: hit.point.into(),
        normal: hit.normal.into(),
    }))
}

/// Places a refusal in the object that causes it, or else in the query.
fn check<T>(outcome: carom::Result<T>, query: Node<'_>, objects: &[Object<'_>]) -> Result<T> {
    let culprit = outcome
        .as_ref()
        .err()
        .and_then(|error| objects.iter().find(|object| object.try_alone().as_ref() == Err(error)));
    culprit.map_or(query, |object| object.at).check(outcome)
}

struct Object<'a> {
    given: Given,
    at: Node<'a>,
    shape: Shape,
}

impl<'a> Object<'a> {
    fn make(given: Given, at: Node<'a>, shapes: &mut Shapes<'a>) -> Result<Self> {
        Ok(Self { shape: shapes.of(&given.shape, given.scale, at)?, given, at })
    }

    fn placed(&self) -> Placed<'_> {
        let Given { position, rotation, velocity, angular_velocity, .. } = self.given;
        let placed = self.shape.at(Pose::new(position, rotation.unwrap_or(NO_ROTATION)));
        placed.velocity(velocity).angular_velocity(angular_velocity)
    }

    /// Has the library check this object's numbers and no others.
    fn try_alone(&self) -> carom::Result<()> {
        let other = Shape::ball(1.0)?;
        self.placed().sweep(other.at(Pose::IDENTITY), Limits::default().time(0.0)).map(drop)
    }
}

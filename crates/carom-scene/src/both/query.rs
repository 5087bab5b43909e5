//! Reads one query and answers it.

use super::dim::engine::{Limits, Placed, Pose, Ray, Shape};
use super::dim::{Spin, Vector};
use super::placement;
use super::shape::Shapes;
use crate::error::Result;
use crate::json::{Fields, Node};
use crate::meshes::Meshes;
use crate::reply::Answer;

/// A value of `query`, the keys that go with it, and its reader.
type QueryType = (
    &'static str,
    &'static [&'static str],
    for<'a> fn(Fields<'a>, &mut Shapes<'a>) -> Result<Answer>,
);

const TYPES: [QueryType; 4] = [
    ("distance", &["a", "b"], distance),
    ("overlap", &["a", "b"], overlap),
    ("sweep", &["a", "b", "max_time"], sweep),
    ("ray", &["origin", "direction", "max_distance", "target"], ray),
];

/// Keys that are for whoever reads the answers.
const LABELS: &[&str] = &["id", "expect", "family"];

pub(crate) fn answer(query: Node<'_>, meshes: &mut Meshes, bytes: usize) -> Result<Answer> {
    let (keys, answer) = Fields::tagged(query, "query", LABELS, TYPES.into_iter())?;
    answer(keys, &mut Shapes::new(meshes, bytes))
}

fn distance<'a>(keys: Fields<'a>, shapes: &mut Shapes<'a>) -> Result<Answer> {
    let (a, b) = (Object::read(keys, "a", shapes)?, Object::read(keys, "b", shapes)?);
    let found = check(a.placed().distance(b.placed(), Limits::default()), keys, &[a, b])?;
    let found = found.ok_or_else(|| keys.error("two half-spaces have no distance"))?;
    Ok(Answer::Distance {
        distance: found.distance,
        normal: found.normal.into(),
        point_a: found.point_a.into(),
        point_b: found.point_b.into(),
    })
}

fn overlap<'a>(keys: Fields<'a>, shapes: &mut Shapes<'a>) -> Result<Answer> {
    let (a, b) = (Object::read(keys, "a", shapes)?, Object::read(keys, "b", shapes)?);
    let overlap = check(a.placed().overlaps(b.placed(), Limits::default()), keys, &[a, b])?;
    Ok(Answer::Overlap { overlap })
}

fn sweep<'a>(keys: Fields<'a>, shapes: &mut Shapes<'a>) -> Result<Answer> {
    let (a, b) = (Object::read(keys, "a", shapes)?, Object::read(keys, "b", shapes)?);
    let limits = Limits::default().time(keys.required("max_time")?);
    let found = check(a.placed().sweep(b.placed(), limits), keys, &[a, b])?;
    Ok(found.map_or(Answer::Miss { hit: false }, |hit| Answer::Sweep {
        hit: true,
        time: hit.time,
        normal: hit.normal.into(),
        point: hit.point.into(),
        started_overlapping: hit.started_overlapping,
    }))
}

fn ray<'a>(keys: Fields<'a>, shapes: &mut Shapes<'a>) -> Result<Answer> {
    let ray = Ray::new(keys.required::<Vector>("origin")?, keys.required::<Vector>("direction")?);
    let limits = Limits::default().distance(keys.required("max_distance")?);
    let target = Object::read(keys, "target", shapes)?;
    let found = check(target.placed().cast_ray(ray, limits), keys, &[target])?;
    Ok(found.map_or(Answer::Miss { hit: false }, |hit| Answer::Ray {
        hit: true,
        distance: hit.distance,
        point: hit.point.into(),
        normal: hit.normal.into(),
    }))
}

/// Places a refusal in the object that causes it, or else in the query.
fn check<T>(outcome: carom::Result<T>, query: Fields<'_>, objects: &[Object<'_>]) -> Result<T> {
    let culprit = outcome
        .as_ref()
        .err()
        .and_then(|error| objects.iter().find(|object| object.try_alone().as_ref() == Err(error)));
    culprit.map_or(query, |object| object.keys).check(outcome)
}

/// A shape that a query has placed and set moving.
struct Object<'a> {
    keys: Fields<'a>,
    shape: Shape,
    pose: Pose,
    velocity: Vector,
    angular_velocity: Spin,
}

impl<'a> Object<'a> {
    fn read(query: Fields<'a>, key: &str, shapes: &mut Shapes<'a>) -> Result<Self> {
        let keys = Fields::new(query.required(key)?, &[placement::KEYS, placement::MOTION_KEYS])?;
        Ok(Self {
            keys,
            pose: placement::pose(keys)?,
            shape: shapes.of(keys)?,
            velocity: keys.optional("velocity")?.unwrap_or_default(),
            angular_velocity: keys.optional("angular_velocity")?.unwrap_or_default(),
        })
    }

    fn placed(&self) -> Placed<'_> {
        self.shape.at(self.pose).velocity(self.velocity).angular_velocity(self.angular_velocity)
    }

    /// Has the library check this object's numbers and no others.
    fn try_alone(&self) -> carom::Result<()> {
        let other = Shape::ball(1.0)?;
        self.placed().sweep(other.at(Pose::IDENTITY), Limits::default().time(0.0)).map(drop)
    }
}

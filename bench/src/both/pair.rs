//! `pair/*`: one query between two convex shapes at random poses, with no warm start.

use std::hint::black_box;

use super::convex_shapes;
use super::ours::{Limits, Pose, Shape, Vector};
#[cfg(feature = "peers")]
use super::parry::query::{self, PersistentQueryDispatcher};
#[cfg(feature = "peers")]
use super::parry::shape::SharedShape;
use super::random::Random;
#[cfg(feature = "peers")]
use super::{c_peer, parry, peer_types::peer_cuboid, peer_types::peer_pose};
use crate::Result;
use crate::harness::{Answer, Bench, Entrant};
use crate::report::Unit;

const CASES: usize = 4096;

/// How often a round goes through the cases.
const PASSES: usize = 4;

/// How far the second shape travels in a sweep.
pub const TRAVEL: f32 = 6.0;

/// The peers are not exact either, so this share of the answers may differ.
const MOST_DIFFERING: f32 = 0.02;

pub struct Convex {
    pub name: &'static str,
    pub corners: Vec<Vector>,
    /// Present for a box, which each library then gets as its own box type.
    pub half_extents: Option<Vector>,
}

#[derive(Clone, Copy)]
pub struct Case {
    pub a: Pose,
    pub b: Pose,
    /// Of the second shape, in a sweep.
    pub travel: Vector,
}

/// Each gives one length: the gap, the least gap of the contact points, or the travel to the hit.
#[derive(Clone, Copy, PartialEq)]
pub enum Query {
    Distance,
    Manifold,
    Sweep,
}

pub fn run(bench: &mut Bench) -> Result<()> {
    // In lengths. Box2D and Box3D favour faces over edges, and end a sweep 5 mm short.
    let queries = [
        ("distance", Query::Distance, 1e-3),
        ("manifold", Query::Manifold, 0.05),
        ("sweep", Query::Sweep, 0.05),
    ];
    for convex in convex_shapes() {
        for (name, query, tolerance) in queries {
            let workload = format!("pair/{name}/{}", convex.name);
            if !bench.wants(&workload) {
                continue;
            }
            let shape = match convex.half_extents {
                Some(half_extents) => Shape::cuboid(half_extents)?,
                None => Shape::convex(convex.corners.clone())?,
            };
            let cases = cases(&shape, query)?;
            #[cfg(feature = "peers")]
            let parry_cases = cases.iter().map(ParryCase::new).collect();
            let entrants = vec![
                entrant("carom", tolerance, cases.clone(), carom(shape, query)),
                #[cfg(feature = "peers")]
                entrant("parry", tolerance, parry_cases, parry(&convex, query)?),
                #[cfg(feature = "peers")]
                entrant(c_peer::NAME, tolerance, cases, c_peer::pair_query(&convex, query)),
            ];
            bench.race(&workload, Unit::Nanoseconds, entrants)?;
        }
    }
    Ok(())
}

fn cases(shape: &Shape, query: Query) -> Result<Vec<Case>> {
    let mut random = Random::new(2);
    let case = |_| {
        let (origin, away) = (random.vector(-10.0, 10.0), random.direction());
        let apart = random.between(2.4, 4.0);
        let (a, mut b) = (random.pose(origin), random.pose(origin + away * apart));
        if query == Query::Manifold {
            let closing = shape.at(b).velocity(-away * apart);
            let touch = shape.at(a).sweep(closing, Limits::default())?.ok_or("no touch")?;
            b.position -= away * (apart * touch.time + 0.25);
        }
        // Aimed so that about four sweeps in five hit.
        let aside = random.direction().reject_from(away).normalize_or_zero();
        let sine = random.between(0.0, 2.3) / apart;
        Ok(Case { a, b, travel: (aside * sine - away * (1.0 - sine * sine).sqrt()) * TRAVEL })
    };
    (0..CASES).map(case).collect()
}

struct Lengths {
    lengths: Vec<Option<f32>>,
    tolerance: f32,
}

impl Answer for Lengths {
    fn compare(&self, peer: &Self) -> Result<Vec<(&'static str, usize)>> {
        let differ = |(ours, theirs): &(&Option<f32>, &Option<f32>)| match (ours, theirs) {
            (Some(ours), Some(theirs)) => (ours - theirs).abs() > self.tolerance,
            _ => ours != theirs,
        };
        let differing = self.lengths.iter().zip(&peer.lengths).filter(differ).count();
        if differing as f32 > MOST_DIFFERING * CASES as f32 {
            return Err(format!("{differing} of {CASES} answers differ").into());
        }
        Ok(vec![("found", self.lengths.iter().flatten().count()), ("differing", differing)])
    }
}

fn entrant<'a, C: 'a>(
    name: &'static str,
    tolerance: f32,
    cases: Vec<C>,
    mut query: impl FnMut(&C) -> Option<f32> + 'a,
) -> Entrant<'a, Lengths> {
    Entrant::new(name, move |stopwatch| {
        let mut lengths = Vec::with_capacity(cases.len());
        for _ in 0..PASSES {
            lengths.clear();
            stopwatch.time(cases.len(), || lengths.extend(cases.iter().map(&mut query)));
        }
        Ok(Lengths { lengths, tolerance })
    })
}

fn carom(shape: Shape, query: Query) -> impl FnMut(&Case) -> Option<f32> {
    let (limits, mut manifolds) = (Limits::default(), Vec::new());
    move |case| {
        let (a, b) = (shape.at(case.a), shape.at(case.b));
        match query {
            Query::Distance => Some(black_box(a.distance(b, limits).ok()??).distance),
            Query::Manifold => {
                manifolds.clear();
                a.manifolds(b, limits, &mut manifolds).ok()?;
                manifolds.first()?.points().iter().map(|point| point.distance).reduce(f32::min)
            }
            Query::Sweep => {
                Some(black_box(a.sweep(b.velocity(case.travel), limits).ok()??).time * TRAVEL)
            }
        }
    }
}

#[cfg(feature = "peers")]
struct ParryCase {
    a: parry::math::Pose,
    b: parry::math::Pose,
    travel: parry::math::Vector,
}

#[cfg(feature = "peers")]
impl ParryCase {
    fn new(case: &Case) -> Self {
        Self { a: peer_pose(case.a), b: peer_pose(case.b), travel: case.travel.to_array().into() }
    }
}

#[cfg(feature = "peers")]
fn parry(convex: &Convex, query: Query) -> Result<impl FnMut(&ParryCase) -> Option<f32> + use<>> {
    let corners: Vec<_> = convex.corners.iter().map(|corner| corner.to_array().into()).collect();
    let shape = convex.half_extents.map(peer_cuboid).or_else(|| SharedShape::convex_hull(&corners));
    let shape = shape.ok_or("parry found no hull")?;
    let mut manifold = query::ContactManifold::<(), ()>::new();
    Ok(move |ParryCase { a, b, travel }: &ParryCase| match query {
        Query::Distance => match query::closest_points(a, &*shape, b, &*shape, f32::MAX).ok()? {
            query::ClosestPoints::WithinMargin(on_a, on_b) => Some(on_a.distance(on_b)),
            _ => None,
        },
        Query::Manifold => {
            manifold.clear();
            manifold.local_n1 = parry::math::Vector::ZERO;
            let b = a.inv_mul(b);
            query::DefaultQueryDispatcher
                .contact_manifold_convex_convex(
                    &b,
                    &*shape,
                    &*shape,
                    None,
                    None,
                    0.0,
                    &mut manifold,
                )
                .ok()?;
            manifold.points.iter().map(|point| point.dist).reduce(f32::min)
        }
        Query::Sweep => {
            let options = query::ShapeCastOptions::with_max_time_of_impact(1.0);
            let still = parry::math::Vector::ZERO;
            let hit =
                query::cast_shapes(a, still, &*shape, b, *travel, &*shape, options).ok()??;
            Some(black_box(hit).time_of_impact * TRAVEL)
        }
    })
}

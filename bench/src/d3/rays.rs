//! `ray/*` and `mesh/build`: single closest-hit rays, and building the trees that they use.

use std::time::Duration;

#[cfg(feature = "peers")]
use obvhs::{
    BvhBuildParams, cwbvh::builder::build_cwbvh_from_tris, ray::RayHit, rt_triangle::RtTriangle,
    triangle::Triangle,
};

use super::meshes::Soup;
use super::ours::{Aabb, Limits, Ray, Vector};
#[cfg(feature = "peers")]
use super::parry::{self, query::RayCast};
use super::random::Random;
use crate::Result;
use crate::harness::{Answer, Bench, Entrant};
use crate::report::Unit;

/// Rays on a side of the picture.
const SIDE: usize = 384;

/// Gives the distance to the first hit along a unit ray, or infinity.
pub type Caster = Box<dyn Fn(&Ray) -> f32>;

type Builder = fn(&Soup) -> Result<Caster>;

const BUILDERS: &[(&str, Builder)] = &[
    ("carom", carom),
    #[cfg(feature = "peers")]
    ("parry", parry),
    #[cfg(feature = "peers")]
    ("obvhs", obvhs),
    #[cfg(feature = "embree")]
    ("Embree", super::embree::build),
];

fn carom(soup: &Soup) -> Result<Caster> {
    let shape = soup.ours()?;
    Ok(Box::new(move |ray| {
        let hit = shape.at(Vector::ZERO).cast_ray(*ray, Limits::default());
        std::hint::black_box(hit).ok().flatten().map_or(f32::INFINITY, |hit| hit.distance)
    }))
}

#[cfg(feature = "peers")]
fn parry(soup: &Soup) -> Result<Caster> {
    let mesh = soup.parry()?;
    Ok(Box::new(move |ray| {
        let [origin, direction] = [ray.origin, ray.direction].map(|part| part.to_array().into());
        let ray = parry::query::Ray::new(origin, direction);
        mesh.cast_local_ray(&ray, f32::MAX, false).unwrap_or(f32::INFINITY)
    }))
}

#[cfg(feature = "peers")]
fn obvhs(soup: &Soup) -> Result<Caster> {
    let triangle = |corners: &[u32; 3]| {
        let [v0, v1, v2] = corners.map(|corner| soup.vertices[corner as usize].into());
        Triangle { v0, v1, v2 }
    };
    let all: Vec<_> = soup.triangles.iter().map(triangle).collect();
    let tree = build_cwbvh_from_tris(&all, BvhBuildParams::fast_build(), &mut Duration::default());
    let ready = |&index: &u32| RtTriangle::from(&all[index as usize]);
    let in_order: Vec<_> = tree.primitive_indices.iter().map(ready).collect();
    Ok(Box::new(move |ray| {
        let [origin, direction] = [ray.origin, ray.direction].map(|part| part.to_array().into());
        let (ray, mut hit) = (obvhs::ray::Ray::new_inf(origin, direction), RayHit::none());
        let is_hit = tree.ray_traverse(ray, &mut hit, |ray, index| in_order[index].intersect(ray));
        if is_hit { hit.t } else { f32::INFINITY }
    }))
}

struct Distances(Vec<f32>);

impl Answer for Distances {
    /// Peers that are not watertight lose a few rays at edges.
    fn compare(&self, peer: &Self) -> Result<Vec<(&'static str, usize)>> {
        let differs = |&(&ours, &theirs): &(&f32, &f32)| {
            ours != theirs && (ours - theirs).abs() > 1e-3 * ours.min(theirs)
        };
        match self.0.iter().zip(&peer.0).filter(differs).count() {
            count if count * 1000 > self.0.len() => Err(format!("{count} rays differ").into()),
            count => Ok(vec![("differing", count)]),
        }
    }
}

/// Runs the three workloads on `soup`, with `suffix` after their names.
pub fn run(bench: &mut Bench, suffix: &str, soup: &Soup) -> Result<()> {
    let bounds = Aabb::from_points(soup.vertices.iter().copied());
    for (name, rays) in [("coherent", picture as fn(Aabb) -> Vec<Ray>), ("incoherent", scatter)] {
        let workload = format!("ray/{name}{suffix}");
        if bench.wants(&workload) {
            let rays = &rays(bounds);
            let entrant = |&(name, build): &(_, Builder)| {
                let cast = build(soup)?;
                Ok(Entrant::new(name, move |stopwatch| {
                    Ok(stopwatch.time(rays.len(), || Distances(rays.iter().map(&cast).collect())))
                }))
            };
            let entrants = BUILDERS.iter().map(entrant).collect::<Result<_>>()?;
            bench.race(&workload, Unit::Nanoseconds, entrants)?;
        }
    }
    let workload = format!("mesh/build{suffix}");
    if bench.wants(&workload) {
        let entrant = |&(name, build): &(_, Builder)| {
            Entrant::new(name, move |stopwatch| {
                let cast = stopwatch.time(1, || build(soup))?;
                Ok(Distances(scatter(bounds).iter().take(2000).map(cast).collect()))
            })
        };
        bench.race(&workload, Unit::Milliseconds, BUILDERS.iter().map(entrant).collect())?;
    }
    Ok(())
}

/// The pixels of a camera that looks down on the model at a slant, row by row.
fn picture(bounds: Aabb) -> Vec<Ray> {
    let (forward, radius) =
        (Vector::new(-0.3, -0.7, -0.6).normalize(), bounds.half_extents().length());
    let right = forward.cross(Vector::Y).normalize();
    let pixel = |index: usize| {
        let [x, y] = [index % SIDE, index / SIDE].map(|place| place as f32 / SIDE as f32 - 0.5);
        let direction = forward + 0.6 * (right * x + forward.cross(right) * y);
        Ray::new(bounds.center() - forward * (2.2 * radius), direction.normalize())
    };
    (0..SIDE * SIDE).map(pixel).collect()
}

/// From anywhere on a sphere about the model toward anywhere in its box.
fn scatter(bounds: Aabb) -> Vec<Ray> {
    let (mut random, half) = (Random::new(8), bounds.half_extents());
    let ray = |_| {
        let from = random.direction() * (1.5 * half.length());
        Ray::new(bounds.center() + from, (random.vector(-1.0, 1.0) * half - from).normalize())
    };
    (0..SIDE * SIDE).map(ray).collect()
}

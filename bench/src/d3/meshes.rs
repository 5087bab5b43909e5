//! `mesh/*` and `step/tori`: building hierarchies, mesh against mesh, and meshes that move.

use std::f32::consts::TAU;

use super::ours::{Body, Collider, Limits, Pose, Shape, Vector, World};
use super::random::Random;
use super::rays;
use super::scenes::lattice;
use super::step::Leaks;
#[cfg(feature = "peers")]
use super::{parry, peer_types::peer_pose};
use crate::harness::{Answer, Bench, Entrant};
use crate::report::Unit;
use crate::{Result, memory};

/// The aims for a triangle's bytes and for a step of the tori, in seconds.
const BYTES_FOR_A_TRIANGLE: f64 = 100.0;
const TORI_STEP: f64 = 0.008;

const OVERLAP_POSES: usize = 32;

/// Triangles in no library's terms.
pub struct Soup {
    pub vertices: Vec<[f32; 3]>,
    pub triangles: Vec<[u32; 3]>,
}

impl Soup {
    /// A torus about y that is 2 across, with bumps of the given height.
    pub fn torus(around: u32, across: u32, bump: f32) -> Self {
        let vertex = |index: u32| {
            let u = TAU * (index / across) as f32 / around as f32;
            let v = TAU * (index % across) as f32 / across as f32;
            let tube = 0.25 + bump * (13.0 * u).sin() * (7.0 * v).sin();
            let out = 0.75 + tube * v.cos();
            [out * u.cos(), tube * v.sin(), out * u.sin()]
        };
        let quad = |index: u32| {
            let at = |i: u32, j: u32| (index / across + i) % around * across + (index + j) % across;
            [[at(0, 0), at(0, 1), at(1, 1)], [at(0, 0), at(1, 1), at(1, 0)]]
        };
        let all = 0..around * across;
        Self {
            vertices: all.clone().map(vertex).collect(),
            triangles: all.flat_map(quad).collect(),
        }
    }

    pub fn ours(&self) -> Result<Shape> {
        Ok(Shape::mesh(self.vertices.iter().copied(), self.triangles.iter().copied())?)
    }

    #[cfg(feature = "peers")]
    pub fn parry(&self) -> Result<parry::shape::TriMesh> {
        let vertices = self.vertices.iter().map(|&vertex| vertex.into()).collect();
        Ok(parry::shape::TriMesh::new(vertices, self.triangles.clone())?)
    }
}

pub fn run(bench: &mut Bench) -> Result<()> {
    let bumpy = Soup::torus(280, 125, 0.03);
    rays::run(bench, "", &bumpy)?;
    if bench.wants("scale/memory/triangle") {
        let each = memory::kept_by(|| bumpy.ours()).0 as f64 / bumpy.triangles.len() as f64;
        bench.print("scale/memory/triangle", "aim", Unit::Bytes, [each, BYTES_FOR_A_TRIANGLE], &[]);
    }
    let torus = Soup::torus(100, 25, 0.0);
    for (workload, gap) in [("mesh/overlap/miss", 0.005), ("mesh/overlap/hit", -0.005)] {
        if bench.wants(workload) {
            overlap(bench, workload, &torus, gap)?;
        }
    }
    tumble(bench, "step/tori", &torus)
}

/// For each pair, whether it was found to overlap, and whether it was placed to.
struct Overlaps(Vec<bool>, bool);

impl Answer for Overlaps {
    fn compare(&self, peer: &Self) -> Result<Vec<(&'static str, usize)>> {
        let [ours, theirs] =
            [self, peer].map(|own| own.0.iter().filter(|&&it| it != own.1).count());
        if ours > 0 || theirs > OVERLAP_POSES / 16 {
            return Err(format!("{ours} and {theirs} pairs are not as they were placed").into());
        }
        Ok(vec![("differing", theirs)])
    }
}

/// Random approaches, each stopped `gap` short of its first contact.
fn overlap(bench: &mut Bench, workload: &str, soup: &Soup, gap: f32) -> Result<()> {
    let (shape, mut random) = (soup.ours()?, Random::new(6));
    let mut poses = Vec::new();
    while poses.len() < OVERLAP_POSES {
        let way = random.direction();
        let start = random.pose(-3.0 * way);
        let moving = shape.at(start).velocity(way);
        let hit = shape.at(Vector::ZERO).sweep(moving, Limits::default().time(3.0))?;
        poses.extend(hit.map(|hit| Pose { position: way * (hit.time - gap - 3.0), ..start }));
    }
    let carom = Entrant::new("carom", |stopwatch| {
        let test =
            |&pose: &Pose| shape.at(Vector::ZERO).overlaps(shape.at(pose), Limits::default());
        let found: carom::Result<_> =
            stopwatch.time(poses.len(), || poses.iter().map(test).collect());
        Ok(Overlaps(found?, gap < 0.0))
    });
    #[cfg(feature = "peers")]
    let peer = soup.parry()?;
    #[cfg(feature = "peers")]
    let parry = Entrant::new("parry", |stopwatch| {
        let origin = peer_pose(Pose::IDENTITY);
        let test = |&pose: &Pose| {
            parry::query::intersection_test(&origin, &peer, &peer_pose(pose), &peer)
                .map(|found| found.intersecting)
        };
        let found: std::result::Result<_, _> =
            stopwatch.time(poses.len(), || poses.iter().map(test).collect());
        Ok(Overlaps(found?, gap < 0.0))
    });
    bench.race(
        workload,
        Unit::Microseconds,
        vec![
            carom,
            #[cfg(feature = "peers")]
            parry,
        ],
    )
}

/// 200 copies of a model, 2 m across, that bounce about a 25 m box at 10 m/s.
pub fn tumble(bench: &mut Bench, workload: &str, soup: &Soup) -> Result<()> {
    const HALF: f32 = 12.5;
    if !bench.wants(workload) {
        return Ok(());
    }
    let (mut world, mut random, shape) = (World::new(), Random::new(7), soup.ours()?);
    let elastic = |shape: Shape| Collider::new(shape).friction(0.0).restitution(1.0);
    for inward in Vector::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
        world.add(Body::fixed(elastic(Shape::half_space(inward)?)).at(-HALF * inward))?;
    }
    let bounds = shape.bounds(Vector::ZERO);
    let scale = bounds.half_extents().max_element().recip();
    let model = elastic(shape.scaled([scale; 3])?).at(-scale * bounds.center());
    for index in 0..200 {
        let pose = random.pose((lattice(index, 6, 0) - 2.5) * 4.0);
        let body = Body::dynamic(model.clone()).at(pose.position).rotation(pose.rotation);
        world.add(body.velocity(10.0 * random.direction()))?;
    }
    (0..120).for_each(|_| _ = world.step());
    let steps = Entrant::new("carom", |stopwatch| {
        stopwatch.time(30, || (0..30).for_each(|_| _ = world.step()));
        Ok(Leaks(world.bodies().filter(|body| body.position().abs().max_element() > HALF).count()))
    });
    bench.race(workload, Unit::Milliseconds, vec![steps, Entrant::aim(TORI_STEP, || Leaks(0))])
}

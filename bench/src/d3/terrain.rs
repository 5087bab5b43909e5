//! `terrain/*`: height fields and voxels, built, dug, shot at and landed on.

use super::ours::{Body, Collider, Filter, Limits, Ray, Shape, Vector, World};
use super::race::{self, Race};
use super::random::Random;
use super::rays::Caster;
use super::rotation;
#[cfg(feature = "peers")]
use super::{box3d, box3d_heights::HeightField, parry, peer_types};
use crate::harness::{Answer, Bench, Entrant};
use crate::report::Unit;
use crate::{Result, memory};

/// Samples on a side of the height field, and voxels on a side of the cube. Cells are a metre wide.
const SAMPLES: u32 = 1024;
const VOXELS: i32 = 256;

const BUILD_SECONDS: f64 = 0.02;
const BYTES_FOR_A_SAMPLE: f64 = 6.0;
const DIG_SECONDS: f64 = 20e-6;

const RAYS: usize = 20_000;
const DIGS: usize = 2_000;

/// Rolling hills from 3 to 61 m high.
fn height(x: f32, z: f32) -> f32 {
    let wave = |rate: f32| (rate * x + 1.0).sin() * (0.8 * rate * z).cos();
    32.0 + 22.0 * wave(0.013) + 6.0 * wave(0.071) + wave(0.37)
}

fn heights() -> Vec<f32> {
    (0..SAMPLES.pow(2))
        .map(|index| height((index % SAMPLES) as f32, (index / SAMPLES) as f32))
        .collect()
}

fn field(heights: &[f32]) -> Result<Shape> {
    let rows = heights.chunks(SAMPLES as usize).map(|row| row.iter().copied());
    Ok(Shape::height_field(rows, [1.0; 2])?)
}

/// Columns of voxels from y = 0 to below their `top`.
fn columns(top: impl Fn(i32, i32) -> i32) -> Result<Shape> {
    let column = |index: i32| {
        let (x, z) = (index % VOXELS, index / VOXELS);
        (0..top(x, z)).map(move |y| ([x, y, z], 0))
    };
    Ok(Shape::voxels((0..VOXELS.pow(2)).flat_map(column), [1.0; 3])?)
}

fn voxel_hills() -> Result<Shape> {
    columns(|x, z| height(x as f32, z as f32) as i32)
}

pub fn run(bench: &mut Bench) -> Result<()> {
    if bench.wants("terrain/build") {
        build(bench)?;
    }
    let grounds: [(_, fn() -> _); 2] = [("heights", || field(&heights())), ("voxels", voxel_hills)];
    for (name, ground) in grounds {
        for (kind, ray) in [("down", down as fn(&mut Random, Vector) -> Ray), ("sight", sight)] {
            let workload = format!("terrain/ray/{name}/{kind}");
            if bench.wants(&workload) {
                rays(bench, &workload, &ground()?, ray)?;
            }
        }
        let workload = format!("terrain/step/{name}");
        if bench.wants(&workload) {
            race::compare(bench, &workload, landing(ground()?)?)?;
        }
    }
    if bench.wants("terrain/dig") { dig(bench) } else { Ok(()) }
}

/// The distances of rays, or infinity.
struct Distances(Vec<f32>);

impl Answer for Distances {
    /// Box3D keeps heights in 16 bits, which moves the hit of a ray that grazes.
    fn compare(&self, peer: &Self) -> Result<Vec<(&'static str, usize)>> {
        let differs =
            |&(&ours, &theirs): &(&f32, &f32)| ours != theirs && (ours - theirs).abs() > 0.1;
        match self.0.iter().zip(&peer.0).filter(differs).count() {
            count if count * 100 > self.0.len() => Err(format!("{count} rays differ").into()),
            count => Ok(vec![("differing", count)]),
        }
    }
}

fn build(bench: &mut Bench) -> Result<()> {
    let heights = heights();
    let diagonal = || (0..SAMPLES).map(|at| at as f32);
    let ours = Entrant::new("carom", |stopwatch| {
        let field = stopwatch.time(1, || field(&heights))?;
        Ok(Distances(
            diagonal().map(|at| field.height_at([at; 3]).unwrap_or(f32::INFINITY)).collect(),
        ))
    });
    let aim =
        Entrant::aim(BUILD_SECONDS, || Distances(diagonal().map(|at| height(at, at)).collect()));
    bench.race("terrain/build", Unit::Milliseconds, vec![ours, aim])?;

    let cells = (0..(SAMPLES - 1).pow(2))
        .map(|at| ([at % (SAMPLES - 1), at / (SAMPLES - 1)], Some(at as u8)));
    let (bytes, painted) =
        memory::kept_by(|| -> Result<_> { Ok(field(&heights)?.with_field_cells(cells)?) });
    let each = bytes as f64 / heights.len() as f64;
    bench.print("terrain/build/memory", "aim", Unit::Bytes, [each, BYTES_FOR_A_SAMPLE], &[]);
    painted.map(drop)
}

/// From over a spot on the ground, as a wheel or a foot probes.
fn down(_: &mut Random, spot: Vector) -> Ray {
    Ray::new(spot + Vector::Y * 20.0, -Vector::Y)
}

/// From 3 m over a spot, in any direction up to 11° below the horizon.
fn sight(random: &mut Random, spot: Vector) -> Ray {
    let level = random.direction().with_y(0.0).normalize_or(Vector::X);
    Ray::new(spot + Vector::Y * 3.0, level.with_y(random.between(-0.2, 0.0)).normalize())
}

fn rays(
    bench: &mut Bench,
    workload: &str,
    ground: &Shape,
    ray: fn(&mut Random, Vector) -> Ray,
) -> Result<()> {
    let (mut random, side) = (Random::new(3), ground.bounds(Vector::ZERO).max.x);
    let ray = |_| {
        let spot = random.vector(1.0, side - 1.0);
        ray(&mut random, spot.with_y(height(spot.x, spot.z)))
    };
    let rays = &(0..RAYS).map(ray).collect::<Vec<_>>();
    let own = ground.clone();
    let ours: Caster = Box::new(move |ray| {
        let hit = own.at(Vector::ZERO).cast_ray(*ray, Limits::default());
        std::hint::black_box(hit).ok().flatten().map_or(f32::INFINITY, |hit| hit.distance)
    });
    let entrants = [("carom", ours)].into_iter().chain(peer_casters(ground)).map(|(name, cast)| {
        Entrant::new(name, move |stopwatch| {
            Ok(stopwatch.time(rays.len(), || Distances(rays.iter().map(&cast).collect())))
        })
    });
    bench.race(workload, Unit::Nanoseconds, entrants.collect())
}

#[cfg(feature = "peers")]
fn peer_casters(ground: &Shape) -> Vec<(&'static str, Caster)> {
    let shape = peer_types::peer_ground(ground, Vector::ONE, false);
    let center = peer_types::ground_center(ground, Vector::ONE);
    let rapier: Caster = Box::new(move |ray| {
        let [origin, direction] =
            [ray.origin - center, ray.direction].map(|it| it.to_array().into());
        let hit = shape.cast_local_ray_and_get_normal(
            &parry::query::Ray::new(origin, direction),
            f32::MAX,
            true,
        );
        std::hint::black_box(hit).map_or(f32::INFINITY, |hit| hit.time_of_impact)
    });
    let box3d = HeightField::new(ground, Vector::ONE).map(|field| {
        (box3d::NAME, Box::new(move |ray: &Ray| field.cast(ray, 2.0 * SAMPLES as f32)) as Caster)
    });
    [("rapier", rapier)].into_iter().chain(box3d).collect()
}

#[cfg(not(feature = "peers"))]
fn peer_casters(_: &Shape) -> Vec<(&'static str, Caster)> {
    Vec::new()
}

/// 900 boxes, balls, capsules and pyramids fall 5 to 11 m, and roll downhill.
fn landing(ground: Shape) -> Result<Race> {
    let (mut world, mut random) =
        (World::builder().gravity([0.0, -10.0, 0.0]).build()?, Random::new(4));
    let rough = |shape| Collider::new(shape).friction(0.6);
    world.add(Body::fixed(rough(ground)))?;
    let kinds = [
        Shape::cuboid([0.5, 0.75, 1.0])?,
        Shape::ball(0.5)?,
        Shape::capsule([0.0, -0.75, 0.0], [0.0, 0.75, 0.0], 0.5)?,
        Shape::convex([Vector::Y, Vector::X, -Vector::X, Vector::Z, -Vector::Z])?,
    ];
    for (index, kind) in (0..900).zip(kinds.iter().cycle()) {
        let [x, z] =
            [index % 30, index / 30].map(|at| 55.0 + 5.0 * at as f32 + random.between(0.0, 1.0));
        let at = Vector::new(x, height(x, z) + random.between(5.0, 11.0), z);
        world.add(Body::dynamic(rough(kind.clone())).at(at).rotation(rotation(&mut random)))?;
    }
    Ok(Race::new(world, 400))
}

/// Takes one voxel from the top of a full cube in a world, and casts a ray into the hole.
fn dig(bench: &mut Bench) -> Result<()> {
    let mut full = World::new();
    let body = full.add(Body::fixed(columns(|_, _| VOXELS)?))?;
    let ground = full.body(body).and_then(|body| body.collider()).ok_or("no collider")?.id();
    // The step is odd, so no cell comes twice.
    let cells = || (0..DIGS as i32).map(|dig| dig * 40_503 % VOXELS.pow(2));
    let ours = Entrant::new("carom", |stopwatch| {
        let mut world = full.clone();
        let dig = |index: i32| {
            let (x, z) = (index % VOXELS, index / VOXELS);
            world.set_voxels(ground, [([x, VOXELS - 1, z], None)])?;
            let ray = Ray::new([x as f32 + 0.5, VOXELS as f32 + 9.0, z as f32 + 0.5], -Vector::Y);
            Ok(world.cast_ray(ray, Filter::default())?.map_or(f32::INFINITY, |hit| hit.distance))
        };
        stopwatch.time(DIGS, || cells().map(dig).collect::<Result<_>>()).map(Distances)
    });
    let aim = Entrant::aim(DIG_SECONDS, || Distances(vec![10.0; DIGS]));
    bench.race("terrain/dig", Unit::Microseconds, vec![ours, aim])
}

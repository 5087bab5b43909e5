//! Buoyancy and drag, from the exact part of a body that lies in water.
//!
//! A light body on water is a stiff spring, so the step is implicit. With the force `F` where the
//! body's velocity would take it, the drag `c` and the stiffness `k` of its waterline,
//! `(m + c dt + k dt²) Δv = F dt`. The body is that much heavier while it is solved. Forces stay
//! whole, so a raft sinks by exactly the weight of its load.

use std::f32::consts::PI;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::body::{ColliderState, WaterSettings};
use super::cells::{Bound, Cell, cells_of};
use super::dim::{
    DIM, DVector, Spin, Vector, cross, integrate_rotation, inverse_inertia, narrow, rotate,
    tangents, widen,
};
use super::math::{Aabb, Frame, Pose};
use super::query::Difference;
use super::shape::{Convex, Core, Shape};
use super::state::State;
use crate::base::each::Each;

/// A body, and the gravity where it is.
#[derive(Clone, Copy)]
pub(super) struct Floater<'a> {
    pub(super) state: &'a State,
    pub(super) body: u32,
    pub(super) gravity: Vector,
}

/// What water does to a body in one step.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Effect {
    /// On top of gravity.
    pub(super) acceleration: Vector,
    pub(super) torque: Spin,
    /// The shares of its inverse mass and inertia that it is solved with.
    pub(super) mobility: [f32; 2],
    pub(super) immersion: f32,
    pub(super) current: Vector,
}

/// A convex piece of water that a collider reaches, counted from its body's centre of mass.
#[derive(Clone, Debug)]
struct Pool {
    /// Those of its faces that may cut the collider.
    bounds: Range<usize>,
    water: WaterSettings,
    velocity: Vector,
    /// The height of its surface along up, if it has one.
    surface: Option<f32>,
}

/// Sums over the part of a body that is in water.
#[derive(Clone, Copy, Debug, Default)]
struct Displaced {
    volume: f32,
    mass: f32,
    /// Mass times each of: place, drag, angular drag, and the water's velocity.
    moment: Vector,
    drag: f32,
    angular_drag: f32,
    momentum: Vector,
    /// Along up: its highest point, and the surface over that.
    top: Option<[f32; 2]>,
}

impl Displaced {
    fn add(&mut self, pool: &Pool, volume: f32, centroid: Vector, top: f32) {
        let mass = pool.water.density * volume;
        self.volume += volume;
        self.mass += mass;
        self.moment += centroid * mass;
        self.drag += pool.water.drag * mass;
        self.angular_drag += pool.water.angular_drag * mass;
        self.momentum += pool.velocity * mass;
        let [known, surface] = self.top.unwrap_or([top; 2]);
        self.top = Some([known.max(top), surface.max(top).max(pool.surface.unwrap_or(top))]);
    }
}

/// A shape as water sees it.
#[derive(Clone, Debug)]
struct Hull {
    /// It is held so that no other takes its identity.
    _shape: Shape,
    cells: Vec<Cell>,
    is_used: bool,
}

/// The memory that buoyancy reuses.
#[derive(Clone, Debug, Default)]
pub(super) struct Buoyancy {
    hulls: FxHashMap<usize, Hull>,
    pools: Vec<Pool>,
    bounds: Vec<Bound>,
    /// What no pool has claimed yet, before and after one more.
    dry: [Vec<Cell>; 2],
}

/// Hulls that are kept although nothing floats on them now.
const SPARE_HULLS: usize = 64;

impl Buoyancy {
    pub(super) fn forget_unused(&mut self) {
        if self.hulls.len() > SPARE_HULLS {
            self.hulls.retain(|_, hull| std::mem::take(&mut hull.is_used));
        }
    }

    pub(super) fn effect_on(&mut self, floater: Floater<'_>, sources: &[u32]) -> Option<Effect> {
        let (Floater { state, body, gravity }, mut wet) = (floater, Displaced::default());
        let (bodies, timestep) = (&state.bodies, state.tuning.timestep);
        let own = &bodies.states[body];
        let solids = || {
            let all = own.colliders.iter().map(|&index| (index, &bodies.colliders[index]));
            all.filter(|(_, collider)| !collider.given.sensor)
        };
        let rotation = integrate_rotation(bodies.path(body).rotation, own.spin * timestep);
        let up = -(gravity * own.gravity_scale).normalize_or_zero();
        let weight = gravity * own.gravity_scale;
        // A cork may draw less than it falls in a step. If that fall would wet it, it is measured there.
        let sunk = [0.0, weight.length() * timestep * timestep].into_iter().find(|&sunk| {
            for (index, collider) in solids() {
                let pose = Pose { position: -up * sunk, rotation } * collider.pose;
                self.find_pools(floater, sources, index, (pose, up));
                self.immerse(collider, pose, up, &mut wet);
            }
            wet.mass.is_normal()
        })?;
        let whole: f32 = solids().map(|(_, collider)| measure(collider).0).sum();
        let (mass, immersion) = (bodies.mass_of(body), (wet.volume / whole).min(1.0));
        let (center, current) = (wet.moment / wet.mass, wet.momentum / wet.mass);
        let character = own.character.as_deref();
        let buoyancy = character.and_then(|own| own.gait.buoyancy);
        let share = buoyancy.map_or(1.0, |ratio| ratio * mass * immersion / wet.mass);
        let [displaced, drag] = [wet.mass, wet.drag].each(|amount| amount * share);

        let velocity = character.map_or_else(|| own.velocity_at(center), |own| own.drift);
        // The lift is gone once it has risen by its draught. Afloat, that is exact for a prism.
        let [top, surface] = wet.top?;
        let draught = top + surface - 2.0 * center.dot(up);
        let stiffness = if draught > 0.0 { weight.length() * displaced / draught } else { 0.0 };
        let force = (current - velocity) * drag - weight * displaced - up * (stiffness * sunk);
        let mobility = [drag, wet.angular_drag.max(drag)]
            .each(|drag| mass / (mass + (drag + stiffness * timestep) * timestep));
        let momentum = inverse_inertia(bodies.world_inverse_inertia(body)) * own.spin;
        Some(Effect {
            acceleration: (weight + force / mass) * mobility[0] - weight,
            torque: cross(center, force) * f32::from(sunk == 0.0)
                - momentum * (wet.angular_drag / mass),
            mobility,
            immersion,
            current,
        })
    }

    /// Lists the pieces of water that the collider `index` will reach, at `pose` from its centre.
    fn find_pools(
        &mut self,
        floater: Floater<'_>,
        sources: &[u32],
        index: u32,
        (pose, up): (Pose, Vector),
    ) {
        let Floater { state: State { bodies, tuning, .. }, body, gravity } = floater;
        let sphere = bodies.colliders[index].shape.bounding_sphere();
        let (middle, center) = (pose.to_world(sphere.center), bodies.path(body).center);
        self.pools.clear();
        self.bounds.clear();
        for &source in sources.iter().filter(|&&source| bodies.may_meet([source, index])) {
            let source = &bodies.colliders[source];
            let Some(water) = source.field().and_then(|field| field.water) else { continue };
            let path = bodies.path(source.body);
            let carried = bodies.states[source.body].velocity_at(narrow(center - path.center));
            let ahead = widen((bodies.states[body].velocity - carried) * tuning.timestep);
            let frame = path.frame_of(source).shifted(-center - ahead);
            let velocity = carried + rotate(path.offset_of(source).rotation, water.0.current);
            let (local, down) =
                (frame.local_point(widen(middle)), frame.local_vector(widen(gravity)));
            let region = Aabb::around(narrow(local), Vector::splat(sphere.radius));
            source.shape.visit_overlaps(region, |piece| {
                let (piece, first, mut is_apart) =
                    (source.shape.piece(piece), self.bounds.len(), false);
                let mut surface: Option<f32> = None;
                visit_normals(&piece, local, down, &mut |normal| {
                    let rim = piece.core.support(normal) + normal * f64::from(piece.radius);
                    let depth = (rim - local).dot(normal) as f32;
                    is_apart |= depth <= -sphere.radius;
                    let normal = narrow(frame.vector(normal));
                    if normal.dot(up) > 0.5 {
                        let height = middle.dot(up) + depth / normal.dot(up);
                        surface = Some(surface.map_or(height, |known| known.min(height)));
                    }
                    if depth < sphere.radius {
                        self.bounds.push(Bound { normal, offset: middle.dot(normal) + depth });
                    }
                });
                if !is_apart {
                    self.pools.push(Pool {
                        bounds: first..self.bounds.len(),
                        water: water.0,
                        velocity,
                        surface,
                    });
                }
                true
            });
        }
    }

    /// Adds the part of a collider that lies in the pools. Where those overlap, the first counts.
    fn immerse(&mut self, collider: &ColliderState, pose: Pose, up: Vector, wet: &mut Displaced) {
        let Self { hulls, pools, bounds, dry: [dry, left] } = self;
        let Some(first) = pools.first() else { return };
        let (volume, centroid) = measure(collider);
        let center = pose.to_world(centroid);
        match (&bounds[first.bounds.clone()], collider.shape.as_convex()) {
            ([], _) => {
                let top = center.dot(up) + collider.shape.inner_radius();
                return wet.add(first, volume, center, top);
            }
            (&[bound], Some(&Convex { core: Core::Point(_), radius })) if pools.len() == 1 => {
                let level = ((bound.offset - center.dot(bound.normal)) / radius).clamp(-1.0, 1.0);
                let (share, sunk) = cap(level);
                let top = center.dot(up) + radius * level;
                return wet.add(
                    first,
                    volume * share,
                    center - bound.normal * (radius * sunk),
                    top,
                );
            }
            _ => {}
        }
        let hull = hulls.entry(collider.shape.identity()).or_insert_with(|| Hull {
            _shape: collider.shape.clone(),
            cells: cells_of(&collider.shape, volume, centroid),
            is_used: true,
        });
        hull.is_used = true;
        dry.clear();
        dry.extend(hull.cells.iter().map(|cell| cell.at(pose)));
        for pool in &*pools {
            left.clear();
            for cell in &*dry {
                cell.clip(&bounds[pool.bounds.clone()], &mut |part, is_inside| {
                    if !is_inside {
                        return left.push(part);
                    }
                    let top = part.corners.iter().fold(f32::MIN, |top, it| top.max(it.dot(up)));
                    wet.add(pool, part.volume, part.centroid(), top);
                });
            }
            std::mem::swap(dry, left);
        }
    }
}

/// The volume and the centroid of the shape that a collider is weighed as.
fn measure(collider: &ColliderState) -> (f32, Vector) {
    let solid = collider.given.shape.skinned().or_else(|_| collider.shape.skinned());
    let whole = solid.and_then(|solid| solid.mass_properties(1.0));
    whole.map_or((0.0, Vector::ZERO), |whole| (whole.mass, whole.center))
}

/// Visits the outward normals of planes that bound a piece. A curved one gets its tangents at the
/// top, at the bottom, and nearest to `point`.
fn visit_normals(piece: &Convex, point: DVector, down: DVector, visit: &mut dyn FnMut(DVector)) {
    let mut both_ways = |normal: DVector| [normal, -normal].into_iter().for_each(&mut *visit);
    match &piece.core {
        Core::HalfSpace { normal, .. } => return visit(widen(*normal)),
        Core::Cuboid { .. } => DVector::AXES.into_iter().for_each(both_ways),
        Core::Hull(hull) => hull.normals.iter().map(widen).for_each(&mut *visit),
        &Core::Triangle([a, b, c]) if DIM == 2 => {
            let edges = [b - a, c - b, a - c].into_iter().filter_map(Vector::try_normalize);
            edges.for_each(|edge| both_ways(widen(tangents(edge)[0])));
        }
        Core::Point(_) => {}
        _ => down.try_normalize().into_iter().for_each(both_ways),
    }
    if piece.radius > 0.0 || !matches!(piece.core, Core::Cuboid { .. } | Core::Hull(_)) {
        let (dot, frame) = (
            Convex { core: Core::Point(Vector::ZERO), radius: 0.0 },
            Frame::IDENTITY.shifted(point),
        );
        let nearest = Difference { a: piece, b: &dot, frame: &frame }.gap(point, f64::MAX);
        nearest.into_iter().for_each(|gap| visit(gap.normal));
    }
}

/// Of a unit ball under a plane at `level` from its centre: the share that is there, and how far
/// the centroid of that part lies below the centre.
fn cap(level: f32) -> (f32, f32) {
    let section = 1.0 - level * level;
    let (share, moment) = if DIM == 2 {
        let half_width = section.sqrt();
        ((libm::acosf(-level) + level * half_width) / PI, 2.0 * section * half_width / (3.0 * PI))
    } else {
        (0.25 * (1.0 + level) * (1.0 + level) * (2.0 - level), 0.1875 * section * section)
    };
    if share > 0.0 { (share, (moment / share).min(1.0)) } else { (0.0, 0.0) }
}

//! Ghost contacts: manifolds whose normal points across a flush join.
//!
//! A body sinks a little into what carries it, so the side of the next flush piece is in its way.
//! No adjacency is needed to see that: a piece is flush if, along the normal of another manifold of
//! the same body, it stands no higher than that manifold does. This holds for triangles, parts,
//! tiles and separate bodies alike, and a real step fails it by its height.
//!
//! A flush manifold that is nearly parallel to the surface is a real support, and is kept. But
//! under a tilted box it has the normal of the box's face, and a fast box would climb that like a
//! ramp, and tilt further in every step. Such a manifold takes the normal of the surface.

use arrayvec::ArrayVec;

use super::body::Bodies;
use super::contact::Contact;
use super::dim::{DVector, Vector, narrow, widen};
use super::manifold::{Manifold, Role};
use super::query::Difference;
use crate::base::each::Each;
use crate::base::id::pair_key;
use crate::base::threads::{Gather, run_among};
use crate::base::tuning::{
    BRIDGED, FOOT, HARMLESS_TILT, MOST_CARRIERS, PARALLEL, SIDEWAYS, Tolerance,
};

/// Sides for one thread at a time.
const RUN: usize = 512;

/// One side of one manifold.
#[derive(Clone, Copy, Debug)]
struct Side {
    collider: u32,
    contact: u32,
    manifold: u32,
    /// Whether the collider is the contact's second.
    second: bool,
    separation: f32,
}

#[derive(Clone, Copy, Debug)]
enum Verdict {
    Ghost,
    /// It is to take this normal, toward the side.
    Level(Vector),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Ghosts {
    /// A bit for each body: whether it is dynamic and has a fresh contact.
    stirred: Vec<u64>,
    sides: Vec<Side>,
    verdicts: Gather<(Side, Verdict)>,
}

impl Ghosts {
    /// Decides anew which manifolds are ghosts, for each body that has a freshly measured one.
    pub(super) fn mark(&mut self, contacts: &mut [Contact], bodies: &Bodies, timestep: f32) {
        self.stirred.clear();
        let bit = |body: u32| (body as usize / 64, 1_u64 << (body % 64));
        for body in contacts.iter().filter(|contact| contact.fresh).flat_map(|own| own.bodies) {
            // In a stirred crowd no join is flush for long.
            if bodies.states[body].is_dynamic() && !bodies.states[body].history.is_stirred {
                let (word, bit) = bit(body);
                self.stirred.resize(bodies.paths.len().div_ceil(64), 0);
                self.stirred[word] |= bit;
            }
        }
        if self.stirred.is_empty() {
            return;
        }
        self.sides.clear();
        for (place, contact) in contacts.iter_mut().enumerate() {
            for side in [0, 1] {
                let (word, bit) = bit(contact.bodies[side]);
                if self.stirred[word] & bit == 0 {
                    continue;
                }
                for (index, manifold) in contact.manifolds.iter_mut().enumerate() {
                    if manifold.role == Role::Ghost {
                        // Whatever carried the body may be gone, so it must be proven again.
                        manifold.role = Role::Swept;
                    }
                    if manifold.role != Role::Open && !manifold.is_deep {
                        let (collider, separation) = (contact.colliders[side], manifold.separation);
                        self.sides.push(Side {
                            collider,
                            contact: place as u32,
                            manifold: index as u32,
                            second: side == 1,
                            separation,
                        });
                    }
                }
            }
        }
        self.sides.sort_unstable_by_key(|side| side.collider);
        let (sides, known) = (&self.sides[..], &*contacts);
        self.verdicts.fill(sides.len(), run_among(sides.len(), RUN), |range, verdicts| {
            // A collider belongs to the run that has its first side.
            let first_from = |at: usize| {
                let last = at.checked_sub(1).map(|last| sides[last].collider);
                at + sides[at..].iter().take_while(|own| Some(own.collider) == last).count()
            };
            let own = &sides[first_from(range.start)..first_from(range.end)];
            for sides in own.chunk_by(|a, b| a.collider == b.collider) {
                judge(sides, (known, bodies), timestep, verdicts);
            }
        });
        for (side, verdict) in self.verdicts.drain() {
            let own = &mut contacts[side.contact as usize].manifolds[side.manifold as usize];
            match verdict {
                Verdict::Ghost => own.set_role(Role::Ghost),
                Verdict::Level(up) => own.level(if side.second { up } else { -up }),
            }
        }
    }
}

/// Finds the ghosts among the sides of one collider.
fn judge(
    sides: &[Side],
    (contacts, bodies): (&[Contact], &Bodies),
    timestep: f32,
    verdicts: &mut Vec<(Side, Verdict)>,
) {
    if sides.len() < 2 {
        return;
    }
    let order = |a: &Side, b: &Side| {
        let key = |own: &Side| (pair_key(contacts[own.contact as usize].colliders), own.manifold);
        a.separation.total_cmp(&b.separation).then_with(|| key(a).cmp(&key(b)))
    };
    let mut deepest = ArrayVec::<&Side, MOST_CARRIERS>::new();
    for side in sides {
        let place = deepest.partition_point(|own| order(own, side).is_lt());
        if place < MOST_CARRIERS {
            deepest.truncate(MOST_CARRIERS - 1);
            deepest.insert(place, side);
        }
    }
    let mut carriers: ArrayVec<_, MOST_CARRIERS> =
        deepest.iter().map(|side| side.plane(contacts, bodies)).collect();
    let rest = sides
        .iter()
        .filter(|own| deepest.is_full() && order(own, deepest[MOST_CARRIERS - 1]).is_gt());
    // From the shallowest, so that of two that hide each other, the deeper is kept.
    for (index, suspect) in
        rest.map(|own| (MOST_CARRIERS, own)).chain(deepest.iter().copied().enumerate().rev())
    {
        let own = carriers.get(index).copied();
        let own = own.unwrap_or_else(|| suspect.plane(contacts, bodies));
        let contact = &contacts[suspect.contact as usize];
        let tolerance = contact.tolerance;
        let mut deeper = carriers
            .iter()
            .take_while(|other| {
                other.separation <= own.separation + unevenness([&own, other], &tolerance)
            })
            .filter(|other| other.is_solid & (other.piece == own.piece));
        let manifold = &contact.manifolds[suspect.manifold as usize];
        let flush = |carrier| is_flush(suspect, contact, [&own, carrier], bodies);
        let is_heaped = contact.bodies.iter().all(|&body| bodies.states[body].history.is_crowded);
        let crosses = |carrier: &Plane| {
            points_across(manifold, [&own, carrier], &tolerance)
                && !(is_heaped && own.up.dot(carrier.up) > SIDEWAYS)
        };
        if deeper.clone().any(|carrier| crosses(carrier) && flush(carrier)) {
            verdicts.push((*suspect, Verdict::Ghost));
            carriers.get_mut(index).into_iter().for_each(|own| own.is_solid = false);
        } else if let Some(slide) = fast_slide(contact, bodies, timestep)
            && let Some(&Plane { up, .. }) = deeper
                .find(|&carrier| misleads(slide, [&own, carrier], &tolerance) && flush(carrier))
        {
            verdicts.push((*suspect, Verdict::Level(up)));
            carriers.get_mut(index).into_iter().for_each(|own| own.up = up);
        }
    }
}

/// The surface that one side of a manifold lies on.
#[derive(Clone, Copy)]
struct Plane {
    /// The side's own piece, and the normal that points toward it.
    piece: u32,
    contact: u32,
    up: Vector,
    separation: f32,
    is_solid: bool,
    /// A point of it, as a body's centre and an arm from there.
    center: DVector,
    arm: Vector,
}

impl Side {
    #[inline(always)]
    fn plane(&self, contacts: &[Contact], bodies: &Bodies) -> Plane {
        let contact = &contacts[self.contact as usize];
        let manifold = &contact.manifolds[self.manifold as usize];
        Plane {
            contact: self.contact,
            piece: manifold.pieces[usize::from(self.second)],
            up: if self.second { manifold.normal } else { -manifold.normal },
            separation: self.separation,
            is_solid: manifold.is_solid(),
            center: bodies.path(contact.bodies[1]).center,
            arm: manifold.points[0].arm,
        }
    }
}

/// How far from flush two pieces may be. Separate colliders are laid by eye, but within one shape
/// a slight bend is meant, and a ball must follow it.
#[inline(always)]
fn unevenness([a, b]: [&Plane; 2], tolerance: &Tolerance) -> f32 {
    if a.contact == b.contact { tolerance.graze } else { tolerance.slop }
}

/// Whether a manifold is neither on the surface of `carrier` nor a face that bridges to it.
#[inline(always)]
fn points_across(manifold: &Manifold, [own, carrier]: [&Plane; 2], tolerance: &Tolerance) -> bool {
    let cosine = own.up.dot(carrier.up);
    cosine <= PARALLEL
        && (cosine <= BRIDGED || spread(manifold, own.up - carrier.up) <= tolerance.margin)
}

/// How far the two bodies move against each other in a step, if that is beyond the margin.
#[inline(always)]
fn fast_slide(contact: &Contact, bodies: &Bodies, timestep: f32) -> Option<Vector> {
    let [a, b] = contact.fresh.then(|| contact.bodies.each(|body| bodies.states[body].velocity))?;
    Some((b - a) * timestep)
        .filter(|slide| slide.length_squared() > contact.tolerance.margin.powi(2))
}

/// Whether a `slide` runs along the surface of `carrier`, and a normal near to that one slants it.
#[inline]
fn misleads(slide: Vector, [own, carrier]: [&Plane; 2], tolerance: &Tolerance) -> bool {
    own.up.dot(carrier.up) > BRIDGED
        && slide.dot(own.up).abs() > slide.dot(carrier.up).abs() + HARMLESS_TILT * tolerance.slop
}

/// Whether the other piece of `suspect` lies under the surface that `carrier` touches.
#[inline]
fn is_flush(
    suspect: &Side,
    contact: &Contact,
    [plane, carrier]: [&Plane; 2],
    bodies: &Bodies,
) -> bool {
    let (manifold, up) = (&contact.manifolds[suspect.manifold as usize], carrier.up);
    // A point well above the carrying surface settles it without a look at the shapes.
    let level = narrow(carrier.center - plane.center) + carrier.arm;
    let most = 2.0 * contact.tolerance.margin - carrier.separation.min(0.0);
    if manifold.points.iter().any(|point| (point.arm - level).dot(up) > most) {
        return false;
    }
    let other = usize::from(!suspect.second);
    let [under, own] =
        [contact.colliders[other], suspect.collider].each(|index| &bodies.colliders[index]);
    // A ball that has sunk in meets the foot of a rising piece early. The sweep finds its face.
    let foot = manifold.points[0].arm - plane.up * plane.separation;
    let floor = level - up * carrier.separation;
    if own.is_round && suspect.second && (foot - floor).dot(up) <= FOOT * contact.tolerance.graze {
        return true;
    }
    let [of_under, of_own] =
        [under, own].each(|collider| bodies.path(collider.body).frame_of(collider));
    let (a, b) = (under.shape.piece(manifold.pieces[other]), own.shape.piece(plane.piece));
    if !under.shape.is_bounded() {
        return false;
    }
    let difference = Difference { a: &a, b: &b, frame: &of_under.sees(&of_own) };
    difference.gap_along(of_under.local_vector(widen(up)))
        >= f64::from(carrier.separation - unevenness([plane, carrier], &contact.tolerance))
}

/// How far apart the points of a manifold are along a direction of any length.
#[inline]
fn spread(manifold: &Manifold, direction: Vector) -> f32 {
    let heights = manifold.points.iter().map(|point| point.arm.dot(direction));
    let [low, high] =
        heights.fold([f32::MAX, f32::MIN], |[low, high], at| [low.min(at), high.max(at)]);
    (high - low) / direction.length()
}

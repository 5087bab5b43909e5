//! Crowds, impacts, their clusters and the last resort.

/// Nothing leaves a wedge at more than this many times the speed of what closes it.
pub(crate) const SQUIRT: f32 = 4.0;

/// Times that a step may solve a crowd again with the hits that were found in it.
pub(crate) const CROWD_ROUNDS: usize = 3;

/// The same where thin bodies settle, and the most manifolds of such an island.
pub(crate) const SETTLING: (usize, u32) = (10, 256);

/// One impact in a crowd costs as much as solving and certifying this many manifolds.
pub(crate) const IMPACT_COST: u32 = 64;

/// Impacts in a row that a body may have without getting anywhere, before it joins an impact zone.
pub(crate) const CHATTER_BUDGET: u16 = 16;

/// The same once the impacts of its island have changed as many paths as the first of these, and
/// the second for each manifold. That bounds the work of a step by the size of its crowds.
pub(crate) const HURRIED_CHATTER_BUDGET: u16 = 3;
pub(crate) const ISLAND_BUDGET: (u32, f32) = (512, 0.125);

/// A body of an anchored mechanism may chatter this much more, by the end of a step.
pub(crate) const LEG_CHATTER: f32 = 64.0;

/// All impacts that a body may have in one step.
pub(crate) const IMPACT_BUDGET: u16 = 2048;

/// Fewer hits than this are no crowd.
pub(crate) const CROWD_HITS: u32 = 4;

/// A hit is a shot if the smaller body crosses this many of its radii in a step. Shots keep their
/// exact times, since all that follows from them happens within the step.
pub(crate) const SHOT: f32 = 8.0;

/// A normal within this sine of a face's is that face's.
pub(crate) const ON_FACE: f32 = 1e-4;

/// The true normal must explain this share of the approach, or the hit is on a real step.
pub(crate) const EXPLAINED: f32 = 0.1;

/// The face of a piece that rises from a join must explain this share. With none, the same hit
/// would recur.
pub(crate) const RISING: f32 = 0.01;

/// Slops: the most depth that a ball takes along from one piece of a track to the next.
pub(crate) const KEPT_DEPTH: f32 = 5.0;

/// Slops: a ball that comes to a join deeper than this climbs out, at a speed of this many times the
/// excess in a step.
pub(crate) const UNLIFTED: f32 = 2.0;
pub(crate) const LIFT_RATE: f32 = 2.0;

/// Pieces are in one plane if the cosine between their normals is above this.
pub(crate) const COPLANAR: f32 = 0.999;

/// An impact that finds no way out counts as this many.
pub(crate) const JAM_COST: u16 = 4;

/// Bodies in a cluster at first. It doubles as a body chatters, up to `MOST_MEMBERS`.
pub(crate) const FEW_MEMBERS: usize = 8;
pub(crate) const MOST_MEMBERS: usize = 64;

/// A bounce is solved for its pair alone until a body has chattered this often. That is what hands
/// momentum down a row of balls. From then on, points that are about to touch count as well.
pub(crate) const LONE_HITS: u16 = 2;

/// A share of gravity: a path that gains this much is a free fall, whatever the rounding.
pub(crate) const FREE_FALL: f32 = 0.9;

/// Bounces with this restitution do not die out within a step.
pub(crate) const LIVELY: f32 = 0.9;

/// A solve ends at this share of the speed of impact, or of the speed that uses up the slop.
pub(crate) const IMPACT_PRECISION: f32 = 3e-3;

/// Sweeps times rows for one solve, the fewest and the most, and those after each time that it
/// grows.
pub(crate) const SWEEP_WORK: usize = 1024;
pub(crate) const FEWEST_SWEEPS: usize = 8;
pub(crate) const MOST_SWEEPS: usize = 48;
pub(crate) const ROUGH_SWEEPS: usize = 4;

/// The links of each kind that are looked at for one member.
pub(crate) const MOST_LINKS: usize = 16;

/// A link whose normal has turned further than this cosine is now across a join.
pub(crate) const SAME_LINK: f32 = 0.7;

/// A body this many times heavier than another hardly feels it.
pub(crate) const OVERWHELMING: f32 = 1e3;

/// Walls that a zone may hit before it stops trying to slide. A hit of a large one counts for more.
pub(crate) const ZONE_HITS: u8 = 12;

/// A zone of this many bodies keeps its path unless a far heavier one joins it.
pub(crate) const LARGE_ZONE: u32 = 8;

/// A wall with a cosine above this to one that is known takes its place.
pub(crate) const SAME_WALL: f32 = 0.99;

/// A wall backs a zone against a hit if the cosine between their normals is above this.
pub(crate) const BACKING: f32 = 0.7;

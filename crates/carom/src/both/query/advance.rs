//! Conservative advancement: two moving pieces are stepped forward by spans of time that are
//! proven clear, until they touch.

use super::dim::{DVector, dspin_cross, dspin_length};
use super::math::{Frame, Motion};
use super::shape::{Convex, Core};
use super::{Accuracy, Difference};

/// A hit is dated back to its first touch only if the normal has since turned less than this.
/// Otherwise the touch was a graze over an edge, and its normal would be a ghost.
const SAME_NORMAL: f64 = 0.7;

/// Two pieces and how they move.
pub(crate) struct Approach<'a> {
    pieces: [&'a Convex; 2],
    motions: [Motion; 2],
    accuracy: Accuracy,
}

/// How the two lie at one time, in world axes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Probe {
    pub(crate) time: f64,
    pub(crate) gap: f64,
    pub(crate) normal: DVector,
    pub(crate) on_a: DVector,
}

/// The gaps that tell a hit from a graze. From `touch` on, each is below the one before.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Depths {
    /// Advancement aims for this gap, which is zero or below.
    pub(crate) aim: f64,
    /// From this gap, a little above, the pieces touch.
    pub(crate) touch: f64,
    /// A touch that goes on to this gap is a hit.
    pub(crate) hit: f64,
    /// The gap is proven to stay above this until the hit, or until the end.
    pub(crate) floor: f64,
}

impl<'a> Approach<'a> {
    #[inline]
    pub(crate) fn new(pieces: [&'a Convex; 2], motions: [&Motion; 2]) -> Self {
        let motions = [motions[0].as_felt_by(pieces[0]), motions[1].as_felt_by(pieces[1])];
        Self { pieces, motions, accuracy: Accuracy::EXACT }
    }

    /// Lets probes settle for less.
    #[inline(always)]
    pub(crate) fn with_accuracy(self, accuracy: Accuracy) -> Self {
        Self { accuracy, ..self }
    }

    #[inline(always)]
    pub(crate) fn spins(&self) -> bool {
        self.motions[0].spins() || self.motions[1].spins()
    }

    #[inline(always)]
    fn frames_at(&self, time: f64) -> [Frame; 2] {
        [self.motions[0].frame_at(time), self.motions[1].frame_at(time)]
    }

    /// Measures the pair at `time`. `guess` is a likely normal. Two half-spaces have no measure.
    pub(crate) fn probe(&self, time: f64, guess: DVector) -> Option<Probe> {
        self.measure(time, &self.frames_at(time), guess)
    }

    /// Measures the pair at the start.
    #[inline]
    pub(crate) fn first_probe(&self) -> Option<Probe> {
        self.probe(0.0, self.motions[1].frame.offset - self.motions[0].frame.offset)
    }

    #[inline]
    fn measure(&self, time: f64, [of_a, of_b]: &[Frame; 2], guess: DVector) -> Option<Probe> {
        let [a, b] = self.pieces;
        let difference = Difference { a, b, frame: &of_a.sees(of_b) };
        let gap = difference.rough_gap(of_a.local_vector(guess), f64::INFINITY, self.accuracy)?;
        let (normal, on_a) = (of_a.vector(gap.normal), of_a.point(gap.on_a));
        Some(Probe { time, gap: gap.distance, normal, on_a })
    }

    /// The velocity of `b` against `a` at the probe's point.
    #[inline]
    pub(crate) fn relative_velocity(&self, probe: &Probe) -> DVector {
        let [a, b] = &self.motions;
        b.velocity_at(probe.on_a, probe.time) - a.velocity_at(probe.on_a, probe.time)
    }

    #[inline]
    pub(crate) fn closing_speed(&self, probe: &Probe) -> f64 {
        -self.relative_velocity(probe).dot(probe.normal)
    }

    /// Whether the gap surely stays above `floor` until `end`, by the one `axis` alone. That needs
    /// two support points, where a probe needs a search.
    #[inline]
    pub(crate) fn stays_above(&self, axis: DVector, floor: f64, end: f64) -> bool {
        let ([a, b], frames) = (self.pieces, self.frames_at(0.0));
        if [a, b].iter().any(|own| matches!(own.core, Core::HalfSpace { .. })) {
            return false;
        }
        let difference = Difference { a, b, frame: &frames[0].sees(&frames[1]) };
        let gap = difference.gap_along(frames[0].local_vector(axis));
        let probe = Probe { time: 0.0, gap, normal: axis, on_a: self.motions[1].pivot };
        gap > floor && self.safe_span(&probe, &frames, gap - floor, end) >= end
    }

    /// The first touch after `start`, and by `touch_by`, that becomes a hit by `end`.
    ///
    /// `is_hit` can settle a touch at once. Running out of `iterations` is a hit at the last time
    /// that was proven clear.
    pub(crate) fn first_hit(
        &self,
        start: Probe,
        depths: Depths,
        [touch_by, end]: [f64; 2],
        iterations: usize,
        is_hit: &dyn Fn(&Probe) -> Option<Probe>,
    ) -> Option<Probe> {
        let (mut probe, mut frames) = (start, self.frames_at(start.time));
        let mut touch: Option<Probe> = None;
        for _ in 0..iterations {
            if probe.gap <= depths.hit {
                let hit = touch.filter(|touch| self.leads_to(touch, &probe)).unwrap_or(probe);
                return (hit.time <= touch_by).then_some(hit);
            }
            if probe.gap > depths.touch {
                touch = None;
            } else if touch.is_none_or(|touch| touch.normal.dot(probe.normal) < SAME_NORMAL) {
                if probe.time > touch_by {
                    return None;
                }
                if self.surely_sinks(&probe, depths.hit, end) {
                    return Some(probe);
                }
                if let Some(hit) = is_hit(&probe) {
                    return Some(hit);
                }
                touch = Some(probe);
            }
            let (slack, left) = (probe.gap - depths.floor, end - probe.time);
            let mut span = self.safe_span(&probe, &frames, slack, left);
            if left <= 0.0 || (span >= left && probe.gap - slack * left / span > depths.hit) {
                return None;
            }
            if touch.is_none() {
                // The bound is concave in time, so this share of the span stops short of touching.
                span *= (probe.gap - depths.aim) / slack;
                if probe.time + span > touch_by {
                    return None;
                }
            }
            let time = end.min(probe.time + span);
            frames = self.frames_at(time);
            probe = self.measure(time, &frames, probe.normal)?;
        }
        (probe.time <= touch_by).then_some(probe)
    }

    /// Whether the approach at `touch` is what took the pair to `deep`. If it is not, the pair slid
    /// or turned into the overlap, and an impulse at the touch would not prevent it.
    fn leads_to(&self, touch: &Probe, deep: &Probe) -> bool {
        let explained = self.closing_speed(touch) * (deep.time - touch.time);
        touch.normal.dot(deep.normal) >= SAME_NORMAL && explained >= 0.5 * (touch.gap - deep.gap)
    }

    /// Whether two rounded pieces in straight motion reach the gap `hit` by `end`, judged from the
    /// two points of their cores that are nearest now.
    #[inline]
    fn surely_sinks(&self, probe: &Probe, hit: f64, end: f64) -> bool {
        let radius = f64::from(self.pieces[0].radius) + f64::from(self.pieces[1].radius);
        let velocity = self.motions[1].velocity - self.motions[0].velocity;
        let step = probe.normal * (probe.gap + radius);
        !self.spins() && passes_within(step, velocity, end - probe.time, radius + hit)
    }

    /// A span of time in which the gap surely shrinks by less than `slack`. A span beyond
    /// `horizon` means that the gap loses at most the matching share of `slack` by then.
    fn safe_span(&self, probe: &Probe, frames: &[Frame; 2], slack: f64, horizon: f64) -> f64 {
        if !self.spins() {
            return first_root(slack, -self.closing_speed(probe), 0.0);
        }
        // An axis serves best when it turns with the piece whose face it is normal to.
        let mut span = 0.0_f64;
        for holder in [0, 1] {
            if span < horizon && !matches!(self.pieces[1 - holder].core, Core::HalfSpace { .. }) {
                span = span.max(self.span_on_axis_of(holder, probe, frames, slack, horizon));
            }
        }
        span
    }

    /// `safe_span` by an axis that starts as the normal and turns with `holder`.
    ///
    /// Along it the holder's extent is constant, and the height of each point of the other piece is
    /// at least a parabola in time. The least of those parabolas is concave, so any chord of it is
    /// a safe bound, and one support point gives the far end of a chord.
    fn span_on_axis_of(
        &self,
        holder: usize,
        probe: &Probe,
        frames: &[Frame; 2],
        slack: f64,
        horizon: f64,
    ) -> f64 {
        let (held, other) = (&self.motions[holder], &self.motions[1 - holder]);
        let (piece, frame) = (self.pieces[1 - holder], &frames[1 - holder]);
        let axis = if holder == 0 { probe.normal } else { -probe.normal };
        let pivot = other.pivot_at(probe.time);
        let (apart, velocity) = (pivot - held.pivot_at(probe.time), other.velocity - held.velocity);

        let sway = dspin_cross(held.spin, axis);
        let (sway_rate, speed) = (sway.length(), velocity.length());
        let pivot_rate = sway.dot(apart) + axis.dot(velocity);
        let pivot_bend =
            sway_rate * (held.spin_rate() * (apart.length() + speed * horizon) + 2.0 * speed);

        let relative_spin = dspin_length(held.spin - other.spin);
        let tilt = dspin_cross(held.spin - other.spin, axis);
        let tilt_rate = relative_spin.min(tilt.length() + relative_spin * sway_rate * horizon);
        let reach = other.reach(piece);
        let bend = pivot_bend + reach * (other.spin_rate() * tilt_rate + relative_spin * sway_rate);

        let lowest_arm = |time: f64| {
            frame.point(piece.core.support(-frame.local_vector(axis + tilt * time))) - pivot
        };
        let mut arm = lowest_arm(0.0);
        let height = arm.dot(axis);
        // However it turns, the piece stays in a ball about its pivot.
        let mut span = first_root(slack - (reach + height), pivot_rate, pivot_bend);
        let mut trial = horizon;
        for _ in 0..3 {
            let own_slack = slack + (arm.dot(axis) - height);
            trial = trial.min(first_root(own_slack, pivot_rate + arm.dot(tilt), bend));
            if trial <= span {
                break;
            }
            arm = lowest_arm(trial);
            let chord_rate = pivot_rate + arm.dot(tilt) + (arm.dot(axis) - height) / trial;
            let root = first_root(slack, chord_rate, bend);
            span = span.max(if trial < horizon { root.min(trial) } else { root });
            if span >= 0.9 * trial {
                break;
            }
        }
        span
    }
}

/// When `height + rate * t - bend * t² / 2` first reaches zero, by the root that does not cancel.
#[inline]
fn first_root(height: f64, rate: f64, bend: f64) -> f64 {
    if height <= 0.0 {
        return 0.0;
    }
    if bend <= 0.0 {
        return if rate < 0.0 { height / -rate } else { f64::INFINITY };
    }
    let root = (rate * rate + 2.0 * bend * height).sqrt();
    if rate < 0.0 { 2.0 * height / (root - rate) } else { (root + rate) / bend }
}

/// Whether a point that leaves `start` at `velocity` comes within `reach` of the origin by `end`.
#[inline]
pub(super) fn passes_within(start: DVector, velocity: DVector, end: f64, reach: f64) -> bool {
    let closing = -start.dot(velocity);
    reach > 0.0 && closing > 0.0 && {
        let time = end.min(closing / velocity.length_squared());
        (start + velocity * time).length_squared() <= reach * reach
    }
}

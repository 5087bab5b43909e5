//! Characters make way for each other.
//!
//! Left to their masses, two that meet head on would stall, and a crowd would arch over a door as
//! grain does. So one that is walked into steps aside, and those that are held up take turns to
//! push, drawn by a hash of who they are and when. Those at the back mostly wait, and whoever has
//! got going is let through.

use super::body::{Bodies, Character, horizontal};
use super::dim::{DIM, Vector, across, narrow, tangents, widen};
use crate::base::digest::mix;
use crate::base::each::Each;
use crate::base::tuning::{
    EDGING, HEAD_ON, HELD_UP, OPEN_WAY, PATIENCE, QUEUE_TURNS, SIDESTEP, TURN_TIME, Tuning, WAITING,
};

/// A character, and another beside it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Meeting {
    pub(super) body: u32,
    pub(super) other: u32,
    /// Toward `body`.
    pub(super) normal: Vector,
}

/// Decides who steps aside and who yields in the next step. `meetings` are grouped by `body`.
pub(super) fn make_way(
    bodies: &mut Bodies,
    order: &[(u32, u32)],
    meetings: &[Meeting],
    time: f64,
    tuning: &Tuning,
) {
    for &(_, body) in order {
        let moved = narrow(bodies.path(body).center - bodies.states[body].previous.position);
        let Some(own) = bodies.states[body].character.as_deref_mut() else { continue };
        let (walk, velocity) =
            (horizontal(own.walk, own.up()), moved / tuning.timestep - own.carry);
        // One that slides along a wall as fast as that allows is getting somewhere.
        let open = own.manners.open_pace.filter(|open| open.length() > OPEN_WAY * walk.length());
        let way = open.unwrap_or(walk);
        let is_held_up = velocity.dot(way) < HELD_UP * way.length_squared();
        let manners = &mut own.manners;
        manners.held_up = if is_held_up { manners.held_up + tuning.timestep } else { 0.0 };
        manners.waits_for = (manners.waits_for - tuning.timestep).max(0.0) * f32::from(is_held_up);
        manners.yields = manners.waits_for > 0.0;
        manners.aside *= (1.0 - SIDESTEP.1 * tuning.timestep).max(0.0);
        manners.aside *= f32::from(manners.aside.length() > tuning.rest_speed);
    }
    let turn = (time / TURN_TIME) as u64;
    for group in meetings.chunk_by(|a, b| a.body == b.body) {
        let (body, mut aside, mut yields) = (group[0].body, Vector::ZERO, false);
        let (mut edging, mut waits_for) = (Vector::ZERO, 0.0_f32);
        let rank = |body: u32| mix(turn, bodies.states[body].serial);
        for meeting in group {
            let pair = [body, meeting.other].each(|own| bodies.states[own].character.as_deref());
            let [Some(own), Some(other)] = pair else { continue };
            // Seen from the side, there is no way round another.
            if DIM == 2 && own.up() != Vector::ZERO {
                continue;
            }
            edging = edge_along(own);
            aside += sidestep(own, other, meeting.normal, bodies.apart([meeting.other, body]));
            let [way, theirs] =
                [own, other].each(|own| horizontal(own.walk, own.up()).normalize_or_zero());
            let is_behind = meeting.normal.dot(way) < -HEAD_ON.0 && way.dot(theirs) > 0.0;
            let is_their_turn = match other.manners.held_up > PATIENCE {
                true => {
                    rank(meeting.other) > rank(body)
                        || is_behind && !turn.is_multiple_of(QUEUE_TURNS)
                }
                false => !is_behind && meeting.normal.dot(theirs) > -HEAD_ON.1,
            };
            if own.manners.held_up > PATIENCE && theirs != Vector::ZERO && is_their_turn {
                yields = true;
                // The other may have lost touch with it, and still not be past.
                if other.manners.held_up <= PATIENCE {
                    let width = 2.0 * bodies.states[meeting.other].inner_radius;
                    waits_for =
                        waits_for.max((WAITING.0 * width / other.walk.length()).min(WAITING.1));
                }
            }
        }
        if let Some(own) = bodies.states[body].character.as_deref_mut() {
            own.manners.yields = yields;
            own.manners.waits_for = own.manners.waits_for.max(waits_for);
            aside += edging * f32::from(!yields);
            if aside != Vector::ZERO {
                own.manners.aside = aside.clamp_length_max(tuning.push_speed);
            }
        }
    }
}

/// One that walks at a door from beside it would creep ever more slowly toward the opening, and
/// lose its turn. So it goes on along the wall at a fair pace.
fn edge_along(own: &Character) -> Vector {
    let (way, open) = own.manners.open_pace.unwrap_or_default().normalize_and_length();
    let fair = EDGING.0 * horizontal(own.walk, own.up()).length();
    way * (fair * f32::from(open < fair && open > EDGING.1 * fair))
}

/// The velocity that takes a character out of the way of an `other`, from which it lies `apart`.
fn sidestep(own: &Character, other: &Character, normal: Vector, apart: Vector) -> Vector {
    let up = own.up();
    let (way, speed) = horizontal(other.walk, up).normalize_and_length();
    let goes_along = horizontal(own.walk, up).normalize_or_zero().dot(way) > HEAD_ON.1;
    if speed == 0.0 || goes_along || normal.dot(way) < HEAD_ON.0 {
        return Vector::ZERO;
    }
    // Two that are exactly in line each keep to their own right.
    let right = across(widen(up), widen(way)).map_or(tangents(way)[0], narrow);
    let side = horizontal(horizontal(apart, up), way) + right * (1e-3 * apart.length());
    side.normalize_or_zero() * (SIDESTEP.0 * speed)
}

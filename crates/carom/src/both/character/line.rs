//! A tangle seen from the side, where characters can only spread into a line.
//!
//! Pushes between neighbours would take a time that grows with the square of its length. But in a
//! line each one's place follows from its rank, so all head for their places at once.

use super::body::Bodies;
use super::dim::{Vector, tangents, widen};
use super::figure::Figure;
use crate::base::each::Each;
use crate::base::sort;
use crate::base::tuning::{LINE_DONE, LINE_TIME, LONG_LINE, ONE_SPOT, TANGLE_SAMPLE, Tuning};

/// A figure, measured along the ground.
#[derive(Clone, Copy, Debug)]
struct Place {
    figure: usize,
    line: usize,
    x: f64,
    /// Whether something that it cannot push stands behind it, and ahead of it.
    walls: [bool; 2],
    /// How far it has spread in the last step.
    stride: f32,
}

/// The memory that finding lines reuses.
#[derive(Clone, Debug, Default)]
pub(super) struct Lines {
    places: Vec<Place>,
    /// The last place of each line so far, the most recent last.
    ends: Vec<Place>,
}

impl Lines {
    /// Tells `send` the velocity of each figure in a long line that is tangled.
    pub(super) fn spread(
        &mut self,
        (figures, bodies): (&[Figure], &Bodies),
        up: Vector,
        tuning: &Tuning,
        mut send: impl FnMut(usize, Vector),
    ) {
        let along = tangents(up)[0];
        self.find(figures, bodies, (up, along), tuning);
        for line in self.places.chunk_by(|a, b| a.line == b.line) {
            if line.len() < LONG_LINE || !line.windows(2).any(|pair| is_tangled(pair, figures)) {
                continue;
            }
            let middles = || {
                line.iter().scan(0.0, |end, own| {
                    let half = f64::from(ONE_SPOT.1 * figures[own.figure].outer_radius);
                    *end += 2.0 * half;
                    Some(*end - half)
                })
            };
            let (first, last) = (middles().next().unwrap_or(0.0), middles().last().unwrap_or(0.0));
            let wall =
                |side: usize| line.iter().filter(move |own| own.walls[side]).map(|own| own.x);
            let (low, high) = (wall(0).fold(f64::MIN, f64::max), wall(1).fold(f64::MAX, f64::min));
            // Its middle stays where it is, as far as walls allow. With no room it is evenly tight.
            let scale = ((high - low) / (last - first)).clamp(0.0, 1.0);
            let shifts =
                || line.iter().zip(middles()).map(|(own, to)| own.x - scale * (to - first));
            let start = shifts().sum::<f64>() / line.len() as f64;
            let start = start.min(high - scale * (last - first)).max(low);
            let furthest = shifts().fold(0.0, |most: f64, own| most.max((start - own).abs()));
            let speed = figures[line[0].figure].top_speed(tuning);
            let speed = f64::from(speed).max(0.5 * scale * (last - first) / LINE_TIME);
            let rate = (speed / furthest).min(0.5 / f64::from(tuning.timestep));
            for (own, shift) in line.iter().zip(shifts()) {
                send(own.figure, along * (rate * (start - shift)) as f32);
            }
        }
    }

    /// Sorts the movable figures that have this up into lines, each in order along the ground.
    fn find(
        &mut self,
        figures: &[Figure],
        bodies: &Bodies,
        (up, along): (Vector, Vector),
        tuning: &Tuning,
    ) {
        self.places.clear();
        for (figure, own) in figures.iter().enumerate().filter(|(_, own)| own.up == up) {
            let character = bodies.states[own.body].character.as_deref();
            let Some(character) = character.filter(|own| !own.gait.immovable) else { continue };
            let wall = character.footing.wall.filter(|wall| {
                bodies.states.find(wall.part.body.0).is_some_and(|other| {
                    !bodies.states[other].is_loose()
                        || bodies.states[other].is_dynamic()
                            && bodies.mass_of(other) > bodies.mass_of(own.body)
                })
            });
            let facing = wall.map_or(0.0, |wall| wall.normal.dot(along));
            self.places.push(Place {
                figure,
                line: figure,
                x: own.center.dot(widen(along)),
                walls: [facing > 0.5, facing < -0.5],
                stride: character.manners.spread.length() * tuning.timestep,
            });
        }
        let body = |own: &Place| figures[own.figure].body;
        sort::by(&mut self.places, |a, b| a.x.total_cmp(&b.x).then(body(a).cmp(&body(b))));
        self.ends.clear();
        for own in &mut self.places {
            let follows = |end: &Place| {
                let ([a, b], gap) =
                    ([end, own].each(|it| &figures[it.figure]), (own.x - end.x) as f32);
                let (reach, rise) = (a.outer_radius + b.outer_radius, b.center - a.center);
                // One that is about to be run into joins, since there is no way round it.
                gap <= ONE_SPOT.1 * reach + 2.0 * end.stride.max(own.stride)
                    && rise.dot(widen(up)).abs() as f32
                        <= ONE_SPOT.0 * (a.half_height + b.half_height)
                    && !((end.walls[1] || own.walls[0]) && gap > ONE_SPOT.0 * reach)
                    && bodies.may_meet([a.collider, b.collider])
            };
            let recent = self.ends.len().saturating_sub(TANGLE_SAMPLE);
            if let Some(found) = self.ends[recent..].iter().rposition(follows) {
                own.line = self.ends.remove(recent + found).line;
            }
            self.ends.push(*own);
        }
        sort::by_key(&mut self.places, |own| own.line);
    }
}

/// Whether two neighbours have been put on one spot, or have yet to get clear of each other.
fn is_tangled(pair: &[Place], figures: &[Figure]) -> bool {
    let ([a, b], gap) =
        ([0, 1].each(|it| &figures[pair[it].figure]), (pair[1].x - pair[0].x) as f32);
    (a.is_suspect || b.is_suspect) && gap < ONE_SPOT.0 * (a.inner_radius + b.inner_radius)
        || a.spreads_for.min(b.spreads_for) > 0
            && gap < LINE_DONE * (a.outer_radius + b.outer_radius)
}

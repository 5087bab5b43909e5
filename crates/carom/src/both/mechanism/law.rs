//! The impulse on a coordinate that is not locked, as a function of its speed.
//!
//! A spring is a slope, friction and a motor are steps down, and limits are walls. Their sum only
//! falls as the speed rises, so one row serves them all. A solve guesses the segment that the row
//! is on, and the primal-dual active set method (Hintermüller, Ito and Kunisch 2002) mends the guess.

use crate::base::each::Each;

/// Segments 0 to 4 are the slopes and the steps in order of speed.
pub(super) const FLOOR: u8 = 5;
pub(super) const CEILING: u8 = 6;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Law {
    /// A spring gives `base - slope * speed`.
    pub(super) base: f64,
    pub(super) slope: f64,
    /// In order of speed: a speed to hold, and the most impulse that holds it.
    pub(super) steps: [(f64, f64); 2],
    /// The least and the most speed.
    pub(super) bounds: [f64; 2],
}

/// What a row does on one segment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Mode {
    /// It keeps this speed.
    Holds(f64),
    /// Its impulse is this, less the slope times its speed.
    Slides(f64),
}

impl Law {
    pub(super) const FREE: Self = Self {
        base: 0.0,
        slope: 0.0,
        steps: [(0.0, 0.0); 2],
        bounds: [f64::NEG_INFINITY, f64::INFINITY],
    };

    /// A segment that this law lacks counts as a slope.
    #[inline]
    pub(super) fn mode(&self, segment: u8) -> Mode {
        let [(low, first), (high, second)] = self.steps;
        match segment {
            0 => Mode::Slides(self.base + first + second),
            1 if first > 0.0 => Mode::Holds(low),
            3 if second > 0.0 => Mode::Holds(high),
            4 => Mode::Slides(self.base - first - second),
            FLOOR if self.bounds[0].is_finite() => Mode::Holds(self.bounds[0]),
            CEILING if self.bounds[1].is_finite() => Mode::Holds(self.bounds[1]),
            1..=3 => Mode::Slides(self.base - first + second),
            _ => Mode::Slides(self.base),
        }
    }

    /// The next segment on the way from one, at `speed`, to another that was `found`. A row's own
    /// inverse mass overstates how far it would go, and longer leaps cycle.
    #[inline]
    pub(super) fn next(&self, from: u8, speed: f64, found: (u8, f64)) -> u8 {
        let goes_up = found.1 > speed;
        let is_live = |step: &usize| {
            let (own, height) = self.steps[*step];
            height > 0.0 && self.bounds[0] < own && own < self.bounds[1]
        };
        if let Mode::Holds(_) = self.mode(from) {
            let is_below = |own: &&(f64, f64)| own.0 < speed || own.0 == speed && goes_up;
            return if found.1 == speed {
                found.0
            } else {
                2 * self.steps.iter().filter(is_below).count() as u8
            };
        }
        let [from, to] = [(from, speed), found].each(|(segment, speed)| match segment {
            FLOOR | CEILING => 2 * self.steps.iter().filter(|own| own.0 < speed).count() as u8,
            own => own,
        });
        let mut crossed = (0..2)
            .filter(is_live)
            .map(|step| 1 + 2 * step as u8)
            .filter(|&own| from.min(to) < own && own < from.max(to));
        if from < to { crossed.next() } else { crossed.next_back() }.unwrap_or(found.0)
    }

    /// Where the law meets the line through a `speed` and an `impulse` along which the row's own
    /// `inverse_mass` would take it: the segment, and the speed there.
    #[inline]
    pub(super) fn locate(&self, speed: f64, impulse: f64, inverse_mass: f64) -> (u8, f64) {
        let free = speed + inverse_mass * (self.base - impulse);
        let on_slope =
            |level: f64| (free + inverse_mass * level) / (1.0 + inverse_mass * self.slope);
        let [(low, first), (high, second)] = self.steps;
        let [below, between, above] =
            [first + second, second - first, -first - second].each(on_slope);
        let found = match () {
            _ if below < low => (0, below),
            _ if between <= low && first > 0.0 => (1, low),
            _ if between < high => (2, between),
            _ if above <= high && second > 0.0 => (3, high),
            _ => (4, above),
        };
        match found.1 {
            own if own < self.bounds[0] => (FLOOR, self.bounds[0]),
            own if own > self.bounds[1] => (CEILING, self.bounds[1]),
            _ => found,
        }
    }
}

//! How far and how long a query looks.

use crate::base::error::{Result, non_negative};

/// How far and how long a query looks. Each query says which of the two it reads.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    distance: Option<f32>,
    time: f32,
}

impl Default for Limits {
    fn default() -> Self {
        Self { distance: None, time: 1.0 }
    }
}

impl Limits {
    /// Leaves out what is further than this, and ends a sweep once its shape has moved this far. By
    /// default an overlap or manifold query has a limit of zero, and the others have none.
    #[must_use]
    pub fn distance(self, max_distance: f32) -> Self {
        Self { distance: Some(max_distance), ..self }
    }

    /// Ends a sweep after this many seconds. The default is 1, so that a velocity can be read as
    /// a displacement and a time as a share of it.
    #[must_use]
    pub fn time(self, max_time: f32) -> Self {
        Self { time: max_time, ..self }
    }

    /// The limit of a search, which may be infinite.
    #[inline]
    pub(crate) fn reach(&self) -> Result<f64> {
        match self.distance {
            Some(limit) if limit >= 0.0 => Ok(limit.into()),
            Some(limit) => non_negative("max_distance", limit).map(f64::from),
            None => Ok(f64::INFINITY),
        }
    }

    /// The gap up to which shapes count as touching.
    #[inline]
    pub(crate) fn margin(&self) -> Result<f64> {
        non_negative("max_distance", self.distance.unwrap_or(0.0)).map(f64::from)
    }

    /// When a sweep at `speed` runs out of time or of distance.
    #[inline]
    pub(crate) fn end(&self, speed: f64) -> Result<f64> {
        let (time, reach) = (f64::from(non_negative("max_time", self.time)?), self.reach()?);
        Ok(if speed * time > reach { reach / speed } else { time })
    }
}

//! Replays: a snapshot, and the calls that were made on its world from then on.

mod noting;

use std::sync::Arc;

use super::calls::{self, BodyCall, Call, with_calls};
use super::shape::{self, ShapeLibrary};
use super::{BodyMut, World, recording};
use crate::base::codec::{Read, Reader, Section, Snapshot, within};
use crate::base::error::{Error, Result, non_negative};

/// Gives an enum of calls the method that makes one.
macro_rules! make {
    ($name:ident($($target:ident: $target_type:ty),*) {
        $($tag:literal => $call:ident $(($($argument:ident: $type:ty),*))? => $make:expr,)*
    }) => {
        impl $name {
            #[allow(clippy::unit_arg)]
            fn make(self, $($target: $target_type),*) -> Result<()> {
                match self {
                    $(Self::$call $(($($argument),*))? => $make.map(drop),)*
                }
            }
        }
    };
}

with_calls!(make);

/// The calls that a world [recorded](World::start_recording), to be made again.
///
/// ```
/// use carom::d2::{Body, Replay, Shape, World};
///
/// let mut game = World::builder().gravity([0.0, -10.0]).build()?;
/// game.start_recording();
/// let ball = game.add(Body::dynamic(Shape::ball(0.5)?))?;
/// for frame in [0.011, 0.04, 0.017] {
///     game.body_mut(ball)?.add_force([3.0, 0.0])?;
///     game.advance(frame)?;
/// }
///
/// let (mut replay, mut world) = Replay::from_bytes(&game.recording().unwrap())?;
/// while replay.play(&mut world) {
///     world.step();
/// }
/// assert_eq!(world.state_hash(), game.state_hash());
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Replay {
    calls: Arc<[u8]>,
    shapes: Arc<ShapeLibrary>,
    /// Bytes of the calls that have been made.
    done: usize,
    steps: u64,
    hash: u64,
}

impl Replay {
    /// A replay, and the world that it starts with. Its bytes are checked as a snapshot's are.
    pub fn from_bytes(bytes: &[u8]) -> Result<(Self, World)> {
        Self::from_bytes_with(bytes, &ShapeLibrary::default())
    }

    /// The same, with another [memory limit](ShapeLibrary::memory_limit).
    pub fn from_bytes_with(bytes: &[u8], shapes: &ShapeLibrary) -> Result<(Self, World)> {
        let (mut world, mut shapes) = (World::new(), shapes.clone());
        world.read(bytes, &mut shapes)?;
        let Some((hash, calls)) =
            Snapshot::parse(bytes)?.section(Section::Calls).split_first_chunk()
        else {
            return Err(Error::invalid("snapshot", "holds no recorded calls"));
        };
        let (calls, hash) = (calls.into(), u64::from_le_bytes(*hash));
        let mut replay = Self { calls, shapes: shapes.into(), done: 0, steps: 0, hash };
        for index in 0_u64.. {
            match replay.next().map_err(|error| *within(format_args!("call {index}"), &error))? {
                Some(call) => replay.steps += u64::from(matches!(call, Call::Step)),
                None => break,
            }
        }
        Ok((Self { done: 0, ..replay }, world))
    }

    /// Makes the calls up to the next step, which is left for the caller to take. Returns false,
    /// having made the last ones, if there is no such step.
    pub fn play(&mut self, world: &mut World) -> bool {
        while let Ok(Some(call)) = self.next() {
            if matches!(call, Call::Step) {
                self.steps -= 1;
                return true;
            }
            // What is refused now was refused then.
            _ = call.make(world, &self.shapes);
        }
        false
    }

    /// How many steps are left.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The [hash](World::state_hash) that the recorded world had at the end. Another release may
    /// come to another.
    pub fn final_hash(&self) -> u64 {
        self.hash
    }

    fn next(&mut self) -> Read<Option<Call>> {
        let rest = &self.calls[self.done..];
        let from = &mut Reader::new(rest, self.shapes.budget(rest.len()), &*self.shapes);
        let call = (!rest.is_empty()).then(|| from.get()).transpose()?;
        self.done = self.calls.len() - from.remaining();
        Ok(call)
    }
}

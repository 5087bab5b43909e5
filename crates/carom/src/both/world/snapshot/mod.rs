//! A world as bytes.
//!
//! The [`stored`] part describes the world as the game made it, and every later release opens it.
//! The [`caches`] are whatever else a step reads, so that it goes on bit for bit.

mod caches;
mod mismatch;
mod records;
mod stored;

use super::dim::DIM;
use super::shape::{Shape, ShapeLibrary};
use super::{Call, World, body, dim, math, narrow_phase, shape};
use crate::base::codec::{Read, Reader, Section, Sections, Snapshot, within};
use crate::base::error::{Error, Result};
pub use mismatch::Mismatch;

/// Bytes that a body and a contact are expected to take.
const USUAL_SIZES: [usize; 2] = [100 * DIM, 120 * DIM];

impl World {
    /// A snapshot: all of the world as bytes, which stand alone and are the same on every machine.
    ///
    /// A world that is [made of them](Self::from_bytes) goes on bit for bit, with the same ids, time
    /// and events. Later releases open them too.
    ///
    /// ```
    /// use carom::d2::{Body, Shape, World};
    ///
    /// let mut world = World::builder().gravity([0.0, -10.0]).build()?;
    /// let ball = world.add(Body::dynamic(Shape::ball(0.5)?))?;
    /// let mut joiner = World::from_bytes(&world.to_bytes())?;
    ///
    /// world.step();
    /// joiner.step();
    /// assert_eq!(joiner.body(ball).unwrap().pose(), world.body(ball).unwrap().pose());
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn to_bytes(&self) -> Vec<u8> {
        self.to_bytes_without(&ShapeLibrary::default())
    }

    /// A snapshot that leaves out some shapes, for a peer that has them too.
    pub fn to_bytes_without(&self, shapes: &ShapeLibrary) -> Vec<u8> {
        let contacts = self.state.contacts.len() + self.state.sleepers.all_contacts().count();
        let mut out =
            Sections::new(DIM, USUAL_SIZES[0] * self.body_count() + USUAL_SIZES[1] * contacts);
        out.add(|to| shapes.write_rest(self.given_shapes(), to));
        out.add(|to| self.write_stored(to));
        out.add(|to| self.write_caches(to));
        out.finish()
    }

    /// The shapes of all its colliders. Take them when a level has loaded, to leave them out of
    /// snapshots.
    pub fn shapes(&self) -> ShapeLibrary {
        self.given_shapes().collect()
    }

    /// The world of a [snapshot](Self::to_bytes), or the one that a [replay](super::Replay) starts
    /// with. Bytes that are cut, damaged or made up are refused, so they may come from anyone.
    ///
    /// [`Snapshot::is_exact`] tells whether it goes on bit for bit.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::from_bytes_with(bytes, &ShapeLibrary::default())
    }

    /// The same, for a snapshot that [leaves out](Self::to_bytes_without) some of `shapes`.
    pub fn from_bytes_with(bytes: &[u8], shapes: &ShapeLibrary) -> Result<Self> {
        let mut world = Self::new();
        world.read(bytes, &mut shapes.clone()).map(|()| world)
    }

    /// Becomes the world of a snapshot, and reuses its own memory and shapes for that. If the bytes
    /// are refused, it stays as it was.
    pub fn restore(&mut self, bytes: &[u8]) -> Result<()> {
        self.restore_with(bytes, &ShapeLibrary::default())
    }

    /// The same, for a snapshot that leaves out shapes which this world may no longer have.
    pub fn restore_with(&mut self, bytes: &[u8], shapes: &ShapeLibrary) -> Result<()> {
        let mut shapes = shapes.clone();
        shapes.extend(self.given_shapes());
        let mut new = Self::new();
        if let Some(spare) = &mut self.spare.0 {
            std::mem::swap(&mut new.state, spare);
        }
        new.read(bytes, &mut shapes)?;
        let Self { mut state, stepper, recording, spare, .. } = std::mem::replace(self, new);
        state.clear();
        (self.stepper, self.recording, self.spare) = (stepper, recording, spare);
        **self.spare.0.get_or_insert_with(|| Box::new(Self::new().state)) = state;
        if self.recording.is_some() {
            let shapes = self.note_shapes();
            let bytes = self.to_bytes_without(&shapes);
            self.note(|| Call::Restore(bytes));
        }
        Ok(())
    }

    pub(super) fn given_shapes(&self) -> impl Iterator<Item = &Shape> {
        let colliders = &self.state.bodies.colliders;
        colliders.indices().map(|index| &colliders[index].given.shape)
    }

    /// Fills an empty world, and adds the snapshot's shapes to `shapes`.
    pub(super) fn read(&mut self, bytes: &[u8], shapes: &mut ShapeLibrary) -> Result<()> {
        let snapshot = Snapshot::parse(bytes)?;
        if snapshot.dimensions() != DIM {
            let problem =
                format_args!("is of a {}D world, not a {DIM}D one", snapshot.dimensions());
            return Err(Error::invalid("snapshot", problem));
        }
        self.read_sections(snapshot, shapes.budget(bytes.len()), shapes).map_err(|error| *error)
    }

    fn read_sections(
        &mut self,
        snapshot: Snapshot<'_>,
        mut budget: u64,
        shapes: &mut ShapeLibrary,
    ) -> Read<()> {
        shapes.read(snapshot.section(Section::Shapes), &mut budget)?;
        let from = &mut Reader::new(snapshot.section(Section::World), budget, shapes);
        let touching = self.read_stored(from).and_then(|own| from.finish().map(|()| own));
        let touching = touching.map_err(|error| within("its world", &error))?;
        if snapshot.is_exact() {
            let from = &mut Reader::new(snapshot.section(Section::Caches), from.budget, shapes);
            let read = self.read_caches(from).and_then(|()| from.finish());
            read.map_err(|error| within("its caches", &error))?;
        } else {
            self.rebuild_caches(&touching);
        }
        self.state.wake_the_misplaced();
        Ok(())
    }
}

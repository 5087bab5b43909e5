//! Keeping the calls that are made on a world.

use std::sync::Arc;

use super::calls::{BodyCall, Call};
use super::recording::Recording;
use super::shape::ShapeLibrary;
use super::{BodyMut, World};
use crate::base::codec::{Section, Snapshot};

impl World {
    /// Starts to keep every call that changes the world, in place of any kept so far. A clone
    /// goes on with a recording of its own.
    pub fn start_recording(&mut self) {
        let (start, shapes, chunks, latest) = Default::default();
        self.recording = Some(Box::new(Recording { start, shapes, chunks, latest }));
        let shapes = self.note_shapes();
        let start: Arc<[u8]> = self.to_bytes_without(&shapes).into();
        self.recording.iter_mut().for_each(|own| own.start = Arc::clone(&start));
    }

    /// The [replay](super::Replay) so far, if it is recording. The bytes stand alone.
    pub fn recording(&self) -> Option<Vec<u8>> {
        let own = self.recording.as_ref()?;
        let (mut shapes, mut calls) = (Vec::new(), self.state_hash().to_le_bytes().to_vec());
        ShapeLibrary::default().write_rest(own.shapes.1.iter(), &mut shapes);
        own.chunks.iter().for_each(|chunk| calls.extend_from_slice(chunk));
        calls.extend_from_slice(&own.latest);
        let start = Snapshot::parse(&own.start).ok()?;
        Some(start.with(&[(Section::Shapes, &shapes), (Section::Calls, &calls)]))
    }

    /// Returns the replay, if it was recording, and frees its memory.
    pub fn stop_recording(&mut self) -> Option<Vec<u8>> {
        let bytes = self.recording();
        self.recording = None;
        bytes
    }

    /// Records a call whose numbers have been checked. One that fails after that fails in the
    /// replay too.
    #[inline(always)]
    pub(crate) fn note(&mut self, call: impl FnOnce() -> Call) {
        if let Some(recording) = &mut self.recording {
            recording.push(&call());
        }
    }

    /// A call to note once it has succeeded, for arguments that it uses up.
    #[inline(always)]
    pub(in super::super) fn draft(&self, call: impl FnOnce() -> Call) -> Option<Call> {
        self.recording.as_ref().map(|_| call())
    }

    #[inline(always)]
    pub(in super::super) fn note_draft(&mut self, draft: Option<Call>) {
        draft.into_iter().for_each(|call| self.note(|| call));
    }

    /// Adds its present shapes to the recording, and returns them.
    pub(in super::super) fn note_shapes(&mut self) -> ShapeLibrary {
        let mut recording = self.recording.take();
        self.given_shapes().for_each(|shape| recording.iter_mut().for_each(|own| own.keep(shape)));
        self.recording = recording;
        self.shapes()
    }
}

impl BodyMut<'_> {
    #[inline(always)]
    pub(in super::super) fn note(&mut self, call: BodyCall) {
        if self.world.recording.is_some() {
            let body = self.view().id();
            self.world.note(|| Call::OnBody(body, call));
        }
    }
}

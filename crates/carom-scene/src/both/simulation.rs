//! Runs a scene, and names what happens in it.

use std::path::Path;

use carom::JointId;

use super::dim::DIM;
use super::dim::engine::{Aabb, BodyKind, BodyRef, Event};
use super::scene::Scene;
use super::script::Playback;
use crate::error::{Error, Result};
use crate::names::Names;
use crate::simulation::{
    BodyState, EventKind, Impact, JointState, NamedEvent, Simulation, Step, sealed,
};

impl Scene {
    fn moving_bodies(&self) -> impl Iterator<Item = (&str, BodyRef<'_>)> {
        let bodies = self.names.iter().filter_map(|(name, id)| Some((name, self.world.body(id)?)));
        bodies.filter(|(_, body)| body.kind() != BodyKind::Static)
    }
}

impl sealed::Sealed for Scene {}

impl Simulation for Scene {
    fn dimensions(&self) -> usize {
        DIM
    }

    fn step(&mut self) -> Step<'_> {
        let refusal = self.run_actions().err();
        let (report, names, joints) = (self.world.step(), &self.names, &self.joint_names);
        let events = report.events().iter().filter_map(move |event| named(event, names, joints));
        Step { held_time: report.held_time(), refusal, events: Box::new(events) }
    }

    fn time(&self) -> f64 {
        self.world.time()
    }

    fn step_count(&self) -> u64 {
        self.world.step_count()
    }

    fn is_exact(&self) -> bool {
        self.is_exact
    }

    fn recorded_steps(&self) -> Option<u64> {
        self.playback.as_ref().map(Playback::steps)
    }

    fn finish_replay(&mut self) -> Option<bool> {
        self.recorded_steps().filter(|&left| left == 0)?;
        self.play_back();
        self.playback.as_ref()?.is_true
    }

    fn start_recording(&mut self) {
        self.world.start_recording();
    }

    fn save_snapshot(&self, path: &Path) -> Result<()> {
        self.write(path, &self.to_snapshot())
    }

    fn save_replay(&self, path: &Path) -> Result<()> {
        self.write(path, &self.to_replay().ok_or_else(|| Error::new("the world is not recording"))?)
    }

    fn state_hash(&self) -> u64 {
        self.world.state_hash()
    }

    fn states(&self) -> Box<dyn Iterator<Item = BodyState<'_>> + '_> {
        Box::new(self.moving_bodies().map(|(name, body)| BodyState {
            name,
            position: body.position().into(),
            absolute_position: body.absolute_position().into(),
            rotation: body.pose().rotation.into(),
            velocity: body.velocity().into(),
            angular_velocity: body.angular_velocity().into(),
            asleep: body.is_asleep(),
        }))
    }

    fn joint_states(&self) -> Box<dyn Iterator<Item = JointState<'_>> + '_> {
        Box::new(self.joint_names.iter().filter_map(|(name, id)| {
            self.world.joint(id).map(|joint| JointState {
                name,
                force: joint.force().into(),
                torque: joint.torque().into(),
                coordinate: joint.coordinate(),
                speed: joint.speed(),
                gap: joint.error()[0],
            })
        }))
    }

    fn escaped(&self) -> Option<usize> {
        let cage = self.cage?;
        let positions = self.moving_bodies().map(|(_, body)| body.position());
        Some(positions.filter(|&position| !cage.contains(Aabb::new(position, position))).count())
    }
}

/// `None` for a kind of event that the format does not have.
fn named<'a>(
    event: &Event,
    names: &'a Names,
    joints: &'a Names<JointId>,
) -> Option<NamedEvent<'a>> {
    let time = event.time();
    let (kind, a, b) = match event {
        Event::Begin(hit) => (EventKind::Begin, hit.a.body, Some(hit.b.body)),
        Event::End(pair) => (EventKind::End, pair.a.body, Some(pair.b.body)),
        Event::Enter(pair) => (EventKind::Enter, pair.a.body, Some(pair.b.body)),
        Event::Exit(pair) => (EventKind::Exit, pair.a.body, Some(pair.b.body)),
        Event::Blocked(pair) => (EventKind::Blocked, pair.a.body, Some(pair.b.body)),
        Event::Quarantined { body, .. } => (EventKind::Quarantined, *body, None),
        Event::Broken { joint, .. } => {
            let (kind, joint) = (EventKind::Broken, Some(joints.of(*joint).unwrap_or_default()));
            return Some(NamedEvent { kind, a: "", b: None, joint, time, impact: None });
        }
        _ => return None,
    };
    let impact = match event {
        Event::Begin(hit) => {
            let (point, normal) = (hit.point.into(), hit.normal.into());
            let absolute_point = hit.absolute_point.into();
            Some(Impact { point, absolute_point, normal, speed: hit.speed, impulse: hit.impulse })
        }
        _ => None,
    };
    let name = |id| names.of(id).unwrap_or_default();
    Some(NamedEvent { kind, a: name(a), b: b.map(name), joint: None, time, impact })
}

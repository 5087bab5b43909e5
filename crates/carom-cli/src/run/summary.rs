//! A run as a summary for people.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::time::Duration;

use carom_scene::{EventKind, JointState, Simulation, Step};
use carom_text::Printable;

use super::Arguments;
use super::printer::Printer;

/// The bodies or the joints of a scene are listed if there are no more than would fit on a screen.
const MOST_LISTED: usize = 10;

pub(super) struct Summary<W> {
    out: W,
    /// Whether each stretch gets a line of its own.
    follows: bool,
    moving_bodies: usize,
    /// The steps and the seconds that came before the run.
    start: (u64, f64),
    steps: u64,
    events: BTreeMap<EventKind, u64>,
    /// The speed of the hardest hit, and who was in it.
    hardest_hit: Option<(f32, String)>,
    /// The joint that broke first, and when.
    first_break: Option<String>,
    held_time: f64,
    stepping: Duration,
}

impl<W: Write> Summary<W> {
    pub(super) fn new(
        arguments: &Arguments,
        simulation: &dyn Simulation,
        mut out: W,
    ) -> io::Result<Self> {
        let moving_bodies = simulation.states().count();
        let (scene, dimensions) = (Printable(arguments.scene.display()), simulation.dimensions());
        let mut parts = count(moving_bodies, "moving body", "moving bodies");
        if let joints @ 1.. = simulation.joint_states().count() {
            parts = format!("{parts} and {}", count(joints, "joint", "joints"));
        }
        writeln!(out, "{scene}: {parts} in {dimensions}D")?;
        out.flush()?;
        Ok(Self {
            out,
            follows: arguments.every.is_some(),
            moving_bodies,
            start: (simulation.step_count(), simulation.time()),
            steps: 0,
            events: BTreeMap::new(),
            hardest_hit: None,
            first_break: None,
            held_time: 0.0,
            stepping: Duration::ZERO,
        })
    }

    pub(super) fn finish(mut self, simulation: &dyn Simulation) -> io::Result<()> {
        for (label, text) in self.rows(simulation) {
            writeln!(self.out, "  {label:<13}{text}")?;
        }
        if simulation.states().count() <= MOST_LISTED {
            for body in simulation.states() {
                let (name, position, velocity) = (body.name, body.absolute_position, body.velocity);
                let asleep = if body.asleep { ", asleep" } else { "" };
                writeln!(self.out, "  {name:?} is at {position} with velocity {velocity}{asleep}")?;
            }
        }
        if simulation.joint_states().count() <= MOST_LISTED {
            for JointState { name, coordinate, force, .. } in simulation.joint_states() {
                writeln!(self.out, "  the joint {name:?} is at {coordinate:?} with force {force}")?;
            }
        }
        Ok(())
    }

    fn rows(&self, simulation: &dyn Simulation) -> Vec<(&'static str, String)> {
        let (steps, time) = (count(self.steps, "step", "steps"), simulation.time() - self.start.1);
        let mut rows =
            vec![("simulated", format!("{time:.3} s in {steps}")), ("events", self.event_counts())];
        if let Some((speed, story)) = &self.hardest_hit {
            rows.push(("hardest hit", format!("{story}, closing at {speed:.1} units/s")));
        }
        rows.extend(self.first_break.clone().map(|story| ("first break", story)));
        if let Some(joint) = simulation.joint_states().max_by(|a, b| a.gap.total_cmp(&b.gap)) {
            rows.push(("widest gap", format!("{:.1e} units, in {:?}", joint.gap, joint.name)));
        }
        if let Some(escaped) = simulation.escaped() {
            rows.push(("escaped", format!("{escaped} of {}", self.moving_bodies)));
        }
        let body_time = time * self.moving_bodies as f64;
        if body_time > 0.0 {
            let share = 100.0 * self.held_time / body_time;
            rows.push(("held", format!("{share:.4}% of body time")));
        }
        if self.steps > 0 {
            let mean = 1e3 * self.stepping.as_secs_f64() / self.steps as f64;
            let threads = count(rayon::current_num_threads(), "thread", "threads");
            rows.push(("mean step", format!("{mean:.3} ms on {threads}")));
        }
        rows.push(("hash", format!("{:016x}", simulation.state_hash())));
        rows
    }

    fn event_counts(&self) -> String {
        let counts =
            self.events.iter().map(|(kind, count)| format!("{count} {kind:?}").to_lowercase());
        counts.reduce(|list, next| format!("{list}, {next}")).unwrap_or_else(|| "none".to_owned())
    }
}

impl<W: Write> Printer for Summary<W> {
    fn open(&mut self, last: u64) -> io::Result<()> {
        self.steps = last - self.start.0;
        Ok(())
    }

    fn step(&mut self, step: Step<'_>, took: Duration) -> io::Result<()> {
        self.stepping += took;
        self.held_time += step.held_time;
        for event in step.events {
            *self.events.entry(event.kind).or_default() += 1;
            if let Some(joint) = event.joint {
                self.first_break.get_or_insert_with(|| format!("{joint:?} at {:.3} s", event.time));
            }
            if let (Some(impact), Some(b)) = (event.impact, event.b)
                && self.hardest_hit.as_ref().is_none_or(|(speed, _)| impact.speed > *speed)
            {
                let story = format!("{:?} and {b:?} at {:.3} s", event.a, event.time);
                self.hardest_hit = Some((impact.speed, story));
            }
        }
        Ok(())
    }

    fn close(&mut self, simulation: &dyn Simulation) -> io::Result<()> {
        if self.follows {
            let (step, time, events) =
                (self.start.0 + self.steps, simulation.time(), self.event_counts());
            writeln!(self.out, "  step {step}, {time:.3} s; events so far: {events}")?;
        }
        self.out.flush()
    }
}

fn count(number: impl ToString, one: &str, many: &str) -> String {
    let number = number.to_string();
    format!("{number} {}", if number == "1" { one } else { many })
}

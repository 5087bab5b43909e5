//! A run as JSON lines.

use std::io::{self, Write};
use std::time::Duration;

use carom_scene::{Record, Simulation, Step};
use serde::Serialize;

use super::printer::Printer;

/// Writes events as they happen, ahead of the state, so that a long run takes no more memory.
pub(super) struct Lines<W> {
    out: W,
    list_is_empty: bool,
    held_time: f64,
}

impl<W: Write> Lines<W> {
    pub(super) fn new(out: W) -> Self {
        Self { out, list_is_empty: true, held_time: 0.0 }
    }

    fn open_list(&mut self, key: &str) -> io::Result<()> {
        self.list_is_empty = true;
        write!(self.out, r#","{key}":["#)
    }

    fn extend_list(&mut self, items: impl Iterator<Item = impl Record>) -> io::Result<()> {
        let mut text = Vec::new();
        for item in items {
            if !std::mem::take(&mut self.list_is_empty) {
                text.push(b',');
            }
            item.write_json(&mut text)?;
            self.out.write_all(&text)?;
            text.clear();
        }
        Ok(())
    }

    fn field(&mut self, key: &str, value: impl Serialize) -> io::Result<()> {
        write!(self.out, r#","{key}":"#)?;
        Ok(serde_json::to_writer(&mut self.out, &value)?)
    }
}

impl<W: Write> Printer for Lines<W> {
    fn open(&mut self, last: u64) -> io::Result<()> {
        self.held_time = 0.0;
        write!(self.out, r#"{{"step":{last}"#)?;
        self.open_list("events")
    }

    fn step(&mut self, step: Step<'_>, _: Duration) -> io::Result<()> {
        self.held_time += step.held_time;
        self.extend_list(step.events)
    }

    fn close(&mut self, simulation: &dyn Simulation) -> io::Result<()> {
        write!(self.out, "]")?;
        self.field("time", simulation.time())?;
        self.field("hash", format!("{:016x}", simulation.state_hash()))?;
        self.field("held_time", self.held_time)?;
        if let Some(escaped) = simulation.escaped() {
            self.field("escaped", escaped)?;
        }
        self.open_list("bodies")?;
        self.extend_list(simulation.states())?;
        write!(self.out, "]")?;
        self.open_list("joints")?;
        self.extend_list(simulation.joint_states())?;
        writeln!(self.out, "]}}")?;
        self.out.flush()
    }
}

//! Runs the entrants of a workload in turns, and prints how they compare.

use std::process::ExitCode;
use std::time::Instant;

use cpu_time::ThreadTime;

use crate::Result;

const ROUNDS: usize = 5;

/// What one timed operation is reported in.
#[derive(Clone, Copy)]
pub enum Unit {
    Nanoseconds,
    Microseconds,
    Milliseconds,
    Bytes,
}

impl Unit {
    fn symbol_and_per_second(self) -> (&'static str, f64) {
        match self {
            Self::Nanoseconds => ("ns", 1e9),
            Self::Microseconds => ("µs", 1e6),
            Self::Milliseconds => ("ms", 1e3),
            Self::Bytes => ("B", 1.0),
        }
    }
}

type Round<'a, A> = Box<dyn FnMut(&mut Stopwatch) -> Result<A> + 'a>;

/// One library's way to do a workload. Where several share a name, the fastest counts.
pub struct Entrant<'a, A> {
    name: &'static str,
    round: Round<'a, A>,
}

impl<'a, A> Entrant<'a, A> {
    /// `round` does the whole workload once, times what counts, and returns its answer.
    pub fn new(name: &'static str, round: impl FnMut(&mut Stopwatch) -> Result<A> + 'a) -> Self {
        Self { name, round: Box::new(round) }
    }

    pub fn named(self, name: &'static str) -> Self {
        Self { name, ..self }
    }

    /// Stands for a stated aim of `seconds`, where there is no peer.
    pub fn aim(seconds: f64, answer: impl Fn() -> A + 'a) -> Self {
        Self::new("aim", move |stopwatch| {
            *stopwatch = Stopwatch { seconds, operations: 1 };
            Ok(answer())
        })
    }
}

/// Adds up the CPU time of the calling thread, which other programs disturb less than the clock.
#[derive(Default)]
pub struct Stopwatch {
    seconds: f64,
    operations: usize,
}

impl Stopwatch {
    pub fn time<T>(&mut self, operations: usize, work: impl FnOnce() -> T) -> T {
        let start = ThreadTime::now();
        let result = std::hint::black_box(work());
        self.seconds += start.elapsed().as_secs_f64();
        self.operations += operations;
        result
    }

    /// For work on several threads, of which only the clock knows.
    pub fn time_by_clock(&mut self, operations: usize, work: impl FnOnce()) {
        let start = Instant::now();
        work();
        self.seconds += start.elapsed().as_secs_f64();
        self.operations += operations;
    }
}

/// What a round found out.
pub trait Answer {
    /// Fails if carom's answer, `self`, is wrong beside a peer's. May give figures to print.
    fn compare(&self, peer: &Self) -> Result<Vec<(&'static str, usize)>>;
}

pub struct Bench {
    filter: String,
    json: bool,
    skipped: Vec<String>,
    rows: usize,
}

impl Bench {
    pub fn new(filter: String, json: bool) -> Self {
        Self { filter, json, skipped: Vec::new(), rows: 0 }
    }

    pub fn wants(&mut self, workload: &str) -> bool {
        let wanted = workload.contains(&self.filter);
        self.skipped.extend((!wanted).then(|| workload.to_owned()));
        wanted
    }

    /// carom is the first entrant. A first round warms up and is checked; the best of the rest counts.
    pub fn race<A: Answer>(
        &mut self,
        workload: &str,
        unit: Unit,
        mut entrants: Vec<Entrant<A>>,
    ) -> Result<()> {
        let mut answers = Vec::new();
        for entrant in &mut entrants {
            answers.push((entrant.round)(&mut Stopwatch::default())?);
        }
        let mut figures = vec![Vec::new()];
        for (peer, answer) in entrants.iter().zip(&answers).skip(1) {
            let refusal = |why| format!("{workload}: carom and {} disagree: {why}", peer.name);
            figures.push(answers[0].compare(answer).map_err(refusal)?);
        }

        let mut times = vec![f64::INFINITY; entrants.len()];
        for _ in 0..ROUNDS {
            for (entrant, best) in entrants.iter_mut().zip(&mut times) {
                let mut stopwatch = Stopwatch::default();
                (entrant.round)(&mut stopwatch)?;
                *best = best.min(stopwatch.seconds / stopwatch.operations as f64);
            }
        }
        for (i, peer) in entrants.iter().enumerate().skip(1) {
            let beaten = |j: usize| entrants[j].name == peer.name && times[j] < times[i];
            if !(1..entrants.len()).any(beaten) {
                self.print(workload, peer.name, unit, [times[0], times[i]], &figures[i]);
            }
        }
        Ok(())
    }

    /// One row. `seconds` are carom's and the peer's.
    pub fn print(
        &mut self,
        workload: &str,
        peer: &str,
        unit: Unit,
        seconds: [f64; 2],
        figures: &[(&str, usize)],
    ) {
        let (unit, per_second) = unit.symbol_and_per_second();
        let [ours, theirs] = seconds.map(|seconds| seconds * per_second);
        let ratio = theirs / ours;
        if self.json {
            print!(r#"{{"workload": "{workload}", "peer": "{peer}", "ratio": {ratio:.3}, "#);
            print!(r#""unit": "{unit}", "carom_time": {ours:.3}, "peer_time": {theirs:.3}"#);
            figures.iter().for_each(|(name, value)| print!(r#", "{name}": {value}"#));
            println!("}}");
        } else {
            if self.rows == 0 {
                println!(
                    "{:29} {:14}{:>13}{:>13}{:>8}",
                    "workload", "peer", "carom", "peer", "ratio"
                );
            }
            print!("{workload:29} {peer:14}{ours:10.2} {unit}{theirs:10.2} {unit}{ratio:8.2}");
            figures.iter().for_each(|(name, value)| print!("  {name} {value}"));
            println!();
        }
        self.rows += 1;
    }

    pub fn finish(mut self) -> Result<ExitCode> {
        if self.rows > 0 {
            return Ok(ExitCode::SUCCESS);
        }
        self.skipped.sort();
        Err(format!("no workload has `{}` in its name: {}", self.filter, self.skipped.join(", "))
            .into())
    }
}

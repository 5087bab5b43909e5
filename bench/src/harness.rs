//! Runs the entrants of a workload in turns, and reports how they compare.

use std::time::Instant;

use cpu_time::ThreadTime;

use crate::Result;
use crate::options::Options;
use crate::report::{Report, Row, Unit};

const ROUNDS: usize = 5;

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

pub struct Bench<'a> {
    pub options: &'a Options,
    pub report: Report,
    skipped: Vec<String>,
}

impl<'a> Bench<'a> {
    pub fn new(options: &'a Options) -> Self {
        Self { options, report: Report::new(options.format), skipped: Vec::new() }
    }

    pub fn wants(&mut self, workload: &str) -> bool {
        let filters = &self.options.filters;
        let wanted = filters.is_empty() || filters.iter().any(|filter| workload.contains(filter));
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
        for _ in 0..self.options.rounds.map_or(ROUNDS, |rounds| rounds.get()) {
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
        peer: &'static str,
        unit: Unit,
        seconds: [f64; 2],
        figures: &[(&'static str, usize)],
    ) {
        let figures = figures.iter().map(|&(name, value)| (name, value as f64)).collect();
        self.report.add(Row { workload: workload.to_owned(), peer, unit, seconds, figures });
    }

    pub fn finish(mut self) -> Result<()> {
        if self.report.is_empty() {
            self.skipped.sort();
            let (filters, names) = (self.options.filters.join("` or `"), self.skipped.join(", "));
            return Err(format!("no workload has `{filters}` in its name: {names}").into());
        }
        self.report.finish();
        Ok(())
    }
}

//! Work split across the current rayon pool, with results that do not depend on the thread count.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::error::Result;

/// Lets a build with no threads leave out what only serves them.
pub(crate) const MAY_FORK: bool = cfg!(feature = "threads");

/// Whether there is more than one thread to share work with.
pub(crate) fn available() -> bool {
    #[cfg(feature = "threads")]
    return rayon::current_num_threads() > 1;
    #[cfg(not(feature = "threads"))]
    false
}

/// How many threads would share small jobs: one, unless this is in a pool, where forking is cheap.
pub(crate) fn at_hand() -> usize {
    #[cfg(feature = "threads")]
    return rayon::current_thread_index().map_or(1, |_| rayon::current_num_threads());
    #[cfg(not(feature = "threads"))]
    1
}

/// The length of a run among `count` items whose costs vary widely, from an eighth of `most` up to
/// that. Each thread gets several runs.
pub(crate) fn run_among(count: usize, most: usize) -> usize {
    match at_hand() {
        1 => most,
        threads => (count / (8 * threads)).clamp(most / 8, most),
    }
}

/// Runs `work` on a thread of the pool, where forking is cheap, if it is `large` enough to fork.
pub(crate) fn enter<T: Send>(large: bool, work: impl FnOnce() -> T + Send) -> T {
    if large && available() {
        #[cfg(feature = "threads")]
        return rayon::scope(|_| work());
    }
    work()
}

/// [`enter`] for work that forks many times, with up to `helpers` threads kept awake meanwhile.
pub(crate) fn enter_with(helpers: usize, work: impl FnOnce() + Send) {
    enter(helpers > 0, || {
        #[cfg(feature = "threads")]
        let _standby = super::standby::Standby::of(helpers.min(at_hand() - 1));
        work();
    });
}

/// Calls `work` with the first index and the items of each run of `run` items.
pub(crate) fn for_each_run<T: Send>(
    items: &mut [T],
    run: usize,
    work: impl Fn(usize, &mut [T]) + Sync,
) {
    let work: &(dyn Fn(usize, &mut [T]) + Sync) = &work;
    if items.len() > run && available() {
        #[cfg(feature = "threads")]
        return fork(0, items, run, work);
    }
    items.chunks_mut(run).enumerate().for_each(|(i, items)| work(i * run, items));
}

/// Halves the runs until each is alone. rayon's iterators would be compiled anew for each `T`.
#[cfg(feature = "threads")]
fn fork<T: Send>(
    first: usize,
    items: &mut [T],
    run: usize,
    work: &(dyn Fn(usize, &mut [T]) + Sync),
) {
    if items.len() <= run {
        return work(first, items);
    }
    let half = items.len().div_ceil(run) / 2 * run;
    let (low, high) = items.split_at_mut(half);
    join(&mut || fork(first, low, run, work), &mut || fork(first + half, high, run, work));
}

#[cfg(feature = "threads")]
#[inline(never)]
fn join(first: &mut (dyn FnMut() + Send), second: &mut (dyn FnMut() + Send)) {
    super::standby::busy(|| _ = rayon::join(first, second));
}

/// Calls `work` with each item of `first` and the one of `second` that has its index.
pub(crate) fn for_each_of_both<A: Send, B: Send>(
    first: &mut [A],
    second: &mut [B],
    run: usize,
    work: &(impl Fn(&mut A, &mut B) + Sync),
) {
    #[cfg(feature = "threads")]
    if first.len() > run && available() {
        let half = first.len() / 2;
        let ((a, c), (b, d)) = (first.split_at_mut(half), second.split_at_mut(half));
        let half = |first: &mut [A], second: &mut [B]| for_each_of_both(first, second, run, work);
        return join(&mut || half(a, b), &mut || half(c, d));
    }
    #[cfg(not(feature = "threads"))]
    let _ = run;
    first.iter_mut().zip(second).for_each(|(a, b)| work(a, b));
}

/// Fills `found` with the answer to each question, or empties it and gives the first refusal.
pub(crate) fn answer_each<Q: Sync, A: Send + Clone>(
    questions: &[Q],
    found: &mut Vec<Option<A>>,
    answer: impl Fn(&Q) -> Result<Option<A>> + Sync,
) -> Result<()> {
    const RUN: usize = 128;
    let refused = AtomicUsize::new(usize::MAX);
    found.clear();
    found.resize(questions.len(), None);
    for_each_run(found, RUN, |first, places| {
        for (index, place) in (first..).zip(places) {
            match answer(&questions[index]) {
                Ok(answer) => *place = answer,
                Err(_) => _ = refused.fetch_min(index, Relaxed),
            }
        }
    });
    let Some(question) = questions.get(refused.load(Relaxed)) else { return Ok(()) };
    found.clear();
    answer(question).map(drop).map_err(|error| error.at_index(refused.into_inner()))
}

/// Gathers the output of parallel work in input order, and keeps its memory between uses.
#[derive(Clone, Debug)]
pub(crate) struct Gather<T> {
    runs: Vec<Vec<T>>,
}

impl<T> Default for Gather<T> {
    fn default() -> Self {
        Self { runs: Vec::new() }
    }
}

impl<T: Send> Gather<T> {
    /// Calls `work` on each run of `run` indices below `count`, and yields all that it pushed.
    pub(crate) fn run(
        &mut self,
        count: usize,
        run: usize,
        work: impl Fn(std::ops::Range<usize>, &mut Vec<T>) + Sync,
    ) -> impl Iterator<Item = T> {
        self.fill(count, run, work);
        self.drain()
    }

    /// The first half of `run`, for a caller that must end the borrows of `work` before it drains.
    pub(crate) fn fill(
        &mut self,
        count: usize,
        run: usize,
        work: impl Fn(std::ops::Range<usize>, &mut Vec<T>) + Sync,
    ) {
        let run = if available() { run } else { count.max(1) };
        let needed = count.div_ceil(run);
        if self.runs.len() < needed {
            self.runs.resize_with(needed, Vec::new);
        }
        for_each_run(&mut self.runs[..needed], 1, |i, output| {
            // Neighbouring vectors share a cache line, so each grows on its own thread's stack.
            let mut found = std::mem::take(&mut output[0]);
            found.clear();
            work(i * run..count.min((i + 1) * run), &mut found);
            output[0] = found;
        });
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &T> {
        self.runs.iter().flatten()
    }

    pub(crate) fn drain(&mut self) -> impl Iterator<Item = T> {
        self.runs.iter_mut().flat_map(|found| found.drain(..))
    }
}

//! Keeping idle threads awake through a step.
//!
//! A worker of rayon sleeps after some microseconds with no work, and takes longer to wake than most
//! forks of a step last. One that stands by goes on looking for work, the game's included, and
//! offers its core to the system in between. The step never waits for it to leave.

use std::cell::Cell;
use std::sync::Arc;

/// Looks in a row that find nothing, after which a thread may sleep: about a millisecond.
const PATIENCE: u32 = 2048;

thread_local! {
    /// Whether something lower on this thread's stack waits for the present job to end.
    static IS_BUSY: Cell<bool> = const { Cell::new(false) };
}

/// Threads stand by until this is dropped.
pub(super) struct Standby {
    _alive: Option<Arc<()>>,
}

impl Standby {
    pub(super) fn of(helpers: usize) -> Self {
        let mut alive = None;
        for _ in 0..helpers {
            let step = Arc::downgrade(alive.get_or_insert_default());
            rayon::spawn(move || stand_by(&|| step.strong_count() > 0));
        }
        Self { _alive: alive }
    }
}

/// Runs `work`, in which this thread must not be made to stand by.
pub(super) fn busy(work: impl FnOnce()) {
    let before = IS_BUSY.replace(true);
    work();
    IS_BUSY.set(before);
}

fn stand_by(goes_on: &dyn Fn() -> bool) {
    let mut idle = if IS_BUSY.get() { PATIENCE } else { 0 };
    busy(|| {
        while idle < PATIENCE && goes_on() {
            if rayon::yield_now() == Some(rayon::Yield::Executed) {
                idle = 0;
            } else {
                idle += 1;
                std::thread::yield_now();
            }
        }
    });
}

//! Counts the bytes that some work leaves allocated.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

/// Off except in `kept_by`, so that peers that allocate pay nothing for it.
static COUNTING: AtomicBool = AtomicBool::new(false);
static BYTES: AtomicUsize = AtomicUsize::new(0);

struct Counter;

#[global_allocator]
static ALLOCATOR: Counter = Counter;

fn count(gained: usize, freed: usize) {
    if COUNTING.load(Relaxed) {
        BYTES.fetch_add(gained.wrapping_sub(freed), Relaxed);
    }
}

// SAFETY: every call is passed on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counter {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size(), 0);
        // SAFETY: as above.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        count(0, layout.size());
        // SAFETY: as above.
        unsafe { System.dealloc(pointer, layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size, layout.size());
        // SAFETY: as above.
        unsafe { System.realloc(pointer, layout, size) }
    }
}

/// The bytes that the result of `make` holds on the heap, spare capacity included.
pub fn kept_by<T>(make: impl FnOnce() -> T) -> (usize, T) {
    BYTES.store(0, Relaxed);
    COUNTING.store(true, Relaxed);
    let made = make();
    COUNTING.store(false, Relaxed);
    (BYTES.load(Relaxed), made)
}

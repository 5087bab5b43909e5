//! What has been logged as an error on this thread, which is the one that a test's app runs on.

use std::cell::RefCell;

use log::{Level, LevelFilter, Log, Metadata, Record};

thread_local! {
    static ERRORS: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

struct Logger;

impl Log for Logger {
    fn enabled(&self, metadata: &Metadata) -> bool {
        metadata.level() == Level::Error
    }

    fn log(&self, record: &Record) {
        ERRORS.with_borrow_mut(|errors| errors.push(record.args().to_string()));
    }

    fn flush(&self) {}
}

pub fn listen() {
    _ = log::set_logger(&Logger);
    log::set_max_level(LevelFilter::Error);
}

pub fn take() -> Vec<String> {
    ERRORS.take()
}

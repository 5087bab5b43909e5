//! The values that JavaScript holds by a handle.

use std::any::Any;
use std::cell::RefCell;
use std::rc::Rc;

use crate::{Arguments, Refusal, Result};

struct Slots {
    values: Vec<Option<Rc<dyn Any>>>,
    vacant: Vec<usize>,
}

thread_local! {
    static SLOTS: RefCell<Slots> =
        const { RefCell::new(Slots { values: Vec::new(), vacant: Vec::new() }) };
}

/// Keeps a value until its handle is [released](release).
pub fn keep<T: 'static>(value: T) -> usize {
    insert(Rc::new(RefCell::new(value)))
}

fn insert(value: Rc<dyn Any>) -> usize {
    SLOTS.with_borrow_mut(|Slots { values, vacant }| {
        let handle = vacant.pop().unwrap_or_else(|| {
            values.push(None);
            values.len() - 1
        });
        values[handle] = Some(value);
        handle
    })
}

pub fn release(handle: u32) {
    SLOTS.with_borrow_mut(|Slots { values, vacant }| {
        if values[handle as usize].take().is_some() {
            vacant.push(handle as usize);
        }
    });
}

impl Arguments {
    /// The value whose handle is next.
    pub fn held<T: 'static>(&self) -> Result<Rc<RefCell<T>>> {
        let value = SLOTS.with_borrow(|slots| slots.values[self.take::<u32>() as usize].clone());
        value.and_then(|value| value.downcast().ok()).ok_or_else(|| Refusal::stale("handle"))
    }

    /// A copy of it.
    pub fn copied<T: Clone + 'static>(&self) -> Result<T> {
        Ok(self.held::<T>()?.try_borrow()?.clone())
    }
}

//! Sharing between threads.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// A panic in one holder must not fail every later one.
pub fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

use std::cell::RefCell;
use std::collections::HashSet;

use godot::prelude::*;

/// Logs each message once, however many enemies or ticks run into its cause.
#[derive(Default)]
pub struct Warnings(RefCell<HashSet<String>>);

impl Warnings {
    pub fn once(&self, message: String) {
        self.once_for(message.clone(), || message);
    }

    /// As [`once_for`](Self::once_for), for an error.
    pub fn error_once_for(&self, cause: String, message: impl FnOnce() -> String) {
        if self.0.borrow_mut().insert(cause) {
            godot_error!("{}", message());
        }
    }

    /// For a message that names one node of the many that share its `cause`.
    pub fn once_for(&self, cause: String, message: impl FnOnce() -> String) {
        if self.0.borrow_mut().insert(cause) {
            godot_warn!("{}", message());
        }
    }
}

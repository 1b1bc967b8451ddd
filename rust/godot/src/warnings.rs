use std::cell::RefCell;
use std::collections::HashSet;

use godot::prelude::*;

/// Logs each message once, however many enemies or ticks run into its cause.
#[derive(Default)]
pub struct Warnings(RefCell<HashSet<String>>);

impl Warnings {
    pub fn once(&self, message: String) {
        if self.0.borrow_mut().insert(message.clone()) {
            godot_warn!("{message}");
        }
    }
}

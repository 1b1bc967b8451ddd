//! The frames that are drawn between physics ticks, in a game with physics interpolation on.
//!
//! The engine smooths nodes' transforms. It does not smooth bones or batched shots, so those ask
//! here, on each tick, to be shown again on the frames that follow it.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use godot::classes::Engine;
use godot::prelude::*;

use crate::scene;

type Show = Rc<dyn Fn(f64)>;

thread_local! {
    static IS_CONNECTED: Cell<bool> = const { Cell::new(false) };
    static TICK: Cell<Option<u64>> = const { Cell::new(None) };
    static SHOWS: RefCell<Vec<Show>> = RefCell::default();
}

/// The number of the latest physics tick, if physics interpolation is on.
pub fn tick() -> Option<u64> {
    if !IS_CONNECTED.replace(true) {
        connect();
    }
    TICK.get()
}

/// Calls `show` on each frame until the next tick, with the share of a tick that has passed.
pub fn on_each_frame(show: impl Fn(f64) + 'static) {
    SHOWS.with_borrow_mut(|shows| shows.push(Rc::new(show)));
}

fn connect() {
    if let Some(mut tree) = scene::tree().filter(|_| !scene::is_editor()) {
        tree.connect("physics_frame", &Callable::from_fn("begin_tick", |_| begin_tick()));
        tree.connect("process_frame", &Callable::from_fn("show_frame", |_| show_frame()));
        begin_tick();
    }
}

fn begin_tick() {
    let is_on = scene::tree().is_some_and(|tree| tree.is_physics_interpolation_enabled());
    TICK.set(is_on.then(|| Engine::singleton().get_physics_frames()));
    SHOWS.with_borrow_mut(Vec::clear);
}

fn show_frame() {
    let share = Engine::singleton().get_physics_interpolation_fraction();
    // Posing a rig runs scripts, whose orders may add to the list.
    SHOWS.with_borrow(Vec::clone).iter().for_each(|show| show(share));
}

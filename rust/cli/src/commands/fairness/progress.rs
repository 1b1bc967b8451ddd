//! The progress bar, the time limit and the count of all that has been searched.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use enemy_attacks_core::fairness::Effort;
use indicatif::{ProgressBar, ProgressStyle};

/// The bar is on standard error, and only if that is a terminal.
pub struct Progress {
    bar: ProgressBar,
    deadline: Instant,
    effort: Mutex<Effort>,
}

impl Progress {
    pub fn new(time_limit: f64) -> Self {
        let style = ProgressStyle::with_template("{msg:24} {wide_bar} {pos}/{len} {elapsed}");
        let bar = ProgressBar::new(0).with_style(style.unwrap_or(ProgressStyle::default_bar()));
        bar.enable_steady_tick(Duration::from_millis(200));
        let deadline = Instant::now() + Duration::from_secs_f64(time_limit);
        Self { bar, deadline, effort: Mutex::default() }
    }

    pub fn begin(&self, task: &'static str, steps: usize) {
        self.bar.set_message(task);
        self.bar.set_position(0);
        self.bar.set_length(steps as u64);
    }

    pub fn advance(&self) {
        self.bar.inc(1);
    }

    pub fn is_out_of_time(&self) -> bool {
        Instant::now() >= self.deadline
    }

    pub fn add(&self, effort: Effort) {
        self.effort.lock().iter_mut().for_each(|sum| **sum += effort);
    }

    pub fn effort(&self) -> Effort {
        self.effort.lock().map(|sum| *sum).unwrap_or_default()
    }

    pub fn finish(&self) {
        self.bar.finish_and_clear();
    }
}

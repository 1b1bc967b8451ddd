//! A fight with no engine: for the command line, tests and benchmarks.
//!
//! ```
//! use std::sync::Arc;
//! use enemy_attacks_core::{Stats, clips::Rig, enemy::Spawn, kit::Kit, sandbox::Sandbox, table::Table};
//! use glam::DVec3;
//!
//! let kit = Arc::new(Kit::new(&Table::default(), Stats::default(), Rig::default()));
//! let mut sandbox = Sandbox::default();
//! sandbox.add_player(DVec3::new(0.0, 0.0, 3.0));
//! sandbox.fight.add(Spawn::new(kit, DVec3::ZERO, 1));
//! sandbox.run(2.0, 60.0);
//! assert_eq!(sandbox.log.iter().filter(|entry| entry.outcome.is_some()).count(), 1);
//! ```

mod level;

use glam::DVec3;

pub use level::Level;

use crate::attack::{Outcome, TargetId};
use crate::fight::{Event, Fight, Happening, Target};

/// A [`Fight`] in a [`Level`], with a clock and a log. By default the level is flat.
#[derive(Debug, Clone)]
pub struct Sandbox {
    /// The fight.
    pub fight: Fight,
    /// Its floors and walls.
    pub level: Level,
    /// The targets that are invincible for now.
    pub dodging: Vec<TargetId>,
    /// Every event so far, oldest first. Clear it at will.
    pub log: Vec<Logged>,
    /// Seconds that have been stepped.
    pub time: f64,
}

/// One line of a [`Sandbox`]'s log.
#[derive(Debug, Clone)]
pub struct Logged {
    /// The time at the end of the step in which it happened.
    pub time: f64,
    /// What happened.
    pub event: Event,
    /// How it turned out, if it is a contact.
    pub outcome: Option<Outcome>,
}

impl Default for Sandbox {
    fn default() -> Self {
        Self {
            fight: Fight::default(),
            level: Level::flat(),
            dodging: Vec::new(),
            log: Vec::new(),
            time: 0.0,
        }
    }
}

impl Sandbox {
    /// Adds a target of radius 0.5 to group 0, which enemies chase by default.
    pub fn add_player(&mut self, position: DVec3) -> TargetId {
        let id = self.fight.targets_mut().add(Target::at(position));
        self.fight.targets_mut().group_mut(0).push(id);
        id
    }

    /// Lets `seconds` pass in one step.
    pub fn step(&mut self, seconds: f64) {
        self.take_events();
        self.time += seconds;
        self.fight.begin_step(seconds);
        while self.fight.advance(&mut self.level) {
            self.take_events();
        }
    }

    /// Lets about `seconds` pass, at `rate` steps a second.
    pub fn run(&mut self, seconds: f64, rate: f64) {
        for _ in 0..(seconds * rate).round() as u64 {
            self.step(1.0 / rate);
        }
    }

    /// Answers and logs the events that are waiting, such as those of a command.
    pub fn take_events(&mut self) {
        while let Some(event) = self.fight.next_event() {
            let mut outcome = None;
            if let Happening::Contact(contact) = &event.what {
                let answer = if self.dodging.contains(&contact.target) {
                    Outcome::Dodged
                } else {
                    Outcome::Hit
                };
                self.fight.resolve(event.enemy, contact, answer);
                outcome = Some(answer);
            }
            self.log.push(Logged { time: self.time, event, outcome });
        }
    }
}

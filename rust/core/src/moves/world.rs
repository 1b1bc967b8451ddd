use std::collections::VecDeque;

use glam::DVec3;
use slotmap::SecondaryMap;

use super::blow::Resolved;
use super::summoned::Summoned;
use super::{Event, Happening, Notice, Report, Shot, Sound};
use crate::attack::TargetId;
use crate::combat::{Attackers, EnemyId, Targets};
use crate::controls::Settings;
use crate::mirror::History;

/// All of a fight that an enemy sees and changes, other than itself and the level.
#[derive(Debug, Clone, Default)]
pub struct World {
    pub settings: Settings,
    pub targets: Targets,
    pub events: VecDeque<Report>,
    pub new_shots: Vec<Shot>,
    /// Those who have just died, and where.
    pub deaths: Vec<(EnemyId, DVec3)>,
    /// Those whose decoys are to go.
    pub decoys_over: Vec<EnemyId>,
    /// Those that the next step spreads.
    pub sounds: Vec<Sound>,
    pub attackers: Attackers,
    pub resolved: Resolved,
    pub summoned: Summoned,
    /// Each enemy's last attacks, for its puppets.
    pub histories: SecondaryMap<EnemyId, History>,
    /// How many shots there are, and how many of those are hazards.
    pub live_shots: [usize; 2],
    /// In this step.
    pub has_told_limit: bool,
    /// Kept only for its memory.
    pub nearby: Vec<TargetId>,
    pub last_serial: u64,
}

impl World {
    /// A number that nothing in this fight has had.
    pub fn serial(&mut self) -> u64 {
        self.last_serial += 1;
        self.last_serial
    }

    pub fn history(&self, id: EnemyId) -> History {
        self.histories.get(id).copied().unwrap_or_default()
    }

    pub fn tell(&mut self, enemy: EnemyId, what: Happening) {
        if what.row().is_none_or(|plan| plan.attack().is_attack()) {
            self.events.push_back(Report::Event(Event { enemy, what }));
        }
    }

    pub fn notify(&mut self, enemy: EnemyId, notice: Notice) {
        self.events.push_back(Report::Notice(enemy, notice));
    }

    /// Grows whenever there is something new for the game to hear.
    pub fn news(&self) -> usize {
        // A shot tells of its own release, once the fight has taken it up.
        self.events.len() + self.new_shots.len()
    }
}

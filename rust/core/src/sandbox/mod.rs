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

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::DVec3;

pub use level::Level;

use crate::attack::{Outcome, TargetId};
use crate::enemy::{Controls, Enemy, Spawn};
use crate::fight::{
    Answer, Contact, EnemyId, Event, Fight, Happening, Notice, Report, Summons, Target,
};
use crate::kit::Kit;
use crate::patrol::Guards;
use crate::save::{Refusal, SameNumbers, Save};
use crate::table::Table;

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
    /// How targets that are not dodging answer, for now. Any other is hit.
    pub answers: Vec<(TargetId, Answer)>,
    /// The kit of each scene that may be summoned. A summons of any other is refused.
    pub scenes: BTreeMap<String, Arc<Kit>>,
    /// All that [`log`](Self::log) has no place for, oldest first. Clear it at will.
    pub notes: Vec<Noted>,
}

/// One line of a [`Sandbox`]'s notes.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Noted {
    /// The time at the end of the step in which it happened.
    pub time: f64,
    /// How many lines the log had by then.
    pub after: usize,
    /// Whose it is.
    pub enemy: EnemyId,
    /// What happened.
    pub what: Note,
}

/// What a line of the notes tells.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Note {
    /// The fight gave this notice.
    Notice(Notice),
    /// The contact that the log has last was blocked or parried, where it says dodged.
    Answered(Answer),
    /// This enemy has been added for a summons.
    Summoned(EnemyId),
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
            answers: Vec::new(),
            scenes: BTreeMap::new(),
            notes: Vec::new(),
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
        while let Some(report) = self.fight.next_report() {
            match report {
                Report::Event(event) => self.take_event(event),
                Report::Notice(enemy, notice) => {
                    self.note(enemy, Note::Notice(notice.clone()));
                    if let Notice::Summon(summons) = notice {
                        self.summon(enemy, &summons);
                    }
                }
            }
        }
    }

    /// The state of its fight.
    pub fn save(&self) -> Save {
        Save::of(&self.fight, &Guards::default(), &mut SameNumbers, ())
    }

    /// Puts its fight back as it was saved, with the summoned enemies that it then had.
    pub fn load(&mut self, bytes: &[u8], table: &Table) -> Result<(), Refusal> {
        let save = Save::<()>::from_bytes(bytes)?;
        save.surplus(&self.fight).into_iter().for_each(|id| self.fight.remove(id));
        for missing in save.missing(&self.fight, table) {
            let summoner = missing.summoner(&self.fight);
            if let Some(id) = summoner.and_then(|by| self.make(by, &missing.summons)) {
                self.fight.set_state_id(id, &missing.state_id);
            }
        }
        save.look_up(&mut SameNumbers).load(&mut self.fight, &mut Guards::default(), table);
        Ok(())
    }

    fn take_event(&mut self, event: Event) {
        let enemy = event.enemy;
        let answer = if let Happening::Contact(contact) = &event.what {
            Some(self.answer(enemy, contact))
        } else {
            None
        };
        self.log.push(Logged { time: self.time, event, outcome: answer.map(Answer::outcome) });
        if let Some(answer @ (Answer::Blocked | Answer::Parried)) = answer {
            self.note(enemy, Note::Answered(answer));
        }
    }

    fn answer(&mut self, enemy: EnemyId, contact: &Contact) -> Answer {
        let dodge = self.dodging.contains(&contact.target).then_some(Answer::Dodged);
        let own = self
            .answers
            .iter()
            .find(|(target, _)| *target == contact.target)
            .map(|&(_, answer)| answer);
        match dodge.or(own) {
            Some(answer) => self.fight.answer(enemy, contact, answer),
            None => self.fight.deliver(enemy, contact),
        }
    }

    fn summon(&mut self, summoner: EnemyId, summons: &Summons) {
        let Some(summoned) = self.make(summoner, summons) else {
            return self.fight.refuse_summons(summons);
        };
        self.fight.bind_summoned(summoner, summons, summoned);
        self.note(summoner, Note::Summoned(summoned));
    }

    /// The newcomer is on its summoner's side.
    fn make(&mut self, summoner: EnemyId, summons: &Summons) -> Option<EnemyId> {
        let (side, autonomous) = (self.fight.enemy(summoner), summons.decoy.is_none());
        let kit = if autonomous { self.scenes.get(&summons.scene) } else { side.map(Enemy::kit) };
        let (kit, side) = kit.zip(side)?;
        let Controls { quarry, faction, hostile_to, .. } = *side.controls();
        let spawn = Spawn::new(
            kit.clone(),
            summons.feet,
            summons.feet.x.to_bits() ^ summons.feet.z.to_bits(),
        );
        let controls = Controls { quarry, faction, hostile_to, autonomous, ..spawn.controls };
        Some(self.fight.add(Spawn { facing: summons.facing, controls, ..spawn }))
    }

    fn note(&mut self, enemy: EnemyId, what: Note) {
        self.notes.push(Noted { time: self.time, after: self.log.len(), enemy, what });
    }
}

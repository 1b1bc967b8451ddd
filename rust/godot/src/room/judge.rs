//! Whether each lane can be escaped. The search has a thread of its own, so that no edit waits for it.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::thread::{self, JoinHandle};

use enemy_attacks_core::Difficulty;
use enemy_attacks_core::fairness::{Case, Played, Player, Search};
use enemy_attacks_core::kit::Kit;
use enemy_attacks_core::table::Technique;

use super::open_table::OpenTable;
use crate::settings;

/// All that the verdicts depend on.
pub struct Question {
    kit: Arc<Kit>,
    scenes: BTreeMap<String, Arc<Kit>>,
    techniques: BTreeMap<String, Technique>,
    difficulty: Difficulty,
    player: Player,
    /// The id of each lane's first attack.
    attacks: Vec<String>,
}

/// Dropping it ends its search.
pub struct Judge {
    work: Arc<Work>,
    thread: Option<JoinHandle<()>>,
}

struct Work {
    question: Question,
    verdicts: Vec<OnceLock<Played>>,
    is_stopped: AtomicBool,
}

impl Question {
    pub fn new(open: &OpenTable, id: &str, difficulty: Difficulty, attacks: Vec<String>) -> Self {
        let (roster, table) = (open.roster(), open.table());
        let kit = Arc::new(roster.kit(id, table));
        let (scenes, techniques) = (roster.stand_ins(&kit, table), table.techniques.clone());
        Self { kit, scenes, techniques, difficulty, player: settings::player(), attacks }
    }

    fn key(&self) -> impl PartialEq {
        let (kit, terms) = (&self.kit, (self.difficulty, self.player, &self.attacks));
        (kit.entry(), kit.stats(), kit.rig(), kit.preset(), &self.techniques, terms)
    }
}

impl Judge {
    pub fn start(question: Question) -> Self {
        let verdicts = question.attacks.iter().map(|_| OnceLock::new()).collect();
        let work = Arc::new(Work { question, verdicts, is_stopped: AtomicBool::new(false) });
        let shared = work.clone();
        let thread = thread::Builder::new().spawn(move || shared.run());
        // Some builds for the Web have no threads.
        Self { thread: thread.inspect_err(|_| work.run()).ok(), work }
    }

    pub fn is_on(&self, question: &Question) -> bool {
        self.work.question.key() == question.key()
    }

    /// The lane's first trap, or else its first way out.
    pub fn verdict(&self, lane: usize) -> Option<&Played> {
        self.work.verdicts.get(lane)?.get()
    }
}

impl Drop for Judge {
    fn drop(&mut self) {
        self.work.is_stopped.store(true, Ordering::Relaxed);
        // The library may be unloaded next.
        self.thread.take().into_iter().for_each(|thread| _ = thread.join());
    }
}

impl Work {
    fn run(&self) {
        for (id, verdict) in self.question.attacks.iter().zip(&self.verdicts) {
            self.judge(id).into_iter().for_each(|played| _ = verdict.set(played));
        }
    }

    /// In every phase that has the attack, since those differ in what follows it.
    fn judge(&self, id: &str) -> Option<Played> {
        let Question { kit, scenes, difficulty, player, .. } = &self.question;
        let attack = kit.entry().attacks.iter().find(|attack| attack.id == id)?;
        let is_stopped = &|| self.is_stopped.load(Ordering::Relaxed);
        let mut way_out = None;
        for phase in 0..Case::phases(kit).len().max(1) {
            let (enemies, scenes) = (vec![kit.clone()], scenes.clone());
            let case = Case { enemies, scenes, difficulty: *difficulty, max_attackers: 0, phase };
            let starts = case.starts_of_row(kit, attack);
            for start in starts.iter().filter(|_| case.allows(kit, attack)) {
                let played =
                    Search { is_stopped, ..Search::new(&case, *player) }.play(start, |_| false)?;
                if played.trap.is_some() {
                    return Some(played);
                }
                way_out.get_or_insert(played);
            }
        }
        way_out
    }
}

//! Events, combos, poise, shot patterns and factions.

mod combos;
mod defence;
mod entries;
mod factions;
mod hits;
mod patterns;
mod routines;
mod verbs;

use enemy_attacks_core::fight::{Answer, Notice};
use enemy_attacks_core::sandbox::Note;

use crate::support::Saw::*;
use crate::support::*;

/// An enemy whose one attack has only these events. Its clip runs from 0.7 to 1.7 s.
fn events(events: Value) -> Setup {
    Setup::attack(json!({"kind": "none", "max_range": 10, "events": events}))
}

/// Plays one attack at a player straight ahead, who is at `place` once the facing has locked.
fn strike(setup: &Setup, place: DVec3) -> Duel {
    let mut duel = setup.swing(3.0);
    duel.fix_in_place().until(Strike).move_player(place).run(8.0);
    duel
}

impl Duel {
    /// Keeps it from walking off after its attack.
    pub fn fix_in_place(&mut self) -> &mut Self {
        self.control(|controls| controls.autonomous = false)
    }

    fn answer(&mut self, answer: Answer) -> &mut Self {
        self.sandbox.answers = vec![(self.player, answer)];
        self
    }

    /// But for those of its target, which come with every fight.
    pub fn notices(&self) -> Vec<&Notice> {
        let notes = self.sandbox.notes.iter().filter(|noted| noted.enemy == self.id);
        notes
            .filter_map(|it| if let Note::Notice(it) = &it.what { Some(it) } else { None })
            .filter(|it| !matches!(it, Notice::TargetNoticed(_) | Notice::TargetLost))
            .collect()
    }
}

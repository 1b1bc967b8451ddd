//! Taking a sandbox's log and its notes, in the order in which things happened.

use std::collections::HashMap;

use enemy_attacks_core::fight::{EnemyId, Happening};
use enemy_attacks_core::sandbox::{Logged, Note, Noted, Sandbox};
use glam::DVec3;

use super::log::Line;
use super::summary::{Context, Summary};

#[derive(Default)]
pub struct Record {
    pub lines: Vec<Line>,
    pub summary: Summary,
    /// The id of each summoned enemy, and which of the summons it is.
    summoned: HashMap<EnemyId, (String, usize)>,
}

impl Record {
    /// Empties the sandbox's log and its notes. The player stands at `player`.
    pub fn take(&mut self, sandbox: &mut Sandbox, player: DVec3) {
        let (log, notes) = (std::mem::take(&mut sandbox.log), std::mem::take(&mut sandbox.notes));
        let mut notes = notes.iter().peekable();
        for place in 0..=log.len() {
            while let Some(noted) = notes.next_if(|noted| noted.after <= place) {
                self.note(noted, sandbox, player);
            }
            if let Some(logged) = log.get(place) {
                let noted = notes.peek().filter(|noted| noted.after == place + 1);
                self.event(logged, noted.map(|noted| &noted.what), sandbox, player);
            }
        }
    }

    fn event(&mut self, logged: &Logged, note: Option<&Note>, sandbox: &Sandbox, player: DVec3) {
        let id = logged.event.enemy;
        let starts = matches!(logged.event.what, Happening::AttackStarted(_));
        let context = Context {
            summoned: self.summoned.get(&id).map(|(id, count)| (id.as_str(), *count)),
            answer: match note {
                Some(&Note::Answered(answer)) => Some(answer),
                _ => logged.outcome.map(Into::into),
            },
            combo: sandbox.fight.enemy(id).filter(|_| starts).map_or(0, |it| it.combo_length()),
        };
        self.summary.add(logged, context);
        let line = Line::of(logged, context, distance(sandbox, id, player));
        self.lines.push(line.by(context.summoned));
    }

    fn note(&mut self, noted: &Noted, sandbox: &Sandbox, player: DVec3) {
        let distance = distance(sandbox, noted.enemy, player);
        let line = match &noted.what {
            Note::Notice(notice) => Line::of_notice(noted.time, notice, distance),
            &Note::Summoned(new) => sandbox.fight.enemy(new).map(|enemy| {
                let (id, count) = (&enemy.kit().stats().id, self.summoned.len() + 1);
                self.summoned.insert(new, (id.clone(), count));
                self.summary.add_summons();
                Line::of_summons(noted.time, (id, count), distance)
            }),
            _ => None,
        };
        let owner = self.summoned.get(&noted.enemy).map(|(id, count)| (id.as_str(), *count));
        self.lines.extend(line.map(|line| line.by(owner)));
    }
}

/// Metres along the floor.
pub fn distance(sandbox: &Sandbox, enemy: EnemyId, player: DVec3) -> f64 {
    let place = sandbox.fight.enemy(enemy).map_or(DVec3::ZERO, |enemy| enemy.position());
    (player - place).with_y(0.0).length()
}

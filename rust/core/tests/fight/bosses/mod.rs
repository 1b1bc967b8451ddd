//! Bosses of the boss table. Those of its contract's rules that are normative are in `rules`.

mod kinds;
mod reading;
mod routines;
mod rules;

use enemy_attacks_core::fight::Notice;

use crate::support::Saw::*;
use crate::support::*;

/// Its clips last a second each, and it has 300 health. `keys` are laid over its row.
fn boss(attacks: Value, keys: Value) -> Setup {
    let fsm = json!({"intro_clip": "", "loaf_duration_min": 1, "loaf_duration_max": 1});
    let fsm = merged(fsm, keys.get("fsm").cloned().unwrap_or(json!({})));
    let row = merged(merged(json!({"attacks": attacks}), keys), json!({"fsm": fsm}));
    let clips = ["tht", "wlk1", "dmg1", "st", "x_lp", "ed", "fly", "float", "other"];
    Setup::of(json!({"schema_version": 2, "bosses": {"it": row}}), "it")
        .clips(&clips.map(|clip| (clip, 1.0)))
        .stats(|stats| (stats.hp_base, stats.detection_range) = (300.0, 50.0))
}

/// With one attack, whose band ends at 6 m unless it says otherwise.
fn with_attack(row: Value) -> Setup {
    boss(json!([merged(json!({"max_range": 6}), row)]), json!({}))
}

fn with_fsm(fsm: Value) -> Setup {
    boss(json!([{"id": "cut", "max_range": 6}]), json!({"fsm": fsm}))
}

impl Duel {
    fn phases(&self) -> Vec<&str> {
        let entered = self.notices().into_iter().filter_map(|notice| match notice {
            Notice::PhaseChanged { to, .. } => Some(to.as_str()),
            _ => None,
        });
        entered.collect()
    }

    #[track_caller]
    fn until_phase(&mut self, id: &str) -> &mut Self {
        while self.enemy().boss_phase() != Some(id) {
            assert!(self.now() < 120.0, "waited in vain for {id}");
            self.step();
        }
        self
    }

    fn shots(&self) -> usize {
        self.sandbox.fight.shots().count()
    }

    fn decoys(&self) -> Vec<enemy_attacks_core::fight::EnemyId> {
        let all = self.sandbox.fight.awake();
        all.filter(|(_, it)| it.is_decoy() && it.health() > 0).map(|(id, _)| id).collect()
    }
}

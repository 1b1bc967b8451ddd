//! An enemy's attacks as the timeline shows them.

use std::sync::Arc;

use enemy_attacks_core::Difficulty;
use enemy_attacks_core::attack::Phase;
use enemy_attacks_core::enemy::Spawn;
use enemy_attacks_core::fight::Fight;
use enemy_attacks_core::json::Path;
use enemy_attacks_core::kit::Kit;
use enemy_attacks_core::table::{Attack, Kind, Table};
use glam::{DVec2, DVec3};
use serde_json::{Value, json};

use super::dry_run::{self, DryRun};
use super::enemy_rows::EnemyRows;
use crate::view::overlay::{Ring, band_color, rings_of};

/// The longest telegraph that its handle can be dragged to, in seconds.
const LONGEST_HOLD: f64 = 10.0;

/// One lane for each row of the file, dropped ones too, then one for `basic` if it is in play.
pub fn lanes(enemy: &EnemyRows, difficulty: Difficulty, tick: f64) -> Vec<Value> {
    let lane = |row| {
        let path = enemy.row_path(row);
        let Some((index, plan)) = enemy.plan(row) else {
            let written = |key| enemy.document.get(&path.key(key)).filter(Value::is_string);
            let id = written("id").or_else(|| written("clip")).unwrap_or("?".into());
            return json!({ "path": path, "id": id, "is_dropped": true, "is_written": true });
        };
        let attack = plan.attack();
        let dry_run = DryRun::new(&enemy.kit, plan, difficulty, DVec3::ZERO, DVec2::Y);
        json!({
            "path": path,
            "id": attack.id,
            "is_dropped": false,
            "is_written": row < enemy.written_rows,
            "kind": attack.kind,
            "berserk_only": attack.berserk_only,
            "color": band_color(index).to_html_without_alpha().to_string(),
            "damage": plan.damage(1.0),
            "distance": dry_run::distance(&enemy.kit, plan),
            "record": dry_run.play(tick),
            "handles": handles(enemy, attack, &path, difficulty),
        })
    };
    (0..enemy.row_count()).map(lane).collect()
}

/// What each of the overlay's rings stands for.
pub fn legend(enemy: &EnemyRows, difficulty: Difficulty) -> Vec<Value> {
    let mut fight = Fight::default();
    let id = fight.add(Spawn::new(enemy.kit.clone(), DVec3::ZERO, 1));
    let entry = |ring: Ring| {
        let color = ring.color.to_html_without_alpha().to_string();
        json!({ "caption": ring.caption, "color": color, "is_band": ring.inner.is_some() })
    };
    fight.enemy(id).into_iter().flat_map(|enemy| rings_of(enemy, difficulty)).map(entry).collect()
}

/// For each edge that can be dragged: its field, and the times at that field's least and most.
/// The core is asked for both, so the timeline need not know how a value becomes a time.
fn handles(enemy: &EnemyRows, attack: &Attack, row: &Path, difficulty: Difficulty) -> Vec<Value> {
    let handle = |key, phase: Phase, values: [f64; 2], set: fn(&mut Attack, f64)| {
        let times = values.map(|value| {
            let mut attack = attack.clone();
            set(&mut attack, value);
            let kit = with_only(enemy, attack);
            kit.plans()[0].timeline(difficulty, 1.0, 0.0).start_of(phase)
        });
        json!({ "path": row.key(key), "phase": phase, "values": values, "times": times })
    };
    let mut handles =
        vec![handle("telegraph_hold", Phase::Windup, [0.0, LONGEST_HOLD], |it, value| {
            it.telegraph_hold = Some(value);
        })];
    if attack.kind != Kind::Charge {
        let (opens, closes) = (attack.windup_frac, attack.damage_end_frac);
        handles.extend([
            handle("windup_frac", Phase::Active, [0.0, closes], |it, to| it.windup_frac = to),
            handle("damage_end_frac", Phase::Recovery, [opens, 1.0], |it, to| {
                it.damage_end_frac = to;
            }),
        ]);
    }
    handles
}

/// The studied enemy, if `attack` were its only one.
fn with_only(enemy: &EnemyRows, attack: Attack) -> Arc<Kit> {
    let mut entry = enemy.kit.entry().clone();
    entry.attacks = vec![attack];
    let table = Table {
        enemies: [(enemy.kit.stats().id.clone(), entry)].into(),
        clip_aliases: enemy.table.clip_aliases.clone(),
        archetypes: enemy.table.archetypes.clone(),
        ..Table::default()
    };
    Arc::new(Kit::new(&table, enemy.kit.stats().clone(), enemy.kit.rig().clone()))
}

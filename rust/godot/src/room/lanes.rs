//! An enemy's attacks as the timeline shows them.

use enemy_attacks_core::Difficulty;
use enemy_attacks_core::enemy::Spawn;
use enemy_attacks_core::fight::Fight;
use enemy_attacks_core::kit::Plan;
use enemy_attacks_core::table::{Attack, Kind};
use glam::{DVec2, DVec3};
use serde_json::{Value, json};

use super::dry_run::{self, DryRun};
use super::enemy_rows::EnemyRows;
use super::grips::{Grips, with_only};
use crate::view::overlay::{Ring, band_color, rings_of};

/// Each of its rows as it plays on its own, dropped ones too.
pub fn lanes(enemy: &EnemyRows, difficulty: Difficulty, tick: f64) -> Vec<Value> {
    let lists = |row| ["events", "next"].map(|key| enemy.place_of(&enemy.row_path(row).key(key)));
    let lists = enemy.document.get_each(&(0..enemy.rows.len()).flat_map(lists).collect::<Vec<_>>());
    let lane = |row: usize| {
        let (own, path) = (&enemy.rows[row], enemy.row_path(row));
        let mut lane = json!({
            "path": path,
            "place": enemy.place_of(&path),
            "id": own.id,
            "is_dropped": own.plan.is_none(),
            "is_written": own.index.is_some(),
            "is_inherited": own.is_inherited,
            "is_generated": enemy.is_generated(row),
        });
        let Some((index, plan)) = enemy.plan(row) else { return lane };
        let (attack, distance) = (plan.attack(), dry_run::distance(&enemy.kit, plan));
        // A follow-up would cut it short.
        let alone = (!attack.next.is_empty())
            .then(|| with_only(enemy, Attack { next: Vec::new(), ..attack.clone() }));
        let (kit, played) = alone.as_ref().map_or((&enemy.kit, plan), |kit| (kit, &kit.plans()[0]));
        let schedule = plan.schedule(difficulty, 1.0, distance);
        let is_written =
            |list: usize| lists[2 * row + list].as_ref().is_some_and(|it| !it.is_null());
        let grips = Grips { path, attack, schedule: &schedule };
        let mut handles = grips.edges(enemy, difficulty);
        let (mut spans, mut links) = (grips.spans(is_written(0)), grips.links(is_written(1)));
        if enemy.is_of_bosses {
            grips.keep_the_window(!enemy.is_generated(row), &mut handles, &mut spans, &mut links);
        }
        let written_kind = enemy.is_of_bosses.then(|| enemy.document.get(&grips.path.key("kind")));
        let facts = json!({
            "written_kind": written_kind.flatten().filter(Value::is_string),
            "kind": attack.kind,
            "berserk_only": attack.berserk_only,
            "role": role(enemy, attack),
            "color": band_color(index).to_html_without_alpha().to_string(),
            "damage": damage(plan),
            "distance": distance,
            "record": DryRun::new(kit, played, difficulty, DVec3::ZERO, DVec2::Y).play(tick),
            "windows": schedule.windows,
            "skipped": skipped(plan, difficulty),
            "handles": handles,
            "spans": spans,
            "links": links,
        });
        for (key, value) in facts.as_object().into_iter().flatten() {
            lane[key] = value.clone();
        }
        lane
    };
    (0..enemy.rows.len()).map(lane).collect()
}

/// The seconds of telegraph that it goes without as a follow-up.
pub fn skipped(plan: &Plan, difficulty: Difficulty) -> f64 {
    if plan.warns_as_follow_up() { 0.0 } else { plan.timeline(difficulty, 1.0, 0.0).telegraph }
}

/// That of its hardest hit. `None` if it hits no one.
fn damage(plan: &Plan) -> Option<i64> {
    let attack = plan.attack();
    let own = (attack.kind != Kind::None || attack.tech.is_some()).then(|| plan.damage(1.0));
    (0..attack.events.len()).filter_map(|place| plan.event_damage(place, 1.0)).chain(own).max()
}

/// What starts an attack that is not chosen by its band.
fn role(enemy: &EnemyRows, attack: &Attack) -> Option<String> {
    let (traits, id) = (&enemy.kit.entry().traits, Some(&attack.id));
    let reaction = traits.reactions.iter().find(|it| it.attack == attack.id);
    let phase = traits.phases.iter().find(|it| it.enter.as_ref() == id);
    let part = traits.parts.iter().find(|(_, it)| it.on_break.as_ref() == id);
    let poise = traits.poise.as_ref().filter(|it| it.on_break.as_ref() == id);
    let role = (reaction.map(|it| format!("on {}", it.on)))
        .or(phase.map(|it| format!("enters {}", it.id)))
        .or(part.map(|(name, _)| format!("{name} breaks")))
        .or(poise.map(|_| "poise breaks".into()))
        .or((!attack.is_attack()).then(|| "no attack".into()));
    (!attack.opener).then(|| role.unwrap_or("no opener".into()))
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

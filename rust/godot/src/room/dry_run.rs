//! One attack played through in the core's sandbox, at a target who stands still.

use std::sync::Arc;

use enemy_attacks_core::Difficulty;
use enemy_attacks_core::attack::Timeline;
use enemy_attacks_core::enemy::{Enemy, Spawn};
use enemy_attacks_core::fight::{EnemyId, Target};
use enemy_attacks_core::kit::{Kit, Plan};
use enemy_attacks_core::sandbox::Sandbox;
use enemy_attacks_core::table::{HitShape, Kind};
use glam::{DVec2, DVec3};
use serde::Serialize;

/// The target stands in the first this many metres of a band.
const DEEPEST: f64 = 12.0;
/// An attack that takes more ticks is not followed to its end.
const MOST_TICKS: u32 = 3600;
/// Seconds that a hazard which has touched no one is followed for.
const LONGEST_WAIT: f64 = 2.0;

pub struct DryRun {
    sandbox: Sandbox,
    enemy: EnemyId,
}

/// What came of it. Times are seconds from the start of the telegraph.
#[derive(Default, Serialize)]
pub struct Record {
    /// As it went: a hit may cut a charge short.
    timeline: Timeline,
    /// Counts from 1.
    hit_tick: Option<u32>,
    /// When the attack and its shots were all over, but for hazards that lie in wait.
    end: f64,
    vulnerable_from: Option<f64>,
    /// Each clip that started, and when.
    clips: Vec<(f64, String)>,
}

/// Where a target stands for `plan`: in the middle of the part of its band that it reaches.
pub fn distance(kit: &Kit, plan: &Plan) -> f64 {
    let attack = plan.attack();
    let mut far = attack.max_range.min(attack.min_range + DEEPEST);
    let of_events = (0..attack.events.len()).filter_map(|place| plan.event_reach(place));
    if attack.kind == Kind::None && attack.tech.is_none() {
        far = of_events.reduce(f64::max).map_or(far, |reach| far.min(reach));
    } else if attack.kind != Kind::Lob || plan.technique().is_some() {
        far = far.min(plan.travel(far) + plan.shot_range().unwrap_or(0.0) + plan.arc().reach);
    }
    let touching = kit.stats().collision_radius + Target::at(DVec3::ZERO).radius;
    // A ring passes over whoever stands in its hole.
    let hits = attack.events.iter().filter_map(|event| event.verbs.hit.as_ref());
    let holes = hits.map(|hit| hit.inner.filter(|_| hit.shape == HitShape::Ring).unwrap_or(0.0));
    let hole = holes.reduce(f64::min).filter(|_| attack.kind == Kind::None).unwrap_or(0.0);
    let near = attack.min_range.max(touching).max(hole.min(far));
    near.midpoint(far).max(near)
}

impl DryRun {
    /// The enemy stands at `feet` and has just begun the telegraph.
    pub fn new(
        kit: &Arc<Kit>,
        plan: &Plan,
        difficulty: Difficulty,
        feet: DVec3,
        facing: DVec2,
    ) -> Self {
        let mut sandbox = Sandbox::default();
        sandbox.fight.settings_mut().difficulty = difficulty;
        sandbox.add_player(feet + DVec3::new(facing.x, 0.0, facing.y) * distance(kit, plan));
        let mut spawn = Spawn { facing, ..Spawn::new(kit.clone(), feet, 1) };
        spawn.controls.can_attack = false;
        if kit.entry().traits.spawn_pos.is_some() {
            // At its parent's very origin, it would leave for its `spawn_pos`.
            spawn.controls.parent_origin = (feet + DVec3::X * 0.1).as_vec3();
        }
        let enemy = sandbox.fight.add(spawn);
        sandbox.fight.start_attack(enemy, Some(&plan.attack().id));
        Self { sandbox, enemy }
    }

    pub fn enemy(&self) -> Option<&Enemy> {
        self.sandbox.fight.enemy(self.enemy)
    }

    /// Plays it to its end, in steps of `tick` seconds.
    pub fn play(mut self, tick: f64) -> Record {
        let (mut record, mut take) = (Record::default(), None);
        for count in 1..=MOST_TICKS {
            let (time, Some(enemy)) = (self.sandbox.time, self.enemy()) else { break };
            if let Some((_, playhead)) = enemy.row() {
                record.timeline = *playhead.timeline();
                let cue = enemy.cue();
                if take.replace(cue.take) != Some(cue.take) {
                    let names = enemy.kit().rig().names();
                    let name = cue.look.clip.and_then(|clip| names.get(clip.index as usize));
                    record.clips.extend(name.map(|name| (time, name.clone())));
                }
                if enemy.damage_taken_multiplier() != 1.0 && !enemy.is_invulnerable() {
                    record.vulnerable_from.get_or_insert(time);
                }
            } else if !self.sandbox.fight.shots().any(|shot| {
                shot.age() == 0.0 || record.hit_tick.is_none() && shot.age() < LONGEST_WAIT
            }) {
                break;
            }
            self.sandbox.step(tick);
            record.end = self.sandbox.time;
            if self.sandbox.log.drain(..).any(|logged| logged.outcome.is_some()) {
                record.hit_tick.get_or_insert(count);
            }
        }
        record
    }
}

//! Playing one attack through in the core, to see when it lands and whether it can be left.

use std::f64::consts::FRAC_PI_4;
use std::sync::Arc;

use enemy_attacks_core::Difficulty;
use enemy_attacks_core::attack::{Phase, TargetId};
use enemy_attacks_core::enemy::Spawn;
use enemy_attacks_core::fight::EnemyId;
use enemy_attacks_core::kit::{Kit, Plan};
use enemy_attacks_core::sandbox::Sandbox;
use enemy_attacks_core::table::Table;
use glam::DVec3;

use crate::commands::{Skill, rounded};

/// Seconds in a step while the time of a hit is sought: a quarter of a usual tick.
const FINE_STEP: f64 = 1.0 / 240.0;
/// Seconds in a step while the player walks.
const WALKING_STEP: f64 = 1.0 / 60.0;
/// After this many, each step is longer than the last, so that a shot of any slowness ends.
const EVEN_STEPS: i32 = 2400;

/// A table that holds one enemy at a time.
pub struct Stage(Table);

impl Stage {
    pub fn new(table: &Table) -> Self {
        Self(Table {
            enemies: Default::default(),
            default_fsm: table.default_fsm.clone(),
            default_attack: table.default_attack.clone(),
            clip_aliases: table.clip_aliases.clone(),
            techniques: table.techniques.clone(),
            archetypes: table.archetypes.clone(),
            ..Table::default()
        })
    }

    /// `kit` without the follow-ups and the phases that would break into an attack.
    pub fn alone(&mut self, kit: &Kit) -> Arc<Kit> {
        let mut entry = kit.entry().clone();
        entry.attacks.iter_mut().for_each(|attack| attack.next.clear());
        entry.traits.phases.clear();
        entry.traits.spawn_pos = None;
        self.0.enemies = [(kit.stats().id.clone(), entry)].into();
        Arc::new(Kit::new(&self.0, kit.stats().clone(), kit.rig().clone()))
    }
}

/// An attack that has just begun, on a flat floor, at a player straight ahead.
#[derive(Clone)]
pub struct Rehearsal {
    sandbox: Sandbox,
    enemy: EnemyId,
    player: TargetId,
    /// Seconds before which it cannot hit.
    harmless_for: f64,
}

impl Rehearsal {
    pub fn new(kit: &Arc<Kit>, plan: &Plan, difficulty: Difficulty, distance: f64) -> Self {
        let mut sandbox = Sandbox::default();
        sandbox.fight.settings_mut().difficulty = difficulty;
        let player = sandbox.add_player(DVec3::Z * distance);
        let mut spawn = Spawn::new(kit.clone(), DVec3::ZERO, 1);
        spawn.controls.autonomous = false;
        let enemy = sandbox.fight.add(spawn);
        sandbox.fight.start_attack(enemy, Some(&plan.attack().id));
        let opens = plan.timeline(difficulty, 1.0, distance).start_of(Phase::Active);
        let events = plan.schedule(difficulty, 1.0, distance).events;
        let opens = if plan.attack().release_clip.is_some() { 0.0 } else { opens };
        let harmless_for = events.iter().flatten().fold(opens, |first, [at, _]| first.min(*at));
        Self { sandbox, enemy, player, harmless_for }
    }

    /// The seconds until a player who stands still is hit, if ever.
    pub fn time_of_hit(&self) -> Option<f64> {
        self.clone().play(self.harmless_for, DVec3::ZERO, FINE_STEP).map(rounded)
    }

    /// Whether walking away, aside, in, or between those avoids the hit.
    pub fn can_be_walked_out_of(&self, skill: Skill) -> bool {
        (0..=4).map(|turn| f64::from(turn) * FRAC_PI_4).any(|angle| {
            let velocity = DVec3::new(angle.sin(), 0.0, angle.cos()) * skill.speed;
            self.clone().play(skill.reaction, velocity, WALKING_STEP).is_none()
        })
    }

    /// The time of the hit on a player who `waits`, then moves at `velocity`.
    fn play(mut self, waits: f64, velocity: DVec3, step: f64) -> Option<f64> {
        self.sandbox.step(waits);
        for count in 0.. {
            if self.sandbox.log.drain(..).any(|logged| logged.outcome.is_some()) {
                return Some(self.sandbox.time);
            }
            let fight = &mut self.sandbox.fight;
            let phase = fight.enemy(self.enemy)?.attack().map(|(_, playhead)| playhead.phase());
            if phase.is_none() && fight.shots().next().is_none() {
                break;
            }
            let seconds = step * 1.1_f64.powi((count - EVEN_STEPS).max(0));
            fight.targets_mut().get_mut(self.player)?.position += velocity * seconds;
            self.sandbox.step(seconds);
        }
        None
    }
}
